"""How well each method agrees with people (Kanhai 2008, sections 6.2, 6.3 and 8.2)."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import TypeVar

ALPHA = 0.05
PICKED, FAVOURITES = 10, 5

T = TypeVar("T")
Scores = Mapping[str, int]


@dataclass(frozen=True)
class Correlation:
    tau: float
    tau_p: float
    rho: float
    rho_p: float

    @property
    def is_significant(self) -> bool:
        """Only agreement counts."""
        return self.tau > 0 and self.tau_p < ALPHA


@dataclass(frozen=True)
class Agreement:
    tau: float
    rho: float
    significant: float  # the share of pairs of judges


def score(words: Collection[str], picked: Collection[str], favourites: Collection[str]) -> dict[str, int]:
    """One judge's scores: 1 for the ten that they picked from the pool, and 2 for their five best of those."""
    if strangers := sorted({*picked, *favourites} - set(words)):
        raise ValueError(f"“{strangers[0]}” is not among the words to judge.")
    for chosen, wanted, what in ((picked, PICKED, "words"), (favourites, FAVOURITES, "of them as the best")):
        if len(set(chosen)) != min(wanted, len(words)):
            raise ValueError(f"Pick {min(wanted, len(words))} {what}, not {len(set(chosen))}.")
    if strangers := sorted(set(favourites) - set(picked)):
        raise ValueError(f"“{strangers[0]}” is among the best five but not among the ten.")
    return {word: 1 + (word in favourites) for word in picked}


def total(scores: Iterable[Scores]) -> Counter[str]:
    return sum(map(Counter, scores), Counter())


def rank_scores(ranking: Sequence[T]) -> dict[T, int]:
    """10 for a method's first word, down to 1 for its tenth."""
    return {word: PICKED - place for place, word in enumerate(ranking[:PICKED])}


def correlate(
    words: Iterable[str], one: Scores, other: Scores, heads: Mapping[str, str] | None = None
) -> Correlation | None:
    """Kendall's tau-b and Spearman's rho over the pool, or None when a side scores all words alike.

    `heads` gives the synonym class of a word; the scores within a class add up on both sides (section 8.3).
    """
    from scipy.stats import kendalltau, spearmanr

    classes: dict[str, list[str]] = {}
    for word in words:
        classes.setdefault((heads or {}).get(word, word), []).append(word)
    sides = [[sum(side.get(word, 0) for word in members) for members in classes.values()] for side in (one, other)]
    if len(classes) < 3 or any(len(set(side)) < 2 for side in sides):
        return None
    return Correlation(*map(float, (*kendalltau(*sides), *spearmanr(*sides))))


def agreement(words: Sequence[str], judges: Sequence[Scores]) -> Agreement | None:
    """The mean correlation over all pairs of judges (table 14)."""
    pairs = [found for one, other in combinations(judges, 2) if (found := correlate(words, one, other))]
    if not pairs:
        return None
    return Agreement(fmean(p.tau for p in pairs), fmean(p.rho for p in pairs), fmean(p.is_significant for p in pairs))
