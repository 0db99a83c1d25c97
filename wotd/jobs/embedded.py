"""The worker of a site with no broker: one process that keeps the schedule and works off the queue."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db import Error, connection

from wotd.jobs import calls
from wotd.jobs.health import WORKER_LOCK
from wotd.models.locks import Busy, lock
from wotd.pipeline.queue import ready
from wotd.pipeline.runner import drain

log = logging.getLogger(__name__)


def work(stop: threading.Event, pause: float = 1) -> None:
    """Runs have a thread, and so has each function, so that a long backfill does not hold up polling."""
    threads: dict[str, threading.Thread] = {}
    while not stop.is_set():
        try:
            with suppress(Busy), lock(WORKER_LOCK, wait=False):  # a second worker stands by
                while not stop.is_set():
                    for name, task in owed().items():
                        if name not in threads or not threads[name].is_alive():
                            threads[name] = threading.Thread(target=attempt, args=[task], name=name, daemon=True)
                            threads[name].start()
                    stop.wait(pause)
        except Error as error:
            log.warning("The database cannot be used: %s", error)
            connection.close()
        stop.wait(pause)
    for thread in threads.values():
        thread.join()
    connection.close()


def owed() -> dict[str, Callable[[], object]]:
    tasks: dict[str, Callable[[], object]] = {job.function: partial(calls.perform, job) for job in calls.due()}
    return (tasks | {"runs": lambda: list(drain())}) if ready() else tasks


def attempt(task: Callable[[], object]) -> None:
    try:
        with suppress(Busy):
            task()
    except Error as error:
        log.warning("The database cannot be used, so the work will be tried again: %s", error)
    finally:
        connection.close()
