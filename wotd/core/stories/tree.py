"""Each category's dendrogram over its stories, collapsed to a few children a node."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from wotd.core.arrays import Ints, span_places
from wotd.core.sparse import membership, row_sizes
from wotd.core.stories.blocks import BLOCK, blocks
from wotd.core.stories.subjects import Subjects

MOST_CHILDREN = 8

Branch = int | list["Branch"]  # a story, or the children of a topic


@dataclass(frozen=True)
class Tree:
    """The nodes of all categories in depth-first order. Roots are categories, leaves are stories, the rest topics."""

    parents: Ints  # -1 for a root
    depths: Ints
    lasts: Ints  # the last node of each subtree
    categories: Ints
    stories: Ints  # -1 for a root or a topic
    homes: Ints  # each document's node: its story, else the topic nearest to it, else its category's root

    def __len__(self) -> int:
        return len(self.parents)

    @cached_property
    def members(self) -> csr_array:
        """A row per node, with a 1 for each document at or below it."""
        order = np.argsort(self.homes, kind="stable")
        starts = np.searchsorted(self.homes[order], np.arange(len(self)))
        ends = np.searchsorted(self.homes[order], self.lasts, side="right")
        documents, bounds = order[span_places(starts, ends)[1]], np.append(0, np.cumsum(ends - starts))
        return csr_array((np.ones(len(documents)), documents, bounds), shape=(len(self), len(self.homes)))

    @cached_property
    def sizes(self) -> Ints:
        return row_sizes(self.members)


def build_tree(subjects: Subjects, stories: Ints, categories: Ints) -> Tree:
    """Categories are numbered from 0. A story goes under that of most of its documents, or the lowest of a tie."""
    in_story = membership(stories)
    centroids = subjects.centroids(stories)
    votes = (in_story @ membership(categories).T).toarray()
    filed = votes.argmax(axis=1) if votes.size else np.zeros(0, np.intp)
    sizes = np.diff(in_story.indptr).tolist()
    nodes: list[list[int]] = []

    def weight(branch: Branch) -> int:
        return sizes[branch] if isinstance(branch, int) else sum(map(weight, branch))

    def add(branch: Branch, parent: int, depth: int, category: int) -> None:
        position = len(nodes)
        nodes.append([parent, depth, position, category, branch if isinstance(branch, int) else -1])
        for child in [] if isinstance(branch, int) else sorted(branch, key=weight, reverse=True):
            add(child, position, depth + 1, category)
        nodes[position][2] = len(nodes) - 1

    roots = np.zeros(votes.shape[1], np.intp)
    for category in np.union1d(filed, categories[stories < 0]).tolist():
        own = np.flatnonzero(filed == category)
        roots[category] = len(nodes)
        add(_arrange(centroids[own], list(map(int, own))), -1, 0, category)
    parents, depths, lasts, node_categories, node_stories = np.array(nodes, np.intp).reshape(-1, 5).T

    leaves = np.argsort(node_stories)[np.count_nonzero(node_stories < 0) :]
    homes = roots[categories]
    homes[stories >= 0] = leaves[stories[stories >= 0]]
    topics, topic_of_story = np.unique(parents[leaves], return_inverse=True)
    topic_centroids = centroids.centroids(topic_of_story)
    for category in np.unique(filed):
        own = np.flatnonzero(node_categories[topics] == category)
        alone = np.flatnonzero((stories < 0) & (categories == category))
        near = subjects[alone].nearest(topic_centroids[own])
        homes[alone[near >= 0]] = topics[own[near[near >= 0]]]
    return Tree(parents, depths, lasts, node_categories, node_stories, homes)


def _arrange(centroids: Subjects, branches: list[Branch]) -> list[Branch]:
    """The children of a node that holds these branches."""
    if len(branches) <= MOST_CHILDREN:
        return branches
    if len(branches) > 2 * BLOCK and len(parts := blocks(centroids.words)) > 1:
        groups = np.zeros(len(branches), np.intp)
        for number, rows in enumerate(parts):
            groups[rows] = number
        topics = [_topic(_arrange(centroids[rows], [branches[row] for row in rows])) for rows in parts]
        return _arrange(centroids.centroids(groups), topics)
    # Between unit vectors this is the Euclidean distance, which Ward's method needs.
    distances = np.sqrt(np.maximum(2 - 2 * squareform(centroids.similarity(centroids), checks=False), 0))
    return _collapse(linkage(distances, "ward").tolist(), branches)


def _topic(children: list[Branch]) -> Branch:
    return children if len(children) > 1 else children[0]


def _collapse(merges: list[list[float]], leaves: list[Branch]) -> list[Branch]:
    """Opens the largest child of each node until its children are few and even."""
    count = len(leaves)
    sizes = [1] * count + [int(merge[3]) for merge in merges]

    def children(node: int) -> list[Branch]:
        found = [node]
        while len(found) < min(MOST_CHILDREN, sizes[node]):
            largest = max(found, key=sizes.__getitem__)
            if sizes[largest] <= MOST_CHILDREN < sizes[node] and 2 * sizes[largest] <= sizes[node]:
                break
            found.remove(largest)
            found += map(int, merges[largest - count][:2])
        return [leaves[child] if child < count else children(child) for child in found]

    return children(len(sizes) - 1)
