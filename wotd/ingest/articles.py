"""Fetching the full articles behind a feed's summaries, where robots.txt allows it."""

import time
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from urllib.parse import urljoin

from protego import Protego

from wotd.ingest import limits
from wotd.ingest.cleaning import clean_text
from wotd.ingest.client import AGENT, Client, FetchError
from wotd.ingest.identity import identify
from wotd.ingest.readers.pages import article
from wotd.ingest.records import Record, Unusable

SECONDS = 60  # for one feed at one poll; what is left waits for the next
ROBOTS_BYTES = 512_000  # RFC 9309, 2.5


@dataclass
class Articles:
    """The articles of one feed, fetched one after another."""

    client: Client
    settled: list[str] = field(default_factory=list)  # marks of the items that need no further try
    complete: bool = True
    _robots: dict[str, Protego] = field(default_factory=dict)
    _asked: dict[str, float] = field(default_factory=dict)
    _deadline: float = field(default_factory=lambda: time.monotonic() + SECONDS)

    def fill(self, records: list[Record], settled_before: Collection[str]) -> list[Record]:
        """The records that are new or edited, each with its article if that can be had, else with its summary."""
        filled = []
        for record in records:
            mark = identify(record).spare_key
            try:
                if mark not in settled_before:
                    filled.append(record)
                    filled[-1] = self._full(record)
            except (Unusable, ValueError) as error:
                if isinstance(error, FetchError) and not error.lasting:
                    self.complete = False
                    if error.retry_at or error.status == 429:
                        self._deadline = 0
                    continue
            self.settled.append(mark)
        return filled

    def _full(self, record: Record) -> Record:
        if not record.url:
            return record
        page = self.client.get(record.url, {"Accept": "text/html, application/xhtml+xml"}, check=self._take_turn)
        if "html" not in page.headers.get("Content-Type", "html"):
            return record
        text = clean_text(article(page.body).text[: limits.RECORD_CHARACTERS])
        return replace(record, text=text) if len(text) > len(record.text) else record  # a paywall's notice is short

    def _take_turn(self, url: str) -> None:
        site = urljoin(url, "/robots.txt")
        if site not in self._robots and time.monotonic() < self._deadline:
            self._robots[site] = self._rules(site)
        rules = self._robots.get(site)
        if rules and not rules.can_fetch(url, AGENT):
            raise FetchError("robots.txt forbids it", lasting=True)
        delay = rules.crawl_delay(AGENT) if rules and site in self._asked else None
        turn = max(time.monotonic(), self._asked.get(site, 0) + (delay or 0))
        if turn >= self._deadline:
            raise FetchError("no time is left in this poll")
        time.sleep(max(0, turn - time.monotonic()))
        self._asked[site] = turn

    def _rules(self, site: str) -> Protego:
        """RFC 9309, 2.3.1: without the file all is allowed, but while the server fails nothing is."""
        try:
            return Protego.parse(self.client.get(site).body[:ROBOTS_BYTES].decode("utf-8-sig", "replace"))
        except FetchError as error:
            if not error.lasting:
                self._deadline = 0
                raise
            return Protego.parse("")
