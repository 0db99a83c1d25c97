"""Any term's counts and documents, read from the packed tallies. Copies and skipped documents are not in them."""

from collections.abc import Collection, Sequence
from datetime import date
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from wotd.core import tally
from wotd.models import Run, Tally
from wotd.models.days import window
from wotd.queries import days
from wotd.queries.days import Edition
from wotd.queries.prepared import Rows, prepared

SAMPLED_SHARDS = 3
AT_ONCE = 60  # days read in one query, which bounds the memory that a long period takes


@prepared
def _shards(runs: Collection[int], shards: Collection[int], *, postings: bool = False) -> Rows:
    stored = Tally.objects.filter(run__in=runs, shard__in=shards).order_by("run_id", "shard")
    return stored.values_list("run", "shard", "counts", *["postings"] * postings)


def history(keys: Sequence[str], first: date, last: date) -> dict[date, list[int]]:
    """Documents per key on each published day. A day with no data is absent; one with no hits has zeros."""
    return on_days(keys, days.editions(first, last))


def on_days(keys: Sequence[str], editions: Sequence[Edition]) -> dict[date, list[int]]:
    found = {edition.run: [0] * len(keys) for edition in editions}
    codes = tally.codes(keys)
    shards = tally.shard_of(codes).tolist()
    runs = list(found)
    batches = (_shards(runs[start : start + AT_ONCE], set(shards)) for start in range(0, len(runs), AT_ONCE))
    for run, shard, counts in chain.from_iterable(batches):
        for n in range(len(keys)):
            if shards[n] == shard:
                found[run][n] = sum(tally.find(counts, codes[n])["documents"].tolist())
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
