"""How common today's terms are at large, which is all that a site's first days can go by."""

import numpy as np

from wotd.core.arrays import Floats
from wotd.core.language.usual import news_rates
from wotd.core.words.today import Today

CONTENT_SHARE = 0.5  # of running words
RAREST = 3e-7
PHRASE_SHARE = 0.1  # of its rarest word's uses, for each further word


def general_rates(today: Today, language: str) -> Floats:
    """Each candidate's uses per content word: in earlier news for English, and otherwise in the language at large."""
    if language == "en":
        return np.asarray(news_rates(today.keys), np.float64)
    import wordfreq

    known = wordfreq.get_frequency_dict(language, "small") if language in wordfreq.available_languages("small") else {}
    labels = (today.corpus.labels[term].lower().replace("-", " ").split() for term in today.candidates.tolist())
    rates = [min(known.get(word, RAREST) for word in words) * PHRASE_SHARE ** (len(words) - 1) for words in labels]
    per_content_word: Floats = np.array(rates) / CONTENT_SHARE
    return per_content_word


def general_shares(today: Today, language: str) -> Floats:
    """The share of documents as long as today's that would hold each."""
    length = today.corpus.words.counts.sum() / len(today.corpus)
    shares: Floats = -np.expm1(-length * general_rates(today, language))
    return shares
