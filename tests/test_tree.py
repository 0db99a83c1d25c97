"""The tree over the stories, its keywords and its labels."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array, random_array

from tests.news import DAYS, records
from tests.test_clustering import corpus_of
from wotd.core.corpus import Bags, Corpus
from wotd.core.kinds import Kind
from wotd.core.sparse import unit
from wotd.core.stories.finding import find_stories
from wotd.core.stories.keywords import keyword_scores, term_weights
from wotd.core.stories.naming import name_stories
from wotd.core.stories.outline import outline
from wotd.core.stories.subjects import Subjects
from wotd.core.stories.tree import build_tree
from wotd.core.stories.weights import document_weights


def subjects_of(matrix):
    return Subjects(unit(csr_array(matrix, dtype=float)), np.zeros((matrix.shape[0], 0), np.float32))


def outline_of(texts, stories=None, language="en", **options):
    corpus = corpus_of(texts, language)
    weights = document_weights(corpus)
    numbers = find_stories(weights) if stories is None else np.array(stories, np.intp)
    titles, categories = [title or text for title, text in texts], np.zeros(len(texts), np.intp)
    stories = name_stories(corpus, unit(weights), numbers, titles, language, **options)
    return corpus, outline(
        corpus,
        unit(weights),
        stories,
        categories=categories,
        names=["News"],
        titles=titles,
        language=language,
        **options,
    )


def label_of(*titles, **options):
    return outline_of([(title, "") for title in titles], [0] * len(titles), **options)[1].labels[1]


@pytest.mark.parametrize(
    ("kind", "length", "depth", "weight"),
    [
        (Kind.NOUN, 1, 4, 10),
        (Kind.VERB, 1, 4, 5),
        (Kind.ADJECTIVE, 1, 4, 0.001),
        (Kind.PHRASE, 3, 1, 5 + 0.39894 * 9 + 0),
        (Kind.PHRASE, 2, 4, 5 + 0.24197 * 4 + 2),
        (Kind.PHRASE, 5, 8, 5 + 0.05399 * 25 + 3),
        (Kind.PERSON, 2, 2, 10 + 0.24197 * 4 + 1),
    ],
)
def test_keyword_weights(kind, length, depth, weight):
    assert term_weights(np.array([kind], np.uint8), [length], [depth]) == pytest.approx([weight], rel=1e-4)


def test_a_keyword_scores_its_own_weighted_tfidf_less_its_parents():
    counts = csr_array([[1, 1, 1], [1, 1, 1], [0, 1, 0], [0, 1, 0]])
    bags = Bags(["harbour-tax", "minister", "vote"], counts, counts * 0, counts * 0)
    kinds = np.array([Kind.PHRASE, Kind.NOUN, Kind.NOUN], np.uint8)
    corpus = Corpus(bags, bags, kinds, ["harbour tax", "minister", "vote"], bags.keys)
    tree = build_tree(subjects_of(counts), np.array([0, 0, 1, 1]), np.zeros(4, np.intp))
    root, first, second = keyword_scores(corpus, tree).toarray()
    rare, common = np.log(24 / 2), np.log(24 / 4)
    assert first == pytest.approx([rare * 6.96788 - rare / 2 * 5.96788, 0, rare * 10 - rare / 2 * 10], rel=1e-5)
    assert root == pytest.approx([0, common * 10, 0])
    assert not second.any()


@settings(max_examples=15)
@given(st.integers(0, 1000), st.integers(0, 40), st.integers(1, 3), st.integers(0, 9))
def test_every_tree_is_bushy_and_holds_every_document(count, alone, categories, seed):
    random = np.random.default_rng(seed)
    stories = np.concatenate([np.arange(count).repeat(2), np.full(alone, -1)])
    matrix = random_array((len(stories), 300), density=0.02, rng=random)
    tree = build_tree(subjects_of(matrix), stories, random.integers(categories, size=len(stories)))
    children = np.bincount(tree.parents[tree.parents >= 0], minlength=len(tree))
    assert children.max(initial=0) <= 8
    assert (children[(tree.stories < 0) & (tree.parents >= 0)] >= 2).all()
    assert not children[tree.stories >= 0].any()
    assert tree.depths.max(initial=0) <= 6
    assert tree.stories[tree.homes].tolist() == stories.tolist()
    assert tree.sizes[tree.parents < 0].sum() == len(stories)


def test_a_story_goes_under_the_category_of_most_of_its_documents():
    tree = build_tree(subjects_of(np.ones((4, 1))), np.array([0, 0, 0, -1]), np.array([0, 1, 1, 0]))
    assert tree.categories[tree.homes].tolist() == [1, 1, 1, 0]


def test_related_stories_share_a_topic_and_a_lone_document_joins_them():
    subject = np.arange(13) % 2
    matrix = np.hstack([np.eye(2)[subject], np.eye(13)])
    stories = np.array([*range(12), -1, -1])
    tree = build_tree(subjects_of(np.vstack([matrix, np.zeros(15)])), stories, np.zeros(14, np.intp))
    topics = tree.parents[tree.homes[:12]]
    assert len(set(topics[::2])) == len(set(topics[1::2])) == 1
    assert topics[0] != topics[1]
    assert tree.homes[12:].tolist() == [topics[0], 0]


def test_no_label_or_keyword_repeats_an_ancestors_or_a_siblings():
    corpus, found = outline_of([(record.title, record.text) for record in records(DAYS)])
    parents = found.tree.parents
    assert found.tree.depths.max() >= 2
    assert len(set(found.labels)) == len(found.labels)
    for node, keywords in enumerate(found.keywords):
        others = [other for other in range(node) if parents[other] == parents[node] or found.tree.lasts[other] >= node]
        assert len(keywords) <= 20
        assert not any(set(keywords) & set(found.keywords[other]) for other in others)
    said = {corpus.labels[term] for keywords in found.keywords for term in keywords}
    assert "Marta Okonski" in said
    assert "Okonski" not in said


@pytest.mark.parametrize(
    ("titles", "label"),
    [
        (
            ["Live: Marta Okonski resigns after a night of angry protests", "Why did Marta Okonski resign?"],
            "Marta Okonski resigns",
        ),
        (
            [
                "Lindqvist Motors Recalls Electric Vans Amid Growing Doubts",
                "Lindqvist Motors Recalls Its Electric Vans - Courier",
            ],
            "Lindqvist Motors recalls electric vans",
        ),
        (
            [
                "'I never stop, ever': Ines Barros wins marathon despite storm",
                "Ines Barros wins marathon, but her coach is not happy",
            ],
            "Ines Barros wins marathon",
        ),
    ],
)
def test_a_label_is_what_the_headlines_agree_on(titles, label):
    assert label_of(*titles) == label


def test_a_dutch_label():
    titles = [
        "Brand verwoest molen in Teral na zware storm",
        "Video: brand verwoest molen in Teral ondanks snelle hulp",
    ]
    assert label_of(*titles, language="nl") == "Brand verwoest molen in Teral"


def test_headlines_that_cannot_be_cut_leave_a_label_of_terms():
    label = label_of(
        "Why is Marta Okonski so keen on the harbour tax?", "What will Marta Okonski do with her harbour tax?"
    )
    assert label == "Marta Okonski: harbour tax"


def test_a_date_is_no_label():
    label = label_of("Tides at Teral – 4 March 2024", "Ferry times – 4 March 2024", "Pollen count – 4 March 2024")
    assert "2024" not in label


def test_a_hidden_term_stays_out_of_labels():
    titles = ["Scoundrels loot Teral museum", "Scoundrels loot Teral museum again", "Teral museum looted overnight"]
    assert label_of(*titles) == "Scoundrels loot Teral museum"
    assert label_of(*titles, hidden=["scoundrel"]) == "Teral museum looted overnight"


def test_the_central_headline_is_a_plain_statement():
    titles = [
        "Is the Mount Teral volcano erupting?",
        "Mount Teral volcano erupts",
        "Ash from Mount Teral shuts airport",
    ]
    assert outline_of([(title, "") for title in titles], [0, 0, 0])[1].headlines.tolist() == [1, 1]


@settings(max_examples=40)
@given(st.lists(st.text("ab Ké'’\"“.,:?-(…ß", max_size=30), max_size=5))
def test_any_titles_get_short_distinct_labels(titles):
    labels = outline_of([(title, "") for title in titles], np.arange(len(titles)) // 2)[1].labels
    assert all(0 < len(label) <= 80 for label in labels)
    assert len(set(labels)) == len(labels)
