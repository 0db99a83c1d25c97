"""Background work other than runs."""

from django.db import models
from django.utils import timezone


class Job(models.Model):
    """A call that is owed. It is stored with the change that asks for it and removed once it has been made."""

    function = models.CharField(max_length=200, help_text="A dotted path.")
    arguments = models.CharField(max_length=500, default="[]", help_text="A JSON array.")
    due = models.DateTimeField(default=timezone.now)
    requests = models.PositiveIntegerField(default=0, help_text="Rises when it is asked for again.")
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["function", "arguments"], name="one_job_a_call")]

    def __str__(self) -> str:
        return f"{self.function}({self.arguments[1:-1]})"
