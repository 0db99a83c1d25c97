"""Which document a record is. Keys come from content, so they are the same on any site and in any order."""

import re
from hashlib import blake2b
from typing import NamedTuple

from wotd.ingest.links import clean_link
from wotd.ingest.records import Record

COUNTER = re.compile(r"\D{0,12}\d{1,7}")  # 7 or "doc-7": unrelated files use such ids for unrelated records
FEED_ID_CHARACTERS = 16  # a shorter id is unique within its feed at best


class Identity(NamedTuple):
    key: str
    digest: str
    certain: bool  # whatever is stored under the key is this item, however much it was edited

    @property
    def spare_key(self) -> str:
        return spare_key(self.key, self.digest)


def identify(record: Record) -> Identity:
    given, link = record.id, _address(record.url)
    if given[:4].lower() == "http" and (address := _address(clean_link(given))):
        parts, certain = ("link", address), True
    elif given and record.feed and len(given) < FEED_ID_CHARACTERS:
        parts, certain = ("feed", f"{record.feed}\0{given}"), True
    elif given and not COUNTER.fullmatch(given):
        parts, certain = ("id", f"{record.source}\0{given}"), True
    elif given:
        parts, certain = ("counter", f"{record.source}\0{given}\0{link or record.published}"), bool(link)
    elif link:
        parts, certain = ("link", link), False
    else:
        parts, certain = ("content", f"{record.source}\0{record.title}\0{record.text}\0{record.published}"), True
    return Identity(_hash(16, *parts), _hash(8, record.title, record.text), certain)


def spare_key(key: str, digest: str) -> str:
    """For when a different item has the key."""
    return _hash(16, key, digest)


def which_is_edited(stored: dict[str, Record], new: Record) -> str | None:
    """The key of the one that a record looks like, else of the first with its id and link, as in a live blog."""
    tests = _looks_edited, _has_same_place
    return next((key for test in tests for key, old in stored.items() if test(old, new)), None)


def _has_same_place(old: Record, new: Record) -> bool:
    return bool(new.id and _address(new.url)) and (old.id, old.url) == (new.id, new.url)


def _looks_edited(old: Record, new: Record) -> bool:
    """For an uncertain identity: a link may be used again for tomorrow's briefing, and a row number for anything."""
    if new.id:
        return bool(new.title and new.title == old.title) or bool(old.text and old.text in new.text)
    before, after = (set(f"{record.title} {record.text}".lower().split()) for record in (old, new))
    same = new.published == old.published if new.published else new.title == old.title
    return same or 2 * len(before & after) >= len(before | after)


def _address(link: str) -> str:
    """A link without its scheme, or "" for a home page, which identifies no article."""
    address = link.partition("://")[2]
    return address if "/" in address.rstrip("/") or "?" in address else ""


def _hash(size: int, *parts: str) -> str:
    return blake2b("\0".join(parts).encode(errors="replace"), digest_size=size).hexdigest()
