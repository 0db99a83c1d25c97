"""Finds exact and near copies: one wire story at many outlets, or an article and its update."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wotd.core.arrays import Ints, compact, number
from wotd.core.kinds import Kind
from wotd.core.language import Mentions
from wotd.core.sparse import incidence

SIMILARITY = 0.75  # the Jaccard similarity of two copies' words
TITLE_SHARE = 0.5  # of each title must occur in the other document, or a shared footer would make copies
FEWEST_WORDS = 5  # a shorter document has only exact copies
BANDS, BAND_ROWS = 8, 3  # MinHash proposes 99% of the pairs at SIMILARITY


def find_originals(mentions: Mentions, digests: Sequence[str]) -> Ints:
    """For each document, the first row that it is a copy of, or its own. Equal digests mean equal text."""
    first: dict[str, int] = {}
    originals = np.array([first.setdefault(digest, row) for row, digest in enumerate(digests)], np.int64)
    mentions = mentions.where(mentions.kinds[mentions.form] != Kind.PHRASE)
    forms, form = compact(mentions.form)
    lemmas, lemma_of_form = number(map(mentions.lemmas.__getitem__, forms.tolist()))
    document, lemma, shape = mentions.document, lemma_of_form[form], (mentions.documents, len(lemmas))
    in_title = opening(mentions)
    words, titles = incidence(document, lemma, shape), incidence(document[in_title], lemma[in_title], shape)
    later, earlier = candidates(words)
    copies = alike(words, titles, later, earlier)
    np.minimum.at(originals, later[copies], earlier[copies])
    while (originals != originals[originals]).any():
        originals = originals[originals]
    return originals


def opening(mentions: Mentions) -> NDArray[np.bool_]:
    """Which mentions are in their document's title or, if it has none, in its first sentence."""
    position = mentions.sentence_position[mentions.sentence]
    titled = np.bincount(mentions.document[position == 0], minlength=mentions.documents) > 0
    first: NDArray[np.bool_] = position == np.where(titled, 0, 1)[mentions.document]
    return first


def candidates(words: csr_array) -> tuple[Ints, Ints]:
    """Pairs each row with the first and the previous row of each MinHash bucket, which keeps the work linear."""
    rows = np.flatnonzero(np.diff(words.indptr) >= FEWEST_WORDS)
    long, random, pairs = words[rows], np.random.default_rng(0), []
    for _ in range(BANDS):
        bucket = np.zeros(len(rows), np.uint64)
        for ranks in random.integers(2**32, size=(BAND_ROWS, words.shape[1]), dtype=np.uint32):
            bucket = bucket * np.uint64(2**21 + 1) + np.minimum.reduceat(ranks[long.indices], long.indptr[:-1])
        order = np.argsort(bucket, kind="stable")
        start = np.searchsorted(bucket[order], bucket[order])
        later = np.flatnonzero(start < np.arange(len(rows)))
        pairs += [order[later] * len(rows) + order[earlier] for earlier in (start[later], later - 1)]
    later, earlier = np.divmod(np.unique(np.concatenate(pairs)), max(len(rows), 1))
    return rows[later], rows[earlier]


def alike(words: csr_array, titles: csr_array, a: Ints, b: Ints) -> NDArray[np.bool_]:
    one, other = words[a], words[b]
    shared = one.multiply(other).sum(axis=1)
    same: NDArray[np.bool_] = shared >= SIMILARITY * (one.sum(axis=1) + other.sum(axis=1) - shared)
    for title, whole in ((titles[a], other), (titles[b], one)):
        same &= title.multiply(whole).sum(axis=1) >= TITLE_SHARE * title.sum(axis=1)
    return same
