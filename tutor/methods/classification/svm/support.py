"""The support vectors: their entry, and their table."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tutor.working.blocks import Block, Column, Table
from tutor.working.entries import Points, Reason
from tutor.working.formula import math
from tutor.working.linear import unabridged
from tutor.working.prose import counted, listed, say
from tutor.working.sheet import Sheet
from tutor.working.view import View

from . import equations
from .dual.bands import Fit
from .planes import symbols
from .task import Task

# By whether there are classes, and whether the margin is hard.
_SUPPORT_VECTORS = {
    (True, True): "on the edges of the widest empty strip between the classes",
    (True, False): "with $y·f(x) ≤ 1$: on the margin, or past it",
    (False, True): "on the edges of the tube",
    (False, False): "on the edges of the tube, or outside it",
}


def find_support(task: Task, best: Fit, sheet: Sheet) -> list[int]:
    """Every point on or past its edge. Fewer are right too, if they give the same f."""
    rows = best.support(task.bands)

    def supports(given: list[int]) -> bool:
        past = np.flatnonzero(task.bands.slack(best.values) > best.tolerance).tolist()
        fit = task.optimum_of(sorted(given)) if set(past) <= set(given) <= set(rows) else None
        if fit is None:
            return False
        # Fewer points may leave b a range, and then it is enough that the true b lies in it.
        b = min(max(best.b, fit.biases[0]), fit.biases[1])
        return bool(np.abs(fit.values - fit.b + b - best.values).max() <= 1e3 * best.tolerance)

    def why() -> Reason:
        names = listed([task.label(row) for row in rows]) if rows else "no point"
        return say(f"For the optimal $f$, ${task.words.test}$ at # and at no other point.", names)

    return sheet.record(support_entry(task, rows, why=why, allows=supports))


def support_entry(task: Task, rows: list[int], **fields: Any) -> Points:
    return Points(
        **task.keys("support_vectors"),
        value=rows,
        rows=task.space.rows,
        marks=2,
        ask="the support vectors",
        predict="Which points are the support vectors?" if task.has_shortcut else "",
        rule=say(f"They are the points {_SUPPORT_VECTORS[bool(task.classes), task.is_hard]}."),
        possible=lambda given: task.optimum_of(sorted(given)) is not None,
        **fields,
    )


def from_solver(view: View, task: Task, best: Fit, why: str) -> Iterator[Block]:
    """`why` they are not found by hand."""
    if not (rows := best.support(task.bands)):
        yield say("A level $f$ keeps every point inside the tube, so none is a support vector.")
        return
    where = task.words.edge if task.is_hard else f"{task.words.edge} or {task.words.beyond}"
    words = "The support vectors come from a numerical solver, as #. It finds # on #."
    yield say(words, why, counted(len(rows), "point"), where)
    yield from support_table(view, task, best, rows)


def support_table(view: View, task: Task, best: Fit, rows: list[int]) -> Iterator[Block]:
    shown = [rows[n] for n in view.sample(len(rows))]
    columns = [Column(), *map(Column, symbols(task.space.data.features)), Column(math("y"))]
    cells = [[task.label(r), *map(unabridged, task.points[r]), task.y(r)] for r in shown]
    yield Table(columns, cells, left_out=len(rows) - len(shown))
    basis = equations.basis_of(task, best, rows)
    if basis and (spare := [task.label(row) for row in rows if row not in basis.members]):
        used = listed([task.label(row) for row in sorted(basis.members)] or ["none"])
        yield say("Not all are needed. Use #, and give # a multiplier of 0.", used, listed(spare))
