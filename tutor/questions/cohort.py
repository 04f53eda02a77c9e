"""Marking a class's answer files. One that cannot be read does not stop the rest."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tutor.marking.answers.file import Answers
from tutor.problem.refusal import Refusal

from .marking import Marked, QuestionMarker

BATCH = 15
T = TypeVar("T")
R = TypeVar("R")
_inherited: list[Callable[[Any], Any]] = []


class Student(NamedTuple):
    """One file's marks as `--format json` has them, or else the reason that it could not be read.

    `slips` has each known mistake by its name, and any other by its entry.
    """

    file: str
    marks: dict[str, Any]
    slips: Sequence[str] = ()
    refusal: Refusal | None = None

    @property
    def wrong(self) -> list[str]:
        return [
            mark["at"]
            for mark in self.marks["marks"]
            if mark["verdict"] == "wrong" and not mark["unread"]
        ]

    @property
    def unread(self) -> list[str]:
        """The entries that a person should look at."""
        return list(self.marks["unread"])

    def as_dict(self) -> dict[str, Any]:
        return {"file": self.file} | ({"error": str(self.refusal)} if self.refusal else self.marks)


def mark_files(
    marker: QuestionMarker, files: Sequence[Path]
) -> AbstractContextManager[Iterator[Student]]:
    return on_all_cores(partial(_mark, marker), files)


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


def _mark(marker: QuestionMarker, file: Path) -> Student:
    try:
        marking = marker.mark(Answers.load(file))
    except Refusal as refusal:
        return Student(str(file), {}, refusal=refusal)
    return Student(str(file), marking.as_dict(), slips(marking))


def slips(marking: Marked) -> list[str]:
    wrong = [(part.label, mark) for part, mark in marking.wrong_by_part if not mark.unread]
    places = (label + ("/".join(m.seen.filed.place) if m.seen else m.at) for label, m in wrong)
    return list(dict.fromkeys(m.slip or f"wrong {at}" for (_, m), at in zip(wrong, places)))
