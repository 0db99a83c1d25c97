import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.metrics import mutual_info_score

from tests.categories.texts import LABELS, NEWS, NINE, TEXTS, ZORVEX, corpus
from wotd.core.categories import classify
from wotd.core.categories.bayes import binned, mutual_information


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 2)), min_size=1, max_size=30))
def test_mutual_information_agrees_with_scikit_learn(rows):
    present, labels = np.array(rows).T
    found = mutual_information(csr_array(present[:, None]), np.eye(3, dtype=np.float32)[labels])
    assert found[0] == pytest.approx(mutual_info_score(labels, present), abs=1e-6)


def test_counts_fall_into_one_and_two_to_four_and_more():
    features = binned(csr_array([[0], [1], [2], [4], [5]])).toarray()
    assert features.tolist() == [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 0], [0, 0, 1]]


def test_keywords_bootstrap_the_categories():
    assert classify(corpus(TEXTS), NINE, method="bayes").categories == LABELS


def test_labels_train_it_and_words_with_one_stem_count_as_one():
    examples = corpus(["The connection is slow", *NEWS["sports"][:1]])
    guesses = classify(corpus(["How to connect"]), {"a": [], "b": []}, examples, ["b", "a"], method="bayes")
    assert (guesses.categories, guesses.evidence) == (["b"], ["connect"])


def test_one_label_a_category_is_enough_to_start():
    categories, examples = {"a": [], "b": []}, corpus([NEWS["sports"][0], "Zorvex unveils a smartphone and an app"])
    guesses = classify(corpus(ZORVEX + NEWS["sports"][:1]), categories, examples, ["a", "b"], method="bayes")
    assert guesses.categories == ["b"] * 5 + ["a"]
