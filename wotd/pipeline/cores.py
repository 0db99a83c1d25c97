"""Puts the machine's other cores to work, for a command that has them to itself."""

import multiprocessing
import os
import signal
import sys
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection
from typing import TypeVar

T = TypeVar("T")

MOST = 4  # beyond this, the one process that reads and stores is the limit
WORTH_IT = 1000  # documents; with fewer, forking costs more than it saves


def available() -> int:
    """Forked children start with everything loaded. Elsewhere than on Linux, forking is unsafe or missing."""
    return min(len(os.sched_getaffinity(0)), MOST) if sys.platform == "linux" else 1


def aside(function: Callable[[], T]) -> Callable[[], T]:
    """Starts `function` in a child, and returns what waits for its result. It must not use the database."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=serve, args=(function, sender), daemon=True)
    with sender:
        child.start()

    def result() -> T:
        try:
            value: T = receiver.recv()
        except (EOFError, OSError):  # the child failed or was killed; an error must be raised where it can be handled
            value = function()
        return value

    weakref.finalize(result, child.kill)  # a run that fails never asks
    return result


def at_once(functions: Sequence[Callable[[], T]]) -> Iterator[T]:
    """Their results in order. This process does the first itself."""
    first, *others = functions
    for result in [first, *map(aside, others)]:
        yield result()


def serve(function: Callable[[], object], sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    die_with_parent()
    sender.send(function())


def die_with_parent() -> None:
    """Even if it is killed outright. Stopping in mid-stage is safe."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
