from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st

from tests.pages import story_about
from wotd.core.query import BadQuery, Node, holds, parse, wanted
from wotd.ingest import Record
from wotd.ingest.store import store
from wotd.models import Cluster, Document, Rule, Source, Story
from wotd.models.fulltext import index_new_documents
from wotd.queries import articles, search, terms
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


def test_a_source_is_found_in_any_case(db):
    source = Source.objects.create(name="Вести (24)")
    assert list(search.sources_named("вести (")) == [source]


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
    assert "Okonski" in stories("harbour")[0].headline
    assert terms.suggestions("okon", 5)[0].term == terms.suggestions("Marta O", 5)[0].term == "Marta Okonski"
    assert not terms.suggestions("konski", 5)
    Rule.objects.create(action=Rule.Action.HIDE, key="Marta-Okonski")
    assert "Marta Okonski" not in [each.term for each in terms.suggestions("okon", 5)]


def stories(text, **filters):
    asked = Search(text, **filters)
    return asked.stories(asked.hits(100), 3)


def test_a_story_is_found_by_the_name_that_an_editor_gave_it(client, news):
    cluster = story_about("Lindqvist")
    Story.objects.filter(pk=cluster.story_id).update(name="The Šiška Affairs")
    last = Cluster.objects.filter(story=cluster.story_id).latest("run__day_id").run.day_id
    for text in ("siska", '"šiška affair"', "affair -volcano", "volcano OR siska"):
        assert [(story.name, story.day) for story in stories(text)[:1]] == [("The Šiška Affairs", last)]
    assert stories("siska", last=news[2], category=cluster.category.slug, source="example")[0].pk == cluster.pk
    assert not stories("siska -affairs") + stories('"affair siska"') + stories("sis")
    assert not stories("siska", category="health") + stories("siska", source="nobody")
    assert f"/story/{cluster.slug}/" in client.get("/search/?q=siska").text


def stored(titles):
    time = datetime(2024, 3, 4, tzinfo=UTC)
    store([Record(title=title, text="", published=time, source="a.example") for title in titles])
    index_new_documents()


def matching(text):
    return set(search.matching(Document.objects.all(), text).values_list("title", flat=True))


def test_both_databases_split_and_keep_words_alike(db):
    titles = ["WHO opens an office", "Talks on Norland/Estmark resume", "Okonski’s co-driver quits", "Rain on 9/11"]
    stored(titles)
    for text, title in {"who": 0, '"an office"': 0, "estmark": 1, "okonski": 2, '"co driver"': 2, "9/11": 3}.items():
        assert matching(text) == {titles[title]}, text
    assert not matching('"the who"')


def test_a_long_text_of_distinct_words_can_be_indexed(db):
    syllables = [chr(0xAC01 + 28 * n) for n in range(399)]
    words = ["-".join([a + b] * 2) for a in syllables for b in syllables][:20_000]
    store([Record(title="Long", text=" ".join(words), published=datetime(2024, 3, 4, tzinfo=UTC), source="a")])
    index_new_documents()
    assert matching(words[500]) == {"Long"}


UNQUOTED = str.maketrans("", "", '"“”„«»')
WORDS = ["ash", "elm", "the"]
queries = st.recursive(
    st.sampled_from([*WORDS, '"ash elm"', "oak"]),
    lambda inner: (
        inner.map("NOT {}".format) | st.builds("({} {} {})".format, inner, st.sampled_from(["AND", "OR"]), inner)
    ),
    max_leaves=8,
)


def test_the_database_agrees_with_plain_logic(db):
    titles = {" ".join(["news", *words]) for n in range(4) for words in permutations(WORDS, n)}
    stored(sorted(titles))

    @settings(max_examples=200)
    @given(queries)
    @example("ash OR NOT elm")
    @example("ash " + "OR -(elm " * 9)
    @example("ash " + "NOT " * 38 + "elm")
    def check(text):
        try:
            query = parse(text)
        except BadQuery:
            reject()
        assert matching(text) == {title for title in titles if holds(query, title.__contains__)}

    check()


def test_no_text_is_taken_for_the_databases_own_syntax(db):
    stored(["ash elm"])

    @settings(max_examples=200)
    @given(st.text() | st.text("ash '\"\\*^:&|!<->(){}+,%\u0301\u00aa\u00b2\u2160 ", max_size=12))
    @example("\u00aa")
    def check(text):
        with suppress(BadQuery):
            assert matching(f'ash OR "{text.translate(UNQUOTED)}"') == {"ash elm"}
            matching(text)

    check()


def test_older_days_are_searched_until_there_are_enough(run_stale):
    ages = [0, 1, 5, 20, 40, 100, 900]
    times = [datetime(2024, 3, 4, tzinfo=UTC) - timedelta(days=age) for age in ages]
    store(
        [
            Record(title=f"The ferry is late, says report {time:%j}", text="", published=time, source="a")
            for time in times
        ]
    )
    run_stale()
    for limit in range(1, 9):
        assert [each.published for each in articles.by_id([hit.pk for hit in Search("ferry").hits(limit)])] == times[
            :limit
        ]
