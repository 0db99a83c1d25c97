"""Adding feeds, by command and in admin, and uploads. Only addresses on loopback are ever polled."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.ingest.web import item, rss
from tests.jobs import perform_due
from wotd.ingest import limits
from wotd.models import Document, Feed, Upload

HOME = """<html><head><link rel="alternate" type="application/rss+xml" title="Comments" href="/comments">
<link rel="alternate" type="application/rss+xml" href="news.xml?source=rss"></head></html>"""
OPML = """<?xml version="1.0"?><opml><body><outline text="Sports">
<outline text="Café & quay" xmlUrl="https://quay.example/feed?a=1&copy=2"/><outline xmlUrl="feed://post.example/rss"/>
<outline text="Twice" xmlUrl="https://POST.example/rss"/><outline xmlUrl="ftp://post.example/rss"/></outline></body></opml>"""


@pytest.fixture
def home(site):
    site.pages = {"/": HOME, "/news.xml?source=rss": rss(item("Ferry late")), "/comments": rss(item("First!"))}
    return site


def test_a_home_page_finds_its_feed(wotd, home):
    assert f"Added {home.url}/news.xml?source=rss" in wotd("feeds", "add", home.url, "--category", "Economy")
    assert "Known already" in wotd("feeds", "add", home.url)
    assert "1 added" in wotd("fetch")
    assert Document.objects.get().given_label.slug == "economy"
    assert "well\t" in wotd("feeds", "list")
    wotd("feeds", "remove", Feed.objects.get().url)
    assert (Feed.objects.count(), Document.objects.count()) == (0, 1)


def test_a_page_without_a_feed_is_not_added(wotd, site):
    site.pages["/"] = "<html><body>Welcome</body></html>"
    assert "points to no feed" in wotd("feeds", "add", site.url)
    assert not Feed.objects.exists()


def test_opml_goes_in_and_out(wotd, save):
    assert "2 added, 1 known, 1 skipped" in wotd("feeds", "import", save("in.opml", OPML))
    Feed.objects.filter(title="").update(title="Post", full_text=True, active=False)
    before = list(Feed.objects.values_list("title", "url", "category", "full_text", "active"))
    assert before[0] == ("Café & quay", "https://quay.example/feed?a=1&copy=2", None, False, True)
    exported = wotd("feeds", "export")
    Feed.objects.all().delete()
    wotd("feeds", "import", save("out.opml", exported))
    assert list(Feed.objects.values_list("title", "url", "category", "full_text", "active")) == before
    assert wotd("feeds", "import", save("a.rss", rss())).endswith("FAILED")


def test_the_starter_list_is_added_without_fetching(wotd, monkeypatch):
    monkeypatch.delattr("wotd.ingest.client.Client.get")
    assert "43 added, 0 known, 0 skipped" in wotd("feeds", "add", "--starter")


def test_admin_adds_a_site_and_shows_health(admin_client, wotd, home):
    for url in home.url, f"{home.url}/lost":
        assert admin_client.post("/admin/wotd/feed/add/", {"url": url, "active": "on"}).status_code == 302
    assert not home.requests
    wotd("fetch")
    assert Document.objects.get().title == "Ferry late"
    page = admin_client.get("/admin/wotd/feed/?health=trouble").text
    assert "The server answered 404 (Not Found)" in page
    assert "Quay News" not in page
    assert "Quay News" in admin_client.get("/admin/wotd/feed/?health=well&o=3").text
    assert "Well" in admin_client.get(f"/admin/wotd/feed/{Document.objects.get().feed_id}/change/").text


def test_admin_takes_opml_and_acts_on_all(admin_client):
    assert "OPML file" in admin_client.get("/admin/wotd/feed/import/").text
    admin_client.post("/admin/wotd/feed/import/", {"file": SimpleUploadedFile("a.opml", OPML.encode())})
    everything = {"select_across": 1, "_selected_action": [Feed.objects.first().pk]}
    admin_client.post("/admin/wotd/feed/", {"action": "pause", **everything})
    assert list(Feed.objects.values_list("active", flat=True)) == [False, False]
    assert admin_client.post("/admin/wotd/feed/", {"action": "export", **everything}).text.count("xmlUrl") == 2


def test_adding_a_list_needs_permission(client, django_user_model):
    client.force_login(django_user_model.objects.create(username="visitor", is_staff=True))
    assert client.post("/admin/wotd/feed/import/", {"starter": "on"}).status_code == 403


def upload(admin_client, content, **options):
    return admin_client.post("/admin/wotd/upload/add/", {"file": SimpleUploadedFile("a.csv", content), **options})


def test_an_upload_is_read_in_the_background_with_the_same_report(admin_client):
    page = upload(admin_client, b"what,date\nFerry,03/04/2025\nLost,<b>soon", day_first="True", title_column="what").url
    assert admin_client.get(page)["Refresh"]
    assert not Document.objects.exists()
    perform_due()
    assert str(Document.objects.get().day_id) == "2025-04-03"
    report = admin_client.get(page).text
    assert "a.csv: skipped line 3: cannot read the date &#x27;&lt;b&gt;soon" in report
    assert "1 added, 0 updated, 0 known, 1 skipped." in admin_client.get("/admin/wotd/upload/").text
    assert not Upload.objects.get().content


def test_an_unusable_or_oversized_upload_says_so(admin_client, monkeypatch):
    upload(admin_client, b"title,date\nFerry,03/04/2025")
    perform_due()
    assert (Upload.objects.get().state, Document.objects.count()) == ("failed", 0)
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10)
    assert "too large" in upload(admin_client, bytes(11)).text


def test_a_feed_is_found_from_its_pages_base(wotd, site):
    site.pages = {"/": HOME.replace("<head>", '<head><base href="/en/">'), "/en/news.xml?source=rss": rss()}
    assert f"Added {site.url}/en/news.xml" in wotd("feeds", "add", site.url)


def test_opml_in_its_declared_encoding_with_an_empty_title(wotd, save):
    head = '<?xml version="1.0" encoding="windows-1251"?><opml><head><title/></head>'
    opml = f'{head}<body><outline text="Паром" xmlUrl="https://quay.example/rss"/></body></opml>'
    wotd("feeds", "import", save("a.opml", opml.encode("cp1251")))
    assert Feed.objects.get().title == "Паром"


def test_an_address_too_long_for_an_index_is_refused(wotd):
    assert wotd("feeds", "add", "--no-check", "https://quay.example/" + "港" * 1000).endswith("FAILED")
