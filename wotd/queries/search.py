"""Search over articles and stories."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence, Sized
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial
from math import ceil
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from wotd.core.keys import folded_words
from wotd.core.query import Query, holds, parse, wanted
from wotd.models import Assignment, Cluster, Document, Source, Story
from wotd.models.fulltext import containing, expression
from wotd.queries import categories, days
from wotd.queries.prepared import Rows, prepared
from wotd.queries.stories import Node, foremost, nodes

LATEST, RECENT, EVER = 2, 30, 10**7  # days
DEEPEST = 1000  # results that can be paged through


class Hit(NamedTuple):
    pk: int
    category: str
    cluster: int | None


@dataclass(frozen=True)
class Search:
    """Raises BadQuery when it is used, if `text` cannot be read."""

    text: str
    first: date | None = None
    last: date | None = None
    category: str = ""
    source: str = ""

    @cached_property
    def query(self) -> Query:
        return parse(self.text)

    @property
    def phrases(self) -> list[str]:
        return wanted(self.query)

    @cached_property
    def filters(self) -> tuple[list[int] | None, list[int] | None]:
        sources = [source.pk for source in sources_named(self.source)] if self.source else None
        return categories.family(self.category) if self.category else None, sources

    def hits(self, limit: int) -> list[Hit]:
        """Counted articles of published days, newest first."""
        sought, negated = expression(self.query)
        found: list[int] = []
        first, end = self.first or date.min, days.shifted(self.last or date.max, 1)
        for length in windows(found, limit):
            if len(found) >= limit or not (last := days.before(end)) or last < first:
                break
            end = max(first, days.shifted(last, 1 - length))
            rows = _between(sought, end, last, *self.filters, negated=negated, length=length, limit=limit)
            found += [pk for (pk,) in rows][: limit - len(found)]
        placed = {row[0]: Hit(*row) for row in _placed(found)} if found else {}
        return [placed[pk] for pk in found if pk in placed]

    def stories(self, hits: Sequence[Hit], limit: int) -> list[Node]:
        """Those whose name from an editor matches, each on its last day; then those that hold most of these hits."""
        named = [pk for pk, name in _named() if holds(self.query, partial(occurs, name))]
        chapters = _chapters(named, self.first or date.min, self.last or date.max, *self.filters) if named else []
        shares = Counter(hit.cluster for hit in hits if hit.cluster)
        story_of = dict(_stories(shares) if shares else ())
        best: dict[int, int] = {}
        for pk, story in [*chapters, *((pk, story_of[pk]) for pk in foremost(list(story_of), shares))]:
            best.setdefault(story, pk)
        return nodes(list(best.values())[:limit])


def windows(found: Sized, limit: int) -> Iterator[int]:
    """How many days to search in each turn, so that the cost goes with the hits needed and not with the history."""
    yield LATEST
    yield RECENT
    if len(found) > limit / 10:
        yield RECENT * ceil(2 * (limit - len(found)) / len(found))  # twice enough, at the rate so far
    yield EVER


@prepared
def _between(
    sought: str,
    first: date,
    last: date,
    filed: Collection[int] | None,
    sources: Collection[int] | None,
    *,
    negated: bool,
    length: int,
    limit: int,
) -> Rows:
    latest, span = length == LATEST, (first, last) if length < EVER else None
    # As a join, this would hide from PostgreSQL how few documents it need read.
    counted = Assignment.objects.filter(document=OuterRef("pk"), run__published_day__isnull=False)
    counted = counted.filter(skipped="", duplicate_of=None)
    # The match comes first, as SQLite can test it without reading the row.
    documents = Document.objects.filter(containing(sought, negated, span, many=latest))
    documents = documents.filter(day__gte=first, day__lte=last, excluded=False, source__excluded=False)
    if filed is not None:
        counted = counted.filter(category__in=filed)
    if sources is not None:
        documents = documents.filter(source__in=sources)
    # With the day first, a common word stops early in the day's index. A rarer one is better found from its matches.
    order = ["-day_id"] * latest
    return documents.filter(Exists(counted)).order_by(*order, "-published", "key").values_list("pk")[:limit]


@prepared
def _placed(documents: Collection[int]) -> Rows:
    current = Assignment.objects.filter(document__in=documents, run__published_day__isnull=False)
    return current.values_list("document", "category__slug", "cluster")


@prepared
def _stories(clusters: Collection[int]) -> Rows:
    found = Cluster.objects.filter(pk__in=clusters, story__isnull=False)
    return found.order_by("-size", "slug").values_list("pk", "story")


@prepared
def _named() -> Rows:
    return Story.objects.filter(name__gt="").values_list("pk", "name")


@prepared
def _chapters(
    stories: Collection[int], first: date, last: date, filed: Collection[int] | None, sources: Collection[int] | None
) -> Rows:
    found = Cluster.objects.filter(story__in=stories, run__published_day__date__range=(first, last))
    if filed is not None:
        found = found.filter(category__in=filed)
    if sources is not None:
        found = found.filter(Exists(Assignment.objects.filter(cluster=OuterRef("pk"), document__source__in=sources)))
    return found.order_by("-run__day_id", "-size", "slug").values_list("pk", "story")


def occurs(name: str, phrase: str) -> bool:
    """In any case or accents, and singular or plural."""
    whole, part = (" ".join(word.removesuffix("s") for word in folded_words(text)) for text in (name, phrase))
    return f" {part} " in f" {whole} "


def matching(documents: QuerySet[Document], text: str) -> QuerySet[Document]:
    return documents.filter(containing(*expression(parse(text))))


def sources_named(name: str) -> QuerySet[Source]:
    """The source of that name, or else all that have it in theirs. SQLite's LIKE would fold only ASCII."""
    return Source.objects.filter(name=name) or Source.objects.filter(name__iregex=re.escape(name.strip()))


def from_source(documents: QuerySet[Document], name: str) -> QuerySet[Document]:
    return documents.filter(source__in=sources_named(name))
