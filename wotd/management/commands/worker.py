import os
import threading
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from wotd.management import base
from wotd.pipeline.cores import die_with_parent


class Command(base.Command):
    help = "Do background work: as a Celery worker or, with no broker, as the one process that also keeps the schedule."
    handles_news = True
    uses_accounts = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=int, default=0, metavar="N", help="processes; default: one a core")

    def handle(self, *args: Any, concurrency: int, **options: Any) -> None:
        if concurrency < 0:
            raise CommandError("--concurrency must be 1 or more.")
        self.start_log()
        self.adopt_language()
        if settings.CELERY_BROKER_URL:
            from wotd.celery import app

            import_module("wotd.tasks")  # or Celery would, and look for each library in the current folder first
            name = f"--hostname=wotd-{os.getpid()}@%h"
            app.worker_main(["worker", f"--concurrency={concurrency}", name, "--without-mingle", "--without-gossip"])
        else:
            from wotd.jobs.embedded import work

            die_with_parent()
            work(threading.Event())
