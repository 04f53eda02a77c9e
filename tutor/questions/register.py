"""A marked class as a table, as JSON or as CSV: a row for each student, and the commonest slips."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tutor.render.spreadsheet import safe_csv
from tutor.working.blocks import Block, Column, Table
from tutor.working.formula import result
from tutor.working.prose import counted, listed, say
from tutor.working.trace import Document, section

from .cohort import Student
from .marking import QuestionMarker

MOST_SLIPS = 10


def commonest(students: Sequence[Student]) -> list[tuple[str, int]]:
    """Each slip, with how many students made it."""
    return Counter(slip for student in students for slip in student.slips).most_common()


def class_data(students: Sequence[Student]) -> dict[str, Any]:
    slips = [{"slip": slip, "students": count} for slip, count in commonest(students)]
    return {"students": [student.as_dict() for student in students], "slips": slips}


def class_report(marker: QuestionMarker, students: Sequence[Student]) -> Document:
    steps = [section("Students", *_table(students))]
    names = _names(students)
    if flagged := [student for student in students if student.marks and student.unread]:
        lines = (say("#: #", names[s.file], listed(s.unread), role="bullet") for s in flagged)
        steps.append(section("To read by hand", say("These entries earned nothing."), *lines))
    if slips := commonest(students)[:MOST_SLIPS]:
        steps.append(section("Commonest slips", Table([Column("Slip"), Column("Students")], slips)))
    scores = [student.marks["score"] for student in students if student.marks]
    mean = result(sum(scores) / max(len(scores), 1))
    closing = [
        say("# marked; the mean is # out of #.", counted(len(scores), "file"), mean, marker.out_of)
    ]
    if unread := len(students) - len(scores):
        closing.append(say("# could not be read.", counted(unread, "file")))
    return Document(marker.question.title, (), steps, closing[not scores :], verdict="Class")


def _names(students: Sequence[Student]) -> dict[str, str]:
    folders = {Path(student.file).parent for student in students}
    return {s.file: Path(s.file).name if len(folders) == 1 else s.file for s in students}


def _table(students: Sequence[Student]) -> Iterator[Block]:
    columns = [
        Column("File"),
        Column("Score"),
        Column("Wrong"),
        Column("Unread"),
        Column("First slip"),
    ]
    names = _names(students)
    rows = [
        [names[s.file], s.marks["score"], len(s.wrong), len(s.unread), next(iter(s.slips), "")]
        if s.marks
        else [names[s.file], "", "", "", "could not be read"]
        for s in students
    ]
    yield Table(columns, rows)


def class_csv(students: Sequence[Student]) -> str:
    head = ["file", "score", "out_of", "wrong", "first_slip_at", "slips", "error", "unread"]
    return safe_csv([head, *map(_row, students)])


def _row(student: Student) -> list[str]:
    file, marks, slips, refusal = student
    if refusal:
        return [file, *[""] * 5, refusal.reason, ""]
    figures = [f"{marks['score']:g}", f"{marks['out_of']:g}", str(len(student.wrong))]
    return [
        file,
        *figures,
        next(iter(student.wrong), ""),
        "; ".join(slips),
        "",
        "; ".join(student.unread),
    ]
