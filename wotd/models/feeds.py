"""Where documents come in: polled feeds and uploaded files."""

from datetime import timedelta

from django.db import models
from django.db.models import Count, OuterRef, Subquery
from django.utils import timezone

from wotd.models.documents import Document


class FeedQuerySet(models.QuerySet["Feed"]):
    def pollable(self) -> "FeedQuerySet":
        return self.filter(active=True).exclude(not_before__gt=timezone.now())

    def due(self) -> "FeedQuerySet":
        return self.pollable().filter(next_poll__lte=timezone.now())

    def with_rate(self) -> "FeedQuerySet":
        """Counts the past week's items, for `Feed.items_a_day`."""
        recent = Document.objects.filter(feed=OuterRef("pk"), day__gt=timezone.localdate() - timedelta(days=7))
        return self.annotate(week=Subquery(recent.values("feed").annotate(count=Count("pk")).values("count")))


class Feed(models.Model):
    DEAD_AFTER = timedelta(days=3)  # of nothing but errors
    SILENT_AFTER = timedelta(days=7)  # without a new item

    class Health(models.TextChoices):
        NEW = "new", "Not polled yet"
        WELL = "well", "Well"
        FAILING = "failing", "Failing"
        DEAD = "dead", "Dead"
        SILENT = "silent", "Silent"
        PAUSED = "paused", "Paused"

    url = models.CharField("address", max_length=2000, unique=True)
    title = models.CharField(max_length=200, blank=True)
    category = models.ForeignKey(
        "Category",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Only for a feed on one subject: its items get this label, as a trusted one.",
    )
    full_text = models.BooleanField("fetch full articles", default=False, help_text="Where robots.txt allows it.")
    active = models.BooleanField(default=True)

    added = models.DateTimeField(default=timezone.now, editable=False)
    first_url = models.TextField(blank=True, editable=False, help_text="Its address before it moved, if it did.")
    etag = models.TextField(blank=True, editable=False)
    last_modified = models.TextField(blank=True, editable=False)
    fetched_items = models.JSONField(default=list, editable=False, help_text="Those whose full article is stored.")
    next_poll = models.DateTimeField(default=timezone.now, editable=False)
    not_before = models.DateTimeField(null=True, editable=False, help_text="As its server asked with Retry-After.")
    last_success = models.DateTimeField(null=True, editable=False)
    last_item = models.DateTimeField("last new item", null=True, editable=False)
    last_error = models.TextField(blank=True, editable=False)
    last_error_at = models.DateTimeField(null=True, editable=False)
    failures = models.PositiveIntegerField("failures in a row", default=0, editable=False)

    objects = FeedQuerySet.as_manager()

    class Meta:
        ordering = ["title", "url"]

    def __str__(self) -> str:
        return self.title or self.url

    @property
    def items_a_day(self) -> float:
        """Over the past week, of a feed that was loaded `with_rate`."""
        week: int = vars(self)["week"] or 0
        return round(week / 7, 1)

    @property
    def problem(self) -> str:
        """The last error, unless a success came after it."""
        mended = self.last_success and self.last_error_at and self.last_success > self.last_error_at
        return "" if mended else self.last_error

    @property
    def health(self) -> Health:
        now = timezone.now()
        if self.failures:
            dead = not self.active or now - (self.last_success or self.added) > self.DEAD_AFTER
            return self.Health.DEAD if dead else self.Health.FAILING
        if not self.active:
            return self.Health.PAUSED
        if not self.last_success:
            return self.Health.NEW
        return self.Health.SILENT if now - (self.last_item or self.added) > self.SILENT_AFTER else self.Health.WELL


class Upload(models.Model):
    """A file waiting to be imported. It travels through the database, so the worker needs no shared disk."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    UNFINISHED = State.QUEUED, State.RUNNING

    name = models.CharField(max_length=255)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    uploaded_by = models.CharField(max_length=150, blank=True)
    created = models.DateTimeField(default=timezone.now)
    options = models.JSONField(default=dict)
    dry_run = models.BooleanField(default=False)
    attempts = models.PositiveSmallIntegerField(default=0)
    report = models.TextField(blank=True)
    content = models.BinaryField(default=bytes, help_text="Emptied once it has been read.")

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name
