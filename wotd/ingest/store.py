"""Writes records as documents, a batch per transaction, so an interrupted import can simply be run again."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import count
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from wotd.ingest import limits
from wotd.ingest.identity import Identity, identify, looks_edited
from wotd.ingest.records import Record, Skipped, Unusable
from wotd.models import Category, Day, Document, Feed, Source
from wotd.models.bulk import insert

BATCH = 900  # under the 999 variables that an old SQLite allows in a query
BATCH_CHARACTERS = 5_000_000
NAMED_SKIPS = 1000
COMPARED = "key", "digest", "url", "published", "first_seen", "day", "given_label", "feed"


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

    def include(self, other: "Counts") -> None:
        for name in ("added", "updated", "known", "skipped", "undated"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.new_categories |= other.new_categories


def store(
    records: Iterable[Record | Skipped], counts: Counts | None = None, feed: Feed | None = None, dry_run: bool = False
) -> Counts:
    """Store the records of one file or one poll. Pass `counts` to have them even if reading fails half-way."""
    counts = counts or Counts()
    with closing(_Met()) as met:
        for batch in _batches(records, counts):
            with transaction.atomic():
                _Batch(batch, counts, met, feed).write(dry_run)
                transaction.set_rollback(dry_run)
    return counts


def _batches(records: Iterable[Record | Skipped], counts: Counts) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for record in records:
        if isinstance(record, Skipped):
            counts.skipped += 1
            counts.skips += [record] * (len(counts.skips) < NAMED_SKIPS)
            continue
        batch.append(record)
        size += len(record.text) + len(record.title)
        if len(batch) == BATCH or size > BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Met:
    """The keys that earlier batches of this file took, with their digests. On disk, so that memory stays flat."""

    def __init__(self) -> None:
        self.file = sqlite3.connect("")
        self.file.execute("CREATE TABLE met (key PRIMARY KEY, digest) WITHOUT ROWID")

    def add(self, digests: dict[str, str]) -> None:
        self.file.executemany("INSERT OR IGNORE INTO met VALUES (?, ?)", digests.items())

    def among(self, keys: list[str]) -> dict[str, str]:
        return dict(self.file.execute(f"SELECT * FROM met WHERE key IN ({','.join('?' * len(keys))})", keys))

    def close(self) -> None:
        self.file.close()


class _Batch:
    def __init__(self, records: list[Record], counts: Counts, met: _Met, feed: Feed | None) -> None:
        self.counts, self.met, self.feed = counts, met, feed
        self.now, self.zone = timezone.now(), timezone.get_default_timezone()
        self.records = [(identify(record), record) for record in records]
        keys = [identity.key for identity, _ in self.records]
        self.taken = met.among(keys)
        self.stored = {row["key"]: row for row in Document.objects.filter(key__in=keys).values(*COMPARED)}
        self.labels = _categories({record.category for record in records} - {""}, counts)
        self.new: dict[str, tuple[Identity, Record]] = {}
        self.days: set[date] = set()

    def write(self, dry_run: bool) -> None:
        if self.stored:  # unchanged items keep their keys, even if another item with the same id comes first
            self.records.sort(key=lambda pair: self.stored.get(pair[0].key, {}).get("digest") != pair[0].digest)
        for identity, record in self.records:
            self._place(identity, record)
        self.met.add(self.taken)
        if self.new:
            self._insert(dry_run)
        if self.days:
            Day.objects.touch(self.days)

    def _place(self, identity: Identity, record: Record) -> None:
        key, stored = identity.key, self.stored.get(identity.key)
        if key in self.taken:
            clash = self.taken[key] != identity.digest
        else:
            clash = stored is not None and stored["digest"] != identity.digest and not self._is_edit(identity, record)
        if clash:
            key = identity.spare_key
            self.taken |= self.met.among([key])
            stored = Document.objects.filter(key=key).values(*COMPARED).first()
        if key in self.taken or (stored and not self._update(stored, identity, record)):
            self.counts.known += 1
        elif stored:
            self.counts.updated += 1
        else:
            self.new[key] = identity, record
        self.taken[key] = identity.digest

    def _is_edit(self, identity: Identity, record: Record) -> bool:
        if Document.objects.filter(key=identity.spare_key).exists():
            return False
        old = Document.objects.values_list("title", "text", "published").filter(key=identity.key)
        return identity.certain or looks_edited(Record(*old.get()), record)

    def _update(self, stored: dict[str, Any], identity: Identity, record: Record) -> bool:
        if self.feed and stored["feed"] not in (None, self.feed.pk):
            return False  # two feeds that word one article differently would overwrite each other at every poll
        changes: dict[str, Any] = {}
        if stored["digest"] != identity.digest:
            changes |= {"digest": identity.digest, "title": record.title, "text": record.text, "pruned": False}
        if record.url and record.url != stored["url"]:
            changes["url"] = record.url
        if (label := self._label(record)) and label != stored["given_label"]:
            changes["given_label"] = label
        # A time after we first saw the item is that of an edit, or was in the future then.
        if record.published and stored["published"] != record.published <= stored["first_seen"]:
            changes |= {"published": record.published, "day": self._day(record.published)}
        if changes:
            Document.objects.filter(key=stored["key"]).update(**changes)
            self.days |= {stored["day"], changes.get("day", stored["day"])}
        return bool(changes)

    def _insert(self, dry_run: bool) -> None:
        records = [record for _, record in self.new.values()]
        times = [min(record.published or self.now, self.now) for record in records]
        days = list(map(self._day, times))
        self.days.update(days)
        self.counts.added += len(records)
        self.counts.undated += sum(time != record.published for time, record in zip(times, records, strict=True))
        if dry_run:
            return
        sources = _sources({record.source for record in records})
        insert(
            Document,
            on_conflict="DO NOTHING",  # another process stored it first
            key=list(self.new),
            digest=[identity.digest for identity, _ in self.new.values()],
            external_id=[record.id for record in records],
            source=[sources[record.source] for record in records],
            feed=self.feed and self.feed.pk,
            day=days,
            published=times,
            first_seen=self.now,
            given_label=list(map(self._label, records)),
            url=[record.url for record in records],
            title=[record.title for record in records],
            text=[record.text for record in records],
        )

    def _day(self, time: datetime) -> date:
        return time.astimezone(self.zone).date()

    def _label(self, record: Record) -> int | None:
        return self.labels.get(record.category) or (self.feed.category_id if self.feed else None)


def _categories(labels: set[str], counts: Counts) -> dict[str, int]:
    """The id of each label's category. An unknown label makes one."""
    if not labels:
        return {}
    stored = list(Category.objects.values_list("pk", "slug", "name"))
    known = {name.casefold(): pk for pk, *both in reversed(stored) for name in both}
    names = {label: label[:50].strip() for label in sorted(labels)}
    new = {name.casefold() for name in names.values()} - known.keys()
    if new and len(stored) + len(new) > limits.CATEGORIES:
        raise Unusable(
            f"its category column would take the site past the limit of {limits.CATEGORIES} categories; "
            "ignore the column with --category-column ''"
        )
    taken = {slug for _, slug, _ in stored}
    for name in names.values():
        if name.casefold() not in known:
            stem = slugify(name, allow_unicode=True)[:40] or "category"
            slug = next(slug for n in count(1) if (slug := f"{stem}-{n}" if n > 1 else stem) not in taken)
            pk = Category.objects.get_or_create(slug=slug, defaults={"name": name[0].upper() + name[1:]})[0].pk
            known = {slug: pk, name.casefold(): pk} | known
            taken.add(slug)
            counts.new_categories.add(name)
    return {label: known[name.casefold()] for label, name in names.items()}


def _sources(names: set[str]) -> dict[str, int]:
    known = Source.objects.filter(name__in=names).values_list("name", "pk")
    if missing := names - dict(known).keys():
        insert(Source, name=sorted(missing), on_conflict="DO NOTHING")
        known = known.all()
    return dict(known)
