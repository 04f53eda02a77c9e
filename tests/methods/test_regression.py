"""Linear, local and logistic regression, against scikit-learn and numerical gradients."""

import numpy as np
import pytest
from scipy.special import expit, log_expit
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import log_loss, r2_score

import tutor
from tests.problems import recorded
from tests.support import marked, screen
from tests.test_arithmetic import AWKWARD, false

LINE = {"method": "linear-regression", "data": [[1, 3], [2, 4], [3, 8], [4, 9]], "query": 6}
LOCAL = {**LINE, "method": "local-regression", "bandwidth": 2}
LOGISTIC = {"method": "logistic-regression", "data": [[1, 0], [2, 0], [3, 1], [4, 1]], "rate": 0.5}


def answer(problem, **options):
    return tutor.solve(problem, **options).answer


def sample(seed, rows, features):
    chance = np.random.default_rng(seed)
    x, queries = (chance.normal(1, 2, (n, features)).round(2) for n in (rows, 3))
    return x, (x.sum(axis=1) + chance.normal(0, 3, rows)).round(2), queries


@pytest.mark.parametrize("working", [None, "normal", "matrix"])
@pytest.mark.parametrize("ridge", [0, 2.5])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("features", "degree"), [(1, 1), (1, 3), (2, 1), (2, 2), (8, 1)])
def test_the_fit_agrees_with_sklearn(features, degree, intercept, ridge, working):
    x, y, queries = sample(features + degree, 14, features)
    terms, asked = (np.hstack([p**n for n in range(1, degree + 1)]) for p in (x, queries))
    model = Ridge(ridge, fit_intercept=intercept, solver="svd").fit(terms, y)
    keys = {"degree": degree, "intercept": intercept, "ridge": ridge, "working": working}
    found = answer({**LINE, "data": np.c_[x, y], "query": queries, **keys})
    assert [*found["w"], found["b"]] == pytest.approx([*model.coef_, model.intercept_])
    assert found["predictions"] == pytest.approx(model.predict(asked))
    assert found["sse"] == pytest.approx(((y - model.predict(terms)) ** 2).sum())
    assert found["r2"] == pytest.approx(r2_score(y, model.predict(terms)))


@pytest.mark.parametrize("features", [1, 3])
def test_a_penalised_intercept_is_a_weight_on_ones(features):
    x, y, _ = sample(0, 9, features)
    model = Ridge(3, fit_intercept=False).fit(np.c_[x, np.ones(9)], y)
    keys = {"data": np.c_[x, y], "query": None, "ridge": 3, "penalise_intercept": True}
    found = answer({**LINE, **keys})
    assert [*found["w"], found["b"]] == pytest.approx(model.coef_)


def test_the_steps_to_a_line():
    steps = recorded(LINE)
    assert [steps[key] for key in ("mean x", "mean y", "sxy", "sxx")] == [2.5, 6, 11, 5]
    assert steps["residuals"] == pytest.approx([0.3, -0.9, 0.9, -0.3])
    assert recorded({**LINE, "degree": 2})["sums"].tolist() == [4, 10, 30, 100, 354, 24, 71, 235]


def test_years_keep_their_digits():
    years, y = np.arange(2001, 2008), np.array([3, 5, 4, 9, 12, 20, 23])
    problem = {**LINE, "data": np.c_[years, y], "degree": 2, "query": 2009}
    expected = np.polyval(np.polyfit(years - 2004, y, 2), 5)
    assert answer(problem)["predictions"] == pytest.approx([expected], rel=1e-8)
    assert false(problem) == []


def test_a_perfect_fit_leaves_nothing_over():
    data = [[a, c, 0.1 * a + 0.7] for a, c in [(0.1, 3), (0.7, 1), (1.3, 4), (-7, 1.1)]]
    found = answer({**LINE, "data": data, "query": None})
    assert (found["w"][1], found["sse"], found["r2"]) == (0, 0, 1)
    assert answer({**LINE, "data": [[1, 0.1], [2, 0.1], [4, 0.1]]})["r2"] is None


def descended(cost, theta, x, y, rate, iterations, batch):
    """The weights after each update, by central differences. b comes last."""
    x, nudges = np.c_[x, np.ones(len(x))], 1e-5 * np.eye(len(theta))
    for first in [*range(0, len(x), batch)] * iterations:
        rows = x[first : first + batch], y[first : first + batch]
        slopes = [(cost(theta + h, *rows) - cost(theta - h, *rows)) / 2e-5 for h in nudges]
        theta = theta - rate * np.array(slopes)
        yield theta


