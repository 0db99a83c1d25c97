"""A day's documents as the stages see them: sparse counts over sorted vocabularies."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


def find_key(keys: list[str], key: str) -> int | None:
    """Its place in a sorted list."""
    place = bisect_left(keys, key)
    return place if keys[place : place + 1] == [key] else None


@dataclass(frozen=True)
class Bags:
    """Occurrences, a row per document and a column per key. Keys are sorted, so no result depends on input order."""

    keys: list[str]
    counts: csr_array
    titles: csr_array  # those in the title
    leads: csr_array  # those in the title or the first two sentences

    def find(self, key: str) -> int | None:
        return find_key(self.keys, key)

    def rows(self, rows: NDArray[np.intp]) -> Self:
        return replace(self, counts=self.counts[rows], titles=self.titles[rows], leads=self.leads[rows])


@dataclass(frozen=True)
class Corpus:
    """`words` say what a document is about; `terms` are the things that a reader can be shown.

    A word is the lower-case lemma of a content word, inside a name or phrase or not. A term is a noun, verb,
    adjective, noun phrase or name, with its variants merged. The last three fields run parallel to `terms.keys`.
    """

    words: Bags
    terms: Bags
    kinds: NDArray[np.uint8]  # Kind
    labels: list[str]  # the commonest real spelling of the fullest common form
    spellings: list[str]  # every spelling that was merged into the term, short names too, joined by tabs

    def __len__(self) -> int:
        return int(self.terms.counts.shape[0])

    def words_of(self, term: int) -> set[str]:
        return set(self.terms.keys[term].lower().split("-"))

    def rows(self, rows: NDArray[np.intp]) -> Self:
        return replace(self, words=self.words.rows(rows), terms=self.terms.rows(rows))
