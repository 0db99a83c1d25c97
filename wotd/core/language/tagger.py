"""The English tagger: word classes and typed names from a small convolutional network, a whole batch at a time.

A token's vector is the sum of those of its word, shape, affixes and setting. Each layer lets it see one more
neighbour on each side. Weights and activations are whole numbers or multiples of 1/128, which float32 adds
exactly, so the result is the same in any batch and on any processor.
"""

from dataclasses import dataclass
from functools import cache
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from wotd.core.arrays import Ints, Mask, number, span_places
from wotd.core.kinds import Kind
from wotd.core.language.arrays import after, before, runs
from wotd.core.language.lexicon import DATA, EnglishLexicon, english
from wotd.core.language.tags import Style, Tags, WordClass
from wotd.core.language.tokens import HYPHEN, Tokens

Floats = NDArray[np.float32]

SHAPES = 1 << 9
AFFIXES = 1 << 13
SETTINGS = len(Style) * 8
WEIGHT_STEP = 1 / 128
CLEAR_MARGIN = 32  # in sixteenths of the log odds
BLOCK = 1024  # tokens that go through the network together, few enough to stay in the processor's cache

# The outputs: a word class; outside a name, its beginning or its inside; and the name's kind.
CLASSES = slice(0, len(WordClass))
BOUNDS = slice(CLASSES.stop, CLASSES.stop + 3)
KINDS = slice(BOUNDS.stop, BOUNDS.stop + 4)
OUTSIDE, BEGIN, INSIDE = range(3)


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
            weights=np.ascontiguousarray(data["weights"] * np.float32(WEIGHT_STEP)),
            biases=data["biases"].astype(np.float32),
            head=data["head"] * np.float32(WEIGHT_STEP),
            head_bias=data["head_bias"].astype(np.float32),
        )


def word_features(tokens: Tokens, lexicon: EnglishLexicon) -> Ints:
    """For each distinct word, the rows of `Network.vectors` that add up to it: a column for each word."""
    words, lowered = tokens.words, tokens.lowered
    rows = np.fromiter(map(lexicon.rows.get, lowered, repeat(-1)), np.intp)
    letters = np.frombuffer("   ".join(["", *lowered, ""]).encode("utf-32-le"), "<u4").astype(np.intp)
    lengths = np.fromiter(map(len, lowered), np.intp)
    ends = np.cumsum(lengths + 3)

    shape = np.minimum(lengths, 4) - 1
    for test in (str.islower, str.isupper, str.istitle, str.isalpha, str.isdigit, str.isalnum):
        shape = 2 * shape + tokens.passes(test)
    shape = 2 * shape + (np.array(words, "U1") != np.array(lowered, "U1"))

    def affix(starts: Ints, size: int) -> Ints:
        code: Ints = np.full(len(starts), size)
        for offset in range(size):
            code = (code * 40503 + letters[starts + offset]) % 1_000_003
        return SHAPES + code % AFFIXES

    affixes = [affix(ends - lengths, 3), affix(ends - 2, 2), affix(ends - 4, 4)]
    return np.stack([rows + SHAPES + AFFIXES + 1, shape, *affixes])


def settings(tokens: Tokens, style: Ints, sentence_document: Ints) -> Ints:
    """For each token: its sentence's style, whether it comes first, and how its document writes it elsewhere."""
    lowered, word = number(tokens.lowered)
    pairs = sentence_document[tokens.sentence] * len(lowered) + word[tokens.ids]
    _, group = np.unique(pairs, return_inverse=True)
    capital, small = tokens.capital & ~tokens.first & (style == Style.PLAIN), tokens.small & (style == Style.PLAIN)
    elsewhere = [np.bincount(group[mask], minlength=len(group))[group] > mask for mask in (capital, small)]
    return style * 8 + tokens.first * 4 + elsewhere[0] * 2 + elsewhere[1]  # type: ignore[no-any-return]


