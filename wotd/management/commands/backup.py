import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connection

from wotd.management import base


class Command(base.Command):
    help = "Copy the SQLite database to a new file, safely while it is in use."
    uses_database = False  # it must neither create an empty one to copy, nor migrate what it is to save

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError('Back PostgreSQL up with `pg_dump --format=custom --file=FILE "$DATABASE_URL"`.')
        if not Path(connection.settings_dict["NAME"]).exists():
            raise CommandError(f"There is no database to back up in WOTD_HOME, which is {settings.WOTD_HOME}.")
        if file.exists():
            raise CommandError(f"Cannot create {file}: File exists.")
        try:
            save(file.resolve())
        except OSError as error:
            raise CommandError(f"Cannot create {file}: {error.strerror}.") from None
        self.say(f"Saved {file} ({file.stat().st_size / 1e6:,.1f} MB).")


def save(file: Path) -> None:
    """It gets its name only once it is whole and on disk, so that half a copy cannot pass for a backup."""
    with TemporaryDirectory(prefix="unfinished-backup-", dir=file.parent) as folder, connection.cursor() as cursor:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)  # it holds password hashes
        cursor.execute("VACUUM INTO %s", [str(draft)])
        with draft.open("ab") as written:
            os.fsync(written)  # which older versions of SQLite leave out
        draft.rename(file)
