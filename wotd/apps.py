from typing import Any

from django import apps
from django.contrib.admin.apps import SimpleAdminConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate

from wotd.environment import KEEPALIVES
from wotd.groups import create_groups
from wotd.pipeline import published

# If the server has it. Its default, pglz, takes longer over a day's arrays than it takes to compute them.
USE_LZ4 = (
    "SELECT set_config(name, 'lz4', false) FROM pg_settings "
    "WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals)"
)
# Unless the server has been tuned. Its default, meant for spinning disks, makes pages scan tables for a few rows.
PREFER_INDEXES = (
    "SELECT set_config(name, '1.1', false) FROM pg_settings WHERE name = 'random_page_cost' AND source = 'default'"
)


class WotdConfig(apps.AppConfig):
    default = True
    name = "wotd"
    verbose_name = "Word of the Day"

    def ready(self) -> None:
        # Each app's permissions are made on its own signal, so they are all there after the last one's.
        *_, last = (app for app in apps.apps.get_app_configs() if app.models_module)
        post_migrate.connect(create_groups, sender=last)
        connection_created.connect(configure_session)
        published.connect(ask_for_check)


def ask_for_check(**_: Any) -> None:
    from wotd.jobs import enqueue

    enqueue("wotd.pipeline.teaching.check")


def configure_session(connection: BaseDatabaseWrapper, **details: Any) -> None:
    """PgBouncer would refuse these as options of the connection."""
    if connection.vendor == "postgresql":
        # So that a machine that vanishes gives up its locks. No probe is sent while an answer is unacknowledged.
        probes = KEEPALIVES | {"user_timeout": 60_000}  # ms
        keepalives = [f"SET tcp_{name} = {value}" for name, value in probes.items()]
        with connection.cursor() as cursor:
            cursor.execute("; ".join([*keepalives, USE_LZ4, PREFER_INDEXES]))


class AdminConfig(SimpleAdminConfig):
    """The URLs discover the admin, so commands start without it."""

    default_site = "wotd.adminsite.Site"
