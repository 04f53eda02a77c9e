import json

import jsonschema
import pytest
import yaml

from tests.support import Session, run
from tutor import api
from tutor.cli.new import command
from tutor.methods.registry import METHODS
from tutor.problem import library
from tutor.problem.refusal import Refusal


@pytest.mark.parametrize("method", METHODS)
def test_a_new_problem_solves(method, tmp_path):
    command(method, str(tmp_path / "p.yaml"))
    solution = api.solve(tmp_path / "p.yaml")
    assert (solution.method, bool(solution.answer)) == (method, True)


def test_nothing_is_written_over(tmp_path):
    mine = tmp_path / "kmeans.yaml"
    mine.write_text("mine")
    assert "tutor solve kmeans-2.yaml" in run("new", "K-Means", cwd=tmp_path).stdout
    with pytest.raises(Refusal, match="your own work"):
        command("knn", str(mine))
    assert mine.read_text() == "mine"


def test_the_schema_takes_the_library_and_finds_mistakes():
    schema = json.loads(run("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for name in library.names():
        validator.validate(yaml.safe_load(library.path(name).read_bytes()))
    for wrong in ({"linkage": "single"}, {"k": 0}, {"metric": "crow"}):
        assert not validator.is_valid({"method": "kmeans", **wrong})


FRUIT = """Q4. Which fruit has mass = 140 and width = 6? Use KNN.

Mass\tWidth\tFruit

150\t7\tapple
170\t8\tapple
110\t5\tlemon


The crate holds 48.
"""


def pasted(folder, paste, *options, end="\rdone\r"):
    session = Session("new", *options, cwd=folder)
    session.wait("type quit.")
    session.press(paste.replace("\n", "\r") + end)
    return session


@pytest.mark.parametrize(
    ("paste", "end"),
    [
        (FRUIT, "done\r"),
        (f"\x1b[200~{FRUIT}\x1b[201~", "\rdone\r"),
        (FRUIT.replace("\n", "\r\n"), "Done\r"),
    ],
    ids=["plain", "bracketed", "windows"],
)
def test_a_pasted_question_is_confirmed_saved_and_solved(paste, end, tmp_path):
    session = pasted(tmp_path, paste, end=end)
    session.answer("k > ", "1")
    session.answer("a change) > ", "")
    session.answer("a change) > ", "k = 3")
    session.wait("a change) > ")
    assert "48 in “The crate holds 48.”" in session.text
    assert not list(tmp_path.iterdir())
    session.press("y\r")
    session.answer("Solve it now? (y/n) > ", "y")
    assert session.finish() == 0
    assert "(140, 6) belongs to class apple" in session.text
    saved = yaml.safe_load((tmp_path / "knn.yaml").read_text())
    assert saved["question"].startswith("Q4. Which fruit has mass = 140")
    assert (saved["k"], len(saved["data"].splitlines())) == (3, 4)


def test_ctrl_d_ends_a_paste_and_leaves_a_prompt(tmp_path):
    session = pasted(tmp_path, "Group 1, 2, 9 somehow.", end="\r")
    session.wait("somehow.\r\n")
    while session.child.getecho():
        pass
    session.press("\x04")
    session.wait("method > ")
    session.press("\x04")
    assert session.finish() == 0
    assert session.text.endswith("Nothing was saved.")
    assert not list(tmp_path.iterdir())


def test_the_method_the_data_and_a_doubt_are_asked_for(tmp_path):
    session = pasted(tmp_path, "Make two clusters.", "-o", "mine.yaml")
    session.answer("method > ", "kmaens")
    session.answer("Did you mean `kmeans`?", "k-means")
    session.answer("line of its own.", "1,5 2,5 8,5\rdone")
    session.answer("Which is right?", "1")
    session.answer("a change) > ", "k = 9")
    session.answer("What should change? > ", "y")
    session.answer("What should change? > ", "k")
    session.answer("k > ", "2")
    session.answer("a change) > ", "kmedoids")
    session.answer("a change) > ", "y")
    session.answer("Solve it now?", "n")
    assert session.finish() == 0
    assert "Answer" not in session.text
    solution = api.solve(tmp_path / "mine.yaml")
    assert (solution.method, solution.answer["cost"]) == ("kmedoids", 1)


def test_a_problem_that_cannot_be_saved_is_printed(tmp_path):
    session = pasted(tmp_path, "Find the distance of (0, 0) and (3, 4).", "-o", "mine.html")
    session.answer("a change) > ", "y")
    assert session.finish() == 2
    assert "data: (0, 0), (3, 4)" in session.text


def test_a_paste_replaces_no_earlier_problem(tmp_path):
    run("new", "knn", "mine.yaml", cwd=tmp_path)
    session = Session("new", "-o", "mine.yaml", cwd=tmp_path)
    session.wait("exists already")
    assert session.finish() == 2


def test_pasting_needs_a_terminal(tmp_path):
    done = run("new", stdin=FRUIT, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "`tutor new knn`" in done.stderr
