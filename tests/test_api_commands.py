"""Each command, and each of its options, has a counterpart under `import tutor`."""

import inspect
import io
import json
from datetime import date
from pathlib import Path

import pytest
import typer

import tutor
from tests.support import run
from tutor.cli.app import COMMANDS, build
from tutor.problem.course import Course, following

MANUAL = (Path(__file__).parents[1] / "docs" / "python-api.md").read_text("utf-8")
FUNCTIONS = {"list": "library", "new": "starter"}
# The parameter that does an option's job, where their names differ.
RENAMED = {
    "plot": "plots",
    "check files": "answers",
    "course course": "file",
    "explain words": "topic",
}
# The result's method that does it.
METHODS = {"--format": "export", "--output": "save", "--force": "save", "--slides": "save"}
METHODS |= {"--step": "step"}
# Their result is a file's content, which is written as any other is.
PLAIN = ("worksheet", "generate", "new", "schema")


@pytest.fixture(autouse=True)
def _no_course_afterwards():
    with following(Course()):
        yield


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_is_a_function_that_takes_its_options(command):
    name = FUNCTIONS.get(command, command)
    assert name in tutor.__all__
    assert f"`tutor.{name}(" in MANUAL
    signature = inspect.signature(getattr(tutor, name))
    for option in typer.main.get_command(build(command)).commands[command].params:
        own = RENAMED.get(f"{command} {option.name}") or RENAMED.get(option.name, option.name)
        flag = option.opts[0]
        if own in signature.parameters or flag == "--course":
            continue
        if command in PLAIN:
            assert own in ("file", "output", "force"), flag
        else:
            assert hasattr(tutor.Solution, METHODS[flag])
            assert signature.return_annotation is not None, flag
            if flag in ("--force", "--slides"):
                assert own in inspect.signature(tutor.Solution.save).parameters


def test_every_exported_name_exists():
    assert all(getattr(tutor, name) for name in tutor.__all__)


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("solve kmeans-a1-c2 --brief", lambda: tutor.solve("kmeans-a1-c2", brief=True)),
        ("solve knn-height-weight --set k=5", lambda: tutor.solve("knn-height-weight", k=5)),
        ("explain kmeans-a1-c2", lambda: tutor.explain("kmeans-a1-c2")),
        ("list svm", lambda: tutor.library("svm")),
        ("formulas knn", lambda: tutor.formulas("knn")),
        ("course", tutor.course),
        ("progress", tutor.progress),
        ("today --plan --minutes 30", lambda: tutor.today(plan=True, minutes=30)),
    ],
)
def test_the_function_gives_what_the_command_prints(words, call):
    assert str(call()) == run(*words.split()).stdout


def test_a_course_is_followed_at_once_and_remembered():
    tutor.course(topics=["knn", "svm"])
    assert "k-means" not in str(tutor.formulas())
    assert "k-means" not in run("formulas").stdout
    tutor.course(forget=True)
    assert "k-means" in str(tutor.formulas())


def test_progress_is_kept_only_on_request_and_can_be_reset(tmp_path):
    (file := tmp_path / "mine.yaml").write_text(
        tutor.worksheet("kmeans-a1-c2", filled=True), "utf-8"
    )
    fresh = tutor.progress().as_dict()
    tutor.check("kmeans-a1-c2", file)
    assert tutor.progress().as_dict() == fresh
    tutor.check("kmeans-a1-c2", file, record=True)
    assert tutor.progress().as_dict() != fresh
    assert "2090-03-09" in json.dumps(tutor.progress(exam_date=date(2090, 3, 9)).as_dict())
    assert tutor.progress(reset=True, yes=True).as_dict() == fresh


def test_a_classs_marks_are_saved_as_the_command_saves_them(tmp_path):
    (file := tmp_path / "ann.yaml").write_text("answer: {iterations: 4}")
    tutor.check_class("kmeans-a1-c2", str(file)).save(tmp_path / "a.csv")
    run("check", "kmeans-a1-c2", str(file), "-o", str(tmp_path / "b.csv"))
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()


def test_with_no_answers_check_asks_for_them(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("3, 4\nend\n"))
    assert tutor.check({"method": "distance", "data": [[0, 0], [3, 4]]}).score > 0


def test_a_paper_is_set_and_marked(tmp_path):
    (students := tmp_path / "class.csv").write_text("id,name\ns1,Ann\ns2,Bo\n")
    made = tutor.paper(
        None, tmp_path / "p", topics="knn", students=students, minutes=10, written=0, seed=1
    )
    (work := tmp_path / "work" / "s1").mkdir(parents=True)
    (work / "answers-1.yaml").write_bytes((made.staff / "s1" / "model-answers-1.yaml").read_bytes())
    ann, bo = tutor.mark(tmp_path / "p", work.parent).students
    assert ann["total"] > 0
    assert not bo["total"]


@pytest.mark.parametrize("function", [tutor.quiz, tutor.recall, tutor.exam])
def test_a_file_may_be_named_by_text(function):
    with pytest.raises(tutor.Refusal, match="nowhere"):
        function(file="nowhere.yaml")


@pytest.mark.parametrize(
    "call",
    [
        lambda: tutor.today(minutes=5),
        lambda: tutor.quiz(count=0),
        lambda: tutor.paper(variants=0),
        lambda: tutor.generate("knn", level="hardest"),
        lambda: tutor.practice(level="hardest"),
        lambda: tutor.exam(minutes=0),
        lambda: tutor.solve("kmeans-a1-c2", rows=0),
    ],
)
def test_an_option_has_the_commands_limits(call):
    with pytest.raises(tutor.Refusal, match=r"must be a whole number|Choose easy"):
        call()
