"""Which language a document is in, and which of its sentences are in another.

Naive Bayes over each language's commonest words settles nearly everything at once; py3langid, which takes half a
second to load, is asked only about text whose words are in none of the lists.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wotd.core.language.arrays import Ints, Mask
from wotd.core.language.layout import Layout
from wotd.core.language.lexicon import DATA, from_array
from wotd.core.language.tags import Style
from wotd.core.language.tokens import Tokens

# Evidence is in tenths of a power of ten, and a word in lower case counts for this many capitalised ones,
# since names say little of the language around them.
SMALL_WEIGHT = 4
MARGIN = 20 * SMALL_WEIGHT
UNKNOWN_LETTERS = 24


@dataclass(frozen=True)
class Frequencies:
    languages: list[str]
    rows: dict[str, int]  # row 0 is for unknown words
    evidence: csr_array  # how much commoner each word is in each language than the words that missed its list


@cache
def frequencies() -> Frequencies:
    with np.load(DATA / "languages.npz") as data:
        languages, words = from_array(data["languages"]), from_array(data["words"])
        evidence = csr_array(
            (data["evidence"].astype(np.int32), data["columns"], np.cumsum(data["lengths"], dtype=int))
        )
    return Frequencies(languages, dict(zip(words, range(1, len(words) + 1), strict=True)), evidence)


def detect(tokens: Tokens, style: Ints, layout: Layout, documents: int, expected: str) -> tuple[list[str], Mask]:
    """Each document's language, and whether each sentence is in another. Without clear evidence it is `expected`."""
    table = frequencies()
    rows = np.array([table.rows.get(word, 0) for word in tokens.lowered])
    weights = np.where(tokens.small, SMALL_WEIGHT, np.where(tokens.capital & (style >= Style.TITLE), 2, 1))
    counts = csr_array(
        (weights.astype(np.int32), tokens.ids, np.append(np.flatnonzero(tokens.ids == 0)[:-1], len(tokens.ids))),
        shape=(len(layout.texts), len(rows)),
    )
    by_sentence = counts @ table.evidence[rows].toarray()
    members = csr_array(
        (np.ones(len(layout.texts), np.int32), (layout.document, np.arange(len(layout.texts)))),
        shape=(documents, len(layout.texts)),
    )
    by_document = members @ by_sentence
    home = table.languages.index(expected) if expected in table.languages else None
    if home is None:
        return [_identify(layout, document, expected) for document in range(documents)], np.zeros_like(layout.clutter)

    best = np.where(_lead(by_document, home) >= MARGIN, by_document.argmax(1), home)
    languages = [table.languages[column] for column in best.tolist()]
    unknown = np.array([len(word) * (not word.isascii() and word.isalpha()) for word in tokens.words]) * (rows == 0)
    letters = members @ (counts @ unknown) // SMALL_WEIGHT
    for document in np.flatnonzero((best == home) & (letters * 10 > by_document[:, home]) & (letters >= 8)).tolist():
        languages[document] = _identify(layout, document, expected)
    own = by_sentence[np.arange(len(by_sentence)), best[layout.document]]
    return languages, by_sentence.max(1) - own >= MARGIN


def _lead(scores: NDArray[np.int32], column: int) -> NDArray[np.int32]:
    return scores.max(1) - scores[:, column]  # type: ignore[no-any-return]


def _identify(layout: Layout, document: int, expected: str) -> str:
    import py3langid

    first, last = np.searchsorted(layout.document, [document, document + 1])
    scores = dict(py3langid.rank(" ".join(layout.texts[first:last])[:2000]))
    best: str = max(scores, key=scores.__getitem__)
    return best if scores[best] - scores.get(expected, -np.inf) > 10 else expected
