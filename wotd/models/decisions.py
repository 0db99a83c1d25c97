"""The log of editors' decisions, with what is needed to undo each."""

from django.db import models
from django.utils import timezone

from wotd.models.documents import Document


class Decision(models.Model):
    summary = models.TextField("decision")
    author = models.CharField(max_length=150, db_index=True)
    created = models.DateTimeField(default=timezone.now)
    days = models.PositiveIntegerField("days queued", default=0)
    undone = models.DateTimeField(null=True, blank=True)
    undone_by = models.CharField(max_length=150, blank=True)

    def __str__(self) -> str:
        return self.summary


class Change(models.Model):
    """What one thing was before a decision that still stands. The changes to one subject and row form a chain."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="changes")
    subject = models.TextField(help_text="What kind of thing changed, as JSON; see wotd.decisions.subjects.")
    row = models.BigIntegerField(db_index=True)
    before = models.TextField(help_text="JSON, kept as text so that equal values can be grouped on any database.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.subject} of row {self.row}"


class Review(Document):
    """Documents as the review queue lists them."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = "document to review"
        verbose_name_plural = "documents to review"
