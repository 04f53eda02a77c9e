"""What a solver writes on the sheet: values that a student could be asked for.

An entry says what its value is, how the rows and columns are named, and which other values would
be as right. That is all that marking, worksheets, hints and "why?" know about a method.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isfinite
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np

from .arrays import Bools, Floats, Ints
from .formula import Formula
from .hypotheses import Hypothesis
from .prose import Text

T = TypeVar("T")
Reason: TypeAlias = Formula | Text
# A cell's place on each axis of its entry.
Position: TypeAlias = tuple[int, ...]


class Axis(NamedTuple):
    """What the rows or columns of an entry stand for.

    names       What each is called, in answer files and in JSON.
    points      Their coordinates, so that a student may write a point by its value.
    listed      Written as a list by position, not as a mapping by name.
    unordered   They are clusters, which a student may number in another order.
    members     Each is a set of rows of `base`, written `P2 P5`. In a rule, `A B -> C`, the rows
                on the right are numbered on from the end of `base`.
    secret      The names give a result away, so a blank worksheet does not print them.
    labels      What each is shown as, if not its name: a point in one dimension is its value.
    from_zero   A list along it may start with one more value, the 0 that comes before them all.
    """

    names: Sequence[str]
    points: Floats | None = None
    listed: bool = False
    unordered: bool = False
    members: Sequence[Sequence[int]] = ()
    base: "Axis | None" = None
    secret: bool = False
    labels: Sequence[str] = ()
    from_zero: bool = False

    def label(self, position: int) -> str:
        return (self.labels or self.names)[position]

    @property
    def holds_rules(self) -> bool:
        """Whether its `members` are rules, and not plain sets."""
        return bool(self.base and self.members and max(self.members[0]) >= len(self.base.names))


class Units(NamedTuple):
    """In these units a value is value × factor + shift. A student who uses them gets the remark."""

    factor: Floats | float
    shift: Floats | float = 0.0
    remark: str = ""


YES_NO = Axis(("no", "yes"))


@dataclass(eq=False, repr=False, kw_only=True)
class Entry(Generic[T]):
    """One key of an answer file, under the keys of the steps that it is in.

    key       Its name there. With none it is found only under `answer`.
    ask       What it is, as a noun phrase that gives no result away: "the new centroids".
    marks     Its weight in the score, shared by its cells. With 0 it is never asked for.
    if_asked  Its weight in place of no `marks`, where `ask` names it or what rests on it.
    answer    The key of the JSON answer that it fills; "heights[]" adds to a list.
    also      Another path that a student may file it under.
    inside    Where it may stand in another entry of its step: b at the end of w.
    predict   A question that invites a learner to guess it before it is shown.
    rule      The formula or rule that gives it, with no numbers in: the first hint.
    why       Its arithmetic, as a chain that ends in the value, or the reason for the decision.
              It is called with a position on each axis (for `Clusters` and `Labels`, a row).
    allows    Whether another value is as right as this one.
    options   Every value that is as right, this one first: the branches of a tie.
    state     The same on branches that go on alike from here, so that one of them is searched.
    possible  Whether the solver could carry on with a wrong value.
    sums_up   It rests on all the working before it, though a slip there may leave it as it is.
    go_on     What a blank worksheet says after it, of later steps that have no numbers.
    moot      It has no value in this problem, but a blank worksheet must not show that.
    idle      The question neither asks for it nor needs it. The sheet sets this.
    """

    value: T
    key: str = ""
    ask: str = ""
    marks: float = 1.0
    if_asked: float = 0.0
    answer: str = ""
    also: str = ""
    inside: tuple[str, ...] = ()
    predict: str = ""
    rule: Reason | None = None
    why: Callable[..., Reason] | None = None
    allows: Callable[[T], bool] | None = None
    options: Callable[[], Iterable[T]] | None = None
    state: Hashable = None
    possible: Callable[[T], bool] | None = None
    sums_up: bool = False
    go_on: str = ""
    moot: bool = False
    idle: bool = False

    @property
    def kind(self) -> str:
        """The same in each turn of a loop."""
        return self.key or f"answer/{self.answer}"

    def having(self, value: T) -> Self:
        """A copy with this value."""
        other = object.__new__(type(self))
        other.__dict__ = {**self.__dict__, "value": value}
        return other

    def plain(self) -> Any:
        """The value as JSON has it: points by name, at full precision."""
        raise NotImplementedError


@dataclass(eq=False, repr=False, kw_only=True)
class Numbers(Entry[Floats]):
    """An array with an `Axis` for each dimension. A NaN is a cell that has no value.

    least     No true value is below this (0 for distances).
    mirrored  A symmetric matrix: one triangle is asked for.
    asked     The cells to ask for, if not all.
    nearest   Where many arrays are right: given a student's, with NaN for blanks, the right one
              that is most like it. With `allows` too, the solver carries on with that one.
    units     Other units in which it is as right.
    exact     It is never rounded on the way: a count, or numbers from the question.
    """

    axes: Sequence[Axis]
    least: float = -np.inf
    mirrored: bool = False
    asked: Bools | None = None
    nearest: Callable[[Floats], Floats] | None = None
    units: Units | None = None
    exact: bool = False

    @property
    def asked_cells(self) -> Bools:
        return np.isfinite(self.value) if self.asked is None else self.asked

    def plain(self) -> Any:
        return np.where(np.isfinite(self.value), self.value, np.array(None)).tolist()


@dataclass(eq=False, repr=False, kw_only=True)
class Number(Entry[float]):
    """One number; NaN if it is undefined. `least` and `exact` are as in `Numbers`."""

    least: float = -np.inf
    exact: bool = False

    def plain(self) -> Any:
        return plain_number(self.value, self.exact)


@dataclass(eq=False, repr=False, kw_only=True)
class Label(Entry[int]):
    """One of `among`: a class, a point, a cluster's number, or YES_NO."""

    among: Axis

    def plain(self) -> Any:
        return plain_label(self.among, self.value)


