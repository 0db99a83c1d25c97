"""Which language a document is in, and which of its sentences are in another.

Naive Bayes over each language's commonest words settles nearly everything at once; py3langid, which takes half a
second to load, is asked only about text whose words are in none of the lists.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wotd.core.arrays import Ints, Mask
from wotd.core.language.arrays import after, find, hashes
from wotd.core.language.layout import Layout
from wotd.core.language.lexicon import DATA, english, from_array
from wotd.core.language.tags import Style
from wotd.core.language.tokens import Tokens

# Evidence is in tenths of a power of ten, and a word in lower case counts for this many capitalised ones,
# since names say little of the language around them.
SMALL_WEIGHT = 4
MARGIN = 20 * SMALL_WEIGHT
ALIEN_LETTERS = 8 * SMALL_WEIGHT  # in unlisted words that are not plain ASCII, before py3langid is asked
LANGID_MARGIN = 10


@dataclass(frozen=True)
class Frequencies:
    languages: list[str]
    hashes: NDArray[np.uint32]  # of the words, sorted
    evidence: csr_array  # how much commoner each word is in each language than those that missed its list

    def of(self, words: Sequence[str]) -> NDArray[np.int32]:
        """A row for each word, and a column for each language."""
        rows, listed = find(self.hashes, hashes(words))
        evidence: NDArray[np.int32] = self.evidence[rows].toarray() * listed[:, None]
        return evidence


@cache
def frequencies() -> Frequencies:
    with np.load(DATA / "languages.npz") as data:
        cells = (data["evidence"].astype(np.int32), data["columns"], np.cumsum(data["lengths"], dtype=np.int32))
        return Frequencies(from_array(data["languages"]), np.cumsum(data["steps"], dtype=np.uint32), csr_array(cells))


def detect(tokens: Tokens, style: Ints, layout: Layout, expected: str) -> tuple[list[str], Mask]:
    """Each document's language, and whether each sentence is in another. Without clear evidence it is `expected`."""
    table, firsts = frequencies(), np.flatnonzero(np.diff(layout.document, prepend=-1))
    if expected not in table.languages:
        return [_identify(layout, i, expected) for i in range(len(firsts))], np.zeros_like(layout.clutter)

    evidence, counts, home = table.of(tokens.lowered), _counts(tokens, style), table.languages.index(expected)
    by_sentence = counts @ evidence
    by_document = np.add.reduceat(by_sentence, firsts)
    best = np.where(by_document.max(1) - by_document[:, home] >= MARGIN, by_document.argmax(1), home)
    languages = [table.languages[column] for column in best.tolist()]

    alien = tokens.passes(str.isalpha) & ~tokens.passes(str.isascii)
    letters = np.add.reduceat(counts @ (tokens.lengths * (alien & ~evidence.any(1))), firsts)
    unsure = (best == home) & (letters >= ALIEN_LETTERS) & (letters * SMALL_WEIGHT > by_document[:, home])
    for document in np.flatnonzero(unsure).tolist():
        languages[document] = _identify(layout, document, expected)
    own = by_sentence[np.arange(len(by_sentence)), best[layout.document]]
    return languages, by_sentence.max(1) - own >= MARGIN


def _counts(tokens: Tokens, style: Ints) -> csr_array:
    """The weight of each word (column) in each sentence (row)."""
    weights = np.where(tokens.capital, np.where(style >= Style.TITLE, 2, 1), SMALL_WEIGHT).astype(np.int32)
    particle = tokens.among(english().particles)
    weights[particle & after(tokens.capital | (particle & after(tokens.capital)))] = 0  # "Ursula von der Leyen"
    breaks = np.flatnonzero(tokens.ids == 0)
    return csr_array((weights[:-1], tokens.ids[:-1], breaks), shape=(len(breaks) - 1, len(tokens.words)))


def _identify(layout: Layout, document: int, expected: str) -> str:
    import py3langid

    first, last = np.searchsorted(layout.document, [document, document + 1])
    scores = dict(py3langid.rank(" ".join(layout.texts[first:last])[:2000]))
    best: str = max(scores, key=scores.__getitem__)
    return best if scores[best] > scores.get(expected, -np.inf) + LANGID_MARGIN else expected
