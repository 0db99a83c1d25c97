"""Search over articles, stories and terms."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from wotd.core.keys import word_key
from wotd.core.query import evaluate, parse, wanted
from wotd.models import Assignment, Cluster, Document, Source, Term
from wotd.models.fulltext import containing
from wotd.queries import days
from wotd.queries.prepared import Rows, prepared
from wotd.queries.stories import Node, foremost, nodes
from wotd.queries.terms import visible

WINDOWS = (2, 30, 10**7)  # days searched in turn, so that a common word costs the same however long the history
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

    @property
    def phrases(self) -> list[str]:
        return wanted(parse(self.text))

    def hits(self, limit: int) -> list[Hit]:
        """Counted articles of published days, newest first."""
        parse(self.text)
        found: list[int] = []
        first, last = self.first or date.min, days.before(days.shifted(self.last or date.max, 1))
        for length in WINDOWS:
            if last and last >= first and len(found) < limit:
                start = max(first, days.shifted(last, 1 - length))
                found += self.between(start, last)[: limit - len(found)]
                last = days.before(start)
        placed = {row[0]: Hit(*row) for row in _placed(found)}
        return [placed[pk] for pk in found if pk in placed]

    def between(self, first: date, last: date) -> QuerySet[Document, int]:
        # As a join, this would tempt SQLite to start from the assignments and read every one.
        counted = Assignment.objects.filter(document=OuterRef("pk"), run__published_day__isnull=False)
        counted = counted.filter(skipped="", duplicate_of=None)
        documents = Document.objects.filter(day__gte=first, day__lte=last, excluded=False, source__excluded=False)
        if self.category:
            counted = counted.filter(category__slug=self.category)
        if self.source:
            documents = from_source(documents, self.source)
        found = matching(documents, self.text, (first, last)).filter(Exists(counted))
        return found.order_by("-published", "key").values_list("pk", flat=True)


def matching(
    documents: QuerySet[Document], text: str, span: tuple[date, date] = (date.min, date.max)
) -> QuerySet[Document]:
    return documents.filter(evaluate(parse(text), lambda phrase: containing(phrase, span)))


def from_source(documents: QuerySet[Document], name: str) -> QuerySet[Document]:
    """The source of that name, or else all that have it in theirs."""
    if exact := Source.objects.filter(name=name).first():
        return documents.filter(source=exact)
    return documents.filter(source__in=Source.objects.filter(name__icontains=name.strip()))


@prepared
def _placed(documents: Collection[int]) -> Rows:
    current = Assignment.objects.filter(document__in=documents, run__published_day__isnull=False)
    return current.values_list("document", "category__slug", "cluster")


@prepared
def _stories(clusters: Collection[int]) -> Rows:
    found = Cluster.objects.filter(pk__in=clusters, story__isnull=False)
    return found.order_by("-size", "slug").values_list("pk", "story")


def stories(hits: Sequence[Hit], limit: int) -> list[Node]:
    """The stories that most of these hits belong to, each on the day that has most of them."""
    shares = Counter(hit.cluster for hit in hits if hit.cluster)
    best: dict[int, int] = {}
    story_of = dict(_stories(shares))
    for pk in foremost(list(story_of), shares):
        best.setdefault(story_of[pk], pk)
    return nodes(list(best.values())[:limit])


def terms(typed: str, limit: int) -> list[Term]:
    """Words and names with a word that starts as typed, the most talked-about first."""
    start = word_key(typed)
    if len(start) < 2:
        return []
    # By key first, which the index on `folded` answers without reading the table.
    near = Term.objects.filter(Q(folded__startswith=start) | Q(folded__contains=f"-{start}")).values("folded")
    found = visible(None).filter(folded__in=near).order_by("-documents", "key")[: 10 * limit]
    return sorted(found, key=lambda term: f"-{start}-" not in f"-{term.folded}-")[:limit]
