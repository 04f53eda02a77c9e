"""What comes out of a PDF or an exam paper, beside the clean problem that means the same."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support import marked
from tutor import api
from tutor.problem.refusal import Refusal
from tutor.problem.source import source_from_text

POINTS = "data: A1(2,10) A2(2,5) B1(8,4) C1(5,8)\n"


def answer(text, tmp_path):
    (tmp_path / "p.yaml").write_text(text, "utf-8")
    return api.solve(tmp_path / "p.yaml").as_dict()["answer"]


@pytest.mark.parametrize(
    "typed",
    [
        "\nA: 2, 10\nB: 2, 5\nC: 8, 4",
        "\nA: x=2, y=10\nB: x=2, y=5\nC: x=8, y=4",
        "\nA - (2, 10)\nB - (2, 5)\nC - (8, 4)",
        "\n\uf0b7 A(2, 10)\n\uf0b7 B(2, 5)\n\uf0b7 C(8, 4)",
        "A -> (2, 10), B → (2, 5) & C⟨8, 4⟩",
        "A = [2 10]', B = [2 5]', C = [8 4]'",
        "A = (2, 10)T, B = (2, 5)T, C = (8, 4)T",
        "|\nPoint\nX\nY\nA\n2\n10\nB\n2\n5\nC\n8\n4",
        "\nA\n\n2\n\n10\n\nB\n\n2\n\n5\n\nC\n\n8\n\n4",
        "Point X Y A 2 10 B 2 5 C 8 4",
        "Point X Y\nA 2 10\nB 2 5\nC 8 4",
        "| Point X Y\nA 2 10\nB 2 5\nC 8 4",
        "\nTable 1: Points\nPoint X Y\nA 2 10\nB 2 5\nPage 2 of 4\nC 8 4",
        "\nPoint X Y Point X Y\nA 2 10 C 8 4\nB 2 5",
        "\nA & 2 & 10 \\\\ \\hline\nB & 2 & 5 \\\\ \\hline\nC & 8 & 4 \\\\ \\hline",
        "\nName,Size,\n,h,w\nA,2,10\nB,2,5\nC,8,4",
    ],
)
def test_named_points(given, typed):
    data = given(f"data: {typed}").data()
    assert (list(data.names), data.points.tolist()) == (list("ABC"), [[2, 10], [2, 5], [8, 4]])


@pytest.mark.parametrize(
    "typed", ["Ages: 1.5, 20, 3", "Age 1.5 20 3", "1½, 20, 3", "\n1.5\n2×10¹\n3"]
)
def test_numbers(given, typed):
    assert given(f"data: {typed}").data().points.tolist() == [[1.5], [20], [3]]


@pytest.mark.parametrize(
    "typed",
    [
        "(1, 2) -> very low, (3, 4) -> high, (5, 6) -> ?",
        "\n(1, 2) -> very low\n(3, 4) -> high\n(5, 6) -> ?",
        "\nh\nw\nClass\n1\n2\nvery low\n3\n4\nhigh\n5\n6\n?",
        "\n1,2,very low\n3,4,high\n5,6,____",
    ],
)
def test_classes(given, typed):
    data = given(f"data: {typed}").data("class")
    assert (data.classes, data.asked.tolist()) == (["very low", "high"], [[5, 6]])


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("[[0, 9, 3], [9, 0, 7], [3, 7, 0]]", "symmetric"),
        ("\nA 0\nB 9 0\nC 3 7 0", "triangle"),
        ("\n1 2 3 4 5\n6 7 8 9 1", "2 features of 5 points"),
        ("\nA B C D\nx1 1 2 3 4\nx2 5 6 7 8", "a point, or a feature"),
        ("\n25 40 000\n35 60 000", "`40 000`"),
        ("1,200, 2,500, 800", "one number or two"),
        ("\nA 1 2\nB 3 4\ncentroids 1 2", "has no `:`"),
        ("Age Pay 1 2 3 A 4", "same line"),
        ("\n167 cm, 5\n150 cm, 6\nquery: 1.7 m, 5", "not in the unit"),
        ("\nh (cm), w\n167, 5\n150, 6\nquery: 1.7 m, 5", "not in the unit"),
        ("\n25 40K\n35 60K\nquery: 30, 50000", "not in the unit"),
    ],
)
def test_a_likely_misreading_is_refused(given, typed, message):
    problem = given(f"data: {typed}")
    with pytest.raises(Refusal) as refusal:
        problem.queries(problem.data())
    assert message in refusal.value.faults[0].cause


def test_a_doubt_can_be_settled(given):
    assert len(given("data: [[0, 9, 3], [9, 0, 7], [3, 7, 0]]\nrows: points").data()) == 3
    assert given("data: 1,200, 2,500, 800\ndecimal: point").data().points.sum() == 4500
    problem = given("data:\n20 years, 5\n30 years, 6\nquery: 25 yrs, 5")
    assert problem.queries(problem.data()).tolist() == [[25, 5]]


@pytest.mark.parametrize(
    "typed",
    [
        "C1 = {A1, C1} and C2 = {A2, B1}",
        "\nCluster 1: A1, C1\nCluster 2: A2, B1",
        "\n  A1 C1\n  A2 B1",
        "1 2 2 1",
        "{B1: 2, A1: 1, C1: 1, A2: 2}",
    ],
)
def test_clusters(given, typed):
    problem = given(f"{POINTS}centroids: {typed}")
    assert list(map(sorted, problem.groups(problem.known["centroids"], problem.data()))) == [
        [0, 3],
        [1, 2],
    ]


SHARES = f"method: fcm\niterations: 1\n{POINTS}memberships: "
LIFTED = "method: svm\npositive: (2,2) (-2,-2)\nnegative: (1,1) (-1,-1)\ntransform: "


@pytest.mark.parametrize(
    ("head", "clean", "typed"),
    [
        (f"method: kmedoids\n{POINTS}medoids: ", "[A1, B1]", "C1 = (2, 10), C2 = (8, 4)"),
        (f"method: kmedoids\n{POINTS}medoids: A1 B1\nswaps: ", "[[B1, A2]]", "B1 -> A2"),
        (
            f"{POINTS}method: ",
            "kmeans\ncentroids: A1, B1",
            "K-Means Clustering\nInitial centroids: m1 = A1(2,10), m2 = B1(8,4)",
        ),
        (SHARES, "(1,0) (.7,.3) (0,1) (.4,.6)", "\nP C1 C2\nA2 .7 .3\nA1 1 0\nB1 0 1\nC1 .4 .6"),
        (
            SHARES,
            "(1,0) (.7,.3) (0,1) (.4,.6)",
            "A2 = (.7,.3), A1 = (1,0), B1 = (0,1), C1 = (.4,.6)",
        ),
        (LIFTED, "[x1, x1^2 + x2^4]", "x_1, x_{1}^{2} + x₂⁴"),
        (
            "method: confusion\n",
            "actual: a b a\npredicted: a a b",
            "data:\nActual a b a\nPredicted a a b",
        ),
        (
            "method: agglomerative\nlinkage: single\nmatrix: ",
            "{A: [0], B: [9, 0], C: [3, 7, 0]}",
            "\nFrom To Distance\nA B 9\nA C 3\nB C 7",
        ),
    ],
)
def test_other_keys(head, clean, typed, tmp_path):
    assert answer(head + typed, tmp_path) == answer(head + clean, tmp_path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"method: dbscan\n{POINTS}eps: 2·5\nmin_points: 2", "decimals with a point"),
        (f"method: dbscan\n{POINTS}eps = 2, min_points = 2", "runs into another key"),
        ("method: confusion\nactual: Y N\npredicted: Yes No", "no label in common"),
    ],
)
def test_other_keys_refused(text, message, tmp_path):
    with pytest.raises(Refusal) as refusal:
        answer(text, tmp_path)
    assert message in " ".join(str(refusal.value).split())


def test_a_method_that_runs_into_another_key():
    with pytest.raises(Refusal, match="runs into"):
        assert source_from_text("method: knn, k: 2").method


@pytest.mark.parametrize(
    "typed",
    [
        "  centroids:\n    2 10\n    6 6\n    1.5 3.5",
        "centroids: m1 = (2, 10), m2 = (6, 6), m3 = (1.5, 3.5)",
        "  distances:\n    Point C1 C2 C3\n    A2 5 4.24 3.16\n    A1 0 3.61 8.06",
    ],
)
def test_answers(typed):
    marks = marked("kmeans-a1-c2", f"Iteration 1:\n{typed}").marks
    assert [mark.verdict for mark in marks] == ["right"] * 6


@pytest.mark.parametrize("data", ["[[1, 2], [3, 4], [8, 9]]", "{A: [1, 2], B: [3, 4], C: [8, 9]}"])
def test_a_clean_problem_loads_no_readers_of_pasted_tables(data, tmp_path):
    (tmp_path / "p.yaml").write_text(f"method: kmeans\nk: 2\ndata: {data}")
    code = "import sys; from tutor import api; api.load(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", code, tmp_path / "p.yaml"]
    loaded = subprocess.check_output(command, text=True, cwd=Path(__file__).parents[2])
    assert "tutor.problem.tables.lists" in loaded.split()
    for name in ("pasted", "body", "repair", "lost_rows", "points", "targets", "lookup"):
        assert find_spec(f"tutor.problem.tables.{name}").name not in loaded.split()
