"""What the admin's front page shows: whether all is well, and what was last decided."""

from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.http import HttpRequest

from wotd.jobs.health import schedule_is_kept, trouble
from wotd.models import Day, Decision, Feed, Run, Word

SHOWN = 5


def overview(request: HttpRequest) -> dict[str, Any]:
    newest = Day.objects.published().select_related("published_run").last()
    words = Word.objects.filter(run__published_day=newest, rank__isnull=False).visible().order_by("rank")
    retried = Run.objects.filter(day=OuterRef("day"), pk__gt=OuterRef("pk"))
    failing = Feed.objects.filter(active=True, failures__gt=0)
    stalled = trouble()
    return {
        "newest": newest,
        "word": newest and words.first(),
        "stale": Day.objects.stale().count(),
        "active": Run.objects.active().count(),
        "failed": Run.objects.filter(~Exists(retried), state=Run.State.FAILED).order_by("-day_id")[:SHOWN],
        "feeds": Feed.objects.count(),
        "failing": failing.count(),
        "trouble": stalled,
        "unscheduled": not stalled and not schedule_is_kept(),
        "checked": Run.objects.filter(labels_checked__gt=0).order_by("-pk").first(),
        "decisions": Decision.objects.order_by("-pk")[: 2 * SHOWN],
        "settings": shown_settings() if request.user.has_perm("wotd.add_run") else {},
    }


def shown_settings() -> dict[str, object]:
    """Numbers, switches and method names only, so that a setting added later cannot put a secret on the page."""
    values = {name: getattr(settings, name) for name in dir(settings) if name.startswith("WOTD_")}
    named = ("_METHOD", "_MEASURE", "_LANGUAGE")
    plain = {name: value for name, value in values.items() if isinstance(value, int | float) or name.endswith(named)}
    return {"WOTD_TIME_ZONE": settings.TIME_ZONE} | plain
