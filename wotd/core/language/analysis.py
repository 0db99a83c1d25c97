"""Reads documents: layout, tokens, language, tags and mentions. Each result depends on its own document alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wotd.core.arrays import Ints, Mask
from wotd.core.batches import batches
from wotd.core.kinds import Kind
from wotd.core.language.capitals import tag_by_capitals
from wotd.core.language.chunks import find_mentions, name_texts
from wotd.core.language.detect import detect
from wotd.core.language.layout import Layout, lay_out
from wotd.core.language.lexicon import lexicon_for
from wotd.core.language.mentions import SENTENCE, pack, unpack
from wotd.core.language.tagger import tag_english
from wotd.core.language.tags import Tags, styles
from wotd.core.language.tokens import Tokens, tokenise

VERSION = 9  # raise it when stored analyses must be redone
BATCH_CHARACTERS = 1_500_000  # bounds memory


@dataclass(frozen=True)
class Analysis:
    language: str
    packed: bytes  # for `unpack`; it holds no mentions if the language is not the one asked for


@dataclass(frozen=True)
class Description:
    language: str
    phrases: list[str]
    names: list[tuple[str, Kind]]


@dataclass(frozen=True)
class Batch:
    layout: Layout
    tokens: Tokens
    style: Ints
    languages: list[str]
    foreign: Mask  # sentences that are not in their document's language

    def only(self, sentences: Mask) -> Self:
        tokens = self.tokens.only(sentences)
        style = np.zeros(len(sentences), np.intp)
        style[self.tokens.sentence] = self.style
        return replace(self, tokens=tokens, style=style[tokens.sentence])


def analyse(texts: Sequence[tuple[str, str]], language: str) -> list[Analysis]:
    """Analyses (title, text) pairs of plain text for a site in `language`."""
    found: list[Analysis] = []
    for batch in _batches(texts, language):
        at_home = np.array([detected == language for detected in batch.languages])
        wanted = at_home[batch.layout.document] & ~batch.foreign & ~batch.layout.clutter
        batch = batch.only(wanted)
        found += map(Analysis, batch.languages, _packed(batch, _tag(batch, language), language, wanted))
    return found


def describe(texts: Sequence[tuple[str, str]], language: str) -> list[Description]:
    """Every noun phrase and every mention of a name, bylines included, each document read in its own language."""
    detected = [code for batch in _batches(texts, language) for code in batch.languages]
    found = [Description(code, [], []) for code in detected]
    for code in sorted(set(detected)):
        documents = iter([i for i, other in enumerate(detected) if other == code])
        for batch in _batches([text for text, other in zip(texts, detected, strict=True) if other == code], code):
            results = [found[next(documents)] for _ in batch.languages]
            tags = _tag(batch, code)
            owners = batch.layout.document[batch.tokens.sentence[tags.starts]]
            for owner, text, kind in zip(owners, name_texts(batch.tokens, tags), tags.kinds, strict=True):
                results[owner].names.append((text, Kind(kind)))
            mentions = unpack(_packed(batch, tags, code, ~batch.foreign & ~batch.layout.clutter))
            phrases = mentions.where(mentions.kinds[mentions.form] == Kind.PHRASE)
            for owner, form in zip(phrases.document, phrases.form, strict=True):
                results[owner].phrases.append(phrases.spellings[form])
    return found


def _batches(texts: Sequence[tuple[str, str]], language: str) -> Iterator[Batch]:
    lexicon = lexicon_for(language)
    for part in batches(texts, lambda pair: len(pair[0]) + len(pair[1]), BATCH_CHARACTERS):
        layout = lay_out(part)
        tokens = tokenise(layout.texts, lexicon.compounds, lexicon.elided)
        style = styles(tokens)
        yield Batch(layout, tokens, style, *detect(tokens, style, layout, language))


def _tag(batch: Batch, language: str) -> Tags:
    if language == "en":
        return tag_english(batch.tokens, batch.style, batch.layout.document)
    return tag_by_capitals(batch.tokens, batch.style, lexicon_for(language))


def _packed(batch: Batch, tags: Tags, language: str, wanted: Mask) -> list[bytes]:
    found = find_mentions(batch.tokens, tags, batch.style, lexicon_for(language), trained=language == "en")
    order = np.argsort(found.starts, kind="stable")
    layout = batch.layout
    wanted = wanted & np.fromiter(map(bool, layout.texts), bool)
    sentence = batch.tokens.sentence[found.starts[order]]
    rows = np.empty(wanted.sum(), SENTENCE)
    rows["fingerprint"], rows["position"] = layout.fingerprints(wanted), layout.position[wanted]
    rows["mentions"] = np.bincount(sentence, minlength=len(wanted))[wanted]
    lines = np.array(found.lines, object)[order[wanted[sentence]]].tolist()
    return pack(len(batch.languages), layout.document[wanted], rows, lines)
