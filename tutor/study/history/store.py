"""What the student has done, saved as it happens."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, date, datetime
from typing import Any, NamedTuple, TypeAlias

from tutor.problem import course
from tutor.problem.refusal import Refusal

from . import database
from .database import Unusable

# What was typed, by its path in an answer file.
Written: TypeAlias = Mapping[tuple[str, ...], Any]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def new_id() -> str:
    return os.urandom(8).hex()


class Attempt(NamedTuple):
    """A problem, question or lesson. `kind` is practice, check, exam, quiz, written or lesson.

    `item` is a method's name or a question's id, and `question` its whole text. An attempt
    in an `exam` has its `number` on that paper.
    """

    id: str
    kind: str
    topic: str
    item: str
    question: str
    started: str
    finished: str | None = None
    score: float | None = None
    out_of: float | None = None
    hints: int = 0
    exam: str | None = None
    number: int | None = None

    @property
    def share(self) -> float:
        return (self.score or 0) / self.out_of if self.out_of else 0.0


class Exam(NamedTuple):
    """`choices` stands for the options that it was set with."""

    id: str
    title: str
    choices: str
    minutes: int
    seconds_used: float
    started: str
    finished: str | None = None


class Slipped(NamedTuple):
    """A named mistake in an attempt."""

    attempt: str
    name: str
    advice: str


# Two terminals may save the same exam or attempt, so neither changes what the other has finished.
_SAVE_EXAM = """INSERT INTO exams VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
    seconds_used = max(seconds_used, excluded.seconds_used),
    finished = excluded.finished WHERE finished IS NULL"""
_SAVE_ATTEMPT = """INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET
    finished = excluded.finished,
    score = coalesce(excluded.score, score),
    out_of = coalesce(excluded.out_of, out_of),
    hints = max(hints, excluded.hints) WHERE finished IS NULL"""
_IS_OPEN = "WHERE EXISTS (SELECT 1 FROM attempts WHERE id = ?1 AND finished IS NULL)"


def refuse(cause: str, fix: str) -> None:
    raise Refusal(cause, fix)


class Store:
    """`trouble` is given the cause and the fix when something cannot be saved."""

    def __init__(
        self, connection: sqlite3.Connection, trouble: Callable[[str, str], None] = refuse
    ) -> None:
        self.connection, self.trouble = connection, trouble
        self._on_disk, self._failing = True, False

    @property
    def saving(self) -> bool:
        return self._on_disk and not self._failing

    @classmethod
    def to_read(cls) -> "Store":
        try:
            return cls(database.copy_of(database.location()))
        except Unusable as fault:
            raise Refusal(*fault.args) from None

    @classmethod
    def open(cls, trouble: Callable[[str, str], None] = refuse) -> "Store":
        """If `trouble` returns, the store works all the same, but only in memory."""
        path = database.location()
        try:
            if database.can_write(path):
                return cls(database.connect(path), trouble)
            store = cls(database.copy_of(path), trouble)
            trouble(f"{path.parent} cannot be written to.", database.ELSEWHERE)
        except Unusable as fault:
            store = cls(database.copy_of(None), trouble)
            trouble(*fault.args)
        store._on_disk = False
        return store

    def _write(self, *statements: tuple[str, Iterable[Any]]) -> bool:
        """Each statement with each of its rows: all or nothing. A full disk ends no exam."""
        try:
            with self.connection:
                self.connection.execute("BEGIN IMMEDIATE")
                for statement, rows in statements:
                    self.connection.executemany(statement, rows)
        except sqlite3.Error as error:
            if not self._failing:
                self.trouble(f"{database.location()} cannot be written to: {error}.", "")
            self._failing = True
            return False
        self._failing = False
        return True

    def save(
        self,
        *attempts: Attempt,
        written: Written | None = None,
        slips: Iterable[Slipped] = (),
        exam: Exam | None = None,
    ) -> bool:
        """`written` adds to the answers of the first attempt. Says whether it went in."""
        answers = [
            (attempts[0].id, json.dumps(path), json.dumps(value))
            for path, value in (written or {}).items()
        ]
        return self._write(
            (_SAVE_EXAM, [exam] if exam else []),
            (_SAVE_ATTEMPT, [attempt._replace(finished=None) for attempt in attempts]),
            (f"INSERT OR REPLACE INTO answers SELECT ?1, ?2, ?3 {_IS_OPEN}", answers),
            (f"INSERT OR IGNORE INTO slips SELECT ?1, ?2, ?3 {_IS_OPEN}", slips),
            (_SAVE_ATTEMPT, [attempt for attempt in attempts if attempt.finished]),
        )

    def _read(self, query: str, *values: Any) -> list[Any]:
        try:
            return self.connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self.trouble(f"{database.location()} cannot be read: {error}.", "")
            return []

    def attempts(self) -> list[Attempt]:
        """In the order in which they were begun."""
        return [Attempt(*row) for row in self._read("SELECT * FROM attempts ORDER BY rowid")]

    def exams(self) -> list[Exam]:
        return [Exam(*row) for row in self._read("SELECT * FROM exams ORDER BY rowid")]

    def is_closed(self, exam: Exam) -> bool:
        """Whether it has been handed in or given up, perhaps from another terminal."""
        return bool(self._read("SELECT 1 FROM exams WHERE id = ? AND finished NOTNULL", exam.id))

    def marked_exams(self) -> list[Exam]:
        """Those that were handed in with something written."""
        query = """SELECT * FROM exams WHERE finished IS NOT NULL
            AND id IN (SELECT exam FROM attempts WHERE score IS NOT NULL) ORDER BY finished"""
        return [Exam(*row) for row in self._read(query)]

    def give_up(self, unfinished: Attempt | Exam) -> None:
        """Close it with no score. Its answers are kept."""
        row = [(now(), unfinished.id)]
        self._write(
            ("UPDATE exams SET finished = ? WHERE id = ? AND finished IS NULL", row),
            ("UPDATE attempts SET finished = ? WHERE ? IN (id, exam) AND finished IS NULL", row),
        )

    def slips(self) -> list[Slipped]:
        return [Slipped(*row) for row in self._read("SELECT * FROM slips ORDER BY rowid")]

    def written(self, attempt: Attempt) -> Written:
        query = "SELECT path, value FROM answers WHERE attempt = ? ORDER BY rowid"
        rows = self._read(query, attempt.id)
        return {tuple(json.loads(path)): json.loads(value) for path, value in rows}

    def settings(self) -> dict[str, str]:
        return dict(self._read("SELECT name, value FROM settings WHERE value != ''"))

    def _set(self, name: str, value: object) -> None:
        self._write(("INSERT OR REPLACE INTO settings VALUES (?, ?)", [(name, str(value or ""))]))

    def exam_date(self) -> date | None:
        """The student's own, or the course's if they have none that is still to come."""
        text = self.settings().get("exam date")
        own = date.fromisoformat(text) if text else None
        return own if own and own >= date.today() else course.current().exam or own

    def set_exam_date(self, day: date | None) -> None:
        self._set("exam date", day)

    def minutes(self) -> int:
        """How long the student has each day, or 0 if they have not said."""
        return int(self.settings().get("minutes", 0))

    def set_minutes(self, minutes: int) -> None:
        self._set("minutes", minutes)

    def reset(self) -> None:
        self.connection.execute("PRAGMA secure_delete = ON")
        tables = ("slips", "answers", "attempts", "exams", "settings")
        self._write(*((f"DELETE FROM {table}", [()]) for table in tables))