@pytest.mark.parametrize(("rows", "batch", "iterations"), [(5, 5, 3), (5, 2, 20), (45, 1, 2)])
@pytest.mark.parametrize("ridge", [0, 2])
@pytest.mark.parametrize("name", ["half-mse", "mse", "half-sse", "sse"])
def test_descent_follows_the_cost(name, ridge, rows, batch, iterations):
    def cost(theta, x, y):
        whole = ((x @ theta - y) ** 2).sum() + ridge * len(y) / rows * theta[:2] @ theta[:2]
        return whole / (len(y) if "mse" in name else 1) / (2 if "half" in name else 1)

    x, y, _ = sample(1, rows, 2)
    first, *_, last = descended(cost, np.array([1, -1, 0.5]), x, y, 0.01, iterations, batch)
    problem = {"method": "ols", "data": np.c_[x, y], "w": [1, -1], "b": 0.5, "rate": 0.01}
    problem |= {"iterations": iterations, "batch": batch, "cost": name, "ridge": ridge}
    found, steps = answer(problem), recorded(problem)
    assert [*found["w"], found["b"]] == pytest.approx(last)
    assert found["cost"] == pytest.approx(cost(last, np.c_[x, np.ones(rows)], y))
    assert steps["iteration 1/" + "update 1/" * (batch < rows) + "w"] == pytest.approx(first[:2])


def test_the_answer_says_when_the_steps_overshoot():
    assert "cost has risen" in screen({**LINE, "rate": 1})
    assert "cost has risen" not in screen({**LINE, "rate": 0.1})


def test_descent_reaches_the_ridge_fit():
    problem = {**LINE, "ridge": 2, "penalise_intercept": True}
    trained = answer({**problem, "rate": 0.1, "iterations": 2000})
    assert trained["predictions"] == pytest.approx(answer(problem)["predictions"])


@pytest.mark.parametrize("problem", [{**LINE, "rate": 0.1}, LOGISTIC], ids=["linear", "logistic"])
def test_updates_that_are_left_out_are_rounded_alike(problem):
    problem = {**problem, "iterations": 9}
    assert answer(problem, carry=2, rows=4) == answer(problem, carry=2)


@pytest.mark.parametrize("batch", [1, 4, 6])
@pytest.mark.parametrize("gradient", ["mean", "sum"])
def test_logistic_descent_follows_the_cross_entropy(gradient, batch):
    def cost(theta, x, y):
        return -getattr(np, gradient)(log_expit((2 * y - 1) * (x @ theta)))

    x, y, queries = sample(2, 6, 2)
    y = (y > np.median(y)) * 1
    *_, last = descended(cost, np.zeros(3), x, y, 0.2, 12, batch)
    keys = {"rate": 0.2, "iterations": 12, "batch": batch, "gradient": gradient, "query": queries}
    found = answer({**LOGISTIC, "data": np.c_[x, y], **keys})
    assert [*found["w"], found["b"]] == pytest.approx(last)
    assert found["probabilities"] == pytest.approx(expit(queries @ last[:2] + last[2]))
    assert found["loss"] == pytest.approx(log_loss(y, expit(x @ last[:2] + last[2])))


def test_long_training_predicts_each_fold_as_sklearn_does():
    x, y, _ = sample(3, 30, 2)
    y = (y > 2) * 1
    found = answer({**LOGISTIC, "data": np.c_[x, y], "iterations": 1500, "folds": 2})
    halves = [(slice(15, 30), slice(15)), (slice(15), slice(15, 30))]
    expected = [LogisticRegression(C=1e9).fit(x[a], y[a]).predict(x[b]) for a, b in halves]
    assert found["predicted"] == np.concatenate(expected).tolist()


def test_test_rows_are_not_among_the_probabilities():
    assert len(answer({**LOGISTIC, "test": ["P1"], "query": 2})["probabilities"]) == 1


@pytest.mark.parametrize(
    ("label", "sign", "other"), [(1, 1, 0), (0, -1, 1), (-1, -1, 1), ("No", -1, "Yes")]
)
def test_one_class_keeps_its_meaning(label, sign, other):
    found = answer({**LOGISTIC, "data": [[3, 2, label]], "query": [-5, -5]})
    assert (np.sign(found["b"]), found["predictions"]) == (sign, [other])


def test_the_loss_of_a_confident_mistake_is_not_clipped():
    problem = {**LOGISTIC, "data": [[1, 0], [2, 1]], "w": 900, "rate": None}
    assert answer(problem)["loss"] == answer(problem, carry=2)["loss"] == 450


def test_a_probability_at_the_threshold_is_a_tie():
    problem = {"method": "logistic", "w": [0.1, 0.2], "b": -0.3, "query": [1, 1]}
    assert answer(problem)["predictions"] == [1]
    assert "Tie: (1, 1) has p = 0.5" in screen(problem)
    assert not marked(problem, {"predictions": [0]}).wrong
    assert answer({**problem, "threshold": 0.6})["predictions"] == [0]


