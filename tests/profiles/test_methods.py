import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_selection import RFE, mutual_info_classif
from sklearn.svm import LinearSVC

from profiles.core.choices import METHODS
from profiles.core.examples import Examples
from profiles.core.methods import RANKERS, boostexter, information_gain, odds_ratio, relief, ripper, svm_rfe

PLANTED = [7, 19, 33]


def planted(seed=0, positives=200, width=40):
    """Noise, and three features that each mark about half of the positives."""
    random = np.random.default_rng(seed)
    positive = np.arange(6 * positives) < positives
    rows = random.random((len(positive), width)) < 0.08
    rows[:, PLANTED] = random.random((len(positive), 3)) < np.where(positive, 0.5, 0.01)[:, None]
    return rows, positive


@st.composite
def small_tables(draw):
    positives, negatives, width = draw(st.integers(2, 8)), draw(st.integers(2, 12)), draw(st.integers(1, 5))
    return draw(arrays(bool, (positives + negatives, width))), np.arange(positives + negatives) < positives


def test_the_reports_odds_ratio():
    has_word = np.r_[np.arange(100) < 80, np.arange(500) < 200]
    assert odds_ratio.scores(Examples.of(has_word[:, None], np.arange(600) < 100)) == pytest.approx([1.79], abs=0.005)


def test_the_reports_information_gain():
    has_word = np.array([mark == "1" for mark in "01000110001101"])
    positive = np.array([mark == "+" for mark in "--+++-+-+++++-"])
    assert information_gain.scores(Examples.of(has_word[:, None], positive)) == pytest.approx([0.048], abs=0.0005)


def test_a_rare_word_that_the_negatives_lack_does_not_beat_a_common_one():
    number = np.arange(600)
    rare, common = number < 10, (number < 80) | (number >= 590)
    assert odds_ratio.rank(Examples.of(np.column_stack([rare, common]), number < 100)).tolist() == [1, 0]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(2))
def test_planted_features_come_first(method, seed):
    assert sorted(RANKERS[method](Examples.of(*planted(seed)))[:3]) == PLANTED


@pytest.mark.parametrize("method", METHODS)
@given(small_tables())
def test_a_ranking_has_distinct_columns_and_ignores_the_order_of_documents(method, table):
    rows, positive = table
    ranking = RANKERS[method](Examples.of(rows, positive)).tolist()
    assert len(set(ranking)) == len(ranking) and set(ranking) <= set(range(rows.shape[1]))
    assert RANKERS[method](Examples.of(rows[::-1], positive[::-1])).tolist() == ranking


def test_information_gain_is_scikit_learns():
    rows, positive = planted()
    expected = mutual_info_classif(rows, positive, discrete_features=True) / np.log(2)
    assert information_gain.scores(Examples.of(rows, positive)) == pytest.approx(expected)


def test_svm_rfe_on_weighted_rows_keeps_what_it_keeps_on_all_rows():
    rows, positive = planted()
    expected = RFE(LinearSVC(dual=False), n_features_to_select=10, step=10).fit(rows, positive).get_support(True)
    assert sorted(svm_rfe.rank(Examples.of(rows, positive))[:10]) == expected.tolist()


@given(small_tables())
def test_relief_follows_the_reports_pseudocode_with_ties_averaged(table):
    rows, positive = table
    expected = np.zeros(rows.shape[1])
    for n, row in enumerate(rows):
        hits, misses = (positive == positive[n]) & (np.arange(len(rows)) != n), positive != positive[n]
        for sign, others in ((-1, hits), (1, misses)):
            differences = rows[others] != row
            distances = differences.sum(axis=1)
            expected += sign * differences[distances == distances.min()].mean(axis=0) / len(rows)
    assert relief.scores(Examples.of(rows, positive), neighbours=1) == pytest.approx(expected)


def test_relief_finds_features_that_only_matter_together():
    rows = np.random.default_rng(0).random((600, 12)) < 0.5
    assert sorted(relief.rank(Examples.of(rows, rows[:, 3] ^ rows[:, 8]))[:2]) == [3, 8]


def test_boostexters_first_round_by_hand():
    """Of 4 positives 3 have the word, and of 6 negatives 1; the smoothing is 1/20."""
    has_word = np.array([mark == "1" for mark in "1110100000"])
    [stump] = boostexter.boost(Examples.of(has_word[:, None], np.arange(10) < 4), rounds=1)
    assert stump.present == pytest.approx(0.5 * np.log(0.35 / 0.15))
    assert stump.absent == pytest.approx(0.5 * np.log(0.15 / 0.55))
    assert stump.z == pytest.approx(2 * (np.sqrt(0.3 * 0.1) + np.sqrt(0.1 * 0.5)), abs=0.01)


def test_boostexter_bounds_its_error_and_fits_as_well_as_adaboost():
    rows, positive = planted()
    stumps = list(boostexter.boost(Examples.of(rows, positive)))
    votes = sum(np.where(rows[:, stump.feature], stump.present, stump.absent) for stump in stumps)
    error = np.mean((votes > 0) != positive)
    assert len(stumps) == 100 and error <= np.prod([stump.z for stump in stumps])
    assert error <= 1.01 - AdaBoostClassifier(random_state=0).fit(rows, positive).score(rows, positive)


def test_ripper_recovers_planted_rules_despite_noise():
    random = np.random.default_rng(1)
    rows = random.random((2000, 15)) < 0.25
    positive = ((rows[:, 0] & rows[:, 1]) | (rows[:, 2] & rows[:, 4] & ~rows[:, 3])) ^ (random.random(2000) < 0.02)
    assert sorted(map(sorted, ripper.Ripper(Examples.of(rows, positive)).learn())) == [[0, 1], [2, 4, 15 + 3]]


def test_ripper_learns_no_rule_from_noise():
    random = np.random.default_rng(0)
    assert ripper.Ripper(Examples.of(random.random((900, 30)) < 0.2, random.random(900) < 0.17)).learn() == []
