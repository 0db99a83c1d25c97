"""Records whose key is taken wait here until their whole file is read, so that their order cannot matter."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from wotd.ingest.identity import Identity
from wotd.ingest.records import Record

CREATE = """CREATE TABLE repeat (
    key, digest, certain, times, published, id, url, source, category, title, text, UNIQUE (key, digest)
)"""
# Where copies of one text differ in a detail, the least value stands: the earliest time, for one.
LEAST = ", ".join(
    f"{name} = coalesce(min({name}, excluded.{name}), {name}, excluded.{name})"
    for name in ("certain", "published", "id", "url", "source", "category")
)
ADD = f"""INSERT INTO repeat VALUES (?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''), ?, nullif(?, ''), ?, ?)
    ON CONFLICT (key, digest) DO UPDATE SET times = times + excluded.times, {LEAST}"""
READ = """SELECT (SELECT 1 FROM repeat WHERE key = r.key AND digest != r.digest), * FROM repeat r
    WHERE key IN (SELECT key FROM repeat WHERE times)
    ORDER BY min(published) OVER (PARTITION BY key), key, digest"""


class Repeat(NamedTuple):
    identity: Identity
    record: Record
    times: int  # how many of the file's records it stands for
    contested: bool  # the file has another text under this key


class Repeats:
    """On disk, so that memory stays flat when a large file is imported again."""

    def __init__(self) -> None:
        self.file = sqlite3.connect("")
        self.file.execute(CREATE)

    def add(self, identity: Identity, record: Record, times: int = 1) -> None:
        """With `times` 0 it is counted already, and matters only if another record has its key."""
        time = record.published and record.published.astimezone(UTC).isoformat()
        details = record.id, record.url, record.source, record.category
        self.file.execute(ADD, (*identity, times, time, *details, record.title, record.text))

    def keys_among(self, keys: Iterable[str]) -> list[str]:
        query = "SELECT key FROM repeat WHERE key IN (SELECT value FROM json_each(?))"
        return [key for (key,) in self.file.execute(query, [json.dumps(list(keys))])]

    def __iter__(self) -> Iterator[Repeat]:
        """Each text under each key once, lowest digest first. Keys go by time, so that a batch spans few days."""
        for contested, key, digest, certain, times, time, *details, title, text in self.file.execute(READ):
            record = Record(title, text, time and datetime.fromisoformat(time), *[value or "" for value in details])
            yield Repeat(Identity(key, digest, certain), record, times, bool(contested))

    def close(self) -> None:
        self.file.close()
