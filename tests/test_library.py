"""What must hold for every problem in the library, whatever its method."""

import json
import re
from collections import Counter

import pytest
from rich.cells import cell_len

from tests.support import load, shown
from tutor import Refusal, api
from tutor.methods.registry import METHODS
from tutor.problem import library
from tutor.study.explaining.catalogue import catalogue, library_problems

every_problem = pytest.mark.parametrize("name", library.names())


def test_every_method_has_two_problems():
    counts = Counter(problem.method for problem in library_problems())
    assert [method for method in METHODS if counts[method] < 2] == []


def test_the_list_gives_each_problem_one_line():
    lines = shown(catalogue()).splitlines()
    for problem in library_problems():
        assert any(line.split(maxsplit=1) == [problem.name, problem.title] for line in lines)


@every_problem
def test_it_has_a_title_and_a_question(name):
    question = api.load(name)
    assert question.title != question.subject or question.exercise.name in name
    assert len(question.text) > 20


@every_problem
@pytest.mark.parametrize(
    "options", [{}, {"full": True, "plots": True}, {"exact": True}, {"carry": 2}], ids=str
)
def test_the_working_fits_80_columns_and_is_all_defined(name, options):
    text = shown(api.solve(name, **options).document)
    assert max(map(cell_len, text.splitlines())) <= 80
    assert not re.search(r"\bnan\b|\bNone\b(?! is)|np\.|array\(", text)
    assert "─ Answer ─" in text


@every_problem
def test_the_working_can_be_spelled_in_ascii(name):
    exercise = load(name)
    text = shown(api.solve(name, full=True, plots=True).document, unicode=False)
    typed = library.path(name).read_text("utf-8") + exercise.question
    assert {c for c in text if not c.isascii()} <= {c for c in typed if c.isalpha()}
    assert max(map(len, text.splitlines())) <= 80


@every_problem
def test_the_answer_does_not_depend_on_how_it_is_shown(name):
    plain = api.solve(name)
    assert api.solve(name, full=True, exact=True, plots=True, rows=3).answer == plain.answer
    assert json.loads(json.dumps(plain.as_dict(), allow_nan=False))["answer"] == plain.answer


@every_problem
def test_each_step_points_at_a_line_of_the_algorithm(name):
    exercise = load(name)
    steps = [inner for step in exercise.work().document.steps for inner in step.walk()]
    assert 0 < max(step.line for step in steps) <= len(exercise.algorithm)


def test_the_list_and_an_unknown_method_group_by_family():
    assert {problem.method for problem in library_problems("regression")} >= {
        "knn-regression",
        "svm-regression",
    }
    assert "knn" not in {problem.method for problem in library_problems("regression")}
    with pytest.raises(Refusal, match=r"\nClustering: kmeans, elbow"):
        api.load({"method": "zzz"})
