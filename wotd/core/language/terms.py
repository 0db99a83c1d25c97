"""Lets a day's documents decide what their mentions are, and counts the terms. Row order never matters."""

from bisect import bisect_left
from collections.abc import Collection, Mapping
from dataclasses import replace
from types import MappingProxyType

import numpy as np
from scipy.sparse import csr_array

from wotd.core.arrays import Ints, Mask, best_of_each, compact, number, number_sorted, spread
from wotd.core.corpus import Bags, Corpus, find_key
from wotd.core.keys import MAX_LENGTH, name_key
from wotd.core.kinds import Kind
from wotd.core.language.arrays import joined
from wotd.core.language.lexicon import word_lists
from wotd.core.language.mentions import Mentions
from wotd.core.language.names import Names, full_names, spelling_variants

LEAD_SENTENCES = 2
CLEAR_MAJORITY = 2
NAME_MINORITY = 4  # some papers write "supreme court", so capitals win against up to this many times their number


def build_corpus(
    mentions: Mentions,
    *,
    aliases: Mapping[str, str] = MappingProxyType({}),
    apart: Collection[str] = (),
    stop: Collection[str] = (),
    language: str = "en",
) -> Corpus:
    """A row for each document. `aliases` merges keys, `apart` are keys that join no other, and `stop` are dropped."""
    apart, stop = frozenset(apart), frozenset(stop)
    words = _words(mentions)
    mentions = _settle_case(_with_sub_phrases(mentions), apart | aliases.keys())
    same = {key: full for key, full in word_lists().get(language, {}).get("same", {}).items() if key not in apart}
    form_keys = _form_keys(mentions)
    keys, own = number_sorted([*map(same.get, form_keys, form_keys), *aliases.values()])
    term = _join_names(mentions, keys, own, words.counts, apart | aliases.keys())

    final, dropped = np.arange(len(keys)), np.zeros(len(keys), bool)
    for key in aliases:
        if (place := find_key(keys, key)) is not None:
            final[place] = bisect_left(keys, _follow(key, aliases))
    dropped[[place for key in {"", *stop} if (place := find_key(keys, key)) is not None]] = True
    keep = ~(dropped | dropped[final])[term]
    mentions, term = mentions.where(keep), term[keep]
    in_full = (final[term] == term) & (own[mentions.form] == term)
    used, term = compact(final[term])
    columns = [keys[place] for place in used.tolist()]
    return Corpus(
        words=_without(words, stop) if stop else words,
        terms=_bags(mentions, columns, term),
        kinds=_vote(mentions, term, len(columns), in_full).astype(np.uint8),
        labels=_labels(mentions, term, len(columns), in_full),
        spellings=_spellings(mentions, term, len(columns)),
    )


def _follow(key: str, aliases: Mapping[str, str]) -> str:
    """The end of a chain of merges. A loop ends at its least key."""
    path = [key]
    while (key := aliases.get(key, key)) not in path:
        path.append(key)
    return min(path[path.index(key) :])


def _form_keys(mentions: Mentions) -> list[str]:
    named = (mentions.kinds >= Kind.PERSON).tolist()
    return [
        name_key(spelling) if is_name else spelling and lemmas.replace(" ", "-")[:MAX_LENGTH].strip("-")
        for spelling, lemmas, is_name in zip(mentions.spellings, mentions.lemmas, named, strict=True)
    ]


def _spread(mentions: Mentions, counts: Ints, values: Ints) -> tuple[Mentions, Ints]:
    """Repeats each mention once for each value of its form. `values` lists them form by form, `counts` at a time."""
    mention, value = spread(counts, mentions.form)
    return replace(mentions, sentence=mentions.sentence[mention], form=mentions.form[mention]), values[value]


def _words(mentions: Mentions) -> Bags:
    """A phrase adds no words, because its words are mentions too."""
    used = (np.bincount(mentions.form, minlength=len(mentions.kinds)) > 0) & (mentions.kinds != Kind.PHRASE)
    lemmas = [mentions.lemmas[form] for form in np.flatnonzero(used).tolist()]
    counts = np.zeros(len(used), np.intp)
    counts[used] = [text.count(" ") + bool(text) for text in lemmas]
    keys, columns = number_sorted(" ".join(lemmas).split())
    repeated, column = _spread(mentions, counts, columns)
    return _bags(repeated, keys, column)


def _without(bags: Bags, stop: Collection[str]) -> Bags:
    kept = [column for column, key in enumerate(bags.keys) if key not in stop]
    return Bags([bags.keys[column] for column in kept], bags.counts[:, kept], bags.titles[:, kept], bags.leads[:, kept])


def _with_sub_phrases(mentions: Mentions) -> Mentions:
    """Adds the parts of longer phrases that some document uses as a whole phrase (2007, 2.2.4)."""
    counts = np.bincount(mentions.form, minlength=len(mentions.kinds))
    phrases = np.flatnonzero((mentions.kinds == Kind.PHRASE) & (counts > 0))
    whole = {mentions.lemmas[form]: form for form in phrases[np.argsort(counts[phrases], kind="stable")].tolist()}
    owners, parts = [], []
    for form in phrases.tolist():
        words = mentions.lemmas[form].split()
        for size in range(2, len(words)):
            for start in range(len(words) - size + 1):
                if (part := whole.get(" ".join(words[start : start + size]))) is not None:
                    owners.append(form)
                    parts.append(part)
    longer, part_forms = _spread(mentions, np.bincount(owners, minlength=len(counts)), np.array(parts, np.intp))
    return replace(
        mentions, sentence=np.append(mentions.sentence, longer.sentence), form=np.append(mentions.form, part_forms)
    )


