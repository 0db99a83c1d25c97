"""Whether a day's sources can bear one another out."""

import numpy as np

from wotd.core.arrays import Ints

DOMINANT = 0.75  # of the day's documents


def has_one_voice(sources: Ints) -> bool:
    """One source has nearly all the documents, so the rest are too few to confirm what it says."""
    return bool(np.bincount(sources, minlength=1).max() >= DOMINANT * len(sources))
