"""What the perceptron and the SVMs share: starting weights, and the classes of the queries."""

from typing import Any

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, number, numbers, raw
from tutor.problem.nodes import Mapping
from tutor.problem.notation import keyed
from tutor.problem.refusal import listed
from tutor.problem.scalars import canonical
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.entries import Labels
from tutor.working.figures import Path
from tutor.working.prose import counted
from tutor.working.tables import Field, field, table
from tutor.working.view import View

from .evaluation.trial import predictions
from .space import Space, class_name

W = Key(
    "w",
    raw(),
    "The weights to start from. Default: all 0.",
    ("weights",),
    says="Start from $w$ = (#).",
)


def read_weights(given: Given, features: list[str]) -> list[float]:
    """A list in the features' order, or by name: w1, w2, ... or the features' own."""
    fix, size = "Give one for each feature, and the bias as `b`.", len(features)
    if (node := given.get(W)) is None:
        return [0.0] * size
    if isinstance(named := keyed(node), Mapping):
        typed = {canonical(key.text): number().read(value, "w") for key, value in named.pairs}
        for names in ([*map(canonical, features)], [f"w{n + 1}" for n in range(size)]):
            if len(named.pairs) == size and set(typed) == set(names):
                return [typed[name] for name in names]
        raise given.refusal(W, f"the names in `w` must be w1, w2, ... or {listed(features)}.", fix)
    if (w := numbers().read(node, "w")) == [0]:
        return w * size
    if len(w) != size:
        cause = f"`w` has {counted(len(w), 'weight')} for {counted(size, 'feature')}."
        raise given.refusal(W, cause, fix)
    return w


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
