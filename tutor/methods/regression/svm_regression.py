"""The flattest f that keeps the points within ε, or pays C for each unit by which one is not.

It trains as `svm` does, with a tube in place of a margin.
"""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.methods.classification.svm import training
from tutor.methods.classification.svm.dual.bands import Bands, Overlap
from tutor.methods.classification.svm.equations import SIGN_OF_B
from tutor.methods.classification.svm.kernels import KERNEL_KEYS, KERNEL_SLIPS, Kernel, read_kernel
from tutor.methods.classification.svm.planes import dots
from tutor.methods.classification.svm.queries import B_LEFT_OUT, at_queries
from tutor.methods.classification.svm.task import C, Task
from tutor.methods.classification.svm.training import Machine, find_support, from_solver
from tutor.problem.given import Given
from tutor.problem.keys import QUERY, Key, number
from tutor.problem.refusal import Place, Refusal
from tutor.toolkit.keys import SCALE_KEYS, read_space
from tutor.toolkit.linear_classifier import (
    by_name,
)
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.metrics import gaps
from tutor.toolkit.opening import prepare
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell
from tutor.working.entries import plain_number
from tutor.working.expressions import Dim, Known, larger
from tutor.working.figures import Contour, Plot
from tutor.working.formula import given, math
from tutor.working.linear import in_fractions, neat_result, rational
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, say
from tutor.working.quantities import Quantity
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field
from tutor.working.view import View

_SIZES = {"easy": 4, "exam": 5, "hard": 6}
EPSILON = Key(
    "epsilon",
    number(least=0),
    "How far the tube reaches each way. Default: 0.1.",
    ("eps", "ε"),
    says="$ε$ = #",
)


class Regression(NamedTuple):
    """`c` is infinite if every point must lie in the tube. `place` is where `epsilon` is given."""

    space: Space
    kernel: Kernel
    epsilon: float
    c: float
    place: Place


def read(given: Given) -> Regression:
    space = read_space(given, queries=True, target="value")
    kernel, epsilon = read_kernel(given, space), given.get(EPSILON, 0.1)
    return Regression(space, kernel, epsilon, given.get(C, np.inf), given.place(EPSILON))


def algorithm(_: Regression) -> list[str]:
    return [
        "Find the support vectors: the points on the edges of the tube, or outside it.",
        "Write an equation for each one on an edge, and solve for the multipliers $β$.",
        "Add up the support vectors, each times its multiplier, to get $f(x)$.",
        "Check each point's error against $ε$.",
        "The prediction for a new point is $f(x)$.",
    ]


def solve(problem: Regression, sheet: Sheet) -> None:
    space, epsilon = by_name(prepare(problem.space, sheet)), problem.epsilon
    bands = Bands(space.data.values - epsilon, space.data.values + epsilon, problem.c)
    task = Task(space, problem.kernel, bands, np.ones(len(space.points)), epsilon=epsilon)
    task = training.with_kernel_table(task, sheet)
    if isinstance(best := task.optimum(sheet.progress), Overlap):
        fix = "Let points lie outside it at a price, as with `c: 1`, or raise `epsilon`."
        raise Refusal(f"no tube with ε = {epsilon:g} holds all the points.", fix, problem.place)
    with sheet.step("Look for the flattest tube", line=1):
        sheet.show(_aim, task)
        sheet.show(from_solver, task, best, "a tube has no short search by hand")
        support = find_support(task, best, sheet)
    machine = training.train(task, best, support, sheet)
    with sheet.step("Check every point", line=4):
        training.check(machine, sheet, slack, _columns, _conditions)
        sheet.show(_picture, machine)
    sheet.conclude(_answer, machine)
    if space.own_queries:
        with sheet.step("Predict", line=5):
            key = "predictions" if space.own_queries > 1 else "prediction"
            f = at_queries(machine.plane, sheet, key=key, answer="predictions", marks=2)
            sheet.show(lambda view: [view.worked(f, view.sample(len(f.value)), view.rows, False)])
        sheet.conclude(each_query, space, lambda row: _predicted(space, row, f.value[row]))


def slack(machine: Machine, sheet: Sheet) -> Quantity:
    task, point = machine.task, Dim(machine.task.space.rows)
    y, f = Known("y", task.space.data.values, point), in_fractions("f(x)", machine.values, point)
    error = abs(y - f)
    # An error that is ε on paper leaves no slack at all.
    on_edge = np.abs(error.value - task.epsilon) <= machine.best.tolerance
    epsilon = in_fractions("ε", np.where(on_edge, error.value, task.epsilon), point)
    whole = "That is the whole error. The first ε of it is free."
    negative = "Slack is never negative: a point inside the tube has 0."
    mistakes = [
        Mistake("whole error charged", whole, error),
        Mistake("negative slack", negative, error - epsilon),
    ]
    return training.slack(sheet, larger(0, error - epsilon), mistakes)


def _aim(view: View, task: Task) -> Iterator[Block]:
    yield say("The tube reaches $ε = #$ above and below $f(x)$.", given(task.epsilon))
    hard = "No $C$ is given, so make $‖w‖$ as small as it can be with every point in the tube."
    yield say(hard) if task.is_hard else training.soft_aim(task, "it lies outside the tube")
    yield say("The multiplier $β = α − α*$ is positive for a point above $f$, and negative below.")


