"""Notices that the stored news was filed in another time zone, or read in another language, than the settings name.

The cause is often a shell that lacks a variable, so good days are never overwritten unasked.
"""

from collections import defaultdict
from datetime import date

from django.conf import settings
from django.core.management import CommandError
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from wotd.models import Analysis, Day, Document, Keyword
from wotd.models.bulk import chunks
from wotd.models.locks import serial_transaction
from wotd.models.version import invalidate_pages


def check_zone() -> None:
    if day := next(iter(_misfiled_days()), None):
        raise CommandError(
            f"WOTD_TIME_ZONE is {settings.TIME_ZONE}, but the documents of {day} were filed in another zone. "
            f"Set it as it was, or move them to the days of {settings.TIME_ZONE} with `wotd run --rebuild`."
        )


def check_language() -> None:
    """A change is taken as meant if more documents are in the new language, as after a run without the setting."""
    if days := _misread_days():
        old, new = days[max(days)], settings.WOTD_LANGUAGE
        if Analysis.objects.filter(language=new).count() <= Analysis.objects.filter(language=old).count():
            raise CommandError(
                f"WOTD_LANGUAGE is {new}, but the stored news was analysed as {old}. Set it to {old}, use another "
                f"WOTD_HOME, or analyse only the documents in {new} from now on with `wotd run --rebuild`."
            )


def adopt_language() -> int:
    """Marks the days that were read in another language as stale, and returns their number."""
    if days := _misread_days():
        with serial_transaction():
            Day.objects.touch(days)
    return len(days)


@serial_transaction()
def adopt_zone() -> int:
    """Moves each document to the day of its time in the present zone, and returns how many moved."""
    days, moves = _misfiled_days(), defaultdict(list)
    for day in days:
        for pk, published in Document.objects.filter(day=day).values_list("pk", "published"):
            if (right := timezone.localdate(published)) != day:
                moves[right].append(pk)
    Day.objects.touch([*days, *moves])
    for day, ids in moves.items():
        for chunk in chunks(Document.objects.all(), ids):
            chunk.update(day=day)
    for day in days:
        if not Document.objects.filter(day=day).exists():
            Day.objects.referring_to(day).mark_stale()
            Keyword.objects.filter(cluster__run__day=day).delete()
            Day.objects.filter(pk=day).delete()
            invalidate_pages()
    return sum(map(len, moves.values()))


def _misfiled_days() -> list[date]:
    """If a day's first and last documents belong to it, so do the rest."""
    first, last = (_one_a_day(Document.objects.order_by(order)) for order in ("published", "-published"))
    ends = Document.objects.filter(first | last).values_list("day", "published")
    return sorted({day for day, published in ends if timezone.localdate(published) != day})


def _misread_days() -> dict[date, str]:
    """With the language that each was read in. A pruned day cannot be read again, so it stays as it is."""
    sample = Document.objects.filter(_one_a_day(Document.objects.filter(analysis__isnull=False)), pruned=False)
    read_as = {day: version.partition(":")[0] for day, version in sample.values_list("day", "analysis__version")}
    return {day: code for day, code in read_as.items() if code != settings.WOTD_LANGUAGE}


def _one_a_day(documents: QuerySet[Document]) -> Q:
    first = Subquery(documents.filter(day=OuterRef("pk")).values("pk")[:1])
    return Q(pk__in=Day.objects.annotate(document=first).values("document"))
