"""Locks that die with their process, so that a crash blocks nothing."""

import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from django.conf import settings
from django.db import Error, connection, transaction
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
def serial_transaction() -> Iterator[None]:
    """For changes to documents, days, terms or the queue. They take turns, as on SQLite, so none can deadlock."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            advisory("advisory_xact_lock", "serial")
        yield


@contextmanager
def advisory_lock(name: str, wait: bool, mode: str = "") -> Iterator[None]:
    if not advisory(f"{'' if wait else 'try_'}advisory_lock{mode}", name):
        raise Busy(name)
    try:
        yield
    finally:
        with suppress(Error):  # a dropped connection has released it already
            advisory(f"advisory_unlock{mode}", name)


def advisory(function: str, name: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_{function}(%s)", [zlib.crc32(name.encode())])
        return bool(cursor.fetchone() != (False,))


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
