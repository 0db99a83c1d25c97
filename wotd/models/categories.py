"""The sections of the site."""

from django.db import models


class CategoryQuerySet(models.QuerySet["Category"]):
    def active(self) -> "CategoryQuerySet":
        return self.filter(retired=False)

    def homes(self) -> dict["Category", "Category"]:
        """Where each category's documents now go, following merges. One that is simply retired has no entry."""
        categories = {category.pk: category for category in self}
        homes = {}
        for category in categories.values():
            home = category
            for _ in categories:  # bounded, in case merges form a ring
                home = categories[home.merged_into_id] if home.merged_into_id else home
            if not home.retired:
                homes[category] = home
        return homes


class Category(models.Model):
    FALLBACK = "other"

    slug = models.SlugField(unique=True, allow_unicode=True, help_text="Its name in addresses and imported files.")
    name = models.CharField(max_length=50)
    colour = models.PositiveSmallIntegerField(default=8, help_text="A place in the site's palette.")
    position = models.PositiveSmallIntegerField(default=50, help_text="Lower numbers come first on the site.")
    seed_words = models.TextField(blank=True, help_text="A few typical words, which are enough to start a category.")
    retired = models.BooleanField(default=False, help_text="Its documents are filed under the remaining categories.")
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")

    objects = CategoryQuerySet.as_manager()

    class Meta:
        ordering = ["position", "slug"]
        verbose_name_plural = "categories"

    def __str__(self) -> str:
        return self.name
