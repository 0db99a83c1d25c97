"""The entry point of `wotd` and manage.py."""

import os
import sys

from django.core.management import execute_from_command_line

from wotd.home import home


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "wotd.settings"
    if sys.argv[1:2] == ["demo"]:
        use_demo_installation()
    execute_from_command_line()


def use_demo_installation() -> None:
    """Keep the sample out of the user's own database and queue."""
    os.environ.update(WOTD_HOME=str(home() / "demo"), WOTD_LANGUAGE="en", WOTD_TIME_ZONE="UTC")
    for name in ("DATABASE_URL", "CELERY_BROKER_URL", "WOTD_RETENTION_DAYS"):
        os.environ.pop(name, None)
