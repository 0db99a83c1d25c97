"""The Celery application. Import it late: Celery is slow to load, and only a site with a broker needs it."""

import os

from celery import Celery
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wotd.settings")

UNREACHABLE = (OperationalError, RedisError, OSError)
TICK = 5  # seconds
TIME_LIMIT = settings.WOTD_TASK_MINUTES * 60

app = Celery("wotd", broker=settings.CELERY_BROKER_URL, include=["wotd.tasks"])
app.conf.update(
    task_default_queue="wotd",
    task_ignore_result=True,
    task_acks_late=True,
    task_soft_time_limit=TIME_LIMIT,
    task_time_limit=TIME_LIMIT + 60,
    task_publish_retry_policy={"max_retries": 1},  # enough to replace a stale connection; the next tick does the rest
    worker_prefetch_multiplier=1,  # so that priorities hold, and no task waits behind a long one
    worker_max_memory_per_child=1_000_000,  # kB; checked between tasks
    worker_hijack_root_logger=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,  # a stage needs only the database to finish
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={
        "visibility_timeout": TIME_LIMIT + 120,  # Redis would hand a task that is still running to another worker
        "priority_steps": list(range(10)),
        "socket_connect_timeout": 1,
        "socket_timeout": 2,
        "max_retries": 0,  # a request must not hang on a broker that is down
    },
    beat_scheduler="celery.beat:Scheduler",  # it needs no file, since the database knows what is due
    # Ticks expire, or a worker that was down for a day would first have to work off thousands.
    beat_schedule={"tick": {"task": "wotd.tasks.tick", "schedule": TICK, "options": {"expires": 60}}},
)
