"""Prepares documents for a method, and turns its scores into guesses."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wotd.core.arrays import Ints
from wotd.core.categories import bayes, model, starter
from wotd.core.categories.problem import BUILT_IN, OTHER, Problem, Scores, softmax
from wotd.core.categories.seeds import as_keys
from wotd.core.corpus import Bags, Corpus
from wotd.core.vectors import LANGUAGE, Floats

METHODS: dict[str, Callable[[Problem], Scores]] = {"starter": starter.score, "bayes": bayes.score}
REASONS = 4
FOLDS = 5


@dataclass(frozen=True)
class Guesses:
    categories: list[str]
    confidence: Floats  # the estimated chance that the guess is right; 0 for a document with no words
    evidence: list[str]  # the words that spoke most for the guess, joined by commas


class Agreement(NamedTuple):
    agreed: int
    checked: int


def classify(
    documents: Corpus,
    categories: Mapping[str, Sequence[str]],
    examples: Corpus | None = None,
    labels: Sequence[str] = (),
    *,
    language: str = "en",
    method: str = "starter",
    merged: Mapping[str, str] | None = None,
    shipped: Floats | None = None,
) -> Guesses:
    """Guess a category for each of a day's documents, which also inform one another.

    `categories` maps each slug to the site's seed words for it. `labels` are the slugs of the `examples`. A built-in
    category that is not listed passes its documents to the one that `merged` names for it, or else to "other".
    `shipped` saves working out the documents' `shipped_logits` again.
    """
    if method not in METHODS:
        raise ValueError(f"Unknown category method {method!r}; choose from {', '.join(METHODS)}.")
    if not categories:
        raise ValueError("There is no category to file documents under.")
    if examples is None:
        examples = documents.rows(np.arange(0))
    if len(examples) != len(labels):
        raise ValueError(f"Got {len(examples)} examples but {len(labels)} labels.")

    slugs = sorted(categories)
    count = len(documents)
    chosen = np.full(count, slugs.index(OTHER) if OTHER in slugs else 0)
    confidence, evidence = np.zeros(count, np.float32), np.full(count, "", object)

    words, example_words = _on_shared_keys(documents.words, examples.words)
    numbers = np.array([slugs.index(label) if label in categories else -1 for label in labels], np.intp)
    rows, taught = _in_order(words, np.zeros(count, np.intp)), _in_order(example_words, numbers)
    if len(rows):
        shipped = shipped_logits(documents, language, method) if shipped is None else shipped
        homes = {slug: slug if slug in categories else (merged or {}).get(slug, OTHER) for slug in BUILT_IN}
        problem = Problem(
            documents=words.rows(rows),
            examples=example_words.rows(taught),
            shipped=np.vstack([shipped[rows], shipped_logits(examples, language, method)[taught]]),
            labels=numbers[taught],
            categories=slugs,
            homes={slug: home for slug, home in homes.items() if home in categories},
            retired=set(BUILT_IN) - {*categories, *(merged or ())},
            seeds=[as_keys(categories[slug], language) for slug in slugs],
            language=language,
        )
        scores = METHODS[method](problem)
        chosen[rows] = scores.logits.argmax(axis=1)
        confidence[rows] = softmax(scores.logits).max(axis=1).round(3)
        evidence[rows] = _best_words(problem.documents, scores.support)
    return Guesses([slugs[n] for n in chosen.tolist()], confidence, evidence.tolist())


def shipped_logits(corpus: Corpus, language: str, method: str) -> Floats:
    """The shipped model's view of each document, which no label changes. Zeros where it has no say."""
    if len(corpus) and (language, method) == (LANGUAGE, "starter"):
        return model.shipped().logits(corpus)
    return np.zeros((len(corpus), len(BUILT_IN)), np.float32)


def agreement(
    categories: Mapping[str, Sequence[str]],
    examples: Corpus,
    labels: Sequence[str],
    checked: Sequence[bool] | None = None,
    **options: Any,
) -> Agreement:
    """How many of the `checked` labels (by default all) `classify` gets right, holding out a fifth at a time."""
    slugs = np.array(labels, str)
    order = _in_order(examples.words, np.unique(slugs, return_inverse=True)[1])
    tested = order if checked is None else order[np.array(checked, bool)[order]]
    agreed = 0
    for fold in range(min(FOLDS, len(tested))):
        held = tested[fold::FOLDS]
        rest = np.setdiff1d(order, held)
        guesses = classify(examples.rows(held), categories, examples.rows(rest), slugs[rest].tolist(), **options)
        agreed += int((slugs[held] == guesses.categories).sum())
    return Agreement(agreed, len(tested))


def _on_shared_keys(*both: Bags) -> list[Bags]:
    """The same bags over just the keys that either of them uses."""
    used = [np.flatnonzero(np.bincount(bags.counts.indices)) for bags in both]
    names = [[bags.keys[n] for n in columns.tolist()] for bags, columns in zip(both, used, strict=True)]
    keys = sorted({*names[0], *names[1]}) if names[1] else names[0]
    places = {key: n for n, key in enumerate(keys)}
    shared = []
    for bags, columns, own in zip(both, used, names, strict=True):
        moved = np.zeros(len(bags.keys), np.int32)
        moved[columns] = [places[key] for key in own]
        parts = (
            csr_array((part.data, moved[part.indices], part.indptr), (part.shape[0], len(keys))).sorted_indices()
            for part in (bags.counts, bags.titles, bags.leads)
        )
        shared.append(Bags(keys, *parts))
    return shared


def _in_order(bags: Bags, labels: Ints) -> Ints:
    """The rows with words and a usable label, ordered by content, so that sums round alike whatever order came in."""
    salt = np.sin(np.arange(1, len(bags.keys) + 1, dtype=float))
    order = np.lexsort((bags.leads @ salt, bags.titles @ salt, bags.counts @ salt, labels))
    kept: Ints = order[(np.diff(bags.counts.indptr) > 0)[order] & (labels[order] >= 0)]
    return kept


def _best_words(bags: Bags, support: Floats) -> list[str]:
    starts, sizes = bags.counts.indptr[:-1], np.diff(bags.counts.indptr)
    keys, entries, left = np.array(bags.keys, object), np.arange(len(support)), support.copy()
    ranks = []
    for _ in range(REASONS):
        most = np.maximum.reduceat(left, starts)
        best = np.minimum.reduceat(np.where(left == most.repeat(sizes), entries, len(entries)), starts)
        ranks.append(np.where(most > 0, keys[bags.counts.indices[best]], "").tolist())
        left[best] = 0
    return [", ".join(filter(None, words)) for words in zip(*ranks, strict=True)]
