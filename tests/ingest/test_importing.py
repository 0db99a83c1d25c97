import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest
import time_machine
from django.utils import timezone

from tests.ingest.web import item, rss
from wotd.ingest import Record, retention, store
from wotd.models import Category, Day, Document

NOON = datetime(2025, 3, 18, 12, tzinfo=UTC)


@pytest.fixture
def load(wotd, save):
    def load(*records, options=()):
        lines = (json.dumps({"published": NOON.isoformat(), **record}) for record in records)
        return wotd("import", save("news.jsonl", "\n".join(lines)), *options)

    return load


def stored(field="title"):
    return sorted(Document.objects.values_list(field, flat=True))


def test_importing_again_adds_nothing_and_leaves_days_fresh(load):
    records = {"title": "Bare"}, {"title": "Linked", "url": "https://quay.example/a"}, {"title": "Numbered", "id": 7}
    assert "3 added, 0 updated, 0 known, 0 skipped" in load(*records)
    revision = Day.objects.get().revision
    assert "0 added, 0 updated, 3 known" in load(*reversed(records))
    assert Day.objects.get().revision == revision
    assert {d.title: d.source.name for d in Document.objects.all()}["Linked"] == "quay.example"


@pytest.mark.parametrize(
    "identity", [{"id": "ferry-late"}, {"id": 1, "url": "https://q.example/a"}, {"url": "https://q.example/a"}]
)
def test_an_edit_updates_its_document(load, identity):
    load({"title": "Ferry late", "text": "It is late.", **identity})
    before = Document.objects.get()
    assert "1 updated" in load({"title": "Crossing cancelled", "text": "No boat sails.", **identity})
    after = Document.objects.get()
    assert (after.pk, after.title) == (before.pk, "Crossing cancelled")
    assert after.digest != before.digest


def test_a_corrected_date_marks_both_days(load):
    load({"id": "ferry-late", "title": "Ferry late"})
    load({"id": "ferry-late", "title": "Ferry late", "published": "2025-03-17"})
    assert [(str(day), day.revision, day.documents.count()) for day in Day.objects.all()] == [
        ("2025-03-17", 1, 1),
        ("2025-03-18", 2, 0),
    ]


def test_files_that_number_their_rows_alike_stay_apart(load):
    first, second = ([{"id": n, "title": f"{name} {n}", "source": "Quay"} for n in (1, 2)] for name in ("Tide", "Vote"))
    for records in (first, second, first, second):
        load(*records)
    assert stored() == ["Tide 1", "Tide 2", "Vote 1", "Vote 2"]
    for record in first + second:
        assert "1 updated" in load({**record, "text": "Added later."})
        assert "1 known" in load({**record, "text": "Added later."})
    assert stored() == ["Tide 1", "Tide 2", "Vote 1", "Vote 2"]


def test_a_link_that_is_used_again_overwrites_nothing(load):
    load({"url": "https://q.example/today", "title": "Briefing", "text": "The ferry is late."})
    load({"url": "https://q.example/today", "title": "Briefing", "text": "A vote on tax.", "published": "2025-03-19"})
    assert Document.objects.count() == 2


def test_different_items_with_one_id_stay_apart_across_batches(load, monkeypatch):
    monkeypatch.setattr(store, "BATCH", 2)
    records = [{"id": "same-for-all", "title": title} for title in "ABCCD"]
    assert "4 added, 0 updated, 1 known" in load(*records, options=["--dry-run"])
    assert "4 added, 0 updated, 1 known" in load(*records)
    assert "0 added, 0 updated, 5 known" in load(*reversed(records))
    assert stored() == list("ABCD")


def test_a_record_that_comes_twice_overwrites_no_later_item_with_its_id(load, monkeypatch):
    monkeypatch.setattr(store, "BATCH", 2)
    assert "2 added, 0 updated, 1 known" in load(*({"id": "same-for-all", "title": title} for title in "AAB"))
    assert stored() == ["A", "B"]


def everything():
    fields = "key", "title", "published", "url", "external_id", "source__name", "given_label__slug"
    return list(Document.objects.order_by("key").values_list(*fields))


