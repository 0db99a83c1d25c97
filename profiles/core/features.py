"""From texts to features: candidate words and pairs, the prefilter, and the phrases that words are part of."""

import numpy as np
from scipy.sparse import csc_array

from profiles.core.examples import Examples, Indices, Mask, best_first
from profiles.core.methods.odds_ratio import log_odds_ratio
from profiles.core.texts import GAP, Texts
from profiles.core.words import Phrase

FEATURES = 200
MIN_SUPPORT = 2  # documents in which a feature stands near the name
WHOLE = 0.7  # a word grows into a phrase that holds this share of its documents
LONGEST = 5


class Candidates:
    """Every content word, or every pair of consecutive ones, and the documents that hold it."""

    def __init__(self, texts: Texts, positive: Mask, length: int) -> None:
        self.texts, self.positive = texts, positive
        if length == 1:
            starts = np.flatnonzero(texts.is_content)
            codes = texts.word[starts]
        else:
            opens = texts.is_content | (texts.is_hyphenated & (texts.word != GAP))  # "far-right"
            starts = np.flatnonzero(opens[:-1] & texts.is_content[1:])
            codes = texts.word[starts] * len(texts.keys) + texts.word[starts + 1]
        # Only a short cut: what is this rare among all positives is too rare in any training fold.
        found, counts = np.unique(codes[positive[texts.document[starts]]], return_counts=True)
        found = found[counts >= MIN_SUPPORT]
        kept = np.isin(codes, found)
        starts, column = starts[kept], np.searchsorted(found, codes[kept])
        self.phrases: list[Phrase] = [
            tuple(texts.keys[word] for word in divmod(code, len(texts.keys))[-length:]) for code in found.tolist()
        ]
        near = texts.is_near[starts]
        self.holders = _incidence(texts.document[starts], column, (texts.size, len(found)))
        self.near = _incidence(texts.document[starts[near]], column[near], (texts.size, len(found)))
        self.by_source = _incidence(texts.sources, np.arange(texts.size), (texts.sources.max() + 1, texts.size))

    def prefilter(self, training: Mask) -> Indices:
        """The best 200 by log odds ratio times support; the report's plain odds ratio keeps the rarest words."""
        positive, negative = (training & self.positive).astype(float), (training & ~self.positive).astype(float)
        hits, support = positive @ self.holders, positive @ self.near
        odds = log_odds_ratio(hits, positive.sum(), negative @ self.holders, negative.sum())
        scores = support * odds * (support >= MIN_SUPPORT) * self._is_shared(positive, hits)
        return best_first(scores)[: min(FEATURES, int((scores > 0).sum()))]

    def examples(self, columns: Indices, training: Mask) -> Examples:
        return Examples.of(self.holders[:, columns].toarray()[training], self.positive[training])

    def _is_shared(self, positive: np.ndarray, hits: np.ndarray) -> Mask:
        """False for a source's own habits (its name, its writers): few of the word's uses are by anyone else."""
        documents = self.by_source.multiply(positive)
        top = (documents @ self.holders).max(axis=0).toarray()
        others_write = 1 - documents.sum(axis=1).max() / positive.sum()
        is_shared: Mask = (hits - top >= hits * others_write / 4) | (others_write < 0.5)
        return is_shared


def _incidence(rows: Indices, columns: Indices, shape: tuple[int, int]) -> csc_array:
    return csc_array((np.ones(len(rows), dtype=bool), (rows, columns)), shape=shape)


def whole_phrase(phrase: Phrase, texts: Texts, documents: Mask) -> Phrase:
    """The longest phrase that these documents nearly always have it in: "York Times" is "New York Times"."""
    starts = texts.starts_in(phrase, documents)
    needed = max(WHOLE * len(set(texts.document[starts].tolist())), MIN_SUPPORT + 1)
    first, last = 0, len(phrase) - 1
    while last - first + 1 < LONGEST:
        for offset in (first - 1, last + 1):
            words = texts.word[starts + offset]
            same = starts[(words == np.bincount(words, minlength=1).argmax()) & (words != GAP)]
            if len(set(texts.document[same].tolist())) >= needed:
                starts, first, last = same, min(first, offset), max(last, offset)
                break
        else:
            break
    # Stop words may stand inside a phrase ("Bank of England"), but not at its ends.
    while first < 0 and (texts.is_content | texts.is_hyphenated)[starts + first].mean() < 0.5:
        first += 1
    while last >= len(phrase) and texts.is_content[starts + last].mean() < 0.5:
        last -= 1
    return tuple(texts.keys[word] for word in texts.word[starts[0] + first : starts[0] + last + 1])
