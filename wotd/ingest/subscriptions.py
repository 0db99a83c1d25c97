"""The list of feeds: adding to it, and exchanging it as OPML."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from xml.etree import ElementTree

from wotd.ingest import decoding, limits
from wotd.ingest.cleaning import clean_line
from wotd.ingest.links import LINK
from wotd.ingest.records import Unusable
from wotd.models import Category, Feed


@dataclass
class Subscribed:
    added: int
    known: int
    refused: list[str]

    def __str__(self) -> str:
        return f"Feeds: {self.added:,} added, {self.known:,} known, {len(self.refused):,} skipped."


def feed_address(typed: str) -> str:
    """What a user typed or pasted, as an address to poll. Raises Unusable."""
    url = re.sub(r"^feed:(//)?", "", typed.strip(), flags=re.I).partition("#")[0].replace(" ", "%20")
    url = url if "://" in url else f"https://{url}"
    if not (parts := LINK.fullmatch(url)) or not url.isprintable() or len(url.encode()) > limits.LINK_CHARACTERS:
        raise Unusable("not an http or https address")
    if "@" in url[: parts.start(2)]:
        raise Unusable("an address with a user name or password cannot be polled")
    return url[: parts.end(2)].lower() + url[parts.end(2) :]


def subscribe(feed: Feed, typed: str, check: bool = True) -> bool:
    """Save the feed at this address, or the one that this site announces. Returns whether it is new."""
    from wotd.ingest.client import Client
    from wotd.ingest.discovery import discover

    feed.url, known = feed_address(typed), known_addresses()
    if check and feed.url not in known:
        client = Client()
        response, channel = discover(client, client.get(feed.url))
        feed.url, feed.title = feed_address(response.permanent_url), channel.title[: limits.NAME_CHARACTERS]
    if feed.url not in known:
        feed.save()
    return feed.url not in known


def known_addresses() -> set[str]:
    return {url for pair in Feed.objects.values_list("url", "first_url") for url in pair if url}


def starter_list() -> bytes:
    return files("wotd.ingest").joinpath("starter.opml").read_bytes()


def import_opml(data: bytes) -> Subscribed:
    """Nothing is fetched. A folder's name is no label: only the attributes that `export_opml` writes set one."""
    outlines = _outlines(data)
    known, categories = known_addresses(), dict(Category.objects.values_list("slug", "pk"))
    new, refused = [], []
    for outline in outlines:
        try:
            url = feed_address(outline["xmlurl"])
        except Unusable as error:
            refused.append(f"{outline['xmlurl'][:100]!r}: {error}")
            continue
        if url not in known:
            known.add(url)
            title = clean_line((outline.get("title") or outline.get("text", ""))[: limits.NAME_CHARACTERS])
            feed = Feed(url=url, title=title, category_id=categories.get(outline.get("wotdcategory", "")))
            feed.full_text, feed.active = outline.get("wotdfulltext") == "true", outline.get("wotdactive") != "false"
            new.append(feed)
    Feed.objects.bulk_create(new, ignore_conflicts=True)
    return Subscribed(len(new), len(outlines) - len(new) - len(refused), refused)


def export_opml(feeds: Iterable[Feed]) -> str:
    root = ElementTree.Element("opml", version="2.0")
    ElementTree.SubElement(ElementTree.SubElement(root, "head"), "title").text = "Word of the Day"
    body = ElementTree.SubElement(root, "body")
    for feed in feeds:
        outline = ElementTree.SubElement(body, "outline", type="rss", text=clean_line(str(feed)), xmlUrl=feed.url)
        if feed.category:
            outline.set("wotdCategory", feed.category.slug)
        if feed.full_text:
            outline.set("wotdFullText", "true")
        if not feed.active:
            outline.set("wotdActive", "false")
    ElementTree.indent(root)
    return ElementTree.tostring(root).decode()  # ASCII, so it is right in any terminal


def _outlines(data: bytes) -> list[dict[str, str]]:
    """Readers export bare ampersands, which only an HTML parser forgives. It also knows no entity declarations."""
    from lxml import etree

    if len(data) > limits.FETCH_BYTES:
        raise Unusable(f"larger than the limit of {limits.FETCH_BYTES // limits.MB} MB")
    try:
        text = decoding.xml(data).text
        tree = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    except (UnicodeError, etree.LxmlError):
        tree = None
    outlines = [] if tree is None else [dict(outline.attrib) for outline in tree.iter("outline")]
    if not (feeds := [outline for outline in outlines if outline.get("xmlurl")]):
        raise Unusable("not an OPML file that lists feeds")
    return feeds
