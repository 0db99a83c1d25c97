"""Distils a sentence-embedding model into a vector for each word."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg
from wordfreq import top_n_list, word_frequency

from wotd.core.categories.seeds import as_keys
from wotd.core.corpus import Bags
from wotd.core.vectors import LANGUAGE, Floats, unit

SIZE = 256  # while the starter model learns
SHIPPED_SIZE, SHIPPED_LEVELS = 128, 15
LEAST_PASSAGES = 4
GENERAL_WORDS = 55_000  # of everyday English, so that the vocabulary is not just one year's news
HALF_WEIGHT = 2e-4  # a word this frequent starts at half length
STIFFNESS = 0.5  # how firmly a word keeps the vector that the teacher gives it alone


def vocabulary(words: Bags) -> list[str]:
    seen = np.flatnonzero(words.counts.count_nonzero(axis=0) >= LEAST_PASSAGES)
    general = as_keys(filter(str.isalpha, top_n_list(LANGUAGE, GENERAL_WORDS, ascii_only=True)), LANGUAGE)
    return sorted({words.keys[n] for n in seen}.union(general))


def columns_for(keys: Sequence[str], given: Sequence[str], values: csr_array) -> csr_array:
    """Moves `values`, whose columns are `given`, to a column for each of `keys`."""
    places = {key: n for n, key in enumerate(keys)}
    pairs = np.array([(n, places[key]) for n, key in enumerate(given) if key in places], np.int32).T
    return values @ csr_array((np.ones(pairs.shape[1], np.float32), tuple(pairs)), (len(given), len(keys)))


def distil(keys: Sequence[str], alone: Floats, features: csr_array, passages: Floats) -> Floats:
    """Vectors V for which features @ V is near the principal components of the teacher's `passages`.

    Ridge regression draws each vector towards the teacher's embedding of the word `alone`, which is all that is known
    of a word that the passages lack.
    """
    centred = passages - passages.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :SIZE]
    targets = unit(centred @ axes)

    commonness = np.array([word_frequency(key, LANGUAGE) for key in keys], np.float32)
    start = unit(alone - alone.mean(axis=0)) * (HALF_WEIGHT / (HALF_WEIGHT + commonness))[:, None]
    summed = features @ start
    start = start @ np.linalg.solve(summed.T @ summed + np.eye(start.shape[1], dtype=np.float32), summed.T @ targets)
    return start + ridge(features, targets - features @ start)


def ridge(features: csr_array, targets: Floats) -> Floats:
    """Solves (XᵀX + λI) V = XᵀY by conjugate gradients, for all columns at once."""
    columns = features.T.tocsr()
    right = columns @ targets
    diagonal = (columns.power(2).sum(axis=1) + STIFFNESS).repeat(targets.shape[1])

    def times(flat: Floats) -> Floats:
        product: Floats = (columns @ (features @ flat.reshape(right.shape))).ravel() + STIFFNESS * flat
        return product

    shape = (right.size, right.size)
    scaling = LinearOperator(shape, lambda flat: flat / diagonal, dtype=np.float32)
    solved: Floats = cg(LinearOperator(shape, times, dtype=np.float32), right.ravel(), maxiter=20, M=scaling)[0]
    return solved.reshape(right.shape)
