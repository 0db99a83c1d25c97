"""Fetching the full articles behind a feed's summaries, where robots.txt allows it."""

import time
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from wotd.ingest import decoding, limits
from wotd.ingest.cleaning import clean_text
from wotd.ingest.client import Client
from wotd.ingest.connecting import FetchError
from wotd.ingest.identity import identify
from wotd.ingest.readers.pages import article
from wotd.ingest.records import Record, Unusable
from wotd.ingest.robots import Robots

SECONDS = 60  # for one feed at one poll; what is left waits for the next


@dataclass
class Articles:
    """The articles of one feed, fetched one after another."""

    client: Client
    robots: Robots
    settled: list[str] = field(default_factory=list)  # marks of the items that need no further try
    complete: bool = True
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
        if "html" not in page.headers.get("Content-Type", "html").lower():
            return record
        markup, guess = decoding.html(page.body, page.charset)
        # Nobody is there to check a guess, so trafilatura makes its own, from more encodings.
        text = clean_text(article(page.body if guess else markup).text[: limits.RECORD_CHARACTERS])
        return replace(record, text=text) if len(text) > len(record.text) else record  # a paywall's notice is short

    def _take_turn(self, url: str) -> None:
        self.robots.take_turn(url, self._deadline)
