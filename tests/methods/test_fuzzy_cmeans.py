import re

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

from tests.support import marked, screen
from tutor import Refusal, solve

POINTS = [[1, 3], [2, 5], [4, 8], [7, 9]]
SHARES = [[0.8, 0.2], [0.7, 0.3], [0.2, 0.8], [0.1, 0.9]]


def problem(data=POINTS, **keys):
    return {"method": "fuzzy-cmeans", "data": data, **keys}


def textbook_memberships(points, centroids, m):
    d = cdist(points, centroids)
    return 1 / ((d[:, :, None] / d[:, None, :]) ** (2 / (m - 1))).sum(axis=2)


def test_the_published_example_is_worked_with_its_numbers():
    text = screen("fuzzy-cmeans-four-points")
    assert "x1 of M1 = (0.64·1 + 0.49·2 + 0.04·4 + 0.01·7)/1.18 = 1.85/1.18 = 1.57" in text
    assert "u₁(P1) = 1/((1.19/1.19)² + (1.19/6.79)²) = 1/(1 + 0.0309) = 0.97" in text
    assert "So M1 = (1.57, 4.05) and M2 = (5.35, 8.22)." in text


@pytest.mark.parametrize("m", [1.5, 2, 3])
def test_from_centroids_an_iteration_is_memberships_then_centroids(m):
    start = [[0, 0], [5, 5], [9, 7]]
    answer = solve(problem(centroids=start, fuzziness=m, iterations=1)).answer
    shares = textbook_memberships(POINTS, start, m)
    means = [np.average(POINTS, axis=0, weights=u**m) for u in shares.T]
    np.testing.assert_allclose(answer["memberships"], shares)
    np.testing.assert_allclose(answer["centroids"], means)


@pytest.mark.parametrize("seed", range(6))
def test_it_settles_at_a_minimum_of_the_objective(seed):
    points = np.random.default_rng(seed).normal(size=(12, 2)) + np.repeat([[0], [4]], 6, axis=0)
    m = [1.5, 2, 3][seed % 3]

    def objective(flat):
        at = flat.reshape(2, 2)
        return (textbook_memberships(points, at, m) ** m * cdist(points, at) ** 2).sum()

    answer = solve(problem(points, k=2, fuzziness=m)).answer
    found = np.ravel(answer["centroids"])
    assert answer["converged"]
    np.testing.assert_allclose(minimize(objective, found + 0.1).x, found, atol=1e-3)


def test_late_iterations_are_one_row_each():
    text = screen(problem(memberships=SHARES))
    assert "── Iteration 2 " in text
    assert "── Iterations 3 to " in text


def test_a_tolerance_says_when_to_stop():
    solution = solve("fuzzy-cmeans-to-tolerance")
    assert (solution.answer["iterations"], solution.answer["converged"]) == (3, True)
    assert "largest change = |0.0250 − 0.123| = 0.098" in str(solution)


@pytest.mark.parametrize(
    "keys",
    [
        {"memberships": np.transpose(SHARES)},
        {"memberships": dict(reversed(list(zip(["P1", "P2", "P3", "P4"], SHARES))))},
        {"memberships": dict(zip("ABCD", SHARES))},
        {"memberships": SHARES, "metric": "squared-euclidean"},
    ],
)
def test_other_ways_to_write_the_same_problem(keys):
    answer = solve(problem(iterations=1, **keys)).answer
    expected = solve("fuzzy-cmeans-four-points").answer
    np.testing.assert_allclose(answer["memberships"], expected["memberships"])


def test_a_point_on_a_centroid_belongs_to_it_and_one_halfway_is_a_tie():
    solution = solve(problem([0, 2, 4], centroids=[0, 4], iterations=1))
    assert solution.answer["memberships"] == [[1, 0], [0.5, 0.5], [0, 1]]
    assert "0 lies on a centroid" in str(solution)
    assert solution.ties[0].startswith(
        "Tie: 2 has the membership 0.5 of both cluster 1 and cluster 2."
    )


