"""What a day's documents decide together: one term per thing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wotd.core.kinds import Kind
from wotd.core.language import analyse, build_corpus, unpack
from wotd.core.language.usual import news_rates

BIDENS = [
    "President Joe Biden signed the budget at the White House. Biden praised the budget.",
    "Joe Biden defended the budget in a speech.",
    "Hunter Biden appeared in court on gun charges. Biden denied the charges.",
    "Lawyers for Hunter Biden asked the judge to drop the gun charges.",
    "Voters blame Biden for the budget.",
    "A judge told Biden that the gun charges stand.",
]


def day(*texts, language="en", **decisions):
    pairs = [text if isinstance(text, tuple) else ("", text) for text in texts]
    return build_corpus(unpack([a.packed for a in analyse(pairs, language)]), language=language, **decisions)


def documents(corpus, key):
    return corpus.terms.counts[:, [corpus.terms.keys.index(key)]].nonzero()[0].tolist()


def label(corpus, key):
    return corpus.labels[corpus.terms.keys.index(key)]


@pytest.mark.parametrize("texts", [[], [""], ["", "the"]])
def test_a_day_without_terms(texts):
    corpus = day(*texts)
    assert (len(corpus), corpus.terms.keys, corpus.words.keys) == (len(texts), [], [])


def test_inflections_merge_under_the_commonest_spelling():
    corpus = day("They freed the hostages.", "The hostages’ families wept.", "One hostage died.", "Fish are dying.")
    assert (documents(corpus, "hostage"), label(corpus, "hostage")) == ([0, 1, 2], "hostages")
    assert documents(corpus, "die") == [2, 3]


def test_accents_possessives_and_dots_merge():
    corpus = day("They met Pedro Sánchez in the U.S. again.", "It was Pedro Sanchez’s idea to leave the United States.")
    assert documents(corpus, "Pedro-Sanchez") == documents(corpus, "United-States") == [0, 1]


def test_a_sub_phrase_counts_only_if_seen_whole():
    longer = "They fought the harbour tax increase."
    assert "harbour-tax" not in day(longer).terms.keys
    corpus = day(longer, "Nobody likes the harbour tax.")
    assert documents(corpus, "harbour-tax") == [0, 1]
    assert "tax-increase" not in corpus.terms.keys


def test_a_sub_phrase_does_not_cut_a_name_or_a_hyphen():
    corpus = day("They fear the Israel-Hamas war.", "They fear the Hamas war.")
    assert (documents(corpus, "israel-hamas-war"), documents(corpus, "hamas-war")) == ([0], [1])


def test_a_title_is_a_word_but_not_a_term():
    corpus = day("Prime Minister Helen Marsh resigned.")
    assert corpus.terms.keys == ["Helen-Marsh", "resign"]
    assert "minister" in corpus.words.keys


def test_a_surname_joins_its_full_name():
    corpus = day(
        "Henry Kissinger, the diplomat, has died. Mr Kissinger was 100.",
        "The world remembers Henry Kissinger.",
        ("Tributes pour in for Kissinger", ""),
    )
    term = corpus.terms.keys.index("Henry-Kissinger")
    assert documents(corpus, "Henry-Kissinger") == [0, 1, 2]
    assert (corpus.labels[term], corpus.kinds[term]) == ("Henry Kissinger", Kind.PERSON)
    assert corpus.spellings[term].split("\t") == ["Henry Kissinger", "Kissinger"]


def test_initials_join_a_person_only_where_both_are_used():
    speech = "Alexandria Ocasio-Cortez spoke on Monday."
    together = day(f"{speech} Critics say AOC is wrong.")
    assert "AOC" in together.spellings[together.terms.find("Alexandria-Ocasio-Cortez")]
    apart = day(speech, "The new monitor from AOC is cheap.")
    assert documents(apart, "Aoc") == [1]
    assert documents(day("Diaries of Sarah Anne Miller were found, said her son Sam."), "Sam") == [0]


def test_each_document_chooses_its_own_biden():
    corpus = day(*BIDENS)
    assert documents(corpus, "Joe-Biden") == [0, 1, 4]
    assert documents(corpus, "Hunter-Biden") == [2, 3, 5]


def test_a_surname_stays_alone_without_support():
    corpus = day("Anna Smith won the marathon.", "The bakery belongs to Mr Smith.")
    assert documents(corpus, "Smith") == [1]


def test_case_keeps_things_apart():
    corpus = day("She gave us an apple from the garden.", "Shares in Apple fell in the US.")
    assert documents(corpus, "apple") == [0]
    assert documents(corpus, "Apple") == documents(corpus, "United-States") == [1]


def test_a_known_name_is_found_in_lower_case():
    corpus = day("They flew to Zarnovia on holiday.", "Floods hit Zarnovia again.", "We all love our little zarnovia.")
    assert (documents(corpus, "Zarnovia"), label(corpus, "Zarnovia")) == ([0, 1, 2], "Zarnovia")


def test_capitals_win_a_phrase():
    corpus = day("He appealed to the Supreme Court.", "She lost at the supreme court.", "It went to the supreme court.")
    assert (documents(corpus, "Supreme-Court"), label(corpus, "Supreme-Court")) == ([0, 1, 2], "Supreme Court")


def test_an_acronym_joins_the_name_that_it_is_used_with():
    corpus = day("The World Health Organization (WHO) issued a warning.", "Doctors wrote to the WHO.")
    assert documents(corpus, "Who") == [0, 1]
    assert "World-Health-Organization" not in corpus.terms.keys


def test_a_sequel_is_one_name_however_it_is_numbered():
    corpus = day(
        "Critics praised Grand Theft Auto IV on Monday.",
        "Fans queued for Grand Theft Auto 4 in the rain. They bought GTA 4 at midnight.",
        "Shops ran out of Grand Theft Auto 4 by noon.",
    )
    assert [key for key in corpus.terms.keys if key[0] == "G"] == ["Grand-Theft-Auto-4"]


def test_figures_and_weekdays_are_words_but_not_terms():
    corpus = day("The storm killed 48 people on Tuesday.")
    assert {"48", "tuesday", "storm"} <= set(corpus.words.keys)
    assert corpus.terms.keys == ["kill", "people", "storm"]


def test_titles_and_leads_are_counted_apart():
    terms = day(("Ferry sinks", "The ferry was old. It leaked. The ferry had no radio.")).terms
    ferry = terms.keys.index("ferry")
    assert (terms.titles[0, ferry], terms.leads[0, ferry], terms.counts[0, ferry]) == (1, 2, 3)


def test_editors_decisions():
    assert documents(day(*BIDENS, apart={"Biden"}), "Biden") == [0, 2, 4, 5]
    assert documents(day(*BIDENS, aliases={"Biden": "Joe-Biden"}), "Joe-Biden") == [0, 1, 2, 4, 5]
    stopped = day(*BIDENS, stop={"budget", "Joe-Biden"})
    assert not {"budget", "Joe-Biden", "Biden"} & {*stopped.terms.keys, *stopped.words.keys}


def test_merges_follow_chains_and_survive_loops():
    chained = day(*BIDENS, aliases={"judge": "lawyer", "lawyer": "court"})
    assert (documents(chained, "court"), label(chained, "court")) == ([2, 3, 5], "court")
    assert documents(day(*BIDENS, aliases={"judge": "court", "court": "judge"}), "court") == [2, 3, 5]


def test_dropped_mentions_leave_no_terms():
    mentions = unpack([a.packed for a in analyse([("Ferry sinks", "The harbour closed.")], "en")])
    corpus = build_corpus(mentions.where(mentions.sentence_position[mentions.sentence] > 0))
    assert corpus.terms.keys == corpus.words.keys == ["close", "harbour"]


@given(st.permutations(range(len(BIDENS))))
def test_row_order_does_not_matter(order):
    first, second = day(*BIDENS), day(*(BIDENS[i] for i in order))
    assert (first.terms.keys, first.labels, first.spellings) == (second.terms.keys, second.labels, second.spellings)
    assert (first.kinds == second.kinds).all()
    assert (first.terms.counts[order] != second.terms.counts).nnz == 0


def test_dutch_names_and_stems():
    corpus = day(
        "De verkiezingen zijn gewonnen door Femke Dijkhof. Dijkhof is blij.",
        "Na de verkiezing ging het feest bij Dijkhof door.",
        "Het was rustig bij de verkiezingen.",
        language="nl",
    )
    assert documents(corpus, "Femke-Dijkhof") == [0, 1]
    assert documents(corpus, corpus.terms.keys[corpus.labels.index("verkiezingen")]) == [0, 1, 2]


def test_news_rates_rank_the_usual_above_the_rare():
    attack, harbour, unknown = news_rates(["attack", "harbour", "Zarnovia"])
    assert attack > harbour > unknown > 0


def test_a_dutch_club_or_nationality_is_no_part_of_a_name():
    corpus = day(
        "Gisteren scoorde Berardi van Sassuolo twee keer.",
        "De wedstrijd tegen Sassuolo eindigde gelijk.",
        "Na de rit sprak Michiel Elijzen van Team Sunweb met de Duitser Philipp Kohlschreiber.",
        language="nl",
    )
    assert {"Sassuolo", "Michiel Elijzen", "Team Sunweb", "Philipp Kohlschreiber"} <= set(corpus.labels)
