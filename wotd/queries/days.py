"""Which days readers can see, and the run that stands for each."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet, Subquery, TextField
from django.db.models.functions import Cast, Left

from wotd.models import Day, Run
from wotd.queries.prepared import Rows, prepared


class Edition(NamedTuple):
    """A published day, in brief."""

    day: date
    run: int
    documents: int


@prepared
def _runs(day: date | None) -> QuerySet[Run]:
    runs = Run.objects.only("day", "finished", "documents", "copies", "skipped", "reference_days", "totals")
    newest = Subquery(Day.objects.published().reverse().values("date")[:1])
    return runs.filter(Q(published_day__date=newest if day is None else day))


def published_run(day: date | None = None) -> Run | None:
    """The run of one day, or of the newest. Read it once per request, so that no page mixes two runs."""
    return next(iter(_runs(day)), None)


@prepared
def _editions(first: date, last: date) -> Rows:
    days = Day.objects.published().filter(date__range=(first, last))
    return days.values_list("date", "published_run", "published_run__documents")


def editions(first: date, last: date, including: Run | None = None) -> list[Edition]:
    """The published days of a period, oldest first. `including` stands for its day even if it was just replaced."""
    own = {including.day_id: Edition(including.day_id, including.pk, including.documents)} if including else {}
    return [own.get(row[0]) or Edition(*row) for row in _editions(first, last)]


def month_around(run: Run) -> tuple[date, date, list[Edition]]:
    """Thirty days that end with the last published one in the week after a run's: first, last, and their editions."""
    found = editions(shifted(run.day_id, -29), shifted(run.day_id, 7), including=run)
    last = found[-1].day if found else run.day_id
    first = shifted(last, -29)
    return first, last, [edition for edition in found if edition.day >= first]


def _nearest(day: date, *, earlier: bool) -> Rows:
    days = Day.objects.published().values_list("date")
    return (days.filter(date__lt=day).reverse() if earlier else days.filter(date__gt=day))[:1]


_next = prepared(_nearest)


def before(day: date) -> date | None:
    return next((found for (found,) in _next(day, earlier=True)), None)


def after(day: date) -> date | None:
    return next((found for (found,) in _next(day, earlier=False)), None)


@prepared
def _neighbours(day: date) -> Rows:
    return Day.objects.filter(date=day).values_list(*(Subquery(_nearest(day, earlier=side)) for side in (True, False)))


def neighbours(run: Run) -> tuple[date | None, date | None]:
    """The published days before and after its own, in one query."""
    return next(iter(_neighbours(run.day_id)), (None, None))


def oldest() -> date | None:
    return after(date.min)


def newest() -> date | None:
    return before(date.max)


def each_day(first: date, last: date) -> list[date]:
    return [date.fromordinal(number) for number in range(first.toordinal(), last.toordinal() + 1)]


def shifted(day: date, days: int) -> date:
    """Stops at the ends of the calendar, since addresses can name any date."""
    return date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal()))


@prepared
def _months() -> Rows:
    month = Left(Cast("date", TextField()), len("2017-03"))  # on SQLite, TruncMonth would call Python for each day
    return Day.objects.published().values_list(month).order_by().distinct()


def months() -> list[date]:
    """The first of each month that has a published day, newest first."""
    return sorted((date.fromisoformat(f"{month}-01") for (month,) in _months()), reverse=True)
