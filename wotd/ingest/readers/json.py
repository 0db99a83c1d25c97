"""JSON Lines and JSON. Either is often saved under the other's name."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from wotd.ingest import limits
from wotd.ingest.files import File
from wotd.ingest.readers.objects import items_of
from wotd.ingest.records import Item, Options, Skipped, Unusable

DECODER = json.JSONDecoder(strict=False)  # tabs and line breaks may stand unescaped in a string
TOO_DEEP = f"nested deeper than the limit of {limits.JSON_DEPTH}"
MOST_FAULTS = 100  # in one array, since placing each takes a pass over the text
BETWEEN = re.compile(r"(?:[\s,\[\]]|//.*|```.*)*+")  # what may stand between records


def read_json_lines(file: File, options: Options) -> Iterator[Item | Skipped]:
    first = next((line.strip() for line in file.lines() if line.strip()), "")
    if first in ("[", "{") or first.startswith("[{"):
        yield from _read_whole(file, options)
        return
    items = items_of(options)
    for number, line in enumerate(file.lines(), 1):
        if line[0] != "{" and BETWEEN.fullmatch(line):
            continue
        try:
            yield from items(f"line {number}", parse(line.strip(" \t\n,\0\ufeff")))
        except ValueError as error:
            yield Skipped(f"line {number}", str(error))


def read_json(file: File, options: Options) -> Iterator[Item | Skipped]:
    lines = list(islice((line.strip() for line in file.lines() if line.strip()), 2))
    one_a_line = len(lines) == 2 and all(line.startswith('{"') for line in lines)
    return read_json_lines(file, options) if one_a_line else _read_whole(file, options)


def parse(text: str) -> Any:
    """Raises ValueError with the cause in plain words."""
    try:
        value = DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise ValueError(_invalid(error)) from error
    except RecursionError as error:
        raise ValueError(TOO_DEEP) from error
    if text.count("[") + text.count("{") > limits.JSON_DEPTH:
        _check_depth(value)
    return value


def _read_whole(file: File, options: Options) -> Iterator[Item | Skipped]:
    """Objects one after another, in an array or not. Taking them one by one gives each its line."""
    text, items = file.text(), items_of(options)
    line, counted, end, faults = 1, 0, 0, 0
    while (gap := BETWEEN.match(text, end)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            if gap[0].count("[") - gap[0].count("]") > limits.JSON_DEPTH:
                raise ValueError(TOO_DEEP)
            value, end = DECODER.raw_decode(text, start)
            _check_depth(value)
        except json.JSONDecodeError as error:
            fault, faults = Skipped(f"line {error.lineno}", _invalid(error)), faults + 1
            if faults > MOST_FAULTS or (not end and _next_record(text, start) == len(text)):
                raise Unusable(str(fault)) from error
            end = _next_record(text, start)
            yield (
                fault if end < len(text) else Skipped(fault.place, f"{fault.reason}, nor can anything after it be read")
            )
            continue
        except (RecursionError, ValueError) as error:
            raise Unusable(f"line {line}: {TOO_DEEP if isinstance(error, RecursionError) else error}") from error
        yield from items(f"line {line}", value)
    if text.lstrip().startswith("[") and "]" not in text[end:] and not faults:
        yield Skipped(f"line {line}", "the file ends after this record, before its array does")


def _next_record(text: str, start: int) -> int:
    """Where the next object opens at the same indent as the broken one, else the end."""
    indent = text[text.rfind("\n", 0, start) + 1 : start]
    found = text.find(f"\n{indent}{{", start)
    return len(text) if found < 0 else found


def _invalid(error: json.JSONDecodeError) -> str:
    return f"not valid JSON ({error.msg.removesuffix(' at').lower()} at column {error.colno})"


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(limits.JSON_DEPTH + 1):
        level = [v for v in level if isinstance(v, dict | list)]
        if not level:
            return
        level = [inner for v in level for inner in (v.values() if isinstance(v, dict) else v)]
    raise ValueError(TOO_DEEP)
