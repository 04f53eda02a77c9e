"""What gradient descent writes on the sheet."""

from typing import NamedTuple

import numpy as np

from tutor.methods.classification.svm.kernels import Kernel
from tutor.methods.classification.svm.task import Plane
from tutor.toolkit.distances import dot
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.entries import Number, Numbers
from tutor.working.formula import Formula, chain, formula, given, math, mean_of, total
from tutor.working.linear import neat_result
from tutor.working.prose import say

from .problem import Descent


class Update(NamedTuple):
    """One point's turn: w and b before, y·f(x), whether that is short of 1, and w and b after."""

    row: int
    y: float
    w: Floats
    b: float
    score: float
    short: bool = False
    new_w: Floats = np.empty(0)
    new_b: float = 0.0


def plane_of(space: Space, w: Floats, b: float) -> Plane:
    return Plane(Kernel(), space.points, np.empty(0), w, b, 1.0)


def score(problem: Descent, update: Update) -> Number:
    def why() -> Formula:
        products = dot(update.w, problem.space.points[update.row])
        f = math("# − #" if update.b < 0 else "# + #", products, abs(update.b))
        return chain(math("y·f(x)"), math("#·(#)", update.y, f), formula(update.score))

    rule = math("y·f(x) = y·(w·x + b)")
    return Number(
        key="score",
        value=update.score,
        marks=0.25,
        ask="the value of y·f(x) before the update",
        rule=rule,
        why=why,
    )


def w(problem: Descent, update: Update) -> Numbers:
    def why(_: int) -> Formula:
        factor = 1 - 2 * problem.rate * problem.regularization
        worked = formula(update.w) if factor == 1 else math("#·#", factor, update.w)
        if update.short:
            sign = "+" if update.y > 0 else "−"
            worked = math(f"# {sign} #·#", worked, problem.rate, problem.space.points[update.row])
        return chain(math("w"), worked, formula(update.new_w))

    return Numbers(
        key="w",
        value=update.new_w,
        axes=(problem.space.features,),
        marks=0.5,
        ask="the weights after the update",
        rule=say("$w ← (1 − 2ηλ)w$, and add $η y x$ if $y·f(x) < 1$"),
        why=why,
    )


def b(problem: Descent, update: Update) -> Number:
    def why() -> Formula:
        moved = math("# + #" if update.y > 0 else "# − #", update.b, problem.rate)
        return chain(math("b"), moved if update.short else update.b, update.new_b)

    rule = say("$b ← b + η y$ if $y·f(x) < 1$; if not, $b$ stays")
    return Number(
        key="b", value=update.new_b, marks=0.25, ask="the bias after the update", rule=rule, why=why
    )


_LAST = say("It is what the last update left.")


def final_w(problem: Descent, value: Floats) -> Numbers:
    axes = (problem.space.features,)
    return Numbers(answer="w", value=value, axes=axes, marks=2, ask="the final w", rule=_LAST)


def final_b(value: float) -> Number:
    return Number(answer="b", value=value, ask="the final b", rule=_LAST)


def hinges(problem: Descent, y: Floats, plane: Plane, values: Floats) -> Numbers:
    def why(row: int) -> Formula:
        f = plane(problem.space.points[[row]])[0]
        name = math("hinge(#)", problem.space.label(row))
        return chain(name, math("max(0, 1 − #·#)", y[row], f), values[row])

    return Numbers(
        key="hinge",
        value=values,
        axes=(problem.space.rows,),
        ask="each point's hinge loss at the end",
        rule=math("hinge = max(0, 1 − y·f(x))"),
        why=why,
    )


def loss(problem: Descent, weights: Floats, values: Floats, value: float) -> Number:
    def why() -> Formula:
        squares = total([math("#^2", part) for part in weights])
        penalty = problem.regularization * weights @ weights
        worked = math("#·(#) + #", given(problem.regularization), squares, mean_of(values))
        return chain(
            math("loss"), worked, math("# + #", penalty, values.mean()), neat_result(value)
        )

    rule = math('loss = λ‖w‖^2 + "mean hinge"')
    return Number(answer="loss", value=value, least=0, ask="the final loss", rule=rule, why=why)
