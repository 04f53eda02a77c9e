import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from tests.support import environment, run
from tutor.problem.refusal import Refusal
from tutor.study.history import database
from tutor.study.history.store import Attempt, Slipped, Store, now

# Saves answers for ever, and prints the number of each once it is in.
WRITER = """
import itertools, sys, time
from tutor.study.history.store import Attempt, Store, now
store, name = Store.open(), sys.argv[1]
for n in itertools.count():
    store.save(Attempt(name, "practice", "knn", "knn", "", now()), written={(str(n),): "x" * 900})
    print(n, flush=True)
    time.sleep(0.01)
"""
# A file as the first release wrote it. Every later one must open it.
VERSION_1 = """
PRAGMA application_id = 1414878290; PRAGMA user_version = 1;
CREATE TABLE exams (id TEXT PRIMARY KEY, title, choices, minutes, seconds_used, started, finished);
CREATE TABLE attempts (id TEXT PRIMARY KEY, kind, topic, item, question, started, finished, score,
    out_of, hints, exam, number);
CREATE TABLE answers (attempt, path, value, PRIMARY KEY (attempt, path));
CREATE TABLE slips (attempt, name, advice, PRIMARY KEY (attempt, name));
CREATE TABLE settings (name TEXT PRIMARY KEY, value);
INSERT INTO attempts VALUES ('a', 'practice', 'knn', 'knn', 'method: knn',
    '2026-01-01T10:00:00+00:00', '2026-01-01T10:05:00+00:00', 3, 4, 0, NULL, NULL);
INSERT INTO answers VALUES ('a', '["distances", "P1"]', '"6.71"');
INSERT INTO settings VALUES ('exam date', '2026-06-01');
"""


def attempt(name="a", **fields):
    return Attempt(name, "practice", "knn", "knn", "", now(), **fields)


def execute(script):
    with closing(sqlite3.connect(database.location())) as connection:
        connection.executescript(script)


def test_what_is_saved_is_read_back_and_text_stays_text():
    nasty = "'); DROP TABLE attempts; --\0√"
    saved = attempt(score=1.5, out_of=2.0)
    Store.open().save(saved, written={("a/b", nasty): [nasty]}, slips=[Slipped("a", "n", "why")])
    store = Store.to_read()
    assert store.attempts() == [saved]
    assert store.written(saved) == {("a/b", nasty): [nasty]}
    assert store.slips() == [("a", "n", "why")]


def test_a_file_of_the_first_release_opens():
    execute(VERSION_1)
    store = Store.open()
    assert store.save(attempt("b"))
    old = store.attempts()[0]
    assert (old.share, store.exam_date()) == (0.75, date(2026, 6, 1))
    assert store.written(old) == {("distances", "P1"): "6.71"}
    assert '"due": "2026-01-02T10:05:00+00:00"' in run("progress", "--format", "json").stdout


def test_all_that_the_release_stored_is_kept_and_planned_from():
    folder = Path(__file__).parent
    execute((folder / "released.sql").read_text(encoding="utf-8"))
    before = json.loads((folder / "released.json").read_text(encoding="utf-8"))
    assert "weak" in run("today", "--minutes", 45).stdout
    after = json.loads(run("progress", "--format", "json").stdout)
    for topic in (*before["topics"], *after["topics"]):
        assert 0 <= topic.pop("mastery") <= 1  # It fades with the date.
    assert {key: after[key] for key in before} == before
    assert "Resuming" in run("practice").stdout


def test_a_second_terminal_does_not_undo_what_the_first_finished():
    first, second = Store.open(), Store.open()
    first.save(attempt(finished=now(), score=2.0, out_of=2.0), written={("x",): "1"})
    second.save(attempt(), written={("y",): "2"})
    (saved,) = first.attempts()
    assert saved.finished
    assert saved.share == 1
    assert first.written(saved) == {("x",): "1"}


def test_a_second_terminal_cannot_raise_a_score():
    first, second = Store.open(), Store.open()
    first.save(attempt(finished=now(), score=1.0, out_of=2.0))
    second.save(attempt(finished=now(), score=2.0, out_of=2.0))
    assert [saved.score for saved in first.attempts()] == [1]


def test_writers_that_start_together_and_are_killed_lose_nothing():
    def start(name):
        command = [sys.executable, "-c", WRITER, name]
        return subprocess.Popen(command, stdout=subprocess.PIPE, env=environment())

    writers = {name: start(name) for name in "abc"}
    acknowledged = {}
    for name, writer in writers.items():
        lines = [writer.stdout.readline() for _ in range(15)]
        writer.kill()
        assert all(lines)
        acknowledged[name] = len(lines) + len(writer.stdout.readlines())
        writer.communicate()
    store = Store.to_read()
    for name, count in acknowledged.items():
        assert {(str(n),) for n in range(count)} <= store.written(attempt(name)).keys()


def garbage(path):
    path.write_bytes(b"not a database " * 100)


def truncated(path):
    path.write_bytes(path.read_bytes()[:10_000])


def overwritten(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 4096 + data[12_288:])


def newer(_):
    execute("PRAGMA user_version = 99")


def foreign(path):
    path.unlink()
    execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (garbage, "damaged"),
        (truncated, "damaged"),
        (overwritten, "damaged"),
        (newer, "newer version"),
        (foreign, "not a progress file"),
    ],
)
def test_an_unusable_file_is_explained_and_left_alone(harm, cause):
    path, told = database.location(), []
    Store.open().save(attempt())
    harm(path)
    before = path.read_bytes()
    with pytest.raises(Refusal) as refusal:
        Store.to_read()
    store = Store.open(lambda *words: told.append(words))
    assert store.save(attempt("b"))
    assert not store.saving
    assert cause in told[0][0]
    assert cause in refusal.value.faults[0].cause
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_read_only_home_still_knows_the_history(monkeypatch):
    Store.open().save(attempt())
    access, told = os.access, []
    # File modes do not bind root, whom CI may run as.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK and access(path, mode))
    store = Store.open(lambda *words: told.append(words))
    store.save(attempt("b"))
    assert [a.id for a in store.attempts()] == ["a", "b"]
    assert [a.id for a in Store.to_read().attempts()] == ["a"]
    assert "cannot be written" in told[0][0]


def test_one_can_practise_where_no_folder_can_be_made(tmp_path):
    (tmp_path / "file").touch()
    done = run("practice", "confusion", stdin="1\n", TUTOR_HOME=str(tmp_path / "file" / "home"))
    assert done.returncode == 0
    assert "Nothing is being saved" in done.stderr
    assert "Score" in done.stdout


def test_a_full_disk_is_told_once_and_saving_goes_on_afterwards():
    told = []
    store = Store.open(lambda *words: told.append(words))
    store.connection.execute("PRAGMA max_page_count = 1")
    for _ in range(2):
        assert not store.save(attempt(), written={("x",): "x" * 50_000})
    assert (len(told), store.saving, store.attempts()) == (1, False, [])
    store.connection.execute("PRAGMA max_page_count = 1000")
    assert store.save(attempt(), written={("x",): "x" * 50_000})
    assert store.saving


@pytest.mark.parametrize(
    "words", ["solve kmeans-a1-c2", "explain knn", "generate knn", "progress", "today"]
)
def test_commands_that_mark_nothing_write_nothing(home, words):
    assert run(*words.split()).returncode == 0
    assert not list(home.iterdir())
