"""What sites allow in robots.txt (RFC 9309), and the pause that they ask for between requests."""

import threading
import time
from dataclasses import dataclass, field
from urllib.parse import urljoin

from protego import Protego

from wotd.ingest.client import AGENT, Client
from wotd.ingest.connecting import FetchError

ROBOTS_BYTES = 512_000  # section 2.5


@dataclass
class _Site:
    lock: threading.Lock = field(default_factory=threading.Lock)
    asked: bool = False
    rules: Protego | None = None
    next_turn: float = 0


class Robots:
    """Shared by the threads of one round of polling, since several feeds may lead to one site."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.sites: dict[str, _Site] = {}

    def take_turn(self, url: str, deadline: float) -> None:
        """Wait until this address may be fetched. Raises FetchError if that is never, or not before the deadline."""
        address = urljoin(url, "/robots.txt")
        site = self.sites.setdefault(address, _Site())
        with site.lock:
            if not site.asked and time.monotonic() < deadline:
                site.asked, site.rules = True, self._rules(address)
            if site.rules and not site.rules.can_fetch(url, AGENT):
                raise FetchError("robots.txt forbids it", lasting=True)
            turn = max(time.monotonic(), site.next_turn)
            if not site.rules or turn >= deadline:
                raise FetchError("it must wait for the next poll")
            site.next_turn = turn + (site.rules.crawl_delay(AGENT) or 0)
        time.sleep(max(0, turn - time.monotonic()))

    def _rules(self, address: str) -> Protego | None:
        """Section 2.3.1: without the file all is allowed, but while the server fails nothing is."""
        try:
            body = self.client.get(address, {"Accept": "text/plain, */*;q=0.5"}).body
        except FetchError as error:
            return Protego.parse("") if error.lasting else None
        return Protego.parse(body[:ROBOTS_BYTES].decode("utf-8-sig", "replace"))
