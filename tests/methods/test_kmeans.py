import re
from random import Random

import numpy as np
import pytest
from sklearn.cluster import KMeans

from tests.support import load, marked, screen
from tutor import api
from tutor.marking.engine.runs import Runs
from tutor.methods.clustering.kmeans.state import State, run, spread_rows
from tutor.problem.refusal import Refusal
from tutor.toolkit.metrics import measure


def solved(**keys):
    return api.solve({"method": "kmeans", **keys})


def values(solution, step):
    found = next(s for s in solution.steps if s["key"] == step)
    return {key: value for inner in found["steps"] for key, value in inner["values"].items()}


def test_each_iteration_of_the_eight_points():
    solution = api.solve("kmeans-a1-c2")
    assert values(solution, "iteration 1")["centroids"] == [[2, 10], [6, 6], [1.5, 3.5]]
    assert values(solution, "iteration 2")["moved"] == ["C2"]
    assert values(solution, "iteration 3")["centroids"][0] == pytest.approx([11 / 3, 9])
    assert solution.answer["clusters"] == [["A1", "B1", "C2"], ["A3", "B2", "B3"], ["A2", "C1"]]
    assert solution.answer["iterations"] == 4
    assert solution.answer["sse"] == pytest.approx(43 / 3)


def test_an_iteration_as_it_is_shown():
    text = screen("kmeans-a1-c2")
    assert "C2 (4, 9) 2.24 ◂ 3.61 6.04 2 1 moved" in " ".join(text.split())
    assert "M1 = ((2 + 4)/2, (10 + 9)/2) = (3, 9.5)" in text
    assert "C2 moved, so another iteration is needed." in text


def test_a_tie_is_announced_and_goes_to_the_lower_number():
    assert api.solve("kmeans-six-points").ties == [
        "Tie: P4 (3, 2) is √2 from both M1 and M2. It goes to M1, the lower number; "
        "M2 is equally valid."
    ]


def test_values_equal_on_paper_tie():
    solution = solved(data=[0.1, 0.2, 0.3], centroids=[0.1, 0.3], iterations=1)
    assert solution.ties
    assert solution.answer["clusters"] == [["P1", "P2"], ["P3"]]


def test_a_tied_point_can_stay_where_it_is():
    keys = {"data": [0, 2, 4, 6, 8, -2], "clusters": [[0, -2], [2, 4, 6, 8]], "iterations": 1}
    assert "P2" in solved(**keys).answer["clusters"][0]
    assert "P2" in solved(**keys, ties="stay").answer["clusters"][1]


def test_an_empty_cluster_keeps_its_centroid_or_moves():
    keys = {"data": [1, 2, 9], "centroids": [2, 100]}
    assert solved(**keys).answer["centroids"] == [[4], [100]]
    assert solved(**keys, empty="farthest").answer["centroids"] == [[1.5], [9]]


