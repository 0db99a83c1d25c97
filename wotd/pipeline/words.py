"""Picks the day's words against the days before it."""

import numpy as np
from django.conf import settings

from wotd.core import tally
from wotd.core.stories.naming import Stories
from wotd.core.words import news, plain, slots
from wotd.core.words.reference import PastDay, Reference, gather
from wotd.core.words.today import Limits, Today
from wotd.models import Assignment, Day, Run, Tally, Word
from wotd.pipeline.work import Work
from wotd.queries.terms import pinned_on

METHODS = {"news": (news.score, slots.one_per_thing), "report": (plain.score, slots.by_score)}


def words(work: Work) -> None:
    # Read before the reference itself, so that a change in between leaves the day stale.
    day = Day.objects.get(pk=work.run.day_id)
    earlier = list(Run.objects.filter(published_day__in=Day.objects.reference_of(day.date)).order_by("day"))
    work.note(reference_revision=day.reference_revision, reference_days=len(earlier))
    pinned = pinned_on(day.date)
    today = candidates(work, pinned)
    if not len(today.candidates):
        Word.objects.filter(run=work.run).delete()
        return
    limits = Limits(
        settings.WOTD_MIN_DOCUMENTS,
        settings.WOTD_MIN_SOURCES,
        settings.WOTD_MIN_LOG_LIKELIHOOD,
        settings.WOTD_MIN_EFFECT,
    )
    score_terms, fill = METHODS[settings.WOTD_WORD_METHOD]
    scores = score_terms(today, reference(work, today, earlier), limits, settings.WOTD_LANGUAGE)
    if pinned in today.keys:
        scores.score[today.keys.index(pinned)] = 10 * scores.score.max() + 1
    lengths = settings.WOTD_WORDS, settings.WOTD_CATEGORY_WORDS
    chosen, score = fill(today, scores, *lengths)
    terms, keys = today.candidates[chosen], [today.keys[n] for n in chosen]
    yesterday = set(Word.objects.filter(run__in=earlier[-1:], rank__isnull=False).values_list("key", flat=True))
    headlines = work.ids[slots.headlines(today, chosen)].tolist()
    clusters = dict(
        Assignment.objects.filter(run=work.run, cluster__story__isnull=False).values_list("document", "cluster")
    )
    work.store(
        Word,
        key=keys,
        label=[work.corpus.labels[term][:200] for term in terms],
        kind=work.corpus.kinds[terms],
        category=work.category_ids[scores.category[chosen]],
        documents=today.documents[chosen],
        sources=today.source_counts[chosen],
        rank=[rank if rank <= settings.WOTD_WORDS else None for rank in range(1, len(chosen) + 1)],
        score=score,
        expected=scores.expected[chosen],
        log_likelihood=scores.log_likelihood[chosen],
        effect=scores.effect[chosen],
        is_new=[key not in yesterday for key in keys],
        headline=headlines,
        cluster=[clusters.get(document) for document in headlines],
    )


def candidates(work: Work, pinned: str | None) -> Today:
    terms = work.corpus.terms
    enough = terms.counts.count_nonzero(axis=0) >= settings.WOTD_MIN_DOCUMENTS
    if pinned and (term := terms.find(pinned)) is not None:
        enough[term] = terms.counts[:, [term]].nnz > 0
    categories, stories = work.places(work.categories), work.load(Stories).numbers
    return Today(work.corpus, np.flatnonzero(enough), categories, stories, work.sources, work.carriers)


def reference(work: Work, today: Today, earlier: list[Run]) -> Reference:
    return gather(
        map(past_day, earlier), work.term_codes[today.candidates], work.word_codes, work.category_ids.tolist()
    )


def past_day(run: Run) -> PastDay:
    *terms, words = Tally.objects.filter(run=run).order_by("shard").values_list("counts", flat=True)
    totals = {int(category): counts for category, counts in run.totals.items()}
    return PastDay(np.frombuffer(b"".join(terms), tally.RECORD), np.frombuffer(words, tally.RECORD), totals)
