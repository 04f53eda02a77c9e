import numpy as np
import pytest

from tutor.render.spelling import plain
from tutor.working.expressions import (
    Dim,
    Known,
    exp,
    greatest,
    least,
    mean,
    member_of,
    sqrt,
    total,
)
from tutor.working.mistakes import Statement
from tutor.working.numbers import Notation
from tutor.working.quantities import Unless, work
from tutor.working.sheet import Sheet

point, feature = Dim(["A", "B"]), Dim(["x", "y"])
x = Known("x", [[3, -4], [1, 2]], point, feature)
m = Known("m", [1, 1], feature)


def text(formula, **notation):
    return plain(formula, Notation(**notation))


def test_one_expression_gives_its_values_its_rule_and_its_stages():
    length = sqrt(total(x**2, feature))
    assert length.value == pytest.approx([5, 5**0.5])
    assert text(length.written()) == "√(Σx²)"
    stages = [text(length.written({point: 0}, n)) for n in range(length.height + 1)]
    assert stages == ["√(3² + (−4)²)", "√(9 + 16)", "√25", "5"]


@pytest.mark.parametrize(
    ("expr", "rule"),
    [
        (x - (m - x), "x − (m − x)"),
        ((x + m) * m, "(x + m)m"),
        (x / (m * m), "x/(mm)"),
        ((-x) ** 2, "(−x)²"),
        (-(x**2), "−x²"),
    ],
)
def test_brackets_stand_where_they_are_needed(expr, rule):
    assert text(expr.written()) == rule


def test_a_share_of_a_sum_along_its_own_dimension():
    shares = exp(x) / total(exp(x), feature)
    assert shares.value.sum(axis=1) == pytest.approx([1, 1])
    assert shares.cell({point: 1, feature: 0}) == pytest.approx(1 / (1 + np.e))


def test_a_fold_takes_only_the_members():
    row, group = Dim(list("abc")), Dim(["first", "second"])
    means = mean(Known("x", [1, 10, 4], row), row, where=member_of([0, 1, 0], row, group))
    assert means.value.tolist() == [2.5, 10]
    assert text(means.written({group: 0})) == "(1 + 4)/2"


def test_a_sum_with_an_infinite_term_is_infinite():
    assert total(Known("x", [1, np.inf], feature), feature).value == np.inf


def test_only_the_ends_of_a_long_sum_are_written():
    row = Dim([""] * 10_000)
    assert (
        text(total(Known("x", np.arange(10_000), row), row).written({})) == "0 + 1 + 2 + … + 9999"
    )


def test_work_records_an_entry_and_hands_back_what_the_sheet_has():
    sheet = Sheet(carry=1)
    d = work(sheet, "d", sqrt(total((x - m) ** 2, feature)), answer="distances")
    assert d.value.tolist() == sheet.answer["distances"] == [5.4, 1]
    assert text(d.entry.rule) == "d = √(Σ(x − m)²)"
    assert text(d.why(0), carry=1, decimals=1).endswith("= √(4 + 25) = √29 = 5.4")


def test_a_cell_that_the_formula_does_not_cover_gives_its_reason():
    empty = Known("", [False, True], point)
    s = work(Sheet(), "s", total(x, feature), unless=[Unless(empty, 0, "# is empty.")])
    assert s.value.tolist() == [-1, 0]
    assert text(s.why(1)) == "B is empty."


def test_a_result_does_not_print_like_its_rival():
    old = Known("w", 0.5)
    assert text(work(Sheet(), "w", old + 0.0004, rivals=old).why()).endswith("= 0.5004")


@np.errstate(invalid="ignore")
def test_the_mistakes_that_anyone_can_make():
    def wrong(expr):
        found = Statement("", expr, expr.dims).mistakes().values()
        return [(mistake.name, round(mistake.wrong.value[0], 2)) for mistake in found]

    assert wrong(sqrt(total((x - m) ** 2, feature))) == [
        ("no square root", 29),
        ("not squared", pytest.approx(np.nan, nan_ok=True)),
        ("subtraction reversed", 5.39),
        ("added, not subtracted", 5),
    ]
    assert wrong(mean(abs(-x), feature)) == [
        ("no absolute value", 0.5),
        ("minus sign lost", 3.5),
        ("sum not divided", 7),
        ("divided by the wrong count", 2.33),
        ("divided by the wrong count", 7),
    ]
    assert wrong(least(x, feature) / greatest(x, feature)) == [
        ("fraction upside down", -0.75),
        ("largest for smallest", 1),
        ("smallest for largest", 1),
    ]
