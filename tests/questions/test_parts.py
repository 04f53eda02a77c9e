import re
from copy import deepcopy

import pytest
import yaml

from tests.support import Session, checked, screen, shown
from tutor import Refusal, api, solve, worksheet
from tutor.methods.registry import METHODS
from tutor.questions.reports import mark_scheme
from tutor.questions.scheme import in_halves
from tutor.questions.statement import statement
from tutor.study.explaining.catalogue import library_problems
from tutor.working.trace import Document

POINTS = "A1(2,10), A2(2,5), A3(8,4), B1(5,8), B2(7,5), B3(6,4), C1(1,2), C2(4,9)"
KMEANS = {"method": "kmeans", "data": POINTS, "centroids": "A1, B1, C1"}
WRITTEN = {"question": "Would every start do?", "points": ["No.", "It may stick."], "marks": 2}
PARTS = [{"ask": "centroids", "iterations": 1, "marks": 4}, {"ask": "clusters, sse", "marks": 4}]
QUESTION = KMEANS | {"parts": [*PARTS, WRITTEN]}
TWO_POINTS = {"method": "distance", "data": "A(0, 0), B(3, 4)"}


def model(problem):
    return yaml.safe_load(worksheet(problem, filled=True))


def test_each_part_shows_only_what_it_needs_and_ends_in_its_answer():
    a, b, c = re.split(r"── Part \(.\)", screen(QUESTION))[1:]
    assert "M3 = (1.5, 3.5)." in a
    assert "SSE" not in a
    assert "As in (a)." in b
    assert "d(A1, M2)" not in b
    assert "(b) Iteration 4" in b
    assert "• It may stick." in c
    assert solve(QUESTION).answer["b"]["sse"] == pytest.approx(43 / 3)


def test_model_answers_earn_each_part_its_marks():
    marks = checked(QUESTION, model(QUESTION)).as_dict()
    assert [part["score"] for part in marks["parts"].values()] == [4, 4, 2]
    assert "iteration 1" not in model(QUESTION)["b"]


def test_a_slip_in_one_part_is_followed_through_in_the_next():
    slipped = KMEANS | {"centroids": [[2, 10], [5, 5], [1.5, 3.5]], "iterations": 1}
    answers = {"a": {"iteration 1": {"centroids": slipped["centroids"]}}}
    answers["b"] = {"iteration 2": {"distances": model(slipped)["iteration 1"]["distances"]}}
    marks = checked(QUESTION, answers)
    assert {mark["at"][:2] for mark in marks.wrong} == {"a/"}
    assert any(mark["verdict"] == "carried" and mark["at"][:2] == "b/" for mark in marks.marks)


def test_what_is_not_asked_neither_earns_nor_costs():
    problem = KMEANS | {"ask": "clusters", "marks": 6}
    answers = model(problem)
    assert list(answers["answer"]) == ["clusters"]
    answers["answer"] |= {"iterations": 9, "sse": 14.33}
    marks = checked(problem, answers)
    assert (marks.score, marks.out_of) == (6, 6)
    assert "not asked for" in marks.wrong[0]["remark"]


@pytest.mark.parametrize(
    ("problem", "ask", "kinds"),
    [
        ("confusion-screening", "precision", {"TP", "FP", "precision"}),
        ("knn-height-weight", "neighbors", {"distances", "neighbours"}),
        ("svm-ir-book", "w", {"support_vectors", "alphas", "w"}),
    ],
)
def test_only_the_steps_to_an_answer_are_asked_for(problem, ask, kinds):
    assert set(yaml.safe_load(worksheet(problem, filled=True, settings=[f"ask={ask}"]))) == kinds


@pytest.mark.parametrize("method", METHODS)
def test_every_key_of_every_method_can_be_asked_for(method):
    name = next(problem.name for problem in library_problems() if problem.method == method)
    for key in solve(name).answer:
        question = api.load(name, [f"ask={key}", "marks=3"])
        assert max(map(len, screen(question).splitlines())) <= 80
        if question.parts[0].scheme:
            assert all(row.marks % 0.5 == 0 for row in question.parts[0].scheme)
            assert checked(question, worksheet(question, filled=True)).score == 3, key


