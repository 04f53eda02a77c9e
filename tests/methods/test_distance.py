import tracemalloc
from itertools import permutations

import numpy as np
import pytest
from scipy.spatial import distance as scipy
from sklearn.preprocessing import normalize

from tests.calculator import holds
from tests.support import checked, marked, screen
from tutor import api
from tutor.problem.refusal import Refusal
from tutor.render.spelling import plain
from tutor.toolkit import distances, pairs
from tutor.toolkit.bands import BAND
from tutor.toolkit.metrics import NAMES, Metric, measure
from tutor.working.expressions import Dim, Known


def problem(data, metric="euclidean", **keys):
    return {"method": "distance", "metric": metric, "data": data, **keys}


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("euclidean-2d", "d(P, Q) = √((4 − 3)² + (1 − 2)²) = √(1 + 1) = √2 = 1.41"),
        ("manhattan-3d", "d(x, y) = |3 − 1| + |6 − 0| + |9 − 1| = 2 + 6 + 8 = 16"),
        ("minkowski", "= (27 + 64)^(1/3) = 91^(1/3) = 4.50"),
        ("hamming", "between euclidean and manhattan is 7."),
        ("jaccard-scipy", "sim(A, B) = 1/3 = 0.33"),
        ("cosine-documents", "14/(√25·√9) = 0.93"),
        ("mahalanobis-five-people", "√28.46 = 5.33"),
        ("triangle-fails", "d(A, C) = 25, but going through B is shorter"),
    ],
)
def test_the_working_has_the_numbers_put_in(name, line):
    assert line in screen(f"distance-{name}")


@pytest.mark.parametrize("features", [2, 5])
@pytest.mark.parametrize(
    ("metric", "oracle"),
    [
        ("euclidean", scipy.euclidean),
        ("squared-euclidean", scipy.sqeuclidean),
        ("manhattan", scipy.cityblock),
        ("chebyshev", scipy.chebyshev),
        ("cosine", scipy.cosine),
        ("correlation", scipy.correlation),
    ],
)
def test_two_points_and_a_matrix_agree_with_scipy(metric, oracle, features):
    points = np.random.default_rng(1).normal(size=(4, features)).round(2)
    pair = api.solve(problem(points[:2].tolist(), metric), full=True, plots=True).answer
    assert pair["distance"] == pytest.approx(oracle(*points[:2]), abs=1e-12)
    matrix = api.solve(problem(points.tolist(), metric)).answer["matrix"]
    assert np.allclose(matrix, scipy.cdist(points, points, oracle))


@pytest.mark.parametrize("features", [2, 3, 6])
@pytest.mark.parametrize("name", NAMES)
def test_a_metrics_expression_agrees_with_its_kernel(name, features):
    chance, feature = np.random.default_rng(features), Dim([""] * features)
    metric = Metric(name, 2.5, chance.random(features), np.eye(features) + 0.5)
    for x, y in chance.normal(size=(20, 2, features)).round(1):
        if name in ("hamming", "jaccard", "matching"):
            x, y = np.array([x, y]) > -0.5
            x, y = np.append(x[1:], 1.0), 1.0 * y
        elif np.ptp(x) == 0 or np.ptp(y) == 0:
            continue
        expr = distances.define(metric, Known("x", x, feature), Known("y", y, feature)).expr
        assert expr.value == pytest.approx(measure(metric, x[None], y[None])[0, 0], abs=1e-12)
        assert holds(plain(distances.worked(metric, x, y)))


@pytest.mark.parametrize(
    ("metric", "features", "rule"),
    [
        (Metric(), 1, "d = |x − y|"),
        (Metric(), 2, "d = √((x₂ − x₁)² + (y₂ − y₁)²)"),
        (Metric(numbered=True), 2, "d = √((x₁ − y₁)² + (x₂ − y₂)²)"),
        (Metric(), 9, "d = √(Σ(xᵢ − yᵢ)²)"),
        (Metric("chebyshev"), 2, "d = max(|x₂ − x₁|, |y₂ − y₁|)"),
        (Metric("minkowski", 3), 2, "d = (Σ|xᵢ − yᵢ|^p)^(1/p)"),
        (Metric("tanimoto"), 2, "d = 1 − x·y/(x·x + y·y − x·y)"),
    ],
)
def test_the_rule_suits_the_number_of_features(metric, features, rule):
    assert plain(distances.rule(metric, features)) == rule


def test_a_similarity_near_1_is_not_shown_as_1():
    assert "similarity is 0.999." in screen(problem([[1, 2], [3, 5.5]], "cosine"))


