"""What editors hid. Pages apply it as they are read, so that it holds before the day is run again."""

from collections.abc import Collection
from datetime import date

from django.db.models import Exists, OuterRef, Q

from wotd.core.keys import folded_words
from wotd.core.kinds import Kind
from wotd.models import Rule, Term
from wotd.queries.prepared import Rows, prepared


class Hidden:
    """Some hidden terms, each given as its key and whether it is a person."""

    def __init__(self, terms: Collection[tuple[str, bool]]) -> None:
        self.keys = {key for key, _ in terms}
        surnames = {key.rpartition("-")[2] for key, is_person in terms if is_person}
        self.phrases = {f"{key.lower()}{ending}" for key in {*self.keys, *surnames} for ending in ("", "s")}
        self.longest = max((phrase.count("-") + 1 for phrase in self.phrases), default=0)

    def occur_in(self, text: str | None) -> bool:
        """Also as a plural, or as a person's surname."""
        words = folded_words(text) if text and self.phrases else []
        spans = (words[start : start + n + 1] for start in range(len(words)) for n in range(self.longest))
        return not self.phrases.isdisjoint(map("-".join, spans))


@prepared
def _rules(days: Collection[date]) -> Rows:
    is_person = Exists(Term.objects.filter(key=OuterRef("key"), kind=Kind.PERSON))
    rules = Rule.objects.filter(Q(day=None) | Q(day__in=days), action=Rule.Action.HIDE)
    return rules.values_list("day", "key", is_person)


def hidden_on(days: Collection[date]) -> dict[date, Hidden]:
    rules = _rules(days)
    return {day: Hidden([(key, is_person) for only, key, is_person in rules if only in (None, day)]) for day in days}
