"""Finding a record's fields among the columns of a table or the keys of an object."""

import re
from collections.abc import Sequence
from datetime import datetime, time
from typing import Any

from wotd.ingest.records import Item, Options

BODY = (  # which only an article has, unlike a list's description
    "text body content fulltext articletext bodytext articlebody articlecontent maintext postcontent "
    "contenttext contenthtml bodyhtml html article story selftext"
)
# The usual names, best first, compared without case, spaces or punctuation.
NAMES = {
    "title": "title headline head heading articletitle newstitle posttitle webtitle headlinetext headlines subject "
    "titel kop titre titulo título titolo überschrift",
    "text": f"{BODY} message post description summary abstract "
    "shortdescription leadparagraph lead excerpt snippet teaser tekst texte texto testo inhoud inhalt",
    "published": "published publishedat publishdate publisheddate datepublished datepublish publicationdate pubdate "
    "publishedon publishedtime publishtime publicationtime webpublicationdate dategmt date datetime timestamp "
    "articledate postdate posted postedat dateposted created createdat createdutc datecreated issued "
    "datum fecha data when time day updated updatedat modified datemodified",
    "id": "id guid uuid docid documentid articleid postid docno identifier",
    "url": "url link permalink articleurl articlelink weburl canonicalurl sourceurl articlesourcelink href uri",
    "source": "source sourcename publisher publication outlet newspaper site sitename domain sourcedomain feed "
    "bron quelle",
    "category": "category categorie kategorie",
}
CLOCK = re.compile(r"\d\d?[:.]\d\d(?::\d\d)?(?:\s?[a-zA-Z+-][\w:. ]{0,9})?")


class Columns:
    """Where each field may be, given the names in a header. A record takes the first such cell that has a value."""

    def __init__(self, header: Sequence[object], options: Options) -> None:
        self.header = [as_text(name).strip() for name in header]
        names = [_plain(name) for name in self.header]
        chosen = {field: _plain(name) for field, name in options.columns.items()}
        self.places: dict[str, list[int]] = {}
        for field, usual in NAMES.items():
            wanted = [chosen[field]] if field in chosen else [n for n in usual.split() if n not in chosen.values()]
            if places := [at for name in wanted if name and name in names for at, n in enumerate(names) if n == name]:
                self.places[field] = places
        self.clock = names.index("time") if "time" in names else None
        summarised = {"id", "text"} <= self.places.keys() and "description" not in names
        self.is_article = summarised or not set(names).isdisjoint(BODY.split())
        self.lack = self._lack(options)

    def item(self, place: str, cells: Sequence[Any]) -> Item:
        item = Item(place)
        for field, places in self.places.items():
            for at in places:
                cell = cells[at]
                value = (
                    cell if type(cell) is str or (field == "published" and type(cell) is datetime) else as_text(cell)
                )
                if value and not (type(value) is str and value.isspace()):
                    setattr(item, field, value)
                    break
        if self.clock is not None and item.published and CLOCK.fullmatch(clock := as_text(cells[self.clock]).strip()):
            day = str(item.published).removesuffix(" 00:00:00")
            item.published = item.published if ":" in day else f"{day} {clock}"
        return item

    def _lack(self, options: Options) -> str:
        """Why these columns will not do, or ""."""
        among = "among " + (", ".join(repr(name[:30]) for name in self.header[:20] if name) or "none")
        for field, name in options.columns.items():
            if name and field not in self.places:
                return f"no column {name!r} {among}"
        if not self.places.keys() & {"title", "text"}:
            return f"no text or title column {among}; name one with --text-column or --title-column"
        if "published" not in self.places and options.needs_date and not options.date:
            return f"no date column {among}; name one with --date-column, or give all records one date with --date"
        return ""


def as_text(value: object) -> str:
    """A cell or JSON value as text. APIs wrap values, as in {"name": "BBC"}, and list paragraphs."""
    match value:
        case None | bool():
            return ""
        case float():
            return "" if value != value else str(int(value) if value.is_integer() else value)
        case dict():
            keys = ("name", "rendered", "text", "value", "main", "title", "$date", "$numberLong", "$oid", "id")
            return next((as_text(value[key]) for key in keys if value.get(key)), "")
        case list():
            return "\n".join(map(as_text, value))
        case time():
            return value.isoformat("seconds")
    return str(value)


def _plain(name: str) -> str:
    """ "Publish_Date (UTC)" -> "publishdate"."""
    return re.sub(r"\(.*\)$|[\W_]", "", name[:100].casefold(), flags=re.S) or name.strip()
