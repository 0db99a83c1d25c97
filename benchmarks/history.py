"""A day with a year of history against one with a month: `python -m benchmarks.history CORPUS [--postgresql]`.

A month of the corpus, thinned to `--daily` items a day, is repeated to make the year.
"""

import subprocess
import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path

from benchmarks.common import Item, cost, installation, read, written
from tests.installation import ROOT, Installation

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


def pages(site: Installation) -> dict[str, float]:
    """Each page's median time in milliseconds, uncached."""
    command = [sys.executable, "-m", "benchmarks.pages", site.env["WOTD_HOME"], str(LAST)]
    _, *lines = subprocess.check_output(command, env=site.env, cwd=ROOT, text=True).splitlines()
    return {name: float(median) for name, median, *_ in (line.rsplit(maxsplit=4) for line in lines)}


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
        runs = [[cost(site, "run", "--day", LAST).seconds for site in sites] for _ in range(ROUNDS)]
        month, year = ({"run": 1000 * min(times)} | pages(site) for site, *times in zip(sites, *runs, strict=True))
    print(f"{'':14} {'month ms':>9} {'year ms':>9} {'ratio':>6}")
    for name in month:
        print(f"{name:14} {month[name]:9.1f} {year[name]:9.1f} {year[name] / month[name]:6.2f}")


if __name__ == "__main__":
    main()
