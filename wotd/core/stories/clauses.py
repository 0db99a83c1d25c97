"""Shortens headlines as a sub-editor does: by dropping kickers, descriptions and trailing phrases."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wotd.core.keys import folded_words

LONGEST = 8  # words
WIDEST = 60  # characters

BREAK = re.compile(
    r"\s+[-–—|/•]+\s+|—|[:;!]\s+|(?<=\?)\s+|(?<=[a-z]{5})\.\s+|\s*[(\[][^)\]]*[)\]]\s*|\s*(?:…|\.\.\.)\s*"
)
OPENING, CLOSING = "'‘\"“„", "'’\"”"
PUNCTUATION = OPENING + CLOSING + ",.?!"


class Grammar(NamedTuple):
    """The few function words that show where a headline can be cut."""

    loose: frozenset[str]  # start a phrase that a clause can always do without
    tight: frozenset[str]  # start a phrase that can go after a noun, but that a verb may need
    particles: frozenset[str]  # function words that may end a clause
    chatty: frozenset[str]  # mark a clause as comment, a quotation or a teaser
    conjunction: str


def _grammar(loose: str, tight: str, particles: str, chatty: str, conjunction: str) -> Grammar:
    lists = (frozenset(words.split()) for words in (loose, tight, particles, chatty))
    return Grammar(next(lists), next(lists), next(lists), next(lists), conjunction)


GRAMMARS = {
    "en": _grammar(
        "after ahead amid aged because before but despite during following since while when where which",
        "as at in on over for with from to by against near under and without",
        "up out off down back again",
        "how why what who where when which here here's what's i i'm my me we we're our you your you're this these "
        "he she they it it's there watch live latest updates update video photos review opinion everything",
        "and",
    ),
    "nl": _grammar(
        "na ondanks vanwege wegens tijdens omdat nadat maar terwijl dankzij",
        "in op bij voor met door om over tegen uit naar",
        "aan af op uit in terug door mee",
        "hoe waarom wat wie dit deze zo ik mijn we wij je jij hij ze live video liveblog",
        "en",
    ),
}
UNKNOWN = _grammar("", "", "", "", "&")


class Word(NamedTuple):
    bare: str  # in lower case, without the punctuation around it
    stem: str
    quotes: int  # opened less closed


class Span(NamedTuple):
    start: int
    end: int
    cost: float  # the risk that it reads badly or says something else than the headline did


def stem(word: str) -> str:
    """Crude, but the same for a lemma and most of its inflections in any language."""
    return word.rstrip("s")[:5]


@lru_cache(maxsize=50_000)
def read(token: str) -> Word:
    bare = token.strip(PUNCTUATION).lower().replace("’", "'")
    closes = token.rstrip(",.?!")[-1:] in CLOSING
    return Word(bare, stem(max(folded_words(bare), key=len, default="")), (token[0] in OPENING) - closes)


def clauses(headline: str) -> list[list[str]]:
    return [tokens for clause in BREAK.split(headline[:300]) if (tokens := clause.split())]


def spans(
    tokens: list[str], words: list[Word], grammar: Grammar, stop: frozenset[str], verbs: set[str], names: set[str]
) -> Iterator[Span]:
    """The stretches of a clause that can stand alone. `names` holds the first words of the story's people."""
    starts = [(0, 0.0)]
    for place, word in enumerate(words[:5]):
        if place and word.bare in names and words[place - 1].bare not in names:
            starts.append((place, 0.1))
            break
        if word.bare in stop or word.bare in verbs:
            break
    question = tokens[-1].endswith("?")
    for start, opening_cost in starts:
        quotes, cost = 0, opening_cost + question
        for end in range(start + 1, min(start + LONGEST, len(words)) + 1):
            last = words[end - 1]
            quotes = max(quotes + last.quotes, 0) if last.bare.endswith("s") else quotes + last.quotes
            cost += 0.25 * (last.quotes > 0) + 0.7 * (last.bare in grammar.chatty and tokens[end - 1] != "WHO")
            following = words[end].bare if end < len(words) else ""
            if quotes or end - start < 2:
                continue
            if not following:
                yield Span(start, end, cost + (last.bare in stop and last.bare not in grammar.particles))
            elif last.bare in stop and not (last.bare in grammar.particles and following in grammar.loose):
                continue
            elif following in grammar.loose:
                yield Span(start, end, cost)
            elif tokens[end - 1].rstrip(CLOSING).endswith(","):
                yield Span(start, end, cost + 0.2)
            elif following in grammar.tight and last.bare not in verbs:
                yield Span(start, end, cost + (0.5 if following in ("to", "and") else 0.15))
