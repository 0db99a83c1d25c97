from datetime import date
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db.models import Count

from wotd.management import base, changed_settings
from wotd.models import Day, Document, Run
from wotd.pipeline.queue import queue


class Command(base.Command):
    help = "Analyse days, oldest first: by default, every day that is new or stale."
    handles_news = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--day", type=base.day)
        parser.add_argument("--from", dest="first", type=base.day, default=date.min, metavar="DAY")
        parser.add_argument("--to", dest="last", type=base.day, default=date.max, metavar="DAY")
        parser.add_argument("--rebuild", action="store_true", help="apply a changed WOTD_TIME_ZONE or WOTD_LANGUAGE")

    def handle(self, *args: Any, day: date | None, first: date, last: date, rebuild: bool, **options: Any) -> None:
        has_range = (first, last) != (date.min, date.max)
        if sum([bool(day), has_range, rebuild]) > 1:
            raise CommandError("Give either --day, or --from and --to, or --rebuild.")
        if rebuild and (moved := changed_settings.adopt_zone()):
            self.say(f"Documents moved to another day: {moved:,}.")
        language_changed = self.adopt_language()
        if day or has_range:
            dates = list(Day.objects.filter(date__range=(day or first, day or last)).values_list("date", flat=True))
            if not dates:
                raise CommandError("No document was published on those days.")
            if language_changed:  # they must not be compared with days in the other language
                self.run_stale()
            self.run(dates)
        elif not Day.objects.exists():
            self.say("There are no documents yet. Add some with `wotd import` or `wotd feeds add`.")
        else:
            self.run_stale()
            self.say("Every day is up to date.")

    def run_stale(self) -> None:
        # Publishing a day can make the days that refer to it stale. Later changes wait for the next call.
        newest = date.min
        while dates := list(Day.objects.stale().filter(date__gt=newest).values_list("date", flat=True)):
            self.run(dates)
            newest = dates[0]

    def run(self, dates: list[date]) -> None:
        from wotd.pipeline import analyse, cores
        from wotd.pipeline.runner import drain

        runs = queue(dates)
        if unread := analyse.pending(Document.objects.filter(day__in=[run.day_id for run in runs])):
            self.say(f"Reading {len(unread):,} documents.")
            analyse.analyse_documents(unread, cores.available())
        for run in drain(cores.available()):
            if run.state == Run.State.PUBLISHED:
                self.say(summary(run))
        if unpublished := Run.objects.filter(pk__in=[run.pk for run in runs]).exclude(state=Run.State.PUBLISHED):
            raise CommandError("\n".join(f"{run.day_id}: {run.state} at the {run.stage} stage." for run in unpublished))


def summary(run: Run) -> str:
    documents = "1 document" if run.documents == 1 else f"{run.documents:,} documents"
    line = f"{run.day_id}: {documents} in {sum(run.timings.values()):.1f} s."
    if run.skipped > run.documents:
        causes = run.assignments.exclude(skipped="").values_list("skipped").annotate(count=Count("*"))
        cause, count = causes.order_by("-count", "skipped")[0]
        hint = "; WOTD_LANGUAGE chooses the language" if "language" in cause else ""
        return f"{line} Skipped {count:,}: {cause}{hint}."
    return f"{line} It is a thin day." if run.is_thin else line
