import re

import pytest
from openpyxl import Workbook

from tests.support import load
from tutor.papers.generation import usual_marks
from tutor.papers.planning import plan
from tutor.papers.problems import Problem
from tutor.papers.topics import CORE
from tutor.problem import library
from tutor.problem.refusal import Refusal
from tutor.problem.source import open_source


def methods(**choices):
    return [slot.problem for slot in plan(seed=1, written=0, **choices).slots]


def test_a_paper_with_no_written_questions_is_an_hour_on_the_core_methods_and_one_more():
    assert plan(seed=1).minutes == 60
    assert set(methods()) > set(CORE)


def test_every_topic_is_asked_and_then_the_time_is_filled():
    assert methods(topics=["knn, K-Means"], minutes=1) == ["knn", "kmeans"]
    assert methods(topics=["knn", "pam"], minutes=36) == ["knn", "kmedoids", "knn"]
    assert methods(topics=["clustering,svm"], minutes=24) == ["kmeans", "svm"]
    assert plan(topics=["knn,svm"], level="hard", written=0).minutes == 36


def test_an_unknown_topic_is_refused_with_the_nearest():
    with pytest.raises(Refusal, match="Did you mean `kmeans`"):
        plan(topics=["kmeens"])


def test_variants_have_the_same_marks_and_other_numbers():
    chosen = plan(topics=["knn,distance"], seed=3, written=0)
    first, second = chosen.paper(1), chosen.paper(2)
    assert first.marks == second.marks
    assert first.problems[0].question.marks > first.problems[1].question.marks
    assert all(a.text != b.text for a, b in zip(first.problems, second.problems))
    assert [q.text for q in chosen.paper(2).problems] == [q.text for q in second.problems]


def test_a_paper_file_names_generates_and_writes_out_problems(tmp_path):
    (tmp_path / "own.yaml").write_text("method: distance\ndata: (0, 0) (3, 4)\n")
    file = tmp_path / "paper.yaml"
    file.write_text(
        "title: Week 3\nminutes: 20\nproblems:\n"
        "  - kmeans-a1-c2\n"
        "  - {problem: own.yaml, marks: 2.5}\n"
        "  - {generate: knn, level: easy}\n"
        "  - method: kmeans\n    k: 2\n    data: 1 2 9 10\n    marks: 4\n"
    )
    paper = plan(file).paper()
    assert (paper.title, paper.minutes) == ("Week 3", 20)
    assert [(q.question.method, q.question.marks) for q in paper.problems] == [
        ("kmeans", 10),
        ("distance", 2.5),
        ("knn", usual_marks("knn", "easy")),
        ("kmeans", 4),
    ]
    assert plan(file, minutes=5).minutes == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("problems:\n  - kmeans-a1-c3\n", "line 2.*Did you mean `kmeans-a1-c2`"),
        ("problems:\n  - marks: 3\n", "one of `problem`, `generate` and `written`"),
        ("problems:\n  - {generate: knn, marks: 0}\n", "more than 0"),
        ("problems:\n  - {generate: knn, mark: 3}\n", "Did you mean `marks`"),
        ("title: Empty\n", "`problems` is missing"),
        ("method: knn\n", "one problem, not a paper"),
    ],
)
def test_a_faulty_paper_file_is_refused(tmp_path, text, message):
    file = tmp_path / "paper.yaml"
    file.write_text(text)
    with pytest.raises(Refusal) as refusal:
        plan(file)
    assert re.search(message, " ".join(str(refusal.value).split()))


@pytest.mark.parametrize("name", ["rows.csv", "rows.xlsx"])
def test_a_set_problem_outlives_its_table_file(tmp_path, name):
    if name.endswith("csv"):
        (tmp_path / name).write_text("x;y\n0;0,5\n3;4,5\n")
    else:
        book = Workbook()
        for row in (["x", "y"], [0, 0.5], [3, 4.5]):
            book.active.append(row)
        book.save(tmp_path / name)
    (tmp_path / "own.yaml").write_text(f"method: distance\ndata: {{file: {name}}}\n")
    text = Problem.with_tables(open_source(tmp_path / "own.yaml")).text
    (tmp_path / name).unlink()
    assert Problem.from_text(text).question.exercise.work().answer["distance"] == 5


def test_library_problems_read_the_same_once_written_out():
    for name in library.names()[::4]:
        written = Problem.with_tables(open_source(library.path(name))).question.exercise
        assert written.work().answer == load(name).work().answer, name
