import csv
import json
import sys
from collections.abc import Iterator
from datetime import date
from typing import Any

from django.core.management.base import CommandError, CommandParser

from wotd.management import base
from wotd.models import Day, Document
from wotd.queries import exports

OF_A_RUN = {"words": exports.words, "stories": exports.stories, "tree": exports.tree, "entities": exports.entities}


class Command(base.Command):
    help = "Write a day's results, or the stored documents, to standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("what", choices=[*OF_A_RUN, "documents"])
        parser.add_argument("--day", type=base.day, help="default: the newest published day; for documents, all days")
        parser.add_argument("--format", choices=["json", "csv"], default="json")

    def handle(self, *args: Any, what: str, day: date | None, format: str, **options: Any) -> None:
        rows = self.rows(what, day)
        if format == "json":
            self.stdout.write("[", ending="")
            for n, row in enumerate(rows):
                self.stdout.write(("," if n else "") + "\n" + json.dumps(row), ending="")
            self.stdout.write("\n]")
        else:
            writer = csv.writer(sys.stdout)
            for n, row in enumerate(rows):
                writer.writerows([row.values()] if n else [row, row.values()])

    def rows(self, what: str, day: date | None) -> Iterator[exports.Row]:
        if what == "documents":
            return exports.documents(Document.objects.filter(day=day) if day else Document.objects.all())
        found = (Day.objects.filter(date=day) if day else Day.objects.all()).published().last()
        if not found or not found.published_run:
            raise CommandError(
                f"{day or 'No day'} {'is not' if day else 'is'} published. Import documents, then `wotd run`."
            )
        return OF_A_RUN[what](found.published_run)
