"""Queries whose SQL is built once. Building it takes the ORM several times as long as a page's reads take to run."""

from collections.abc import Callable, Collection
from functools import cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

P = ParamSpec("P")
M = TypeVar("M", bound=Model)
R = TypeVar("R")


class Slot(NamedTuple):
    argument: int


def prepared(build: Callable[P, QuerySet[M, R]]) -> Callable[P, list[R]]:
    """Makes a function that returns a queryset, of models or of plain tuples, return its rows.

    It is called with placeholders for its positional arguments, so it may filter by them but not look at them, other
    than to ask `is None`. Keyword arguments, such as a limit, reach it as they are. Tuples come as the driver gives
    them: on SQLite a time is naive, in UTC.
    """

    @cache
    def compiled(missing: tuple[bool, ...], **fixed: Any) -> tuple[type[M] | None, list[str], tuple[Any, ...]]:
        slots: Any = [None if absent else RawSQL("%s", [Slot(n)]) for n, absent in enumerate(missing)]
        rows = build(*slots, **fixed)
        sql, parameters = rows.query.sql_with_params()
        return rows.model if rows.query.default_cols else None, sql.split("%s"), parameters

    @wraps(build)
    def run(*given: P.args, **fixed: P.kwargs) -> list[R]:
        missing = tuple(value is None for value in given)
        model, (sql, *pieces), parameters = compiled(missing, **fixed)  # type: ignore[arg-type]
        values: list[Any] = []
        for parameter, piece in zip(parameters, pieces, strict=True):
            value = given[parameter.argument] if isinstance(parameter, Slot) else parameter
            several = value if isinstance(value, Collection) and not isinstance(value, str) else [value]
            sql += (",".join(["%s"] * len(several)) or "NULL") + piece
            values += several
        if model:
            return list(model._default_manager.raw(sql, values))  # type: ignore[arg-type]
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            return list(cursor.fetchall())

    return run


Rows = QuerySet[Any, tuple[Any, ...]]
