"""Asks for background work. What is owed is kept in the database, so a crash or a broker that is down loses nothing."""

import json
import logging
from collections.abc import Iterable
from datetime import date, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from wotd.models import Job, Run
from wotd.models.bulk import insert
from wotd.pipeline.queue import queue

log = logging.getLogger(__name__)

# The one schedule, for `wotd serve` and Celery beat alike: each function, and the pause between its calls.
SCHEDULE = {
    "wotd.jobs.schedule.keep_current": timedelta(seconds=15),
    "wotd.ingest.retention.prune_old": timedelta(hours=6),
    "wotd.jobs.schedule.tidy": timedelta(hours=1),
}


def request_runs(dates: Iterable[date], requested_by: str = "") -> list[Run]:
    """Queue these days and return at once. `wotd.jobs.health.trouble` tells whether anything will pick them up."""
    runs = queue(dates, requested_by)
    transaction.on_commit(wake)
    return runs


def enqueue(function: str, *arguments: int | str, delay: timedelta = timedelta()) -> None:
    """Have a worker call the function at this dotted path. Equal requests coalesce, and it must be safe to repeat."""
    again = "(function, arguments) DO UPDATE SET requests = wotd_job.requests + 1, attempts = 0, due = excluded.due"
    insert(Job, function=[function], arguments=json.dumps(arguments), due=timezone.now() + delay, on_conflict=again)
    transaction.on_commit(wake)


def wake() -> None:
    """Save Celery's workers the wait for the next tick. The embedded worker looks every second anyway."""
    if settings.CELERY_BROKER_URL:
        from wotd.celery import UNREACHABLE, app

        try:
            app.send_task("wotd.tasks.tick")
        except UNREACHABLE as error:
            log.warning("The broker cannot be reached, so the work waits until it is back: %s", error)
