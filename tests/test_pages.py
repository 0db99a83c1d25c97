import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from lxml import etree

from tests.news import DAYS, records
from tests.pages import DAY, every_kind, read, story_about, text
from wotd.core.kinds import Kind
from wotd.decisions import terms
from wotd.ingest import Record
from wotd.ingest.store import store
from wotd.models import Category, Cluster, Day, Document, Rule, Run, Story, Term, Word
from wotd.web.access import token_of


def item(n, day, title="", text=""):
    return Record(
        title=title or f"The council opens a library on street number {n}",
        text=text,
        published=datetime(2024, 3, day, 12, tzinfo=UTC),
        url=f"https://town{n}.example/{day}",
        source=f"town{n}.example",
    )


def test_the_front_page_leads_with_the_word_of_the_day(client, news):
    word, page = Word.objects.get(run__published_day=news[2], rank=1), read(client, DAY)
    assert text(page, "//h1") == word.label
    assert f"In {word.documents} articles from {word.sources} sources; almost none on a usual day." in text(page)
    assert page.xpath("//a[@rel]/@href") == ["/day/2024-03-05/", "/day/2024-03-07/"]
    assert "Marta Okonski" in text(page, "//ol[@class='ranking']")
    assert page.xpath("//meta[@property='og:title']/@content") == [f"{word.label}, 6 March 2024"]
    assert "Thursday 7 March 2024" in text(read(client, "/"))


def test_a_category_with_no_story_shows_its_articles(client, run_stale):
    store(records(DAYS[:1])[:40:3])
    run_stale()
    cards = read(client, "/").xpath("//section[@class='card']")
    assert len(cards) > 3
    assert all(1 <= len(card.xpath(".//h3")) <= 3 for card in cards)


def test_the_legend_filters_the_cloud(client, news):
    shown = read(client, f"{DAY}?category=economy").xpath("//div[@class='cloud']//a/text()")
    economy = Word.objects.filter(run__published_day=news[2], category__slug="economy")
    assert sorted(shown) == sorted(economy.values_list("label", flat=True)) != []


def test_the_cloud_can_be_taken_away(client, news):
    drawn = etree.fromstring(client.get(f"{DAY}cloud.svg").content).xpath("//*[@font-size]/text()")
    assert set(read(client, DAY).xpath("//div[@class='cloud']//a/text()")) < set(drawn)
    embedded = client.get("/embed/")
    assert "frame-ancestors *" in embedded["Content-Security-Policy"]
    assert "X-Frame-Options" not in embedded
    assert client.get("/")["X-Frame-Options"] == "DENY"


def test_every_count_leads_to_that_many_articles(client, news):
    counts = {
        link.get("href"): number[1]
        for address in every_kind().values()
        for link in read(client, address).xpath("//a[contains(@href, '/articles/')]")
        if (number := re.search(r"(\d+)(?: article|$)", link.text_content().strip().split(": ")[-1]))
    }
    assert len(counts) > 40
    assert {address: text(read(client, address), "//h1").split()[0] for address in counts} == counts


def test_every_article_can_be_reached_down_the_tree(client, news):
    found, queue, seen = set(), [f"{DAY}tree/"], set()
    while queue:
        page = read(client, queue.pop())
        leaves = page.xpath("//a[strong]/@href")
        for listing in page.xpath("//a[contains(@href, '?node=')]/@href"):
            if "loose" in listing or leaves or not page.xpath("//svg"):
                found |= set(read(client, listing).xpath("//h3/a/@href"))
        queue += (branches := set(page.xpath("//svg//a/@href")) - seen)
        seen |= branches
    assert len(found) == Day.objects.get(pk=news[2]).published_run.documents


def test_a_chart_tells_no_hits_from_no_data(client, news):
    chart = read(client, "/day/2024-03-07/word/Mount-Teral/").xpath("//svg[@aria-label='Articles on each day']")[0]
    assert chart.xpath(".//title/text()") == ["4 Mar: 6 articles", "7 Mar: 8 articles"]
    assert len(chart.xpath(".//rect[contains(@class, 'bar')]")) == 4
    assert chart.xpath(".//rect[@class='gap']/@width") == [f"{26 / 30:.2%}"]


def test_a_word_and_its_story_link_to_each_other(client, news):
    addresses = every_kind()
    word, story = read(client, addresses["word"]), read(client, addresses["story"])
    assert addresses["story"] in word.xpath("//a/@href")
    assert addresses["word"] in story.xpath("//a/@href")
    assert "/entity/Lindqvist-Motors/?day=2024-03-06" in set(word.xpath("//a/@href")) & set(story.xpath("//a/@href"))
    assert "Lindqvist Motors" in word.xpath("//mark/text()")
    assert story.xpath("//ol[@class='timeline']//time/text()") == ["5 Mar", "6 Mar", "7 Mar"]


