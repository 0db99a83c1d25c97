"""How surprising a count is against a reference: the 2007 report, section 2.4."""

import numpy as np
from numpy.typing import ArrayLike

from wotd.core.arrays import Floats


def log_likelihood(observed: ArrayLike, size: ArrayLike, reference: ArrayLike, reference_size: ArrayLike) -> Floats:
    """Rayson and Garside's G² (eq. 10), 2 Σ Oᵢ ln(Oᵢ/Nᵢ · ΣN/ΣO), made negative for a term that is under-used."""
    a, n, b, m = (np.asarray(value, np.float64) for value in (observed, size, reference, reference_size))
    with np.errstate(divide="ignore", invalid="ignore"):
        rate = (a + b) / (n + m)
        parts = np.where(a > 0, a * np.log(a / n / rate), 0) + np.where(b > 0, b * np.log(b / m / rate), 0)
    signed: Floats = np.where(a * m >= b * n, 2, -2) * np.abs(parts)
    return signed


def minimum_log_likelihood(size: ArrayLike, reference_size: ArrayLike) -> Floats:
    """LL_min (eq. 13): the score of a term seen once today and never in the reference."""
    return log_likelihood(1, size, 0, reference_size)
