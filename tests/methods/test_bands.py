import tracemalloc

import numpy as np
import pytest

import tutor
from tests.support import marked
from tutor.toolkit import pairs
from tutor.toolkit.bands import BAND


def problem(method, size):
    chance = np.random.default_rng(0)
    keys = {
        "dbscan": {"eps": 2, "min_points": 3},
        "silhouette": {"clusters": chance.choice(list("abc"), size).tolist()},
    }
    return {"method": method, "data": chance.integers(60, size=(size, 2)), **keys[method]}


@pytest.mark.parametrize("carry", [None, 1])
@pytest.mark.parametrize("method", ["dbscan", "silhouette"])
def test_bands_give_the_working_that_a_whole_table_does(method, carry, monkeypatch):
    given = problem(method, 2 * BAND + 1)
    whole = str(tutor.solve(given, carry=carry, decimals=6))
    monkeypatch.setattr(pairs, "MOST_MARKED", 0)
    assert str(tutor.solve(given, carry=carry, decimals=6)) == whole


@pytest.mark.parametrize("method", ["dbscan", "silhouette"])
def test_a_large_table_is_not_held_whole(method):
    given, size = problem(method, 3_000), 8 * 3_000**2
    tracemalloc.start()
    tutor.solve(given)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < size / 2


def test_a_slip_is_named_from_a_banded_table(monkeypatch):
    monkeypatch.setattr(pairs, "MOST_MARKED", 0)
    monkeypatch.setattr("tutor.working.sheet.MOST_MARKED", 0)
    (mark,) = marked("silhouette-misplaced-point", "b: {C: 2}").wrong
    assert mark.slip == "nearest point for b"
