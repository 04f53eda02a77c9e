"""Sharing a class's marking among the processor's cores."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any, TypeVar

BATCH = 15
T = TypeVar("T")
R = TypeVar("R")
_inherited: list[Callable[[Any], Any]] = []


@contextmanager
def on_all_cores(
    work: Callable[[T], R], items: Sequence[T], batch: int = BATCH
) -> Iterator[Iterator[R]]:
    """The results in order. A large class is shared among the cores, where forking is safe."""
    batches = [items[start : start + batch] for start in range(0, len(items), batch)]
    cores = min(os.cpu_count() or 1, len(batches) // 2) if sys.platform == "linux" else 1
    if cores < 2:
        yield (result for some in batches for result in _work_batch(some, work))
        return
    from multiprocessing import get_context

    with get_context("fork").Pool(cores, _start_worker, (work,)) as pool:
        yield chain.from_iterable(pool.imap(_work_batch, batches))


def _start_worker(work: Callable[[Any], Any]) -> None:
    """A marker cannot be sent with each batch, but a forked process has it already."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _inherited.append(work)


def _work_batch(items: Sequence[Any], work: Callable[[Any], Any] | None = None) -> list[Any]:
    results = list(map(work or _inherited[0], items))
    # The command seldom collects garbage, and a file's runs refer to one another.
    gc.collect(0)
    return results
