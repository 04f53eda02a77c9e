"""The support vector machine. f(x) = w·x + b, y is +1 or −1, and α is a point's multiplier."""

from functools import partial

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.toolkit.evaluation.trial import evaluate, scoring_lines
from tutor.toolkit.space import Space
from tutor.working.arrays import Ints
from tutor.working.sheet import Sheet

from . import entries, layout, pictures, verdicts
from .arithmetic import symbols
from .dual import FEW, Bands, Fit, Overlap
from .problem import Svm
from .task import Task, by_name, signs_of
from .training import Trained, slacks, train, with_kernel_table


def algorithm(problem: Svm) -> list[str]:
    several, hard = len(problem.space.data.classes) > 2, np.isinf(problem.c)
    return [
        *(["Map each point to its new coordinates."] if problem.transform else []),
        "Find the support vectors" + ", for each pair of classes in turn" * several + ".",
        "Write an equation for each one on the margin, and solve for the multipliers $α$.",
        "Add up the support vectors, each times its multiplier, to get $f(x)$.",
        "Measure the margin, and "
        + ("check that $y·f(x) ≥ 1$." if hard else "each point's slack."),
        "A new point takes the class "
        + ("with most votes." if several else "of the sign of $f(x)$."),
        *scoring_lines(problem.holdout),
    ]


def solve(problem: Svm, sheet: Sheet) -> None:
    line, drawn = len(algorithm(problem)), len(problem.space.data.features) <= 2
    evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line, drawn)


def classify(problem: Svm, space: Space, sheet: Sheet) -> Ints:
    """Train on the space's points, and give the class of each of its queries."""
    unmapped = space = by_name(space)
    if problem.transform:
        from .mapping import mapped

        space = mapped(problem.transform, space, sheet)
    if len(space.data.classes) > 2:
        from .one_against_one import one_against_one

        return one_against_one(problem, space, sheet)
    positive = problem.positive or 0
    task = task_of(problem, space, (positive, 1 - positive))
    trained = machine(task, sheet)
    if trained is None:
        return no_machine(problem, space, sheet)
    if problem.transform:
        sheet.show(pictures.unmapped, trained, unmapped, problem.transform)
    sheet.conclude(layout.answer, task, trained)
    return verdicts.by_sign(space, task.classes, trained.plane, sheet, task.line + 4)


def task_of(problem: Svm, space: Space, classes: tuple[int, int]) -> Task:
    y = signs_of(space, classes[0])
    bands = Bands(np.where(y > 0, 1, -np.inf), np.where(y > 0, np.inf, -1), problem.c)
    names, line = symbols(space.data.features), 1 + bool(problem.transform)
    return Task(
        space, problem.kernel, bands, y, names, classes, problem.working, problem.half, line=line
    )


def machine(task: Task, sheet: Sheet) -> Trained | None:
    """The SVM for two classes; None if the margin is hard and nothing separates them."""
    task = with_kernel_table(task, sheet)
    best = task.optimum(sheet.progress)
    with sheet.step("Look for the widest margin", line=task.line):
        sheet.show(layout.aim, task)
        if task.is_hard:
            sheet.record(entries.separable(task, isinstance(best, Fit)))
        if isinstance(best, Overlap):
            for entry in entries.unanswerable(task):
                entry.moot = True
                sheet.record(entry)
            sheet.show(layout.overlap, task, best)
            return None
        support = sheet.record(entries.support(task, best))
        sheet.show(layout.support, task, best)
    trained = train(task, best, support, sheet)
    with sheet.step("The margin", line=task.line + 3):
        width = sheet.apply(margin, trained.length, task.half)
        width = sheet.record(entries.margin(task, trained.length, width))
        sheet.show(layout.margin, task, trained)
    with sheet.step("Check every point" if task.is_hard else "Slack", line=task.line + 3):
        sheet.show(layout.check, task, best, trained, slacks(task, best, trained, sheet))
        sheet.show(pictures.result, task, trained)
    if not task.is_hard and task.final and (task.kernel.is_linear or len(task.points) <= FEW):
        _note_if_separable(task, best, sheet)
    return trained


def no_machine(problem: Svm, space: Space, sheet: Sheet) -> Ints:
    if space.held_out:
        cause = "no hyperplane separates the training rows, so there is no classifier to test."
        raise Refusal(cause, "Allow some slack with `c: 1`, or try `kernel: rbf`.")
    if space.own_queries:
        verdicts.unanswerable(space, sheet)
    sheet.conclude(layout.impossible, problem)
    return np.empty(0, np.intp)


def _note_if_separable(task: Task, best: Fit, sheet: Sheet) -> None:
    hard = task._replace(bands=task.bands._replace(c=np.inf))
    try:
        can = (task.signs * best.values).min() > best.room or isinstance(hard.optimum(), Fit)
    except Refusal:
        sheet.report("separable", None)
    else:
        sheet.record(entries.known_separable(can))


def margin(length: float, half: bool) -> float:
    return (1 if half else 2) / length if length else np.nan
