from typing import Any

from django import apps
from django.contrib.admin.apps import SimpleAdminConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate

from wotd.environment import KEEPALIVES
from wotd.groups import create_groups
from wotd.pipeline import published


class WotdConfig(apps.AppConfig):
    default = True
    name = "wotd"
    verbose_name = "Word of the Day"

    def ready(self) -> None:
        # Each app's permissions are made on its own signal, so they are all there after the last one's.
        *_, last = (app for app in apps.apps.get_app_configs() if app.models_module)
        post_migrate.connect(create_groups, sender=last)
        connection_created.connect(ask_for_probes)
        published.connect(ask_for_check)


def ask_for_check(**_: Any) -> None:
    from wotd.jobs import enqueue

    enqueue("wotd.pipeline.teaching.check")


def ask_for_probes(connection: BaseDatabaseWrapper, **details: Any) -> None:
    """So that a machine that vanishes gives up its locks. PgBouncer would refuse these as options of the connection."""
    if connection.vendor == "postgresql":
        probes = KEEPALIVES | {"user_timeout": 60_000}  # ms; no probe is sent while an answer is unacknowledged
        with connection.cursor() as cursor:
            cursor.execute("; ".join(f"SET tcp_{name} = {value}" for name, value in probes.items()))


class AdminConfig(SimpleAdminConfig):
    """The URLs discover the admin, so commands start without it."""

    default_site = "wotd.adminsite.Site"
