"""The admin's screens, as an editor and as staff."""

import re
from dataclasses import replace
from html import unescape

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.editing import PASSWORD, about, act, category, published, queued, signed_in, story_about, words
from tests.news import records
from wotd.admin.markup import address
from wotd.decisions import documents, terms
from wotd.ingest.store import store
from wotd.models import (
    Assignment,
    Category,
    Decision,
    Document,
    Rule,
    Run,
    Source,
)
from wotd.pipeline.runner import drain

admin.autodiscover()

DOCUMENTS, DAYS = "/admin/wotd/document/", "/admin/wotd/day/"


@pytest.fixture
def editor(db):
    return signed_in("ann", "Editor")


@pytest.fixture
def staff(db):
    return signed_in("sam", "Staff")


def listed(client, url, **query):
    return list(client.get(url, query).context["cl"].result_list)


def submit(client, url, **changes):
    """Post a form as the browser would, with these fields changed."""
    form = client.get(url).context["adminform"].form
    shown = {field.name: "" if field.value() is None else field.value() for field in form}
    return client.post(url, shown | {f"initial-{name}": value for name, value in shown.items()} | changes, follow=True)


def test_every_list_opens_on_an_empty_site(admin_client):
    for model in admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert admin_client.get(url, {"q": "news"}, follow=True).status_code == 200, url
    assert "None yet" in admin_client.get("/admin/").text


def test_editors_curate_and_only_staff_operate(news, editor, staff):
    for name in (
        "review",
        "document",
        "story",
        "source",
        "category",
        "word",
        "entity",
        "rule",
        "decision",
        "day",
        "run",
    ):
        assert editor.get(address(f"{name}_changelist")).status_code == 200
    for name in ("feed_changelist", "feed_add", "upload_add"):
        assert (editor.get(address(name)).status_code, staff.get(address(name)).status_code) == (403, 200)
    assert staff.get("/admin/auth/user/").status_code == 403
    run = published(news[0]).pk
    for url in (address("day_rerun"), address("run_retry", run), address("run_cancel", run)):
        assert editor.post(url, {"first": news[0], "last": news[3]}).status_code == 403
    act(editor, DAYS, "rerun", news)
    act(editor, address("run_changelist"), "retry", [run])
    assert not queued()


def test_an_account_in_no_group_and_a_plain_visit_change_nothing(news, editor, client):
    decision = terms.hide("ann", ["volcano"])
    document = Document.objects.earliest("pk")
    client.force_login(User.objects.create_user("new", is_staff=True), "django.contrib.auth.backends.ModelBackend")
    for url in (
        address("decision_undo", decision.pk),
        address("document_label", document.pk),
        address("word_decide", key="lava", do="hide"),
        address("rule_lift", Rule.objects.get().pk),
        address("rule_stop"),
    ):
        assert (client.post(url).status_code, editor.get(url).status_code) == (403, 405)
    assert "in no group" in client.get("/admin/").text
    assert Decision.objects.get().undone is None


def test_joining_a_group_opens_the_admin(admin_client):
    form = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    admin_client.post("/admin/auth/user/add/", form | {"groups": Group.objects.get(name="Editor").pk})
    ann = User.objects.get(username="ann")
    assert ann.is_staff
    assert ann.has_perm("wotd.change_document")


def test_select_all_relabels_every_match_and_no_other(db, editor):
    first = records()[0]
    store([replace(first, id=str(n), url="", title=f"Item {n}", source=f"paper {n % 2}") for n in range(2500)])
    url = address("document_changelist", source="paper 1")
    page = editor.get(url)
    assert "Select all 300+ documents" in page.text
    said = act(editor, url, "relabel_health", [page.context["cl"].result_list[0].pk], everything=True)
    assert "Relabelled 1,250 documents as Health" in said
    assert set(Document.objects.values_list("source__name", "labelled_by")) == {("paper 0", ""), ("paper 1", "ann")}
    assert len(listed(editor, DOCUMENTS, p=50)) == 50
    editor.post(re.search(r'formaction="([^"]+/undo/)"', said)[1])
    assert not Document.objects.exclude(editor_label=None).exists()


