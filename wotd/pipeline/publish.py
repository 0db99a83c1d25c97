"""Shows a finished run to readers by one swap, and clears away what it replaces."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from wotd.models import Artifact, Assignment, Cluster, Day, Entity, Keyword, Run, Tally, Word
from wotd.models.locks import serial_transaction
from wotd.models.version import invalidate_pages
from wotd.pipeline import published
from wotd.pipeline.identity import EARLIER_DAYS
from wotd.pipeline.queue import queue
from wotd.pipeline.work import Work

GRACE = timedelta(minutes=5)  # for a page or an export that began before the swap, and a cancelled stage to end
KEPT_ARTIFACTS = 3  # the days most likely to be edited and run again


def publish(work: Work) -> None:
    run = work.run
    with serial_transaction():
        day = Day.objects.get(pk=run.day_id)
        if not Run.objects.active().filter(pk=run.pk).update(state=Run.State.PUBLISHED, finished=timezone.now()):
            return
        run.refresh_from_db()
        before, after = ranked_words(day.published_run), ranked_words(run)
        later = affected(day.published_run, run, same_words=before.keys() == after.keys())
        later.update(reference_revision=F("reference_revision") + 1)
        work.note(
            words_came=[label for key, label in after.items() if key not in before],
            words_went=[label for key, label in before.items() if key not in after],
        )
        day.published_run = run
        day.save(update_fields=["published_run"])
        invalidate_pages()
        if run.again:
            queue(Day.objects.stale().filter(pk=day.pk).values_list("date", flat=True), run.requested_by)
    published.send_robust(Run, run=run)
    prune()


def affected(old: Run | None, new: Run, *, same_words: bool) -> QuerySet[Day]:
    """The later days that read something of a day which its new run changes."""
    later = Day.objects.referring_to(new.day_id)
    if not old or old.tally_digest != new.tally_digest:
        return later
    following = list(later.published().values_list("date", flat=True)[:EARLIER_DAYS])
    if not following or (same_words and names_and_stories(old) == names_and_stories(new)):
        return later.none()
    return later.filter(date__in=following)


def names_and_stories(run: Run) -> object:
    """What the next days mark their own against."""
    names = dict(Entity.objects.filter(run=run).values_list("key", "rank"))
    return names, dict(run.clusters.exclude(story=None).values_list("story", "size"))


def ranked_words(run: Run | None) -> dict[str, str]:
    return dict(Word.objects.filter(run=run, rank__isnull=False).order_by("rank").values_list("key", "label"))


def prune() -> None:
    long_ago = timezone.now() - GRACE
    ended = Run.objects.filter(has_results=True, published_day=None, finished__lt=long_ago)
    for run in ended.exclude(Q(state=Run.State.PUBLISHED) & Q(day__published_run__finished__gte=long_ago)):
        with transaction.atomic():
            Keyword.objects.filter(cluster__in=run.clusters.all()).delete()
            for model in (Word, Entity, Assignment, Cluster, Tally):
                model._default_manager.filter(run=run).delete()
            Run.objects.filter(pk=run.pk).update(has_results=False)
    latest = Day.objects.published().order_by("-published_run__finished").values("date")[:KEPT_ARTIFACTS]
    Artifact.objects.exclude(day__in=latest).exclude(day__in=Run.objects.active().values("day")).delete()
