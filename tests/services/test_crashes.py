"""Whatever dies, readers keep the last published day, nothing is lost, and the next run needs no clean-up."""

import signal

import pytest

from tests.news import DAYS, records
from tests.servers import until
from wotd.pipeline import STAGES

DAY = DAYS[-1]
STORIES = f"/api/v1/days/{DAY}/stories"
EARLY, LATE = records()[:-8], records()[-8:]  # the late ones are the volcano's
DECIDE = "from wotd.models import Rule; Rule.objects.create(action='hide', key='nothing-in-the-news')"


def with_late_news(site):
    """Publishes all but the last story, which is then imported."""
    site.add(EARLY)
    site.wotd("run")
    site.python(DECIDE)
    site.add(LATE)


def assert_whole(site, expected):
    assert site.results() == expected
    assert len(site.export("documents")) == len(records())
    assert site.python("from wotd.models import Rule; print(Rule.objects.count())") == "1\n"


def sees_volcano(site):
    pages = [site.get(STORIES), site.get("/")]
    assert [page.status_code for page in pages] == [200, 200]
    assert all("Lindqvist" in page.text for page in pages)
    [seen] = {"Teral" in page.text for page in pages}
    return seen


@pytest.mark.parametrize("command", ["worker", "run"])
def test_kill_at_each_stage(site, expected, command):
    with_late_news(site)
    site.serve()
    site.request(DAY)
    for stage in STAGES:  # each new process takes over where the last one died, and gets one stage further
        fault = f"kill {stage.name}"
        process = site.worker(fault) if command == "worker" else site.faulty(fault, "run")
        assert process.wait(90) == -signal.SIGKILL
        assert site.query("SELECT stage FROM wotd_run WHERE state = 'running'") == [(stage.name,)]
        assert not sees_volcano(site)
    site.worker() if command == "worker" else site.wotd("run")
    site.settle()
    assert sees_volcano(site)
    assert_whole(site, expected)


def test_kill_at_each_stage_on_sqlite(laptop, expected):
    with_late_news(laptop)
    before = laptop.export("stories")
    for stage in STAGES:
        assert laptop.faulty(f"kill {stage.name}", "run").wait(90) == -signal.SIGKILL
        assert laptop.export("stories") == before
    laptop.wotd("run")
    assert_whole(laptop, expected)


@pytest.mark.parametrize("fault", ["kill-child count", "disconnect words", "disconnect publish"])
def test_a_worker_carries_on_by_itself(site, expected, fault):
    with_late_news(site)
    site.request(DAY)
    site.worker(fault)
    site.struck(fault)
    site.settle()
    assert_whole(site, expected)


def test_dropped_connections_end_a_run_cleanly_and_readers_never_notice(site, expected):
    with_late_news(site)
    site.serve()
    assert not sees_volcano(site)
    run = site.faulty("pause words", "run")
    paused = site.struck("pause words")
    others = "datname = current_database() AND pid != pg_backend_pid()"
    assert len(site.query(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")) >= 2
    paused.unlink()
    assert run.wait(90) == 1
    assert "The database at DATABASE_URL cannot be used" in site.log
    assert "Traceback" not in site.log
    assert not sees_volcano(site)
    site.wotd("run")
    assert sees_volcano(site)
    assert_whole(site, expected)


def test_redis_restarts_empty_in_mid_run(site, redis, expected):
    with_late_news(site)
    site.serve()
    site.start("beat")  # which also finds the stale day
    site.worker("pause count")
    paused = site.struck("pause count")
    redis.stop()
    paused.unlink()
    until(lambda: site.query("SELECT 1 FROM wotd_run WHERE stage = 'cluster'"))
    assert not sees_volcano(site)
    redis.start()
    site.settle()
    assert sees_volcano(site)
    assert_whole(site, expected)


def test_tasks_delivered_twice(site, expected):
    with_late_news(site)
    site.request(DAY)
    [(run,)] = site.query("SELECT id FROM wotd_run WHERE state = 'queued'")
    twice = f"""
from wotd import pipeline, tasks
for name in 2 * [stage.name for stage in pipeline.STAGES]:
    tasks.chunk.delay({run}, 0, 1)
    tasks.stage.delay({run}, name)
"""
    site.worker("pause count")
    site.worker("pause count")
    site.python(twice)
    paused = site.struck("pause count")
    site.python(twice)
    paused.unlink()
    site.settle()
    assert_whole(site, expected)
    assert site.log.count(f"Run {run} of {DAY} is published") == 1
