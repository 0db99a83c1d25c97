"""Finds the term that a reader means, and what editors decided about it."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from wotd.core.keys import name_key, word_key
from wotd.core.kinds import Kind
from wotd.models import Ending, Rule, Term
from wotd.models.fulltext import starting
from wotd.queries import counts, days
from wotd.queries.prepared import Rows, prepared

RIVALS = 6  # terms that share a spelling, and are compared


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


def counted_as(key: str) -> str:
    """The end of its chain of merges. Within a decision that is about to be refused, they may form a ring."""
    seen = set()
    while key not in seen:
        seen.add(key)
        key = ruled([key]).get((Rule.Action.MERGE, key), key)
    return key


@prepared
def _pins(day: date) -> Rows:
    return Rule.objects.filter(action=Rule.Action.PIN, day=day).values_list("key")


def pinned_on(day: date) -> str | None:
    return next((counted_as(key) for (key,) in _pins(day)), None)


def visible(day: date | None) -> QuerySet[Term]:
    return Term.objects.filter(~Exists(hiding(day).filter(key=OuterRef("key"))))


@prepared
def stored(key: str) -> QuerySet[Term]:
    return Term.objects.filter(key=key)


class TermRow(NamedTuple):
    term: str
    key: str
    last_seen: date
    documents: int


@prepared
def _starting(start: str, *, limit: int) -> Rows:
    later = Ending.objects.filter(starting("text", start)).values("folded")
    near = Term.objects.filter(starting("folded", start)).values("folded").union(later, all=True)
    found = visible(None).filter(folded__in=near).order_by("-documents", "key")
    return found.values_list("label", "key", "last_seen", "documents")[:limit]


def suggestions(typed: str, limit: int) -> list[TermRow]:
    """Words and names with a word that starts as typed: whole words first, and then the most talked-about."""
    start = word_key(typed)
    found = map(TermRow._make, _starting(start, limit=10 * limit) if start[1:] else ())
    in_order = sorted(found, key=lambda each: (-each.documents, each.key))  # the databases order text differently
    return sorted(in_order, key=lambda each: f"-{start}-" not in f"-{each.key.lower()}-")[:limit]


@prepared
def _decided(keys: Collection[str]) -> Rows:
    return Rule.objects.filter(key__in=keys).order_by("target").values_list("action", "target")


@prepared
def _spelled(key: str, folded: str, day: date | None) -> QuerySet[Term]:
    return visible(day).filter(Q(folded=folded) | Q(key=key)).order_by("-documents", "key")


@prepared
def _surnamed(surname: str, day: date | None) -> QuerySet[Term]:
    fuller = Ending.objects.filter(text=surname).values("folded")
    return visible(day).filter(folded__in=fuller, kind=Kind.PERSON).order_by("-last_seen", "key")[:RIVALS]


def resolve(text: str, day: date | None = None) -> Term | None:
    """The term that some spelling stands for: "altman" and "sam-altman" both give Sam Altman."""
    folded = word_key(text)
    decided = dict(_decided([text, name_key(text), folded]))
    if target := decided.get(Rule.Action.MERGE):
        text = counted_as(target)
        folded = text.lower()
    found = _spelled(text, folded, day)
    found = [term for term in found if term.key == text] or found
    if not found and folded:
        near = visible(day).filter(spellings__icontains=max(folded.split("-"), key=len)).order_by("-documents", "key")
        found = [term for term in near[:200] if folded in map(word_key, term.spellings.split("\t"))]
    elif "-" not in folded and any(term.kind >= Kind.PERSON for term in found) and Rule.Action.SPLIT not in decided:
        # A surname is a term of its own on days when nobody gave the full name.
        found += _surnamed(folded, day)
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
