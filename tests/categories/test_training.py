import numpy as np
import pytest
from scipy.sparse import csr_array, random_array
from sklearn.linear_model import LogisticRegression

from wotd.core.categories.linear import fit
from wotd.core.vectors import Table
from wotd.training.categories_sections import section
from wotd.training.vectors import STIFFNESS, ridge
from wotd.training.vectors_teacher import PASSAGE_WORDS, passages

RANDOM = np.random.default_rng(1)
FEATURES = csr_array(random_array((60, 8), density=0.4, rng=RANDOM, dtype=np.float32))


def test_the_logistic_fit_agrees_with_scikit_learn():
    labels = np.arange(60) % 3
    targets, nothing = np.eye(3, dtype=np.float32)[labels], np.zeros((8, 0), np.float32)
    weights = fit(FEATURES, np.full(8, 2, np.float32), nothing, targets, np.zeros(1, np.float32))
    expected = LogisticRegression(C=4, fit_intercept=False, tol=1e-8).fit(FEATURES, labels).coef_.T
    assert weights == pytest.approx(expected, abs=0.01)


def test_ridge_agrees_with_the_closed_form():
    dense, targets = FEATURES.toarray(), np.cos(np.arange(120, dtype=np.float32)).reshape(60, 2)
    expected = np.linalg.solve(dense.T @ dense + STIFFNESS * np.eye(8), dense.T @ targets)
    assert ridge(FEATURES, targets) == pytest.approx(expected, abs=1e-3)


def test_a_table_survives_its_file(tmp_path):
    Table.of(["café", "zero"], np.array([[1.5, -3], [0, 0]], np.float32)).write(tmp_path / "table.npz")
    rows = Table.read(tmp_path / "table.npz").rows(["unknown", "café", "zero"])
    assert rows == pytest.approx(np.array([[0, 0], [1.5, -3], [0, 0]]), abs=0.02)


@pytest.mark.parametrize(
    ("url", "category"),
    [
        ("https://example.org/sport/football/2023/nov/a-story", "sports"),
        ("https://example.org/news/science-environment-123", "science"),
        ("https://example.org/business/tech/a-story", None),
        ("https://example.org/news/health", None),
    ],
)
def test_sections_are_read_off_addresses(url, category):
    assert section({"url": url}) == category


def test_an_article_is_cut_into_passages_and_a_feed_item_is_not():
    [[item]] = passages([{"title": "A title", "text": "word " * 100}])
    [article] = passages([{"title": "A title", "text": "word " * 1000}])
    assert article[0] == item
    assert [(text.title, len(str(text).split())) for text in article[:2]] == [
        ("A title", PASSAGE_WORDS),
        ("", PASSAGE_WORDS),
    ]
