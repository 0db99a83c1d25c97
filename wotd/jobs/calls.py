"""Makes the calls that are owed. Celery and the embedded worker both come through `perform`."""

import json
import logging
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from wotd.jobs import SCHEDULE
from wotd.models import Job
from wotd.models.locks import lock

log = logging.getLogger(__name__)
MAX_ATTEMPTS = 5
FIRST_RETRY = timedelta(seconds=5)


def due() -> list[Job]:
    """For each function, the call that has waited longest. A scheduled function always has one, now or later."""
    known = set(Job.objects.filter(function__in=SCHEDULE).values_list("function", flat=True))
    Job.objects.bulk_create([Job(function=name) for name in SCHEDULE if name not in known], ignore_conflicts=True)
    oldest: dict[str, Job] = {}
    for job in Job.objects.filter(due__lte=timezone.now()).order_by("due", "pk"):
        oldest.setdefault(job.function, job)
    return list(oldest.values())


def perform(job: Job) -> None:
    """Make the call, unless someone else has. Raises Busy while another call of the same function is under way."""
    with lock(job.function, wait=False):
        # Counted beforehand, so that a call that kills its process is given up too.
        if not Job.objects.filter(pk=job.pk, due__lte=timezone.now()).update(attempts=F("attempts") + 1):
            return
        job.refresh_from_db()
        not_asked_again = Job.objects.filter(pk=job.pk, requests=job.requests)
        if job.attempts > MAX_ATTEMPTS:
            log.error("%s is given up after %d attempts", job, MAX_ATTEMPTS)
        else:
            try:
                import_string(job.function)(*json.loads(job.arguments))
            except Exception:
                log.exception("%s failed", job)
                not_asked_again.update(due=timezone.now() + FIRST_RETRY * 3 ** (job.attempts - 1))
                return
        if job.function in SCHEDULE:
            not_asked_again.update(due=timezone.now() + SCHEDULE[job.function], attempts=0)
        else:
            not_asked_again.delete()
