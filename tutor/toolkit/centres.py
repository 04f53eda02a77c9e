"""Sending points to their nearest centre, as k-means, k-medoids and nearest-centroid all do."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Cell, Column
from tutor.working.choices import Wording
from tutor.working.entries import Axis, Clusters, Numbers
from tutor.working.expressions import Known
from tutor.working.formula import Formula, Word, chain, joined, math, mean_of, point, result
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, recorded
from tutor.working.sheet import Sheet
from tutor.working.ties import row_minima, tie, unrounded

from . import distances as arithmetic
from .metrics import Metric, measure
from .partition import all_placed, tied_rows

MEAN_RULE = math('M = {"sum of the cluster\'s points"}/{"number of points in it"}')
NEAREST = Wording(
    why="# goes to #, the nearest: #.",
    tied="# is # from #",
    taken="It goes to #, #",
    first="the lower number",
    wrong=(
        "farthest for nearest",
        "That is what comes of choosing the farthest. Choose the nearest.",
    ),
)


def nearest(metric: Metric, distances: Floats) -> Bools:
    """For each row, the centres that are nearest to it."""
    return row_minima(metric.remoteness(distances))


def centre_names(k: int) -> list[str]:
    return [f"M{n}" for n in range(1, k + 1)]


def centre_word(n: int) -> Word:
    """M1 for centre 0, in its cluster's colour."""
    return Word(f"M{n + 1}", n)


def centre_axis(k: int) -> Axis:
    return Axis(centre_names(k), listed=True, unordered=True)


def nearest_clusters(
    rows: Axis, distances: Floats, choice: Ints, noun: str, **rest: Any
) -> Clusters:
    """Each point's cluster: that of the centre, or `noun`, that is nearest in its row."""
    k = distances.shape[1]
    return Clusters(
        value=choice,
        rows=rows,
        k=k,
        rule=nearest_rule(noun),
        why=lambda r: why_nearest(rows.label(r), centre_names(k), distances[r], choice.item(r)),
        possible=partial(all_placed, k),
        **rest,
    )


@cache
def nearest_rule(noun: str) -> Text:
    return say(f"Each point goes to the {noun} with the smallest distance in its row.")


def measured(sheet: Sheet, metric: Metric, x: Known, y: Known, **entry: Any) -> Quantity:
    """The distance from each point of `x` to each of `y`. Their last dimension is the features."""
    dims = x.dims[0], y.dims[0]
    table = sheet.apply(measure, metric, x.array, y.array)
    named = [dim for dim in dims if not dim.implied]

    def why(*cell: int) -> Formula:
        at = dict.fromkeys(dims, 0) | dict(zip(named, cell))
        between = (dim.axis.label(at[dim]) for dim in dims)
        return arithmetic.worked(metric, x.array[at[dims[0]]], y.array[at[dims[1]]], *between)

    made = Numbers(
        **{"key": "distances", "least": 0, **entry},
        value=table.reshape([len(dim) for dim in named]),
        axes=[dim.axis for dim in named],
        rule=arithmetic.rule(metric, len(x.dims[-1])),
        why=why,
    )
    return recorded(sheet, "d", made, *dims)


def distances_entry(
    metric: Metric, rows: Axis, points: Floats, centres: Axis, at: Floats, table: Floats, noun: str
) -> Numbers:
    """The table from `points`, which `rows` names, to the centres that stand `at` these places."""

    def why(row: int, centre: int) -> Formula:
        between = rows.label(row), centres.label(centre)
        return arithmetic.worked(metric, points[row], at[centre], *between)

    return Numbers(
        key="distances",
        value=table,
        axes=(rows, centres),
        ask=f"the distance from each point to each {noun}",
        least=0,
        rule=arithmetic.rule(metric, points.shape[1]),
        why=why,
    )


def sums(points: Floats, clusters: Ints, k: int = 0) -> Floats:
    """The sum of each cluster's points, for k clusters at least."""
    return np.array([np.bincount(clusters, feature, k) for feature in points.T], dtype=float).T


def mean_worked(name: Formula, inside: Floats, mean: Floats) -> Formula:
    """M1 = ((2 + 4)/2, (10 + 9)/2) = (3, 9.5)"""
    if len(inside) < 2 or len(inside) > 100:
        return chain(name, result(mean))
    return chain(name, point([mean_of(values) for values in inside.T]), result(mean))


def centre_columns(names: Sequence[str], at: Floats) -> list[Column]:
    short = at.shape[1] <= 3
    return [
        Column(name, result(place, at) if short else "", "Distance to", tint=n)
        for n, (name, place) in enumerate(zip(names, at))
    ]


def distance_cells(distances: Floats, chosen: int) -> list[Cell]:
    """One point's row, with enough decimals to show why that centre was chosen."""
    return [
        Cell(result(d, distances), "pick", n)
        if n == chosen
        else Cell(result(d, [distances[chosen]]))
        for n, d in enumerate(distances)
    ]


def why_nearest(point: Any, names: Sequence[str], distances: Floats, chosen: int) -> Text:
    figures = joined(", ", [result(d, distances) for d in distances])
    best = result(distances[chosen], distances)
    least = math("min(#) = #", figures, best)
    return say("# goes to #, the nearest: #.", point, Word(names[chosen], chosen), least)


def nearest_ties(
    point: Callable[[int], Any],
    names: Sequence[str],
    distances: Floats,
    tied: Bools,
    chosen: Ints,
    other_rule: str = "",
    first_rule: str = "the lower number",
) -> Iterator[Text]:
    """A sentence for each row that is equally near two centres."""
    for row in tied_rows(tied):
        options = np.flatnonzero(tied[row]).tolist()
        choice = int(chosen[row])
        which = say(
            "both #" if len(options) == 2 else "each of #", listed([names[n] for n in options])
        )
        what = say("# is # from #", point(row), unrounded(distances[row, choice]), which)
        rule = first_rule if choice == options[0] else other_rule
        others = [names[n] for n in options if n != choice]
        yield tie(what, say("It goes to #, #", names[choice], rule), others)
