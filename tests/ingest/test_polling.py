import threading
import time
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from tests.ingest.web import item, rss
from wotd.ingest import client
from wotd.ingest.polling import poll, poll_due
from wotd.models import Category, Day, Document, Feed

pytestmark = pytest.mark.django_db
ARTICLE = "The harbour master said that the ferry would stay in port until the storm had passed the islands. " * 5


@pytest.fixture
def feed(site):
    site.pages["/feed"] = rss(item("Ferry late", guid="1"))
    return Feed.objects.create(url=f"{site.url}/feed")


def polled():
    list(poll(Feed.objects.all()))
    return Feed.objects.order_by("pk").first()


def titles():
    return sorted(Document.objects.values_list("title", flat=True))


def test_a_feed_is_polled_when_due_and_conditionally(site, feed):
    validators = {"ETag": '"v1"', "Last-Modified": "Tue, 18 Mar 2025 10:00:00 GMT"}
    site.pages["/feed"] = lambda r: (304, {}, "") if r.headers["If-None-Match"] else (200, validators, rss(item("A")))
    poll_due()
    poll_due()
    with time_machine.travel(timezone.now() + timedelta(minutes=31)):
        poll_due()
    first, second = site.asked("/feed")
    assert first["User-Agent"].startswith("wotd/")
    assert [second["If-None-Match"], second["If-Modified-Since"]] == list(validators.values())
    feed.refresh_from_db()
    assert (feed.title, feed.health, feed.etag, titles()) == ("Quay News", "well", '"v1"', ["A"])


def test_an_unchanged_feed_without_an_etag_is_not_read_again(site, feed):
    assert [done.counts.kept for _ in range(2) for done in poll(Feed.objects.all())] == [1, 0]
    assert "If-None-Match" not in site.asked("/feed")[1]


def test_an_edit_updates_the_document_and_marks_its_day(site, feed):
    Feed.objects.update(category=Category.objects.get(slug="economy"))
    polled()
    site.pages["/feed"] = rss(item("No crossing", "Cancelled.", guid="1"))
    polled()
    document = Document.objects.get()
    assert (document.title, document.given_label.slug, Day.objects.get().revision) == ("No crossing", "economy", 2)


def test_a_new_item_with_a_used_id_stays_apart(site, feed):
    polled()
    first = Document.objects.get()
    site.pages["/feed"] = rss(item("Vote delayed", guid="1"), item("Ferry late", guid="1"))
    polled()
    polled()
    assert titles() == ["Ferry late", "Vote delayed"]
    assert Document.objects.get(pk=first.pk).title == "Ferry late"


def test_feeds_of_one_site_neither_collide_nor_fight(site, feed):
    for path, title in ("/feed", "Ferry late"), ("/more", "Goal"):
        site.pages[path] = rss(
            item(title, guid="1"), item("Shared", f"As {path} has it", link="https://quay.example/a")
        )
    Feed.objects.create(url=f"{site.url}/more")
    polled()
    Feed.objects.update(etag="")
    assert [done.counts.known for done in poll(Feed.objects.all())] == [2, 2]
    assert titles() == ["Ferry late", "Goal", "Shared"]


def test_failures_back_off_from_one_hour_to_a_day(site, feed):
    site.pages["/feed"] = 500, {}, ""
    waits = [round(((feed := polled()).next_poll - timezone.now()) / timedelta(hours=1)) for _ in range(7)]
    assert waits == [1, 2, 4, 8, 16, 24, 24]
    assert (feed.health, feed.problem) == ("failing", "the server answered 500 (Internal Server Error)")
    with time_machine.travel(timezone.now() + timedelta(days=4)):
        assert feed.health == "dead"
    site.pages["/feed"] = rss(item("Back"))
    assert ((feed := polled()).health, feed.problem) == ("well", "")
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        assert polled().health == "silent"


def test_retry_after_holds_even_for_a_fetch_by_hand(site, feed, wotd):
    site.pages["/feed"] = 429, {"Retry-After": 5 * 3600}, ""
    assert polled().next_poll > timezone.now() + timedelta(hours=4.9)
    assert "asked for a pause: 1" in wotd("fetch")
    assert len(site.requests) == 1


def test_a_feed_that_is_gone_is_not_asked_again(site, feed, wotd):
    site.pages["/feed"] = 410, {}, ""
    assert wotd("fetch").endswith("FAILED")
    wotd("fetch")
    assert (len(site.requests), Feed.objects.get().health) == (1, "dead")


@pytest.mark.parametrize(("status", "path"), [(301, "/new"), (308, "/new"), (302, "/feed")])
def test_only_a_permanent_redirect_moves_a_feed(site, feed, status, path):
    polled()
    site.pages = {"/feed": (status, {"Location": "/new"}, ""), "/new": site.pages["/feed"]}
    polled()
    assert (polled().url, titles()) == (site.url + path, ["Ferry late"])


def test_a_feed_is_not_moved_to_a_page_or_onto_another_feed(site, feed):
    polled()
    site.pages = {"/feed": (301, {"Location": "/new"}, ""), "/new": "<html>Just a moment</html>"}
    assert ((moved := polled()).url, moved.problem) == (feed.url, "this is a web page, not a feed")
    site.pages["/new"] = rss()
    Feed.objects.create(url=f"{site.url}/new")
    assert ((moved := polled()).active, "has moved" in moved.problem) == (False, True)


def test_a_slow_feed_holds_up_no_other(site, feed):
    release = threading.Event()
    site.pages["/a-slow"] = lambda request: release.wait(20) and rss()
    Feed.objects.create(url=f"{site.url}/a-slow")
    results = poll(Feed.objects.all())
    assert (next(results).feed, titles()) == (feed, ["Ferry late"])
    release.set()
    assert not next(results).error


