from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, models, transaction

from wotd.management import base
from wotd.management.schema import applied
from wotd.models import Document, Feed

SOURCE = "source"
BATCH = 200  # rows; some hold megabytes


class Command(base.Command):
    help = "Copy everything from SQLite into the empty PostgreSQL database at DATABASE_URL."
    uses_accounts = True

    def add_arguments(self, parser: CommandParser) -> None:
        default = settings.SQLITE["NAME"]
        parser.add_argument("file", type=Path, nargs="?", default=default, help="default: the one in WOTD_HOME")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database that is to receive the data.")
        if Document.objects.exists() or Feed.objects.exists():
            raise CommandError("The database at DATABASE_URL already holds news or feeds, so it is left alone.")
        tables = open_source(file)
        every = apps.get_models(include_auto_created=True)
        copied = [model for model in every if model._meta.db_table in tables and not model._meta.proxy]
        with transaction.atomic(SOURCE), transaction.atomic(), connection.cursor() as cursor:
            emptied = [model._meta.db_table for model in copied]
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), emptied))
            for model in copied:
                copy(model)
            for statement in connection.ops.sequence_reset_sql(no_style(), copied):
                cursor.execute(statement)
            cursor.execute("ANALYZE")
        self.say(f"Copied {Document.objects.count():,} documents and all that goes with them. {file} is unchanged.")


def open_source(file: Path) -> list[str]:
    """Returns its tables. One that was never served has none for accounts."""
    if not file.is_file():
        raise CommandError(f"There is no SQLite database at {file}.")
    with_defaults = connections.configure_settings({"default": settings.SQLITE | {"NAME": file}})
    connections.settings[SOURCE] = with_defaults["default"]
    try:
        theirs = applied(SOURCE)
    except DatabaseError as error:
        raise CommandError(f"{file} cannot be read: {error}.") from None
    their_apps = {"wotd"} | {app for app, _ in theirs}
    if theirs != {(app, name) for app, name in applied() if app in their_apps}:
        raise CommandError(f"{file} is of another version. Run `wotd migrate` on it first, without DATABASE_URL.")
    return connections[SOURCE].introspection.table_names()


def copy(model: type[models.Model]) -> None:
    rows = model._base_manager.using(SOURCE).order_by().iterator(BATCH)
    while batch := list(islice(rows, BATCH)):
        model._base_manager.bulk_create(batch)
