"""Sets a day's words in lines, the heaviest in the middle. The browser spaces each line, so no two can overlap."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple
from unicodedata import east_asian_width

from wotd.models import Category
from wotd.queries.words import Pick

WIDTH = 1000
SIZES = (21, 24, 28, 32, 38, 45, 54, 66)  # figures.css has the same
GAP = 24


class Tag(NamedTuple):
    word: Pick
    category: Category
    weight: int

    @property
    def size(self) -> int:
        return SIZES[self.weight]

    @property
    def width(self) -> float:
        ems = sum(1 if east_asian_width(c) == "W" else 0.7 if c.isupper() else 0.49 for c in self.word.label)
        return ems * self.size + GAP


def weights(scores: Sequence[float]) -> list[int]:
    """Half by score and half by place, so that one huge story does not flatten the rest."""
    roots = [sqrt(max(score, 0)) for score in scores]
    low, high = min(roots), max(roots)
    by_score = [(root - low) / (high - low) if high > low else 0.5 for root in roots]
    by_place = [(1 - place / len(scores)) ** 2 for place in range(len(scores))]
    return [round((len(SIZES) - 1) * (a + b) / 2) for a, b in zip(by_score, by_place, strict=True)]


def lines(words: Sequence[Pick], categories: Mapping[int, Category]) -> list[list[Tag]]:
    """Each word, heaviest first, joins the line whose free end is nearest the centre of an ellipse."""
    if not words:
        return []
    weighted = zip(words, weights([word.score for word in words]), strict=True)
    rows: dict[int, list[Tag]] = {}
    used: dict[int, float] = {}
    for word, weight in weighted:
        tag = Tag(word, categories[word.category_id], weight)
        width = tag.width
        places = range(min(rows, default=0) - 1, max(rows, default=0) + 2)
        fitting = (row for row in places if row not in rows or used[row] + width <= WIDTH)
        row = min(fitting, key=lambda row: (used.get(row, 0) + width / 2) ** 2 + (row * 165) ** 2)
        line = rows.setdefault(row, [])
        line.insert(len(line) if (len(line) + row) % 2 else 0, tag)
        used[row] = used.get(row, 0) + width
    return [rows[row] for row in sorted(rows)]
