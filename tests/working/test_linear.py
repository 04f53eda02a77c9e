from fractions import Fraction

import numpy as np
import pytest

from tests.support import shown
from tutor.render.spelling import plain
from tutor.working import linear
from tutor.working.formula import chain, math
from tutor.working.trace import Document

X_Y = [math("x"), math("y")]


def system(matrix, right):
    return linear.rationals(matrix), linear.rationals(right)


@pytest.mark.parametrize(
    ("value", "fraction"), [(0.1, "1/10"), (1 / 3, "1/3"), (-3.25, "-13/4"), (1e20, "1e20")]
)
def test_a_float_is_read_as_it_would_be_written(value, fraction):
    assert linear.rational(value) == Fraction(fraction)


def test_the_solution_is_exact():
    solved = linear.solution(*system([[6, 4, 9], [4, 6, 9], [9, 9, 17]], [-1, -1, 1]))
    assert solved.tolist() == [Fraction(-13, 4), Fraction(-13, 4), Fraction(7, 2)]


def test_random_systems_are_solved_or_found_singular():
    chance = np.random.default_rng(0)
    for _ in range(100):
        matrix, right = chance.integers(-2, 3, (3, 3)), chance.integers(-5, 6, 3)
        solved = linear.solution(*system(matrix, right))
        if np.linalg.matrix_rank(matrix) < 3:
            assert solved is None
        else:
            assert (matrix @ solved).tolist() == right.tolist()


def test_equations_drop_zeros_and_keep_fractions():
    text = shown(Document("", [linear.equations(*system([[0, -1], [1 / 3, 2]], [4, 0.5]), X_Y)]))
    assert " ".join(text.split()) == "−y = 4 (1/3)x + 2y = 0.5"


def test_the_elimination_names_each_row_operation():
    text = shown(Document("", list(linear.elimination(*system([[0, 2], [3, 6]], [4, 3]), X_Y))))
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert lines[0].startswith("Swap R₁ and R₂.")
    assert {"R₁ ← R₁ ÷ 3 1 2 1", "R₁ ← R₁ − 2R₂ 1 0 −3", "R₂ ← R₂ ÷ 2 0 1 2"} <= set(lines)


@pytest.mark.parametrize(
    ("value", "text"), [(-3.25, "−13/4 = −3.25"), (0.125, "1/8 = 0.125"), (4, "4"), (np.pi, "3.14")]
)
def test_a_result_is_shown_as_a_fraction_only_if_it_is_one(value, text):
    assert plain(chain(*linear.both_ways(value))) == text
