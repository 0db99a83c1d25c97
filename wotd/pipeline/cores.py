"""Spreads pure work over the machine's cores, for a command that has them to itself."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")

MOST = 4  # beyond this, the one process that reads and stores is the limit


def available() -> int:
    """Forked children start with everything loaded. Elsewhere than on Linux, forking is unsafe or missing."""
    return min(len(os.sched_getaffinity(0)), MOST) if sys.platform == "linux" else 1


def spread(function: Callable[[A], B], items: Iterable[A], cores: int) -> Iterator[B]:
    """`map`, reading only a little ahead. `function` must not use the database."""
    if cores == 1:
        yield from map(function, items)
        return
    with ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), follow_parent) as pool:
        running: deque[Future[B]] = deque()
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > cores + 1:
                yield running.popleft().result()
        for future in running:
            yield future.result()


def follow_parent() -> None:
    """Left alone, a pool's children would outlive a killed parent for ever."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
