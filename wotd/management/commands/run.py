from datetime import date
from typing import Any

from django.core.management.base import CommandError, CommandParser

from wotd.management import base
from wotd.models import Day, Document, Run
from wotd.pipeline.queue import queue


class Command(base.Command):
    help = "Analyse days, oldest first: by default, every day that is new or stale."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--day", type=base.day)
        parser.add_argument("--from", dest="first", type=base.day, default=date.min, metavar="DAY")
        parser.add_argument("--to", dest="last", type=base.day, default=date.max, metavar="DAY")

    def handle(self, *args: Any, day: date | None, first: date, last: date, **options: Any) -> None:
        if day and (first, last) != (date.min, date.max):
            raise CommandError("Give either --day or --from and --to.")
        if day or (first, last) != (date.min, date.max):
            dates = list(Day.objects.filter(date__range=(day or first, day or last)).values_list("date", flat=True))
            if not dates:
                raise CommandError("No document was published on those days.")
            self.run(dates)
        elif not Day.objects.exists():
            self.say("There are no documents yet. Add some with `wotd import` or `wotd feeds add`.")
        else:
            # Publishing a day can make the days that refer to it stale. Later changes wait for the next call.
            newest = date.min
            while dates := list(Day.objects.stale().filter(date__gt=newest).values_list("date", flat=True)):
                self.run(dates)
                newest = dates[0]
            self.say("Every day is up to date.")

    def run(self, dates: list[date]) -> None:
        from wotd.pipeline import analyse, cores
        from wotd.pipeline.runner import drain

        runs = queue(dates)
        if unread := analyse.pending(Document.objects.filter(day__in=[run.day_id for run in runs])):
            self.say(f"Reading {len(unread):,} documents.")
            analyse.analyse_documents(unread, cores.available())
        for run in drain():
            if run.state == Run.State.PUBLISHED:
                thin = " It is a thin day." if run.is_thin else ""
                self.say(f"{run.day_id}: {run.documents:,} documents in {sum(run.timings.values()):.1f} s.{thin}")
        if unpublished := Run.objects.filter(pk__in=[run.pk for run in runs]).exclude(state=Run.State.PUBLISHED):
            raise CommandError("\n".join(f"{run.day_id}: {run.state} at the {run.stage} stage." for run in unpublished))
