"""A day with a year of history against one with a month: `python -m benchmarks.history CORPUS [--postgresql]`.

A month of the corpus, thinned to `--daily` items a day, is repeated to make the year.
"""

import os
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from datetime import date, timedelta
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from benchmarks.common import Item, cost, installation, read, settle, written
from benchmarks.pages import ROUNDS as PAGE_ROUNDS
from benchmarks.pages import Site
from tests.installation import Installation

LAST, MONTH, YEAR, ROUNDS = date(2024, 12, 29), 29, 365, 5


def history(corpus: list[Item], days: int, daily: int) -> list[Item]:
    dates = sorted({item["published"][:10] for item in corpus})[:MONTH][::-1]
    month = [[item for item in corpus if item["published"].startswith(day)] for day in dates]
    return [
        {**item, "id": f"{age}-{item['id']}", "url": "", "published": str(LAST - timedelta(days=age))}
        for age in reversed(range(days))
        for items in [month[age % len(month)]]
        for item in items[:: max(len(items) // daily, 1)][:daily]
    ]


@cache
def served() -> Site:
    return Site(str(LAST))


def one_round(environment: dict[str, str]) -> dict[str, tuple[float, float]]:
    os.environ.update(environment)
    return served().round()


def pages(sites: list[Installation]) -> list[dict[str, float]]:
    """Each page's median milliseconds on each site, not cached. Each site has a process, and they take turns."""
    with ExitStack() as stack:
        pools = [stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for _ in sites]
        turns = list(zip(pools, sites, strict=True))
        rounds = [[pool.submit(one_round, site.env).result() for pool, site in turns] for _ in range(PAGE_ROUNDS)]
    return [{name: median(times[name][0] for times in own) for name in own[0]} for own in zip(*rounds, strict=True)]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--daily", type=int, default=500)
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    corpus = list(read(options.corpus))
    with ExitStack() as stack:
        sites = [stack.enter_context(installation(options.postgresql)) for _ in range(2)]
        for site, days in zip(sites, (MONTH, YEAR), strict=True):
            site.wotd("import", written(site, history(corpus, days, options.daily)))
            site.wotd("run")
            settle(site)
        runs = [[cost(site, "run", "--day", LAST).seconds for site in sites] for _ in range(ROUNDS)]
        month, year = pages(sites)
    month["run"], year["run"] = (1000 * min(times) for times in zip(*runs, strict=True))
    print(f"{'':14} {'month ms':>9} {'year ms':>9} {'ratio':>6}")
    for name in month:
        print(f"{name:14} {month[name]:9.2f} {year[name]:9.2f} {year[name] / month[name]:6.2f}")


if __name__ == "__main__":
    main()
