"""The default method."""

import numpy as np
from scipy.sparse import csr_array

from wotd.core.categories.adapt import adapt
from wotd.core.categories.problem import OTHER, Problem, Scores
from wotd.core.categories.seeds import all_seeds, matches


def score(problem: Problem) -> Scores:
    counts = problem.documents.counts.astype(np.float32).log1p()
    rarity = np.log((counts.shape[0] + 2) / (np.bincount(counts.indices, minlength=counts.shape[1]) + 1))
    features = csr_array(counts * rarity.astype(np.float32))
    features.data /= np.sqrt(features.power(2).sum(axis=1)).repeat(np.diff(features.indptr))
    logits = 12 * features @ matches(problem.documents.keys, all_seeds(problem))
    logits += 0.1 * (np.array(problem.categories) == OTHER)
    return Scores(*adapt(features, logits))
