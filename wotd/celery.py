"""The Celery application. Import it late: Celery is slow to load, and only a site with a broker needs it."""

import os
import ssl
import sys

from celery import Celery
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wotd.settings")

UNREACHABLE = (OperationalError, RedisError, OSError)
TICK = 5  # seconds
TIME_LIMIT = settings.WOTD_TASK_MINUTES * 60

search_path = sys.path.copy()
app = Celery("wotd", broker=settings.CELERY_BROKER_URL, include=["wotd.tasks"])
sys.path[:] = search_path  # Celery puts the current folder first, where a stray file would replace a library
app.conf.update(
    task_default_queue="wotd",
    task_ignore_result=True,
    task_acks_late=True,  # with the next line: a process takes no task until it is free, so priorities hold
    worker_prefetch_multiplier=1,
    task_soft_time_limit=TIME_LIMIT,
    task_time_limit=TIME_LIMIT + 60,
    task_publish_retry_policy={"max_retries": 1},  # enough to replace a stale connection; the next tick does the rest
    worker_max_memory_per_child=1_000_000,  # kB; checked between tasks
    worker_hijack_root_logger=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,  # a stage needs only the database to finish
    # By default, Celery would accept any certificate.
    broker_use_ssl=settings.CELERY_BROKER_URL.startswith("rediss:") and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={
        # The next tick replaces a lost message, so Redis need not track them. If it did, a stall during an
        # acknowledgement would cost a worker that process for good, and a long task would be delivered again.
        "ack_emulation": False,
        "priority_steps": list(range(10)),
        "socket_connect_timeout": 1,
        "socket_timeout": 2,
        "max_retries": 0,  # a request must not hang on a broker that is down
    },
    beat_scheduler="celery.beat:Scheduler",  # it needs no file, since the database knows what is due
    # Ticks expire, or a worker that was down for a day would run thousands.
    beat_schedule={"tick": {"task": "wotd.tasks.tick", "schedule": TICK, "options": {"expires": 60}}},
)
