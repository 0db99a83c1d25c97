"""The geometry of charts over days. Positions are percentages, so a chart stretches while its text keeps its size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import count, groupby
from math import ceil
from typing import NamedTuple

from wotd.queries import days
from wotd.wording import short


def percent(share: float) -> str:
    return f"{100 * share:.2f}%"


class Tick(NamedTuple):
    at: str
    label: str


class Bar(NamedTuple):
    day: date
    value: float
    slot: str
    x: str
    y: str
    height: str


def ceiling(peak: float, smallest: float = 2) -> float:
    """The top of an axis: a round number whose half is round too."""
    tops: Iterator[float] = (smallest * step * 10**power for power in count() for step in (1, 2, 3, 4, 5, 6, 8))
    return next(top for top in tops if top >= peak)


def levels(top: float, unit: str = "") -> list[Tick]:
    return [Tick(percent(1 - share), f"{top * share:,g}{unit}") for share in (0, 0.5, 1)]


@dataclass(frozen=True)
class Axis:
    """A slot for each day of a period. Days that are not among the `known` are gaps."""

    first: date
    last: date
    known: Sequence[date]

    @cached_property
    def days(self) -> list[date]:
        return days.each_day(self.first, self.last)

    def at(self, day: date, offset: float = 0.5) -> float:
        return ((day - self.first).days + offset) / len(self.days)

    @cached_property
    def slot_width(self) -> str:
        return percent(1 / len(self.days))

    @cached_property
    def bar_width(self) -> str:
        return percent(0.76 / len(self.days))

    def stretches(self, known: bool) -> Iterator[list[date]]:
        return (list(run) for kind, run in groupby(self.days, set(self.known).__contains__) if kind == known)

    @cached_property
    def gaps(self) -> list[tuple[str, str]]:
        return [(percent(self.at(run[0], 0)), percent(len(run) / len(self.days))) for run in self.stretches(False)]

    @cached_property
    def ticks(self) -> list[Tick]:
        step = ceil(len(self.days) / 8)
        long = len(self.days) > 300
        marked = self.days[step // 2 :: step]
        return [Tick(percent(self.at(day)), f"{day:%b %Y}" if long else short(day)) for day in marked]

    def bars(self, values: Mapping[date, float], top: float, base: float = 1) -> list[Bar]:
        """They rise from `base`, or hang from it. A zero is a sliver, to tell it from a gap."""
        found = []
        for day, value in values.items():
            height = max(abs(value) / top * base, 0.012)
            x, y = self.at(day, 0.12), base - height if value >= 0 else base
            found.append(Bar(day, value, percent(self.at(day, 0)), percent(x), percent(y), percent(height)))
        return found

    def outlines(self, values: Mapping[date, float], top: float) -> tuple[str, str]:
        """Paths for the line through the values and the area under it, in a box of 1,000 by 100."""
        line = area = ""
        for run in self.stretches(True):
            places = [(run[0], 0), *((day, 0.5) for day in run), (run[-1], 1)]
            points = " ".join(f"{1000 * self.at(*at):.1f},{100 - 100 * values[at[0]] / top:.1f}" for at in places)
            line += f"M{points}"
            area += f"M{points}V100H{1000 * self.at(run[0], 0):.1f}Z"
        return line, area


class Columns(NamedTuple):
    axis: Axis
    levels: list[Tick]
    bars: list[Bar]


def columns(first: date, last: date, values: Mapping[date, int]) -> Columns:
    axis, top = Axis(first, last, list(values)), ceiling(max(values.values(), default=0))
    return Columns(axis, levels(top), axis.bars(values, top))
