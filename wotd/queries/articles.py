"""The documents behind a count, with their copies folded under them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from wotd.models import Assignment, Cluster, Document, Run
from wotd.queries.stories import Node


@dataclass(slots=True)
class Article:
    pk: int
    title: str
    url: str
    published: datetime
    source: str
    text: str
    copies: list["Article"] = field(default_factory=list)


class Appearance(NamedTuple):
    """A document without its text."""

    document: int
    original: int | None
    cluster: int | None
    source_id: int
    source: str


class Coverage(NamedTuple):
    source_id: int
    name: str
    documents: int


def select(
    run: Run,
    *,
    copies: bool = False,
    category: int | None = None,
    source: int | None = None,
    within: Cluster | Node | None = None,
    among: Sequence[int] | None = None,
) -> QuerySet[Assignment]:
    """A day's counted documents, or some of them. Asking for one source includes the copies that it carried."""
    chosen = Assignment.objects.filter(run=run, skipped="")
    if not copies and source is None:
        chosen = chosen.filter(duplicate_of=None)
    if category is not None:
        chosen = chosen.filter(category=category)
    if source is not None:
        chosen = chosen.filter(document__source=source)
    if within and within.position == within.last:
        chosen = chosen.filter(cluster=within.pk)
    elif within:
        chosen = chosen.filter(cluster__in=run.clusters.filter(position__range=(within.position, within.last)))
    if among is not None:
        chosen = chosen.filter(Q(document__in=among) | Q(duplicate_of__in=among))
    return chosen


def newest_first(assignments: QuerySet[Assignment]) -> QuerySet[Assignment, int]:
    return assignments.order_by("-document__published", "document__key").values_list("document", flat=True)


def load(run: Run, ids: Sequence[int]) -> list[Article]:
    """In the order given. One that an editor has just excluded is left out, ahead of the re-run."""
    originals = dict(Assignment.objects.filter(run=run, duplicate_of__in=ids).values_list("document", "duplicate_of"))
    documents = Document.objects.filter(pk__in=[*ids, *originals], excluded=False, source__excluded=False)
    found = {
        row[0]: Article(*row)
        for row in documents.values_list("pk", "title", "url", "published", "source__name", "text")
    }
    for article in sorted(found.values(), key=lambda article: (article.source, article.published, article.url)):
        if originals.get(article.pk) in found:
            found[originals[article.pk] or 0].copies.append(article)
    return [found[pk] for pk in ids if pk in found]


def appearances(assignments: QuerySet[Assignment]) -> list[Appearance]:
    """Newest first."""
    rows = assignments.order_by("-document__published", "document__key").values_list(
        "document", "duplicate_of", "cluster", "document__source", "document__source__name"
    )
    return list(map(Appearance._make, rows))


def varied(found: Sequence[Appearance], limit: int, first: int | None = None) -> list[int]:
    """A few documents: `first`, then those of the main stories, one from each source before a second from any."""
    sizes = Counter(each.cluster for each in found)
    seen: Counter[int] = Counter()
    turns = {}
    for each in sorted(found, key=lambda each: (each.document != first, -sizes[each.cluster])):
        if not each.original:
            turns[each.document] = seen[each.source_id]
            seen[each.source_id] += 1
    return sorted(turns, key=turns.__getitem__)[:limit]


def coverage(found: Sequence[Appearance]) -> list[Coverage]:
    """Documents by source, most first."""
    totals = Counter((each.source_id, each.source) for each in found)
    rows = (Coverage(*source, documents) for source, documents in totals.items())
    return sorted(rows, key=lambda row: (-row.documents, row.name))


def sources(run: Run) -> list[Coverage]:
    """The same for a whole day, added up by the database."""
    rows = select(run, copies=True).values_list("document__source", "document__source__name").annotate(Count("pk"))
    return sorted(map(Coverage._make, rows), key=lambda row: (-row.documents, row.name))
