"""The training data that every method takes."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from wotd.core.arrays import Floats, Ints, Mask


@dataclass(frozen=True)
class Examples:
    """Documents as distinct rows of binary features. Most rows repeat, so weighting them makes every method cheap."""

    rows: Mask
    positive: Mask  # the class of each row
    weights: Floats  # the number of documents that it stands for

    @classmethod
    def of(cls, documents: Mask, positive: Mask) -> Self:
        packed = np.ascontiguousarray(np.packbits(np.column_stack([positive, documents]), axis=1))
        _, first, counts = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_index=True, return_counts=True)
        return cls(documents[first], positive[first], counts.astype(float))

    def count(self, positive: bool) -> tuple[Floats, float]:
        """How many documents of a class have each feature, and how many documents it has."""
        side = self.positive == positive
        return self.weights[side] @ self.rows[side], float(self.weights[side].sum())


def best_first(scores: Floats) -> Ints:
    """Columns by falling score. Ties keep the columns' order, and rounding keeps floating-point noise out of it."""
    return np.argsort(-scores.round(10), kind="stable")
