"""Right work scores however it is written, and what cannot be read costs only its own entry."""

import csv

import numpy as np
import pytest

from tests.support import Session, checked, load, marked, run, shown
from tutor.api.marking import worksheet
from tutor.marking.answers.lookup import position
from tutor.marking.engine.runs import Runs
from tutor.marking.reports.guess import judge
from tutor.working.entries import Axis

A1_C2, KNN = "kmeans-a1-c2", "knn-height-weight"
ALARM = "bayes-network-burglar-alarm"
LINKED = {"method": "agglomerative", "linkage": "single", "data": "A(0,0) B(1,0) C(3,0) D(3,4)"}
XS = {"method": "kmeans", "data": "x1(1,1) x2(2,4) x3(1,2) x4(3,4)", "centroids": "x1, x2"}
SIGNS = {"method": "knn", "k": 1, "data": [[1, "+"], [5, "-"], [6, "-"]], "query": 9}


@pytest.mark.parametrize(
    ("problem", "text", "count"),
    [
        (LINKED, "distances:\n  d(A,B) = 1\n  d(D, A) = 5", 2),
        (LINKED, "distance matrix: {A-B: 1, CD: 4, 'd(B, C)': 2}", 3),
        (LINKED, "Step 1:\n  merge: A + B\n  distances: d({A,B}, C) = 2", 2),
        (LINKED, "second merge: {join: '((A, B), C)', distance: 2}", 2),
        (LINKED, "merge 3:\n  join: ABC with D", 1),
        (XS, "Iteration #1:\n  assignments: {1, 3} {2, 4}", 1),
        (XS, "iter 1:\n  distances:\n    M1: 0, 3.16, 1, 3.61\n    M2: 3.16 0 2.24 1", 8),
        (XS, "iteration 1:\n  distances:\n    (2, 4): 3.16 0 2.24 1\n    (1, 1): 0 3.16 1 3.61", 8),
        (XS, "iteration 1:\n  distances: {M2: {x1: 3.16, x3: 2.24}}", 2),
        (XS, "iteration 1:\n  distances:\n    (1, 2): [1, 2.24]\n    d(x4, M2): 1", 3),
        (XS, "1st iteration:\n  new centres: (1, 1.5), (2.5, 4)", 4),
        (A1_C2, "Result:\n  WCSS: approx. 14.3\n  iterations: 4 iterations", 2),
        (A1_C2, "Asha Rao\nRoll no: 17\nSSE ≈ 14.33\nConclusion: so the groups are quite tight", 1),
        (A1_C2, "answer:\n  sse = about 14.3\n  iterations: 4", 2),
        (A1_C2, "answer:\n  sse = 14.3, iterations = 4", 2),
        (LINKED, "merge 1:\n  join: A-B\n  height: 1\n  d(AB,C) = 2\n  d(AB,D) = 4.47", 4),
        ("distance-euclidean-2d", "differences: (1, -1)\nd(A,B) = 1.41", 3),
        ("distance-euclidean-2d", "answer: 1.41", 1),
        (ALARM, "P(B | J, M): 0.284", 1),
        (ALARM, "p(b|m,j) = 0.284\nP(J, M) = 0.00208\nP(not B, J=true, M) = 0.00149", 3),
        (ALARM, "query 2:\n  joints: {B-true: 0.000592}\n  P(B=false, J, M): 0.00149", 2),
        (ALARM, "P(B | J, M): 0.284\nanswer:\n  P(B | J, M): 0.284", 2),
        ("bayes-network-named-values", "P(Sky=wet, Traffic=light, Late) = 0.006", 1),
        ("bayes-positive-test", "P(cancer, D): 0.00784\nP(cancer | D): 0.209", 2),
        ("naive-bayes-play-tennis", "P(Yes): 9/14\nP(Sunny | No): 0.6\nP(Sunny | Yes): 2/9", 3),
        ("naive-bayes-given-tables", "attribute Fever:\n  P(yes | Flu): 0.9", 1),
        ("naive-bayes-gaussian", "p(160 | Apple): 0.0239", 1),
        (KNN, "answer: Normal", 1),
        (KNN, "prediction: -", 0),
        (SIGNS, "prediction: -", 1),
        (SIGNS, "answer: '-'", 1),
        (SIGNS, "distances: {P1: 8, P2: '-'}", 1),
        ("q-learning-sarsa", "update 1: 3.1", 1),
        ("q-learning-sarsa", "update 1:\n  Q(hall, move): 3.1", 1),
        (XS, "iteration 1:\n  cluster 1: x1, x3\n  cluster 2: x2, x4\n  centroid 2: (2.5, 4)", 3),
        (
            {"method": "silhouette", "data": XS["data"], "clusters": "1 2 1 2"},
            "x2: {a: 1, b: 2.7}",
            2,
        ),
        (
            {"method": "pam", "data": LINKED["data"], "medoids": "A D"},
            "start: {clusters: {A: [B, C], D: []}}",
            1,
        ),
        ({"method": "confusion", "counts": [[4, 1], [3, 5]]}, "TP = 4, FN = 1, FP = 3, TN = 5", 4),
        (KNN, "distances: d(P1) = √45 ≈ 6.71, d(Q, P2) = 13 cm\nclass: Normal (3 votes)", 3),
        (KNN, "nearest neighbors: 7, 9, 8\nFinal answer:\n  prediction: class Normal", 2),
    ],
)
def test_right_work_is_right(problem, text, count):
    assert [mark.verdict for mark in marked(problem, text).marks] == ["right"] * count


