"""The categories, retired ones included, since older days may still use them."""

from django.db.models import QuerySet

from wotd.models import Category
from wotd.queries.prepared import prepared


@prepared
def _all() -> QuerySet[Category]:
    return Category.objects.defer("seed_words")


def by_id() -> dict[int, Category]:
    return {category.pk: category for category in _all()}
