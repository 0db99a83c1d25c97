"""The report's worked examples of its measures and lists."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiles.core import evaluation, judgements, lists, sampling

SINGLES = ["foto's", "pussycat", "videoclip", "echt", "emmy", "ex", "album", "los", "amerikaanse", "zusje"]
PAIRS = [
    "puppy_kopen",
    "benji_madden",
    "nicole_richie",
    "raar_trekje",
    "britney_spears",
    "joel_madden",
    "duitsland_spanje",
    "miljoen_euro",
    "kate_beckinsale",
    "amerikaanse_tijdschrift",
]
OTHERS = ["zangeres", "nieuw", "lindsay", "federline", "26-jarige", "benji", "madden"]
POOL = [*SINGLES, *PAIRS, *OTHERS]
# Table 12: the judges' totals, and the first technique's lists in the order of their scores.
TOTALS = {
    "zangeres": 6, "videoclip": 2, "lindsay": 2, "foto's": 3, "federline": 3, "emmy": 1, "amerikaanse": 3, "album": 1,
    "26-jarige": 4, "amerikaanse_tijdschrift": 1, "benji_madden": 6, "britney_spears": 1, "joel_madden": 2,
    "kate_beckinsale": 1, "nicole_richie": 3, "puppy_kopen": 6,
}  # fmt: skip
COMPOSED = [
    "puppy_kopen",
    "foto's",
    "pussycat",
    "videoclip",
    "echt",
    "nicole_richie",
    "emmy",
    "benji_madden",
    "raar_trekje",
    "britney_spears",
]


def phrases(words):
    return [tuple(word.split("_")) for word in words]


def test_the_reports_concordance():
    first, second, third = range(10), [*range(5), 7, 8, 9, 10, 11], range(7)
    assert evaluation.concordance([first, second, third]) == pytest.approx(0.83, abs=0.005)


@pytest.mark.parametrize(("ranking", "tau"), [(SINGLES, -0.144), (PAIRS, 0.177), (COMPOSED, 0.194)])
def test_the_taus_of_table_12(ranking, tau):
    found = judgements.correlate(POOL, TOTALS, judgements.rank_scores(ranking))
    assert found.tau == pytest.approx(tau, abs=0.0005)
    assert np.sign(found.rho) == np.sign(tau) and 0.2 < found.tau_p < 0.45 and not found.is_significant


def test_judges_scores_add_up():
    one = judgements.score(POOL, SINGLES, SINGLES[:5])
    other = judgements.score(POOL, [*SINGLES[4:6], *PAIRS[:8]], [SINGLES[4], *PAIRS[:4]])
    total = judgements.total([one, other])
    assert [total[word] for word in ("foto's", "emmy", "ex", "zusje", "nieuw")] == [2, 4, 2, 1, 0]


@pytest.mark.parametrize(
    ("picked", "favourites", "fault"),
    [
        (SINGLES[:9], SINGLES[:5], "Pick 10 words, not 9"),
        (SINGLES, SINGLES[:6], "Pick 5 of them as the best, not 6"),
        (SINGLES, PAIRS[:5], "not among the ten"),
        (["zebra", *SINGLES[1:]], SINGLES[1:6], "“zebra” is not among the words"),
    ],
)
def test_picks_must_be_ten_and_five_of_those(picked, favourites, fault):
    with pytest.raises(ValueError, match=fault):
        judgements.score(POOL, picked, favourites)


def test_agreement_is_the_mean_over_pairs_of_judges():
    same, opposite = judgements.score(POOL, SINGLES, SINGLES[:5]), judgements.score(POOL, PAIRS, PAIRS[:5])
    found = judgements.agreement(POOL, [same, same, opposite])
    assert found.tau == pytest.approx((1 + 2 * judgements.correlate(POOL, same, opposite).tau) / 3)
    assert found.significant == pytest.approx(1 / 3)
    assert judgements.agreement(POOL, [same]) is None


def test_a_synonym_class_adds_up_on_both_sides():
    people, method = {"benji": 2, "ex": 1}, {"benji_madden": 10, "ex": 9}
    heads = dict.fromkeys(["benji", "madden", "benji_madden"], "class")
    assert judgements.correlate(POOL, people, method).tau < 0.5
    assert judgements.correlate(POOL, people, method, heads).tau == pytest.approx(1)


def test_composing_takes_five_of_each_as_in_table_8():
    composed = lists.compose(phrases(SINGLES), phrases(PAIRS), lambda pair, single: False)
    assert set(composed[:10]) == set(phrases(COMPOSED))


def test_a_pair_takes_the_place_of_its_word_wherever_it_stands():
    singles = phrases(["beckinsale", *SINGLES[:8]])
    composed = lists.compose(singles, phrases(PAIRS), lambda pair, single: True)
    assert composed[0] == ("kate", "beckinsale") and ("beckinsale",) not in composed


def test_a_pair_does_not_push_out_a_word_that_marks_the_entity_better():
    singles = phrases(["beckinsale", "kate", *SINGLES[:8]])
    composed = lists.compose(singles, phrases(PAIRS), lambda pair, single: single == ("kate",))
    assert composed[0] == ("beckinsale",)


def test_rank_weights_are_summed():
    a, b, c = phrases("abc")
    assert lists.vote([[a, b, c], [c, b], [b, c]]) == [b, c, a]


def test_f1_is_measured_on_the_test_fold_alone():
    positive, training = np.arange(60) % 6 == 0, np.arange(60) < 36
    feature = positive.copy()
    feature[[36, 37, 38]] = [False, True, True]  # in the test fold: 3 hits, 1 miss, 2 false hits
    assert evaluation.f1(feature[:, None], positive, training) == pytest.approx(6 / 9)


def test_anova_tells_different_methods_from_equal_ones():
    assert evaluation.anova([[0.5, 0.6, 0.7], [0.7, 0.5, 0.6]]) == pytest.approx(1)
    assert evaluation.anova([[0.10, 0.11, 0.12], [0.7, 0.71, 0.72]]) < 0.001
    assert evaluation.anova([[1, 1], [1, 1]]) is None


@given(st.integers(10, 400), st.integers(5, 60))
def test_samples_and_folds(peers, positives):
    samples = sampling.profile_samples(peers, positives)
    assert [len(sample) for sample in samples] == [min(5 * positives, peers)] * (1 + (peers >= 10 * positives))
    assert len(set().union(*samples)) == sum(map(len, samples))
    stability = sampling.stability_samples(peers, positives)
    assert len(stability) == 5 and len(set(map(frozenset, stability))) > 1
    tests = ~np.array(sampling.training_folds(positives, peers))
    assert (tests.sum(axis=0) == 1).all() and np.ptp(tests[:, :positives].sum(axis=1)) <= 1
