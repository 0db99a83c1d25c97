"""Plots today's count of each term against its usual one, as in Figure 7 of the 2007 report."""

from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

from wotd.queries.words import Pick
from wotd.views.charts import Tick, percent

MARKS = (0, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 1_000_000)
LABELLED = 8


class Point(NamedTuple):
    word: Pick
    x: str
    y: str
    anchor: str  # where its label starts; empty for none


def plot(picks: Sequence[Pick], others: Sequence[tuple[float, int]]) -> dict[str, object]:
    """Both scales are logarithmic, and start at zero."""
    peak = max([1, *(max(word.documents, word.expected) for word in picks), *map(max, others)])
    top = next(mark for mark in MARKS if mark >= peak)

    def scale(value: float) -> float:
        return log1p(value) / log1p(top)

    points: list[Point] = []
    heights: list[float] = []
    for word in picks:
        x, y = scale(word.expected), 1 - scale(word.documents)
        # One label to a height, so that none collide at any width.
        labelled = len(heights) < LABELLED and all(abs(y - other) > 0.05 for other in heights)
        heights += [y] * labelled
        points.append(Point(word, percent(x), percent(y), ("start" if x < 0.5 else "end") if labelled else ""))
    marks = [mark for mark in MARKS if mark <= top]
    return {
        "points": points[::-1],
        "others": "".join(sorted({f"M{1000 * scale(x):.0f},{100 - 100 * scale(y):.1f}h0" for x, y in others})),
        "levels": [Tick(percent(1 - scale(mark)), f"{mark:,}") for mark in marks],
        "ticks": [Tick(percent(scale(mark)), f"{mark:,}") for mark in marks],
    }
