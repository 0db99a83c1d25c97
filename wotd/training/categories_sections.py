"""Reads a news item's category off its address, where publishers name the section."""

import re
from typing import Any
from urllib.parse import urlsplit

NAMES = {
    "politics": "politics uk-politics election elections campaign",
    "legal": "law courts crime legal justice",
    "economy": "business economy money markets finance your-money financieel economie geld",
    "sports": "sport sports football cricket soccer nederlands-voetbal buitenlands-voetbal wielrennen andere-sporten",
    "entertainment": "entertainment entertainment-arts film music movies television tv-and-radio books stage culture "
    "arts artanddesign tvshowbiz show cultuur-media",
    "technology": "technology tech mobiles computing",
    "science": "science science-environment wetenschap",
    "health": "health well gezond",
    "other": "lifestyle lifeandstyle travel food dining fashion style weather koken-en-eten reizen wonen",
}
CATEGORIES = {name: category for category, names in NAMES.items() for name in names.split()}
NUMBERED = re.compile(r"^/news/([a-z-]+)-\d+$")  # the BBC's /news/business-38650976


def section(record: dict[str, Any]) -> str | None:
    """The record's `gold` label, or else the one category that the folders of its `url` name."""
    path = NUMBERED.sub(r"/\1/", urlsplit(record.get("url") or "").path.lower())
    named = {CATEGORIES[folder] for folder in path.split("/")[:-1] if folder in CATEGORIES}
    return record.get("gold") or (named.pop() if len(named) == 1 else None)
