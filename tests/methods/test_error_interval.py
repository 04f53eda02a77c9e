from random import Random

import numpy as np
import pytest
from scipy import stats

import tutor
from tests.support import screen

ONE = {"method": "error-interval", "errors": 12, "n": 40}
TWO = {**ONE, "errors": [30, 20], "n": [100, 100], "confidence": 0.9}


def interval(problem):
    return tutor.solve(problem).answer["interval"]


def words(problem):
    return " ".join(screen(problem).replace("│", " ").split())


@pytest.mark.parametrize("bound", ["both", "upper", "lower"])
@pytest.mark.parametrize("hypotheses", [1, 2])
@pytest.mark.parametrize("seed", range(10))
def test_agrees_with_scipy(seed, hypotheses, bound):
    chance = Random(seed)
    n = [chance.randint(2, 5000) for _ in range(hypotheses)]
    errors = [chance.randint(1, size - 1) for size in n]
    level = chance.uniform(0.5, 0.9999)
    samples = [np.arange(size) < wrong for wrong, size in zip(errors, n, strict=True)]
    centre = samples[0].mean() - sum(sample.mean() for sample in samples[1:])
    curve = stats.norm(centre, np.linalg.norm([stats.sem(s * 1.0, ddof=0) for s in samples]))
    expected = {
        "both": curve.interval(level),
        "upper": (1 - hypotheses, curve.ppf(level)),
        "lower": (curve.isf(level), 1),
    }[bound]
    problem = {**ONE, "errors": errors, "n": n, "confidence": level, "bound": bound}
    answer = tutor.solve(problem).answer
    assert answer["error"] == pytest.approx(centre)
    assert answer["interval"] == pytest.approx(expected)


@pytest.mark.parametrize("typed", [0.9, 90, "90%", "90 %"])
def test_a_level_may_be_a_percentage(typed):
    expected = stats.norm.interval(0.9, 0.3, 0.00525**0.5)
    assert interval({**ONE, "confidence": typed}) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("z", "bound", "level"),
    [(2.58, "both", "99%"), (1.65, "both", "90%"), (2, "both", "95.4%"), (1.96, "upper", "97.5%")],
)
def test_a_given_z_is_used_and_sets_the_level(z, bound, level):
    problem = {**ONE, "z": z, "bound": bound}
    assert interval(problem)[1] == pytest.approx(0.3 + z * 0.00525**0.5)
    assert f"about {level} confidence" in words(problem)
    assert not tutor.check(problem, {"z": z}).wrong


@pytest.mark.parametrize(
    ("level", "z"),
    [(68, 1), (90, 1.64), (90, 1.645), (90, 1.65), (95, 1.96), (98, 2.33), (99, 2.58)],
)
def test_a_tables_z_is_right_whether_or_not_it_is_written(level, z):
    margin = z * 0.0037**0.5
    ends = [f"{0.1 - margin:.6f}", f"{0.1 + margin:.6f}"]
    for answers in ({"interval": ends}, {"z": z, "margin": f"{margin:.6f}", "interval": ends}):
        marks = tutor.check({**TWO, "confidence": level}, answers).marks
        assert {(mark["verdict"], mark["earns"]) for mark in marks} == {("right", True)}


@pytest.mark.parametrize(
    ("problem", "answers", "slip"),
    [
        (ONE, {"error": 0.7}, "accuracy for error"),
        (ONE, {"deviation": 0.00525}, "no square root"),
        (ONE, {"deviation": 0.458}, "n left out"),
        (ONE, {"deviation": 0.0866}, "1 − p left out"),
        (ONE, {"deviation": 0.132}, "divided by the errors"),
        (ONE, {"deviation": 2.898}, "variance of the count"),
        (ONE, {"deviation": 0.01146}, "n outside the root"),
        (ONE, {"z": 0.95}, "confidence for z"),
        (ONE, {"z": 1.64}, "one-sided z"),
        (ONE, {"margin": 0.0725}, "z left out"),
        (ONE, {"margin": 0.07101}, "margin halved"),
        ({**ONE, "bound": "upper"}, {"upper": 0.442}, "two-sided z"),
        ({**ONE, "bound": "upper"}, {"upper": 0.181}, "the wrong side"),
        (TWO, {"z": 1.96}, "1.96 at every level"),
        (TWO, {"deviation": 0.0858}, "deviations added"),
        (TWO, {"deviation": 0.0224}, "variances subtracted"),
    ],
)
def test_names_the_mistake(problem, answers, slip):
    assert [mark["slip"] for mark in tutor.check(problem, answers).wrong] == [slip]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"errors": 0}, "Do not rely on this"),
        ({"errors": 1}, "goes past 0 or 1"),
        (TWO, "includes 0"),
        ({**TWO, "errors": [40, 20]}, "h2 has the lower"),
        ({**TWO, "errors": [20, 40], "bound": "upper"}, "h1 has the lower"),
    ],
)
def test_says_what_the_interval_shows(keys, said):
    assert said in words({**ONE, **keys})


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"errors": 41}, "41 errors cannot come from 40"),
        ({"errors": [1, 2]}, "but `n` has 1"),
        ({"errors": [1, 2, 3], "n": [9, 9, 9]}, "has 3 counts"),
        ({"errors": "1,200", "n": "12,500"}, "Write `1200` for one"),
        ({"confidence": 0.05}, "at least 50%"),
        ({"confidence": "0.95%"}, "at least 50%"),
        ({"confidence": 100}, "below 100%"),
        ({"confidence": 95, "bound": "upper", "z": 1.96}, "95% level has z = 1.64"),
    ],
)
def test_refuses(keys, cause):
    with pytest.raises(tutor.Refusal, match=cause):
        tutor.solve({**ONE, **keys})


def test_a_variance_of_exactly_5_is_enough_for_the_approximation():
    assert "Do not rely" not in words({**ONE, "errors": 10, "n": 20})
    assert "Do not rely" in words({**ONE, "errors": 9, "n": 20})
