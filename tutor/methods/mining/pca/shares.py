"""Each component's share of the variance, and how many components are kept."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tutor.toolkit.partition import unlisted
from tutor.toolkit.shares import percent
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Axis, Label, Units
from tutor.working.expressions import Dim, Known, sqrt, total
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import math, result
from tutor.working.mistakes import Mistake
from tutor.working.numbers import rounded
from tutor.working.prose import Text, counted, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import at_most
from tutor.working.view import View

from .problem import Problem

IN_PERCENT = Units(100.0, remark="That is in per cent.")


class Shares(NamedTuple):
    """Each component's share, the running total of those, and how many components are kept."""

    explained: Floats
    cumulative: Floats
    k: int


def shares(problem: Problem, values: Known, sheet: Sheet) -> Shares:
    explained, cumulative = _explained(problem, values, sheet), _cumulative(problem, values, sheet)
    kept = None if problem.retain is None else _enough(cumulative, problem.retain)
    k = problem.k if kept is None else sheet.record(kept) + 1
    sheet.show(_table, values, explained, cumulative, k, problem.retain)
    if kept is not None and not kept.idle:
        sheet.show(lambda _: [say("# That is #.", kept.rule, k)])
    sheet.show(_scree, explained.array)
    return Shares(explained.array, cumulative.array, k)


def _explained(problem: Problem, values: Known, sheet: Sheet) -> Quantity:
    (pc,) = values.dims
    name, words = "eigenvalues squared", "An eigenvalue is already a variance. Do not square it."
    wrong = values**2
    if problem.singular:
        name, words = "singular values not squared", "Square the singular values first."
        wrong = sqrt(abs(values))
    return work(
        sheet,
        "p",
        values / total(values, pc),
        name=lambda n: math("p_#", n + 1),
        key="explained",
        answer="explained",
        ask="each component's share of the variance",
        predict="What share of the variance does each component have?",
        mistakes=[Mistake(name, words, wrong / total(wrong, pc))],
        units=IN_PERCENT,
    )


def _cumulative(problem: Problem, values: Known, sheet: Sheet) -> Quantity:
    (pc,) = values.dims
    so_far = Known("", np.tri(len(pc), dtype=bool), Dim(pc.axis), pc)
    return work(
        sheet,
        "c",
        total(values, pc, so_far) / total(values, pc),
        name=lambda n: math("c_#", n + 1),
        key="cumulative",
        answer="cumulative",
        ask="the cumulative share of the variance",
        rule=say("The cumulative share $c$ is that of all the components up to this one."),
        units=IN_PERCENT,
        rivals=problem.retain,
        marks=float(problem.retain is not None),
        if_asked=1,
        few=0,
    )


def _enough(cumulative: Known, wanted: float) -> Label:
    """How many components to keep. All of them are enough, whatever rounding has done."""
    last = [*at_most(wanted, cumulative.array[:-1]), True].index(True)
    rule = say("Keep the fewest components whose cumulative share reaches #.", percent(wanted))
    return Label(
        value=last,
        among=Axis([str(n + 1) for n in range(len(cumulative.array))]),
        key="k",
        answer="k",
        ask="the number of components to keep",
        rule=rule,
        why=lambda: say("# That is #.", rule, last + 1),
    )


def _table(
    view: View, values: Known, explained: Quantity, running: Quantity, k: int, wanted: float | None
) -> Iterator[Block]:
    size = len(values.array)

    def cumulative(n: int) -> Cell:
        is_last_kept = n == k - 1 and (k < size or wanted)
        return Cell(result(running.array[n], [wanted or 1]), "pick" if is_last_kept else "")

    if 1 < k < size and not running.entry.idle:
        yield view.worked(running.entry, [k - 1])
    fields = [field("", values.dims[0].axis.names), field(math(values.symbol), values.array)]
    fields += [*explained.fields("Share"), field("Cumulative", cumulative)]
    yield table(view, size, *fields, decisive=[k - 1])


def _scree(view: View, explained: Floats) -> Iterator[Block]:
    curve = np.c_[1 : len(explained) + 1, explained]
    if len(curve) > 2:
        layers: list[Dots | Path] = [Path(curve), Dots(curve)]
        yield Plot("The scree plot", ("component", "share"), layers, to_scale=False)


def conclusion(view: View, problem: Problem, found: Shares, e: Known | None) -> Iterator[Text]:
    """With the components `e`, if they are known."""
    explained, cumulative, k = found

    def in_percent(share: float) -> str:
        return percent(float(rounded(share, 3 if 0.001 < share < 0.999 else 6)))

    shown = view.sample(k if e else len(explained))
    for n in shown:
        which = say("PC# = #", str(n + 1), e.array[n]) if e else f"PC{n + 1}"
        yield say("# has # of the variance.", which, in_percent(explained[n]))
    if k > len(shown):
        yield unlisted(k - len(shown), "more component")
    if problem.retain or 1 < k < len(explained):
        kept, share = counted(k, "component"), in_percent(cumulative[k - 1])
        yield say("Keep #, with # of the variance.", kept, share)
