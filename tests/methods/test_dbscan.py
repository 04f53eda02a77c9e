import numpy as np
import pytest
from sklearn.cluster import DBSCAN

import tutor
from tests.support import marked, screen

LINE = "dbscan-1d-boundary-sklearn"
PLANE = "dbscan-two-clusters"


def problem(eps, min_points, **keys):
    return {"method": "dbscan", "eps": eps, "min_points": min_points, **keys}


def names(rows):
    return [f"P{row + 1}" for row in rows]


def test_the_tables_of_neighbours_kinds_and_growth():
    rows = [" ".join(line.split()) for line in screen(PLANE).splitlines()]
    assert "C A, B, C, D 4 ◂ core" in rows
    assert "E D border" in rows and "J none noise" in rows
    assert "A B, C B, C" in rows and "C D D" in rows
    assert "No core point is left to visit, so cluster 1 is {A, B, C, D, E}." in rows


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize(("size", "side"), [(12, 7), (30, 12), (60, 18), (500, 50)])
def test_agrees_with_scikit_learn(metric, size, side):
    points = np.random.default_rng(size).integers(0, side, size=(size, 2))
    fit = DBSCAN(2, min_samples=4, metric=metric, algorithm="kd_tree").fit(points)
    answer = tutor.solve(problem(2, 4, data=points, metric=metric)).answer
    labels = fit.labels_
    assert answer["core"] == names(fit.core_sample_indices_)
    assert answer["noise"] == names(np.flatnonzero(labels < 0))
    assert answer["clusters"] == [
        names(np.flatnonzero(labels == n)) for n in range(max(labels) + 1)
    ]


def test_a_distance_equal_to_eps_on_paper_counts():
    keys = problem(0.1, 3, data=[0.2, 0.3, 0.4])
    assert tutor.solve(keys).answer["core"] == ["P2"]
    assert tutor.solve({**keys, "include_eps": False}).answer["noise"] == ["P1", "P2", "P3"]


def test_with_no_core_point_there_is_no_cluster():
    solution = tutor.solve(LINE, settings=["count_self=false"])
    assert solution.answer["clusters"] == [] and len(solution.answer["noise"]) == 7
    assert "every point is noise" in screen(LINE, settings=["count_self=false"])


def test_similarities_at_or_above_eps_are_neighbours():
    alike = {"a": [1, 0.8, 0.2], "b": [0.8, 1, 0.5], "c": [0.2, 0.5, 1]}
    assert tutor.solve(problem(0.8, 2, similarity=alike)).answer["clusters"] == [["a", "b"]]


@pytest.mark.parametrize(("data", "least"), [([[3, 3]] * 2, 1), ([[1, 1]] * 4, 4)])
def test_duplicates(data, least):
    assert tutor.solve(problem(0, least, data=data)).answer["clusters"] == [names(range(len(data)))]


def test_a_shared_border_point_may_join_either_cluster():
    solution = tutor.solve("dbscan-shared-border")
    assert "P5" in solution.answer["clusters"][0] and "cluster 2 is equally" in solution.ties[0]
    assert not marked("dbscan-shared-border", "clusters: [[1, 2, 3, 4], [7, 10, 11, 12, 13]]").wrong


@pytest.mark.parametrize("neighbours", ["{3: [2, 3, 4]}", "{3: [2, 4]}", "{P3: [P2, P4]}"])
def test_a_neighbourhood_may_be_listed_with_or_without_the_point(neighbours):
    assert [m.verdict for m in marked(LINE, f"neighbours: {neighbours}").marks] == ["right"]


def test_a_wrong_distance_is_carried():
    marking = marked(LINE, "distances: {6: [6, 4, 3, 1]}\ncore: [3, 4]\nclusters: [[2, 3, 4, 6]]")
    assert [mark.verdict for mark in marking.marks[3:]] == ["wrong", "carried", "carried"]


@pytest.mark.parametrize(
    ("given", "answers", "slip"),
    [
        (problem(1, 2, data=[1, 2, 5], count_self=False), "core: [1, 2]", "point itself counted"),
        (problem(2.5, 3, data=[1, 2, 3, 5, 20, 21, 22]), "counts: {1: 3}\ncore: [3]", "more than"),
        (PLANE, "noise: [E, I, J]", "border point called noise"),
        (problem(1, 3, data=[1, 2, 3, 8, 9]), "border: [1, 3, 8, 9]", "border point without"),
        (PLANE, "clusters: [[A, B, C, D], [F, G, H]]", "border point"),
        (
            problem(2, 4, data=[1, 1.5, 2, 3, 5, 7]),
            "core: [1, 1.5, 2, 3]\nclusters: [[1, 1.5, 2, 3, 5, 7]]",
            "cluster grown from a border point",
        ),
    ],
)
def test_slips_are_named(given, answers, slip):
    assert marked(given, answers).wrong[0].slip.startswith(slip)


def test_a_negative_radius_is_refused():
    with pytest.raises(tutor.Refusal, match="negative"):
        tutor.solve(problem(-1, 2, data=[1, 2]))


def test_known_classes_are_scored():
    data = [[1, "x"], [2, "x"], [8, "y"], [9, "y"]]
    keys = problem(1, 2, data=data, columns=["v", "kind"], target="kind")
    assert tutor.solve(keys).answer["rand"] == 1


def test_a_distance_just_past_eps_is_told_from_it():
    assert "1.414" in screen(problem(1.41, 2, data=[[0, 0], [1, 1], [5, 5]]))


def test_eps_may_be_a_surd():
    assert "ε = √10 " in screen(problem("sqrt(10)", 2, data=[[0, 0], [1, 3], [9, 9]]))


def test_noise_as_a_cluster_is_named():
    (mark,) = marked(PLANE, "clusters: [[A, B, C, D, E], [F, G, H, I], [J]]").wrong
    assert mark.slip == "noise made a cluster"
