"""An entity's documents against samples of its peers': the report's experiment (Kanhai 2008, figure 15)."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from profiles.core import evaluation, lists, sampling
from profiles.core.features import Candidates
from profiles.core.judgements import rank_scores
from profiles.core.lists import TEN
from profiles.core.methods import RANKERS
from profiles.core.phrases import short_forms, whole_phrase
from profiles.core.texts import Text, Texts, Vocabulary
from profiles.core.words import Phrase, share_a_word

REPLACES = 0.9  # a pair replaces its word if it marks the entity's documents about as well
DEPTH = 2 * TEN  # entries kept of each ranking, so that ten are left when repeats are gone


@dataclass(frozen=True)
class Word:
    label: str
    spellings: list[str]
    documents: list[int]  # which of the entity's documents hold it


@dataclass(frozen=True)
class Scores:
    f1: list[float]  # one for each fold of each sample
    stability: float
    seconds: float  # of CPU time that the method takes on one fold


class Trial:
    """The entity against one sample. Everything that a fold selects comes from its training documents alone."""

    def __init__(self, texts: Texts, positives: int, heads: dict[Phrase, Phrase]) -> None:
        self.texts, self.heads = texts, heads
        self.positive = positive = np.arange(texts.size) < positives
        self.folds = folds = sampling.training_folds(positives, texts.size - positives)
        self.candidates = candidates = {length: Candidates(texts, positive, length) for length in (1, 2)}
        # These do not refer to self, so that a trial's large arrays are freed as soon as it is done with.
        self.features = cache(lambda length, fold: candidates[length].features(folds[fold]))
        self.whole = cache(lambda phrase, fold: whole_phrase(phrase, texts, folds[fold] & positive))
        self.seconds: dict[tuple[str, int, int], float] = {}
        self.rankings: dict[tuple[str, int, int], list[Phrase]] = {}

    def selection(self, method: str, words: str, fold: int) -> list[Phrase]:
        """A fold's list, followed by its reserve."""
        if words in ("single", "pairs"):
            return self.ranking(method, 1 if words == "single" else 2, fold)
        singles, pairs = self.ranking(method, 1, fold), self.ranking(method, 2, fold)
        if words != "composed":
            return combine(singles, pairs, words, self.heads)
        training = self.folds[fold]

        def strength(phrase: Phrase) -> float:
            """Its correlation with the class, but for a constant factor."""
            held = self.texts.holding(phrase)[training]
            surplus = held[self.positive[training]].sum() - held.sum() * self.positive[training].mean()
            return float(surplus / np.sqrt(max(held.sum() * (~held).sum(), 1)))

        composed = lists.compose(singles, pairs, lambda pair, word: strength(pair) >= REPLACES * strength(word))
        return lists.distinct((self.whole(phrase, fold) for phrase in composed), self.overlap, DEPTH)

    def overlap(self, one: Phrase, other: Phrase) -> bool:
        return self.heads.get(one, one) == self.heads.get(other, other) or share_a_word(one, other)

    def members(self, phrase: Phrase, words: str) -> list[Phrase]:
        if words == "composed":
            return [phrase, *short_forms(phrase, self.texts)]
        in_class = [member for member, head in self.heads.items() if head == phrase and words == "classes"]
        return in_class or [phrase]

    def f1(self, method: str, words: str, fold: int) -> float:
        chosen = self.selection(method, words, fold)[: length_of(words)]
        features = np.array([self.texts.holding(*self.members(phrase, words)) for phrase in chosen]).T
        return evaluation.f1(features, self.positive, self.folds[fold])

    def ranking(self, method: str, length: int, fold: int) -> list[Phrase]:
        if (method, length, fold) not in self.rankings:
            phrases, examples = self.features(length, fold)
            started = time.thread_time()
            ranked = [phrases[column] for column in RANKERS[method](examples)] if phrases else []
            self.seconds[method, length, fold] = time.thread_time() - started
            # RIPPER and BoosTexter may name fewer than ten; the prefilter's order fills the list.
            self.rankings[method, length, fold] = lists.distinct([*ranked, *phrases], share_a_word, DEPTH)
        return self.rankings[method, length, fold]


def length_of(words: str) -> int:
    return 2 * TEN if words == "merged" else TEN


def combine(singles: list[Phrase], pairs: list[Phrase], words: str, heads: dict[Phrase, Phrase]) -> list[Phrase]:
    """The two variants of section 8.3: all twenty entries, or the best ten when synonyms add up their weights."""
    merged = lists.merge(singles[:TEN], pairs[:TEN])
    if words == "merged":
        return merged
    weights = rank_scores(singles) | rank_scores(pairs)
    return [phrase for phrase, _ in lists.group(((p, weights[p]) for p in merged), heads).most_common()]


class Study:
    """`names` are the entity's spellings. `load` gives the texts of some of the `peers`, by their numbers."""

    def __init__(
        self,
        names: Sequence[str],
        documents: Sequence[Text],
        peers: int,
        load: Callable[[Sequence[int]], list[Text]],
        vocabulary: Vocabulary,
    ) -> None:
        self.names, self.documents, self.peers, self.load, self.vocabulary = names, documents, peers, load, vocabulary
        self.trials: dict[tuple[int, ...], Trial] = {}
        self.samples = sampling.profile_samples(peers, len(documents))

    def words(self, method: str, words: str) -> list[Word]:
        trial = self.trial(self.samples[0])
        found = []
        for phrase in self._final(method, words, self.samples):
            members = trial.members(phrase, words)
            spellings = [form for member in members for form in trial.texts.spellings(member, trial.positive)]
            documents = np.flatnonzero(trial.texts.holding(*members) & trial.positive).tolist()
            found += [Word(spellings[0], spellings, documents)] if spellings else []
        return found

    def scores(self, method: str, words: str) -> Scores:
        samples = sampling.stability_samples(self.peers, len(self.documents))
        folds = [(self.trial(sample), fold) for sample in self.samples for fold in range(sampling.FOLDS)]
        lengths = {"single": [1], "pairs": [2]}.get(words, [1, 2])
        return Scores(
            [trial.f1(method, words, fold) for trial, fold in folds],
            evaluation.concordance([self._final(method, words, [sample]) for sample in samples]),
            sum(trial.seconds[method, length, fold] for trial, fold in folds for length in lengths) / len(folds),
        )

    def _final(self, method: str, words: str, samples: list[tuple[int, ...]]) -> list[Phrase]:
        if words in ("merged", "classes"):
            singles, pairs = (self._final(method, kind, samples) for kind in ("single", "pairs"))
            return combine(singles, pairs, words, self.vocabulary.heads)[: length_of(words)]
        trials = [self.trial(sample) for sample in samples]
        votes = lists.vote(trial.selection(method, words, fold) for trial in trials for fold in range(sampling.FOLDS))
        return lists.distinct(votes, trials[0].overlap)

    def trial(self, sample: tuple[int, ...]) -> Trial:
        if sample not in self.trials:
            texts = Texts([*self.documents, *self.load(sample)], self.names, self.vocabulary)
            self.trials[sample] = Trial(texts, len(self.documents), self.vocabulary.heads)
        return self.trials[sample]
