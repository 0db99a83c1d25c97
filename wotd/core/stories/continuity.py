"""Recognises a story again: in another run of its day by its documents, and on a later day by its words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from wotd.core.arrays import Ints
from wotd.core.sparse import membership, strongest, unit
from wotd.core.stories.blocks import nearest

T = TypeVar("T")

SIGNATURE = np.dtype([("word", "<u4"), ("weight", "<f2")])
SIGNATURE_WORDS = 20
CONTINUES = 0.4  # the cosine between signatures from which a story is taken to go on
CHANGE = 1.5


def signatures(vectors: csr_array, keys: list[str], stories: Ints) -> list[bytes]:
    """The heaviest words of each story's centroid, in a form that can be compared across days."""
    top = unit(strongest(membership(stories) @ vectors, SIGNATURE_WORDS))
    packed = np.empty(top.nnz, SIGNATURE)
    packed["word"] = [crc32(keys[column].encode()) for column in top.indices.tolist()]
    packed["weight"] = top.data
    return [part.tobytes() for part in np.split(packed, top.indptr[1:])[:-1]]


def continuations(today: Sequence[bytes], earlier: Sequence[bytes]) -> dict[int, int]:
    """Which earlier story each of today's continues. Of several heirs, the largest, which comes first, is the one."""
    packed = np.frombuffer(b"".join([*today, *earlier]), SIGNATURE)
    words, columns = np.unique(packed["word"], return_inverse=True)
    bounds = np.cumsum([0, *map(len, today), *map(len, earlier)]) // SIGNATURE.itemsize
    both = csr_array((packed["weight"].astype(np.float64), columns, bounds), shape=(len(bounds) - 1, len(words)))
    new, old, similarity = nearest(both[: len(today)], both[len(today) :])
    alike = similarity >= CONTINUES
    return one_to_one(zip(new[alike].tolist(), old[alike].tolist(), strict=True))


def same_stories(now: Sequence[int], before: Sequence[T | None]) -> list[tuple[int, T]]:
    """Given each document's story in two runs, the pairs of stories that are mostly the same, the closest first."""
    shared = Counter((new, old) for new, old in zip(now, before, strict=True) if new >= 0 and old is not None)
    new_sizes, old_sizes = Counter(now), Counter(before)
    return [
        (new, old)
        for (new, old), count in shared.most_common()
        if 2 * count > min(new_sizes[new], old_sizes[old]) or 4 * count >= new_sizes[new] + old_sizes[old]
    ]


def one_to_one(pairs: Iterable[tuple[int, T]]) -> dict[int, T]:
    """The pairs in which neither side occurred in an earlier one that was kept."""
    matched: dict[int, T] = {}
    used: set[T] = set()
    for new, old in pairs:
        if new not in matched and old not in used:
            matched[new] = old
            used.add(old)
    return matched


def trend(size: int, day_size: int, earlier_size: int, earlier_day_size: int) -> str:
    """Both the count and the share of the day must move, or every story would fade each morning and weekend."""
    share = size * earlier_day_size / max(earlier_size * day_size, 1)
    if share >= CHANGE and size >= earlier_size + 2:
        return "growing"
    return "fading" if share <= 1 / CHANGE and size <= earlier_size - 2 else "steady"
