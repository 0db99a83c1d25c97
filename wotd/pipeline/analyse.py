"""Reads each document's text, once, and stores its candidate terms."""

from collections.abc import Sequence

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet

from wotd.core import language
from wotd.core.not_news import why_not_news
from wotd.models import Analysis, Document
from wotd.models.bulk import insert
from wotd.models.fulltext import index_new_documents
from wotd.pipeline.work import Work

CHUNK = 2000


def analyse(work: Work) -> None:
    analyse_pending(Document.objects.filter(day=work.run.day_id))
    index_new_documents()


def version() -> str:
    return f"{settings.WOTD_LANGUAGE}:{language.VERSION}"


def pending(documents: QuerySet[Document]) -> list[int]:
    """The ids of those that have no current analysis. A pruned document keeps the one that it has."""
    current = Analysis.objects.filter(document=OuterRef("pk"), digest=OuterRef("digest"), version=version())
    return list(documents.filter(~Exists(current), Q(pruned=False) | Q(analysis=None)).values_list("pk", flat=True))


def analyse_pending(documents: QuerySet[Document]) -> None:
    ids = pending(documents)
    for start in range(0, len(ids), CHUNK):
        analyse_documents(ids[start : start + CHUNK])


def analyse_documents(ids: Sequence[int]) -> None:
    rows = list(Document.objects.filter(pk__in=ids).order_by("pk").values_list("pk", "digest", "title", "text"))
    texts = [(title, text) for _, _, title, text in rows]
    found = language.analyse(texts, settings.WOTD_LANGUAGE)
    update = ", ".join(f"{name} = excluded.{name}" for name in ("digest", "version", "language", "not_news", "packed"))
    insert(
        Analysis,
        document=[row[0] for row in rows],
        digest=[row[1] for row in rows],
        version=version(),
        language=[analysis.language for analysis in found],
        not_news=[why_not_news(*text) for text in texts],
        packed=[analysis.packed for analysis in found],
        on_conflict=f"(document_id) DO UPDATE SET {update}",
    )


def mentions_of(ids: Sequence[int]) -> language.Mentions:
    """A row for each of these documents, empty for a foreign one. Those not yet analysed are analysed first."""
    blobs: dict[int, bytes] = {}
    for start in range(0, len(ids), CHUNK):
        chunk = Document.objects.filter(pk__in=ids[start : start + CHUNK])
        analyse_pending(chunk)
        blobs.update(chunk.filter(analysis__language=settings.WOTD_LANGUAGE).values_list("pk", "analysis__packed"))
    return language.unpack([bytes(blobs.get(pk, b"")) for pk in ids])
