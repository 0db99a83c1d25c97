"""Days, and the runs that analyse them."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone


def window() -> timedelta:
    return timedelta(days=settings.WOTD_REFERENCE_DAYS)


class DayQuerySet(models.QuerySet["Day"]):
    def published(self) -> "DayQuerySet":
        return self.filter(published_run__isnull=False)

    def stale(self) -> "DayQuerySet":
        return self.filter(
            Q(published_run=None)
            | Q(revision__gt=F("published_run__revision"))
            | Q(reference_revision__gt=F("published_run__reference_revision"))
        )

    def reference_of(self, day: date) -> "DayQuerySet":
        return self.filter(date__lt=day, date__gte=day - window())

    def referring_to(self, day: date) -> "DayQuerySet":
        return self.filter(date__gt=day, date__lte=day + window())

    def mark_stale(self) -> None:
        self.update(revision=F("revision") + 1)

    def touch(self, dates: Iterable[date]) -> None:
        """Create these days if need be and mark them stale. Call it in the serial transaction that changes them."""
        ordered = sorted(set(dates))
        self.bulk_create([Day(date=day) for day in ordered], ignore_conflicts=True)
        self.filter(date__in=ordered).mark_stale()


class Day(models.Model):
    date = models.DateField(primary_key=True)
    published_run = models.OneToOneField("Run", models.SET_NULL, null=True, blank=True, related_name="published_day")
    revision = models.PositiveBigIntegerField(default=0, help_text="Rises when its documents or decisions change.")
    reference_revision = models.PositiveBigIntegerField(default=0, help_text="Rises when its reference changes.")

    objects = DayQuerySet.as_manager()

    class Meta:
        ordering = ["date"]

    def __str__(self) -> str:
        return self.date.isoformat()

    def is_pruned(self) -> bool:
        """Some of its text is gone, so what was made from that cannot be made again."""
        return self.documents.filter(pruned=True).exists()


class RunQuerySet(models.QuerySet["Run"]):
    def active(self) -> "RunQuerySet":
        return self.filter(state__in=[Run.State.QUEUED, Run.State.RUNNING])


class Run(models.Model):
    """One analysis of one day. Results belong to a run, and readers see only the one that its day has published."""

    THIN = 10  # with fewer counted documents, the words mean little

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        PUBLISHED = "published"
        FAILED = "failed"
        CANCELLED = "cancelled"

    day = models.ForeignKey(Day, models.CASCADE, related_name="runs")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    stage = models.CharField(max_length=20, blank=True, help_text="The stage in progress, or the next one.")
    requested_by = models.CharField(max_length=150, blank=True)
    again = models.BooleanField(default=False, help_text="Asked for again while it was running.")
    attempts = models.PositiveSmallIntegerField(default=0, help_text="How often the stage has been started.")
    revision = models.PositiveBigIntegerField(default=0)
    reference_revision = models.PositiveBigIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)
    started = models.DateTimeField(null=True, blank=True)
    finished = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True)
    timings = models.JSONField(default=dict, help_text="Seconds by stage.")
    documents = models.PositiveIntegerField(default=0, help_text="Those counted: no copies, none skipped.")
    copies = models.PositiveIntegerField(default=0)
    skipped = models.PositiveIntegerField(default=0)
    sources = models.PositiveIntegerField(default=0)
    reference_days = models.PositiveSmallIntegerField(default=0)
    totals = models.JSONField(default=dict, help_text="Documents and term occurrences by category id.")
    labels_checked = models.PositiveIntegerField(default=0, help_text="Editors' labels held out from the classifier.")
    labels_agreed = models.PositiveIntegerField(default=0, help_text="Those of them that it got right.")
    tally_digest = models.CharField(max_length=32, blank=True)
    words_came = models.JSONField(default=list)
    words_went = models.JSONField(default=list)
    has_results = models.BooleanField(default=True, help_text="False once it is superseded and pruned.")

    objects = RunQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["day"], condition=Q(state__in=["queued", "running"]), name="one_active_run")
        ]

    def __str__(self) -> str:
        return f"Run {self.pk} of {self.day_id}"

    @property
    def is_thin(self) -> bool:
        return self.documents < self.THIN


class Artifact(models.Model):
    """What one stage hands to the next. It lives in the database because workers share no disk."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="+")
    name = models.CharField(max_length=30)
    inputs = models.CharField(max_length=32, help_text="A hash of what it was made from.")
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "name"], name="one_artifact_a_day")]

    def __str__(self) -> str:
        return f"{self.name} of {self.day_id}"
