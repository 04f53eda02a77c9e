"""What the nearest-centroid classifier writes on the sheet, and how that is shown."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tutor.methods.holdout.trial import verdicts
from tutor.methods.space.nearest import (
    centre_columns,
    distance_cells,
    distances_entry,
    mean_worked,
    nearest_ties,
    why_nearest,
)
from tutor.methods.space.partition import braced
from tutor.methods.space.plots import (
    by_class,
    centre_dots,
    class_legends,
    plot,
    query_dots,
)
from tutor.methods.space.space import Space, class_name
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Column, Lines, Table, lines
from tutor.working.entries import Axis, Labels, Numbers, members
from tutor.working.formula import Formula, Word, math
from tutor.working.prose import Text, listed, say
from tutor.working.ties import earliest
from tutor.working.view import View


class Classes(NamedTuple):
    """The classes that are `present` in the training rows, and each row's place among them."""

    space: Space
    present: Ints
    labels: Ints

    @property
    def names(self) -> list[str]:
        return [self.space.data.classes[n] for n in self.present]

    @property
    def shown(self) -> list[str]:
        return [self.label(n).text for n in range(len(self.present))]

    def label(self, n: int) -> Word:
        return class_name(self.space, self.present[n])


def centroids_entry(classes: Classes, at: Floats) -> Numbers:
    def why(n: int, _: int) -> Formula:
        inside = classes.space.points[classes.labels == n]
        return mean_worked(math("M(#)", classes.label(n)), inside, at[n])

    return Numbers(
        key="centroids",
        answer="centroids",
        value=at,
        axes=(Axis(classes.names), classes.space.features),
        marks=2,
        ask="the centroid of each class",
        rule=math('M = {"sum of the class\'s rows"}/{"number of rows in it"}'),
        why=why,
    )


def query_distances(classes: Classes, at: Floats, table: Floats) -> Numbers:
    space, centres = classes.space, Axis(classes.names, labels=classes.shown)
    rows = space.query_rows
    entry = distances_entry(space.metric, rows, space.queries, centres, at, table, "centroid")
    entry.marks = 2
    if len(table) == 1:
        assert entry.why is not None
        entry.value, entry.axes, entry.why = table[0], (centres,), partial(entry.why, 0)
        entry.ask = "the distance from the query to each centroid"
    return entry


def predictions_entry(classes: Classes, table: Floats, tied: Bools) -> Labels:
    space, choice = classes.space, earliest(tied)
    return Labels(
        key="prediction" if len(table) == 1 else "predictions",
        answer="predictions",
        value=choice,
        rows=space.query_rows,
        among=Axis(classes.names),
        tied=tied,
        marks=2,
        ask="the predicted class",
        predict="Which class is predicted?" if len(table) == 1 else "",
        rule=say("The query takes the class whose centroid is nearest."),
        why=lambda row: why_nearest(space.query(row), classes.shown, table[row], choice.item(row)),
    )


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
