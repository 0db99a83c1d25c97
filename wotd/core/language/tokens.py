"""Tokens for a whole batch. Each distinct run of non-space characters is cut up once, and tokens become numbers."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from operator import ne
from typing import Self

import numpy as np

from wotd.core.arrays import Ints, Mask, compact, number, spread
from wotd.core.sentences import ABBREVIATIONS, INITIALS

BREAK = "\x00"  # the token before and after every sentence
ADDRESS = "<address>"  # stands for a web or e-mail address
HYPHEN = "-"  # only ever between two words; a dash is "–"
LONGEST_WORD = 60

_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "`": "'", "´": "'", "“": '"', "”": '"', "„": '"', "—": "–", "‑": "-", "‐": "-"}
    | dict.fromkeys("\xad\u200b\u200c\u200d\u2060\ufeff\ufe0f")
)
_ADDRESS = re.compile(r"://|\bwww\.|\w@[\w-]+\.\w|\w\.(?:com|org|net|gov|edu|co|ly|be|nl|me|io)/|^\W?/?[ur]/\w")
_SMILEY = re.compile(r"[:;=][-o^']?[()\[\]DPpOoSs/\\|*]+\W*|[oOT^>-][_.]+[oOT^<-]|</?3+")
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0dff\u0e00-\u0e7f])"
_TOKEN = re.compile(
    r"&#?\w{2,8};"  # a stray HTML entity
    rf"|[@#]?{_LETTER}+(?:(?:['&-]|\.(?![A-Z][a-z])|(?<=\d)[,:/](?=\d)){_LETTER}+)*(?:\+\+?(?!\w)|(?<=\b[CF])#)?"
    r"|\.{2,}|-{2,}|\S"
)
_PLAIN_WORD = re.compile(r"""(["'($]?)([A-Za-z]{1,30}+|\d{1,30}+)('s)?(,|(?<=[a-z]{6})\.)?(["')?!:;%]?)""")
_CLITICS = ("'s", "n't", "'re", "'ve", "'ll", "'d", "'m")
_CLITIC = re.compile(rf"(?i)(?<=\w)(?:{'|'.join(_CLITICS)})$")
# A hyphen parts names ("Israel-Hamas", "London-based", "anti-Trump") but not "far-right", "Covid-19" or "Jong-un".
_JOINT = re.compile(r"(?:(?<=\w\w)(?=-[A-ZÀ-Þ])|(?<=\.\w))(-)")
_IN_A_NAME = r"[A-ZÀ-Þ]\w{1,30} d['’][A-ZÀ-Þ]"
_NAME_THEN_WORD = re.compile(r"([A-ZÀ-Þ][\w.]+)-([^\W\d].{2,})")


@dataclass(frozen=True)
class Tokens:
    """Sentences end to end, with BREAK around each. `words[ids]` spells them out, and `words[0]` is BREAK."""

    words: list[str]
    ids: Ints
    sentence: Ints  # a BREAK belongs to the sentence before it
    answers: dict[Callable[[str], object], Mask] = field(default_factory=dict)  # of `passes`

    @classmethod
    def of(cls, words: list[str], ids: Ints) -> Self:
        return cls(words, ids, np.maximum(np.cumsum(np.roll(ids == 0, 1)) - 2, 0))

    def passes(self, predicate: Callable[[str], object]) -> Mask:
        """Whether each distinct word passes a test."""
        if predicate not in self.answers:
            self.answers[predicate] = np.fromiter(map(predicate, self.words), bool, len(self.words))
        return self.answers[predicate]

    def test(self, predicate: Callable[[str], object]) -> Mask:
        """Whether each token passes a test."""
        return self.passes(predicate).take(self.ids)

    def among(self, words: Collection[str]) -> Mask:
        wanted = np.zeros(len(self.words) + 1, bool)
        wanted[list(map(self._places.get, words, repeat(-1)))] = True
        return wanted.take(self.ids)

    def only(self, sentences: Mask) -> Self:
        """The tokens of these sentences, which keep their numbers."""
        keep = sentences[self.sentence]
        keep[0] = True
        used, ids = compact(self.ids[keep])
        answers = {predicate: passed[used] for predicate, passed in self.answers.items()}
        return type(self)([self.words[i] for i in used.tolist()], ids, self.sentence[keep], answers)

    def per_sentence(self, mask: Mask) -> Ints:
        return np.bincount(self.sentence[mask], minlength=self.sentence[-1] + 1)

    @cached_property
    def _places(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def lowered(self) -> list[str]:
        return " ".join(self.words).lower().split(" ")

    @cached_property
    def lengths(self) -> Ints:
        """Of each distinct word."""
        return np.fromiter(map(len, self.words), np.intp, len(self.words))

    @cached_property
    def capital(self) -> Mask:
        """Has a capital anywhere, as "iPhone" does."""
        return np.fromiter(map(ne, self.words, self.lowered), bool)[self.ids]

    @cached_property
    def small(self) -> Mask:
        return self.test(str.islower)

    @cached_property
    def first(self) -> Mask:
        """Stands where any word may take a capital: at the start of a sentence or quotation, or after a colon."""
        opens = self.among([BREAK, "...", *":–|?!.…•*"])
        quote = self.among("\"'([«")
        return np.roll(opens | (quote & np.roll(opens, 1)), 1)


def tokenise(sentences: Sequence[str], compounds: frozenset[str] = frozenset(), elided: Collection[str] = ()) -> Tokens:
    """`compounds` are hyphenated words, in lower case, that stay whole even with capitals: "Cease-Fire".

    `elided` words come off the front of the next, as in "l'Ukraine", but not inside a name: "Côte d'Ivoire".
    """
    text = f" {BREAK} ".join(["", *(sentence.replace(BREAK, " ") for sentence in sentences), ""])
    # Setting the commonest marks apart leaves far fewer distinct chunks. Blog archives leave "urlLink" for a link.
    text = text.replace(", ", " , ").replace(f". {BREAK}", f" . {BREAK}").replace("urlLink", " ")
    text = text.replace("。", " 。 ").replace("，", " ， ").replace("、", " 、 ")  # or a paragraph is one long chunk
    if elided:
        elision = rf"\b(?:{_IN_A_NAME}|((?i:{'|'.join(sorted(elided))})['’])(?=\w))"
        text = re.sub(elision, lambda found: f"{found[1]} " if found[1] else found[0], text)
    chunks, chunk = number(text.split())
    pieces = [part if part.isalpha() and len(part) <= LONGEST_WORD else cut(part, compounds) for part in chunks]
    words, piece_ids = number(" ".join(pieces).split(" "))
    ids = piece_ids[spread(np.fromiter(map(str.count, pieces, repeat(" ")), np.intp) + 1, chunk)[1]]
    return Tokens.of(words, ids)


def cut(chunk: str, compounds: frozenset[str] = frozenset()) -> str:
    """The tokens in a run of non-space characters, with spaces between. There is always one."""
    if chunk.lower() in _CLITICS:  # text that was tokenised before
        return chunk.lower()
    if plain := _PLAIN_WORD.fullmatch(chunk):
        return " ".join(filter(None, plain.groups()))
    if (chunk.islower() and chunk in compounds) or chunk == BREAK:
        return chunk
    if len(chunk) > 4 * LONGEST_WORD or _ADDRESS.search(chunk):
        return ADDRESS
    if _SMILEY.fullmatch(chunk):
        return "!"
    chunk = chunk if chunk.isascii() else chunk.translate(_PLAIN)
    tokens: list[str] = []
    for token in _TOKEN.findall(chunk):
        if token == "." and tokens and (tokens[-1] in ABBREVIATIONS or INITIALS.fullmatch(tokens[-1])):
            tokens[-1] += "."
        elif token == HYPHEN and tokens and tokens[-1].endswith(".") and not chunk.endswith(HYPHEN):
            tokens.append(HYPHEN)
        elif token[0] == "." and len(token) > 1:
            tokens.append("...")
        elif token[0] == "-":
            tokens.append("–")
        elif len(token) > LONGEST_WORD:
            tokens.append(ADDRESS)
        elif token[0] != "&" or token == "&":
            tokens += _parts(token) if ("-" in token or "'" in token) and token.lower() not in compounds else [token]
    return " ".join(tokens) or "–"


def _parts(word: str) -> list[str]:
    if clitic := _CLITIC.search(word):
        return [*_parts(word[: clitic.start()]), clitic[0].lower()]
    parts: list[str] = []
    for part in filter(None, _JOINT.split(word)):
        pair = _NAME_THEN_WORD.fullmatch(part)
        parts += [pair[1], HYPHEN, pair[2]] if pair else [part]
    return parts


def spell(words: str) -> str:
    """Tokens joined by spaces, as they would be written."""
    return words.replace(" - ", "-").replace(" '", "'").replace(" ,", ",").replace(" n't", "n't")
