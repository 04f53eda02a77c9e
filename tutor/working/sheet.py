"""The sheet that a solver writes on. The solver carries on with whatever the sheet hands back."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from .arrays import Floats
from .blocks import Block
from .entries import Entry, Number, Numbers
from .mistakes import Statement
from .numbers import carried
from .prose import Text
from .view import View

T = TypeVar("T")
P = ParamSpec("P")
# Past this many rows nobody works by hand, so the steps of a loop are not marked.
MOST_MARKED = 1_000


class Filed(NamedTuple):
    """An entry with its path in an answer file, and its path under `answer`, if it has them.

    `step` is the path of the step that it is in; `open_ended` counts that step among its like.
    """

    entry: Entry[Any]
    path: tuple[str, ...]
    answer_path: tuple[str, ...]
    step: tuple[str, ...]
    open_ended: int

    @property
    def place(self) -> tuple[str, ...]:
        return self.path or self.answer_path


class Weights(NamedTuple):
    """The marks that a question gives, in place of the entries' own.

    total    What the whole is worth.
    places   Those of each entry that it needs.
    kinds    The kinds of those entries. A student's own path may have more, scaled by `factor`.
    idle     The places that it does not need.
    earlier  Those that it needs but has already asked for, and in which part.
    echoes   Final answers that only repeat the working, and so need no step of their own.
    """

    total: float
    places: Mapping[tuple[str, ...], float]
    kinds: Collection[str]
    factor: float
    idle: Collection[tuple[str, ...]]
    earlier: Mapping[tuple[str, ...], str]
    echoes: Collection[tuple[str, ...]]

    def apply(self, entry: Entry[Any], place: tuple[str, ...]) -> None:
        entry.idle = place in self.idle or entry.kind not in self.kinds
        entry.marks = self.places.get(place, 0 if entry.idle else entry.marks * self.factor)


class Sheet:
    """Hands every value back, rounded if `carry` is set, and keeps only the answer.

    Subclasses keep the working (`WorkedSheet`), or hand back something else (see `tutor.marking`).
    """

    def __init__(self, carry: int | None = None) -> None:
        self.carry = carry
        self.path: tuple[str, ...] = ()
        self.skipping = False
        self.weights: Weights | None = None
        self._open_ended = 0
        self._answer: dict[str, Any] = {}
        self._last: dict[str, Entry[Any]] = {}

    @contextmanager
    def step(
        self,
        title: str | Text = "",
        key: str = "",
        *,
        line: int = 0,
        skip: bool = False,
        open_ended: int = 0,
    ) -> Iterator[None]:
        """A part of the working.

        key         What its entries are filed under: "iteration 2". Top steps are numbered, as
                    "Step 1 · title", unless some have numbers of their own. An inner step with no
                    key has its title shown only when stepping.
        line        The line of the algorithm that it carries out, from 1.
        skip        Count it as left out: nothing of it is shown or marked. See `skips`.
        open_ended  Its number in a series whose length is part of the answer.
        """
        before = self.path, self._open_ended, self.skipping
        self.skipping = skip or self.skipping
        self.path = (*self.path, key) if key else self.path
        self._open_ended = open_ended or self._open_ended
        try:
            yield
        finally:
            self.path, self._open_ended, self.skipping = before

    def record(self, entry: Entry[T]) -> T:
        """Write a value down, and get back the one to carry on with."""
        answer_path: tuple[str, ...] = ()
        if entry.answer.endswith("[]"):
            items = self._answer.setdefault(entry.answer[:-2], [])
            items.append(entry)
            answer_path = ("answer", entry.answer[:-2], str(len(items)))
        elif entry.answer:
            self._answer[entry.answer] = entry
            answer_path = ("answer", entry.answer)
        path = (*self.path, entry.key) if entry.key else ()
        if self.weights:
            self.weights.apply(entry, path or answer_path)
        self._last[entry.key] = entry
        if not entry.moot and self.carry is not None:
            entry.value = rounded_off(entry, self.carry)
        if not self.skipping:
            filed = Filed(entry, path, answer_path, self.path, self._open_ended)
            entry.value = self.hand_back(filed)
        return entry.value

    @property
    def is_passive(self) -> bool:
        """Whether nothing in this step is shown, marked or rounded, so that a kernel is enough."""
        return self.skipping and self.carry is None

    def hand_back(self, filed: Filed) -> Any:
        return filed.entry.value

    def apply(self, rule: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a rule that students are known to get wrong. A `Slip` can stand in for it."""
        return rule(*args, **kwargs)

    def evaluate(self, statement: Statement) -> Floats:
        """The value of a formula. One of its `Mistake`s can stand in for it."""
        return statement.value()

    def report(self, key: str, value: Any) -> None:
        """Set a key of the JSON answer to plain data, where no entry has the right shape.

        For data that takes long to make, pass a function. It is called only if someone looks.
        """
        self._answer[key] = value

    @property
    def answer(self) -> dict[str, Any]:
        return {
            key: _plain(value)
            for key, value in self._answer.items()
            if not getattr(value, "moot", False)
        }

    @property
    def answer_keys(self) -> list[str]:
        return list(self._answer)

    def filling(self, key: str) -> Any:
        """What fills this key of the answer, or else the last entry with this key, or None."""
        found = self._answer.get(key, self._last.get(key))
        if callable(found):
            return found()
        return None if getattr(found, "moot", False) else found

    def show(
        self, layout: Callable[Concatenate[View, P], Iterable[Block]], *a: P.args, **k: P.kwargs
    ) -> None:
        """Add blocks to the step. The layout is called at once, or not at all if nobody looks."""

    def conclude(
        self, layout: Callable[Concatenate[View, P], Iterable[Text]], *a: P.args, **k: P.kwargs
    ) -> None:
        """Add sentences to the answer."""

    def outcome(self, layout: Callable[P, Text], *a: P.args, **k: P.kwargs) -> None:
        """Complete the step's title with what it decided."""

    def announce(self, ties: Iterable[Text]) -> None:
        """Tell of ties (see `ties.tie`), even in a skipped step. Pass a generator: it is lazy."""

    def skips(self, number: int, size: int) -> bool:
        """Whether to leave out the step of this number, from 1, in a problem of `size` rows."""
        return size > MOST_MARKED

    def progress(self, done: float, total: float) -> None:
        """Say how far a long computation has got."""


def rounded_off(entry: Entry[Any], places: int) -> Any:
    if not isinstance(entry, Numbers | Number) or entry.exact:
        return entry.value
    value = carried(entry.value, places)
    return value if isinstance(entry, Numbers) else float(value)


def _plain(value: Any) -> Any:
    if callable(value):
        return value()
    if isinstance(value, list) and value and isinstance(value[0], Entry):
        return [item.plain() for item in value if not item.moot]
    return value.plain() if isinstance(value, Entry) else value
