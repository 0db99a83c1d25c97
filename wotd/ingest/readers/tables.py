"""CSV, TSV and xlsx: a header somewhere near the top, then a record a row."""

import csv
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from wotd.ingest import limits
from wotd.ingest.columns import Columns
from wotd.ingest.files import File
from wotd.ingest.records import Item, Options, Skipped, Unusable

Row = tuple[int, Sequence[Any]]  # with the line on which it starts

DELIMITERS = ",;\t|"
TOP = 50  # rows in which the header is looked for
SHEET_ROWS = 1 << 20  # Excel's own limit
REREAD_LINES = 1_000_000


class Header(NamedTuple):
    line: int
    columns: Columns
    passed_over: list[Skipped]  # a table above it


def read_csv(file: File, options: Options) -> Iterator[Item | Skipped]:
    delimiter, (line, columns, passed_over) = _dialect(file, options)
    if columns.lack:
        raise Unusable(columns.lack)
    yield from passed_over
    for row in _csv_rows(islice(enumerate(file.lines(), 1), line, None), delimiter, len(columns.header)):
        yield from [row] if isinstance(row, Skipped) else _items([row], columns)


def is_table(file: File, options: Options) -> bool:
    """Spreadsheets save tab-separated text as .txt."""
    with suppress(UnicodeError):
        return len(_dialect(file, options)[1].columns.places) > 1
    return False


def read_xlsx(file: File, options: Options) -> Iterator[Item | Skipped]:
    """Reads every sheet that has the columns."""
    import openpyxl

    lacks: list[Columns] = []
    try:
        with file.path.open("rb") as stream, warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
            with closing(book):
                for sheet in book.worksheets:
                    rows = _sheet_rows(sheet)
                    prefix = f"sheet {sheet.title}, " if len(book.worksheets) > 1 else ""
                    line, columns, passed_over = _header(top := list(islice(rows, TOP)), options, prefix)
                    if columns.lack:
                        lacks.append(columns)
                    else:
                        yield from passed_over
                        yield from _items(chain(top[line:], rows), columns, prefix)
    except Exception as error:  # openpyxl lets out whatever its zip and XML parsers raise
        raise Unusable(f"not a workbook that can be read ({str(error.__cause__ or error)[:200]})") from error
    if lacks and len(lacks) == len(book.worksheets):
        raise Unusable(max(lacks, key=_fitness).lack)


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs record a wrong size
    for line, cells in enumerate(islice(sheet.iter_rows(values_only=True), SHEET_ROWS), 1):
        yield line, [unescape(cell) if isinstance(cell, str) else cell for cell in cells]


def _items(rows: Iterable[Row], columns: Columns, prefix: str = "") -> Iterator[Item]:
    for line, cells in rows:
        if any(cell is not None and str(cell).strip() for cell in cells):
            yield columns.item(f"{prefix}line {line}", [*cells, *[""] * (len(columns.header) - len(cells))])


def _fitness(columns: Columns) -> tuple[bool, int, int]:
    return not columns.lack, len(columns.places), 0 if columns.places else sum(map(bool, columns.header))


def _header(top: Sequence[Row], options: Options, prefix: str = "") -> Header:
    """The row that names the most fields. Titles and export details often stand above it."""
    candidates = [(line, Columns(cells, options)) for line, cells in top] or [(0, Columns([], options))]
    line, columns = max(candidates, key=lambda candidate: _fitness(candidate[1]))
    rivals = [number for number, other in candidates if number < line - 1 and len(other.places) > 1 and not other.lack]
    reason = f"the table from here to the fuller header on line {line} is not read; save it as a file of its own"
    return Header(line, columns, [Skipped(f"{prefix}line {number}", reason) for number in rivals[:1]])


def _dialect(file: File, options: Options) -> tuple[str, Header]:
    """The delimiter that gives the best header, and that header."""
    csv.field_size_limit(limits.WHOLE_FILE_BYTES)
    top = [line[:20_000] for line in islice(file.lines(), TOP)]
    candidates = [(delimiter, _header(_top_rows(top, delimiter), options)) for delimiter in DELIMITERS]
    return max(candidates, key=lambda candidate: _fitness(candidate[1].columns))


def _top_rows(top: list[str], delimiter: str) -> list[Row]:
    """Each line by itself, since a title may leave a quote open; then whole rows, since a heading may be wrapped."""
    reader = csv.reader(top, delimiter=delimiter, skipinitialspace=True)
    lines = [(number, _split(line, delimiter)) for number, line in enumerate(top, 1)]
    return [*lines, *((reader.line_num, cells) for cells in reader)]


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _csv_rows(lines: Iterator[tuple[int, str]], delimiter: str, width: int) -> Iterator[Row | Skipped]:
    """A stray quote would swallow the rows after it, so when a row is malformed, only its first line is given up."""
    taken: list[tuple[int, str]] = []
    again: deque[tuple[int, str]] = deque()
    reread = 0

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, None):
            taken.append(line)
            yield line[1]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
                if len(taken) > 1 and delimiter == "\t" and all(0 < row.count("\t") == width - 1 for _, row in taken):
                    yield from ((number, line.rstrip("\n").split("\t")) for number, line in taken)  # TSV need not quote
                elif "".join(cells[width:]).strip():
                    yield Skipped(f"line {taken[0][0]}", f"{len(cells)} cells for {width} columns; is a quote missing?")
                else:
                    yield taken[0][0], cells
                taken.clear()
            return
        except csv.Error:
            (number, line), *rest = taken
            taken.clear()
            again.extendleft(reversed(rest))
            if (reread := reread + len(rest)) > REREAD_LINES:
                raise Unusable(f"line {number}: too many quotes are left open") from None
            readings = line.rstrip("\n").split(delimiter), [] if line.count('"') % 2 else _split(line, delimiter)
            cells = next((cells for cells in readings if len(cells) == width), [])
            yield (number, cells) if cells else Skipped(f"line {number}", "a quote is not closed")
