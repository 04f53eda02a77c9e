"""Every known mistake is found, under its own name, on some problem."""

from contextlib import suppress

from tests.students import with_mistake
from tests.support import load
from tutor import Refusal
from tutor.marking.engine.marker import Marker
from tutor.methods import registry
from tutor.papers.generation import generate
from tutor.problem import library


def kind(slip):
    """Methods share mistakes, each with a condition of its own."""
    return slip.name, slip.sentence, slip.rule if isinstance(slip.rule, str) else slip.wrong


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
    {"method": "distance", "data": [[1, 2], [3, 1], [2, 5]], "query": [2, 2], "ask": "ranking"},
    {
        "method": "gaussian-mixture",
        "means": [1, 5],
        "variances": 1,
        "query": 2,
        "ask": "predictions",
    },
    {"method": "adaboost", "rounds": 1, "data": [[1, "a"], [2, "a"], [3, "b"], [4, "a"], [5, "a"]]},
    {"method": "linear-regression", "data": [[1, 3], [2, 4], [4, 9]], "ridge": 2},
    {"method": "q-learning", "grid": "4 A B 10", "noise": 0.2, "discount": 0.5},
    {"method": "value-iteration", "transitions": "A stay A 1 2", "discount": 0.5},
    {"method": "perceptron", "data": [[1, 3, "yes"], [3, 1, "no"]], "w": [1, -2]},
    {"method": "kmeans", "data": [1, 2, 3, 9], "centroids": [2, 40]},
    {"method": "agglomerative", "data": [1, 2, 4, 9], "linkage": "single", "cut": 2},
    {"method": "agglomerative", "similarity": [[0.9], [0.2, 0.5], [0.1, 0.3, 0.7]], "link": "max"},
    {"method": "confusion", "counts": [[3, 0, 1], [2, 0, 2], [1, 0, 5]]},
    {"method": "confusion", "tp": 0, "fp": 0, "fn": 2, "tn": 5},
    {"method": "confusion", "tp": 0, "fp": 2, "fn": 0, "tn": 5},
    {"method": "roc", "actual": [1, 1, 0, 1, 0], "scores": [9, 8, 6, 5, 2], "ask": "points"},
    {"method": "agglomerative", "similarity": [[0.9], [0.2, 0.5], [0.1, 0.3, 0.7]], "link": "min"},
    {"method": "divisive", "data": [1, 2, 3, 4, 40, 52], "k": 3},
    {"method": "divisive", "data": [0, 10, 11, 12, 14.5, 15, 16, 28], "k": 2},
    {"method": "kmedoids", "data": [1, 2, 3, 11, 12, 14, 30, 31, 35], "k": 3},
]


def markers(method):
    problems = [e for e in map(load, [*library.names(), *UNUSUAL]) if e.name == method]
    problems += [generate(method, 0, level).question.exercise for level in ("easy", "exam", "hard")]
    found = []
    for change in CHANGES:
        for problem in problems:
            with suppress(Refusal):
                found.append(Marker(problem.with_keys(change)))
    return found


def is_found(slip, marker):
    marks = marker.mark(with_mistake(marker, slip, endless=True)).marks
    return any(mark.mistake is slip or slip.name in mark.remark for mark in marks)


def test_every_mistake_is_named_on_some_problem():
    """The generic ones are tested with the expressions."""
    every = {kind(slip) for name in registry.METHODS for slip in registry.method(name).slips}
    found = set()
    for method in registry.METHODS:
        for marker in markers(method):
            for slip in (slip for slip in marker.slips if not slip.generic):
                every.add(kind(slip))
                if kind(slip) not in found and is_found(slip, marker):
                    found.add(kind(slip))
    assert sorted(name for name, *_ in every - found) == []
