"""The default method: the shipped model and seed words, then the site's labels, then the day's own text."""

import numpy as np
from scipy.sparse import csr_array, vstack

from wotd.core import sparse, vectors
from wotd.core.categories import model, seeds
from wotd.core.categories.adapt import adapt
from wotd.core.categories.problem import BUILT_IN, OTHER, Problem, Scores, log_softmax, softmax
from wotd.core.vectors import Floats, frequencies, unit

RETIRED = 0.1  # the part of a retired category's chance that goes to "other", so that a close second can win instead
UNHEARD = -4.0  # the logit of a category that the shipped model lacks, before its seeds and labels speak
SEED_GAIN = 12.0
MEANING_GAIN, UNRELATED = 20.0, 0.15  # for each unit of cosine above this one
BARE_SEED_GAIN = 8.0  # in a language with no shipped model
OTHER_LEAD = np.float32(0.1)  # there, what sends a document with no seed to "other"


def score(problem: Problem) -> Scores:
    size = problem.documents.counts.shape[0]
    plain = vstack([frequencies(problem.documents), frequencies(problem.examples)], format="csr")
    rarity = np.log((plain.shape[0] + 2) / (plain.count_nonzero(axis=0) + 1), dtype=np.float32)
    weighted = sparse.unit(csr_array((plain.data * rarity[plain.indices], plain.indices, plain.indptr), plain.shape))
    day = weighted[:size]

    logits, weights = _first_guess(problem, plain, weighted)
    pull = np.zeros(1, np.float32)
    if len(problem.labels):
        from wotd.core.categories import labels  # SciPy's optimiser is slow to import

        logits = labels.with_added_categories(problem, plain, logits)
        pull = labels.story_corrections(problem, weighted, logits)
        learned = labels.word_corrections(problem, weighted, logits)
        logits, weights = logits + weighted @ learned, weights + learned

    # Without a shipped model no document is sure to be "other", however common that is.
    exempt = (np.array(problem.categories) == OTHER) & (problem.language != vectors.LANGUAGE)
    adapted, support = adapt(day, logits[:size], exempt)
    logits = _keep_added(problem, logits[:size], adapted) + pull
    best = logits.argmax(axis=1).repeat(np.diff(day.indptr))
    support += day.data * (weights - weights.mean(axis=1, keepdims=True))[day.indices, best]
    temperature = 0.8 * np.diff(day.indptr) ** 0.2  # a long text's words repeat one another's evidence
    return Scores(logits / temperature[:, None], support)


def _first_guess(problem: Problem, plain: csr_array, weighted: csr_array) -> tuple[Floats, Floats]:
    """Logits from the shipped model and the seeds, and each word's weight in them."""
    if problem.language != vectors.LANGUAGE:
        weights = BARE_SEED_GAIN * seeds.compounds(problem.documents.keys, seeds.all_seeds(problem))
        return weighted @ weights + OTHER_LEAD * (np.array(problem.categories) == OTHER), weights
    logits, weights = _from_model(problem)
    if any(problem.seeds):
        more, seeded = _from_seeds(problem, plain, weighted)
        return logits + more, weights + seeded
    return logits, weights


def _from_model(problem: Problem) -> tuple[Floats, Floats]:
    """The shipped model's logits and word weights, with its categories mapped to the site's."""
    flows = np.zeros((len(BUILT_IN), len(problem.categories)), np.float32)
    for slug, home in problem.homes.items():
        flows[BUILT_IN.index(slug), problem.categories.index(home)] = RETIRED if slug in problem.retired else 1
    heard = flows.any(axis=0)
    chances = softmax(problem.shipped) @ flows + 1e-20
    logits = np.where(heard, np.log(chances / chances.sum(axis=1, keepdims=True)), UNHEARD)
    return logits, model.shipped().word_weights(problem.documents.keys) @ (flows / flows.sum(axis=0).clip(1))


def _from_seeds(problem: Problem, plain: csr_array, weighted: csr_array) -> tuple[Floats, Floats]:
    """What the site's seeds add: for a document that means much the same as they do, or that dwells on one of them."""
    table = vectors.table()
    words = table.rows(problem.documents.keys)
    centres = unit(np.array([unit(table.rows(own)).sum(axis=0) for own in problem.seeds])).T
    hits = SEED_GAIN * seeds.matches(problem.documents.keys, problem.seeds)
    by_meaning = MEANING_GAIN * (unit(plain @ words) @ centres - UNRELATED)
    return np.maximum(weighted @ hits, by_meaning), np.maximum(hits, MEANING_GAIN * words @ centres)


def _keep_added(problem: Problem, before: Floats, after: Floats) -> Floats:
    """The day's text may add to a site's own category but not take from it, or "sports" would swallow "cricket"."""
    added = [slug not in BUILT_IN for slug in problem.categories]
    logs, after = log_softmax(before)[:, added], log_softmax(after)
    after[:, added] = np.maximum(after[:, added], logs - np.log1p(1e-6 - np.exp(logs)))
    return after
