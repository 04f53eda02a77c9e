"""What the perceptron and the SVMs share: the classes of the queries, and the boundary."""

from typing import Any

import numpy as np

from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.entries import Labels
from tutor.working.figures import Path
from tutor.working.tables import Field, field, table
from tutor.working.view import View

from .evaluation.trial import predictions
from .space import Space, class_name


def by_name(space: Space) -> Space:
    """Points in one dimension keep their names: `2·3` must not be 2 times the point called 3."""
    return space._replace(rows=space.rows._replace(labels=()))


def classifying_title(space: Space) -> str:
    if space.held_out:
        return "Classify the test rows"
    return "Classify the new point" if len(space.queries) == 1 else "Classify the new points"


def new_classes(space: Space, chosen: Ints, **fields: Any) -> Labels:
    """The entry for the class of each query, which these methods call a new point."""
    if len(chosen) > 1:
        return predictions(space, chosen, ask="the class of each query", **fields)
    question = "Which class does the new point get?"
    return predictions(space, chosen, ask="the class of the query", predict=question, **fields)


def classes_table(view: View, space: Space, chosen: Ints, *fields: Field) -> Block:
    classes = field("Class", lambda row: class_name(space, chosen[row]), reveals=True)
    return table(view, len(chosen), field("Point", space.query), *fields, classes, posed=True)


def on_boundary(points: Floats, f: Floats, w: Floats) -> Path:
    """The point of f(x) = 0 that is nearest to the data. In a plot it keeps that line in view."""
    row = np.abs(f).argmin()
    return Path(points[[row, row]] - f[row] * w / (w @ w))
