"""One distance, term by term: its entries, its table and its picture."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tutor.methods.space import arithmetic
from tutor.methods.space.metrics import ONE_MINUS_SIMILARITY, TAKE_CATEGORIES, centred, gaps
from tutor.methods.space.plots import by_group, plot
from tutor.methods.space.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Table, lines
from tutor.working.entries import Number, Numbers
from tutor.working.figures import Path, Plot
from tutor.working.formula import Formula, Word, chain, math, mean_of, result
from tutor.working.prose import say
from tutor.working.ties import snap
from tutor.working.view import View


class Span(NamedTuple):
    """Two points of a space, x and y, and their names. If `turned`, y was given first."""

    space: Space
    names: tuple[Word, Word]
    x: Floats
    y: Floats
    turned: bool = False

    @classmethod
    def of(cls, space: Space) -> "Span":
        """Its two points. The formulas for the plane take the first from the second."""
        turned = arithmetic.in_the_plane(space.metric, space.points.shape[1])
        x, y = (1, 0) if turned else (0, 1)
        names = Word(space.data.names[x]), Word(space.data.names[y])
        return cls(space, names, space.points[x], space.points[y], turned)

    @property
    def ends(self) -> tuple[Word, Word]:
        """The names in the order given."""
        return self.names[::-1] if self.turned else self.names

    @property
    def answers(self) -> bool:
        """Whether this distance is the whole answer."""
        return self.space.new <= 1

    def named(self, letter: str) -> Formula:
        return math(f"{letter}(#, #)", *self.names)


def differences_entry(span: Span, differences: Floats) -> Numbers:
    def signed_like(theirs: Floats) -> Floats:
        """Subtracting the other way round is as right. So is dropping signs that do not matter."""
        flipped = theirs * differences < 0
        if span.space.metric.name == "mahalanobis":
            return -differences if flipped.sum() > (theirs * differences > 0).sum() else differences
        return np.where(flipped, -differences, differences)

    def why(n: int) -> Formula:
        name = span.space.data.features[n]
        return chain(name, math("# − #", span.x[n], span.y[n]), result(differences[n]))

    return Numbers(
        key="differences",
        value=differences,
        axes=(span.space.features,),
        nearest=signed_like,
        exact=span.space.scale == "none" and not span.space.new,
        ask="the difference in each feature",
        rule=say("Subtract one point's value from the other's."),
        why=why,
    )


def distance_entry(span: Span, value: float) -> Number:
    metric = span.space.metric
    return Number(
        key="distance",
        answer="distance" * span.answers,
        value=value,
        least=0,
        marks=2,
        exact=metric.name == "hamming",
        ask=f"the {arithmetic.TITLES[metric.name]}",
        predict=f"What is the {arithmetic.TITLES[metric.name]}?",
        rule=arithmetic.rule(metric, len(span.x)),
        why=lambda: arithmetic.worked(metric, span.x, span.y, *span.ends),
    )


def similarity_entry(span: Span, value: float) -> Number:
    metric = span.space.metric
    return Number(
        key="similarity",
        answer="similarity" * span.answers,
        value=value,
        marks=2,
        ask=f"the {arithmetic.SIMILARITIES[metric.name]}",
        rule=arithmetic.similarity_rule(metric),
        why=lambda: chain(
            span.named("sim"), *arithmetic.similarity_links(metric, span.x, span.y), result(value)
        ),
    )


def complement_entry(span: Span, similarity: float, value: float) -> Number:
    entry = distance_entry(span, value)
    entry.marks, entry.rule = 1, math("d = 1 − sim")
    entry.why = lambda: chain(span.named("d"), math("1 − #", similarity), result(value))
    return entry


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
    raw = space.scale == "none" and not space.new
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
