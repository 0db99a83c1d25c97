"""Text from feeds and editors stays text in the admin."""

from dataclasses import replace
from html import escape

from django.contrib import admin
from django.contrib.auth.models import User
from django.urls import reverse

from profiles.models import Comparison, Judgement, SynonymClass
from tests.editing import act, category
from tests.jobs import perform_due
from tests.news import records
from wotd.admin.markup import address
from wotd.ingest.store import store
from wotd.models import (
    Assignment,
    Category,
    Cluster,
    Day,
    Decision,
    Document,
    Entity,
    Feed,
    Rule,
    Run,
    Term,
    Upload,
    Word,
)

admin.autodiscover()

DOCUMENTS = "/admin/wotd/document/"


def test_markup_shows_as_text_on_every_screen(db, admin_client, run_stale):
    markup = '<script>alert(1)</script><b x="'
    store([replace(r, title=f"{r.title} {markup}", text=markup + r.text, source=markup + r.source) for r in records()])
    run_stale()
    admin_client.post(
        "/admin/profiles/comparison/add/", {"name": "Marta Okonski", "first": records()[-1].published.date()}
    )
    perform_due()
    comparison = Comparison.objects.get()
    comparison.name, comparison.results[0]["words"][0] = markup, markup
    comparison.save()
    Judgement.objects.create(comparison=comparison, judge=markup, scores={markup: 2})
    SynonymClass.objects.create(members=markup)
    for model in (Word, Entity, Cluster, Term):
        model.objects.update(label=markup)
    Term.objects.update(spellings=f"{markup}\t{markup}!")
    Category.objects.update(name=markup, seed_words=markup)
    Document.objects.update(url=f"https://paper.example/{markup}")
    Assignment.objects.update(evidence=markup)
    Feed.objects.create(url="https://feed.example/", title=markup, category=category("legal"), last_error=markup)
    Upload.objects.create(name=markup, report=markup, state="done")
    User.objects.update(username='<b x="')

    document = Document.objects.latest("published")
    pages = [
        act(admin_client, DOCUMENTS, "relabel_legal", [document.pk]),
        admin_client.post(
            address("document_label", document.pk), {f"label-{document.pk}": "legal"}, HTTP_HX_REQUEST="1"
        ).text,
        admin_client.post(address("word_decide", key="Marta-Okonski", do="hide"), follow=True).text,
        admin_client.post(address("word_decide", key="lava", do="merge"), {"text": markup}, follow=True).text,
        admin_client.post(address("decision_undo", Decision.objects.earliest("pk").pk), follow=True).text,
        admin_client.get(address("word_edit", key="Marta-Okonski")).text,
        admin_client.get(address("word_edit", key=markup)).text,
        admin_client.get(f"/admin/profiles/comparison/{comparison.pk}/judge/").text,
        admin_client.get(DOCUMENTS, {"source": markup, "q": markup}).text,
    ]
    Run.objects.update(state="published", words_came=[markup], words_went=[markup], error=markup, requested_by=markup)
    for model in (model for model in admin.site._registry if model._meta.app_label in ("wotd", "profiles")):
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        pages.append(admin_client.get(reverse(f"{name}_changelist"), follow=True).text)
        for row in model._default_manager.order_by("-pk")[:1] if model not in (Day, Rule) else ():
            pages.append(admin_client.get(reverse(f"{name}_change", args=[row.pk]), follow=True).text)
    for page in pages:
        assert escape("<script>") in page
        assert "<script>" not in page
        assert "<b x" not in page
