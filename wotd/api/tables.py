"""The API itself, and the way to add a table to it."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Generic, TypeVar, get_type_hints

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI, Schema
from ninja.pagination import LimitOffsetPagination, paginate
from pydantic import ConfigDict, Field, create_model

from wotd import __version__
from wotd.core.query import BadQuery
from wotd.tables import write_csv

T = TypeVar("T")
Read = Callable[..., Any]


class Problem(Schema):
    detail: str | list[dict[str, Any]]


PROBLEMS = dict.fromkeys([400, 404, 422], Problem)
api = NinjaAPI(title="Word of the Day", version=__version__, urls_namespace="api", docs_url=None)


@api.exception_handler(Http404)
@api.exception_handler(BadQuery)
@api.exception_handler(BadRequest)
def refuse(request: HttpRequest, error: Exception) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=404 if isinstance(error, Http404) else 400)


class Paging(LimitOffsetPagination):
    class Input(Schema):
        limit: int = Field(100, ge=1, le=1000)
        offset: int = Field(0, ge=0, le=10**9)


class Loaded(Generic[T]):
    """A long table, of which only the rows asked for are read."""

    def __init__(self, ids: Sequence[int], load: Callable[[Sequence[int]], list[T]]) -> None:
        self.ids, self.load = ids, load

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, part: slice) -> list[T]:
        ids = self.ids[part]
        return [row for start in range(0, len(ids), 1000) for row in self.load(ids[start : start + 1000])]


def table(path: str, row: Any) -> Callable[[Read], Read]:
    """Serves a list of `row`, a named tuple, as pages of JSON at `path` and whole at `path`.csv."""
    fields: dict[str, Any] = {name: (kind, ...) for name, kind in get_type_hints(row).items()}
    # Ninja's own Schema would look up each field of each row in Python.
    schema: Any = create_model(row.__name__.removesuffix("Row"), __config__=ConfigDict(from_attributes=True), **fields)

    def register(read: Read) -> Read:
        name = read.__name__

        @wraps(read)
        def download(request: HttpRequest, **parameters: Any) -> HttpResponse:
            response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")  # the mark tells Excel so
            write_csv(response, row._fields, read(request, **parameters)[:])
            day = f"-{parameters['day']}" if "day" in parameters else ""
            response["Content-Disposition"] = f'attachment; filename="{name}{day}.csv"'
            return response

        api.get(f"{path}.csv", url_name=f"{name}-csv", operation_id=f"{name}_csv", include_in_schema=False)(download)
        responses = {200: list[schema], **PROBLEMS}
        api.get(path, url_name=name, operation_id=name, response=responses)(paginate(Paging)(read))
        return read

    return register
