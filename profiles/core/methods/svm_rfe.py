"""Recursive feature elimination with a linear SVM (Guyon et al. 2002; Kanhai 2008, figure 6)."""

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_selection import RFE
from sklearn.svm import LinearSVC

from profiles.core.examples import Examples
from wotd.core.arrays import Ints

STEP = 10  # features dropped per round, as in the report's Weka call


def rank(examples: Examples) -> Ints:
    """The last survivors by squared weight, then the others, last eliminated first."""
    width = examples.rows.shape[1]
    if width < 2:
        return np.arange(width)
    search = RFE(LinearSVC(dual=False), n_features_to_select=min(STEP, width), step=STEP)
    search.fit(csr_matrix(examples.rows, dtype=float), examples.positive, sample_weight=examples.weights)
    strength = np.zeros(width)
    strength[search.support_] = search.estimator_.coef_[0] ** 2
    return np.lexsort((-strength.round(10), search.ranking_))
