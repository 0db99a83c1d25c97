"""A day's stories and the tree above them, as readers see them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from wotd.models import Cluster, Keyword, Run
from wotd.queries import terms

COLUMNS = (
    *("pk", "slug", "label", "size", "sources", "trend", "depth", "position", "last", "parent", "category"),
    *("story", "story__slug", "story__name", "headline", "headline__title"),
)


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
    story_slug: str | None
    given_name: str | None
    headline_id: int | None
    headline: str | None
    keywords: list[Tag] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.given_name or self.label


def nodes(run: Run, clusters: QuerySet[Cluster], keywords: int = 4) -> list[Node]:
    """Clusters with their first keywords. A hidden word is left out of these, and out of the label."""
    found = {row[0]: Node(*row) for row in clusters.values_list(*COLUMNS)}
    is_hidden = Exists(terms.hiding(run.day_id).filter(key=OuterRef("key")))
    rows = Keyword.objects.filter(cluster__in=found, rank__lt=keywords + 3).annotate(is_hidden=is_hidden)
    spoilt = set()
    for pk, key, label, hidden in rows.values_list("cluster", "key", "label", "is_hidden"):
        node = found[pk]
        if hidden and node.parent_id and label.lower() in node.label.lower():
            spoilt.add(pk)
        elif not hidden and len(node.keywords) < keywords:
            node.keywords.append(Tag(key, label))
    for pk in spoilt:
        found[pk].label = ", ".join(tag.label for tag in found[pk].keywords[:2]) or "A story"
    return list(found.values())


def by_size(run: Run) -> QuerySet[Cluster]:
    return Cluster.objects.filter(run=run, story__isnull=False).order_by("-size", "position")


def largest(run: Run, category: int, limit: int) -> list[Node]:
    return nodes(run, by_size(run).filter(category=category)[:limit])


def headlines(run: Run, under: Node | None, limit: int) -> list[int]:
    """The central document of each of the largest stories."""
    found = by_size(run).filter(position__range=(under.position, under.last)) if under else by_size(run)
    return list(found.values_list("headline", flat=True)[:limit])


def largest_by_category(run: Run, each: int) -> list[Node]:
    chosen: dict[int, list[int]] = {}
    for pk, category in by_size(run).values_list("pk", "category"):
        chosen.setdefault(category, []).append(pk)
    return among(run, [pk for pks in chosen.values() for pk in pks[:each]])


def among(run: Run, clusters: Sequence[int]) -> list[Node]:
    """Those of the clusters that are stories."""
    return nodes(run, by_size(run).filter(pk__in=clusters))


def path_to(run: Run, cluster: Cluster) -> list[Node]:
    """From the category's root down to the cluster itself, with all of their keywords."""
    above = Cluster.objects.filter(run=run, position__lte=cluster.position, last__gte=cluster.position)
    return nodes(run, above.order_by("position"), keywords=20)


def below(run: Run, top: Node | None) -> list[Node]:
    """The two levels under a node, or under the day, largest first."""
    near = Q(position__range=(top.position + 1, top.last), depth__lte=top.depth + 2) if top else Q(depth__lte=1)
    return nodes(run, Cluster.objects.filter(near, run=run).order_by("-size", "position"))


class Chapter(NamedTuple):
    """A story on one day."""

    day: date
    size: int
    sources: int
    headline: str | None


def timeline(story: int, first: date, last: date) -> list[Chapter]:
    clusters = Cluster.objects.filter(story=story, run__published_day__date__range=(first, last))
    rows = clusters.order_by("run__day").values_list("run__day", "size", "sources", "headline__title")
    return list(map(Chapter._make, rows))


def holding(run: Run, clusters: Sequence[int | None], limit: int) -> list[Node]:
    """The stories that hold most of some documents, given the cluster of each."""
    shares = Counter(clusters)
    found = by_size(run).filter(pk__in=list(filter(None, shares))).values_list("pk", flat=True)
    best = sorted(found, key=lambda pk: -shares[pk])[:limit]
    return sorted(among(run, best), key=lambda node: -shares[node.pk])
