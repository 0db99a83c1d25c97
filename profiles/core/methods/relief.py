"""Relief (Kanhai 2008, figure 4), with the ten neighbours of the ReliefF that the report ran."""

import numpy as np
from scipy.sparse import csr_array

from profiles.core.examples import Examples, best_first
from wotd.core.arrays import Floats, Ints

NEIGHBOURS = 10
BLOCK = 512  # rows whose distances are held at a time


def scores(examples: Examples, neighbours: int = NEIGHBOURS) -> Floats:
    """The mean, over all documents, of a feature's difference to the nearest misses less that to the nearest hits."""
    total = np.zeros(examples.rows.shape[1])
    for side in (examples.positive, ~examples.positive):
        others = examples.rows[side].astype(np.float32)
        for start in range(0, len(side), BLOCK):
            block = slice(start, start + BLOCK)
            rows, is_hit = examples.rows[block].astype(np.float32), side[block]
            distances = rows.sum(axis=1)[:, None] + others.sum(axis=1) - 2 * rows @ others.T
            shares = _nearest(distances, examples.weights[side], is_hit, neighbours)
            differences = rows * shares.sum(axis=1)[:, None] + (1 - 2 * rows) * (shares @ others)
            total += (np.where(is_hit, -1, 1) * examples.weights[block]) @ differences
    return total / float(examples.weights.sum())


def _nearest(distances: np.ndarray, weights: Floats, includes_self: np.ndarray, neighbours: int) -> csr_array:
    """Each row's neighbours, as shares that sum to one. Documents tied for the last places split them evenly."""
    last = min(neighbours, distances.shape[1] - 1)
    row, column = np.nonzero(distances <= np.partition(distances, last, axis=1)[:, last, None])
    ring = distances[row, column].astype(np.intp)
    documents = weights[column] - (includes_self[row] & (ring == 0))
    in_ring = np.zeros((len(distances), ring.max() + 1))
    np.add.at(in_ring, (row, ring), documents)
    taken = np.diff(np.minimum(in_ring.cumsum(axis=1), neighbours), prepend=0)
    share = taken / np.maximum(in_ring, 1) / np.maximum(taken.sum(axis=1, keepdims=True), 1)
    return csr_array((documents * share[row, ring], (row, column)), shape=distances.shape)


def rank(examples: Examples) -> Ints:
    return best_first(scores(examples))
