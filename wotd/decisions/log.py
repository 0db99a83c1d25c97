"""The one way in which editors change anything: in a transaction that logs it and queues the days that it touches."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from wotd.decisions.subjects import Fields, Slot, Values, parse, plain
from wotd.jobs import request_runs
from wotd.models import Category, Change, Day, Decision, Rule
from wotd.models.bulk import chunks, insert
from wotd.models.locks import serial_transaction
from wotd.models.version import invalidate_pages


class Refused(Exception):
    """Nothing was changed. The message tells the editor why."""


class Edit:
    """The changes of one decision, as they are made."""

    def __init__(self, decision: Decision) -> None:
        self.decision = decision
        self.days: set[date] = set()

    def set(self, rows: QuerySet[Any], **values: Any) -> int:
        """Set fields on any number of rows, and return how many. A foreign key takes a primary key."""
        subject = Fields(rows.model._meta.concrete_model._meta.model_name, list(values))
        groups = defaultdict(list)
        for row in rows.order_by().prefetch_related(None).values_list("pk", *values).iterator():
            groups[row[1:]].append(row[0])
        for before, ids in groups.items():
            insert(Change, decision=self.decision.pk, subject=str(subject), row=ids, before=json.dumps(before))
        if groups:
            self.write(subject, self.decision.changes.filter(subject=str(subject)), list(values.values()))
        return sum(map(len, groups.values()))

    def add_rule(self, rule: Rule) -> None:
        self.fill(Slot.of(rule), [plain(rule)])

    def lift_rule(self, rule: Rule) -> None:
        self.fill(Slot.of(rule), [])

    def fill(self, slot: Slot, rules: Values) -> None:
        if (before := slot.read()) != rules:
            changes = self.decision.changes.filter(subject=str(slot))
            changes.get_or_create(
                decision=self.decision, subject=str(slot), row=0, defaults={"before": json.dumps(before)}
            )
            self.write(slot, changes, rules)

    def write(self, subject: Fields | Slot, changes: QuerySet[Change], values: Values) -> None:
        self.days.update(subject.days(changes, values))
        subject.write(changes, values)


@contextmanager
def editing(decision: Decision, author: str) -> Iterator[Edit]:
    with serial_transaction():  # so each decision's record of what came before is true
        edit = Edit(decision)
        yield edit
        check_consistency()
        if edit.days:
            Day.objects.filter(date__in=edit.days).mark_stale()
            request_runs(edit.days, author)
        invalidate_pages()


@contextmanager
def deciding(author: str, summary: str = "") -> Iterator[Edit]:
    """Log what is changed through the Edit as one decision. Its summary may be given later."""
    decision = Decision(author=author, summary=summary)
    with editing(decision, author) as edit:
        decision.save()
        yield edit
        if not decision.changes.exists():
            raise Refused("Nothing was changed: it is so already, or there is nothing to change.")
        decision.days = len(edit.days)
        decision.save()


def undo(author: str, decision: Decision) -> int:
    """Leave things as if the decision had never been made. Returns how many things keep a later decision's value."""
    with editing(decision, author) as edit:
        if not Decision.objects.filter(pk=decision.pk, undone=None).update(undone=timezone.now(), undone_by=author):
            raise Refused("That decision has been undone already.")
        changes = decision.changes.all()
        kept = sum(hand_over(decision, subject) for subject in changes.values_list("subject", flat=True).distinct())
        for subject, before in changes.values_list("subject", "before").distinct():
            edit.write(parse(subject), changes.filter(subject=subject, before=before), json.loads(before))
        changes.delete()
    return kept


def hand_over(decision: Decision, subject: str) -> int:
    """Where a later decision changed the same thing, it inherits the old value and this one's change is dropped.

    Rows are matched here, since a database with no statistics on a large decision may join them in quadratic time.
    """
    own = decision.changes.filter(subject=subject)
    old = dict(own.values_list("row", "before").iterator())
    later = Change.objects.filter(subject=subject, decision__gt=decision, row__range=(min(old), max(old)))
    heirs = defaultdict(list)
    for pk, row in later.order_by("decision_id").values_list("pk", "row").iterator():
        if row in old:
            heirs[old.pop(row)].append((pk, row))
    for before, pairs in heirs.items():
        pks, rows = zip(*pairs, strict=True)
        for chunk in chunks(Change.objects.all(), pks):
            chunk.update(before=before)
        for chunk in chunks(own, rows, "row"):
            chunk.delete()
    return sum(map(len, heirs.values()))


def check_consistency() -> None:
    """Undoing out of order can reach states that no form would allow, so these are checked after every change."""
    if Category.objects.filter(slug=Category.FALLBACK, retired=True).exists():
        raise Refused("The category for everything else cannot be retired or merged into another.")
    names = dict(Rule.objects.filter(action=Rule.Action.MERGE).values_list("key", "target"))
    if has_ring(names) or has_ring(dict(Category.objects.values_list("pk", "merged_into"))):
        raise Refused(
            "That would merge something into itself, directly or through other merges. Undo one of them first."
        )


def has_ring(links: Mapping[Any, Any]) -> bool:
    for step in links:
        seen = set()
        while step in links:
            if step in seen:
                return True
            seen.add(step)
            step = links[step]
    return False
