"""Cuts a large day into blocks that keep similar documents together, so that HAC never needs a matrix of the day."""

import numpy as np
from scipy.sparse import csr_array

from wotd.core.arrays import Floats, Ints
from wotd.core.sparse import membership, split, strongest, unit

BLOCK = 400  # rows that need no cutting up
LARGEST_BLOCK = 2000
REACH = 4000  # a link may bring together this many rows times its similarity, so a huge story can stay whole
WORDS = 12  # a row looks for its neighbour through its heaviest words,
POSTINGS = 24  # among the rows in which those words are heaviest
ROUNDS = 4


def blocks(vectors: csr_array) -> list[Ints]:
    """Each row joins its nearest neighbour, then each group joins the group with the nearest centroid, and so on."""
    groups = np.arange(vectors.shape[0])
    if len(groups) <= BLOCK:
        return [groups]
    for _ in range(ROUNDS):
        centroids = unit(membership(groups) @ vectors)
        shared = centroids[:, np.bincount(centroids.indices, minlength=centroids.shape[1]) > 1]
        groups = _join(np.bincount(groups).tolist(), *nearest(shared, shared))[groups]
    return split(_pack(np.bincount(groups).tolist())[groups])


def nearest(queries: csr_array, targets: csr_array) -> tuple[Ints, Ints, Floats]:
    """Queries, their approximately nearest targets and the similarities, in linear time. No row finds itself."""
    near = strongest(queries, WORDS) @ strongest(targets.T.tocsr(), POSTINGS)
    rows = np.flatnonzero(np.diff(near.indptr))
    starts, sizes = near.indptr[rows], np.diff(near.indptr)[rows]
    if queries is targets:
        near.data[rows.astype(np.int32).repeat(sizes) == near.indices] = 0
    best = np.maximum.reduceat(near.data, starts)
    tops = np.flatnonzero(near.data == best.repeat(sizes))
    found = tops[np.searchsorted(tops, starts)][best > 0]
    return rows[best > 0], near.indices[found].astype(np.intp), near.data[found]


def _join(sizes: list[int], left: Ints, right: Ints, similarity: Floats) -> Ints:
    """Union-find over the links, strongest first, that refuses a union too large for its link."""
    parents = list(range(len(sizes)))

    def root(group: int) -> int:
        while parents[group] != group:
            parents[group] = parents[parents[group]]
            group = parents[group]
        return group

    order = np.argsort(-similarity, kind="stable")
    limits = np.minimum(similarity[order] * REACH, LARGEST_BLOCK)
    for a, b, limit in zip(left[order].tolist(), right[order].tolist(), limits.tolist(), strict=True):
        a, b = root(a), root(b)
        if a != b and sizes[a] + sizes[b] <= limit:
            parents[b] = a
            sizes[a] += sizes[b]
    return np.unique([root(group) for group in range(len(sizes))], return_inverse=True)[1]


def _pack(sizes: list[int]) -> Ints:
    """Small groups share a block, since every block has a fixed cost."""
    packed = np.zeros(len(sizes), np.intp)
    block = filled = 0
    for group in np.argsort(sizes, kind="stable").tolist():
        if filled and filled + sizes[group] > BLOCK:
            block, filled = block + 1, 0
        packed[group] = block
        filled += sizes[group]
    return packed
