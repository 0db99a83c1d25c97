"""Fetching the full articles behind a feed's summaries, where robots.txt allows it."""

import re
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
from wotd.models import Document

SECONDS = 60  # for one feed at one poll; what is left waits for the next
ACCENTED = re.compile("[À-ÿ]")


@dataclass
class Articles:
    """The articles of one feed, fetched one after another."""

    client: Client
    robots: Robots
    settled: list[str] = field(default_factory=list)  # marks of the items that need no further try
    summaries: list[Record] = field(default_factory=list)  # those whose article could not be fetched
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
                self.summaries.append(record)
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
        text = article(markup).text
        if guess and 2 * len(ACCENTED.findall(text)) > len(text):  # another script, and nobody is there to name it
            text = article(page.body).text
        text = clean_text(text[: limits.RECORD_CHARACTERS])
        return replace(record, text=text) if len(text) > len(record.text) else record  # a paywall's notice is short

    def _take_turn(self, url: str) -> None:
        self.robots.take_turn(url, self._deadline)


def keep_stored_text(summaries: list[Record]) -> None:
    """An edited item whose page now fails keeps the article that was fetched for it before."""
    for record in summaries:
        if (identity := identify(record)).certain:
            stored = Document.objects.filter(key=identity.key, url=record.url).values_list("text", flat=True)
            record.text = max([record.text, *stored], key=len)
