import numpy as np
import pytest
from sklearn.impute import KNNImputer

from tests.support import load, marked, screen
from tutor import api
from tutor.marking.engine.runs import Runs
from tutor.problem.refusal import Refusal


def problem(data, k=2, **keys):
    return {"method": "knn-impute", "k": k, "data": data, **keys}


def test_the_working_has_the_numbers_put_in():
    text = screen("knn-impute-sklearn")
    assert "d(P2) = √((3/2)·((1 − 3)² + (2 − 4)²)) = √((3/2)·8) = √12 = 3.46" in text
    assert "value = (3 + 8)/2 = 5.5" in text


@pytest.mark.parametrize("rows", [6, 60])
@pytest.mark.parametrize(("weighting", "weights"), [("none", "uniform"), ("inverse", "distance")])
@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_scikit_learn(seed, weighting, weights, rows):
    chance = np.random.default_rng(seed)
    points = chance.normal(size=(rows, 4))
    points[1:][chance.random((rows - 1, 4)) < 0.3] = np.nan
    points = points[~np.isnan(points).all(axis=1)]
    data = np.where(np.isnan(points), "?", points.astype(object)).tolist()
    found = api.solve(problem(data, 3, weighting=weighting)).answer["filled"]
    assert np.allclose(found, KNNImputer(n_neighbors=3, weights=weights).fit_transform(points))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_the_quick_distances_are_those_of_the_formula(metric):
    data = [[0.3, "a", 2, "?"], [0.1 + 0.2, "a", "?", 1], [4, "b", 7, 2], ["?", "c", -1, 5]]
    data += [["?", "?", "?", 3], [1, "c", 1, "?"]]
    stated = Runs(load(problem(data, metric=metric))).usual.statements["d distances"][0]
    np.testing.assert_allclose(stated.tuned, stated.expr.value)
    assert stated.tuned[1] == 0


def test_a_category_takes_the_commonest_value():
    filled = api.solve("knn-impute-category").answer["filled"]
    assert filled[1:3] == [[27, 6, "junior"], [31, 7, "senior"]]


def test_scaling_picks_the_neighbours_but_the_values_keep_their_units():
    data = [[0, 500, "?"], [1, 500, 10], [0, 600, 20], [0.5, 1500, 30]]
    assert api.solve(problem(data, 1)).answer["filled"][0][2] == 10
    assert api.solve(problem(data, 1, scale="minmax")).answer["filled"][0][2] == 20


def test_a_row_that_shares_no_column_gets_the_mean():
    keys = problem([[1, "?"], ["?", 4], ["?", 8]], 1)
    assert api.solve(keys).answer["filled"] == [[1, 6], [1, 4], [1, 8]]
    assert "whole column is used" in " ".join(screen(keys).split())


def test_tied_donors_are_announced():
    found = api.solve(problem([[2, "?"], [1, 10], [3, 20]], 1))
    assert found.answer["filled"][0] == [2, 10]
    assert "P3 is equally valid" in found.ties[0]


@pytest.mark.parametrize(
    ("answers", "slip"),
    [
        ({"distances": {"P2": 2.83}}, "not scaled up"),
        ({"distances": {"P2": 4.12}}, "missing value taken as 0"),
        ({"distances": {"P2": 12}}, "no square root"),
        ({"value": 8}, "sum not divided"),
    ],
)
def test_slips_are_named(answers, slip):
    (wrong,) = marked("knn-impute-sklearn", {"gap 1": answers}).wrong
    assert wrong.mistake.name == slip


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (problem([[1, "?"], [2, "?"], [3, "?"]]), "no values"),
        (problem([[1, "?"], [2, 3]]), "`k` is 2, but a row has only 1 other"),
        (problem([[1, "?"], [2, 3]], 1, metric="cosine"), "no rule"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(Refusal, match=message.replace(" ", r"\s")):
        api.solve(keys)


def test_the_filled_table_alone_earns_marks():
    assert marked("knn-impute-sklearn", "answer: {filled: {P1: {x3: 4}}}").score > 0
