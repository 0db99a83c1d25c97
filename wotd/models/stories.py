"""Where a run put each document: its category, its story, and the tree above the stories.

Rows of one run are deleted together, so links among them do not cascade; that lets each table go in one statement.
"""

from django.db import models


class Story(models.Model):
    """Outlives runs and spans days, so that links and editors' names last."""

    slug = models.SlugField(max_length=100, unique=True, allow_unicode=True)
    name = models.CharField(max_length=200, blank=True, help_text="An editor's name for it.")

    class Meta:
        verbose_name_plural = "stories"
        indexes = [models.Index(fields=["name"], condition=models.Q(name__gt=""), name="story_named")]

    def __str__(self) -> str:
        return self.name or self.slug


class Cluster(models.Model):
    """A node of a category's tree. The root has no parent, and a leaf with a story is that story on this day."""

    class Trend(models.TextChoices):
        NEW = "new"
        GROWING = "growing"
        STEADY = "steady"
        FADING = "fading"

    run = models.ForeignKey("Run", models.CASCADE, related_name="clusters")
    category = models.ForeignKey("Category", models.PROTECT, related_name="+", db_index=False)
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="children")
    story = models.ForeignKey(Story, models.PROTECT, null=True, related_name="clusters")
    slug = models.CharField(max_length=100, help_text="Its address within the day.")
    label = models.CharField(max_length=200)
    headline = models.ForeignKey("Document", models.DO_NOTHING, null=True, related_name="+")
    size = models.PositiveIntegerField(help_text="Counted documents at or below it.")
    sources = models.PositiveIntegerField(default=0)
    depth = models.PositiveSmallIntegerField(default=0)
    # In depth-first order, so a node's subtree is the run's positions from its own to `last`.
    position = models.PositiveIntegerField()
    last = models.PositiveIntegerField()
    trend = models.CharField(max_length=10, choices=Trend, blank=True)
    signature = models.BinaryField(default=b"", help_text="A story's heaviest words, by which later days know it.")

    def __str__(self) -> str:
        return (self.story and self.story.name) or self.label


class Address(models.Model):
    """Where a slug last led on a day. It outlives the run, so that a saved link can follow its document."""

    day = models.ForeignKey("Day", models.CASCADE, related_name="+", db_index=False)
    slug = models.CharField(max_length=100)
    document = models.ForeignKey("Document", models.CASCADE, related_name="+")
    category = models.ForeignKey("Category", models.PROTECT, null=True, related_name="+", db_index=False)
    depth = models.PositiveSmallIntegerField(null=True, help_text="Of a topic or a root; a story has none.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "slug"], name="one_address_a_slug")]

    def __str__(self) -> str:
        return self.slug


class Keyword(models.Model):
    cluster = models.ForeignKey(Cluster, models.DO_NOTHING, related_name="keywords")
    rank = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=100)
    label = models.CharField(max_length=200)

    class Meta:
        ordering = ["rank"]

    def __str__(self) -> str:
        return self.label


class Assignment(models.Model):
    """What a run made of one document. A copy has its original's category and cluster; a skipped one has no cluster.

    The cluster of a document in no story is the topic nearest to it, or its category's root.
    """

    run = models.ForeignKey("Run", models.CASCADE, related_name="assignments")
    document = models.ForeignKey("Document", models.CASCADE, related_name="assignments", db_index=False)
    category = models.ForeignKey("Category", models.PROTECT, null=True, related_name="+", db_index=False)
    confidence = models.FloatField(null=True)
    evidence = models.CharField(max_length=200, blank=True, help_text="The words behind the guess.")
    cluster = models.ForeignKey(Cluster, models.DO_NOTHING, null=True, related_name="assignments")
    duplicate_of = models.ForeignKey("Document", models.DO_NOTHING, null=True, related_name="copies", db_index=False)
    skipped = models.CharField(max_length=100, blank=True, help_text="Why it was not counted.")

    class Meta:
        # SQLite has no statistics here. Without the first it would look for a document by reading its whole run; with
        # a full index on `duplicate_of` it would look for a day's originals by reading every day's.
        indexes = [
            models.Index(fields=["document", "run"], name="assignment_document"),
            models.Index(
                fields=["duplicate_of"], condition=models.Q(duplicate_of__isnull=False), name="assignment_copy"
            ),
        ]

    def __str__(self) -> str:
        return f"Document {self.document_id} in run {self.run_id}"
