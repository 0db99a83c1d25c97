"""Spreads pure work over the machine's cores, for a command that has them to itself."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

A = TypeVar("A")
B = TypeVar("B")

MOST = 4  # beyond this, the one process that reads and stores is the limit
WORTH_IT = 1000  # documents; with fewer, forking costs more than it saves
ADOPTED: list[Callable[[Any], Any]] = []


def available() -> int:
    """Forked children start with everything loaded. Elsewhere than on Linux, forking is unsafe or missing."""
    return min(len(os.sched_getaffinity(0)), MOST) if sys.platform == "linux" else 1


def spread(function: Callable[[A], B], items: Iterable[A], cores: int) -> Iterator[B]:
    """`map`, reading only a little ahead. `function` is inherited, not pickled; it must not use the database."""
    if cores == 1:
        yield from map(function, items)
        return
    with ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), adopt, (function,)) as pool:
        running: deque[Future[B]] = deque()
        for item in items:
            running.append(pool.submit(call, item))
            if len(running) > cores + 1:
                yield running.popleft().result()
        for future in running:
            yield future.result()


def share_out(function: Callable[[A], B], items: Sequence[A], cores: int) -> list[B]:
    """The same for many small items: each core gets every nth."""
    results: list[Any] = [None] * len(items)
    for n, share in enumerate(spread(lambda n: list(map(function, items[n::cores])), range(cores), cores)):
        results[n::cores] = share
    return results


def call(item: Any) -> Any:
    return ADOPTED[0](item)


def adopt(function: Callable[[Any], Any]) -> None:
    """Runs in each child, which would otherwise outlive a killed parent for ever."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    ADOPTED.append(function)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
