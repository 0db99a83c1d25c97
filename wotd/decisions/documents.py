"""Decisions about documents, stories and sources."""

from typing import Any

from django.db.models import QuerySet
from django.template.defaultfilters import truncatechars

from wotd.decisions.log import deciding
from wotd.models import Assignment, Category, Cluster, Decision, Document, Source, Story


def relabel(author: str, documents: QuerySet[Document], category: Category | None, what: str = "") -> Decision:
    """With no category, the editor's label is cleared, and the source's label or the classifier decides again."""
    with deciding(author) as edit:
        named = what or describe(documents)
        edit.set(documents, editor_label=category and category.pk, labelled_by=author if category else "")
        edit.decision.summary = f"Relabelled {named} as {category}" if category else f"Cleared the label of {named}"
    return edit.decision


def relabel_stories(author: str, stories: QuerySet[Story], category: Category | None) -> Decision:
    """Labels the documents that are in the stories now, on every day, copies included."""
    documents = Document.objects.filter(pk__in=members_of(stories))
    if (count := stories.count()) == 1:
        what = f"the story {quoted(title_of(stories.get()))} ({describe(documents)})"
    else:
        what = f"{count:,} stories ({describe(documents)})"
    return relabel(author, documents, category, what)


def rename_story(author: str, story: Story, name: str) -> Decision:
    stored = Story.objects.filter(pk=story.pk)
    old = quoted(title_of(stored.get()))
    with deciding(author, f"Renamed the story {old} to {quoted(name)}" if name else f"Cleared the name {old}") as edit:
        edit.set(stored, name=name)
    return edit.decision


def exclude(author: str, rows: QuerySet[Document] | QuerySet[Source], excluded: bool = True) -> Decision:
    with deciding(author, f"{'Excluded' if excluded else 'Included'} {describe(rows)}") as edit:
        edit.set(rows, excluded=excluded)
    return edit.decision


def members_of(stories: QuerySet[Story]) -> QuerySet[Assignment, Any]:
    clusters = Cluster.objects.filter(story__in=stories.values("pk"), run__published_day__isnull=False)
    return Assignment.objects.filter(cluster__in=clusters).values("document")


def title_of(story: Story) -> str:
    newest = story.clusters.order_by("-run__day_id", "-run").values_list("label", flat=True).first()
    return story.name or newest or story.slug


def describe(rows: QuerySet[Document] | QuerySet[Source]) -> str:
    count = rows.count()
    return quoted(str(rows.get())) if count == 1 else f"{count:,} {rows.model._meta.verbose_name_plural}"


def quoted(text: str) -> str:
    return f"“{truncatechars(text, 80)}”"
