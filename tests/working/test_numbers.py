import math
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from tutor.working import ties
from tutor.working.numbers import as_fraction, as_surd, carried, digits, places_for


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2.675, "2.68"),
        (-0.125, "−0.13"),
        (1.005, "1.01"),
        (3, "3"),
        (0.0004, "0.0004"),
        (-0.0, "0"),
    ],
)
def test_halves_go_away_from_zero_and_small_values_show(value, text):
    assert digits(value, places_for(value, 2, figures=1)) == text


def test_more_decimals_are_shown_where_two_would_hide_a_difference():
    assert places_for(1.2341, 2, rivals=[1.2349]) == 3


def test_carrying_keeps_two_significant_figures():
    assert carried([3.14159, 0.004567, 0], 2).tolist() == [3.14, 0.0046, 0]


def test_a_fraction_or_surd_is_found_only_when_it_is_the_value():
    assert as_fraction(49 / 6) == Fraction(49, 6)
    assert as_surd(math.sqrt(45)) == (3, 5)
    assert as_surd(-math.sqrt(2) / 2) == (Fraction(-1, 2), 2)
    chance = Random(0)
    assert not any(as_surd(math.exp(chance.uniform(-5, 5))) for _ in range(500))


def test_values_equal_on_paper_are_equal():
    assert ties.equal(0.3 - 0.2, 0.2 - 0.1)
    assert not ties.equal(1e-30, 2e-30)
    assert ties.smallest(np.array([0.2 - 0.1, 0.5, 0.3 - 0.2])) == [0, 2]


def test_the_earlier_of_equal_rows_ranks_first():
    assert ties.ranked(np.array([0.2 - 0.1, 0.05, 0.3 - 0.2])).tolist() == [1, 0, 2]


def test_a_shortlist_knows_every_valid_choice():
    shortlist = ties.shortlist(np.array([2.0, 1.0, 2.0, 3.0, 2.0]), 2)
    assert list(shortlist.options()) == [[1, 0], [1, 2], [1, 4]]
    assert shortlist.allows([4, 1])
    assert not shortlist.allows([0, 2])
    assert not shortlist.allows([4, 4])
