"""A day's stories and the tree above them, as readers see them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.utils.text import capfirst

from wotd.core.hidden import Hidden
from wotd.models import Cluster, Keyword, Run
from wotd.queries import addresses
from wotd.queries.hidden import hidden_on
from wotd.queries.prepared import Rows, prepared

COLUMNS = (
    *("pk", "slug", "label", "size", "sources", "trend", "depth", "position", "last", "parent", "category"),
    *("story", "story__name", "headline", "headline__title", "run__day"),
)

SPARE = 3  # keywords that are read in case others are hidden


class Tag(NamedTuple):
    key: str
    label: str


@dataclass(slots=True)
class Node:
    pk: int
    slug: str
    label: str
    size: int
    sources: int
    trend: str
    depth: int
    position: int
    last: int
    parent_id: int | None
    category_id: int
    story_id: int | None
    given_name: str | None
    headline_id: int | None
    headline: str | None
    day: date
    keywords: list[Tag] = field(default_factory=list)
    quotable: bool = True  # its headline has no hidden term

    @property
    def name(self) -> str:
        return self.given_name or self.label

    @property
    def title(self) -> str:
        """For a list, where a label of a word or two would say too little."""
        terse = not self.given_name and self.label.count(" ") <= 2
        return self.headline if terse and self.headline and self.quotable else self.name

    def conceal(self, hidden: Hidden) -> None:
        """A label with a hidden term gives way to keywords. That of a root is its category's name, and stays."""
        self.keywords = [tag for tag in self.keywords if tag.key not in hidden.keys]
        self.quotable = not hidden.occur_in(self.headline)
        if self.parent_id and hidden.occur_in(self.label):
            clean = [tag.label for tag in self.keywords if not hidden.occur_in(tag.label)]
            self.label = capfirst(", ".join(clean[:3])) or "More news"


@prepared
def _nodes(ids: Collection[int]) -> Rows:
    return Cluster.objects.filter(pk__in=ids).values_list(*COLUMNS)


@prepared
def _keywords(clusters: Collection[int], ranks: int) -> Rows:
    return Keyword.objects.filter(cluster__in=clusters, rank__lte=ranks).values_list("cluster", "key", "label")


def nodes(ids: Sequence[int], keywords: int = 4) -> list[Node]:
    """In the order given, with their first keywords, and without hidden terms."""
    if not ids:
        return []
    found = {row[0]: Node(*row) for row in _nodes(ids)}
    for pk, key, label in _keywords(found, keywords + SPARE):
        found[pk].keywords.append(Tag(key, label))
    hidden = hidden_on({node.day for node in found.values()})
    for node in found.values():
        node.conceal(hidden[node.day])
        del node.keywords[keywords:]
    return [found[pk] for pk in ids if pk in found]


class Stub(NamedTuple):
    """Enough of a story to choose it by."""

    pk: int
    category_id: int
    position: int
    headline_id: int


@prepared
def _largest(run: int, among: Collection[int] | None) -> Rows:
    stories = Cluster.objects.filter(run=run, story__isnull=False).order_by("-size", "position")
    return (stories if among is None else stories.filter(pk__in=among)).values_list(*Stub._fields)


def largest(run: Run) -> list[Stub]:
    return list(map(Stub._make, _largest(run.pk, None)))


def of_categories(run: Run, categories: Collection[int], each: int) -> list[Node]:
    """The largest stories of each."""
    stubs = largest(run)
    return nodes([pk for wanted in categories for pk in [s.pk for s in stubs if s.category_id == wanted][:each]])


def foremost(clusters: Sequence[int], shares: Counter[int]) -> list[int]:
    """By their share of some documents. A passing mention is dropped if there is a story with many."""
    most = max((shares[pk] for pk in clusters), default=0)
    return sorted((pk for pk in clusters if shares[pk] > 1 or most < 5), key=lambda pk: -shares[pk])


def holding(run: Run, clusters: Iterable[int | None], limit: int) -> list[Node]:
    """The stories that hold most of some documents, given the cluster of each."""
    shares = Counter(filter(None, clusters))
    return nodes(foremost([row[0] for row in _largest(run.pk, shares)], shares)[:limit])


@prepared
def _path(run: int, slug: str) -> Rows:
    clusters = Cluster.objects.filter(run=run)
    position = clusters.filter(slug=slug).values("position")[:1]
    return clusters.filter(position__lte=position, last__gte=position).order_by("position").values_list("pk")


def path_to(run: Run, slug: str) -> list[Node]:
    """From the category's root down to a node, with all of their keywords. An old slug leads to its successor."""
    ids = _path(run.pk, slug)
    if not ids and (successor := addresses.resolve(run, slug)):
        ids = _path(run.pk, successor.slug)
    return nodes([pk for (pk,) in ids], keywords=20)


@prepared
def _span(run: int, first: int, last: int, depth: int) -> Rows:
    clusters = Cluster.objects.filter(run=run, position__range=(first, last), depth__lte=depth)
    return clusters.order_by("-size", "position").values_list("pk")


def below(run: Run, top: Node | None) -> list[Node]:
    """The two levels under a node, or under the day, largest first."""
    span = (top.position + 1, top.last, top.depth + 2) if top else (0, 2**31 - 1, 1)
    return nodes([pk for (pk,) in _span(run.pk, *span)])
