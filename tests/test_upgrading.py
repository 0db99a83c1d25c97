"""What an earlier release stored opens whole."""

import pytest

from tests.installation import Installation
from tests.news import DAYS, records


@pytest.mark.parametrize("stage", ["label", "publish"])
def test_a_run_that_was_under_way_is_finished(tmp_path, stage):
    site = Installation(tmp_path)
    site.add(records(DAYS[2:3]))
    site.python(f"""
from wotd.models import Day
from wotd.pipeline import queue, runner
work = runner.Work(*queue.queue(Day.objects.values_list("date", flat=True)))
while work.run.stage != {stage!r}:
    assert runner.step(work)
""")
    site.wotd("migrate", "wotd", "0003")
    site.wotd("run")
    assert site.export("stories")


def test_earlier_days_keep_their_companions_and_suggestions(tmp_path):
    site = Installation(tmp_path)
    site.add(records(DAYS[2:3]))
    site.wotd("run")
    ask = f"""
from django.test import Client
for address in "days/{DAYS[2]}/companions?word=okonski", "terms?q=okon":
    print(Client(headers={{"host": "localhost"}}).get("/api/v1/" + address).json()["items"][0])
"""
    before = site.python(ask)
    site.wotd("migrate", "wotd", "0004")
    site.python("from wotd.models import Tally; Tally.objects.filter(shard=64).update(postings=b'')")
    site.wotd("export", "words")
    assert site.python(ask) == before
