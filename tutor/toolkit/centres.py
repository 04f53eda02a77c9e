"""Points around centres: the distances to them, the nearest one, and the tables that show them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Cell, Column, Table
from tutor.working.choices import Choice, Wording, choose
from tutor.working.entries import Axis, Numbers
from tutor.working.expressions import Dim, Expr, Known, Operand, sqrt, total
from tutor.working.formula import Digits, Formula, Word, chain, math, mean_of, point, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, say
from tutor.working.quantities import Quantity, recorded
from tutor.working.sheet import Sheet
from tutor.working.symbols import centre_name
from tutor.working.tables import Field, field, table
from tutor.working.view import View

from . import distances as arithmetic
from .metrics import Metric, measure
from .partition import all_placed

# The mean of more points than this is given without its arithmetic.
MOST_AVERAGED = 100
MEAN_RULE = math('M = {"sum of the cluster\'s points"}/{"number of points in it"}')
NEAREST = Wording(
    why="# goes to #, the nearest: #.",
    tied="# is # from #",
    taken="It goes to #, #",
    first="the lower number",
    preferred="where it already is",
    wrong=(
        "farthest for nearest",
        "That is what comes of choosing the farthest. Choose the nearest.",
    ),
)


def centre_names(k: int) -> list[str]:
    return list(map(centre_name, range(k)))


def centre_word(n: int) -> Word:
    """M1 for centre 0, in its cluster's colour."""
    return Word(centre_name(n), n)


def centre_dim(k: int) -> Dim:
    """There is one for each k, so that the quantities of different steps can be combined."""
    return _centre_dim(*centre_names(k))


@cache
def _centre_dim(*labels: str) -> Dim:
    """A course may have its own `labels`, but answer files always say M1, M2 and so on."""
    names = [f"M{n + 1}" for n in range(len(labels))]
    return Dim(Axis(names, listed=True, unordered=True, labels=labels))


def measured(
    sheet: Sheet, metric: Metric, x: Known, y: Known, kept: Floats | None = None, **entry: Any
) -> Quantity:
    """The distance from each point of `x` to each of `y`. Their last dimension is the features.

    Those that are `kept` from an earlier step are not asked for again. It has NaN for the rest.
    """
    dims = x.dims[0], y.dims[0]
    table = sheet.apply(measure, metric, x.array, y.array)
    if kept is not None:
        entry["asked"] = np.isnan(kept)
        table = np.where(entry["asked"], table, kept)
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


def assigned(
    sheet: Sheet, d: Known, noun: str, row: Callable[[int], Any], first: bool, **options: Any
) -> Choice:
    """Each point's cluster: that of the nearest centre, or `noun`. `options` go to `choose`.

    `row` gives a point as tables and ties show it. Only the `first` assignment invites a guess.
    """
    return choose(
        sheet,
        d,
        NEAREST,
        option=centre_word,
        key="clusters",
        ask="the points in each cluster",
        predict="Which points go in each cluster?" if first else "",
        rule=nearest_rule(noun),
        possible=partial(all_placed, len(d.dims[1])),
        **options,
    )._replace(row=row)


def nearest_rule(noun: str) -> Text:
    return say(f"Each point goes to the {noun} with the smallest distance in its row.")


def sse_mistakes(
    errors: Known, count: Operand, where: Expr | None = None, what: str = "distances"
) -> Iterator[Mistake]:
    """Those in adding up the squared `errors`. One of them divides the sum by `count`."""
    add = partial(total, along=errors.dims[0], where=where)
    unsquared = f"That is the sum of the {what}. The SSE adds their squares."
    yield Mistake("unsquared SSE", unsquared, add(sqrt(errors)))
    averaged = "That is the mean of the squared distances. The SSE is their sum."
    yield Mistake("SSE averaged", averaged, add(errors) / count)


def mean_worked(name: Formula, inside: Floats, mean: Floats, rivals: Any = ()) -> Formula:
    """M1 = ((2 + 4)/2, (10 + 9)/2) = (3, 9.5)"""
    if not 2 <= len(inside) <= MOST_AVERAGED:
        return chain(name, result(mean, rivals))
    return chain(name, point([mean_of(values) for values in inside.T]), result(mean, rivals))


def centre_columns(names: Sequence[str], at: Floats) -> list[Column]:
    """Headings for the distances to the centres. A short point is written under its name."""
    short = at.shape[1] <= 3
    return [
        Column(name, result(place, at) if short else "", "Distance to", tint=n)
        for n, (name, place) in enumerate(zip(names, at))
    ]


def cluster_field(head: str, clusters: Ints, **column: Any) -> Field:
    """Each row's cluster, as its number in its colour."""

    def cell(row: int) -> Cell:
        return Cell(Digits(str(clusters[row] + 1)), tint=int(clusters[row]))

    return field(head, cell, **column)


def assignment_table(
    view: View,
    nearest: Choice,
    columns: list[Column],
    was: Ints | None = None,
    shows_was: bool = False,
    decisive: Sequence[int] = (),
) -> Table:
    """Each point's distances and its cluster, with a mark if that is not where it `was`."""
    now = nearest.chosen
    moved = np.flatnonzero(now != (now if was is None else was))
    fields = [field("Point", nearest.row), *nearest.score_fields(columns)]
    if shows_was and was is not None:
        fields += [
            cluster_field("was", was, over="Cluster"),
            cluster_field("now", now, over="Cluster", reveals=True),
        ]
    else:
        fields += [cluster_field("Cluster", now, reveals=True)]
    if moved.size:
        fields += [field("", lambda row: "moved" * (row in moved), reveals=True)]
    return table(view, len(now), *fields, decisive=[*decisive, *moved[:4]], posed=True)
