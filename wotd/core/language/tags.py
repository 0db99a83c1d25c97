"""What a tagger says of a batch of tokens."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from wotd.core.arrays import Ints, Mask
from wotd.core.language.tokens import Tokens


class WordClass(IntEnum):
    """The first three have the numbers of their `Kind`."""

    NOUN = 0
    VERB = 1
    ADJECTIVE = 2
    PROPER_NOUN = 3
    ADVERB = 4
    PRONOUN = 5
    DETERMINER = 6
    PREPOSITION = 7
    CONJUNCTION = 8
    PARTICLE = 9
    NUMBER = 10
    MODAL = 11
    OTHER = 12


class Style(IntEnum):
    """How a sentence uses capitals."""

    PLAIN = 0
    NONE = 1
    TITLE = 2
    UPPER = 3


@dataclass(frozen=True)
class Tags:
    classes: Ints  # each token's WordClass
    starts: Ints  # each name's first token
    ends: Ints  # one past its last
    kinds: Ints  # its Kind


def styles(tokens: Tokens) -> Ints:
    """The Style of each token's sentence. Title Case leaves short words alone, so only longer ones are evidence."""
    long = (tokens.lengths > 3)[tokens.ids] & tokens.test(str.isalpha) & ~tokens.among(_SMALL_IN_TITLES)
    small, capital = tokens.per_sentence(long & tokens.small), tokens.per_sentence(long & tokens.capital)
    upper = tokens.per_sentence(long & tokens.test(str.isupper))
    stopped = tokens.per_sentence(tokens.among(["."])) > 0  # then it is more likely a sentence full of names
    cases = [
        tokens.per_sentence(tokens.capital) == 0,
        (upper > 0) & (upper >= 0.8 * (small + capital)),
        (capital > 1) & (capital >= 7 * small) & ~(stopped & (small > 0)),
    ]
    return np.select(cases, [Style.NONE, Style.UPPER, Style.TITLE], Style.PLAIN)[tokens.sentence]


def cover(size: int, starts: Ints, ends: Ints) -> Mask:
    """Which of `size` tokens lie in one of the spans."""
    return np.cumsum(np.bincount(starts, minlength=size + 1) - np.bincount(ends, minlength=size + 1))[:size] > 0


_SMALL_IN_TITLES = frozenset(["with", "from", "into", "over", "than", "amid", "about", "after", "that", "this"])
