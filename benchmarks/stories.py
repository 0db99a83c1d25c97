"""Measures stories, the tree and its labels on sets with known stories, and times them on a stream.

    python -m benchmarks.stories quality SET.jsonl.gz... [--measures]
    python -m benchmarks.stories speed STREAM.jsonl.gz [--documents 8000 10000 80000]

A set's records have `title`, `text`, `gold` (their story) and perhaps `source` and `gold_headline`. Each set is one
day in one category, and copies are not folded.
"""

import argparse
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from wotd.core.arrays import Ints
from wotd.core.corpus import Corpus
from wotd.core.sparse import membership, strongest, unit
from wotd.core.stories.dendrogram import Dendrogram
from wotd.core.stories.finding import find_stories
from wotd.core.stories.measures import MEASURES, agglomerate
from wotd.core.stories.naming import name_stories
from wotd.core.stories.outline import Outline, outline
from wotd.core.stories.weights import document_weights, inverse_frequency
from wotd.training.stories import Record, b_cubed, corpus_of, numbered, read

DEPTHS = (3, 5, 7)  # the root's is 1, as in the report
TERMS = 3  # in a baseline's label
KEYWORDS = 5


def corpus_from(records: list[Record]) -> Corpus:
    return corpus_of([(record["title"], record["text"]) for record in records])


def outline_of(records: list[Record], corpus: Corpus, stories: Ints, categories: int = 1) -> Outline:
    vectors, titles = unit(document_weights(corpus)), [record["title"] or record["text"][:200] for record in records]
    return outline(
        corpus,
        vectors,
        name_stories(corpus, vectors, stories, titles, "en"),
        categories=np.arange(len(records)) * categories // len(records),
        names=[f"Category {number}" for number in range(categories)],
        titles=titles,
        language="en",
    )


def purity(clusters: Iterable[Ints], gold: Ints) -> float:
    """The mean share of a cluster's largest story, over the clusters of two or more documents."""
    return float(np.mean([np.bincount(gold[rows]).max() / len(rows) for rows in clusters if len(rows) > 1]))


def tree_cut(found: Outline, depth: int) -> list[Ints]:
    """The nodes at a depth, and the stories that end above it."""
    tree = found.tree
    nodes = (tree.depths == depth - 1) | ((tree.depths < depth - 1) & (tree.stories >= 0))
    return rows_of(tree.members[np.flatnonzero(nodes)])


def binary_cut(tree: Dendrogram, depth: int) -> list[Ints]:
    nodes = [len(tree.sizes) - 1]
    for _ in range(depth - 1):
        merges = [node - tree.count for node in nodes if node >= tree.count]
        nodes = [*tree.small[merges], *tree.large[merges]]
    return [tree.order[tree.starts[node] : tree.ends[node]] for node in nodes]


def rows_of(matrix: csr_array) -> list[Ints]:
    return np.split(matrix.indices, matrix.indptr[1:-1])


def report_purity(corpus: Corpus, found: Outline, gold: Ints) -> None:
    weights, shuffled = document_weights(corpus), np.random.default_rng(0).permutation(gold)
    binary = Dendrogram(agglomerate(weights, (unit(weights) @ unit(weights).T).toarray(), "cosine"))
    for name, cuts in (
        ("tree", [tree_cut(found, depth) for depth in DEPTHS]),
        ("binary dendrogram", [binary_cut(binary, depth) for depth in DEPTHS]),
    ):
        figures = (f"{purity(cut, gold):.2f} ({purity(cut, shuffled):.2f})" for cut in cuts)
        print(f"  purity of the {name} at depths {DEPTHS} (random): {', '.join(figures)}")


