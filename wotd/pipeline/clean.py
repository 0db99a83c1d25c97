"""Decides what counts: folds copies, drops boilerplate and what is not news, and merges the rest into terms."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from django.conf import settings

from wotd.core import language
from wotd.core.boilerplate import find_boilerplate
from wotd.core.copies import find_originals
from wotd.core.corpus import Corpus
from wotd.models import Document, Rule
from wotd.models.fulltext import indexing
from wotd.pipeline.analyse import mentions_of, version
from wotd.pipeline.work import Selection, Work


class Row(NamedTuple):
    id: int
    digest: str
    source: str
    skipped: str
    readable: bool


class TermRule(NamedTuple):
    action: str
    key: str
    target: str
    kind: Any  # a Kind, if the action is to retype


def clean(work: Work) -> None:
    rows = rows_of(work)
    standing = Rule.objects.on(work.run.day_id).exclude(action=Rule.Action.PIN)
    rules = [TermRule(*rule) for rule in standing.order_by("pk").values_list(*TermRule._fields)]
    with indexing():
        work.make(Selection, partial(select, rows, rules), inputs=(version(), list(map(tuple, rows)), rules))
    selection = work.selection
    kept = np.array([not reason for reason in selection.skipped], bool)
    work.note(
        documents=len(selection.counted),
        copies=int(kept.sum()) - len(selection.counted),
        skipped=int((~kept).sum()),
        sources=len(np.unique(selection.sources[kept])),
    )


def rows_of(work: Work) -> list[Row]:
    """The day's documents in an order that owes nothing to the database. Later arrivals wait for the next run."""
    found = Document.objects.filter(day=work.run.day_id, analysis__isnull=False).values_list(
        *("pk", "digest", "source__name"),
        *("excluded", "source__excluded", "analysis__language", "analysis__not_news"),
    )
    rows = []
    for pk, digest, source, excluded, source_excluded, code, not_news in found.order_by("published", "key"):
        unread = (
            (excluded and "excluded by an editor")
            or (source_excluded and "its source is excluded")
            or (code != settings.WOTD_LANGUAGE and f"in another language ({code})")
        )
        rows.append(Row(pk, digest, source, unread or not_news, not unread))
    return rows


def select(rows: list[Row], rules: list[TermRule]) -> Selection:
    names, sources = np.unique(np.array([row.source for row in rows], object), return_inverse=True)
    mentions = mentions_of([row.id for row in rows])
    mentions = mentions.where(np.array([row.readable for row in rows], bool)[mentions.document])
    news = np.array([not row.skipped for row in rows], bool)
    digests = [str(row.id) if row.skipped else row.digest for row in rows]
    originals = find_originals(mentions.where(news[mentions.document]), digests)
    mentions = mentions.where((originals == np.arange(len(rows)))[mentions.document])
    mentions = mentions.where(~find_boilerplate(mentions, sources, names.tolist()))
    ids = np.array([row.id for row in rows], np.int64)
    return Selection(ids, sources, originals, [row.skipped for row in rows], corpus_of(mentions, rules))


def corpus_of(mentions: language.Mentions, rules: list[TermRule]) -> Corpus:
    def having(action: str) -> list[TermRule]:
        return [rule for rule in rules if rule.action == action]

    corpus = language.build_corpus(
        mentions,
        language=settings.WOTD_LANGUAGE,
        aliases={rule.key: rule.target for rule in having(Rule.Action.MERGE)},
        apart={rule.key for rule in having(Rule.Action.SPLIT)},
        stop={rule.key for rule in having(Rule.Action.HIDE)},
    )
    kinds = corpus.kinds.copy()
    for rule in having(Rule.Action.RETYPE):
        if (term := corpus.terms.find(rule.key)) is not None:
            kinds[term] = rule.kind
    return replace(corpus, kinds=kinds)
