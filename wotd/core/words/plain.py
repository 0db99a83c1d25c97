"""The 2007 report's own choice of words (2.4.2): occurrences within a category, LL_min, and more than one document."""

import numpy as np

from wotd.core.sparse import membership
from wotd.core.words.general import general_rates
from wotd.core.words.keyness import log_likelihood, minimum_log_likelihood
from wotd.core.words.reference import Reference
from wotd.core.words.today import Limits, Scores, Today

GENERAL_LENGTH = 1e6  # of the general language that stands in where a category has no history


def score(today: Today, reference: Reference, limits: Limits, language: str) -> Scores:
    filed = membership(today.categories, len(reference.size)).T
    observed, documents = (today.occurrences @ filed).toarray(), (today.holds @ filed).toarray()
    length = today.corpus.terms.counts.sum(axis=1) @ filed
    past, past_length = reference.occurrences, reference.length
    if (unseen := (past_length == 0) & (length > 0)).any():
        past = np.where(unseen, general_rates(today, language)[:, None] * GENERAL_LENGTH, past)
        past_length = np.where(unseen, GENERAL_LENGTH, past_length)
    keyness = log_likelihood(observed, length, past, past_length)
    floor = np.maximum(minimum_log_likelihood(length, past_length), limits.log_likelihood)
    keyness = np.where((keyness > floor) & (documents >= limits.documents), keyness, 0)
    category = keyness.argmax(axis=1)
    cell = np.arange(len(category)), category
    expected = (past[cell] + 0.5) * (length[category] + 1) / (past_length[category] + 1)
    effect = np.log2(np.maximum(observed[cell], 1) / expected)
    return Scores(keyness[cell], category, today.documents / 2**effect, keyness[cell], effect, keyness[cell] > 0)
