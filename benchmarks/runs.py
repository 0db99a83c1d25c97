"""Import, run, re-run, export and profile on one day: `python -m benchmarks.runs CORPUS [--documents N...]`.

The corpus's last N items are moved onto one day. It measures wall time, so the machine must be otherwise idle.
"""

from argparse import ArgumentParser
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from benchmarks.common import Item, cost, installation, read, settle, written

DAY = "2024-03-05"
RELABEL = """
from wotd.models import Category, Day, Document
Document.objects.filter(pk={}).update(editor_label=Category.objects.get(slug="health"))
Day.objects.mark_stale()
"""
IN_A_WORKER = """
import gc, time
gc.set_threshold(50_000)  # as every command does
from wotd.models import Analysis, Artifact
from wotd.pipeline.queue import queue
from wotd.pipeline.runner import drain
def run():
    start = time.perf_counter()
    queue(Day.objects.values_list("date", flat=True))
    list(drain())
    return time.perf_counter() - start
run()  # a worker has its libraries and models loaded
Analysis.objects.all().delete()
Artifact.objects.all().delete()
first = run()
Document.objects.filter(pk=3).update(editor_label=Category.objects.get(slug="health"))
print(first, run())
"""


def measure(items: Iterable[Item], count: int, on_postgresql: bool) -> None:
    with installation(on_postgresql) as site:
        costs = {"import": cost(site, "import", written(site, ({**item, "published": DAY} for item in items)))}
        costs["run"] = cost(site, "run")
        disk = sum(path.stat().st_size for path in (site.folder / "home").glob("*.sqlite3*"))
        site.python(RELABEL.format(1))
        settle(site)
        costs["run after a relabel"] = cost(site, "run")
        costs |= {f"export {what}": cost(site, "export", what) for what in ("words", "stories", "documents")}
        costs["profile"] = cost(site, "profile", site.export("entities")[0]["name"])
        first, again = map(float, site.python(RELABEL.format(2) + IN_A_WORKER).split())
    print(f"{count:,} documents" + (f", {disk / count / 1000:.1f} MB a thousand on disk" if disk else ""))
    for name, (seconds, megabytes) in costs.items():
        print(f"  {name:22} {seconds:6.2f} s {megabytes:6.0f} MB")
    print(
        f"  by command: a re-run takes {costs['run after a relabel'].seconds / costs['run'].seconds:.2f} of the first"
    )
    print(f"  in a worker: run {first:.2f} s, after a relabel {again:.2f} s ({again / first:.2f} of it)")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--documents", type=int, nargs="+", default=[300, 8000, 80_000])
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    total = sum(1 for _ in read(options.corpus))
    for count in (min(count, total) for count in options.documents):
        measure(islice(read(options.corpus), total - count, None), count, options.postgresql)
