"""What documents are broadly about. Two stories on one subject may share no word, so meanings count too."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from wotd.core import vectors as meanings
from wotd.core.arrays import Floats, Ints
from wotd.core.corpus import Corpus
from wotd.core.sparse import membership, unit

MEANING = 0.6  # its share of a similarity
RELATED = 0.24  # the similarity that files a lone document under a topic
RELATED_BY_WORDS = 0.04  # the same, in a language without word vectors
CHUNK = 2000


@dataclass(frozen=True)
class Subjects:
    """Unit rows of TF-IDF weights and of summed word vectors. The latter have no columns outside English."""

    words: csr_array
    meanings: meanings.Floats

    @classmethod
    def of(cls, corpus: Corpus, vectors: csr_array, language: str) -> Self:
        known = language == meanings.LANGUAGE
        return cls(vectors, meanings.embed(corpus.words) if known else np.zeros((len(corpus), 0), np.float32))

    def __getitem__(self, rows: Ints | slice) -> Self:
        return type(self)(self.words[rows], self.meanings[rows])

    def centroids(self, groups: Ints) -> Self:
        members = membership(groups)
        return type(self)(unit(members @ self.words), meanings.unit(members.astype(np.float32) @ self.meanings))

    def similarity(self, other: Self) -> Floats:
        by_words: Floats = (self.words @ other.words.T).toarray()
        return (1 - MEANING) * by_words + MEANING * (self.meanings @ other.meanings.T)

    def nearest(self, other: Self) -> Ints:
        """Each row's most similar row of `other`, or -1 if none is related."""
        related = RELATED if self.meanings.shape[1] else RELATED_BY_WORDS
        found = np.zeros(len(self.meanings), np.intp)
        for start in range(0, len(found), CHUNK):
            similarity = self[start : start + CHUNK].similarity(other)
            found[start : start + CHUNK] = np.where(similarity.max(axis=1) >= related, similarity.argmax(axis=1), -1)
        return found
