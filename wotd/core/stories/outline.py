"""A day's tree with everything that a reader sees on it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from textwrap import shorten

import numpy as np
from scipy.sparse import csr_array

from wotd.core.arrays import Floats, Ints, membership
from wotd.core.corpus import Corpus
from wotd.core.hidden import Hidden
from wotd.core.stories.clauses import WIDEST
from wotd.core.stories.keywords import pick_keywords
from wotd.core.stories.labels import Labeller, capitalised
from wotd.core.stories.subjects import Subjects
from wotd.core.stories.topics import covering, leading_terms, listed, slug_line
from wotd.core.stories.tree import Tree, build_tree
from wotd.core.stories.weights import row_numbers, strongest, unit, values_at

STORY_WORDS = 16


@dataclass(frozen=True)
class Outline:
    tree: Tree
    labels: list[str]
    keywords: list[list[int]]  # columns of the corpus's terms
    headlines: Ints  # each node's most central document; a topic has that of its largest story


def outline(
    corpus: Corpus,
    vectors: csr_array,
    stories: Ints,
    *,
    categories: Ints,
    names: list[str],
    titles: list[str],
    language: str,
    hidden: Collection[str] = (),
    each: Callable[[Callable[[int], str], list[int]], Iterable[str]] = map,
) -> Outline:
    """`categories` are places in `names`. `titles` has a document's opening words if it has no title.

    No two labels are the same, and none has a term whose key is `hidden`. `each` finds the stories' first
    choices, which do not depend on categories, so it may work in parallel or remember them.
    """
    tree = build_tree(Subjects.of(corpus, vectors, language), stories, categories)
    vectors = vectors[:, : len(corpus.words.keys)]
    profiles = _profiles(vectors, tree)
    order = np.lexsort((-_centrality(corpus, vectors, profiles, tree, titles), tree.homes))
    bounds = np.searchsorted(tree.homes[order], np.arange(len(tree) + 1))
    childless = np.flatnonzero(tree.lasts == np.arange(len(tree)))
    headlines = order[bounds[childless[np.searchsorted(childless, np.arange(len(tree)))]]]

    labeller, leading = Labeller(corpus, language), leading_terms(corpus, tree)
    top_words, leads = strongest(profiles, STORY_WORDS), corpus.terms.leads.T.tocsr()
    parents = tree.parents.tolist()
    above: list[set[int]] = [set() for _ in parents]  # terms in the labels of a node and its ancestors
    below: list[set[int]] = [set() for _ in parents]  # and in those of its children

    def story_options(node: int) -> Iterator[str]:
        span = slice(*top_words.indptr[node : node + 2])
        weights = zip(top_words.indices[span].tolist(), top_words.data[span].tolist(), strict=True)
        words = {corpus.words.keys[word]: weight / top_words.data[span.start] for word, weight in weights}
        own = [titles[row] for row in order[bounds[node] : bounds[node + 1]].tolist()]
        yield from labeller.options(own, words, leading[node])
        yield capitalised(slug_line(corpus, leading[node]))

    def topic_options(node: int) -> Iterator[str]:
        parent = parents[node]
        free = [term for term in leading[node] if term not in above[parent] and term not in below[parent]]
        documents = tree.members.indices[slice(*tree.members.indptr[node : node + 2])]
        above[node] = above[parent]
        for first in range(len(free)):
            chosen = covering(corpus, leads, documents, free[first:])
            above[node] = above[parent].union(chosen)
            below[parent].update(chosen)
            yield capitalised(listed([corpus.labels[term] for term in chosen], labeller.grammar.conjunction))

    leaves = {story: node for node, story in enumerate(tree.stories.tolist()) if story >= 0}
    favourites = list(each(lambda story: next(story_options(leaves[story])), sorted(leaves)))
    labels, used = [], {"", *(name.casefold() for name in names)}
    banned = Hidden([(key, False) for key in hidden])

    def allowed(label: str) -> bool:
        return label.casefold() not in used and not banned.occur_in(label)

    for node, (story, category) in enumerate(zip(tree.stories.tolist(), tree.categories.tolist(), strict=True)):
        if parents[node] < 0:
            labels.append(names[category])
            continue
        own = chain([favourites[story]], story_options(node)) if story >= 0 else topic_options(node)
        options = chain(own, _cut_short(titles[headlines[node]]))
        numbered = (f"{names[category]} ({number})" for number in count(2))
        labels.append(
            next(chain(filter(allowed, options), (label for label in numbered if label.casefold() not in used)))
        )
        used.add(labels[-1].casefold())
    return Outline(tree, labels, pick_keywords(corpus, tree), headlines)


def _profiles(vectors: csr_array, tree: Tree) -> csr_array:
    """The centroid of each node's own documents, with each word weighted by how many of them use it."""
    own = membership(tree.homes)
    own.resize((len(tree), len(tree.homes)))
    profiles = unit((own @ vectors) * (own @ (vectors > 0)).sqrt())
    profiles.sort_indices()
    return profiles


def _centrality(corpus: Corpus, vectors: csr_array, profiles: csr_array, tree: Tree, titles: list[str]) -> Floats:
    """How near a document, and above all its title, is to its story. Questions and live blogs make poor headlines."""
    rows = row_numbers(vectors)
    products = vectors.data * values_at(profiles, tree.homes[rows], vectors.indices)
    titled = vectors.data * (values_at(corpus.words.titles, rows, vectors.indices) > 0)
    size = len(titles)
    whole = np.bincount(rows, products, size)
    title = np.bincount(rows, products * (titled > 0), size) / np.sqrt(np.bincount(rows, titled**2, size) + 0.05)
    poor = np.array(["?" in text or " live" in text.lower() or len(text) > 120 for text in titles], bool)
    scores: Floats = (whole + title) * np.where(poor, 0.8, 1)
    return scores


def _cut_short(headline: str) -> Iterator[str]:
    yield shorten(headline, WIDEST, placeholder="…").lstrip("…")
