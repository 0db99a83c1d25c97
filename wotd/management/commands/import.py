from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from wotd.ingest import Options, Record, Skipped
from wotd.ingest.columns import NAMES
from wotd.ingest.dates import parse_date
from wotd.ingest.files import File, find
from wotd.ingest.importing import Import
from wotd.management import base
from wotd.models import Day


class Command(base.Command):
    help = "Import news from files, folders and archives. Importing again adds nothing."
    handles_news = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--dry-run", action="store_true", help="report what would happen, and store nothing")
        for field in NAMES:
            name = "date" if field == "published" else field
            hint = f"the column or key that holds the {name}; '' for none"
            parser.add_argument(f"--{name}-column", dest=f"{field}_column", metavar="NAME", help=hint)
        order = parser.add_mutually_exclusive_group()
        order.add_argument("--day-first", action="store_const", const=True, help="03/04 is 3 April")
        order.add_argument(
            "--month-first", action="store_const", const=False, dest="day_first", help="03/04 is 4 March"
        )
        parser.add_argument("--date", type=base.day, help="the day of records that have no date")
        parser.add_argument("--source", default="", help="the source of records that name none")
        base.add_encoding(parser)

    def handle(self, *args: Any, paths: list[Path], dry_run: bool, **given: Any) -> None:
        zone = timezone.get_default_timezone()
        try:
            date = given["date"] and parse_date(given["date"], zone)
        except ValueError as error:
            raise CommandError(error) from error
        columns = {field: name for field in NAMES if (name := given[f"{field}_column"]) is not None}
        options = Options(zone, columns, given["day_first"], given["source"], date, given["encoding"])
        job = Import(options, self.say, dry_run)
        if self.stderr.isatty():
            job.watch = progress
        if not job.run([file for path in paths for file in find(Path(path), options.encoding)]):
            raise CommandError("Not every file could be imported.")
        if job.total.new_categories and not dry_run and Day.objects.published().exists():
            self.say("`wotd run --from DAY` applies the new categories to days that are already published.")


def progress(file: File, records: Iterator[Record | Skipped]) -> Iterator[Record | Skipped]:
    from tqdm import tqdm

    with tqdm(desc=file.name[-40:], total=file.path.stat().st_size, unit="B", unit_scale=True, leave=False) as bar:
        for record in records:
            bar.update(file.done - bar.n)
            yield record