def scores(tokens: Tokens, style: Ints, sentence_document: Ints) -> Floats:
    """The network's outputs, a column for each token."""
    net, setting = network(), settings(tokens, style, sentence_document)
    words = net.vectors.take(word_features(tokens, english()), 0).sum(0, dtype=np.int16).astype(np.float32)
    result = np.zeros((KINDS.stop, len(tokens.ids)), np.float32)
    breaks = np.flatnonzero(tokens.ids == 0)
    edges = np.unique(np.append(breaks[np.searchsorted(breaks, np.arange(0, breaks[-1], BLOCK))], breaks[-1]))
    for start, end in zip(edges[:-1].tolist(), (edges[1:] + 1).tolist(), strict=True):
        ids = tokens.ids[start:end]
        hidden = words.take(ids, 0) + net.settings.take(setting[start:end], 0)
        gaps, zeros = np.flatnonzero(ids == 0), np.zeros_like(hidden)
        hidden[gaps] = 0  # nothing crosses a sentence break
        for weights, bias in zip(net.weights, net.biases, strict=True):
            change = _convolve(hidden, weights)
            change += bias
            hidden += np.rint(np.maximum(change, zeros, out=change), out=change)
            hidden[gaps] = 0
        np.matmul(net.head.T, hidden.T, out=result[:, start:end])
    result += net.head_bias[:, None]
    return result


def _convolve(hidden: Floats, weights: Floats) -> Floats:
    """Three rows in a row are one row of a wider view, so every third window is multiplied at once, with no copy."""
    result = np.empty_like(hidden)
    result[[0, -1]] = 0
    for offset in range(3):
        windows = (len(hidden) - offset) // 3
        view = hidden[offset : offset + 3 * windows].reshape(windows, len(weights))
        np.matmul(view, weights, out=result[offset + 1 :: 3][:windows])
    return result


def tag_english(tokens: Tokens, style: Ints, sentence_document: Ints) -> Tags:
    output = scores(tokens, style, sentence_document)
    outside, begin, inside = output[BOUNDS]
    is_best = output[CLASSES] == output[CLASSES].max(0)  # several times faster than argmax on so few rows
    classes = (is_best * np.arange(len(WordClass), dtype=np.uint8)[:, None]).max(0).astype(np.intp)
    begins = begin > inside
    margin = np.maximum(begin, inside) - outside
    named = _trimmed(tokens, style, margin > 0, begins) | tokens.among(["9/11"])
    # "Library extends its lease": an ordinary word alone, with a capital that proves nothing, needs a clear margin.
    alone = named & (begins | ~before(named)) & ~after(named & ~begins)
    weak = np.flatnonzero(alone & (margin < CLEAR_MARGIN) & (tokens.first | (style >= Style.TITLE)))
    named[weak] = [not english().is_usually_small(tokens.lowered[i]) for i in tokens.ids[weak].tolist()]
    kept_ending = tokens.among(["'s"]) & before(named & alone & tokens.among(english().possessives))
    starts, ends = runs(named, begins)
    return Tags(classes, starts, ends + kept_ending[ends], _kinds(output, starts, ends))


def _trimmed(tokens: Tokens, style: Ints, named: Mask, begins: Mask) -> Mask:
    """A name holds little punctuation, and neither starts nor ends with "of" or an ordinary word in lower case."""
    lexicon = english()
    candidates = np.unique(tokens.ids[named & ~tokens.capital]).tolist()
    marks, links, ordinary = np.zeros((3, len(tokens.words)), bool)
    for i, word in ((i, tokens.words[i]) for i in candidates):
        links[i] = word in (HYPHEN, "&", "'") or word in lexicon.stop
        marks[i] = not (links[i] or word[0].isalnum() or word == "'s")
        ordinary[i] = word.islower() and lexicon.is_common(word) and word not in lexicon.particles
    named = named & ~marks[tokens.ids]
    inner = links[tokens.ids] | (ordinary[tokens.ids] & (style != Style.NONE) & ~before(tokens.among([HYPHEN])))
    while (loose := named & inner & ~(before(named) & ~begins & after(named & ~begins))).any():
        named &= ~loose
    return named


def kinds_alone(tokens: Tokens, starts: Ints, ends: Ints) -> Ints:
    """Each name's Kind, judged without its sentence, which may be in a language that the network does not know."""
    span, place = span_places(starts, ends + 1)
    names = Tokens.of(tokens.words, np.append(0, np.where(place == ends[span], 0, tokens.ids[place])))
    breaks = np.flatnonzero(names.ids == 0)
    output = scores(names, np.full(len(names.ids), Style.PLAIN), np.arange(len(breaks)))
    return _kinds(output, breaks[:-1] + 1, breaks[1:])


def _kinds(output: Floats, starts: Ints, ends: Ints) -> Ints:
    """Each name's Kind, by the sum of its tokens' scores."""
    if not len(starts):
        return starts
    totals = np.add.reduceat(output[KINDS], np.column_stack([starts, ends]).ravel(), axis=1)[:, ::2]
    return totals.argmax(0) + Kind.PERSON  # type: ignore[no-any-return]
