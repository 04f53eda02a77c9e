"""Where the shortcut of appending a bias input misses the widest margin, and why."""

from collections.abc import Iterator

import numpy as np

from tutor.working.blocks import Block
from tutor.working.formula import result
from tutor.working.linear import neat
from tutor.working.prose import Text, counted, say
from tutor.working.sheet import Sheet
from tutor.working.ties import below
from tutor.working.view import View

from . import arithmetic, equations
from .systems import System, normal
from .task import Task


def why_not(view: View, task: Task, shortcut: System, standard: System) -> Iterator[Block]:
    w, b = normal(task, shortcut.weights), shortcut.weights.sum()
    words = "The shortcut of appending a 1 fails here. It gives $w = #$ and $b = #$, #. #"
    gives = neat(w), neat(b)
    yield say(words, *gives, _flaw(task, shortcut, standard), _reason(task, shortcut), role="note")


def detour(task: Task, shortcut: System, standard: System, sheet: Sheet) -> None:
    """The augmented working in full, where it was asked for and misses the widest margin."""
    weights = shortcut.weights.astype(float)
    w = normal(task, shortcut.weights).astype(float)
    with sheet.step("Append the bias input 1 to each support vector", line=task.line + 1):
        sheet.show(equations.vectors, task, shortcut)
    with sheet.step("The augmented equations", line=task.line + 1):
        sheet.show(equations.system, task, shortcut, weights)
    with sheet.step("The shortcut's hyperplane", line=task.line + 2):
        sheet.show(
            equations.plane, task, shortcut, task.plane(weights, w, float(shortcut.weights.sum()))
        )
        sheet.show(_not_widest, task, shortcut, standard)


def _not_widest(view: View, task: Task, shortcut: System, standard: System) -> Iterator[Block]:
    words = "This is the augmented method's result, but it is not the SVM, #. # The standard "
    flaw = _flaw(task, shortcut, standard, "as it")
    yield say(words + "equations follow.", flaw, _reason(task, shortcut))


def _flaw(task: Task, shortcut: System, standard: System, subject: str = "which") -> Text:
    w, b = normal(task, shortcut.weights).astype(float), float(shortcut.weights.sum())
    clearance = task.signs * (task.points @ w + b)
    worst = int(clearance.argmin())
    if clearance[worst] < 0:
        return say("# puts # on the wrong side", subject, task.label(worst))
    if below(clearance[worst], 1.0):
        return say("# leaves # inside the margin", subject, task.label(worst))
    best = normal(task, standard.weights).astype(float)
    widths = (1 if task.half else 2) / np.linalg.norm([w, best], axis=1)
    return say("# has a margin of #, short of #", subject, *(result(x, widths) for x in widths))


def _reason(task: Task, shortcut: System) -> Text:
    words = "It keeps $‖w‖^2 + b^2$ small, not $‖w‖^2$, and # do not fix a # by themselves."
    return say(words, counted(len(shortcut.basis.rows), "point"), arithmetic.hyperplane_noun(task))
