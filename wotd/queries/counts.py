"""Any term's counts and documents, read from the packed tallies. Copies and skipped documents are not in them."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wotd.core import tally
from wotd.models import Run, Tally
from wotd.queries import days
from wotd.queries.days import Edition

SAMPLED_SHARDS = 3


def history(keys: Sequence[str], first: date, last: date) -> dict[date, list[int]]:
    """Documents per key on each published day. A day with no data is absent; one with no hits has zeros."""
    return on_days(keys, days.editions(first, last))


def on_days(keys: Sequence[str], editions: Sequence[Edition]) -> dict[date, list[int]]:
    found = {edition.run: [0] * len(keys) for edition in editions}
    codes = tally.codes(keys)
    shards = tally.shard_of(codes).tolist()
    stored = Tally.objects.filter(run__in=found, shard__in=set(shards))
    for run, shard, counts in stored.values_list("run", "shard", "counts").iterator(100):
        for n in range(len(keys)):
            if shards[n] == shard:
                found[run][n] = sum(tally.find(counts, codes[n])["documents"].tolist())
    return {edition.day: found[edition.run] for edition in editions}


def documents_with(key: str, runs: Sequence[int]) -> dict[int, list[int]]:
    """The ids of the documents that hold a term, by run."""
    code = tally.codes([key])
    stored = Tally.objects.filter(run__in=runs, shard=tally.shard_of(code).item())
    return {run: [] for run in runs} | {
        run: tally.documents(counts, postings, code[0]).tolist()
        for run, counts, postings in stored.values_list("run", "counts", "postings")
    }


class Overlap(NamedTuple):
    """The terms of some documents: how many of these hold each, and how many of the whole day's do."""

    codes: NDArray[np.int64]
    within: NDArray[np.int64]
    overall: NDArray[np.int64]


def overlap(run: int, documents: Sequence[int]) -> Overlap:
    stored = Tally.objects.filter(run=run, shard__lt=tally.SHARDS).order_by("shard")
    shards = list(stored.values_list("counts", "postings"))
    records = np.frombuffer(b"".join(counts for counts, _ in shards), tally.RECORD)
    postings = np.frombuffer(b"".join(postings for _, postings in shards), tally.POSTING)
    ends = np.concatenate([[0], records["documents"]], dtype=np.int64).cumsum()
    code = records["code"].copy()
    hits = ends.searchsorted(np.flatnonzero(np.isin(postings, documents)), "right") - 1
    codes, within = np.unique(code[hits], return_counts=True)
    return Overlap(codes.view("<i8"), within, ends[code.searchsorted(codes, "right")] - ends[code.searchsorted(codes)])


def sample(run: Run, category: int, reference: Sequence[Edition]) -> list[tuple[float, int]]:
    """Usual and actual documents for about a twentieth of a category's terms. A shard is a fair sample."""
    stored = Tally.objects.filter(run__in=[run.pk, *(edition.run for edition in reference)], shard__lt=SAMPLED_SHARDS)
    shards = list(stored.order_by("shard").values_list("run", "counts"))
    today, earlier = (
        np.frombuffer(b"".join(counts for owner, counts in shards if (owner == run.pk) == own), tally.RECORD)
        for own in (True, False)
    )
    codes = today["code"][today["category"] == category]
    if not len(codes):
        return []

    def totals(records: tally.Records) -> NDArray[np.float64]:
        places = codes.searchsorted(records["code"]) % len(codes)
        wanted = codes[places] == records["code"]
        return np.bincount(places[wanted], records["documents"][wanted], len(codes)).astype(float)

    scale = run.documents / max(sum(edition.documents for edition in reference), 1)
    return sorted(set(zip((totals(earlier) * scale).tolist(), totals(today).astype(int).tolist(), strict=True)))
