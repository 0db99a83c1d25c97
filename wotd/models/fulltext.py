"""The databases' own full-text search over documents: FTS5 in SQLite, a tsvector column in PostgreSQL."""

from django.db import connection
from django.db.models import BooleanField, Q
from django.db.models.expressions import RawSQL


def index_new_documents() -> None:
    """FTS5 is several times faster given many rows at once than by trigger. Triggers do follow edits and deletions."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(
                "INSERT INTO wotd_search (rowid, title, text) SELECT id, title, text FROM wotd_document "
                "WHERE id > (SELECT coalesce(max(id), 0) FROM wotd_search_docsize)"
            )


def containing(phrase: str, from_id: int = 0) -> Q:
    """Documents with these words in this order, in any inflection, case or accents. `from_id` spares older ones."""
    if connection.vendor == "sqlite":
        quoted = '"' + phrase.replace('"', " ") + '"'
        found = "SELECT rowid FROM wotd_search WHERE wotd_search MATCH %s AND rowid >= %s"
        return Q(pk__in=RawSQL(found, [quoted, from_id]))
    # A phrase of stop words alone has no nodes, and must not fail the query that it is part of.
    query = "phraseto_tsquery('english', wotd_unaccented(%s))"
    return Q(RawSQL(f"search @@ {query} OR numnode({query}) = 0", [phrase, phrase], BooleanField()))
