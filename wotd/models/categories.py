"""The sections of the site."""

from django.db import models


class CategoryQuerySet(models.QuerySet["Category"]):
    def active(self) -> "CategoryQuerySet":
        return self.filter(retired=False)


class Category(models.Model):
    FALLBACK = "other"

    slug = models.SlugField(unique=True, allow_unicode=True)
    name = models.CharField(max_length=50)
    colour = models.PositiveSmallIntegerField(default=8, help_text="A place in the site's palette.")
    position = models.PositiveSmallIntegerField(default=50)
    seed_words = models.TextField(blank=True, help_text="A few typical words, which are enough to start a category.")
    retired = models.BooleanField(default=False)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")

    objects = CategoryQuerySet.as_manager()

    class Meta:
        ordering = ["position", "slug"]
        verbose_name_plural = "categories"

    def __str__(self) -> str:
        return self.name
