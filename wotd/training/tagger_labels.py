"""Have two large models label news for the tagger to learn from. docs/language.md gives the commands.

Each step reads and writes JSON Lines, so the teachers may live in environments of their own:
`passages` samples the text, `names` adds dslim/bert-base-NER's spans and `classes` adds spaCy's word classes.
"""

import argparse
import gzip
import json
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

Passage = dict[str, Any]
PASSAGE = re.compile(r"\S.{250,600}?[a-z]{3}[.?!][\"”]?(?= [A-Z\"“])|\S.{0,600}(?!\S)")
TEACHER = "dslim/bert-base-NER"


def read(path: Path) -> Iterator[Passage]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def passages(paths: list[Path]) -> list[Passage]:
    """English passages in a fixed random order. The teachers misread Title Case, so such titles are left out."""
    found = set()
    for document in (document for path in paths for document in read(path)):
        if document.get("source", "").endswith(".pl"):
            continue
        title, parts = document["title"], PASSAGE.findall(document["text"]) or [""]
        if re.search(r"\b[a-z]{5}", title):
            parts[0] = f"{title}\n{parts[0]}".strip()
        found.update(parts[: 8 if len(parts) > 3 else 1])
    usable = (text for text in found if len(text) > 20 and text.count("http") < 2)
    return [{"text": text} for text in sorted(usable, key=lambda text: (zlib.crc32(text.encode()), text))]


def with_names(rows: Iterable[Passage]) -> Iterator[Passage]:
    """Adds `names`, a list of (start, end, type). A word takes the label of its first piece."""
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    model = AutoModelForTokenClassification.from_pretrained(TEACHER).to(torch.bfloat16).eval()
    rows = iter(rows)
    while block := sorted(islice(rows, 400), key=lambda row: len(row["text"])):
        for first in range(0, len(block), 8):
            batch = block[first : first + 8]
            texts = [row["text"].replace("\n", ".").replace("’", "'") for row in batch]
            encoded = tokenizer(texts, padding=True, pad_to_multiple_of=8, truncation=True, return_tensors="pt")
            with torch.inference_mode():
                best = model(**encoded).logits.argmax(-1).tolist()
            for row, pieces, labels in zip(batch, encoded.encodings, best, strict=True):
                yield {**row, "names": spans(pieces, [model.config.id2label[label] for label in labels])}


def spans(pieces: Any, labels: list[str]) -> list[list[Any]]:
    names: list[list[Any]] = []
    last_word, inside = None, False
    for word, (start, end), label in zip(pieces.word_ids, pieces.offsets, labels, strict=True):
        if word is None:
            continue
        if word != last_word:
            if label != "O" and not (inside and label[0] == "I"):
                names.append([start, end, label[2:]])
            last_word, inside = word, label != "O"
        if inside:
            names[-1][1] = end
    return names


def with_classes(rows: Iterable[Passage]) -> Iterator[Passage]:
    """Adds `tags`, a list of (start, Penn tag, lemma if it differs from the word)."""
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
    for doc, row in nlp.pipe(((row["text"], row) for row in rows), as_tuples=True, batch_size=64):
        yield {**row, "tags": [(t.idx, t.tag_, t.lemma_ if t.lemma_ != t.text else "") for t in doc if not t.is_space]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["passages", "names", "classes"])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--limit", type=int, help="stop after this many passages")
    args = parser.parse_args()
    rows = passages(args.paths) if args.step == "passages" else (row for path in args.paths for row in read(path))
    step = {"passages": iter, "names": with_names, "classes": with_classes}[args.step]
    for row in step(islice(rows, args.limit)):  # type: ignore[operator]
        sys.stdout.write(json.dumps(row) + "\n")


if __name__ == "__main__":
    main()
