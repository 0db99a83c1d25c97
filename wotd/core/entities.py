"""The day's most talked-about names, and the tone of the sentences that name them (Kanhai 2008, section 5)."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from wotd.core.arrays import Ints
from wotd.core.corpus import Corpus
from wotd.core.kinds import Kind
from wotd.core.sentences import sentences
from wotd.core.sources import has_one_voice

OVERALL = 50
PER_CATEGORY = 10
MIN_DOCUMENTS = 2

TONE_LANGUAGES = {"en"}  # those that have a lexicon
TONE_DOCUMENTS = 30
TONE_SENTENCES = 2  # of each document, so that a long one does not decide
NEUTRAL = 0.05  # VADER's own threshold
LONGEST_SENTENCE = 600  # characters; VADER's time grows with the square of a sentence
WORD = re.compile(r"[a-z]+")
OTHER_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+(?: [A-Z]\w+)*")


@dataclass(frozen=True)
class Ranked:
    term: int
    rank: int  # among all of the day's names
    category: int  # that of most of its documents
    rows: Ints
    sources: int


def rank(corpus: Corpus, categories: Ints, sources: Ints) -> list[Ranked]:
    """The leading names overall and in each category: by documents, then sources, then headlines, then key.

    On a day with several sources, a name that only one of them prints is not what people are talking about.
    """
    counts = corpus.terms.counts
    terms = np.flatnonzero((corpus.kinds >= Kind.PERSON) & (counts.count_nonzero(axis=0) >= MIN_DOCUMENTS))
    if not len(terms):
        return []
    holders = counts[:, terms].tocsc()
    holders.eliminate_zeros()
    documents = np.diff(holders.indptr)
    owner = np.repeat(np.arange(len(terms)), documents)
    width = sources.max() + 1
    spread = np.bincount(np.unique(owner * width + sources[holders.indices]) // width)
    by_category = np.zeros((len(terms), categories.max() + 1), np.int64)
    np.add.at(by_category, (owner, categories[holders.indices]), 1)
    category = by_category.argmax(axis=1).tolist()

    order = np.lexsort((-corpus.terms.titles[:, terms].count_nonzero(axis=0), -spread, -documents))
    if len(np.unique(sources)) > 2 and not has_one_voice(sources):
        order = order[spread[order] > 1]
    ranked = []
    taken: Counter[int] = Counter()
    for place, name in enumerate(order.tolist(), 1):
        taken[category[name]] += 1
        if place <= OVERALL or taken[category[name]] <= PER_CATEGORY:
            rows = holders.indices[holders.indptr[name] : holders.indptr[name + 1]]
            ranked.append(Ranked(int(terms[name]), place, category[name], rows, int(spread[name])))
    return ranked


def tone_sample(rows: Ints) -> Ints:
    """Documents spread evenly over the day."""
    return rows.take(np.linspace(0, len(rows) - 1, min(len(rows), TONE_DOCUMENTS)).astype(np.intp))


def tone(spellings: Iterable[str], documents: Iterable[tuple[str, str]]) -> tuple[float, float] | None:
    """The shares of positive and of negative sentences among those of the (title, text) pairs that name an entity."""
    names = sorted(spellings, key=lambda name: (-len(name), name))
    scores = [_valence(line) for parts in documents for line in islice(_naming(names, parts), TONE_SENTENCES)]
    if not scores:
        return None
    return sum(s >= NEUTRAL for s in scores) / len(scores), sum(s <= -NEUTRAL for s in scores) / len(scores)


def _naming(names: list[str], parts: tuple[str, str]) -> Iterator[str]:
    """The sentences that hold a name, with "it" in its place: Taylor Swift is not praised by being swift."""
    for paragraph in (line for part in parts for line in part.splitlines()):
        if present := [name for name in names if name in paragraph]:
            pattern = re.compile(rf"(?:{'|'.join(map(re.escape, present))})(?!\w)")
            # Splitting is the cost, and a whole article may be one paragraph.
            places = [found.start() for found in islice(pattern.finditer(paragraph), 2 * TONE_SENTENCES)] or [0]
            for sentence in sentences(paragraph[max(places[0] - LONGEST_SENTENCE, 0) : places[-1] + LONGEST_SENTENCE]):
                if found := pattern.search(sentence):
                    start = max(0, found.start() - LONGEST_SENTENCE // 2)
                    yield pattern.sub("it", sentence[start : start + LONGEST_SENTENCE])


def _valence(sentence: str) -> float:
    """Other names go too (the Supreme Court, the United States), unless a headline's capitals hide which they are."""
    words = sentence.split()
    if 2 * sum(map(str.islower, words)) > len(words):
        sentence = OTHER_NAME.sub("it", sentence)
    if _vader().lexicon.keys().isdisjoint(WORD.findall(sentence.lower())):
        return 0
    return float(_vader().polarity_scores(sentence.replace("’", "'"))["compound"])


@cache
def _vader() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()
