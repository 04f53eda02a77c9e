"""The support vector machine. f(x) = w·x + b, y is +1 or −1, and α is a point's multiplier.

`two_classes` builds one machine from a `task`. `dual` finds its optimum numerically, and `search`
shows how to find its `support` vectors on paper. `training` then goes on by hand: the `equations`,
the `multipliers`, the `hyperplane`, and a check of every point.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.toolkit.evaluation.trial import evaluate, scoring_lines
from tutor.toolkit.linear_classifier import by_name, new_classes
from tutor.toolkit.method import Method
from tutor.toolkit.space import Space
from tutor.working.arrays import Ints
from tutor.working.prose import Text, listed, say
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .drafts import GENERATOR
from .dual import FEW
from .dual.bands import Fit
from .planes import Plane
from .problem import KEYS, Svm, read, task_of
from .queries import at_queries, by_sign
from .slips import SLIPS
from .task import Task
from .two_classes import note_separable, widest_margin


def algorithm(problem: Svm) -> list[str]:
    find, verdict = "Find the support vectors.", "of the sign of $f(x)$"
    if len(problem.space.data.classes) > 2:
        find = "Find the support vectors, for each pair of classes in turn."
        verdict = "with most votes"
    check = "each point's slack"
    if problem.c == np.inf:
        find += " Try the nearest points of opposite classes first."
        check = "check that $y·f(x) ≥ 1$"
    return [
        *(["Map each point to its new coordinates."] if problem.transform else []),
        find,
        "Write an equation for each one on the margin, and solve for the multipliers $α$.",
        "Add up the support vectors, each times its signed multiplier, for $w$. Then find $b$.",
        f"Measure the margin, and {check}.",
        f"A new point takes the class {verdict}.",
        *scoring_lines(problem.holdout),
    ]


def solve(problem: Svm, sheet: Sheet) -> None:
    line, drawn = len(algorithm(problem)), len(problem.space.data.features) <= 2
    evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line, drawn)


def classify(problem: Svm, space: Space, sheet: Sheet) -> Ints:
    """Train on the space's points, and give the class of each of its queries."""
    before = space = by_name(space)
    if problem.transform:
        from .transform import mapped, original_plot

        space = mapped(problem.transform, space, sheet)
    if len(space.data.classes) > 2:
        from .voting import one_against_one

        chosen = one_against_one(problem, space, sheet)
        return no_machine(problem, space, sheet) if chosen is None else chosen
    task = task_of(problem, space, (1, 0) if problem.positive else (0, 1))
    if (machine := widest_margin(task, sheet)) is None:
        return no_machine(problem, space, sheet)
    if problem.transform:
        sheet.show(original_plot, problem.transform, before, machine.plane, machine.support)
    if not task.is_hard and (task.kernel.is_linear or len(task.points) <= FEW):
        _note_if_separable(task, machine.best, sheet)
    return by_sign(machine.plane, task.classes, sheet, task.line + 4)


def _note_if_separable(task: Task, best: Fit, sheet: Sheet) -> None:
    """Whether a hard margin would exist. It is left open if rounding errors hide that."""
    hard = task._replace(bands=task.bands._replace(c=np.inf))
    try:
        can = (task.signs * best.values).min() > best.tolerance or isinstance(hard.optimum(), Fit)
    except Refusal:
        sheet.report("separable", None)
    else:
        note_separable(can, sheet)


def no_machine(problem: Svm, space: Space, sheet: Sheet) -> Ints:
    if space.held_out:
        cause = "no hyperplane separates the training rows, so there is no classifier to test."
        raise Refusal(cause, "Allow some slack with `c: 1`, or try `kernel: rbf`.")
    # A blank worksheet must not show that there is no classifier.
    if space.own_queries:
        if len(space.data.classes) == 2:
            at_queries(Plane(space, problem.kernel, np.empty(0), np.empty(0), 0), sheet, moot=True)
        sheet.record(new_classes(space, np.zeros(space.own_queries, np.intp), marks=2, moot=True))
    sheet.conclude(_inseparable, problem)
    return np.empty(0, np.intp)


def _inseparable(view: View, problem: Svm) -> Iterator[Text]:
    is_linear, points = problem.kernel.is_linear, problem.space.points
    how = "by a hyperplane" if is_linear else "with this kernel"
    yield say("The classes cannot be separated #, so there is no hard-margin SVM.", how)
    ways = [say("a soft margin<< (`c: 1`)>>")]
    labelled = np.column_stack([points, problem.space.data.labels])
    if len(np.unique(labelled, axis=0)) > len(np.unique(points, axis=0)):
        yield say("No kernel can separate two copies of one point. Try #.", ways[0])
        return
    if problem.kernel.name != "rbf":
        ways.append(say("# kernel<< (`kernel: rbf`)>>", "a" if is_linear else "another"))
    if is_linear and not problem.transform and points.shape[1] <= 2:
        example = "x1, x1^2" if points.shape[1] == 1 else "x1, x2, x1^2 + x2^2"
        ways.append(say("new coordinates<< (`transform: [#]`)>>", example))
    yield say("Try #.", listed(ways, "or"))


METHOD = Method(
    title="Support vector machine",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=GENERATOR,
    starter="""\
method: svm
positive: (3, 1), (3, -1), (6, 1)
negative: (1, 0), (0, 1), (-1, 0)
query: (4, 2)         # optional: a new point to classify
# c: 1                # a soft margin; without it the margin is hard
# kernel: rbf         # linear (the default), polynomial or rbf
# transform: [x1, x2, x1^2 + x2^2]
""",
)
