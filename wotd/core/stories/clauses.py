"""Shortens headlines as a sub-editor does: by dropping kickers, descriptions and trailing phrases."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from wotd.core.keys import folded_words

LONGEST = 12  # words
WIDEST = 80  # characters

BREAK = re.compile(
    r"\s[-–—|/•]+\s|—|[:;!]\s|(?<=[:;!]['’\"”])\s|(?<=\?)\s|(?<=[a-z]{5})\.\s|\s[(\[][^)\]]*[)\]]|…|\.\.\."
)
KICKER = re.compile(r"(\w+ ){0,2}\w+: ")
OPENING, CLOSING = "'‘\"“„", "'’\"”"
NAMESAKES = ("WHO", "May")  # of chatty words
PUNCTUATION = OPENING + CLOSING + ",.?!:;"


@dataclass(frozen=True)
class Grammar:
    """The few function words that show where a headline can be cut; grammar.toml explains them."""

    loose: frozenset[str]
    tight: frozenset[str]
    particles: frozenset[str]
    pronouns: frozenset[str]
    chatty: frozenset[str]
    verb_endings: tuple[str, ...]
    conjunction: str


@cache
def grammar_for(language: str) -> Grammar:
    """With no words listed for a language, its headlines are cut at punctuation alone."""
    table = tomllib.loads(Path(__file__).with_name("grammar.toml").read_text(encoding="utf-8")).get(language, {})
    lists = {
        name: frozenset(table.get(name, "").split()) for name in ("loose", "tight", "particles", "pronouns", "chatty")
    }
    return Grammar(
        **lists, verb_endings=tuple(table.get("verb_endings", ())), conjunction=table.get("conjunction", "&")
    )


class Word(NamedTuple):
    text: str
    bare: str  # in lower case, without the punctuation around it
    stem: str
    quotes: int  # opened less closed
    pauses: bool  # with a comma or a colon


class Span(NamedTuple):
    start: int
    end: int
    cost: float  # the risk that it reads badly, or says something else than the headline did


def stem(word: str) -> str:
    """Crude, but the same for a lemma and most of its inflections in any language."""
    return word.rstrip("s")[:5]


@lru_cache(maxsize=50_000)
def read(text: str) -> Word:
    bare = text.strip(PUNCTUATION).lower().replace("’", "'")
    quotes = (text[0] in OPENING) - (text.rstrip(",.?!:;")[-1:] in CLOSING)
    return Word(
        text, bare, stem(max(folded_words(bare), key=len, default="")), quotes, "," in text[-2:] or text[-1] == ":"
    )


def clauses(headline: str) -> list[list[Word]]:
    """A short kicker also stays with its clause, for it may name the subject: "Budget: taxes rise"."""
    found = [words for clause in BREAK.split(headline[:300]) if (words := list(map(read, clause.split())))]
    if len(found) > 1 and (kicker := KICKER.match(headline)):
        found.append([*map(read, kicker[0].split()), *found[1]])
    return found


@dataclass(frozen=True)
class Cutter:
    grammar: Grammar
    stop: frozenset[str]
    open_ended: set[str]  # verbs and adjectives, which leave a reader waiting for more

    def spans(self, words: list[Word], people: set[str]) -> Iterator[Span]:
        """The stretches of a clause that can stand alone. `people` holds the words of the story's personal names."""
        if "?" in words[-1].text:
            return
        for start in self._starts(words, people):
            quotes = 0
            cost = 0.1 * (start > 0) + 0.7 * (words[start].bare in self.grammar.pronouns)
            cost += 0.5 * (words[start].text.islower() and words[start].bare in self.stop)
            for end in range(start + 1, min(start + LONGEST, len(words)) + 1):
                last = words[end - 1]
                possessive = not quotes and last.quotes < 0 and last.bare.endswith("s")
                quotes += 0 if possessive else last.quotes
                cost += 0.15 * (last.quotes > 0) + 0.6 * (
                    last.bare in self.grammar.chatty and last.text not in NAMESAKES
                )
                if not quotes and not possessive and end - start > 1:
                    ending = self._ending(last, words[end].bare if end < len(words) else "")
                    if ending is not None:
                        yield Span(start, end, cost + ending + 0.3 * (end - start == 2))
                cost += 0.15 * last.pauses + 0.25 * (last.bare in self.grammar.loose)

    def _starts(self, words: list[Word], people: set[str]) -> Iterator[int]:
        """The clause's start, and a person's name if only a description comes before: "Former diplomat"."""
        yield 0
        for place, word in enumerate(words[:5]):
            if word.bare in people:
                if place and not words[place - 1].bare.endswith(("s", "s'")) and word.bare[-2:] != "'s":
                    yield place
                return
            if word.bare in self.stop or (place and word.bare in self.open_ended):
                return

    def _ending(self, last: Word, following: str) -> float | None:
        """The cost of ending on a word, or None if the rest is needed."""
        grammar = self.grammar
        if (last.bare in self.stop and last.bare not in grammar.particles) or last.bare.endswith(("n't", "'s")):
            return None if following else 0.5
        if not following or following in grammar.loose:
            return 0
        if (
            last.bare in self.open_ended
            or last.bare in self.stop
            or (last.text.islower() and last.bare.endswith(grammar.verb_endings))
        ):
            return None
        return 0.25 if last.pauses else 0.15 if following in grammar.tight else None
