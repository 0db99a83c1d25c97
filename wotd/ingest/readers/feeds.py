"""RSS, RDF, Atom and JSON Feed, saved or just fetched."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from json import detect_encoding
from typing import Any

from wotd.ingest.cleaning import clean_line
from wotd.ingest.files import File
from wotd.ingest.links import clean_link
from wotd.ingest.readers import json
from wotd.ingest.records import Item, Options, Skipped, Unusable

ROOT = re.compile(rb"<(?:\w+:)?(?:rss|feed|RDF)[\s>]")
PAGE = re.compile(rb"<(?:!doctype html|html|head|body)[\s>]", re.I)
BARE_AMPERSAND = re.compile(rb"&(?!#?\w{1,32};)")
# feedparser fails on references to surrogates and to numbers past Unicode.
NO_CHARACTER = re.compile(rb"&#(?:[xX]0*([0-9a-fA-F]{4,})|0*(\d{5,}));?")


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
    yield from parse_feed(file.data(), charset=options.encoding).items


def parse_feed(data: bytes, address: str = "", charset: str = "") -> Channel:
    """Raises Unusable if the bytes are not a feed."""
    import feedparser

    data = _utf8(data, charset)
    if re.match(rb"(?:<\?xml[^>]*>)?\s*\{", data):
        return _json_feed(data[data.index(b"{") :].decode(), address)
    root = ROOT.search(data)
    if PAGE.search(data, 0, root.start() if root else len(data)):
        raise WebPage("this is a web page, not a feed")
    if not root:
        raise Unusable("not an RSS, Atom or JSON feed")
    # Starting at the root element leaves any DOCTYPE behind, so no entity is ever declared, let alone expanded.
    body = NO_CHARACTER.sub(_valid_reference, data[root.start() :])
    body = BARE_AMPERSAND.sub(b"&amp;", body)  # or "Q&A" would come out as "Q&A;"
    try:
        parsed = feedparser.parse(io.BytesIO(body), sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its tolerant parser has no one error for what it cannot tolerate
        raise Unusable("the feed is too damaged to read") from error
    if not parsed.entries and (parsed.bozo or not parsed.get("version")):
        raise Unusable("the feed is damaged, and no item can be read")

    about = _strings(parsed.feed)
    title = _line(about.get("title", ""))
    home = clean_link(about.get("link", ""), address) or address
    items: list[Item | Skipped] = [
        _item(f"item {number}", entry, home, f"{home} {title}") for number, entry in enumerate(parsed.entries, 1)
    ]
    if parsed.bozo and not re.search(rb"</(?:\w+:)?(?:rss|feed|RDF|channel)\s*>", body):
        whole = len(re.findall(rb"</(?:\w+:)?(?:item|entry)\s*>", body))
        items[whole:] = [Skipped(f"item {whole + 1}", "the feed is cut short here")]
    return Channel(title, home, items)


def _utf8(data: bytes, charset: str) -> bytes:
    from feedparser.encodings import convert_to_utf8

    if (wide := detect_encoding(data)) != "utf-8":
        data, charset = data.decode(wide, "replace").encode(), "utf-8"
    # feedparser seeks the declared encoding in all of the first line, in cubic time, so that line is kept short.
    data = re.sub(rb"\A(<\?[^>]{0,200}>?)?", rb"\1\n", data.lstrip())
    headers = {"content-type": f"application/xml; charset={charset}"} if charset else {}
    outcome: dict[str, Any] = {}
    try:
        converted: bytes = convert_to_utf8(headers, data, outcome)
        if outcome.get("bozo") and outcome["encoding"] in ("windows-1252", "iso-8859-2"):
            # One stray byte has garbled all of it. After parsing, which trims the second half of an à, is too late.
            import ftfy

            converted = "<".join(map(ftfy.fix_encoding, ftfy.guess_bytes(data)[0].split("<"))).encode()
    except ValueError as error:
        raise Unusable("the feed's text is in no encoding that can be read") from error
    return converted


def _valid_reference(reference: re.Match[bytes]) -> bytes:
    code = int(reference[1][:8], 16) if reference[1] else int(reference[2][:8])
    return b"" if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else reference[0]


def _line(text: str) -> str:
    return clean_line(text[:1000])


def _strings(parsed: dict[str, Any]) -> dict[str, str]:
    """In a damaged feed, any field may come as None or as a dictionary of attributes."""
    return {name: value for name, value in dict.items(parsed) if isinstance(value, str)}


def _item(place: str, entry: Any, home: str, feed: str) -> Item:
    fields, parts = _strings(entry), entry.get("content")
    texts = [_strings(part).get("value", "") for part in parts] if isinstance(parts, list) else []
    link = fields.get("feedburner_origlink") or fields.get("link", "")
    if entry.get("guidislink") and link == fields.get("id") and not clean_link(link):
        link = ""  # a guid stands in for a missing link only if it is one
    return Item(
        place,
        title=fields.get("title", ""),
        text=max([*texts, fields.get("summary", "")], key=len),
        published=fields.get("published") or fields.get("created") or fields.get("updated"),
        id=fields.get("id", ""),
        url=link,
        home=home,
        feed=feed,
        may_lack_date=True,
    )


def _json_feed(text: str, address: str) -> Channel:
    try:
        feed = json.parse(text)
    except ValueError as error:
        raise Unusable(f"the feed is {error}") from error
    if not json.is_json_feed(feed):
        raise Unusable("this is JSON, but not a JSON Feed")
    home = clean_link(str(feed.get("home_page_url") or ""), address)
    return Channel(_line(str(feed.get("title") or "")), home, list(json.json_feed_items(feed, address)))
