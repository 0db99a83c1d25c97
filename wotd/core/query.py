"""Reads what a reader types to search: words, "quoted phrases", AND, OR, NOT or a minus, and brackets."""

import re
from collections.abc import Callable
from typing import NamedTuple

LONGEST = 300
MOST_PARTS = 40
PART = re.compile(r'"[^"]*"?|[()]|(?<![^\s(])-(?=[\w"(])|[^\s()"]*[^\W_][^\s()"]*')
PLAIN_QUOTES = str.maketrans("“”„«»\0", '""""" ')


class BadQuery(ValueError):
    """Its message is for the reader."""


class Node(NamedTuple):
    operator: str
    operands: list["Node | str"]


Query = Node | str  # a string is a word or a phrase


def parse(text: str) -> Query:
    """Words side by side are joined by AND, which binds before OR. An open quote or bracket ends with the text."""
    parts = [
        part for part in PART.findall(text[:LONGEST].translate(PLAIN_QUOTES)) if re.search(r"[^\W_]|^[-()]$", part)
    ]
    if len(text) > LONGEST or len(parts) > MOST_PARTS:
        raise BadQuery(f"A search can have at most {LONGEST} characters and {MOST_PARTS} words.")
    parts = [*parts, ""][::-1]  # a stack, with "" for the end
    query = alternatives(parts)
    if parts[-1]:
        raise BadQuery("There is a closing bracket with no opening one.")
    if not wanted(query):
        raise BadQuery("Add a word to look for, besides those to leave out.")
    return query


def alternatives(parts: list[str]) -> Query:
    operands = [requirements(parts)]
    while taken(parts, "OR"):
        operands.append(requirements(parts))
    return Node("OR", operands) if operands[1:] else operands[0]


def requirements(parts: list[str]) -> Query:
    operands = [operand(parts)]
    while taken(parts, "AND") or parts[-1] not in ("OR", ")", ""):
        operands.append(operand(parts))
    return Node("AND", operands) if operands[1:] else operands[0]


def operand(parts: list[str]) -> Query:
    if taken(parts, "NOT") or taken(parts, "-"):
        return Node("NOT", [operand(parts)])
    if taken(parts, "("):
        inner = alternatives(parts)
        taken(parts, ")")
        return inner
    if parts[-1] in ("AND", "OR", ")", ""):
        raise BadQuery("A word is missing. AND and OR go between words, and NOT before one.")
    return parts.pop().strip('"')


def taken(parts: list[str], part: str) -> bool:
    return parts[-1] == part and bool(parts.pop())


def wanted(query: Query) -> list[str]:
    """The words and phrases that it asks for, without those that it leaves out."""
    if isinstance(query, str):
        return [query]
    return [] if query.operator == "NOT" else [phrase for part in query.operands for phrase in wanted(part)]


def holds(query: Query, has: Callable[[str], bool]) -> bool:
    """Whether it matches a text, given a test for each phrase."""
    if isinstance(query, str):
        return has(query)
    found = [holds(part, has) for part in query.operands]
    return {"AND": all(found), "OR": any(found), "NOT": not found[0]}[query.operator]
