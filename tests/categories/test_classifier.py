import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.categories.texts import LABELS, NEWS, NINE, TEXTS, ZORVEX, corpus
from wotd.core.categories import METHODS, agreement, classify
from wotd.core.vectors import embed

FOOD = ["We ate noodles and dumplings for lunch", "The chef roasts the lamb with garlic and serves it with potatoes"]


def without(*slugs):
    return {slug: [] for slug in NINE if slug not in slugs}


def guessed(texts, categories=NINE, taught=(), **options):
    language = options.get("language", "en")
    examples, labels = [text for text, _ in taught], [label for _, label in taught]
    return classify(corpus(texts, language), categories, corpus(examples, language), labels, **options).categories


def test_the_nine_categories_work_with_no_labels():
    assert guessed(TEXTS) == LABELS


def test_a_document_alone_is_filed_as_well():
    assert [guessed([text])[0] for text in TEXTS] == LABELS


def test_a_day_of_one_topic_stays_in_it():
    assert guessed(NEWS["sports"] * 20) == ["sports"] * 60


def test_a_clear_item_stands_out_on_a_day_of_another_topic():
    assert guessed(NEWS["sports"] * 100 + NEWS["science"][:1])[-1] == "science"


def test_diary_talk_is_off_topic():
    assert guessed(["I felt so tired and bored today, so I took a nap and called my mum"]) == ["other"]


@pytest.mark.parametrize("method", METHODS)
def test_documents_with_no_words(method):
    assert guessed([], method=method) == []
    guesses = classify(corpus(["", "and the of", TEXTS[0]]), NINE, method=method)
    assert guesses.categories == ["other", "other", "politics"]
    assert guesses.confidence[:2].tolist() == [0, 0]
    assert guesses.evidence[:2] == ["", ""]


def test_a_clear_text_is_surer_than_a_vague_one_and_names_its_reasons():
    guesses = classify(corpus([NEWS["sports"][0], "A look at what comes next"]), NINE)
    assert guesses.confidence[0] > 0.9
    assert guesses.confidence[1] < 0.5
    assert {"striker", "league"} <= set(guesses.evidence[0].split(", "))


def test_an_unknown_name_takes_its_category_from_the_rest_of_the_day():
    bare = "What next for Zorvex and Quillon?"
    assert guessed([*TEXTS, *ZORVEX, bare])[-1] == "technology"
    sporting = [f"Zorvex beat Quillon: {text}" for text in NEWS["sports"]]
    assert guessed([*TEXTS, *sporting, bare])[-1] == "sports"


def test_seed_words_start_a_category_and_reach_words_they_do_not_name():
    found = guessed(TEXTS + FOOD, NINE | {"food": ["Recipes", "restaurant", "cooking", "meals"]})
    assert found[-2:] == ["food", "food"]
    assert found[:24] == LABELS[:24]


def test_a_narrow_category_is_not_swallowed_by_a_broad_one():
    cricket = "The batsman hits a century before the bowler takes five wickets"
    found = guessed([*TEXTS * 10, cricket], NINE | {"cricket": ["cricket", "wicket"]})
    assert found == [*LABELS * 10, "cricket"]


def test_a_seed_may_be_a_word_that_has_no_vector():
    assert guessed(TEXTS + ZORVEX, NINE | {"us": ["Zorvex", "Quillon"]}) == LABELS + ["us"] * 5


def test_a_category_with_nothing_to_go_by_takes_nothing():
    assert guessed(TEXTS, NINE | {"new": [], "odd": ["the", "?!"]}) == LABELS


def test_a_merged_category_passes_its_documents_on():
    found = guessed(TEXTS, without("sports"), merged={"sports": "entertainment"})
    assert found == ["entertainment" if label == "sports" else label for label in LABELS]


def test_a_retired_category_leaves_its_documents_to_other_or_to_a_close_second():
    assert set(guessed(NEWS["sports"], without("sports"))) == {"other"}
    assert guessed(["A judge hears the senator's lawsuit over the election"], without("legal")) == ["politics"]


def test_food_against_everything_else():
    assert guessed(TEXTS[:24] + FOOD, {"food": ["food", "cooking"], "other": []}) == ["other"] * 24 + ["food"] * 2


def test_two_relabels_move_their_story_and_nothing_else():
    assert guessed(TEXTS + ZORVEX) == LABELS + ["technology"] * 5
    found = guessed(TEXTS + ZORVEX, taught=[(text, "economy") for text in ZORVEX[3:]])
    assert found == LABELS + ["economy"] * 5


def test_labels_alone_start_a_category():
    taught = [(text, "food") for text in [*FOOD, "A recipe for soup with onions", "Bake the pasta with cheese"]]
    found = guessed([*TEXTS[:24], "Fry the chicken with garlic and onions for lunch"], NINE | {"food": []}, taught)
    assert found == [*LABELS[:24], "food"]


