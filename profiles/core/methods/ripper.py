"""RIPPER (Cohen 1995; Kanhai 2008, figures 8 and 9): grow, prune, stop by description length, optimise."""

from math import log2

import numpy as np
from scipy.special import xlogy

from profiles.core.examples import Examples
from wotd.core.arrays import Floats, Ints, Mask

Rule = tuple[int, ...]  # conditions: f asks for feature f, and width + f for its absence

SURPLUS_BITS = 64
OPTIMISATIONS = 2


class Ripper:
    """Learns rules for the positive class. A set of documents is a vector of weights over the distinct rows."""

    def __init__(self, examples: Examples) -> None:
        self.positive, self.weights = examples.positive, examples.weights
        self.rows = examples.rows.astype(np.float32)
        self.meets = np.vstack([examples.rows.T, ~examples.rows.T]).copy(order="C")
        self.random = np.random.default_rng(0)
        self.coverage: dict[Rule, Mask] = {}

    def learn(self) -> list[Rule]:
        rules = self.build([])
        for _ in range(OPTIMISATIONS):
            rules = self.build(self.optimise(rules))
        return rules

    def build(self, rules: list[Rule]) -> list[Rule]:
        """Add rules for the positives that are left, then delete those that do not pay for their bits."""
        shortest = self.description_length(rules)
        while (left := self.weights * ~self.covered(rules))[self.positive].any():
            growing, pruning = self.split(left)
            rule = self.prune_by_worth(self.grow((), growing), pruning)
            hits, false_hits = self.tally(left, self.covers(rule))
            if not rule or false_hits >= hits:
                break
            rules = [*rules, rule]
            length = self.description_length(rules)
            if length > shortest + SURPLUS_BITS:
                break
            shortest = min(shortest, length)
        for rule in reversed(rules):
            rules = min(rules, [other for other in rules if other != rule], key=self.description_length)
        return rules

    def optimise(self, rules: list[Rule]) -> list[Rule]:
        """Let each rule compete with a replacement grown from nothing and a revision grown from itself."""
        for place in range(len(rules)):
            before, rule, after = rules[:place], rules[place], rules[place + 1 :]
            growing, pruning = self.split(self.weights * ~self.covered(before))
            pruning *= ~self.covered(after)
            rivals = [self.prune_by_accuracy(self.grow(start, growing), pruning) for start in ((), rule)]
            rules = min(([*before, one, *after] for one in (rule, *rivals) if one), key=self.description_length)
        return rules

    def split(self, documents: Floats) -> tuple[Floats, Floats]:
        """Two thirds of each class to grow on, and one third to prune on."""
        pruning = np.zeros_like(documents)
        for side in (self.positive, ~self.positive):
            counts = documents[side].astype(np.int64)
            pruning[side] = self.random.multivariate_hypergeometric(counts, counts.sum() // 3, method="count")
        return documents - pruning, pruning

    def grow(self, rule: Rule, documents: Floats) -> Rule:
        """Add the condition with the highest gain, p (log(p / t) - log(P / T)), until no negative is covered."""
        rows = np.flatnonzero(documents * self.covers(rule))
        while self.positive[rows].any() and not self.positive[rows].all():
            weights = np.array([documents[rows] * self.positive[rows], documents[rows]], dtype=np.float32)
            present, totals = (weights @ self.rows[rows]).astype(float), weights.sum(axis=1, dtype=float)
            p, t = np.hstack([present, totals[:, None] - present])
            gains = xlogy(p, p / np.maximum(t, 1)) - p * np.log(totals[0] / totals[1])
            condition = int(gains.argmax())
            if gains[condition] < 1e-9:
                break
            rule, rows = (*rule, condition), rows[self.meets[condition, rows]]
        return rule

    def prune_by_worth(self, rule: Rule, documents: Floats) -> Rule:
        """Keep the first conditions that maximise (p + 1) / (t + 2)."""
        p, n = self.tally_prefixes(rule, documents)
        return rule and rule[: ((p + 1) / (p + n + 2)).argmax() + 1]

    def prune_by_accuracy(self, rule: Rule, documents: Floats) -> Rule:
        """Keep the first conditions that maximise (p + N - n) / T, in which only p - n varies."""
        p, n = self.tally_prefixes(rule, documents)
        return rule and rule[: (p - n).argmax() + 1]

    def description_length(self, rules: list[Rule]) -> float:
        """Bits to send the rules (halved, as conditions are redundant) and the documents that they get wrong."""
        theory = sum(log2(len(rule) + 1) + subset_bits(len(self.meets), len(rule)) for rule in rules) / 2
        covered = self.covered(rules)
        (hits, false_hits), (misses, rejections) = self.tally(self.weights, covered), self.tally(self.weights, ~covered)
        return theory + subset_bits(hits + false_hits, false_hits) + subset_bits(misses + rejections, misses)

    def covers(self, rule: Rule) -> Mask:
        if rule not in self.coverage:
            self.coverage[rule] = np.logical_and.reduce(self.meets[list(rule)])
        return self.coverage[rule]

    def covered(self, rules: list[Rule]) -> Mask:
        covered: Mask = np.logical_or.reduce([np.zeros_like(self.positive), *map(self.covers, rules)])
        return covered

    def tally(self, documents: Floats, rows: Mask) -> tuple[float, float]:
        return float(documents @ (rows & self.positive)), float(documents @ (rows & ~self.positive))

    def tally_prefixes(self, rule: Rule, documents: Floats) -> tuple[Floats, Floats]:
        prefixes = np.logical_and.accumulate(self.meets[list(rule)])
        return prefixes @ (documents * self.positive), prefixes @ (documents * ~self.positive)


def subset_bits(size: float, chosen: float) -> float:
    """Cohen's S(n, k, k / n): the bits that name k of n things."""
    return -sum(part * log2(part / size) for part in (chosen, size - chosen) if part)


def rank(examples: Examples) -> Ints:
    """The features that the rules ask for, those of the rule that adds most positives first."""
    ripper = Ripper(examples)
    rules, left, features = ripper.learn(), examples.weights, []
    while rules:
        rule = max(rules, key=lambda rule: ripper.tally(left, ripper.covers(rule))[0])
        rules.remove(rule)
        left = left * ~ripper.covers(rule)
        features += [condition for condition in rule if condition < examples.rows.shape[1]]
    return np.array(list(dict.fromkeys(features)), dtype=np.intp)
