"""Whole installations on real servers. `make test-services` runs these."""

import os
import sys

import pytest

from tests.installation import ROOT, Installation
from tests.news import DAYS, records
from tests.servers import Redis, new_database, sql, until

RESULTS = """
import json
from wotd.models import Day
from wotd.queries import exports
runs = [day.published_run for day in Day.objects.published()]
tables = [exports.words, exports.stories, exports.tree, exports.entities]
print(json.dumps({str(run.day_id): [list(table(run)) for table in tables] for run in runs}, indent=1))
"""


class Site(Installation):
    def query(self, statement):
        return sql(self.env["DATABASE_URL"], statement)

    def request(self, *days):
        """As the admin's action does."""
        self.python(f"import datetime; from wotd.jobs import request_runs; request_runs({days!r}, 'test')")

    def settle(self, seconds=120):
        busy = "SELECT 1 FROM wotd_run WHERE state IN ('queued', 'running')"
        until(lambda: not self.query(busy), seconds)
        assert self.query("SELECT error FROM wotd_run WHERE state != 'published'") == []

    def results(self):
        return self.python(RESULTS).splitlines()

    def worker(self, fault=None):
        """With a home of its own, since workers share no disk."""
        home = str(self.folder / f"worker-{len(self.processes)}")
        return self.faulty(fault, "worker", "--concurrency=1", WOTD_HOME=home)

    def faulty(self, fault, *arguments, **settings):
        program = [sys.executable, "-m", "tests.faults"] if fault else ()
        return self.start(*arguments, program=program, FAULT=fault or "", PYTHONPATH=str(ROOT), **settings)

    def struck(self, fault):
        """Waits for the fault, and returns the file that holds a paused stage."""
        path = self.folder / f"struck-{fault.replace(' ', '-')}"
        until(path.exists)
        return path


@pytest.fixture(scope="session", autouse=True)
def postgresql():
    return os.environ.get("TEST_DATABASE_URL") or pytest.skip("needs PostgreSQL and Redis: run `make test-services`")


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def site(tmp_path, postgresql, redis):
    with Site(tmp_path, DATABASE_URL=new_database(postgresql), CELERY_BROKER_URL=redis.url) as site:
        yield site
        print(site.log)


@pytest.fixture
def laptop(tmp_path):
    """SQLite, and no broker."""
    with Site(tmp_path) as site:
        yield site
        print(site.log)


@pytest.fixture(scope="session")
def expected(tmp_path_factory):
    """What the invented news comes to on SQLite when nothing goes wrong."""
    site = Site(tmp_path_factory.mktemp("undisturbed"))
    site.add(records())
    site.wotd("run")
    assert all(site.export(what, DAYS[2]) for what in ("words", "stories", "tree", "entities"))
    return site.results()
