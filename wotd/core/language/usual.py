"""How common each term is in English news at large, for a site that has no history of its own yet."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wotd.core.language.arrays import find, hashes
from wotd.core.language.lexicon import DATA


def news_rates(keys: Sequence[str]) -> NDArray[np.float64]:
    """Documents that hold each term, per word of `Corpus.words`. A term too rare to be listed counts as seen once."""
    with np.load(DATA / "usual.npz") as data:
        rows, listed = find(np.cumsum(data["steps"], dtype=np.uint32), hashes(keys))
        return np.where(listed, data["documents"][rows], 1) / float(data["words"])
