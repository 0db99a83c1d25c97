"""The learned rule that says what each merge is worth. `wotd.training.stories` fits it.

No one height cuts well: three long articles on one event are far more alike than three hundred bare headlines on
another. So a small network judges each merge from similarities, sizes and lengths. It never sees a word.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from wotd.core.arrays import Floats, Ints
from wotd.core.stories.dendrogram import Dendrogram

PATH = Path(__file__).with_name("rule.json")
UNRELATED = 0.02  # below this mean cosine, nothing merges
NEAR = (0.15, 0.3)  # cosines within which a document's neighbours are counted
LONG = 70  # distinct words; the rule has seen no longer documents
HUGE = 300  # nor larger stories


@dataclass(frozen=True)
class Rule:
    """One hidden layer. The last row of `hidden`, and the last value of `output`, are the biases."""

    hidden: Floats
    output: Floats

    def __call__(self, features: Floats) -> Floats:
        """From -1, for the two sides of different stories, to 1, for the halves of one."""
        units = np.maximum(features @ self.hidden[:-1] + self.hidden[-1], 0)
        worth: Floats = (units @ self.output[:-1] + self.output[-1]).clip(-1, 1)
        return worth

    def save(self) -> None:
        PATH.write_text(json.dumps({name: values.round(4).tolist() for name, values in vars(self).items()}) + "\n")


@cache
def shipped_rule() -> Rule:
    return Rule(**{name: np.array(values) for name, values in json.loads(PATH.read_text()).items()})


class Block:
    """Some rows of a day, their dendrogram, and what the rule knows of each merge."""

    def __init__(self, rows: Ints, dendrogram: Dendrogram, cosines: Floats, lengths: Ints) -> None:
        self.rows, self.dendrogram = rows, dendrogram
        small, large = dendrogram.sizes[dendrogram.small], dendrogram.sizes[dendrogram.large]
        sums = dendrogram.pair_sums(cosines)
        self.similarity = sums.between / (small * large)
        self.stakes = 2 * small * large / (small + large)  # the B-cubed precision that a wrong merge costs
        self.neighbours = np.column_stack([np.count_nonzero(cosines > near, axis=1) for near in NEAR])

        below = np.concatenate([np.ones(dendrogram.count), self.similarity])
        above = np.zeros(len(below))
        above[dendrogram.small] = above[dendrogram.large] = self.similarity
        similarities = [
            self.similarity,
            above[dendrogram.count :],
            np.minimum(below[dendrogram.small], below[dendrogram.large]),
            _cohesion(sums.small, small),
            _cohesion(sums.large, large),
            sums.between / np.sqrt(sums.small * sums.large),
        ]
        self.local = np.column_stack(
            [
                *np.log(np.array(similarities) + 0.03),
                *np.log(np.minimum([small, large], HUGE)),
                *dendrogram.means(np.log(np.minimum(lengths, LONG))),
            ]
        )

    def features(self, day: Floats) -> Floats:
        return np.column_stack([self.local, np.tile(day, (len(self.local), 1))])

    def cut(self, rule: Rule, day: Floats) -> Ints:
        """The first row of each row's story."""
        gains = np.where(self.similarity < UNRELATED, -np.inf, rule(self.features(day)) * self.stakes)
        return self.rows[self.dendrogram.cut(gains)]


def day_features(blocks: list[Block], count: int) -> Floats:
    """How crowded the day is: whether most documents have neighbours, and how many."""
    neighbours = np.concatenate([np.ones((0, len(NEAR))), *(block.neighbours for block in blocks)])
    sums: Floats = np.concatenate([np.log(neighbours.clip(max=30)).sum(axis=0), (neighbours > 1).sum(axis=0)])
    return sums / max(count, 1)


def _cohesion(within: Floats, sizes: Ints) -> Floats:
    """The mean cosine between a side's documents; a middling value for a side of one."""
    return np.where(sizes > 1, (within - sizes) / np.maximum(sizes * (sizes - 1), 1), 0.5)
