"""Documents as TF-IDF vectors."""

import numpy as np
from scipy.sparse import csr_array, hstack

from wotd.core.arrays import Floats
from wotd.core.corpus import Corpus
from wotd.core.kinds import Kind
from wotd.core.sparse import strongest

LEAD = 0.4
NAME = 0.7
IDF_POWER = 0.45  # in full, IDF would mute the very words of the day's largest stories
HEAVIEST = 70  # a long article is cut to these, which makes it more like a lead and quicker to compare


def document_weights(corpus: Corpus) -> csr_array:
    """A column for each word, (1 + ½ ln tf + 0.4 [in the lead] + [in the title]) × idf^0.45, then one for each term.

    Of the terms only names count, at (0.7 + [in the title]) × idf^0.45. They tell look-alike events apart, and join
    "US" to "United States".
    """
    words = corpus.words
    damped = words.counts.astype(np.float64)
    damped.data = 1 + np.log(damped.data) / 2
    names = NAME * (corpus.terms.counts > 0) + (corpus.terms.titles > 0)
    names.data *= corpus.kinds[names.indices] >= Kind.PERSON
    names.eliminate_zeros()
    weights = hstack([damped + LEAD * (words.leads > 0) + (words.titles > 0), names], format="csr")
    weights.data *= (inverse_frequency(weights) ** IDF_POWER)[weights.indices]
    return strongest(weights, HEAVIEST)


def inverse_frequency(matrix: csr_array) -> Floats:
    """log(N / df), with N padded so that a word in every document of a thin day still counts."""
    frequency = np.bincount(matrix.indices, minlength=matrix.shape[1])
    weights: Floats = np.log((matrix.shape[0] + 20) / np.maximum(frequency, 1))
    return weights
