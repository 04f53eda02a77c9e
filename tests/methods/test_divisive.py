from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import KMeans

import tutor
from tests.support import marked, screen

DIANA = "divisive-diana-kaufman-rousseeuw"
SPLITS = ["kmeans", "diana", "mst"]
SQUARE = {"A": [0, 0], "B": [1, 0], "C": [1, 1], "D": [0, 1]}


def problem(split, **keys):
    return {"method": "divisive", "split": split, **keys}


def clusters(split, **keys):
    found = tutor.solve(problem(split, **keys)).answer["clusters"]
    return sorted([int(name[1:]) - 1 for name in names] for names in found)


def plain_diana(table, k):
    groups = [list(range(len(table)))]
    while len(groups) < k:
        rest, splinter = max(groups, key=lambda g: table[np.ix_(g, g)].max()), []
        while len(rest) > 1:
            gain = table[np.ix_(rest, rest)].sum(axis=1) / (len(rest) - 1)
            gain -= table[np.ix_(rest, splinter)].mean(axis=1) if splinter else 0
            if gain.max() <= 0:
                break
            splinter.append(rest.pop(gain.argmax()))
        groups.append(sorted(splinter))
    return sorted(groups)


def test_diana_shows_the_published_tables():
    text = screen(DIANA)
    assert "r(a) = (2 + 6 + 10 + 9)/4 = 6.75" in text
    assert "b 7.33 2 5.33 ◂" in " ".join(text.split())
    assert "c 4.5 5.5 −1.0" in " ".join(text.split())
    assert "diameter({c, d, e}) = d(c, e) = 5" in text
    assert tutor.solve(DIANA).answer["splits"] == [
        [["a", "b"], ["c", "d", "e"]],
        [["c"], ["d", "e"]],
    ]


def test_bisecting_shows_the_sse_and_the_iterations():
    text = screen("divisive-kmeans", 200)
    assert "M({50, 52, 53}) = (50 + 52 + 53)/3 = 51.67" in text
    assert "{1, 2, 4, 20, 21, 23}   550.83 ◂" in text
    assert "M1 = 1 and M2 = 23" in text and text.count("Iteration 2") == 2


def test_the_spanning_tree_is_listed_and_cut():
    text = screen("divisive-mst")
    assert "2   P3–P6     0.10" in text
    assert "The longest edge left is P3–P4, at 0.16." in text


@pytest.mark.parametrize(("size", "k"), [(6, 3), (12, 7), (400, 12)])
def test_against_independent_solutions(size, k):
    points = np.random.default_rng(size).normal(size=(size, 2))
    table = squareform(pdist(points))
    assert clusters("diana", data=points, k=k) == plain_diana(table, k)
    labels = fcluster(linkage(points, "single"), k, "maxclust")
    single = sorted(np.flatnonzero(labels == n).tolist() for n in set(labels))
    assert clusters("mst", data=points, k=k) == single
    groups = [np.arange(size)]
    while len(groups) < k:
        rows = groups.pop(np.argmax([points[g].var(axis=0).sum() * len(g) for g in groups]))
        ends = list(max(combinations(rows, 2), key=table.__getitem__))
        sides = KMeans(2, init=points[ends], n_init=1, tol=0).fit_predict(points[rows])
        groups += [rows[sides == 0], rows[sides == 1]]
    assert clusters("kmeans", data=points, k=k) == sorted(rows.tolist() for rows in groups)


def test_diana_keeps_its_digits_after_a_far_outlier_leaves():
    points = np.vstack([np.random.default_rng(1).normal(size=(200, 1)), [[1e17]]])
    assert clusters("diana", data=points, k=5) == plain_diana(squareform(pdist(points)), 5)


@pytest.mark.parametrize("split", ["diana", "mst"])
def test_similarities_split_as_their_distances_do(split):
    table = squareform(pdist(np.random.default_rng(2).random((9, 2)))) / 2
    assert clusters(split, similarity=1 - table, k=4) == clusters(split, matrix=table, k=4)


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("data", [[[1, 1]] * 4, [[1e-40, 0], [3e-40, 0], [1e40, 0]]])
def test_without_k_every_point_ends_alone(split, data):
    assert clusters(split, data=data) == [[n] for n in range(len(data))]
    assert "undefined" not in screen(problem(split, data=data))


