"""Which of a day's names stand for the same thing."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
from scipy.sparse import csr_array

from wotd.core.arrays import Ints, Mask, best_of_each
from wotd.core.keys import name_key
from wotd.core.kinds import Kind
from wotd.core.sparse import row_numbers, values_at

NUMERALS = {"Ii": "2", "Iii": "3", "Iv": "4", "V": "5", "Vi": "6", "Vii": "7", "Viii": "8", "Ix": "9"}
SUFFIXES = {"Ii", "Iii", "Iv", "Jr", "Sr"}
DOMINANT = 2 / 3  # the share of documents that makes one bearer of a surname the default
MOST_BARE = 10  # one "Ivanka Trump" does not explain fifty documents that say only "Trump"


@dataclass(frozen=True)
class Names:
    """A day's distinct names, sorted by key."""

    keys: list[str]
    labels: list[str]
    kinds: Ints  # by the vote of their mentions
    documents: csr_array  # 1 where a name (row) is in a document (column)


def spelling_variants(names: Names, apart: Collection[str]) -> Ints:
    """For each name, the one that it joins everywhere: the more widely used of two forms, or itself."""
    place = {key: i for i, key in enumerate(names.keys)}
    reach = np.diff(names.documents.indptr).tolist()
    kinds = names.kinds.tolist()
    target = list(range(len(place)))
    for i, (key, label) in enumerate(zip(names.keys, names.labels, strict=True)):
        for variant, needs_company in _variants(key, label, kinds[i]):
            j = place.get(variant)
            if j is None or (kinds[i] == Kind.PERSON) != (kinds[j] == Kind.PERSON):
                continue
            if needs_company and not (names.labels[j].isupper() and _share_a_document(names.documents, i, j)):
                continue
            loser, winner = sorted((i, j), key=lambda n: (reach[n], n == j))
            if target[loser] == loser and names.keys[loser] not in apart:
                target[loser] = winner
    targets = np.array(target, np.intp)
    while (targets[targets] != targets).any():
        targets = targets[targets]
    return targets


def _variants(key: str, label: str, kind: int) -> Iterator[tuple[str, bool]]:
    """Shorter keys that may mean the same, and whether one document has to use both to show it."""
    words = key.split("-")
    if len(words) == 1:
        if kind == Kind.OTHER and key.endswith("s") and len(key) > 4:
            yield key[:-1], False
    elif kind == Kind.PERSON:
        if len(words) > 2 and words[-1] in NUMERALS and words[-1] in SUFFIXES:
            yield "-".join(words[:-1]), False  # King Charles III
        elif len(words) > 2 and words[-1] not in SUFFIXES:
            if len(words[1]) == 1:
                yield f"{words[0]}-{words[-1]}", False  # Donald J. Trump
            if label.count(" ") > 1:
                capitalised = len(list(takewhile(str.istitle, label.split())))
                yield from (("-".join(words[n:]), False) for n in range(1, min(len(words) - 1, capitalised)))
    else:
        if words[0] == "The":
            yield key[4:], False
        yield "".join(words).capitalize(), False  # Open AI
        initials = "".join(word[0] for word in label.split() if word[0].isupper())
        if (number := NUMERALS.get(words[-1])) and label.endswith(words[-1].upper()):
            yield "-".join([*words[:-1], number]), False  # Diablo IV
        if len(words) > 3 and (number or words[-1].isdigit()):
            yield f"{''.join(word[0] for word in words[:-1]).capitalize()}-{words[-1]}", True  # GTA 6
        yield from ((short.capitalize(), True) for short in (initials, initials[:-1]) if len(short) > 2)


def _share_a_document(documents: csr_array, i: int, j: int) -> bool:
    first, second = (documents.indices[documents.indptr[n] : documents.indptr[n + 1]] for n in (i, j))
    return bool(np.isin(first, second).any())


