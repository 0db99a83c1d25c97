"""What the readers' templates can call. Jinja renders them, in a third of the time that Django's engine takes."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, QueryDict
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from jinja2 import Environment, pass_context
from jinja2.runtime import Context

from wotd import snippets, wording
from wotd.web.access import token_of


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def snippet(text: str, spellings: Iterable[str] = ()) -> str:
    return snippets.highlight(snippets.passage(text, spellings), spellings)


def url(name: str, *arguments: str | int | date) -> str:
    return reverse(name, args=arguments)


@pass_context
def query(context: Context, **changes: object) -> str:
    """This page's parameters with some changed, or left out if None."""
    asked = context["request"].GET.dict() | changes
    kept = urlencode({name: value for name, value in asked.items() if value is not None})
    return f"?{kept}" if kept else ""


@pass_context
def feed(context: Context, name: str, *arguments: str, query: QueryDict | None = None) -> str:
    """A feed's address. On a private site it carries the reader's token, since feed readers cannot log in."""
    asked = {key: value for key, value in (query or {}).items() if value and key not in ("page", "token")}
    if settings.WOTD_REQUIRE_LOGIN and (user := context.get("user")) and user.is_authenticated:
        asked["token"] = token_of(user)
    return reverse(name, args=arguments, query=asked or None)


def origin(request: HttpRequest | None) -> str:
    """The site's public scheme and host. The page for a server error has no request."""
    try:
        parts = urlsplit(settings.WOTD_URL or (request.build_absolute_uri("/") if request else ""))
    except DisallowedHost:  # this is the page that refuses it
        return ""
    return f"{parts.scheme}://{parts.netloc}" if parts.netloc else ""


def environment(**options: Any) -> Environment:
    jinja = Environment(**options)
    words = wording.counted, wording.usual, wording.per_cent, wording.short, wording.long, wording.clock, wording.kind
    filters = *words, wording.web_link, snippets.highlight, snippet, wording.segment, shorten, timezone.localtime
    jinja.filters |= {function.__name__: function for function in filters}
    jinja.globals |= {"static": cache(static), "url": url, "query": query, "feed": feed, "origin": origin}
    return jinja
