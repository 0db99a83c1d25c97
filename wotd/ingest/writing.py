"""One transaction's changes to documents, and to the sources, categories and days that they need."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from wotd.ingest.categories import categories_of
from wotd.ingest.identity import Identity
from wotd.ingest.records import Counts, Record
from wotd.models import Day, Document, Feed, Source
from wotd.models.bulk import insert
from wotd.models.locks import serial_transaction

COMPARED = "pk key digest url published first_seen day given_label feed source__name external_id"


@contextmanager
def writing(records: list[Record], counts: Counts, feed: Feed | None, dry_run: bool = False) -> Iterator["Writer"]:
    """What the block puts in the writer's `new` is inserted as it ends."""
    with serial_transaction():
        yield (writer := Writer(records, counts, feed))
        if writer.new:
            writer.insert()
        if writer.days:
            Day.objects.touch(writer.days)
        transaction.set_rollback(dry_run)


class Writer:
    def __init__(self, records: list[Record], counts: Counts, feed: Feed | None) -> None:
        self.counts, self.feed = counts, feed
        self.now, self.zone = timezone.now(), timezone.get_default_timezone()
        self.labels = categories_of({record.category for record in records} - {""}, counts.new_categories)
        self.stored: dict[str, dict[str, Any]] = {}
        self.new: dict[str, tuple[Identity, Record]] = {}
        self.days: set[date] = set()

    def load(self, keys: Iterable[str]) -> None:
        if wanted := list(keys):
            rows = Document.objects.filter(key__in=wanted).values(*COMPARED.split())
            self.stored |= {row["key"]: row for row in rows}

    def digest(self, key: str) -> str:
        """Of the text that has this key, or "" if it is free."""
        if key in self.stored:
            return str(self.stored[key]["digest"])
        return self.new[key][0].digest if key in self.new else ""

    def move(self, key: str, to: str) -> None:
        self.stored[to] = self.stored.pop(key)
        self._change(self.stored[to], {"key": to})

    def is_current(self, identity: Identity, record: Record) -> bool:
        stored = self.stored.get(identity.key)
        return stored is not None and not self._differences(stored, identity, record)

    def update(self, key: str, identity: Identity, record: Record, anew: bool = False) -> bool:
        """Returns whether anything changed. A document keeps its source and id, unless it is written `anew`."""
        stored = self.stored[key]
        if self.feed and stored["feed"] not in (None, self.feed.pk):
            return False  # two feeds that word one article differently would overwrite each other at every poll
        changes = self._differences(stored, identity, record)
        if anew and (record.source, record.id) != (stored["source__name"], stored["external_id"]):
            changes |= {"source": _sources({record.source})[record.source], "external_id": record.id}
        if changes:
            self._change(stored, changes)
        return bool(changes)

    def insert(self) -> None:
        records = [record for _, record in self.new.values()]
        times = [min(record.published or self.now, self.now) for record in records]
        days = list(map(self._day, times))
        self.days.update(days)
        self.counts.added += len(records)
        self.counts.undated += sum(time != record.published for time, record in zip(times, records, strict=True))
        sources = _sources({record.source for record in records})
        insert(
            Document,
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

    def _differences(self, stored: dict[str, Any], identity: Identity, record: Record) -> dict[str, Any]:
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
        return changes

    def _change(self, stored: dict[str, Any], changes: dict[str, Any]) -> None:
        Document.objects.filter(pk=stored["pk"]).update(**changes)
        self.days |= {stored["day"], changes.get("day", stored["day"])}

    def day_of(self, record: Record) -> date:
        return self._day(record.published or self.now)

    def _day(self, time: datetime) -> date:
        return time.astimezone(self.zone).date()

    def _label(self, record: Record) -> int | None:
        if record.category:
            return self.labels[record.category].pk
        return self.feed.category_id if self.feed else None


def _sources(names: set[str]) -> dict[str, int]:
    known = Source.objects.filter(name__in=names).values_list("name", "pk")
    if missing := names - dict(known).keys():
        insert(Source, name=sorted(missing), on_conflict="DO NOTHING")
        known = known.all()
    return dict(known)
