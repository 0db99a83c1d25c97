"""Many rows at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any, TypeVar

from django.db import connections, models, transaction

M = TypeVar("M", bound=models.Model)
CHUNK = 5000  # SQLite takes at most 32,766 values in a query


def chunks(
    rows: models.QuerySet[M], values: Sequence[Any], field: str = "pk", size: int | None = None
) -> Iterator[models.QuerySet[M]]:
    """The rows that have one of these values, in as many queries as it takes."""
    size = size or CHUNK
    return (rows.filter(**{f"{field}__in": values[start : start + size]}) for start in range(0, len(values), size))


def insert(model: type[models.Model], *, on_conflict: str = "", **columns: Any) -> None:
    """Each keyword is a field, with a list or array of values, or one value for all rows. Others take their default.

    No model instance is built, since that costs ten times the insert itself.
    `on_conflict` is SQL, such as "DO NOTHING". A foreign key takes primary keys.
    """
    connection = connections["default"]
    given = {name: values.tolist() if hasattr(values, "tolist") else values for name, values in columns.items()}
    count = next(len(values) for values in given.values() if isinstance(values, list))
    fields = [field for field in model._meta.concrete_fields if field.name in given or not field.primary_key]

    def prepared(field: models.Field[Any, Any]) -> Sequence[Any]:
        values = given[field.name] if field.name in given else field.get_default()
        prepare = partial(field.get_db_prep_save, connection=connection)
        if not isinstance(values, list):
            return [prepare(values)] * count
        if isinstance(getattr(field, "target_field", field), models.DateField):
            return list(map(cache(prepare), values))
        return list(map(prepare, values)) if isinstance(field, models.JSONField) else values

    rows: Any = zip(*map(prepared, fields), strict=True)
    names = ", ".join(f'"{field.column}"' for field in fields)
    statement = (
        f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES {{}} {on_conflict and "ON CONFLICT " + on_conflict}'
    )
    with transaction.atomic(savepoint=False), connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            from psycopg2.extras import execute_values

            execute_values(cursor.cursor, statement.format("%s"), rows, page_size=1000)
        else:
            cursor.executemany(statement.format(f"({', '.join(['%s'] * len(fields))})"), rows)
