"""Makes the tables that tell languages apart and that say how usual a term is. docs/language.md gives the command."""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
import wordfreq
from numpy.typing import NDArray

from wotd.core.arrays import Ints
from wotd.core.language import analyse, build_corpus, unpack
from wotd.core.language.arrays import hashes
from wotd.core.language.lexicon import DATA, to_array
from wotd.training.tagger_labels import read

FLOOR = 4.1  # the Zipf frequency below which a word misses the list: about the commonest 7,000 of a language
UNLISTED = 3.0  # the frequency assumed for such a word
UNSPACED = {"ja", "zh"}  # their words cannot be found by spaces
LEAST_DOCUMENTS = 3


def by_hash(words: list[str]) -> tuple[NDArray[np.uint32], Ints]:
    """The steps between the words' sorted hashes, which compress well, and the words' places in that order."""
    codes, places = np.unique(hashes(words), return_index=True)
    return np.diff(codes, prepend=0).astype(np.uint32), places


def write_languages() -> None:
    languages = sorted(wordfreq.available_languages("small").keys() - UNSPACED)
    cells = defaultdict(list)
    for column, language in enumerate(languages):
        for word, frequency in wordfreq.get_frequency_dict(language, "small").items():
            if (zipf := np.log10(frequency) + 9) >= FLOOR and word.isalpha():
                cells[word].append((column, round(10 * (zipf - UNLISTED))))
    words = sorted(cells)
    steps, places = by_hash(words)
    rows = [cells[words[place]] for place in places]
    columns, evidence = np.array([cell for row in rows for cell in row], np.uint8).T
    lengths = np.array([0, *map(len, rows)], np.uint8)
    table = {"steps": steps, "lengths": lengths, "columns": columns, "evidence": evidence}
    np.savez_compressed(DATA / "languages.npz", allow_pickle=False, languages=to_array(languages), **table)


def write_usual(news: Path) -> None:
    analyses = analyse([(document["title"], document["text"]) for document in read(news)], "en")
    corpus = build_corpus(unpack([analysis.packed for analysis in analyses]))
    documents = (corpus.terms.counts > 0).sum(0).astype(np.uint32)
    listed = np.flatnonzero(documents >= LEAST_DOCUMENTS)
    steps, places = by_hash([corpus.terms.keys[term] for term in listed])
    words = corpus.words.counts.sum()
    np.savez_compressed(DATA / "usual.npz", steps=steps, documents=documents[listed[places]], words=words)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path, help="English news of many months, as JSON Lines")
    args = parser.parse_args()
    write_languages()
    write_usual(args.news)
