"""Fifty readers on loopback while a day is published again: `python -m benchmarks.load CORPUS [--postgresql]`.

A part of the corpus's last day is held back, and imported and run under load. Every answer must be, byte for byte, the
page as it was before or as it is after. Half of the requests carry a parameter that gets them past the cache.
"""

import gzip
import json
import statistics
import sys
import threading
import time
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.installation import Installation
from tests.servers import Redis, postgresql

READERS, MOST_REQUESTS, MOST_SECONDS = 50, 400, 180
THINKING = 0.5  # a reader's mean pause, in seconds


class Answer(NamedTuple):
    path: str
    status: int
    body: int  # a hash
    seconds: float


def split(corpus: Path, folder: Path) -> str:
    """Writes early.jsonl and late.jsonl, and returns the last day."""
    with (gzip.open if corpus.suffix == ".gz" else open)(corpus, "rt", encoding="utf-8") as file:
        lines = sorted((json.loads(line)["published"], line) for line in file)
    day: str = lines[-1][0][:10]
    cut = len(lines) - sum(published.startswith(day) for published, _ in lines) // 3
    for name, part in (("early", lines[:cut]), ("late", lines[cut:])):
        (folder / f"{name}.jsonl").write_text("".join(line for _, line in part), encoding="utf-8")
    return day


def ask(site: Installation, path: str, query: str = "") -> Answer:
    started = time.perf_counter()
    response = site.get(path + query)
    return Answer(path, response.status_code, hash(response.content), time.perf_counter() - started)


def read(site: Installation, paths: list[str], reader: int, stop: threading.Event) -> list[Answer]:
    chance, answers, deadline = Random(reader), [], time.monotonic() + MOST_SECONDS
    for n in range(MOST_REQUESTS):
        if stop.wait(chance.uniform(0, 2 * THINKING)) or time.monotonic() > deadline:
            break
        answers.append(ask(site, chance.choice(paths), f"?fresh={reader}-{n}" if n % 2 else ""))
    return answers


def measure(site: Installation, corpus: Path) -> bool:
    day = split(corpus, site.folder)
    site.wotd("import", "early.jsonl")
    site.wotd("run")
    site.serve()
    paths = ["/", *(f"/day/{day}/{page}/" for page in ("tree", "category/politics")), f"/api/v1/days/{day}/words"]
    before = {ask(site, path)[:3] for path in paths}
    stop, started = threading.Event(), time.perf_counter()
    with ThreadPoolExecutor(READERS) as pool:
        readers = [pool.submit(read, site, paths, reader, stop) for reader in range(READERS)]
        try:
            site.wotd("import", "late.jsonl")
            site.wotd("run")
            time.sleep(5)
        finally:
            stop.set()
    answers, seconds = [answer for reader in readers for answer in reader.result()], time.perf_counter() - started
    after = {ask(site, path)[:3] for path in paths}
    kinds = Counter(
        "error" if a.status != 200 else "before" if a[:3] in before else "after" if a[:3] in after else "mixed"
        for a in answers
    )
    cuts = statistics.quantiles([answer.seconds * 1000 for answer in answers], n=20)
    print(f"{len(answers):,} answers in {seconds:.0f} s; median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms")
    print(", ".join(f"{kinds[kind]:,} {kind}" for kind in ("before", "after", "mixed", "error")))
    return set(kinds) == {"before", "after"}


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="JSON Lines, with `published` in UTC")
    parser.add_argument("--postgresql", action="store_true", help="on throw-away PostgreSQL and Redis servers")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        services = {}
        if arguments.postgresql:
            services["DATABASE_URL"] = stack.enter_context(postgresql())
            services["CELERY_BROKER_URL"] = stack.enter_context(Redis()).url
        folder = Path(stack.enter_context(TemporaryDirectory()))
        sys.exit(not measure(stack.enter_context(Installation(folder, **services)), arguments.corpus))