def _settle_case(mentions: Mentions, apart: Collection[str]) -> Mentions:
    """Where case does not show whether a word is a name, follows the day's clear uses of the same letters."""
    free = np.array([key not in apart for key in _form_keys(mentions)], bool) if apart else True
    # One spelling is one thing, however it was tagged: "Russian", "TV".
    own, other, rival = _clear_uses(mentions, mentions.spelling_numbers[1])
    mentions = replace(mentions, form=np.where((other > own) & free, rival, np.arange(len(own)))[mentions.form])

    # A phrase is rarely both, so "supreme court" and "Supreme Court" become one term. A single word moves only
    # if its case is in doubt, and its own document has no clear use to go by.
    texts, letters = number(map(str.lower, mentions.spellings))
    own, other, rival = _clear_uses(mentions, letters)
    several = np.array([" " in text for text in texts], bool)[letters]
    named = mentions.kinds >= Kind.PERSON
    phrase_moves = np.where(named, other > NAME_MINORITY * own, (other > 0) & (NAME_MINORITY * other >= own))
    outvoted = np.where(several, phrase_moves, mentions.unsure & (other > CLEAR_MAJORITY * own)) & free
    use = (letters * 2 + named)[mentions.form] * mentions.documents + mentions.document
    vouches = ((other > 0) & ~mentions.unsure & ~several)[mentions.form]
    moved = outvoted[mentions.form]
    moved[moved] = ~np.isin(use[moved], use[vouches])
    return replace(mentions, form=np.where(moved, rival[mentions.form], mentions.form))


def _clear_uses(mentions: Mentions, group: Ints) -> tuple[Ints, Ints, Ints]:
    """Splits each group of forms into names and common words.

    Returns for each form the clear uses on its own side, those on the other side, and the commonest form there.
    """
    counts = np.bincount(mentions.form, minlength=len(group)) * ~mentions.unsure
    side = group * 2 + (mentions.kinds >= Kind.PERSON)
    totals = np.bincount(side, counts, 2 * len(group)).astype(np.intp)
    contested = np.flatnonzero(np.bincount(side, minlength=len(totals))[side ^ 1])
    leaders = contested[best_of_each(side[contested], counts[contested])]
    commonest = np.zeros(len(totals), np.intp)
    commonest[side[leaders]] = leaders
    return totals[side], totals[side ^ 1], commonest[side ^ 1]


def _join_names(mentions: Mentions, keys: list[str], own: Ints, words: csr_array, apart: Collection[str]) -> Ints:
    """Each mention's term, once variants and short names have joined their full names."""
    term = own[mentions.form]
    named = mentions.kinds[mentions.form] >= Kind.PERSON
    if not named.any():
        return term
    mentions = mentions.where(named)
    distinct, name = np.unique(term[named], return_inverse=True)
    everywhere = np.ones(len(name), bool)

    def spread_over_documents(name: Ints) -> csr_array:
        counts = csr_array((everywhere, (name, mentions.document)), shape=(len(distinct), mentions.documents))
        return counts.astype(np.int64)

    labels, kinds = _labels(mentions, name, len(distinct), everywhere), _vote(mentions, name, len(distinct), everywhere)
    names = Names([keys[i] for i in distinct.tolist()], labels, kinds, spread_over_documents(name))
    name = spelling_variants(names, apart)[name]
    names = replace(names, documents=spread_over_documents(name))
    personal = mentions.kinds[mentions.form] == Kind.PERSON
    term[named] = distinct[full_names(names, name, mentions.document, personal, words, apart)]
    return term


def _weights(mentions: Mentions, in_full: Mask) -> Ints:
    """A mention's say in its term's kind and label. Short forms count only if nothing else does."""
    return np.where(in_full, np.where(mentions.unsure, 1 << 20, 1 << 22)[mentions.form], 1)


def _vote(mentions: Mentions, term: Ints, size: int, in_full: Mask) -> Ints:
    votes = np.bincount(term * len(Kind) + mentions.kinds[mentions.form], _weights(mentions, in_full), size * len(Kind))
    kinds: Ints = votes.reshape(size, len(Kind)).argmax(1)
    return kinds


def _labels(mentions: Mentions, term: Ints, size: int, in_full: Mask) -> list[str]:
    """The commonest spelling of each term."""
    spellings, spelling = mentions.spelling_numbers
    votes = csr_array((_weights(mentions, in_full), (term, spelling[mentions.form])), (size, len(spellings))).tocoo()
    return [spellings[i] for i in votes.col[best_of_each(votes.row, votes.data)].tolist()]


def _spellings(mentions: Mentions, term: Ints, size: int) -> list[str]:
    spellings, spelling = mentions.spelling_numbers
    seen = csr_array((np.ones(len(term), bool), (term, spelling[mentions.form])), (size, len(spellings)))
    return joined(np.array(spellings, object)[seen.indices], seen.indptr[:-1], seen.indptr[1:], "\t")


def _bags(mentions: Mentions, keys: list[str], column: Ints) -> Bags:
    document, position = mentions.document, mentions.sentence_position[mentions.sentence]

    def count(mask: Mask) -> csr_array:
        places = (document[mask].astype(np.int32), column[mask].astype(np.int32))
        return csr_array((np.ones(len(places[0]), np.int32), places), shape=(mentions.documents, len(keys)))

    return Bags(keys, count(position >= 0), count(position == 0), count(position <= LEAD_SENTENCES))