@pytest.mark.parametrize(
    "keys",
    [
        problem([3, 3, 3], k=2),
        problem([5, 6], k=1),
        problem(k=4),
        problem(k=2, fuzziness=1.0001),
        problem(k=2, fuzziness=50),
        problem([1, 1, 2], centroids=[1, 2, 9]),
        problem([1e40, 2e40, 9e40], k=2),
        problem([1e-40, 2e-40, 9e-40], k=2),
    ],
)
def test_degenerate_data_keeps_memberships_that_add_up_to_1(keys):
    solution = solve(keys)
    np.testing.assert_allclose(np.sum(solution.answer["memberships"], axis=1), 1)
    assert "undefined" not in str(solution)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"memberships": SHARES[:3]}, "a row for each of the 4 points"),
        ({"memberships": [[0.8, 0.3], *SHARES[1:]]}, "of P1 add up to 1.1"),
        ({"memberships": [[1.2, -0.2], *SHARES[1:]]}, "outside 0 to 1"),
        ({"memberships": [[1, 0]] * 4}, "no point has a share in cluster 2"),
        ({"memberships": dict(zip(["P4", "P3", "P22", "P1"], SHARES))}, "no row for P2"),
        ({"memberships": SHARES, "k": 3}, "k is 3"),
        ({"memberships": SHARES, "centroids": POINTS[:2]}, "two ways to start"),
        ({"k": 2, "fuzziness": 1}, "more than 1"),
    ],
)
def test_refusals(keys, cause):
    with pytest.raises(Refusal) as refused:
        solve(problem(**keys))
    assert cause in " ".join(refused.value.faults[0][:2])


@pytest.mark.parametrize(
    ("answers", "slip"),
    [
        ("centroids: [[2.056, 4.667]]", "memberships not raised to m"),
        ("centroids: [[0.4625, 1.195]]", "divided by the number of points"),
        ("centroids: [[1.028, 2.656]]", "divided by the memberships' sum"),
        ("centroids: [[1.85, 4.78]]", "sum not divided"),
        ("memberships: {P1: [0.85, 0.15]}", "ratio not squared"),
        ("memberships: {P1: [1.031, 33.3]}", "reciprocal forgotten"),
        ("{centroids: [[1.57, 4.05]], memberships: {P1: [0.030, 0.970]}}", "ratio upside down"),
    ],
)
def test_slips_are_named(answers, slip):
    marking = marked("fuzzy-cmeans-four-points", f"iteration 1:\n  {answers}")
    assert {mark.slip for mark in marking.wrong} == {slip}


def test_the_count_of_iterations_can_be_answered():
    name = "fuzzy-cmeans-to-tolerance"
    assert not marked(name, "answer: {iterations: 3, converged: yes}").wrong
    assert marked(name, "answer: {iterations: 5}").wrong


@pytest.mark.parametrize("metric", ["euclidean", "squared-euclidean"])
@pytest.mark.parametrize("iterations", [1, 14])
@pytest.mark.parametrize("start", [{"memberships": SHARES}, {"centroids": [[0, 0], [5, 5]]}])
def test_the_objective_is_that_of_the_answer(start, iterations, metric):
    answer = solve(problem(**start, fuzziness=3, iterations=iterations, metric=metric)).answer
    terms = np.power(answer["memberships"], 3) * cdist(POINTS, answer["centroids"]) ** 2
    assert answer["objective"] == pytest.approx(terms.sum())


@pytest.mark.parametrize(
    ("value", "slip"),
    [(15.48, "old centroids in the objective"), (17.10, "hard clusters in the objective")],
)
def test_slips_in_the_objective_are_named(value, slip):
    marking = marked("fuzzy-cmeans-objective", {"objective": value})
    assert [mark.slip for mark in marking.wrong] == [slip]