def test_queries_are_measured_from_the_mean():
    found = api.solve(problem([[0, 0], [2, 0], [4, 6]], query=[[5, 6], [2, 2]])).answer
    assert found == {"mean": [2, 2], "distance": [5, 0]}


def test_a_given_covariance_is_used():
    found = api.solve(problem([[1, 1], [3, 4]], "mahalanobis", covariance=[[4, 1], [1, 2]])).answer
    inverse = np.linalg.inv([[4, 1], [1, 2]])
    assert found["distance"] == pytest.approx(scipy.mahalanobis([1, 1], [3, 4], inverse))


@pytest.mark.parametrize("seed", range(20))
def test_the_triangle_check_agrees_with_trying_every_triple(seed):
    table = scipy.squareform(np.random.default_rng(seed).integers(3, 9, 6))
    holds = all(table[x, z] <= table[x, y] + table[y, z] for x, y, z in permutations(range(4), 3))
    found = api.solve({"method": "distance", "matrix": table.tolist()}).answer
    assert found["properties"]["triangle"] == found["metric"] == holds


def test_points_on_a_line_keep_the_triangle_inequality():
    assert api.solve(problem([[0.1, 0.1], [0.2, 0.2], [0.9, 0.9], [0.1, 0.1]])).answer["metric"]


def test_each_property_has_its_counter_example():
    text = screen({"method": "distance", "matrix": [[0, -1, 5], [2, 3, 1], [5, 1, 0]]})
    assert "d(P1, P2) = −1, but d(P2, P1) = 2." in text
    assert "d(P2, P2) = 3, which is not 0." in text
    assert "P1   0   −1    5" in text.replace("    0 ", "   0 ")
    parallel = screen(problem([[1, 2], [2, 4], [3, 1]], "cosine"))
    assert "d(P1, P2) = 0, though they are different points." in parallel


def test_passing_on_some_points_is_no_proof():
    text = screen(problem([[0, 0], [2, 0], [1, 2]], "squared-euclidean"))
    assert "not a metric in general" in " ".join(text.split())


@pytest.mark.parametrize(
    ("name", "answers", "slip"),
    [
        ("euclidean-3d", {"distance": 104}, "no square root"),
        ("euclidean-3d", {"distance": 16}, "Manhattan for Euclidean"),
        ("manhattan-2d", {"distance": 0}, "no absolute value"),
        ("minkowski", {"distance": 91}, "no p-th root"),
        ("hamming", {"distance": 2}, "matches counted for differences"),
        ("hamming", {"distance": 0.78}, "Hamming as a share"),
        ("jaccard-scipy", {"similarity": 0.5}, "shared zeros counted"),
        ("cosine-documents", {"distance": 0.93}, "similarity for distance"),
        ("cosine-documents", {"similarity": 0.062}, "lengths not rooted"),
        ("mahalanobis-five-people", {"distance": 28.46}, "no square root"),
    ],
)
def test_slips_are_named(name, answers, slip):
    (wrong,) = marked(f"distance-{name}", answers).wrong
    assert wrong.mistake.name == slip


