"""Documents a few at a time, so that memory stays bounded whatever their number and length."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import TypeVar

T = TypeVar("T")


def batches(things: Iterable[T], size: Callable[[T], int], full: int, most: float = inf) -> Iterator[list[T]]:
    """A batch ends once its sizes add up to `full`, or it has `most` things."""
    batch, total = [], 0
    for thing in things:
        batch.append(thing)
        total += size(thing)
        if total >= full or len(batch) >= most:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
