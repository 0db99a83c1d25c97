"""The report's measures that need no people: F1, nominal concordance and ANOVA (Kanhai 2008, section 6)."""

from collections.abc import Collection, Hashable, Sequence
from itertools import combinations

import numpy as np
from scipy.stats import f_oneway
from sklearn.svm import LinearSVC

from profiles.core.examples import Examples
from wotd.core.arrays import Mask


def f1(features: Mask, positive: Mask, training: Mask) -> float:
    """The F1, on the documents outside `training`, of a linear SVM trained on those inside."""
    if not features.size:
        return 0.0
    examples = Examples.of(features[training], positive[training])
    svm = LinearSVC(dual=False).fit(examples.rows, examples.positive, sample_weight=examples.weights)
    guess, truth = svm.predict(features[~training]), positive[~training]
    return float(2 * (guess & truth).sum() / (guess.sum() + truth.sum()))


def concordance(lists: Sequence[Collection[Hashable]]) -> float:
    """The words that pairs of lists share, over the most that they could share."""
    pairs = list(combinations(map(set, lists), 2))
    possible = sum(min(len(one), len(other)) for one, other in pairs)
    return sum(len(one & other) for one, other in pairs) / possible if possible else 0.0


def anova(groups: Sequence[Sequence[float]]) -> float | None:
    """The p-value of a one-way ANOVA that the groups have one mean; None when no group varies."""
    return float(f_oneway(*groups).pvalue) if any(np.ptp(group) for group in groups) else None
