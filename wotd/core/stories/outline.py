"""A day's tree with everything that a reader sees on it."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wotd.core.corpus import Corpus
from wotd.core.stories.keywords import pick_keywords
from wotd.core.stories.labels import central_documents, label_nodes
from wotd.core.stories.tree import Tree, build_tree
from wotd.core.stories.weights import Ints


@dataclass(frozen=True)
class Outline:
    tree: Tree
    labels: list[str]
    keywords: list[list[int]]  # columns of the corpus's terms
    headlines: Ints  # each node's most central document


def outline(
    corpus: Corpus,
    vectors: csr_array,
    stories: Ints,
    *,
    categories: Ints,
    names: list[str],
    titles: list[str],
    language: str,
) -> Outline:
    tree = build_tree(vectors, stories, categories)
    keywords = pick_keywords(corpus, tree)
    central = central_documents(vectors, tree)
    headlines = np.zeros(len(tree), np.intp)
    for node in reversed(range(len(tree))):
        headlines[node] = headlines[node + 1] if tree.lasts[node] > node else central[node][0]
    labels = label_nodes(corpus, keywords)
    for root in np.flatnonzero(tree.parents < 0):
        labels[root] = names[tree.categories[root]]
    return Outline(tree, labels, keywords, headlines)
