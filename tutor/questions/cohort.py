"""Marking a class's answer files. One that cannot be read does not stop the rest."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tutor.marking.answers.file import Answers
from tutor.problem.refusal import Refusal

from .cores import on_all_cores
from .marking import Marked, QuestionMarker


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
