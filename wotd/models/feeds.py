"""Where documents come in: polled feeds and uploaded files."""

from django.db import models


class Feed(models.Model):
    url = models.URLField(max_length=2000, unique=True)
    title = models.CharField(max_length=200, blank=True)
    category = models.ForeignKey("Category", models.PROTECT, null=True, blank=True, related_name="+")
    active = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.title or self.url


class Upload(models.Model):
    name = models.CharField(max_length=255)

    def __str__(self) -> str:
        return self.name
