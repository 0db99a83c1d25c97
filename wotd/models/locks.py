"""Locks that die with their process, so that a crash blocks nothing."""

import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout


class Busy(Exception):
    """Someone else holds the lock."""


@contextmanager
def lock(name: str, *, wait: bool = True) -> Iterator[None]:
    with (advisory_lock if connection.vendor == "postgresql" else file_lock)(name, wait):
        yield


def shared_lock(name: str) -> AbstractContextManager[None]:
    """Holds off `lock`, but not other sharers; raises Busy. Only a saving of work, so SQLite goes without."""
    return advisory_lock(name, False, "_shared") if connection.vendor == "postgresql" else nullcontext()


@contextmanager
def advisory_lock(name: str, wait: bool, mode: str = "") -> Iterator[None]:
    number = zlib.crc32(name.encode())
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_{'' if wait else 'try_'}advisory_lock{mode}(%s)", [number])
        if cursor.fetchone() == (False,):
            raise Busy(name)
    try:
        yield
    finally:
        with suppress(Error), connection.cursor() as cursor:  # a dropped connection has released it already
            cursor.execute(f"SELECT pg_advisory_unlock{mode}(%s)", [number])


@contextmanager
def file_lock(name: str, wait: bool) -> Iterator[None]:
    file = FileLock(settings.WOTD_HOME / "locks" / name, blocking=wait)
    try:
        file.acquire()
    except Timeout:
        raise Busy(name) from None
    try:
        yield
    finally:
        file.release()


def is_locked(name: str) -> bool:
    try:
        with lock(name, wait=False):
            return False
    except Busy:
        return True