@pytest.mark.parametrize("features", [1, 2, 5])
@pytest.mark.parametrize("bandwidth", [1.5, 40])
def test_a_local_fit_is_sklearns_with_sample_weights(features, bandwidth):
    x, y, queries = sample(4, 25, features)
    problem = {**LOCAL, "data": np.c_[x, y], "query": queries, "bandwidth": bandwidth}
    found, steps = answer(problem)["predictions"], recorded(problem)
    for n, query in enumerate(queries):
        weights = np.exp(-((x - query) ** 2).sum(axis=1) / 2 / bandwidth**2)
        model = LinearRegression().fit(x, y, weights)
        assert steps[f"query {n + 1}/weights"] == pytest.approx(weights)
        assert steps[f"query {n + 1}/w"] == pytest.approx(model.coef_)
        assert found[n] == pytest.approx(model.predict([query])[0])


def test_a_far_query_follows_the_two_nearest_rows():
    assert answer({**LOCAL, "bandwidth": 0.5, "query": 14})["predictions"] == pytest.approx([19])


@pytest.mark.parametrize("move", AWKWARD)
@pytest.mark.parametrize(
    "problem", [LINE, {**LINE, "working": "normal"}, {**LINE, "working": "matrix"}, LOCAL]
)
def test_the_arithmetic_holds_on_awkward_data(problem, move):
    data = move(np.array([[1, 2], [2, 5], [4, 3], [9, 8]]))
    assert false({**problem, "data": data, "query": move(3)}) == []


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        ({**LINE, "method": "ridge"}, "needs a value for `ridge`"),
        ({**LINE, "method": "polynomial-regression"}, "needs a value for `degree`"),
        ({**LOCAL, "method": "loess"}, "no LOESS"),
        ({**LINE, "degree": 4}, "4 rows cannot fix 5 unknowns"),
        ({**LINE, "data": [[0.1, 1], [0.1, 2], [0.1, 4]]}, "no inverse"),
        ({**LINE, "data": [[1, 2, 1], [2, 4, 5], [4, 8, 6]], "query": None}, "no inverse"),
        ({**LINE, "iterations": 2}, "needs a learning rate"),
        ({**LINE, "w": [1, 2]}, "2 weights for 1 feature"),
        ({**LINE, "columns": ["y", "x"]}, "`target: y` if y is predicted"),
        ({**LINE, "cost": "sse"}, "is for gradient descent"),
        ({**LINE, "b": 2}, "without `w`"),
        ({**LINE, "slope": 2, "intercept": 1}, "write `b: 1`"),
        ({**LINE, "slope": 2, "intercept": -2.5}, "write `b: -2.5`"),
        ({**LINE, "x": [1, 2], "y": [3, 4]}, "two ways"),
        ({**LINE, "x": 6}, "goes under `query`"),
        ({**LINE, "data": None, "x": [1, 2, 3], "y": [3, 4]}, "`y` has 2"),
        ({**LINE, "data": None, "x": [1, 2, 3]}, "`y` is missing"),
        ({**LINE, "rate": 5, "iterations": 500}, "overshoot"),
        ({**LINE, "rate": 0.1, "iterations": 10**6}, "too much training"),
        ({**LOCAL, "query": 5000}, "larger `bandwidth`"),
        ({**LOCAL, "query": None}, "Add `query`"),
        ({**LOGISTIC, "rate": None}, "add `rate`"),
        ({**LOGISTIC, "data": [[1, "a"], [2, "b"], [3, "c"]]}, "3 classes"),
    ],
)
def test_refusals(problem, words):
    with pytest.raises(tutor.Refusal, match=words):
        answer(problem)


def test_a_wrong_slope_is_named_and_followed_through():
    marks = marked(LINE, {"slope": 0.4231, "intercept": 4.9423, "prediction": 7.4809}).marks
    judged = [mark for mark in marks if mark.verdict in ("wrong", "carried")]
    assert [mark.verdict for mark in judged] == ["wrong", "carried", "carried"]
    assert judged[0].mistake.name == "x regressed on y"


def test_another_cost_is_right_unless_the_problem_states_its_own():
    problem, doubled = {**LINE, "rate": 0.1}, {"w": [3.55], "b": 1.2}
    assert not marked(problem, doubled).wrong
    assert marked({**problem, "cost": "half-mse"}, doubled).wrong


def test_the_mean_of_y_is_worked_where_only_the_slope_is_asked():
    assert "ȳ = (3 + 4 + 8 + 9)/4 = 6" in screen({**LINE, "ask": "w"})


