"""What the nearest-centroid classifier writes on the sheet."""

from functools import partial
from typing import NamedTuple

from tutor.methods.space.nearest import distances_entry, mean_worked, why_nearest
from tutor.methods.space.space import Space, class_name
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.entries import Axis, Labels, Numbers
from tutor.working.formula import Formula, Word, math
from tutor.working.prose import say
from tutor.working.ties import earliest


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


def centroids(classes: Classes, at: Floats) -> Numbers:
    def why(n: int, _: int) -> Formula:
        inside = classes.space.points[classes.labels == n]
        return mean_worked(math("M(#)", classes.label(n)), inside, at[n])

    return Numbers(
        key="centroids",
        answer="centroids",
        units=classes.space.original_units,
        value=at,
        axes=(Axis(classes.names), classes.space.features),
        marks=2,
        ask="the centroid of each class",
        rule=math('M = {"sum of the class\'s rows"}/{"number of rows in it"}'),
        why=why,
    )


def distances(classes: Classes, at: Floats, table: Floats) -> Numbers:
    space, centres = classes.space, Axis(classes.names, labels=classes.shown)
    rows = space.query_rows
    entry = distances_entry(space.metric, rows, space.queries, centres, at, table, "centroid")
    entry.marks = 2
    if len(table) == 1:
        assert entry.why is not None
        entry.value, entry.axes, entry.why = table[0], (centres,), partial(entry.why, 0)
        entry.ask = "the distance from the query to each centroid"
    return entry


def predictions(classes: Classes, table: Floats, tied: Bools) -> Labels:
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
