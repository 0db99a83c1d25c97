"""Lets a day's documents correct one another, with no labels."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wotd.core.categories.problem import softmax
from wotd.core.vectors import Floats

ROUNDS = 4
SMOOTHING = 2.0  # imaginary documents that use each word at the same rate in every category
DILUTION = 0.025  # the part of the whole day that is mixed into each category, which steadies the small ones
RARE = 0.07  # a category with less than this share of the day's sure documents needs more evidence


def adapt(features: csr_array, logits: Floats, exempt: NDArray[np.bool_] | bool = False) -> tuple[Floats, Floats]:
    """Naive Bayes with EM (Nigam et al. 2000), tied to the first logits, and with each document left out of its counts.

    A new name thus takes the category of the other documents that hold it, and no document can confirm its own guess.
    Doubtful documents also lean away from the categories that the day hardly has, unless those are `exempt`.
    Returns new logits, and what each entry of `features` added to its document's best category.
    """
    size, count = logits.shape
    rows = np.arange(size).repeat(np.diff(features.indptr))
    holders = features.sign().T.tocsr()
    others = holders.sum(axis=1)[:, None] - 1
    by_document = csr_array((features.data, np.arange(features.nnz), features.indptr), dtype=np.float32)
    adapted = logits
    for _ in range(ROUNDS):
        chances = softmax(adapted)
        uses = holders @ chances
        volume = uses.sum(axis=0) / uses.sum() + DILUTION
        lift = ((uses + DILUTION * others) / volume + SMOOTHING).take(features.indices, axis=0)
        lift -= (chances / volume).take(rows, axis=0)
        np.log(lift, out=lift)
        sure = (chances**4).sum(axis=0) + 1
        adapted = logits + by_document @ lift - np.where(exempt, 0, np.log1p(RARE * sure.sum() / sure))
    best = lift[np.arange(len(rows)), adapted.argmax(axis=1)[rows]]
    return adapted, by_document.data * (best - lift @ np.full(count, 1 / count, np.float32))
