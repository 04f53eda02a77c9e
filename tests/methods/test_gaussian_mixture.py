import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm
from sklearn.mixture import GaussianMixture

from tests.support import marked, screen
from tutor import Refusal, solve

LINE = np.array([1, 2, 4, 7])
SMALL = {"means": [2, 6], "variances": [2, 4], "priors": [0.4, 0.6], "iterations": 1}
PLANE = [[1, 2], [2, 1], [3, 3], [4, 5], [5, 3], [6, 5]]


def problem(data=LINE, **keys):
    return {"method": "gaussian-mixture", "data": data, **keys}


def test_the_published_example_is_worked_with_its_numbers():
    text = screen("gaussian-mixture-mml")
    assert "p₂(−1) = exp(−(−1 − 0)²/(2·0.2))/√(2π·0.2) = exp(−2.5)/1.12 = 0.073" in text
    assert "N₂ = 0.943 + 1.000 + 0.0662 = 2.01" in text
    assert "Cluster 3: {2, 4, 5}, with μ = 3.70, σ² = 1.53, π = 0.42" in text


def test_in_the_plane_all_of_two_pi_is_squared():
    assert "p₁(C) = exp(−0.667/2)/√((2π)²·3)" in screen("gaussian-mixture-plane")


def test_faint_memberships_are_written_out_only_on_request():
    assert "6.24e−10" not in screen("gaussian-mixture-mml")
    assert "6.24e−10" in screen("gaussian-mixture-mml", full=True)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("iterations", [1, 3, 14])
@pytest.mark.parametrize("features", [1, 2, 3])
def test_agrees_with_scikit_learn(features, iterations):
    chance = np.random.default_rng(features)
    points = chance.normal(size=(50, features)) + np.repeat([[0], [2.5]], 25, axis=0)
    start, spread = points[[0, -1]], np.eye(features) + 0.5
    keys = {"means": start, "covariances": spread, "priors": [0.4, 0.6], "iterations": iterations}
    answer = solve(problem(points, **keys)).answer
    oracle = GaussianMixture(2, tol=0, reg_covar=0, max_iter=iterations, means_init=start)
    oracle.set_params(weights_init=[0.4, 0.6], precisions_init=[np.linalg.inv(spread)] * 2)
    oracle.fit(points)
    np.testing.assert_allclose(np.ravel(answer["means"]), oracle.means_.ravel())
    np.testing.assert_allclose(np.ravel(answer["variances"]), oracle.covariances_.ravel())
    np.testing.assert_allclose(answer["priors"], oracle.weights_)
    assert answer["log_likelihood"] == pytest.approx(oracle.score(points) * 50)


def test_from_memberships_an_iteration_is_the_m_step_then_the_e_step():
    answer = solve(problem(memberships=[[1, 0], [1, 0], [0, 1], [0, 1]], iterations=1)).answer
    densities = norm.pdf(LINE[:, None], [1.5, 5.5], [0.5, 1.5])
    assert (answer["means"], answer["variances"]) == ([1.5, 5.5], [0.25, 2.25])
    np.testing.assert_allclose(answer["memberships"], densities / densities.sum(1, keepdims=True))


def test_fixed_parts_are_not_updated():
    answer = solve("gaussian-mixture-known-variance").answer
    assert (answer["variances"], answer["priors"]) == ([4, 4], [0.5, 0.5])
    assert answer["means"] != [2, 6]


@pytest.mark.parametrize(
    "spread",
    [
        {"variances": 4},
        {"variances": [4, 4]},
        {"variances": [[4, 4], [4, 4]]},
        {"variances": [[[4, 0], [0, 4]]] * 2},
        {"deviations": 2},
    ],
)
def test_every_way_of_giving_the_spread_is_the_same_start(spread):
    start = problem(PLANE, means=[[2, 2], [5, 4]], iterations=1)
    assert solve(start | spread).answer == solve(start | {"covariances": 4 * np.eye(2)}).answer


