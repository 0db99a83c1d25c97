"""Gives a run's clusters what outlasts it: their stories, their addresses and their trends."""

from dataclasses import dataclass
from hashlib import blake2b
from itertools import count
from typing import NamedTuple

from django.db.models import Q
from django.utils.text import slugify

from wotd.core.stories.continuity import continuations, one_to_one, same_stories, trend
from wotd.core.stories.naming import Stories
from wotd.core.stories.outline import Outline
from wotd.models import Address, Assignment, Category, Cluster, Day, Document, Run, Story
from wotd.models.bulk import chunks, insert
from wotd.pipeline.work import Work

EARLIER_DAYS = 3  # published ones, so a story is still known after a weekend


@dataclass(frozen=True)
class Identities:
    """Columns of Cluster, with a value for each node."""

    slug: list[str]
    story: list[int | None]
    trend: list[str]
    signature: list[bytes]


class Sighting(NamedTuple):
    slug: str
    signature: bytes
    size: int
    day_size: int


def identify(work: Work, found: Outline, filed: list[Category], signatures: list[bytes]) -> Identities:
    """A story keeps an editor's name first, else continues an earlier day's story, else stays the one that it was."""
    earlier = last_sightings(work.run)
    heirs = continuations(signatures, [sighting.signature for sighting in earlier.values()])
    slugs = list(earlier)
    former, named = former_stories(work)
    known = one_to_one(
        [
            *((story, slug) for story, slug in former if slug in named),
            *((story, slugs[old]) for story, old in heirs.items()),
            *((story, slug) for story, slug in former if slug not in earlier),
        ]
    )

    tree, stories = found.tree, found.tree.stories.tolist()
    anchors = work.ids[found.headlines].tolist()
    keys = dict(Document.objects.filter(day=work.run.day_id).values_list("pk", "key"))
    taken = {*known.values(), *earlier, *named, *(category.slug for category in filed)}
    addresses, trends = [], []
    for story, depth, size, label, anchor, category in zip(
        stories, tree.depths.tolist(), tree.sizes.tolist(), found.labels, anchors, filed, strict=True
    ):
        if story in known:
            slug = known[story]
        elif story >= 0:
            mark = blake2b(f"{work.run.day_id} {keys[anchor]}".encode(), digest_size=4).hexdigest()
            slug = _claim(f"{_slug(label)}-{mark}".lstrip("-"), taken)
        else:
            slug = _claim(_slug(f"{category.slug} {label}"), taken) if depth else category.slug
        addresses.append(slug)
        if story >= 0 and (last := earlier.get(slug)):
            trends.append(trend(size, len(tree.homes), last.size, last.day_size))
        else:
            trends.append(Cluster.Trend.NEW.value if story >= 0 else "")

    insert(
        Address,
        on_conflict="(day_id, slug) DO UPDATE SET "
        "document_id = excluded.document_id, category_id = excluded.category_id, depth = excluded.depth",
        day=work.run.day_id,
        slug=addresses,
        document=anchors,
        category=[category.pk for category in filed],
        depth=[depth if story < 0 else None for story, depth in zip(stories, tree.depths.tolist(), strict=True)],
    )
    ids = story_ids([slug for slug, story in zip(addresses, stories, strict=True) if story >= 0])
    packed = [signatures[story] if story >= 0 else b"" for story in stories]
    return Identities(addresses, [ids.get(slug) for slug in addresses], trends, packed)


def last_sightings(run: Run) -> dict[str, Sighting]:
    """The stories of the days just before, each as it was last seen."""
    days = Day.objects.published().reference_of(run.day_id).order_by("-date")[:EARLIER_DAYS]
    clusters = Cluster.objects.filter(run__in=list(days.values_list("published_run", flat=True)), story__isnull=False)
    rows = clusters.order_by("run__day", "position").values_list("story__slug", "signature", "size", "run__documents")
    return {slug: Sighting(slug, bytes(signature), *sizes) for slug, signature, *sizes in rows}


def former_stories(work: Work) -> tuple[list[tuple[int, str]], set[str]]:
    """Pairs of a story and the slug that it had in an earlier run of the day, best first; and the renamed slugs."""
    day, stories = work.run.day_id, work.load(Stories).numbers.tolist()
    ids = work.ids.tolist()
    published = Assignment.objects.filter(run__published_day=day, cluster__story__isnull=False)
    before = dict(published.values_list("document", "cluster__story__slug"))
    pairs = same_stories(stories, [before.get(pk) for pk in ids])
    # A renamed story that fell apart in one run gets its name back when its headline is in a story again.
    addresses = Address.objects.filter(day=day, slug__in=Story.objects.filter(~Q(name="")).values("slug"))
    named = dict(addresses.order_by("slug").values_list("slug", "document"))
    now, present = dict(zip(ids, stories, strict=True)), set(before.values())
    pairs += [(now[pk], slug) for slug, pk in named.items() if slug not in present and now.get(pk, -1) >= 0]
    return pairs, set(named)


def story_ids(slugs: list[str]) -> dict[str, int]:
    insert(Story, on_conflict="DO NOTHING", slug=sorted(slugs))
    return dict(row for chunk in chunks(Story.objects.all(), slugs, "slug") for row in chunk.values_list("slug", "pk"))


def _slug(text: str) -> str:
    return slugify(text, allow_unicode=True)[:80].strip("-")


def _claim(slug: str, taken: set[str]) -> str:
    options = (f"{slug}-{number}" if number > 1 else slug for number in count(1))
    free = next(option for option in options if option not in taken)
    taken.add(free)
    return free
