"""Queries whose SQL is built once. Building it takes the ORM several times as long as a page's reads take to run."""

import json
from collections.abc import Callable, Collection, Sequence
from functools import cache, partial, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.db.models import Expression, Field, Model, QuerySet

P = ParamSpec("P")
M = TypeVar("M", bound=Model)
R = TypeVar("R")
Load = Callable[[list[Any]], list[Any]]
Rows = QuerySet[Any, tuple[Any, ...]]

LONG = 20  # ids; PostgreSQL's planner weighs each one of a list, but takes an array whole


class Slot(Expression):
    """Stands for an argument, in a filter or among the parameters of raw SQL."""

    def __init__(self, argument: int) -> None:
        super().__init__(Field())
        self.argument = argument

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "(%s)", [self]


def prepared(build: Callable[P, QuerySet[M, R]]) -> Callable[P, list[R]]:
    """Makes a function that returns a queryset, of models or of plain tuples, return its rows.

    It is called with placeholders for its positional arguments, so it may filter by them but not look at them, other
    than to ask `is None`. Keyword arguments, such as a limit, reach it as they are. Tuples come as the driver gives
    them: on SQLite a time is naive, in UTC.
    """

    @cache
    def compiled(missing: tuple[bool, ...], **fixed: Any) -> tuple[Load, list[str], Sequence[Any]]:
        slots: Any = [None if absent else Slot(n) for n, absent in enumerate(missing)]
        compiler = build(*slots, **fixed).query.get_compiler(connection.alias)
        sql, parameters = compiler.as_sql()
        return instances(compiler) if compiler.query.default_cols else list, sql.split("%s"), parameters

    @wraps(build)
    def run(*given: P.args, **fixed: P.kwargs) -> list[R]:
        missing = tuple(value is None for value in given)
        load, (sql, *pieces), parameters = compiled(missing, **fixed)  # type: ignore[arg-type]
        values: list[Any] = []
        for parameter, piece in zip(parameters, pieces, strict=True):
            marks, bound = placed(given[parameter.argument] if isinstance(parameter, Slot) else parameter)
            sql += marks + piece
            values += bound
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            return load(cursor.fetchall())

    return run


def instances(compiler: Any) -> Load:
    """What `raw()` does to rows, with its columns and their converters worked out once."""
    columns = [column for column, *_ in compiler.select]
    names, converters = [column.target.attname for column in columns], compiler.get_converters(columns)
    make = partial(compiler.query.model.from_db, compiler.using, names)
    return lambda rows: list(map(make, compiler.apply_converters(rows, converters)))


def placed(value: Any) -> tuple[str, list[Any]]:
    """The SQL for one argument, and its parameters."""
    if isinstance(value, str | bytes) or not isinstance(value, Collection):
        return "%s", [value]
    if connection.vendor == "sqlite":  # which takes 32,766 parameters, or as many as it was built for
        return "SELECT value FROM json_each(%s)", [json.dumps(list(value), default=str)]
    if len(value) > LONG and all(type(each) is int for each in value):
        return "SELECT unnest(%s::bigint[])", ["{" + ",".join(map(str, value)) + "}"]
    return ",".join(["%s"] * len(value)) or "NULL", list(value)
