"""Terms: their counts, the ones that a run picked, and editors' rules about them.

A term goes by its key (wotd.core.keys), which is the same on every day and serves as its address.
"""

from datetime import date
from typing import Self, TypeVar

from django.db import models
from django.db.models import Exists, OuterRef, Q

from wotd.core.kinds import Kind

KINDS = [(kind.value, kind.name.lower()) for kind in Kind]
M = TypeVar("M", bound=models.Model)


class Term(models.Model):
    """A term that readers can look up, as it was spelled and typed on its biggest day."""

    key = models.CharField(max_length=100, primary_key=True)
    code = models.BigIntegerField(db_index=True, help_text="Its hash in the tallies, as a signed number.")
    folded = models.CharField(max_length=100, db_index=True, help_text="The key in lower case, for look-ups.")
    label = models.CharField(max_length=200)
    kind = models.PositiveSmallIntegerField(choices=KINDS)
    spellings = models.TextField(help_text="Separated by tabs.")
    last_seen = models.DateField()
    peak = models.DateField(help_text="Its biggest day.")
    documents = models.PositiveIntegerField(help_text="On that day.")

    def __str__(self) -> str:
        return self.label


class Ending(models.Model):
    """A term's folded key from one of its later words on, so that an index finds "sam-altman" by "alt"."""

    text = models.CharField(max_length=100)
    folded = models.CharField(max_length=100, help_text="That of the term.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["text", "folded"], name="one_ending", opclasses=["varchar_pattern_ops"] * 2)
        ]

    def __str__(self) -> str:
        return self.text


class Tally(models.Model):
    """One shard of a run's packed counts and of the documents behind them; see wotd.core.tally."""

    run = models.ForeignKey("Run", models.CASCADE, related_name="+", db_index=False)
    shard = models.PositiveSmallIntegerField()
    counts = models.BinaryField()
    postings = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "shard"], name="one_tally_a_shard")]

    def __str__(self) -> str:
        return f"Shard {self.shard} of run {self.run_id}"


class RuleQuerySet(models.QuerySet["Rule"]):
    def on(self, day: date | OuterRef | None) -> Self:
        """Those that hold on a day: its own, and those for good."""
        return self.filter(Q(day=None) | Q(day=day))


class Rule(models.Model):
    """An editor's standing decision about a term, for one day or, with no day, for all. Every run applies it."""

    class Action(models.TextChoices):
        HIDE = "hide"
        PIN = "pin"
        MERGE = "merge"
        SPLIT = "split"
        RETYPE = "retype"

    action = models.CharField(max_length=10, choices=Action)
    key = models.CharField(max_length=100, db_index=True)
    day = models.ForeignKey("Day", models.CASCADE, null=True, blank=True, related_name="+")
    target = models.CharField(max_length=100, blank=True, help_text="The key that it is merged into.")
    kind = models.PositiveSmallIntegerField(choices=KINDS, null=True, blank=True, help_text="Its new type.")

    objects = RuleQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.get_action_display()} {self.key}"


class PickedQuerySet(models.QuerySet[M]):
    def visible(self) -> Self:
        """Hiding takes effect at once, before the re-run that fills the slot."""
        rules = Rule.objects.on(OuterRef("run__day"))
        return self.filter(~Exists(rules.filter(action=Rule.Action.HIDE, key=OuterRef("key"))))


class Picked(models.Model):
    """A term that a run put before readers."""

    run = models.ForeignKey("wotd.Run", models.CASCADE, related_name="+")
    key = models.CharField(max_length=100, db_index=True)
    label = models.CharField(max_length=200)
    kind = models.PositiveSmallIntegerField(choices=KINDS)
    category = models.ForeignKey("wotd.Category", models.PROTECT, related_name="+", db_index=False)
    documents = models.PositiveIntegerField()
    sources = models.PositiveIntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.label


class Word(Picked):
    """A word of the day. Rank 1 is *the* word; one with no rank is only on its category's longer list."""

    rank = models.PositiveSmallIntegerField(null=True)
    score = models.FloatField()
    expected = models.FloatField(help_text="Documents on a usual day of this size.")
    log_likelihood = models.FloatField()
    effect = models.FloatField(help_text="log2 of documents over expected.")
    is_new = models.BooleanField(help_text="It was not among the previous day's words.")
    headline = models.ForeignKey("Document", models.DO_NOTHING, null=True, related_name="+")
    cluster = models.ForeignKey("Cluster", models.DO_NOTHING, null=True, related_name="words")

    objects = PickedQuerySet["Word"].as_manager()


class Entity(Picked):
    """A much-discussed name. Tone is the share of positive mentions less that of negative ones."""

    rank = models.PositiveIntegerField()
    previous_rank = models.PositiveIntegerField(null=True)
    positive = models.FloatField(null=True)
    negative = models.FloatField(null=True)

    objects = PickedQuerySet["Entity"].as_manager()

    class Meta:
        verbose_name_plural = "entities"

    @property
    def tone(self) -> float | None:
        return None if self.positive is None or self.negative is None else self.positive - self.negative
