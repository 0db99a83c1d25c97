"""From an address that a user typed to the feed behind it."""

import re
from contextlib import suppress
from urllib.parse import urljoin, urlsplit

from wotd.ingest import decoding
from wotd.ingest.client import Client, Response
from wotd.ingest.connecting import FetchError
from wotd.ingest.links import clean_link
from wotd.ingest.readers.feeds import Channel, WebPage, parse_feed
from wotd.ingest.records import Unusable

FEED_TYPE = re.compile(r"application/(rss\+xml|atom\+xml|rdf\+xml|feed\+json)", re.I)
USUAL_PLACES = ("/feed", "/rss", "/feed.xml", "/rss.xml")


def channel_of(response: Response) -> Channel:
    return parse_feed(decoding.xml(response.body, response.charset).text, response.url)


def discover(client: Client, response: Response) -> tuple[Response, Channel]:
    """The feed that this answer is, or else the one that its page points to. Raises Unusable."""
    with suppress(WebPage):
        return response, channel_of(response)
    announced = _announced(response)
    cause = "this is a web page that points to no feed"
    is_home = urlsplit(response.url).path in ("", "/")
    for place in announced[:3] or (USUAL_PLACES if is_home else ()):
        try:
            found = client.get(urljoin(response.url, place))
            return found, channel_of(found)
        except (Unusable, ValueError) as error:
            if announced:
                cause = f"this page's feed cannot be used: {error}"
            if isinstance(error, FetchError) and error.retry_at:
                raise
    raise Unusable(cause)


def _announced(page: Response) -> list[str]:
    """A page's feeds, those for comments last."""
    from lxml import etree

    tree = etree.fromstring(page.body, etree.HTMLParser())
    if tree is None:
        return []
    base = clean_link(tree.xpath("string(//base/@href)"), page.url) or page.url
    links = [link for link in tree.iter("link", "a") if FEED_TYPE.match(link.get("type", "")) and link.get("href")]
    links.sort(key=lambda link: "comment" in f"{link.get('title')} {link.get('href')}".lower())
    with suppress(ValueError):
        return [urljoin(base, link.get("href").strip()) for link in links]
    return []
