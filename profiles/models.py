"""Cached profiles, comparisons of the methods, and what editors add to both."""

from typing import NamedTuple

from django.db import models

PERIODS = (1, 7, 30)  # days


class NoProfile(Exception):
    """Its message tells a reader why."""


class Subject(NamedTuple):
    """The entity that a profile is about."""

    key: str
    name: str


class Profile(models.Model):
    """An entity's ten words for the period that ends on a day, or the reason that it has none."""

    key = models.CharField(max_length=100)
    day = models.ForeignKey("wotd.Day", models.CASCADE, related_name="+")
    days = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=200)
    method = models.CharField(max_length=20)
    documents = models.PositiveIntegerField(default=0)
    note = models.TextField(help_text="What it was compared with, or why it has no words.")
    inputs = models.CharField(max_length=32, help_text="A hash of what it was made from.")
    words = models.JSONField(default=list, help_text="Best first: the label and spellings of each.")
    evidence = models.JSONField(default=list, help_text="The ids of the documents behind each word.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "day", "days"], name="one_profile_a_period")]

    def __str__(self) -> str:
        return f"{self.name}, {self.days} days to {self.day_id}"


class Profiled(models.Model):
    """Marks a run whose names all have their profiles."""

    run = models.OneToOneField("wotd.Run", models.CASCADE, primary_key=True, related_name="profiled")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Run {self.pk} is profiled"


class SynonymClass(models.Model):
    members = models.TextField(
        help_text="Words or phrases with one meaning, one to a line. They share a place in a profile."
    )

    class Meta:
        verbose_name_plural = "synonym classes"

    def __str__(self) -> str:
        return ", ".join(self.words)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.members.splitlines())))


class Comparison(models.Model):
    """All six methods on one entity and period."""

    key = models.CharField(max_length=100, editable=False)
    name = models.CharField(max_length=200)
    first = models.DateField("from")
    last = models.DateField("to")
    note = models.TextField(blank=True, editable=False)
    documents = models.PositiveIntegerField(default=0, editable=False)
    results = models.JSONField(default=list, editable=False, help_text="A row for each word type and method.")
    anova = models.JSONField(default=dict, editable=False, help_text="The p-value for each word type.")
    agreement = models.JSONField(null=True, editable=False, help_text="Among the judges.")

    class Meta:
        ordering = ["-last", "name"]
        constraints = [models.UniqueConstraint(fields=["key", "first", "last"], name="one_comparison_a_period")]

    def __str__(self) -> str:
        return f"{self.name}, {self.first} to {self.last}"

    @property
    def pool(self) -> list[str]:
        """Every word that any method chose, in an order that gives none of them away."""
        return sorted({word for row in self.results for word in row["words"]}, key=lambda w: (w.casefold(), w))


class Judgement(models.Model):
    comparison = models.ForeignKey(Comparison, models.CASCADE, related_name="judgements")
    judge = models.CharField(max_length=150)
    scores = models.JSONField(help_text="2 for the five best words, 1 for the rest of the ten.")

    class Meta:
        ordering = ["judge"]
        constraints = [models.UniqueConstraint(fields=["comparison", "judge"], name="one_judgement_a_judge")]

    def __str__(self) -> str:
        return f"{self.judge} on {self.comparison}"
