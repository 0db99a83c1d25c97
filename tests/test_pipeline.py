import io
import json
import random
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from tests.news import DAYS, records
from wotd.core import language
from wotd.ingest.store import store
from wotd.models import Analysis, Artifact, Assignment, Category, Day, Document, Run, Tally, Word, bulk
from wotd.pipeline import analyse, cores, publish, runner
from wotd.queries import counts, days


def export(what, *options):
    printed = io.StringIO()
    call_command("export", what, *options, stdout=printed)
    return printed.getvalue()


def everything():
    kinds = ("words", "stories", "tree", "entities", "documents")
    return [json.loads(export(what, "--day", str(day))) for what in kinds for day in DAYS]


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_thin_day_is_published(db, count, capsys):
    Day.objects.touch(DAYS[:1])
    store(records()[:count])
    call_command("run")
    assert "thin" in capsys.readouterr().err
    assert days.published_run().documents == len(json.loads(export("documents"))) == count
    assert export("words", "--format", "csv").startswith("rank,term,")


def test_import_order_changes_nothing(db):
    with transaction.atomic():
        store(records())
        call_command("run")
        expected = everything()
        transaction.set_rollback(True)
    store(random.Random(1).sample(records(), len(records())))
    call_command("run")
    assert everything() == expected


def test_a_late_day_makes_those_after_it_stale(db):
    store(records(DAYS[1:]))
    call_command("run")
    store(records(DAYS[:1]))
    call_command("run", "--day", str(DAYS[0]))
    assert list(Day.objects.stale().values_list("date", flat=True)) == DAYS[1:]
    call_command("run")
    assert [days.published_run(day).reference_days for day in DAYS] == [0, 1, 2, 3]
    runs = Run.objects.count()
    call_command("run")
    assert Run.objects.count() == runs


def test_the_next_day_follows_a_change_of_words_alone(news):
    call_command("run", "--day", str(news[2]))
    assert not Day.objects.stale()
    Word.objects.filter(run__day=news[2], rank=1).delete()  # as if its reference had been another
    call_command("run", "--day", str(news[2]))
    assert list(Day.objects.stale().values_list("date", flat=True)) == [news[3]]


def test_one_day_brings_its_unpublished_reference(db):
    store(records())
    call_command("run", "--day", str(DAYS[1]))
    assert list(Day.objects.published().values_list("date", flat=True)) == DAYS[:2]
    with pytest.raises(CommandError, match="No document"):
        call_command("run", "--day", "2020-01-01")


def test_a_relabel_analyses_no_text_again(news, run_stale, monkeypatch):
    monkeypatch.delattr(language, "analyse")
    document = Document.objects.filter(day=news[3]).earliest("published")
    Document.objects.filter(pk=document.pk).update(editor_label=Category.objects.get(slug="health"))
    Day.objects.touch([news[3]])
    run_stale()
    assert Assignment.objects.get(run=days.published_run(), document=document).category.slug == "health"


def test_an_edited_document_is_analysed_again(news, run_stale):
    store([replace(records(news[3:])[0], title="Zebras escape from the zoo")])
    run_stale()
    assert counts.history(["zoo"], news[3], news[3]) == {news[3]: [1]}


def test_superseded_results_are_pruned_after_a_grace(news, run_stale, monkeypatch):
    old = days.published_run()
    Day.objects.touch([old.day_id])
    run_stale()
    assert Tally.objects.filter(run=old).exists()
    before = everything()
    monkeypatch.setattr(publish, "GRACE", timedelta())
    publish.prune()
    assert not Tally.objects.filter(run=old).exists()
    assert not old.clusters.exists()
    assert everything() == before
    assert Artifact.objects.values("day").distinct().count() == publish.KEPT_ARTIFACTS


def test_several_cores_give_the_same_results(news, monkeypatch):
    expected = everything()
    Analysis.objects.all().delete()
    Artifact.objects.all().delete()
    monkeypatch.setattr(cores, "available", lambda: 2)
    monkeypatch.setattr(bulk, "CHUNK", 30)
    monkeypatch.setattr(analyse, "READ_AT_ONCE", 30)
    monkeypatch.setattr(analyse, "BATCH_CHARACTERS", 10_000)
    for module in (analyse, runner):
        monkeypatch.setattr(module, "WORTH_IT", 1)
    call_command("run", "--from", str(news[0]))
    assert everything() == expected


def test_what_a_re_run_keeps_is_what_it_would_make(news):
    call_command("run", "--from", str(news[0]))
    Document.objects.filter(title__contains="Lindqvist").update(editor_label=Category.objects.get(slug="legal"))
    call_command("run", "--from", str(news[0]))
    kept = everything()
    Artifact.objects.all().delete()
    call_command("run", "--from", str(news[0]))
    assert everything() == kept
