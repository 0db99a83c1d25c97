from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import connection

from wotd.management import base


class Command(base.Command):
    help = "Copy the SQLite database to a new file, safely while it is in use."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError('Back PostgreSQL up with `pg_dump --format=custom --file=FILE "$DATABASE_URL"`.')
        try:
            file.touch(mode=0o600, exist_ok=False)  # it holds password hashes
        except OSError as error:
            raise CommandError(f"Cannot create {file}: {error.strerror}.") from None
        try:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(file.resolve())])
        except BaseException:
            file.unlink()  # half a copy must not pass for a backup
            raise
        self.say(f"Saved {file} ({file.stat().st_size / 1e6:,.1f} MB).")
