"""Any term's counts and documents, read from the packed tallies. Copies and skipped documents are not in them."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

import numpy as np
from django.db.models import BinaryField, Func, IntegerField
from django.db.models.expressions import RawSQL
from django.db.models.functions import NullIf
from numpy.typing import NDArray

from wotd.core import tally
from wotd.models import Run, Tally
from wotd.models.days import window
from wotd.queries import days
from wotd.queries.days import Edition
from wotd.queries.prepared import Rows, prepared

SAMPLED_SHARDS = 3


@prepared
def _shards(runs: Collection[int], shards: Collection[int], *, postings: bool = False) -> Rows:
    stored = Tally.objects.filter(run__in=runs, shard__in=shards).order_by("run_id", "shard")
    return stored.values_list("run", "shard", "counts", *["postings"] * postings)


def history(keys: Sequence[str], first: date, last: date) -> dict[date, list[int]]:
    """Documents per key on each published day. A day with no data is absent; one with no hits has zeros."""
    return on_days(keys, days.editions(first, last))


class Position(Func):
    """Where some bytes start in others, counting from 1; or 0."""

    function, output_field = "instr", IntegerField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        whole, part = self.get_source_expressions()
        return Func(part, whole, function="position", arg_joiner=" IN ").as_sql(compiler, connection)


@prepared
def _from_code(runs: Collection[int], shard: int, code: bytes) -> Rows:
    """A term's records, of which each category has at most one, and a few after them. The rest need not be sent."""
    length = RawSQL("SELECT CAST(count(*) AS int) * %s FROM wotd_category", [tally.RECORD.itemsize])
    part = Func("counts", NullIf(Position("counts", code), 0), length, function="substr", output_field=BinaryField())
    return Tally.objects.filter(run__in=runs, shard=shard).values_list("run", part)


def on_days(keys: Sequence[str], editions: Sequence[Edition]) -> dict[date, list[int]]:
    found = {edition.run: [0] * len(keys) for edition in editions}
    codes = tally.codes(keys)
    for n, shard in enumerate(tally.shard_of(codes).tolist()):
        for run, counts in _from_code(found, shard, codes[n : n + 1].tobytes()):
            found[run][n] = sum(tally.find(counts or b"", codes[n])["documents"].tolist())
    return {edition.day: found[edition.run] for edition in editions}


def documents_with(key: str, runs: Sequence[int]) -> dict[int, list[int]]:
    """The ids of the documents that hold a term, by run."""
    code = tally.codes([key])
    return {run: [] for run in runs} | {
        run: tally.documents(counts, postings, code[0]).tolist()
        for run, _, counts, postings in _shards(runs, tally.shard_of(code).tolist(), postings=True)
    }


def sample(run: Run, category: int) -> list[tuple[float, int]]:
    """Usual and actual documents for about a twentieth of a category's terms. A shard is a fair sample."""
    reference = days.editions(days.shifted(run.day_id, -window().days), days.shifted(run.day_id, -1))
    shards = _shards([run.pk, *(edition.run for edition in reference)], range(SAMPLED_SHARDS))
    today, earlier = (
        np.frombuffer(b"".join(counts for owner, _, counts in shards if (owner == run.pk) == own), tally.RECORD)
        for own in (True, False)
    )
    codes = today["code"][today["category"] == category]
    if not len(codes) or not reference:
        return []

    def totals(records: tally.Records) -> NDArray[np.float64]:
        places = codes.searchsorted(records["code"]) % len(codes)
        wanted = codes[places] == records["code"]
        return np.bincount(places[wanted], records["documents"][wanted], len(codes)).astype(float)

    scale = run.documents / max(sum(edition.documents for edition in reference), 1)
    return sorted(set(zip((totals(earlier) * scale).tolist(), totals(today).astype(int).tolist(), strict=True)))
