"""The optimiser alone, against scikit-learn, linear programming and its own duality gap."""

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.svm import SVC, SVR

from tutor.methods.classification.svm.dual import optimum, smo
from tutor.methods.classification.svm.dual.bands import Bands, Fit, Overlap
from tutor.methods.classification.svm.kernels import Kernel
from tutor.problem.refusal import Refusal

KERNELS = [Kernel(), Kernel("rbf", 0.5), Kernel("polynomial", 0.5, 2.0, 3)]


def sides(y, c=np.inf):
    return Bands(np.where(y > 0, 1, -np.inf), np.where(y > 0, np.inf, -1), c)


def sample(seed, rows, features, noise=1.0, grid=False):
    chance = np.random.default_rng(seed)
    points = chance.normal(size=(rows, features))
    points = points.round() if grid else points
    score = points @ chance.normal(size=features) + noise * chance.normal(size=rows)
    return points, np.where(np.argsort(np.argsort(score)) < rows // 2, -1.0, 1.0), score


def oracle(kind, kernel, **more):
    name, gamma, coef0, degree = kernel
    name = name.removesuffix("nomial")
    return kind(kernel=name, gamma=gamma, coef0=coef0, degree=degree, tol=1e-7, **more)


def duality_gap(bands, fit):
    """The primal objective less the dual, as a share. It is 0 only at the optimum."""
    weights, paid = fit.weights, bands.slack(fit.values)
    primal = fit.length**2 / 2 + (paid[paid > fit.tolerance] * bands.c).sum()
    edges = np.where(weights > 0, bands.low, bands.high)[weights != 0]
    return abs(primal - (weights[weights != 0] @ edges - fit.length**2 / 2)) / primal


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("rows", "features"), [(8, 2), (30, 3), (100, 2), (300, 6)])
def test_soft_margins_agree_with_scikit_learn(kernel, rows, features):
    points, y, _ = sample(rows, rows, features)
    fit, theirs = optimum(kernel, points, sides(y, 2.0)), oracle(SVC, kernel, C=2).fit(points, y)
    assert fit.values == pytest.approx(theirs.decision_function(points), abs=2e-3)
    assert duality_gap(sides(y, 2.0), fit) < 1e-5


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("rows", "features"), [(7, 1), (90, 2), (250, 6)])
def test_regression_agrees_with_scikit_learn(kernel, rows, features):
    points, _, y = sample(rows, rows, features)
    fit = optimum(kernel, points, Bands(y - 0.3, y + 0.3, 1.5))
    theirs = oracle(SVR, kernel, C=1.5, epsilon=0.3).fit(points, y)
    assert fit.values == pytest.approx(theirs.predict(points), abs=2e-3)


@pytest.mark.parametrize("seed", range(60))
def test_separability_agrees_with_a_linear_program_at_any_scale(seed):
    rows, features = (4, 7, 15, 120)[seed % 4], 1 + seed % 3
    points, y, _ = sample(seed, rows, features, noise=0.3 * (seed % 5 > 2), grid=seed % 7 < 4)
    constraints = -y[:, None] * np.column_stack([points, np.ones(rows)])
    program = linprog(np.zeros(features + 1), constraints, -np.ones(rows), bounds=(None, None))
    for units, offset in ((1, 0), (1e40, 0), (1e-40, 0), (1, 1e6), ([1e5, 1e-3, 1][:features], 0)):
        found = optimum(Kernel(), points * units + offset, sides(y))
        assert isinstance(found, Fit) == program.success
        if isinstance(found, Fit):
            assert (y * found.values).min() == pytest.approx(1)
            assert duality_gap(sides(y), found) < 1e-6
        else:
            assert (found.weights * y >= 0).all()
            assert np.append(found.weights @ points, found.weights.sum()) == pytest.approx(
                0, abs=1e-7
            )


@pytest.mark.parametrize("seed", range(12))
def test_repeated_points_and_unlike_units_reach_the_optimum(seed):
    points, y, _ = sample(seed, (20, 200)[seed % 2], 3, grid=True)
    points = np.column_stack([points * [1e4, 1, 1e-2], points[:, 1], np.full(len(y), 7)])
    bands = sides(y, (0.01, 1, 100)[seed % 3])
    fit = optimum(Kernel(), points, bands)
    assert duality_gap(bands, fit) < 1e-6
    assert np.abs(fit.weights).max() <= bands.c


def test_more_features_than_a_short_factor_holds():
    points, y, _ = sample(0, 200, 300)
    fit, theirs = optimum(Kernel(), points, sides(y)), SVC(kernel="linear", C=1e6, tol=1e-8)
    assert fit.w == pytest.approx(theirs.fit(points, y).coef_[0], abs=1e-5)


def test_the_whole_factor_takes_over_when_pairs_stall(monkeypatch):
    points, y, _ = sample(1, 200, 5)
    expected = optimum(Kernel("rbf"), points, sides(y, 1.0))
    monkeypatch.setattr(smo, "MOST_PASSES", 0)
    assert optimum(Kernel("rbf"), points, sides(y, 1.0)).values == pytest.approx(
        expected.values, abs=1e-5
    )


def test_no_kernel_separates_a_point_from_itself():
    points, y, _ = sample(2, 400, 4)
    points[1], y[1] = points[0], -y[0]
    found = optimum(Kernel("rbf"), points, sides(y))
    assert isinstance(found, Overlap)
    assert np.flatnonzero(found.weights).tolist() == [0, 1]


def test_a_margin_too_thin_for_floats_is_refused():
    with pytest.raises(Refusal, match="swamp"):
        optimum(Kernel("rbf", 1e-30), np.array([[1.0], [2.0], [3.0]]), sides(np.array([1, -1, 1])))