def test_a_comparison_as_counts_and_as_shares(client, news):
    def column(measure):
        page = read(client, f"/trends/?words=mount teral, zebra&measure={measure}")
        assert "“zebra” has never been in enough articles" in text(page)
        return page.xpath("//td/a/text()")

    totals = Run.objects.filter(published_day__isnull=False).order_by("day").values_list("documents", flat=True)
    assert column("count") == ["6", "0", "0", "8"]
    assert column("share") == [f"{n / total:.1%}" for n, total in zip([6, 0, 0, 8], totals, strict=True)]


def test_the_calendar_has_each_days_word(client, news):
    leads = Word.objects.filter(run__published_day__isnull=False, rank=1).order_by("run__day")
    assert read(client, "/archive/").xpath("//ol[@class='calendar']//b/text()") == [word.label for word in leads]


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ("/word/okonski/", "/day/2024-03-07/word/Marta-Okonski/"),
        (f"{DAY}word/marta okonski/", f"{DAY}word/Marta-Okonski/"),
        ("/entity/marta-okonski/", "/entity/Marta-Okonski/"),
        ("/entity/okonski/?day=2024-03-06", "/entity/Marta-Okonski/?day=2024-03-06"),
        ("/word/C++/", "/search/?q=C%2B%2B"),
        (f"{DAY}word/9/11/", "/search/?q=9%2F11"),
    ],
)
def test_any_spelling_finds_its_page(client, news, asked, found):
    assert client.get(asked, follow=True).redirect_chain == [(found, 302)]


def test_a_surname_that_once_stood_alone_leads_to_the_full_name(client, news):
    stray = {"key": "Okonski", "folded": "okonski", "label": "Okonski", "code": 0, "last_seen": news[0]}
    Term.objects.create(**stray, kind=Kind.PERSON, peak=stray["last_seen"], documents=3)
    assert client.get("/word/okonski/").url == "/day/2024-03-07/word/Marta-Okonski/"


def test_saved_links_work_after_a_rerun(client, news, run_stale):
    saved = set(read(client, f"{DAY}tree/").xpath("//svg//a/@href")) | {every_kind()["story"]}
    Document.objects.filter(title__contains="Lindqvist").update(editor_label=Category.objects.get(slug="legal"))
    Day.objects.mark_stale()
    run_stale()
    assert {client.get(address, follow=True).status_code for address in saved} == {200}


def test_a_hidden_word_vanishes_before_the_rerun(client, news):
    addresses = every_kind()
    Rule.objects.create(action=Rule.Action.HIDE, key="Lindqvist-Motors")
    assert client.get(addresses.pop("word")).status_code == 404
    assert client.get("/entity/Lindqvist-Motors/").status_code == 404
    for address in [*addresses.values(), "/feed.atom", "/sitemap.xml", "/api/v1/days/2024-03-06/words"]:
        assert "Lindqvist-Motors" not in client.get(address).text, address
    assert "Lindqvist Motors" not in text(read(client, addresses["story"]), "//h1")


@pytest.mark.parametrize(
    ("key", "label"),
    [
        ("Marta-Okonski", "Okonski’s last stand at the harbour"),
        ("Marta-Okonski", "Harbour tax"),  # so short that lists would show the headline
        ("zebra-crossing", "Zebra crossings cost the vote"),  # which is not a keyword
    ],
)
def test_a_hidden_word_leaves_the_titles_of_stories(client, news, key, label):
    story = story_about("Okonski")
    Cluster.objects.filter(pk=story.pk).update(label=label)
    Rule.objects.create(action=Rule.Action.HIDE, key=key, day_id=news[2])
    links = read(client, f"{DAY}category/politics/").xpath(f"//h3/a[contains(@href, '{story.slug}')]/text()")
    assert len(links) == 1
    assert key.split("-")[-1] not in links[0] + text(read(client, f"{DAY}story/{story.slug}/"), "//h1")


def test_a_look_up_passes_over_a_day_on_which_the_word_is_hidden(client, news):
    terms.hide("ann", ["Marta-Okonski"], news[3])
    assert client.get("/word/okonski/").url == f"{DAY}word/Marta-Okonski/"


def test_a_saved_link_to_a_merged_name_leads_to_the_other(client, news, run_stale):
    terms.merge("ann", ["Tobias-Renn"], "Marta-Okonski")
    assert "In 6 articles" in text(read(client, f"{DAY}word/Tobias-Renn/"))
    run_stale()
    assert client.get(f"{DAY}word/Tobias-Renn/").url == f"{DAY}word/Marta-Okonski/"
    assert client.get("/entity/Tobias-Renn/").url == "/entity/Marta-Okonski/"


