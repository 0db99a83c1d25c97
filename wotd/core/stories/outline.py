"""A day's tree with everything that a reader sees on it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from wotd.core.arrays import Ints
from wotd.core.corpus import Corpus
from wotd.core.stories.centres import by_centrality, centres
from wotd.core.stories.clauses import grammar_for
from wotd.core.stories.keywords import pick_keywords
from wotd.core.stories.labels import capitalised
from wotd.core.stories.naming import FreeLabels, Stories
from wotd.core.stories.subjects import Subjects
from wotd.core.stories.topics import covering, leading_terms, listed
from wotd.core.stories.tree import Tree, build_tree


@dataclass(frozen=True)
class Outline:
    tree: Tree
    labels: list[str]
    keywords: list[list[int]]  # columns of the corpus's terms
    headlines: Ints  # each node's most central document; a topic has that of its largest story


def outline(
    corpus: Corpus,
    vectors: csr_array,
    stories: Stories,
    *,
    categories: Ints,
    names: list[str],
    titles: list[str],
    language: str,
    hidden: Collection[str] = (),
) -> Outline:
    """`categories` are places in `names`. No two labels are the same, and none has a term whose key is `hidden`."""
    tree = build_tree(Subjects.of(corpus, vectors, language), stories.numbers, categories)
    headlines, parents = _headlines(corpus, vectors, stories, tree, titles), tree.parents.tolist()
    topics = np.flatnonzero((tree.stories < 0) & (tree.parents >= 0))
    leading = dict(zip(topics.tolist(), leading_terms(corpus, tree.members[topics], stories.numbers), strict=True))
    leads, conjunction = corpus.terms.leads.T.tocsr(), grammar_for(language).conjunction
    above: list[set[int]] = [set() for _ in parents]  # terms in the labels of a node and its ancestors
    below: list[set[int]] = [set() for _ in parents]  # and in those of its children

    def topic_options(node: int) -> Iterator[str]:
        parent = parents[node]
        unused = [term for term in leading[node] if term not in above[parent] and term not in below[parent]]
        documents = tree.members.indices[slice(*tree.members.indptr[node : node + 2])]
        above[node] = above[parent]
        for first in range(len(unused)):
            chosen = covering(corpus, leads, documents, unused[first:])
            above[node] = above[parent].union(chosen)
            below[parent].update(chosen)
            yield capitalised(listed([corpus.labels[term] for term in chosen], conjunction))

    labels, free = [], FreeLabels(hidden, names)
    for node, (story, category) in enumerate(zip(tree.stories.tolist(), tree.categories.tolist(), strict=True)):
        if parents[node] < 0:
            labels.append(names[category])
        else:
            label = free.first([stories.labels[story]] if story >= 0 else topic_options(node), titles[headlines[node]])
            labels.append(label or free.take(f"{names[category]} ({number})" for number in count(2)))
    return Outline(tree, labels, pick_keywords(corpus, tree), headlines)


def _headlines(corpus: Corpus, vectors: csr_array, stories: Stories, tree: Tree, titles: list[str]) -> Ints:
    """Each node takes that of its first childless node: a story, or a category that has none."""
    childless = np.flatnonzero(tree.lasts == np.arange(len(tree)))
    bare = childless[tree.stories[childless] < 0]
    own = np.append(stories.headlines, 0)[tree.stories]
    if len(bare):
        groups = np.where(np.isin(tree.homes, bare), np.searchsorted(bare, tree.homes), -1)
        members = by_centrality(corpus, vectors, groups, centres(corpus, vectors, groups), titles)
        own[bare] = [rows[0] for rows in members]
    headlines: Ints = own[childless[np.searchsorted(childless, np.arange(len(tree)))]]
    return headlines
