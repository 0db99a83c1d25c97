"""RSS, RDF, Atom and JSON Feed, saved or just fetched."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from wotd.ingest import decoding, limits
from wotd.ingest.cleaning import clean_line
from wotd.ingest.files import File
from wotd.ingest.links import clean_link
from wotd.ingest.readers import json, objects
from wotd.ingest.records import Item, Options, Skipped, Unusable

ROOT = re.compile(rb"<(?:\w+:)?(?:rss|feed|RDF)[\s>]")
PAGE = re.compile(rb"<(?:!doctype html|html|head|body)[\s>]", re.I)
BINARY = re.compile(r"(?:image|audio|video)/|application/(?:pdf|octet-stream)")
BARE_AMPERSAND = re.compile(rb"&(?!#?\w{1,32};)")
# feedparser fails on references to surrogates and to numbers past Unicode.
NO_CHARACTER = re.compile(rb"&#(?:[xX]0*([0-9a-fA-F]{4,})|0*(\d{5,}));?")
# Its time grows with the square of an element's attributes.
CROWDED = re.compile(rb"""<[^\s<>]++(?:\s++[^\s<>=]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+')){%d}""" % (limits.ATTRIBUTES + 1))


class WebPage(Unusable):
    """Not a feed, but it may point to one."""


@dataclass(frozen=True)
class Channel:
    title: str
    home: str
    items: list[Item | Skipped]

    @property
    def whole(self) -> bool:
        return not self.items or isinstance(self.items[-1], Item)


def read_feed(file: File, options: Options) -> Iterator[Item | Skipped]:
    yield from parse_feed(file.markup(decoding.xml)).items


def parse_feed(text: str, address: str = "") -> Channel:
    """Raises Unusable if the text is not a feed."""
    if text.lstrip().startswith("{"):
        return _json_feed(text, address)
    data = text.encode(errors="ignore")
    root = ROOT.search(data)
    if PAGE.search(data, 0, root.start() if root else len(data)):
        raise WebPage("this is a web page, not a feed")
    if not root:
        raise Unusable("not an RSS, Atom or JSON feed")
    # Starting at the root element leaves any DOCTYPE behind, so no entity is ever declared, let alone expanded.
    body = data[root.start() :]
    parsed = _parse(body)
    about = _strings(parsed.feed)
    title = _line(about.get("title", ""))
    home = clean_link(about.get("link", ""), address) or address
    base = address if parsed.version.startswith("atom") else ""  # RFC 4287, 2; RSS has no rule, and means its site
    items: list[Item | Skipped] = [
        _item(f"item {number}", entry, base, home, f"{home} {title}") for number, entry in enumerate(parsed.entries, 1)
    ]
    if parsed.bozo and not re.search(rb"</(?:\w+:)?(?:rss|feed|RDF|channel)\s*>", body):
        whole = len(re.findall(rb"</(?:\w+:)?(?:item|entry)\s*>", body))
        items[whole:] = [Skipped(f"item {whole + 1}", "the feed is cut short here")]
    elif parsed.bozo and len(items) < len(re.findall(rb"<(?:item|entry)[\s>]", body)):
        items.append(Skipped(f"item {len(items) + 1}", "the feed is damaged, and the rest cannot be read"))
    if not parsed.entries and (items or not parsed.version):
        raise Unusable("the feed is damaged, and no item can be read")
    return Channel(title, home, items)


def _parse(body: bytes) -> Any:
    import feedparser

    if CROWDED.search(body):
        raise Unusable(f"an element has more than the limit of {limits.ATTRIBUTES} attributes")
    body = NO_CHARACTER.sub(_valid_reference, body)
    body = BARE_AMPERSAND.sub(b"&amp;", body)  # or "Q&A" would come out as "Q&A;"
    body = re.sub(rb"(</?media:)description", rb"\1caption", body)  # or a picture's caption would pass for the text
    try:
        return feedparser.parse(io.BytesIO(body), sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its tolerant parser has no one error for what it cannot tolerate
        raise Unusable("the feed is too damaged to read") from error


def _valid_reference(reference: re.Match[bytes]) -> bytes:
    code = int(reference[1][:8], 16) if reference[1] else int(reference[2][:8])
    return b"" if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else reference[0]


def _line(text: str) -> str:
    return clean_line(text[:1000])


def _strings(parsed: dict[str, Any]) -> dict[str, str]:
    """In a damaged feed, any field may come as None or as a dictionary of attributes."""
    return {name: value for name, value in dict.items(parsed) if isinstance(value, str)}


def _item(place: str, entry: Any, base: str, home: str, feed: str) -> Item:
    fields, parts = _strings(entry), entry.get("content")
    contents = map(_strings, parts if isinstance(parts, list) else [])
    texts = [part.get("value", "") for part in contents if not BINARY.match(part.get("type", ""))]
    link = fields.get("feedburner_origlink") or fields.get("link", "")
    if entry.get("guidislink") and link == fields.get("id") and not clean_link(link):
        link = ""  # a guid stands in for a missing link only if it is one
    return Item(
        place,
        title=fields.get("title", ""),
        text=max([*texts, fields.get("summary", "")], key=len) or fields.get("media_caption", ""),
        published=fields.get("published") or fields.get("created") or fields.get("updated"),
        id=fields.get("id", ""),
        url=clean_link(link, base) if base else link,
        home=home,
        feed=feed,
        may_lack_date=True,
    )


def _json_feed(text: str, address: str) -> Channel:
    try:
        feed = json.parse(text)
    except ValueError as error:
        raise Unusable(f"the feed is {error}") from error
    if not objects.is_json_feed(feed):
        raise Unusable("this is JSON, but not a JSON Feed")
    home = clean_link(str(feed.get("home_page_url") or ""), address)
    return Channel(_line(str(feed.get("title") or "")), home, list(objects.json_feed_items(feed, address)))
