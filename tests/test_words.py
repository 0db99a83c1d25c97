from dataclasses import replace
from datetime import timedelta

import pytest

from tests.editing import names
from tests.news import DAYS, records
from wotd.ingest.store import store
from wotd.models import Day, Rule, Word
from wotd.queries import days, exports


def words(day):
    return exports.words(days.published_run(day))


def terms(day):
    return [word.term for word in words(day)]


def test_a_breaking_story_leads_with_one_slot_per_thing(news):
    assert {"Marta Okonski", "harbour tax", "Tobias Renn"} <= set(terms(news[2])[:5])
    assert not {"Okonski", "tax", "harbour", "Monday", "said"} & set(terms(news[2]))


def test_a_word_carries_its_figures(news):
    word = next(word for word in words(news[2]) if word.term == "Marta Okonski")
    assert (word.documents, word.sources, word.category, word.new) == (12, 6, "politics", True)
    assert word.expected < 1
    assert word.documents / word.expected == pytest.approx(2**word.effect)
    assert "Okonski" in Word.objects.get(run__day=news[2], key=word.key).headline.title
    assert not next(word for word in words(news[2]) if word.term == "Lindqvist Motors").new


def test_day_one_shows_news(news):
    assert "Mount Teral" in terms(news[0])[:3]


@pytest.mark.parametrize("strays", [0, 1, 2])
def test_one_source_is_enough_when_there_is_hardly_another(run_stale, strays):
    store(replace(record, source="only.example") for record in records())
    model = replace(records(DAYS[2:3])[0], url="", text="")
    store(replace(model, source=f"parish{n}.example", title=f"Bake sale number {n}") for n in range(strays))
    run_stale()
    assert "Marta Okonski" in terms(DAYS[2])[:5]
    assert "Marta-Okonski" in names(DAYS[2])


def test_a_new_source_does_not_take_over(news, run_stale):
    model = records([news[2]])[0]
    things = ["rope", "salt", "chalk", "wool", "coal", "glass", "straw", "soap", "wax", "tin", "clay", "silk"]
    store(
        replace(model, id=thing, url="", source="new.example", title=f"Zarnia exports more {thing}", text="")
        for thing in things
    )
    run_stale()
    assert "Zarnia" not in terms(news[2])


def test_after_a_gap(run_stale):
    late = [replace(record, published=record.published + timedelta(days=10)) for record in records(DAYS[2:3])]
    store([*records(DAYS[:2]), *late])
    run_stale()
    assert "Marta Okonski" in terms(late[0].published.date())[:5]


def test_editors_pin_and_hide(news, run_stale):
    Rule.objects.create(action=Rule.Action.PIN, key="protest", day_id=news[2])
    Rule.objects.create(action=Rule.Action.HIDE, key="Tobias-Renn")
    Day.objects.touch([news[2]])
    run_stale()
    assert words(news[2])[0].key == "protest"
    assert "Tobias Renn" in days.published_run(news[2]).words_went


def test_the_reports_method_and_the_length_are_settings(news, run_stale, settings):
    settings.WOTD_WORD_METHOD, settings.WOTD_WORDS = "report", 8
    Day.objects.touch([news[2]])
    run_stale()
    found = words(news[2])
    assert len(found) == 8
    assert [word.score for word in found] == sorted((word.log_likelihood for word in found), reverse=True)
    assert {"tax", "harbour tax"} <= {word.term for word in found}  # as in 2007, parts take slots too


def test_a_few_early_items_do_not_pass_for_the_usual(run_stale):
    early = [
        replace(record, id="", url="", published=record.published - timedelta(days=1)) for record in records(DAYS[3:])
    ]
    store([*[record for record in early if "Okonski" in record.title][:3], *records(DAYS[3:])])
    run_stale()
    assert "Marta Okonski" in terms(DAYS[3])[:10]
