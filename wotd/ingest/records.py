"""What readers yield, and what callers get once that is cleaned."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo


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


@dataclass(frozen=True)
class Skipped:
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"
