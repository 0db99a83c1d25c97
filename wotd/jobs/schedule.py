"""The scheduled work that keeps the site current untended."""

from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.core.management import call_command
from django.db.models import Exists, OuterRef
from django.utils import timezone

from wotd.ingest.polling import poll_due
from wotd.jobs import request_runs
from wotd.models import Day, Document, Run
from wotd.pipeline.publish import prune

LATE_NEWS = timedelta(minutes=10)  # between runs of a past day, while late items trickle in
IN_FLIGHT = timedelta(seconds=30)  # a batch that is stamped before a run starts may be committed after


def keep_current() -> None:
    """In this order, or a laptop that wakes would run today before its feeds had caught up, and then rest for hours."""
    try:
        poll_due()
    finally:
        queue_due_days()


def queue_due_days() -> None:
    waiting = Day.objects.stale().exclude(date__in=Run.objects.active().values("day"))
    if days := [day for day in waiting.values_list("date", flat=True) if is_due(day, timezone.now())]:
        request_runs(days, "schedule")


def is_due(day: date, now: datetime) -> bool:
    """Whether a stale day should run now. Today's first page waits like any refresh, so that it is not nearly empty."""
    last = Run.objects.filter(day=day).order_by("created").last()
    since = last.created if last else timezone.make_aware(datetime.combine(day, time.min))
    pause = timedelta(minutes=settings.WOTD_REFRESH_MINUTES)
    if last and last.state != Run.State.PUBLISHED:  # it failed, or staff cancelled it
        return now - (last.finished or now) >= pause
    if day < timezone.localdate(now):
        pause = min(pause, LATE_NEWS)
    return now - since >= pause or was_added_by_hand(day, since - IN_FLIGHT)


def was_added_by_hand(day: date, since: datetime) -> bool:
    """Someone who has just imported a file or added a feed is waiting to see it."""
    feed_is_known = Exists(Document.objects.filter(feed=OuterRef("feed"), first_seen__lt=since))
    return Document.objects.filter(~feed_is_known, day=day, first_seen__gte=since).exists()


def tidy() -> None:
    prune()
    call_command("clearsessions")
