import pytest

from tutor.render.spelling import plain
from tutor.working.formula import chain, exact, linear, math, mean_of, result, total
from tutor.working.numbers import Notation
from tutor.working.prose import listed, say


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (math("√{(# − #)^2}", 2, -1), "√((2 − (−1))²)"),
        (math("#^2", -3), "(−3)²"),
        (math("#·#", exact(1 / 2), 4), "(1/2)·4"),
        (math("{a + b}/{2·c}"), "(a + b)/(2·c)"),
        (math('a/b", where "b = 2'), "a/b, where b = 2"),
        (mean_of([2, 4]), "(2 + 4)/2"),
        (total(range(1, 21)), "1 + 2 + 3 + … + 20"),
        (linear([(1, math("x_1")), (0, math("x_2")), (-3, None)]), "x₁ − 3"),
        (chain(math("d"), total([5]), result(5)), "d = 5"),
    ],
)
def test_how_a_formula_is_spelled(formula, text):
    assert plain(formula) == text


@pytest.mark.parametrize(
    ("template", "stage", "text"),
    [
        ("1/{(#/#)^2 + 1}", "1/{# + 1}", "1/((6.790/1.194)² + 1) = 1/(32.32 + 1) = 0.030"),
        ("1/{1 + (#/#)^2}", "1/{1 + #}", "1/(1 + (6.790/1.194)²) = 1/(1 + 32.32) = 0.030"),
    ],
)
def test_a_part_has_the_digits_to_come_to_its_number_in_the_next_side(template, stage, text):
    far, near = 6.79003, 1.19436
    square = (far / near) ** 2
    sides = math(template, far, near), math(stage, square), result(1 / (square + 1))
    assert plain(chain(*sides), Notation()) == text


def test_a_side_that_is_only_rearranged_gets_no_more_digits():
    sides = math("#·2 + #·3", 1 / 3, 1 / 7), math("# + #", 3 / 7, 2 / 3), result(23 / 21)
    assert plain(chain(*sides), Notation()) == "0.333·2 + 0.143·3 = 0.429 + 0.667 = 1.10"


def test_exact_notation_uses_fractions_and_surds():
    assert plain(result([45**0.5, 11 / 3]), Notation(exact=True)) == "(3√5, 11/3)"


def test_what_fills_a_hole_stays_text():
    assert plain(say("# and $#$", "$x^2$ `#`", "a_b")) == "$x^2$ `#` and a_b"


def test_a_long_list_is_cut_short():
    assert plain(listed(list("abcdefghij"))) == "a, b, c and 7 more"