@pytest.mark.parametrize("start", ["random", "kmeans++"])
def test_a_drawn_start_follows_the_seed(start):
    data = np.random.default_rng(0).normal(size=(30, 2))
    runs = [solved(data=data, k=5, centroids=start, seed=seed).answer for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("size", [12, 3000])
def test_it_agrees_with_scikit_learn(seed, size):
    data = np.random.default_rng(seed).normal(size=(size, 1 + seed % 4)) + 50 * seed
    oracle = KMeans(3, init=data[:3], n_init=1, tol=0).fit(data)
    answer = solved(data=data, k=3).answer
    assert answer["sse"] == pytest.approx(oracle.inertia_)
    assert np.allclose(answer["centroids"], oracle.cluster_centers_)


@pytest.mark.parametrize("data", [[3, 3, 3], [1e40, 2e40, 9e40], [1e-40, 2e-40, 9e-40]])
def test_degenerate_data_has_an_answer(data):
    assert solved(data=data, k=len(data)).answer["sse"] == 0


@pytest.mark.parametrize("start", [{}, *({"centroids": "random", "seed": n} for n in range(8))])
def test_no_two_centroids_start_at_one_place(start):
    assert all(solved(data=[5, 5, 5, 5, 1, 9], k=3, **start).answer["clusters"])


def test_more_clusters_than_points_is_refused():
    with pytest.raises(Refusal, match="only 2 points"):
        solved(data=[1, 2], k=3)


def test_an_sse_added_from_rounded_parts_is_right():
    assert not marked("kmeans-a1-c2", "answer: {sse: 14.34}").wrong
    assert marked("kmeans-a1-c2", "answer: {sse: 14.35}").wrong


@pytest.mark.parametrize("name", ["kmeans-a1-c2", "kmeans-nine-numbers"])
def test_the_running_sums_agree_with_the_formulas(name):
    statements = Runs(load(name)).usual.statements.values()
    tuned = [each for each, *_ in statements if each.tuned is not None]
    assert len(tuned) == 3
    assert all(np.allclose(each.tuned, each.expr.filling(each.dims)) for each in tuned)


def test_the_worked_error_holds_as_printed():
    assert "(2 − 11/3)² + (10 − 9)² = 3.78" in screen("kmeans-a1-c2")


def test_the_answer_says_how_it_counts_and_in_what_units():
    problem = {"method": "kmeans", "data": [1, 2, 8, 9], "centroids": [1, 9]}
    assert "2 iterations, the last of which changes nothing" in screen(problem)
    assert "1 iteration, and one to confirm it" in screen({**problem, "count_last": False})
    assert "in scaled units" in screen({**problem, "scale": "minmax"})


CLOSE = 51.5 + np.array([[1, 2], [2, 3], [4, 1], [41, 32], [42, 34], [44, 33]]) / 100_000


@pytest.mark.parametrize("features", [2, 14])
def test_two_centroids_that_differ_never_print_alike(features):
    problem = {"method": "kmeans", "data": np.tile(CLOSE, features // 2), "centroids": "P1, P4"}
    text = " ".join(screen(problem, 400).split())
    for pattern in (r"M[12] = \(\([^=]*= (\([^)]*\))", r"with centroid (\([^)]*\))"):
        first, second = re.findall(pattern, text)
        assert first != second


def test_two_scaled_first_centroids_never_print_alike():
    problem = {"method": "kmeans", "data": [0, 5001, 5003, 9000], "centroids": [5001, 5003]}
    text = screen({**problem, "scale": "minmax"})
    assert "M1 = 0.5557" in text and "M2 = 0.5559" in text


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_iterations_that_are_left_out_end_as_those_that_are_shown(metric):
    problem = {"method": "kmeans", "k": 4, "metric": metric}
    problem["data"] = np.random.default_rng(3).integers(1, 40, size=(1200, 2))
    brief, whole = api.solve(problem).answer, api.solve(problem, rows=1200).answer
    assert brief["iterations"] == whole["iterations"] > 4
    assert brief["clusters"] == whole["clusters"]


@pytest.mark.parametrize("size", [9, 1500])
def test_a_restart_ends_where_the_solver_does(size):
    data = np.random.default_rng(size).integers(9, size=(size, 2))
    exercise = load({"method": "kmeans", "data": data, "centroids": data[:3] + 0.25})
    state = run(exercise.problem.space, data[:3] + 0.25)
    answer = exercise.work().answer
    assert state.iterations == answer["iterations"]
    assert np.allclose(state.centroids, answer["centroids"])


@pytest.mark.parametrize(
    ("answers", "slip"),
    [
        ("iteration 1: {centroids: [[2, 10], [30, 30], [3, 7]]}", "sum not divided"),
        ("iteration 2: {distances: {A2: [5, 4.24, 3.16], A3: [8.49, 5, 7.28]}}", "stale centroids"),
        ("answer: {sse: 1.79}", "SSE averaged"),
    ],
)
def test_slips_are_named(answers, slip):
    assert {mark.slip for mark in marked("kmeans-a1-c2", answers).wrong} == {slip}


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "mahalanobis"])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_the_margins_leave_out_most_points_but_none_that_moves(metric, offset):
    data = np.random.default_rng(0).normal(size=(600, 3)) + offset
    space = load({"method": "kmeans", "data": data, "k": 5, "metric": metric}).problem.space
    state, looked_at = State(space, data[:5]), []
    for _ in range(40):
        rows, nearest = state.nearest()
        state.reassign(rows, nearest.argmax(axis=1))
        table = measure(space.metric, data, state.centroids)
        assert (state.clusters == table.argmin(axis=1)).all()
        state.move(state.means())
        looked_at.append(len(rows))
    assert looked_at[5] > 0 == looked_at[-1]
    assert max(looked_at[1:]) < 200


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("ties", ["first", "stay"])
def test_a_tie_in_an_iteration_that_is_left_out_is_announced(ties, metric):
    keys = {"centroids": [0, 1], "ties": ties, "metric": metric}
    shown, left_out = (solved(data=[*range(8)] * n, **keys) for n in (1, 30))
    assert left_out.answer["centroids"] == shown.answer["centroids"]
    assert shown.ties[-1].startswith("Tie: 3 is 2 from both")
    assert shown.ties[-1] in left_out.ties


def test_a_small_feature_keeps_its_mean_beside_a_huge_one():
    data = [[1.7e18, 20], [1.7e18, 22], [1.8e18, 30], [1.8e18, 31]]
    assert solved(data=data, centroids="P1, P3").answer["centroids"] == [
        [1.7e18, 21],
        [1.8e18, 30.5],
    ]


def test_a_mean_that_is_0_on_paper_is_0():
    assert solved(data=[0.1, 0.2, -0.3], k=1).answer["centroids"] == [[0]]


def test_the_hint_counts_iterations_as_the_problem_does():
    problem = {"method": "kmeans", "data": [1, 2, 8, 9], "centroids": [1, 9], "count_last": False}
    (count,) = [
        r.entry for r in Runs(load(problem)).usual.records if r.entry.answer == "iterations"
    ]
    assert count.value == 1
    assert "but not the last" in str(count.rule)


def test_a_far_point_does_not_blur_the_margins_of_the_rest():
    crowd = np.random.default_rng(0).normal(size=(400, 2))
    data = np.vstack([[1e8, 1e8], crowd])
    oracle = KMeans(3, init=crowd[:3], n_init=1, tol=0).fit(crowd)
    assert np.allclose(solved(data=data, k=4).answer["centroids"][1:], oracle.cluster_centers_)


@pytest.mark.parametrize("seed", range(5))
def test_kmeans_plus_plus_never_draws_a_place_twice(seed):
    points = np.repeat([[0.0], [1], [100]], 5, axis=0)
    assert {*points[spread_rows(points, 3, Random(seed)), 0]} == {0, 1, 100}


def test_the_final_centroids_follow_from_a_students_final_clusters():
    problem = {"method": "kmeans", "data": [1, 2, 6, 9], "centroids": [1, 9]}
    answers = "answer: {clusters: [[1, 2, 6], [9]], centroids: [3, 9], sse: 14}"
    assert [mark.at.split("/")[1] for mark in marked(problem, answers).wrong] == ["clusters"]
