"""Information gain (Kanhai 2008, figure 3)."""

import numpy as np
from sklearn import config_context
from sklearn.metrics import mutual_info_score

from profiles.core.examples import Examples, best_first
from wotd.core.arrays import Floats, Ints


def scores(examples: Examples) -> Floats:
    """Entropy(class) - Entropy(class | feature) in bits, which is the mutual information of their 2 x 2 table."""
    (hits, positives), (false_hits, negatives) = examples.count(True), examples.count(False)
    cells = np.column_stack([hits, positives - hits, false_hits, negatives - false_hits])
    tables, table_of = np.unique(cells, axis=0, return_inverse=True)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        nats = np.array([mutual_info_score(None, None, contingency=table.reshape(2, 2)) for table in tables])
    bits: Floats = nats[table_of] / np.log(2)
    return bits


def rank(examples: Examples) -> Ints:
    return best_first(scores(examples))
