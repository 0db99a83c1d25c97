"""The shipped English model: weights for words and phrases, plus a small network over the word vectors.

`wotd.training.categories` makes it.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_array, hstack

from wotd.core.corpus import Corpus
from wotd.core.vectors import Floats, Table, damped, embed

PATH = Path(__file__).with_name("starter.npz")
IN_TITLE, PHRASE = "^", "+"  # what marks these kinds of feature among the plain words
HEADLINE, LONGER = 6, 14  # distinct words; between these lengths the two sets of weights are blended


@dataclass(frozen=True)
class Model:
    weights: Table  # a column for each of BUILT_IN in a headline, and then for each in a longer text
    hidden: Floats  # in both layers, the last row is the bias
    output: Floats

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(Table.read(path), saved["hidden"], saved["output"])

    def write(self, path: Path) -> None:
        self.weights.write(path, hidden=self.hidden, output=self.output)

    def logits(self, corpus: Corpus) -> Floats:
        keys, values = features(corpus)
        hidden = embed(corpus.words) @ self.hidden[:-1]
        hidden += self.hidden[-1]
        headline, longer = np.hsplit(values @ self.weights.rows(keys), 2)
        longer += hidden.clip(0, out=hidden) @ self.output[:-1] + self.output[-1]
        length = np.interp(corpus.words.counts.count_nonzero(axis=1), (HEADLINE, LONGER), (0, 1)).astype(np.float32)
        logits: Floats = headline + length[:, None] * (longer - headline)
        return logits

    def word_weights(self, words: list[str]) -> Floats:
        return self.weights.rows(words)[:, : self.output.shape[1]]


@cache
def shipped() -> Model:
    return Model.read(PATH)


def features(corpus: Corpus) -> tuple[list[str], csr_array]:
    """The words' frequencies, and on the same scale the title's words and the terms of several words."""
    words, terms = corpus.words, corpus.terms
    titled = np.flatnonzero(words.titles.count_nonzero(axis=0)).tolist()
    phrases = [n for n in np.flatnonzero(terms.counts.count_nonzero(axis=0)).tolist() if "-" in terms.keys[n]]
    keys = [*words.keys, *(IN_TITLE + words.keys[n] for n in titled), *(PHRASE + terms.keys[n] for n in phrases)]
    plain = damped(words)
    values = hstack([plain, 0.7 * words.titles[:, titled].sign(), 0.7 * damped(terms)[:, phrases]], "csr", np.float32)
    values.data /= np.sqrt(plain.power(2).sum(axis=1)).clip(0.5).repeat(np.diff(values.indptr))
    return keys, values
