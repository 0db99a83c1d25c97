"""Trains the English tagger and writes its lexicon and weights. docs/language.md gives the commands."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from wotd.core.language import tagger
from wotd.core.language.lexicon import DATA, EnglishLexicon
from wotd.core.language.tags import styles
from wotd.training.tagger_answers import answer, peoples
from wotd.training.tagger_examples import Example, Scribe, labelled
from wotd.training.tagger_labels import read
from wotd.training.tagger_lexicon import make_vocabulary

WIDTH = 48
LAYERS = 3
BATCH = 2048
UNIT = 1 / 16  # what a step of 1 in a shipped vector or activation stands for
LEAST_EXAMPLES = 3  # a rarer word has only its hints, as will most rare words in use
FIRST_WORD = tagger.SHAPES + tagger.AFFIXES


class Model(nn.Module):  # type: ignore[misc]
    """`tagger.Network`, but a word's vector is still in two parts: one learned for it, and one made from its hints."""

    def __init__(self, hints: Tensor, learned: Tensor) -> None:
        super().__init__()
        self.hints = functional.pad(hints, (0, 0, 1, 0))
        self.own_row = functional.pad(learned.cumsum(0) * learned, (1, 0))
        self.own = nn.Embedding(int(learned.sum()) + 1, WIDTH, padding_idx=0)
        self.hinted = nn.Sequential(nn.Linear(hints.shape[1], 192), nn.ReLU(), nn.Linear(192, WIDTH))
        self.spelling = nn.EmbeddingBag(FIRST_WORD, WIDTH, mode="sum")
        self.settings = nn.Embedding(tagger.SETTINGS, WIDTH)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in range(LAYERS))
        self.head = nn.Linear(WIDTH, tagger.KINDS.stop)
        for table in (self.own, self.spelling, self.settings):
            nn.init.zeros_(table.weight)

    def forward(self, features: Tensor, settings: Tensor, inside: Tensor) -> Tensor:
        word = features[:, 0] - FIRST_WORD
        luck = torch.rand(len(word))
        word = word * (luck > torch.where(self.own_row[word] > 0, 0.02, 0.25))  # so that unknown words are learned too
        distinct, which = word.unique(return_inverse=True)
        hidden = self.hinted(self.hints[distinct])[which] + self.own(self.own_row[word] * (luck < 0.8))
        hidden = hidden + self.spelling(features[:, 1:]) + self.settings(settings)
        hidden = functional.dropout(hidden, 0.1) * inside
        for layer in self.layers:
            window = torch.cat([hidden.roll(1, 0), hidden, hidden.roll(-1, 0)], 1)
            hidden = (hidden + layer(window).relu()) * inside
        return self.head(hidden)

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def arrays(self) -> dict[str, Any]:
        def steps(values: Tensor, step: float, kind: Any = np.int16) -> Any:
            return (values / step).round().clamp(np.iinfo(kind).min, np.iinfo(kind).max).numpy().astype(kind)

        words = self.hinted(self.hints) + self.own(self.own_row)
        return {
            "vectors": steps(torch.cat([self.spelling.weight, words]), 2 * UNIT, np.int8).clip(-63, 63) * 2,
            "settings": steps(self.settings.weight, UNIT),
            "weights": steps(torch.stack([layer.weight.T for layer in self.layers]), tagger.WEIGHT_STEP),
            "biases": steps(torch.stack([layer.bias for layer in self.layers]), UNIT),
            "head": steps(self.head.weight.T.contiguous(), tagger.WEIGHT_STEP),
            "head_bias": steps(self.head.bias, UNIT),
        }


def tensors(examples: Sequence[Example], lexicon: EnglishLexicon) -> list[Tensor]:
    """The model's three inputs and three targets. A negative target is not scored."""
    data = labelled(examples, lexicon.compounds)
    tokens, begins = data.tokens, data.names < ord("a")
    kinds = np.select([(data.names | 32) == ord(letter) for letter in "polm"], range(4), -1)
    bounds = np.where(
        kinds < 0, tagger.OUTSIDE, np.where(begins | (np.roll(kinds, 1) < 0), tagger.BEGIN, tagger.INSIDE)
    )
    columns = [
        tagger.word_features(tokens, lexicon).T[tokens.ids],
        tagger.settings(tokens, styles(tokens), data.sentence_document),
        tokens.ids[:, None] > 0,
        data.classes,
        np.where(tokens.ids > 0, bounds, -1),
        kinds,
    ]
    return list(map(torch.from_numpy, columns))


def train(examples: list[Example], lexicon: EnglishLexicon, hints: Tensor, epochs: int) -> Model:
    torch.manual_seed(0)
    seen = torch.bincount(tensors(examples, lexicon)[0][:, 0] - FIRST_WORD, minlength=len(hints) + 1)[1:]
    model, scribe, order = Model(hints, seen >= LEAST_EXAMPLES), Scribe(examples, 0), Random(0)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03, betas=(0.9, 0.99), fused=True)
    for epoch in range(epochs):
        documents = [document for source in examples for document in scribe.rewrite(source)]
        order.shuffle(documents)
        batches, total = list(zip(*(column.split(BATCH) for column in tensors(documents, lexicon)), strict=True)), 0.0
        for step, (features, settings, inside, *targets) in enumerate(batches):
            done = (epoch + step / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = 0.005 * min(50 * done, 1 - done)
            output = model(features, settings, inside)
            parts = zip((tagger.CLASSES, tagger.BOUNDS, tagger.KINDS), targets, (0.5, 2, 1), strict=True)
            loss = sum(
                weight * functional.cross_entropy(output[:, part], target, ignore_index=-1, reduction="sum") / BATCH
                for part, target, weight in parts
            )
            optimiser.zero_grad()
            loss.backward()  # type: ignore[union-attr]
            optimiser.step()
            total += loss.item()  # type: ignore[union-attr]
        print(f"epoch {epoch + 1}: loss {total / len(batches):.4f}", file=sys.stderr)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passages", type=Path, help="all the news, from tagger_labels passages")
    parser.add_argument("labelled", type=Path, help="the part with names and classes")
    parser.add_argument("--epochs", type=int, default=14)
    parser.add_argument("--output", type=Path, default=DATA)
    args = parser.parse_args()
    passages = list(read(args.labelled))
    vocabulary = make_vocabulary([passage["text"] for passage in read(args.passages)], passages)
    lexicon, adjectives = EnglishLexicon(vocabulary.arrays), peoples(passages)
    examples = [answer(passage, adjectives, lexicon) for passage in passages]
    model = train(examples, lexicon, torch.from_numpy(vocabulary.hints), args.epochs)
    np.savez_compressed(args.output / "english.npz", allow_pickle=False, **vocabulary.arrays)
    np.savez_compressed(args.output / "tagger.npz", allow_pickle=False, **model.arrays())


if __name__ == "__main__":
    main()