@pytest.mark.parametrize("unit", [1, 1e-40, 1e40])
def test_with_no_start_it_finds_the_groups_in_any_units(unit):
    answer = solve(problem(np.array([1, 2, 3, 21, 23, 25]) * unit, k=2)).answer
    np.testing.assert_allclose(answer["means"], np.array([2, 23]) * unit)
    assert answer["converged"]


def test_densities_too_small_for_a_float_still_give_memberships():
    keys = {"means": [0, 1], "variances": 0.001, "iterations": 1}
    solution = solve(problem([-50, -49, 60, 62], **keys))
    assert solution.answer["means"] == [-49.5, 61]
    assert "undefined" not in str(solution)


@pytest.mark.parametrize("data", [[0.1, 0.1, 0.1, 7, 8, 9], [[0, 0], [1, 1], *np.add(PLANE, 20)]])
def test_a_component_that_collapses_stops_the_run_and_says_so(data):
    solution = solve(problem(data, k=2))
    assert (solution.answer["converged"], solution.answer["log_likelihood"]) == (False, None)
    assert "Component 1 has collapsed" in str(solution)


def test_a_component_that_no_point_reaches_keeps_its_place():
    answer = solve(problem(means=[3, 1000], variances=1)).answer
    assert (answer["means"], answer["priors"]) == ([3.5, 1000], [1, 0])


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (problem(means=[1, 2], variances=[1, 0]), "more than 0"),
        (problem(means=[1, 2], variances=[1, 2, 3]), "does not fit 2 components"),
        (problem(means=[1, 2], variances=1, deviations=1), "two ways"),
        (problem(means=[1, 2], priors=[0.5, 0.6]), "add up to 1.1"),
        (problem(means=[1, 2], priors=[1]), "1 value for 2 components"),
        (problem(means=[1, 9], variance="σ1 = 1, σ2 = 0.5"), "is a standard deviation"),
        (problem(means=[1, 9], deviations={"σ1²": 4, "σ2²": 9}), "is a variance"),
        (problem(k=2, fixed="mens"), "Did you mean `means`?"),
        (problem(PLANE, k=2, covariances=[[1, 2], [2, 1]]), "positive definite"),
        (problem(PLANE, k=2, variances=[[1, 0], [0, 1]]), "use `covariances`"),
        (problem([[1, 5], [2, 5], [4, 5]], k=1), "singular"),
    ],
)
def test_refusals(keys, cause):
    with pytest.raises(Refusal) as refused:
        solve(keys)
    assert cause in " ".join(refused.value.faults[0][:2])


def slipped():
    """Each slip's first wrong entry, worked out here without the solver."""
    x, means, variances = LINE[:, None], np.array([2, 6]), np.array([2, 4])
    densities = norm.pdf(x, means, variances**0.5)
    joint = densities * [0.4, 0.6]
    shares = joint / joint.sum(axis=1, keepdims=True)
    counts, bare = shares.sum(axis=0), np.exp(-((x - means) ** 2) / variances / 2)
    squares = (shares * (x - LINE @ shares / counts) ** 2).sum(axis=0)
    return [
        ("densities", norm.pdf(x, means, variances), "variance taken for σ"),
        ("densities", norm.pdf(x, means, variances**0.25), "σ taken for the variance"),
        ("densities", densities * bare, "half left out of the exponent"),
        ("densities", bare, "density not normalised"),
        ("memberships", densities / densities.sum(axis=1, keepdims=True), "priors left out"),
        ("memberships", joint, "memberships not normalised"),
        ("memberships", shares.round(), "hard assignment"),
        ("means", LINE @ shares / 4, "divided by n"),
        ("variances", squares / 4, "divided by n"),
        ("variances", (shares * (x - means) ** 2).sum(0) / counts, "old mean in the variance"),
        ("variances", (squares / counts) ** 0.5, "σ given for the variance"),
        ("priors", shares.round().mean(axis=0), "priors by head count"),
    ]


@pytest.mark.parametrize(("key", "values", "slip"), slipped())
def test_slips_are_named(key, values, slip):
    marking = marked(problem(**SMALL), {"iteration 1": {key: values.round(6)}})
    assert {mark.slip for mark in marking.wrong} == {slip}


