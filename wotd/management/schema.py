"""Keeps a SQLite database migrated, so that it needs no set-up."""

import zlib
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import connection

from wotd.models.locks import lock


def prepare_database() -> None:
    if connection.vendor != "sqlite":
        return
    # Asking Django what is unapplied imports every migration, so the file remembers which ones it has seen.
    names = sorted(f"{app.label}.{path.name}" for app in apps.get_app_configs() for path in migrations(app.path))
    wanted = zlib.crc32(" ".join(names).encode()) >> 1
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA user_version")
        if cursor.fetchone() != (wanted,):
            with lock("migrate"):
                call_command("migrate", verbosity=0, skip_checks=True)
                cursor.execute(f"PRAGMA user_version = {wanted}")


def migrations(app_path: str) -> list[Path]:
    return list(Path(app_path, "migrations").glob("0*.py"))
