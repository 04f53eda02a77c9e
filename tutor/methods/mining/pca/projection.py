"""Projecting the points and the queries onto the components e."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tutor.toolkit.partition import unlisted
from tutor.toolkit.plots import by_class, plot
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block
from tutor.working.expressions import PRODUCT, Dim, Expr, Known, total
from tutor.working.figures import Dots, Path
from tutor.working.formula import math
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.ties import snap
from tutor.working.view import View

from .covariance import points_table
from .problem import BY_HAND


def project(space: Space, d: Known, mu: Known, sigma: Known | None, e: Known, sheet: Sheet) -> None:
    """`d` has the points, centred on `mu` and perhaps divided by `sigma`."""

    def scaled(points: Expr) -> Expr:
        return points if sigma is None else points / sigma

    x = Known("x", space.points, *d.dims)
    y = _projected(d, scaled(x), e, sheet, key="projected", ask="each point's projection", few=0)
    sheet.show(points_table, y, "Projected")
    sheet.conclude(_conclusion, y)
    if len(space.queries):
        words = "A query uses the figures of the data, and does not change them."
        sheet.show(lambda _: [say(words)])
        x = Known("x", space.queries, Dim(space.query_rows), *mu.dims)
        ask = "each query's projection"
        y = _projected(scaled(x - mu), scaled(x), e, sheet, key="queries", ask=ask)
        sheet.conclude(_queries, space, y.array)
    sheet.show(_picture, space, d, e)


def _projected(d: Expr, uncentred: Expr, e: Known, sheet: Sheet, **entry: Any) -> Quantity:
    (row, feature), pc = d.dims, e.dims[0]
    right = total(d * e, feature)

    def mistakes() -> Iterator[Mistake]:
        words = "That projects the raw point. Subtract the means first."
        yield Mistake("projected without centring", words, total(uncentred * e, feature))
        words = "A component may have either sign, but the projections must use the one you chose."
        for n in range(min(len(pc), BY_HAND)):
            signs = Known("", 1 - 2 * (np.arange(len(pc)) == n), pc)
            yield Mistake("sign of the component changed", words, signs * right)

    return work(
        sheet,
        "y",
        right,
        dims=(row, pc),
        value=snap(d.value @ e.array.T, 10 * max(d.value.max(), -d.value.min())),
        answer=entry["key"],
        rule=math("y = #·e", d.written(needs=PRODUCT)),
        mistakes=mistakes,
        stages=[0],
        marks=2,
        **entry,
    )


def _picture(view: View, space: Space, d: Known, e: Known) -> Iterator[Block]:
    if not view.plots:
        return
    space, layers = space._replace(points=d.array), list[Dots | Path]()
    for n, vector in enumerate(e.array[:2]):
        along = d.array @ vector
        ends = np.outer([along.min(), along.max()], vector[:2])
        layers.append(Path(ends, "dashed" if n else "solid", legend=f"PC{n + 1}"))
    yield plot(space, "The centred points and their components", [*layers, *by_class(space)])


def _conclusion(view: View, y: Quantity) -> Iterator[Text]:
    size, k = y.array.shape
    if view.fits(size) and k <= BY_HAND:
        yield say("The points project to #.", listed(list(y.array), most=size))
    else:
        yield unlisted(size, "projected point")


def _queries(view: View, space: Space, y: Floats) -> Iterator[Text]:
    return each_query(view, space, lambda n: say("# projects to #.", space.query(n), y[n]))
