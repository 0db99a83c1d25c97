"""A document's candidate mentions as stored, and a day's worth of them as columns.

A blob is the number of sentences, a row of `SENTENCE` for each, and then a line of UTF-8 for each mention.
A line is one letter for the kind (a capital if the mention is `unsure`), the spelling, a tab, and the lemmas.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wotd.core.arrays import Ints, Mask, number, number_sorted

SENTENCE = np.dtype([("fingerprint", "<u8"), ("position", "<u4"), ("mentions", "<u4")])
KIND_LETTERS = "abcdefghABCDEFGH"
UNSURE = 8  # added to a kind to find its letter


@dataclass(frozen=True)
class Mentions:
    """The mentions of many documents. A form is a spelling with a kind; forms are numbered in sorted order."""

    documents: int

    # For each mention, in reading order by sentence.
    sentence: Ints
    form: Ints

    # For each form.
    spellings: list[str]  # empty for a figure, date or title, which counts among the words but is never a term
    spelling_numbers: tuple[list[str], Ints]  # the distinct spellings, and each form's place among them
    kinds: NDArray[np.uint8]
    lemmas: list[str]  # of its content words, with spaces between; in a phrase, a name is one word
    unsure: Mask  # its case does not show whether it is a name: "Apple Falls" in a headline, or "kerry" in a blog

    # For each sentence.
    sentence_document: Ints
    sentence_position: Ints  # 0 is the title and its tails; the text starts at 1
    sentence_fingerprint: NDArray[np.uint64]

    @cached_property
    def document(self) -> Ints:
        """Each mention's document."""
        return self.sentence_document[self.sentence]

    def where(self, mask: Mask) -> Self:
        """Keeps the mentions for which `mask` is true. Documents, sentences and forms keep their numbers."""
        return replace(self, sentence=self.sentence[mask], form=self.form[mask])


def pack(documents: int, sentence_document: Ints, sentences: NDArray[np.void], lines: list[str]) -> list[bytes]:
    """A blob for each document, from its rows of `SENTENCE` and the mentions' lines in the order of their sentences."""
    first_sentence = np.searchsorted(sentence_document, np.arange(documents + 1))
    first_line = np.concatenate([[0], np.cumsum(sentences["mentions"], dtype=np.intp)])[first_sentence]
    rows, size = sentences.tobytes(), SENTENCE.itemsize
    return [
        (b - a).to_bytes(4, "little") + rows[a * size : b * size] + "\n".join(lines[c:d]).encode()
        for (a, b), (c, d) in zip(pairwise(first_sentence.tolist()), pairwise(first_line.tolist()), strict=True)
    ]


def unpack(blobs: Sequence[bytes]) -> Mentions:
    """The table of these documents' mentions. An empty blob is a document with none."""
    counts = [int.from_bytes(blob[:4], "little") for blob in blobs]
    ends = [4 + count * SENTENCE.itemsize for count in counts]
    sentences = np.frombuffer(b"".join([blob[4:end] for blob, end in zip(blobs, ends, strict=True)]), SENTENCE)
    texts = (str(blob[end:], "utf-8") for blob, end in zip(blobs, ends, strict=True))
    lines, form = number_sorted(chain.from_iterable(text.split("\n") for text in texts if text))
    fields = "\t".join([line[1:] for line in lines]).split("\t") if lines else []
    letters = np.frombuffer("".join([line[0] for line in lines]).encode(), np.uint8)
    return Mentions(
        documents=len(blobs),
        sentence=np.repeat(np.arange(len(sentences)), sentences["mentions"]),
        form=form,
        spellings=fields[0::2],
        spelling_numbers=number(fields[0::2]),
        kinds=((letters | 32) - ord("a")).astype(np.uint8),
        lemmas=fields[1::2],
        unsure=letters < ord("a"),
        sentence_document=np.repeat(np.arange(len(blobs)), np.array(counts, np.intp)),
        sentence_position=sentences["position"].astype(np.intp),
        sentence_fingerprint=sentences["fingerprint"].copy(),
    )
