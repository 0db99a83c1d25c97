"""Stores the day's leading names, with yesterday's rank and the tone of their coverage."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import numpy as np
from django.conf import settings

from wotd.core.arrays import Floats, Ints
from wotd.core.entities import TONE_LANGUAGES, Ranked, rank, tone, tone_sample
from wotd.models import Document, Entity
from wotd.models.bulk import chunks
from wotd.pipeline.work import Selection, Work

Shares = tuple[float, float] | None  # of positive and of negative sentences


@dataclass(frozen=True)
class Tones:
    terms: Ints
    shares: Floats

    def by_term(self) -> dict[int, Shares]:
        return {term: (a, b) for term, (a, b) in zip(self.terms.tolist(), self.shares.tolist(), strict=True)}


def entities(work: Work) -> None:
    corpus, ranked = work.corpus, ranking(work)
    terms = [name.term for name in ranked]
    keys = [corpus.terms.keys[term] for term in terms]
    yesterday = Entity.objects.filter(run__published_day=work.run.day_id - timedelta(days=1))
    previous = dict(yesterday.values_list("key", "rank"))
    shares = published_tones(work, keys) if work.run.day.is_pruned() else tones(work, ranked)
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


def begin(work: Work) -> None:
    if not work.run.day.is_pruned():
        work.begin(Tones, lambda: reader(work, ranking(work)), work.inputs_of(Selection))


def ranking(work: Work) -> list[Ranked]:
    return rank(work.corpus, work.places(work.categories), work.sources)


def tones(work: Work, ranked: list[Ranked]) -> list[Shares]:
    """A re-run on the same documents reads only for the names that the first run did not rank."""
    work.make(Tones, lambda: reader(work, ranked)(), work.inputs_of(Selection))
    known = work.load(Tones).by_term()
    known |= reader(work, [name for name in ranked if name.term not in known])().by_term()
    return [known.get(name.term) for name in ranked]


def published_tones(work: Work, keys: list[str]) -> list[Shares]:
    """For a day whose text is gone."""
    measured = Entity.objects.filter(run__published_day=work.day, positive__isnull=False)
    known: dict[str, Any] = {key: shares for key, *shares in measured.values_list("key", "positive", "negative")}
    return [known.get(key) for key in keys]


def reader(work: Work, names: list[Ranked]) -> Callable[[], Tones]:
    names = names if settings.WOTD_LANGUAGE in TONE_LANGUAGES else []
    samples = {name.term: work.ids[tone_sample(name.rows)].tolist() for name in names}
    wanted = chunks(Document.objects.all(), sorted({pk for sample in samples.values() for pk in sample}))
    texts = {pk: (title, text) for chunk in wanted for pk, title, text in chunk.values_list("pk", "title", "text")}

    def read() -> Tones:
        found = {
            term: shares
            for term, sample in samples.items()
            if (shares := tone(work.corpus.spellings[term].split("\t"), (texts[pk] for pk in sample if pk in texts)))
        }
        return Tones(np.array(list(found), np.int64), np.array(list(found.values())))

    return read
