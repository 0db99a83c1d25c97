"""The small pieces of HTML that lists and messages are made of."""

from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.utils.timezone import localtime

from wotd.models import Decision


def address(name: str, *args: Any, **query: Any) -> str:
    return reverse(f"admin:wotd_{name}", args=args) + (f"?{urlencode(query)}" if query else "")


def link(url: str, text: object) -> SafeString:
    return format_html('<a href="{}">{}</a>', url, text)


def button(url: str, text: str) -> SafeString:
    """Posts the empty form that every page has, so it can stand inside a list's own form or a message."""
    return format_html('<button class="small-button" form="act" formaction="{}">{}</button>', url, text)


def undo_button(decision: Decision) -> SafeString:
    return button(address("decision_undo", decision.pk), "Undo")


def badge(text: object, mood: str = "") -> SafeString:
    return format_html('<span class="badge {}">{}</span>', mood, text)


def chip(name: object, colour: int) -> SafeString:
    return format_html('<span class="chip c{}">{}</span>', colour, name)


def noted(main: object, note: object) -> SafeString:
    return format_html('{}<span class="note">{}</span>', main, note)


def when(moment: datetime) -> str:
    return date_format(localtime(moment), "j M Y, H:i")
