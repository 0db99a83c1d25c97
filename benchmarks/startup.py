"""Start-up of the light commands, in CPU seconds, against importing Django's admin: `python -m benchmarks.startup`."""

import resource
import statistics
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.installation import Installation

ROUNDS = 7
ITEM = '{"title": "The harbour tax is rejected", "published": "2024-03-06T12:00Z"}\n'


def cpu_seconds(action: Callable[[], object]) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    action()
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def measure(folder: Path) -> None:
    site, python, homes = Installation(folder), Installation(folder, [sys.executable]), count()
    (folder / "one.jsonl").write_text(ITEM)
    site.wotd("import", "one.jsonl")
    site.wotd("run")
    actions: dict[str, Callable[[], object]] = {
        "import django.contrib.admin": lambda: python.wotd("-c", "import django.contrib.admin"),
        "wotd --help": lambda: site.wotd("--help"),
        "wotd export words": lambda: site.wotd("export", "words"),
        "wotd import, one item": lambda: site.wotd("import", "one.jsonl"),
        "the same, creating the database": lambda: site.wotd("import", "one.jsonl", WOTD_HOME=str(next(homes))),
        "wotd run, one item": lambda: site.wotd("run", "--day", "2024-03-06"),
    }
    rounds = [list(map(cpu_seconds, actions.values())) for _ in range(ROUNDS)]
    medians = list(map(statistics.median, zip(*rounds, strict=True)))
    for name, seconds in zip(actions, medians, strict=True):
        print(f"{name:32} {seconds:5.2f} s {seconds / medians[0]:5.1f} times")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        measure(Path(folder))
