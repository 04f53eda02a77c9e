"""Epoch after epoch, until the run converges, repeats itself or ends; and its result."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit.linear_classifier import on_boundary
from tutor.toolkit.plots import by_class, query_dots
from tutor.toolkit.weights import check_weights, final_b, final_w
from tutor.working.blocks import Block
from tutor.working.entries import YES_NO, Label, Number
from tutor.working.figures import Contour, Plot
from tutor.working.formula import Formula, given, linear, math
from tutor.working.prose import Text, counted, listed, say
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .epoch import epoch
from .problem import Perceptron
from .rules import Vector, fires, net_input, w_and_b, with_bias_input

# After the first two epochs, no more rows than this are written down.
MOST_ROWS_WRITTEN = 400
MOST_NAMED = 8


class Run(NamedTuple):
    """`repeats` is the epoch that began with the weights that the last one ended on, or 0."""

    w: Vector
    epochs: int
    converged: bool = False
    repeats: int = 0


def train(problem: Perceptron, sheet: Sheet) -> Vector:
    """The final weights."""
    inputs = with_bias_input(problem, problem.space.points)
    run = run_epochs(problem, inputs, sheet)
    with sheet.step("The result", line=3):
        run = record_result(problem, run, sheet)
        sheet.show(_why_it_ends, problem, run, rounded=sheet.carry is not None)
        sheet.show(_checked, problem, inputs, run.w)
    sheet.conclude(_answer, problem, run)
    return run.w


def run_epochs(problem: Perceptron, inputs: list[Vector], sheet: Sheet) -> Run:
    targets = np.where(problem.space.data.labels == problem.positive, 1, problem.low).tolist()
    rows = list(zip(inputs, targets))
    w: Vector = problem.start
    began_with: dict[str, int] = {}
    for n in range(1, problem.epochs + 1):
        began_with[_key(w)], size = n, n * len(rows)
        skip = n > 2 and (size > MOST_ROWS_WRITTEN or sheet.skips(n, size // 2))
        with sheet.step(f"Epoch {n}", f"epoch {n}", line=2, skip=skip, open_ended=n):
            w, updates = epoch(problem, rows, w, n, sheet)
            sheet.outcome(say, counted(updates, "update") if updates else "no update")
        fix = "Use a smaller `rate`, or `scale` the data."
        check_weights(w[:-1], w[-1], f"epoch {n}", fix, problem.place)
        if not updates:
            return Run(w, n, converged=True)
        if problem.corrects and (earlier := began_with.get(_key(w))):
            # Where the epochs are given, stop on the weights that the last of them would leave.
            period = n + 1 - earlier
            if not problem.epochs_given or (problem.epochs - n) % period == 0:
                return Run(w, n, repeats=earlier)
        sheet.progress(n, problem.epochs)
    return Run(w, problem.epochs)


def _key(w: Vector) -> str:
    """The same for weights that are equal on paper."""
    return " ".join(f"{weight + 0.0:.11g}" for weight in w)


def record_result(problem: Perceptron, run: Run, sheet: Sheet) -> Run:
    w = final_w(sheet, np.array(run.w[:-1]), problem.space.features, "weights", marks=0.5)
    b = final_b(sheet, run.w[-1], "bias") if problem.has_bias else run.w[-1]
    rule = say("It has converged after an epoch with no update, and that epoch counts.")
    marks = 0.25 if problem.corrects and not problem.epochs_given else 0
    both: dict[str, Any] = {"rule": rule, "marks": marks, "if_asked": 0.5, "sums_up": True}
    ask = "the number of epochs"
    sheet.record(Number(answer="epochs", value=run.epochs, ask=ask, exact=True, **both))
    ask, value = "whether it has converged", int(run.converged)
    sheet.record(Label(answer="converged", value=value, among=YES_NO, ask=ask, **both))
    return run._replace(w=[*w.tolist(), b])


def _why_it_ends(view: View, problem: Perceptron, run: Run, rounded: bool) -> Iterator[Block]:
    if run.repeats:
        words = "Epoch # ends on the weights that # began with, so the same mistakes would repeat "
        earlier = "it" if run.repeats == run.epochs else f"epoch {run.repeats}"
        yield say(words + "for ever.", str(run.epochs), earlier)
        if not problem.has_bias:
            words = "With no bias it can fail even where a line separates the classes."
            yield say(words + "<< To let it learn one, add `b: 0`.>>")
        elif not rounded:
            yield say("That happens only when the classes are not linearly separable.")
    elif run.converged:
        yield say("Epoch # made no update, so it has converged.", str(run.epochs))
    elif problem.corrects and not problem.epochs_given:
        yield say("It is stopped here, and may never converge.<< `epochs` sets the limit.>>")


def _checked(view: View, problem: Perceptron, inputs: list[Vector], w: Vector) -> Iterator[Block]:
    """The rows that these weights get wrong, and their boundary."""
    space, threshold = problem.space, problem.threshold
    net = np.array([net_input(w, x, threshold) for x in inputs])
    is_wrong = fires(problem, net) != (space.data.labels == problem.positive)
    if problem.at_threshold == "mistake":
        is_wrong |= net == threshold
    if wrong := np.flatnonzero(is_wrong).tolist():
        few = len(wrong) <= MOST_NAMED
        which = listed([*map(space.label, wrong)]) if few else counted(len(wrong), "row")
        yield say("With #, it gets # wrong.", w_and_b(problem, w), which)
    else:
        yield say("With #, it gets every row right.", w_and_b(problem, w))
    normal, b = np.array(w[:-1]), w[-1]
    if len(normal) <= 2 and normal.any():
        line = Contour(lambda points: points @ normal + b, threshold, legend="boundary")
        dots = by_class(space) + query_dots(space.queries[: space.own_queries])
        in_view = on_boundary(space.points, net - threshold, normal)
        essential = view.fits(len(net))
        yield Plot("The boundary", space.data.features, [in_view, line, *dots], essential=essential)


def _answer(view: View, problem: Perceptron, run: Run) -> Iterator[Text]:
    words = "It converges after #, with #." if run.converged else "After #, #."
    if problem.corrects and run.epochs and not run.converged:
        verdict = (
            "It repeats itself, and never converges" if run.repeats else "It has not converged"
        )
        words += f" {verdict}."
    yield say(words, counted(run.epochs, "epoch"), w_and_b(problem, run.w))
    if len(run.w) <= 4 and any(run.w[:-1]) and not run.repeats:
        yield say("The boundary is #.", _boundary(problem, run.w))


def _boundary(problem: Perceptron, w: Vector) -> Formula:
    names = problem.space.data.features
    terms = [(a, name if abs(a) == 1 else math("·#", name)) for a, name in zip(w, names)]
    return math("# = #", linear([*terms, (w[-1], None)], "result"), given(problem.threshold))
