"""Making ten entries of ranked words and pairs (Kanhai 2008, sections 7 and 8.3)."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain

from profiles.core.judgements import rank_scores
from profiles.core.words import Phrase

TEN = 10
Overlap = Callable[[Phrase, Phrase], bool]


def distinct(phrases: Iterable[Phrase], overlap: Overlap, limit: int = TEN) -> list[Phrase]:
    """The first phrases that do not repeat an earlier one."""
    kept: list[Phrase] = []
    for phrase in phrases:
        if not any(overlap(phrase, earlier) for earlier in kept):
            kept.append(phrase)
            if len(kept) == limit:
                break
    return kept


def compose(singles: Sequence[Phrase], pairs: Sequence[Phrase], replaces: Overlap) -> list[Phrase]:
    """The report's composed list, and then the rest as a reserve.

    A pair that `replaces` each top word in it takes their place. Words and pairs share the places left equally.
    """
    places = {phrase: place for ranking in (singles, pairs) for place, phrase in enumerate(ranking)}
    taken: list[Phrase] = []
    fit = [pair for pair in pairs[:TEN] if all(replaces(pair, word) for word in singles[:TEN] if word[0] in pair)]
    for single in singles[:TEN]:
        if pair := next((pair for pair in fit if single[0] in pair), None):
            places[pair] = min(places[pair], places[single])
            taken.append(pair)
    taken = list(dict.fromkeys(taken))
    top = {word for phrase in (*singles[:TEN], *taken) for word in phrase}
    others = [pair for pair in pairs if top.isdisjoint(pair)]
    rest = merge([single for single in singles if not any(single[0] in pair for pair in taken)], others)
    places |= {phrase: place for place, phrase in enumerate(others, len(taken))}
    cut = TEN - len(taken)
    return [*sorted([*taken, *rest[:cut]], key=lambda phrase: (places[phrase], len(phrase))), *rest[cut:]]


def merge(singles: Sequence[Phrase], pairs: Sequence[Phrase]) -> list[Phrase]:
    """The plain merge: a word, a pair, a word, and so on."""
    return [phrase for _, _, phrase in sorted((n, len(p), p) for n, p in chain(enumerate(singles), enumerate(pairs)))]


def vote(rankings: Iterable[Sequence[Phrase]]) -> list[Phrase]:
    """Rank weights summed over folds and samples. Places below the tenth only break ties."""
    total: Counter[Phrase] = Counter()
    reserve: dict[Phrase, float] = {}
    for ranking in rankings:
        total.update(rank_scores(ranking))
        for place, phrase in enumerate(ranking, 1):
            reserve[phrase] = reserve.get(phrase, 0) + 1 / place
    return sorted(reserve, key=lambda phrase: (-total[phrase], -round(reserve[phrase], 9), phrase))


def group(scores: Iterable[tuple[Phrase, int]], heads: Mapping[Phrase, Phrase]) -> Counter[Phrase]:
    """Scores summed within each synonym class, under its first member."""
    total: Counter[Phrase] = Counter()
    for phrase, score in scores:
        total[heads.get(phrase, phrase)] += score
    return total