@pytest.mark.parametrize(
    "rows",
    [
        {"data": {"x": [1, 2, 3], "y": [3, 5, 7]}},
        {"data": None, "x": [1, 2, 3], "y": [3, 5, 7]},
        {"data": None, "x": "1 2 3", "y": "3, 5, 7"},
    ],
)
@pytest.mark.parametrize("problem", [LINE, LOCAL], ids=["linear", "local"])
def test_a_list_of_x_and_one_of_y_hold_the_points(problem, rows):
    assert answer(problem | rows)["predictions"] == pytest.approx([13])


def test_0_and_1_still_say_whether_there_is_an_intercept():
    assert answer({**LINE, "intercept": 1}) == answer(LINE)
    assert answer({**LINE, "intercept": 0}) == answer({**LINE, "intercept": False})


@pytest.mark.parametrize("names", ["b0 b1 b2", "β₀ β₁ β₂", "w0 w1 w2", "theta_0 theta_1 theta_2"])
@pytest.mark.parametrize(
    ("data", "values"),
    [(LINE["data"], [0.5, 2.2]), ([[0, 0, 1], [1, 0, 3], [0, 1, 4], [1, 1, 6]], [1, 2, 3])],
)
def test_numbered_coefficients_are_the_intercept_and_the_weights(data, values, names):
    marks = marked({**LINE, "data": data, "query": None}, dict(zip(names.split(), values))).marks
    assert [mark.verdict for mark in marks] == ["right"] * len(values)


def test_a_batch_of_all_the_rows_is_divided_by_n():
    assert "∂J/∂b = Σ(ŷ − y)/n" in screen({**LINE, "rate": 0.1, "batch": 4})


def test_the_rate_may_be_called_alpha_and_a_logistic_b_the_intercept():
    assert answer({**LINE, "alpha": 0.1}) == answer({**LINE, "rate": 0.1})
    assert answer({**LOGISTIC, "intercept": -1}) == answer({**LOGISTIC, "b": -1})


def test_weights_that_seem_to_be_for_the_other_class_are_pointed_out():
    rows = [[15, "Low"], [29, "Low"], [33, "High"]]
    problem = {"method": "logistic-regression", "data": rows, "w": 2, "b": -64}
    assert "3 of the 3 rows are on the wrong side" in screen(problem, 200)
    assert "wrong side" not in screen({**problem, "positive_class": "High"}, 200)


def test_z_from_before_training_is_not_held_against_the_final_weights():
    problem = {**LOGISTIC, "data": [[3, 2, 1]], "rate": 0.1}
    assert tutor.check(problem, {"z": 0}).marks[0]["expected"] is None
    assert tutor.check(problem, {"final z": 0.7}).score


def test_one_bare_row_is_enough_to_train_on():
    assert answer({**LOGISTIC, "data": "(3, 2, 1)"}) == answer({**LOGISTIC, "data": [[3, 2, 1]]})


def test_the_means_may_be_named_in_words():
    assert tutor.check(LINE, {"mean of x": 2.5, "mean of y": 6}).score == 1


def test_given_weights_are_for_passing_though_a_fail_comes_first():
    data = [[1, "Fail"], [8, "Pass"]]
    problem = {"method": "logistic-regression", "data": data, "w": 1, "b": -4, "query": 7}
    assert tutor.solve(problem).answer["predictions"] == ["Pass"]


def test_a_wrong_sum_is_followed_through_the_normal_equations():
    # With Σxy = 72, the slope is (4·72 − 10·24)/(4·30 − 10²).
    marks = marked({**LINE, "working": "matrix"}, {"sums": {"xy": 72}, "w": 2.4}).marks
    assert [mark.verdict for mark in marks] == ["wrong", "carried"]


def test_the_normal_equations_have_the_penalty_on_w_alone():
    text = screen({**LINE, "working": "normal", "ridge": 2})
    assert "b·n + w·Σx = Σy" in text
    assert "b·Σx + w·(Σx² + λ) = Σxy" in text


def test_a_wrong_class_is_told_which_side_of_the_threshold_p_is():
    problem = {"method": "logistic", "w": 1, "b": 0, "query": -2}
    assert "< 0.5, so it is 0" in str(tutor.check(problem, {"predictions": [1]}))


@pytest.mark.parametrize("method", ["linear-regression", "logistic-regression", "perceptron"])
def test_a_long_list_of_queries_says_how_many_it_leaves_out(method):
    problem = {"method": method, "w": [1, 2], "query": [[n, 1] for n in range(50)]}
    assert "(0, 1), (1, 1), (2, 1) and 47 more" in screen(problem)


def test_a_lone_class_f_is_not_taken_for_false():
    problem = {**LOGISTIC, "data": [[1, "F"], [2, "F"]], "w": -1, "b": 0, "query": 3}
    del problem["rate"]
    assert "belongs to class not F" in screen(problem, 200)
