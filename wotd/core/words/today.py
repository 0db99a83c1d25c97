"""The day's candidate terms, and what is known of the documents that hold them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wotd.core.arrays import Floats, Ints
from wotd.core.corpus import Corpus
from wotd.core.sparse import row_sizes


@dataclass(frozen=True)
class Limits:
    documents: int
    sources: int  # waived on a day that has fewer, or one voice
    log_likelihood: float  # on top of LL_min
    effect: float


@dataclass(frozen=True)
class Scores:
    """For each candidate. One whose score is not positive is no word of the day."""

    score: Floats
    category: Ints
    expected: Floats
    log_likelihood: Floats
    effect: Floats
    telling: NDArray[np.bool_]  # any other may fill a quiet day, but stays off the categories' longer lists


@dataclass(frozen=True)
class Today:
    corpus: Corpus
    candidates: Ints  # columns of corpus.terms
    # For each document.
    categories: Ints
    stories: Ints
    sources: Ints
    carriers: csr_array  # by source: its own, and those of its copies

    def of(self, matrix: csr_array) -> csr_array:
        """A matrix of the corpus, turned to have a row per candidate."""
        return csr_array(matrix[:, self.candidates].T).astype(np.float64)

    @cached_property
    def occurrences(self) -> csr_array:
        return self.of(self.corpus.terms.counts)

    @cached_property
    def holds(self) -> csr_array:
        return self.occurrences.sign()

    @cached_property
    def titles(self) -> csr_array:
        return self.of(self.corpus.terms.titles).sign()

    @cached_property
    def leads(self) -> csr_array:
        return self.of(self.corpus.terms.leads).sign()

    @cached_property
    def documents(self) -> Ints:
        return row_sizes(self.holds)

    @cached_property
    def source_counts(self) -> Ints:
        return row_sizes(self.holds @ self.carriers)

    @cached_property
    def keys(self) -> list[str]:
        return [self.corpus.terms.keys[term] for term in self.candidates.tolist()]
