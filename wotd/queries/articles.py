"""The documents behind a count, with their copies folded under them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet

from wotd.models import Assignment, Cluster, Document, Run
from wotd.queries.prepared import Rows, prepared
from wotd.queries.stories import Node


@dataclass(slots=True)
class Article:
    pk: int
    published: datetime
    day: date
    title: str
    url: str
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


class Selection(NamedTuple):
    """Some of a day's documents. What is None does not narrow it."""

    run: int
    category: int | None = None
    source: int | None = None
    first: int | None = None  # the span of the tree that they hang in
    last: int | None = None
    among: Collection[int] | None = None

    def within(self, node: Node | None, *, loose: bool = False) -> "Selection":
        """Under a node or, if `loose`, on the node itself."""
        return self._replace(first=node.position, last=node.position if loose else node.last) if node else self

    def only(self, originals: Collection[int]) -> "Selection":
        """These documents and their copies."""
        return self._replace(among=[*originals, *copies(self.run, originals)])

    def assignments(self) -> QuerySet[Assignment]:
        """With their copies, and nothing that was skipped."""
        chosen = Assignment.objects.filter(run=self.run, skipped="")
        if self.category is not None:
            chosen = chosen.filter(category=self.category)
        if self.source is not None:
            chosen = chosen.filter(document__source=self.source)
        if self.first is not None:
            span = Cluster.objects.filter(run=self.run, position__range=(self.first, self.last))
            chosen = chosen.filter(cluster__in=span)
        if self.among is not None:
            chosen = chosen.filter(document__in=self.among)
        return chosen


@prepared
def _newest_first(*selection: Any, columns: tuple[str, ...]) -> Rows:
    chosen = Selection(*selection).assignments()
    return chosen.order_by("-document__published", "document__key").values_list("document", "duplicate_of", *columns)


def newest_first(selection: Selection) -> list[int]:
    """The counted documents. A source's own list also has the copies that it carried."""
    rows = _newest_first(*selection, columns=())
    return [document for document, original in rows if not original or selection.source is not None]


def appearances(selection: Selection) -> list[Appearance]:
    rows = _newest_first(*selection, columns=("cluster", "document__source", "document__source__name"))
    return list(map(Appearance._make, rows))


@prepared
def _copies(originals: Collection[int]) -> Rows:
    """In any run. Given one, SQLite would read all of it, and not use the index of copies."""
    return Assignment.objects.filter(duplicate_of__in=originals).values_list("run", "document", "duplicate_of")


def copies(run: int, originals: Collection[int]) -> dict[int, int]:
    """Each with its original."""
    return {copy: original for owner, copy, original in _copies(originals) if owner == run}


def _shown(ids: Collection[int]) -> QuerySet[Document]:
    return Document.objects.filter(pk__in=ids, excluded=False, source__excluded=False)


@prepared
def _documents(ids: Collection[int]) -> Rows:
    return _shown(ids).values_list("pk", "published", "day", "title", "url", "source__name", "text")


@prepared
def _in_order(ids: Collection[int]) -> Rows:
    return _shown(ids).order_by("-published", "key").values_list("pk")


def in_order(ids: Collection[int]) -> list[int]:
    """Those that are not excluded, newest first."""
    return [pk for (pk,) in _in_order(ids)]


def by_id(ids: Sequence[int]) -> list[Article]:
    """In the order given. One that an editor has just excluded is left out, ahead of the re-run."""
    rows = _documents(ids) if ids else []
    found = {pk: Article(pk, published.replace(tzinfo=UTC), *rest) for pk, published, *rest in rows}
    return [found[pk] for pk in ids if pk in found]


def load(run: Run, ids: Sequence[int]) -> list[Article]:
    """The same, each with its copies."""
    return _with_copies(ids, copies(run.pk, ids))


def _with_copies(ids: Sequence[int], originals: Mapping[int, int]) -> list[Article]:
    found = {article.pk: article for article in by_id([*ids, *originals])}
    for article in sorted(found.values(), key=lambda article: (article.source, article.published, article.url)):
        if originals.get(article.pk) in found:
            found[originals[article.pk]].copies.append(article)
    return [found[pk] for pk in ids if pk in found]


@prepared
def _loose(run: int, categories: Collection[int]) -> Rows:
    chosen = Selection(run).assignments().filter(category__in=categories, duplicate_of=None, cluster__story=None)
    return chosen.order_by("-document__published", "document__key").values_list("category", "document")


def fillers(run: Run, room: Mapping[int, int]) -> dict[int, list[Article]]:
    """For each category that is short of stories, as many of its newest other articles as there is room for."""
    chosen: dict[int, list[int]] = {category: [] for category in room}
    short = [category for category in room if room[category] > 0]
    for category, document in _loose(run.pk, short) if short else ():
        if len(chosen[category]) < room[category]:
            chosen[category].append(document)
    found = by_id([pk for ids in chosen.values() for pk in ids])
    return {category: [article for article in found if article.pk in ids] for category, ids in chosen.items()}


def varied(found: Sequence[Appearance], limit: int, first: int | None = None) -> list[Article]:
    """A few documents: `first`, then those of the main stories, one from each source before a second from any."""
    sizes = Counter(each.cluster for each in found)
    seen: Counter[int] = Counter()
    turns = {}
    for each in sorted(found, key=lambda each: (each.document != first, -sizes[each.cluster])):
        if not each.original:
            turns[each.document] = seen[each.source_id]
            seen[each.source_id] += 1
    ids = sorted(turns, key=turns.__getitem__)[:limit]
    return _with_copies(ids, {each.document: each.original for each in found if each.original and each.original in ids})


def coverage(found: Sequence[Appearance]) -> list[Coverage]:
    """Documents by source, most first."""
    totals = Counter((each.source_id, each.source) for each in found)
    return _most_first((*source, documents) for source, documents in totals.items())


@prepared
def _sources(*selection: Any) -> Rows:
    chosen = Selection(*selection).assignments()
    return chosen.values_list("document__source", "document__source__name").annotate(Count("pk"))


def sources(selection: Selection) -> list[Coverage]:
    """The same for many documents, added up by the database."""
    return _most_first(_sources(*selection))


def _most_first(rows: Iterable[tuple[Any, ...]]) -> list[Coverage]:
    return sorted(map(Coverage._make, rows), key=lambda row: (-row.documents, row.name))