@pytest.mark.parametrize("batch", [1, 2, 100])
def test_records_with_one_identity_give_the_same_documents_in_any_order(load, monkeypatch, batch):
    monkeypatch.setattr(store, "BATCH", batch)
    link = "https://q.example/today"
    records = [
        {"url": link, "title": "Tide", "category": "Science", "source": "Quay"},
        {"id": link, "url": link, "title": "Tide", "published": "2025-03-17", "source": "Post"},
        {"url": link, "title": "Vote"},
        {"url": link, "title": "Goal"},
    ]
    results = []
    for order in permutations(records):
        Document.objects.all().delete()
        assert "3 added, 0 updated, 1 known" in load(*order)
        results.append(everything())
        assert "0 added, 0 updated, 4 known" in load(*order)
    assert all(result == results[0] for result in results)
    tide = Document.objects.get(title="Tide")
    assert (str(tide.day_id), tide.given_label.slug, tide.source.name) == ("2025-03-17", "science", "Post")


def test_files_that_share_an_identity_give_the_same_documents_in_any_order(load):
    results = []
    for order in permutations(["Tide", "Vote", "Goal"]):
        Document.objects.all().delete()
        for title in order:
            load({"id": 1, "title": title})
        results.append(everything())
    assert len(results[0]) == 3
    assert all(result == results[0] for result in results)


def test_an_id_that_a_file_gives_to_several_items_overwrites_nothing(load):
    for titles in "AB", "BC", "CD", "DE":
        load(*({"id": "same-for-all", "title": title} for title in titles))
    assert stored() == list("ABCDE")


def test_a_live_item_that_once_came_twice_is_still_updated(load):
    live = {"id": "tag:q.example,2025:live", "url": "https://q.example/live"}
    load(live | {"title": "Ferry late"}, live | {"title": "Ferry later"})
    for title in "No crossing", "Crossings resume":
        assert "0 added, 1 updated" in load(live | {"title": title})
    assert "1 added" in load(live | {"title": "Vote on tax", "url": "https://q.example/vote"})


def test_an_id_with_several_texts_loses_none_to_a_later_record(load):
    def wire(title, hour, text=""):
        return {"id": "same-for-all", "title": title, "text": text, "published": str(NOON + timedelta(hours=hour))}

    load(wire("Ferry strike", 0), wire("Budget passes", 1))
    assert "1 updated" in load(wire("Ferry strike", 2, "It is over."))
    assert "1 updated" in load(wire("Budget passes", 2, "By one vote."))
    assert "1 added" in load(wire("Volcano erupts", 24))
    assert stored() == ["Budget passes", "Ferry strike", "Volcano erupts"]


def test_an_undated_item_that_uses_a_link_again_overwrites_nothing(db):
    for title, text in ("Monday briefing", "The ferry is late."), ("Tuesday briefing", "A vote on tax."):
        for ending in "", " More soon, as we hear back from the port and the town hall.":
            store.store([Record(title, text + ending, url="https://q.example/today", source="Quay")])
    assert stored("text") == [f"A vote on tax.{ending}", f"The ferry is late.{ending}"]


def test_edits_are_kept_from_a_file_that_fails_further_on(load, monkeypatch):
    monkeypatch.setattr(store, "BATCH", 1)
    load({"id": "ferry-late", "title": "Ferry late"})
    said = load({"id": "ferry-late", "title": "No crossing"}, {"title": "Unsure", "published": "03/04/2025"})
    assert said.endswith("FAILED")
    assert stored() == ["No crossing"]


def test_copies_with_their_own_ids_are_kept_but_tracking_makes_no_copy(load):
    load({"id": "first", "title": "Wire"}, {"id": "second", "title": "Wire"})
    load(*({"title": "Vote", "url": f"https://q.example/vote?utm_source={name}"} for name in ("rss", "mail")))
    assert stored() == ["Vote", "Wire", "Wire"]


def test_labels_match_in_any_case_or_make_a_category(load):
    said = load(*({"title": label, "category": label} for label in ["SPORTS", "C++", "C#", "c++"]))
    labels = {d.title: d.given_label for d in Document.objects.all()}
    assert labels["SPORTS"] == Category.objects.get(slug="sports")
    assert labels["C++"] == labels["c++"] != labels["C#"]
    assert "New categories: C#, C++." in said


