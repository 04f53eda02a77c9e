import numpy as np
import pytest
from sklearn.neighbors import NearestCentroid

from tests.support import marked, screen
from tutor import api

EXAMPLE = "nearest-centroid-two-classes"


def test_the_working_has_the_numbers_put_in():
    text = screen(EXAMPLE)
    assert "M(A) = ((3 + 5 + 4)/3, (1 + 2 + 3)/3) = (4, 2)" in text
    assert "d(Query, B) = √((6 − 7)² + (5 − 6)²) = √(1 + 1) = √2 = 1.41" in text


@pytest.mark.parametrize("rows", [9, 300])
def test_it_agrees_with_scikit_learn(rows):
    points, queries = np.random.default_rng(rows).normal(size=(2, rows, 4))
    labels = [row % 3 for row in range(rows)]
    data = [[*point, label] for point, label in zip(points.tolist(), labels)]
    found = api.solve({"method": "nearest-centroid", "data": data, "query": queries.tolist()})
    model = NearestCentroid().fit(points, labels)
    assert np.allclose(found.answer["centroids"], model.centroids_)
    assert found.answer["predictions"] == model.predict(queries).tolist()


def test_a_tie_goes_to_the_first_class_and_either_is_right():
    keys = {"method": "nearest-centroid", "data": [[0.3, "b"], [0.1, "a"]], "query": 0.2}
    found = api.solve(keys)
    assert found.answer["predictions"] == ["b"]
    assert "a is equally valid" in found.ties[0]
    assert not marked(keys, {"prediction": "a"}).wrong


def test_a_wrong_centroid_is_carried():
    answers = {"centroids": {"A": [6, 4]}, "distances": {"A": 1, "B": 1.41}, "prediction": "A"}
    verdicts = [mark.verdict for mark in marked(EXAMPLE, answers).marks]
    assert verdicts == ["wrong", "wrong", "carried", "right", "carried"]


@pytest.mark.parametrize(
    ("answers", "slip"),
    [
        ({"centroids": {"A": [12, 6]}}, "sum not divided"),
        ({"centroids": {"A": [2, 1]}}, "divided by the wrong count"),
        ({"distances": [13, 2]}, "no square root"),
        ({"distances": [3.61, 1.41], "prediction": "A"}, "farthest for nearest"),
    ],
)
def test_slips_are_named(answers, slip):
    assert {mark.mistake.name for mark in marked(EXAMPLE, answers).wrong} == {slip}


def test_a_class_that_has_only_test_rows_is_never_predicted():
    data = [[0, "a"], [1, "b"], [2, "b"], [8, "c"], [9, "c"]]
    keys = {"method": "nearest-centroid", "data": data, "test": ["P1", "P5"]}
    assert api.solve(keys).answer["predicted"] == ["b", "c"]
    assert "No training row is a" in screen(keys)
