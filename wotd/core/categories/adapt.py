"""Lets a day's documents correct one another, with no labels."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wotd.core.categories.problem import softmax
from wotd.core.vectors import Floats

ROUNDS = 4
SMOOTHING = 2.0  # imaginary documents that use each word at the same rate in every category
DILUTION = 0.025  # the part of the whole day that is mixed into each category, which steadies the small ones
RARE = 0.07  # a category with less than this share of the day's sure documents needs more evidence
BLOCK = 200_000  # numbers worked on at a time


def adapt(features: csr_array, logits: Floats, exempt: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """Naive Bayes with EM (Nigam et al. 2000), tied to the first logits, and with each document left out of its counts.

    A new name thus takes the category of the other documents that hold it, and no document can confirm its own guess.
    Doubtful documents also lean away from the categories that the day hardly has, unless those are `exempt`.
    Returns new logits, and what each entry of `features` added to its document's best category.
    """
    size, count = logits.shape
    holders = features.sign().T.tocsr()
    others = holders.sum(axis=1)[:, None] - 1
    cuts = np.unique([*np.searchsorted(features.indptr, range(0, features.nnz, BLOCK // count)), size])
    blocks = [(slice(start, end), features[start:end]) for start, end in pairwise(cuts)]
    adapted, support = logits, []
    for last in [False] * (ROUNDS - 1) + [True]:
        chances = softmax(adapted)
        uses = holders @ chances
        volume = uses.sum(axis=0) / uses.sum() + DILUTION
        rates = (uses + DILUTION * others) / volume + SMOOTHING
        sure = np.square(chances * chances).sum(axis=0) + 1
        adapted = logits - np.where(exempt, 0, np.log1p(RARE * sure.sum() / sure))
        for rows, block in blocks:
            sizes, entries = np.diff(block.indptr), np.arange(block.nnz, dtype=block.indptr.dtype)
            lift = np.log(rates.take(block.indices, axis=0) - (chances[rows] / volume).repeat(sizes, axis=0))
            adapted[rows] += csr_array((block.data, entries, block.indptr)) @ lift
            if last:
                best = lift[entries, adapted[rows].argmax(axis=1).repeat(sizes)]
                support.append(block.data * (best - lift @ np.full(count, 1 / count, np.float32)))
    return adapted, np.concatenate(support)