def _columns(machine: Machine, xi: list[Field]) -> list[Field]:
    bands, y, f = machine.task.bands, machine.task.space.data.values, machine.values
    on_edge, outside = machine.best.on_edge(bands), bands.slack(machine.best.values) > 0

    def place(row: int) -> Cell:
        if on_edge[row]:
            return Cell("on the edge", "pick")
        return Cell("outside the tube", "pick") if outside[row] else Cell("inside the tube")

    numbers = {"y": y, "f(x)": f, "y − f(x)": gaps(y, f), "β": machine.plane.weights}
    return [*(field(math(head), numbers[head]) for head in numbers), *xi, field("Where", place)]


def _conditions(machine: Machine) -> Text:
    soft, hard = "Outside it $|β| = C$, and none is larger", "No point is outside it"
    return say(
        f"Inside the tube $β = 0$. {hard if machine.task.is_hard else soft}. Each other $β$ has "
        "the sign of its point's error, $Σβ = 0$, and $f$ is built from them."
    )


def _picture(view: View, machine: Machine) -> Iterator[Plot]:
    """y against the one feature or, if there are more, against f(x)."""
    task, space, plane = machine.task, machine.task.space, machine.plane
    essential, one = view.fits(len(task.points)), task.points.shape[1] == 1
    if not (view.plots or essential):
        return

    def placed(points: Floats, y: Floats) -> Floats:
        return np.column_stack([points[:, 0] if one else plane(points), y])

    def error(points: Floats) -> Floats:
        return np.asarray(points[:, 1] - (plane(points[:, :1]) if one else points[:, 0]))

    queries = placed(space.queries, plane(space.queries))
    seen = space._replace(points=placed(space.points, space.data.values), queries=queries)
    edges = [Contour(error, side * task.epsilon, "dashed", legend="tube") for side in (-1, 1)]
    axes = [space.data.features[0] if one else "f(x)", space.data.target or "y"]
    line, points = Contour(error, legend="f(x)"), dots(seen, machine.support)
    yield Plot("The fitted function and its tube", axes, [*edges, line, *points], False, essential)


def _answer(view: View, machine: Machine) -> Iterator[Text]:
    yield from training.answer_lines(view, machine)
    if machine.task.kernel.is_linear:
        yield say("#.", machine.plane.function())


def _predicted(space: Space, row: int, value: float) -> Text:
    return say("The prediction at # is #.", space.query(row), neat_result(value))


def draft(chance: Random, level: str) -> dict[str, Any]:
    """The two end points hold a tidy tube in place. A hard problem has an outlier on each side."""
    count, epsilon = _SIZES[level], 1 if level == "easy" else chance.choice((0.5, 1, 2))
    first, step = chance.randint(0, 4), 1 if level == "hard" else chance.randint(1, 2)
    xs = [first + step * n for n in range(count)]
    slope = chance.choice((1, 2, 3, -1, -2))
    start = chance.randint(1, 6) + max(0, -slope) * (xs[-1] + 1) + 3 * (level == "hard")
    way = 1 if slope > 0 else -1
    inside = (0,) if level == "easy" else (0, epsilon / 2, -epsilon / 2)
    errors = [-way * epsilon, *(chance.choice(inside) for _ in range(count - 2)), way * epsilon]
    if level == "hard":
        at = chance.randint(1, count - 3)
        errors[at : at + 2] = way * (epsilon + chance.randint(1, 2)), -way * (epsilon + 1)
    c = chance.choice((2, 4) if level == "hard" else (10, 100))
    query = xs[-1] + chance.randint(1, 3)
    rows = [[x, plain_number(start + slope * x + error, True)] for x, error in zip(xs, errors)]
    return {
        "title": "Support vector regression",
        "question": f"Fit a line by support vector regression with ε = {epsilon} and C = {c}. Give "
        "the support vectors, their multipliers, w, b, each point's slack and the objective, and "
        f"predict y at x = {query}.",
        "epsilon": epsilon,
        "c": c,
        "columns": ["x", "y"],
        "data": chance.sample(rows, count),
        "query": query,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return all(100 % rational(beta).denominator == 0 for beta in answer["betas"].values())


SLIPS = (
    Slip(
        "tube ignored",
        "That fits the points themselves. A support vector lies ε away from f, on the tube's edge.",
        keys={"epsilon": "0"},
        when=lambda problem: problem.epsilon > 0 and np.isfinite(problem.c),
    ),
    SIGN_OF_B._replace(
        sentence="That is −b. Take w·x from the height of the edge, not the reverse."
    ),
    B_LEFT_OUT,
    *KERNEL_SLIPS,
)
METHOD = Method(
    title="Support vector regression",
    keys=(*SCALE_KEYS, EPSILON, C, *KERNEL_KEYS, QUERY),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: svm-regression
epsilon: 0.5          # errors up to this size are free
c: 10                 # the price of each unit of error beyond that
columns: [x, y]
data: (1, 2), (2, 4), (3, 5), (4, 8)
query: 5              # optional: where to predict
""",
)
