"""The array types, and the few sparse operations, that every stage uses."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


def incidence(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """A matrix with 1 at each of these places, however often it is listed."""
    matrix = csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape=shape)
    matrix.data[:] = 1
    return matrix


def membership(groups: Ints, count: int = 0) -> csr_array:
    """A row per group, at least `count`, with a 1 for each member, so that a product sums by group. -1 is in none."""
    members = np.flatnonzero(groups >= 0)
    shape = (max(groups.max(initial=-1) + 1, count), len(groups))
    return csr_array((np.ones(len(members)), (groups[members], members)), shape=shape)


def row_sizes(matrix: csr_array) -> Ints:
    """How many entries each row has."""
    return np.asarray(np.diff(matrix.indptr), np.int64)
