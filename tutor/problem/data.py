"""The one table type that every form of data ends in."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from tutor.working.arrays import Bools, Floats, Ints

from .cells import Style
from .nodes import Lazy


@dataclass(eq=False, repr=False)
class Data:
    """names       A name for each row: P1, P2, ... unless the user `named` them.
    features    A name for each column of `points`: x1, x2, ... unless the user gave some.
    points      (rows, features). A category is a code, and a missing value is NaN.
    categories  For each feature that is a category, its labels by code.
    target      The name of the column of classes or values, if there is one.
    classes     In the order and spelling first seen. `labels` has each row's index into them.
    values      Each row's target, where that is a number.
    headed      Whether the user named the features.
    style       How the cells were written, which queries follow.
    asked       The rows whose target is `?`. `Given.queries` includes them.
    spelt       Whether each row was one word, with a feature for each character.
    units       For each feature whose cells or heading had a unit, that unit.
    counts      How many times each row occurs, if a column says so.
    text        The feature whose categories are sentences, if there is one.
    """

    names: Sequence[str]
    named: bool
    features: list[str]
    points: Floats
    categories: dict[int, list[str]] = field(default_factory=dict)
    target: str | None = None
    classes: list[str] = field(default_factory=list)
    labels: Ints = field(default_factory=lambda: np.empty(0, np.intp))
    values: Floats = field(default_factory=lambda: np.empty(0))
    headed: bool = False
    style: Style = field(default_factory=Style)
    asked: Floats = field(default_factory=lambda: np.empty((0, 0)))
    spelt: bool = False
    units: dict[str, str] = field(default_factory=dict)
    counts: Floats | None = None
    text: int | None = None

    def __len__(self) -> int:
        return len(self.points)

    def notes_on_new_labels(self, at: int, known: int) -> list[str]:
        """For the first few that a query has added to a category, which had `known` labels."""
        if self.spelt or at == self.text:
            return []
        new = self.categories[at][known : known + 3]
        return [f"No row has {label} for {self.features[at]}." for label in new]

    def take(self, rows: Sequence[int] | Ints | Bools) -> "Data":
        """Only these rows, under the names that they have here."""
        at = np.arange(len(self))[np.asarray(rows) if len(rows) else slice(0)]
        return replace(
            self,
            names=Lazy(lambda n: self.names[int(at[n])], range(len(at))),
            points=self.points[at],
            labels=self.labels[at] if len(self.labels) else self.labels,
            values=self.values[at] if len(self.values) else self.values,
            counts=None if self.counts is None else self.counts[at],
        )


class Proximities(NamedTuple):
    """A full square matrix of distances, or of similarities."""

    names: Sequence[str]
    values: Floats
    similarity: bool


def numbered(letter: str, count: int) -> Sequence[str]:
    names = Lazy(lambda n: f"{letter}{n}", range(1, count + 1))
    return list(names) if count <= 1000 else names
