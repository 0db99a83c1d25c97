"""Creates the database on first use, and keeps a SQLite one migrated, so that it needs no set-up."""

from importlib import import_module
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection, connections

from wotd.models.locks import lock

OWN_APPS = ("wotd", "profiles")


def prepare_database(*, accounts: bool = False) -> None:
    """The tables for accounts and sessions take the longest to make, so they wait for a command that needs them."""
    with lock("migrate"):  # also around the first connection: SQLite does not wait its turn to switch to WAL
        if connection.vendor == "sqlite" and not (file := Path(connection.settings_dict["NAME"])).exists():
            file.touch(mode=0o600)  # it will hold sessions and password hashes
        if not applied():
            check_new_database()
            create_tables()
        elif unapplied() and connection.vendor != "sqlite":  # other machines may still run the earlier version
            raise CommandError("The database is older than this version. Back it up, then run `wotd migrate`.")
        if accounts or unapplied():
            call_command("migrate", verbosity=0, skip_checks=True)


def check_new_database() -> None:
    """PostgreSQL's defaults may not do: the encoding follows the locale, and since 15 only the owner makes tables."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT getdatabaseencoding(), has_schema_privilege(current_schema(), 'CREATE')")
            if cursor.fetchone() != ("UTF8", True):
                raise CommandError(
                    "The database at DATABASE_URL must be in UTF-8, and its user must be allowed to make tables. "
                    "Make one with `createdb --owner=USER --encoding=UTF8 --template=template0 NAME`."
                )


def create_tables() -> None:
    """Straight from today's models, which is ten times as quick as replaying their history.

    What migrations add by code, such as the categories and the search index, is run too, unless marked `elidable`.
    """
    from django.db.migrations import RunPython
    from django.db.migrations.recorder import MigrationRecorder

    migrations, recorder = sorted(unapplied()), MigrationRecorder(connection)
    recorder.ensure_schema()
    with connection.schema_editor() as editor:  # one transaction
        for model in apps.get_models():
            if model._meta.app_label in OWN_APPS and model._meta.managed and not model._meta.proxy:
                editor.create_model(model)
        while editor.deferred_sql:  # PostgreSQL cannot alter a table once rows wait for their checks
            editor.execute(editor.deferred_sql.pop(0), None)
        for app, name in migrations:
            for operation in import_module(f"{app}.migrations.{name}").Migration.operations:
                if isinstance(operation, RunPython) and not operation.elidable:
                    operation.code(apps, editor)  # type: ignore[arg-type]
            recorder.record_applied(app, name)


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
