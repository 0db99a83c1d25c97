"""The Celery application. Import it late: Celery is slow to load, and only a site with a broker needs it."""

from celery import Celery
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

UNREACHABLE = (OperationalError, RedisError, OSError)

app = Celery("wotd", broker=settings.CELERY_BROKER_URL)
