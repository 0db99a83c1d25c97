"""What the benchmarks of whole commands share."""

import gzip
import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from tests.installation import Installation
from tests.servers import new_database, postgresql, sql

Item = dict[str, Any]


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process


def read(corpus: Path) -> Iterator[Item]:
    """An item at a time, since a child process reports at least the memory that its parent held."""
    with gzip.open(corpus, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


@contextmanager
def installation(on_postgresql: bool) -> Iterator[Installation]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        database = new_database(stack.enter_context(postgresql())) if on_postgresql else ""
        yield stack.enter_context(Installation(folder, DATABASE_URL=database))


def settle(site: Installation) -> None:
    """What PostgreSQL's autovacuum does within a minute of a bulk load."""
    if database := site.env["DATABASE_URL"]:
        sql(database, "VACUUM ANALYZE")


def written(site: Installation, items: Iterable[Item]) -> Path:
    path = site.folder / "news.jsonl"
    with path.open("w") as file:
        file.writelines(json.dumps(item) + "\n" for item in items)
    return path


def cost(site: Installation, *arguments: object) -> Cost:
    start = time.perf_counter()
    process = site.start(*arguments)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, site.log[-2000:]
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)
