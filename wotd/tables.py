"""Rows as JSON, and as CSV that is safe to open in a spreadsheet."""

import csv
import json
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, Protocol

FORMULA = ("=", "+", "-", "@", "\t", "\r")


class Output(Protocol):
    def write(self, text: str, /) -> object: ...


def write_json(output: Output, fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    output.write("[")
    for n, row in enumerate(rows):
        line = json.dumps(dict(zip(fields, row, strict=True)), default=lambda time: time.isoformat())
        output.write(f"{',' if n else ''}\n{line}")
    output.write("\n]\n")


def write_csv(output: Output, fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    writer = csv.writer(output)
    writer.writerow(fields)
    writer.writerows(map(cell, row) for row in rows)


def cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(value, list):
        value = "; ".join(value)
    if isinstance(value, str):
        return f"'{value}" if value.lstrip(" \n").startswith(FORMULA) else value
    return value.isoformat() if isinstance(value, date) else value
