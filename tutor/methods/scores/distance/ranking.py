"""The rows in order of their distance from a query."""

from collections.abc import Iterator
from contextlib import nullcontext

import numpy as np

from tutor.toolkit.centres import measured
from tutor.toolkit.distances import SIMILARITIES, TITLES
from tutor.toolkit.metrics import Metric
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.entries import Points
from tutor.working.expressions import Dim, Known
from tutor.working.formula import result
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import below, equal, ranked, tie, unrounded
from tutor.working.view import HAND_SIZE, View

from .two_points import work_similarity


def rank_rows(space: Space, sheet: Sheet) -> None:
    found = []
    for n in range(space.own_queries):
        name = space.query_name(n)
        title = say("# · #", name, space.query(n))
        with sheet.step(title, name.lower()) if space.own_queries > 1 else nullcontext():
            found.append(rank_for(space, n, sheet))

    def sentence(n: int) -> Text:
        order = listed([space.label(row) for row in found[n].value], most=HAND_SIZE)
        return say("The rows in order, nearest to # first: #.", space.query(n), order)

    sheet.conclude(each_query, space, sentence)


def rank_for(space: Space, query: int, sheet: Sheet) -> Points:
    metric, title = space.metric, TITLES[space.metric.name]
    with sheet.step(say("The # to each row", SIMILARITIES.get(metric.name, title)), line=1):
        d, alike = to_each_row(space, query, sheet)
    with sheet.step("Rank the rows", line=2):
        far = sheet.apply(Metric.remoteness, metric, d)
        order = ranked(far, scale := _tie_scale(space))

        def allows(rows: list[int]) -> bool:
            whole = sorted(rows) == list(range(len(far)))
            return whole and bool(equal(far[rows], far[order], scale).all())

        most = f"largest {title}" if metric.similarity else "smallest distance"
        entry = Points(
            key="ranking",
            answer="ranking" if space.own_queries == 1 else "ranking[]",
            value=order.tolist(),
            rows=space.rows,
            ordered=True,
            allows=allows,
            ask="the rows in order, nearest to the query first",
            predict="In what order do the rows come, nearest first?",
            rule=say("Start with the row that has the #.", most),
        )
        sheet.record(entry)
        sheet.show(_ranks, space, d, alike, order)
        sheet.announce(_equally_near(space, d, order))
    return entry


def to_each_row(space: Space, query: int, sheet: Sheet) -> tuple[Floats, Quantity | None]:
    """The distances, and the similarities that they come from, if any."""
    metric, row, feature = space.metric, Dim(space.rows), Dim(space.features)
    y, values = Known("y", space.points, row, feature), space.queries[query]
    ask = f"the {TITLES[metric.name]} between the query and each row"
    if metric.name not in SIMILARITIES:
        x = Known("x", [values], Dim([space.query_name(query)], implied=True), feature)
        d = measured(sheet, metric, x, y, ask=ask, marks=2)
        sheet.show(d.lines)
        return d.value.ravel(), None
    alike = work_similarity(
        sheet,
        metric,
        Known("x", values, feature),
        y,
        key="similarities",
        ask=f"the {SIMILARITIES[metric.name]} of the query and each row",
        rivals=row if len(row) <= HAND_SIZE else 1,
    )
    d = work(sheet, "d", 1 - alike, key="distances", ask=ask, generic=False, marks=0, few=0)
    return d.value, alike


def _tie_scale(space: Space) -> float:
    """1 − similarity is only as exact as 1 is."""
    return 1.0 if space.metric.name in SIMILARITIES else 0.0


def _ranks(
    view: View, space: Space, d: Floats, alike: Quantity | None, order: Ints
) -> Iterator[Block]:
    """Nearest first. Equals share a rank."""
    shown, far = order[view.sample(len(d))].tolist(), space.metric.remoteness(d)
    head = "Similarity" if space.metric.similarity else "Distance"
    fields = [
        field("Rank", lambda row: 1 + below(far, far[row], _tie_scale(space)).sum()),
        field("Row", space.label),
        *(alike.fields("Similarity", alike.value[shown].tolist()) if alike else ()),
        field("Distance, 1 − sim" if alike else head, lambda row: result(d[row], d[shown])),
    ]
    yield table(view, len(d), *fields, shown=shown)


def _equally_near(space: Space, d: Floats, order: Ints) -> Iterator[Text]:
    rises = ~equal(d[order][1:], d[order][:-1], _tie_scale(space))
    for rows in np.split(order, 1 + np.flatnonzero(rises)):
        if len(rows) > 1:
            names = listed([space.label(row) for row in rows])
            what = say("# are equally near, at #", names, unrounded(d[rows[0]]))
            yield tie(what, say("The earlier row comes first"), ["any other order among them"])
