from math import sqrt

import pytest

from tutor.marking.answers.written import written


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, sqrt(45)) for text in ("6.71", "6.70", "6.7", "6.708", "sqrt(45)", "3√5", "6,71")),
        ("11/3", 11 / 3),
        ("−2", -2),
        ("≈ 2.5.", 2.5),
        ("8", 8.04),
        ("0.33", 1 / 3),
        ("1230", 1234.5),
        ("0", 0.00004),
        ("75%", 0.75),
    ],
)
def test_what_matches(text, value):
    assert written(text).matches(value)


@pytest.mark.parametrize(
    ("text", "value"),
    [("7", sqrt(45)), ("6.72", sqrt(45)), ("0.3", 1 / 3), ("0", 0.001), ("2", -2), ("1", 0.98)],
)
def test_what_does_not(text, value):
    assert not written(text).matches(value)


@pytest.mark.parametrize("text", ["six", "1/0", "nan", "inf", "9^9^9^9", "__import__('os')"])
def test_what_is_not_a_number(text):
    assert written(text) is None
