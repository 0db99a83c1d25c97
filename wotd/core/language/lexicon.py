"""What is known of a language's words: which to ignore, their dictionary forms, and their usual spellings."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wotd.core.keys import word_key
from wotd.core.kinds import Kind

DATA = Path(__file__).parent / "data"
SNOWBALL = {
    "ar": "arabic", "da": "danish", "de": "german", "es": "spanish", "fi": "finnish", "fr": "french",
    "hu": "hungarian", "it": "italian", "nb": "norwegian", "nl": "dutch", "no": "norwegian", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sv": "swedish",
}  # fmt: skip


def to_array(words: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def from_array(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split("\n")


@cache
def word_lists() -> dict[str, dict[str, Any]]:
    return tomllib.loads((DATA / "words.toml").read_text(encoding="utf-8"))


class Lexicon(ABC):
    def __init__(self, language: str) -> None:
        table = word_lists().get(language, {})
        lists = {name: frozenset(words.split()) for name, words in table.items() if isinstance(words, str)}
        self.stop = self.never = lists.get("stop", frozenset())  # `never` holds even in capitals, unlike "us" and "who"
        self.dates = lists.get("dates", frozenset())
        self.titles = lists.get("titles", frozenset())
        self.regnal = lists.get("regnal", frozenset())
        self.particles = lists.get("particles", frozenset())
        self.before_places = lists.get("before_places", frozenset())
        self.surname_openers = lists.get("surname_openers", frozenset())
        self.modifiers = lists.get("modifiers", frozenset())
        self.possessives = lists.get("possessives", frozenset())
        self.elided = lists.get("elided", frozenset())
        self.stop |= self.elided
        self.endings = {Kind[name.upper()]: tuple(text.split()) for name, text in table.get("endings", {}).items()}
        self.compounds: frozenset[str] = frozenset()

    @abstractmethod
    def lemma(self, word: str, kind: Kind) -> str:
        """The key that a lower-case word shares with its inflections."""

    @abstractmethod
    def is_common(self, word: str) -> bool:
        """Whether this lower-case word is ordinary vocabulary, and so not a name typed without its capital."""

    @abstractmethod
    def usual_spelling(self, word: str) -> str:
        """How a lower-case word is written in the middle of a sentence: "ban", "Dutch", "TV"."""

    def is_usually_small(self, word: str) -> bool:
        return self.is_common(word) and self.usual_spelling(word) == word

    def guess_kind(self, word: str) -> Kind:
        """The likeliest class of a word out of context."""
        return Kind.NOUN

    def is_date(self, word: str) -> bool:
        """A date word that is listed with a capital is another word without it: "March", "Sat"."""
        word = word.rstrip(".")
        return word.lower() in self.dates or (not word.islower() and word.capitalize() in self.dates)


class LibraryLexicon(Lexicon):
    """Any language, as far as NLTK, simplemma, stop-words and dateparser cover it."""

    def __init__(self, language: str) -> None:
        from nltk.stem.snowball import SnowballStemmer
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory
        from stop_words import StopWordError, get_stop_words

        super().__init__(language)
        language = "nb" if language == "no" else language
        self.stem: Callable[[str], str] = SnowballStemmer(SNOWBALL[language]).stem if language in SNOWBALL else str
        self.dictionary: Mapping[str, str] = {}
        self.weekdays: tuple[str, ...] = ()
        with suppress(ValueError):
            self.dictionary = DefaultDictionaryFactory().get_dictionary(language)
        with suppress(StopWordError):
            self.stop |= frozenset(get_stop_words(language))
        with suppress(ModuleNotFoundError):
            self._learn_dates(import_module(f"dateparser.data.date_translation_data.{language}").info)

    def _learn_dates(self, calendar: dict[str, Any]) -> None:
        """Takes the longer names of each day and month, because abbreviations are often other words too."""
        names = {key: max(words, key=len) for key, words in calendar.items() if isinstance(words, list) and words}
        months = "january february march april may june july august september october november december"
        weekdays = [key for key in names if key.endswith("day") and key != "day"]
        self.weekdays = tuple(names[key].lower() for key in weekdays)
        self.dates |= {names[key] for key in ("year", "month", "week", "day", "hour", "minute") if key in names}
        for key in names.keys() & {*months.split(), *weekdays}:  # with their cases: "ноября"
            least = max(min(len(names[key]), 5), 0.6 * len(names[key]))
            self.dates |= {name.lower() for name in calendar[key] if len(name) >= least}
        self.dates |= {word for words in calendar.get("relative-type", {}).values() for word in words}

    def lemma(self, word: str, kind: Kind) -> str:
        base = self.dictionary.get(word, word)  # a stemmer may cut a plural deeper than its singular
        return word_key(self.stem(base if word.startswith(base) else word))

    def is_common(self, word: str) -> bool:
        return word in self.dictionary or word in self.stop

    def usual_spelling(self, word: str) -> str:
        """A word that the dictionary lacks may well be a name."""
        return word if self.is_common(word) else word.capitalize()

    def guess_kind(self, word: str) -> Kind:
        """Only an inflected word shows its class: "staakt" is a form of "staken", and "landelijke" of "landelijk"."""
        word = word.lower() if word.lower() in self.dictionary else word
        base = self.dictionary.get(word, word)
        if base != word and base.endswith(self.endings.get(Kind.VERB, ())) and not word.startswith(base):
            return Kind.VERB
        is_adjective = base != word and word.endswith(self.endings.get(Kind.ADJECTIVE, ()))
        return Kind.ADJECTIVE if is_adjective else Kind.NOUN

    def is_date(self, word: str) -> bool:
        return super().is_date(word) or word.lower().startswith(self.weekdays)  # "maandagavond"


class EnglishLexicon(Lexicon):
    """Shipped as arrays, because the libraries that it was made from take seconds to load."""

    def __init__(self, data: Mapping[str, NDArray[Any]]) -> None:
        super().__init__("en")
        self.spellings = from_array(data["spellings"])
        self.rows = dict(zip(map(str.lower, self.spellings), range(len(self.spellings)), strict=True))
        self.common: list[bool] = data["common"].tolist()
        self.lemma_offsets = data["lemma_offsets"]  # by Kind, then by row
        self.stop |= frozenset(from_array(data["stop"]))
        self.compounds = frozenset([word for word in self.spellings if "-" in word and word.islower()])

    def lemma(self, word: str, kind: Kind) -> str:
        row = self.rows.get(word)
        if row is None:
            row = self.rows.get(word_key(word).replace("-", ""))  # e-mail, cafés
        if row is not None:
            word = self.spellings[row + self.lemma_offsets.item(kind, row)]
        elif kind != Kind.ADJECTIVE and word.endswith("s") and not word.endswith(("ss", "us", "is")):
            word = word[:-1]
        return word if word.isascii() and word.isalpha() and word.islower() else word_key(word)

    def is_common(self, word: str) -> bool:
        return word in self.rows and self.common[self.rows[word]]

    def usual_spelling(self, word: str) -> str:
        return self.spellings[self.rows[word]] if word in self.rows else word


@cache
def english() -> EnglishLexicon:
    with np.load(DATA / "english.npz") as data:
        return EnglishLexicon(data)


@cache
def lexicon_for(language: str) -> Lexicon:
    return english() if language == "en" else LibraryLexicon(language)
