"""From texts to features: candidate words and pairs, and the prefilter."""

import numpy as np

from profiles.core.examples import Examples, best_first
from profiles.core.methods.odds_ratio import log_odds_ratio
from profiles.core.texts import Texts
from profiles.core.words import Phrase
from wotd.core.arrays import Ints, Mask
from wotd.core.sparse import incidence

FEATURES, FEWEST = 200, 30
MIN_SUPPORT = 2  # documents in which a feature stands near the name
PREFIX = 0.8  # a word that is this often followed by a hyphen is no word by itself: "anti"
COMMON = 0.6  # times the root of the number of positives: the support asked of all but the best few
NEAR = 0.4  # and their least share of those that hold it, as a long article is about many things


class Candidates:
    """Every content word, or every pair of consecutive ones, and the documents that hold it."""

    def __init__(self, texts: Texts, positive: Mask, length: int) -> None:
        self.texts, self.positive = texts, positive
        if length == 1:
            is_prefix = np.bincount(texts.word, texts.is_hyphenated) > PREFIX * np.bincount(texts.word)
            starts = np.flatnonzero(texts.is_content & ~is_prefix[texts.word])
            codes = texts.word[starts]
        else:
            starts = np.flatnonzero((texts.can_open[:-1] & texts.is_content[1:]) | texts.is_hyphenated[:-1])
            codes = texts.word[starts] * len(texts.keys) + texts.word[starts + 1]
        # Only a short cut: what is this rare among all positives is too rare in any training fold.
        found, counts = np.unique(codes[positive[texts.document[starts]]], return_counts=True)
        found = found[counts >= MIN_SUPPORT]
        kept = np.isin(codes, found)
        starts, column = starts[kept], np.searchsorted(found, codes[kept])
        self.phrases: list[Phrase] = [
            tuple(texts.keys[word] for word in divmod(code, len(texts.keys))[-length:]) for code in found.tolist()
        ]
        # A word that an article uses once, in passing, says nothing of what the article is about.
        _, use, uses = np.unique(texts.document[starts] * len(found) + column, return_inverse=True, return_counts=True)
        near = texts.is_near[starts] & (texts.stands_out[starts] | (uses[use] > 1))
        self.holders = incidence(texts.document[starts], column, (texts.size, len(found))).astype(bool).tocsc()
        self.near = incidence(texts.document[starts[near]], column[near], (texts.size, len(found)))
        self.by_source = incidence(texts.sources, np.arange(texts.size), (texts.sources.max() + 1, texts.size))

    def prefilter(self, training: Mask) -> Ints:
        """The best 200 by log odds ratio times support; the report's plain odds ratio keeps the rarest words."""
        positive, negative = (training & self.positive).astype(float), (training & ~self.positive).astype(float)
        hits, support = positive @ self.holders, positive @ self.near
        odds = log_odds_ratio(hits, positive.sum(), negative @ self.holders, negative.sum())
        scores = support * odds * (support >= np.maximum(MIN_SUPPORT, NEAR * hits)) * self._is_shared(positive, hits)
        ranked = best_first(scores)[: np.count_nonzero(scores > 0)]
        # Once a few words cover most documents, a method would fill its list with words that fit stray ones.
        is_common = support[ranked] >= COMMON * np.sqrt(positive.sum())
        return ranked.compress(is_common | (np.arange(len(ranked)) < FEWEST))[:FEATURES]

    def features(self, training: Mask) -> tuple[list[Phrase], Examples]:
        columns = self.prefilter(training)
        examples = Examples.of(self.holders[:, columns].toarray()[training], self.positive[training])
        return [self.phrases[column] for column in columns], examples

    def _is_shared(self, positive: np.ndarray, hits: np.ndarray) -> Mask:
        """False for a source's own habits (its name, its writers): few of the word's uses are by anyone else."""
        documents = self.by_source.multiply(positive)
        top = (documents @ self.holders).max(axis=0).toarray()
        others_write = 1 - documents.sum(axis=1).max() / positive.sum()
        is_shared: Mask = (hits - top >= hits * others_write / 4) | (others_write < 0.5)
        return is_shared
