import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from tests.support import screen
from tutor import api
from tutor.problem.refusal import Refusal
from tutor.toolkit.metrics import Metric, as_gaps, fitted, measure

SCIPY = {
    "euclidean": "euclidean",
    "squared-euclidean": "sqeuclidean",
    "manhattan": "cityblock",
    "chebyshev": "chebyshev",
    "cosine": "cosine",
    "correlation": "correlation",
}
# A table is worked term by term up to a size, and by a quicker way past it.
SIZES = pytest.mark.parametrize("rows", [5, 400])


def points(rows, seed=0):
    return np.random.default_rng(seed).normal(size=(2, rows, 4)) * [1, 10, 100, 0.1]


@SIZES
@pytest.mark.parametrize("name", SCIPY)
def test_metrics_agree_with_scipy(name, rows):
    a, b = points(rows)
    assert measure(Metric(name), a, b[1:]) == pytest.approx(cdist(a, b[1:], SCIPY[name]), abs=1e-9)


@pytest.mark.parametrize("p", [0.5, 1, 2, 3, 7.5])
def test_minkowski_agrees_with_scipy(p):
    a, b = points(6)
    assert np.allclose(measure(Metric("minkowski", p), a, b), cdist(a, b, "minkowski", p=p))


def test_a_high_order_does_not_overflow():
    far = measure(Metric("minkowski", 500), np.array([[0.0, 0]]), np.array([[3e40, 1e40]]))
    assert far[0, 0] == pytest.approx(3e40)


@SIZES
def test_mahalanobis_agrees_with_scipy(rows):
    a, b = points(rows + 3)
    expected = cdist(a, b, "mahalanobis", VI=np.linalg.inv(np.cov(a.T)))
    assert np.allclose(measure(fitted(Metric("mahalanobis"), a), a, b), expected)


@SIZES
def test_metrics_on_bits_agree_with_scipy(rows):
    a, b = (points(rows) > 0).astype(float)
    assert np.allclose(measure(Metric("hamming"), a, b), 4 * cdist(a, b, "hamming"))
    assert np.allclose(measure(Metric("matching"), a, b), 1 - cdist(a, b, "hamming"))
    for name in ("jaccard", "tanimoto"):
        assert np.allclose(measure(Metric(name), a, b), cdist(a > 0, b > 0, "jaccard"))


def test_close_points_far_from_the_origin_keep_their_digits():
    a = points(400)[0] + 1e6
    b = a + 1e-3
    assert np.allclose(measure(Metric(), a, b), cdist(a, b), rtol=1e-10, atol=0)
    assert not measure(Metric(), a, a).diagonal().any()


@pytest.mark.parametrize("name", ["cosine", "correlation", "mahalanobis"])
def test_a_metric_equals_its_form_in_gaps(name):
    a, b = points(9)
    metric = fitted(Metric(name), a)
    plain, placed = as_gaps(metric, a)
    assert np.allclose(measure(plain, placed(a), placed(b)), measure(metric, a, b))


@pytest.mark.parametrize(
    ("scale", "scaler"), [("minmax", MinMaxScaler), ("zscore", StandardScaler)]
)
def test_scaling_agrees_with_scikit_learn(scale, scaler):
    data, queries = points(7)
    data[:, 3] = 2.5
    problem = {
        "method": "knn-regression",
        "k": 1,
        "scale": scale,
        "data": [[*row, 0] for row in data.tolist()],
        "query": queries.tolist(),
    }
    values = api.solve(problem).steps[1]["values"]
    oracle = scaler().fit(data)
    assert np.allclose(values["scaled"], oracle.transform(data))
    assert np.allclose(values["scaled query"], oracle.transform(queries))


def test_scaling_shows_its_arithmetic():
    text = screen("knn-loan-minmax")
    assert "age(Query) = (48 − 20)/(60 − 20) = 0.7" in text


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"metric": "minkowski"}, "needs its order"),
        ({"p": 3}, "belongs to the minkowski"),
        ({"metric": "cosine", "data": [[0, 0], [1, 2]]}, "all 0"),
        ({"metric": "correlation", "data": [[3, 3], [1, 2]]}, "all the same"),
        ({"metric": "mahalanobis"}, "singular"),
        ({"metric": "jaccard"}, "0 or 1"),
        ({"metric": "matching", "feature_weights": [1]}, "weights? for 2"),
    ],
)
def test_a_metric_that_does_not_fit_is_refused(keys, message):
    with pytest.raises(Refusal, match=message):
        api.solve({"method": "distance", "data": [[1, 2], [3, 5]], **keys})
