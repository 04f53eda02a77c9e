import csv
import json
import re
import resource
import signal
import subprocess

import pytest

from tests.support import COMMAND, Session, environment, run

PROBLEM = "kmeans-six-points"


def test_a_filled_worksheet_is_all_right(tmp_path):
    (tmp_path / "a.yaml").write_text(run("worksheet", PROBLEM, "--filled").stdout, "utf-8")
    done = run("check", PROBLEM, "a.yaml", "--format", "json", cwd=tmp_path)
    marks = json.loads(done.stdout)
    assert (done.returncode, marks["score"]) == (0, marks["out_of"])


def test_a_blank_worksheet_does_not_say_how_many_iterations_there_are():
    keys = [line for line in run("worksheet", PROBLEM).stdout.splitlines() if line[:4] == "iter"]
    assert keys == ["iteration 1:"]


def test_a_class_goes_on_past_a_file_that_cannot_be_read(tmp_path):
    files = {"=ann.yaml": "sse: 7.25", "bo.yaml": "sse: 6.52", "cy.yaml": "[", "di.yaml": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = run("check", PROBLEM, *files, "gone.yaml", "--format", "csv", cwd=tmp_path)
    ann, bo, cy, di, gone = csv.DictReader(done.stdout.splitlines())
    assert (ann["file"], ann["wrong"], di["score"]) == ("'=ann.yaml", "0", "0")
    assert bo["slips"] == "unsquared SSE"
    assert cy["error"]
    assert gone["error"]
    assert done.returncode == 2
    assert "cy.yaml, line 1" in done.stderr
    table = run("check", PROBLEM, "=ann.yaml", "bo.yaml", cwd=tmp_path)
    assert table.returncode == 1
    assert "Commonest slips" in table.stdout


def test_a_large_class_keeps_its_order_and_its_refusals(tmp_path):
    texts = [("sse: 7.25", "sse: 6.52", "[")[n % 3] for n in range(90)]
    for n, text in enumerate(texts):
        (tmp_path / f"{n}.yaml").write_text(text)
    files = [f"{n}.yaml" for n in range(90)]
    done = run("check", PROBLEM, *files, "--format", "json", cwd=tmp_path)
    marked = json.loads(done.stdout)
    assert [student["file"] for student in marked["students"]] == files
    assert [student.get("score") for student in marked["students"]] == [1, 0, None] * 30
    assert marked["slips"] == [{"slip": "unsquared SSE", "students": 30}]
    assert "89.yaml, line 1" in done.stderr


def test_hints_slips_and_follow_through_at_the_prompt(tmp_path):
    session = Session("check", PROBLEM, "--full", cwd=tmp_path)
    for prompt, line in [
        ("P1 > ", "1 sqrt(5)"),
        ("P2 > ", "nought 2"),
        ("P2 > ", "?"),
        ("P2 > ", "?"),
        ("P2 > ", "0, 4"),
        ("P2 > ", ""),
        ("P3 > ", ">"),
        ("clusters > ", "{P1, P2, P3} {P4, P5, P6}"),
        ("clusters > ", ""),
        ("M1 > ", "(5/3, 5/3)"),
        ("M2 > ", ">>"),
        ("clusters > ", "P5 P6; P1 P2 P3 P4"),
    ]:
        session.answer(prompt, line)
    session.answer("M1 > ", "quit")
    assert session.finish() == 1
    for words in (
        "P1 > 1 sqrt(5)  ✓",
        "`nought` is not a number.",
        "d(P2, M2) = √((2 − 2)² + (1 − 3)²) = ?",
        "the square root is still to be taken",
        "↳ That follows from your own figures",
        "First slip · Iteration 1: distances (P2, M2)",
    ):
        assert words in session.text
    assert [file.name for file in tmp_path.iterdir()] == [f"{PROBLEM}-answers.yaml"]


def test_ctrl_c_keeps_the_answers_in_a_new_file_to_resume_from(tmp_path):
    earlier = tmp_path / f"{PROBLEM}-answers.yaml"
    earlier.write_text("# mine\n")
    session = Session("check", PROBLEM, "--full", cwd=tmp_path)
    session.answer("P1 > ", "1 2.24")
    session.wait("P2 > ")
    session.child.sendintr()
    assert session.finish() == 130
    assert earlier.read_text() == "# mine\n"
    saved = f"{PROBLEM}-answers-2.yaml"
    assert f"--resume {saved}" in session.text
    done = run("check", PROBLEM, "--full", "--resume", saved, stdin="0 2\n", cwd=tmp_path)
    assert "P2 > 0 2" in done.stdout
    assert "distances 4/4" in done.stdout
    assert "P2: [0, 2]" in (tmp_path / saved).read_text()


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGKILL])
def test_a_closed_window_or_a_kill_keeps_the_answers(stop, tmp_path):
    session = Session("check", PROBLEM, "--full", cwd=tmp_path)
    session.answer("P1 > ", "1 2.24")
    session.wait("P2 > ")
    session.child.kill(stop)
    session.finish()
    assert "P1: [1, 2.24]" in (tmp_path / f"{PROBLEM}-answers.yaml").read_text()


