"""Documents as TF-IDF vectors, and the few sparse operations that the clustering is made of."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from wotd.core.arrays import Floats, Ints, membership
from wotd.core.corpus import Corpus
from wotd.core.kinds import Kind

LEAD = 0.4
NAME = 0.7
IDF_POWER = 0.45  # in full, IDF would mute the very words of the day's largest stories
HEAVIEST = 70  # a long article is cut to these, which makes it more like a lead and quicker to compare


def document_weights(corpus: Corpus) -> csr_array:
    """A column for each word, (1 + ½ ln tf + 0.4 [in the lead] + [in the title]) × idf^0.45, then one for each term.

    Of the terms only names count, at (0.7 + [in the title]) × idf^0.45. They tell look-alike events apart, and join
    "US" to "United States".
    """
    words = corpus.words
    damped = words.counts.astype(np.float64)
    damped.data = 1 + np.log(damped.data) / 2
    names = NAME * (corpus.terms.counts > 0) + (corpus.terms.titles > 0)
    names.data *= corpus.kinds[names.indices] >= Kind.PERSON
    names.eliminate_zeros()
    weights = hstack([damped + LEAD * (words.leads > 0) + (words.titles > 0), names], format="csr")
    weights.data *= (inverse_frequency(weights) ** IDF_POWER)[weights.indices]
    return strongest(weights, HEAVIEST)


def inverse_frequency(matrix: csr_array) -> Floats:
    """log(N / df), with N padded so that a word in every document of a thin day still counts."""
    frequency = np.bincount(matrix.indices, minlength=matrix.shape[1])
    weights: Floats = np.log((matrix.shape[0] + 20) / np.maximum(frequency, 1))
    return weights


def row_numbers(matrix: csr_array) -> Ints:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def unit(matrix: csr_array) -> csr_array:
    """Rows scaled to length 1. Empty rows stay empty."""
    rows = row_numbers(matrix)
    lengths = np.sqrt(np.bincount(rows, matrix.data**2))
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


def values_at(matrix: csr_array, rows: Ints, columns: Ints) -> Floats:
    return np.asarray(matrix[rows, columns], np.float64) if len(rows) else np.zeros(0)
