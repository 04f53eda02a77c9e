"""The flattest f that keeps the points within ε, or pays C for each unit by which one is not."""

import numpy as np

from tutor.methods.classification.svm import entries as shared
from tutor.methods.classification.svm import layout as shared_layout
from tutor.methods.classification.svm.arithmetic import symbols
from tutor.methods.classification.svm.dual import Bands, Overlap
from tutor.methods.classification.svm.task import Plane, Task, by_name
from tutor.methods.classification.svm.training import slacks, train, with_kernel_table
from tutor.methods.classification.svm.verdicts import decide, decisions, kernel_values
from tutor.problem.refusal import Refusal
from tutor.toolkit.opening import prepare
from tutor.toolkit.space import Space
from tutor.working.sheet import Sheet

from . import layout
from .problem import Regression


def algorithm(_: Regression) -> list[str]:
    return [
        "Find the support vectors: the points on the edges of the tube, or outside it.",
        "Write an equation for each one on an edge, and solve for the multipliers $β$.",
        "Add up the support vectors, each times its multiplier, to get $f(x)$.",
        "Check each point's error against $ε$.",
        "The prediction for a new point is $f(x)$.",
    ]


def solve(problem: Regression, sheet: Sheet) -> None:
    space = by_name(prepare(problem.space, sheet))
    y, names = space.data.values, symbols(space.data.features)
    bands = Bands(y - problem.epsilon, y + problem.epsilon, problem.c)
    task = Task(space, problem.kernel, bands, np.ones(len(y)), names, epsilon=problem.epsilon)
    task = with_kernel_table(task, sheet)
    best = task.optimum(sheet.progress)
    if isinstance(best, Overlap):
        cause = f"no tube with ε = {problem.epsilon:g} holds all the points."
        fix = "Let points lie outside it at a price, as with `c: 1`, or raise `epsilon`."
        raise Refusal(cause, fix, problem.place)
    with sheet.step("Look for the flattest tube", line=1):
        support = sheet.record(shared.support(task, best))
        sheet.show(layout.aim, task)
        sheet.show(shared_layout.support, task, best)
    trained = train(task, best, support, sheet)
    with sheet.step("Check every point", line=4):
        sheet.show(layout.errors, task, best, trained, slacks(task, best, trained, sheet))
        sheet.show(layout.plot, task, trained)
    sheet.conclude(layout.answer, task, trained)
    if space.own_queries:
        predict(space, trained.plane, sheet)


def predict(space: Space, plane: Plane, sheet: Sheet) -> None:
    with sheet.step("Predict", line=5):
        entry = decisions(space, plane, sheet.apply(decide, plane, space.queries))
        entry.key = "prediction" + "s" * (space.own_queries > 1)
        entry.answer, entry.marks = "predictions", 2
        values = sheet.record(entry)
        sheet.show(kernel_values, space, plane)
        sheet.show(layout.predictions, entry.key, values)
    sheet.conclude(layout.predicted, space, values)
