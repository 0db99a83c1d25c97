"""The names that runs ranked."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from wotd.models import Entity, Run
from wotd.queries.days import Edition
from wotd.queries.prepared import Rows, prepared

CLEAR_TONE = 5  # documents that a name needs before its tone is compared with others'


class Name(NamedTuple):
    key: str
    label: str
    kind: int
    category_id: int
    documents: int
    sources: int
    rank: int
    previous_rank: int | None
    positive: float | None
    negative: float | None

    @property
    def tone(self) -> float:
        return (self.positive or 0) - (self.negative or 0)

    @property
    def points(self) -> int:
        return round(100 * self.tone)

    @property
    def rise(self) -> int:
        return (self.previous_rank or self.rank) - self.rank


@prepared
def _ranked(run: int, category: int | None, *, limit: int | None) -> Rows:
    entities = Entity.objects.filter(run=run).visible().order_by("rank").values_list(*Name._fields)
    return (entities if category is None else entities.filter(category=category))[:limit]


def of_day(run: Run, limit: int | None = None, category: int | None = None) -> list[Name]:
    return list(map(Name._make, _ranked(run.pk, category, limit=limit)))


def by_tone(ranked: Sequence[Name], sign: int, limit: int = 5) -> list[Name]:
    """The most positive (1) or most negative (-1)."""
    leaning = [name for name in ranked if name.documents >= CLEAR_TONE and name.tone * sign > 0]
    return sorted(leaning, key=lambda name: -sign * name.tone)[:limit]


@prepared
def _history(key: str, runs: Collection[int]) -> Rows:
    return Entity.objects.filter(key=key, run__in=runs).visible().values_list("run", *Name._fields)


def history(key: str, editions: Sequence[Edition]) -> dict[date, Name]:
    """A name on each of these days that ranked it."""
    dates = {edition.run: edition.day for edition in editions}
    return {dates[run]: Name(*rest) for run, *rest in _history(key, dates)}


@prepared
def _last_ranked(key: str) -> Rows:
    entities = Entity.objects.filter(key=key, run__published_day__isnull=False).visible()
    return entities.order_by("-run__day_id").values_list("run__day")[:1]


def last_ranked(key: str) -> date | None:
    return next((day for (day,) in _last_ranked(key)), None)
