"""The Python interface."""

import io
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from rich.console import Console

import tutor
from tests.support import run

POINTS = [[1, 1], [2, 1], [4, 3], [5, 4]]
PROBLEM = {"method": "kmeans", "k": 2, "data": POINTS}


def test_a_name_a_path_and_a_dict_give_the_same_answer(tmp_path):
    path = tmp_path / "problem.yaml"
    path.write_text(json.dumps(PROBLEM))
    answers = [tutor.solve(problem).answer for problem in (path, str(path), PROBLEM)]
    assert answers == [answers[0]] * 3
    assert answers[0]["centroids"] == [[1.5, 1], [4.5, 3.5]]
    assert tutor.solve("kmeans-a1-c2").answer["iterations"] == 4


def test_arrays_are_data():
    keys = {"data": np.array(POINTS), "k": np.int64(2), "centroids": np.array([[6.0, 5], [0, 0]])}
    assert tutor.solve(PROBLEM | keys).answer["clusters"] == [["P3", "P4"], ["P1", "P2"]]


def test_the_command_gives_what_the_function_does():
    solution = tutor.solve("kmeans-a1-c2")
    assert json.loads(run("solve", "kmeans-a1-c2", "--format", "json").stdout) == solution.as_dict()
    assert json.loads(solution.export("json"))["steps"] == solution.steps
    assert run("solve", "kmeans-a1-c2").stdout == str(solution)


def test_bad_input_raises_a_refusal():
    with pytest.raises(tutor.Refusal, match="Did you mean `kmeans`"):
        tutor.solve(PROBLEM | {"method": "kmaens"})
    with pytest.raises(tutor.Refusal, match="The formats are html"):
        tutor.solve(PROBLEM).export("docx")


def test_a_solution_displays_itself_in_rich_at_the_consoles_width():
    console = Console(file=io.StringIO(), width=50)
    console.print(tutor.solve(PROBLEM | {"title": "[bold]Four"}))
    lines = console.file.getvalue().splitlines()
    assert lines[0] == "[bold]Four"
    assert max(map(len, lines)) == 50


def test_a_solution_displays_itself_in_a_notebook_without_styling_the_rest():
    html = tutor.solve(PROBLEM)._repr_html_()
    assert "<math" in html
    assert "<body" not in html
    style = html.partition("</style>")[0]
    assert "\nbody" not in style
    assert "@page" not in style


def test_saving_follows_the_extension_and_spares_problem_files(tmp_path):
    solution = tutor.solve(PROBLEM)
    solution.save(tmp_path / "page.tex")
    assert (tmp_path / "page.tex").read_text().startswith("\\documentclass")
    (tmp_path / "mine.yaml").write_text("k: 2")
    with pytest.raises(tutor.Refusal, match="force=True"):
        solution.save(tmp_path / "mine.yaml", "text")
    assert (tmp_path / "mine.yaml").read_text() == "k: 2"
    solution.save(tmp_path / "mine.yaml", "text", force=True)
    assert (tmp_path / "mine.yaml").read_text("utf-8").startswith(str(solution))


def test_text_that_has_nowhere_to_put_its_figures_says_so():
    with pytest.warns(UserWarning, match="save it as a file"):
        assert "```text" in tutor.solve(PROBLEM, plots=True).export("markdown")


def test_check_marks_a_dict_or_a_file(tmp_path):
    answers = {"answer": {"sse": 1.5, "iterations": 9}}
    (tmp_path / "answers.yaml").write_text(json.dumps(answers))
    marks = tutor.check(PROBLEM, answers)
    assert {mark["at"]: mark["verdict"] for mark in marks.marks} == {
        "answer/sse": "right",
        "answer/iterations": "wrong",
    }
    assert 0 < marks.score < marks.out_of
    assert [mark["at"] for mark in marks.wrong] == ["answer/iterations"]
    assert tutor.check(PROBLEM, tmp_path / "answers.yaml").as_dict() == marks.as_dict()
    assert "✗" in marks._repr_html_()


def test_nothing_heavy_is_imported_before_it_is_needed():
    script = (
        "import sys, tutor; assert 'numpy' not in sys.modules;"
        "tutor.solve('kmeans-a1-c2', plots=True); assert 'matplotlib' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("columns", [None, [2019, 2020], ["a", "b"]])
def test_a_frames_column_labels_are_never_a_point(columns):
    frame = pd.DataFrame([[0, 1], [2, 9], [7, 5]], columns=columns)
    answer = tutor.solve({"method": "kmeans", "k": 1, "data": frame}).answer
    assert answer["centroids"] == [[3, 5]]


@pytest.mark.parametrize("options", [{"decimals": -1}, {"carry": 99}])
def test_an_option_out_of_range_is_refused(options):
    with pytest.raises(tutor.Refusal, match="from 0 to 12"):
        tutor.solve("kmeans-a1-c2", **options)


def test_a_long_list_and_an_array_give_the_same_answer():
    rows = [[n % 37, n * n % 11 + 0.5, n % 3] for n in range(1500)]
    keys = {"method": "knn", "k": 3, "query": [4.2, 3.1]}
    as_text = "\n".join(" ".join(map(str, row)) for row in rows)
    answers = [
        tutor.solve(keys | {"data": data}).answer for data in (rows, np.array(rows), as_text)
    ]
    assert answers[0] == answers[1] == answers[2]


def test_a_library_problem_with_its_methods_name_takes_keys():
    asked = tutor.solve("svm-gradient", ask="w")
    assert asked.answer["w"] == tutor.solve("svm-gradient").answer["w"]
