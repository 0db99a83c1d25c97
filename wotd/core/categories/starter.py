"""The default method: the shipped model, then seed words, then the site's labels, then the day's own text."""

from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, vstack

from wotd.core import vectors
from wotd.core.categories.adapt import adapt
from wotd.core.categories.problem import BUILT_IN, OTHER, Ints, Problem, Scores, log_softmax, softmax
from wotd.core.categories.seeds import all_seeds, matches
from wotd.core.vectors import Floats, Table, frequencies, unit, unit_sparse

PATH = Path(__file__).with_name("starter.npz")

UNHEARD = -4.0  # the logit of a category that the shipped model lacks, before its seeds and labels speak
SEED_GAIN = 20.0
NEAR, SAME = 0.35, 0.8  # between these cosines with a category's seeds, a word counts as part of a seed
BARE_SEED_GAIN = 12.0  # in a language with no shipped model
ANCHORS = 2000
ANCHOR_WEIGHT = 0.03
LABEL_WEIGHT = 100.0  # the most that one category's labels weigh together
FREEDOM = 10.0, 6.0
TEMPERATURE = 1.0


@cache
def model() -> Table:
    return Table.read(PATH)


def score(problem: Problem) -> Scores:
    size = problem.documents.counts.shape[0]
    plain = vstack([frequencies(problem.documents), frequencies(problem.examples)], format="csr")
    rarity = np.log((plain.shape[0] + 2) / (plain.count_nonzero(axis=0) + 1), dtype=np.float32)
    weighted = unit_sparse(csr_array((plain.data * rarity[plain.indices], plain.indices, plain.indptr), plain.shape))

    logits, weights = (_from_model if problem.language == vectors.LANGUAGE else _from_seeds)(problem, plain, weighted)
    if len(problem.labels):
        learned = _from_labels(problem, weighted, logits)
        logits, weights = logits + weighted @ learned, weights + learned

    day = weighted[:size]
    logits, support = adapt(day, logits[:size])
    best: Ints = logits.argmax(axis=1).repeat(np.diff(day.indptr))
    support += day.data * (weights - weights.mean(axis=1, keepdims=True))[day.indices, best]
    return Scores(logits / TEMPERATURE, support)


def _from_model(problem: Problem, plain: csr_array, weighted: csr_array) -> tuple[Floats, Floats]:
    keys = problem.documents.keys
    shipped = model().rows(keys)
    homes = np.array(
        [[problem.homes.get(slug) == home for home in problem.categories] for slug in BUILT_IN], np.float32
    )
    logits = np.where(homes.any(axis=0), np.log(softmax(plain @ shipped) @ homes + 1e-20), np.float32(UNHEARD))
    weights = np.where(homes, shipped[:, :, None], -np.inf).max(axis=1)
    weights[:, ~homes.any(axis=0)] = 0
    if any(problem.seeds):
        seeded = SEED_GAIN * _likeness(keys, problem.seeds)
        logits, weights = logits + weighted @ seeded, weights + seeded
    return logits, weights


def _likeness(keys: list[str], seeds: list[list[str]]) -> Floats:
    """For each word and category: 1 for a seed, and a fraction for a word whose vector is near the seeds'."""
    centres = unit(np.array([unit(vectors.table().rows(words)).sum(axis=0) for words in seeds]))
    cosines = unit(vectors.table().rows(keys)) @ centres.T
    return np.maximum(matches(keys, seeds), ((cosines - NEAR) / (SAME - NEAR)).clip(0, 1))


def _from_seeds(problem: Problem, plain: csr_array, weighted: csr_array) -> tuple[Floats, Floats]:
    weights = BARE_SEED_GAIN * matches(problem.documents.keys, all_seeds(problem))
    return weighted @ weights + np.float32(0.1) * (np.array(problem.categories) == OTHER), weights


def _from_labels(problem: Problem, features: csr_array, logits: Floats) -> Floats:
    """Word weights that correct `logits` where the labels disagree with them.

    Some of the day's documents join in with their present guesses, at a low weight. They hold the rest of the model
    in place when the labels are all of one kind.
    """
    from wotd.core.categories.linear import fit

    size, count = problem.documents.counts.shape[0], len(problem.categories)
    anchors = np.linspace(0, size - 1, min(size, ANCHORS)).astype(np.intp)
    rows = np.concatenate([anchors, size + np.arange(len(problem.labels))])
    worth = (LABEL_WEIGHT / np.bincount(problem.labels, minlength=count).clip(1)).clip(max=1)
    targets = np.vstack([ANCHOR_WEIGHT * softmax(logits[anchors]), np.diag(worth)[problem.labels]], dtype=np.float32)

    keys = problem.documents.keys
    shared = (
        vectors.table().rows(keys) if problem.language == vectors.LANGUAGE else np.zeros((len(keys), 0), np.float32)
    )
    own = np.full(len(keys), FREEDOM[0], np.float32)
    return fit(features[rows], own, FREEDOM[1] * shared, targets, log_softmax(logits[rows]))
