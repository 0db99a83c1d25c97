"""Small array helpers that the language modules share."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from typing import TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wotd.core.arrays import Ints, Mask

Item = TypeVar("Item", bound=Hashable)
Strings = NDArray[np.object_]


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


def hashes(words: Sequence[str]) -> NDArray[np.uint32]:
    """Shipped tables are keyed by these, since an array of numbers loads far faster than a dictionary is built."""
    return np.fromiter(map(crc32, "\n".join(words).encode().split(b"\n")), np.uint32, len(words))


def find(table: NDArray[np.uint32], wanted: NDArray[np.uint32]) -> tuple[Ints, Mask]:
    """Each wanted number's place in a sorted table, and whether it is really there."""
    places = np.searchsorted(table, wanted) % len(table)
    return places, table[places] == wanted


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


def joined(words: Strings, starts: Ints, ends: Ints, glue: str = " ") -> list[str]:
    """The words of each span, which has some. One join and one split are much faster than a join for each."""
    span, place = span_places(starts, ends + 1)
    parts = np.where(place == ends[span], "\n", words.take(place, mode="clip"))
    return glue.join([*parts.tolist(), ""]).split(f"{glue}\n{glue}")[:-1]


def best_of_each(groups: Ints, scores: NDArray[np.floating] | Ints) -> Ints:
    """The index of the highest score in each group that occurs; the first one wins a tie."""
    order = np.lexsort((-scores, groups))
    return order[np.flatnonzero(np.diff(groups[order], prepend=-1))]
