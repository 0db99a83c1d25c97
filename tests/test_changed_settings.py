"""WOTD_TIME_ZONE and WOTD_LANGUAGE change on a home that has news."""

from datetime import UTC, datetime
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from wotd.ingest import Record
from wotd.ingest.store import store
from wotd.models import Day

ENGLISH = ["The council has voted to raise the harbour tax, and the ferry will be late for the rest of the year."]
DUTCH = [
    "De gemeente heeft besloten dat de veerboot de rest van het jaar niet meer naar het eiland vaart.",
    "Het kabinet wil dat er meer huizen worden gebouwd, maar de provincie is het daar niet mee eens.",
]


def add(texts, day=5, hour=12):
    store(Record(title="", text=text, published=datetime(2024, 3, day, hour, tzinfo=UTC)) for text in texts)


def wotd(*arguments):
    said = StringIO()
    call_command(*arguments, stderr=said)
    return said.getvalue()


def published():
    return {day.date.day: day.published_run.documents for day in Day.objects.all()}


@pytest.mark.parametrize("command", [["run"], ["run", "--day", "2024-03-05"], ["import", "x"], ["fetch"], ["worker"]])
def test_another_zone_stops_what_would_file_or_analyse_news(db, settings, command):
    add(ENGLISH, hour=20)
    settings.TIME_ZONE = "Asia/Tokyo"
    with pytest.raises(CommandError, match=r"2024-03-05 were filed in another zone.*--rebuild"):
        wotd(*command)


def test_rebuilding_moves_documents_and_drops_a_day_that_is_left_empty(db, settings):
    add(ENGLISH, day=5, hour=2)
    add(["The harbour is closed because of the storm."], day=5)
    add(["The mayor will open the new bridge in the spring."], day=6, hour=2)
    wotd("run")
    settings.TIME_ZONE = "America/New_York"
    assert "moved to another day: 2" in wotd("run", "--rebuild")
    assert published() == {4: 1, 5: 2}
    assert wotd("run") == "Every day is up to date.\n"


def test_a_first_run_in_the_wrong_language_says_so_and_is_mended_by_the_setting(db, settings):
    add(DUTCH)
    assert "Skipped 2: in another language (nl); WOTD_LANGUAGE" in wotd("run")
    settings.WOTD_LANGUAGE = "nl"
    wotd("run")
    assert published() == {5: 2}


def test_a_shell_that_lacks_the_language_overwrites_nothing_unless_asked(db, settings):
    add(DUTCH + ENGLISH)
    settings.WOTD_LANGUAGE = "nl"
    wotd("run")
    settings.WOTD_LANGUAGE = "en"
    with pytest.raises(CommandError, match="analysed as nl"):
        wotd("run", "--day", "2024-03-05")
    assert published() == {5: 2}
    assert "1 document in" in wotd("run", "--rebuild")
    assert wotd("run") == "Every day is up to date.\n"