def candidate_labels(corpus: Corpus, found: Outline, nodes: Ints) -> dict[str, list[list[str]]]:
    """Each method's texts for each story."""
    counts = found.tree.members[nodes] @ corpus.terms.counts
    weighted, random = csr_array(counts * inverse_frequency(corpus.terms.counts)), np.random.default_rng(0)

    def spelled(rows: Iterable[Sequence[int] | Ints]) -> list[list[str]]:
        return [[corpus.labels[term] for term in terms] for terms in rows]

    def drawn(count: int) -> list[list[str]]:
        return spelled(random.permutation(terms)[:count] for terms in rows_of(counts))

    return {
        "label": [[found.labels[node]] for node in nodes],
        "top TF-IDF terms": [[", ".join(terms)] for terms in spelled(rows_of(strongest(weighted, TERMS)))],
        "random terms": [[", ".join(terms)] for terms in drawn(TERMS)],
        "each keyword": spelled(found.keywords[node][:KEYWORDS] for node in nodes),
        "each random term": drawn(KEYWORDS),
    }


def report_labels(records: list[Record], corpus: Corpus, found: Outline, gold: Ints) -> None:
    """A text finds its story if, used as a query, it matches the gold story's TF-IDF centroid better than any other."""
    nodes = np.flatnonzero(found.tree.stories >= 0)
    truth = np.array([np.bincount(gold[rows]).argmax() for rows in rows_of(found.tree.members[nodes])])
    headlines = {story: record.get("gold_headline", "") for story, record in zip(gold, records, strict=True)}
    for method, texts in candidate_labels(corpus, found, nodes).items():
        stories, flat = np.repeat(truth, list(map(len, texts))), [text for own in texts for text in own]
        extra = [*flat, *(headlines[story] for story in stories)]
        words = corpus_from(records + [{"title": text, "text": ""} for text in extra]).words.counts > 0
        documents, asked, wanted = (
            words[rows] for rows in np.split(np.arange(words.shape[0]), [len(gold), -len(flat)])
        )
        centroids = unit(csr_array(membership(gold) @ documents * inverse_frequency(documents)))
        finds = np.mean((asked @ centroids.T).toarray().argmax(axis=1) == stories)
        shared = (asked * wanted).sum(axis=1)
        line = f"  {method}: {asked.nnz / len(flat):.1f} content words, finds its story {finds:.2f}"
        if wanted.nnz:
            line += f", shares a word with the editor's headline {np.mean(shared > 0):.2f}"
            line += f" ({shared.sum() / asked.nnz:.2f} of its words)"
        print(line)


def quality(path: Path, measures: Sequence[str]) -> None:
    records = read(path)
    corpus, gold, sources = corpus_from(records), numbered(records, "gold"), numbered(records, "source")
    print(path.name)
    for measure in measures:
        started = time.process_time()
        stories = find_stories(document_weights(corpus), measure=measure, sources=sources)
        print(f"  {measure}: B-cubed F1 {b_cubed(gold, stories):.3f} in {time.process_time() - started:.2f} s")
    found = outline_of(records, corpus, find_stories(document_weights(corpus), sources=sources))
    report_purity(corpus, found, gold)
    report_labels(records, corpus, found, gold)


def speed(records: list[Record]) -> None:
    corpus, sources = corpus_from(records), numbered(records, "source")
    started = time.process_time()
    stories = find_stories(document_weights(corpus), sources=sources)
    between = time.process_time()
    outline_of(records, corpus, stories, categories=9)
    seconds = f"stories {between - started:.2f}, tree, labels and keywords {time.process_time() - between:.2f}"
    print(f"{len(records):,} documents, CPU seconds: {seconds}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["quality", "speed"])
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--measures", action="store_true", help="try every similarity measure")
    parser.add_argument("--documents", type=int, nargs="+", default=[8000, 10_000, 80_000])
    args = parser.parse_args()
    for path in args.paths:
        if args.what == "quality":
            quality(path, MEASURES if args.measures else MEASURES[:1])
        else:
            records = read(path)
            for count in args.documents:
                speed(records[-count:])


if __name__ == "__main__":
    main()
