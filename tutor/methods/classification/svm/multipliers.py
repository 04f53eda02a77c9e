"""The multipliers and their equations, as they are written on the sheet."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.entries import YES_NO, Axis, Label, Numbers, Reason
from tutor.working.formula import chain, math
from tutor.working.linear import both_ways, combination, neat
from tutor.working.prose import Text, listed, say

from . import arithmetic
from .arithmetic import vector
from .conventions import Convention, nearest
from .systems import System
from .task import Task


def key_of(task: Task) -> str:
    return "alphas" if task.classes else "betas"


def equation_rule(task: Task, augmented: bool) -> Reason:
    if augmented:
        return say("$Σα_j S_j·S_i = y_i$ for each support vector $S_i$, with its 1 appended")
    product = arithmetic.product_name(task.kernel, math("x_j"), math("x_i"))
    if task.classes:
        return say("$Σα_j y_j # + b = y_i$ on the margin, and $Σα_j y_j = 0$", product)
    return say("$Σβ_j # + b = y_i ± ε$ on the tube's edges, and $Σβ_j = 0$", product)


def entry(task: Task, values: Floats, **rest: Any) -> Numbers:
    key = key_of(task)
    return Numbers(
        key=key,
        answer=task.answer(key),
        value=values,
        axes=(task.space.rows._replace(secret=True),),
        marks=2,
        ask=f"each support vector's multiplier {task.letter}"
        + ", augmented or standard" * (bool(task.classes) and task.kernel.is_linear),
        **rest,
    )


def solved(
    task: Task, known: Sequence[Convention], support: list[int], movable: list[int]
) -> Numbers:
    """Weight may pass between the `movable` points. Only the chosen `support` is asked about."""
    system, values = known[0].system, known[0].values

    def why(row: int) -> Reason:
        name = math(f"{task.letter}(#)", task.label(row))
        if row not in system.basis.rows:
            where = "is past its edge, so it takes the limit" if values[row] else "bears no weight"
            worked = chain(name, neat(values[row]))
            return say("In this solution, # #: #", task.label(row), where, worked)
        unknowns = arithmetic.unknowns(task, system)
        sides = [combination(list(zip(line, unknowns))) for line in system.matrix]
        written = [math("# = #", side, neat(right)) for side, right in zip(sides, system.right)]
        mine = unknowns[system.basis.rows.index(row)]
        worked = chain(name, mine, *both_ways(values[row]))
        return say("#, so ##", listed(written, most=9), worked, _otherwise(known, row))

    asked = (values != 0) | np.isin(np.arange(len(values)), [r for r in movable if r in support])
    closest = partial(nearest, task, known, movable)
    rule = equation_rule(task, system.augmented)
    return entry(task, values, asked=asked, rule=rule, why=why, nearest=closest)


def _otherwise(known: Sequence[Convention], row: int) -> Text | str:
    """The same multiplier in the other system, which may be the one that a student used."""
    if len(known) < 3:
        return ""
    other = known[2]
    how = "With a 1 appended" if other.system.augmented else say("In standard form, with $Σαy = 0$")
    return say(". #, it is #.", how, neat(other.values[row]))


def found(task: Task, weights: Floats) -> Numbers:
    return entry(
        task,
        weights * task.signs + 0.0,
        asked=weights != 0,
        exact=True,
        rule=equation_rule(task, False),
    )


def products(task: Task, system: System) -> Numbers:
    """Never asked for, but a learner may ask why."""
    members, rows = system.basis.members, system.basis.rows
    points = arithmetic.vectors(task, system)
    names = [f"S{n + 1}" for n in range(len(members))]
    return Numbers(
        key="products",
        value=system.gram.astype(float).reshape(len(members), len(rows)),
        axes=(Axis(names, secret=True), Axis(names[: len(rows)], secret=True)),
        marks=0,
        exact=True,
        ask="the products of the support vectors",
        why=lambda i, j: arithmetic.product(
            task.kernel, vector(i), vector(j), points[i], points[j]
        ),
    )


def shortcut_kept() -> Label:
    """Under `working: augmented`, stopping at the shortcut's values is as right as going on."""
    note = "Those are the augmented method's values, as asked, but they miss the widest margin."
    return Label(
        key="shortcut kept",
        value=0,
        among=YES_NO,
        marks=0,
        options=lambda: (0, 1),
        why=lambda: say(note),
    )
