"""Times every feature through each of its interfaces, on SQLite and PostgreSQL: `python -m benchmarks CORPUS`.

CORPUS is a month of news as gzipped JSON Lines. Each part also runs alone, as `python -m benchmarks.PART`.
"""

import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.common import installation, settle
from tests.installation import ROOT, Installation


def part(name: str, *arguments: object, site: Installation | None = None) -> None:
    print(f"\n== {name}", flush=True)
    command = [sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments)]
    subprocess.run(command, cwd=ROOT, env=site.env if site else None, check=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus.resolve()
    part("startup")
    for flags in ([], ["--postgresql"]):
        print(f"\n==== {'PostgreSQL' if flags else 'SQLite'}")
        part("fetching", *flags)
        for name in ("importing", "runs", "history", "load"):
            part(name, corpus, *flags)
        with installation(bool(flags)) as site:
            site.wotd("import", corpus)
            site.wotd("run")
            settle(site)
            busiest = site.python("from wotd.models import Run; print(Run.objects.latest('documents').day_id)")
            part("pages", site.env["WOTD_HOME"], busiest.strip(), site=site)
        with installation(bool(flags)) as site:
            part("admin", site=site)
    part("backfill", corpus)


if __name__ == "__main__":
    main()
