"""A story from day to day."""

from datetime import date
from typing import NamedTuple

from wotd.models import Address, Cluster, Story
from wotd.queries import addresses, days
from wotd.queries.prepared import Rows, prepared


class Chapter(NamedTuple):
    """A story on one day."""

    day: date
    size: int
    sources: int
    headline: str | None


@prepared
def _timeline(story: int, first: date, last: date) -> Rows:
    clusters = Cluster.objects.filter(story=story, run__published_day__isnull=False, run__day__gte=first)
    chapters = clusters.filter(run__day__lte=last).order_by("run__day_id")
    return chapters.values_list("run__day", "size", "sources", "headline__title")


def timeline(story: int, first: date, last: date) -> list[Chapter]:
    return list(map(Chapter._make, _timeline(story, first, last)))


def life(slug: str) -> tuple[str, list[Chapter]]:
    """A story's slug and all of its days. If a re-run folded it into another story, they are that one's."""
    story = Story.objects.filter(slug=slug).first()
    if chapters := timeline(story.pk, date.min, date.max) if story else []:
        return slug, chapters
    address = Address.objects.filter(slug=slug).order_by("day").last()
    run = days.published_run(address.day_id) if address else None
    heir = addresses.resolve(run, slug) if run else None
    return (heir.slug, timeline(heir.story_id, date.min, date.max)) if heir and heir.story_id else (slug, [])
