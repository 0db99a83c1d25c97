"""The English tagger: word classes and typed names from a small convolutional network, a whole batch at a time.

A token's vector is the sum of those of its word, shape, affixes and setting. Each layer lets it see one more
neighbour on each side. Weights and activations are whole numbers or multiples of 1/128, which float32 adds
exactly, so the result is the same in any batch and on any processor.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wotd.core.kinds import Kind
from wotd.core.language.arrays import Ints, number, runs
from wotd.core.language.lexicon import DATA, EnglishLexicon, english
from wotd.core.language.tags import Style, Tags, WordClass
from wotd.core.language.tokens import CACHE_SIZE, Tokens

Floats = NDArray[np.float32]

SHAPES = 1 << 9
AFFIXES = 1 << 13
SETTINGS = len(Style) * 8
WEIGHT_STEP = 1 / 128
BLOCK = 1536  # tokens that go through the network together, few enough to stay in the processor's cache

# The outputs: a word class; outside a name, its beginning or its inside; and the name's kind.
CLASSES = slice(0, len(WordClass))
BOUNDS = slice(CLASSES.stop, CLASSES.stop + 3)
KINDS = slice(BOUNDS.stop, BOUNDS.stop + 4)
OUTSIDE, BEGIN, INSIDE = range(3)

_REPEATS = re.compile(r"(.)\1{2,}")


@dataclass(frozen=True)
class Network:
    vectors: NDArray[np.int8]  # shapes, then affixes, then the unknown word, then the lexicon's words
    settings: Floats
    weights: Floats  # layer, three neighbouring vectors, output
    biases: Floats
    head: Floats
    head_bias: Floats


@cache
def network() -> Network:
    with np.load(DATA / "tagger.npz") as data:
        return Network(
            vectors=data["vectors"],
            settings=data["settings"].astype(np.float32),
            weights=data["weights"] * np.float32(WEIGHT_STEP),
            biases=data["biases"].astype(np.float32),
            head=data["head"] * np.float32(WEIGHT_STEP),
            head_bias=data["head_bias"].astype(np.float32),
        )


def word_features(tokens: Tokens, lexicon: EnglishLexicon) -> NDArray[np.int32]:
    """For each distinct word, the rows of `Network.vectors` that add up to it."""
    rows = [lexicon.rows.get(word, -1) for word in tokens.lowered]
    spelling = np.frombuffer(b"".join(map(_spelling_features, tokens.words)), "<u4").reshape(-1, 4)
    affixes = SHAPES + spelling[:, 1:] % AFFIXES
    return np.column_stack([np.add(rows, SHAPES + AFFIXES + 1), spelling[:, 0] % SHAPES, affixes]).astype(np.int32)


@lru_cache(CACHE_SIZE)
def _spelling_features(word: str) -> bytes:
    if word.isalpha() and len(word) > 2 and word[1:].islower():
        shape = "xxx" if word[0].islower() else "Xxx"
    else:
        shape = "".join("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word)
        shape = _REPEATS.sub(r"\1\1\1" if len(word) < 6 else r"\1\1", shape)
    lower = word.lower().encode(errors="replace")
    hashes = crc32(shape.encode(errors="replace")) | crc32(lower[:3], 1) << 32
    return (hashes | crc32(lower[-2:], 2) << 64 | crc32(lower[-4:], 3) << 96).to_bytes(16, "little")


def settings(tokens: Tokens, style: Ints, sentence_document: Ints) -> Ints:
    """For each token: its sentence's style, whether it comes first, and how its document writes it elsewhere."""
    lowered, word = number(tokens.lowered)
    _, group = np.unique(sentence_document[tokens.sentence] * len(lowered) + word[tokens.ids], return_inverse=True)
    capital, small = tokens.capital & ~tokens.first & (style == Style.PLAIN), tokens.small & (style == Style.PLAIN)
    elsewhere = [np.bincount(group[mask], minlength=len(group))[group] > mask for mask in (capital, small)]
    return style * 8 + tokens.first * 4 + elsewhere[0] * 2 + elsewhere[1]  # type: ignore[no-any-return]


def scores(tokens: Tokens, style: Ints, sentence_document: Ints) -> Floats:
    """The network's outputs, a row for each token."""
    net, setting = network(), settings(tokens, style, sentence_document)
    words = net.vectors[word_features(tokens, english()).T].sum(0, dtype=np.int16).astype(np.float32)
    result = np.zeros((len(tokens.ids), KINDS.stop), np.float32)
    breaks = np.flatnonzero(tokens.ids == 0)
    edges = np.unique(np.append(breaks[np.searchsorted(breaks, np.arange(0, breaks[-1], BLOCK))], breaks[-1]))
    for start, end in zip(edges[:-1].tolist(), (edges[1:] + 1).tolist(), strict=True):
        ids = tokens.ids[start:end]
        hidden = words[ids] + net.settings[setting[start:end]]
        gaps = np.flatnonzero(ids == 0)
        hidden[gaps] = 0  # nothing crosses a sentence break
        for weights, bias in zip(net.weights, net.biases, strict=True):
            change = _convolve(hidden, weights)
            change += bias
            hidden += np.rint(np.maximum(change, 0, out=change), out=change)
            hidden[gaps] = 0
        result[start:end] = hidden @ net.head + net.head_bias
    return result


def _convolve(hidden: Floats, weights: Floats) -> Floats:
    """Three rows in a row are one row of a wider view, so every third window is multiplied at once, with no copy."""
    result = np.zeros_like(hidden)
    for offset in range(3):
        windows = (len(hidden) - offset) // 3
        view = hidden[offset : offset + 3 * windows].reshape(windows, len(weights))
        np.matmul(view, weights, out=result[offset + 1 :: 3][:windows])
    return result


def tag_english(tokens: Tokens, output: Floats) -> Tags:
    bounds = output[:, BOUNDS]
    named = (np.maximum(bounds[:, BEGIN], bounds[:, INSIDE]) > bounds[:, OUTSIDE]) & (tokens.ids > 0)
    starts, ends = runs(named, bounds[:, BEGIN] > bounds[:, INSIDE])
    return Tags(output[:, CLASSES].argmax(1), starts, ends, name_kinds(output, starts, ends))


def name_kinds(output: Floats, starts: Ints, ends: Ints) -> Ints:
    """Each name's Kind, by the sum of its tokens' scores."""
    if not len(starts):
        return starts
    totals = np.add.reduceat(output[:, KINDS], np.column_stack([starts, ends]).ravel())[::2]
    return totals.argmax(1) + Kind.PERSON  # type: ignore[no-any-return]
