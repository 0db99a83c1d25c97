"""What a site's labels change. In every function, the rows are the day's documents and then the examples."""

import numpy as np
from scipy.sparse import csr_array

from wotd.core import vectors
from wotd.core.categories.linear import fit
from wotd.core.categories.problem import BUILT_IN, Problem, log_softmax, softmax
from wotd.core.vectors import Floats, unit

OWN, SHARED = 5.0, 2.0  # see `fit`
CATEGORY_WEIGHT = 100  # the most that one category's labels weigh together
FEWEST_ANCHORS, MOST_ANCHORS = 300, 2000
PULL = 12.0  # logits
DOUBT = 0.5  # the weight of the model's own view, against 1 for each close example
FAR, CLOSE = 0.15, 0.4  # the cosines at which an example starts to pull, and pulls in full
FAINT = 0.05  # features below this add little to a cosine, and most of its cost
BLOCK = 1000
FEWEST_EXAMPLES, LOOSEST, GAIN = 4, 0.25, 20.0  # see `with_added_categories`


def with_added_categories(problem: Problem, frequencies: csr_array, logits: Floats) -> Floats:
    """Lets a site's own category claim the documents that lie as near to its examples' centre as a typical one does.

    How far the examples spread is what tells a narrow category, such as "cricket", from a broad one, such as "sport".
    """
    counts = np.bincount(problem.labels, minlength=len(problem.categories))
    added = [n for n, slug in enumerate(problem.categories) if slug not in BUILT_IN and counts[n] >= FEWEST_EXAMPLES]
    if not added or problem.language != vectors.LANGUAGE:
        return logits
    meanings, logits = unit(frequencies @ vectors.table().rows(problem.documents.keys)), logits.copy()
    for category in added:
        rows = problem.documents.counts.shape[0] + np.flatnonzero(problem.labels == category)
        total = meanings[rows].sum(axis=0)
        cosines = meanings @ unit(total)
        cosines[rows] = (meanings[rows] * unit(total - meanings[rows])).sum(axis=1)
        if np.median(cosines[rows]) > LOOSEST:
            edge = max(np.quantile(cosines[rows], 0.4), LOOSEST)
            logits[:, category] = np.maximum(logits[:, category], GAIN * (cosines - edge))
    return logits


def word_corrections(problem: Problem, features: csr_array, logits: Floats) -> Floats:
    """Word weights that mend `logits` where the labels disagree with them.

    Some of the day's documents join in as anchors, with their present guesses and as much weight in all as the labels.
    They hold the rest of the model in place when the labels are all of one kind.
    """
    size, keys = problem.documents.counts.shape[0], problem.documents.keys
    anchors = np.linspace(0, size - 1, min(size, MOST_ANCHORS)).astype(np.intp)
    rows = np.concatenate([anchors, size + np.arange(len(problem.labels))])
    worth = CATEGORY_WEIGHT / np.bincount(problem.labels, minlength=len(problem.categories)).clip(CATEGORY_WEIGHT)
    taught = np.diag(worth)[problem.labels]
    held = softmax(logits[anchors]) * taught.sum() / max(len(anchors), FEWEST_ANCHORS)
    english = problem.language == vectors.LANGUAGE
    shared = SHARED * vectors.table().rows(keys) if english else np.zeros((len(keys), 0), np.float32)
    targets = np.vstack([held, taught], dtype=np.float32)
    return fit(features[rows], np.full(len(keys), OWN, np.float32), shared, targets, log_softmax(logits[rows]))


def story_corrections(problem: Problem, features: csr_array, logits: Floats) -> Floats:
    """Logits for the day's documents that repeat the corrections made to the examples most like them.

    So relabelling one or two articles moves their story. Close examples that needed no correction damp the pull.
    """
    size = problem.documents.counts.shape[0]
    errors = np.eye(len(problem.categories), dtype=np.float32)[problem.labels] - softmax(logits[size:])
    strong = features * (features > FAINT)
    day, examples = strong[:size], strong[size:].T.tocsr()
    blocks = []
    for start in range(0, size, BLOCK):
        likeness = day[start : start + BLOCK] @ examples
        likeness.data = ((likeness.data - FAR) / (CLOSE - FAR)).clip(0, 1) ** 2
        blocks.append(PULL * (likeness @ errors) / (likeness.sum(axis=1)[:, None] + DOUBT))
    return np.vstack(blocks)
