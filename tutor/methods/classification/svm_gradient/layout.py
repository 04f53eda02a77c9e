"""The working of gradient descent, as it is shown."""

from collections.abc import Iterator

import numpy as np

from tutor.methods.classification.svm.arithmetic import signed
from tutor.methods.classification.svm.layout import coding
from tutor.methods.classification.svm.task import Plane
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Lines, Table, lines
from tutor.working.formula import chain, given, math
from tutor.working.linear import neat_result
from tutor.working.prose import Text, counted, say
from tutor.working.view import View

from .entries import Update
from .problem import Descent


def start(view: View, problem: Descent) -> Iterator[Block]:
    rate, penalty = given(problem.rate), given(problem.regularization)
    yield from coding(problem.space, problem.classes)
    words = "Lower the loss $λ‖w‖^2$ + mean hinge one point at a time, with $η = #$ (`rate`) and "
    yield say(words + "$λ = #$ (`regularization`).", rate, penalty)
    yield Lines(
        [
            (say("If $y·f(x) ≥ 1$:"), math("w ← (1 − 2ηλ)w")),
            (say("If $y·f(x) < 1$:"), say("$w ← (1 − 2ηλ)w + η y x$ and $b ← b + η y$")),
        ]
    )
    factor = 1 - 2 * problem.rate * problem.regularization
    yield lines(chain(math("1 − 2ηλ"), math("1 − 2·#·#", rate, penalty), factor))
    yield say("Start from $w = #$ and $b = #$.", given(problem.w), given(problem.b))


def title(problem: Descent, row: int, y: float) -> Text:
    return say("#, $y = #$", problem.space.labelled(row), signed(y))


def update(view: View, done: Update) -> Iterator[Block]:
    score, w, b = (view.latest[key].why for key in ("score", "w", "b"))
    assert score and w and b
    yield lines(math("# < 1" if done.short else "# ≥ 1", score()), w(0), b())


def epoch_end(view: View, left_out: int, w: Floats, b: float) -> Iterator[Block]:
    if left_out:
        words = "After #, worked the same way, $w = #$ and $b = #$."
        yield say(words, counted(left_out, "more point"), w, b)


def loss(view: View, problem: Descent, y: Floats, plane: Plane, hinges: Floats) -> Iterator[Block]:
    space, shown = problem.space, view.sample(len(y))
    yield say("With $w = #$ and $b = #$:", plane.w, plane.b)
    yield view.worked(
        "hinge", shown if view.full else sorted(shown, key=lambda r: not hinges[r]), 1
    )
    values = plane(space.points[shown])
    heads = [math(head) for head in ("y", "f(x)", "y·f(x)")]
    rows = [
        [space.labelled(r), signed(y[r]), f, y[r] * f + 0.0, hinges[r]]
        for r, f in zip(shown, values)
    ]
    columns = [Column("Point"), *map(Column, heads), Column("Hinge")]
    yield Table(columns, rows, left_out=len(y) - len(shown))
    yield view.worked("loss", [()])


def answer(view: View, problem: Descent, w: Floats, b: float, total: float) -> Iterator[Text]:
    figures = map(neat_result, (np.asarray(w), b, total))
    yield say(
        "After #, $w = #$ and $b = #$. The loss is #.", counted(problem.epochs, "epoch"), *figures
    )
