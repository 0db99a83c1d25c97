"""Passages of news, and a sentence-embedding model's reading of them."""

import gzip
import json
from collections import defaultdict
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from wotd.core.corpus import Bags
from wotd.core.language import analyse, build_corpus, unpack
from wotd.core.vectors import LANGUAGE, Floats

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH = 384
PASSAGE_WORDS = 45
ARTICLE_WORDS = 250  # on average, in a file of full articles
ARTICLE_PASSAGES = 4


class Passage(NamedTuple):
    title: str
    text: str
    record: dict[str, Any]

    @property
    def whole(self) -> str:
        return f"{self.title} {self.text}".strip()


def read_passages(path: Path) -> list[Passage]:
    """The opening of each feed item, or the first few passages of each article, in a gzipped JSON Lines file."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    articles = sum(len(record["text"].split()) for record in records) > ARTICLE_WORDS * len(records)
    passages = []
    for record in records:
        title = record["title"].split()
        words = title + record["text"].split()
        for start in range(0, len(words), PASSAGE_WORDS)[: ARTICLE_PASSAGES if articles else 1]:
            part, titled = words[start : start + PASSAGE_WORDS], max(len(title) - start, 0)
            passages.append(Passage(" ".join(part[:titled]), " ".join(part[titled:]), record))
    return passages


def words_of(texts: Sequence[tuple[str, str]]) -> Bags:
    """The words of (title, text) pairs, just as a run counts them. A foreign text has none."""
    return build_corpus(unpack([analysis.packed for analysis in analyse(texts, LANGUAGE)])).words


def encode(texts: Sequence[str], cache: Path) -> Floats:
    """A unit row for each text. The model takes minutes, so its answers are kept in `cache`."""
    known: dict[bytes, Any] = {}
    if cache.exists():
        with np.load(cache) as saved:
            known = dict(zip(saved["digests"].tolist(), saved["rows"], strict=True))
    digests = [blake2b(text.encode(), digest_size=8).hexdigest().encode() for text in texts]
    if missing := {digest: text for digest, text in zip(digests, texts, strict=True) if digest not in known}:
        known.update(zip(missing, _run_model(list(missing.values())).astype(np.float16), strict=True))
        np.savez(cache, digests=list(known), rows=list(known.values()))
    return np.array([known[digest] for digest in digests], np.float32)


def _run_model(texts: list[str]) -> Floats:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokens = AutoTokenizer.from_pretrained(MODEL)(texts, truncation=True, max_length=72)["input_ids"]
    model = AutoModel.from_pretrained(MODEL, dtype=torch.bfloat16).eval()
    by_length = defaultdict(list)  # so that no batch needs padding
    for row, ids in enumerate(tokens):
        by_length[len(ids)].append(row)
    batches = [
        rows[n : n + 1024 // size] for size, rows in by_length.items() for n in range(0, len(rows), 1024 // size)
    ]
    encoded = np.zeros((len(texts), WIDTH), np.float32)
    with torch.inference_mode():
        for rows in tqdm(batches, desc="Encoding", disable=None):
            states = model(input_ids=torch.tensor([tokens[row] for row in rows])).last_hidden_state
            encoded[rows] = torch.nn.functional.normalize(states.float().mean(dim=1)).numpy()
    return encoded
