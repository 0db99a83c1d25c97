"""From the labels that records carry to the site's categories."""

from itertools import count

from django.utils.text import slugify

from wotd.ingest import limits
from wotd.ingest.records import Unusable
from wotd.models import Category


def categories_of(labels: set[str], made: set[str]) -> dict[str, Category]:
    """Each label's category, by slug or name in any case. An unknown label makes one, whose name is added to `made`."""
    if not labels:
        return {}
    stored = list(Category.objects.all())
    known = {name.casefold(): category for category in reversed(stored) for name in (category.slug, category.name)}
    names = {label: label[:50].strip() for label in sorted(labels)}
    new = {name.casefold() for name in names.values()} - known.keys()
    if new and len(stored) + len(new) > limits.CATEGORIES:
        raise Unusable(
            f"its category column would take the site past the limit of {limits.CATEGORIES} categories; "
            "ignore the column with --category-column ''"
        )
    taken = {category.slug for category in stored}
    for name in names.values():
        if name.casefold() not in known:
            stem = slugify(name, allow_unicode=True)[:40] or "category"
            slug = next(slug for n in count(1) if (slug := f"{stem}-{n}" if n > 1 else stem) not in taken)
            title = (name[0].upper() + name[1:])[:50]
            category = Category.objects.get_or_create(slug=slug, defaults={"name": title})[0]
            known = {slug: category, name.casefold(): category} | known
            taken.add(slug)
            made.add(category.name)
    return {label: known[name.casefold()] for label, name in names.items()}
