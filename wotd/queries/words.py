"""The words that runs picked: of a day, of a category, and of longer periods."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import F, QuerySet

from wotd.models import Run, Word
from wotd.queries.days import Edition
from wotd.queries.prepared import Rows, prepared


class Pick(NamedTuple):
    """A word as lists show it. A model instance costs several times as much to build."""

    key: str
    label: str
    documents: int
    sources: int
    expected: float
    score: float
    rank: int | None
    is_new: bool
    category_id: int
    cluster_id: int | None
    headline_id: int | None


@prepared
def _picks(run: int, category: int | None, cluster: int | None) -> Rows:
    words = Word.objects.filter(run=run).visible()
    words = words if category is None else words.filter(category=category)
    words = words if cluster is None else words.filter(cluster=cluster)
    return words.order_by(F("rank").asc(nulls_last=True), "-score", "key").values_list(*Pick._fields)


def of_day(run: Run, category: int | None = None, cluster: int | None = None) -> list[Pick]:
    """The day's ranked words, then the rest of every category's longer list."""
    return list(map(Pick._make, _picks(run.pk, category, cluster)))


@prepared
def picked(run: int, key: str) -> QuerySet[Word]:
    return Word.objects.filter(run=run, key=key)


@prepared
def days_picked(key: str, *, limit: int) -> Rows:
    """The latest days that listed a word, newest first, each with its rank."""
    words = Word.objects.filter(key=key, run__published_day__isnull=False).visible()
    return words.order_by("-run__day_id").values_list("run__day", "rank")[:limit]


@prepared
def headlined(runs: Collection[int], category: int | None) -> Rows:
    """The ranked words of some runs, or a category's, by score: the run, key, label and headline of each."""
    words = Word.objects.filter(run__in=runs).visible().order_by("-score", "key")
    words = words.filter(rank__isnull=False) if category is None else words.filter(category=category)
    return words.values_list("run", "key", "label", "headline__title")


class Dated(NamedTuple):
    day: date
    key: str
    label: str
    colour: int
    documents: int
    score: float


@prepared
def _ranked(runs: Collection[int], depth: int) -> Rows:
    words = Word.objects.filter(run__in=runs, rank__lte=depth).visible().order_by("rank")
    return words.values_list("run", "key", "label", "category__colour", "documents", "score")


def ranked(editions: Sequence[Edition], depth: int = 10) -> list[Dated]:
    """The first few words of each day, by day and then by rank."""
    dates = {edition.run: edition.day for edition in editions}
    return sorted((Dated(dates[row[0]], *row[1:]) for row in _ranked(dates, depth)), key=lambda word: word.day)


def leading(words: Sequence[Dated], limit: int) -> list[Dated]:
    """The words of a period, by the sum of their daily scores. Each is given as it was on its biggest day."""
    totals: dict[str, float] = {}
    for word in words:
        totals[word.key] = totals.get(word.key, 0) + word.score
    peaks = {word.key: word for word in sorted(words, key=lambda word: word.documents)}
    return [peaks[key] for key in sorted(totals, key=lambda key: (-totals[key], key))[:limit]]
