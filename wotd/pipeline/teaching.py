"""What a site has taught the classifier: its categories, their seed words, and labelled examples."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Count

from wotd.core import categories as classifier
from wotd.core.categories.problem import BUILT_IN
from wotd.core.corpus import Corpus
from wotd.core.language import build_corpus
from wotd.models import Category, Document, Run
from wotd.pipeline.analyse import mentions_of

EXAMPLES = 400  # for each category
MOST_UNSEEDED = 30  # an imported column can make hundreds of categories, and each that is learned costs time and memory


@dataclass(frozen=True)
class Scheme:
    """The site's categories as the classifier needs them."""

    active: dict[str, Category]  # those that it may guess
    homes: dict[Category, Category]  # where each category's documents now go; a retired one has no entry

    @classmethod
    def load(cls) -> "Scheme":
        homes = Category.objects.homes()
        described = {home for category, home in homes.items() if category.seed_words or category.slug in BUILT_IN}
        unseeded = set(homes.values()) - described
        if len(unseeded) > MOST_UNSEEDED:
            edited, given = count_labels("editor_label", homes), count_labels("given_label", homes)
            unseeded = set(sorted(unseeded, key=lambda home: (-edited[home], -given[home], home.slug))[:MOST_UNSEEDED])
        return cls({home.slug: home for home in homes.values() if home in described or home in unseeded}, homes)

    @property
    def seeds(self) -> dict[str, list[str]]:
        seeds: dict[str, list[str]] = {slug: [] for slug in self.active}
        for category, home in self.homes.items():
            if category.seed_words:
                seeds[home.slug] += category.seed_words.replace(",", " ").split()
        return seeds

    @property
    def options(self) -> dict[str, Any]:
        merged = {category.slug: home.slug for category, home in self.homes.items()}
        return {"language": settings.WOTD_LANGUAGE, "method": settings.WOTD_CATEGORY_METHOD, "merged": merged}


def count_labels(field: str, homes: dict[Category, Category]) -> Counter[Category]:
    counts = dict(Document.objects.filter(**{f"{field}__isnull": False}).values_list(field).annotate(Count("pk")))
    totals: Counter[Category] = Counter()
    for category, home in homes.items():
        totals[home] += counts.get(category.pk, 0)
    return totals


class Examples(NamedTuple):
    corpus: Corpus
    labels: list[str]
    by_editor: list[bool]


def examples(scheme: Scheme, day: date) -> Examples | None:
    """Up to EXAMPLES labelled documents a category: editors' first, from `day` backwards and then forwards."""
    usable = Document.objects.filter(excluded=False, source__excluded=False)
    chosen: dict[int, tuple[str, bool]] = {}
    for slug, home in scheme.active.items():
        members = [category for category in scheme.homes if scheme.homes[category] == home]
        edited = usable.filter(editor_label__in=members)
        given = usable.filter(given_label__in=members).exclude(editor_label__in=list(scheme.homes))
        room = EXAMPLES
        for labelled in (edited, given):
            for side in (
                labelled.filter(day__lte=day).order_by("-day", "key"),
                labelled.filter(day__gt=day).order_by("day", "key"),
            ):
                found = side.values_list("pk", flat=True)[:room]
                chosen |= dict.fromkeys(found, (slug, labelled is edited))
                room -= len(found)
    if not chosen:
        return None
    labels, by_editor = zip(*chosen.values(), strict=True)
    return Examples(
        build_corpus(mentions_of(list(chosen)), language=settings.WOTD_LANGUAGE), list(labels), list(by_editor)
    )


def check() -> None:
    """Note on the newest run how many editors' labels the classifier gets right. No run waits for this."""
    run, scheme = Run.objects.filter(state=Run.State.PUBLISHED).latest("pk"), Scheme.load()
    taught = examples(scheme, run.day_id) if count_labels("editor_label", scheme.homes).total() else None
    agreed, checked = classifier.agreement(scheme.seeds, *taught, **scheme.options) if taught else (0, 0)
    runs = Run.objects.filter(pk=run.pk) if checked else Run.objects.filter(labels_checked__gt=0)
    runs.update(labels_agreed=agreed, labels_checked=checked)
