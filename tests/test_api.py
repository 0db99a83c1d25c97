import csv
import io
import json
import re
from unittest.mock import Mock

import feedparser
import pytest
from django.core.management import call_command

from tests.pages import story_about
from wotd.models import Address, Document, Rule, Story, Term
from wotd.models.version import invalidate_pages
from wotd.queries import exports
from wotd.tables import cell

DAY = "/api/v1/days/2024-03-06"


def items(client, path):
    response = client.get(path)
    assert response.status_code == 200, response.content
    return response.json()["items"]


def test_the_api_and_export_agree(client, news):
    for what in ("words", "stories", "tree", "entities"):
        printed = io.StringIO()
        call_command("export", what, "--day", "2024-03-06", stdout=printed)
        assert items(client, f"{DAY}/{what}?limit=1000") == json.loads(printed.getvalue()) != []


@pytest.mark.parametrize(
    "path",
    [
        *(f"{DAY}/{table}" for table in ("words", "stories", "tree", "entities", "articles?word=okonski", "coverage")),
        *(f"{DAY}/{table}" for table in ("companions?word=Marta-Okonski", "categories/politics/plot")),
        *(f"/api/v1/{table}" for table in ("days", "categories", "words", "words/volcano/picked", "terms?q=oko")),
        *(f"/api/v1/{table}" for table in ("history?words=volcano", "entities/Marta-Okonski/tone", "search?q=tax&to=")),
    ],
)
def test_each_table_is_also_csv(client, news, path):
    rows = items(client, path)
    address, _, query = path.partition("?")
    lines = list(csv.DictReader(io.StringIO(client.get(f"{address}.csv?{query}").content.decode("utf-8-sig"))))
    assert len(lines) == len(rows) > 0
    assert list(lines[0]) == list(rows[0])


def test_paging(client, news):
    whole = items(client, f"{DAY}/articles")
    assert client.get(f"{DAY}/articles?limit=2&offset=3").json() == {"items": whole[3:5], "count": len(whole)}


def test_history_has_zeros_but_no_rows_for_missing_days(client, news):
    rows = items(client, "/api/v1/history?words=Mount+Teral&from=2024-03-01&to=2024-03-09")
    assert [(row["day"], row["documents"]) for row in rows] == list(zip(map(str, news), [6, 0, 0, 8], strict=True))


@pytest.mark.parametrize(
    ("path", "status"),
    [("days/2024-01-01/words", 404), ("days/soon/words", 422), ("search?q=a+OR", 400), ("search?q=%00", 422)],
)
def test_refusals_are_json(client, news, path, status):
    response = client.get(f"/api/v1/{path}")
    assert (response.status_code, list(response.json())) == (status, ["detail"])


def test_a_spreadsheet_runs_no_cell():
    assert [cell(value) for value in ("=1+1", " @x", ["-a", "b"], -0.5)] == ["'=1+1", "' @x", "'-a; b", -0.5]


@pytest.mark.parametrize(
    ("path", "entries"),
    [
        ("/feed.atom", 4),
        ("/feeds/category/sports.atom", 1),
        ("/feeds/word/okonski.atom", 2),
        ("/feeds/search.atom?q=renn", 6),
    ],
)
def test_feeds_keep_text_as_text(client, news, path, entries):
    Document.objects.update(title="<script>alert(1)</script> Renn \x0b")
    feed = feedparser.parse(io.BytesIO(client.get(path).content), sanitize_html=False)
    assert (feed.version, feed.bozo) == ("atom10", False)
    assert len({entry.id for entry in feed.entries}) == len(feed.entries) >= entries
    assert not any("<script" in entry.summary for entry in feed.entries)


def test_a_story_can_be_followed(client, news):
    slug = next(row["id"] for row in items(client, f"{DAY}/stories") if "Lindqvist" in row["headline"])
    timeline = items(client, f"/api/v1/stories/{slug}/timeline")
    assert (
        len(feedparser.parse(io.BytesIO(client.get(f"/feeds/story/{slug}.atom").content)).entries) == len(timeline) == 3
    )


def test_a_storys_feed_has_the_editors_name(client, news):
    story = story_about("Lindqvist")
    Story.objects.filter(pk=story.story_id).update(name="The van recall")
    assert "<title>Word of the Day: The van recall</title>" in client.get(f"/feeds/story/{story.slug}.atom").text


def test_feeds_of_articles_with_no_title_or_link_have_no_blanks(client, news):
    Document.objects.update(title="", url="")
    for path in ("/feed.atom", "/feeds/word/okonski.atom"):
        assert not re.search(r'href=""|: &lt;/li', client.get(path).text)


def test_a_rare_word_has_a_history_however_it_is_typed(client, news):
    Term.objects.filter(key="Mount-Teral").delete()
    assert [row["documents"] for row in items(client, "/api/v1/history?words=Mount Teral")] == [6, 0, 0, 8]


def test_a_page_of_stories_reads_only_those(client, news, monkeypatch):
    whole, read = items(client, f"{DAY}/stories"), Mock(wraps=exports.nodes)
    monkeypatch.setattr(exports, "nodes", read)
    assert items(client, f"{DAY}/stories?limit=1&offset=1") == whole[1:2]
    assert [len(call.args[0]) for call in read.call_args_list] == [1]
    assert whole == sorted(whole, key=lambda story: -len(story["documents"]))


@pytest.mark.parametrize("table", ["words", "stories"])
def test_a_misspelt_category_is_not_an_empty_table(client, news, table):
    assert client.get(f"{DAY}/{table}?category=politcs").status_code == 404


def test_a_followed_story_survives_being_folded_into_another(client, news):
    heir = story_about("Lindqvist")
    Address.objects.create(day_id=news[2], slug="van-fires", document=heir.headline)
    assert client.get("/feeds/story/van-fires.atom").text.count(f"/story/{heir.slug}/</id>") >= 3


def test_docs_sitemap_and_search_page(client, news):
    assert "/days/{day}/words" in client.get("/api/v1/").text
    assert "/day/2024-03-06/" in client.get("/sitemap.xml").text
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
    assert "<mark>harbour tax</mark>" in client.get("/search/", {"q": '"harbour tax"'}).text
    assert "Marta Okonski" in client.get("/search/suggest?q=oko").text


def test_pages_are_cached_until_an_edit(client, news, django_assert_num_queries):
    first = client.get(f"{DAY}/words")
    with django_assert_num_queries(2):
        assert client.get(f"{DAY}/words").content == first.content
        assert client.get(f"{DAY}/words", headers={"If-None-Match": first["ETag"]}).status_code == 304
    Rule.objects.create(action=Rule.Action.HIDE, key=first.json()["items"][0]["key"])
    invalidate_pages()
    assert client.get(f"{DAY}/words", headers={"If-None-Match": first["ETag"]}).json()["items"][0]["rank"] == 2


@pytest.mark.parametrize("path", ["words/{}/picked", "entities/{}/tone", "profiles/{}"])
def test_a_spelling_may_hold_a_slash(client, news, path):
    Rule.objects.create(action=Rule.Action.MERGE, key="9~11", target="Marta-Okonski")
    typed, key = (client.get("/api/v1/" + path.format(text)) for text in ("9%2F11", "Marta-Okonski"))
    assert (typed.status_code, typed.json()) == (200, key.json())
