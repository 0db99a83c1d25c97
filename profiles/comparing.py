"""Fills in a comparison: what the methods score, and how well they agree with its judges."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from statistics import fmean, stdev

from profiles.core import judgements
from profiles.core.choices import METHODS, WORD_TYPES
from profiles.core.evaluation import anova
from profiles.core.words import phrase_of
from profiles.models import Comparison, Subject
from profiles.periods import Library, Period


def measure(comparison: Comparison, progress: Callable[[Iterable[str]], Iterable[str]] = iter) -> None:
    case = Period(comparison.first, comparison.last).case(Subject(comparison.key, comparison.name))
    case.words("odds-ratio", "composed")  # raises if there is nothing to say
    scores = {(kind, m): case.study.scores(m, kind) for m in progress(METHODS) for kind in WORD_TYPES}
    comparison.documents, comparison.note = case.documents, case.note
    comparison.anova = {kind: anova([scores[kind, method].f1 for method in METHODS]) for kind in WORD_TYPES}
    comparison.results = [
        {
            "method": method,
            "word_type": kind,
            "words": [word.label for word in case.study.words(method, kind)],
            "f1": fmean(found.f1),
            "f1_spread": stdev(found.f1),
            "stability": found.stability,
            "seconds": found.seconds,
        }
        for (kind, method), found in scores.items()
    ]


def assess(comparison: Comparison) -> None:
    judges = [judgement.scores for judgement in comparison.judgements.all()]
    pool, people, vocabulary = comparison.pool, judgements.total(judges), Library().vocabulary
    phrases = {word: phrase_of(word, vocabulary.language) for word in pool}
    heads = {word: " ".join(vocabulary.heads[p]) for word, p in phrases.items() if p in vocabulary.heads}
    words = {(row["method"], row["word_type"]): row["words"] for row in comparison.results}
    for row in comparison.results:
        method, kind = row["method"], row["word_type"]
        # The two variants score both lists from 10 down, as in the report.
        lists = ("single", "pairs") if kind in ("merged", "classes") else (kind,)
        scores = judgements.total(judgements.rank_scores(words[method, name]) for name in lists)
        found = judgements.correlate(pool, people, scores, heads if kind == "classes" else None)
        row["judged"] = found and asdict(found) | {"significant": found.is_significant}
    agreement = judgements.agreement(pool, judges)
    comparison.agreement = agreement and asdict(agreement)
