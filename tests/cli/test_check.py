import csv
import json
import signal

from tests.support import Session, run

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
    files = {"=ann.yaml": "sse: 7.25", "bo.yaml": "sse: 6.52", "cy.yaml": "sse: [", "di.yaml": ""}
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
    texts = [("sse: 7.25", "sse: 6.52", "sse: [")[n % 3] for n in range(90)]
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
    session = Session("check", PROBLEM, cwd=tmp_path)
    for prompt, line in [
        ("P1 > ", "1 sqrt(5)"),
        ("P2 > ", "nought 2"),
        ("P2 > ", "?"),
        ("P2 > ", "?"),
        ("P2 > ", "0, 4"),
        ("P3 > ", ">"),
        ("clusters > ", "{P1, P2, P3} {P4, P5, P6}"),
        ("M1 > ", "(5/3, 5/3)"),
        ("M2 > ", ">>"),
        ("clusters > ", "P5 P6; P1 P2 P3 P4"),
    ]:
        session.answer(prompt, line)
    session.wait("M1 > ")
    session.press("\x04")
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
    assert list(tmp_path.iterdir()) == []


def test_ctrl_c_keeps_the_answers_in_a_new_file_to_resume_from(tmp_path):
    earlier = tmp_path / f"{PROBLEM}-answers.yaml"
    earlier.write_text("# mine\n")
    session = Session("check", PROBLEM, cwd=tmp_path)
    session.answer("P1 > ", "1 2.24")
    session.wait("P2 > ")
    session.child.sendintr()
    assert session.finish() == 130
    assert earlier.read_text() == "# mine\n"
    saved = f"{PROBLEM}-answers-2.yaml"
    assert f"--resume {saved}" in session.text
    done = run("check", PROBLEM, "--resume", saved, stdin="0 2\n", cwd=tmp_path)
    assert "P2 > 0 2" in done.stdout
    assert "distances 4/4" in done.stdout
    assert "P2: [0, 2]" in (tmp_path / saved).read_text()


def test_closing_the_window_keeps_the_answers(tmp_path):
    session = Session("check", PROBLEM, cwd=tmp_path)
    session.answer("P1 > ", "1 2.24")
    session.wait("P2 > ")
    session.child.kill(signal.SIGHUP)
    session.finish()
    assert "P1: [1, 2.24]" in (tmp_path / f"{PROBLEM}-answers.yaml").read_text()


def test_the_last_hint_gives_the_value_and_earns_nothing():
    done = run("check", PROBLEM, stdin="?\n?\n?\n")
    assert "So it is 1, 2.24." in done.stdout
    assert "Nothing was filled in." in done.stdout
