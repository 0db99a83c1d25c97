"""From text to a profile's words."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.core.choices import METHODS, WORD_TYPES
from profiles.core.phrases import whole_phrase
from profiles.core.study import Study, Trial
from profiles.core.texts import Text, Texts, Vocabulary
from profiles.core.words import phrase_of, share_a_word

FILLER = [
    "garden",
    "window",
    "bottle",
    "carpet",
    "pencil",
    "ladder",
    "mirror",
    "button",
    "candle",
    "basket",
    "engine",
    "pillow",
]


def tail(chance):
    return ", ".join(chance.sample(FILLER, 2))


def texts(sentences, count, seed=0):
    """Documents of six sources, each with two of the sentences and a tail of its own."""
    chance = random.Random(seed)
    return [
        Text(
            f"source {n % 6}",
            "",
            " ".join(f"{one}, {tail(chance)}." for one in chance.sample(sentences, 2)),
        )
        for n in range(count)
    ]


def profile(documents, names=("Ada Quill",), method="information-gain", language="en"):
    peers = texts(["the harvest was late", "a bridge will close", "the choir sang"], 150, seed=1)
    study = Study(names, documents, len(peers), lambda numbers: [peers[n] for n in numbers], Vocabulary(language))
    return [word.label for word in study.words(method, "composed")]


@pytest.mark.parametrize(
    ("one", "other", "language"),
    [
        ("fired", "firing", "en"),
        ("won", "wins", "en"),
        ("Erdoğan", "Erdogan", "en"),
        ("Zelensky", "Zelenskyy", "en"),
        ("Hezbollah", "Hizbollah", "en"),
        ("Russia", "Russian", "en"),
        ("Argentina’s", "Argentine", "en"),
        ("antisemitic", "anti-Semitic", "en"),
        ("EU", "European Union", "en"),
        ("financiële", "financieel", "nl"),
        ("verkiezing", "Europese verkiezingen", "nl"),
    ],
)
def test_forms_of_one_word(one, other, language):
    assert share_a_word(phrase_of(one, language), phrase_of(other, language))


@pytest.mark.parametrize(("one", "other"), [("Iran", "Iraq"), ("war", "warning"), ("fraud trial", "free trade")])
def test_different_words(one, other):
    assert not share_a_word(phrase_of(one, "en"), phrase_of(other, "en"))


@pytest.mark.parametrize("method", METHODS)
def test_no_form_of_the_name_and_one_form_of_each_word(method):
    sentences = ["AQ fired the board", "Quill’s firing of the boards", "the Quillian merger", "Ada fires at the merger"]
    words = " ".join(profile(texts(sentences, 30), method=method)).lower()
    assert words.count("fir") == words.count("board") == words.count("merger") == 1
    assert not any(form in words for form in ("aq", "quill", "ada"))


def test_names_stay_whole_and_keep_their_accents():
    sentences = [
        "Quill and José María Núñez",
        "Quill at the Bank of Elbonia",
        "Quill is far-right",
        "Quill in New Harwick",
    ]
    assert {"José María Núñez", "Bank of Elbonia", "far-right", "New Harwick"} <= set(profile(texts(sentences, 30)))


def test_boilerplate_dates_and_a_sources_habits_are_left_out():
    def dressed(n, text):
        habit = f"Herald exclusive, {FILLER[n // 6]}." if n % 6 == 0 else ""
        return Text(text.source, "", f"{text.body}\nNewsletter {n}: https://a.example/item{n}\n{habit}")

    documents = texts(["Quill resigned on Monday", "Quill apologised in March"], 48)
    words = " ".join(profile([dressed(n, text) for n, text in enumerate(documents)])).lower()
    assert "resigned" in words and not any(w in words for w in ("monday", "march", "herald", "newsletter", "item"))


def test_short_words_in_a_text_of_capitals_are_no_acronyms():
    documents = texts(["Quill spoke on the ferry", "the tax of Quill was his idea"], 30)
    shouted = [Text(text.source, "", text.body.upper()) for text in documents]
    assert list(map(str.lower, profile(shouted))) == list(map(str.lower, profile(documents)))


def test_dutch():
    sentences = ["Quill wint de verkiezingen", "de verkiezing van Quill in België", "Quill won met financiële steun"]
    words = " ".join(profile(texts(sentences, 30), language="nl"))
    assert words.count("verkiezing") == 1 and "België" in words and "financiële steun" in words


@pytest.mark.parametrize("method", METHODS)
def test_a_test_fold_does_not_leak_into_selection(method):
    documents = [
        *texts(["Quill resigned", "Quill apologised", "Quill left"], 30),
        *texts(["it rained", "it snowed"], 90),
    ]
    before = Trial(Texts(documents, ["Quill"], Vocabulary()), 30, {})
    for n in np.flatnonzero(~before.folds[0] & before.positive):
        documents[n] = Text(documents[n].source, "", f"Quill bought a purple zeppelin, {FILLER[n % 12]}.")
    after = Trial(Texts(documents, ["Quill"], Vocabulary()), 30, {})
    assert after.selection(method, "composed", 0) == before.selection(method, "composed", 0)
    assert after.f1(method, "composed", 0) == 0 < before.f1(method, "composed", 0)


@given(st.lists(st.text("aB -.’é1\n", max_size=30), min_size=1, max_size=6))
def test_any_word_grows_into_a_phrase_that_occurs(bodies):
    found = Texts([Text(str(n), body, body) for n, body in enumerate(bodies * 3)], ["Ba"], Vocabulary())
    for key in found.keys[1:]:
        grown = whole_phrase((key,), found, np.ones(found.size, bool))
        assert key in grown and found.holding(grown).any()


@settings(max_examples=15)
@given(st.lists(st.text("ab -.é😀", max_size=20), min_size=15, max_size=20), st.sampled_from(list(WORD_TYPES)))
def test_odd_texts_give_distinct_words_or_none(bodies, word_type):
    documents = [Text("one source", "", body) for body in bodies]
    study = Study(["?"], documents[:5], len(bodies) - 5, lambda rows: [documents[5 + n] for n in rows], Vocabulary())
    labels = [word.label for word in study.words("information-gain", word_type)]
    assert len(set(labels)) == len(labels) and 0 <= study.scores("ripper", word_type).stability <= 1
