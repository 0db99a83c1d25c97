"""The databases' own full-text search over documents: FTS5 in SQLite, a tsvector column in PostgreSQL."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import date

from django.db import connection
from django.db.models import BooleanField, Q
from django.db.models.expressions import RawSQL

INDEX = (  # a batch at a time, so that other writers get a turn
    "INSERT INTO wotd_search (rowid, title, text) SELECT id, title, text FROM wotd_document "
    "WHERE id > (SELECT coalesce(max(id), 0) FROM wotd_search_docsize) ORDER BY id LIMIT 10000"
)
BOUND = "SELECT {0}((SELECT {0}(id) FROM wotd_document WHERE day_id = date)) FROM wotd_day WHERE date BETWEEN %s AND %s"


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


def containing(phrase: str, span: tuple[date, date] = (date.min, date.max)) -> Q:
    """Documents with these words in this order, in any inflection, case or accents. `span` only saves work."""
    if connection.vendor == "sqlite":
        quoted = '"' + phrase.replace('"', " ") + '"'
        low, high = (BOUND.format(end) for end in ("min", "max"))
        found = f"SELECT rowid FROM wotd_search WHERE wotd_search MATCH %s AND rowid BETWEEN ({low}) AND ({high})"
        return Q(pk__in=RawSQL(found, [quoted, *span, *span]))
    # A phrase of stop words alone has no nodes, and must not fail the query that it is part of.
    query = "phraseto_tsquery('english', wotd_unaccented(%s))"
    return Q(RawSQL(f"search @@ {query} OR numnode({query}) = 0", [phrase, phrase], BooleanField()))
