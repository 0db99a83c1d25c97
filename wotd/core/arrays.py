"""The array types, and ways to number and group items."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Item = TypeVar("Item", bound=Hashable)


def number(items: Iterable[Item]) -> tuple[list[Item], Ints]:
    """The distinct items in order of appearance, and each item's place among them."""
    places: defaultdict[Item, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(places.__getitem__, items), np.intp)
    return list(places), ids


def number_sorted(items: Iterable[str]) -> tuple[list[str], Ints]:
    """As `number`, in sorted order, so that the numbers do not depend on the order of the input."""
    distinct, ids = number(items)
    order = sorted(range(len(distinct)), key=distinct.__getitem__)
    ranks = np.empty(len(order), np.intp)
    ranks[order] = np.arange(len(order))
    return [distinct[i] for i in order], ranks[ids]


def compact(values: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` with its inverse, but without sorting: for small numbers that are not negative."""
    seen = np.bincount(values) > 0
    return np.flatnonzero(seen), (np.cumsum(seen) - 1)[values]


def spread(counts: Ints, groups: Ints) -> tuple[Ints, Ints]:
    """Lists the members of each of `groups`, where group g has `counts[g]` members and all lie end to end.

    Returns for each member the place in `groups` that asked for it, and its own place.
    """
    repeats = counts[groups]
    source = np.repeat(np.arange(len(groups)), repeats)
    return source, np.arange(len(source)) + (np.cumsum(counts)[groups] - np.cumsum(repeats))[source]


def span_places(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every place in every span, in order: the span's number, and the place."""
    span, member = spread(ends - starts, np.arange(len(starts)))
    return span, member + (ends - np.cumsum(ends - starts))[span]


def best_of_each(groups: Ints, scores: NDArray[np.floating] | Ints) -> Ints:
    """The index of the highest score in each group that occurs; the first one wins a tie."""
    order = np.lexsort((-scores, groups))
    return order[np.flatnonzero(np.diff(groups[order], prepend=-1))]
