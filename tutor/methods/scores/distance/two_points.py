"""One distance, worked feature by feature: between two points, or from a query to the mean."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit import distances
from tutor.toolkit.centres import MOST_AVERAGED
from tutor.toolkit.distances import SIMILARITIES, TITLES, define_similarity
from tutor.toolkit.metrics import TAKE_CATEGORIES, Metric, measure, similarity
from tutor.toolkit.plots import by_group, plot
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Table, lines
from tutor.working.entries import Number
from tutor.working.expressions import Called, Dim, Expr, Known, mean, same, total
from tutor.working.figures import Path, Plot
from tutor.working.formula import Formula, Word, chain, math, mean_of, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, say
from tutor.working.quantities import Quantity, Unless, recorded, work
from tutor.working.sheet import Sheet
from tutor.working.view import View


class Pair(NamedTuple):
    """Two points, x and y, and their names. If it is `swapped`, y was given first."""

    space: Space
    names: tuple[Word, Word]
    x: Floats
    y: Floats
    swapped: bool = False

    def in_given_order(self, first: Any, second: Any) -> tuple[Any, Any]:
        return (second, first) if self.swapped else (first, second)

    def vectors(self, *symbols: str | Formula) -> list[Expr]:
        feature = Dim(self.space.features)
        return [Called(s, Known("", p, feature)) for s, p in zip(symbols, (self.x, self.y))]

    @property
    def is_as_typed(self) -> bool:
        """Whether neither point has been worked out."""
        return self.space.scale == "none" and not self.space.own_queries


def two_points(space: Space, sheet: Sheet) -> None:
    # The formulas for the plane take the first point from the second.
    swapped = distances.in_the_plane(space.metric, space.points.shape[1])
    x, y = (1, 0) if swapped else (0, 1)
    names = Word(space.data.names[x]), Word(space.data.names[y])
    pair = Pair(space, names, space.points[x], space.points[y], swapped)
    found = between(pair, sheet, first_line=1)
    sheet.show(_picture, pair)
    sheet.conclude(_answer, pair, *found)


def from_the_mean(space: Space, sheet: Sheet) -> None:
    row, feature = Dim(space.rows), Dim(space.features, vector=True)
    with sheet.step("The mean of the data", line=1):
        centre = work(
            sheet,
            "mean",
            mean(Known("x", space.points, row, feature), row),
            key="mean",
            answer="mean",
            ask="the mean of the data",
            rule=say("Add up each feature, and divide by the number of rows."),
            stages=[0] if 1 < len(row) <= MOST_AVERAGED else [],
            few=0,
        )
        sheet.show(centre.lines, rule=False)
    found = measure(space.metric, space.queries, centre.value[None])[:, 0]
    for n, query in enumerate(space.queries):
        if n and sheet.skips(n + 1, space.own_queries):
            break
        name = space.query_name(n)
        with sheet.step(name, name.lower()) if space.own_queries > 1 else nullcontext():
            pair = Pair(space, (Word(name), Word("mean")), query, centre.value)
            found[n] = float(between(pair, sheet, first_line=2)[0])
    if space.own_queries > 1:
        sheet.report("distance", found.tolist())
    words, title = "The # of # from the mean is #.", TITLES[space.metric.name]
    sheet.conclude(each_query, space, lambda n: say(words, title, space.query(n), found[n]))


def between(pair: Pair, sheet: Sheet, first_line: int) -> tuple[Quantity, Quantity | None]:
    """The distance, and the similarity that it comes from, if any."""
    metric, x, y = pair.space.metric, pair.x, pair.y
    with sheet.step("Compare the points, feature by feature", line=first_line):
        if metric.name not in (*SIMILARITIES, *TAKE_CATEGORIES):
            # These metrics depend on the differences alone, so a slip in those is carried.
            x, y = differences(pair, sheet).value, np.zeros_like(y)
        sheet.show(_terms_table, pair)
    with sheet.step(say("The #", TITLES[metric.name]), line=2):
        if metric.name in SIMILARITIES:
            return from_similarity(pair, sheet)
        entry = Number(
            value=float(sheet.apply(measure, metric, x[None], y[None])[0, 0]),
            rule=distances.rule(metric, len(x)),
            why=lambda: distances.worked(metric, pair.x, pair.y, *pair.in_given_order(*pair.names)),
            exact=metric.name == "hamming",
            marks=2,
            **_distance_fields(pair.space),
        )
        d = recorded(sheet, "d", entry)
        sheet.show(_distance_worked, pair, d)
    return d, None


def differences(pair: Pair, sheet: Sheet) -> Quantity:
    space, (x, y) = pair.space, pair.vectors("x", "y")
    gap = x - y

    def signed_like(theirs: Floats) -> Floats:
        """Subtracting the other way round is as right. So is dropping signs that do not matter."""
        flipped = theirs * gap.value < 0
        if space.metric.name == "mahalanobis":
            return -gap.value if flipped.sum() > (theirs * gap.value > 0).sum() else gap.value
        return np.where(flipped, -gap.value, gap.value)

    return work(
        sheet,
        "differences",
        gap,
        name=lambda n: Word(space.data.features[n]),
        ask="the difference in each feature",
        rule=say("Subtract one point's value from the other's."),
        nearest=signed_like,
        exact=pair.is_as_typed,
        generic=False,
        few=0,
    )


def from_similarity(pair: Pair, sheet: Sheet) -> tuple[Quantity, Quantity]:
    space = pair.space
    alike = work_similarity(
        sheet,
        space.metric,
        *pair.vectors("x", "y"),
        key="similarity",
        answer="similarity" if space.own_queries < 2 else "",
        name=lambda: math("sim(#, #)", *pair.names),
        ask=f"the {SIMILARITIES[space.metric.name]}",
        rivals=1,
    )
    words = "That is the similarity. The distance is 1 minus it."
    d = work(
        sheet,
        "d",
        1 - alike,
        name=lambda: math("d(#, #)", *pair.names),
        mistakes=[Mistake("similarity for distance", words, alike)],
        **_distance_fields(space),
    )
    return d, alike


def _distance_fields(space: Space) -> dict[str, Any]:
    """What the distance's entry has under every metric. Several queries share one `answer`."""
    title, answer = TITLES[space.metric.name], "distance" if space.own_queries < 2 else ""
    ask, predict = f"the {title}", f"What is the {title}?"
    return {"key": "distance", "answer": answer, "ask": ask, "predict": predict, "least": 0}


