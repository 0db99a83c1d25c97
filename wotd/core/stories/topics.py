"""What to call a group of documents by its terms: the few that between them cover most of it."""

import numpy as np
from scipy.sparse import csr_array

from wotd.core.arrays import Ints
from wotd.core.corpus import Corpus
from wotd.core.kinds import Kind
from wotd.core.sparse import row_lists, strongest
from wotd.core.stories.weights import inverse_frequency

LEADING = 16
LONE_VOICE = 0.5
NAMED = 3
WIDEST = 44

# By Kind: verbs and adjectives name nothing, and a name says more than a noun.
NAMING = np.array([0.7, 0, 0, 0.9, 1, 1, 0.9, 1])


def leading_terms(corpus: Corpus, members: csr_array, stories: Ints) -> list[list[int]]:
    """For each row of `members`, what its titles and leads name most, and the rest of the day does not."""
    leads = (corpus.terms.leads > 0).astype(np.float64)
    # A topic is named by what its stories share, so a large story does not speak with all its documents.
    voices = np.where(stories >= 0, np.bincount(stories + 1)[stories + 1] ** -0.4, LONE_VOICE)
    mentions = csr_array((leads + (corpus.terms.titles > 0)) * voices[:, None])
    sums = members @ (mentions + 1j * leads)
    said, documents, terms = sums.data.real, sums.data.imag, sums.indices
    own_share = said / mentions.sum(axis=0)[terms]
    short = np.fromiter(map(len, corpus.labels), np.intp) <= WIDEST
    naming = (NAMING[corpus.kinds] * short * np.sqrt(inverse_frequency(leads)))[terms]
    scores = said * np.sqrt(own_share) * naming * np.where(documents > 1, 1, 0.2)
    best = strongest(csr_array((scores, terms, sums.indptr), shape=sums.shape), LEADING)
    best.eliminate_zeros()
    return row_lists(best)


def covering(corpus: Corpus, leads: csr_array, documents: Ints, terms: list[int]) -> list[int]:
    """The best of these terms, then the next that are mostly about other documents and repeat no word."""
    inside = set(documents.tolist())
    chosen: list[int] = []
    covered: set[int] = set()
    said: set[str] = set()
    width = 0
    for term in terms:
        about = inside.intersection(leads.indices[leads.indptr[term] : leads.indptr[term + 1]].tolist())
        words = corpus.words_of(term)
        fits = width + len(corpus.labels[term]) <= WIDEST
        if not chosen or (fits and not words & said and 2 * len(about - covered) > len(about)):
            chosen.append(term)
            covered |= about
            said |= words
            width += len(corpus.labels[term]) + 2
        if len(chosen) == NAMED or len(covered) > 0.8 * len(inside):
            break
    return chosen


def slug_line(corpus: Corpus, terms: list[int]) -> str:
    """A label such as "Ines Barros: marathon, record", for a story with no headline that can be cut."""
    chosen: list[int] = []
    said: set[str] = set()
    for term in terms:
        width = sum(len(corpus.labels[other]) + 2 for other in chosen) + len(corpus.labels[term])
        if len(chosen) < NAMED and width <= WIDEST + 8 and not corpus.words_of(term) & said:
            chosen.append(term)
            said |= corpus.words_of(term)
    labels = [corpus.labels[term] for term in sorted(chosen, key=lambda term: corpus.kinds[term] < Kind.PERSON)]
    return f"{labels[0]}: {', '.join(labels[1:])}" if len(labels) > 1 else "".join(labels)


def listed(names: list[str], conjunction: str) -> str:
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else "".join(names)
