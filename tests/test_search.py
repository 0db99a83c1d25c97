from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wotd.core.query import BadQuery, Node, parse, wanted
from wotd.ingest import Record
from wotd.ingest.store import store
from wotd.models import Document, Rule
from wotd.queries import articles, search
from wotd.queries.search import Search


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("tax", "tax"),
        ('"harbour tax"', "harbour tax"),
        ("“harbour tax", "harbour tax"),
        ("a b OR c", Node("OR", [Node("AND", ["a", "b"]), "c"])),
        ("a AND (b OR c", Node("AND", ["a", Node("OR", ["b", "c"])])),
        ("a -b NOT c", Node("AND", ["a", Node("NOT", ["b"]), Node("NOT", ["c"])])),
        ("al-Shifa - AT&T or", Node("AND", ["al-Shifa", "AT&T", "or"])),
    ],
)
def test_a_query_is_read_as_typed(text, query):
    assert parse(text) == query


@pytest.mark.parametrize("text", ["", "a OR", "AND a", "NOT a", "a)", "'", "(" * 200, "a " * 200])
def test_an_unreadable_query_says_why(text):
    with pytest.raises(BadQuery, match=r"\.$"):
        parse(text)


@given(st.lists(st.sampled_from(["a", "b", "AND", "OR", "NOT", "(", ")", '"', "-", " ", " ", "\0", "é"])).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        phrases = wanted(parse(text))
    except BadQuery:
        return
    assert phrases
    assert not any(set(phrase) & {'"', "\0"} for phrase in phrases)


def found(text, **filters):
    return articles.by_id([hit.pk for hit in Search(text, **filters).hits(100)])


def titles(text, **filters):
    return [article.title for article in found(text, **filters)]


def test_operators_and_phrases(news):
    tax, renn = set(titles('"harbour tax"')), set(titles("Renn"))
    assert len(renn) == 6
    assert not titles('"tax harbour"')
    assert set(titles('"harbour tax" OR Renn')) == tax | renn
    assert set(titles("okonski NOT topples")) == {title for title in tax if "topples" not in title}
    assert set(titles("the volcanoes")) == set(titles("volcano")) != set()


def test_filters_and_order(news):
    hits = found("Lindqvist")
    assert [hit.published for hit in hits] == sorted((hit.published for hit in hits), reverse=True)
    assert {hit.day for hit in found("volcano")} == {news[0], news[3]}
    assert {hit.day for hit in found("Lindqvist", first=news[2], last=news[2])} == {news[2]}
    assert {hit.source for hit in found("Lindqvist", source="ledger.example")} == {"ledger.example"}
    assert found("Lindqvist", source="Ledger") == found("Lindqvist", source="ledger.example")
    assert titles("marathon", category="sports")
    assert not titles("marathon", category="health")


def test_the_index_follows_edits(run_stale):
    def add(title):
        time = datetime(2024, 3, 4, tzinfo=UTC)
        store([Record(title=title, text="", published=time, url="https://a.example/1", source="a.example")])
        run_stale()

    add("The café by the river opens again")
    assert titles("cafe")
    add("The bakery by the river opens again")
    assert titles("bakery")
    assert not search.matching(Document.objects.all(), "cafe")


def test_stories_and_terms_are_found(news):
    assert "Okonski" in search.stories(Search("harbour").hits(100), 3)[0].headline
    assert search.terms("okon", 5)[0].label == "Marta Okonski"
    Rule.objects.create(action=Rule.Action.HIDE, key="Marta-Okonski")
    assert "Marta Okonski" not in [term.label for term in search.terms("okon", 5)]
