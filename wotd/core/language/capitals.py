"""Names by capitalisation (2007, 2.2.3), for the languages that have no tagger."""

from collections.abc import Collection

import numpy as np

from wotd.core.arrays import Ints, Mask
from wotd.core.kinds import Kind
from wotd.core.language.arrays import after, before, runs
from wotd.core.language.lexicon import Lexicon, english
from wotd.core.language.tagger import kinds_alone
from wotd.core.language.tags import Style, Tags, WordClass
from wotd.core.language.tokens import HYPHEN, Tokens


def tag_by_capitals(tokens: Tokens, style: Ints, lexicon: Lexicon) -> Tags:
    """Other words are classed without their context, and function words are left to the stop list."""

    def among(words: Collection[str]) -> Mask:
        return tokens.test(lambda word: word.lower().rstrip(".") in words)

    classes = np.fromiter(map(lexicon.guess_kind, tokens.words), np.intp)[tokens.ids]
    stop, particle = among(lexicon.stop), among(lexicon.particles)
    ordinary = tokens.test(lambda word: lexicon.is_common(word.lower()))
    listed = tokens.test(lexicon.is_common)  # with its capital: "Spanje", "Mark"
    international = tokens.test(lambda word: not english().usual_spelling(word.lower()).islower())  # "Trump"
    may_open = ~stop & (~ordinary | (listed & among(english().rows)))
    may_open |= among(lexicon.surname_openers)

    adjective = (classes == WordClass.ADJECTIVE) & ~ordinary  # "Britse"
    capital = tokens.capital & tokens.test(lambda word: word[0].isalnum()) & ~adjective
    capital &= ~(after(tokens.among([HYPHEN])) & after(after(adjective)))  # "Zuid-Koreaanse"
    capital &= ~(among(lexicon.titles) & ~before(capital & ~tokens.first))

    # Where any word would have a capital, a name needs more to show for itself. The day's other documents may still
    # make a name of a word that is passed over here.
    forced = (tokens.first & tokens.test(lambda word: word == word.capitalize())) | (style >= Style.TITLE)
    goes_on = after(capital) | (after(particle) & after(after(capital | particle)))
    name = capital & (~forced | (international & ~ordinary) | (may_open & goes_on))
    starts, ends = runs(_linked(name, particle & ~tokens.capital, tokens.among([HYPHEN, "&"])))

    # The English network takes most words that it does not know for people.
    kinds = kinds_alone(tokens, starts, ends)
    corrections = {
        Kind.PLACE: among(lexicon.before_places)[starts - 1],
        Kind.ORGANISATION: ~may_open[starts],
        Kind.OTHER: (ends - starts == 1) & (listed & ~international)[starts],
    }
    corrected = np.select(list(corrections.values()), list(corrections), Kind.PERSON)
    return Tags(classes, starts, ends, np.where(kinds == Kind.PERSON, corrected, kinds))


def _linked(name: Mask, particle: Mask, mark: Mask) -> Mask:
    """Takes in one or two linking words between names: "Donny van de Beek"."""
    link = particle | mark
    pair = link & after(link) & before(name) & after(after(name))
    whole = before(before(name))  # "Michiel Elijzen van Team Sunweb" is two names
    return name | (link & before(name) & after(name) & ~(whole & particle)) | pair | before(pair)
