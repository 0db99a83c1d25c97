import random
import re
from dataclasses import replace

import pytest
import requests

from tests.news import DAYS, records
from tests.servers import until
from wotd.tasks import CHUNK


def shuffled(seed):
    return random.Random(seed).sample(records(), len(records()))


def test_sqlite_gives_the_same_in_another_order(laptop, expected):
    for part in (shuffled(1)[:100], shuffled(1)[100:]):
        laptop.add(part)
    laptop.wotd("run")
    assert laptop.results() == expected


@pytest.mark.parametrize("workers", [0, 2])
def test_postgresql_gives_the_same_as_sqlite(site, expected, workers):
    site.add(shuffled(2 + workers))
    for _ in range(workers):
        site.worker()
    site.request(*DAYS) if workers else site.wotd("run")
    site.settle()
    assert site.results() == expected


def test_analysis_fans_out_in_chunks(site):
    day = records(DAYS[:1])
    site.add(replace(day[n % len(day)], id=str(n), url="", title=f"Item {n}") for n in range(2 * CHUNK + 1))
    site.request(DAYS[0])
    site.env["WOTD_LOG_LEVEL"] = "debug"
    site.worker()
    site.worker()
    site.settle()
    sizes = [int(size) for size in re.findall(r"Analysed (\d+) documents", site.log)]
    third = (2 * CHUNK + 1) // 3
    assert sizes in ([third] * 3, [third] * 2)  # the stage may reach the last part before its chunk does


def test_with_the_broker_down_staff_are_told_and_the_site_serves(site, redis):
    site.add(records())
    site.wotd("run")
    site.serve()
    redis.stop()
    assert "Lindqvist" in site.get("/").text
    assert site.get("/healthz").ok

    with requests.Session() as staff:

        def post(path, **form):
            staff.get(site.address + path)
            return staff.post(site.address + path, {"csrfmiddlewaretoken": staff.cookies["csrftoken"], **form})

        post("/admin/login/", username="admin", password=re.search(r"password (\S+)", site.log)[1])
        answer = post("/admin/wotd/day/", action="rerun", _selected_action=DAYS[-1])
    assert "The broker (Redis) cannot be reached" in answer.text
    assert sum(step.elapsed.total_seconds() for step in [*answer.history, answer]) < 10
    assert site.query("SELECT requested_by FROM wotd_run WHERE state = 'queued'") == [("admin",)]

    redis.start()
    trouble = "from wotd.jobs.health import trouble; print(trouble())"
    assert "No worker is running" in site.python(trouble)
    site.worker()
    site.settle()
    assert site.python(trouble) == "\n"


def test_beat_keeps_the_schedule(site):
    site.add(records(DAYS[:1]))
    site.serve()
    assert site.get("/healthz").json() == {"status": "ok", "schedule": "late"}
    site.start("beat")
    site.worker()
    until(lambda: "Teral" in site.get("/").text)
    assert site.get("/healthz").json() == {"status": "ok", "schedule": "ok"}
