"""The loop of a soft clustering, and when it stops."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Table
from tutor.working.expressions import Known
from tutor.working.formula import Digits, chain, given, result
from tutor.working.prose import Text, counted, say
from tutor.working.sheet import Sheet
from tutor.working.ties import at_most, snap
from tutor.working.view import View

from ..space import Space
from .keys import Stop
from .quantities import soft_work

M = TypeVar("M")


class Run(NamedTuple, Generic[M]):
    """The last model and memberships. `change` is the largest in any membership, NaN at first.

    `fault` says why there can be no memberships under the model, if that is so.
    """

    stop: Stop
    model: M
    memberships: Any
    iterations: int = 0
    change: float = np.nan
    fault: Text | None = None

    @property
    def settled(self) -> bool:
        return not self.fault and bool(at_most(self.change, self.stop.threshold))

    @property
    def in_full(self) -> bool:
        return self.iterations <= self.stop.in_full

    @property
    def ending(self) -> Text:
        words = "It settles after #." if self.settled else "This is after #."
        return say(words, counted(self.iterations, "iteration"))


def alternate(
    space: Space,
    start: Run[Any],
    share: Callable[[M, Sheet, bool], Floats],
    fit: Callable[[Floats, M | None, Sheet, bool], M],
    sheet: Sheet,
    centres: Callable[[M], Floats] = np.asarray,
    fault: Callable[[M], Text | None] = lambda _: None,
) -> Run[M]:
    """`share` the points under the model, and `fit` the model to the shares, by turns.

    The `start` has one of the two, and the other comes first. Both functions are told whether it is
    the first iteration, and `fit` is also given the last model. A model's `centres` go in the
    table of late iterations, and a `fault` in it stops the run.
    """
    run, stop, fit_first, later = start, start.stop, start.model is None, []

    def iteration(n: int, model: M, old: Floats, sheet: Sheet) -> Run[M]:
        if fit_first:
            model = fit(old, model, sheet, n == 1)
            if reason := fault(model):
                return Run(stop, model, old, n, fault=reason)
        new = share(model, sheet, n == 1)
        if not fit_first:
            model = fit(new, model, sheet, n == 1)
        change = np.nan if old is None else largest_change(old, new, stop, n, sheet)
        return Run(stop, model, new, n, change, fault(model))

    scratch = Sheet(sheet.carry)
    while not (run.settled or run.fault or run.iterations >= stop.limit):
        n = run.iterations + 1
        if n <= stop.in_full:
            skip, open_ended = sheet.skips(n, len(space.points)), 0 if stop.tolerance is None else n
            with sheet.step(f"Iteration {n}", f"iteration {n}", skip=skip, open_ended=open_ended):
                run = iteration(n, run.model, run.memberships, sheet)
                sheet.show(_whether_to_stop, run)
        else:
            # Nobody works these by hand, so each is one row of a table.
            with scratch.step(skip=True):
                run = iteration(n, run.model, run.memberships, scratch)
            later.append((n, centres(run.model), run.change))
            sheet.progress(n, stop.limit)
    if later:
        with sheet.step(f"Iterations {later[0][0]} to {n}" if later[1:] else f"Iteration {n}"):
            sheet.show(_later_iterations, later)
            sheet.show(_whether_to_stop, run)
    return run


def largest_change(old: Floats, new: Floats, stop: Stop, n: int, sheet: Sheet) -> float:
    changes = np.abs(new - old)
    largest = snap(changes.max(), 1.0)
    if n > stop.in_full:
        return float(largest)
    at = np.unravel_index(changes.argmax(), changes.shape)
    change = soft_work(
        sheet,
        '"largest change"',
        abs(Known("", new[at]) - Known("", old[at])),
        key="change",
        ask="the largest change in any membership",
        rule=say("Compare each membership with its last value, and take the largest difference."),
        value=largest,
        rivals=stop.threshold,
        marks=0 if stop.tolerance is None else 0.5,
    )
    if stop.threshold or not change.value:
        sheet.show(change.lines, rule=False)
    return float(change)


def _whether_to_stop(view: View, run: Run[Any]) -> Iterator[Text]:
    stop, n, threshold = run.stop, run.iterations, given(run.stop.threshold)
    if run.fault:
        yield run.fault
    elif run.change == 0:
        yield say("No membership changed, so the algorithm stops.")
    elif run.settled:
        hint = "<< (`tolerance` sets this)>>" if stop.tolerance is None else ""
        yield say(f"No membership changed by more than #, so the algorithm stops{hint}.", threshold)
    elif n == stop.iterations:
        yield say("The question stops after #.", counted(n, "iteration"))
    elif n == stop.limit:
        yield say("It has not settled, but # is the limit<<; `iterations` raises it>>.", n)
    elif stop.threshold and not np.isnan(run.change):
        yield say("That is more than the tolerance, #, so another iteration is needed.", threshold)


def _later_iterations(view: View, later: list[tuple[int, Floats, float]]) -> Iterator[Block]:
    k = len(later[0][1]) if later[0][1].size <= 12 else 0
    shown = later if len(later) <= view.first_rows + 3 else [*later[: view.first_rows], later[-1]]
    # In a chain each change has its own decimals, as they shrink by orders of magnitude.
    rows: list[list[Any]] = [
        [n, *map(result, centres[:k]), "" if np.isnan(change) else chain(result(change))]
        for n, centres, change in shown
    ]
    if left_out := len(later) - len(shown):
        rows.insert(-1, [Digits("…"), *[""] * (k + 1)])
    centres = (Column(str(j + 1), over="Centre", tint=j) for j in range(k))
    yield say("These go the same way.<< `iterations: N` works up to ten of them in full.>>")
    yield Table([Column("Iteration"), *centres, Column("Largest change")], rows, left_out=left_out)
