"""Reads each document's text, once, and stores its candidate terms."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from django.conf import settings
from django.db.models import F, Q, QuerySet

from wotd.core import language
from wotd.core.batches import batches
from wotd.core.not_news import why_not_news
from wotd.models import Analysis, Document
from wotd.models.bulk import chunks, insert
from wotd.pipeline.cores import WORTH_IT, at_once
from wotd.pipeline.work import Work

BATCH_CHARACTERS = 20_000_000  # bounds memory; each batch pays for a fork
READ_AT_ONCE = 250  # documents, whose length is not known until they are read

Row = tuple[int, str, str, str]  # id, digest, title, text


def analyse(work: Work) -> None:
    analyse_documents(pending(Document.objects.filter(day=work.run.day_id)))


def version() -> str:
    return f"{settings.WOTD_LANGUAGE}:{language.VERSION}"


def current() -> Q:
    """Documents whose analysis is of their present text. A pruned one keeps the analysis that it has."""
    return Q(analysis__digest=F("digest"), analysis__version=version()) | Q(pruned=True, analysis__isnull=False)


def pending(documents: QuerySet[Document]) -> list[int]:
    return list(documents.exclude(current()).values_list("pk", flat=True))


def analyse_documents(ids: Sequence[int], cores: int = 1) -> None:
    for rows in batches(rows_of(ids), size, BATCH_CHARACTERS):
        parts = shares(rows, cores if len(rows) >= WORTH_IT else 1)
        for columns in at_once([partial(read, settings.WOTD_LANGUAGE, part) for part in parts]):
            update = ", ".join(f"{name} = excluded.{name}" for name in [*columns, "version"] if name != "document")
            insert(Analysis, version=version(), on_conflict=f"(document_id) DO UPDATE SET {update}", **columns)


def rows_of(ids: Sequence[int]) -> Iterator[Row]:
    for chunk in chunks(Document.objects.order_by("pk"), ids, size=READ_AT_ONCE):
        yield from chunk.values_list("pk", "digest", "title", "text")


def size(row: Row) -> int:
    return len(row[2]) + len(row[3]) + 1


def shares(rows: list[Row], count: int) -> list[list[Row]]:
    """With about as much text in each."""
    before = list(accumulate(map(size, rows), initial=0))
    cuts = [bisect_left(before, before[-1] * n / count) for n in range(count + 1)]
    return [rows[start:end] for start, end in pairwise(cuts)]


def read(code: str, rows: list[Row]) -> dict[str, Any]:
    """The columns of their Analysis rows."""
    texts = [(title, text) for _, _, title, text in rows]
    found = language.analyse(texts, code)
    return {
        "document": [row[0] for row in rows],
        "digest": [row[1] for row in rows],
        "language": [analysis.language for analysis in found],
        "not_news": [why_not_news(*text) for text in texts],
        "packed": [analysis.packed for analysis in found],
    }


def mentions_of(ids: Sequence[int]) -> language.Mentions:
    """A row for each of these documents, empty for a foreign one. Those not yet analysed are analysed first."""
    blobs = packed(ids)
    if unread := [pk for pk in ids if pk not in blobs]:
        analyse_documents(unread)
        blobs |= packed(unread)
    return language.unpack([blobs.get(pk, b"") for pk in ids])


def packed(ids: Sequence[int]) -> dict[int, bytes]:
    return {
        pk: bytes(blob) if code == settings.WOTD_LANGUAGE else b""
        for chunk in chunks(Document.objects.filter(current()), ids)
        for pk, code, blob in chunk.values_list("pk", "analysis__language", "analysis__packed")
    }
