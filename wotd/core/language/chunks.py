"""From tagged tokens to candidate mentions: content words, noun phrases (2007, 2.2.4) and names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from wotd.core.keys import word_key
from wotd.core.kinds import Kind
from wotd.core.language.arrays import Ints, Mask, after, before, runs
from wotd.core.language.lexicon import Lexicon
from wotd.core.language.mentions import KIND_LETTERS, UNSURE
from wotd.core.language.tags import Style, Tags, WordClass, cover
from wotd.core.language.tokens import CACHE_SIZE, HYPHEN, Tokens, spell

LONGEST_PHRASE = 4
LONGEST_NAME = 12
WORD = re.compile(r"[^\W\d_](?:[\w'&+#\u0300-\u036f\u0900-\u0dff\u0e00-\u0e7f-])+")
COMPANY_ENDING = re.compile(r",? (?:Inc|Corp|Ltd|Plc|PLC|plc|LLC|Co|N\.?V|B\.?V|AG|SA|GmbH)\.?$")


@dataclass(frozen=True)
class Found:
    """Mentions, as the lines that are stored and the tokens at which they start."""

    starts: Ints
    lines: list[str]


def find_mentions(tokens: Tokens, tags: Tags, style: Ints, lexicon: Lexicon, *, phrases: bool) -> Found:
    in_name = cover(len(tokens.ids), tags.starts, tags.ends)
    classes = np.where(tags.classes == WordClass.PROPER_NOUN, WordClass.NOUN, tags.classes)
    forced = tokens.capital & (tokens.first | (style >= Style.TITLE))

    # Each distinct use of a word is looked up once. The words of names count as a fourth class.
    uses = np.where(in_name, 3, np.where(classes <= WordClass.ADJECTIVE, classes, 4))
    codes = (tokens.ids * 5 + uses) * 2 + (forced & ~in_name)
    seen = np.bincount(codes) > 0
    entry = (np.cumsum(seen) - 1)[codes]
    entries = [_entry(lexicon, tokens.words[code // 10], code % 10) for code in np.flatnonzero(seen).tolist()]
    lines, spellings, lemmas = (np.array(column, object) for column in zip(*entries, strict=True))

    content = lemmas.astype(bool)[entry]
    words = np.flatnonzero(content & ~in_name)
    spelled, lemmatised = spellings[entry].tolist(), lemmas[entry].tolist()
    parts = [Found(words, lines[entry[words]].tolist()), _names(tokens, tags, style, lexicon, spelled)]
    if phrases:
        person = tags.kinds == Kind.PERSON
        starts, ends = _phrase_spans(tokens, content, uses, in_name, tags.ends[person & (tags.ends - tags.starts > 1)])
        letters = np.where(style[starts] >= Style.TITLE, Kind.PHRASE + UNSURE, Kind.PHRASE)
        texts = zip(letters.tolist(), _joined(spelled, starts, ends), _joined(lemmatised, starts, ends), strict=True)
        lines = [f"{KIND_LETTERS[k]}{text.replace(' - ', '-')}\t{keys.replace('  ', ' ')}" for k, text, keys in texts]
        parts.append(Found(starts, lines))
    return Found(np.concatenate([part.starts for part in parts]), [line for part in parts for line in part.lines])


def name_texts(tokens: Tokens, tags: Tags) -> Iterator[str]:
    """Each name as it was written."""
    return map(spell, _joined(np.array(tokens.words, object)[tokens.ids].tolist(), tags.starts, tags.ends))


def _joined(words: list[str], starts: Ints, ends: Ints) -> Iterable[str]:
    return [" ".join(words[start:end]) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


@lru_cache(CACHE_SIZE)
def _entry(lexicon: Lexicon, word: str, code: int) -> tuple[str, str, str]:
    """A word's line, spelling and lemma. The lemma is empty if the word has no content."""
    use, forced = divmod(code, 2)
    lower = word.lower()
    if use == 3:
        return "", word, "" if lower in lexicon.stop and not word.isupper() else word_key(word)
    if use == 4 or lower in lexicon.stop or not WORD.fullmatch(word) or lexicon.is_date(word):
        return "", word, ""
    if forced or (len(word) > 4 and word.isupper()):
        word = lexicon.usual_spelling(lower)
    lemma = lexicon.lemma(lower, Kind(use))
    if not lemma or (len(word) < 3 and not word.isupper()) or lemma in lexicon.stop or lemma in lexicon.dates:
        return "", word, ""
    unsure = forced or word != lower or not lexicon.is_common(lower)
    return f"{KIND_LETTERS[use + UNSURE * unsure]}{word}\t{lemma}", word, lemma


