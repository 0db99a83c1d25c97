"""The product's settings, in a home of their own."""

import os
import tempfile

HOME = tempfile.TemporaryDirectory(prefix="wotd-test-")
os.environ["WOTD_HOME"] = HOME.name

from wotd.settings import *  # noqa: E402, F403
from wotd.settings import SQLITE, WOTD_HOME  # noqa: E402

SQLITE["TEST"] = {"NAME": WOTD_HOME / "wotd.sqlite3"}  # a file, so that threads and child processes share it
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
