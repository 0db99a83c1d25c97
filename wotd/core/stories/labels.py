"""What to call each node, and which headline stands for it."""

import numpy as np
from scipy.sparse import csr_array

from wotd.core.corpus import Corpus
from wotd.core.stories.tree import Tree
from wotd.core.stories.weights import Ints, membership, split


def central_documents(vectors: csr_array, tree: Tree) -> list[Ints]:
    """Each node's own documents, the most central first."""
    sums = membership(tree.homes) @ vectors
    centrality = (vectors * sums[tree.homes]).sum(axis=1)
    groups = split(tree.homes)
    groups += [np.zeros(0, np.intp)] * (len(tree) - len(groups))
    return [rows[np.argsort(-centrality[rows], kind="stable")] for rows in groups]


def label_nodes(corpus: Corpus, keywords: list[list[int]]) -> list[str]:
    return [", ".join(corpus.labels[term] for term in terms[:2]) or "More news" for terms in keywords]
