"""Stores a file's or a poll's records, a batch per transaction, so an interrupted import can simply be run again."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import Max, Q

from wotd.core.batches import batches
from wotd.ingest.identity import Identity, identify, spare_key, which_is_edited
from wotd.ingest.records import Counts, Record, Skipped, Unusable
from wotd.ingest.repeats import Repeat, Repeats
from wotd.ingest.writing import Writer, writing
from wotd.models import Document, Feed
from wotd.models.bulk import CHUNK

BATCH = CHUNK  # a batch's keys go in one query
BATCH_CHARACTERS = 5_000_000
AS_RECORD = "title", "text", "published", "external_id", "url", "source__name", "given_label__slug"


def store(
    records: Iterable[Record | Skipped],
    counts: Counts | None = None,
    feed: Feed | None = None,
    dry_run: bool = False,
    shared: Collection[str] = (),
) -> Counts:
    """Pass `counts` to have them even if reading fails half-way. `shared` keys are also those of items left out."""
    counts = counts or Counts()
    with closing(Repeats()) as repeats:
        job = _Store(counts, repeats, feed, dry_run, shared)
        try:
            for batch in batches(counts.sift(records), Record.size, BATCH_CHARACTERS, BATCH):
                job.add(batch)
        except Unusable:
            job.settle()  # what could be read is kept
            raise
        job.settle()
    return counts


@dataclass
class _Store:
    counts: Counts
    repeats: Repeats
    feed: Feed | None
    dry_run: bool
    shared: Collection[str]
    older: float = math.inf  # documents with higher ids came from this file

    def add(self, records: list[Record]) -> None:
        """Insert the records that have a key to themselves. Those that may change something wait for `settle`."""
        batch = [(identify(record), record) for record in records]
        if self.dry_run:
            for identity, record in batch:
                self.repeats.add(identity, record)
            return
        claims = Counter(identity.key for identity, _ in batch)
        with writing(records, self.counts, self.feed) as writer:
            writer.load(claims)
            claims.update([*writer.stored, *self.repeats.keys_among(claims)])
            writer.new = {identity.key: (identity, record) for identity, record in batch if claims[identity.key] == 1}
            if writer.new and self.older == math.inf:
                self.older = Document.objects.aggregate(pk=Max("pk", default=0))["pk"]
        ours = {key for key, row in writer.stored.items() if row["pk"] > self.older}
        for identity, record in batch:
            if identity.key not in writer.new:
                known = identity.key not in ours and writer.is_current(identity, record)
                self.counts.known += known
                slug = record.category and writer.labels[record.category].slug
                self.repeats.add(identity, replace(record, category=slug) if slug else record, times=1 - known)
        if ours:  # they compete with these on equal terms
            rows = Document.objects.filter(key__in=ours).values_list("key", "digest", *AS_RECORD)
            for key, digest, *row in rows:
                self.repeats.add(Identity(key, digest, True), Record(*row), times=0)

    def settle(self) -> None:
        """Each record that waited is known, or an edit, or a different item with the same identity."""
        for batch in batches(self.repeats, lambda repeat: repeat.record.size(), BATCH_CHARACTERS, BATCH):
            with writing([repeat.record for repeat in batch], self.counts, self.feed, self.dry_run) as writer:
                writer.load(repeat.identity.key for repeat in batch)
                unlike = [r for r in batch if writer.digest(r.identity.key) not in ("", r.identity.digest)]
                writer.load(repeat.identity.spare_key for repeat in unlike)
                alone = (r for r in unlike if not r.contested and r.identity.key not in self.shared)
                changed = [r for r in alone if r.identity.spare_key not in writer.stored]
                edited = _edited(changed, writer) if changed else {}
                for repeat in batch:
                    self._write(edited.get(repeat.identity.key) or _key_for(repeat.identity, writer), repeat, writer)

    def _write(self, key: str, repeat: Repeat, writer: Writer) -> None:
        identity, record, times, _ = repeat
        if key not in writer.stored:
            writer.new[key] = identity, record
            times -= 1
        elif writer.stored[key]["pk"] > self.older:
            writer.update(key, identity, record, anew=True)
        elif writer.update(key, identity, record):
            self.counts.updated += 1
            times -= 1
        self.counts.known += max(times, 0)


def _key_for(identity: Identity, writer: Writer) -> str:
    """Of different items with one identity, the lowest digest has the plain key, whichever came first."""
    holder = writer.digest(identity.key)
    if holder in ("", identity.digest):
        return identity.key
    if holder < identity.digest or identity.spare_key in writer.stored:
        return identity.spare_key
    writer.move(identity.key, spare_key(identity.key, holder))
    return identity.key


def _edited(repeats: list[Repeat], writer: Writer) -> dict[str, str]:
    """From the key that each edit claims to that of its document."""
    days = {writer.stored[r.identity.key]["day"] for r in repeats} | {writer.day_of(r.record) for r in repeats}
    alike, found = _alike([repeat.record for repeat in repeats], days), {}
    for identity, record, _, _ in repeats:
        candidates = alike[record.id or record.url]
        spares = sorted(key for key, digest in candidates if key == spare_key(identity.key, digest))
        if identity.certain and not spares:
            found[identity.key] = identity.key
        elif key := which_is_edited({key: _record(key) for key in [identity.key, *spares]}, record):
            found[identity.key] = key if key == identity.key else identity.spare_key
            if key in spares:  # a spare key follows its text
                writer.load([key])
                writer.move(key, identity.spare_key)
    return found


def _alike(records: list[Record], days: set[date]) -> dict[str, list[tuple[str, str]]]:
    """The keys and digests of those days' documents with the same id or link. Spare keys are sought among them."""
    ids, links = {record.id for record in records} - {""}, {record.url for record in records if not record.id}
    near = Document.objects.filter(Q(external_id__in=ids) | Q(external_id="", url__in=links), day__in=days)
    alike = defaultdict(list)
    for given, url, key, digest in near.values_list("external_id", "url", "key", "digest"):
        alike[given or url].append((key, digest))
    return alike


def _record(key: str) -> Record:
    return Record(*Document.objects.values_list(*AS_RECORD[:5]).get(key=key))
