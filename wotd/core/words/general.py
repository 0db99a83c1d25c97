"""How common today's terms are in the language at large, which is all that a site's first days can go by."""

import numpy as np

from wotd.core.words.keyness import Floats
from wotd.core.words.today import Today

PHRASE_SHARE = 0.1  # of its rarest word's uses, for each further word


def general_frequencies(today: Today, language: str) -> Floats:
    """Each candidate's share of running words."""
    import wordfreq

    known = wordfreq.get_frequency_dict(language, "small") if language in wordfreq.available_languages("small") else {}
    labels = (today.corpus.labels[term].lower().replace("-", " ").split() for term in today.candidates.tolist())
    return np.array(
        [min(known.get(word, 3e-7) for word in words) * PHRASE_SHARE ** (len(words) - 1) for words in labels]
    )


def general_shares(today: Today, language: str) -> Floats:
    """The share of documents as long as today's that would hold each. About every other word is a content word."""
    length = 2 * today.corpus.words.counts.sum() / len(today.corpus)
    shares: Floats = -np.expm1(-length * general_frequencies(today, language))
    return shares
