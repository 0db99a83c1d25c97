"""A mark that changes whenever readers would see something else. Cached pages are kept under it."""

from uuid import uuid4

from django.db import connection, models

from wotd.models.bulk import insert


class Version(models.Model):
    """One row. It is in the database because that is all that web processes and workers are sure to share."""

    mark = models.CharField(max_length=32)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.mark


def invalidate_pages() -> None:
    """Call it in the transaction that makes the change."""
    insert(Version, id=1, mark=[uuid4().hex], on_conflict="(id) DO UPDATE SET mark = excluded.mark")


def current_mark() -> str:
    with connection.cursor() as cursor:  # through the ORM, this would double the time of a cached page
        cursor.execute("SELECT max(mark) FROM wotd_version")
        return str(cursor.fetchall()[0][0])
