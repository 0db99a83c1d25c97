"""What earlier days say of today's terms."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wotd.core.arrays import Floats, Ints, span_places
from wotd.core.tally import Records

Codes = NDArray[np.uint64]


@dataclass(frozen=True)
class PastDay:
    terms: Records
    words: Records
    totals: dict[int, list[int]]  # documents and occurrences by category id


@dataclass(frozen=True)
class Reference:
    """Sums over the earlier days, with a row per term or word and a column per category."""

    documents: Floats
    occurrences: Floats
    size: Floats  # in documents
    length: Floats  # in occurrences
    words: Floats  # documents, in any category


def gather(days: Iterable[PastDay], terms: Codes, words: Codes, categories: list[int]) -> Reference:
    """Sums the records of these codes, with a column for each of these category ids."""
    width, column = len(categories), np.zeros(max(categories) + 1, np.int64)
    column[categories] = np.arange(width)
    sums = {name: np.zeros(len(terms) * width) for name in ("documents", "occurrences")}
    totals, word_documents = np.zeros((width, 2)), np.zeros(len(words))
    term_order, word_order = np.argsort(terms), np.argsort(words)
    for day in days:
        rows, records = matching(day.terms, terms, term_order)
        for name, total in sums.items():
            np.add.at(total, rows * width + column[records["category"]], records[name].astype(float))
        for category, counts in day.totals.items():
            totals[column[category]] += counts
        rows, records = matching(day.words, words, word_order)
        word_documents[rows] += records["documents"]
    documents, occurrences = (total.reshape(-1, width) for total in sums.values())
    return Reference(documents, occurrences, totals[:, 0], totals[:, 1], word_documents)


def matching(records: Records, codes: Codes, order: Ints) -> tuple[Ints, Records]:
    """The records that have one of these codes, and the place of that code."""
    stored = np.ascontiguousarray(records["code"])
    first, last = (np.searchsorted(stored, codes[order], side) for side in ("left", "right"))
    code, found = span_places(first, last)
    return order[code], records[found]
