"""Decisions about words and names. Each makes or lifts rules, which every run applies."""

from collections.abc import Iterable
from datetime import date

from wotd.core.kinds import Kind
from wotd.decisions.log import Refused, deciding
from wotd.decisions.spellings import items, keys_for, label_of
from wotd.models import Decision, Rule
from wotd.queries.counts import history
from wotd.queries.terms import hidden

NAMED = 5  # rules that a summary spells out


def hide(author: str, keys: Iterable[str], day: date | None = None) -> Decision:
    """With no day, the terms go on the stop list."""
    return make(author, [Rule(action=Rule.Action.HIDE, key=key, day_id=day) for key in keys])


def stop(author: str, typed: str) -> Decision:
    """Put a typed list of words and names on the stop list."""
    return hide(author, [key for text in items(typed) for key in keys_for(text)])


def pin(author: str, key: str, day: date) -> Decision:
    if hidden([key], day):
        raise Refused(f"“{label_of(key)}” is hidden, so it cannot be the word of the day. Lift that rule first.")
    if not history([key], day, day).get(day, [0])[0]:
        raise Refused(f"No document that was counted on {day} uses “{label_of(key)}”.")
    return make(author, [Rule(action=Rule.Action.PIN, key=key, day_id=day)])


def merge(author: str, keys: Iterable[str], target: str) -> Decision:
    """Count these terms as the target. That is also what an alias is."""
    return make(author, [Rule(action=Rule.Action.MERGE, key=key, target=target) for key in keys])


def split(author: str, keys: Iterable[str], host: str) -> Decision:
    """Keep these spellings, now counted as the host, apart from every other term."""
    return make(author, [Rule(action=Rule.Action.SPLIT, key=key, target=host) for key in keys])


def retype(author: str, key: str, kind: Kind) -> Decision:
    return make(author, [Rule(action=Rule.Action.RETYPE, key=key, kind=kind)])


def make(author: str, rules: list[Rule]) -> Decision:
    with deciding(author, listed(rules)) as edit:
        for rule in rules:
            edit.add_rule(rule)
    return edit.decision


def lift(author: str, rules: list[Rule]) -> Decision:
    with deciding(author, f"Lifted the rule{'s' * (len(rules) > 1)}: {listed(rules)}") as edit:
        for rule in rules:
            edit.lift_rule(rule)
    return edit.decision


def listed(rules: list[Rule]) -> str:
    more = f"; and {len(rules) - NAMED:,} more" if len(rules) > NAMED else ""
    return "; ".join(map(describe, rules[:NAMED])) + more


def describe(rule: Rule) -> str:
    term = f"“{label_of(rule.key)}”"
    match rule.action:
        case Rule.Action.HIDE:
            return f"{term} is hidden on {rule.day_id}" if rule.day_id else f"{term} is hidden for good"
        case Rule.Action.PIN:
            return f"{term} is pinned as the word of {rule.day_id}"
        case Rule.Action.MERGE:
            return f"{term} counts as “{label_of(rule.target)}”"
        case Rule.Action.SPLIT:
            return f"{term} is kept apart" + (f" from “{label_of(rule.target)}”" if rule.target else "")
    return f"{term} has the type {rule.get_kind_display()}"
