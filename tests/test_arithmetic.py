"""Every equation that is printed, or given as a reason, comes out on a calculator."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from tests.calculator import holds
from tests.support import load
from tutor import api
from tutor.methods.registry import METHODS
from tutor.papers.generation import generate
from tutor.problem import library
from tutor.render.spelling import plain
from tutor.working import formula
from tutor.working.blocks import Lines, Table
from tutor.working.entries import Numbers
from tutor.working.prose import Text

NOTATIONS = [{}, {"exact": True}, {"carry": 1}, {"carry": 2}, {"decimals": 1}, {"decimals": 5}]
# Large values that lie close together, and small ones.
AWKWARD = [lambda x: 51.5 + x / 7000, lambda x: 2000 + x / 3, lambda x: x / 9000]


@cache
def problems(method):
    found = [exercise for exercise in map(load, library.names()) if exercise.name == method]
    levels = product(range(2), ("easy", "exam", "hard"))
    return found + [generate(method, seed, level).question.exercise for seed, level in levels]


def formulas(thing):
    if isinstance(thing, formula.Formula):
        yield thing
    elif isinstance(thing, Text | Lines | Table):
        yield from formulas(thing.parts if isinstance(thing, Text) else thing.rows)
    elif isinstance(thing, list | tuple):
        for part in thing:
            yield from formulas(part)


def reasons(entry):
    if entry.why is None or (isinstance(entry, Numbers) and entry.value.size > 50):
        return []
    if isinstance(entry, Numbers):
        return [entry.why(*cell) for cell in np.argwhere(np.isfinite(entry.value)).tolist()]
    return [entry.why(0)] if isinstance(entry.value, np.ndarray) else [entry.why()]


def verdicts(problem, **options):
    document = api.solve(problem, full=True, **options).document
    steps = [inner for step in document.steps for inner in step.walk()]
    shown = [
        block for step in steps for block in step.blocks if isinstance(block, Text | Lines | Table)
    ]
    shown += [reasons(entry) for step in steps for entry in step.entries]
    equations = {plain(node, document.notation) for node in formulas([shown, document.closing])}
    return {text: holds(text) for text in equations if " = " in text}


def false(problem, **options):
    return [text for text, verdict in verdicts(problem, **options).items() if verdict is False]


@pytest.mark.parametrize("options", NOTATIONS, ids=str)
@pytest.mark.parametrize("method", METHODS)
def test_every_equation_holds(method, options):
    assert [text for problem in problems(method) for text in false(problem, **options)] == []


@pytest.mark.parametrize("move", AWKWARD)
@pytest.mark.parametrize(
    "keys",
    [
        {"method": "kmeans", "k": 2},
        {"method": "kmedoids", "k": 2},
        {"method": "fuzzy-cmeans", "k": 2, "iterations": 2},
        {"method": "agglomerative", "linkage": "ward"},
        {"method": "divisive", "k": 3},
        {"method": "distance", "metric": "minkowski", "p": 3},
        {"method": "silhouette", "clusters": "a a a b b b", "scale": "zscore"},
    ],
    ids=lambda keys: keys["method"],
)
def test_it_holds_on_awkward_data(keys, move):
    data = move(np.array([[1, 2], [2, 5], [4, 3], [9, 8], [11, 7], [12, 13]]))
    assert false({**keys, "data": data}) == []


# Concept learning has no arithmetic.
@pytest.mark.parametrize("method", sorted({*METHODS} - {"find-s", "candidate-elimination"}))
def test_a_flipped_sign_is_caught(method, monkeypatch):
    """Templates and sums are printed with + and − exchanged, and the values are left alone."""
    found, flip = problems(method), str.maketrans("+−", "−+")
    true = formula.Symbol.__new__
    monkeypatch.setattr(
        formula.Symbol, "__new__", lambda cls, text: true(cls, text.translate(flip))
    )
    try:
        assert any(false(problem) for problem in found)
    finally:
        formula._fixed.cache_clear()


@pytest.mark.parametrize(
    ("equation", "verdict"),
    [
        ("d = √((1 − 4)² + (2 − 6)²) = √25 = 5", True),
        ("d = √((1 + 4)² + (2 − 6)²) = √25 = 5", False),
        ("√((51.50 − 51.50)²) = 0.00026", False),
        ("M = ((1 + 2)/2, −3²/9) = (1.5, −1)", True),
        ("(1, 2)·(3, 4) + |2 − 5|^2 − 2√4 = 16", True),
        ("w = Σαx", None),
    ],
)
def test_the_calculator(equation, verdict):
    assert holds(equation) is verdict
