"""Gives each thing one slot, in its fullest common form, and keeps one story from filling the list."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wotd.core.arrays import Floats, Ints
from wotd.core.kinds import Kind
from wotd.core.sparse import incidence, membership, row_numbers, row_sizes, values_at
from wotd.core.words.today import Scores, Today

FULLER = 0.45  # of a term's score, with which a longer form takes its slot
DECAY, NAME_DECAY = 0.8, 0.5  # what a term loses when a higher word covers all of its documents
POOL = 3  # candidates weighed for each slot
STEM = 5  # letters that "Israel" and "Israeli" share


def by_score(today: Today, scores: Scores, overall: int, per_category: int) -> tuple[Ints, Floats]:
    """As the report does it: the best, whatever they have in common."""
    chosen = best(scores.score, lists(scores), overall, per_category)
    return chosen, scores.score[chosen]


def one_per_thing(today: Today, scores: Scores, overall: int, per_category: int) -> tuple[Ints, Floats]:
    """Candidates in rank order, with their scores once the words above them are allowed for."""
    pool = best(scores.score, lists(scores), POOL * overall, POOL * per_category)
    if not len(pool):
        return pool, np.zeros(0)
    holds, left = today.holds[pool], scores.score[pool].copy()
    overlap = (holds @ holds.T).toarray() / today.documents[pool]  # the share of the column's documents
    keys = [today.keys[n] for n in pool.tolist()]
    several = np.array(["-" in key for key in keys])[:, None]
    within = contained(keys, None) | (contained(keys, STEM) & (several | (np.maximum(overlap, overlap.T) > 0.25)))
    decay = np.where(today.corpus.kinds[today.candidates[pool]] >= Kind.PERSON, NAME_DECAY, DECAY)
    same = within | within.T
    chosen: list[int] = []
    values: list[float] = []
    while left.max(initial=0) > 0:
        top = int(left.argmax())
        fuller = np.where(within[top] & ~within[:, top] & (left > 0) & (overlap[top] > 0.5), scores.score[pool], 0)
        winner = int(fuller.argmax()) if fuller.max() >= FULLER * scores.score[pool[top]] else top
        chosen.append(winner)
        values.append(left[top])
        left[same[winner]] = 0
        left *= 1 - decay * overlap[top]
    ranked, final = pool[chosen], np.array(values)
    kept = best(final, lists(scores)[ranked], overall, per_category)
    return ranked[kept], final[kept]


def lists(scores: Scores) -> Ints:
    """The category on whose list each candidate may stand, or -1."""
    return np.where(scores.telling, scores.category, -1)


def best(score: Floats, category: Ints, overall: int, per_category: int) -> Ints:
    """Those that are among the best of all or of their category, best first."""
    order = np.argsort(-score, kind="stable")[: np.count_nonzero(score > 0)]
    kept = np.arange(len(order)) < overall
    for one in np.unique(category[category >= 0]):
        kept[np.flatnonzero(category[order] == one)[:per_category]] = True
    return order[kept]


def contained(keys: list[str], letters: int | None) -> NDArray[np.bool_]:
    """Whether all of the row's words are in the column's, going by their first letters."""
    stems = [[word.removesuffix("s")[:letters] for word in key.lower().split("-")] for key in keys]
    _, columns = np.unique([stem for words in stems for stem in words], return_inverse=True)
    rows = np.repeat(np.arange(len(keys)), [len(words) for words in stems])
    words = incidence(rows, columns, (len(keys), len(columns)))
    within: NDArray[np.bool_] = (words @ words.T).toarray() == words.sum(axis=1)[:, None]
    return within


def headlines(today: Today, chosen: Ints) -> Ints:
    """For each word, the document that best shows why it is there: in its main story, and full of related words."""
    holds, titles = today.holds[chosen], today.titles
    stories = membership(today.stories, 1).T
    company = (holds @ stories @ stories.T).multiply(holds)  # documents with the word in the same story
    rarity = np.log1p(len(today.corpus) / today.documents)
    usual = (holds @ titles.T).multiply(rarity).multiply(1 / today.documents[chosen, None]).tocsr()
    own = titles.T.tocsr()[holds.indices]  # a title for each pair of a word and a document that holds it
    own.data = values_at(usual, row_numbers(holds)[row_numbers(own)], own.indices)
    shared = own.sum(axis=1) / np.sqrt(row_sizes(own) + 4)
    typical = csr_array((shared, holds.indices, holds.indptr), shape=holds.shape)
    rows: Ints = (holds + typical).multiply(holds + company).multiply(holds + 3 * titles[chosen]).argmax(axis=1)
    return rows
