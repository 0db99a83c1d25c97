"""Which days readers can see, and the run that stands for each."""

from datetime import date
from typing import NamedTuple

from wotd.models import Day, Run


class Edition(NamedTuple):
    """A published day, in brief."""

    day: date
    run: int
    documents: int


def published_run(day: date | None = None) -> Run | None:
    """The run of one day, or of the newest. Read it once per request, so that no page mixes two runs."""
    days = Day.objects.published().select_related("published_run")
    found = (days.filter(date=day) if day else days).last()
    return found.published_run if found else None


def editions(first: date, last: date, including: Run | None = None) -> list[Edition]:
    """The published days of a period, oldest first. `including` stands for its day even if it was just replaced."""
    days = Day.objects.published().filter(date__range=(first, last))
    return [
        Edition(day, including.pk, including.documents)
        if including and day == including.day_id
        else Edition(day, run, documents)
        for day, run, documents in days.values_list("date", "published_run", "published_run__documents")
    ]


def before(day: date) -> date | None:
    return Day.objects.published().filter(date__lt=day).values_list("date", flat=True).last()


def after(day: date) -> date | None:
    return Day.objects.published().filter(date__gt=day).values_list("date", flat=True).first()


def oldest() -> date | None:
    return after(date.min)


def newest() -> date | None:
    return before(date.max)


def each_day(first: date, last: date) -> list[date]:
    return [date.fromordinal(number) for number in range(first.toordinal(), last.toordinal() + 1)]


def shifted(day: date, days: int) -> date:
    """Stops at the ends of the calendar, since addresses can name any date."""
    return date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal()))


def months() -> list[date]:
    """The first of each month that has a published day, newest first."""
    return sorted({day.replace(day=1) for day in Day.objects.published().values_list("date", flat=True)}, reverse=True)
