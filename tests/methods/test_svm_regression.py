import numpy as np
import pytest
from sklearn.svm import SVR

from tests.support import marked, screen
from tutor import api
from tutor.problem.refusal import Refusal
from tutor.render.spelling import plain

BENT = {"method": "svm-regression", "data": [[1, 1], [2, 5], [3, 2]]}


def test_the_flattest_line_in_the_tube():
    answer = api.solve("svm-regression").answer
    assert (answer["w"], answer["b"], answer["predictions"]) == ([1.75], 0.75, [11.25])
    assert answer["betas"] == {"P1": -7 / 16, "P5": 7 / 16}
    lines = {" ".join(line.split()) for line in screen("svm-regression").splitlines()}
    assert {"S₂ = P5 = 5 f(S₂) = 10 − 0.5 = 9.5", "5β₁ + 25β₂ + b = 9.5"} <= lines


def test_an_outlier_pays_only_for_what_lies_beyond_the_tube():
    assert "ξ(P3) = max(0, |9 − 5| − 1) = 3" in screen("svm-regression-outlier")
    assert api.solve("svm-regression-outlier").answer["objective"] == 3.5


@pytest.mark.parametrize("seed", range(18))
def test_predictions_agree_with_scikit_learn(seed):
    chance = np.random.default_rng(seed)
    rows, kernel = chance.integers(0, 30, (7, 3)) / 10, ("linear", "rbf", "poly")[seed % 3]
    keys = {"kernel": kernel, "epsilon": 0.25 * (seed % 2)}
    problem = BENT | keys | {"data": rows.tolist(), "c": 2, "query": [[1, 1], [0, 2]]}
    theirs = SVR(C=2, gamma=1, coef0=1, degree=2, tol=1e-9, **keys).fit(rows[:, :2], rows[:, 2])
    expected = theirs.predict(problem["query"])
    assert api.solve(problem).answer["predictions"] == pytest.approx(expected, abs=1e-3)


def test_a_wide_tube_is_level_and_its_height_is_a_tie():
    solution = api.solve(BENT | {"epsilon": 3})
    assert [solution.answer[key] for key in ("w", "b", "support_vectors")] == [[0], 3, []]
    assert "every b from 2 to 4" in solution.ties[0]


def test_without_c_a_tube_that_is_too_narrow_is_refused():
    with pytest.raises(Refusal, match="c: 1"):
        api.solve(BENT | {"epsilon": 1})


@pytest.mark.parametrize(
    ("answers", "slip"),
    [
        ({"b": -2}, "sign of b"),
        ({"prediction": 7}, "b left out"),
        ({"slack": {"P3": 4}}, "whole error charged"),
        ({"slack": {"P4": -1}}, "negative slack"),
        ({"w": 1.33}, "tube ignored"),
    ],
)
def test_slips_are_named(answers, slip):
    assert marked("svm-regression-outlier", answers).wrong[0].slip == slip


def test_the_rule_for_a_prediction_has_the_multipliers_of_a_regression():
    document = api.solve(BENT | {"kernel": "rbf", "c": 2, "query": 2.5}).document
    (entry,) = document.steps[-1].entries
    assert plain(entry.rule) == "f(x) = Σβᵢ K(xᵢ, x) + b"


def test_the_table_gives_each_error_its_sign():
    text = " ".join(screen(BENT | {"kernel": "rbf", "c": 2}).split())
    assert "P2 (2) 5 3.15 1.85 2.00 1.75 outside the tube" in text
