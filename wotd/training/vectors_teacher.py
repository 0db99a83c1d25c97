"""Passages of news, and a sentence-embedding model's reading of them."""

import gzip
import json
from collections import defaultdict
from collections.abc import Sequence
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from wotd.core.boilerplate import stock_lines
from wotd.core.corpus import Corpus
from wotd.core.language import analyse, build_corpus, unpack
from wotd.core.vectors import LANGUAGE, Floats

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH = 384
BATCH_TOKENS = 1024
PASSAGE_WORDS = 45
ARTICLE_WORDS = 250  # on average, in a file of full articles
ARTICLE_PASSAGES = 4

Record = dict[str, Any]


class Text(NamedTuple):
    title: str
    body: str

    def __str__(self) -> str:
        return f"{self.title} {self.body}".strip()


def read(path: Path) -> list[Record]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def passages(records: Sequence[Record]) -> list[list[Text]]:
    """For each record of one file: its opening if they are feed items, and its first few passages if articles."""
    articles = sum(len(record["text"].split()) for record in records) > ARTICLE_WORDS * len(records)
    ends = range(0, PASSAGE_WORDS * (ARTICLE_PASSAGES if articles else 1) + 1, PASSAGE_WORDS)
    found = []
    for record in records:
        title = record["title"].split()
        words = title + record["text"].split()
        found.append(
            [
                Text(" ".join(title[start:end]), " ".join(words[max(start, len(title)) : end]))
                for start, end in pairwise(ends)
                if start < max(len(words), 1)
            ]
        )
    return found


def corpus_of(texts: Sequence[tuple[str, str]], language: str = LANGUAGE, sources: int = 1) -> Corpus:
    """Counts (title, text) pairs as a run does: nothing for a foreign text, and nothing from stock lines."""
    mentions = unpack([analysis.packed for analysis in analyse(texts, language)])
    stock = stock_lines(mentions, np.arange(len(texts)) % sources)
    return build_corpus(mentions.where(~stock), language=language)


def encode(texts: Sequence[str], cache: Path) -> Floats:
    """A unit row for each text. The model takes minutes, so its answers are kept in `cache`."""
    known: dict[bytes, Any] = {}
    if cache.exists():
        with np.load(cache) as saved:
            known = dict(zip(saved["digests"].tolist(), saved["rows"], strict=True))
    digests = [blake2b(text.encode(), digest_size=8).hexdigest().encode() for text in texts]
    if missing := {digest: text for digest, text in zip(digests, texts, strict=True) if digest not in known}:
        known.update(zip(missing, _run_model(list(missing.values())).astype(np.float16), strict=True))
        with cache.open("wb") as out:
            np.savez(out, digests=list(known), rows=list(known.values()))
    return np.array([known[digest] for digest in digests], np.float32)


def _run_model(texts: list[str]) -> Floats:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokens = AutoTokenizer.from_pretrained(MODEL)(texts, truncation=True, max_length=72)["input_ids"]
    model = AutoModel.from_pretrained(MODEL, dtype=torch.bfloat16).eval()
    by_length = defaultdict(list)  # so that no batch needs padding
    for row, ids in enumerate(tokens):
        by_length[len(ids)].append(row)
    encoded = np.zeros((len(texts), WIDTH), np.float32)
    with torch.inference_mode():
        for length, rows in tqdm(by_length.items(), desc="Encoding", disable=None):
            for batch in np.array_split(rows, len(rows) * length // BATCH_TOKENS + 1):
                states = model(input_ids=torch.tensor([tokens[row] for row in batch])).last_hidden_state
                encoded[batch] = torch.nn.functional.normalize(states.float().mean(dim=1)).numpy()
    return encoded
