"""Lays out the levels under a node from left to right, in a wide drawing and a narrow one."""

from collections.abc import Iterator, Sequence
from math import sqrt
from textwrap import wrap
from typing import NamedTuple

from wotd.queries.stories import Node
from wotd.wording import counted

ROOT_X, INDENT = 8, 22
LINE, TWIG = 18, 25  # heights of a line of text, and of a node on the second level
TITLE_LETTER = 10.5  # its average width in the widest of the bold serifs that readers have
TWIGS = 5  # rows for each branch


class Shape(NamedTuple):
    width: int
    branch_x: int
    text_end: int
    twig_x: int = 0  # none draws one level only


WIDE, NARROW = Shape(840, 84, 380, 450), Shape(330, 56, 330)


class Mark(NamedTuple):
    """A node with the curve that leads to it. Each line of its text has a height and a style."""

    node: Node
    place: str
    radius: float
    curve: str
    lines: list[tuple[int, str, str]]
    top: int  # these three bound what can be clicked
    width: int
    height: int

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
    return f"M{x0},{y0}C{middle},{y0} {middle},{y1} {x1},{y1}"


def fitted(text: str, characters: int, lines: int = 1) -> list[str]:
    if len(text) <= characters:
        return [text] if text else []
    return [line.replace(",…", "…") for line in wrap(text, characters, max_lines=lines, placeholder="…")]


def caption(node: Node, room: int) -> list[tuple[int, str, str]]:
    """The name stands on the branch, and the rest hangs under it."""
    size = counted(node.size, "article")
    keywords = ", ".join(tag.label for tag in node.keywords if tag.label.lower() not in node.name.lower())
    above = fitted(node.title if node.story_id else node.name, int(room / TITLE_LETTER), 4)
    under = fitted(f"{size} · {keywords}" if keywords else size, int(room / 6.3))
    return [
        *((-7 - LINE * (len(above) - 1 - n), "title", line) for n, line in enumerate(above)),
        *((LINE + 15 * n, "aside", line) for n, line in enumerate(under)),
    ]


def draw(branches: Sequence[Node], others: Sequence[Node], shape: Shape) -> Drawing:
    """`others` may hold the branches' children. A circle's area stands for the articles under it."""
    largest = max(1, *(node.size for node in branches))
    families = [[other for other in others if shape.twig_x and other.parent_id == node.pk] for node in branches]
    ends = [shape.text_end if twigs else shape.width for twigs in families]
    captions = [caption(node, end - shape.branch_x - INDENT) for node, end in zip(branches, ends, strict=True)]
    heights = [
        max(2 * max(LINE - lines[0][0], lines[-1][0] + 9), TWIG * min(len(twigs), TWIGS)) + 14
        for lines, twigs in zip(captions, families, strict=True)
    ]
    middle, top, marks = sum(heights) // 2, 0, []

    def radius(node: Node) -> float:
        return round(max(3, 12 * sqrt(node.size / largest)), 1)

    for node, lines, twigs, height, end in zip(branches, captions, families, heights, ends, strict=True):
        x, y = shape.branch_x, top + height // 2
        path = curve(ROOT_X, middle, x, y) + (f"H{shape.text_end}" if twigs else "")
        box = lines[0][0] - 20, end - x + 14, lines[-1][0] - lines[0][0] + 29
        marks.append(Mark(node, f"{x} {y}", radius(node), path, lines, *box))
        marks += fan(node, [(twig, radius(twig)) for twig in twigs], y, shape)
        top += height
    return Drawing(shape.width, top, middle, marks)


def fan(branch: Node, twigs: Sequence[tuple[Node, float]], y: int, shape: Shape) -> Iterator[Mark]:
    width = shape.width - shape.twig_x
    room = int((width - INDENT) / 6.6) - 5
    rows = [(twig, size, "", f"{''.join(fitted(twig.name, room))} · {twig.size:,}") for twig, size in twigs]
    if len(rows) > TWIGS:
        rows[TWIGS - 1 :] = [(branch, 0, "aside", f"and {len(rows) - TWIGS + 1} more")]
    for n, (node, size, style, label) in enumerate(rows):
        row = y + TWIG * n - TWIG * (len(rows) - 1) // 2
        path = curve(shape.text_end, y, shape.twig_x, row)
        yield Mark(node, f"{shape.twig_x} {row}", size, path, [(4, style, label)], -TWIG // 2, width, TWIG)
