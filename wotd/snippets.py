"""Short passages around a term. Public pages never show more of an article than this."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from django.utils.safestring import SafeString, mark_safe

LENGTH = 220
ADDRESS = re.compile(r"https?://\S+")


@lru_cache(maxsize=256)
def pattern(spellings: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(filter(None, set(spellings)), key=lambda form: (-len(form), form))
    # Capitals matter in initials only: "US" is not "us".
    forms = "|".join(f"(?{'-' * (form.isupper() and len(form) <= 4)}i:{re.escape(form)})" for form in longest_first)
    return re.compile(rf"(?<!\w)({forms})(?!\w)" if forms else "(?!)")


def highlight(text: str, spellings: Iterable[str] = ()) -> SafeString:
    parts = map(escape, pattern(tuple(spellings)).split(text))
    return mark_safe("".join(f"<mark>{part}</mark>" if n % 2 else part for n, part in enumerate(parts)))


def passage(text: str, spellings: Iterable[str] = ()) -> str:
    """The words around the first mention, or else the opening."""
    text = ADDRESS.sub("…", text)
    found = pattern(tuple(spellings)).search(text)
    start = 0
    if found and found.end() > LENGTH - 40:
        earliest = max(found.start() - LENGTH // 2, 0)
        stop = max(text.rfind(". ", earliest, found.start()), text.rfind("\n", earliest, found.start()))
        start = stop + 1 if stop >= 0 else max(text.find(" ", earliest, found.start()), earliest)
    shown = text[start : start + LENGTH]
    if start + LENGTH < len(text):
        shown = (shown.rpartition(" ")[0] or shown).rstrip(" ,;:.…") + "…"
    return ("…" if start and text[start - 1] not in ".\n" else "") + " ".join(shown.split())
