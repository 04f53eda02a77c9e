"""Point by point, in order: shrink w, and where y·f(x) < 1 also pull w and b towards the point."""

from functools import partial

import numpy as np

from tutor.methods.classification.svm import pictures
from tutor.methods.classification.svm.task import Plane, by_name, signs_of
from tutor.methods.classification.svm.verdicts import by_sign
from tutor.problem.limits import LARGEST
from tutor.problem.refusal import Refusal
from tutor.toolkit.evaluation.trial import evaluate, scoring_lines
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.numbers import carried
from tutor.working.sheet import Sheet
from tutor.working.ties import RELATIVE, snap

from . import entries, layout
from .entries import Update, plane_of
from .problem import Descent

# In an epoch of more points than this, only the first updates are written down.
MOST_WRITTEN, FIRST_WRITTEN = 40, 3


def algorithm(problem: Descent) -> list[str]:
    return [
        "Start from the given $w$ and $b$.",
        "For each point in turn, work out $y·f(x)$ and shrink $w$. If $y·f(x) < 1$, also pull $w$ "
        "and $b$ towards the point.",
        "After the last epoch, work out the loss.",
        "A new point takes the class of the sign of $f(x)$.",
        *scoring_lines(problem.holdout),
    ]


def solve(problem: Descent, sheet: Sheet) -> None:
    evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line=5)


def classify(problem: Descent, space: Space, sheet: Sheet) -> Ints:
    space = by_name(space)
    problem = problem._replace(space=space)
    y = signs_of(space, problem.classes[0])
    with sheet.step("The rule and the start", line=1):
        sheet.show(layout.start, problem)
    w, b = descend(problem, y, sheet)
    plane = finish(problem, y, w, b, sheet)
    return by_sign(space, problem.classes, plane, sheet, line=4)


def descend(problem: Descent, y: Floats, sheet: Sheet) -> tuple[Floats, float]:
    w, b = problem.w, problem.b
    for n in range(1, problem.epochs + 1):
        skip = n > MOST_WRITTEN or sheet.skips(n, len(y) * problem.epochs)
        with sheet.step(f"Epoch {n}", f"epoch {n}", line=2, skip=skip):
            w, b = epoch(problem, y, w, b, sheet)
        if not np.abs(np.append(w, b)).max() <= LARGEST:
            cause = f"w grows without limit: by epoch {n} it is too large to work with."
            raise Refusal(cause, "Use a smaller `rate` or `regularization`.", problem.place)
        sheet.progress(n, problem.epochs)
    return w, b


def finish(problem: Descent, y: Floats, w: Floats, b: float, sheet: Sheet) -> Plane:
    space = problem.space
    with sheet.step("The loss", line=3):
        w, b = sheet.record(entries.final_w(problem, w)), sheet.record(entries.final_b(b))
        plane = plane_of(space, w, b)
        hinges = sheet.apply(hinge, y * plane(space.points))
        hinges = sheet.record(entries.hinges(problem, y, plane, hinges))
        total = sheet.record(
            entries.loss(problem, w, hinges, sheet.apply(loss, problem, w, hinges))
        )
        sheet.show(layout.loss, problem, y, plane, hinges)
        sheet.show(pictures.boundary, space, plane)
    sheet.conclude(layout.answer, problem, w, b, total)
    return plane


def epoch(problem: Descent, y: Floats, w: Floats, b: float, sheet: Sheet) -> tuple[Floats, float]:
    points = problem.space.points
    written = 0 if sheet.skipping else len(y) if len(y) <= MOST_WRITTEN else FIRST_WRITTEN
    pulls = problem.rate * y[:, None] * points
    for row, (x, sign, pull) in enumerate(zip(points, y.tolist(), pulls)):
        score = sign * (float(w.dot(x)) + b)
        if row < written:
            w, b = turn(problem, Update(row, sign, w, b, score), pull, sheet)
            continue
        w, b = updated(problem, w, b, sign, pull, falls_short(score))
        if sheet.carry is not None:
            w, b = carried(w, sheet.carry), float(carried(b, sheet.carry))
    sheet.show(layout.epoch_end, len(y) - written, w, b)
    return w, b


def turn(problem: Descent, update: Update, pull: Floats, sheet: Sheet) -> tuple[Floats, float]:
    """One point's update, with each result on the sheet."""
    row, y, w, b = update[:4]
    with sheet.step(layout.title(problem, row, y), problem.space.rows.names[row], line=2):
        update = update._replace(score=float(snap(update.score, abs(b) + 1)))
        short = sheet.apply(falls_short, sheet.record(entries.score(problem, update)))
        w, b = sheet.apply(updated, problem, w, b, y, pull, short)
        w, b = snap(w, np.abs(pull)), float(snap(b, problem.rate))
        update = update._replace(short=short, new_w=w, new_b=b)
        w, b = sheet.record(entries.w(problem, update)), sheet.record(entries.b(problem, update))
        sheet.show(layout.update, update)
    return w, b


def falls_short(score: float) -> bool:
    """Whether y·f(x) < 1. A value that is 1 on paper is not."""
    return score < 1 - RELATIVE


def updated(
    problem: Descent, w: Floats, b: float, y: float, pull: Floats, short: bool
) -> tuple[Floats, float]:
    """`pull` is η·y·x."""
    shrunk = w * (1 - 2 * problem.rate * problem.regularization)
    return (shrunk + pull, b + problem.rate * y) if short else (shrunk, b)


def hinge(scores: Floats) -> Floats:
    return np.maximum(0, snap(1 - scores, 100))


def loss(problem: Descent, w: Floats, hinges: Floats) -> float:
    return float(problem.regularization * w @ w + hinges.mean())
