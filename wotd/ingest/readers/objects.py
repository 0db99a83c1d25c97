"""Finding the records in a JSON value: an object, an API's answer, a pandas export or a JSON Feed."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from wotd.ingest import limits
from wotd.ingest.columns import Columns, as_text
from wotd.ingest.links import clean_link
from wotd.ingest.records import Item, Options, Skipped

# These hold records even beside a title and a date of their own.
LISTS = ("items", "item", "articles", "documents", "records", "entries", "results", "data")
WRAPPERS = (*LISTS, "posts", "docs", "rows", "hits", "response", "rss", "channel", "_source")
MOST_COLUMNS = 200
JSON_FEED = {
    "id": ["id"],
    "title": ["title"],
    "text": ["content_html", "content_text", "summary"],
    "url": ["url", "external_url"],
    "published": ["date_published", "date_modified"],
}


def items_of(options: Options) -> Callable[[str, Any], Iterator[Item | Skipped]]:
    columns_of = lru_cache(maxsize=256)(lambda keys: Columns(keys, options))

    def holds_records(value: dict[str, Any]) -> bool:
        match next(filter(None, map(value.get, LISTS)), None):
            case [dict(first), *_]:
                return not columns_of(tuple(first)).lack
        return not isinstance(next(iter(value.values())), str) and _table(value) is not None

    def items(place: str, value: Any) -> Iterator[Item | Skipped]:
        if isinstance(value, list):
            for number, record in enumerate(value, 1):
                yield from items(f"{place}, item {number}" if len(value) > 1 else place, record)
        elif not isinstance(value, dict):
            yield Skipped(place, "not a JSON object")
        elif "version" in value and is_json_feed(value):
            yield from json_feed_items(value)
        elif ((columns := columns_of(tuple(value))).lack or holds_records(value)) and (
            inner := _wrapped(value)
        ) is not None:
            if columns.is_article and not columns.lack and _table(value) is None:  # an article that lists others
                yield columns.item(place, tuple(value.values()))
            yield from items(place, inner)
        elif columns.lack:
            yield Skipped(place, columns.lack)
        else:
            yield columns.item(place, tuple(value.values()))

    return items


def is_json_feed(value: Any) -> bool:
    return isinstance(value, dict) and "jsonfeed.org" in str(value.get("version")) and type(value.get("items")) is list


def json_feed_items(feed: dict[str, Any], address: str = "") -> Iterator[Item | Skipped]:
    """https://jsonfeed.org/version/1.1"""
    given = str(feed.get("home_page_url") or address)
    home = clean_link(given, address)
    name = str(feed.get("feed_url") or f"{given} {feed.get('title')}")[: limits.LINK_CHARACTERS]
    for number, entry in enumerate(feed["items"], 1):
        if isinstance(entry, dict):
            fields = {
                field: next(filter(str.strip, (as_text(entry.get(key)) for key in keys)), "")
                for field, keys in JSON_FEED.items()
            }
            yield Item(f"item {number}", **fields, home=home, feed=name, may_lack_date=True)
        else:
            yield Skipped(f"item {number}", "not a JSON object")


def _wrapped(value: dict[str, Any]) -> list[Any] | None:
    """The records of an API's answer, such as {"status": "ok", "articles": [...]}."""
    if (rows := _table(value)) is not None:
        return rows
    named = [inner for inner in map(value.get, WRAPPERS) if isinstance(inner, list | dict)]
    if records := [record for inner in named if _is_list_of_objects(inner) for record in inner]:
        return records
    if named:
        return [inner for inner in named if inner][:1]
    if value and all(isinstance(inner, dict) for inner in value.values()):
        return list(value.values())
    lists = list(filter(_is_list_of_objects, value.values()))
    return lists[0] if len(lists) == 1 else None


def _table(value: dict[str, Any]) -> list[dict[str, Any]] | None:
    """The rows of a table that pandas or R wrote other than record by record."""
    match value:
        case {"columns": list(names), "data": list(rows)} if all(isinstance(row, list) for row in rows):
            return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    columns = list(value.values())
    if not 0 < len(columns) <= MOST_COLUMNS or any(map(_is_list_of_objects, columns)):
        return None
    if all(isinstance(column, dict) and all(map(str.isdigit, column)) for column in columns):
        numbers = dict.fromkeys(number for column in columns for number in column)
        return [{name: column.get(number) for name, column in value.items()} for number in numbers]
    if len(columns) > 1 and all(isinstance(column, list) and len(column) == len(columns[0]) > 1 for column in columns):
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    return None


def _is_list_of_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
