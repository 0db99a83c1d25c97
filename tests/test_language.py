"""Reading single documents: sentences, keys, the tagger and the language filter."""

import json
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from wotd.core.keys import MAX_LENGTH, name_key, word_key
from wotd.core.kinds import Kind
from wotd.core.language import analyse, build_corpus, describe, unpack
from wotd.core.sentences import sentences

PIECES = ["Anna Berg", "the", "harbour tax", "U.S.", "café", "of", "'s", "-", " - ", ". ", "\n", "\t", "\x00", "\ud800"]
PIECES += ["9/11", "&", ":)", "Mr.", "NATO", "żółw", "東京", "http://x.example/a", "(Reuters)", "|", ",", "&amp;"]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=14).map(" ".join)


def mentions(text, title="", language="en"):
    found = unpack([analysis.packed for analysis in analyse([(title, text)], language)])
    return [(found.spellings[form], Kind(found.kinds[form])) for form in found.form if found.spellings[form]]


def spellings(*args, **kwargs):
    return [spelling for spelling, _ in mentions(*args, **kwargs)]


def names(*args, **kwargs):
    return [spelling for spelling, kind in mentions(*args, **kwargs) if kind >= Kind.PERSON]


@pytest.mark.parametrize(
    "parts",
    [
        ["Dr. Ann J. Moss left the U.S. Senate.", "She was No. 1."],
        ["He moved to the U.S.", "The rest stayed."],
        ['"Is it over?" she asked.', '"Yes."', "It cost $3.50."],
        ["so tired today.", "going to bed!!", "bye"],
    ],
)
def test_sentences(parts):
    assert sentences(" ".join(parts)) == parts


def test_a_line_ends_a_sentence_without_a_stop():
    assert sentences("went shopping\n\nbought nothing") == ["went shopping", "bought nothing"]


@given(TEXT)
def test_splitting_loses_nothing_but_spaces(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Sam Altman’s", "Sam-Altman"),
        ("U.S.", "Us"),
        ("Recep Tayyip Erdoğan", "Recep-Tayyip-Erdogan"),
        ("Wałęsa", "Walesa"),
        ("O'Neill", "Oneill"),
        ("9/11", "9~11"),
        ("C++", "C++"),
        ("GPT-3.5", "Gpt-3.5"),
        ("Новый год", "Новый-Год"),
    ],
)
def test_name_keys(text, key):
    assert name_key(text) == key
    assert word_key(text) == key.lower()


@given(TEXT | st.text(min_size=150))
def test_a_key_can_stand_in_an_address(text):
    for key in (name_key(text), word_key(text)):
        assert len(key) <= MAX_LENGTH
        assert not any(c.isspace() or c in "/?%" for c in key)


def test_word_classes_phrases_and_typed_names():
    assert mentions("Helen Marsh told Microsoft that angry farmers blocked the roads near Lisbon.") == [
        ("Helen Marsh", Kind.PERSON),
        ("Microsoft", Kind.ORGANISATION),
        ("angry", Kind.ADJECTIVE),
        ("angry farmers", Kind.PHRASE),
        ("farmers", Kind.NOUN),
        ("blocked", Kind.VERB),
        ("roads", Kind.NOUN),
        ("Lisbon", Kind.PLACE),
    ]


@pytest.mark.parametrize(
    "name",
    [
        "the Bank of England",
        "the Centers for Disease Control and Prevention",
        "the Department of Housing and Urban Development",
        "Jean-Claude Juncker",
        "Ursula von der Leyen",
        "Theresa May",
        "King Charles",
        "Black Friday",
        "St Patrick's Day",
        "9/11",
        "COP28",
    ],
)
def test_names_stay_whole(name):
    assert names(f"On Tuesday they wrote about {name} again.") == [name.removeprefix("the ")]


def test_titles_and_company_endings_come_off():
    assert names("President Helen Marsh met Dr. Omar Reyes at Boeing Inc. in March.") == [
        "Helen Marsh",
        "Omar Reyes",
        "Boeing",
    ]


