"""The support vector machine. f(x) = w·x + b, y is +1 or −1, and α is a point's multiplier.

`two_classes` builds one machine from a `task`. `dual` finds its optimum numerically, and `search`
shows how to find its support vectors on paper. `training` then goes on by hand: the `equations`,
the `multipliers`, the `hyperplane`, and a check of every point.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines
from tutor.toolkit.linear_classifier import by_name, new_classes
from tutor.toolkit.method import Method, Slip
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.linear import rational
from tutor.working.prose import Text, listed, say
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .drafts import GENERATOR
from .dual import FEW
from .dual.bands import Fit
from .equations import SIGN_OF_B, Plan, System, augmented, normal
from .kernels import KERNEL_SLIPS
from .multipliers import Convention, as_written, right_systems
from .planes import Plane
from .problem import KEYS, Svm, read, task_of
from .queries import B_LEFT_OUT, at_queries, by_sign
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


def _appending(name: str, sentence: str, bias_input: int) -> Slip:
    def wrong(task: Task, plan: Plan) -> list[System]:
        systems = right_systems(task, plan)
        system = augmented(task, systems[0].basis, bias_input)
        return [system] if system else systems

    return Slip(name, sentence, right_systems, wrong, when=lambda problem: problem.has_shortcut)


def _rescaled(name: str, sentence: str, scale: float | Callable[[Floats], float]) -> Slip:
    """w and b, both times this number or this function of w."""

    def wrong(known: Sequence[Convention], written: Floats) -> System:
        system = as_written(known, written)
        factor = rational(scale(system.basis.fit.w) if callable(scale) else scale)
        basis = system.basis._replace(edges=system.basis.edges * float(factor))
        return system._replace(basis=basis, weights=system.weights * np.array(factor))

    return Slip(name, sentence, as_written, wrong, when=lambda problem: problem.kernel.is_linear)


def _to_whole_numbers(w: Floats) -> float:
    tops, bottoms = zip(*(rational(part).as_integer_ratio() for part in w if part))
    return float(np.lcm.reduce(bottoms) / np.gcd.reduce(tops))


_SCALES: tuple[float | Callable[[Floats], Any], ...] = (
    _to_whole_numbers,
    lambda w: 1 / np.linalg.norm(w),
    lambda w: 1 / np.abs(w).max(),
    lambda w: 1 / np.abs(w[w != 0]).min(),
    *(2, 3, 4, 10, 1 / 2, 1 / 3, 1 / 4),
)
_WRONG_SCALE = "That is the right boundary. Scale w and b so that f(x) = ±1 on the margin."
SLIPS = (
    Slip(
        "margin to one edge",
        "Some courses call 1/‖w‖ the margin. Here it is the whole width, 2/‖w‖.",
        keys={"margin": "half"},
        when=lambda problem: not problem.half,
        convention=True,
    ),
    Slip(
        "whole width for the margin",
        "Some courses call 2/‖w‖ the margin. This problem asks for 1/‖w‖.",
        keys={"margin": "full"},
        when=lambda problem: problem.half,
        convention=True,
    ),
    _appending(
        "augmented shortcut where it fails",
        "That is what appending a 1 gives. It keeps b small as well as w, so here it misses the "
        "widest margin. Solve with b as an unknown, and Σαy = 0.",
        bias_input=1,
    ),
    _appending(
        "bias input forgotten",
        "That is what the dot products give without the appended 1. Each is 1 larger with it.",
        bias_input=0,
    ),
    SIGN_OF_B,
    _rescaled(
        "classes swapped",
        "That has the classes the other way round. f(x) must be positive on the side of class +1.",
        scale=-1,
    ),
    *(_rescaled("right line at the wrong scale", _WRONG_SCALE, scale) for scale in _SCALES),
    Slip(
        "class left out of w",
        "That adds every support vector. Those of class −1 are subtracted.",
        normal,
        lambda task, weights: normal(task, np.abs(weights)),
    ),
    B_LEFT_OUT,
    *KERNEL_SLIPS,
    *WHEN_TESTED,
)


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
