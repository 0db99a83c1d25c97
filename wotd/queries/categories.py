"""The categories, retired ones included, since older days may still use them."""

from django.db.models import QuerySet

from wotd.models import Category, Run
from wotd.queries.prepared import prepared


@prepared
def _all() -> QuerySet[Category]:
    return Category.objects.defer("seed_words")


def by_id() -> dict[int, Category]:
    return {category.pk: category for category in _all()}


def find(slug: str, run: Run | None = None, known: dict[int, Category] | None = None) -> Category | None:
    """A merged one leads to its heir, unless `run` still has documents in it."""
    known = known or by_id()
    found = next((category for category in known.values() if category.slug == slug), None)
    while found and found.merged_into_id and not (run and str(found.pk) in run.totals):
        found = known[found.merged_into_id]
    return found


def family(slug: str) -> list[int]:
    """A category's heir and all that were merged into that, since days that are not yet run again still use them."""
    known = by_id()
    heir = find(slug, known=known)
    return [pk for pk, category in known.items() if find(category.slug, known=known) == heir]
