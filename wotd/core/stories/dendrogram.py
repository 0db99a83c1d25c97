"""A binary tree of merges, with sums over the two sides of every merge at once."""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import leaves_list

from wotd.core.arrays import Floats, Ints


class PairSums(NamedTuple):
    small: Floats  # within the smaller side
    large: Floats
    between: Floats


class Dendrogram:
    """Nodes are numbered as in SciPy: the documents, then the merges. In `order`, every node is one stretch."""

    def __init__(self, linkage: Floats) -> None:
        self.count = len(linkage) + 1
        self.order = leaves_list(linkage)
        self.sizes = np.concatenate([np.ones(self.count), linkage[:, 3]]).astype(np.intp)
        left, right = linkage[:, :2].astype(np.intp).T
        starts = np.argsort(self.order).tolist()
        for child in left.tolist():
            starts.append(starts[child])
        self.starts = np.array(starts)
        self.ends = self.starts + self.sizes
        self.small, self.large = np.where(self.sizes[left] <= self.sizes[right], [left, right], [right, left])

    def pair_sums(self, square: Floats) -> PairSums:
        """Sums of a document-by-document matrix over the pairs of each merge, from one summed-area table."""
        table = np.zeros((self.count + 1, self.count + 1))
        table[1:, 1:] = square[self.order][:, self.order]
        table.cumsum(axis=0, out=table).cumsum(axis=1, out=table)

        def between(one: Ints, other: Ints) -> Floats:
            top, bottom, left, right = self.starts[one], self.ends[one], self.starts[other], self.ends[other]
            sums: Floats = table[bottom, right] - table[top, right] - table[bottom, left] + table[top, left]
            return sums

        small, large = self.small, self.large
        return PairSums(between(small, small), between(large, large), between(small, large))

    def means(self, values: Floats) -> tuple[Floats, Floats]:
        """The mean of the documents' values on the smaller and on the larger side of each merge."""
        totals = np.concatenate([[0], values[self.order].cumsum()])
        means = (totals[self.ends] - totals[self.starts]) / self.sizes
        return means[self.small], means[self.large]

    def cut(self, gains: Floats) -> Ints:
        """The cut whose merges gain most in all. Returns the first document of each document's cluster.

        A merge that loses is still made if those above it make up for it.
        """
        whole, best = [0.0] * self.count, [0.0] * self.count
        for small, large, gain in zip(self.small.tolist(), self.large.tolist(), gains.tolist(), strict=True):
            whole.append(whole[small] + whole[large] + gain)
            best.append(max(whole[-1], best[small] + best[large]))
        leaders = np.arange(self.count)
        for node in np.flatnonzero(np.equal(whole, best))[self.count :].tolist():
            members = self.order[self.starts[node] : self.ends[node]]
            leaders[members] = members.min()
        return leaders
