"""BoosTexter: AdaBoost.MH with real-valued predictions (Schapire and Singer 2000; Kanhai 2008, figure 10).

With two classes, a document's weights for both labels stay equal, so one weight per document is enough.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from profiles.core.examples import Examples, best_first
from wotd.core.arrays import Ints

ROUNDS = 100


class Stump(NamedTuple):
    feature: int
    absent: float  # its vote for the positive class on a document without the feature
    present: float
    z: float  # the factor by which it shrinks the training loss


def boost(examples: Examples, rounds: int = ROUNDS) -> Iterator[Stump]:
    """Each round takes the feature with the least Z = 2 (sqrt(U0+ U0-) + sqrt(U1+ U1-)) and reweighs the documents."""
    positive, columns = examples.positive, np.ascontiguousarray(examples.rows.T)
    # One product gives every U1 and, from the added row of ones, each class's total.
    everything = np.vstack([columns, np.ones_like(positive)])
    by_class = csr_array(np.vstack([everything & positive, everything & ~positive])).astype(float)
    sign = np.where(positive, 1.0, -1.0)
    smoothing = 1 / (2 * examples.weights.sum())
    distribution = examples.weights / examples.weights.sum()
    for _ in range(rounds):
        sums = (by_class @ distribution).reshape(2, -1)
        present = sums[:, :-1]
        absent = np.maximum(sums[:, -1:] - present, 0)
        z = 2 * (np.sqrt(absent[0] * absent[1]) + np.sqrt(present[0] * present[1]))
        feature = int(z.argmin())
        votes = [0.5 * np.log((u[0, feature] + smoothing) / (u[1, feature] + smoothing)) for u in (absent, present)]
        distribution = distribution * np.exp(-sign * np.where(columns[feature], votes[1], votes[0]))
        shrunk = distribution.sum()
        distribution /= shrunk
        yield Stump(feature, votes[0], votes[1], shrunk)


def rank(examples: Examples) -> Ints:
    """A feature weighs as much as its rounds lowered the loss; one that votes against the entity is left out."""
    gain, vote = np.zeros((2, examples.rows.shape[1]))
    # What the classes' sizes alone explain would otherwise be credited to whichever feature comes first.
    share = np.average(examples.positive, weights=examples.weights)
    baseline = np.log(2 * np.sqrt(share * (1 - share)))
    for stump in boost(examples):
        gain[stump.feature] += baseline - np.log(stump.z)
        vote[stump.feature] += stump.present - stump.absent
        baseline = 0
    order = best_first(gain)
    return order[vote[order] > 0]
