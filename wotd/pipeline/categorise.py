"""Files each document under a category: the label that it was given, or else the classifier's guess."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from django.conf import settings
from django.db.models import Q

from wotd.core import categories as classifier
from wotd.core.arrays import Ints
from wotd.core.corpus import Corpus
from wotd.core.vectors import Floats
from wotd.models import Document
from wotd.pipeline.teaching import Scheme, examples
from wotd.pipeline.work import Filing, Selection, Work


@dataclass(frozen=True)
class FirstGuess:
    """What a re-run after a relabel need not work out again."""

    logits: Floats


def categorise(work: Work) -> None:
    work.make(Filing, lambda: file(work, Scheme.load()))


def file(work: Work, scheme: Scheme) -> Filing:
    selection = work.selection
    size, corpus = len(selection.ids), selection.corpus
    wanted = (corpus.words.counts.count_nonzero(axis=1) > 0) & (selection.originals == np.arange(size))
    wanted[selection.counted] = True
    rows = np.flatnonzero(wanted)
    guesses = guess(work, corpus.rows(rows), scheme)

    categories, confidence, evidence = np.zeros(size, np.int64), np.zeros(size, np.float32), np.full(size, "", object)
    categories[rows] = [scheme.active[slug].pk for slug in guesses.categories]
    confidence[rows], evidence[rows] = guesses.confidence, [text[:200] for text in guesses.evidence]
    labels = labels_of(selection, scheme, work.day)
    labelled = labels > 0
    categories[labelled], confidence[labelled], evidence[labelled] = labels[labelled], 1, ""
    return Filing(
        categories[selection.originals], confidence[selection.originals], evidence[selection.originals].tolist()
    )


def guess(work: Work, corpus: Corpus, scheme: Scheme) -> classifier.Guesses:
    how = settings.WOTD_LANGUAGE, settings.WOTD_CATEGORY_METHOD
    work.make(FirstGuess, lambda: FirstGuess(classifier.shipped_logits(corpus, *how)), (work.inputs_of(Selection), how))
    labelled = taught[:2] if (taught := examples(scheme, work.day)) else ()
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
