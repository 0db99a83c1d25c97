"""Finds the term that a reader means, and the terms that occur with it."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet

from wotd.core.keys import name_key, word_key
from wotd.core.kinds import Kind
from wotd.models import Rule, Term
from wotd.queries import counts, days
from wotd.queries.prepared import Rows, prepared

RIVALS = 6  # terms that share a spelling, and are compared
CANDIDATES = 80  # terms that are looked up by name, of those that occur together


def hiding(day: date | OuterRef | None) -> QuerySet[Rule]:
    return Rule.objects.on(day).filter(action=Rule.Action.HIDE)


@prepared
def _rules(keys: Collection[str], day: date | None) -> Rows:
    return Rule.objects.on(day).filter(key__in=keys).values_list("action", "key", "target")


def ruled(keys: Collection[str], day: date | None = None) -> dict[tuple[str, str], str]:
    """The rules about some keys that hold for good, or on this day: the target of each action and key."""
    return {(action, key): target for action, key, target in _rules(keys, day)}


def hidden(keys: Collection[str], day: date | None = None) -> set[str]:
    """Those of the keys that editors hid for good, or on this day."""
    return {key for action, key in ruled(keys, day) if action == Rule.Action.HIDE}


def visible(day: date | None) -> QuerySet[Term]:
    return Term.objects.filter(~Exists(hiding(day).filter(key=OuterRef("key"))))


@prepared
def stored(key: str) -> QuerySet[Term]:
    return Term.objects.filter(key=key)


@prepared
def _coded(codes: Collection[int], day: date) -> Rows:
    return visible(day).filter(code__in=codes).values_list("code", "key", "label", "kind")


def resolve(text: str, day: date | None = None) -> Term | None:
    """The term that some spelling stands for: "altman" and "sam-altman" both give Sam Altman."""
    folded = word_key(text)
    rules = Rule.objects.filter(key__in=[text, name_key(text), folded]).order_by("target")
    decided = dict(rules.values_list("action", "target"))
    if target := decided.get(Rule.Action.MERGE):
        text, folded = target, target.lower()
    known = visible(day).order_by("-documents", "key")
    found = list(known.filter(Q(folded=folded) | Q(key=text)))
    found = [term for term in found if term.key == text] or found
    if not found and folded:
        near = known.filter(spellings__icontains=max(folded.split("-"), key=len))[:200]
        found = [term for term in near if folded in map(word_key, term.spellings.split("\t"))]
    elif "-" not in folded and any(term.kind >= Kind.PERSON for term in found) and Rule.Action.SPLIT not in decided:
        # A surname is a term of its own on days when nobody gave the full name.
        fuller = Term.objects.filter(folded__endswith=f"-{folded}").values("folded")
        found += known.filter(folded__in=fuller, kind=Kind.PERSON).order_by("-last_seen", "key")[:RIVALS]
    return commonest(found[:RIVALS], day)


def commonest(rivals: Sequence[Term], day: date | None) -> Term | None:
    """In the month up to a day, or up to the last on which any of them was common."""
    if len(rivals) < 2:
        return next(iter(rivals), None)
    last = day or max(term.last_seen for term in rivals)
    daily = counts.history([term.key for term in rivals], days.shifted(last, -29), last).values()
    return rivals[max(range(len(rivals)), key=lambda n: sum(row[n] for row in daily))]


def unlisted(key: str) -> Term:
    """Stands in for a term that was never common enough to be stored."""
    kind = Kind.OTHER if key[:1].isupper() else Kind.NOUN
    return Term(key=key, label=key.replace("-", " ").replace("~", "/"), kind=kind, spellings="")


def followed(text: str) -> Term | None:
    """The term that a reader typed, even if it is rare or not yet news. None if it is hidden for good."""
    if hidden([text]):
        return None
    term = resolve(text) or unlisted(name_key(text) if text[:1].isupper() else word_key(text))
    return term if term.key and not hidden([term.key]) else None


def spellings(term: Term) -> list[str]:
    """They are those of its biggest day, so a person's surname is added in case that day lacked it."""
    surname = term.label.split()[-1:] if term.kind == Kind.PERSON else []
    return [term.label, *surname, *filter(None, term.spellings.split("\t"))]


class Companion(NamedTuple):
    key: str
    label: str
    is_name: bool
    documents: int


def companions(run: int, day: date, documents: Sequence[int], apart_from: str = "") -> list[Companion]:
    """The terms that are typical of some documents, best first.

    They are ranked by cosine, shared² / overall, which passes over words that are common everywhere.
    """
    codes, within, overall = counts.overlap(run, documents)
    best = np.argsort(-(within**2) / overall * (within > 1), kind="stable")[:CANDIDATES]
    shared = {int(codes[n]): int(within[n]) for n in best if within[n] > 1}
    rows = {code: rest for code, *rest in _coded(shared, day)}
    found: list[Companion] = []
    taken = [set(apart_from.lower().split("-"))]
    for code in filter(rows.__contains__, shared):
        key, label, kind = rows[code]
        parts = set(key.lower().split("-"))
        if not any(parts <= other or other <= parts for other in taken):  # one slot per thing
            taken.append(parts)
            found.append(Companion(key, label, kind >= Kind.PERSON, shared[code]))
    return found
