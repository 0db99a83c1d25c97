"""Takes runs through their stages. Celery, the embedded worker and `wotd run` all come through `step`."""

import logging
import time
import traceback
from collections.abc import Iterator

from django.db import InterfaceError, OperationalError
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from wotd.models import Day, Run
from wotd.models.locks import lock
from wotd.pipeline import HEAD_STARTS, STAGES
from wotd.pipeline.cores import WORTH_IT
from wotd.pipeline.queue import ready
from wotd.pipeline.work import Work

log = logging.getLogger(__name__)
NAMES = [stage.name for stage in STAGES]
MAX_ATTEMPTS = 5  # a stage that kills its worker each time must not hold up the days after it for ever


def step(work: Work, *, wait: bool = True, cores: int = 1) -> bool:
    """Do the stage that the run stood at when it was read, unless someone else has. Returns whether it was done.

    Raises Busy if the day is being worked on and `wait` is off. A database error is raised too and leaves the run
    active, to be tried again; any other error fails the run.
    """
    run, position = work.run, NAMES.index(work.run.stage)
    this_run = Run.objects.active().filter(pk=run.pk, stage=run.stage)
    with lock(f"day-{run.day_id}", wait=wait):
        if not this_run.update(state=Run.State.RUNNING, attempts=F("attempts") + 1):
            return False
        run.refresh_from_db()
        started = time.perf_counter()
        try:
            if run.attempts > MAX_ATTEMPTS:
                raise RuntimeError(f"The stage was cut off {MAX_ATTEMPTS} times. Did memory, time or disk run out?")
            if position == 0:
                work.note(started=timezone.now(), revision=Day.objects.get(pk=run.day_id).revision)
            if run.stage in HEAD_STARTS and cores > 1 and run.documents >= WORTH_IT:
                import_string(HEAD_STARTS[run.stage])(work)
            import_string(STAGES[position].function)(work)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            log.exception("%s failed at %s", run, run.stage)
            this_run.update(state=Run.State.FAILED, error=traceback.format_exc(), finished=timezone.now())
            return False
        timings = run.timings | {run.stage: round(time.perf_counter() - started, 3)}
        work.note(timings=timings, stage=NAMES[min(position + 1, len(NAMES) - 1)], attempts=0)
    if run.state == Run.State.PUBLISHED:
        log.info("%s is published: %d documents in %.1f s", run, run.documents, sum(timings.values()))
    return True


def drain(cores: int = 1) -> Iterator[Run]:
    """Work off the queue in this process, oldest day first, and yield each run as it ends."""
    while runs := ready():
        work = Work(runs[0])
        while step(work, cores=cores):
            pass
        work.run.refresh_from_db()
        if work.run.finished:
            yield work.run
