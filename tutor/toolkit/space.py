"""The points of a problem, with the metric between them and the scaling that comes first."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.data import Data
from tutor.problem.nodes import Lazy
from tutor.working.arrays import Floats
from tutor.working.entries import Axis, Units
from tutor.working.expressions import Dim
from tutor.working.formula import Formula, Word, given, joined, math, point
from tutor.working.numbers import digits, places_for

from .metrics import Metric


class Space(NamedTuple):
    """`data` and `asked` are as they were read.

    `points` and `queries` are the same after scaling, once `opening.prepare` has run; `scaled`
    then does as much for any other points. The last queries may be test rows, which are `held_out`
    under these names.
    """

    data: Data
    points: Floats
    asked: Floats
    queries: Floats
    rows: Axis
    metric: Metric
    scale: str = "none"
    sample: bool = False
    scaled: Callable[[Floats], Floats] = np.asarray
    held_out: Sequence[str] = ()

    @property
    def own_queries(self) -> int:
        """How many of the queries are the problem's own. They come first."""
        return len(self.asked) - len(self.held_out)

    @property
    def is_fitted(self) -> bool:
        """Whether the distance between two points depends on the other rows."""
        return self.scale != "none" or self.metric.name == "mahalanobis"

    @property
    def original_units(self) -> Units | None:
        """For a point, such as a centroid, that is worked out after scaling."""
        if self.scale == "none":
            return None
        zero, one = self.scaled(np.outer([0.0, 1.0], np.ones(self.points.shape[1])))
        remark = "That is in the data's own units. The working is in scaled units."
        return Units(1 / (one - zero), -zero / (one - zero), remark)

    @property
    def features(self) -> Axis:
        return Axis(self.data.features, listed=True)

    def label(self, row: int, tint: int | None = None) -> Word:
        return Word(self.rows.label(row), tint)

    def labelled(self, row: int) -> Formula:
        """A1 (2, 10), or the name alone where the coordinates would be long or say nothing."""
        by_value = self.rows.labels and self.scale == "none"
        if by_value or self.points.shape[1] > 3 or self.data.categories:
            return self.label(row)
        values = point(self.points[row], "given" if self.scale == "none" else "result")
        return math("# (#)" if self.points.shape[1] == 1 else "# #", self.label(row), values)

    def query(self, row: int) -> Formula:
        """(170, 57), or a test row's name."""
        if row >= self.own_queries:
            return Word(self.query_name(row))
        return self.spelled(self.asked[row])

    def spelled(self, values: Floats) -> Formula:
        """An unscaled point as it was typed: (170, 57), or a word."""
        parts = self.as_given(values)
        if (at := self.data.text) is not None:
            sentence = parts[at] if len(parts[at]) <= 60 else parts[at][:55] + "..."
            parts[at] = f'"{sentence}"'
        return joined("", parts, most=60) if self.data.spelt else point(parts)

    def query_name(self, row: int) -> str:
        if row >= self.own_queries:
            return self.held_out[row - self.own_queries]
        return "Query" if self.own_queries == 1 else f"Query {row + 1}"

    @property
    def query_dim(self) -> Dim:
        return Dim(self.query_rows, implied=len(self.asked) == 1)

    @property
    def query_rows(self) -> Axis:
        return Axis(Lazy(self.query_name, range(len(self.asked))), listed=not self.held_out)

    def as_given(self, values: Floats, number: Callable[[Any], Any] = given) -> list[Any]:
        """A point's values, with categories by their labels. `number` writes the others."""
        kinds = self.data.categories
        return [
            "?" if np.isnan(value) else kinds[n][int(value)] if n in kinds else number(value)
            for n, value in enumerate(values)
        ]


def class_name(space: Space, label: int | np.intp) -> Word:
    return class_word(space.data.classes, label)


def class_word(classes: Sequence[str], label: int | np.intp) -> Word:
    """As it was typed, but with a true minus sign in a class such as −1."""
    name = classes[int(label)]
    return Word(name.replace("-", "−") if name[1:].isdecimal() or name == "-" else name, int(label))


def rows_of(data: Data) -> Axis:
    """Points in one dimension that have no names are each called by their value."""
    points = data.points
    if points.shape[1] > 1 or data.named or data.categories or np.isnan(points).any():
        return Axis(data.names, points)

    def by_value(row: int) -> str:
        return digits(points[row, 0], places_for(points[row, 0], 4, figures=4))

    return Axis(data.names, points, labels=Lazy(by_value, range(len(points))))
