"""Lets a day's documents decide what their mentions are, and counts the terms. Row order never matters."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import pairwise
from types import MappingProxyType

import numpy as np
from scipy.sparse import csr_array

from wotd.core.corpus import Bags, Corpus
from wotd.core.keys import MAX_LENGTH, name_key
from wotd.core.kinds import Kind
from wotd.core.language.arrays import Ints, Mask, best_of_each, number, number_sorted
from wotd.core.language.lexicon import word_lists
from wotd.core.language.mentions import Mentions
from wotd.core.language.names import Names, full_names, spelling_variants

LEAD_SENTENCES = 2
CLEAR_MAJORITY = 2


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
    words = _words(mentions, stop)
    mentions = _settle_case(_with_sub_phrases(mentions), apart | aliases.keys())
    same = {key: full for key, full in word_lists().get(language, {}).get("same", {}).items() if key not in apart}
    own_keys = _form_keys(mentions)
    keys, own = number_sorted(map(same.get, own_keys, own_keys))
    term = _join_names(mentions, keys, own, words.counts, apart | aliases.keys())

    final = [_follow(key, aliases) for key in keys] if aliases else keys
    dropped = np.array([key in stop or not key for key in final], bool) | np.array([key in stop for key in keys], bool)
    keep = ~dropped[term]
    if stop:
        keep &= ~np.array([key in stop for key in own_keys], bool)[mentions.form] | (term != own[mentions.form])
    mentions, term = mentions.where(keep), term[keep]
    used = np.flatnonzero(np.bincount(term, minlength=len(keys)))
    columns, used_column = number_sorted([final[i] for i in used.tolist()])
    column = np.zeros(len(keys), np.intp)
    column[used] = used_column
    in_full = np.array([a == b for a, b in zip(keys, final, strict=True)], bool)[term] & (own[mentions.form] == term)
    term = column[term]
    return Corpus(
        words=words,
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
        name_key(spelling) if is_name else lemmas.replace(" ", "-")[:MAX_LENGTH]
        for spelling, lemmas, is_name in zip(mentions.spellings, mentions.lemmas, named, strict=True)
    ]


def _spread(mentions: Mentions, counts: Ints, values: Ints) -> tuple[Mentions, Ints]:
    """Repeats each mention once for each value of its form. `values` lists them form by form, `counts` at a time."""
    repeats = counts[mentions.form]
    mention = np.repeat(np.arange(len(repeats)), repeats)
    shift = np.cumsum(counts)[mentions.form] - np.cumsum(repeats)
    repeated = replace(mentions, sentence=mentions.sentence[mention], form=mentions.form[mention])
    return repeated, values[np.arange(len(mention)) + shift[mention]]


def _words(mentions: Mentions, stop: frozenset[str]) -> Bags:
    """A phrase adds no words, because its words are mentions too."""
    used = (np.bincount(mentions.form, minlength=len(mentions.kinds)) > 0) & (mentions.kinds != Kind.PHRASE)
    lists = [mentions.lemmas[form].split() for form in np.flatnonzero(used).tolist()]
    if stop:
        lists = [[word for word in words if word not in stop] for words in lists]
    counts = np.zeros(len(used), np.intp)
    counts[used] = list(map(len, lists))
    keys, columns = number_sorted([word for words in lists for word in words])
    repeated, column = _spread(mentions, counts, columns)
    return _bags(repeated, keys, column)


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
    """Where case does not show whether a word is a name, follows the day's clear uses of the same letters.

    A phrase is rarely both, so "supreme court" and "Supreme Court" always go with the majority.
    """
    letters, group = number(map(str.lower, mentions.spellings))
    counts = np.bincount(mentions.form, minlength=len(group))
    side = group * 2 + (mentions.kinds >= Kind.PERSON)
    clear = np.bincount(side, counts * ~mentions.unsure, 2 * len(letters))
    best = np.zeros(len(clear), np.intp)
    leaders = best_of_each(side, counts * ~mentions.unsure)
    best[side[leaders]] = leaders
    several = np.array([" " in text for text in letters], bool)[group]
    outvoted = np.where(several, clear[side ^ 1] > clear[side], clear[side ^ 1] > CLEAR_MAJORITY * clear[side])
    moved = outvoted & (mentions.unsure | several)
    if apart:
        moved &= np.array([key not in apart for key in _form_keys(mentions)], bool)
    return replace(mentions, form=np.where(moved, best[side ^ 1], np.arange(len(group)))[mentions.form])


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
    """A mention's say in its term's kind and label. Short forms and doubtful capitals count only if nothing else does."""
    return np.where(in_full, np.where(mentions.unsure, 1 << 20, 1 << 22)[mentions.form], 1)


def _vote(mentions: Mentions, term: Ints, size: int, in_full: Mask) -> Ints:
    votes = np.bincount(term * len(Kind) + mentions.kinds[mentions.form], _weights(mentions, in_full), size * len(Kind))
    return votes.reshape(size, len(Kind)).argmax(1)


def _labels(mentions: Mentions, term: Ints, size: int, in_full: Mask) -> list[str]:
    """The commonest spelling of each term."""
    spellings, spelling = number(mentions.spellings)
    votes = csr_array((_weights(mentions, in_full), (term, spelling[mentions.form])), (size, len(spellings))).tocoo()
    return [spellings[i] for i in votes.col[best_of_each(votes.row, votes.data)].tolist()]


def _spellings(mentions: Mentions, term: Ints, size: int) -> list[str]:
    spellings, spelling = number(mentions.spellings)
    seen = csr_array((np.ones(len(term), bool), (term, spelling[mentions.form])), (size, len(spellings)))
    flat = [spellings[i] for i in seen.indices.tolist()]
    return ["\t".join(flat[start:end]) for start, end in pairwise(seen.indptr.tolist())]


def _bags(mentions: Mentions, keys: list[str], column: Ints) -> Bags:
    document, position = mentions.document, mentions.sentence_position[mentions.sentence]

    def count(mask: Mask) -> csr_array:
        places = (document[mask].astype(np.int32), column[mask].astype(np.int32))
        return csr_array((np.ones(len(places[0]), np.int32), places), shape=(mentions.documents, len(keys)))

    return Bags(keys, count(position >= 0), count(position == 0), count(position <= LEAD_SENTENCES))
