"""Marking a class's answer files. One that cannot be read does not stop the rest."""

import gc
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from tutor.marking.answers.file import Answers
from tutor.problem.refusal import Refusal

from .marking import Marked, QuestionMarker

BATCH = 15
_inherited: list[QuestionMarker] = []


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


@contextmanager
def mark_files(marker: QuestionMarker, files: Sequence[Path]) -> Iterator[Iterator[Student]]:
    """The students in order. A large class is shared among the cores, where forking is safe."""
    batches = [files[start : start + BATCH] for start in range(0, len(files), BATCH)]
    cores = min(os.cpu_count() or 1, len(batches) // 2) if sys.platform == "linux" else 1
    if cores < 2:
        yield (student for batch in batches for student in _mark_batch(batch, marker))
        return
    from multiprocessing import get_context

    with get_context("fork").Pool(cores, _start_worker, (marker,)) as pool:
        yield chain.from_iterable(pool.imap(_mark_batch, batches))


def _start_worker(marker: QuestionMarker) -> None:
    """A marker cannot be sent with each batch, but a forked process has it already."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _inherited.append(marker)


def _mark_batch(files: Sequence[Path], marker: QuestionMarker | None = None) -> list[Student]:
    students = [_mark(marker or _inherited[0], file) for file in files]
    # The command seldom collects garbage, and a file's runs refer to one another.
    gc.collect(0)
    return students


def _mark(marker: QuestionMarker, file: Path) -> Student:
    try:
        marking = marker.mark(Answers.load(file))
    except Refusal as refusal:
        return Student(str(file), {}, refusal=refusal)
    return Student(str(file), marking.as_dict(), _slips(marking))


def _slips(marking: Marked) -> list[str]:
    wrong = [(part.label, mark) for part, mark in marking.wrong_by_part if not mark.unread]
    places = (label + ("/".join(m.seen.filed.place) if m.seen else m.at) for label, m in wrong)
    return list(dict.fromkeys(m.slip or f"wrong {at}" for (_, m), at in zip(wrong, places)))
