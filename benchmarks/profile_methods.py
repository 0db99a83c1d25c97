"""Measures the six profile methods on the analysed news in WOTD_HOME. Run it as `python -m benchmarks.profile_methods`.

table NAME...   F1, stability and time of each method, as means over these entities
peers NAME      one fold against scikit-learn, and against skrebate and wittgenstein if they are installed
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from importlib.util import find_spec
from statistics import fmean
from typing import Any

import django
import numpy as np
from scipy.sparse import csr_matrix
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_selection import RFE, mutual_info_classif
from sklearn.svm import LinearSVC

from profiles.core import evaluation
from profiles.core.choices import DEFAULT_WORDS, METHODS
from profiles.core.examples import Examples, best_first
from profiles.core.features import FEATURES
from profiles.core.methods import RANKERS
from profiles.core.study import Study
from wotd.core.arrays import Floats, Ints, Mask

KINDS = ("single", "pairs", "composed")


def table(studies: Iterator[Study]) -> None:
    found = [{(m, kind): study.scores(m, kind) for m in METHODS for kind in KINDS} for study in studies]
    f1 = {cell: [fmean(entity[cell].f1) for entity in found] for cell in found[0]}
    print("| Method | F1 single | F1 pairs | F1 composed | Stability | CPU ms a fold |\n" + "| --- " * 6 + "|")
    for method, title in METHODS.items():
        cells = [f"{fmean(f1[method, kind]):.2f} ± {np.std(f1[method, kind], ddof=1):.2f}" for kind in KINDS]
        cells.append(" / ".join(f"{fmean(one[method, kind].stability for one in found):.2f}" for kind in KINDS))
        cells.append(f"{1000 * fmean(one[method, DEFAULT_WORDS].seconds for one in found):.0f}")
        print(f"| {title} | {' | '.join(cells)} |")
    print("ANOVA p:", {kind: evaluation.anova([f1[method, kind] for method in METHODS]) for kind in KINDS})


def plain_odds(rows: Mask, positive: Mask) -> Floats:
    """The report's odds ratio, with half a document added to each cell."""
    hits, false_hits = rows[positive].sum(axis=0) + 0.5, rows[~positive].sum(axis=0) + 0.5
    odds: Floats = hits / (positive.sum() + 1 - hits) / (false_hits / ((~positive).sum() + 1 - false_hits))
    return odds


def peer(method: str, rows: Mask, positive: Mask) -> Ints:
    if method == "odds-ratio":
        return best_first(plain_odds(rows, positive))
    if method == "information-gain":
        return best_first(mutual_info_classif(rows, positive, discrete_features=True))
    if method == "svm-rfe":
        search = RFE(LinearSVC(), n_features_to_select=10, step=10).fit(csr_matrix(rows, dtype=float), positive)
        return np.flatnonzero(search.support_)
    if method == "boostexter":
        return best_first(AdaBoostClassifier(n_estimators=100, random_state=0).fit(rows, positive).feature_importances_)
    if method == "relief":
        from skrebate import ReliefF

        return best_first(ReliefF(n_neighbors=10).fit(rows.astype(float), positive.astype(int)).feature_importances_)
    from wittgenstein import RIPPER

    learner = RIPPER(random_state=0)
    learner.fit(rows.astype(int), positive.astype(int), pos_class=1)
    asked = (int(cond.feature) for rule in learner.ruleset_.rules for cond in rule.conds if cond.val == 1)
    return np.array(list(dict.fromkeys(asked)), np.intp)


def timed(call: Callable[[], Ints]) -> tuple[Ints, float]:
    started = time.process_time()
    return call(), time.process_time() - started


def peers(study: Study, methods: list[str]) -> None:
    """Both sides are timed on one matrix, that of our prefilter. The peer's F1 is also taken on the report's."""
    trial = study.trial(study.samples[0])
    training, positive, candidates = trial.folds[0], trial.positive, trial.candidates[1]
    everything = candidates.holders.toarray()
    ours = everything[:, candidates.prefilter(training)]
    reports = everything[:, best_first(plain_odds(everything[training], positive[training]))[:FEATURES]]

    def f1(features: Mask, ranking: Ints) -> float:
        return evaluation.f1(features[:, ranking[:10]], positive, training)

    def own(method: str) -> Ints:
        return RANKERS[method](Examples.of(ours[training], positive[training]))

    print(f"{positive.sum()} against {(~positive).sum()} documents")
    print("| Method | CPU s | Peer's CPU s | Ratio | F1 single / composed | Peer's F1, report's / our prefilter |")
    for method in methods:
        if (library := {"relief": "skrebate", "ripper": "wittgenstein"}.get(method)) and not find_spec(library):
            continue
        _, seconds = timed(partial(own, method))
        theirs, their_seconds = timed(partial(peer, method, ours[training], positive[training]))
        as_reported = f1(reports, peer(method, reports[training], positive[training]))
        print(
            f"| {METHODS[method]} | {seconds:.3f} | {their_seconds:.3f} | {their_seconds / seconds:.1f} "
            f"| {trial.f1(method, 'single', 0):.2f} / {trial.f1(method, 'composed', 0):.2f} "
            f"| {as_reported:.2f} / {f1(ours, theirs):.2f} |",
            flush=True,
        )


def main(arguments: Any) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "wotd.settings"
    django.setup()
    from profiles.periods import Period
    from profiles.queries import find_subject

    period = Period(arguments.first, arguments.last)
    studies = (period.case(find_subject(name)).study for name in arguments.names)
    if arguments.what == "table":
        table(studies)
    else:
        for study in studies:
            peers(study, arguments.methods)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["table", "peers"])
    parser.add_argument("names", nargs="+")
    parser.add_argument("--from", dest="first", type=date.fromisoformat, default=date.min)
    parser.add_argument("--to", dest="last", type=date.fromisoformat, default=date.max)
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    main(parser.parse_args())
