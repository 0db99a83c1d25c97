"""From tagged tokens to candidate mentions: content words, noun phrases (2007, 2.2.4) and names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat

import numpy as np

from wotd.core.arrays import Ints, Mask, compact
from wotd.core.keys import folded_words, word_key
from wotd.core.kinds import Kind
from wotd.core.language.arrays import Strings, after, before, joined, runs
from wotd.core.language.lexicon import Lexicon
from wotd.core.language.mentions import KIND_LETTERS, UNSURE
from wotd.core.language.tags import Style, Tags, WordClass, cover
from wotd.core.language.tokens import HYPHEN, Tokens, spell

CACHE_SIZE = 1 << 17
LONGEST_PHRASE = 4
LONGEST_NAME = 12
WORD = re.compile(r"[^\W\d_](?:[\w'&+#\u0300-\u036f\u0900-\u0dff\u0e00-\u0e7f-])+")
COMPANY_ENDINGS = frozenset(["Inc", "Corp", "Ltd", "Plc", "PLC", "plc", "LLC", "NV", "N.V", "BV", "B.V", "AG", "GmbH"])
NO_NAME = re.compile(r"[@#<]|[DR]-(?!Day)[A-Z][\w.]*$")  # handles, addresses, and party labels such as "R-Texas"
KINDS = tuple(Kind)
GLUE = "\x01"
_GLUED = re.compile(f"(?: {GLUE})+ ?")
TITLE = 7  # a use of a word beside the kinds of common word


@dataclass(frozen=True)
class Found:
    """Mentions, as the lines that are stored and the tokens at which they start."""

    starts: Ints
    lines: list[str]


def find_mentions(tokens: Tokens, tags: Tags, style: Ints, lexicon: Lexicon, *, trained: bool) -> Found:
    """Unless the tagger is `trained`, only an adjective and its noun are trusted to be a phrase."""
    in_name = cover(len(tokens.ids), tags.starts, tags.ends)
    classes = np.where(np.isin(tags.classes, [WordClass.PROPER_NOUN, WordClass.NUMBER]), WordClass.NOUN, tags.classes)
    forced = tokens.capital & (tokens.first | (style >= Style.TITLE))
    words = np.flatnonzero((classes <= WordClass.ADJECTIVE) & ~in_name)

    # Each distinct use of a word is looked up once.
    codes = np.where(_titles(tokens, tags, lexicon), TITLE, classes) + UNSURE * forced
    uses, use = compact(tokens.ids[words] * 16 + codes[words])
    entries = map(_word_line, repeat(lexicon), [tokens.words[i] for i in (uses >> 4).tolist()], (uses & 15).tolist())
    lines = np.array(list(entries), object)
    fields = "\t".join([line[1:] or "\t" for line in lines.tolist()]).split("\t")
    spellings, lemmas = np.array(fields[0::2], object), np.array(fields[1::2], object)
    stored, content = lines.astype(bool)[use], spellings.astype(bool)[use]
    written = np.array(tokens.words, object)[tokens.ids]
    parts = [Found(words[stored], lines[use[stored]].tolist()), _names(tokens, tags, style, lexicon, written)]

    words, use = words[content], use[content]
    roles, keys = np.full(len(written), WordClass.OTHER), np.full(len(written), "", object)
    roles[words], written[words], keys[words] = classes[words], spellings[use], lemmas[use]
    modifiers = tokens.among(lexicon.modifiers) & after(roles == WordClass.NOUN) & ~in_name
    roles[modifiers], keys[modifiers] = WordClass.ADJECTIVE, written[modifiers]
    if trained:
        roles[in_name] = WordClass.PROPER_NOUN
        starts, ends = _phrase_spans(tokens, tags, style, roles)
    else:
        starts = np.flatnonzero((roles == WordClass.ADJECTIVE) & after(roles == WordClass.NOUN))
        ends = starts + 2
    borrowed = np.flatnonzero(in_name & cover(len(written), starts, ends))
    keys[borrowed] = list(map(word_key, written[borrowed].tolist()))
    glued = tokens.among([HYPHEN]) | in_name  # to the word before, so that no sub-phrase starts there
    glued[tags.starts] = False
    glued &= cover(len(written), starts + 1, ends)
    keys[glued] = GLUE + keys[glued]
    letters = np.where(style[starts] >= Style.TITLE, Kind.PHRASE + UNSURE, Kind.PHRASE)
    parts.append(Found(starts, _phrase_lines(letters, written, keys, starts, ends)))
    return Found(np.concatenate([part.starts for part in parts]), [line for part in parts for line in part.lines])


def _titles(tokens: Tokens, tags: Tags, lexicon: Lexicon) -> Mask:
    """The words of a title that stands before a person: "Prime Minister", "King"."""
    starts, ends = runs(tokens.among([title.capitalize() for title in lexicon.titles | lexicon.regnal]))
    before_person = np.isin(ends, tags.starts[tags.kinds == Kind.PERSON])
    return cover(len(tokens.ids), starts[before_person], ends[before_person])


def name_texts(tokens: Tokens, tags: Tags) -> Iterator[str]:
    """Each name as it was written."""
    return map(spell, joined(np.array(tokens.words, object)[tokens.ids], tags.starts, tags.ends))


@lru_cache(CACHE_SIZE)
def _word_line(lexicon: Lexicon, word: str, use: int) -> str:
    """Empty for a word with no content.

    `use` is a Kind or TITLE, plus UNSURE if the word's capital was not the writer's choice. Titles, figures, weekdays
    and months help to tell stories apart but are never shown, so they have a line with no spelling.
    """
    forced, kind = divmod(use, UNSURE)
    lower = word.lower()
    if lower in lexicon.stop:
        return ""
    if kind == TITLE or lexicon.is_date(word) or not (word.isalpha() or WORD.fullmatch(word)):
        telling = word[0].isdigit() or word.istitle()
        return f"{KIND_LETTERS[Kind.NOUN]}\t{word_key(word.replace(',', ''))}" if telling else ""
    if forced or (len(word) > 4 and word.isupper()):
        word = lexicon.usual_spelling(lower)
    lemma = lexicon.lemma(lower, KINDS[kind])
    if len(lemma) < (2 if word.isupper() or len(word) > 2 else 3) or lemma in lexicon.stop or lemma in lexicon.dates:
        return ""
    unsure = forced or (not lexicon.is_common(lower) if word == lower else word != lexicon.usual_spelling(lower))
    return f"{KIND_LETTERS[kind + UNSURE * unsure]}{word}\t{lemma}"


def _phrase_spans(tokens: Tokens, tags: Tags, style: Ints, roles: Ints) -> tuple[Ints, Ints]:
    """The longest runs of adjectives, names and nouns that end in a noun: "deadly Gaza hospital blast"."""
    noun, name, hyphen = roles == WordClass.NOUN, roles == WordClass.PROPER_NOUN, tokens.among([HYPHEN])
    inside = noun | name | (roles == WordClass.ADJECTIVE)
    inside |= hyphen & before(inside) & after(inside)
    begins = before(noun) & ~noun & ~hyphen
    begins[tags.starts[tags.starts == np.roll(tags.ends, 1)]] = True
    person = tags.kinds == Kind.PERSON
    begins[tags.ends[(tags.ends - tags.starts > np.where(person, 1, 3))]] = True
    starts, ends = runs(inside, begins)
    size = np.cumsum(~hyphen)
    words: Ints = size[ends - 1] - size[starts - 1]
    keep = noun[ends - 1] & (words > 1) & ~hyphen[starts] & ~hyphen[starts - 1] & ~hyphen[ends]
    keep &= ~((style == Style.PLAIN) & tokens.test(str.istitle))[ends - 1]  # a title, such as "US Secretary"
    starts = np.where(words > LONGEST_PHRASE, ends - LONGEST_PHRASE, starts)
    starts += hyphen[starts]
    keep &= ~(name[starts] & name[starts - 1] & ~begins[starts])  # cutting it short must not cut a name
    return starts[keep], ends[keep]


def _phrase_lines(letters: Ints, written: Strings, keys: Strings, starts: Ints, ends: Ints) -> list[str]:
    spellings = spell("\n".join(joined(written, starts, ends))).splitlines()
    lemmas = _GLUED.sub("-", "\n".join(joined(keys, starts, ends))).splitlines()
    return [f"{KIND_LETTERS[k]}{a}\t{b}" for k, a, b in zip(letters.tolist(), spellings, lemmas, strict=True)]


def _names(tokens: Tokens, tags: Tags, style: Ints, lexicon: Lexicon, written: Strings) -> Found:
    regnal = tokens.among([word.capitalize() for word in lexicon.regnal])[tags.starts - 1]
    starts = tags.starts - (regnal & (tags.kinds == Kind.PERSON))
    unsure = (style[starts] >= Style.TITLE) | (tokens.small[starts] & tokens.small[tags.ends - 1])
    unsure |= (tags.ends - starts == 1) & ((tokens.lengths > 3)[tokens.ids] & tokens.test(str.isupper))[starts]
    opening = np.flatnonzero((tags.ends - starts == 1) & tokens.first[starts])
    unsure[opening] |= np.fromiter(map(lexicon.is_usually_small, map(str.lower, written[starts[opening]])), bool)
    letters = (tags.kinds + UNSURE * unsure).tolist()
    lines = list(map(_name_line, repeat(lexicon), joined(written, starts, tags.ends), letters))
    return Found(starts[np.fromiter(map(bool, lines), bool)], list(filter(None, lines)))


@lru_cache(CACHE_SIZE)
def _name_line(lexicon: Lexicon, text: str, letter: int) -> str:
    """Empty for what only looks like a name: a date, a handle, a number or a stop word."""
    words = text.split()
    if len(words) > 1 and words[-1].rstrip(".") in COMPANY_ENDINGS:
        del words[-1]
    while len(words) > 1 and letter % UNSURE == Kind.PERSON and _is_title(words, lexicon):
        del words[0]
    if len(words) > LONGEST_NAME or NO_NAME.match(text) or (len(words) < 3 and all(map(lexicon.is_date, words))):
        return ""
    text = spell(" ".join(words)) if len(words) > 1 else words[0]
    keys = folded_words(text)
    if len(keys) > 1:
        keys = [key for key in keys if key not in lexicon.stop and len(key) > 1]
    elif not keys or _is_no_name(text, keys[0], lexicon):
        return ""
    return f"{KIND_LETTERS[letter]}{text}\t{' '.join(keys)}"


def _is_no_name(word: str, key: str, lexicon: Lexicon) -> bool:
    if key.isdigit() or key in lexicon.never or (len(key) == 1 and word != "X"):
        return True
    return (key in lexicon.stop or key in lexicon.titles) and not word.isupper()


def _is_title(words: list[str], lexicon: Lexicon) -> bool:
    """Whether the first word is a title to take off. "King Charles" and "King Charles III" keep theirs."""
    first = words[0].lower().rstrip(".")
    return first in lexicon.titles or (first in lexicon.regnal and len(words) > 2 and not words[-1].isupper())
