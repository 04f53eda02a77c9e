"""The gradebook, which the lecturer edits too.

Each row ends in a record of what tutor gave, such as `s01: q1=4 q2=2.5* total=6.5`. A cell that
differs from it was entered by hand, and a star remembers that. The record is in the row, and not
in another file, so that it stays true of a sorted gradebook or an older copy.
"""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from tutor.problem.files import read_text
from tutor.problem.refusal import Refusal
from tutor.render.spreadsheet import safe_csv

from .paper_folder import Candidate, PaperFolder

Row: TypeAlias = dict[str, str]
TOTAL, NOTES, RECORD = "total", "tutor_notes", "tutor_gave"


def number_in(cell: str) -> float | None:
    is_number = re.fullmatch(r"[-+]?(\d{1,6}[.,]?\d*|[.,]\d+)", cell.strip())
    return float(cell.replace(",", ".")) if is_number else None


def as_cell(mark: float | None) -> str:
    return "" if mark is None else f"{round(mark, 2):g}"


def part_column(number: int, letter: str) -> str:
    return f"written_{number}{letter}"


def recorded(row: Row, column: str) -> str | None:
    """What tutor gave on the last run, with a star if a mark by hand stood in its place."""
    return dict(re.findall(r" (\w+)=(\S*)", row.get(RECORD, "").rpartition(":")[2])).get(column)


def by_hand(row: Row, column: str, now: float | None) -> str:
    """The cell, if a person filled it. Without a record, that is any but tutor's mark `now`."""
    cell, before = row.get(column, "").strip(), recorded(row, column)
    given = now if before is None else number_in(before)
    return "" if given is not None and number_in(cell) == given else cell


def record(id: str, given: Mapping[str, str]) -> str:
    return f"{id}:" + "".join(f" {column}={cell}" for column, cell in given.items())


class Gradebook:
    """`rows` are the students' as the file has them. Any `others` are kept as they are."""

    def __init__(self, path: Path, paper: PaperFolder, candidates: Sequence[Candidate]) -> None:
        parts = [
            part_column(number, part.letter)
            for number, question in paper.questions.items()
            for part in question.parts
            if part.letter and not part.exercise
        ]
        own = ["id", "name", *(f"q{n}" for n in paper.questions), TOTAL, *parts, NOTES, RECORD]
        self.heads, rows = _read(path, own) if path.is_file() else ({}, [])
        self.heads |= {column: column for column in own}
        self.rows: dict[str, Row] = {}
        self.others: list[Row] = []
        for row in rows:
            if not (id := _whose(row, candidates)):
                self.others.append(row)
            elif self.rows.setdefault(id, row) is not row:
                raise Refusal(f"`{path}` has two rows for `{id}`.", "Remove one of them.")

    def as_csv(self, rows: Sequence[Row]) -> str:
        cells = ([row.get(column, "") for column in self.heads] for row in [*rows, *self.others])
        return safe_csv([list(self.heads.values()), *cells])


def _read(path: Path, own: list[str]) -> tuple[dict[str, str], list[Row]]:
    """Each column's heading, by a key that is its own even if the heading is blank or repeated."""
    text = read_text(path)
    for delimiter in ",;\t":
        try:
            lines = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        except csv.Error:
            continue
        head, *rows = [line for line in lines if any(line)] or [own]
        head = head + [""] * (max(map(len, rows), default=0) - len(head))
        names = [cell.strip().casefold() for cell in head]
        if {"id", "q1"} <= set(names):
            keys = [
                n if n in own and n not in names[:at] else str(at) for at, n in enumerate(names)
            ]
            return dict(zip(keys, head)), [dict(zip(keys, row)) for row in rows]
    fix = "Put `id` and `q1` back in its first row, or choose another folder with `-o`."
    raise Refusal(f"`{path}` is not a gradebook that tutor can read, so nothing was written.", fix)


def _whose(row: Row, candidates: Sequence[Candidate]) -> str:
    """A spreadsheet turns 007 into 7 and a long id into 1.2E+11, but leaves the record alone."""
    id, kept = row.get("id", "").strip(), row.get(RECORD, "").rpartition(":")[0]
    for found in (
        [c for c in candidates if kept in (c.id, f"'{c.id}")],
        [c for c in candidates if id in (c.id, f"'{c.id}")],
        [c for c in candidates if id.isdecimal() and id == c.id.lstrip("0")],
    ):
        if len(found) == 1:
            return found[0].id
    return ""