def test_a_column_of_too_many_categories_is_refused_until_it_is_ignored(load):
    records = [{"title": f"Item {n}", "category": f"Tag {n}"} for n in range(100)]
    categories = Category.objects.count()
    assert "limit of 100 categories; ignore the column with --category-column" in load(*records)
    assert (Document.objects.count(), Category.objects.count()) == (0, categories)
    assert "100 added" in load(*records, options=["--category-column", ""])


def test_a_dry_run_stores_nothing(load):
    said = load({"title": "Ferry late", "category": "Shipping"}, options=["--dry-run"])
    assert "18 March 2025 12:00" in said
    assert "1 added" in said
    assert not (Document.objects.exists() or Day.objects.exists() or Category.objects.filter(slug="shipping").exists())


def test_days_end_in_the_sites_zone(load, settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    load({"title": "Zoned"}, {"title": "Local", "published": "2025-03-18 23:30"})
    assert {d.title: str(d.day_id) for d in Document.objects.all()} == {"Zoned": "2025-03-19", "Local": "2025-03-18"}


def test_undated_and_future_items_take_their_first_seen_time_once(wotd, save):
    path = save("a.rss", rss(item("Undated", date=""), item("Early", date="Wed, 19 Mar 2025 10:00:00 GMT")))
    for now in (NOON, NOON + timedelta(days=3)):
        with time_machine.travel(now, tick=False):
            wotd("import", path)
    assert stored("published") == [NOON, NOON]


def test_a_bad_file_fails_the_command_but_not_the_others(wotd, save, tmp_path):
    save("a.csv", "title,date\nUnsure,03/04/2025")
    save("b.csv", "title,date\nKept,2025-03-18\nLost,soon")
    said = wotd("import", tmp_path, tmp_path / "missing.csv")
    assert "b.csv: skipped line 3: cannot read the date 'soon'" in said
    assert "missing.csv: No such file" in said
    assert said.endswith("FAILED")
    assert stored() == ["Kept"]
    assert "FAILED" not in wotd("import", tmp_path, "--month-first")
    assert str(Document.objects.get(title="Unsure").day_id) == "2025-03-04"


def test_a_file_with_no_usable_record_fails(load):
    assert load({"amount": 4}).endswith("FAILED")


def test_an_interrupted_import_can_be_run_again(db, monkeypatch):
    monkeypatch.setattr(store, "BATCH", 2)
    records = [Record(title, published=NOON, source="Quay") for title in "ABCDE"]

    def interrupted():
        yield from records[:3]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.store(interrupted())
    assert str(store.store(records)) == "3 added, 0 updated, 2 known, 0 skipped"


def test_plain_json_lines_load_no_heavy_library(save):
    path = save("a.jsonl", json.dumps({"title": "Beyoncé’s ferry", "published": NOON.isoformat()}))
    code = "import sys; from wotd.ingest import read; assert len(list(read(sys.argv[1]))) == 1; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, path], text=True).split()
    assert not {"django", "ftfy", "lxml", "dateutil", "dateparser", "feedparser", "openpyxl"} & set(loaded)


def test_nothing_is_pruned_by_default(news, wotd):
    retention.prune_old()
    assert "Nothing was dropped" in wotd("prune")
    assert "Would drop" in wotd("prune", "--days", 1, "--dry-run")
    assert not Document.objects.filter(pruned=True).exists()


def test_pruning_keeps_the_history_and_what_is_not_analysed(news, wotd, settings):
    first, *_, last = Day.objects.values_list("date", flat=True)
    words = wotd("export", "words", "--day", last)
    store.store([Record("Late", "Not analysed yet.", Document.objects.filter(day=first)[0].published, source="Quay")])
    settings.WOTD_RETENTION_DAYS = (timezone.localdate() - last).days
    retention.prune_old()
    assert set(Document.objects.filter(day__lt=last).values_list("text", flat=True)) == {"", "Not analysed yet."}
    assert not Document.objects.filter(day=last, pruned=True).exists()
    Document.objects.filter(title="Late").delete()
    wotd("run", "--from", first, "--to", last)
    assert wotd("export", "words", "--day", last) == words
