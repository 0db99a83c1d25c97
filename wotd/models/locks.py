"""Locks that die with their process, so that a crash blocks nothing."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, connection


class Busy(Exception):
    """Someone else holds the lock."""


@contextmanager
def lock(name: str, *, wait: bool = True) -> Iterator[None]:
    with (advisory_lock if connection.vendor == "postgresql" else file_lock)(name, wait):
        yield


@contextmanager
def advisory_lock(name: str, wait: bool) -> Iterator[None]:
    number = zlib.crc32(name.encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)" if wait else "SELECT pg_try_advisory_lock(%s)", [number])
        if cursor.fetchone() == (False,):
            raise Busy(name)
    try:
        yield
    finally:
        with suppress(Error), connection.cursor() as cursor:  # a dropped connection has released it already
            cursor.execute("SELECT pg_advisory_unlock(%s)", [number])


@contextmanager
def file_lock(name: str, wait: bool) -> Iterator[None]:
    from filelock import FileLock, Timeout  # it imports asyncio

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
