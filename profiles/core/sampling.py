"""Which documents an entity is compared with (Kanhai 2008, section 7).

Peers are numbered in a random order that is fixed, such as that of a hash. So samples repeat from run to run, and
entities of one category share most of them.
"""

import numpy as np

from wotd.core.arrays import Mask

RATIO = 5
FOLDS = 5
STABILITY_SAMPLES = 5


def profile_samples(peers: int, positives: int) -> list[tuple[int, ...]]:
    """Two samples five times the size of the positives, or one if the peers do not fill two."""
    size = min(RATIO * positives, peers)
    return _draw(peers, size, min(2, peers // size))


def stability_samples(peers: int, positives: int) -> list[tuple[int, ...]]:
    """Five samples. Among few peers they overlap, but each leaves a fifth out, or they would all be the same."""
    return _draw(peers, min(RATIO * positives, peers * 4 // 5), STABILITY_SAMPLES)


def _draw(peers: int, size: int, count: int) -> list[tuple[int, ...]]:
    """Consecutive stretches of the peers, disjoint while they last and then reshuffled."""
    samples: list[tuple[int, ...]] = []
    for seed in range(count):
        order = np.random.default_rng(seed).permutation(peers).tolist() if seed else range(peers)
        samples += [tuple(order[start : start + size]) for start in range(0, peers - size + 1, size)[:count]]
        if len(samples) >= count:
            break
    return samples[:count]


def training_folds(positives: int, negatives: int) -> list[Mask]:
    """Stratified five-fold cross-validation over the positives followed by the negatives."""
    random = np.random.default_rng(0)
    fold = np.concatenate([random.permutation(size) % FOLDS for size in (positives, negatives)])
    return [fold != number for number in range(FOLDS)]
