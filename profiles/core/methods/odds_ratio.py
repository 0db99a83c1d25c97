"""Odds ratio (Kanhai 2008, figure 2)."""

import numpy as np

from profiles.core.examples import Examples, best_first
from wotd.core.arrays import Floats, Ints


def log_odds_ratio(hits: Floats, positives: float, false_hits: Floats, negatives: float) -> Floats:
    """ln(p (1 - q) / (q (1 - p))), where p and q are the shares of each class that have the feature.

    A share of 0 or 1 has no odds. Both are kept one document of the smaller class away from those ends: were the
    larger class allowed a finer floor, any rare word that it happens to lack would beat the words that matter.
    """
    floor = 1 / (min(positives, negatives) + 2)
    p, q = np.clip(hits / positives, floor, 1 - floor), np.clip(false_hits / negatives, floor, 1 - floor)
    return np.log(p * (1 - q) / (q * (1 - p)))


def scores(examples: Examples) -> Floats:
    return log_odds_ratio(*examples.count(True), *examples.count(False))


def rank(examples: Examples) -> Ints:
    return best_first(scores(examples))
