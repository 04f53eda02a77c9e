"""Running the solver on a sheet that hands back something other than the computed value."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeAlias, TypeVar

import numpy as np

from tutor.methods.exercise import Exercise
from tutor.toolkit.method import Slip
from tutor.working.arrays import Floats
from tutor.working.entries import Entry
from tutor.working.mistakes import Statement
from tutor.working.sheet import Filed, Sheet, rounded_off

from .compare import accepts

P = ParamSpec("P")
T = TypeVar("T")
EntryPath: TypeAlias = tuple[str, ...]
# From an entry, to the value that the solver is to carry on with.
Decide: TypeAlias = Callable[[Filed], Any]
# A function that a solver applies, or the name of a formula.
Rule: TypeAlias = Callable[..., Any] | str

MOST_KEPT = 2_000
# A formula in a loop may have mistakes that only a later turn can show.
MOST_STATEMENTS = 4
MOST_FOLLOWED_CELLS = 50_000


class Tape(NamedTuple):
    """A run: each entry as computed, and each rule applied, with how many entries came before.

    `failure` is the error that ended it, if one did. No known mistake may cause one.
    """

    records: list[Filed]
    calls: list[tuple[Rule, int]]
    statements: dict[str, list[Statement]]
    answer: Callable[[], dict[str, Any]]
    finished: bool = False
    failure: str = ""


class Script(NamedTuple):
    """Values settled beforehand: `ties` where they are as right, `forced` whatever they are."""

    ties: Mapping[EntryPath, Any] = {}
    forced: Mapping[EntryPath, Any] = {}

    def decide(self, filed: Filed) -> Any:
        if filed.place in self.forced:
            return self.forced[filed.place]
        if filed.place in self.ties and accepts(filed.entry, self.ties[filed.place]):
            return self.ties[filed.place]
        return filed.entry.value


class Slipping(NamedTuple):
    """A known mistake, made from the entry at position `onset` on, or only there if `once`.

    With `rounding`, it is made by someone who rounds to two decimals as they go.
    """

    slip: Slip
    onset: int = 0
    once: bool = False
    rounding: bool = False


class _LimitReached(Exception):
    pass


class _Replay(Sheet):
    def __init__(self, decide: Decide, slipping: Slipping | None, until: int | None) -> None:
        super().__init__()
        self.tape = Tape([], [], {}, lambda: self.answer)
        self.cells, self.has_skipped = 0, False
        self.decide, self.slipping, self.until = decide, slipping, until

    def record(self, entry: Entry[T]) -> T:
        self.cells += getattr(entry.value, "size", 1)
        return super().record(entry)

    def skips(self, number: int, size: int) -> bool:
        skips = super().skips(number, size)
        self.has_skipped |= skips
        return skips

    def hand_back(self, filed: Filed) -> Any:
        kept = Filed(filed.entry.having(filed.entry.value), *filed[1:])
        self.tape.records.append(kept)
        if self.until is not None and len(self.tape.records) > self.until:
            raise _LimitReached
        entry = filed.entry
        value = entry.value if entry.moot else self.decide(kept)
        if self.slipping and self.slipping.rounding and value is entry.value:
            return rounded_off(entry, 2)
        return value

    def apply(self, rule: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        found: T = (self._wrong(rule) or rule)(*args, **kwargs)
        return found

    def evaluate(self, statement: Statement) -> Floats:
        if len(earlier := self.tape.statements.setdefault(statement.name, [])) < MOST_STATEMENTS:
            earlier.append(statement)
        found: Floats = (self._wrong(statement.name) or Statement.value)(statement)
        return found

    def _wrong(self, rule: Rule) -> Callable[..., Any] | None:
        """What stands in for the rule here, if anything does."""
        position = len(self.tape.records)
        self.tape.calls.append((rule, position))
        if not self.slipping or self.slipping.slip.rule != rule:
            return None
        slip, onset, once, _ = self.slipping
        return slip.wrong if position == onset or (position > onset and not once) else None


class Runs:
    """Runs of one problem. Those that hold none of a student's values are kept for the next."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._variants: dict[int, Exercise] = {}
        self._kept: dict[object, Tape] = {}
        sheet = _Replay(Script().decide, None, None)
        exercise.run(sheet)
        self.usual = sheet.tape._replace(finished=True)
        # Nobody works such a problem by hand, so it is not run again in search of an excuse.
        self.is_large = sheet.cells > MOST_FOLLOWED_CELLS
        self.has_skipped = sheet.has_skipped

    def formula_slips(self) -> Iterator[Slip]:
        """One for each mistake in each formula that the problem uses."""
        for name, statements in self.usual.statements.items():
            mistakes = {k: m for stated in statements for k, m in stated.mistakes().items()}
            for kind, mistake in mistakes.items():
                wrong = partial(Statement.value, kind=kind)
                yield Slip(mistake.name, mistake.sentence, name, wrong, generic=mistake.generic)

    def live(
        self, decide: Decide, slipping: Slipping | None = None, until: int | None = None
    ) -> Tape:
        # A wrong method may never converge, and no student writes that much.
        sheet = _Replay(
            decide, slipping, 2 * len(self.usual.records) + 60 if until is None else until
        )
        # A wrong value may be one that no solver can go on from. The run then ends there.
        try:
            self._variant(slipping).run(sheet)
        except _LimitReached:
            return sheet.tape
        except Exception as error:
            return sheet.tape._replace(failure=repr(error))
        return sheet.tape._replace(finished=True)

    def scripted(
        self, script: Script, slipping: Slipping | None = None, until: int | None = None
    ) -> Tape:
        if script.forced:
            return self.live(script.decide, slipping, until)
        if not script.ties and not slipping:
            return self.usual
        ties = tuple(
            (place, repr(np.asarray(v, object).tolist())) for place, v in script.ties.items()
        )
        key = ties, slipping and (id(slipping.slip), *slipping[1:])
        if key not in self._kept:
            if len(self._kept) > MOST_KEPT:
                self._kept.clear()
            self._kept[key] = self.live(script.decide, slipping)
        return self._kept[key]

    def _variant(self, slipping: Slipping | None) -> Exercise:
        if slipping is None or slipping.slip.keys is None:
            return self.exercise
        if id(slipping.slip) not in self._variants:
            self._variants[id(slipping.slip)] = self.exercise.with_keys(slipping.slip.keys)
        return self._variants[id(slipping.slip)]
