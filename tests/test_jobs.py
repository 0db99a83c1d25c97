from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone
from django.utils.module_loading import import_string

from tests.jobs import perform_due
from tests.news import DAYS, records
from wotd import jobs
from wotd.ingest.store import store
from wotd.jobs import calls
from wotd.jobs.health import trouble
from wotd.models import Day, Job, Run
from wotd.pipeline import runner
from wotd.pipeline.queue import ready
from wotd.pipeline.work import Work

pytestmark = pytest.mark.django_db
NOTE = f"{__name__}.note"
noted = []


def note(what):
    noted.append(what)
    if what == "fail":
        raise ValueError(what)
    if noted == ["ask again"]:
        jobs.enqueue(NOTE, what)


@pytest.fixture(autouse=True)
def nothing_noted():
    noted.clear()


def test_equal_requests_coalesce():
    for what in (1, 2, 1):
        jobs.enqueue(NOTE, what)
    perform_due()
    perform_due()
    assert sorted(noted) == [1, 2]


def test_a_request_made_during_the_call_is_not_lost():
    jobs.enqueue(NOTE, "ask again")
    perform_due()
    assert noted == ["ask again"] * 2


def test_a_failing_call_is_retried_later_and_then_given_up(time_machine):
    jobs.enqueue(NOTE, "fail")
    jobs.enqueue(NOTE, "fine")
    perform_due()
    assert noted == ["fail", "fine"]
    for _ in range(10):
        time_machine.move_to(timezone.now() + timedelta(hours=1))
        perform_due()
    assert noted.count("fail") == calls.MAX_ATTEMPTS
    assert not Job.objects.filter(function=NOTE).exists()


def test_a_scheduled_call_is_never_given_up(time_machine, monkeypatch):
    monkeypatch.setitem(jobs.SCHEDULE, NOTE, timedelta(minutes=1))  # it fails, for want of an argument
    for _ in range(2 * calls.MAX_ATTEMPTS):
        time_machine.move_to(timezone.now() + timedelta(hours=1))
        calls.perform(next(job for job in calls.due() if job.function == NOTE))
    monkeypatch.setattr(NOTE, lambda: noted.append("mended"))
    time_machine.move_to(timezone.now() + timedelta(hours=1))
    calls.perform(Job.objects.get(function=NOTE))
    assert noted == ["mended"]


def test_the_schedule_names_real_functions():
    assert all(callable(import_string(name)) for name in jobs.SCHEDULE)


def test_staff_are_told_when_no_worker_runs():
    assert "No worker is running" in trouble()


def test_two_requests_queue_one_run():
    store(records(DAYS[:1]))
    assert jobs.request_runs(DAYS[:1]) == jobs.request_runs(DAYS[:1]) == list(Run.objects.all())


def test_a_day_waits_for_its_reference_only_at_the_stages_that_read_it():
    store(records(DAYS[:2]))
    first, second = jobs.request_runs(DAYS[1:2])
    while second in ready():
        assert runner.step(Work(second))
    assert (ready(), second.stage) == ([first], "label")
    assert [run.day_id for run in runner.drain()] == DAYS[:2]
    assert not Day.objects.stale().exists()


def test_a_stage_that_is_cut_off_again_and_again_fails_its_run(monkeypatch):
    def cut_off(work):
        raise OperationalError

    monkeypatch.setattr("wotd.pipeline.count.count", cut_off)
    store(records(DAYS[:1]))
    jobs.request_runs(DAYS[:1])
    for _ in range(runner.MAX_ATTEMPTS):
        with pytest.raises(OperationalError):
            list(runner.drain())
    [run] = runner.drain()
    assert (run.state, run.stage) == (Run.State.FAILED, "count")
    assert "cut off" in run.error
