"""What every method is given, and what it gives back."""

from dataclasses import dataclass

import numpy as np

from wotd.core.arrays import Ints
from wotd.core.corpus import Bags
from wotd.core.vectors import Floats

BUILT_IN = ("politics", "legal", "economy", "sports", "entertainment", "technology", "science", "health", "other")
OTHER = "other"


@dataclass(frozen=True)
class Problem:
    """Documents and examples share their keys, have no empty row, and stand in an order set by their content."""

    documents: Bags
    examples: Bags
    shipped: Floats  # `shipped_logits` of the documents and then the examples
    labels: Ints  # places in `categories`
    categories: list[str]
    homes: dict[str, str]  # where each built-in category's documents go: itself, unless it was merged or retired
    retired: set[str]  # the built-in categories that go to "other" for want of a home
    seeds: list[list[str]]  # the site's own, for each category
    language: str


@dataclass(frozen=True)
class Scores:
    logits: Floats  # a row for each document and a column for each category
    support: Floats  # for each entry of `documents.counts`, how much that word speaks for its document's best category


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=1, keepdims=True)
    result: Floats = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return result


def softmax(logits: Floats) -> Floats:
    return np.exp(log_softmax(logits))
