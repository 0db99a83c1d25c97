"""Names by capitalisation (2007, 2.2.3), for the languages that have no tagger."""

import numpy as np

from wotd.core.language.arrays import Ints, after, before, runs
from wotd.core.language.lexicon import Lexicon
from wotd.core.language.tags import Style, WordClass
from wotd.core.language.tokens import HYPHEN, Tokens

LONG_WORD = 11  # an unknown word this long at the start of a sentence is more often a compound than a name


def tag_by_capitals(tokens: Tokens, style: Ints, lexicon: Lexicon) -> tuple[Ints, Ints, Ints]:
    """Word classes, and the starts and ends of names. Most words are called nouns, and are left to the stop list."""

    def is_ordinary(word: str) -> bool:
        return (word.istitle() or len(word) > 3) and (lexicon.is_common(word.lower()) or len(word) >= LONG_WORD)

    def is_adjective(word: str) -> bool:
        return word.endswith(tuple(lexicon.adjectives)) and word == lexicon.usual_spelling(word.lower())

    adjective = tokens.test(is_adjective) & tokens.capital
    name = tokens.capital & tokens.test(lambda word: word[0].isalnum()) & ~adjective
    forced = tokens.first | (style >= Style.TITLE)
    doubtful = forced & tokens.test(is_ordinary)
    # "Mark Rutte zegt" opens with a name, "Volgens Rutte" and "Verdediger De Ligt" do not.
    given_name = tokens.test(lambda word: lexicon.is_common(word) and word.lower() not in lexicon.stop)
    name &= ~doubtful | (given_name & after(name & ~doubtful))
    name &= ~(tokens.first & tokens.test(lambda word: word.lower() in lexicon.stop and not word.isupper()))
    name &= ~(tokens.test(lambda word: word.lower().rstrip(".") in lexicon.titles) & ~before(name))

    particle = tokens.test(lambda word: word.lower() in lexicon.particles)
    name |= tokens.first & particle & tokens.among(frozenset(["Van", "Von", "Ten", "Ter"])) & after(name | particle)
    link = (particle | tokens.among(frozenset([HYPHEN, "&"]))) & ~name
    name |= link & before(name) & after(name)
    pair = link & after(link) & before(name) & after(after(name))
    starts, ends = runs(name | pair | before(pair))
    classes = np.where(adjective, WordClass.ADJECTIVE, WordClass.NOUN)
    return classes, starts, ends
