"""Lays out the levels under a node from left to right, in a wide drawing and a narrow one."""

from collections.abc import Sequence
from math import sqrt
from textwrap import wrap
from typing import NamedTuple

from wotd.queries.stories import Node

ROOT_X, INDENT = 8, 22
LINE, TWIG = 18, 25  # heights of a line of text, and of a node on the second level
TWIGS = 5  # rows for each branch


class Shape(NamedTuple):
    width: int
    branch_x: int
    text_end: int
    twig_x: int = 0  # none draws one level only


WIDE, NARROW = Shape(840, 100, 400, 500), Shape(330, 56, 330)


class Mark(NamedTuple):
    """A node with the curve that leads to it. Each line of its text has a height and a style."""

    node: Node
    place: str
    radius: float
    curve: str
    lines: list[tuple[int, str, str]]
    width: int
    height: int

    @property
    def top(self) -> int:
        return -self.height // 2

    @property
    def thickness(self) -> str:
        return f"{1 + self.radius / 3.5:.1f}"


class Drawing(NamedTuple):
    width: int
    height: int
    middle: int
    marks: list[Mark]


def curve(x0: int, y0: int, x1: int, y1: int) -> str:
    middle = (x0 + x1) // 2
    return f"C{middle},{y0} {middle},{y1} {x1},{y1}"


def fitted(text: str, characters: int, lines: int = 1) -> list[str]:
    if len(text) <= characters:
        return [text] if text else []
    return [line.replace(",…", "…") for line in wrap(text, characters, max_lines=lines, placeholder="…")]


def caption(node: Node, room: int) -> list[tuple[str, str]]:
    keywords = ", ".join(tag.label for tag in node.keywords if tag.label.lower() not in node.name.lower())
    return [
        *(("title", line) for line in fitted(node.name, room // 9, 3)),
        *(("aside", line) for line in fitted(keywords, int(room / 6.2))),
        ("aside", f"{node.size:,} article{'s' * (node.size != 1)}"),
    ]


def draw(branches: Sequence[Node], others: Sequence[Node], shape: Shape) -> Drawing:
    """`others` may hold the branches' children. A circle's area stands for the articles under it."""
    largest = max(1, *(node.size for node in branches))
    captions = [caption(node, shape.text_end - shape.branch_x - INDENT) for node in branches]
    families = [[other for other in others if shape.twig_x and other.parent_id == node.pk] for node in branches]
    heights = [
        max(LINE * len(lines), TWIG * min(len(twigs), TWIGS)) + 18
        for lines, twigs in zip(captions, families, strict=True)
    ]
    middle, top, marks = sum(heights) // 2, 0, []

    def radius(node: Node) -> float:
        return round(max(2.5, 12 * sqrt(node.size / largest)), 1)

    for node, lines, twigs, height in zip(branches, captions, families, heights, strict=True):
        x, y = shape.branch_x, top + height // 2
        first = 5 - LINE * (len(lines) - 1) // 2
        text = [(first + LINE * n, *line) for n, line in enumerate(lines)]
        path = f"M{ROOT_X},{middle}{curve(ROOT_X, middle, x, y)}"
        marks.append(Mark(node, f"{x} {y}", radius(node), path, text, shape.text_end - x + 14, LINE * len(lines) + 10))
        room = (shape.width - shape.twig_x - INDENT) // 7 - 5
        rows = [(twig, radius(twig), "", f"{''.join(fitted(twig.name, room))} · {twig.size:,}") for twig in twigs]
        if len(rows) > TWIGS:
            rows[TWIGS - 1 :] = [(node, 0, "aside", f"and {len(rows) - TWIGS + 1} more")]
        for n, (twig, size, style, label) in enumerate(rows):
            row = y + TWIG * n - TWIG * (len(rows) - 1) // 2
            path = f"M{shape.text_end},{y}{curve(shape.text_end, y, shape.twig_x, row)}"
            place, width = f"{shape.twig_x} {row}", shape.width - shape.twig_x
            marks.append(Mark(twig, place, size, path, [(4, style, label)], width, TWIG))
        top += height
    return Drawing(shape.width, top, middle, marks)
