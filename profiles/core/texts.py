"""Documents as one long array of words, in which any phrase can be looked up."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.ndimage import maximum_filter1d

from profiles.core.words import TOKEN, Phrase, bare, initials, is_empty, key_of, phrase_of, related
from wotd.core import arrays
from wotd.core.arrays import Ints, Mask
from wotd.core.boilerplate import REPEATS, REPEATS_ANYWHERE
from wotd.core.language.layout import lay_out
from wotd.core.language.lexicon import lexicon_for

Sentence = tuple[str, ...]

ADDRESS = re.compile(r"https?://\S+")
LONGEST_TEXT = 20_000  # characters that are read of a document
LEAD, BESIDE = 3, 4  # a word stands out in these first sentences, or within so many words of the name
GAP = 0  # the number of whatever no phrase may hold: punctuation, the end of a sentence, the entity's own name


@dataclass(frozen=True)
class Text:
    source: str
    title: str
    body: str

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The tokens of each sentence, without bylines, datelines, credits and web addresses."""
        layout = lay_out([(self.title, self.body[:LONGEST_TEXT])])
        kept = (text for text, is_clutter in zip(layout.texts, layout.clutter, strict=True) if not is_clutter)
        return [tuple(map(sys.intern, TOKEN.findall(_quiet(ADDRESS.sub("|", text))))) for text in kept] or [()]

    @cached_property
    def wordings(self) -> list[int]:
        """A hash of each sentence that leaves out its numbers."""
        return [hash(tuple(token for token in sentence if token[0].isalpha())) for sentence in self.sentences]


@dataclass(frozen=True)
class Vocabulary:
    """The site's language, and what its editors decided about words."""

    language: str = "en"
    stop: tuple[str, ...] = ()
    synonyms: tuple[tuple[str, ...], ...] = ()

    @cached_property
    def heads(self) -> dict[Phrase, Phrase]:
        """The first member of each synonym's class."""
        classes = [[p for member in members if (p := phrase_of(member, self.language))] for members in self.synonyms]
        return {member: members[0] for members in classes for member in members}


class Texts:
    """The arrays run parallel to the tokens. Words are numbered in the order of their keys."""

    def __init__(self, documents: Sequence[Text], names: Iterable[str], vocabulary: Vocabulary) -> None:
        language = vocabulary.language
        self.tokens: list[str] = []
        lengths, owners = [], []
        for number, sentence in _without_stock_lines(documents):
            self.tokens += sentence
            self.tokens.append(".")
            lengths.append(len(sentence) + 1)
            owners.append(number)
        self.size = len(documents)
        self.sources = np.unique([text.source for text in documents], return_inverse=True)[1]
        self.document = np.repeat(owners, lengths)

        forms, form_of = arrays.number(self.tokens)
        keys = [key_of(form, language) if form[0].isalnum() else "" for form in forms]
        own = _forms_of(names, set(keys), language)
        self.keys = sorted(set(keys) - own | {""})
        self.numbers = {key: number for number, key in enumerate(self.keys)}
        self.word = np.array([self.numbers.get(key, GAP) for key in keys])[form_of]
        self._starts: dict[Phrase, Ints] = {}
        for phrase in filter(None, (phrase_of(text, language) for text in vocabulary.stop)):
            self.word[self.starts(phrase)[:, None] + np.arange(len(phrase))] = GAP
            self._starts.clear()

        def where(test: Callable[[str], bool]) -> Mask:
            found: Mask = np.array(list(map(test, forms)))[form_of] & (self.word != GAP)
            return found

        titles = {title for title in lexicon_for(language).titles if len(title) > 3}  # "former", but not "Mr"
        self.is_content = where(lambda form: not is_empty(form, language))
        self.can_open = self.is_content | where(lambda form: form.lower() in titles)
        self.is_capitalised = where(lambda form: form[0].isupper())
        # Tied to the next word, as in "far-right", which is a pair even if both halves are stop words.
        self.is_hyphenated = where(lambda form: form.endswith("-")) & (np.roll(self.word, -1) != GAP)

        is_name = np.array([key in own for key in keys])[form_of]
        names_it = np.logical_or.reduceat(is_name, np.cumsum(lengths) - lengths)
        place = np.arange(len(owners)) - np.searchsorted(owners, owners)
        self.is_near = np.repeat(_near(names_it, place), lengths)
        self.stands_out = np.repeat(place <= LEAD, lengths) | maximum_filter1d(is_name, 2 * BESIDE + 1)

    def starts(self, phrase: Phrase) -> Ints:
        """The positions at which a phrase begins."""
        if phrase not in self._starts:
            last, number = len(phrase) - 1, self.numbers.get(phrase[-1], -1)
            before = self.starts(phrase[:-1]) if last else None
            found = (
                np.flatnonzero(self.word == number) if before is None else before[self.word[before + last] == number]
            )
            self._starts[phrase] = found
        return self._starts[phrase]

    def starts_in(self, phrase: Phrase, documents: Mask) -> Ints:
        starts = self.starts(phrase)
        return starts.compress(documents[self.document[starts]])

    def holding(self, *phrases: Phrase) -> Mask:
        """The documents that hold any of the phrases."""
        documents = np.zeros(self.size, dtype=bool)
        for phrase in phrases:
            documents[self.document[self.starts(phrase)]] = True
        return documents

    def spellings(self, phrase: Phrase, documents: Mask) -> list[str]:
        """How these documents write a phrase, commonest first. Capitals count for less, as headlines add them."""
        found = Counter(
            bare(" ".join(self.tokens[start : start + len(phrase)]).replace("- ", "-"))
            for start in self.starts_in(phrase, documents)
        )
        return sorted(found, key=lambda form: (-found[form] / 2 ** sum(w[0].isupper() for w in form.split()), form))


def _quiet(sentence: str) -> str:
    """In a sentence of capitals, every short word would pass for an acronym."""
    return sentence.lower() if sentence.isupper() and sentence.count(" ") > 2 else sentence


def _without_stock_lines(documents: Sequence[Text]) -> Iterator[tuple[int, Sentence]]:
    """Each sentence with its document's number. It is emptied if one source, or many, print it again and again."""
    by_source = Counter((text.source, wording) for text in documents for wording in set(text.wordings))
    anywhere = Counter(wording for text in documents for wording in set(text.wordings[1:]))  # headlines may be equal
    for number, text in enumerate(documents):
        for sentence, wording in zip(text.sentences, text.wordings, strict=True):
            is_stock = by_source[text.source, wording] >= REPEATS or anywhere[wording] >= REPEATS_ANYWHERE
            yield number, () if is_stock else sentence


def _forms_of(names: Iterable[str], keys: set[str], language: str) -> set[str]:
    """The keys that are a word of one of the names, derive from one, or are its initials."""
    phrases = [phrase_of(name, language) for name in names]
    parts = {part for phrase in phrases for part in (*phrase, "".join(phrase)) if part}
    letters = {part[0].lower() for part in parts}
    derived = {key for key in keys if key[:1].lower() in letters and any(related(key, part) for part in parts)}
    return derived | {initials(phrase) for phrase in phrases if len(phrase) > 1}


def _near(names_it: Mask, place: Ints) -> Mask:
    """Titles, and the sentences that name the entity or stand next to one that does."""
    near: Mask = names_it | (place == 0)
    near[1:] |= names_it[:-1]
    near[:-1] |= names_it[1:] & (place[1:] > 0)
    return near
