"""The distance between two given clusters, U and V, straight from the linkage's definition."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.toolkit import distances
from tutor.toolkit.centres import MEAN_RULE, measured
from tutor.toolkit.hierarchy import as_set
from tutor.toolkit.metrics import measure
from tutor.toolkit.pairs import Pairs
from tutor.toolkit.partition import left_out, some_rows
from tutor.toolkit.space import Space
from tutor.working.blocks import Block, Column, Table
from tutor.working.entries import Axis, Numbers
from tutor.working.expressions import Called, Dim, Expr, Known, greatest, least, mean, sqrt, total
from tutor.working.formula import Formula, chain, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import say
from tutor.working.quantities import Quantity, recorded, work
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .linkages import BY_MEANS, COPYING, LINKAGES

_WARD = (
    "the distance is $√{2·ΔSSE}$, where $ΔSSE$ is what a merge would add to the sum of squared "
    "errors<< (`linkage: ward-sse` gives $ΔSSE$)>>"
)
# A linkage's formula, and the options of `work` that go with it.
Linked = tuple[Expr, dict[str, Any]]


def measure_between(pairs: Pairs, linkage: str, both: list[list[int]], sheet: Sheet) -> None:
    _, title, meaning = LINKAGES[linkage]
    sets = [as_set(pairs.rows, rows) for rows in both]
    with sheet.step("The two clusters"):
        sheet.show(lambda _: [say("$U = #$ and $V = #$.", *sets)])
    if pairs.space and linkage in BY_MEANS:
        with sheet.step("The means", line=1):
            expr, how = _by_means(pairs.space, linkage, both, sheet)
    else:
        with sheet.step(f"The {pairs.nouns} across", line=1):
            expr, how = _by_pairs(pairs, linkage, _across(pairs, both, sheet))
    with sheet.step(title, line=2):
        sheet.show(lambda _: [say(f"{title}: {_WARD if linkage == 'ward' else meaning}.")])
        ask = f"the {pairs.noun} between the two clusters"
        name = f"{pairs.either('d', 'sim')}(U, V)"
        d = work(sheet, name, expr, answer="distance", ask=ask, least=pairs.least, marks=2, **how)
    figure = (given if linkage in COPYING and not pairs.space else result)(float(d))
    words = f"{title}: the {pairs.noun} between # and # is #."
    sheet.conclude(lambda _: [say(words, *sets, figure)])


def _across(pairs: Pairs, both: list[list[int]], sheet: Sheet) -> Quantity:
    """A row for each point of U, and a column for each of V."""
    dims = [Dim(some_rows(pairs.rows, np.array(rows))) for rows in both]
    ask = f"the {pairs.noun} from each point of the first cluster to each point of the second"
    if space := pairs.space:
        feature = Dim(space.features)
        x, y = (Known("x", space.points[rows], dim, feature) for rows, dim in zip(both, dims))
        d = measured(sheet, space.metric, x, y, ask=ask, least=pairs.least, marks=2)
        sheet.show(d.lines, 4)
    else:
        assert pairs.matrix is not None
        table, (u, v) = pairs.matrix[np.ix_(*both)], both
        entry = Numbers(
            key="distances",
            value=table,
            axes=[dim.axis for dim in dims],
            marks=0,
            exact=True,
            ask=ask,
            rule=say("Read it from the matrix."),
            why=lambda a, b: chain(pairs.between_rows(u[a], v[b]), given(table[a, b])),
        )
        d = recorded(sheet, "d", entry, *dims)
    sheet.show(_across_shown, d, result if space else given)
    return d


def _across_shown(view: View, d: Quantity, write: Callable[[float], Formula]) -> Iterator[Block]:
    u, v = d.dims
    rows, columns = view.sample(len(u)), view.sample(len(v))
    yield say("These are the pairs with one point in $U$ and one in $V$.")
    yield Table(
        [Column("U"), *(Column(v.axis.label(b), over="V") for b in columns)],
        [[u.axis.label(a), *map(write, d.array[a, columns])] for a in rows],
        left_out=len(u) - len(rows),
        uniform=True,
    )
    yield from left_out(len(v) - len(columns), "column")


def _by_pairs(pairs: Pairs, linkage: str, table: Quantity) -> Linked:
    pair = Dim(Lazy(str, range(table.array.size)))
    d = Known(f"{pairs.either('d', 'sim')}(x, y)", table.array.ravel(), pair)
    u, v = (Known(f"|{name}|", len(dim)) for name, dim in zip("UV", table.dims))
    near, far = (greatest, least) if pairs.similarity else (least, greatest)
    summed = total(d, pair)
    links = {"single": near(d, pair), "complete": far(d, pair), "average": summed / (u * v)}
    words = "That is what {} link gives, but this problem uses {} link."
    mistakes = [
        Mistake(f"{other} link for the linkage asked for", words.format(other, linkage), wrong)
        for other, wrong in links.items()
        if other != linkage
    ]
    if linkage == "average":
        words = "That divides by the number of points. Divide by the number of pairs, |U|·|V|."
        mistakes.append(Mistake("divided by the number of points", words, summed / (u + v)))
        words = "That is the sum over the pairs. Divide it by their number."
        mistakes.append(Mistake("sum not divided", words, summed))
    return links[linkage], {"mistakes": mistakes, "generic": False}


def _by_means(space: Space, linkage: str, both: list[list[int]], sheet: Sheet) -> Linked:
    point, cluster = Dim(space.rows), Dim(Axis(["U", "V"], listed=True))
    feature = Dim(space.features, vector=True)
    x = Known("x", space.points, point, feature)
    inside = Known("", [np.isin(range(len(point)), rows) for rows in both], cluster, point)
    means = work(
        sheet,
        "M",
        mean(x, point, inside),
        key="centroids",
        ask="each cluster's mean",
        rule=MEAN_RULE,
        stages=[0],
        units=space.original_units,
        marks=2,
    ).array
    if linkage == "centroid":
        apart = sheet.apply(measure, space.metric, means[:1], means[1:])[0, 0]

        def why() -> Formula:
            return chain(math("d(U, V)"), *distances.links(space.metric, *means), result(apart))

        return Known("d(M(U), M(V))", apart), {"why": why}
    u, v = (Known(f"|{name}|", len(rows)) for name, rows in zip("UV", both))
    gaps = Known("", means[0], feature) - Known("", means[1], feature)
    square = Called("‖M(U) − M(V)‖^2", total(gaps**2, feature))
    words = "That leaves out the clusters' sizes, by which Ward's method weights the distance."
    wrong = [Mistake("Ward without the sizes", words, each) for each in (square, sqrt(square))]
    rise = u * v * square / (u + v) if linkage == "ward-sse" else sqrt(2 * u * v * square / (u + v))
    return rise, {"mistakes": wrong}
