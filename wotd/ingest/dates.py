"""Dates as people, feeds and spreadsheets write them. The cheap forms are tried first."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from email.utils import parsedate
from functools import lru_cache
from zoneinfo import ZoneInfo

YEARS = range(1700, 3000)  # outside them lie placeholders such as 0001-01-01
SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
DEFAULTS = datetime.fromisoformat("1600-01-01"), datetime.fromisoformat("1600-03-03")
LANGUAGES = "en nl de fr es pt it pl cs sk sv da nb fi hu ro tr ru uk el ar he id zh ja ko"

# Where an abbreviation has several meanings (BST, CST, IST), this is the one that news uses most.
HOURS = {
    -10: "HST", -9: "AKST", -8: "PST AKDT", -7: "MST PDT", -6: "CST MDT", -5: "EST CDT", -4: "AST EDT", -3.5: "NST",
    -3: "ADT BRT ART", -2.5: "NDT", 0: "Z UT UTC GMT WET", 1: "CET MET MEZ BST WEST WAT",
    2: "CEST MEST MESZ EET SAST CAT", 3: "EEST MSK EAT IDT TRT", 5: "PKT", 5.5: "IST", 7: "WIB ICT",
    8: "HKT SGT AWST PHT MYT", 9: "JST KST", 9.5: "ACST", 10: "AEST", 10.5: "ACDT", 11: "AEDT", 12: "NZST", 13: "NZDT",
}  # fmt: skip
OFFSETS = {name: timezone(timedelta(hours=hours)) for hours, names in HOURS.items() for name in names.split()}
REGIONS = {"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}

ZONE = re.compile(
    r"(.*\d(?:[:.h]\d\d|(?:[:.h]\d\d)?\s?[ap]\.?m\.?))\s*"
    r"(?:(?:GMT|UTC)?\s?([+-])(\d\d?):?(\d\d)?(?:\s*\(?[a-z ]+\)?)?|\(?([a-z]{1,4})\)?|\[?([a-z]+/[a-z_/]+)\]?)",
    re.I,
)
NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
YEAR_LAST = re.compile(
    r"(?:[^\W\d]+\.?,? )?(?:(\d\d?:\d\d\S*) )?(\d\d?)([/.-]) ?(\d\d?)\3 ?(\d{4}|\d\d)(?!\d)[.,]?(.*)"
)
RFC_822 = re.compile(r"\d\d? [A-Za-z]{3} [12]\d{3} \d\d:\d\d(?::\d\d)?")
UNIX = re.compile(r"(\d\d:\d\d:\d\d) (\S+) (\d{4})$")  # `date` puts the year after the zone
WEEKDAY = re.compile(r"^[^\W\d]+\.?,? (?=\d\d?\.?[ -](?:de )?[^\W\d]{3,}\.?[ -](?:de )?\d\d)")


class AmbiguousDate(ValueError):
    """03/04/2025, with nothing to say which number is the month."""


def parse_date(value: object, zone: tzinfo = UTC, day_first: bool | None = None) -> datetime:
    """The moment in UTC. `zone` is that of a time given without one. Raises ValueError."""
    try:
        moment = value if isinstance(value, datetime) else _parse(str(value).strip(), day_first)
        if moment and moment.year in YEARS:
            return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except AmbiguousDate:
        raise
    except (ValueError, ArithmeticError, OSError):
        pass
    raise ValueError(f"cannot read the date {str(value)[:60]!r}")


def settle_order(values: Iterable[object]) -> bool | None:
    """Whether a column puts the day first, if its dates prove one order and not the other."""
    orders, marks = set(), set()
    for value in values:
        if parts := YEAR_LAST.fullmatch(" ".join(str(value).split())):
            marks.add(parts[3])
            first, second = int(parts[2]), int(parts[4])
            if min(first, second) <= 12 < max(first, second) <= 31:
                orders.add(first > 12)
    if not orders and marks == {"."}:
        return True  # no country writes month.day.year
    return orders.pop() if len(orders) == 1 else None


def date_in(name: str) -> date | None:
    """The last date in a file's path or a document's number: 2025-03-18, 2025/03/18 or 20250318."""
    for year, _, month, day in reversed(re.findall(r"(?<!\d)((?:19|20)\d\d)([-_/.]?)(\d\d)\2(\d\d)(?!\d)", name)):
        with suppress(ValueError):
            return date(int(year), int(month), int(day))
    return None


@lru_cache(maxsize=4096)
def _parse(text: str, day_first: bool | None) -> datetime | None:
    if len(text) > 100:
        return None
    if NUMBER.fullmatch(text):
        return _from_number(text.replace(",", "."))
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    text, zone = _split_zone(UNIX.sub(r"\3 \1 \2", " ".join(text.split())))
    if parts := YEAR_LAST.fullmatch(text):
        text = _year_first(parts, day_first)
    text = WEEKDAY.sub("", text)
    fields = parsedate(text) if RFC_822.fullmatch(text) else None  # ten times as fast as dateutil
    moment = datetime(*fields[:6]) if fields else _from_words(text)  # noqa: DTZ001
    return moment.replace(tzinfo=zone) if moment and zone else moment


def _from_number(text: str) -> datetime | None:
    number, digits = float(text), len(text.partition(".")[0])
    if digits == 5:
        return SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86400))
    if digits in (8, 12, 14) and text.startswith(("19", "20")):
        return datetime.fromisoformat(f"{text[:8]}T{text[8:digits] or '00'}")
    for per_second in (1, 1e3, 1e6, 1e9):
        if 1e8 <= number / per_second < 1e10:
            return datetime.fromtimestamp(number / per_second, UTC)
    return None


def _split_zone(text: str) -> tuple[str, tzinfo | None]:
    """Libraries take abbreviations that they do not know for UTC, and read GMT+2 as two hours behind."""
    if parts := ZONE.fullmatch(text):
        rest, sign, hours, minutes, name, region = parts.groups("")
        if sign:
            return rest, timezone(timedelta(hours=int(sign + hours), minutes=int(sign + (minutes or "0"))))
        if name.upper() in OFFSETS:
            return rest, OFFSETS[name.upper()]
        with suppress(KeyError):
            return rest, ZoneInfo(region or REGIONS[name])
    return text, None


def _known_zone(name: str | None, offset: int | None) -> tzinfo | int | None:
    return OFFSETS[name] if name and offset is None else offset


def _year_first(parts: re.Match[str], day_first: bool | None) -> str:
    clock, first, _, second, year, rest = parts.groups("")
    day, month = int(first), int(second)
    if day_first is None and day != month and max(day, month) <= 12 and min(day, month):
        raise AmbiguousDate(parts[0])
    if not (day > 12 if day_first is None else day_first):
        day, month = month, day
    if len(year) == 2:
        year = ("19" if year > "68" else "20") + year
    return f"{date(int(year), month, day)} {clock or rest.strip(' -')}".strip()


def _from_words(text: str) -> datetime | None:
    from dateutil import parser

    text = re.sub(r"(?<= )(\d\d?)[.h](\d\d)(?=$| ?[ap]m$| uur$| Uhr$)", r"\1:\2", text)  # 14.30
    if re.search(r"^\d\d?\W+\d\d?\W+\d|(?<![\d:/.-])\d\d?([/.-])\d\d?\1\d{4}", text):
        return None  # numbers alone, in a form whose order a library would guess
    if len(re.findall(r"\d{4}[/.-]\d\d?[/.-]\d", text)) > 1:
        return None  # a range, whose end dateutil would take for a time and a zone
    if parts := re.fullmatch(r"(\d{4})[/.-] ?(\d\d?)[/.-] ?(\d\d?)\b\.?(.*)", text):
        text = f"{date(*map(int, parts.groups()[:3]))}{parts[4]}"
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    with suppress(ValueError, KeyError):
        # dateutil fills gaps from a default, so a date is whole only if two defaults agree.
        readings = (parser.parse(text, default=default, tzinfos=_known_zone) for default in DEFAULTS)
        moment = next(readings)
        return moment if 1 not in (moment.month, moment.day) or moment == next(readings) else None
    if not re.search(r"\d{4}", text):
        return None
    import dateparser

    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    found: datetime | None = dateparser.parse(text, languages=LANGUAGES.split(), settings=settings)
    return found
