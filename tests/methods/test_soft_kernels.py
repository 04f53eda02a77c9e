"""The kernels of the soft clusterings give what their printed formulas give."""

import numpy as np
import pytest

from tests.support import load
from tutor.working.sheet import Sheet

POINTS = np.random.default_rng(0).normal(size=(20, 3)) + np.repeat([[0], [2]], 10, axis=0)
PROBLEMS = [
    {"method": "fuzzy-cmeans", "data": POINTS, "k": 3},
    {"method": "fuzzy-cmeans", "data": POINTS, "k": 2, "fuzziness": 1.7, "metric": "manhattan"},
    {"method": "gaussian-mixture", "data": POINTS, "k": 2},
    {"method": "gaussian-mixture", "data": POINTS[:, 0], "k": 2},
    {"method": "gaussian-mixture", "data": POINTS, "k": 2, "fixed": ["means", "priors"]},
]


class FormulasOnly(Sheet):
    kernels = 0

    def evaluate(self, statement):
        self.kernels += statement.tuned is not None
        return statement._replace(tuned=None).value()


class KernelsOnly(Sheet):
    def skips(self, number, size):
        return True

    def evaluate(self, statement):
        assert not self.skipping or "change" in statement.name
        return statement.value()


@pytest.mark.parametrize("keys", PROBLEMS)
def test_kernels_agree_with_formulas(keys):
    exercise, sheets = load(keys | {"iterations": 4}), (FormulasOnly(), KernelsOnly())
    for sheet in sheets:
        exercise.run(sheet)
    by_formulas, by_kernels = (sheet.answer for sheet in sheets)
    assert sheets[0].kernels >= 8
    assert by_formulas.pop("clusters") == by_kernels.pop("clusters")
    for key, value in by_formulas.items():
        np.testing.assert_allclose(by_kernels[key], value)