def test_labels_for_a_broad_added_category_claim_all_of_its_kind():
    others = ["The golfer wins the championship", "The rugby team loses the cup final", "The boxer defends his title"]
    taught = [(text, "sport") for text in [*others, "The club signs a player", "The league season opens with a win"]]
    assert guessed(TEXTS, NINE | {"sport": []}, taught) == ["sport" if slug == "sports" else slug for slug in LABELS]


@pytest.mark.parametrize("copies", [1, 400])
def test_labels_for_one_category_leave_the_others_alone(copies):
    assert guessed(TEXTS, taught=[(text, "economy") for text in NEWS["economy"]] * copies) == LABELS


def test_a_wrong_label_is_outvoted():
    taught = [(text, "technology") for text in ZORVEX[:3]] + [(ZORVEX[3], "sports")]
    assert guessed(TEXTS + ZORVEX[4:], taught=taught) == [*LABELS, "technology"]


def test_labels_of_unknown_categories_and_empty_examples_are_ignored():
    assert guessed(TEXTS, taught=[(TEXTS[0], "gone"), ("", "sports")]) == LABELS


def test_dutch_starts_from_its_seed_words_and_their_compounds():
    texts = {
        "De trainer is blij met de doelpunten in de wedstrijd": "sports",
        "De voetbalvereniging heeft een nieuw veld gekregen": "sports",
        "De politie heeft twee verdachten van de overval opgepakt": "legal",
        "Het kabinet en de oppositie zijn het niet eens over de verkiezingen": "politics",
        "Het is een mooie dag voor een wandeling door het bos": "other",
    }
    assert guessed(list(texts), language="nl") == list(texts.values())


def test_a_language_with_no_seeds_learns_from_labels():
    texts = ["La squadra ha vinto la partita con un gol", "Il governo ha perso il voto in parlamento"]
    taught = [("Un gol decide la partita della squadra", "sports"), ("Il parlamento sfida il governo", "politics")]
    assert guessed(texts, language="it") == ["other", "other"]
    assert guessed(texts, taught=taught, language="it") == ["sports", "politics"]


def test_with_no_shipped_model_one_labelled_category_does_not_take_the_rest():
    sport = [f"La squadra ha vinto la partita con {goals} gol" for goals in ("due", "tre", "quattro")] * 10
    taught = [(text, "sports") for text in sport[:2]]
    found = guessed([*sport, "Il governo ha perso il voto in parlamento"], taught=taught, language="it")
    assert found == ["sports"] * 30 + ["other"]


@given(
    rows=st.lists(st.sampled_from([*TEXTS, *ZORVEX, ""]), max_size=12),
    taught=st.lists(st.tuples(st.sampled_from([*TEXTS, ""]), st.sampled_from([*NINE, "food"])), max_size=5),
    slugs=st.sets(st.sampled_from([*NINE, "food"]), min_size=1),
    method=st.sampled_from(list(METHODS)),
)
@pytest.mark.filterwarnings("error")
def test_any_mix_gives_valid_guesses_whatever_the_order(rows, taught, slugs, method):
    def run(step):
        texts, labels = [text for text, _ in taught[::step]], [label for _, label in taught[::step]]
        categories = {slug: ["cake"] if slug == "food" else [] for slug in sorted(slugs)[::step]}
        guesses = classify(corpus(rows[::step]), categories, corpus(texts), labels, method=method)
        return list(zip(guesses.categories, guesses.confidence.tolist(), guesses.evidence, strict=True))[::step]

    assert run(1) == run(-1)
    assert all(slug in slugs and 0 <= confidence <= 1 for slug, confidence, _ in run(1))


def test_agreement_is_measured_on_labels_that_were_held_out():
    assert agreement(NINE, corpus(TEXTS), LABELS) == (27, 27)
    assert agreement(NINE, corpus(TEXTS), ["sports", *LABELS[1:]], [True] * 2 + [False] * 25) == (1, 2)
    assert agreement(NINE, corpus([]), []) == (0, 0)


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="choose from starter, bayes"):
        classify(corpus(TEXTS), NINE, method="magic")
    with pytest.raises(ValueError, match="no category"):
        classify(corpus(TEXTS), {})
    with pytest.raises(ValueError, match="27 examples but 1 labels"):
        classify(corpus(TEXTS), NINE, corpus(TEXTS), ["sports"])


def test_the_default_path_imports_no_heavy_library():
    code = """
import sys
from tests.categories.texts import NINE, TEXTS, corpus
from wotd.core.categories import classify
classify(corpus(TEXTS), NINE | {"food": ["food"]})
print([name for name in ("sklearn", "nltk", "scipy.optimize") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_texts_that_share_no_word_are_near_if_they_mean_the_same():
    rows = embed(
        corpus(["The physician treats an illness", "A doctor cures the disease", "Bond yields rise", ""]).words
    )
    assert np.linalg.norm(rows, axis=1) == pytest.approx([1, 1, 1, 0], abs=1e-5)
    assert rows[0] @ rows[1] > 0.6
    assert rows[0] @ rows[2] < 0.2
