"""Fits the rule that cuts the dendrogram into stories, and reports it with each set left out in turn.

    python -m wotd.training.stories --sets SET.jsonl.gz... --loners FEED_ITEMS.jsonl.gz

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
from scipy.sparse import tril
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from wotd.core.arrays import Floats, Ints
from wotd.core.corpus import Corpus
from wotd.core.language import analyse, build_corpus, unpack
from wotd.core.sparse import unit
from wotd.core.stories.finding import clustered_blocks, cut
from wotd.core.stories.rule import UNRELATED, Block, Rule, day_features
from wotd.core.stories.weights import document_weights

Record = dict[str, Any]

WORDS_OF_TEXT = (10_000, 30, 0)  # whole, a feed's summary, a bare headline
ROUNDS = 16
LONERS = 4000
DOUBTFUL = 0.3
NETWORKS, UNITS = 3, 16
PENALTY = 3
BOLDNESS = 0.15  # added to every worth: the sets split hairs, and on real days most merges just below 0 were right


@dataclass(frozen=True)
class Day:
    corpus: Corpus
    sources: Ints
    gold: Ints

    @cached_property
    def blocks(self) -> list[Block]:
        return clustered_blocks(document_weights(self.corpus), self.sources)

    def score(self, rule: Rule) -> float:
        return b_cubed(self.gold, cut(self.blocks, len(self.gold), rule))


def read(path: Path) -> list[Record]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def corpus_of(texts: list[tuple[str, str]]) -> Corpus:
    return build_corpus(unpack([analysis.packed for analysis in analyse(texts, "en")]), language="en")


def numbered(records: list[Record], field: str) -> Ints:
    """A number for each value of the field; a record without it has one of its own."""
    values = [record.get(field) or f"none-{place}" for place, record in enumerate(records)]
    return np.unique(values, return_inverse=True)[1]


def b_cubed(gold: Ints, found: Ints) -> float:
    """The F1 of each document's precision and recall. -1 is a story of one."""
    found = np.where(found < 0, len(found) + np.arange(len(found)), found)
    _, pairs, counts = np.unique(gold * 2 * len(found) + found, return_inverse=True, return_counts=True)
    precision, recall = ((counts[pairs] / np.bincount(side)[side]).mean() for side in (found, gold))
    return float(2 * precision * recall / (precision + recall))


def standing_alone(records: list[Record]) -> list[Record]:
    """Leaves out those that are so like an earlier one that they may well share its story."""
    vectors = unit(document_weights(corpus_of([(record["title"], record["text"]) for record in records])))
    likeness = tril(vectors @ vectors.T, -1).max(axis=1).toarray()
    return [record for record, alike in zip(records, likeness, strict=True) if alike < DOUBTFUL]


def pooled(records: list[Record], loners: list[Record]) -> Corpus:
    """The records and the loners at each length of text, over one vocabulary."""
    return corpus_of(
        [
            (record["title"], " ".join(record["text"].split()[: words if record["title"] else words + 12]))
            for words in WORDS_OF_TEXT
            for record in records + loners
        ]
    )


def days_from(pool: Corpus, records: list[Record], seed: int) -> Iterator[Day]:
    """The set as it is; then, in turn, a part of it, and a feed's day of thinner stories, shorter texts and loners."""
    random, count, stride = np.random.default_rng(seed), len(records), len(pool) // len(WORDS_OF_TEXT)
    gold, sources = (np.append(numbered(records, field), np.arange(count, stride)) for field in ("gold", "source"))
    sizes = np.bincount(gold[:count])

    def day(rows: Ints, lengths: Ints | int) -> Day:
        own = (np.unique(column[rows], return_inverse=True)[1] for column in (sources, gold))
        return Day(pool.rows(rows + stride * lengths), *own)

    def sample(of_stories: float, of_documents: Floats) -> Ints:
        shares = (random.random(len(sizes)) < of_stories) * of_documents
        return np.flatnonzero(random.random(count) < shares[gold[:count]])

    yield day(np.arange(count), 0)
    for number in range(ROUNDS):
        part = sample(random.uniform(0.3, 1), np.full(len(sizes), random.uniform(0.85, 1)))
        yield day(part, random.choice([1, 2]) if number % 6 == 5 else 0)
        told = sample(random.choice([10, 30, 60, 90]) / len(sizes), random.lognormal(1.7, 1.4, len(sizes)) / sizes)
        alone = random.permutation(np.arange(count, stride))[: int(len(told) * random.uniform(1, 3)) + 20]
        rows = np.concatenate([told, alone])
        yield day(rows, random.choice(3, len(rows), p=random.dirichlet([0.7, 1, 0.4])))


def examples(day: Day) -> Iterator[tuple[Floats, Floats, Floats]]:
    """For each block: the merges' features, the share of their pairs in one story (as -1 to 1), and their weights."""
    features = day_features(day.blocks, len(day.gold))
    for block in day.blocks:
        tree, gold = block.dendrogram, day.gold[block.rows]
        together = tree.pair_sums((gold[:, None] == gold).astype(np.float64)).between
        worth = 2 * together / (tree.sizes[tree.small] * tree.sizes[tree.large]) - 1
        asked = block.similarity >= UNRELATED
        weights = np.minimum(block.stakes, 30) / np.sqrt(len(day.gold))
        yield block.features(features)[asked], worth[asked], weights[asked]


def fit(days: list[Day]) -> Rule:
    """The mean of a few small networks, which is itself one network, with the scaling folded into its weights."""
    rows = [example for day in days for example in examples(day)]
    features, worth, weights = (np.concatenate(column) for column in zip(*rows, strict=True))
    mean, spread = features.mean(axis=0), features.std(axis=0)
    scaled = ((features - mean) / spread).astype(np.float32)
    hidden, output, bias = [], [], BOLDNESS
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
    loners, sets = standing_alone(read(args.loners)[:LONERS]), [read(path) for path in args.sets]
    days = [list(days_from(pooled(records, loners), records, seed)) for seed, records in enumerate(sets)]
    rule = fit([day for own in days for day in own])
    rule.save()
    print("B-cubed F1: set, shipped rule, rule fitted without the set")
    for path, own in zip(args.sets, days, strict=True):
        without = fit([day for other in days if other is not own for day in other])
        print(f"{path.name}  {own[0].score(rule):.3f}  {own[0].score(without):.3f}")


if __name__ == "__main__":
    main()