@pytest.mark.parametrize("split", SPLITS)
def test_ties_are_announced_and_either_side_is_right(split):
    square = problem(split, data=SQUARE, k=2)
    assert tutor.solve(square).ties
    parts = "[[A, B, D], [C]]" if split != "diana" else "[[B, C], [A, D]]"
    assert not marked(square, f"split 1: {{parts: {parts}}}").wrong


@pytest.mark.parametrize(
    "edges", ["[B-C, C-D, D-A]", "[[C, B], [A, D], [A, B]]", "[A B, C D, B C]"]
)
def test_any_minimum_spanning_tree_is_right(edges):
    assert not marked(problem("mst", data=SQUARE, k=2), f"edges: {edges}").wrong


def test_a_wrong_tree_is_carried():
    line = problem("mst", data={"A": [0], "B": [1], "C": [3], "D": [7]}, k=2)
    marking = marked(line, "edges: [A-D, B-C, C-D]\nsplit 1: {parts: [[A], [B, C, D]]}")
    assert [mark.verdict for mark in marking.marks] == ["wrong", "carried"]


def test_a_wrong_split_is_carried():
    answers = "split 1: {parts: [[a, b, c], [d, e]]}\nsplit 2: {parts: [[a, b], [c]]}"
    assert [mark.verdict for mark in marked(DIANA, answers).marks] == ["wrong", "carried"]


@pytest.mark.parametrize(
    ("given", "answers", "slip"),
    [
        (DIANA, "split 1: {means: {a: 5.4}}", "point counted in its own mean"),
        (DIANA, "split 1: {means: {a: 27}}", "sum not divided"),
        (DIANA, "split 1: {round 2: {to splinter: {c: 11}}}", "sum not divided"),
        (DIANA, "split 1: {round 1: {differences: {b: -5.33}}}", "difference reversed"),
        (DIANA, "split 1: {splinter: c}", "best-placed point moved"),
        (DIANA, "split 2: {cluster: [a, b]}", "tightest cluster split"),
        ("divisive-mst", "split 1: {parts: [[P6], [P1, P2, P3, P4, P5]]}", "shortest edge cut"),
        ("divisive-kmeans", "split 2: {sse: {50 52 53: 3.33}}", "unsquared SSE"),
        ("divisive-kmeans", "split 2: {sse: {50 52 53: 1.56}}", "SSE averaged"),
        ("divisive-kmeans", "split 1: {iteration 1: {centroids: [71, 155]}}", "sum not divided"),
        (
            problem("diana", data=[1, 2, 4, 50, 60], k=3),
            "split 2: {cluster: [1, 2, 4]}",
            "most points split first",
        ),
    ],
)
def test_slips_are_named(given, answers, slip):
    assert marked(given, answers).wrong[0].slip == slip


def test_a_matrix_has_no_means():
    with pytest.raises(tutor.Refusal, match="split: diana"):
        tutor.solve(DIANA, settings=["split=kmeans"])


def test_known_classes_are_scored():
    data = [[1, "x"], [2, "x"], [8, "y"], [10, "y"]]
    keys = problem("kmeans", data=data, columns=["v", "kind"], target="kind")
    assert tutor.solve(keys).answer["rand"] == 1


def test_repeated_points_are_interchangeable():
    repeats = problem("kmeans", data=[1, 1, 1, 5], k=3)
    assert not marked(repeats, "clusters: [[1, 1], [1], [5]]").wrong
    assert "more than one pair" not in screen(repeats)


@pytest.mark.parametrize("split", SPLITS)
def test_splits_that_are_left_out_go_as_those_that_are_shown(split):
    given = problem(split, data=np.random.default_rng(4).integers(12, size=(60, 2)))
    assert tutor.solve(given).answer == tutor.solve(given, rows=60).answer


def test_a_point_as_near_to_the_rest_as_to_the_splinter_group_stays():
    assert clusters("diana", data=[1, 2, 3], k=2) == [[0], [1, 2]]


def test_of_equal_edges_the_one_with_the_earliest_point_is_removed():
    # The edges P1–P4 and P2–P3 are both 5 long.
    assert clusters("mst", data=[0, 6, 11, 5], k=2) == [[0], [1, 2, 3]]
