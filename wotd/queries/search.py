"""Search over articles, stories and terms."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import F, Min, Q, QuerySet

from wotd.core.keys import word_key
from wotd.core.query import evaluate, parse, wanted
from wotd.models import Cluster, Day, Document, Rule, Term
from wotd.models.fulltext import containing

RECENT_DAYS = 3  # tried first, so that a common word costs the same however long the history
DEEPEST = 1000  # results that can be paged through


class Hit(NamedTuple):
    id: int
    day: date
    published: datetime
    title: str
    text: str
    url: str
    source: str
    category: str
    cluster: int | None


class Found(NamedTuple):
    """A story among the hits."""

    day: date
    slug: str
    label: str
    headline: str
    size: int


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
        days = Day.objects.published().filter(date__range=(self.first or date.min, self.last or date.max))
        recent = list(days.reverse().values_list("date", flat=True)[:RECENT_DAYS])
        if not recent:
            parse(self.text)
            return []
        documents = Document.objects.filter(day__gte=recent[-1], day__lte=recent[0])
        found = self.among(documents, limit, documents.aggregate(id=Min("pk"))["id"] or 0)
        if len(found) < limit:
            older = Document.objects.filter(day__gte=self.first or date.min, day__lt=recent[-1])
            found += self.among(older, limit - len(found))
        return found

    def among(self, documents: QuerySet[Document], limit: int, from_id: int = 0) -> list[Hit]:
        shown = Q(assignments__run=F("day__published_run"), assignments__duplicate_of=None, assignments__skipped="")
        if self.category:
            shown &= Q(assignments__category__slug=self.category)
        if self.source:
            shown &= Q(source__name=self.source)
        found = matching(documents, self.text, from_id).filter(shown, excluded=False, source__excluded=False)
        columns = "pk", "day", "published", "title", "text", "url", "source__name"
        rows = found.values_list(*columns, "assignments__category__slug", "assignments__cluster")
        return list(map(Hit._make, rows.order_by("-published", "key")[:limit]))


def matching(documents: QuerySet[Document], text: str, from_id: int = 0) -> QuerySet[Document]:
    return documents.filter(evaluate(parse(text), lambda phrase: containing(phrase, from_id)))


def stories(hits: list[Hit], limit: int) -> list[Found]:
    """The stories that most of these hits belong to, each on its biggest day."""
    counts = Counter(hit.cluster for hit in hits)
    clusters = Cluster.objects.filter(pk__in=[pk for pk in counts if pk], story__isnull=False)
    rows = clusters.values_list("pk", "run__day", "slug", "story__name", "label", "headline__title", "size")
    found: dict[str, Found] = {}
    for _, day, slug, name, label, title, size in sorted(rows, key=lambda row: (-counts[row[0]], -row[-1], row[1:3])):
        found.setdefault(slug, Found(day, slug, name or label, title or "", size))
    return list(found.values())[:limit]


def terms(typed: str, limit: int) -> list[Term]:
    """Words and names with a word that starts as typed, the most talked-about first."""
    start = word_key(typed)
    if len(start) < 2:
        return []
    # By key first, which the index on `folded` answers without reading the table.
    near = Term.objects.filter(Q(folded__startswith=start) | Q(folded__contains=f"-{start}")).values("folded")
    hidden = Rule.objects.filter(action=Rule.Action.HIDE, day=None).values("key")
    found = Term.objects.filter(folded__in=near).exclude(key__in=hidden).order_by("-documents", "key")[: 10 * limit]
    return sorted(found, key=lambda term: f"-{start}-" not in f"-{term.folded}-")[:limit]
