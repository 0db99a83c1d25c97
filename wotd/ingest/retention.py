"""Dropping old text. Titles, links and counts stay, so a day's pages and the reference keep working."""

from datetime import date, timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from wotd.models import Day, Document
from wotd.models.locks import serial_transaction
from wotd.models.version import invalidate_pages


def prune_old() -> None:
    """For the schedule. With no retention set, nothing is dropped."""
    if settings.WOTD_RETENTION_DAYS > 0:
        prune(days_ago(settings.WOTD_RETENTION_DAYS))


def days_ago(days: int) -> date:
    return timezone.localdate() - timedelta(days=min(days, 365_000))


def prunable(before: date) -> QuerySet[Document]:
    """Text that has not been analysed and published yet is kept, since nothing else would be left of it."""
    return Document.objects.filter(
        day__lt=before, day__published_run__isnull=False, pruned=False, analysis__digest=F("digest")
    )


def prune(before: date) -> int:
    """A day at a time, to keep transactions short. Returns the number of documents."""
    count = 0
    for day in list(Day.objects.filter(date__lt=before)):
        with serial_transaction():
            count += prunable(before).filter(day=day).update(text="", pruned=True)
    if count:
        invalidate_pages()
    return count
