"""Filters and tags for the readers' pages."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import Any
from urllib.parse import quote, urlsplit

from django import template
from django.conf import settings
from django.contrib.auth.models import User
from django.http import QueryDict
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.timezone import get_default_timezone

from wotd import snippets
from wotd.core.kinds import Kind
from wotd.web.access import token_of
from wotd.wording import counted as counted
from wotd.wording import web_link as web_link

register = template.Library()


register.filter(counted)
register.filter(web_link)


@register.filter
def usual(expected: float) -> str:
    return "almost none" if expected < 0.5 else f"about {round(expected):,}"


@register.filter
def per_cent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def short(day: date) -> str:
    """Like |date:"j M", at a tenth of its cost."""
    return f"{day.day} {day:%b}"


@register.filter
def clock(moment: datetime) -> str:
    return f"{moment.astimezone(get_default_timezone()):%H:%M}"


@register.filter
def kind(number: int) -> str:
    return "name" if number == Kind.OTHER else Kind(number).name.lower()


@register.filter
def get(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.filter
def segment(key: str) -> str:
    """A key as part of an address. Long lists add it to a known prefix, since {% url %} is slow."""
    return quote(key, safe="")


@register.filter
def highlight(text: str, spellings: Iterable[str] | None) -> SafeString:
    return snippets.highlight(text, spellings or ())


@register.filter
def snippet(text: str, spellings: Iterable[str] | None = None) -> SafeString:
    return snippets.highlight(snippets.passage(text, spellings or ()), spellings or ())


@register.simple_block_tag
def capture(content: str) -> SafeString:
    """Keeps a rendered block, so that the title and the description can also serve link previews."""
    return mark_safe(" ".join(content.split()))


@register.simple_tag(takes_context=True)
def feed(context: template.Context, name: str, *arguments: str, query: QueryDict | None = None) -> str:
    """A feed's address. On a private site it carries the reader's token, since feed readers cannot log in."""
    asked = {key: value for key, value in (query or {}).items() if value and key not in ("page", "token")}
    if settings.WOTD_REQUIRE_LOGIN and isinstance(user := context.get("user"), User):
        asked["token"] = token_of(user)
    return reverse(name, args=arguments, query=asked)


@register.simple_tag(takes_context=True)
def origin(context: template.Context) -> str:
    """The site's public scheme and host. Error pages have no request."""
    request = context.get("request")
    parts = urlsplit(settings.WOTD_URL or (request.build_absolute_uri("/") if request else ""))
    return f"{parts.scheme}://{parts.netloc}" if parts.netloc else ""
