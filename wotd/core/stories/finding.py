"""Finds the day's stories: HAC within blocks, then the cut that the learned rule values most."""

import numpy as np
from scipy.sparse import csr_array

from wotd.core.arrays import Ints, Mask
from wotd.core.sparse import unit
from wotd.core.stories.blocks import blocks
from wotd.core.stories.dendrogram import Dendrogram
from wotd.core.stories.measures import MEASURES, agglomerate
from wotd.core.stories.rule import Block, Rule, day_features, shipped_rule

HOUSE_STYLE = 0.3  # of the likeness of two documents from one source


def find_stories(
    weights: csr_array, *, measure: str = "cosine", sources: Ints | None = None, carried: Mask | bool = False
) -> Ints:
    """The story of each row of `document_weights`, or -1 for none. Stories are numbered from 0, largest first.

    A row that was `carried` by several sources is a story even if it stands alone.
    """
    count = weights.shape[0]
    found = clustered_blocks(weights, np.arange(count) if sources is None else sources, measure)
    leaders = cut(found, count, shipped_rule())
    kept = (np.bincount(leaders)[leaders] > 1) | carried
    numbers = np.argsort(np.argsort(-np.bincount(leaders[kept], minlength=len(leaders)), kind="stable"))
    return np.where(kept, numbers[leaders], -1)


def clustered_blocks(weights: csr_array, sources: Ints, measure: str = "cosine") -> list[Block]:
    if measure not in MEASURES:
        raise ValueError(f"There is no story measure {measure!r}. Choose from {', '.join(MEASURES)}.")
    vectors, lengths = unit(weights), np.diff(weights.indptr).astype(np.intp)
    filled = np.flatnonzero(lengths)
    # The more of the day one source writes, the less a shared source explains.
    discounts = HOUSE_STYLE * (1 - np.bincount(sources)[sources] / len(sources))
    found = []
    for block in blocks(vectors[filled]):
        if len(rows := filled[block]) > 1:
            own = vectors[rows]
            cosines = (own @ own.T).toarray()
            cosines *= 1 - (sources[rows, None] == sources[rows]) * discounts[rows]
            np.fill_diagonal(cosines, 1)
            found.append(Block(rows, Dendrogram(agglomerate(weights[rows], cosines, measure)), cosines, lengths[rows]))
    return found


def cut(found: list[Block], count: int, rule: Rule) -> Ints:
    """The first row of each row's story."""
    leaders, day = np.arange(count), day_features(found, count)
    for block in found:
        leaders[block.rows] = block.cut(rule, day)
    return leaders
