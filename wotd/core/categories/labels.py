"""What a site's labels change. In both functions, the rows are the day's documents and then the examples."""

import numpy as np
from scipy.sparse import csr_array

from wotd.core import vectors
from wotd.core.categories.linear import fit
from wotd.core.categories.problem import Problem, log_softmax, softmax
from wotd.core.vectors import Floats

OWN, SHARED = 5.0, 2.0  # see `fit`
CATEGORY_WEIGHT = 100  # the most that one category's labels weigh together
FEWEST_ANCHORS, MOST_ANCHORS = 300, 2000
PULL = 12.0  # logits
DOUBT = 0.5  # the weight of the model's own view, against 1 for each close example
FAR, CLOSE = 0.15, 0.4  # the cosines at which an example starts to pull, and pulls in full
FAINT = 0.05  # features below this add little to a cosine, and most of its cost
BLOCK = 1000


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
