"""Every known mistake is found, under its own name, on some problem."""

from contextlib import suppress
from functools import cache

import pytest

from tests.students import with_mistake
from tutor import Refusal, api
from tutor.marking.marker import Marker
from tutor.methods import registry
from tutor.problem import library
from tutor.study.setting.generation import generate


def kind(slip):
    """Methods share mistakes, each with a condition of its own."""
    return slip.name, slip.sentence, slip.wrong


KINDS = {kind(slip): slip for method in registry.METHODS for slip in registry.slips(method)}
CHANGES = [
    {},
    *({"metric": name} for name in ("manhattan", "chebyshev", "cosine", "correlation")),
    *({"metric": name} for name in ("euclidean", "hamming", "jaccard")),
    *({"metric": "minkowski", "p": order} for order in ("1", "3")),
    {"scale": "zscore"},
    {"linkage": "ward-sse"},
    {"linkage": "weighted"},
    {"count_self": "false"},
    {"margin": "half"},
    {"weighting": "inverse"},
]
UNUSUAL = [
    {"method": "kmeans", "data": [1, 2, 3, 9], "centroids": [2, 40]},
    {"method": "agglomerative", "data": [1, 2, 4, 9], "linkage": "single", "cut": 2},
    {"method": "agglomerative", "similarity": [[0.9], [0.2, 0.5], [0.1, 0.3, 0.7]], "link": "max"},
    {"method": "confusion", "counts": [[3, 0, 1], [2, 0, 2], [1, 0, 5]]},
    {"method": "confusion", "tp": 0, "fp": 0, "fn": 2, "tn": 5},
    {"method": "confusion", "tp": 0, "fp": 2, "fn": 0, "tn": 5},
    {"method": "agglomerative", "similarity": [[0.9], [0.2, 0.5], [0.1, 0.3, 0.7]], "link": "min"},
    {"method": "divisive", "data": [1, 2, 3, 4, 40, 52], "k": 3},
    {"method": "divisive", "data": [0, 10, 11, 12, 14.5, 15, 16, 28], "k": 2},
    {"method": "kmedoids", "data": [1, 2, 3, 11, 12, 14, 30, 31, 35], "k": 3},
]


@cache
def markers(method):
    """Made as they are needed: most mistakes show on the first problem."""
    problems = [e for e in map(api.load, [*library.names(), *UNUSUAL]) if e.name == method]
    problems += [generate(method, 0, level).exercise for level in ("easy", "exam", "hard")]
    found = []
    for change in CHANGES:
        for problem in problems:
            with suppress(Refusal):
                found.append(problem.with_keys(change))
    return [cache(lambda exercise=exercise: Marker(exercise)) for exercise in found]


def is_found(slip, marker):
    slip = next((own for own in marker.slips if kind(own) == kind(slip)), None)
    if slip is None:
        return False
    marks = marker.mark(with_mistake(marker, slip, endless=True)).marks
    return any(mark.mistake is slip or slip.name in mark.remark for mark in marks)


@pytest.mark.parametrize("slip", KINDS.values(), ids=lambda slip: slip.name)
def test_it_is_named(slip):
    methods = [m for m in registry.METHODS if kind(slip) in map(kind, registry.slips(m))]
    assert any(is_found(slip, marker()) for method in methods for marker in markers(method))
