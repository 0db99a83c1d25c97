"""Training examples for the tagger: the teachers' labels, and copies written as carelessly as people write."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

import numpy as np

from wotd.core.arrays import Ints
from wotd.core.language.tags import WordClass
from wotd.core.language.tokens import Tokens, tokenise
from wotd.core.sentences import sentences

NAME = re.compile(r"Pp*|Oo*|Ll*|Mm*")
SMALL_WORDS = re.compile("an?|the|and|or|but|of|in|on|at|to|for|by|as|with|from|vs")
SAME_LENGTH = str.maketrans("’‘`´“”„—‑‐", "''''\"\"\"–--")
# Names with next to no sentence around them, as in letters, lists and captions.
FRAGMENTS = ["{}", "{}", "{},", "{}:", "- {}", "Thanks, {}", "Hi {},", "Dear {},", "{}, {}, {}", "{} and {}", "({})"]
ASIDES = "lol omg wow wtf btw fyi yay ugh hmm haha hehe yum nope yep ok oops dunno thx thanks cheers hi hey um awesome"


@dataclass(frozen=True)
class Example:
    """Three strings of one length, so that labels follow the text through any edit."""

    text: str
    classes: str  # a WordClass, as a letter from "a"
    names: str  # a space, or the name's letter: a capital on its first character

    def __getitem__(self, part: slice) -> Self:
        return type(self)(self.text[part], self.classes[part], self.names[part])

    def __add__(self, other: Self) -> Self:
        return type(self)(self.text + other.text, self.classes + other.classes, self.names + other.names)

    def rewritten(self, text: str) -> Self:
        return type(self)(text, self.classes, self.names) if len(text) == len(self.text) else self


def letter(word_class: WordClass) -> str:
    return chr(ord("a") + word_class)


def plain(text: str, word_class: WordClass = WordClass.OTHER) -> Example:
    return Example(text, letter(word_class) * len(text), " " * len(text))


class Scribe:
    """Rewrites edited news in Title Case, in capitals, without them, with typing errors and with other names."""

    def __init__(self, examples: Sequence[Example], seed: int) -> None:
        self.random = Random(seed)
        found = defaultdict(dict)  # type: ignore[var-annotated]
        for source in examples:
            for name in NAME.finditer(source.names):
                found[name[0][0]][source.text[name.start() : name.end()]] = source[name.start() : name.end()]
        self.names: dict[str, list[Example]] = {kind: list(names.values()) for kind, names in found.items()}
        self.given = [name[: name.text.index(" ")] for name in self.names["P"] if " " in name.text]

    def rewrite(self, source: Example) -> list[Example]:
        """One or more documents made from this one."""
        chance = self.random.random
        if chance() < 0.3:
            source = self._swap_names(source)
        title = source.text.find("\n")
        if title > 0 and chance() < 0.45:
            source = self._recase(source[:title], 0.9) + source[title : None if chance() < 0.7 else title]
        elif chance() < 0.3:
            source = self._careless(source)
        if chance() < 0.06:
            aside = self.random.choice([str.lower, str.upper, str.title])(self.random.choice(ASIDES.split()))
            source = plain(aside + self.random.choice([" ", ", ", "! ", "... ", "\n"])) + source
        documents = [source]
        if chance() < 0.3:
            documents = [
                source[slice(*part.span())] for part in re.finditer(r"\S.*?(?:[a-z]{4}[.?!] |$)", source.text, re.M)
            ]
        if chance() < 0.3:
            documents.append(self._fragment(source))
        return documents

    def _name(self, kind: str) -> Example:
        return self.random.choice(self.given if kind == "P" and self.random.random() < 0.4 else self.names[kind])

    def _swap_names(self, source: Example) -> Example:
        for name in reversed(list(NAME.finditer(source.names))):
            if name[0][0] in "PO" and self.random.random() < 0.6:
                source = source[: name.start()] + self._name(name[0][0]) + source[name.end() :]
        return source

    def _each_word(self, source: Example, change: Callable[[str, bool], str]) -> Example:
        return source.rewritten(
            re.sub(r"[^\W\d][\w'’]*", lambda word: change(word[0], source.names[word.start()] != " "), source.text)
        )

    def _recase(self, source: Example, title_share: float) -> Example:
        if self.random.random() > title_share:
            return source.rewritten(source.text.upper())
        small = SMALL_WORDS.fullmatch if self.random.random() < 0.6 else str.isupper
        return self._each_word(source, lambda word, _: word if small(word) else word[0].upper() + word[1:])

    def _careless(self, source: Example) -> Example:
        chance, manner = self.random.random, self.random.random()
        if manner < 0.1:
            return self._recase(source, 0.4)
        if manner < 0.55:
            source = source.rewritten(source.text.lower())

        def slip(word: str, in_name: bool) -> str:
            if in_name:
                return word.lower() if chance() < 0.1 else word
            if len(word) > 3 and chance() < 0.04:
                at = self.random.randrange(1, len(word))
                return word[:at] + self.random.choice("aeiounrstl") + word[at + 1 :]
            return word.capitalize() if chance() < 0.04 else word.upper() if chance() < 0.02 else word

        return self._each_word(source, slip)

    def _fragment(self, source: Example) -> Example:
        """A bare name, or a few words from the source as a line of their own."""
        if self.random.random() < 0.4:
            first, *rest = self.random.choice(FRAGMENTS).split("{}")
            kind = self.random.choice("PPPPOL") if not first[:1].isalpha() else "P"
            return sum((self._name(kind) + plain(text) for text in rest), plain(first))
        gaps = [0, *(gap.end() for gap in re.finditer(r"\s+", source.text) if not source.names[gap.start()].islower())]
        first_gap = self.random.randrange(len(gaps))
        part = source[gaps[first_gap] : gaps[min(first_gap + self.random.randint(1, 5), len(gaps) - 1)]]
        part = part.rewritten(part.text[:1].upper() + part.text[1:])
        return self._recase(part, 0.8) if self.random.random() < 0.3 else part


@dataclass(frozen=True)
class Labelled:
    tokens: Tokens
    sentence_document: Ints
    classes: Ints  # negative where there is no label
    names: Ints  # the code of the token's letter in `Example.names`


def labelled(examples: Sequence[Example], compounds: frozenset[str]) -> Labelled:
    """Tokenises as the product does, and gives each token the labels of its characters."""
    parts = [sentences(source.text) for source in examples]
    tokens = tokenise([part for texts in parts for part in texts], compounds)
    document = np.repeat(np.arange(len(parts)), list(map(len, parts)))
    classes, names = np.full(len(tokens.ids), -1), np.full(len(tokens.ids), ord(" "))
    current, at, text = -1, 0, ""
    for i, (word, owner) in enumerate(zip(tokens.ids.tolist(), document[tokens.sentence].tolist(), strict=True)):
        if owner != current:
            current, at, text = owner, 0, examples[owner].text.translate(SAME_LENGTH)
        start = text.find(
            tokens.words[word], at, at + len(tokens.words[word]) + 200 * (len(tokens.words[word]) > 3) + 2
        )
        if word and start >= 0:
            at = start + len(tokens.words[word])
            classes[i], names[i] = ord(examples[owner].classes[at - 1]) - ord("a"), ord(examples[owner].names[start])
    return Labelled(tokens, document, classes, names)
