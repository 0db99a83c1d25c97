"""What editors hid. Pages apply it as they are read, so that it holds before the day is run again."""

from collections.abc import Collection
from datetime import date

from django.db.models import Exists, OuterRef, Q

from wotd.core.hidden import Hidden
from wotd.core.kinds import Kind
from wotd.models import Rule, Term
from wotd.queries.prepared import Rows, prepared


@prepared
def _rules(days: Collection[date]) -> Rows:
    is_person = Exists(Term.objects.filter(key=OuterRef("key"), kind=Kind.PERSON))
    rules = Rule.objects.filter(Q(day=None) | Q(day__in=days), action=Rule.Action.HIDE)
    return rules.values_list("day", "key", is_person)


def hidden_on(days: Collection[date]) -> dict[date, Hidden]:
    rules = _rules(days)
    return {day: Hidden([(key, is_person) for only, key, is_person in rules if only in (None, day)]) for day in days}
