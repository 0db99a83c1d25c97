"""Celery's tasks. A message only points at work that the database holds, so it can be lost or come twice.

Every task ends by sending whatever has become ready, and beat's tick sends again what was lost.
"""

import logging
from contextlib import suppress
from datetime import date
from math import ceil

from celery import Task
from celery.signals import worker_ready
from django.core.cache import cache
from django.db import InterfaceError, OperationalError
from django.db.models.functions import Mod

from wotd.celery import TICK, TIME_LIMIT, UNREACHABLE, app
from wotd.jobs import SCHEDULE, calls, wake
from wotd.models import Document, Job, Run
from wotd.models.locks import Busy, shared_lock
from wotd.pipeline import runner
from wotd.pipeline.analyse import analyse_documents, pending
from wotd.pipeline.queue import ready
from wotd.pipeline.work import Work

log = logging.getLogger(__name__)
CHUNK = 1000  # documents
HEAD_START = 1  # seconds for a day's chunks, or an idle worker could take its first stage and read it all alone
DAYS_AT_ONCE = 32
FIRST, LAST = 0, 9  # priorities, as Redis takes them
# Later stages go first, so that a backfill publishes as it goes.
PRIORITY = {name: min(place, LAST) for place, name in enumerate(reversed(runner.NAMES))}
DATABASE_LOST = (OperationalError, InterfaceError)


@app.task
def tick() -> None:
    """Sends a message for each call that is due and each stage that is ready."""
    with suppress(*UNREACHABLE):
        for job in calls.due():
            if needs_sending(call, job.pk):
                call.apply_async((job.pk,), priority=FIRST if job.function in SCHEDULE else LAST)
        for run in ready()[:DAYS_AT_ONCE]:
            if needs_sending(stage, run.pk, run.stage):
                wait = HEAD_START if run.stage == runner.NAMES[0] and fan_out(run) else 0
                stage.apply_async((run.pk, run.stage), priority=PRIORITY[run.stage], countdown=wait)


@app.task(autoretry_for=DATABASE_LOST, retry_backoff=True, reject_on_worker_lost=True)
def stage(run_id: int, name: str) -> None:
    cache.delete(mark(stage, run_id, name))
    if run := Run.objects.active().filter(pk=run_id, stage=name).first():
        with suppress(Busy):  # whoever has it will send what comes next
            runner.step(Work(run), wait=False)
            tick()


# Not sent again if it kills its process, since only stages and calls count their attempts.
@app.task(autoretry_for=DATABASE_LOST, retry_backoff=True)
def chunk(run_id: int, part: int, parts: int) -> None:
    """Reads a share of a day's documents ahead of its first stage, so that several workers can."""
    if run := Run.objects.active().filter(pk=run_id).first():
        with suppress(Busy), shared_lock(f"day-{run.day_id}"):
            if ids := unanalysed(run.day_id, part, parts):
                analyse_documents(ids)
                log.debug("Analysed %d documents for %s", len(ids), run)
        if not unanalysed(run.day_id):  # the last chunk takes its day ahead of other days' chunks
            stage.apply_async((run_id, runner.NAMES[0]), priority=FIRST)


@app.task(autoretry_for=DATABASE_LOST, retry_backoff=True, reject_on_worker_lost=True)
def call(job_id: int) -> None:
    cache.delete(mark(call, job_id))
    if job := Job.objects.filter(pk=job_id).first():
        with suppress(Busy):
            calls.perform(job)
            tick()


def fan_out(run: Run) -> bool:
    """Sends a large day's chunks, once. Its first stage cannot start while one is at work, and does what they left."""
    if not cache.add(mark(chunk, run.pk), True, TIME_LIMIT):
        return False
    parts = ceil(len(unanalysed(run.day_id)) / CHUNK)
    for part in range(parts if parts > 1 else 0):
        chunk.apply_async((run.pk, part, parts), priority=PRIORITY[run.stage])
    return parts > 1


def unanalysed(day: date, part: int = 0, parts: int = 1) -> list[int]:
    return pending(Document.objects.alias(part=Mod("pk", parts)).filter(day=day, part=part))


def needs_sending(task: "Task[..., None]", *arguments: int | str) -> bool:
    """False while the same message is waiting in the queue, as far as we know."""
    return cache.add(mark(task, *arguments), True, 2 * TICK)


def mark(task: "Task[..., None]", *arguments: int | str) -> str:
    return ":".join(map(str, (task.name, *arguments)))


@worker_ready.connect
def resume(**details: object) -> None:
    wake()
