import numpy as np
import pytest
from sklearn.metrics import silhouette_samples, silhouette_score

from tests.support import marked, screen
from tutor import Refusal, solve


def problem(data, clusters, **keys):
    return {"method": "silhouette", "data": data, "clusters": clusters, **keys}


def test_the_published_example_is_worked_point_by_point():
    text = screen("silhouette-tan")
    assert "b(P1) = (0.65 + 0.55)/2 = 0.6" in text
    assert "s(P3) = (0.675 − 0.3)/max(0.3, 0.675) = 0.375/0.675 = 0.56" in text
    assert "silhouette = (0.833 + 0.846 + 0.556 + 0.478)/4 = 0.68" in text


def test_a_misplaced_point_is_named():
    text = screen("silhouette-misplaced-point")
    assert "b(A) = min(7.5, 8.5) = 7.5" in text
    assert "C has s < 0" in text


@pytest.mark.parametrize("seed", range(20))
def test_every_point_agrees_with_scikit_learn(seed):
    chance = np.random.default_rng(seed)
    points = chance.integers(0, 6, (9, 2))
    labels = chance.permutation([0, 1, *chance.integers(0, 4, 7)])
    metric = ["euclidean", "manhattan"][seed % 2]
    keys = problem(points, labels, metric=metric)
    expected = silhouette_score(points, labels, metric=metric)
    assert solve(keys).answer["silhouette"] == pytest.approx(expected, abs=1e-7)
    each = [f"{s:.5f}" for s in silhouette_samples(points, labels, metric=metric)]
    assert not marked(keys, {"s": each}).wrong


def test_a_point_alone_scores_0_and_says_so():
    text = screen(problem([1, 2, 9], [[1, 2], [9]]))
    assert "9 is alone in its cluster, so by convention s = 0." in text
    assert "undefined" not in text


def test_points_that_all_coincide_score_0():
    assert solve(problem([3, 3, 3, 3], "a a b b")).answer == {"silhouette": 0}


def test_the_classes_are_scored_when_no_clusters_are_given():
    keys = {"method": "silhouette", "data": "x kind\n1 a\n2 a\n7 b\n9 b", "target": "kind"}
    assert solve(keys).answer == solve(problem([1, 2, 7, 9], [[1, 2], [7, 9]])).answer


@pytest.mark.parametrize(
    ("clusters", "cause"), [([[1, 2, 9]], "only one"), ([[1], [9]], "in no cluster")]
)
def test_refusals(clusters, cause):
    with pytest.raises(Refusal, match=cause):
        solve(problem([1, 2, 9], clusters))


@pytest.mark.parametrize(
    ("answers", "slip"),
    [
        ("a: {A: 2.333}", "the point counted in its own mean"),
        ("a: {A: 7}", "sum not divided"),
        ("b: {C: 2}", "nearest point for b"),
        ("b: {A: 8}", "all other clusters for b"),
        ("b: {A: 8.5}", "farthest cluster for b"),
        ("s: {A: -0.533}", "a and b swapped"),
        ("s: {A: 1.143}", "not divided by the larger"),
        ("s: {C: -1.2}", "not divided by the larger"),
    ],
)
def test_slips_are_named(answers, slip):
    assert [mark.slip for mark in marked("silhouette-misplaced-point", answers).wrong] == [slip]


def test_the_mean_of_the_clusters_means_is_named():
    points, labels = np.array([[1], [2], [6], [9], [10]]), np.array([0, 0, 0, 1, 1])
    each = silhouette_samples(points, labels)
    mean = (each[:3].mean() + each[3:].mean()) / 2
    marking = marked(problem(points, labels), {"answer": {"silhouette": f"{mean:.4f}"}})
    assert [mark.slip for mark in marking.wrong] == ["clusters' means averaged"]


def test_clusters_that_are_not_listed_are_counted():
    text = screen(problem([1, 2, 5, 6, 9], [[1, 2], [5, 6], [9]]), rows=2)
    assert "1 more cluster not shown." in text


def test_a_point_is_left_out_of_its_own_mean():
    assert "a(1) = (1 + 4)/2 = 2.5" in screen(problem([1, 2, 5, 9, 10], [[1, 2, 5], [9, 10]]))