def _terms_table(view: View, pair: Pair) -> Iterator[Block]:
    space, shown = pair.space, view.sample(len(pair.x))
    if space.metric.name == "correlation":
        means = [
            chain(math("mean(#)", name), mean_of(values), result(values.mean()))
            for name, values in zip(pair.names, (pair.x, pair.y))
        ]
        yield say("$u$ and $v$ are # and #, each less its own mean.", *pair.names)
        yield lines(*means)
    _, _, terms, sums = distances.define(space.metric, *pair.vectors(*pair.names))
    points = [space.as_given(p) if pair.is_as_typed else p for p in (pair.x, pair.y)]
    labels = [str(n + 1) for n in range(len(pair.x))] if space.data.spelt else space.data.features
    columns = [labels, *pair.in_given_order(*points), *(term.value for term in (*terms, *sums))]
    rows = [[column[n] for column in columns] for n in shown]
    if sums:
        added = (total(term, term.dims[0]).value for term in sums)
        rows.append(["Sum", *[""] * (2 + len(terms)), *added])
    heads = ["Position" if space.data.spelt else "", *pair.in_given_order(*pair.names)]
    heads += [term.written() for term in (*terms, *sums)]
    yield Table([Column(head) for head in heads], rows, left_out=len(pair.x) - len(shown))


def _distance_worked(view: View, pair: Pair, d: Quantity) -> Iterator[Block]:
    yield from d.lines(view)
    if pair.space.metric.name == "hamming":
        words = "That is a count. Some courses divide it by the length, #, to get #."
        yield say(words, len(pair.x), float(d) / len(pair.x), role="note")


def _picture(view: View, pair: Pair) -> Iterator[Plot]:
    """The straight line, the path along the axes, or the angle at the origin."""
    name, x, y = pair.space.metric.name, pair.x[:2], pair.y[:2]
    if not view.plots or len(pair.x) != 2 or name in TAKE_CATEGORIES:
        return
    if name in SIMILARITIES:
        paths = [Path(np.array([x, [0, 0], y]), legend="to the origin")]
    else:
        paths = [Path(np.array([x, [y[0], x[1]], y]), "dashed", legend="the differences")]
        if name != "manhattan":
            paths.append(Path(np.array([x, y]), legend="the straight line"))
    yield plot(pair.space, "The two points", [*paths, *by_group(pair.space)])


def _answer(view: View, pair: Pair, d: Quantity, alike: Quantity | None) -> Iterator[Text]:
    space, name = pair.space, pair.space.metric.name
    words = [space.spelled(point) for point in space.data.points]
    by_value = not space.data.named and (space.data.spelt or len(pair.x) <= 3)
    ends = words if by_value and space.scale == "none" else pair.in_given_order(*pair.names)
    yield say("The # between # and # is #.", TITLES[name], *ends, float(d))
    if alike:
        yield say("Their # is #.", SIMILARITIES[name], result(float(alike), [1]))


def work_similarity(sheet: Sheet, metric: Metric, x: Expr, y: Expr, **entry: Any) -> Quantity:
    """Of the point x and y, which is one point or has a row for each. `entry` goes to `work`."""
    (feature,), rows = x.dims, y.dims[:-1]
    expr, stages, *_ = define_similarity(metric, x, y)
    values = similarity(metric, x.value[None], np.atleast_2d(y.value))
    both = "# and the query" if rows else "The two points"
    empty = same(total(abs(x), feature) + total(abs(y), feature), 0)
    return work(
        sheet,
        "sim",
        expr,
        value=values.reshape(y.value.shape[:-1]),
        unless=[Unless(empty, 1, f"{both} are both all 0, so by convention $sim = 1$.")],
        mistakes=lambda: _mistakes(metric, x, y),
        generic=False,
        stages=stages,
        marks=2,
        **entry,
    )


def _mistakes(metric: Metric, x: Expr, y: Expr) -> Iterator[Mistake]:
    (i,) = x.dims
    if metric.name == "cosine":
        words = "That divides by the squared lengths. Take the root of each first."
        wrong = total(x * y, i) / (total(x**2, i) * total(y**2, i))
        yield Mistake("lengths not rooted", words, wrong)
    elif metric.name == "correlation":
        words = "That is the cosine of the raw values. Subtract each point's own mean first."
        wrong = define_similarity(Metric("cosine"), x, y).expr
        yield Mistake("means not subtracted", words, wrong)
    elif metric.name == "jaccard":
        words = "That counts positions where both are 0 as matches. Jaccard leaves them out."
        yield Mistake("shared zeros counted", words, mean(same(x, y), i))
