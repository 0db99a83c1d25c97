"""The names that runs ranked."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from wotd.models import Entity, Run
from wotd.queries.days import Edition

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
    def fall(self) -> int:
        return -self.rise

    @property
    def rise(self) -> int:
        return (self.previous_rank or self.rank) - self.rank


def names(entities: QuerySet[Entity]) -> list[Name]:
    return list(map(Name._make, entities.values_list(*Name._fields)))


def of_day(run: Run, limit: int | None = None, category: int | None = None) -> list[Name]:
    entities = Entity.objects.filter(run=run).visible().order_by("rank")
    return names((entities.filter(category=category) if category else entities)[:limit])


def by_tone(ranked: Sequence[Name], sign: int, limit: int = 5) -> list[Name]:
    """The most positive (1) or most negative (-1)."""
    leaning = [name for name in ranked if name.documents >= CLEAR_TONE and name.tone * sign > 0]
    return sorted(leaning, key=lambda name: -sign * name.tone)[:limit]


def history(key: str, editions: Sequence[Edition]) -> dict[date, Name]:
    """A name on each of these days that ranked it."""
    dates = {edition.run: edition.day for edition in editions}
    rows = Entity.objects.filter(key=key, run__in=dates).visible().values_list("run", *Name._fields)
    return {dates[run]: Name(*rest) for run, *rest in rows}


def last_ranked(key: str) -> date | None:
    entities = Entity.objects.filter(key=key, run__published_day__isnull=False).visible()
    return entities.order_by("run__day").values_list("run__day", flat=True).last()
