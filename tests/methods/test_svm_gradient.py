import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier

from tests.support import marked, screen
from tutor import api
from tutor.problem.refusal import Refusal

NAME = "svm-gradient-one-epoch"
PAIR = {"method": "svm-gradient", "positive": [[1, 2]], "negative": [[-1, 0]]}


def test_each_update_is_worked():
    assert {
        "y·f(x) = 1·(1·3 + 0·1 − 1) = 2 ≥ 1",
        "w = 0.9·(1, 0) = (0.9, 0)",
        "w = 0.9·(0.9, 0) − 0.5·(1, −1) = (0.31, 0.5)",
        "b = −1 − 0.5 = −1.5",
    } <= {line.strip() for line in screen(NAME).splitlines()}


@pytest.mark.parametrize(("rows", "epochs"), [(4, 1), (6, 5), (10, 60), (300, 3)])
def test_it_agrees_with_scikit_learn(rows, epochs):
    y = np.resize([1, -1], rows)
    points = np.random.default_rng(rows).normal(size=(rows, 3)) + y[:, None] / 2
    keys = {"rate": 0.07, "regularization": 0.1, "epochs": epochs}
    data = [[*point, label] for point, label in zip(points.tolist(), y.tolist())]
    answer = api.solve({"method": "svm-gradient", "data": data, **keys}).answer
    theirs = SGDClassifier(
        alpha=0.2, learning_rate="constant", eta0=0.07, max_iter=epochs, tol=None, shuffle=False
    ).fit(points, y)
    w, hinges = theirs.coef_[0], np.maximum(0, 1 - y * theirs.decision_function(points))
    assert [*answer["w"], answer["b"]] == pytest.approx([*w, *theirs.intercept_])
    assert answer["loss"] == pytest.approx(0.1 * w @ w + hinges.mean())


def test_a_point_exactly_on_the_margin_changes_nothing():
    answer = api.solve(PAIR | {"w": [0.7, 0.3], "b": -0.3}).answer
    assert (answer["w"], answer["b"]) == ([0.7, 0.3], -0.3)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"w": [1, 2, 3]}, "3 weights for 2 features"),
        ({"rate": 10, "regularization": 10, "epochs": 500}, "steps overshoot"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(Refusal, match=message):
        api.solve(PAIR | keys)


def test_a_wrong_update_is_carried():
    answers = {"epoch 1": {"B": {"w": [0.4, 0.6]}, "C": {"score": 0.7, "w": [0.86, 2.04]}}}
    verdicts = [mark.verdict for mark in marked(NAME, answers).marks]
    assert verdicts == ["wrong"] * 2 + ["carried"] * 3


@pytest.mark.parametrize(
    ("point", "entry", "slip"),
    [
        ("B", {"w": [0.81, 0]}, "tested against 0"),
        ("A", {"w": [1, 0]}, "w not shrunk"),
        ("A", {"w": [0.95, 0]}, "2 left out of the shrinking"),
        ("B", {"w": [0.4, 0.5]}, "w not shrunk"),
        ("B", {"w": [1.31, -0.5]}, "class left out of the update"),
        ("A", {"b": -0.9}, "b shrunk"),
    ],
)
def test_slips_in_an_update_are_named(point, entry, slip):
    assert marked(NAME, {"epoch 1": {point: entry}}).wrong[0].slip == slip


@pytest.mark.parametrize(
    ("loss", "slip"), [(0.578, "hinges not averaged"), (0.129, "penalty left out")]
)
def test_slips_in_the_loss_are_named(loss, slip):
    assert marked("svm-gradient", {"answer": {"loss": loss}}).wrong[0].slip == slip


@pytest.mark.parametrize("carry", [None, 1])
def test_an_update_is_the_same_whether_or_not_it_is_written(carry):
    y = np.resize([1, -1], 12)
    points = np.random.default_rng(4).normal(size=(12, 2)) + y[:, None]
    problem = PAIR | {"positive": points[::2].tolist(), "negative": points[1::2].tolist()}
    problem |= {"epochs": 12, "regularization": 0.1}
    few, every = (api.solve(problem, carry=carry, rows=rows).answer for rows in (3, 40))
    assert [*few["w"], few["b"]] == pytest.approx([*every["w"], every["b"]], abs=1e-12)


def test_a_score_just_short_of_1_does_not_print_as_1():
    assert "= 0.99996 < 1" in screen(PAIR | {"w": [0.99996, 0]})


def test_the_weights_may_be_named():
    assert api.solve(PAIR | {"w": {"x2": 1, "x1": 5}, "epochs": 0}).answer["w"] == [5, 1]


def test_shrinking_only_inside_the_margin_is_named():
    answers = {"epoch 1": {"A": {"w": [1, 0]}, "B": {"w": [0.4, 0.5]}, "C": {"w": [0.86, 1.95]}}}
    assert marked(NAME, answers).wrong[0].slip == "no shrinking outside the margin"