def test_the_last_hint_gives_the_value_and_earns_nothing():
    done = run("check", PROBLEM, "--full", stdin="?\n?\n?\n")
    assert "So it is 1, 2.24." in done.stdout
    assert "Nothing was filled in." in done.stdout


def with_a_full_disk(*words, stdin, cwd):
    return subprocess.run(
        [*COMMAND, "check", PROBLEM, "--full", *words],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=environment(PYTHONDONTWRITEBYTECODE="1"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        check=False,
    )


def test_a_failed_save_keeps_the_old_answers_and_prints_the_new(tmp_path):
    run("check", PROBLEM, "--full", stdin="1 2.24\n", cwd=tmp_path)
    [file] = tmp_path.iterdir()
    before = file.read_text()
    done = with_a_full_disk("--resume", file, stdin="0 2\n", cwd=tmp_path)
    assert (done.returncode, file.read_text(), list(tmp_path.iterdir())) == (2, before, [file])
    assert "P2: [0, 2]" in done.stderr


def test_answers_that_cannot_be_saved_are_still_marked(tmp_path):
    done = with_a_full_disk(stdin="1 2.24\n0 2\n", cwd=tmp_path)
    assert (done.returncode, done.stdout.count("Nothing is being saved")) == (0, 1)
    assert "distances 4/4" in done.stdout
    assert "P2: [0, 2]" in done.stderr


def test_an_answer_file_that_is_edited_meanwhile_is_left_alone(tmp_path):
    session = Session("check", PROBLEM, "--full", cwd=tmp_path)
    session.answer("P1 > ", "1 2.24")
    session.wait("P2 > ")
    [file] = tmp_path.iterdir()
    file.write_text("# mine\n")
    session.press("0 2\rquit\r")
    assert (session.finish(), file.read_text()) == (0, "# mine\n")
    assert "P1: [1, 2.24]" in (tmp_path / f"{PROBLEM}-answers-2.yaml").read_text()


def test_a_report_with_nowhere_to_go_is_refused_before_the_first_question(tmp_path):
    (tmp_path / "notes.md").write_text("mine")
    done = run("check", PROBLEM, "-o", "notes.md", stdin="1 2.24\n", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.parametrize(("reply", "is_answer"), [("y", True), ("n", False)])
def test_a_class_called_quit_is_asked_about(reply, is_answer, tmp_path):
    (tmp_path / "p.yaml").write_text("method: knn\nk: 1\ndata: [[1, Quit], [9, Stay]]\nquery: 2")
    done = run("check", "p.yaml", stdin=f">>\nQuit\n{reply}\n", cwd=tmp_path)
    assert "Is it your answer?" in done.stdout
    assert ("Nothing was filled in" not in done.stdout) == is_answer


@pytest.mark.parametrize("name", ["a;=1+1;", "a; @b", "a\t-1", "a\n+1", "a\r=1", 'a;"=1', " =1"])
def test_no_cell_is_a_formula_however_the_csv_is_split(name, tmp_path):
    (tmp_path / name).write_text("sse: 7.25")
    run("check", PROBLEM, name, "-o", "marks.csv", cwd=tmp_path)
    text = (tmp_path / "marks.csv").read_bytes().decode()
    assert not re.search(r"""[,;\t\r\n][ "]*[-=+@]""", text)
    _, row = csv.reader(text.splitlines(keepends=True))
    assert row[0].replace("'", "") == name
    assert ('\n"' in text) == (name != " =1")
