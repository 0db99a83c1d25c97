"""HAC, its cut and its blocks, on matrices small enough to work by hand and on invented news."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from tests.news import DAYS, records
from wotd.core.language import analyse, build_corpus, unpack
from wotd.core.sparse import strongest, unit
from wotd.core.stories import blocks
from wotd.core.stories.dendrogram import Dendrogram
from wotd.core.stories.finding import find_stories
from wotd.core.stories.measures import MEASURES, agglomerate, distances
from wotd.core.stories.weights import document_weights

COSINES = np.array([[1, 0.9, 0.6, 0.1], [0.9, 1, 0.4, 0.2], [0.6, 0.4, 1, 0.45], [0.1, 0.2, 0.45, 1]])


def corpus_of(texts, language="en"):
    return build_corpus(unpack([found.packed for found in analyse(texts, language)]), language=language)


def weights_of(texts):
    return document_weights(corpus_of(texts))


@pytest.fixture
def dendrogram():
    return Dendrogram(agglomerate(csr_array((4, 1)), COSINES, "cosine"))


def test_average_linkage_weighs_each_side_by_its_size():
    merges = agglomerate(csr_array((4, 1)), COSINES, "cosine")
    assert merges[:, :2].tolist() == [[0, 1], [2, 4], [3, 5]]
    # s({0, 1}, 2) = (0.6 + 0.4) / 2, which beats 0.45; then s({0, 1, 2}, 3) = (0.15 × 2 + 0.45 × 1) / 3.
    assert 1 - merges[:, 2] == pytest.approx([0.9, 0.5, 0.25])


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("cosine", 1 - 9 / 25),
        ("chord", np.sqrt(0.8**2 + 0.8**2)),
        ("euclidean", np.sqrt(32)),
        ("jaccard", 1 - 1 / 3),
        ("canberra", 0 + 1 + 1),
        ("chi-squared", 0 + 4 / 7 + 4 / 7),
    ],
)
def test_measures(measure, expected):
    weights = csr_array([[3.0, 4, 0], [3, 0, 4]])
    assert distances(weights, (unit(weights) @ unit(weights).T).toarray(), measure) == pytest.approx([expected])


def test_the_centroid_variant_measures_from_the_mean_vector():
    weights = csr_array([[1.0, 0], [0.8, 0.6], [0, 1]])
    merges = agglomerate(weights, (weights @ weights.T).toarray(), "centroid")
    assert merges[1, 2] == pytest.approx(np.hypot(0.9 - 0, 0.3 - 1))


def test_sums_over_the_sides_of_each_merge(dendrogram):
    sums = dendrogram.pair_sums(COSINES)
    assert sums.between == pytest.approx([0.9, 1.0, 0.75])
    assert sums.large == pytest.approx([1, 3.8, 6.8])
    assert dendrogram.means(np.array([1.0, 2, 6, 10]))[1] == pytest.approx([2, 1.5, 3])


@pytest.mark.parametrize(
    ("gains", "leaders"),
    [
        ([1, -1, -1], [0, 0, 2, 3]),
        ([-1, 2, -1], [0, 0, 0, 3]),
        ([-2, 1, -1], [0, 1, 2, 3]),
        ([1, -np.inf, 9], [0, 0, 2, 3]),
    ],
)
def test_the_cut_takes_the_best_total(dendrogram, gains, leaders):
    assert dendrogram.cut(np.array(gains, float)).tolist() == leaders


@given(st.lists(st.lists(st.integers(0, 9), min_size=6, max_size=6), min_size=1, max_size=5), st.integers(1, 7))
def test_strongest_keeps_each_rows_largest_values(rows, count):
    kept = strongest(csr_array(np.array(rows, float)), count)
    for row, values in zip(rows, np.split(kept.data, kept.indptr[1:-1]), strict=True):
        assert values.tolist() == sorted(filter(None, row), reverse=True)[:count]


def test_blocks_are_bounded_and_keep_stories_whole():
    random = np.random.default_rng(0)
    stories = np.repeat(np.arange(151), [600] + [10] * 150)
    own = stories[:, None] * 8 + random.integers(8, size=(len(stories), 8))
    columns = np.hstack([own, 2000 + random.integers(500, size=(len(stories), 3))])
    vectors = unit(csr_array((np.ones(columns.size), (np.arange(len(stories)).repeat(11), columns.ravel()))))
    found = blocks.blocks(vectors)
    assert sorted(np.concatenate(found).tolist()) == list(range(len(stories)))
    assert max(map(len, found)) < 1000
    assert sum(len(set(stories[rows])) for rows in found) == 151


@pytest.mark.parametrize("measure", MEASURES)
def test_stories_are_found_among_routine_items(measure):
    day = records(DAYS[2:3])
    stories = find_stories(weights_of([(record.title, record.text) for record in day]), measure=measure)
    found = [
        {s for s, record in zip(stories, day, strict=True) if name in record.title}
        for name in ("Okonski", "Renn", "Lindqvist")
    ]
    assert all(max(numbers) >= 0 for numbers in found)
    assert sum(map(len, found)) == len(set.union(*found))
    if measure == "cosine":
        assert found == [{0}, {2}, {1}]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([], []),
        ([("Volcano erupts on Mount Teral", "")], [-1]),
        ([("", ""), ("", "")], [-1, -1]),
        ([("Volcano erupts on Mount Teral", ""), ("Bank raises interest rates", "")], [-1, -1]),
        ([("Volcano erupts on Mount Teral", ""), ("", ""), ("Mount Teral volcano erupts again", "")], [0, -1, 0]),
    ],
)
def test_thin_days(texts, expected):
    assert find_stories(weights_of(texts)).tolist() == expected


def test_a_document_that_others_carried_is_a_story():
    corpus = corpus_of([("Volcano erupts on Mount Teral", ""), ("Bank raises interest rates", "")])
    assert find_stories(document_weights(corpus), carried=np.array([False, True])).tolist() == [-1, 0]


def test_an_unknown_measure_names_the_choices():
    with pytest.raises(ValueError, match="cosine, jaccard"):
        find_stories(weights_of([]), measure="manhattan")
