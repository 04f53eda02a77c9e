"""The file that progress is kept in: where it is, its schema, and opening it without harm."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from tutor.problem.files import home

# "TUTR", which tells this file from any other SQLite database.
APPLICATION_ID = 0x54555452
# How long to wait for another terminal's write.
LOCK_SECONDS = 10.0
# Step n takes a file from version n - 1 to version n. A released step is never changed.
# Only what happened is stored: mastery and the schedule are worked out from it afresh. Times are
# ISO 8601 in UTC, and an answer's path and value are JSON.
MIGRATIONS = (
    (
        """CREATE TABLE exams (
            id TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            choices TEXT NOT NULL,
            minutes INTEGER NOT NULL,
            seconds_used REAL NOT NULL,
            started TEXT NOT NULL,
            finished TEXT
        )""",
        """CREATE TABLE attempts (
            id TEXT PRIMARY KEY,
            kind TEXT NOT NULL,
            topic TEXT NOT NULL,
            item TEXT NOT NULL,
            question TEXT NOT NULL,
            started TEXT NOT NULL,
            finished TEXT,
            score REAL,
            out_of REAL,
            hints INTEGER NOT NULL,
            exam TEXT REFERENCES exams,
            number INTEGER
        )""",
        """CREATE TABLE answers (
            attempt TEXT NOT NULL REFERENCES attempts,
            path TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (attempt, path)
        )""",
        """CREATE TABLE slips (
            attempt TEXT NOT NULL REFERENCES attempts,
            name TEXT NOT NULL,
            advice TEXT NOT NULL,
            PRIMARY KEY (attempt, name)
        )""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
)
VERSION = len(MIGRATIONS)


class Unusable(Exception):
    """The file cannot be used, and has been left as it was. It holds the cause and the fix."""


def location() -> Path:
    return home() / "progress.sqlite"


def can_write(path: Path) -> bool:
    """Makes the folder if need be. SQLite writes its journal there too."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        return False
    return all(os.access(p, os.W_OK) for p in (path.parent, path) if os.access(p, os.F_OK))


def connect(path: Path) -> sqlite3.Connection:
    """The file itself, brought up to this version."""
    connection = _checked(path, "rwc")
    try:
        _upgrade(connection)
    except sqlite3.Error as error:
        connection.close()
        raise _unusable(path, error) from None
    return connection


def copy_of(path: Path | None) -> sqlite3.Connection:
    """A database in memory, which starts with whatever the file holds."""
    memory = sqlite3.connect(":memory:", isolation_level=None)
    if path is not None and os.access(path, os.F_OK):
        # "rw" lets SQLite undo a write that a kill cut short. It settles for reading if it must.
        with closing(_checked(path, "rw")) as connection:
            connection.backup(memory)
    _upgrade(memory)
    return memory


def _checked(path: Path, mode: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    try:
        connection = sqlite3.connect(address, timeout=LOCK_SECONDS, isolation_level=None, uri=True)
        owner, version, tables, health = connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master), quick_check"
            " FROM pragma_application_id, pragma_user_version, pragma_quick_check"
        ).fetchone()
    except sqlite3.Error as error:
        raise _unusable(path, error) from None
    if owner == APPLICATION_ID and version > VERSION:
        fault = Unusable(f"`{path}` was written by a newer version of tutor.", _LEFT + _UPGRADE)
    elif owner != APPLICATION_ID and (tables or version):
        fault = Unusable(f"`{path}` is not a progress file of tutor's.", _LEFT + _MOVE)
    elif health != "ok":
        fault = Unusable(f"`{path}` is damaged.", _LEFT + _MOVE)
    else:
        return connection
    connection.close()
    raise fault


def _unusable(path: Path, error: sqlite3.Error) -> Unusable:
    if isinstance(error, sqlite3.OperationalError):
        return Unusable(f"`{path}` cannot be opened: {error}.", _LEFT + ELSEWHERE)
    return Unusable(f"`{path}` is damaged.", _LEFT + _MOVE)


def _upgrade(connection: sqlite3.Connection) -> None:
    if _version(connection) == VERSION:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Another terminal may have done it while this one waited for the lock.
        for step in MIGRATIONS[_version(connection) :]:
            for statement in step:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {VERSION}")


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


ELSEWHERE = "Set TUTOR_HOME to a folder that you can write to."
_LEFT = "It has been left as it is. "
_UPGRADE = "Upgrade tutor to use it."
_MOVE = "Put a backup in its place, or move it away to start afresh."