def test_a_hyphen_parts_names_but_not_compounds():
    found = spellings("Far-right parties argued about the Israel-Hamas war.")
    assert {"far-right parties", "Israel", "Hamas", "Israel-Hamas war"} <= set(found)


@pytest.mark.parametrize("case", [str, str.title, str.upper])
def test_a_headline_reads_the_same_in_any_case(case):
    found = mentions("", title=case("Angela Merkel rejects new travel ban"))
    assert [text.title() for text, kind in found if kind >= Kind.PERSON] == ["Angela Merkel"]
    assert ("travel ban", Kind.PHRASE) in found


def test_informal_text():
    text = "omg went to boston today :) the pizza was AMAZING lol\nmail joe@example.com or see www.example.com/a ;-)"
    assert set(spellings(text)) == {"boston", "pizza", "amazing", "mail"}
    assert names(text) == ["boston"]


@pytest.mark.parametrize(
    "text",
    [
        "LONDON (Reuters) - Prices rose.",
        "MOSCOW, March 1. /TASS/. Prices rose.",
        "By Jane Moss and Tom Reed\nPrices rose.",
        "Prices rose. Photo: Jane Moss",
        "Prices rose (Jane Moss/Getty Images)",
        "Prices rose 4.5% on Tuesday, 3 March.",
    ],
)
def test_bylines_datelines_credits_and_dates_are_no_terms(text):
    assert [word.lower() for word in spellings(text)] == ["prices", "rose"]


def test_tails_are_sentences_of_their_own():
    texts = [
        ("Ferry sinks - Harbour Post", "Nobody died Continue reading..."),
        ("Tax cut - Harbour Post", "Continue reading..."),
    ]
    found = unpack([analysis.packed for analysis in analyse(texts, "en")])
    assert found.sentence_position.tolist() == [0, 0, 1, 2, 0, 0, 1]
    assert found.sentence_fingerprint[[1, 3]].tolist() == found.sentence_fingerprint[[5, 6]].tolist()


@pytest.mark.parametrize(
    ("title", "language"),
    [
        ("Rząd nie zgodził się na nowy podatek od portów", "pl"),
        ("De regering wil geen nieuwe belasting voor de haven", "nl"),
        ("Правительство отклонило новый налог", "ru"),
        ("政府は新しい港湾税を拒否しました", "ja"),
        ("Ursula von der Leyen visits Kyiv", "en"),
        ("Rio de Janeiro floods", "en"),
        ("Erdoğan meets Orbán", "en"),
        ("Dam bursts", "en"),
        ("", "en"),
    ],
)
def test_language(title, language):
    (analysis,) = analyse([(title, "")], "en")
    assert analysis.language == language
    assert bool(len(unpack([analysis.packed]).form)) == (language == "en" and bool(title))


def test_a_foreign_sentence_adds_no_terms():
    english = "We had a picnic by the river with all of the neighbours. It was the end of the summer."
    assert mentions(f"{english} Ik heb daar een mooie fiets gekocht.") == mentions(english)


def test_dutch():
    text = "Volgens premier Mark Rutte komt Donny van de Beek maandagavond naar Utrecht voor de Europese verkiezingen."
    assert names(text, language="nl") == ["Mark Rutte", "Donny van de Beek", "Utrecht"]
    assert "Europese verkiezingen" in spellings(text, language="nl")
    assert not {"Volgens", "volgens", "maandagavond", "komt"} & set(spellings(text, language="nl"))


def test_french_elisions_come_off():
    text = "La France soutient l'Ukraine et la Côte d’Ivoire, qui n'a pas vu l'attaque."
    assert names(text, language="fr") == ["France", "Ukraine", "Côte d'Ivoire"]
    assert "attaque" in spellings(text, language="fr")
    assert not {"n'a", "l", "n"} & set(spellings(text, language="fr"))


def test_an_inflected_date_is_no_term():
    found = spellings("В пятницу, 17 ноября, правительство отклонило новый налог.", language="ru")
    assert "налог" in found
    assert not {"пятницу", "ноября"} & set(found)


