"""When two strings are forms of one word."""

import re
from collections.abc import Callable
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cache, lru_cache

import simplemma
from nltk.stem.snowball import SnowballStemmer

from wotd.core.keys import word_key
from wotd.core.kinds import Kind
from wotd.core.language.lexicon import SNOWBALL, lexicon_for

Phrase = tuple[str, ...]  # the keys of one or more consecutive words

# A word keeps its possessive and the hyphen that ties it to the next, so that a phrase can be put together again.
TOKEN = re.compile(r"(?:[A-Z]\.){2,}|\d+(?:[-.,:]\d+)+\w*|\w+(?:['’&.]\w+)*(?:-(?=\w))?|\S")
ENDING = re.compile(r"(['’]s)?-?$", re.IGNORECASE)
NO_WORD = re.compile(r"_|\w\w\.\w\w|'(t|re|ve|ll|d|m)$")
LONGEST_WORD = 40
LONG = 7  # letters from which a small difference is a matter of spelling
SPELLINGS = str.maketrans("yz", "is")


def bare(token: str) -> str:
    return ENDING.sub("", token)


@lru_cache(maxsize=200_000)
def key_of(token: str, language: str) -> str:
    """What the forms of a word share: "fired" and "firing", "Erdoğan" and "Erdogan", "Zelensky" and "Zelenskiy"."""
    word = bare(token).replace(".", "").replace("’", "'")
    if word.isupper() and len(word) <= 3:
        return word  # US is not us
    key = word_key(_stemmer(language)(_lemma(word.lower(), language)))
    return _plain_spelling(key) if len(key) >= LONG else key


def _plain_spelling(key: str) -> str:
    return re.sub(r"([a-z])\1", r"\1", key.translate(SPELLINGS))


@lru_cache(maxsize=200_000)
def is_empty(token: str, language: str) -> bool:
    """Whether a token says nothing by itself: a stop word, a date, a letter, a number or an address."""
    word, lexicon = bare(token).replace("’", "'"), lexicon_for(language)
    if not 1 < len(word) <= LONGEST_WORD or not word[0].isalpha() or NO_WORD.search(word) or lexicon.is_date(word):
        return True
    is_acronym = word.isupper() and len(word) <= 3
    return not is_acronym and not lexicon.stop.isdisjoint((word.lower(), _lemma(word.lower(), language)))


def phrase_of(text: str, language: str) -> Phrase:
    return tuple(key_of(token, language) for token in TOKEN.findall(text) if token[0].isalnum())


@lru_cache(maxsize=200_000)
def related(one: str, other: str) -> bool:
    """Whether a reader would take two keys for one word: Israel and Israeli, Hezbollah and Hizbollah."""
    keys = [one.lower(), other.lower()]
    if keys[0][:1] != keys[1][:1]:
        return False
    short, long = sorted(map(_plain_spelling, keys) if max(map(len, keys)) >= LONG - 1 else keys, key=len)
    shared = next((n for n, letter in enumerate(short) if letter != long[n]), len(short))
    if short == long or (shared >= max(4, len(short) - 1) and len(long) - shared <= 4):
        return True
    return len(short) >= max(LONG, len(long) - 2) and SequenceMatcher(None, short, long).ratio() >= 0.85


def initials(phrase: Phrase) -> str:
    return "".join(key[:1] for key in phrase).upper()


@lru_cache(maxsize=200_000)
def share_a_word(one: Phrase, other: Phrase) -> bool:
    """In any form: also "antisemitic" and "anti-Semitic", or "EU" and "European Union"."""
    if any(len(phrase) > 1 and initials(phrase) in rest for phrase, rest in ((one, other), (other, one))):
        return True
    return any(related(a, b) for a in {*one, "".join(one)} for b in {*other, "".join(other)})


def _lemma(word: str, language: str) -> str:
    """Stemmers miss irregular forms: "won", "children"."""
    if language == "en":
        lexicon = lexicon_for(language)
        return lexicon.lemma(lexicon.lemma(word, Kind.VERB), Kind.NOUN)
    with suppress(ValueError):  # a language that simplemma does not know
        return simplemma.lemmatize(word, language).lower()
    return word


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    name = {"en": "english", **SNOWBALL}.get(language)
    stem: Callable[[str], str] = SnowballStemmer(name).stem if name else str
    return stem
