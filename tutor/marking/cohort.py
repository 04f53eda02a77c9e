"""A class's answer files: a row for each student, and the commonest slips."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tutor.problem.refusal import Refusal
from tutor.working.blocks import Block, Column, Table
from tutor.working.formula import result
from tutor.working.prose import counted, say
from tutor.working.trace import Document, section

from .answers import Answers
from .marker import Marker
from .marks import Marking

MOST_SLIPS = 10


class Student(NamedTuple):
    """One student's file, with its marking or else the reason that it could not be read."""

    file: str
    marking: Marking | None = None
    refusal: Refusal | None = None

    @property
    def slips(self) -> list[str]:
        """Each known mistake by its name, and any other by its entry."""
        wrong = self.marking.wrong if self.marking else []
        places = ("/".join(mark.seen.filed.place) if mark.seen else mark.at for mark in wrong)
        return list(dict.fromkeys(m.slip or f"wrong {at}" for m, at in zip(wrong, places)))

    def as_dict(self) -> dict[str, Any]:
        rest = self.marking.as_dict() if self.marking else {"error": str(self.refusal)}
        return {"file": self.file} | rest


def mark_files(marker: Marker, files: Sequence[Path]) -> Iterator[Student]:
    for file in files:
        try:
            yield Student(str(file), marker.mark(Answers.load(file)))
        except Refusal as refusal:
            yield Student(str(file), refusal=refusal)


def commonest(students: Sequence[Student]) -> list[tuple[str, int]]:
    """Each slip, with how many students made it."""
    return Counter(slip for student in students for slip in student.slips).most_common()


def class_data(students: Sequence[Student]) -> dict[str, Any]:
    slips = [{"slip": slip, "students": count} for slip, count in commonest(students)]
    return {"students": [student.as_dict() for student in students], "slips": slips}


def class_report(marker: Marker, students: Sequence[Student]) -> Document:
    steps = [section("Students", *_table(students))]
    if slips := commonest(students)[:MOST_SLIPS]:
        steps.append(section("Commonest slips", Table([Column("Slip"), Column("Students")], slips)))
    scores = [student.marking.score for student in students if student.marking]
    mean = result(sum(scores) / max(len(scores), 1))
    closing = [
        say("# marked; the mean is # out of #.", counted(len(scores), "file"), mean, marker.out_of)
    ]
    if unread := len(students) - len(scores):
        closing.append(say("# could not be read.", counted(unread, "file")))
    return Document(marker.exercise.title, (), steps, closing[not scores :], verdict="Class")


def _table(students: Sequence[Student]) -> Iterator[Block]:
    columns = [Column("File"), Column("Score"), Column("Wrong"), Column("First slip")]
    rows = [
        [s.file, s.marking.score, len(s.marking.wrong), next(iter(s.slips), "")]
        if s.marking
        else [s.file, "", "", "could not be read"]
        for s in students
    ]
    yield Table(columns, rows)


def class_csv(students: Sequence[Student]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["file", "score", "out_of", "wrong", "first_slip_at", "slips", "error"])
    for student in students:
        file, marking, refusal = student
        if marking:
            first = next((mark.at for mark in marking.wrong), "")
            figures = [f"{marking.score:g}", f"{marking.out_of:g}", len(marking.wrong)]
            writer.writerow(
                [_text(file), *figures, _text(first), _text("; ".join(student.slips)), ""]
            )
        elif refusal:
            error = " ".join(str(refusal.faults[0]._replace(place=None)).split())
            writer.writerow([_text(file), *[""] * 5, _text(error)])
    return text.getvalue()


def _text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with one of these for a formula."""
    return (
        "'" + cell
        if cell.lstrip().startswith(("=", "+", "-", "@")) or cell[:1] in ("\t", "\r")
        else cell
    )
