"""The databases' own full-text search over documents: FTS5 in SQLite, a tsvector column in PostgreSQL."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import date

from django.db import connection
from django.db.models import BooleanField, F, Func, Q
from django.db.models.expressions import RawSQL
from django.db.models.lookups import In

from wotd.core.query import Query

INDEX = (  # a batch at a time, so that other writers get a turn
    "INSERT INTO wotd_search (rowid, title, text) SELECT id, title, text FROM wotd_document "
    "WHERE id > (SELECT coalesce(max(id), 0) FROM wotd_search_docsize) ORDER BY id LIMIT 10000"
)
BOUND = "SELECT {0}((SELECT {0}(id) FROM wotd_document WHERE day_id = date)) FROM wotd_day WHERE date BETWEEN %s AND %s"
PUNCTUATION = re.compile(r"[!-/:-@\[-`{-\u00bf\u2000-\u206f]")  # what PostgreSQL's column leaves out


def index_new_documents() -> None:
    """FTS5 is several times faster given many rows at once than by trigger. Triggers do follow edits and deletions."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            while cursor.execute(INDEX).rowcount:
                pass


@contextmanager
def indexing() -> Iterator[None]:
    """Indexes new documents while the block runs. SQLite does it without Python's lock, so on another core."""

    def index() -> None:
        with closing(connection):
            index_new_documents()

    if connection.in_atomic_block:  # another connection could neither see our rows nor write
        index_new_documents()
        yield
    else:
        with ThreadPoolExecutor(1) as pool:
            done = pool.submit(index)
            yield
            done.result()


def expression(query: Query) -> tuple[str, bool]:
    """A query in the database's own syntax, and whether it asks for the documents that do not match that."""
    return fts5(query) if connection.vendor == "sqlite" else (tsquery(query), False)


def fts5(query: Query) -> tuple[str, bool]:
    """FTS5's NOT needs something on its left, so De Morgan's laws move each negation to where it has that, or out."""
    if isinstance(query, str):
        return '"{}"'.format(query.replace('"', " ")), False
    operands, dual = list(map(fts5, query.operands)), query.operator == "OR"
    if query.operator == "NOT":
        return operands[0][0], not operands[0][1]
    needed = " AND ".join(text for text, negated in operands if negated == dual)
    barred = " OR ".join(text for text, negated in operands if negated != dual)
    if not needed:
        return f"({barred})", not dual
    return f"({needed} NOT ({barred}))" if barred else f"({needed})", dual


def tsquery(query: Query) -> str:
    if isinstance(query, str):
        return f"'{PUNCTUATION.sub(' ', query)} '"  # the space, since it refuses an empty phrase
    operands = list(map(tsquery, query.operands))
    joined = (" | " if query.operator == "OR" else " & ").join(operands)
    return f"!({joined})" if query.operator == "NOT" else f"({joined})"  # a long run of bare ! overflows its stack


def containing(sought: str, negated: bool, span: tuple[date, date] | None = None, *, many: bool = False) -> Q:
    """Documents that match an `expression`, in any inflection, case or accents.

    The rest only saves SQLite work: `span` holds the days that matter, and with `many` it goes through their documents
    in the order asked for, rather than fetch and sort every match.
    """
    if connection.vendor != "sqlite":
        return Q(RawSQL("search @@ to_tsquery('wotd', wotd_unaccented(%s))", [sought], BooleanField()))
    found, parameters = "SELECT rowid FROM wotd_search WHERE wotd_search MATCH %s", [sought, *(span or ()) * 2]
    if span:
        found += f" AND rowid BETWEEN ({BOUND.format('min')}) AND ({BOUND.format('max')})"
    matches = Q(In(Func(F("pk"), function="+") if many else F("pk"), RawSQL(found, parameters)))  # + hides the index
    return ~matches if negated else matches


def starting(field: str, start: str) -> Q:
    """Like `startswith`, for which SQLite would use no index."""
    if connection.vendor != "sqlite":
        return Q((f"{field}__startswith", start))
    return Q((f"{field}__range", (start, RawSQL("%s || char(1114111)", [start]))))
