from datetime import UTC, date, datetime

import pytest

from tests.categories.texts import LABELS, NEWS, TEXTS, ZORVEX
from tests.jobs import perform_due
from wotd.ingest import Record
from wotd.ingest.store import store
from wotd.models import Category, Day, Document, Run
from wotd.pipeline import teaching

DAY = date(2024, 3, 5)


def add(texts, day=5, source="Courier", **fields):
    when = datetime(2024, 3, day, 12, tzinfo=UTC)
    store(
        [
            Record(title=text, text="", published=when, source=source, id=f"{source}{day}{text}", **fields)
            for text in texts
        ]
    )


def relabel(documents, slug):
    documents.update(editor_label=Category.objects.get(slug=slug))


@pytest.fixture
def filed(run_stale):
    """Runs again, and gives the day's assignments by title."""

    def run():
        Day.objects.mark_stale()
        run_stale()
        return {row.document.title: row for row in Day.objects.get(pk=DAY).published_run.assignments.all()}

    return run


def slugs(rows, texts):
    return [rows[text].category.slug for text in texts]


def test_guesses_are_kept_with_their_reasons_but_never_as_labels(filed):
    add(TEXTS)
    rows = filed()
    assert slugs(rows, TEXTS) == LABELS
    assert all(0 < row.confidence <= 1 and row.evidence for row in rows.values())
    assert not Document.objects.exclude(given_label=None, editor_label=None).exists()


def test_an_editors_label_beats_a_given_one_which_beats_the_guess(filed):
    add(TEXTS[:2], category="health")
    relabel(Document.objects.filter(title=TEXTS[0]), "sports")
    rows = filed()
    assert slugs(rows, TEXTS[:2]) == ["sports", "health"]
    assert [row.confidence for row in rows.values()] == [1, 1]


@pytest.mark.parametrize("source", ["Courier", "Herald"])
def test_a_label_on_any_copy_files_them_all(filed, source):
    add(TEXTS[:1])
    add(TEXTS[:1], source="Herald")
    relabel(Document.objects.filter(source__name=source), "science")
    filed()
    rows = Day.objects.get().published_run.assignments
    assert rows.exclude(duplicate_of=None).count() == 1
    assert [row.category.slug for row in rows.all()] == ["science", "science"]


def test_labels_from_another_day_teach_and_excluded_ones_do_not(filed):
    add(ZORVEX[:3], day=1, category="economy")
    add(TEXTS + ZORVEX[3:])
    assert slugs(filed(), ZORVEX[3:]) == ["economy"] * 2
    Document.objects.exclude(day=DAY).update(excluded=True)
    assert slugs(filed(), ZORVEX[3:]) == ["technology"] * 2


def test_editors_labels_come_first_and_then_the_nearest_earlier_days(db, monkeypatch):
    monkeypatch.setattr(teaching, "EXAMPLES", 2)
    for day, word in {1: "golf", 2: "tennis", 4: "rugby", 6: "hockey"}.items():
        add([f"The {word} is on"], day=day, category="sports")
    relabel(Document.objects.filter(title__contains="golf"), "sports")
    taught = teaching.examples(teaching.Scheme.load(), DAY)
    assert (taught.corpus.words.keys, taught.by_editor) == (["golf", "rugby"], [True, False])


def test_merged_and_retired_categories_take_their_labels_with_them(filed):
    add(TEXTS[:1], category="sports")
    add(TEXTS[1:2], category="health")
    add(NEWS["sports"])
    Category.objects.filter(slug="sports").update(retired=True, merged_into=Category.objects.get(slug="entertainment"))
    Category.objects.filter(slug="health").update(retired=True)
    rows = filed()
    assert slugs(rows, [TEXTS[0], *NEWS["sports"]]) == ["entertainment"] * 4
    assert slugs(rows, TEXTS[1:2]) == ["politics"]


def test_a_new_category_starts_from_its_seed_words(filed):
    add(TEXTS)
    Category.objects.create(slug="food", name="Food", seed_words="cooking, baking\nice cream")
    assert slugs(filed(), NEWS["other"]) == ["food", "other", "other"]


def test_a_foreign_document_has_no_category(filed):
    polish = "Rząd przyjął w środę projekt ustawy, który zmienia zasady wypłaty świadczeń dla rodzin"
    add([polish, TEXTS[0]])
    assert filed()[polish].category is None


def test_the_run_notes_how_often_it_agrees_with_editors(filed):
    add(TEXTS)
    add(ZORVEX[:1], category="technology")
    relabel(Document.objects.filter(title__in=[*NEWS["sports"], NEWS["health"][0]]), "sports")
    filed()
    perform_due()
    assert Run.objects.values_list("labels_agreed", "labels_checked").get() == (3, 4)
    Document.objects.update(editor_label=None)
    filed()
    perform_due()
    assert not Run.objects.filter(labels_checked__gt=0).exists()


def test_the_method_is_a_setting(filed, settings):
    add([*TEXTS, "The goalkeeper saves a penalty"])
    assert slugs(filed(), ["The goalkeeper saves a penalty"]) == ["sports"]
    settings.WOTD_CATEGORY_METHOD = "bayes"
    assert slugs(filed(), ["The goalkeeper saves a penalty"]) == ["other"]  # it holds none of the keywords


def test_of_many_imported_categories_the_best_taught_are_guessed_and_all_keep_their_labels(filed, monkeypatch):
    monkeypatch.setattr(teaching, "MOST_UNSEEDED", 2)
    Category.objects.create(slug="food", name="Food", seed_words="cooking")
    add(TEXTS[:1], category="a-rare")
    add(TEXTS[1:3], category="common")
    add(TEXTS[3:4], category="edited")
    relabel(Document.objects.filter(title=TEXTS[3]), "edited")
    assert set(teaching.Scheme.load().active) - set(LABELS) == {"food", "common", "edited"}
    assert slugs(filed(), TEXTS[:4]) == ["a-rare", "common", "common", "edited"]