def test_memberships_may_be_listed_by_the_values_of_the_points():
    by_value = problem([1, 3, 8], memberships={8: [0, 1], 1: [1, 0], 3: [0.9, 0.1]})
    assert solve(by_value).answer["clusters"] == [["P1", "P2"], ["P3"]]


def test_a_small_feature_keeps_its_mean_beside_a_huge_one():
    keys = problem([[1e18, 20], [1e18, 22]], k=1, iterations=1)
    assert solve(keys).answer["centroids"] == [[1e18, 21]]


def test_the_answer_tells_close_centroids_apart_and_gives_its_units():
    close = problem([51.5001, 51.5003, 51.5011, 51.5013], k=2)
    assert len(set(re.findall(r"with centroid ([\d.]+)", screen(close)))) == 2
    assert "in scaled units" in screen(close | {"scale": "minmax"})


def test_a_square_table_is_read_by_cluster_if_only_its_columns_add_up_to_1():
    by_point = np.array([[0.9, 0.1], [0.4, 0.6]])
    down, across = (
        solve(problem([1, 5], memberships=u, iterations=1)) for u in (by_point, by_point.T)
    )
    assert down.answer == across.answer


@pytest.mark.parametrize(
    ("data", "memberships"),
    [
        ("A(1,1), B(2,1), C(8,8)", "C(0,1), A(1,0), B(.9,.1)"),
        ("A(1,1), B(2,1), C(8,8)", "u(C) = (0,1), u(A) = (1,0), u(B) = (.9,.1)"),
        ("A(1,1), B(2,1), C(8,8)", "C: 0, 1\nA: 1, 0\nB: .9, .1"),
        ("A(1,1), B(2,1), C(8,8)", "   C A B\nc1 0 1 .9\nc2 1 0 .1"),
        ("(1,1), (2,1), (8,8)", {3: [0, 1], 1: [1, 0], 2: [0.9, 0.1]}),
        ("(1,1), (2,1), (8,8)", {"(8,8)": [0, 1], "(1, 1)": [1, 0], "(2,1)": [0.9, 0.1]}),
        ("-1, 2.5, 8", {8: [0, 1], -1: [1, 0], "2.50": [0.9, 0.1]}),
    ],
)
def test_named_memberships_may_come_in_any_order(data, memberships):
    in_order = problem(data, memberships=[[1, 0], [0.9, 0.1], [0, 1]], iterations=1)
    assert solve(in_order | {"memberships": memberships}).answer == solve(in_order).answer


def test_taking_the_smallest_membership_is_named():
    keys = problem([0, 1, 10, 11, 20, 21], centroids=[2, 9, 18], iterations=1)
    chosen = np.argmin(solve(keys).answer["memberships"], axis=1)
    smallest = [[f"P{row + 1}" for row in np.flatnonzero(chosen == j)] for j in range(3)]
    marking = marked(keys, {"answer": {"clusters": smallest}})
    assert {mark.slip for mark in marking.wrong} == {"smallest membership"}


def test_a_row_may_name_its_clusters_in_another_order():
    start = {"method": "fuzzy-cmeans", "data": "A(1), B(2), C(9)", "iterations": 1}
    named = {"A": {"C1": 0.8, "C2": 0.2}, "B": {"C2": 0.3, "C1": 0.7}, "C": {"c2": 0.9, "c1": 0.1}}
    plain = solve(start, memberships=[[0.8, 0.2], [0.7, 0.3], [0.1, 0.9]])
    assert solve(start, memberships=named).answer == plain.answer


def test_names_that_may_be_rows_or_values_are_refused():
    shares = {1: [0.8, 0.2], 2: [0.7, 0.3], 3: [0.1, 0.9]}
    with pytest.raises(Refusal, match="may number the rows"):
        solve("fuzzy-cmeans", data=[3, 1, 2], memberships=shares)
