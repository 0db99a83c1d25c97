"""What readers yield, what callers get once that is cleaned, and the count of what became of it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo

NAMED_SKIPS = 1000


class Unusable(Exception):
    """A file or feed cannot be used. The message gives the cause in plain words."""


@dataclass(frozen=True)
class Options:
    zone: tzinfo = UTC  # of a time given without one
    columns: Mapping[str, str] = field(default_factory=dict)  # field -> the column that holds it; "" for none
    day_first: bool | None = None  # None: let the file's dates settle it
    source: str = ""  # for records that name none
    date: datetime | None = None  # for records that have none
    encoding: str = ""
    needs_date: bool = True


@dataclass(slots=True)
class Item:
    """One record as its file spells it."""

    place: str  # "line 7"
    title: str = ""
    text: str = ""
    published: object = None
    id: str = ""
    url: str = ""
    source: str = ""
    category: str = ""
    home: str = ""  # the site of the item's feed
    feed: str = ""  # what tells that feed from others
    may_lack_date: bool = False


@dataclass(slots=True)
class Record:
    """A document ready to store: plain text with a line per paragraph, an aware time, an http(s) link or none."""

    title: str = ""
    text: str = ""
    published: datetime | None = None
    id: str = ""
    url: str = ""
    source: str = ""
    category: str = ""
    feed: str = ""

    def size(self) -> int:
        return len(self.title) + len(self.text)


@dataclass(frozen=True)
class Skipped:
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


@dataclass
class Counts:
    added: int = 0
    updated: int = 0
    known: int = 0
    skipped: int = 0
    undated: int = 0  # of those added: dated now, since they had no date or a future one
    skips: list[Skipped] = field(default_factory=list)  # the first ones
    new_categories: set[str] = field(default_factory=set)

    def __str__(self) -> str:
        return f"{self.added:,} added, {self.updated:,} updated, {self.known:,} known, {self.skipped:,} skipped"

    @property
    def kept(self) -> int:
        return self.added + self.updated + self.known

    def sift(self, records: Iterable[Record | Skipped]) -> Iterator[Record]:
        """Count the skips, and pass on the rest."""
        for record in records:
            if isinstance(record, Record):
                yield record
                continue
            self.skipped += 1
            if len(self.skips) < NAMED_SKIPS:
                self.skips.append(record)

    def include(self, other: "Counts") -> None:
        for name in ("added", "updated", "known", "skipped", "undated"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.new_categories |= other.new_categories
