"""Keywords for every node of the tree: its own weighted TF-IDF less its parent's (the 2007 report, 2.5.2)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from wotd.core.arrays import Floats, Ints, compact
from wotd.core.corpus import Corpus
from wotd.core.kinds import Kind
from wotd.core.sparse import row_numbers, strongest
from wotd.core.stories.tree import Tree
from wotd.core.stories.weights import inverse_frequency

KEYWORDS = 20
SPECIFIC = 0.6  # a child with more than this share of a topic's documents on a term has the better claim to it
LIFT = 2  # how many times commoner a keyword is in its node than in the day
LEAST_SHARE = 0.04  # of the node's documents

# By Kind. The report weighs a name as a phrase, which puts "Gaza" below any noun; here it starts from a noun's weight.
CLASS_WEIGHTS = np.array([10, 5, 0.001, 5, 10, 10, 10, 10])


def term_weights(kinds: NDArray[np.uint8], lengths: ArrayLike, depths: ArrayLike) -> Floats:
    """The class's weight; a phrase or name adds N(length; 3, 1) × length² + log₂(depth), the root's depth being 1."""
    words = np.asarray(lengths)
    bonus = np.exp(-((words - 3) ** 2) / 2) / np.sqrt(2 * np.pi) * words**2 + np.log2(depths)
    weights: Floats = CLASS_WEIGHTS[kinds] + np.where(kinds >= Kind.PHRASE, bonus, 0)
    return weights


def keyword_scores(corpus: Corpus, tree: Tree) -> csr_array:
    """A row per node: TFIDF(node) × weight(node) − TFIDF(parent) × weight(parent), where that is positive.

    A node is scored on the terms that two of its documents use. Those that belong to one child are left to it.
    """
    terms, parents, sizes = corpus.terms, tree.parents, tree.sizes
    present = (terms.counts > 0).astype(np.float64)
    # The imaginary part counts documents, so that one product gives both sums.
    sums = tree.members @ (present * (1 + 1j) + (terms.leads > 0) + (terms.titles > 0))
    sums.data[sums.data.imag < np.minimum(sizes, 2)[row_numbers(sums)]] = 0
    sums.eliminate_zeros()
    sums.sort_indices()
    nodes, columns, documents = row_numbers(sums), sums.indices, sums.data.imag

    used, place = compact(columns)
    lengths = np.array([corpus.labels[term].count(" ") + 1 for term in used.tolist()], np.intp)
    kinds = corpus.kinds[columns]
    weights = term_weights(kinds, lengths[place], tree.depths[nodes] + 1)
    rarity, share = inverse_frequency(present)[columns], documents / sizes[nodes]
    own = sums.data.real / sizes[nodes] * rarity * weights

    above = _find(nodes, columns, parents[nodes], sums.shape[1])
    has_above = above >= 0
    scores = own - np.where(has_above, own[above], 0)
    scores[above[has_above & (documents > SPECIFIC * documents[above]) & (documents[above] < 2 * sizes[nodes])]] = 0
    scores[above[has_above & (documents == documents[above])]] = 0
    usual = share * np.exp(rarity) < LIFT
    vague = (kinds == Kind.ADJECTIVE) | ((kinds == Kind.VERB) & (tree.stories[nodes] < 0))
    scores[usual | vague | (share < LEAST_SHARE)] = 0
    result = csr_array((np.maximum(scores, 0), columns, sums.indptr), shape=sums.shape)
    result.eliminate_zeros()
    return result


def _find(nodes: Ints, columns: Ints, wanted: Ints, width: int) -> Ints:
    """Where each stored value's column is stored for another node, or -1."""
    stored, sought = nodes * width + columns, wanted * width + columns
    places = np.searchsorted(stored, sought).clip(max=len(stored) - 1)
    return np.where(stored[places] == sought, places, -1)


def pick_keywords(corpus: Corpus, tree: Tree) -> list[list[int]]:
    """Each node's terms, best first. None repeats an ancestor's or a sibling's, or is part of a better one."""
    best = strongest(keyword_scores(corpus, tree), 2 * KEYWORDS)
    nodes = row_numbers(best)
    order = np.lexsort((-best.data, tree.depths[nodes]))
    parents = tree.parents.tolist()
    words = {term: corpus.words_of(term) for term in np.unique(best.indices).tolist()}
    picked: list[list[int]] = [[] for _ in parents]
    said: list[set[str]] = [set() for _ in parents]
    taken: list[set[str]] = [set() for _ in parents]  # by the node
    shared_out: list[set[str]] = [set() for _ in parents]  # among its children
    for node, term in zip(nodes[order].tolist(), best.indices[order].tolist(), strict=True):
        label, parent = corpus.labels[term].casefold(), parents[node]
        if len(picked[node]) == KEYWORDS or words[term] <= said[node] or (parent >= 0 and label in shared_out[parent]):
            continue
        ancestor = node
        while ancestor >= 0 and label not in taken[ancestor]:
            ancestor = parents[ancestor]
        if ancestor < 0:
            picked[node].append(term)
            said[node] |= words[term]
            taken[node].add(label)
            if parent >= 0:
                shared_out[parent].add(label)
    return picked
