"""Each linkage's formula, and the same with one entry's numbers put in."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tutor.toolkit import distances as arithmetic
from tutor.toolkit.hierarchy import as_set
from tutor.toolkit.metrics import gaps
from tutor.toolkit.pairs import Pairs
from tutor.working.arrays import Floats, Ints
from tutor.working.formula import Formula, chain, given, joined, math, result
from tutor.working.ties import equal

from .forest import Stage
from .linkages import Merge
from .problem import Agglomerative

MOST_PAIRS = 20
_FROM_THE_MATRIX = {
    "single": "min(d(U, W), d(V, W))",
    "complete": "max(d(U, W), d(V, W))",
    "average": '{"sum of the distances"}/{"number of pairs"}',
    "weighted": "{d(U, W) + d(V, W)}/2",
    "centroid": "√{{u·d(U, W)^2 + v·d(V, W)^2}/{u + v} − {u·v·d(U, V)^2}/{(u + v)^2}}",
    "ward": "√{{(u + w)·d(U, W)^2 + (v + w)·d(V, W)^2 − w·d(U, V)^2}/{u + v + w}}",
    "ward-sse": "{(u + w)·d(U, W) + (v + w)·d(V, W) − w·d(U, V)}/{u + v + w}",
}
_FOR_SIMILARITIES = {
    "single": "max(sim(U, W), sim(V, W))",
    "complete": "min(sim(U, W), sim(V, W))",
    "average": '{"sum of the similarities"}/{"number of pairs"}',
    "weighted": "{sim(U, W) + sim(V, W)}/2",
}
_FROM_MEANS = {
    "centroid": "d(M(U + V), M(W))",
    "ward": "√{{2·(u + v)·w·‖M(U + V) − M(W)‖^2}/{u + v + w}}",
    "ward-sse": "{(u + v)·w·‖M(U + V) − M(W)‖^2}/{u + v + w}",
}


class Update(NamedTuple):
    """The new `row` when the clusters at places `a` and `b` merge. `first` is the first matrix."""

    problem: Agglomerative
    stage: Stage
    a: int
    b: int
    others: Ints
    merge: Merge
    first: Floats | None
    row: Floats

    @property
    def union(self) -> list[int]:
        return sorted(self.stage.rows(self.a) + self.stage.rows(self.b))

    def other(self, n: int) -> list[int]:
        return self.stage.rows(int(self.others[n]))


@cache
def rule(linkage: str, similarity: bool, by_means: bool) -> Formula:
    rules = _FOR_SIMILARITIES if similarity else _FROM_MEANS if by_means else _FROM_THE_MATRIX
    return chain(math("sim(U + V, W)" if similarity else "d(U + V, W)"), math(rules[linkage]))


def name(problem: Agglomerative, rows: list[int]) -> Formula:
    pairs = problem.pairs
    return pairs.label(rows[0]) if len(rows) == 1 else as_set(pairs.rows, rows)


def worked(update: Update, n: int) -> Formula:
    """d({b, d}, a) = (9 + 6)/(2·1) = 7.5"""
    problem = update.problem
    between = problem.pairs.between(name(problem, update.union), name(problem, update.other(n)))
    links = _by_means(update, n) if update.merge.means else _by_entries(update, n)
    return chain(between, *links)


def _by_entries(update: Update, n: int) -> list[Formula]:
    m, linkage, value = update.merge, update.problem.linkage, update.row[n]
    u, v, w, uw, vw = m.u, m.v, m.w[n], m.uw[n], m.vw[n]
    match linkage:
        case "single" | "complete":
            pick = "min" if (linkage == "single") != m.similarity else "max"
            figures = [result(x, (uw, vw)) if update.problem.space else given(x) for x in (uw, vw)]
            return [math(pick + "(#, #)", *figures), figures[int(value != uw)]]
        case "average":
            stage = _every_pair(update, n) or math("{#·# + #·#}/{# + #}", u, uw, v, vw, u, v)
        case "weighted":
            stage = math("{# + #}/2", uw, vw)
        case "centroid":
            template = "√{{#·#^2 + #·#^2}/# − {#·#·#^2}/{#^2}}"
            stage = math(template, u, uw, v, vw, u + v, u, v, m.uv, u + v)
        case "ward-sse":
            stage = math("{#·# + #·# − #·#}/#", u + w, uw, v + w, vw, w, m.uv, u + v + w)
        case _:
            template = "√{{#·#^2 + #·#^2 − #·#^2}/#}"
            stage = math(template, u + w, uw, v + w, vw, w, m.uv, u + v + w)
    root = [math("√#", value**2)] if linkage in ("centroid", "ward") else []
    return [stage, *root, result(value)]


def _every_pair(update: Update, n: int) -> Formula | None:
    """The average from the first matrix, if it is short enough and no slip has come between."""
    inside, other = update.union, update.other(n)
    if update.first is None or len(inside) * len(other) > MOST_PAIRS:
        return None
    terms = update.first[np.ix_(inside, other)].ravel()
    if not equal(terms.mean(), update.row[n]):
        return None
    return math("#/{#·#}", joined(" + ", terms, most=MOST_PAIRS), len(inside), len(other))


def _by_means(update: Update, n: int) -> list[Formula]:
    m, value = update.merge, result(update.row[n])
    assert m.means is not None
    new, other = m.means.new, m.means.others[n]
    if update.problem.linkage == "centroid":
        return [*arithmetic.links(m.means.metric, new, other), value]
    size, gap = m.u + m.v, gaps(new, other)
    squares = arithmetic.squared_gaps(new, other, bracketed=True)
    if update.problem.linkage == "ward-sse":
        return [
            math("{#·#·#}/{# + #}", size, m.w[n], squares, size, m.w[n]),
            math("{#·#}/#", size * m.w[n], gap @ gap, size + m.w[n]),
            value,
        ]
    return [
        math("√{{2·#·#·#}/{# + #}}", size, m.w[n], squares, size, m.w[n]),
        math("√{{#·#}/#}", 2 * size * m.w[n], gap @ gap, size + m.w[n]),
        math("√#", update.row[n] ** 2),
        value,
    ]


def first_rise(pairs: Pairs, table: Floats, a: int, b: int) -> Formula:
    """d(A, B) = ((1 − 2)² + (1 − 3)²)/2 = 2.5"""
    a, b = sorted((a, b))
    if pairs.space:
        square = arithmetic.squared_gaps(
            pairs.space.points[a], pairs.space.points[b], bracketed=True
        )
    else:
        square = math("#^2", np.sqrt(2 * table[a, b]))
    stages = math("#/2", square), math("#/2", 2 * table[a, b])
    return chain(pairs.between_rows(a, b), *stages, result(table[a, b]))


def mean(label: Formula, u: int, mean_u: Floats, v: int, mean_v: Floats, new: Floats) -> Formula:
    """M({A, B, C}) = (2·(1.5, 1) + 1·(4, 3))/3 = (2.33, 1.67)"""
    if u == v == 1:
        stage = math("{# + #}/2", mean_u, mean_v)
    else:
        stage = math("{#·# + #·#}/#", u, mean_u, v, mean_v, u + v)
    return chain(math("M(#)", label), stage, result(new))
