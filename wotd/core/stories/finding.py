"""Finds the day's stories: HAC within blocks, then a cut."""

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from wotd.core.corpus import Corpus
from wotd.core.stories.blocks import blocks
from wotd.core.stories.weights import Ints, document_vectors


def find_stories(corpus: Corpus, *, measure: str = "cosine", carried: NDArray[np.bool_] | bool = False) -> Ints:
    """The story of each row, or -1 for a row in none. Stories are numbered from 0, largest first."""
    vectors = document_vectors(corpus)
    leaders = np.arange(len(corpus))
    for rows in blocks(vectors):
        if len(rows) > 1:
            similarity = squareform((vectors[rows] @ vectors[rows].T).toarray(), checks=False)
            groups = fcluster(linkage(np.maximum(1 - similarity, 0), "average"), 0.78, "distance")
            _, first, inverse = np.unique(groups, return_index=True, return_inverse=True)
            leaders[rows] = rows[first[inverse]]
    return _numbered(leaders, carried)


def _numbered(leaders: Ints, carried: NDArray[np.bool_] | bool) -> Ints:
    sizes = np.bincount(leaders, minlength=len(leaders))
    kept = (sizes[leaders] > 1) | carried
    sizes = np.bincount(leaders[kept], minlength=len(leaders))
    numbers = np.empty(len(leaders), np.intp)
    numbers[np.argsort(-sizes, kind="stable")] = np.arange(len(leaders))
    return np.where(kept, numbers[leaders], -1)