def _phrase_spans(tokens: Tokens, content: Mask, uses: Ints, in_name: Mask, full_name_ends: Ints) -> tuple[Ints, Ints]:
    """The longest runs of adjectives, names and nouns that end in a noun: "deadly Gaza hospital blast"."""
    noun = content & (uses == WordClass.NOUN)
    hyphen = tokens.among(frozenset([HYPHEN]))
    inside = noun | (content & (uses == WordClass.ADJECTIVE)) | (content & in_name)
    inside |= hyphen & before(inside) & after(inside)
    begins = before(noun) & ~noun & ~hyphen
    begins[full_name_ends] = True
    starts, ends = runs(inside, begins)
    size = np.cumsum(~hyphen)
    words = size[ends - 1] - size[starts - 1]
    keep = noun[ends - 1] & (words > 1) & ~hyphen[starts] & ~hyphen[starts - 1] & ~hyphen[ends]
    keep &= ~(in_name[starts] & in_name[starts - 1] & ~content[starts - 1])  # not the end of a longer name
    starts = np.where(words > LONGEST_PHRASE, ends - LONGEST_PHRASE, starts)
    starts += hyphen[starts]
    return starts[keep], ends[keep]


def _names(tokens: Tokens, tags: Tags, style: Ints, lexicon: Lexicon, spelled: list[str]) -> Found:
    person = tags.kinds == Kind.PERSON
    regnal = tokens.test(lambda word: word.lower() in lexicon.regnal)[tags.starts - 1]
    starts = tags.starts - (person & regnal & (tags.ends - tags.starts <= 2) & tokens.capital[tags.starts - 1])
    unsure = (style[starts] >= Style.TITLE) | tokens.small[starts] & tokens.small[tags.ends - 1]
    letters = (tags.kinds + UNSURE * unsure).tolist()
    texts = _joined(spelled, starts, tags.ends)
    lines = [_name_line(lexicon, text, letter) for text, letter in zip(texts, letters, strict=True)]
    return Found(starts[np.array(lines, object).astype(bool)], list(filter(None, lines)))


@lru_cache(CACHE_SIZE)
def _name_line(lexicon: Lexicon, text: str, letter: int) -> str:
    """Empty for what only looks like a name: a date, a handle, a number or a stop word."""
    words = COMPANY_ENDING.sub("", text).split()
    while letter % UNSURE == Kind.PERSON and len(words) > 1 and words[0].lower().rstrip(".") in lexicon.titles:
        del words[0]
    if not 0 < len(words) <= LONGEST_NAME or text[0] in "@#<" or all(map(lexicon.is_date, words)):
        return ""
    text = spell(" ".join(words))
    if len(words) == 1 and not text.isupper() and (text.lower() in lexicon.stop or text.lower() in lexicon.titles):
        return ""
    keys = word_key(text).split("-")
    if text.isdigit() or keys == [""] or (len(text.rstrip(".")) == 1 and text != "X"):
        return ""
    lemmas = keys if len(keys) == 1 else [key for key in keys if key not in lexicon.stop and len(key) > 1]
    return f"{KIND_LETTERS[letter]}{text}\t{' '.join(lemmas)}"