def test_differences_may_have_either_sign_and_a_wrong_one_is_carried():
    assert not marked("distance-euclidean-3d", "differences: [-2, -6, -8]\ndistance: 10.2").wrong
    marks = marked("distance-euclidean-3d", "differences: [3, 6, 8]\ndistance: 10.44").marks
    assert [mark.verdict for mark in marks] == ["wrong", "right", "right", "carried"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (problem({"A": [1, 2]}), "two points"),
        (problem({"A": [0, 0], "B": [1, 1]}, scale="unit"), "A are all 0"),
        (problem([[1, 0], [1, 1]], scale="unit", query=[0, 0]), "a query are all 0"),
        (problem([[1, 0], [1, 1]], ask="ranking", query=[[1, 2]] * 21), "20 queries"),
        (
            problem([[0, 1], [1, 1]], "mahalanobis", covariance=[[1, 2], [2, 1]]),
            "positive definite",
        ),
        (problem(list(range(5001))), "limit"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(Refusal, match=message.replace(" ", r"\s")):
        api.solve(keys)


def test_the_matrix_alone_earns_marks():
    assert (
        marked(problem([0, 1, 3]), "answer: {matrix: [[0, 1, 3], [1, 0, 2], [3, 2, 0]]}").score > 0
    )


def test_a_counter_example_is_found_beyond_the_first_points():
    matrix = 1 - np.eye(70)
    matrix[65, 69] = matrix[69, 65] = 3
    assert not api.solve({"method": "distance", "matrix": matrix}).answer["properties"]["triangle"]


@pytest.mark.parametrize("rows", [6, 300])
@pytest.mark.parametrize("scale", ["none", "unit"])
@pytest.mark.parametrize("metric", ["euclidean", "chebyshev", "cosine", "correlation"])
def test_a_ranking_agrees_with_scipy(metric, scale, rows):
    points = np.random.default_rng(rows).normal(size=(rows + 2, 4))
    scaled = normalize(points) if scale == "unit" else points
    orders = scipy.cdist(scaled[:2], scaled[2:], metric).argsort()
    expected = [[f"P{row + 1}" for row in order] for order in orders]
    keys = problem(points[2:].tolist(), metric, scale=scale, query=points[:2].tolist())
    assert api.solve(keys | {"ask": "ranking"}).answer["ranking"] == expected
    unasked = api.solve(keys | {"query": points[0].tolist()}).answer
    assert unasked["ranking"] == expected[0]
    centre = scaled[2:].mean(axis=0)
    assert unasked["distance"] == pytest.approx(getattr(scipy, metric)(scaled[0], centre))


def test_a_metric_with_no_mean_ranks_the_rows():
    keys = problem({"A": [0, 1, 1], "B": [1, 0, 1]}, "hamming", query=[1, 0, 0])
    assert api.solve(keys).answer == {"ranking": ["B", "A"]}


def test_rows_that_are_equally_near_may_come_in_any_order():
    keys = problem({"A": [0, 3], "B": [3, 0], "C": [1, 1]}, query=[0, 0], ask="ranking")
    assert "A and B are equally near" in api.solve(keys).ties[0]
    for order, verdict in (("CAB", "right"), ("CBA", "right"), ("ACB", "wrong"), ("CA", "wrong")):
        assert marked(keys, {"ranking": list(order)}).marks[0].verdict == verdict


def test_a_ranking_is_marked_only_when_it_is_asked_for():
    keys = problem({"A": [0, 4], "B": [4, 0], "C": [2, 2]}, query=[5, 2])
    found = checked(keys, {"mean": [2, 2], "differences": [3, 0], "distance": 3})
    assert found.score == found.out_of


def test_mistakes_in_a_ranking_are_named_and_followed_through():
    (mark,) = marked("distance-ranking", {"ranking": ["D3", "D1", "D2", "D4"]}).marks
    assert mark.slip == "farthest first"
    distances = {"D1": 0.53, "D2": 0.63, "D3": 0.632, "D4": 0.28}
    answers = {"distances": distances, "ranking": ["D4", "D1", "D2", "D3"]}
    assert marked("distance-ranking", answers).marks[-1].verdict == "carried"


def test_each_querys_ranking_stands_apart_in_the_answer():
    keys = problem({"A": [1, 2], "B": [5, 4]}, query=[[1, 1], [4, 4]], ask="ranking")
    assert "(A, B), (B, A)" in screen(keys)


@pytest.mark.parametrize("metric", ["manhattan", "squared-euclidean", "cosine", "matching"])
@pytest.mark.parametrize("carry", [None, 1])
def test_a_matrix_read_in_bands_gives_what_a_whole_one_does(metric, carry, monkeypatch):
    points = np.random.default_rng(0).integers(1, 9, size=(2 * BAND + 1, 3)).tolist()

    def solved():
        solution = api.solve(problem(points, metric), carry=carry)
        return str(solution), solution.answer

    whole = solved()
    monkeypatch.setattr(pairs, "MOST_MARKED", 0)
    assert solved() == whole


def test_a_large_matrix_is_not_held_whole():
    points = np.random.default_rng(0).normal(size=(3_000, 3))
    apart = scipy.squareform(scipy.pdist(points))
    a, b = np.unravel_index(apart.argmax(), apart.shape)
    tracemalloc.start()
    text = str(api.solve(problem(points)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert f"Farthest: d(P{a + 1}, P{b + 1}) = {apart.max():.2f}" in text
    assert peak < apart.nbytes / 2


def test_rounding_does_not_break_the_triangle_inequality():
    assert api.solve(problem([[0, 0], [1, 1], [2, 2]]), carry=2).answer["metric"]


def test_a_ranking_says_why_two_empty_sets_are_alike():
    text = screen(problem({"A": [0, 0, 0], "B": [1, 0, 1]}, "jaccard", query=[0, 0, 0]))
    assert "A and the query are both all 0, so by convention sim = 1." in text
    assert "sim(B) = 0/2 = 0" in text


def test_rows_that_are_equally_near_share_a_rank():
    keys = problem({"A": [0, 3], "B": [3, 0], "C": [1, 1]}, query=[0, 0], ask="ranking")
    assert "1 C 1.41 2 A 3.00 2 B 3.00" in " ".join(screen(keys).split())
