from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from wotd.management import base


class Command(base.Command):
    help = "Keep the schedule for Celery's workers."
    uses_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.CELERY_BROKER_URL:
            raise CommandError("CELERY_BROKER_URL is not set. Without a broker, `wotd serve` keeps the schedule.")
        from wotd.celery import app

        app.start(["beat"])
