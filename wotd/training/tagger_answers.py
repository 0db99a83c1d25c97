"""Joins the two teachers' labels into one answer for each character, and mends their habitual mistakes."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from wotd.core.language.lexicon import Lexicon
from wotd.core.language.tags import WordClass
from wotd.training.tagger_examples import Example, letter
from wotd.training.tagger_labels import Passage

PENN = {
    "NN NNS": WordClass.NOUN,
    "VB VBD VBG VBN VBP VBZ": WordClass.VERB,
    "JJ JJR JJS": WordClass.ADJECTIVE,
    "NNP NNPS": WordClass.PROPER_NOUN,
    "RB RBR RBS WRB": WordClass.ADVERB,
    "PRP PRP$ WP WP$ EX": WordClass.PRONOUN,
    "DT PDT WDT": WordClass.DETERMINER,
    "IN TO": WordClass.PREPOSITION,
    "CC": WordClass.CONJUNCTION,
    "RP POS": WordClass.PARTICLE,
    "CD": WordClass.NUMBER,
    "MD": WordClass.MODAL,
}
WORD_CLASS = defaultdict(lambda: WordClass.OTHER, {tag: c for tags, c in PENN.items() for tag in tags.split()})
NAME_LETTERS = {"PER": "p", "ORG": "o", "LOC": "l", "MISC": "m"}
_TABLE = tomllib.loads(Path(__file__).with_name("tagger_corrections.toml").read_text(encoding="utf-8"))
PEOPLES = set(re.split(r",\s", _TABLE.pop("peoples")))
CORRECTIONS = {phrase: kind for kind, phrases in _TABLE.items() for phrase in re.split(r",\s", phrases)}
CORRECTED = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(CORRECTIONS, key=len, reverse=True)))})(?!\w)")
# Prefixes, stray letters and marks, and "D-Calif."
FRAGMENT = re.compile(r"(?i:pro|anti|post|non|ex|the|com|s)|[^\w]*[^X]?|\d+")


def tagged_words(passage: Passage) -> list[tuple[int, int, str]]:
    starts = [start for start, _, _ in passage["tags"]] + [len(passage["text"])]
    return [
        (start, start + len(passage["text"][start:end].rstrip()), tag)
        for (start, tag, _), end in zip(passage["tags"], starts[1:], strict=True)
    ]


def peoples(passages: Iterable[Passage]) -> set[str]:
    """Words such as "Dutch" and "Democrats", which the name teacher calls names and readers do not."""
    uses: defaultdict[str, Counter[bool]] = defaultdict(Counter)
    for passage in passages:
        tags = {start: tag for start, tag, _ in passage["tags"]}
        for start, end, kind in passage["names"]:
            uses[passage["text"][start:end]][kind == "MISC" and tags.get(start) == "JJ"] += 1
    found = {word for word, count in uses.items() if count[True] >= max(2, count[False] / 3) and word.istitle()}
    return {form for word in found - CORRECTIONS.keys() | PEOPLES for form in (word, f"{word}s")}


def answer(passage: Passage, adjectives: set[str], lexicon: Lexicon) -> Example:
    text, words = passage["text"].replace("’", "'"), tagged_words(passage)
    classes, names = [letter(WordClass.OTHER)] * len(text), [" "] * len(text)

    def mark(start: int, end: int, kind: str) -> None:
        names[start:end] = (NAME_LETTERS.get(kind, " ") * (end - start)).capitalize()

    for start, end, tag in words:
        classes[start:end] = letter(WORD_CLASS[tag]) * (end - start)
    for start, end, kind in _whole_names(text, passage["names"]):
        phrase = text[start:end]
        if not (phrase in adjectives or set(re.split("[ -]", phrase)) <= adjectives or FRAGMENT.fullmatch(phrase)):
            mark(start, end, kind)
    for start, end in _passed_over(text, words, names, lexicon):
        if text[start:end] not in adjectives:
            mark(start, end, "MISC")
    for found in CORRECTED.finditer(text):
        start, end = found.span()
        if not (names[start].islower() or "".join(names[end : end + 1]).islower()):
            mark(start, end, CORRECTIONS[found[0]])
    return Example(text, "".join(classes), "".join(names))


def _whole_names(text: str, names: list[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    """The teacher often stops at a hyphen in a surname, and parts initials: "Kim Jong-un", "J.K. Rowling"."""
    whole: list[tuple[int, int, str]] = []
    for start, end, kind in names:
        if whole and start < whole[-1][1]:
            continue
        if (
            whole
            and kind == whole[-1][2] == "PER"
            and re.fullmatch(r"(?:[A-Z]\.? ?)+|[ae]l-", text[whole[-1][0] : start])
        ):
            start = whole.pop()[0]
        rest = re.match(r"-(?:[A-Z][a-z]+|un|[a-z]{2,4}(?<![ae]d)(?<!era)(?<!like))\b", text[end:])
        whole.append((start, end + (rest.end() if rest and kind == "PER" and " " in text[start:end] else 0), kind))
    return whole


def _passed_over(
    text: str, words: list[tuple[int, int, str]], names: list[str], lexicon: Lexicon
) -> Iterator[tuple[int, int]]:
    """Proper nouns that the name teacher left out, such as holidays; but not titles, dates or ordinary words."""
    spare = "".join(
        "N" if tag.startswith("NNP") and names[a] == " " and text[a].isupper() else "'" if tag == "POS" else " "
        for a, _, tag in words
    )
    for run in re.finditer("N+(?:'N+)?", spare):
        start, end = words[run.start()][0], words[run.end() - 1][1]
        parts = text[start:end].split()
        is_title = "P" in names[end : end + 2] or parts[-1].lower().rstrip(".") in lexicon.titles | lexicon.regnal
        ordinary = len(parts) == 1 and lexicon.usual_spelling(parts[0].lower()).islower()
        if not (is_title or ordinary or lexicon.is_date(parts[-1]) or "\n" in text[start:end]):
            yield start, end
