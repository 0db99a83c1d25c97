"""Longer phrases and whole names, from the report's future work (Kanhai 2008, section 9.1)."""

import numpy as np

from profiles.core.texts import GAP, Texts
from profiles.core.words import Phrase
from wotd.core.arrays import Ints, Mask

WHOLE = 0.7  # a phrase stands for a word if it is in this share of the word's documents
WHOLE_NAME = 0.5  # less will do within a name, as half of one tells a reader nothing
NAME_CAPITALS = 0.9  # the share of its uses in which a name has a capital
LONGEST = 4  # content words, unless a name goes on
LONGEST_NAME = 6


def whole_phrase(phrase: Phrase, texts: Texts, documents: Mask) -> Phrase:
    """The longest phrase that these documents nearly always have it in: "York Times" is "New York Times"."""
    starts = texts.starts_in(phrase, documents)
    total, first, last = _documents(texts, starts), 0, len(phrase) - 1

    def going_on(offset: int, joint: int) -> Ints | None:
        """The starts that have the commonest word at this offset, if they are enough."""
        words = texts.word[starts + offset]
        same = starts[(words == np.bincount(words, minlength=1).argmax()) & (words != GAP)]
        if (count := _documents(texts, same)) < max(2, WHOLE_NAME * total):
            return None
        is_short = texts.is_content[same[0] + first : same[0] + last + 1].sum() < LONGEST
        return same if _mostly(_tied(texts, same + joint)) or (is_short and count >= max(3, WHOLE * total)) else None

    while last - first + 1 < LONGEST_NAME:
        if (longer := going_on(last + 1, last)) is not None:
            starts, last = longer, last + 1
        elif (longer := going_on(first - 1, first - 1)) is not None:
            starts, first = longer, first - 1
        else:
            break
    # A stop word may stand inside a phrase ("Bank of England"), but at an end only if it is tied on ("far-right").
    while first < 0 and not _mostly(texts.can_open[starts + first] | _opens(texts, starts + first)):
        first += 1
    while last >= len(phrase) and not _mostly(texts.is_content[starts + last] | _tied(texts, starts + last - 1)):
        last -= 1
    return tuple(texts.keys[word] for word in texts.word[starts[0] + first : starts[0] + last + 1])


def short_forms(phrase: Phrase, texts: Texts) -> list[Phrase]:
    """The words that stand for a whole name when they are alone: "DeSantis", but not "House" for the White House."""
    starts = texts.starts(phrase)
    if len(phrase) == 1 or not _mostly(texts.is_capitalised[starts] & texts.is_capitalised[starts + len(phrase) - 1]):
        return []
    whole = _documents(texts, starts)

    def stands_for_it(places: Ints) -> bool:
        is_name = (texts.is_capitalised & texts.is_content)[places].mean() >= NAME_CAPITALS
        return bool(is_name and whole >= WHOLE_NAME * _documents(texts, places))

    return [(word,) for word in phrase if stands_for_it(texts.starts((word,)))]


def _tied(texts: Texts, places: Ints) -> Mask:
    """Whether a word belongs with the next: by a hyphen, or because both have capitals."""
    tied: Mask = texts.is_hyphenated[places] | (texts.is_capitalised[places] & texts.is_capitalised[places + 1])
    return tied


def _opens(texts: Texts, places: Ints) -> Mask:
    """The same, but the capital of a sentence's first word shows nothing."""
    opens: Mask = texts.is_hyphenated[places] | (_tied(texts, places) & (texts.word[places - 1] != GAP))
    return opens


def _documents(texts: Texts, places: Ints) -> int:
    return len(set(texts.document[places].tolist()))


def _mostly(mask: Mask) -> bool:
    return 2 * int(mask.sum()) > len(mask)
