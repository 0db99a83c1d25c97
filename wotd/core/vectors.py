"""Static English word vectors, whose sum over a document approximates a sentence embedding.

A vector's length is its word's importance. `wotd.training.vectors` makes them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wotd.core import sparse
from wotd.core.corpus import Bags

Floats = NDArray[np.float32]

LANGUAGE = "en"
PATH = Path(__file__).with_name("vectors.npz")


@dataclass(frozen=True)
class Table:
    """A row of numbers for each word, held as bytes with a scale for each row."""

    places: dict[str, int]
    codes: NDArray[np.int8]
    scales: Floats

    @classmethod
    def of(cls, keys: Sequence[str], rows: Floats, levels: int = 127) -> Self:
        """Fewer `levels` are less exact and compress better."""
        scales = np.abs(rows).max(axis=1, initial=1e-9) / levels
        return cls({key: n for n, key in enumerate(keys)}, np.rint(rows / scales[:, None]).astype(np.int8), scales)

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as saved:
            keys = saved["keys"].tobytes().decode().split("\n")
            return cls(dict(zip(keys, range(len(keys)), strict=True)), saved["codes"], saved["scales"])

    def write(self, path: Path, **more: Any) -> None:
        keys = np.frombuffer("\n".join(self.places).encode(), np.uint8)
        np.savez(path, keys=keys, codes=self.codes, scales=self.scales, **more)

    def rows(self, keys: Sequence[str]) -> Floats:
        """Zeros for an unknown word."""
        found = np.fromiter(map(self.places.get, keys, repeat(-1)), np.intp, len(keys))
        rows: Floats = self.codes[found] * (self.scales[found] * (found >= 0))[:, None]
        return rows


@cache
def table() -> Table:
    return Table.read(PATH)


def embed(words: Bags) -> Floats:
    """A unit row for each document, or zeros if none of its words is known. For English text only."""
    return unit(frequencies(words) @ table().rows(words.keys))


def frequencies(words: Bags) -> csr_array:
    return sparse.unit(damped(words))


def damped(bags: Bags) -> csr_array:
    """The logarithm of counts in which the title and the lead count extra."""
    return (bags.counts + bags.leads + bags.titles).astype(np.float32).log1p()


def unit(rows: Floats) -> Floats:
    scaled: Floats = rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-9)
    return scaled
