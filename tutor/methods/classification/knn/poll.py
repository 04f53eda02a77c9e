"""The rows that a query can consult, and what each of them would say."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.toolkit.metrics import Metric
from tutor.toolkit.space import Space, class_word
from tutor.working.arrays import Floats, Ints
from tutor.working.entries import Axis
from tutor.working.formula import Formula, Word, given, math

from .problem import Rule


class Poll(NamedTuple):
    """Each of `rows` has one of `classes` as its label, or else a value, in the `target` column.

    `noun` is what the outcome is called in an answer file.
    """

    rule: Rule
    metric: Metric
    rows: Axis
    target: str
    classes: Sequence[str]
    labels: Ints
    values: Floats
    noun: str = "prediction"

    @classmethod
    def of(cls, space: Space, rule: Rule) -> "Poll":
        data = space.data
        # Rows go by name even in one dimension: two of the same value may differ in class.
        rows = Axis(data.names, data.points)
        return cls(
            rule, space.metric, rows, data.target or "", data.classes, data.labels, data.values
        )

    @property
    def measure(self) -> str:
        return "similarity" if self.metric.similarity else "distance"

    def name(self, row: int) -> Word:
        return Word(self.rows.names[row])

    def label(self, n: int) -> Word:
        return class_word(self.classes, n)

    def says(self, row: int) -> Formula:
        """The row's class or value."""
        return self.label(self.labels[row]) if self.classes else given(self.values[row])

    def cited(self, row: int) -> Formula:
        """P2 (Medium)"""
        return math("# (#)", self.name(row), self.says(row))
