"""Trains the shipped word vectors and the starter model. docs/categories.md gives the command and the data."""

import argparse
import tomllib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

from wotd.core import vectors
from wotd.core.arrays import Ints
from wotd.core.categories import model
from wotd.core.categories.linear import fit
from wotd.core.categories.problem import BUILT_IN, softmax
from wotd.core.vectors import Floats, Table, frequencies, unit
from wotd.training.categories_sections import section
from wotd.training.vectors import SHIPPED_LEVELS, SHIPPED_SIZE, columns_for, distil, vocabulary
from wotd.training.vectors_teacher import Record, corpus_of, encode, passages, read

TOPICS = Path(__file__).with_name("categories_topics.toml")
TOPIC_WEIGHT = 5.0
NEIGHBOURS, NEIGHBOUR_WEIGHT = 30, 0.7  # unlabelled items that each topic labels for the teacher
TAUGHT_WEIGHT = 0.15  # of an item that only the teacher has labelled
LEAST_ITEMS = 3  # labelled ones that hold a phrase, or a word in their title, before it gets weights
OWN, SHARED = 0.25, 0.5  # see `fit`
INPUT_GAIN, EPOCHS = 8, 6  # of the networks
SVM_SHARE, LOGISTIC_SHARE, NETWORK_SHARE = 3.0, 0.3, 0.25
HEADLINE_SHARE = 0.9  # of the logistic model, which judges headlines alone


@dataclass(frozen=True)
class Lessons:
    """A row for each news item, and then one for each topic."""

    keys: list[str]  # the words that have vectors, and then the other features
    vectors: Floats
    features: csr_array
    meanings: Floats  # the sentence-embedding model's
    targets: Floats  # zeros for an unlabelled item
    topics: int

    @property
    def words(self) -> csr_array:
        return self.features[:, : len(self.vectors)]


def prepare(paths: list[Path], cache: Path) -> Lessons:
    topics: list[Record] = [
        {"title": "", "text": line, "gold": category}
        for category, lines in tomllib.loads(TOPICS.read_text(encoding="utf-8")).items()
        for line in lines.strip().splitlines()
    ]
    files = [*map(read, paths), topics]
    records = [record for file in files for record in file]
    whole = corpus_of([(record["title"], record["text"]) for record in records])
    english = np.flatnonzero(whole.words.counts.count_nonzero(axis=1) >= 2)
    parts = [texts for file in files for texts in passages(file)]
    texts = [text for row in english for text in parts[row]]

    words = corpus_of(texts).words
    keys = vocabulary(words)
    encoded = encode([*map(str, texts), *(key.replace("-", " ") for key in keys)], cache)
    meanings, alone = np.split(encoded, [len(texts)])
    table = distil(keys, alone, columns_for(keys, words.keys, frequencies(words)), meanings)
    meanings = unit(np.add.reduceat(meanings, np.cumsum([0, *(len(parts[row]) for row in english[:-1])])))

    labels = [section(records[row]) for row in english]
    targets = np.array([[label == slug for slug in BUILT_IN] for label in labels], np.float32)
    kept_topics = int((english >= len(records) - len(topics)).sum())
    targets[-kept_topics:] *= TOPIC_WEIGHT

    names, values = model.features(whole.rows(english))
    common = np.flatnonzero(values[targets.any(axis=1)].count_nonzero(axis=0) >= LEAST_ITEMS)
    keys += sorted({names[n] for n in common}.difference(keys))
    return Lessons(keys, table, columns_for(keys, names, values), meanings, targets, kept_topics)


def teach(lessons: Lessons) -> Floats:
    """Targets for every row. A network over the meanings and a model of the words together fill the unlabelled ones."""
    targets = lessons.targets.copy()
    rows, topics = nearest_to_topics(lessons)
    targets[rows] = NEIGHBOUR_WEIGHT * targets[-lessons.topics :][topics].clip(max=1)
    known = np.flatnonzero(targets.any(axis=1))
    by_meaning = network(lessons.meanings[known], targets[known]).predict_proba(INPUT_GAIN * lessons.meanings)
    by_words = lessons.words @ logistic(lessons.words[known], targets[known], lessons.vectors)
    taught = TAUGHT_WEIGHT * softmax(0.6 * (np.log(by_meaning + 1e-9) + by_words))
    return np.where(lessons.targets.any(axis=1, keepdims=True), lessons.targets, taught)


