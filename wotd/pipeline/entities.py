"""Stores the day's leading names, with yesterday's rank and the tone of their coverage."""

from datetime import timedelta

from django.conf import settings

from wotd.core.entities import TONE_LANGUAGES, Ranked, rank, tone, tone_sample
from wotd.models import Document, Entity
from wotd.pipeline.work import Work


def entities(work: Work) -> None:
    corpus = work.corpus
    ranked = rank(corpus, work.places(work.categories), work.selection.sources[work.selection.counted])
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


def tones(work: Work, ranked: list[Ranked]) -> list[tuple[float, float] | None]:
    if settings.WOTD_LANGUAGE not in TONE_LANGUAGES:
        return [None] * len(ranked)
    ids = work.selection.ids[work.selection.counted]
    samples = [ids[tone_sample(name.rows)].tolist() for name in ranked]
    wanted = Document.objects.filter(pk__in={pk for sample in samples for pk in sample})
    texts = {pk: (title, text) for pk, title, text in wanted.values_list("pk", "title", "text")}
    spellings = [work.corpus.spellings[name.term].split("\t") for name in ranked]
    return work.map(lambda n: tone(spellings[n], (texts[pk] for pk in samples[n] if pk in texts)), range(len(ranked)))