def test_filters_find_documents(news, editor):
    documents.relabel("ann", about("Barros"), category("other"))
    documents.relabel("bob", about("Renn"), category("other"))
    documents.exclude("bob", about("Teral"))
    about("Lindqvist").update(given_label=category("legal"))
    story = story_about("Barros", news[1])
    for query, expected in [
        ({"by": "editor:ann"}, about("Barros")),
        ({"by": "editor", "day": news[2]}, about("Renn")),
        ({"by": "source"}, about("Lindqvist")),
        ({"by": "classifier", "q": "Renn"}, []),
        ({"category": "other", "by": "editor"}, about("Barros") | about("Renn")),
        ({"category": "sports", "q": "Barros"}, []),
        ({"category": "science", "excluded": "yes"}, about("Teral")),
        ({"source": "HERALD", "day": news[0]}, Document.objects.filter(source__name="herald.example", day=news[0])),
        ({"story": story.slug, "q": "barros"}, about("Barros")),
    ]:
        assert set(listed(editor, DOCUMENTS, **query)) == set(expected), query


@pytest.mark.parametrize("name", ["document", "review", "story", "word", "entity", "run", "day", "rule", "decision"])
def test_odd_addresses_do_not_break_a_list(news, editor, name):
    for key in ("day", "source", "category", "story", "by", "p", "q", "o", "author", "action", "state"):
        for value in ("2024-02-30", "1999-01-01", "\0", "-1", "9" * 30, '"'):
            assert editor.get(address(f"{name}_changelist"), {key: value}).status_code in (200, 302), (key, value)


@pytest.mark.parametrize("name", ["document", "review", "story", "word", "entity"])
def test_a_list_costs_a_few_queries_and_no_count_of_documents(news, editor, name):
    with CaptureQueriesContext(connection) as queries:
        assert len(listed(editor, address(f"{name}_changelist"))) >= 3
    assert len(queries) <= 25
    assert not [query for query in queries if "COUNT(" in query["sql"]]


def test_the_review_queue_puts_doubt_first_and_drops_what_is_confirmed(news, editor):
    page = editor.get(address("review_changelist"))
    guesses = [Assignment.objects.get(document=row.pk) for row in page.context["cl"].result_list]
    counted = Assignment.objects.filter(duplicate_of=None, skipped="")
    least = counted.order_by("confidence").values_list("confidence", flat=True)[: len(guesses)]
    assert [guess.confidence for guess in guesses] == list(least)
    assert next(guess.evidence for guess in guesses if guess.evidence) in page.text
    first = guesses[0]
    editor.post(address("document_label", first.document_id), {f"label-{first.document_id}": first.category.slug})
    assert first.document.editor_label == first.category
    assert first.document not in listed(editor, address("review_changelist"))
    act(editor, address("review_changelist"), "relabel_legal", [guesses[1].document_id], everything=True)
    assert not listed(editor, address("review_changelist"))


def test_a_story_ticked_before_a_rerun_is_still_relabelled(news, editor, run_stale):
    url, story = address("story_changelist", day=news[1]), story_about("Barros", news[1])
    assert story in listed(editor, url, day=news[1], q="marathon")
    terms.hide("bob", ["Lindqvist-Motors"], news[1])
    run_stale()
    act(editor, url, "relabel_health", [story.pk])
    assert set(about("Barros").values_list("editor_label__slug", flat=True)) == {"health"}


def test_an_old_form_does_not_revert_a_colleague(news, editor):
    document = about("Barros")[0]
    documents.relabel("bob", about("Barros"), category("health"))
    as_opened = {"editor_label": "", "initial-editor_label": "", "initial-excluded": "False"}
    editor.post(address("document_change", document.pk), as_opened | {"excluded": "on"})
    document.refresh_from_db()
    assert (document.editor_label, document.labelled_by, document.excluded) == (category("health"), "bob", True)