def full_names(
    names: Names, name: Ints, document: Ints, personal: Mask, words: csr_array, apart: Collection[str]
) -> Ints:
    """For each mention, the person that its short name stands for, or the name itself.

    A full name in the same document decides. Failing that, a surname joins the bearer whose documents are most like
    its own. `personal` marks the mentions tagged as a person, and `words` has a row of word counts per document.
    """
    short, full, surname = _short_forms(names, apart)
    size = names.documents.shape[1]
    used, mention = np.unique(name * size + document, return_inverse=True)
    used_name, used_document = np.divmod(used, size)

    # One row for each document's use of a short name, and each person who could be meant.
    options = csr_array((np.arange(1, len(short) + 1), (short, full)), shape=(len(names.keys),) * 2)[used_name].tocoo()
    use, link = options.row.astype(np.intp), options.data - 1
    present = np.isin(full[link] * size + used_document[use], used)
    reach = np.diff(names.documents.indptr)
    together = np.bincount(link[present], minlength=len(short))
    mostly_personal = (names.kinds == Kind.PERSON) | (2 * np.bincount(short, together, len(reach)) > reach)
    plausible = mostly_personal[short[link]] | (present & (np.bincount(mention, personal) > 0)[use])

    settled = np.bincount(use[present & plausible], minlength=len(used)) > 0
    bare = np.bincount(used_name[~settled], minlength=len(reach))
    known_as = (surname | (together > 1)) & (reach[full] * MOST_BARE >= bare[short])
    guess = plausible & ~settled[use] & known_as[link]
    likeness = np.zeros(len(use))
    likeness[guess] = _likeness(words, names.documents, used_document[use[guess]], full[link[guess]])
    support = (reach[full] + 2 * together) * known_as
    dominant = (support >= DOMINANT * np.bincount(short, support, len(reach))[short]) & (reach[full] > 1)
    allowed = np.flatnonzero((present & plausible) | (guess & (dominant[link] | (likeness > 0))))
    score = np.where(present, (1 + surname[link]) * reach[full[link]], np.sqrt(support[link]) * (likeness + 0.05))
    chosen = allowed[best_of_each(use[allowed], score[allowed])]
    used_name[use[chosen]] = full[link[chosen]]
    return used_name[mention]


def _short_forms(names: Names, apart: Collection[str]) -> tuple[Ints, Ints, Mask]:
    """Pairs of a short and a full name that both occur today, and whether the short one is a surname."""
    place = {key: i for i, key in enumerate(names.keys) if key not in apart}
    occurs = np.diff(names.documents.indptr) > 0
    pairs: defaultdict[tuple[int, int], bool] = defaultdict(bool)
    for full in np.flatnonzero((names.kinds == Kind.PERSON) & occurs).tolist():
        first, *rest = names.labels[full].split()
        if rest:
            keys = names.keys[full].split("-")
            # A particle is part of the surname. In "Berardi van Sassuolo", the last word is not even his.
            with_particle = [name_key(" ".join(rest[n:])) for n, word in enumerate(rest) if word.islower()]
            surnames = with_particle or [name_key(rest[-1]), keys[-1]]
            surnames = ["-".join(keys[-2:])] if keys[-1] in SUFFIXES else surnames
            for key in [name_key(first), *surnames]:
                if place.get(key, full) != full:
                    pairs[place[key], full] |= key in surnames
            initials = "".join(word[:1] for word in keys if word not in SUFFIXES).capitalize()
            if len(initials) > 2 and initials in place and names.labels[place[initials]].isupper():
                pairs[place[initials], full] = False  # JFK
    short, full_name = np.array(list(pairs), np.intp).reshape(-1, 2).T
    return short, full_name, np.array(list(pairs.values()), bool)


def _likeness(words: csr_array, documents: csr_array, document: Ints, person: Ints) -> np.ndarray:
    """How much each document shares with those that name a person, not counting the one word that they must share.

    Shared words weigh by their rarity. The sums are of whole numbers, so the order of the documents cannot matter.
    """
    if not len(document):
        return np.zeros(0)
    held = (words > 0).astype(np.int64)
    rarity = np.rint(np.log2((held.shape[0] + 1) / np.maximum(held.sum(0), 1)) + 1).astype(np.int64)
    people, which = np.unique(person, return_inverse=True)
    own, profiles = held[document], documents[people] @ held
    own.data = rarity[own.indices]
    shared = own.copy()  # looked up word by word, since a much-named person's whole profile is long
    shared.data *= values_at(profiles, which[row_numbers(own)], own.indices)
    beyond_name = shared.sum(1) - shared.max(1).toarray().ravel()
    return beyond_name / np.diff(documents.indptr)[person] / np.maximum(own.sum(1), 1)  # type: ignore[no-any-return]
