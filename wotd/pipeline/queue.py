"""The queue of runs. It is the Run table, so a lost message or a dead worker loses nothing."""

from collections.abc import Iterable
from datetime import date

from django.utils import timezone

from wotd.models import Day, Run
from wotd.models.days import window
from wotd.models.locks import serial_transaction
from wotd.pipeline import STAGES


def queue(dates: Iterable[date], requested_by: str = "") -> list[Run]:
    """One run for each of these days, and for any day that they refer to and that was never published."""
    wanted = set(dates)
    for day in Day.objects.filter(published_run=None).values_list("date", flat=True).reverse():
        if day not in wanted and any(day < later <= day + window() for later in wanted):
            wanted.add(day)
    with serial_transaction():
        days = Day.objects.filter(date__in=wanted)
        runs = [Run(day=day, stage=STAGES[0].name, requested_by=requested_by) for day in days]
        Run.objects.bulk_create(runs, ignore_conflicts=True)  # a day has one active run, so requests coalesce
        active = Run.objects.active().filter(day__in=wanted)
        active.filter(state=Run.State.RUNNING).update(again=True)
        return list(active.order_by("day"))


def cancel(run: Run) -> bool:
    """A running run stops after its current stage. Returns whether there was anything to cancel."""
    return bool(Run.objects.active().filter(pk=run.pk).update(state=Run.State.CANCELLED, finished=timezone.now()))


def ready() -> list[Run]:
    """The active runs whose next stage can start, oldest day first."""
    waits = {stage.name for stage in STAGES if stage.needs_earlier_days}
    runs = list(Run.objects.active().order_by("day"))
    return [
        run
        for earlier, run in zip([None, *runs], runs, strict=False)
        if earlier is None or run.stage not in waits or run.day_id - earlier.day_id > window()
    ]
