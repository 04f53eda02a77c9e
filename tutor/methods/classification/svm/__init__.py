"""The support vector machine. f(x) = w·x + b, y is +1 or −1, and α is a point's multiplier.

Here are the problem, the vote among several classes, and the slips. `two_classes` builds one
machine by the steps in `training`, which solve `equations` for the optimum that `dual` has found.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, NEGATIVE, POSITIVE, QUERY, Key, choice, raw
from tutor.problem.refusal import Refusal
from tutor.toolkit.evaluation import holdout
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines, verdicts
from tutor.toolkit.keys import SCALE_KEYS, read_space
from tutor.toolkit.method import Method, Slip
from tutor.toolkit.partition import tied_rows
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell
from tutor.working.entries import YES_NO, Axis, Label, Numbers, Points
from tutor.working.figures import Contour, Plot
from tutor.working.formula import Formula, math
from tutor.working.linear import rational
from tutor.working.prose import Text, counted, listed, say
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field
from tutor.working.ties import earliest, row_minima, tie
from tutor.working.view import View

from .drafts import GENERATOR
from .dual import FEW, Bands, Fit
from .equations import Convention, Plan, System, Task, as_written, augmented, normal
from .kernels import KERNEL_KEYS, KERNEL_SLIPS, Kernel, read_kernel
from .planes import B_LEFT_OUT, Plane, at_queries, by_name, dots
from .training import SIGN_OF_B, C, Machine, right_systems
from .two_classes import by_sign, classes_table, predictions, signs_of, widest_margin

if TYPE_CHECKING:
    from tutor.problem.expressions import Expression

MOST_CLASSES = 30
MOST_PAIRS_SHOWN = 6
# The rows of all the machines that leave-one-out trains, added up.
MOST_RETRAINED = 250_000

TRANSFORM = Key(
    "transform",
    raw(),
    "An expression for each new coordinate: [x1, x2, x1^2 + x2^2].",
    says="the new coordinates #",
)
WORKING = Key(
    "working",
    choice("augmented", "dual", aliases={"standard": "dual"}),
    "The equations to show. Default: augmented if that gives the widest margin, else dual.",
    says={"augmented": "augmented vectors", "dual": "the dual problem"},
)
MARGIN = Key(
    "margin",
    choice("full", "half", aliases={"whole": "full"}),
    "The margin is 2/‖w‖ (full, the default) or 1/‖w‖ (half).",
    says={"full": "the margin $2/{‖w‖}$", "half": "the margin $1/{‖w‖}$"},
)


class Svm(NamedTuple):
    """`c` is infinite for a hard margin. Among more than two classes, none need be `positive`."""

    space: Space
    kernel: Kernel
    c: float
    positive: int | None
    transform: Sequence["Expression"]
    working: str
    half: bool
    holdout: holdout.Holdout | None

    @property
    def has_shortcut(self) -> bool:
        return self.kernel.is_linear and self.c == np.inf


def read(given: Given) -> Svm:
    space = read_classes(given, MOST_CLASSES)
    transform: Sequence[Expression] = ()
    if TRANSFORM in given:
        from .transform import read_transform

        transform = read_transform(given.need(TRANSFORM), space.data.features)
    most_folds = int((MOST_RETRAINED / (len(space.data.classes) - 1)) ** 0.5)
    problem = Svm(
        space,
        read_kernel(given, space),
        given.get(C, np.inf),
        holdout.read_positive(given, space.data.classes),
        transform,
        given.get(WORKING, ""),
        given.get(MARGIN) == "half",
        holdout.read_holdout(given, space.data, most_folds),
    )
    if problem.working == "augmented" and not problem.has_shortcut:
        cause = "the augmented working is only for a hard margin with the linear kernel."
        raise given.refusal(WORKING, cause, "Remove `working`.")
    return problem


def read_classes(given: Given, most: int) -> Space:
    """Points in two classes at least, and `most` at most."""
    space = read_space(given, queries=True, target="class")
    classes, key = space.data.classes, DATA if DATA in given else POSITIVE
    holdout.check_classes(given, space.data)
    if len(classes) > most:
        cause = f"there are {len(classes):,} classes, and this method takes at most {most}."
        fix = "Check that `target` names the column of classes."
        raise given.refusal(key, cause, fix + " `method: svm` takes more." * (most < MOST_CLASSES))
    return space


def algorithm(problem: Svm) -> list[str]:
    several = len(problem.space.data.classes) > 2
    check = "check that $y·f(x) ≥ 1$" if problem.c == np.inf else "each point's slack"
    how = " Try the nearest points of opposite classes first." * (problem.c == np.inf)
    verdict = "with most votes" if several else "of the sign of $f(x)$"
    return [
        *(["Map each point to its new coordinates."] if problem.transform else []),
        "Find the support vectors" + ", for each pair of classes in turn" * several + f".{how}",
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
        from .transform import mapped, unmapped

        space = mapped(problem.transform, space, sheet)
    if len(space.data.classes) > 2:
        return one_against_one(problem, space, sheet)
    task = task_of(problem, space, (1, 0) if problem.positive else (0, 1))
    if (machine := widest_margin(task, sheet)) is None:
        return no_machine(problem, space, sheet)
    if problem.transform:
        sheet.show(unmapped, problem.transform, before, machine.plane, machine.support)
    if not task.is_hard and (task.kernel.is_linear or len(task.points) <= FEW):
        _note_if_separable(task, machine.best, sheet)
    return by_sign(machine.plane, task.classes, sheet, task.line + 4)


def task_of(problem: Svm, space: Space, classes: tuple[int, int]) -> Task:
    y, across, line = signs_of(space, classes[0]), 2 - problem.half, 1 + bool(problem.transform)
    bands = Bands(np.where(y > 0, 1, -np.inf), np.where(y > 0, np.inf, -1), problem.c)
    task = Task(space, problem.kernel, bands, y, classes, problem.working, across, line=line)
    if not problem.transform:
        return task
    from .transform import put_in

    return task._replace(unmapped=partial(put_in, problem.transform, problem.space.data.features))


def _note_if_separable(task: Task, best: Fit, sheet: Sheet) -> None:
    hard = task._replace(bands=task.bands._replace(c=np.inf))
    try:
        can = (task.signs * best.values).min() > best.room or isinstance(hard.optimum(), Fit)
    except Refusal:
        sheet.report("separable", None)
    else:
        sheet.record(_separable(can))


def _separable(can: bool) -> Label:
    """Not asked for, but a student may give it with the rest of the answer."""
    return Label(answer="separable", value=int(can), among=YES_NO, marks=0)


def no_machine(problem: Svm, space: Space, sheet: Sheet) -> Ints:
    if space.held_out:
        cause = "no hyperplane separates the training rows, so there is no classifier to test."
        raise Refusal(cause, "Allow some slack with `c: 1`, or try `kernel: rbf`.")
    # A blank worksheet must not show that there is no classifier.
    if space.own_queries:
        if len(space.data.classes) == 2:
            at_queries(Plane(space, problem.kernel, np.empty(0), np.empty(0), 0), sheet, moot=True)
        sheet.record(predictions(space, np.zeros(space.own_queries, np.intp), moot=True))
    sheet.conclude(_inseparable, problem)
    return np.empty(0, np.intp)


def _inseparable(view: View, problem: Svm) -> Iterator[Text]:
    is_linear, points = problem.kernel.is_linear, problem.space.points
    how = "by a hyperplane" if is_linear else "with this kernel"
    yield say("The classes cannot be separated #, so there is no hard-margin SVM.", how)
    ways = [say("a soft margin<< (`c: 1`)>>")]
    labelled = np.column_stack([points, problem.space.data.labels])
    if len(np.unique(labelled, axis=0)) > len(np.unique(points, axis=0)):
        yield say("No kernel can part two copies of one point. Try #.", ways[0])
        return
    if problem.kernel.name != "rbf":
        ways.append(say("# kernel<< (`kernel: rbf`)>>", "a" if is_linear else "another"))
    if is_linear and not problem.transform and points.shape[1] <= 2:
        example = "x1, x1^2" if points.shape[1] == 1 else "x1, x2, x1^2 + x2^2"
        ways.append(say("new coordinates<< (`transform: [#]`)>>", example))
    yield say("Try #.", listed(ways, "or"))


def one_against_one(problem: Svm, space: Space, sheet: Sheet) -> Ints:
    """More than two classes: a machine for each pair, and a vote."""
    present = np.flatnonzero(np.bincount(space.data.labels)).tolist()
    present.sort(key=lambda label: label != problem.positive)
    pairs, machines, support = list(combinations(present, 2)), [], set[int]()
    for n, classes in enumerate(pairs, 1):
        rows = np.flatnonzero(np.isin(space.data.labels, classes))
        data = space.data.take(rows)
        axis = Axis(data.names, None if space.rows.points is None else space.rows.points[rows])
        part = space._replace(data=data, points=space.points[rows], rows=axis)
        task = task_of(problem, part, classes)._replace(final=False)
        title = say("# against #", *(class_name(space, label) for label in classes))
        skip = n > 1 and sheet.skips(n, len(space.points))
        with sheet.step(title, _key(task), line=task.line, skip=skip):
            if machine := widest_margin(task, sheet):
                machines.append(machine)
                support.update(rows[machine.support].tolist())
    if problem.c == np.inf:
        sheet.record(_separable(len(machines) == len(pairs)))
    if len(machines) < len(pairs):
        return no_machine(problem, space, sheet)
    sheet.record(Points(answer="support_vectors", value=sorted(support), rows=space.rows, marks=0))
    sheet.report("pairs", [*map(_plain, machines)])
    sheet.conclude(_functions, machines)
    return vote(space, machines, sheet) if len(space.queries) else np.empty(0, np.intp)


def _key(task: Task) -> str:
    return " vs ".join(task.space.data.classes[label] for label in task.classes)


def _name(task: Task) -> Formula:
    return math("# vs #", *(class_name(task.space, label) for label in task.classes))


def _plain(machine: Machine) -> dict[str, Any]:
    task = machine.task
    return {
        "classes": [task.space.data.classes[label] for label in task.classes],
        "support_vectors": [task.space.rows.names[row] for row in machine.support],
        "alphas": machine.multipliers,
        **({"w": machine.plane.w.tolist()} if task.kernel.is_linear else {}),
        "b": machine.plane.b,
        "margin": task.across / machine.length if machine.length else None,
    }


def _functions(view: View, machines: list[Machine]) -> Iterator[Text]:
    if len(machines) > MOST_PAIRS_SHOWN:
        yield say(
            "There are #<<; `--format json` lists them all>>.", counted(len(machines), "machine")
        )
        return
    for each in machines:
        yield say("#: #", _name(each.task), each.plane.function())
        if each.task.unmapped:
            yield each.task.unmapped(each.plane)._replace(indent=1)


def vote(space: Space, machines: list[Machine], sheet: Sheet) -> Ints:
    tasks, planes, queries = [m.task for m in machines], [m.plane for m in machines], space.queries
    rule = say("Each machine votes for its first class if $f(x) ≥ 0$, and for its second if not.")

    def why(row: int) -> Text:
        name, most = class_name(space, usual[row]), counted(int(votes[row].max()), "vote")
        return say("# has # of #.", name, most, str(len(machines)))

    with sheet.step("Each machine votes"):
        f = Numbers(
            key="f",
            value=np.column_stack([sheet.apply(Plane.__call__, each, queries) for each in planes]),
            axes=(space.query_rows, Axis([*map(_key, tasks)], listed=True)),
            ask="each machine's f(x) at each query",
            rule=say("Put the query into each pair's own $f(x)$."),
            why=lambda row, n: say("#: #", _name(tasks[n]), planes[n].worked(queries[row])),
        )
        winners = np.where(sheet.record(f) >= 0, *np.transpose([task.classes for task in tasks]))
        votes = np.transpose([(winners == n).sum(axis=1) for n in range(len(space.data.classes))])
        tied = row_minima(-votes.astype(float))
        usual = earliest(tied)
        chosen = sheet.record(predictions(space, usual, tied=tied, rule=rule, why=why))
        sheet.show(_votes_shown, space, tasks, f, votes, chosen, rule)
        sheet.announce(_vote_ties(space, tasks, f.value, tied))
        sheet.show(_boundaries, space, planes)
    sheet.conclude(verdicts, space, chosen)
    return chosen


def _votes_shown(
    view: View, space: Space, tasks: list[Task], f: Numbers, votes: Ints, chosen: Ints, rule: Text
) -> Iterator[Block]:
    def votes_for(label: int) -> Field:
        def cell(row: int) -> Cell:
            return Cell(int(votes[row, label]), "pick" if label == chosen[row] else "")

        return field(class_name(space, label), cell, over="Votes")

    shown, some = view.sample(len(chosen)), range(len(tasks))[: view.rows]
    yield rule
    yield view.worked(f, [(r, n) for r in shown for n in some], min(len(tasks), 3), rule=False)
    values = (field(_name(tasks[n]), f.value[:, n], over="f(x)") for n in some)
    yield classes_table(view, space, chosen, *values, *map(votes_for, range(votes.shape[1])))


def _vote_ties(space: Space, tasks: list[Task], values: Floats, tied: Bools) -> Iterator[Text]:
    for row, n in np.argwhere(values == 0).tolist():
        first, second = (class_name(space, label) for label in tasks[n].classes)
        what = say("# lies on the boundary of #", space.query(row), _name(tasks[n]))
        yield tie(what, say("That vote goes to #", first), [second])
    for row in tied_rows(tied):
        names = [class_name(space, label) for label in np.flatnonzero(tied[row])]
        what = say("# have equally many votes for #", listed(names), space.query(row))
        yield tie(what, say("It goes to #, which comes first in the data", names[0]), names[1:])


def _boundaries(view: View, space: Space, planes: list[Plane]) -> Iterator[Plot]:
    if space.points.shape[1] <= 2 and len(planes) <= MOST_PAIRS_SHOWN:
        lines = [Contour(plane, legend="boundary of a pair") for plane in planes]
        essential = view.fits(len(space.points))
        yield Plot("The boundaries", space.data.features, [*lines, *dots(space)], True, essential)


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
    keys=(
        *(*SCALE_KEYS, POSITIVE, NEGATIVE, TRANSFORM, *KERNEL_KEYS, C, WORKING, MARGIN, QUERY),
        *holdout.HOLDOUT_KEYS,
    ),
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
