"""Reads each document's text, once, and stores its candidate terms."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet

from wotd.core import language
from wotd.core.not_news import why_not_news
from wotd.models import Analysis, Document
from wotd.models.bulk import insert
from wotd.pipeline.cores import WORTH_IT, spread
from wotd.pipeline.work import Work

CHUNK = 1500


def analyse(work: Work) -> None:
    analyse_documents(pending(Document.objects.filter(day=work.run.day_id)))


def version() -> str:
    return f"{settings.WOTD_LANGUAGE}:{language.VERSION}"


def pending(documents: QuerySet[Document]) -> list[int]:
    """The ids of those that have no current analysis. A pruned document keeps the one that it has."""
    current = Analysis.objects.filter(document=OuterRef("pk"), digest=OuterRef("digest"), version=version())
    return list(documents.filter(~Exists(current), Q(pruned=False) | Q(analysis=None)).values_list("pk", flat=True))


def analyse_documents(ids: Sequence[int], cores: int = 1) -> None:
    """In equal chunks, as many for each core."""
    cores = cores if len(ids) >= WORTH_IT else 1
    count = cores * ceil(len(ids) / CHUNK / cores)
    chunks = (texts_of(ids[n * len(ids) // count : (n + 1) * len(ids) // count]) for n in range(count))
    for columns in spread(partial(read, settings.WOTD_LANGUAGE), chunks, cores):
        update = ", ".join(f"{name} = excluded.{name}" for name in [*columns, "version"] if name != "document")
        insert(Analysis, version=version(), on_conflict=f"(document_id) DO UPDATE SET {update}", **columns)


def texts_of(ids: Sequence[int]) -> list[tuple[int, str, str, str]]:
    return list(Document.objects.filter(pk__in=ids).order_by("pk").values_list("pk", "digest", "title", "text"))


def read(code: str, rows: list[tuple[int, str, str, str]]) -> dict[str, Any]:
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
    blobs: dict[int, bytes | memoryview] = {}
    for start in range(0, len(ids), CHUNK):
        chunk = ids[start : start + CHUNK]
        analyse_documents(pending(Document.objects.filter(pk__in=chunk)))
        blobs.update(Analysis.objects.filter(pk__in=chunk, language=settings.WOTD_LANGUAGE).values_list("pk", "packed"))
    return language.unpack([bytes(blobs.get(pk, b"")) for pk in ids])