@pytest.mark.parametrize(
    ("problem", "text", "unread"),
    [
        ("bayes-network-wet-grass", "P(¬R): 0.8\nP(R | W): 0.601", "P(¬R)"),
        ("bayes-network-wet-grass", "P(W | R): 0.601\nP(W): 0.271", "P(W | R)"),
        ("bayes-network-wet-grass", "evidence: 0.271\nP(W): 0.5", "P(W)"),
        ("bayes-network-wet-grass", "joints: [0.163]\nP(R, W): 0.5", "P(R, W)"),
        ("naive-bayes-given-tables", "P(yes | Flu): 0.9\nprediction: Flu", "P(yes | Flu)"),
    ],
)
def test_a_probability_with_no_one_free_place_is_unread(problem, text, unread):
    marks = marked(problem, text).marks
    assert [(mark.at, mark.unread) for mark in marks if mark.verdict != "right"] == [(unread, True)]
    assert len(marks) == 2


def test_a_sentence_that_may_deny_a_class_is_not_read_as_that_class():
    (mark,) = marked(KNN, "prediction: it is never Normal").marks
    assert mark.unread


def test_rows_with_the_same_names_are_found_by_their_own_coordinates():
    names, points = ["A", "B"], np.array([[1.0, 2.0], [3.0, 4.0]])
    assert [position(Axis(names, own), "(1, 2)") for own in (points, points[::-1])] == [0, 1]


@pytest.mark.parametrize(
    "line",
    [
        "sse: l4.33",
        "sse: 14 or 15",
        "sse: (14.33",
        "centroids: [[3.67, 9], [7, 4.33",
        "sse 14.33",
        "ses: 14.33",
        "iterations: 5",
    ],
)
def test_what_cannot_be_read_costs_that_entry_alone(line):
    marks = checked(A1_C2, f"answer:\n  iterations: 4\n  {line}\n  clusters: [[A2, C1]]")
    assert [mark["unread"] for mark in marks.wrong] == [True]
    assert marks.score == marked(A1_C2, "answer: {iterations: 4, clusters: [[A2, C1]]}").score > 0
    assert "Could not be read" in shown(marks.document)
    assert "First slip" not in shown(marks.document)


def test_a_misspelt_key_is_not_taken_for_the_step_s_result():
    (mark,) = marked("q-learning-sarsa", "update 1: {taget: -0.5}").marks
    assert (mark.unread, "Did you mean `target`?" in mark.remark) == (True, True)


@pytest.mark.parametrize("query", [9, [[9], [7]]])
def test_a_dash_is_an_answer_where_it_is_a_class(query):
    problem = SIGNS | {"query": query}
    marking = marked(problem, worksheet(load(problem), filled=True))
    assert marking.score == marking.out_of


def test_a_dash_can_be_typed_as_a_guess():
    records = Runs(load(SIGNS)).usual.records
    entry = next(filed.entry for filed in records if filed.entry.key == "prediction")
    assert (judge(entry, "-"), judge(entry, "+")) == (True, False)


def test_a_value_that_could_be_two_points_is_left_for_a_person():
    problem = {"method": "knn", "k": 1, "data": [[1, "a"], [1, "b"]], "query": 0}
    (mark,) = marked(problem, "neighbours: [1]").marks
    assert (mark.unread, "could be" in mark.remark) == (True, True)


def test_labels_whose_case_is_the_point_are_marked_apart():
    problem = {"method": "knn", "k": 1, "data": [[1, "AA"], [5, "Aa"], [9, "aa"]], "query": 9}
    verdicts = [marked(problem, {"prediction": label}).marks[0].verdict for label in ("aa", "Aa")]
    assert verdicts == ["right", "wrong"]


def test_the_class_table_flags_what_needs_a_person(tmp_path):
    (tmp_path / "a.yaml").write_text("answer: {sse: not sure, iterations: 4}")
    (tmp_path / "b.yaml").write_text("answer: {iterations: 4}")
    words = ["check", A1_C2, "a.yaml", "b.yaml"]
    a, b = csv.DictReader(run(*words, "--format", "csv", cwd=tmp_path).stdout.splitlines())
    assert (a["unread"], a["wrong"], a["score"], b["unread"]) == ("answer/sse", "0", b["score"], "")
    assert "a.yaml: answer/sse" in run(*words, cwd=tmp_path).stdout


def test_a_value_that_a_hint_showed_is_not_asked_again_and_never_scores(tmp_path):
    session = Session("check", KNN, cwd=tmp_path)
    for line in ("?", "?", "?"):
        session.answer("P1 > ", line)
    session.answer("P2 > ", "quit")
    session.finish()
    (saved,) = tmp_path.iterdir()
    session = Session("check", KNN, "--resume", saved.name, cwd=tmp_path)
    assert session.wait("P1 > ", "P2 > ") == 1
    session.press("quit\r")
    session.finish()
    assert marked(KNN, saved.read_text() + "distances: {P1: 6.71}").score == 0
