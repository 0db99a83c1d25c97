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


class Life(NamedTuple):
    slug: str
    last: date
    chapters: list[Chapter]


def life(slug: str) -> Life | None:
    """All of a story's days. If a re-run folded it into another story they are that one's; if it fell apart, none."""
    story = Story.objects.filter(slug=slug).first()
    if chapters := timeline(story.pk, date.min, date.max) if story else []:
        return Life(slug, chapters[-1].day, chapters)
    address = Address.objects.filter(slug=slug, depth=None).order_by("day").last()
    if not address or not (run := days.published_run(address.day_id)):
        return None
    heir = addresses.resolve(run, slug)
    return life(heir.slug) if heir and heir.story_id else Life(slug, run.day_id, [])
