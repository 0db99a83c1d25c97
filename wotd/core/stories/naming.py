"""Gives each story its label and its headline, neither of which depends on a category."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from textwrap import shorten

import numpy as np
from scipy.sparse import csr_array

from wotd.core.arrays import Ints
from wotd.core.corpus import Corpus
from wotd.core.hidden import Hidden
from wotd.core.sparse import membership, row_lists, strongest
from wotd.core.stories.centres import by_centrality, centres
from wotd.core.stories.clauses import WIDEST
from wotd.core.stories.labels import Labeller, capitalised
from wotd.core.stories.topics import leading_terms, slug_line

STORY_WORDS = 16


@dataclass(frozen=True)
class Stories:
    numbers: Ints  # each document's story, or -1
    labels: list[str]  # empty where nothing would do
    headlines: Ints  # each story's most central document


class FreeLabels:
    """Gives out no label twice, and none that has a term whose key is `hidden`."""

    def __init__(self, hidden: Collection[str], taken: Iterable[str] = ()) -> None:
        self.hidden = Hidden([(key, False) for key in hidden])
        self.taken = {"", *map(str.casefold, taken)}

    def first(self, options: Iterable[str], headline: str) -> str:
        """Takes the first option that is free, or else the headline's opening. Empty if that is not free either."""
        opening = (shorten(text, WIDEST, placeholder="…").lstrip("…") for text in [headline])
        return self.take(label for label in chain(options, opening) if not self.hidden.occur_in(label))

    def take(self, options: Iterable[str]) -> str:
        label = next((label for label in options if label.casefold() not in self.taken), "")
        self.taken.add(label.casefold())
        return label


def name_stories(
    corpus: Corpus, vectors: csr_array, numbers: Ints, titles: list[str], language: str, hidden: Collection[str] = ()
) -> Stories:
    """`titles` has a document's opening words if it has no title. The larger story gets a label that two want."""
    middles = centres(corpus, vectors, numbers)
    members, heaviest = by_centrality(corpus, vectors, numbers, middles, titles), strongest(middles, STORY_WORDS)
    labeller, free = Labeller(corpus, language), FreeLabels(hidden)

    def options(rows: list[int], words: list[int], weights: list[float], terms: list[int]) -> Iterator[str]:
        shares = {corpus.words.keys[word]: weight / weights[0] for word, weight in zip(words, weights, strict=True)}
        yield from labeller.options([titles[row] for row in rows], shares, terms)
        yield capitalised(slug_line(corpus, terms))

    leading = leading_terms(corpus, membership(numbers), numbers)
    found = map(options, members, row_lists(heaviest), row_lists(heaviest, heaviest.data), leading)
    headlines = [rows[0] for rows in members]
    labels = [free.first(own, titles[row]) for own, row in zip(found, headlines, strict=True)]
    return Stories(numbers, labels, np.array(headlines, np.intp))
