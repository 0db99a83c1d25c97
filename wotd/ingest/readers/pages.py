"""One document a file: plain text, or a saved web page."""

import re
import warnings
from collections.abc import Iterator

from wotd.ingest import decoding, limits
from wotd.ingest.cleaning import unwrap
from wotd.ingest.dates import date_in
from wotd.ingest.files import File
from wotd.ingest.records import Item, Options, Unusable

TITLE_CHARACTERS = 200
# A page's own statement of its time, which has the hour and zone that trafilatura's date lacks.
PUBLISHED = (
    "//meta[@property='article:published_time' or @itemprop='datePublished' or @name='date' or @name='pubdate']"
    "/@content | //time[@itemprop='datePublished' or @pubdate]/@datetime"
)


def read_text(file: File, options: Options) -> Iterator[Item]:
    """A short first line is the title."""
    text = file.text().strip()
    title, _, body = text.partition("\n")
    if len(title) > TITLE_CHARACTERS or body[:1].islower():
        title, body = "", text
    if "\n\n" in body.strip():
        body = unwrap(body)
    yield Item("line 1", title.lstrip("# "), body, date_in(file.name), may_lack_date=True)


def read_html(file: File, options: Options) -> Iterator[Item]:
    item = article(file.markup(decoding.html))
    item.published = item.published or date_in(file.name)
    yield item


def article(page: str | bytes) -> Item:
    """The article on a page, without its menus and comments. Raises Unusable."""
    warnings.filterwarnings("ignore", "SOCKS support")  # for trafilatura's own downloads, which are not used
    import trafilatura

    if len(page) > limits.FETCH_BYTES:
        raise Unusable(f"the page is larger than the limit of {limits.FETCH_BYTES // limits.MB} MB")
    if (tree := trafilatura.load_html(page)) is None:
        raise Unusable("not a web page that can be read")
    linked_data = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    stated = [*tree.xpath(PUBLISHED), *re.findall(r'"datePublished"\s*:\s*"([^"]+)"', linked_data)]
    dates = {"extensive_search": False, "original_date": True}
    found = trafilatura.bare_extraction(
        tree, include_comments=False, with_metadata=True, date_extraction_params=dates, prune_xpath="//nav"
    )
    if not isinstance(found, trafilatura.settings.Document) or not found.text:
        raise Unusable("no article on this page")
    title = found.title or ""
    published = str(stated[0]) if stated else found.date
    return Item(
        "line 1", title, found.text.removeprefix(f"{title}\n"), published, url=found.url or "", may_lack_date=True
    )
