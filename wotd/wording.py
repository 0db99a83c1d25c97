"""Numbers, dates and links as people read them, on the site, in feeds and in the admin."""

from calendar import month_name
from datetime import date, datetime
from urllib.parse import quote

from django.utils.timezone import get_default_timezone

from wotd.core.kinds import Kind

MONTHS = list(month_name)  # a chart names many days, and strftime is slow


def counted(number: int, noun: str) -> str:
    """ "1 article", "1,204 articles"; an irregular noun is given as "copy,copies"."""
    one, _, many = noun.partition(",")
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def usual(expected: float) -> str:
    return "almost none" if expected < 0.5 else f"about {round(expected):,}"


def per_cent(share: float) -> str:
    return f"{share:.0%}"


def short(day: date) -> str:
    return f"{day.day} {MONTHS[day.month][:3]}"


def long(day: date, year: bool = True) -> str:
    return f"{day.day} {MONTHS[day.month]}" + (f" {day.year}" if year else "")


def clock(moment: datetime, layout: str = "%H:%M") -> str:
    return moment.astimezone(get_default_timezone()).strftime(layout)


def kind(number: int) -> str:
    return "name" if number == Kind.OTHER else Kind(number).name.lower()


def segment(key: str) -> str:
    """A key as part of an address. Long lists add it to a known prefix, since reversing an address is slow."""
    return key if key.isascii() and key.replace("-", "").isalnum() else quote(key, safe="")


def web_link(url: str) -> str:
    """Nothing, unless a browser can safely follow it."""
    return url if url.lower().startswith(("http://", "https://")) else ""