@pytest.mark.parametrize("metrics", [["euclidean", "minkowski"], "euclidean and minkowski"])
def test_a_list_makes_parts_and_a_comparison(metrics):
    problem = TWO_POINTS | {"metric": metrics, "p": 1}
    assert solve(problem).answer == {"a": {"distance": 5}, "b": {"distance": 7}}
    assert re.search(
        r"Comparison.*\(a\) +Euclidean distance +5\n +\(b\) +Minkowski distance +7",
        screen(problem),
        re.S,
    )


def test_a_part_may_change_the_method():
    parts = [{"ask": "clusters"}, {"method": "agglomerative", "linkage": "single", "k": 3}]
    answer = solve(KMEANS | {"parts": parts}).answer
    assert "sse" in answer["a"]
    assert "heights" in answer["b"]


def test_a_setting_from_the_command_line_reaches_every_part():
    answer = solve(QUESTION, settings=["iterations=2"]).answer
    assert answer["a"]["iterations"] == answer["b"]["iterations"] == 2


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        (KMEANS | {"ask": "centriods"}, "Did you mean `centroids`"),
        (KMEANS | {"parts": "centroids"}, "must be a list"),
        (QUESTION | {"marks": 12}, "10 marks of their own"),
        (KMEANS | {"parts": [{}, {"points": ["No."]}]}, "no `question`"),
        (KMEANS | {"parts": [WRITTEN | {"k": 2}]}, "takes no `k`"),
        (KMEANS | {"parts": [{"linkage": "single"}]}, "nknown key `linkage`"),
        (TWO_POINTS | {"metric": ["euclidean", "manhattan"], "p": 3}, "belongs to the minkowski"),
        (TWO_POINTS | {"metric": "minkowski", "p": list(range(1, 40))}, "at most 26"),
    ],
)
def test_refusals(problem, message):
    with pytest.raises(Refusal, match=message):
        solve(problem)


@pytest.mark.parametrize("key", ["a", "(a)", "Part A"])
def test_one_answer_may_stand_alone_after_its_letter(key):
    marks = checked(QUESTION, {key: [[2, 10], [6, 6], [1.5, 3.5]], "name": "Ann"})
    assert marks.score > 0
    assert not marks.wrong


def test_an_answer_under_no_part_is_flagged():
    assert checked(QUESTION, {"sse": 14.33}).as_dict()["unread"] == ["sse"]


def test_a_class_cannot_mark_its_own_written_answers(tmp_path):
    (file := tmp_path / "ann.yaml").write_text("c: {answer: No, made: 1 2}")
    assert checked(QUESTION, file.read_text()).score == 2
    [student] = api.marking.check_class(QUESTION, [file]).students
    assert (student.marks["score"], student.unread) == (0, ["c/answer"])


def test_the_scheme_is_in_halves_and_in_a_teachers_notation():
    text = " ".join(shown(Document("", list(mark_scheme(api.load(QUESTION))))).split())
    assert "Iteration 1, clusters: {A1}, {A3, B1, B2, B3, C2}, {A2, C1}." in text
    assert "[[" not in text
    assert sum(map(float, re.findall(r"(?<!· )\b([\d.]+) marks?", text))) == 10


@pytest.mark.parametrize(
    ("marks", "weights", "shares"),
    [(4, [1, 1, 2], [1, 1, 2]), (2, [9, 1, 1], [1, 0.5, 0.5]), (1.2, [1, 1], [0.7, 0.5])],
)
def test_marks_are_shared_in_halves(marks, weights, shares):
    assert in_halves(marks, weights) == pytest.approx(shares)


def test_a_statement_sets_the_parts_and_gives_nothing_away():
    text = shown(Document("", statement(api.load(deepcopy(QUESTION)))))
    assert text.count("A3") == 1
    assert "(c) Would every start do? [2 marks]" in text
    assert "stick" not in text


def test_parts_are_asked_at_the_prompt_and_saved(tmp_path):
    problem = TWO_POINTS | {"parts": [{"ask": "distance", "marks": 1}, WRITTEN]}
    (tmp_path / "q.yaml").write_text(yaml.dump(problem))
    session = Session("check", "q.yaml", cwd=tmp_path)
    session.answer("differences > ", "-3 -4")
    session.answer("distance > ", "5")
    session.answer("  > ", "It depends: on the start")
    session.answer("  > ", "")
    session.answer("all or none > ", "2")
    assert session.finish() == 0
    assert "Part (b) · 2 marks" in session.text
    assert "2 out of 3" in session.text
    assert checked(problem, (tmp_path / "q-answers.yaml").read_text()).score == 2