def test_a_long_paragraph_without_spaces_is_not_english():
    assert analyse([("", "政府拒绝了新的港口税，部长们正在讨论明年的预算。" * 20)], "en")[0].language == "zh"


def test_a_snowball_language_needs_no_code():
    texts = [("", "El gobierno habló el lunes con Pedro Navarro."), ("", "Los gobiernos no quieren las huelgas.")]
    corpus = build_corpus(unpack([analysis.packed for analysis in analyse(texts, "es")]), language="es")
    counts = dict(zip(corpus.labels, corpus.terms.counts.sum(0).tolist(), strict=True))
    assert counts["gobierno"] == 2
    assert counts["Pedro Navarro"] == 1
    assert not {"el", "los", "lunes"} & counts.keys()


@given(st.lists(st.tuples(TEXT, TEXT), max_size=4), st.sampled_from(["en", "nl"]))
def test_any_document_reads_the_same_in_any_batch(texts, language):
    together = analyse(texts, language)
    assert together == [analyse([pair], language)[0] for pair in texts]
    corpus = build_corpus(unpack([analysis.packed for analysis in together]), language=language)
    assert len(corpus) == len(texts)
    assert all(corpus.labels)
    assert all(key and not set(key) & set(" /?%") for key in corpus.terms.keys)


def test_long_documents_read_the_same_in_any_batch():
    texts = [("Harbour Tax Fails", f"Helen Marsh lost vote number {n} in Lisbon on the tax. " * 70) for n in range(5)]
    assert analyse(texts, "en") == [analyse([pair], "en")[0] for pair in texts]


def test_english_needs_no_slow_library():
    code = "from wotd.core.language import *; import sys; analyse([('Ferry sinks', '')], 'en'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"nltk", "sklearn", "py3langid", "wordfreq", "simplemma", "django"} & set(loaded)


def test_describe_lists_bylines_too():
    (found,) = describe([("", "By Jane Moss\nPrices rose in Lisbon.")], "en")
    assert found.names == [("Jane Moss", Kind.PERSON), ("Lisbon", Kind.PLACE)]


def test_the_command_analyses_every_language_and_needs_no_dates(tmp_path, capsys):
    path = tmp_path / "news.jsonl"
    rows = [
        {"id": "a", "text": "Helen Marsh fought the harbour tax."},
        {"text": "Het is niet de zomer van Mark Rutte."},
    ]
    path.write_text(f"{json.dumps(rows[0])}\n{json.dumps(rows[1])}\n{{broken\n")
    call_command("analyse", str(path))
    out, err = capsys.readouterr()
    assert list(map(json.loads, out.splitlines())) == [
        {"id": "a", "language": "en", "phrases": ["harbour tax"], "names": [{"text": "Helen Marsh", "type": "person"}]},
        {"id": "2", "language": "nl", "phrases": [], "names": [{"text": "Mark Rutte", "type": "person"}]},
    ]
    assert "line 3" in err


def test_the_command_says_when_it_guesses_an_encoding(tmp_path, capsys):
    (path := tmp_path / "old.csv").write_bytes("title\nThe mayor met Jiří Dvořák on the quay\n".encode("cp1250"))
    call_command("analyse", path)
    assert "--encoding" in capsys.readouterr().err
    call_command("analyse", path, "--encoding", "cp1250")
    assert json.loads(capsys.readouterr().out)["names"][0]["text"] == "Jiří Dvořák"


def test_the_command_names_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match="absent"):
        call_command("analyse", str(tmp_path / "absent.jsonl"))


def test_a_name_that_ends_in_a_possessive_keeps_it():
    text = "She ate at McDonald’s on Monday. Ronald McDonald's house is big, and Biden's plan failed."
    assert names(text) == ["McDonald's", "Ronald McDonald", "Biden"]


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_an_aggregators_links_and_scores_are_not_news(gap):
    lines = ["Article URL: https://a.example/b", "Comments URL: https://c.example/d", "Points: 28", "# Comments: 5"]
    assert spellings(gap.join(lines), title="The ferry") == ["ferry"]