def test_a_pinned_word_is_not_said_to_be_unusual(client, news, run_stale):
    terms.pin("ann", "marathon", news[1])
    run_stale()
    Word.objects.filter(key="marathon").update(expected=100)
    why = text(read(client, "/day/2024-03-05/word/marathon/"), "//section[h2='Why it was picked']")
    assert "An editor chose it" in why
    assert "than usual" not in why and "as usual" not in why


def test_an_editors_name_for_a_story_shows(client, news):
    Story.objects.filter(pk=story_about("Lindqvist").story_id).update(name="The van recall")
    assert text(read(client, every_kind()["story"]), "//h1") == "The van recall"


def test_only_editors_see_edit_links(client, admin_client, news):
    for kind in ("front", "category", "word", "entity", "story", "articles"):
        address = every_kind()[kind]
        links = read(admin_client, address).xpath("//a[@class='edit']/@href")
        assert admin_client.get(links[0]).status_code == 200
        assert not read(client, address).xpath("//a[@class='edit']")


def test_a_private_sites_feed_links_carry_the_token(admin_client, client, news, settings):
    settings.WOTD_REQUIRE_LOGIN = True
    (feed,) = read(admin_client, "/search/?q=tax").xpath("//a[.='Follow by feed']/@href")
    assert feed == f"/feeds/search.atom?q=tax&token={token_of(User.objects.get())}"
    assert client.get(feed).status_code == 200


def test_copies_are_folded_and_articles_are_only_quoted(client, run_stale):
    body = " ".join(f"The ferry made crossing number {n} in calm weather." for n in range(40))
    store(item(n, 1, "The island ferry sails again", f"{body} The end of the tale.") for n in range(3))
    run_stale()
    for address in ("/day/2024-03-01/articles/", "/search/?q=ferry", "/api/v1/days/2024-03-01/articles"):
        assert "crossing number 0" in client.get(address).text
        assert "crossing number 9" not in client.get(address).text
    assert "2 copies, counted once" in text(read(client, "/day/2024-03-01/articles/"))


def test_an_empty_installation_says_how_to_begin(client, db):
    assert "wotd import" in text(read(client, "/"))
    for address in ("/trends/", "/archive/", "/about/"):
        assert "See how to begin" in text(read(client, address))
    for address in ("/embed/", "/search/?q=tax", "/feed.atom", "/sitemap.xml", "/api/v1/", "/api/v1/days"):
        assert client.get(address).status_code == 200
    assert "Nothing is published for 6 March 2024" in text(read(client, DAY, 404))


@pytest.mark.parametrize("documents", [0, 1, 2])
def test_a_thin_day_says_so(client, run_stale, documents):
    store(item(n, 1, title) for n, title in enumerate(["The council opens a library", "A storm is near"][:documents]))
    Day.objects.touch([datetime(2024, 3, 1, tzinfo=UTC).date()])
    run_stale()
    for page in ("", "tree/", "entities/", "articles/", "category/other/"):
        assert "A thin day" in text(read(client, f"/day/2024-03-01/{page}"))
    assert len(read(client, "/").xpath("//ul[contains(@class, 'articles')]/li")) == documents
    for address in ("/trends/", "/archive/", "/about/", "/embed/", "/day/2024-03-01/cloud.svg"):
        assert client.get(address).status_code == 200


def test_the_last_resort_error_page_needs_no_database():
    assert "The presses have stopped" in render_to_string("500.html")


def test_a_host_that_is_not_allowed_is_a_bad_request(client):
    response = client.get("/", headers={"host": "other.example"})
    assert response.status_code == 400
    assert "other.example" not in response.text


QUERIES = {
    "front": 16, "category": 13, "word": 23, "entity": 22, "entities": 5, "tree": 11, "node": 16, "story": 16,
    "articles": 8, "trends": 15, "comparison": 11, "archive": 7, "about": 5, "search": 15, "embed": 4,
}  # fmt: skip


def test_query_counts_do_not_grow(client, news, run_stale):
    def counted():
        found = {}
        for kind, address in every_kind().items():
            with CaptureQueriesContext(connection) as queries:
                read(client, address)
            found[kind] = len(queries)
        return found

    assert counted() == QUERIES
    week = timedelta(days=7)
    store(replace(each, published=each.published - week, id=f"{each.id}b", url=f"{each.url}b") for each in records())
    store(item(n, 6, f"Lindqvist Motors recalls van model {n} after battery fire number {7 * n}") for n in range(40))
    run_stale()
    assert counted() == QUERIES | {"search": 14}  # the newest days now have enough hits
