"""Scores terms as an editor would: by documents, weighed by where a term stands in them and by who carries it."""

from itertools import repeat

import numpy as np

from wotd.core.arrays import Floats, Ints
from wotd.core.kinds import Kind
from wotd.core.sources import has_one_voice
from wotd.core.sparse import membership
from wotd.core.words.general import general_shares
from wotd.core.words.keyness import log_likelihood, minimum_log_likelihood
from wotd.core.words.reference import Reference
from wotd.core.words.today import Limits, Scores, Today

FULL_REFERENCE = 3  # times today's documents; general language makes up what a young site lacks
CATEGORY_PRIOR = 200  # documents at the overall rate, which steady the rate of a small category
CHANCE = 1.5  # documents in a day of 1,000 that any term can gain by luck
PROMINENCE, BREADTH, COHERENCE, SPREAD = 0.6, 0.4, 0.3, 0.7  # powers
LEAST_PROMINENCE, LEAST_COHERENCE = 0.3, 0.35  # for a term to be what some story is about
OVERWHELMING = 25  # the log-likelihood of a theme, such as a strike, that runs through many stories
FILLER = 0.1  # the weight of one that is not, unless it is a name in several documents
SURE = 6.63  # the log-likelihood at p = 0.01; on a partial day, LL_min alone would rise far past it
KIND_WEIGHTS = {
    Kind.NOUN: 0.3,
    Kind.PHRASE: 0.8,
    Kind.PERSON: 1,
    Kind.ORGANISATION: 0.85,
    Kind.PLACE: 0.8,
    Kind.OTHER: 1,
}


def score(today: Today, reference: Reference, limits: Limits, language: str) -> Scores:
    size, documents = len(today.corpus), today.documents
    whole = max(reference.size.sum(), FULL_REFERENCE * size)

    def keyness_against(expected: Floats) -> Floats:
        return log_likelihood(documents, size, expected * whole / size, whole)

    expected = expected_documents(today, reference, whole, language)
    keyness, effect = keyness_against(expected), np.log2(documents / expected)
    kinds, prominent, (breadth, coherence) = today.corpus.kinds[today.candidates], prominence(today), in_stories(today)
    sources = 1 if has_one_voice(today.sources) else len(np.unique(today.carriers.indices))
    eligible = (
        (keyness > max(min(float(minimum_log_likelihood(size, whole)), SURE), limits.log_likelihood))
        & (effect >= limits.effect)
        & (today.source_counts >= min(limits.sources, sources))
    )
    telling = (prominent >= LEAST_PROMINENCE) & ((coherence >= LEAST_COHERENCE) | (keyness >= OVERWHELMING))
    telling |= (kinds >= Kind.PERSON) & (documents > 2) & (today.leads.sum(axis=1) > 0)
    cautious = np.maximum(expected, documents - word_excess(today, reference, whole)) + CHANCE * np.sqrt(size / 1000)
    weight = (
        np.where(telling, 1, FILLER)
        * np.minimum(1, 2 * wholeness(today))
        * prominent**PROMINENCE
        * breadth**BREADTH
        * (0.1 + coherence) ** COHERENCE
        * spread(today) ** SPREAD
        * np.array([KIND_WEIGHTS.get(kind, 0) for kind in Kind])[kinds]
    )
    value = eligible * weight * np.maximum(keyness_against(cautious), 0)
    return Scores(value, home_categories(today), expected, keyness, effect, telling)


def home_categories(today: Today) -> Ints:
    """That of most of its documents. One in a story votes as the story does, so that a word stands beside its story."""
    of_story = (membership(today.stories, 1) @ membership(today.categories).T).toarray().argmax(axis=1)
    votes = np.where(today.stories >= 0, of_story[today.stories], today.categories)
    homes: Ints = ((today.holds + today.leads) @ membership(votes).T).toarray().argmax(axis=1)
    return homes


def expected_documents(today: Today, reference: Reference, whole: float, language: str) -> Floats:
    """Each category's usual rate times its size today, so that a weekend full of sport does not make "goal" news."""
    missing = whole - reference.size.sum()
    general = missing * general_shares(today, language) if missing else 0
    overall = (reference.documents.sum(axis=1) + general + 0.5) / whole
    prior = CATEGORY_PRIOR + missing
    rates = (reference.documents + prior * overall[:, None]) / (reference.size + prior)
    expected: Floats = rates @ np.bincount(today.categories, minlength=len(reference.size))
    return expected


def word_excess(today: Today, reference: Reference, whole: float) -> Floats:
    """The most documents over the usual that any word of a term has.

    A term can have no more. Without this, "Biden" would look new on a day that happened never to say "Joe Biden".
    """
    words = today.corpus.words
    excess = words.counts.count_nonzero(axis=0) - reference.words * len(today.corpus) / whole
    of_word = dict(zip(words.keys, excess.tolist(), strict=True))
    return np.array([max(map(of_word.get, key.lower().split("-"), repeat(np.inf))) for key in today.keys])


def wholeness(today: Today) -> Floats:
    """The share of a single word's documents in which it is this term. "State" is mostly a piece of something else."""
    words = today.corpus.words
    documents = dict(zip(words.keys, words.counts.count_nonzero(axis=0).tolist(), strict=True))
    share: Floats = today.documents / np.maximum([documents.get(key.lower(), 0) for key in today.keys], 1)
    return share


def prominence(today: Today) -> Floats:
    """How often its documents have it in the title and the lead, rather than in passing."""
    titled = today.holds @ (np.diff(today.corpus.terms.titles.indptr) > 0)
    share: Floats = (today.titles.sum(axis=1) + today.leads.sum(axis=1) + 0.3) / (titled + today.documents)
    return share


def in_stories(today: Today) -> tuple[Floats, Floats]:
    """Means over its documents: the size of their story, and the share of the rest of that story that has the term."""
    stories = membership(today.stories, 1).T
    inside, others = today.holds @ stories, np.maximum(stories.sum(axis=0) - 1, 1)
    pairs = inside.multiply(inside - inside.sign())
    return 1 + inside @ others / today.documents, pairs @ (1 / others) / today.documents


def spread(today: Today) -> Floats:
    """The chance that two of its documents have different sources, against that for any two of the day."""
    usual = 1 - ((np.bincount(today.sources) / len(today.sources)) ** 2).sum()
    own = 1 - (today.holds @ membership(today.sources).T).power(2).sum(axis=1) / today.documents**2
    ratio: Floats = np.minimum((own + 0.05) / (usual + 0.05), 1)
    return ratio
