"""Background work: the profiles of every published day, and the comparisons that editors ask for."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet

from profiles import comparing
from profiles.core.choices import DEFAULT_WORDS
from profiles.models import PERIODS, Comparison, NoProfile, Profile, Profiled, Subject
from profiles.periods import Library, Period
from wotd.jobs import enqueue
from wotd.models import Entity, Run
from wotd.models.version import invalidate_pages

PAUSE = timedelta(seconds=2)
TOP = 10


def refresh() -> None:
    """Profile the newest day that needs it, and come back for the next. Any run that is waiting goes first."""
    if not Run.objects.active().exists() and (run := _waiting().first()):
        library = Library()
        for made, _ in enumerate(_make_profiles(run, library)):
            if 0 < made <= TOP * len(PERIODS):  # the front page's names need not wait for the rest
                invalidate_pages()
            if Run.objects.active().exists():
                break
        else:
            if library.vocabulary == Library().vocabulary:  # else an editor has changed it meanwhile
                Profiled.objects.get_or_create(run=run)
        invalidate_pages()
    if _waiting().exists():
        enqueue("profiles.jobs.refresh", delay=PAUSE)


def _waiting() -> QuerySet[Run]:
    return Run.objects.filter(published_day__isnull=False, profiled=None).order_by("-day")


def _make_profiles(run: Run, library: Library) -> Iterator[None]:
    """Yields before each profile that it has to make. Those that are done are kept, so it can be stopped anywhere."""
    method = settings.WOTD_PROFILE_METHOD
    periods = {days: Period(run.day_id - timedelta(days - 1), run.day_id, library) for days in PERIODS}
    stored = Profile.objects.filter(day=run.day_id)
    done = {(key, days): inputs for key, days, inputs in stored.values_list("key", "days", "inputs")}
    pruned = run.day.is_pruned()
    subjects = _subjects(run)
    stored.exclude(key__in=[subject.key for subject in subjects]).delete()
    for subject in subjects:
        for days, period in periods.items():
            inputs, before = period.inputs(method), done.get((subject.key, days))
            if not before or (before != inputs and not pruned):
                yield
                fields = {"name": subject.name, "method": method, "inputs": inputs, **_profile(subject, period, method)}
                Profile.objects.update_or_create(key=subject.key, day_id=run.day_id, days=days, defaults=fields)


def _subjects(run: Run) -> list[Subject]:
    """A day's listed names. To keep an archive affordable, one outside the top ten is left to its latest day."""
    later = Entity.objects.filter(run__published_day__gt=run.day_id).values("key")
    made = Profile.objects.filter(day=run.day_id).values("key")
    listed = Entity.objects.filter(run=run)
    wanted = listed.filter(rank__lte=TOP) | listed.exclude(key__in=later) | listed.filter(key__in=made)
    return [Subject(*row) for row in wanted.order_by("rank").values_list("key", "label")]


def _profile(subject: Subject, period: Period, method: str) -> dict[str, object]:
    try:
        case = period.case(subject)
        words = case.words(method, DEFAULT_WORDS)
    except NoProfile as reason:
        return {"documents": 0, "note": str(reason), "words": [], "evidence": []}
    return {
        "documents": case.documents,
        "note": case.note,
        "words": [
            {"label": word.label, "spellings": word.spellings, "documents": len(word.documents)} for word in words
        ],
        "evidence": [[case.ids[number] for number in word.documents] for word in words],
    }


def compare(pk: int) -> None:
    """Bring a comparison up to date: its table, if it has none, and its agreement with the judges."""
    if comparison := Comparison.objects.filter(pk=pk).first():
        try:
            if not comparison.results:
                comparing.measure(comparison)
            comparing.assess(comparison)
        except NoProfile as reason:
            comparison.note = str(reason)
        comparison.save(force_update=True)
