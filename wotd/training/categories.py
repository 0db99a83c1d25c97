"""Trains the shipped word vectors and the starter model. docs/categories.md gives the command and the data."""

import argparse
import tomllib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.neural_network import MLPClassifier

from wotd.core import vectors
from wotd.core.categories import starter
from wotd.core.categories.linear import fit
from wotd.core.categories.problem import BUILT_IN, Ints, softmax
from wotd.core.vectors import Floats, Table, unit
from wotd.training.categories_sections import section
from wotd.training.vectors import SHIPPED_LEVELS, SHIPPED_SIZE, distil, features_over, vocabulary
from wotd.training.vectors_teacher import Record, encode, passages, read, words_of

TOPICS = Path(__file__).with_name("categories_topics.toml")
TOPIC_WEIGHT = 5.0
NEIGHBOURS, NEIGHBOUR_WEIGHT = 30, 0.7  # unlabelled items that each topic labels for the teacher
TAUGHT_WEIGHT = 0.15  # of an item that only the teacher has labelled
BALANCE = 0.4  # 0 keeps the categories' sizes, and 1 evens them out
OWN, SHARED = 1.5, 0.5  # see `fit`


@dataclass(frozen=True)
class Lessons:
    """A row for each news item, and then one for each topic."""

    features: csr_array
    meanings: Floats  # the sentence-embedding model's
    targets: Floats  # zeros for an unlabelled item
    topics: int


def prepare(paths: list[Path], cache: Path) -> tuple[list[str], Floats, Lessons]:
    """The vocabulary, its vectors, and what the starter model learns from."""
    topics: list[Record] = [
        {"title": "", "text": line, "gold": category}
        for category, lines in tomllib.loads(TOPICS.read_text(encoding="utf-8")).items()
        for line in lines.strip().splitlines()
    ]
    files = [*map(read, paths), topics]
    records = [record for file in files for record in file]
    whole = words_of([(record["title"], record["text"]) for record in records])
    english = np.flatnonzero(whole.counts.count_nonzero(axis=1) >= 2)
    parts = [texts for file in files for texts in passages(file)]
    texts = [text for row in english for text in parts[row]]

    words = words_of(texts)
    keys = vocabulary(words)
    meanings, alone = np.split(
        encode([*map(str, texts), *(key.replace("-", " ") for key in keys)], cache), [len(texts)]
    )
    table = distil(keys, alone, features_over(keys, words), meanings)

    starts = np.cumsum([0, *(len(parts[row]) for row in english[:-1])])
    labels = [section(records[row]) for row in english]
    targets = np.array([[label == slug for slug in BUILT_IN] for label in labels], np.float32)
    kept_topics = int((english >= len(records) - len(topics)).sum())
    targets[-kept_topics:] *= TOPIC_WEIGHT
    features = features_over(keys, whole.rows(english))
    return keys, table, Lessons(features, unit(np.add.reduceat(meanings, starts)), targets, kept_topics)


def teach(lessons: Lessons, table: Floats) -> Floats:
    """Every item's category, as a small network over the meanings and a model of the words see it together."""
    targets = lessons.targets.copy()
    rows, topics = nearest_to_topics(lessons)
    targets[rows] = NEIGHBOUR_WEIGHT * targets[-lessons.topics :][topics].clip(max=1)
    known = np.flatnonzero(targets.any(axis=1))
    inputs = 8 * lessons.meanings
    network = MLPClassifier((256,), alpha=1e-3, random_state=0)
    for _ in range(6):
        weights = balanced(targets[known]).sum(axis=1)
        network.partial_fit(inputs[known], targets[known].argmax(axis=1), weights, classes=range(len(BUILT_IN)))
    by_words = lessons.features @ learn(lessons.features[known], targets[known], table)
    return softmax(0.6 * (np.log(network.predict_proba(inputs) + 1e-9) + by_words))


def nearest_to_topics(lessons: Lessons) -> tuple[Ints, Ints]:
    """The unlabelled rows that lie nearest to each topic, and those topics."""
    unlabelled = np.flatnonzero(~lessons.targets.any(axis=1))
    centred = unit(lessons.meanings - lessons.meanings.mean(axis=0))
    cosines = centred[unlabelled] @ centred[-lessons.topics :].T
    nearest, order = cosines.argmax(axis=1), np.argsort(-cosines.max(axis=1), kind="stable")
    chosen = np.concatenate([order[nearest[order] == topic][:NEIGHBOURS] for topic in range(lessons.topics)])
    return unlabelled[chosen], nearest[chosen]


def learn(features: csr_array, targets: Floats, table: Floats) -> Floats:
    rarity = np.log(features.shape[0] / (features.count_nonzero(axis=0) + 20), dtype=np.float32) / 6
    weights = fit(features, OWN * rarity, SHARED * table, balanced(targets), np.zeros(1, np.float32), steps=60)
    centred: Floats = weights - weights.mean(axis=1, keepdims=True)
    return centred


def balanced(targets: Floats) -> Floats:
    sizes = targets.sum(axis=0)
    weighted: Floats = targets * (sizes.mean() / sizes) ** BALANCE
    return weighted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", nargs="+", type=Path, help="gzipped JSON Lines with title, text, and gold or url")
    parser.add_argument("--cache", type=Path, required=True, help="a file in which to keep the sentence embeddings")
    parser.add_argument("--out", type=Path, help="a folder for the two files, in place of the shipped ones")
    args = parser.parse_args()

    keys, table, lessons = prepare(args.news, args.cache)
    labelled = lessons.targets.any(axis=1, keepdims=True)
    targets = np.where(labelled, lessons.targets, TAUGHT_WEIGHT * teach(lessons, table))
    results = {
        vectors.PATH: Table.of(keys, table[:, :SHIPPED_SIZE], SHIPPED_LEVELS),
        starter.PATH: Table.of(keys, learn(lessons.features, targets, table)),
    }
    for path, result in results.items():
        result.write(args.out / path.name if args.out else path)
    print(f"{len(keys)} words, from {labelled.sum()} labelled and {(~labelled).sum()} model-labelled texts")


if __name__ == "__main__":
    main()
