"""Stores the day's leading names, with yesterday's rank and the tone of their coverage."""

from dataclasses import dataclass
from datetime import timedelta

import numpy as np
from django.conf import settings

from wotd.core.arrays import Floats, Ints
from wotd.core.entities import TONE_LANGUAGES, Ranked, rank, tone, tone_sample
from wotd.models import Document, Entity
from wotd.pipeline.work import Selection, Work

Shares = tuple[float, float] | None  # of positive and of negative sentences


@dataclass(frozen=True)
class Tones:
    terms: Ints
    shares: Floats


def entities(work: Work) -> None:
    corpus = work.corpus
    ranked = rank(corpus, work.places(work.categories), work.sources)
    terms = [name.term for name in ranked]
    keys = [corpus.terms.keys[term] for term in terms]
    yesterday = Entity.objects.filter(run__published_day=work.run.day_id - timedelta(days=1))
    previous = dict(yesterday.values_list("key", "rank"))
    shares = tones(work, ranked)
    work.store(
        Entity,
        key=keys,
        label=[corpus.labels[term][:200] for term in terms],
        kind=corpus.kinds[terms],
        category=work.category_ids[[name.category for name in ranked]],
        documents=[len(name.rows) for name in ranked],
        sources=[name.sources for name in ranked],
        rank=[name.rank for name in ranked],
        previous_rank=[previous.get(key) for key in keys],
        positive=[share and share[0] for share in shares],
        negative=[share and share[1] for share in shares],
    )


def tones(work: Work, ranked: list[Ranked]) -> list[Shares]:
    """A re-run on the same documents reads only for the names that the first run did not rank."""
    if settings.WOTD_LANGUAGE not in TONE_LANGUAGES:
        return [None] * len(ranked)

    def first() -> Tones:
        found = {term: shares for term, shares in read_tones(work, ranked).items() if shares}
        return Tones(np.array(list(found), np.int64), np.array(list(found.values())))

    work.make(Tones, first, inputs=work.inputs_of(Selection))
    kept = work.load(Tones)
    known: dict[int, Shares] = {
        term: (a, b) for term, (a, b) in zip(kept.terms.tolist(), kept.shares.tolist(), strict=True)
    }
    known |= read_tones(work, [name for name in ranked if name.term not in known])
    return [known[name.term] for name in ranked]


def read_tones(work: Work, names: list[Ranked]) -> dict[int, Shares]:
    ids, spellings = work.ids, work.corpus.spellings
    samples = {name.term: ids[tone_sample(name.rows)].tolist() for name in names}
    wanted = Document.objects.filter(pk__in={pk for sample in samples.values() for pk in sample})
    texts = {pk: (title, text) for pk, title, text in wanted.values_list("pk", "title", "text")}

    def read(term: int) -> Shares:
        return tone(spellings[term].split("\t"), (texts[pk] for pk in samples[term] if pk in texts))

    return dict(zip(samples, work.map(read, list(samples)), strict=True))