def test_standard_deviations_are_not_taken_for_variances():
    keys = {"method": "gaussian-mixture", "data": [1, 2, 8, 9], "means": [1, 9]}
    with pytest.raises(Refusal, match="is a standard deviation"):
        solve(keys | {"variances": "σ1 = 1, σ2 = 0.5"})


def test_posteriors_need_no_data():
    means, spreads = [[0, 0], [3, 2]], [[[2, 1], [1, 3]], [[1, 0], [0, 4]]]
    keys = {"means": means, "covariances": spreads, "priors": [0.3, 0.7], "query": PLANE}
    answer = solve({"method": "gaussian-mixture", **keys}).answer
    joint = np.transpose([multivariate_normal(*c).pdf(PLANE) for c in zip(means, spreads)])
    joint *= [0.3, 0.7]
    np.testing.assert_allclose(answer["posteriors"], joint / joint.sum(axis=1, keepdims=True))
    assert list(map(int, answer["predictions"])) == list(joint.argmax(axis=1) + 1)


def test_with_data_the_posteriors_are_under_the_final_components():
    answer = solve(problem(**SMALL, query=3)).answer
    joint = norm.pdf(3, answer["means"], np.sqrt(answer["variances"])) * answer["priors"]
    np.testing.assert_allclose(answer["posteriors"], [joint / joint.sum()])


def test_a_given_deviation_is_squared_in_the_working():
    assert "p₂(504) = exp(−(504 − 506)²/(2·3²))/√(2π·3²)" in screen("gaussian-mixture-posterior")


@pytest.mark.parametrize(
    ("answers", "slip"),
    [
        ("posteriors: [0.202, 0.798]", "priors left out"),
        ("posteriors: [0.0189, 0.0319]", "memberships not normalised"),
        ("densities: [0.00517, 0.118]", "σ taken for the variance"),
    ],
)
def test_slips_in_a_posterior_are_named(answers, slip):
    assert {mark.slip for mark in marked("gaussian-mixture-posterior", answers).wrong} == {slip}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [({}, "components must be given"), ({"variances": 1, "iterations": 2}, "is for fitting")],
)
def test_refusals_without_data(keys, cause):
    with pytest.raises(Refusal, match=cause):
        solve({"method": "gaussian-mixture", "means": [1, 5], "query": 2, **keys})


def test_memberships_that_start_alike_are_pointed_out():
    assert "will never separate" in screen(problem(memberships=[[0.5, 0.5]] * 4))


@pytest.mark.parametrize(
    "keys",
    [
        {"means": {"A": 1, "B": 9}, "variances": {"B": 4, "A": 1}, "priors": {"B": 0.8, "A": 0.2}},
        {"means": "A 1\nB 9", "variances": "B A\n4 1", "priors": "P(B) = 4/5, P(A) = 1/5"},
        {"means": "μ1 = 1, μ2 = 9", "deviations": "σ2 = 2, σ1 = 1", "priors": "π2 = .8, π1 = .2"},
        {"means": [1, 9], "variances": "σ₂² = 4, σ₁² = 1", "priors": [0.2, 0.8]},
        {"means": ["P1", "P3"], "variances": {"P3": 4, "P1": 1}, "priors": [0.2, 0.8]},
    ],
)
def test_components_are_matched_by_name(keys):
    in_order = problem([1, 4, 9], means=[1, 9], variances=[1, 4], priors=[0.2, 0.8], iterations=1)
    assert solve(problem([1, 4, 9], iterations=1, **keys)).answer == solve(in_order).answer


def test_named_matrices_are_matched_without_data_too():
    a, b = [[1, 0], [0, 2]], [[3, 1], [1, 3]]
    keys = {"method": "gaussian-mixture", "means": {"A": [0, 0], "B": [2, 2]}, "query": [1, 1]}
    by_name = solve(keys | {"covariances": {"B": b, "A": a}})
    assert by_name.answer == solve(keys | {"covariances": [a, b]}).answer
