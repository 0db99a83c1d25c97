"""The report's six methods. Each ranks the columns of its examples, best first, and may leave some out."""

from collections.abc import Callable

from profiles.core.examples import Examples
from profiles.core.methods import boostexter, information_gain, odds_ratio, relief, ripper, svm_rfe
from wotd.core.arrays import Ints

RANKERS: dict[str, Callable[[Examples], Ints]] = {
    "odds-ratio": odds_ratio.rank,
    "information-gain": information_gain.rank,
    "relief": relief.rank,
    "svm-rfe": svm_rfe.rank,
    "ripper": ripper.rank,
    "boostexter": boostexter.rank,
}
