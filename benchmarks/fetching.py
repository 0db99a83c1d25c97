"""`wotd fetch` of 500 feeds on 25 loopback servers that answer in 200 ms: `python -m benchmarks.fetching`."""

import os
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from benchmarks.common import installation
from tests.ingest.web import item, rss, serving
from tests.installation import Installation

SERVERS, FEEDS, ITEMS, DELAY = 25, 500, 20, 0.2
SUMMARY = (
    "&lt;p&gt;The council met on the quay, and put off its vote on the harbour tax until the spring.&lt;/p&gt;" * 3
)


def answer(request: Any) -> tuple[int, dict[str, str], str]:
    time.sleep(DELAY)
    if request.headers["If-None-Match"]:
        return 304, {}, ""
    number = int(request.path[1:])
    items = (
        item(
            f"Report {n} of feed {number}",
            SUMMARY,
            f"Tue, 18 Mar 2025 {n:02}:{number // 60:02}:{number % 60:02} GMT",
            link=f"https://site-{number}.example/{n}",
        )
        for n in range(ITEMS)
    )
    return 200, {"ETag": '"1"'} if number % 2 else {}, rss(*items)


def measure(product: Installation) -> None:
    product.env["WOTD_ALLOW_PRIVATE_FEEDS"] = "1"
    with ExitStack() as stack:
        sites = [stack.enter_context(serving()) for _ in range(SERVERS)]
        for number in range(FEEDS):
            sites[number % SERVERS].pages[f"/{number}"] = answer
        product.wotd("feeds", "add", "--no-check", *(site.url + path for site in sites for path in site.pages))
        for name in "every item new", "nothing changed":
            start, before = time.perf_counter(), sum(os.times()[2:4])
            report = product.wotd("fetch").stderr.strip()
            seconds, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - before
            print(f"{name}: {seconds:.1f} s, {cpu:.1f} s of CPU; one by one, {FEEDS * DELAY:.0f} s or more. {report}")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true")
    with installation(parser.parse_args().postgresql) as installed:
        measure(installed)
