"""Small array helpers that the language modules share."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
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


def before(mask: Mask) -> Mask:
    """Whether the mask holds for the previous element."""
    return np.roll(mask, 1)


def after(mask: Mask) -> Mask:
    """Whether the mask holds for the next element."""
    return np.roll(mask, -1)


def runs(inside: Mask, begins: Mask | None = None) -> tuple[Ints, Ints]:
    """The starts and ends of the runs of True, which `begins` may cut. The last element must be False."""
    continues = inside & before(inside) if begins is None else inside & before(inside) & ~begins
    return np.flatnonzero(inside & ~continues), np.flatnonzero(inside & ~after(continues)) + 1


def best_of_each(groups: Ints, scores: NDArray[np.floating] | Ints) -> Ints:
    """The index of the highest score in each group that occurs; the first one wins a tie."""
    order = np.lexsort((-scores, groups))
    return order[np.diff(groups[order], prepend=-1) != 0]