def nearest_to_topics(lessons: Lessons) -> tuple[Ints, Ints]:
    """The unlabelled rows that lie nearest to each topic, and those topics."""
    unlabelled = np.flatnonzero(~lessons.targets.any(axis=1))
    centred = unit(lessons.meanings - lessons.meanings.mean(axis=0))
    cosines = centred[unlabelled] @ centred[-lessons.topics :].T
    nearest, order = cosines.argmax(axis=1), np.argsort(-cosines.max(axis=1), kind="stable")
    chosen = np.concatenate([order[nearest[order] == topic][:NEIGHBOURS] for topic in range(lessons.topics)])
    return unlabelled[chosen], nearest[chosen]


def learn(lessons: Lessons, targets: Floats, table: Table) -> model.Model:
    """Adds up three learners that err in different places. The SVM learns from the labelled rows alone."""
    labelled = np.flatnonzero(lessons.targets.any(axis=1))
    phrases = np.array([key.startswith(model.PHRASE) for key in lessons.keys])
    particular = svm(lessons.features[labelled], targets[labelled], np.where(phrases, 1.5, 0.7))
    general = np.zeros_like(particular)
    general[: len(lessons.vectors)] = logistic(lessons.words, targets, lessons.vectors)
    both = HEADLINE_SHARE * general, SVM_SHARE * particular + LOGISTIC_SHARE * general
    trained = network(unit(lessons.words @ table.rows(list(table.places))), targets)
    return model.Model(
        Table.of(lessons.keys, np.hstack([weights - weights.mean(axis=1, keepdims=True) for weights in both])),
        hidden=np.vstack([INPUT_GAIN * trained.coefs_[0], trained.intercepts_[0]]),
        output=NETWORK_SHARE * np.vstack([trained.coefs_[1], trained.intercepts_[1]]),
    )


def svm(features: csr_array, targets: Floats, emphasis: Floats) -> Floats:
    """Each feature is first scaled by how unevenly it falls among the categories, as in Naive Bayes."""
    targets = balanced(targets, 0.8)
    uses = features.sign().T @ targets
    spread = np.log(uses / (uses.sum(axis=0) / uses.sum()) + 2).std(axis=1)
    scale = (emphasis * (spread + 0.3)).astype(np.float32)
    scaled = csr_array((features.data * scale[features.indices], features.indices, features.indptr), features.shape)
    learner = LinearSVC(C=0.3, fit_intercept=False, tol=0.01, random_state=0)
    learner.fit(scaled, targets.argmax(axis=1), targets.sum(axis=1))
    return np.array(scale[:, None] * learner.coef_.T, np.float32)


def logistic(words: csr_array, targets: Floats, table: Floats) -> Floats:
    rarity = np.log(words.shape[0] / (words.count_nonzero(axis=0) + 20), dtype=np.float32)
    return fit(
        words, OWN * rarity, SHARED * table, balanced(targets), np.zeros(1, np.float32), steps=60, tolerance=1e-9
    )


def network(inputs: Floats, targets: Floats) -> MLPClassifier:
    learner = MLPClassifier((256,), alpha=1e-3, random_state=0)
    weights = balanced(targets).sum(axis=1)
    for _ in range(EPOCHS):
        learner.partial_fit(INPUT_GAIN * inputs, targets.argmax(axis=1), weights, classes=range(len(BUILT_IN)))
    return learner


def balanced(targets: Floats, evenness: float = 0.4) -> Floats:
    """An `evenness` of 0 keeps the categories' sizes, and 1 gives them all the same weight."""
    sizes = targets.sum(axis=0)
    weighted: Floats = targets * (sizes.mean() / sizes) ** evenness
    return weighted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", nargs="+", type=Path, help="gzipped JSON Lines with title, text, and gold or url")
    parser.add_argument("--cache", type=Path, required=True, help="a file in which to keep the sentence embeddings")
    parser.add_argument("--out", type=Path, help="a folder for the two files, in place of the shipped ones")
    args = parser.parse_args()

    lessons = prepare(args.news, args.cache)
    table = Table.of(lessons.keys[: len(lessons.vectors)], lessons.vectors[:, :SHIPPED_SIZE], SHIPPED_LEVELS)
    starter = learn(lessons, teach(lessons), table)
    table.write(args.out / vectors.PATH.name if args.out else vectors.PATH)
    starter.write(args.out / model.PATH.name if args.out else model.PATH)
    labelled = lessons.targets.any(axis=1)
    print(f"{len(table.places)} words; {labelled.sum()} labelled and {(~labelled).sum()} model-labelled texts")


if __name__ == "__main__":
    main()
