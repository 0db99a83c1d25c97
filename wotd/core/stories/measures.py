"""HAC over one block of documents, by cosine or by one of the 2007 report's measures (2.5.1)."""

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist, squareform

from wotd.core.arrays import Floats

MEASURES = ("cosine", "jaccard", "chi-squared", "canberra", "chord", "euclidean", "centroid")


def agglomerate(weights: csr_array, cosines: Floats, measure: str) -> Floats:
    """SciPy's linkage matrix, given the documents' TF-IDF weights and the cosines between them.

    Average linkage is s(c₁ ∪ c₂, c₃) = (s(c₁, c₃)·|c₁| + s(c₂, c₃)·|c₂|) / (|c₁| + |c₂|). "centroid" instead merges
    the two clusters whose mean unit vectors are nearest.
    """
    method = "centroid" if measure == "centroid" else "average"
    merges: Floats = linkage(distances(weights, cosines, measure), method)
    return merges


def distances(weights: csr_array, cosines: Floats, measure: str) -> Floats:
    """In SciPy's condensed form."""
    if measure == "cosine":
        return _condensed(1 - cosines)
    if measure in ("chord", "centroid"):
        return np.sqrt(_condensed(2 - 2 * cosines))
    dense = weights[:, np.union1d(weights.indices, [0])].toarray()
    if measure == "chi-squared":
        from sklearn.metrics.pairwise import additive_chi2_kernel

        return _condensed(-additive_chi2_kernel(dense / dense.sum(axis=1, keepdims=True).clip(1e-9)))
    found: Floats = pdist(dense > 0 if measure == "jaccard" else dense, measure)
    return found


def _condensed(square: Floats) -> Floats:
    condensed: Floats = np.maximum(squareform(square, checks=False), 0)
    return condensed
