"""Reads for pages, the API and the command. Nothing here computes a profile."""

from collections import Counter
from datetime import date, timedelta
from difflib import SequenceMatcher
from typing import NamedTuple

from django.db.models import QuerySet, Subquery

from profiles.models import PERIODS, Comparison, NoProfile, Profile, Subject
from wotd.core.keys import name_key, word_key
from wotd.core.kinds import Kind
from wotd.models import Day, Entity, Term
from wotd.queries import terms
from wotd.queries.hidden import hidden_on
from wotd.queries.prepared import Rows, prepared

CLOSE = 0.75
SUGGESTIONS = 5


class Word(NamedTuple):
    place: int
    label: str
    spellings: list[str]
    documents: int

    @property
    def slug(self) -> str:
        return word_key(self.label)


def find_subject(name: str) -> Subject:
    """The entity that a name stands for, in any spelling or short form."""
    if not Day.objects.published().exists():
        raise NoProfile("No day is published. Import documents, then `wotd run`.")
    if term := terms.resolve(name) or Entity.objects.visible().filter(key=name_key(name)).last():  # if it is rare
        return Subject(term.key, term.label)
    close = close_names(name)
    raise NoProfile(f"“{name}” is not a name in the news.{f' Did you mean {close}?' if close else ''}")


def close_names(name: str) -> str:
    """Those that are spelled much like it, in full or in one of their words."""
    matcher, found = SequenceMatcher(b=word_key(name)), []

    def likeness(text: str) -> float:
        matcher.set_seq1(text)
        return matcher.ratio() if matcher.real_quick_ratio() >= CLOSE and matcher.quick_ratio() >= CLOSE else 0

    names = Term.objects.filter(kind__gte=Kind.PERSON).exclude(key__in=terms.hiding(None).values("key"))
    for folded, label, documents in names.values_list("folded", "label", "documents"):
        if (best := max(map(likeness, {folded, *folded.split("-")}))) >= CLOSE:
            found.append((-best, -documents, label))
    return " or ".join(label for *_, label in sorted(found)[:SUGGESTIONS])


def period_of(subject: Subject, first: date | None, last: date | None) -> tuple[date, date]:
    """Fills in what is missing: 30 days, up to the newest day or, for a name that has left the news, to its last."""
    span = timedelta(PERIODS[-1] - 1)
    if not last:
        last = Day.objects.published().latest("date").date
        seen = Term.objects.filter(key=subject.key).values_list("last_seen", flat=True).first()
        if not first and seen and last - seen > span:
            last = seen
    if first and first > last:
        raise NoProfile(f"The period begins on {first}, after its end on {last}.")
    return first or last - min(span, last - date.min), last


@prepared
def latest(key: str, day: date | None) -> QuerySet[Profile]:
    """An entity's newest profiles up to a day, shortest period first."""
    stored = Profile.objects.filter(key=key).exclude(key__in=terms.hiding(day).values("key"))
    newest = (stored if day is None else stored.filter(day__lte=day)).order_by("-day").values("day")[:1]
    return Profile.objects.filter(key=key, day=Subquery(newest)).defer("evidence").order_by("days")


@prepared
def _unprofiled(key: str) -> Rows:
    return Entity.objects.filter(key=key, run__published_day__isnull=False, run__profiled=None).values_list("pk")[:1]


def is_coming(key: str) -> bool:
    return bool(_unprofiled(key))


def shown_words(profiles: list[Profile]) -> list[list[Word]]:
    """The words of each. One that an editor has hidden goes at once, before the profile is made again."""
    if not profiles:
        return []
    day = profiles[0].day_id
    hidden = hidden_on([day])[day]
    lists = [[Word(place, **word) for place, word in enumerate(profile.words)] for profile in profiles]
    return [[word for word in words if not any(map(hidden.occur_in, word.spellings))] for words in lists]


class TenWords(NamedTuple):
    periods: list[tuple[Profile, list[Word]]]
    other_day: date | None  # the day that they are from, if it is not the one asked for
    is_coming: bool


def ten_words(key: str, day: date) -> TenWords:
    """An entity's stored profiles, of this day or the nearest that has any."""
    profiles = latest(key, day) or latest(key, None)
    if not profiles:
        return TenWords([], None, is_coming(key))
    periods = list(zip(profiles, shown_words(profiles), strict=True))
    return TenWords(periods, profiles[0].day_id if profiles[0].day_id != day else None, False)


def significant_entities() -> tuple[Counter[tuple[str, str]], int]:
    """By method and word type, the comparisons in which it agrees with the judges; and how many have judges."""
    judged = Comparison.objects.filter(judgements__isnull=False).distinct()
    rows = [row for comparison in judged for row in comparison.results if row.get("judged")]
    return Counter((row["method"], row["word_type"]) for row in rows if row["judged"]["significant"]), len(judged)
