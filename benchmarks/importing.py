"""Time and memory of `wotd import`, by format and size: `python -m benchmarks.importing CORPUS [--postgresql]`."""

import csv
import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from datetime import datetime
from email.utils import format_datetime
from itertools import islice
from multiprocessing import Process
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.common import cost, installation, read

Rows = Iterator[dict[str, str]]
FIELDS = ["id", "title", "text", "published", "url", "source"]
SMALL, LARGE = 9_000, 87_000


def write_jsonl(rows: Rows, path: Path) -> None:
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


def write_json(rows: Rows, path: Path) -> None:
    path.write_text(json.dumps(list(rows), indent=1))


def write_csv(rows: Rows, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, FIELDS)
        writer.writeheader()
        writer.writerows(rows)


def write_xlsx(rows: Rows, path: Path) -> None:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(FIELDS)
    for row in rows:
        sheet.append([ILLEGAL_CHARACTERS_RE.sub("", value) for value in row.values()])
    book.save(path)


def write_rss(rows: Rows, path: Path) -> None:
    item = "<item><guid>{id}</guid><title>{title}</title><description>{text}</description><link>{url}</link>"
    items = (
        item.format_map({name: escape(value) for name, value in row.items()})
        + f"<pubDate>{format_datetime(datetime.fromisoformat(row['published']))}</pubDate></item>\n"
        for row in rows
    )
    path.write_text(f'<rss version="2.0"><channel>\n{"".join(items)}</channel></rss>', encoding="utf-8")


def write_sgml(rows: Rows, path: Path) -> None:
    record = "<DOC>\n<DOCNO>{id}</DOCNO>\n<DATE_TIME>{published}</DATE_TIME>\n<HEADLINE>{title}</HEADLINE>\n"
    record += "<TEXT>\n{text}\n</TEXT>\n</DOC>\n"
    records = (record.format_map({name: escape(value) for name, value in row.items()}) for row in rows)
    path.write_text("".join(records), encoding="utf-8")


CASES: list[tuple[Callable[[Rows, Path], None], int]] = [
    (write_jsonl, 1),
    *((write, size) for write in (write_jsonl, write_csv) for size in (SMALL, LARGE)),
    *((write, SMALL) for write in (write_json, write_sgml, write_xlsx, write_rss)),
]


def rows_of(corpus: Path, count: int) -> Rows:
    for record in islice(read(corpus), count):
        yield {name: record.get(name) or "" for name in FIELDS}


def measure(corpus: Path, on_postgresql: bool) -> None:
    print(f"{'':13} {'wall and peak':>16} {'a second time':>16}")
    for write, size in CASES:
        with installation(on_postgresql) as site:
            path = site.folder / f"news.{write.__name__.removeprefix('write_')}"
            # A child's peak starts at its parent's, so this process must stay small.
            writer = Process(target=write, args=(rows_of(corpus, size), path))
            writer.start()
            writer.join()
            site.wotd("feeds", "list")  # creates the database
            costs = [cost(site, "import", path) for _ in range(2)]
            shown = " ".join(f"{each.seconds:6.2f} s {each.megabytes:4.0f} MB" for each in costs)
            print(f"{path.suffix:6} {size:6} {shown}  {site.log.splitlines()[-1]}", flush=True)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    measure(options.corpus, options.postgresql)
