"""`python -m tests.faults COMMAND` is `wotd COMMAND` with a fault at the stage that FAULT names, as in "kill count".

It strikes when the stage has stored its results and before it is marked done; in publishing, inside the swap.
"""

import os
import signal
import time
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models.signals import post_save
from django.utils.module_loading import import_string

from wotd import cli, pipeline

KIND, STAGE = os.environ["FAULT"].split()
STRUCK = Path(f"struck-{KIND}-{STAGE}")
REAL = {stage.name: stage.function for stage in pipeline.STAGES}[STAGE]


def strike(**details):
    if STRUCK.exists():
        return
    STRUCK.touch()
    if KIND == "kill":
        os.killpg(0, signal.SIGKILL)
    elif KIND == "kill-child":
        os.kill(os.getpid(), signal.SIGKILL)
    elif KIND == "disconnect":
        connection.cursor().execute("SELECT pg_terminate_backend(pg_backend_pid())")
    elif KIND in ("pause", "overrun"):
        for _ in range(900):  # until the test removes the file
            time.sleep(0.1 * STRUCK.exists())
        STRUCK.touch()


def faulty(work):
    if STAGE == "publish":
        post_save.connect(strike, sender=import_string("wotd.models.Day"))
    import_string(REAL)(work)
    strike()


if __name__ == "__main__":
    if KIND == "overrun":
        os.environ["DJANGO_SETTINGS_MODULE"] = "wotd.settings"
        settings.WOTD_TASK_MINUTES = 0.2
    pipeline.STAGES = tuple(
        stage._replace(function="__main__.faulty") if stage.name == STAGE else stage for stage in pipeline.STAGES
    )
    cli.main()
