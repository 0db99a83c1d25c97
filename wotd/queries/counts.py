"""Any term's counts and documents, read from the packed tallies. Copies and skipped documents are not in them."""

from collections.abc import Sequence
from datetime import date

from wotd.core import tally
from wotd.models import Day, Tally


def history(keys: Sequence[str], first: date, last: date) -> dict[date, list[int]]:
    """Documents per key on each published day. A day with no data is absent; one with no hits has zeros."""
    days = dict(Day.objects.published().filter(date__range=(first, last)).values_list("published_run", "date"))
    found = {day: [0] * len(keys) for day in days.values()}
    codes = tally.codes(keys)
    shards = tally.shard_of(codes).tolist()
    stored = Tally.objects.filter(run__in=days, shard__in=set(shards))
    for run, shard, counts in stored.values_list("run", "shard", "counts"):
        for n, code in enumerate(codes):
            if shards[n] == shard:
                found[days[run]][n] = int(tally.find(counts, code)["documents"].sum())
    return found


def documents_with(key: str, runs: Sequence[int]) -> dict[int, list[int]]:
    """The ids of the documents that hold a term, by run."""
    code = tally.codes([key])
    stored = Tally.objects.filter(run__in=runs, shard=tally.shard_of(code).item())
    return {run: [] for run in runs} | {
        run: tally.documents(counts, postings, code[0]).tolist()
        for run, counts, postings in stored.values_list("run", "counts", "postings")
    }
