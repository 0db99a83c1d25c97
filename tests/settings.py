"""The product's settings, in a home of their own. Tests never see the services or settings of a real site."""

import os
import tempfile

HOME = tempfile.TemporaryDirectory(prefix="wotd-test-")
for name in [name for name in os.environ if name.startswith(("WOTD_", "CELERY_", "DATABASE_URL"))]:
    del os.environ[name]
os.environ.update(WOTD_HOME=HOME.name, DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""))
os.environ["CELERY_BROKER_URL"] = os.environ.get("TEST_REDIS_URL", "")

from wotd.settings import *  # noqa: E402, F403
from wotd.settings import DATABASES, SQLITE, WOTD_HOME  # noqa: E402

# Redis stays as the cache. A worker could not see into a test's transaction; tests/services starts real ones.
CELERY_BROKER_URL = ""
del os.environ["CELERY_BROKER_URL"], os.environ["DATABASE_URL"]

SQLITE["TEST"] = {"NAME": WOTD_HOME / "wotd.sqlite3"}  # a file, so that threads and child processes share it
DATABASES["default"]["CONN_MAX_AGE"] = 0  # a live server's threads must let go before the database is dropped
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
AXES_ENABLED = False  # `client.login` passes no request; the test of throttling turns it on
