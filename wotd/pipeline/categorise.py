"""Files each document under a category: the label that it was given, or else the classifier's guess."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from django.conf import settings
from django.db.models import Count, Q

from wotd.core import categories as classifier
from wotd.core.arrays import Ints
from wotd.core.categories.problem import BUILT_IN
from wotd.core.corpus import Corpus
from wotd.core.language import build_corpus
from wotd.core.vectors import Floats
from wotd.models import Category, Document
from wotd.pipeline.analyse import mentions_of
from wotd.pipeline.work import Filing, Selection, Work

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


@dataclass(frozen=True)
class FirstGuess:
    """What a re-run after a relabel need not work out again."""

    logits: Floats


def categorise(work: Work) -> None:
    scheme = Scheme.load()
    taught = examples(scheme, work.day)
    work.make(Filing, lambda: file(work, scheme, taught))
    if taught:
        agreed, checked = classifier.agreement(scheme.seeds, *taught, **scheme.options)
        work.note(labels_agreed=agreed, labels_checked=checked)


def file(work: Work, scheme: Scheme, taught: Examples | None) -> Filing:
    selection = work.selection
    size, corpus = len(selection.ids), selection.corpus
    wanted = (corpus.words.counts.count_nonzero(axis=1) > 0) & (selection.originals == np.arange(size))
    wanted[selection.counted] = True
    rows = np.flatnonzero(wanted)
    guesses = guess(work, corpus.rows(rows), scheme, taught)

    categories, confidence, evidence = np.zeros(size, np.int64), np.zeros(size, np.float32), np.full(size, "", object)
    categories[rows] = [scheme.active[slug].pk for slug in guesses.categories]
    confidence[rows], evidence[rows] = guesses.confidence, [text[:200] for text in guesses.evidence]
    labels = labels_of(selection, scheme, work.day)
    labelled = labels > 0
    categories[labelled], confidence[labelled], evidence[labelled] = labels[labelled], 1, ""
    return Filing(
        categories[selection.originals], confidence[selection.originals], evidence[selection.originals].tolist()
    )


def guess(work: Work, corpus: Corpus, scheme: Scheme, taught: Examples | None) -> classifier.Guesses:
    how = settings.WOTD_LANGUAGE, settings.WOTD_CATEGORY_METHOD
    work.make(FirstGuess, lambda: FirstGuess(classifier.shipped_logits(corpus, *how)), (work.inputs_of(Selection), how))
    labelled = taught[:2] if taught else ()
    return classifier.classify(corpus, scheme.seeds, *labelled, shipped=work.load(FirstGuess).logits, **scheme.options)


def labels_of(selection: Selection, scheme: Scheme, day: date) -> Ints:
    """Each original's label, or 0. An editor's beats a given one; among equals its own wins, then the first copy's."""
    homes = {category.pk: home.pk for category, home in scheme.homes.items()}
    labelled = Document.objects.filter(Q(editor_label__in=homes) | Q(given_label__in=homes), day=day)
    rows = {pk: row for row, pk in enumerate(selection.ids.tolist())}
    claims = [
        (rank, selection.originals[rows[pk]] != rows[pk], rows[pk], homes[label])
        for pk, *both in labelled.values_list("pk", "editor_label", "given_label")
        for rank, label in enumerate(both)
        if pk in rows and label in homes
    ]
    labels = np.zeros(len(rows), np.int64)
    for *_, row, label in sorted(claims, reverse=True):
        labels[selection.originals[row]] = label
    return labels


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
