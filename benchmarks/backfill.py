"""A backfill on two Celery workers against one: `python -m benchmarks.backfill CORPUS`.

Starts throw-away PostgreSQL and Redis servers. It measures wall time, so the machine must be otherwise idle.
"""

import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import settle
from tests.installation import Installation
from tests.servers import Redis, new_database, postgresql, sql, until

REQUEST = """
from wotd.jobs import request_runs
from wotd.models import Day
request_runs(Day.objects.values_list("date", flat=True))
"""
ALIVE = "from wotd.celery import app; print(len(app.control.ping()))"


def backfill(corpus: Path, server: str, workers: int) -> float:
    """Seconds from the request to the last day's publication."""
    database = new_database(server)
    with (
        TemporaryDirectory() as folder,
        Redis() as redis,
        Installation(Path(folder), DATABASE_URL=database, CELERY_BROKER_URL=redis.url) as site,
    ):
        site.wotd("import", corpus.resolve())
        settle(site)
        for _ in range(workers):
            site.start("worker", "--concurrency=1")
        until(lambda: int(site.python(ALIVE)) == workers)
        site.python(REQUEST)
        for _ in range(3600):
            if not sql(database, "SELECT 1 FROM wotd_run WHERE finished IS NULL"):
                break
            time.sleep(1)
        assert sql(database, "SELECT DISTINCT state FROM wotd_run") == [("published",)], site.log
        [(days, documents, span)] = sql(
            database, "SELECT count(*), sum(documents), max(finished) - min(created) FROM wotd_run"
        )
    print(f"{workers} worker(s): {days} days, {documents:,} documents in {span.total_seconds():.1f} s")
    return float(span.total_seconds())


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    with postgresql() as server:
        one, two = (backfill(corpus, server, workers) for workers in (1, 2))
    print(f"Two workers are {one / two:.2f} times as fast as one.")
