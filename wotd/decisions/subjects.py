"""The two kinds of thing that a decision changes, how each is put back, and which days depend on it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.apps import apps
from django.db.models import Q, QuerySet

from wotd.models import Change, Cluster, Day, Document, Rule, Run, Term
from wotd.queries.counts import history
from wotd.queries.terms import counted_as

Values = list[Any]
SHOWN_ONLY = {"name", "colour", "position"}  # pages read these directly, so no run depends on them


@dataclass(frozen=True)
class Fields:
    """Some columns of a model. Its changes have a row each."""

    model: str
    names: list[str]

    def __str__(self) -> str:
        return json.dumps([self.model, self.names])

    def write(self, changes: QuerySet[Change], values: Values) -> None:
        rows = apps.get_model("wotd", self.model).objects.filter(pk__in=changes.values("row"))
        rows.update(**dict(zip(self.names, values, strict=True)))
        if self == Fields("category", ["name"]):  # each tree's root carries a copy
            Cluster.objects.filter(parent=None, category__in=rows).update(label=values[0])

    def days(self, changes: QuerySet[Change], values: Values) -> Iterable[date]:
        if SHOWN_ONLY.issuperset(self.names):
            return []
        if self.model == "category":
            return Day.objects.values_list("date", flat=True)
        column = "pk" if self.model == "document" else self.model
        documents = Document.objects.filter(**{f"{column}__in": changes.values("row")})
        return documents.values_list("day", flat=True).distinct()


@dataclass(frozen=True)
class Slot:
    """A place for one rule, such as a day's pin or a name's type. A new rule replaces the one that is there."""

    where: dict[str, Any]

    @classmethod
    def of(cls, rule: Rule) -> "Slot":
        joins = [Rule.Action.MERGE, Rule.Action.SPLIT]
        where = {"action__in": joins if rule.action in joins else [rule.action], "day": iso(rule.day_id)}
        return cls(where if rule.action == Rule.Action.PIN else where | {"key": rule.key})

    def __str__(self) -> str:
        return json.dumps(["rule", self.where], sort_keys=True)

    def read(self) -> Values:
        return [plain(rule) for rule in Rule.objects.filter(**self.where)]

    def write(self, changes: QuerySet[Change], values: Values) -> None:
        # A lifted merge may have named its target, so the next run that counts that takes over.
        merges = Rule.objects.filter(**self.where).filter(action=Rule.Action.MERGE)
        Term.objects.filter(key__in=[counted_as(rule.target) for rule in merges]).update(documents=0)
        Rule.objects.filter(**self.where).delete()
        Rule.objects.bulk_create(Rule(**rule) for rule in values)

    def days(self, changes: QuerySet[Change], values: Values) -> Iterable[date]:
        if self.where["day"]:
            return [date.fromisoformat(self.where["day"])]
        standing = self.read()
        keys = {key for rule in standing + values for key in (rule["key"], rule["target"]) if key}
        days = {day for day, counts in history(sorted(keys), date.min, date.max).items() if any(counts)}
        # Counts cannot speak for a run in progress, nor for one that was made while a rule hid or renamed the term.
        unsure = Q(state=Run.State.RUNNING)
        if standing:
            first = Change.objects.filter(row=0, subject=str(self)).earliest("decision")
            since = Q(finished__gte=first.decision.created) if first.before == "[]" else Q()
            unsure |= Q(published_day__isnull=False) & since
        return days.union(Run.objects.filter(unsure).values_list("day", flat=True))


def parse(subject: str) -> Fields | Slot:
    model, part = json.loads(subject)
    return Slot(part) if model == "rule" else Fields(model, part)


def plain(rule: Rule) -> dict[str, Any]:
    return {
        "action": rule.action,
        "key": rule.key,
        "day_id": iso(rule.day_id),
        "target": rule.target,
        "kind": rule.kind,
    }


def iso(day: date | None) -> str | None:
    return day.isoformat() if day else None
