"""One distance, term by term, as it is shown: its table and its picture."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tutor.toolkit.metrics import ONE_MINUS_SIMILARITY, TAKE_CATEGORIES, centred, gaps
from tutor.toolkit.plots import by_group, plot
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Table, lines
from tutor.working.figures import Path, Plot
from tutor.working.formula import Formula, chain, math, mean_of, result
from tutor.working.prose import say
from tutor.working.ties import snap
from tutor.working.view import View

from .entries import Span


def worked(view: View, span: Span) -> Iterator[Block]:
    metric = span.space.metric
    if metric.name in ONE_MINUS_SIMILARITY:
        yield view.worked("similarity", [()])
        if metric.name in ("jaccard", "tanimoto") and not (span.x.any() or span.y.any()):
            yield say("Both points are all 0, and count as alike.", role="note")
    yield view.worked("distance", [()])
    if metric.name == "hamming":
        share = result(view.latest["distance"].value / len(span.x))
        words = "That is a count. Some courses divide it by the length, #, to get #."
        yield say(words, len(span.x), share, role="note")


def table(view: View, span: Span) -> Iterator[Block]:
    space, shown = span.space, view.sample(len(span.x))
    if space.metric.name == "correlation":
        means = [
            chain(math("mean(#)", name), mean_of(values), result(values.mean()))
            for name, values in zip(span.names, (span.x, span.y))
        ]
        yield say("$u$ and $v$ are # and #, each less its own mean.", *span.names)
        yield lines(*means)
    columns, summed = _terms(span)
    raw = space.scale == "none" and not space.own_queries
    points = [space.as_given(p) if raw else p for p in (span.x, span.y)][:: 1 - 2 * span.turned]
    labels = [str(n + 1) for n in range(len(span.x))] if space.data.spelt else space.data.features
    rows = [[labels[n], *(p[n] for p in points), *(v[n] for _, v in columns)] for n in shown]
    if summed:
        sums = [snap(v.sum(), np.abs(v).sum()) for _, v in columns[-summed:]]
        rows.append(["Sum", *[""] * (2 + len(columns) - summed), *sums])
    heads = ["Position" if space.data.spelt else "", *span.ends, *(head for head, _ in columns)]
    yield Table([Column(head) for head in heads], rows, left_out=len(span.x) - len(shown))


def _terms(span: Span) -> tuple[list[tuple[Any, Any]], int]:
    """The columns of the table, and how many of the last are added up."""
    metric, (a, b), x, y = span.space.metric, span.names, span.x, span.y
    gap = gaps(x, y)
    difference, size = (math("# − #", a, b), gap), (math("|# − #|", a, b), np.abs(gap))
    match metric.name:
        case "euclidean" | "squared-euclidean":
            return [difference, (math("(# − #)^2", a, b), gap**2)], 1
        case "manhattan" | "chebyshev":
            return [difference, size], int(metric.name == "manhattan")
        case "minkowski":
            powers = np.abs(gap) ** metric.p
            if not np.isfinite(powers.sum()):
                return [size], 0
            return [size, (math("|# − #|^#", a, b, metric.p), powers)], 1
        case "mahalanobis":
            assert metric.covariance is not None
            solved = np.linalg.solve(metric.covariance, gap)
            return [difference, (math("S^{−1}(# − #)", a, b), solved), ("Product", gap * solved)], 1
        case "hamming":
            return [("Differ", (gap != 0) * 1.0)], 1
        case "matching":
            weights = np.ones(len(x)) if metric.weights is None else metric.weights
            return [
                ("Weight", weights),
                ("Match", (x == y) * 1.0),
                ("Product", weights * (x == y)),
            ], 1
        case "jaccard":
            return [("In both", x * y), ("In either", np.maximum(x, y))], 2
        case "correlation":
            u, v = centred(x), centred(y)
            return [(math("u"), u), (math("v"), v), *_products(math("u"), math("v"), u, v)], 3
    return _products(a, b, x, y), 3


def _products(a: Formula, b: Formula, x: Floats, y: Floats) -> list[tuple[Any, Any]]:
    return [(math("#·#", a, b), x * y), (math("#^2", a), x * x), (math("#^2", b), y * y)]


def picture(view: View, span: Span) -> Iterator[Plot]:
    """The straight line, the way round by the axes, or the angle at the origin."""
    name, x, y = span.space.metric.name, span.x[:2], span.y[:2]
    if not view.plots or len(span.x) != 2 or name in TAKE_CATEGORIES:
        return
    if name in ONE_MINUS_SIMILARITY:
        paths = [Path(np.array([x, [0, 0], y]), legend="to the origin")]
    else:
        paths = [Path(np.array([x, [y[0], x[1]], y]), "dashed", legend="the differences")]
        paths += [Path(np.array([x, y]), legend="the straight line")] * (name != "manhattan")
    yield plot(span.space, "The two points", [*paths, *by_group(span.space)])
