"""A class list, as a lecturer types it or as Moodle and Canvas export it."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tutor.problem.files import WORKBOOK_SUFFIXES, read_text, tidied
from tutor.problem.refusal import Fault, Place, Refusal, quoted
from tutor.problem.tables.grid import Grid
from tutor.problem.tables.pasted import pasted_grid
from tutor.render.spreadsheet import safe_csv

MOST_STUDENTS = 1_000
MOST_LETTERS = 64
# Headings without their spaces and signs, the likeliest first.
_IDS = (
    *("id", "studentid", "idnumber", "candidatenumber", "candidateno", "candidateid"),
    *("studentnumber", "studentno", "studentidnumber", "rollnumber", "rollno", "idno"),
    *("matriculationnumber", "registrationnumber", "sisuserid", "sisid", "userid", "sid"),
    *("username", "sisloginid", "loginid", "identifier", "emailaddress", "email"),
)
_FIRST = ("firstname", "givenname", "givennames", "forename", "forenames", "first")
_LAST = ("lastname", "surname", "familyname", "last")
_NAMES = ("fullname", "studentname", "name", "student", "candidatename")
# Canvas puts these among the students.
_NO_STUDENTS = ("pointspossible", "studenttest", "teststudent")
_RESERVED_NAMES = r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?|class\.csv"


class Candidate(NamedTuple):
    id: str
    name: str = ""

    @property
    def folder(self) -> str:
        """CS/21/007 has the folder CS-21-007."""
        return re.sub(r"[\s/:]+", "-", self.id)


def read_class(file: Path) -> tuple[list[Candidate], list[str]]:
    """The students in order, and notes on how the list was read."""
    grid = _grid(file)
    top = next(
        (n for n, row in enumerate(grid.rows[:10]) if {*map(_letters_of, row)} & {*_IDS}), None
    )
    if top is None:
        fix = "Start the list with a line of headings, such as `id,name`."
        raise Refusal("no column is headed `id`.", fix, grid.place(0) if grid else Place(str(file)))
    head, grid = grid.rows[top], grid.between(top + 1)
    if len(grid) > MOST_STUDENTS:
        cause = f"a class has at most {MOST_STUDENTS:,} students."
        raise Refusal(cause, "Split the list.", Place(str(file)))
    rows, plain = [[*row, *[""] * len(head)] for row in grid.rows], list(map(_letters_of, head))

    def column(names: Sequence[str]) -> int | None:
        found = (at for name in names for at, word in enumerate(plain) if word == name)
        return next((at for at in found if any(row[at] for row in rows)), None)

    if (at := column(_IDS)) is None:
        raise Refusal("there are no ids here.", "Give each student a row.", Place(str(file)))
    first, last, whole = column(_FIRST), column(_LAST), column(_NAMES)
    # Beside "Surname", "Name" is the first name.
    if last is not None and first is None and whole is not None and plain[whole] == "name":
        first, whole = whole, None
    named = [first, last] if whole is None else [whole]
    students, notes = {}, [f"The ids are from the column {quoted(head[at])}."]
    is_canvas = plain[0] == "student"
    for n, row in enumerate(rows):
        if any(row[len(head) :]):
            fix = "If a name has a comma in it, put the name in quotes."
            raise Refusal("this row has more cells than there are headings.", fix, grid.place(n))
        name = " ".join(word for place in named if place is not None for word in row[place].split())
        if not (is_canvas and (_letters_of(name) in _NO_STUDENTS or not (name or row[at]))):
            students[n] = Candidate(unicodedata.normalize("NFC", row[at]), name)
        elif row[at]:
            notes.append(f"{quoted(name)} is Canvas's own, and gets no paper.")
    if not students:
        raise Refusal("there are no students here.", "Give each a row.", Place(str(file)))
    if faults := list(_faults(students, grid, at)):
        raise Refusal.of(faults)
    return list(students.values()), notes[1:] if plain[at] == "id" else notes


def newcomers_last(students: list[Candidate], earlier: Path) -> list[Candidate]:
    """So that no earlier paper changes: of two who draw the same numbers, the later draws again."""
    lines = earlier.read_text("utf-8", "replace").splitlines() if earlier.is_file() else []
    order = {row[0]: at for at, row in enumerate(csv.reader(lines)) if row}
    return sorted(students, key=lambda student: order.get(student.id, len(lines)))


def class_csv(students: Sequence[Candidate]) -> str:
    return safe_csv([["id", "name", "folder"], *([*each, each.folder] for each in students)])


def _grid(file: Path) -> Grid:
    if file.suffix.lower() in WORKBOOK_SUFFIXES:
        from tutor.problem.tables.workbook import workbook_grid

        return workbook_grid(file, None, Place(str(file)))
    text = tidied(read_text(file))
    grid = pasted_grid(text, Place(str(file), 1), "file", "point")
    if not grid.spaced:
        return grid
    # Spaces do not separate the columns here: names and headings have them.
    lines = [place.source for place in grid.places]
    return Grid(list(csv.reader(map(str.strip, lines), skipinitialspace=True)), grid.places, "file")


def _letters_of(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _faults(students: dict[int, Candidate], grid: Grid, column: int) -> Iterator[Fault]:
    # Windows and macOS take two names that differ only in case for one folder.
    seen: dict[str, int] = {}
    for row, student in students.items():
        place, id = grid.place(row, column), quoted(student.id)
        other = seen.setdefault(student.folder.casefold(), row)
        if not student.id:
            yield Fault("this student has no id.", "Give one, or remove the row.", place)
        elif re.fullmatch(r"\d[.,]\d+E\+\d+", student.id, re.IGNORECASE):
            fix = "Export the list again, and keep that column as text."
            yield Fault(f"a spreadsheet has rounded this id to {id}.", fix, place)
        elif not _is_safe(student):
            fix = f"Use up to {MOST_LETTERS} letters and digits, with `-_.@/` only between them."
            yield Fault(f"the id {id} cannot name a folder.", fix, place)
        elif other != row:
            same = "is also" if students[other].id == student.id else "has the folder of the one"
            cause = f"the id {id} {same} on line {grid.places[other].line}."
            yield Fault(cause, "Give each student one row, and an id of their own.", place)


def _is_safe(student: Candidate) -> bool:
    fits = len(student.id) <= MOST_LETTERS and ".." not in student.id
    is_plain = re.fullmatch(r"\w([\w .@+'/:-]*\w)?", student.id)
    return bool(fits and is_plain and not re.fullmatch(_RESERVED_NAMES, student.folder))