def test_forms_make_decisions(news, editor):
    story, source = story_about("Barros", news[1]), Source.objects.get(name="herald.example")
    submit(editor, address("story_change", story.pk), name="The marathon", label=category("health").pk)
    submit(editor, address("source_change", source.pk), excluded="on")
    submit(editor, address("category_add"), name="100% weather", slug="weather", seed_words="storm, flood")
    submit(editor, address("category_change", category("legal").pk), merged_into=category("politics").pk)
    submit(editor, address("category_change", category("science").pk), name="Research", colour=11)
    submit(editor, address("category_change", category("health").pk))
    assert [decision.summary for decision in Decision.objects.order_by("pk")][1:] == [
        "Relabelled the story “The marathon” (7 documents) as Health",
        "Excluded “herald.example”",
        "Added the category 100% weather",
        "Category Legal: merged into Politics",
        "Category Science: renamed to Research, new colour",
    ]
    page = editor.get(DOCUMENTS).text
    assert "Relabel as 100% weather" in page
    assert "Relabel as Legal" not in page
    assert category("weather").colour == 9


def test_labels_outlast_their_category_being_merged_and_brought_back(news, editor):
    document, url = about("Renn")[0], address("category_change", category("legal").pk)
    documents.relabel("bob", about("Renn"), category("legal"))
    submit(editor, url, merged_into=category("health").pk)
    assert document in listed(editor, DOCUMENTS, category="health")
    assert '" selected>Legal' in editor.get(address("document_change", document.pk)).text
    submit(editor, url, retired="")
    assert document in listed(editor, DOCUMENTS, category="legal")
    assert not category("legal").retired


@pytest.mark.parametrize(
    ("changes", "error"),
    [({"name": "SPORTS", "seed_words": "ball"}, "of that name"), ({"name": "Cats"}, "typical words")],
)
def test_a_category_that_could_not_work_is_refused(editor, changes, error):
    assert error in submit(editor, address("category_add"), slug="new", **changes).text
    assert not Category.objects.filter(slug="new").exists()


@pytest.mark.parametrize(
    ("do", "data", "rules"),
    [
        ("hide", {}, [("hide", "Marta-Okonski", "")]),
        ("pin", {}, [("pin", "Marta-Okonski", "")]),
        ("retype", {"kind": 6}, [("retype", "Marta-Okonski", "")]),
        ("merge", {"text": "tobias renn"}, [("merge", "Marta-Okonski", "Tobias-Renn")]),
        ("alias", {"text": "iron marta, M.O."}, [("merge", key, "Marta-Okonski") for key in ("Iron-Marta", "Mo")]),
        ("split", {"text": "Okonski"}, [("split", "Okonski", "Marta-Okonski")]),
        ("merge", {"text": "Nobody Known"}, []),
        ("merge", {"text": "Okonski"}, []),
        ("alias", {"text": " , !"}, []),
        ("retype", {"kind": 0}, []),
    ],
)
def test_the_page_of_a_name(news, editor, do, data, rules):
    page = address("word_edit", key="Marta-Okonski", day=news[2])
    url = editor.get(page).context["url"]
    said = editor.post(f"{url}&do={do}", data | {"next": page}, follow=True).text
    assert list(Rule.objects.order_by("key").values_list("action", "key", "target")) == rules
    assert ("Rules in force" if rules else '<li class="error">') in said


def test_a_story_edited_from_its_page_is_listed_afterwards(news, editor):
    story = story_about("Lindqvist", news[2])
    link = re.search(
        r'class="edit" href="([^"]+)">Edit this story', editor.get(f"/day/{news[2]}/story/{story.slug}/").text
    )
    page = submit(editor, link[1], name="The van recall")
    assert page.redirect_chain == [(address("story_changelist", day=news[2]), 302)]


