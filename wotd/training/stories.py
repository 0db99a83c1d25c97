"""Fits the rule that cuts the dendrogram into stories, and reports it with each set left out in turn.

    python -m wotd.training.stories --sets allsides.jsonl.gz ecbplus.jsonl.gz headlines.jsonl.gz --loners sections.jsonl.gz

A set's records have `title`, `text` and `gold`, their story. The shipped rule learned from AllSides (via
HLTCHKUST/framing-bias-metric), ECB+ (Cybulska and Vossen) and the UCI News Aggregator set. These have no
documents that stand alone, as most of a real day's do, so days are also made up from parts of them and from
`loners`: feed items drawn from nine months of rumca-js/RSS-Link-Database-2023, which seldom share a story.
"""

import argparse
import gzip
import json
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from wotd.core.corpus import Corpus
from wotd.core.language import analyse, build_corpus, unpack
from wotd.core.stories.finding import clustered_blocks, cut
from wotd.core.stories.rule import UNRELATED, Block, Rule, day_features
from wotd.core.stories.weights import Floats, Ints

Record = dict[str, Any]

WORDS_OF_TEXT = (10_000, 30, 0)  # whole, a feed's summary, a bare headline
DAYS_A_SET = 24
LONERS = 4000
NETWORKS, UNITS = 3, 16
PENALTY = 3


@dataclass(frozen=True)
class Day:
    origin: int  # the set that its stories come from
    corpus: Corpus
    gold: Ints

    @cached_property
    def blocks(self) -> list[Block]:
        return clustered_blocks(self.corpus)

    def score(self, rule: Rule) -> float:
        return b_cubed(self.gold, cut(self.blocks, len(self.gold), rule))


def read(path: Path) -> list[Record]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def corpus_of(texts: list[tuple[str, str]]) -> Corpus:
    return build_corpus(unpack([analysis.packed for analysis in analyse(texts, "en")]), language="en")


def gold_of(records: list[Record]) -> Ints:
    return np.unique([record["gold"] for record in records], return_inverse=True)[1]


def b_cubed(gold: Ints, found: Ints) -> float:
    """The F1 of each document's precision and recall. -1 is a story of one."""
    found = np.where(found < 0, len(found) + np.arange(len(found)), found)
    _, pairs, counts = np.unique(gold * 2 * len(found) + found, return_inverse=True, return_counts=True)
    precision, recall = ((counts[pairs] / np.bincount(side)[side]).mean() for side in (found, gold))
    return float(2 * precision * recall / (precision + recall))


def pooled(records: list[Record], loners: list[Record]) -> Corpus:
    """The records and the loners at each length of text, over one vocabulary."""
    return corpus_of(
        [
            (record["title"], " ".join(record["text"].split()[: words if record["title"] else words + 12]))
            for words in WORDS_OF_TEXT
            for record in records + loners
        ]
    )


def days_from(origin: int, pool: Corpus, gold: Ints, seed: int = 0) -> Iterator[Day]:
    """The set as it is, then days of many sizes, with thinner stories, shorter texts and more loners."""
    random, count, stride = np.random.default_rng([seed, origin]), len(gold), len(pool) // len(WORDS_OF_TEXT)
    yield Day(origin, pool.rows(np.arange(count)), gold)
    for number in range(DAYS_A_SET):
        like_a_feed = number % 2
        stories = random.random(gold.max() + 1) < (
            random.choice([0.03, 0.1, 0.3, 1]) if like_a_feed else random.uniform(0.3, 1)
        )
        shares = random.uniform(0.3, 1, len(stories)) if like_a_feed else np.full(len(stories), random.uniform(0.8, 1))
        if like_a_feed:
            shares = np.minimum(shares, random.lognormal(1.7, 1, len(stories)) / np.bincount(gold))
        own = np.flatnonzero(stories[gold] & (random.random(count) < shares[gold]))
        extra = min(int(len(own) * random.uniform(1, 3)) + 20, stride - count) if like_a_feed else 0
        rows = np.concatenate([own, count + random.choice(stride - count, extra, replace=False)])
        if like_a_feed:
            rows += stride * random.choice(3, len(rows), p=random.dirichlet([0.5, 1, 0.5]))
        elif number % 8 == 6:
            rows += stride * random.choice([1, 2])
        yield Day(origin, pool.rows(rows), np.concatenate([gold[own], gold.max() + 1 + np.arange(extra)]))


def examples(day: Day) -> Iterator[tuple[Floats, Floats, Floats]]:
    """For each block: the merges' features, what each adds to B-cubed precision and recall, and their weights."""
    features = day_features(day.blocks, len(day.gold))
    for block in day.blocks:
        tree, gold = block.dendrogram, day.gold[block.rows]
        small, large = tree.sizes[tree.small], tree.sizes[tree.large]
        same = (gold[:, None] == gold).astype(np.float64)
        sums = tree.pair_sums(same)
        precision = (
            (sums.small + sums.large + 2 * sums.between) / (small + large) - sums.small / small - sums.large / large
        )
        recall = 2 * tree.pair_sums(same / np.bincount(day.gold)[gold]).between
        asked = block.similarity >= UNRELATED
        weights = np.minimum(block.stakes, 30) / np.sqrt(len(day.gold))
        yield block.features(features)[asked], ((precision + recall) / block.stakes)[asked], weights[asked]


def fit(days: list[Day]) -> Rule:
    """The mean of a few small networks, which is itself one network, with the scaling folded into its weights."""
    rows = [example for day in days for example in examples(day)]
    features, worth, weights = (np.concatenate(column) for column in zip(*rows, strict=True))
    mean, spread = features.mean(axis=0), features.std(axis=0)
    scaled = ((features - mean) / spread).astype(np.float32)
    hidden, output, bias = [], [], 0.0
    for seed in range(NETWORKS):
        network = MLPRegressor(hidden_layer_sizes=(UNITS,), solver="lbfgs", alpha=PENALTY, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(scaled, worth.astype(np.float32), sample_weight=weights / weights.mean())
        first = network.coefs_[0] / spread[:, None]
        hidden.append(np.vstack([first, network.intercepts_[0] - mean @ first]))
        output.append(network.coefs_[1][:, 0] / NETWORKS)
        bias += network.intercepts_[1][0] / NETWORKS
    return Rule(np.hstack(hidden), np.concatenate([*output, [bias]]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sets", type=Path, nargs="+", required=True)
    parser.add_argument("--loners", type=Path, required=True)
    args = parser.parse_args()
    loners, sets = read(args.loners)[:LONERS], [read(path) for path in args.sets]
    pools = [(pooled(records, loners), gold_of(records)) for records in sets]
    days = [list(days_from(number, *pool)) for number, pool in enumerate(pools)]
    rule = fit([day for own in days for day in own])
    rule.save()
    print("B-cubed F1: set, shipped rule, rule fitted without the set")
    for path, own in zip(args.sets, days, strict=True):
        without = fit([day for other in days if other is not own for day in other])
        print(f"{path.name}  {own[0].score(rule):.3f}  {own[0].score(without):.3f}")


if __name__ == "__main__":
    main()
