"""Decisions about categories. One is never deleted, since past runs and labels refer to it; it is retired."""

from collections.abc import Collection

from wotd.decisions.log import deciding
from wotd.models import Category, Decision


def add(author: str, category: Category) -> Decision:
    with deciding(author, f"Added the category {category}") as edit:
        category.retired = True  # which is what undoing returns it to
        category.save()
        edit.set(Category.objects.filter(pk=category.pk), retired=False, merged_into=None)
    category.refresh_from_db()
    return edit.decision


def change(author: str, category: Category, fields: Collection[str]) -> Decision:
    """Store these fields of an edited category. A merged category is retired too."""
    stored = Category.objects.filter(pk=category.pk)
    with deciding(author) as edit:
        old, said = stored.get(), []
        for field in fields:
            if field not in ("retired", "merged_into"):
                edit.set(stored, **{field: getattr(category, field)})
                said.append(f"renamed to {category}" if field == "name" else f"new {field.replace('_', ' ')}")
        if "retired" in fields or "merged_into" in fields:
            retired = category.retired or bool(category.merged_into)
            edit.set(stored, retired=retired, merged_into=category.merged_into_id)
            state = "retired" if retired else "back in use"
            said.append(f"merged into {category.merged_into}" if category.merged_into else state)
        edit.decision.summary = f"Category {old}: {', '.join(said)}"
    return edit.decision
