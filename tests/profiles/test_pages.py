"""Profiles are made in the background, and pages only read them."""

import re
from datetime import date

from profiles import jobs
from profiles.models import Profile, Profiled
from tests.jobs import perform_due
from tests.news import records
from wotd.ingest.retention import prune
from wotd.ingest.store import store
from wotd.models import Artifact, Day, Document, Entity, Job, Rule
from wotd.pipeline.queue import queue

MARTA = "/entity/Marta-Okonski/"


def links(response):
    return re.findall(r'href="(/profile/[^"]+)"', response.text)


def test_publishing_only_asks_for_profiles_and_the_newest_day_comes_first(db, run_stale):
    store(records())
    run_stale()
    assert not Profile.objects.exists()
    perform_due()
    assert set(map(str, Profile.objects.values_list("day", flat=True))) == {"2024-03-07"}
    assert Job.objects.filter(function="profiles.jobs.refresh").exists()


def test_a_waiting_run_goes_first(news, run_stale):
    queue([news[0]])
    jobs.refresh()
    assert not Profile.objects.exists() and Job.objects.filter(function="profiles.jobs.refresh").exists()


def test_what_is_made_is_not_made_again(profiled):
    Profile.objects.update(note="kept")
    Profiled.objects.all().delete()
    jobs.refresh()
    assert Profiled.objects.exists() and set(Profile.objects.values_list("note", flat=True)) == {"kept"}


def test_a_page_view_computes_nothing(news, client):
    Job.objects.all().delete()
    assert "being worked out" in client.get(MARTA).text
    assert not Profile.objects.exists() and not Job.objects.exists()


def test_each_word_of_each_period_leads_to_its_sentences(profiled, client):
    page = client.get(f"{MARTA}?day={profiled[2]}")
    assert all(f"<h3>{title}</h3>" in page.text for title in ("Today", "7 days", "30 days"))
    assert len(links(page)) == 30 and any(link.endswith("/7/harbour-tax/") for link in links(page))
    for link in links(page)[:10]:
        sentences = client.get(link).text
        assert sentences.count("<mark>") >= int(re.search(r"Together in (\d+) articles", sentences)[1]) >= 2


def test_a_name_without_a_profile_gets_the_reason(profiled, client):
    Document.objects.filter(day=profiled[3], title__contains="Okonski").update(pruned=True)
    Profiled.objects.all().delete()
    Profile.objects.all().delete()
    jobs.refresh()
    assert "articles about Marta Okonski is no longer kept." in client.get(MARTA).text


def test_a_hidden_word_goes_at_once_and_its_saved_link_leads_to_the_entity(profiled, client):
    Rule.objects.create(action=Rule.Action.HIDE, key="harbour-tax")
    assert not any("harbour-tax" in link for link in links(client.get(MARTA)))
    saved = client.get(f"/profile/Marta-Okonski/{profiled[3]}/7/harbour-tax/")
    assert saved.url == f"{MARTA}?day={profiled[3]}"


def test_sentences_are_text_and_excluded_articles_are_left_out(profiled, client):
    about = Document.objects.filter(title__contains="Okonski")
    about.update(text="The harbour tax <script>alert(1)</script> fell.", url="javascript:alert(1)")
    about.filter(day=profiled[2]).update(excluded=True)
    page = client.get(f"/profile/Marta-Okonski/{profiled[3]}/7/harbour-tax/").text
    assert "Together in 6 articles" in page and "<mark>harbour tax</mark> &lt;script&gt;" in page
    assert "javascript:" not in page


def test_the_api_gives_the_stored_profiles(profiled, client):
    found = client.get(f"/api/v1/profiles/okonski?day={profiled[2]}").json()
    assert [(one["entity"], one["days"], one["documents"]) for one in found] == [
        ("Marta Okonski", n, 12) for n in (1, 7, 30)
    ]
    assert client.get(found[0]["words"][0]["sentences"]).status_code == 200
    assert client.get("/api/v1/profiles/nobody").status_code == 404


def test_a_re_run_of_a_pruned_day_keeps_its_tone_and_profiles(profiled, run_stale):
    def kept():
        tones = Entity.objects.filter(run__published_day=profiled[3]).values_list("key", "positive", "negative")
        return set(tones), list(Profile.objects.filter(day=profiled[3]).order_by("key", "days").values_list("words"))

    before = kept()
    prune(date.max)
    Artifact.objects.all().delete()
    Day.objects.touch(profiled[3:])
    run_stale()
    jobs.refresh()
    assert kept() == before
