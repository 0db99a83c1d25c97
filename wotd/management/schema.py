"""Creates the database on first use, and keeps a SQLite one migrated, so that it needs no set-up."""

from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection, connections

from wotd.models.locks import lock

OWN_APPS = ("wotd", "profiles")


def prepare_database(*, accounts: bool = False) -> None:
    """The tables for accounts and sessions take the longest to make, so they wait for a command that needs them."""
    if not accounts and not unapplied():
        return
    with lock("migrate"):
        if connection.vendor != "sqlite" and unapplied() and applied():
            # Other machines may still be running the earlier version.
            raise CommandError("The database is older than this version. Back it up, then run `wotd migrate`.")
        if accounts:
            call_command("migrate", verbosity=0, skip_checks=True)
        elif unapplied():
            from django.db.migrations.executor import MigrationExecutor

            executor = MigrationExecutor(connection)
            executor.migrate([leaf for leaf in executor.loader.graph.leaf_nodes() if leaf[0] in OWN_APPS])


def unapplied() -> set[tuple[str, str]]:
    """Goes by file names, because asking Django would import every migration."""
    folders = {app: Path(apps.get_app_config(app).path, "migrations") for app in OWN_APPS}
    return {(app, path.stem) for app, folder in folders.items() for path in folder.glob("0*.py")} - applied()


def applied(database: str = "default") -> set[tuple[str, str]]:
    if "django_migrations" not in connections[database].introspection.table_names():
        return set()
    with connections[database].cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())
