from datetime import date
from typing import Any

from django import template

from profiles import queries

register = template.Library()


@register.inclusion_tag("profiles/ten_words.html")
def ten_words(key: str, day: date) -> dict[str, Any]:
    """An entity's stored profiles, of this day or the nearest that has any."""
    profiles = queries.latest(key, day) or queries.latest(key, None)
    return {
        "periods": list(zip(profiles, queries.shown_words(profiles), strict=True)),
        "other_day": profiles[0].day_id if profiles and profiles[0].day_id != day else None,
        "is_coming": not profiles and queries.is_coming(key),
    }