def test_a_story_and_a_term_lead_back_to_their_public_pages(news, editor):
    story = story_about("Lindqvist", news[2])
    assert f'href="/day/2024-03-06/story/{story.slug}/"' in editor.get(address("story_change", story.pk)).text
    term = editor.get(address("word_edit", key="Marta-Okonski", day=news[2]))
    assert 'href="/day/2024-03-06/word/Marta-Okonski/"' in term.text
    assert editor.get(address("word_edit", key="two\nlines")).status_code == 302


def test_the_stop_list_reaches_readers_at_once(news, editor, client):
    link = f"/day/{news[2]}/word/harbour-tax/"
    assert link in client.get(f"/day/{news[2]}/").text
    editor.post(address("rule_stop"), {"words": "Harbour tax\r\nMarta Okonski"})
    assert not {"harbour-tax", "Marta-Okonski"} & set(words(news[2]))
    assert link not in client.get(f"/day/{news[2]}/").text
    (rule,) = listed(editor, address("rule_changelist"), q="marta okonski")
    assert editor.post(address("rule_lift", rule.pk), {"next": "https://elsewhere.example/"}).url == "/admin/"
    assert "Marta-Okonski" in words(news[2])


def test_two_clicks_queue_one_run_and_return_before_it_starts(news, staff):
    for _ in range(2):
        assert "2 days queued" in act(staff, DAYS, "rerun", news[:2])
    staff.post(address("day_rerun"), {"first": news[2], "last": news[1]})
    assert queued() == news[:3]
    assert set(Run.objects.active().values_list("state", "requested_by")) == {("queued", "sam")}
    for first, said in (("soon", "give the first"), ("2030-01-01", "no documents")):
        assert said in staff.post(address("day_rerun"), {"first": first, "last": "2030-01-01"}, follow=True).text


def test_a_run_is_cancelled_fails_and_is_retried(news, staff, settings):
    terms.hide("ann", ["Marta-Okonski"], news[2])
    run = Run.objects.active().get()
    assert "every 1s" in staff.get(address("run_change", run.pk)).text
    staff.post(address("run_cancel", run.pk))
    assert not queued()

    limit, settings.WOTD_MIN_DOCUMENTS = settings.WOTD_MIN_DOCUMENTS, "not a number"
    failed = staff.post(address("run_retry", run.pk)).url
    (run,) = drain()
    assert "Traceback" in staff.get(failed).text
    assert failed in staff.get("/admin/").text

    settings.WOTD_MIN_DOCUMENTS = limit
    retried = staff.post(address("run_retry", run.pk)).url
    list(drain())
    page = staff.get(retried).text
    assert "Marta Okonski" in page.partition("Words that went")[2]
    assert "every 1s" not in page
    assert failed not in staff.get("/admin/").text


@pytest.mark.django_db(transaction=True)
def test_staff_are_told_when_no_worker_will_pick_the_run_up(news, staff):
    assert "No worker is running" in act(staff, DAYS, "rerun", news[:1])
    overview = staff.get("/admin/")
    assert "No worker is running" in overview.text
    assert (overview.context["newest"].date, overview.context["active"]) == (news[3], 1)


def test_edit_links_on_public_pages_are_for_editors_and_lead_to_the_admin(news, editor, client):
    story, found = story_about("Okonski", news[2]), set()
    for path in ("", "word/harbour-tax/", "category/politics/", f"story/{story.slug}/"):
        url = f"/day/{news[2]}/{path}"
        found.update(re.findall(r'href="(/admin/wotd/[^"]+)"', editor.get(url).text))
        assert "/admin/wotd/" not in client.get(url).text
    assert {link.split("/")[3] for link in found} == {"word", "category", "story", "document"}
    assert {editor.get(unescape(link)).status_code for link in found} == {200}