@dataclass(eq=False, repr=False, kw_only=True)
class Labels(Entry[Ints]):
    """One of `among` for each of `rows`. `tied` has a row each, True for every right label."""

    rows: Axis
    among: Axis
    tied: Bools | None = None

    def plain(self) -> Any:
        labels = self.value.tolist()
        plain = {label: plain_label(self.among, label) for label in set(labels)}
        return [plain[label] for label in labels]


@dataclass(eq=False, repr=False, kw_only=True)
class Points(Entry[list[int]]):
    """Some of `rows`. JSON keeps their order; marking minds it only if `ordered`."""

    rows: Axis
    ordered: bool = False

    def plain(self) -> Any:
        return [self.rows.names[row] for row in self.value]


@dataclass(eq=False, repr=False, kw_only=True)
class Groups(Entry[list[list[int]]]):
    """Sets of `rows`, in any order: a merge or a split. `among` lists the sets to choose from."""

    rows: Axis
    among: Sequence[Sequence[int]] = ()

    def plain(self) -> Any:
        return [[self.rows.names[row] for row in rows] for rows in self.value]


@dataclass(eq=False, repr=False, kw_only=True)
class Clusters(Entry[Ints]):
    """A cluster from 0 to k − 1 for each of `rows`, or −1 for none. `tied` is as in `Labels`."""

    rows: Axis
    k: int
    tied: Bools | None = None

    def plain(self) -> Any:
        names = list(self.rows.names)
        return [[names[row] for row in rows] for rows in members(self.value, self.k)]


@dataclass(eq=False, repr=False, kw_only=True)
class Hypotheses(Entry[list[Hypothesis]]):
    """A set of them, `in_order`, or a `single` one. `values` has each attribute's, by its name.

    `before` is what a student means by "unchanged".
    """

    values: Mapping[str, Sequence[str]]
    single: bool = False
    before: list[Hypothesis] | None = None

    def plain(self) -> Any:
        return list(self.value[0]) if self.single else list(map(list, self.value))


def members(clusters: Ints, k: int) -> list[list[int]]:
    """The rows in each cluster."""
    order = np.argsort(clusters, kind="stable")
    ends = np.searchsorted(clusters[order], np.arange(max(k, clusters.max(initial=-1) + 1) + 1))
    return [order[start:end].tolist() for start, end in pairwise(ends)]


def plain_number(value: float, exact: bool = False) -> float | None:
    if not isfinite(value):
        return None
    return int(value) if exact and value % 1 == 0 else float(value)


def plain_label(among: Axis, label: int) -> Any:
    if among is YES_NO:
        return bool(label)
    name = among.names[label]
    whole = name.removeprefix("+")
    return int(whole) if whole.removeprefix("-").isdecimal() and str(int(whole)) == whole else name