def test_a_host_gets_a_few_requests_at_a_time(site):
    busy, crowds = [], []

    def answer(request):
        busy.append(1)
        crowds.append(len(busy))
        time.sleep(0.1)
        busy.pop()
        return rss()

    site.pages = {f"/{n}": answer for n in range(12)}
    Feed.objects.bulk_create(Feed(url=site.url + path) for path in site.pages)
    polled()
    assert 1 < max(crowds) <= client.PER_HOST


def test_full_articles_obey_robots_and_are_fetched_once(site, feed):
    page = f"<html><body><nav>Menu</nav><article><p>{ARTICLE}</p></article></body></html>"
    paths = ["/open", "/a/closed", "/detour", "/flaky"]
    site.pages = dict.fromkeys(paths, page) | {
        "/robots.txt": "User-agent: *\nDisallow: /*/closed$",
        "/detour": (302, {"Location": "/a/closed"}, ""),
        "/flaky": (503, {}, ""),
        "/feed": rss(*(item(path, "Summary.", link=site.url + path) for path in paths)),
    }
    Feed.objects.update(full_text=True)
    polled()
    assert Document.objects.get(title="/flaky").text == "Summary."
    site.pages["/flaky"] = page
    polled()
    texts = dict(Document.objects.values_list("title", "text"))
    assert [texts[path] for path in paths] == [ARTICLE.strip(), "Summary.", "Summary.", ARTICLE.strip()]
    assert [len(site.asked(path)) for path in paths] == [1, 0, 1, 2]


@pytest.mark.parametrize(
    ("text", "encoding", "footer"),
    [
        ("Начальник порта сказал, что паром останется в гавани, пока шторм не пройдёт. " * 5, "cp1251", b""),
        (f"At the Château. {ARTICLE}", "cp1252", b""),
        (f"At the Château. {ARTICLE}", "utf-8", b"<footer>\xa9 2025</footer>"),
    ],
    ids=["another script", "western", "a stray byte"],
)
def test_a_full_article_that_declares_no_encoding_is_not_garbled(site, feed, text, encoding, footer):
    page = f"<html><body><article><p>{text}</p></article>".encode(encoding) + footer
    site.pages = {"/a": page, "/feed": rss(item("A", "Summary.", link=f"{site.url}/a"))}
    Feed.objects.update(full_text=True)
    polled()
    assert Document.objects.get().text == text.strip()


def test_a_full_article_outlasts_a_failed_fetch_and_another_item_with_its_id(site, feed):
    def listing(*titles):
        items = (item(title, "Summary.", link=f"{site.url}/{title[0]}", guid="1") for title in titles)
        site.pages["/feed"] = rss(*items)
        polled()

    site.pages = {f"/{name}": f"<html><body><article><p>{ARTICLE}</p></article></body></html>" for name in "AB"}
    Feed.objects.update(full_text=True)
    listing("A fery is late")
    site.pages["/A"] = 403, {}, ""
    listing("A ferry is late")
    listing("A ferry is late", "Budget passes")
    texts = dict(Document.objects.values_list("title", "text"))
    assert texts == dict.fromkeys(["A ferry is late", "Budget passes"], ARTICLE.strip())


def test_no_article_is_fetched_while_robots_cannot_be_read(site, feed):
    site.pages = {"/robots.txt": (500, {}, ""), "/feed": rss(item("A", link=f"{site.url}/a"))}
    Feed.objects.update(full_text=True)
    polled()
    assert (titles(), site.asked("/a")) == (["A"], [])


def test_gone_behind_a_temporary_redirect_is_only_a_failure(site, feed):
    site.pages = {"/feed": (302, {"Location": "/notice"}, ""), "/notice": (410, {}, "")}
    assert polled().health == "failing"


def test_a_fetch_names_the_items_that_it_skips(site, feed, wotd):
    site.pages["/feed"] = rss(item("Kept"), item("Odd", guid="x" * 3000))
    said = wotd("fetch")
    assert f"{feed.url}: skipped item 2: the id is longer" in said
    assert "1 added, 0 updated, 0 known, 1 skipped" in said


def test_an_atom_link_is_relative_to_its_feed(site, feed):
    entry = '<entry><id>tag:quay.example,2025:1</id><title>A</title><link href="posts/1"/></entry>'
    site.pages["/feed"] = f'<feed xmlns="http://www.w3.org/2005/Atom"><link href="/about/"/>{entry}</feed>'
    polled()
    assert Document.objects.get().url == f"{site.url}/posts/1"


def test_feeds_and_articles_are_read_in_the_servers_charset(site, feed):
    text = "Przewoźnik ogłosił, że prom pozostanie w porcie aż do końca sztormu. " * 5
    pages = {"/feed": rss(item("Łódź", link=f"{site.url}/a")), "/a": f"<html><article><p>{text}</p></article></html>"}
    headers = {"Content-Type": 'Text/HTML; Charset="ISO-8859-2"'}
    site.pages = {path: (200, headers, page.encode("iso-8859-2")) for path, page in pages.items()}
    Feed.objects.update(full_text=True)
    polled()
    assert Document.objects.values_list("title", "text").get() == ("Łódź", text.strip())


def test_feeds_of_one_site_share_its_crawl_delay(site):
    site.pages = {"/robots.txt": "User-agent: *\nCrawl-delay: 100"}
    for name in "abc":
        site.pages[f"/{name}.rss"] = rss(item(name, link=f"{site.url}/article?{name}"))
        Feed.objects.create(url=f"{site.url}/{name}.rss", full_text=True)
    polled()
    asked = [request.path.partition("?")[0] for request in site.requests]
    assert (asked.count("/robots.txt"), asked.count("/article"), titles()) == (1, 1, list("abc"))
