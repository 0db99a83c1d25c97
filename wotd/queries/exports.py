"""A published day as flat rows. Each row type gives the fields of `wotd export`, the API and a CSV file alike."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, F, FilteredRelation, Q, QuerySet, TextField, Value
from django.db.models.functions import Coalesce, NullIf

from wotd.core.kinds import Kind
from wotd.models import Assignment, Cluster, Document, Entity, Run, Word
from wotd.queries import categories
from wotd.queries.prepared import Rows, prepared
from wotd.queries.stories import nodes

KEYWORDS = 20


class WordRow(NamedTuple):
    rank: int | None
    term: str
    key: str
    category: str
    score: float
    documents: int
    expected: float
    log_likelihood: float
    effect: float
    sources: int
    new: bool
    story: str | None


@prepared
def _words(run: int, category: str | None) -> Rows:
    chosen = Word.objects.filter(Q(rank__isnull=False) if category is None else Q(category__slug=category), run=run)
    in_order = chosen.visible().order_by(F("rank").asc(nulls_last=True), "-score", "key")
    return in_order.values_list(
        *("rank", "label", "key", "category__slug", "score", "documents", "expected", "log_likelihood", "effect"),
        *("sources", "is_new", "cluster__slug"),
    )


def words(run: Run, category: str = "") -> list[WordRow]:
    """The day's words or, given a category, its longer list."""
    return list(map(WordRow._make, _words(run.pk, category or None)))


class StoryRow(NamedTuple):
    id: str
    category: str
    label: str
    headline: str | None
    trend: str
    size: int
    sources: int
    keywords: list[str]
    documents: list[str]


def stories(run: Run) -> list[StoryRow]:
    return story_rows(story_ids(run))


@prepared
def _most_documents(run: int, category: str | None) -> Rows:
    clusters = Cluster.objects.filter(Q() if category is None else Q(category__slug=category), run=run)
    sized = clusters.filter(story__isnull=False).values("pk").annotate(members=Count("assignments"))
    return sized.order_by("-members", "-size", "position").values_list("pk")


def story_ids(run: Run, category: str = "") -> list[int]:
    """Their clusters, those with most documents first."""
    return [pk for (pk,) in _most_documents(run.pk, category or None)]


@prepared
def _members(clusters: Collection[int]) -> Rows:
    in_order = Assignment.objects.filter(cluster__in=clusters).order_by("document__published", "document__key")
    return in_order.values_list("cluster", public_id("document__"))


def story_rows(clusters: Sequence[int]) -> list[StoryRow]:
    """`size` counts a wire story once; `documents` lists its copies too."""
    members, known = defaultdict(list), categories.by_id()
    for cluster, document in _members(clusters):
        members[cluster].append(document)
    return [
        StoryRow(
            *(node.slug, known[node.category_id].slug, node.name, node.headline, node.trend, node.size, node.sources),
            keywords=[keyword.label for keyword in node.keywords],
            documents=members[node.pk],
        )
        for node in nodes(clusters, KEYWORDS)
    ]


class NodeRow(NamedTuple):
    id: str
    parent: str | None
    category: str
    label: str
    size: int
    is_story: bool
    keywords: list[str]


def tree(run: Run) -> list[NodeRow]:
    found = nodes(list(run.clusters.order_by("position").values_list("pk", flat=True)), KEYWORDS)
    known = categories.by_id()
    ids: dict[int | None, str] = {node.pk: node.slug for node in found}
    return [
        NodeRow(
            *(node.slug, ids.get(node.parent_id), known[node.category_id].slug, node.name, node.size),
            is_story=bool(node.story_id),
            keywords=[keyword.label for keyword in node.keywords],
        )
        for node in found
    ]


class EntityRow(NamedTuple):
    rank: int
    name: str
    key: str
    type: str
    category: str
    documents: int
    sources: int
    previous_rank: int | None
    tone: float | None
    positive: float | None
    negative: float | None


def entities(run: Run) -> list[EntityRow]:
    return [
        EntityRow(
            *(name.rank, name.label, name.key, Kind(name.kind).name.lower(), name.category.slug, name.documents),
            *(name.sources, name.previous_rank, name.tone, name.positive, name.negative),
        )
        for name in Entity.objects.filter(run=run).visible().select_related("category").order_by("rank")
    ]


class DocumentRow(NamedTuple):
    id: str
    title: str
    text: str
    url: str
    source: str
    published: datetime
    category: str | None
    confidence: float | None
    story: str | None
    duplicate_of: str | None
    skipped: str | None


def documents(chosen: QuerySet[Document]) -> Iterator[DocumentRow]:
    """With what the published run of its day, if there is one, made of each."""
    current = FilteredRelation("assignments", condition=Q(assignments__run=F("day__published_run")))
    rows = chosen.annotate(current=current).values_list(
        public_id(""),
        *("title", "text", "url", "source__name", "published"),
        Coalesce("current__category__slug", "editor_label__slug", "given_label__slug"),
        *("current__confidence", "current__cluster__story__slug"),
        public_id("current__duplicate_of__"),
        NullIf("current__skipped", Value("")),
    )
    return map(DocumentRow._make, rows.order_by("published", "key").iterator())


def public_id(path: str) -> Coalesce:
    return Coalesce(NullIf(f"{path}external_id", Value("")), f"{path}key", output_field=TextField())
