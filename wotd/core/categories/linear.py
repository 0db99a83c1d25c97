"""Multinomial logistic regression in which words with like vectors share what they learn.

scikit-learn's takes neither soft targets nor a starting logit for each row, and both are needed here.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from wotd.core.categories.problem import log_softmax
from wotd.core.vectors import Floats


def fit(features: csr_array, own: Floats, shared: Floats, targets: Floats, offsets: Floats, steps: int = 40) -> Floats:
    """Weights W, a row for each word, such that softmax(offsets + features @ W) comes close to `targets`.

    W = own * U + shared @ A, with a standard normal prior on U and A. So `own` is how freely each word learns alone,
    and `shared` holds the words' vectors. A row of `targets` adds up to the weight of that example.
    """
    columns, totals = features.T.tocsr(), targets.sum(axis=1, keepdims=True)

    def weights(flat: NDArray[np.float64]) -> Floats:
        alone, together = np.split(flat.astype(np.float32).reshape(-1, targets.shape[1]), [len(own)])
        return own[:, None] * alone + shared @ together

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logs = log_softmax(offsets + features @ weights(flat))
        slope = columns @ (np.exp(logs) * totals - targets)
        gradient = np.vstack([own[:, None] * slope, shared.T @ slope]).ravel()
        return flat @ flat / 2 - (targets * logs).sum(dtype=float), gradient + flat

    start = np.zeros((len(own) + shared.shape[1]) * targets.shape[1])
    return weights(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": steps, "maxcor": 5}).x)
