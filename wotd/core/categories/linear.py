"""Multinomial logistic regression in which words with like vectors share what they learn.

scikit-learn's takes neither soft targets nor a starting logit for each row, and both are needed here.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from wotd.core.categories.problem import log_softmax
from wotd.core.vectors import Floats


def fit(
    features: csr_array,
    own: Floats,
    shared: Floats,
    targets: Floats,
    offsets: Floats,
    steps: int = 40,
    tolerance: float = 1e-6,
) -> Floats:
    """Weights W, a row for each word, such that softmax(offsets + features @ W) comes close to `targets`.

    W = own * U + shared @ A, with a standard normal prior on U and A. So `own` is how freely each word learns alone,
    and `shared` holds the words' vectors. A row of `targets` adds up to the weight of that example.
    """
    used = np.unique(features.indices)  # any other word learns only through its vector
    meanings, features, freedom = features @ shared, features[:, used], own[used, None]
    columns, totals = features.T.tocsr(), targets.sum(axis=1, keepdims=True)

    def parts(flat: NDArray[np.float64]) -> list[Floats]:
        return np.split(flat.astype(np.float32).reshape(-1, targets.shape[1]), [len(used)])

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        alone, together = parts(flat)
        logs = log_softmax(offsets + features @ (freedom * alone) + meanings @ together)
        errors = np.exp(logs) * totals - targets
        gradient = np.vstack([freedom * (columns @ errors), meanings.T @ errors]).ravel()
        return flat @ flat / 2 - (targets * logs).sum(dtype=float), gradient + flat

    start = np.zeros((len(used) + shared.shape[1]) * targets.shape[1])
    options = {"maxiter": steps, "maxcor": 5, "ftol": tolerance}
    alone, together = parts(
        minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x if start.size else start
    )
    weights: Floats = shared @ together
    weights[used] += freedom * alone
    return weights
