"""The API's manual, drawn from its OpenAPI schema, so that it needs no script."""

from typing import Any
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from wotd.api.tables import api
from wotd.queries import days, words

ASKS = {"search": "q", "terms": "q", "history": "words", "companions": "word"}  # what an example asks for


def docs(request: HttpRequest) -> HttpResponse:
    schema = api.get_openapi_schema()
    run = days.published_run()
    top = words.of_day(run)[:1] if run else []

    def fields(answer: dict[str, Any]) -> list[str]:
        """Of the rows, however they are wrapped."""
        if "$ref" in answer:
            return fields(schema["components"]["schemas"][answer["$ref"].rpartition("/")[2]])
        inner = answer.get("items") or answer["properties"].get("items")
        return fields(inner) if inner else list(answer["properties"])

    def example(path: str, needs: list[str]) -> str:
        if not run or not top or not set(needs) <= {"day", "key", "q"} or "/entities/{" in path:
            return ""
        query = f"?{asked}={quote(top[0].label)}" if (asked := ASKS.get(path.rpartition("/")[2])) else ""
        return path.format(day=run.day_id, key=quote(top[0].key)) + query

    operations = [
        {
            "path": path,
            "description": operation["description"],
            "parameters": [each["name"] for each in operation["parameters"] if each["in"] == "query"],
            "fields": fields(operation["responses"][200]["content"]["application/json"]["schema"]),
            "example": example(path, [each["name"] for each in operation["parameters"] if each["required"]]),
        }
        for path, methods in schema["paths"].items()
        for operation in methods.values()
    ]
    return render(request, "api.html", {"operations": operations})
