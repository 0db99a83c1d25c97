"""JSON Lines and JSON. Either is often saved under the other's name."""

import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from wotd.ingest import limits
from wotd.ingest.columns import Columns
from wotd.ingest.files import File
from wotd.ingest.records import Item, Options, Skipped, Unusable

DECODER = json.JSONDecoder(strict=False)  # tabs and line breaks may stand unescaped in a string
TOO_DEEP = f"nested deeper than the limit of {limits.JSON_DEPTH}"
# These hold records even beside a title and a date of their own.
LISTS = ("items", "item", "articles", "documents", "records", "entries", "results", "data")
WRAPPERS = (*LISTS, "posts", "docs", "rows", "hits", "response", "rss", "channel", "_source")
MOST_FAULTS = 100  # in one array, since placing each takes a pass over the text
MOST_COLUMNS = 200
BETWEEN = re.compile(r"(?:[\s,\[\]]|//.*|```.*)*+")  # what may stand between records


def read_json_lines(file: File, options: Options) -> Iterator[Item | Skipped]:
    first = next((line.strip() for line in file.lines() if line.strip()), "")
    if first in ("[", "{") or first.startswith("[{"):
        yield from _read_whole(file, options)
        return
    items = _items_of(options)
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


def is_json_feed(value: Any) -> bool:
    return isinstance(value, dict) and "jsonfeed.org" in str(value.get("version")) and type(value.get("items")) is list


def json_feed_items(feed: dict[str, Any], address: str = "") -> Iterator[Item | Skipped]:
    """https://jsonfeed.org/version/1.1"""
    keys = {
        "id": ["id"],
        "title": ["title"],
        "text": ["content_html", "content_text", "summary"],
        "url": ["url", "external_url"],
        "published": ["date_published", "date_modified"],
    }
    home = str(feed.get("home_page_url") or address)
    name = str(feed.get("feed_url") or f"{home} {feed.get('title')}")
    for number, entry in enumerate(feed["items"], 1):
        if isinstance(entry, dict):
            fields = {field: str(next(filter(None, map(entry.get, names)), "")) for field, names in keys.items()}
            yield Item(f"item {number}", **fields, home=home, feed=name, may_lack_date=True)
        else:
            yield Skipped(f"item {number}", "not a JSON object")


def _read_whole(file: File, options: Options) -> Iterator[Item | Skipped]:
    """Objects one after another, in an array or not. Taking them one by one gives each its line."""
    text, items = file.text(), _items_of(options)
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


def _items_of(options: Options) -> Callable[[str, Any], Iterator[Item | Skipped]]:
    columns_of = lru_cache(maxsize=256)(lambda keys: Columns(keys, options))

    def is_list(value: dict[str, Any]) -> bool:
        match next(filter(None, map(value.get, LISTS)), None):
            case [dict(first), *_]:
                return not columns_of(tuple(first)).lack
        title = value.get("title") or value.get("text")
        return isinstance(title, dict) and all(key.isdigit() for key in title)

    def items(place: str, value: Any) -> Iterator[Item | Skipped]:
        if not isinstance(value, dict):
            yield Skipped(place, "not a JSON object")
        elif "version" in value and is_json_feed(value):
            yield from json_feed_items(value)
        elif ((columns := columns_of(tuple(value))).lack or is_list(value)) and (inner := _wrapped(value)) is not None:
            for number, record in enumerate(inner, 1):
                yield from items(f"{place}, item {number}" if len(inner) > 1 else place, record)
        elif columns.lack:
            yield Skipped(place, columns.lack)
        else:
            yield columns.item(place, tuple(value.values()))

    return items


def _wrapped(value: dict[str, Any]) -> list[Any] | None:
    """The records of an API's answer, such as {"status": "ok", "articles": [...]}."""
    match value:
        case {"columns": list(names), "data": list(rows)} if all(isinstance(row, list) for row in rows):  # pandas
            return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    for inner in map(value.get, WRAPPERS):
        if isinstance(inner, list | dict):
            return inner if isinstance(inner, list) else [inner]
    if value and all(isinstance(inner, dict) for inner in value.values()):
        rows = next(iter(value.values()))
        if all(map(str.isdigit, rows)) and len(value) <= MOST_COLUMNS:  # pandas again, column by column
            return [{name: column.get(row) for name, column in value.items()} for row in rows]
        return list(value.values())
    lists = [inner for inner in value.values() if isinstance(inner, list) and inner and isinstance(inner[0], dict)]
    return lists[0] if len(lists) == 1 else None


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(limits.JSON_DEPTH + 1):
        level = [v for v in level if isinstance(v, dict | list)]
        if not level:
            return
        level = [inner for v in level for inner in (v.values() if isinstance(v, dict) else v)]
    raise ValueError(TOO_DEEP)
