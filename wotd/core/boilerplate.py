"""Learns, from the day's own documents, what a source says that is not news: its stock lines and its own name."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wotd.core.arrays import Ints, Mask
from wotd.core.keys import folded_words
from wotd.core.kinds import Kind
from wotd.core.language import Mentions
from wotd.core.sparse import incidence, row_sizes

REPEATS = 3  # documents of one source that make a sentence a stock line
REPEATS_ANYWHERE = 12  # an aggregator's items carry its lines under many sources
HABIT_DOCUMENTS, HABIT_SHARE, HABIT_OWNERSHIP = 5, 0.3, 0.9
NOT_A_BRAND = {"www", "feeds", "rss", "news", "com", "org", "net", "gov", "edu", "co", "ac", "go"}


def find_boilerplate(mentions: Mentions, sources: Ints, names: Sequence[str]) -> Mask:
    """Which mentions to leave out. `sources` gives each document's place in `names`."""
    source = sources[mentions.document]
    return stock_lines(mentions, sources) | habits(mentions, sources, source) | own_names(mentions, source, names)


def stock_lines(mentions: Mentions, sources: Ints) -> Mask:
    """Sentences that one source repeats, or that many documents do. Two are equal if they have the same forms."""
    codes = np.random.default_rng(0).integers(2**63, size=len(mentions.spellings), dtype=np.uint64)
    codes[[not spelling for spelling in mentions.spellings]] = 0  # figures and dates
    fingerprint = np.zeros(len(mentions.sentence_document), np.uint64)
    np.add.at(fingerprint, mentions.sentence, codes[mentions.form])
    # Headlines on one story may well have the same forms, so they must match to the letter.
    opening = np.diff(mentions.sentence_document, prepend=-1) > 0
    live = np.flatnonzero(fingerprint)
    fingerprint = np.where(opening, mentions.sentence_fingerprint, fingerprint)[live]
    document = mentions.sentence_document[live]

    def repeats(lines: NDArray[np.uint64]) -> Ints:
        _, line = np.unique(lines, return_inverse=True)
        return row_sizes(incidence(line, document, (len(live), mentions.documents)))[line]

    stock = np.zeros(len(opening), bool)
    stock[live] = repeats(fingerprint + sources[document].astype(np.uint64)) >= REPEATS
    stock[live] |= (repeats(fingerprint) >= REPEATS_ANYWHERE) & ~opening[live]
    return stock[mentions.sentence]


def habits(mentions: Mentions, sources: Ints, source: Ints) -> Mask:
    """Forms in much of one source's output and almost nowhere else: "appeared first on", a section's name."""
    forms = incidence(mentions.document, mentions.form, (mentions.documents, len(mentions.spellings)))
    live = np.flatnonzero(np.diff(forms.indptr))
    sizes = np.bincount(sources[live])
    used = (incidence(sources[live], live, (len(sizes), mentions.documents)) @ forms).tocoo()
    habit = (
        (used.data >= np.maximum(HABIT_DOCUMENTS, HABIT_SHARE * sizes[used.row]))
        & (used.data >= HABIT_OWNERSHIP * forms.sum(axis=0)[used.col])
        & (2 * sizes[used.row] <= len(live))  # the main source's favourite word is simply the news
    )
    return among(mentions, source, used.row[habit], used.col[habit])


def own_names(mentions: Mentions, source: Ints, names: Sequence[str]) -> Mask:
    """ "Fox News Digital" at foxnews.com. Elsewhere the name still counts, since a publisher can be news."""
    by_brand: dict[str, list[int]] = {}
    for number, name in enumerate(names):
        by_brand.setdefault(brand(name), []).append(number)
    initials = {name[:2] for name in by_brand} | {"th"}
    pairs = [
        (number, form)
        for form in np.flatnonzero(mentions.kinds >= Kind.PERSON).tolist()
        if mentions.spellings[form][:2].lower() in initials
        for start in beginnings(mentions.spellings[form])
        for number in by_brand.get(start, ())
    ]
    return among(mentions, source, *np.array(pairs, np.int64).reshape(-1, 2).T)


def brand(source: str) -> str:
    """What "The Guardian" and "www.theguardian.com" have in common."""
    if re.fullmatch(r"[\w-]+(\.[\w-]+)+", source):
        source = next((label for label in source.lower().split(".")[-2::-1] if label not in NOT_A_BRAND), source)
    return "".join(folded_words(source)).removeprefix("the")


def beginnings(spelling: str) -> list[str]:
    words = folded_words(spelling.removesuffix(".com"))
    return ["".join(words[: n + 1]).removeprefix("the") for n in range(len(words))]


def among(mentions: Mentions, source: Ints, sources: Ints, forms: Ints) -> Mask:
    """Which mentions are one of these pairs of source and form."""
    width = np.int64(len(mentions.spellings))
    return np.isin(source * width + mentions.form, sources * width + forms)
