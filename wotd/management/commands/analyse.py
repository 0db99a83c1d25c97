import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from wotd.core.batches import batches
from wotd.ingest import Options, Record, Unusable, read
from wotd.management import base

BATCH_CHARACTERS = 3_000_000


class Command(base.Command):
    help = "Print each document's language, noun phrases and names as JSON Lines. Stores nothing."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="FILE", help="anything that `import` reads; no dates are needed")
        base.add_encoding(parser)

    def handle(self, *args: Any, path: Path, encoding: str, **options: Any) -> None:
        from wotd.core.language import describe

        records = self.records(path, Options(encoding=encoding, needs_date=False))
        for chunk in batches(records, Record.size, BATCH_CHARACTERS):
            described = describe([(record.title, record.text) for record in chunk], settings.WOTD_LANGUAGE)
            for record, found in zip(chunk, described, strict=True):
                names = [{"text": text, "type": kind.name.lower()} for text, kind in found.names]
                row = {"id": record.id, "language": found.language, "phrases": found.phrases, "names": names}
                self.stdout.write(json.dumps(row))

    def records(self, path: Path, options: Options) -> Iterator[Record]:
        """A record with no id goes by its place in the file, counted from 1."""
        try:
            for place, record in enumerate(read(path, options, self.say), 1):
                if isinstance(record, Record):
                    record.id = record.id or str(place)
                    yield record
                else:
                    self.say(f"Skipped {record}")
        except Unusable as error:
            raise CommandError(f"{path}: {error}") from error
