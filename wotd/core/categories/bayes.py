"""The classifier of the 2007 report (2.3, 3.3): Naive Bayes on binned counts of 300 stems, bootstrapped by keywords."""

import numpy as np
from scipy.sparse import csr_array, vstack

from wotd.core.arrays import Ints
from wotd.core.categories.problem import OTHER, Problem, Scores, log_softmax, softmax
from wotd.core.categories.seeds import all_seeds, matches
from wotd.core.vectors import Floats

STEMS = 300
BINS = (1, 2, 5)  # the least count of "one occurrence", "two to four" and "more than four"
PICKED = 10  # documents that a category's keywords choose for it
ROUNDS = 100
UNLABELLED = 4.0  # the guessed documents weigh at most this many times the labelled ones (Nigam's EM-λ)


def score(problem: Problem) -> Scores:
    counts = vstack([problem.documents.counts, problem.examples.counts], format="csr")
    size = problem.documents.counts.shape[0]
    picked, picked_labels = bootstrap(problem)
    known = np.concatenate([picked, size + np.arange(len(problem.labels))])
    own = problem.documents.counts
    if not len(known):
        return Scores(np.zeros((size, len(problem.categories)), np.float32), np.zeros(own.nnz, np.float32))
    truth = np.eye(len(problem.categories), dtype=np.float32)[np.concatenate([picked_labels, problem.labels])]

    stem_of = _stems(problem)
    stems = counts @ csr_array((np.ones(len(stem_of)), stem_of, np.arange(len(stem_of) + 1)))
    chosen = np.argsort(-mutual_information(stems[known].sign(), truth), kind="stable")[:STEMS]
    features = binned(stems[:, chosen])

    shares = np.zeros((counts.shape[0], truth.shape[1]), np.float32)
    shares[known] = truth
    # The prior stays fixed. Otherwise the documents that have no feature make the largest category grow without end.
    prior = np.where(truth.any(axis=0), np.log(truth.mean(axis=0) + 1e-9), -1e9)
    guesses = np.zeros(0, np.intp)
    for _ in range(ROUNDS):
        weights = log_softmax(np.log(features.T @ shares + 1).T).T
        logits = (features @ weights + prior).astype(np.float32)
        if np.array_equal(guesses, guesses := logits.argmax(axis=1)):
            break
        shares = softmax(logits) * min(1, UNLABELLED * len(known) / len(logits))
        shares[known] = truth

    lift = np.zeros((stems.shape[1], truth.shape[1]), np.float32)
    lift[chosen] = (weights - weights.mean(axis=1, keepdims=True))[:: len(BINS)]
    return Scores(logits[:size], lift[stem_of[own.indices], guesses[:size].repeat(np.diff(own.indptr))])


def bootstrap(problem: Problem) -> tuple[Ints, Ints]:
    """The documents richest in each category's keywords, for the categories that are short of labels (3.3.2)."""
    hits = problem.documents.counts @ matches(problem.documents.keys, all_seeds(problem))
    nowhere = problem.categories.index(OTHER) if OTHER in problem.categories else -1
    owner = np.where(hits.any(axis=1), hits.argmax(axis=1), nowhere)
    wanted = PICKED - np.bincount(problem.labels, minlength=len(problem.categories)).clip(max=PICKED)
    richest = np.argsort(-hits.max(axis=1), kind="stable")
    rows = np.concatenate([richest[owner[richest] == category][:count] for category, count in enumerate(wanted)])
    return rows, owner[rows]


def mutual_information(present: csr_array, truth: Floats) -> Floats:
    """I(C; W) = Σ_v Σ_c P(c, v) log(P(c, v) / (P(c) P(v))), where v is a word's presence or absence (eq. 7)."""
    categories = truth.mean(axis=0, dtype=float)
    both = present.T @ truth.astype(float) / len(truth)
    total = np.zeros(present.shape[1])
    for joint in (both, categories - both):
        apart = joint.sum(axis=1, keepdims=True) * categories
        total += (joint * np.log(np.divide(joint, apart, out=np.ones_like(joint), where=joint > 1e-12))).sum(axis=1)
    return total.astype(np.float32)


def binned(counts: csr_array) -> csr_array:
    """A feature for each pair of a stem and a band of frequency (3.3.3)."""
    columns = counts.indices * len(BINS) + np.digitize(counts.data, BINS) - 1
    shape = (counts.shape[0], counts.shape[1] * len(BINS))
    return csr_array((np.ones(counts.nnz, np.float32), columns, counts.indptr), shape)


def _stems(problem: Problem) -> Ints:
    """The number of each key's stem. The keys of other languages are stems already."""
    keys = problem.documents.keys
    if problem.language == "en":
        from nltk.stem.snowball import EnglishStemmer

        keys = list(map(EnglishStemmer().stem, keys))
    return np.unique(keys, return_inverse=True)[1]
