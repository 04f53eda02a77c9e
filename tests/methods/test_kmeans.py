import numpy as np
import pytest
from sklearn.cluster import KMeans

from tests.support import marked, screen
from tutor import api
from tutor.problem.refusal import Refusal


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


def test_the_worked_error_holds_as_printed():
    assert "(2 − 11/3)² + (10 − 9)² = 3.78" in screen("kmeans-a1-c2")


def test_the_answer_says_how_it_counts_and_in_what_units():
    problem = {"method": "kmeans", "data": [1, 2, 8, 9], "centroids": [1, 9]}
    assert "2 iterations, the last of which changes nothing" in screen(problem)
    assert "1 iteration, and one to confirm it" in screen({**problem, "count_last": False})
    assert "in scaled units" in screen({**problem, "scale": "minmax"})
