"""Accuracy, calibration and speed of the classifier: `python -m benchmarks.categories CORPUS... [options]`.

A corpus is gzipped JSON Lines, taken as one day. Its answers are `gold` fields, or the sections in its addresses.
"""

import time
from argparse import ArgumentParser
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from wotd.core import vectors
from wotd.core.categories import METHODS, classify, model
from wotd.core.categories.problem import BUILT_IN
from wotd.training.categories_sections import section
from wotd.training.vectors_teacher import corpus_of, read

SOURCES = 40
FEWEST = 10  # documents that a category needs to be scored


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--method", choices=METHODS, default="starter")
    parser.add_argument("--language", default="en")
    parser.add_argument("--labels", type=int, default=0, help="labels handed over for each category")
    parser.add_argument("--most", type=int, help="documents of each category to use")
    parser.add_argument("--titles", action="store_true", help="use the headlines alone")
    parser.add_argument("--weights", type=Path, help="the --out folder of a training run")
    args = parser.parse_args()
    if args.weights:
        vectors.PATH, model.PATH = args.weights / vectors.PATH.name, args.weights / model.PATH.name

    for path in args.corpora:
        records = sorted(read(path), key=lambda record: record["id"])
        groups = {slug: [record for record in records if section(record) == slug][: args.most] for slug in BUILT_IN}
        groups = {slug: group for slug, group in groups.items() if len(group) >= FEWEST}
        texts = [(r["title"], "" if args.titles else r["text"]) for group in groups.values() for r in group]
        gold = np.array([slug for slug, group in groups.items() for _ in group])
        taught = np.concatenate([np.arange(len(group)) < args.labels for group in groups.values()])
        corpus = corpus_of(texts, args.language, SOURCES)

        model.shipped.cache_clear()
        vectors.table.cache_clear()
        started = time.process_time()
        guesses = classify(
            corpus,
            dict.fromkeys(BUILT_IN, ()),
            corpus.rows(np.flatnonzero(taught)),
            gold[taught].tolist(),
            language=args.language,
            method=args.method,
        )
        seconds = time.process_time() - started

        gold, guessed, confidence = gold[~taught], np.array(guesses.categories)[~taught], guesses.confidence[~taught]
        f1 = f1_score(gold, guessed, labels=list(groups), average="macro")
        gaps = np.bincount((confidence * 10).astype(int), confidence - (gold == guessed))
        print(
            f"{path.name}: {len(texts)} documents, {len(groups)} categories, macro F1 {f1:.3f}, "
            f"calibration error {np.abs(gaps).sum() / len(gold):.3f}, {seconds:.2f} CPU seconds"
        )


if __name__ == "__main__":
    main()
