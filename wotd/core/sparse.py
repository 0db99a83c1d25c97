"""The few operations on sparse matrices that the stages are made of."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wotd.core.arrays import Ints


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


def row_numbers(matrix: csr_array) -> Ints:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def unit(matrix: csr_array) -> csr_array:
    """Rows scaled to length 1. Empty rows stay empty."""
    rows = row_numbers(matrix)
    lengths = np.sqrt(np.bincount(rows, matrix.data**2), dtype=matrix.dtype)
    return csr_array((matrix.data / lengths[rows], matrix.indices, matrix.indptr), shape=matrix.shape)


def strongest(matrix: csr_array, count: int) -> csr_array:
    """The `count` largest values of each row, largest first. Values are positive; ties keep their order."""
    rows = row_numbers(matrix)
    # One integer key sorts several times faster than lexsort: the bits of a positive float are ordered as it is.
    order = np.argsort((rows << 32) - matrix.data.astype(np.float32).view(np.int32), kind="stable")
    kept = order[np.arange(len(rows)) - matrix.indptr[rows] < count]
    starts = np.concatenate([[0], np.minimum(np.diff(matrix.indptr), count).cumsum()])
    return csr_array((matrix.data[kept], matrix.indices[kept], starts), shape=matrix.shape)


def row_lists(matrix: csr_array, values: NDArray[Any] | None = None) -> list[list[Any]]:
    """Each row's columns, or its stretch of `values`."""
    flat = (matrix.indices if values is None else values).tolist()
    return [flat[start:end] for start, end in pairwise(matrix.indptr.tolist())]


def split(groups: Ints) -> list[Ints]:
    """The members of group 0, 1, 2 and so on."""
    members = membership(groups)
    return np.split(members.indices.astype(np.intp), members.indptr[1:])[:-1]


def values_at(matrix: csr_array, rows: Ints, columns: Ints) -> NDArray[Any]:
    matrix.sort_indices()  # or each look-up would read its whole row
    return np.asarray(matrix[rows, columns]) if len(rows) else matrix.data[:0]
