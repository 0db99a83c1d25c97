"""A published day as flat rows, for `wotd export`, the API and CSV downloads."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC
from typing import Any

from django.db.models import F, FilteredRelation, Q, QuerySet

from wotd.core.kinds import Kind
from wotd.models import Assignment, Cluster, Document, Entity, Run, Word

Row = dict[str, Any]


def words(run: Run) -> Iterator[Row]:
    for word in Word.objects.filter(run=run, rank__isnull=False).visible().select_related("category").order_by("rank"):
        yield {
            "term": word.label,
            "key": word.key,
            "category": word.category.slug,
            "score": word.score,
            "documents": word.documents,
            "expected": word.expected,
            "log_likelihood": word.log_likelihood,
            "effect": word.effect,
            "sources": word.sources,
            "new": word.is_new,
        }


def clusters(run: Run) -> QuerySet[Cluster]:
    return run.clusters.select_related("category", "story", "parent").prefetch_related("keywords")


def described(cluster: Cluster) -> Row:
    keywords = [keyword.label for keyword in cluster.keywords.all()]
    return {"category": cluster.category.slug, "label": str(cluster), "keywords": keywords, "size": cluster.size}


def stories(run: Run) -> Iterator[Row]:
    members = defaultdict(list)
    assignments = Assignment.objects.filter(run=run, cluster__story__isnull=False)
    in_order = assignments.order_by("document__published", "document__key")
    for cluster, given, key in in_order.values_list("cluster", "document__external_id", "document__key"):
        members[cluster].append(given or key)
    found = clusters(run).filter(story__isnull=False).annotate(title=F("headline__title"))
    for cluster in sorted(found, key=lambda cluster: (-len(members[cluster.pk]), cluster.position)):
        assert cluster.story
        more = {"headline": cluster.title, "trend": cluster.trend, "documents": members[cluster.pk]}
        yield {"id": cluster.story.slug, **described(cluster), **more}


def tree(run: Run) -> Iterator[Row]:
    for cluster in clusters(run).order_by("position"):
        yield {"id": cluster.slug, "parent": cluster.parent and cluster.parent.slug, **described(cluster)}


def entities(run: Run) -> Iterator[Row]:
    for entity in Entity.objects.filter(run=run).visible().select_related("category").order_by("rank"):
        yield {
            "name": entity.label,
            "key": entity.key,
            "type": Kind(entity.kind).name.lower(),
            "category": entity.category.slug,
            "documents": entity.documents,
            "previous_rank": entity.previous_rank,
            "tone": entity.tone,
        }


def documents(chosen: QuerySet[Document]) -> Iterator[Row]:
    current = FilteredRelation("assignments", condition=Q(assignments__run=F("day__published_run")))
    rows = chosen.alias(current=current).values(
        *("external_id", "key", "title", "text", "url", "published", "source__name", "current__skipped"),
        *("current__category__slug", "editor_label__slug", "given_label__slug", "current__cluster__story__slug"),
        *("current__duplicate_of__external_id", "current__duplicate_of__key"),
    )
    for row in rows.order_by("published", "key").iterator():
        yield {
            "id": row["external_id"] or row["key"],
            "title": row["title"],
            "text": row["text"],
            "url": row["url"],
            "source": row["source__name"],
            "published": row["published"].astimezone(UTC).isoformat(),
            "category": row["current__category__slug"] or row["editor_label__slug"] or row["given_label__slug"],
            "story": row["current__cluster__story__slug"],
            "duplicate_of": row["current__duplicate_of__external_id"] or row["current__duplicate_of__key"],
            "skipped": row["current__skipped"] or None,
        }
