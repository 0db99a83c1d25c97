"""Plots today's count of each term against its usual one, as in Figure 7 of the 2007 report."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from wotd.queries.words import Pick
from wotd.views.charts import Tick, percent

MARKS = (0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 1_000_000)
LETTER, LINE = 0.023, 0.04  # of a label, as shares of the narrowest plot


class Point(NamedTuple):
    word: Pick
    x: str
    y: str
    anchor: str  # which part of its label touches it; empty for no label


def plot(picks: Sequence[Pick], others: Sequence[tuple[float, int]]) -> dict[str, object]:
    """Both scales are logarithmic. A word that is usually rarer than the first mark is drawn on it."""
    peak = max([3, *(max(word.documents, word.expected) for word in picks), *map(max, others)])
    top = next(mark for mark in MARKS if mark >= peak)

    def across(usual: float) -> float:
        return log(max(usual / MARKS[0], 1)) / log(top / MARKS[0])

    def down(documents: float) -> float:
        return 1 - log(documents) / log(top)

    places = [(across(word.expected), down(word.documents)) for word in picks]
    sides = anchors(places, [word.label for word in picks])
    marks = [mark for mark in MARKS if mark <= top]
    return {
        "points": [
            Point(word, percent(x), percent(y), side) for word, (x, y), side in zip(picks, places, sides, strict=True)
        ],
        "others": "".join(sorted({f"M{1000 * across(x):.0f},{100 * down(y):.1f}h0" for x, y in others})),
        "even": percent(across(1)),
        "levels": [Tick(percent(down(mark)), f"{mark:,}") for mark in marks if mark >= 1],
        "ticks": [Tick(percent(across(mark)), f"{mark:,}") for mark in marks],
    }


def anchors(places: Sequence[tuple[float, float]], labels: Sequence[str]) -> list[str]:
    """Labels the points that have room on one side, clear of other points and labels."""
    taken = [(x - 0.01, x + 0.01, y) for x, y in places]
    found = []
    for (x, y), label in zip(places, labels, strict=True):
        width = LETTER * len(label)
        above = x - width / 2, y - LINE
        found.append("")
        for side, (left, height) in ("start", (x + 0.02, y)), ("end", (x - 0.02 - width, y)), ("middle", above):
            level = ((start, end) for start, end, other in taken if abs(other - height) < 0.99 * LINE)
            if 0 <= left <= 1 - width and not any(start < left + width and left < end for start, end in level):
                taken.append((left, left + width, height))
                found[-1] = side
                break
    return found
