"""The working of the nearest-centroid classifier, as it is shown."""

from collections.abc import Iterator

from tutor.methods.holdout.trial import verdicts
from tutor.methods.space.nearest import (
    centre_columns,
    distance_cells,
    nearest_ties,
)
from tutor.methods.space.partition import braced
from tutor.methods.space.plots import (
    by_class,
    centre_dots,
    class_legends,
    plot,
    query_dots,
)
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Column, Lines, Table, lines
from tutor.working.entries import members
from tutor.working.prose import Text, listed, say
from tutor.working.view import View

from .entries import Classes


def centroids(view: View, classes: Classes) -> Iterator[Block]:
    space, entry = classes.space, view.latest["centroids"]
    assert entry.rule and entry.why
    groups = members(classes.labels, len(classes.present))
    yield lines(entry.rule)
    yield Lines(
        [
            (braced(space.rows, inside, classes.label(n).tint), entry.why(n, 0))
            for n, inside in enumerate(groups[: view.rows])
        ]
    )
    if absent := [name for name in class_legends(space) if name not in classes.shown]:
        words = "No training row is #, so that cannot be predicted."
        yield say(words, listed(absent, "or"), role="note")


def distances(
    view: View, classes: Classes, at: Floats, table: Floats, predicted: Ints
) -> Iterator[Block]:
    space, shown, count = classes.space, view.sample(len(table)), len(at)
    cells = [(r, n) if len(table) > 1 else n for r in shown for n in range(count)]
    yield view.worked("distances", cells, few=min(count, 4))
    rows = [
        [space.query(r), *distance_cells(table[r], predicted[r]), classes.label(predicted[r])]
        for r in shown
    ]
    columns = [Column("Point"), *centre_columns(classes.shown, at), Column("Class", reveals=True)]
    yield Table(columns, rows, left_out=len(table) - len(shown), posed=True, uniform=True)
    if view.plots:
        layers = by_class(space)
        layers += centre_dots(at, classes.shown) + query_dots(space.queries)
        yield plot(space, "The classes and their centroids", layers)


def ties(classes: Classes, table: Floats, tied: Bools, predicted: Ints) -> Iterator[Text]:
    point, rule = classes.space.query, "the class that is seen first"
    yield from nearest_ties(point, classes.shown, table, tied, predicted, first_rule=rule)


def answer(view: View, classes: Classes, predicted: Ints) -> Iterator[Text]:
    yield from verdicts(view, classes.space, classes.present[predicted])
