"""Whether background work is getting done."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from wotd.jobs import SCHEDULE
from wotd.models import Job
from wotd.models.locks import is_locked

WORKER_LOCK = "worker"
OVERDUE = timedelta(minutes=15)
KEPT = "Queued work is saved, and starts by itself"


def trouble() -> str:
    """Why queued work would not start now, in words for staff; empty if a worker is alive."""
    if not settings.CELERY_BROKER_URL:
        return "" if is_locked(WORKER_LOCK) else f"No worker is running. {KEPT} with `wotd serve`."
    from wotd.celery import UNREACHABLE, app

    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            answers = app.control.ping(timeout=1, limit=1, connection=connection)
    except UNREACHABLE:
        return f"The broker (Redis) cannot be reached. {KEPT} once it is back."
    return "" if answers else f"No worker is running. {KEPT} with `wotd worker`."


def schedule_is_kept() -> bool:
    """False when nothing scheduled has been done lately, as when Celery beat is not running."""
    most_frequent = min(SCHEDULE, key=SCHEDULE.__getitem__)
    return Job.objects.filter(function=most_frequent, due__gt=timezone.now() - OVERDUE).exists()
