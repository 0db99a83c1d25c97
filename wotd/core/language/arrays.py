"""Operations on a row of tokens, and on the shipped word tables."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wotd.core.arrays import Ints, Mask, span_places

Strings = NDArray[np.object_]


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


def joined(words: Strings, starts: Ints, ends: Ints, glue: str = " ") -> list[str]:
    """The words of each span, which has some. One join and one split are much faster than a join for each."""
    span, place = span_places(starts, ends + 1)
    parts = np.where(place == ends[span], "\n", words.take(place, mode="clip"))
    return glue.join([*parts.tolist(), ""]).split(f"{glue}\n{glue}")[:-1]
