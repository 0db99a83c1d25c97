from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from django.core.management.base import CommandError, CommandParser

from wotd import tables
from wotd.management import base
from wotd.models import Document, Run
from wotd.queries import days, exports

OF_A_RUN: dict[str, tuple[Sequence[str], Callable[[Run], Sequence[Any]]]] = {
    "words": (exports.WordRow._fields, exports.words),
    "stories": (exports.StoryRow._fields, exports.stories),
    "tree": (exports.NodeRow._fields, exports.tree),
    "entities": (exports.EntityRow._fields, exports.entities),
}


class Command(base.Command):
    help = "Write a day's results, or the stored documents, to standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("what", choices=[*OF_A_RUN, "documents"])
        parser.add_argument("--day", type=base.day, help="default: the newest published day; for documents, all days")
        parser.add_argument("--format", choices=["json", "csv"], default="json")

    def handle(self, *args: Any, what: str, day: date | None, format: str, **options: Any) -> None:
        write = tables.write_json if format == "json" else tables.write_csv
        self.stdout.ending = ""
        if what == "documents":
            chosen = Document.objects.filter(day=day) if day else Document.objects.all()
            write(self.stdout, exports.DocumentRow._fields, exports.documents(chosen))
        elif run := days.published_run(day):
            fields, read = OF_A_RUN[what]
            write(self.stdout, fields, read(run))
        else:
            raise CommandError(
                f"Nothing is published{f' for {day}' if day else ''}. Import documents, then `wotd run`."
            )
