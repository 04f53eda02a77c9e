"""The sentences, tables and pictures that the regressions share."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tutor.toolkit.plots import MOST_DOTS
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Table
from tutor.working.expressions import Dim
from tutor.working.figures import Dots
from tutor.working.formula import Formula, math
from tutor.working.prose import Text, listed, say
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import snap
from tutor.working.view import View

CURVE_POINTS = 81


def show_queries(space: Space, sheet: Sheet) -> None:
    """In place of the data, where there is none."""

    def queries(view: View) -> Iterator[Text]:
        asked = [space.query(n) for n in view.sample(space.own_queries)]
        yield say("Queries: #" if len(asked) > 1 else "Query: #", listed(asked, most=view.rows))

    with sheet.step("Data"):
        sheet.show(queries)


def at_queries(space: Space, symbol: str) -> dict[str, Any]:
    """For `work`: each query is named by its values, and a few have their arithmetic shown."""

    def name(row: int = 0) -> Formula:
        has_brackets = row < space.own_queries and space.asked.shape[1] > 1
        return math(f"{symbol}#" if has_brackets else f"{symbol}(#)", space.query(row))

    return {"name": name, "few": 6}


def predictions(view: View, space: Space, found: Floats) -> Iterator[Text]:
    words = "The prediction at # is #."
    return each_query(view, space, lambda n: say(words, space.query(n), found[n]))


def with_sums(view: View, row: Dim, lead: Sequence[Field], summed: dict[str, Floats]) -> Table:
    """A table whose last row has the sums of its last columns. Their heads are templates."""
    columns = (field(math(head), cells) for head, cells in summed.items())
    made = table(view, len(row), field("", row.axis.label), *lead, *columns)
    sums = [snap(cells.sum(), np.abs(cells).max()) for cells in summed.values()]
    name = "Sum of all" if made.left_out else "Sum"
    return made._replace(rows=[*made.rows, [name, *[""] * len(lead), *sums]])


def dots(x: Floats, y: Floats, **how: Any) -> Dots:
    """Of very many points, an even sample."""
    every = 1 + len(x) // MOST_DOTS
    return Dots(np.column_stack([x[::every], y[::every]]), **how)


def x_range(space: Space) -> Floats:
    """Points from the least value of the only feature to the greatest, the queries' included."""
    values = np.vstack([space.points, space.queries])
    return np.linspace(values.min(), values.max(), CURVE_POINTS)[:, None]
