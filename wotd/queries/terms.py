"""Finds the term that a reader means, and the terms that occur with it."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet

from wotd.core.keys import name_key, word_key
from wotd.core.kinds import Kind
from wotd.models import Rule, Term
from wotd.queries import counts
from wotd.queries.prepared import Rows, prepared

CANDIDATES = 80  # terms that are looked up by name, of those that occur together


def hiding(day: date | OuterRef | None) -> QuerySet[Rule]:
    return Rule.objects.filter(Q(day=None) | Q(day=day), action=Rule.Action.HIDE)


@prepared
def _hidden(keys: Collection[str], day: date | None) -> Rows:
    return hiding(day).filter(key__in=keys).values_list("key")


def hidden(keys: Collection[str], day: date | None = None) -> set[str]:
    """Those of the keys that editors hid for good, or on this day."""
    return {key for (key,) in _hidden(keys, day)}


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
    merge = Rule.objects.filter(action=Rule.Action.MERGE, key__in=[text, name_key(text), folded]).order_by("target")
    if target := merge.values_list("target", flat=True).first():
        text, folded = target, target.lower()
    known = visible(day).order_by("-documents", "key")
    found = list(known.filter(Q(folded=folded) | Q(key=text)))
    if not found and folded:
        near = known.filter(spellings__icontains=max(folded.split("-"), key=len))[:200]
        found = spelled(folded, near)
    best = max(found, key=lambda term: term.key == text, default=None)
    if best and best.kind >= Kind.PERSON and "-" not in folded:
        # A surname is a term of its own only on days when nobody gave the full name.
        fuller = Term.objects.filter(folded__endswith=f"-{folded}").values("folded")
        people = known.filter(folded__in=fuller, kind=Kind.PERSON, last_seen__gt=best.last_seen)
        return next(iter(spelled(folded, people)), best)
    return best


def spelled(folded: str, terms: Iterable[Term]) -> list[Term]:
    return [term for term in terms if folded in map(word_key, term.spellings.split("\t"))]


def unlisted(key: str) -> Term:
    """Stands in for a term that was never common enough to be stored."""
    kind = Kind.OTHER if key[:1].isupper() else Kind.NOUN
    return Term(key=key, label=key.replace("-", " ").replace("~", "/"), kind=kind, spellings="")


def spellings(term: Term) -> list[str]:
    return [term.label, *filter(None, term.spellings.split("\t"))]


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
