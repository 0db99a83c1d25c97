"""The texts, where they came from, and their language analysis."""

from django.db import models
from django.db.models import Q
from django.utils import timezone


class Source(models.Model):
    name = models.CharField(max_length=200, unique=True)
    excluded = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Document(models.Model):
    key = models.CharField(max_length=32, unique=True, help_text="A hash of its identity, the same on any site.")
    digest = models.CharField(max_length=16, help_text="A hash of its title and text.")
    external_id = models.TextField(blank=True)
    source = models.ForeignKey(Source, models.PROTECT, related_name="documents", db_index=False)
    feed = models.ForeignKey("Feed", models.SET_NULL, null=True, blank=True, related_name="documents", db_index=False)
    day = models.ForeignKey("Day", models.PROTECT, related_name="documents")  # search bounds ids by its index
    published = models.DateTimeField()
    first_seen = models.DateTimeField(default=timezone.now)
    given_label = models.ForeignKey("Category", models.PROTECT, null=True, blank=True, related_name="+", db_index=False)
    editor_label = models.ForeignKey(
        "Category", models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    labelled_by = models.CharField(max_length=150, blank=True, default="")
    excluded = models.BooleanField(default=False)
    pruned = models.BooleanField(default=False, help_text="Its text was dropped; its analysis is kept.")
    # Long values come last, because SQLite reads a row up to the column that it needs.
    url = models.TextField(blank=True)
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)

    class Meta:
        # Each filter of the admin's list can read its rows newest first. The partial ones cost an import nothing.
        indexes = [
            models.Index(fields=["day", "published"], name="document_day"),
            models.Index(fields=["source", "day"], name="document_source"),
            models.Index(fields=["day", "published"], condition=Q(editor_label__isnull=False), name="document_edited"),
            models.Index(fields=["day", "published"], condition=Q(given_label__isnull=False), name="document_given"),
            models.Index(fields=["day", "published"], condition=Q(excluded=True), name="document_excluded"),
            models.Index(fields=["editor_label", "day"], condition=Q(editor_label__isnull=False), name="editor_labels"),
            models.Index(fields=["given_label", "day"], condition=Q(given_label__isnull=False), name="given_labels"),
            models.Index(fields=["feed", "first_seen"], condition=Q(feed__isnull=False), name="document_feed"),
        ]

    def __str__(self) -> str:
        return self.title or self.text[:100]


class Analysis(models.Model):
    """A document's candidate terms. It is current while its digest and version match, so an edit need not clear it."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True)
    digest = models.CharField(max_length=16)
    version = models.CharField(max_length=20)
    language = models.CharField(max_length=8)
    not_news = models.CharField(max_length=50, blank=True, default="", help_text="What it is instead, if anything.")
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Analysis of document {self.pk}"
