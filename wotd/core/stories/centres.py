"""What a group of documents has in common, and which of them shows it best. Group -1 is no group."""

import numpy as np
from scipy.sparse import csr_array

from wotd.core.arrays import Ints
from wotd.core.corpus import Corpus
from wotd.core.sparse import membership, row_lists, row_numbers, unit, values_at


def centres(corpus: Corpus, vectors: csr_array, groups: Ints) -> csr_array:
    """Each group's centroid in words, with each word weighted by how many of its documents use it."""
    members, words = membership(groups), vectors[:, : len(corpus.words.keys)]
    return unit((members @ words) * (members @ (words > 0)).sqrt()).sorted_indices()


def by_centrality(
    corpus: Corpus, vectors: csr_array, groups: Ints, middles: csr_array, titles: list[str]
) -> list[list[int]]:
    """Each group's documents, by how near they, and above all their titles, are to its middle.

    Questions and live blogs make poor headlines.
    """
    members = membership(groups)
    documents, size = members.indices, members.nnz
    words = vectors[documents][:, : len(corpus.words.keys)]
    rows = row_numbers(words)
    products = words.data * values_at(middles, groups[documents[rows]], words.indices)
    titled = words.data * (values_at(corpus.words.titles, documents[rows], words.indices) > 0)
    whole = np.bincount(rows, products, size)
    title = np.bincount(rows, products * (titled > 0), size) / np.sqrt(np.bincount(rows, titled**2, size) + 0.05)
    poor = ["?" in text or " live" in text.lower() or len(text) > 120 for text in map(titles.__getitem__, documents)]
    order = np.lexsort((-(whole + title) * np.where(poor, 0.8, 1), groups[documents]))
    return row_lists(members, documents[order])
