from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wotd.core.words.keyness import log_likelihood, minimum_log_likelihood

counts = st.integers(0, 500)
sizes = st.integers(1000, 10**6)


def test_log_likelihood_by_hand():
    # 10 in 1,000 today and 20 in 9,000 before: 3 and 27 are expected, so 2 (10 ln(10/3) + 20 ln(20/27)).
    assert log_likelihood(10, 1000, 20, 9000) == pytest.approx(2 * (12.0397 - 6.0021), abs=1e-3)


def test_a_term_absent_from_the_reference():
    assert log_likelihood(5, 1000, 0, 9000) == pytest.approx(10 * log(10))


def test_minimum_by_hand():
    assert minimum_log_likelihood(1000, 9000) == pytest.approx(4.6052, abs=1e-4)  # 2 ln(10,000 / 1,000)


@given(counts, sizes, st.integers(1, 30))
def test_the_usual_rate_scores_nothing(count, size, times):
    assert log_likelihood(count, size, count * times, size * times) == pytest.approx(0, abs=1e-6)


@given(counts, sizes, counts, sizes)
def test_it_rises_with_the_count_and_changes_sign_with_the_sides(count, size, reference, reference_size):
    score = log_likelihood(count, size, reference, reference_size)
    assert log_likelihood(count + 1, size, reference, reference_size) > score
    assert log_likelihood(reference, reference_size, count, size) == pytest.approx(-score, abs=1e-6)
