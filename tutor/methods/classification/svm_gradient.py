"""A linear SVM trained by gradient descent on the hinge loss, one point at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import NEGATIVE, POSITIVE, QUERY, Key, number, whole
from tutor.problem.refusal import Place
from tutor.toolkit.distances import dot
from tutor.toolkit.evaluation.holdout import HOLDOUT_KEYS, Holdout, read_holdout, read_positive
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines
from tutor.toolkit.keys import SCALE_KEYS
from tutor.toolkit.linear_classifier import by_name
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.random_points import named, scattered
from tutor.toolkit.space import Space
from tutor.toolkit.weights import (
    MOST_WRITTEN,
    W,
    check_weights,
    final_b,
    final_w,
    rate_key,
    read_weights,
    written_updates,
)
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Lines, lines
from tutor.working.entries import Number, Numbers
from tutor.working.expressions import Dim, Known, larger, mean, total
from tutor.working.figures import Plot
from tutor.working.formula import Formula, chain, formula, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.numbers import carried
from tutor.working.prose import Text, counted, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import RELATIVE, snap
from tutor.working.view import View

from .svm.kernels import Kernel
from .svm.planes import Plane, signed
from .svm.problem import read_classes
from .svm.queries import B_LEFT_OUT, by_sign
from .svm.two_classes import coding, margin_layers, score_fields, signs_of, y_and_f

MOST_UPDATES = 5_000_000
# A value of y·f(x) that is 1 on paper is not below this.
MARGIN = 1 - RELATIVE
_SCORE = math("y·f(x) = y·(w·x + b)")
_W_RULE = say("$w ← (1 − 2ηλ)w$, and add $η y x$ if $y·f(x) < 1$")
_B_RULE = say("$b ← b + η y$ if $y·f(x) < 1$; if not, $b$ stays")
# Points and epochs.
_SIZES = {"easy": (3, 1), "exam": (4, 1), "hard": (3, 2)}

B = Key("b", number(), "The bias to start from. Default: 0.", ("bias",), says="Start from $b$ = #.")
RATE = rate_key("η, the size of a step. Default: 0.1.")
REGULARIZATION = Key(
    "regularization",
    number(least=0),
    "λ, in the loss λ‖w‖² + mean hinge. Default: 0.",
    ("regularisation", "lambda"),
    says="$λ$ = #",
)
EPOCHS = Key(
    "epochs", whole(least=0, most=10_000), "Passes through the data. Default: 1.", says="# epoch(s)"
)
KEYS = (*SCALE_KEYS, POSITIVE, NEGATIVE, W, B, RATE, REGULARIZATION, EPOCHS, QUERY, *HOLDOUT_KEYS)


class Descent(NamedTuple):
    """`classes` are the positive and the negative one. `place` is where `rate` is given."""

    space: Space
    classes: tuple[int, int]
    w: Floats
    b: float
    rate: float
    regularization: float
    epochs: int
    holdout: Holdout | None
    place: Place

    @property
    def shrinking(self) -> float:
        return 1 - 2 * self.rate * self.regularization


def read(given: Given) -> Descent:
    space = read_classes(given, 2)
    rows, epochs = len(space.points), given.get(EPOCHS, 1)
    if rows * epochs > MOST_UPDATES:
        cause = f"that makes {rows * epochs:,} updates, and the limit is {MOST_UPDATES:,}."
        raise given.refusal(EPOCHS, cause, "Use fewer epochs, or `method: svm` for the optimum.")
    positive = read_positive(given, space.data.classes) or 0
    return Descent(
        space,
        (positive, 1 - positive),
        np.array(read_weights(given, space.data.features)),
        given.get(B, 0.0),
        given.get(RATE, 0.1),
        given.get(REGULARIZATION, 0.0),
        epochs,
        read_holdout(given, space.data, int((MOST_UPDATES / 5 / max(epochs, 4)) ** 0.5)),
        given.place(RATE),
    )


def algorithm(problem: Descent) -> list[str]:
    return [
        "Start from the given $w$ and $b$.",
        "For each point in turn, work out $y·f(x)$ and shrink $w$. If $y·f(x) < 1$, also add "
        "$η y x$ to $w$, and $η y$ to $b$.",
        "After the last epoch, work out the loss.",
        "A new point takes the class of the sign of $f(x)$.",
        *scoring_lines(problem.holdout),
    ]


def solve(problem: Descent, sheet: Sheet) -> None:
    evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line=5)


def classify(problem: Descent, space: Space, sheet: Sheet) -> Ints:
    problem, w, b = problem._replace(space=by_name(space)), problem.w, problem.b
    y = signs_of(space, problem.classes[0])
    with sheet.step("The rule and the start", line=1):
        sheet.show(_start, problem)
    for n in range(1, problem.epochs + 1):
        skip = n > MOST_WRITTEN or sheet.skips(n, len(y) * problem.epochs)
        with sheet.step(f"Epoch {n}", f"epoch {n}", line=2, skip=skip):
            w, b = epoch(problem, y, w, b, sheet)
        fix = "Use a smaller `rate` or `regularization`."
        check_weights([*w.tolist(), b], f"epoch {n}", fix, problem.place)
        sheet.progress(n, problem.epochs)
    with sheet.step("The loss", line=3):
        w, b = final_w(sheet, w, space.features, marks=2), final_b(sheet, b, marks=1)
        plane = Plane(problem.space, Kernel(), np.empty(0), w, b)
        loss = final_loss(problem, y, plane, sheet)
    sheet.conclude(_answer, problem, plane, float(loss))
    return by_sign(plane, problem.classes, sheet, line=4)


def epoch(
    problem: Descent, signs: Floats, w: Floats, b: float, sheet: Sheet
) -> tuple[Floats, float]:
    space, written = problem.space, written_updates(len(signs), sheet)
    for row in range(written):
        title = say("#, $y = #$", space.labelled(row), signed(signs[row]))
        with sheet.step(title, space.rows.names[row], line=2):
            w, b = written_update(problem, space.points[row], signs[row], w, b, sheet)
    w, b = unwritten_updates(problem, space.points[written:], signs[written:], w, b, sheet.carry)
    sheet.show(_after_the_rest, len(signs) - written, w, b)
    return w, b


def updated(
    w: Floats, b: float, shrinking: Any, dw: Floats, db: float, score: float
) -> tuple[Floats, float]:
    """`shrinking` is 1 − 2ηλ, `dw` is ηyx, `db` is ηy, and `score` is y·f(x)."""
    shrunk = w * shrinking
    return (shrunk + dw, b + db) if score < MARGIN else (shrunk, b)


def unwritten_updates(
    problem: Descent, points: Floats, signs: Floats, w: Floats, b: float, carry: int | None
) -> tuple[Floats, float]:
    """There may be millions, so they make no entries."""
    # NumPy multiplies by an array quicker than by a float.
    shrinking, rate = np.array(problem.shrinking), problem.rate
    for x, y, dw in zip(points, signs.tolist(), rate * signs[:, None] * points):
        score = y * (float(w.dot(x)) + b)
        score = score if carry is None else float(carried(score, carry))
        w, b = updated(w, b, shrinking, dw, rate * y, score)
        if carry is not None:
            w, b = carried(w, carry), float(carried(b, carry))
    return w, b


def written_update(
    problem: Descent, x: Floats, y: float, w: Floats, b: float, sheet: Sheet
) -> tuple[Floats, float]:
    rate, shrinking, sign = problem.rate, problem.shrinking, "+" if y > 0 else "−"
    value = float(snap(y * (w.dot(x) + b), abs(b) + 1))

    def why_score() -> Formula:
        f = math("# − #" if b < 0 else "# + #", dot(w, x), abs(b))
        end = result(value, [1]) if abs(value - 1) < 0.005 else value
        return chain(math("y·f(x)"), math("#·(#)", y, f), end)

    ask = "the value of y·f(x) before the update"
    entry = Number(key="score", value=value, marks=0.25, ask=ask, rule=_SCORE, why=why_score)
    score = sheet.record(entry)
    new_w, new_b = sheet.apply(updated, w, b, shrinking, rate * y * x, rate * y, score)
    new_w, new_b = snap(new_w, np.abs(rate * x)), float(snap(new_b, rate))
    falls_short = score < MARGIN

    def why_w(_: int = 0) -> Formula:
        shrunk = formula(w) if shrinking == 1 else math("#·#", shrinking, w)
        moved = math(f"# {sign} #·#", shrunk, rate, x)
        return chain(math("w"), moved if falls_short else shrunk, new_w)

    def why_b() -> Formula:
        return chain(math("b"), math(f"# {sign} #", b, rate) if falls_short else b, new_b)

    test, axes = "# < 1" if falls_short else "# ≥ 1", [problem.space.features]
    sheet.show(lambda _: [lines(math(test, why_score()), why_w(), why_b())])
    ask = "the weights after the update"
    of_w = Numbers(key="w", value=new_w, axes=axes, marks=0.5, ask=ask, rule=_W_RULE, why=why_w)
    ask = "the bias after the update"
    of_b = Number(key="b", value=new_b, marks=0.25, ask=ask, rule=_B_RULE, why=why_b)
    return sheet.record(of_w), sheet.record(of_b)


def final_loss(problem: Descent, signs: Floats, plane: Plane, sheet: Sheet) -> Quantity:
    y, f = y_and_f(problem.space, signs, plane(problem.space.points), 1e-12)
    hinge = work(
        sheet,
        "hinge",
        larger(0, 1 - y * f),
        ask="each point's hinge loss at the end",
        mistakes=[Mistake("negative hinge", "A hinge loss is never below 0.", 1 - y * f)],
        stages=[0],
        few=0,
    )
    sheet.show(_hinges_shown, plane, signs, f.value, hinge)
    point, feature = hinge.dims[0], Dim(problem.space.features)
    squares = total(Known("w", plane.w, feature) ** 2, feature)
    penalty = Known("λ", problem.regularization, style="given") * squares
    added = "That adds the hinge losses. The loss takes their mean."
    alone = "That is the mean hinge alone. Add λ‖w‖²."
    loss = work(
        sheet,
        "loss",
        penalty + mean(hinge, point),
        answer="loss",
        ask="the final loss",
        rule=math('loss = λ‖w‖^2 + "mean hinge"'),
        mistakes=[
            Mistake("hinges not averaged", added, penalty + total(hinge, point)),
            Mistake("penalty left out", alone, mean(hinge, point)),
        ],
        stages=[0, -1],
        least=0,
    )
    sheet.show(_picture, plane)
    return loss


def _start(view: View, problem: Descent) -> Iterator[Block]:
    rate, penalty = given(problem.rate), given(problem.regularization)
    yield from coding(problem.space, problem.classes)
    words = "Lower the loss $λ‖w‖^2$ + mean hinge one point at a time, with $η = #$<< (`rate`)>> "
    yield say(words + "and $λ = #$<< (`regularization`)>>.", rate, penalty)
    yield Lines(
        [
            (say("If $y·f(x) ≥ 1$:"), math("w ← (1 − 2ηλ)w")),
            (say("If $y·f(x) < 1$:"), say("$w ← (1 − 2ηλ)w + η y x$ and $b ← b + η y$")),
        ]
    )
    yield lines(chain(math("1 − 2ηλ"), math("1 − 2·#·#", rate, penalty), problem.shrinking))
    yield say("Start from $w = #$ and $b = #$.", given(problem.w), given(problem.b))


def _after_the_rest(view: View, left_out: int, w: Floats, b: float) -> Iterator[Block]:
    if left_out:
        words = "After #, worked the same way, $w = #$ and $b = #$."
        yield say(words, counted(left_out, "more point"), w, b)


def _hinges_shown(
    view: View, plane: Plane, y: Floats, f: Floats, hinge: Quantity
) -> Iterator[Block]:
    shown, point = view.sample(len(y)), field("Point", plane.space.labelled)
    yield say("With #:", _w_and_b(plane))
    shown = shown if view.full else sorted(shown, key=lambda row: not hinge.value[row])
    yield view.worked(hinge.entry, shown, 1)
    yield table(view, len(y), point, *score_fields(y, f, f != y), *hinge.fields("Hinge"))


def _w_and_b(plane: Plane) -> Text:
    """In decimals, as the updates are."""
    return say("$w = #$ and $b = #$", *(formula(x, plane.figures) for x in (plane.w, plane.b)))


def _picture(view: View, plane: Plane) -> Iterator[Plot]:
    space = plane.space
    if space.points.shape[1] <= 2:
        layers, essential = margin_layers(space, plane), view.fits(len(space.points))
        yield Plot("The boundary and its margins", space.data.features, layers, True, essential)


def _answer(view: View, problem: Descent, plane: Plane, loss: float) -> Iterator[Text]:
    yield say("After #, #. The loss is #.", counted(problem.epochs, "epoch"), _w_and_b(plane), loss)


# Each is the right update, with one thing wrong. `k` is the shrinking.
_WRONG_UPDATES: tuple[tuple[str, str, Callable[..., tuple[Floats, float]]], ...] = (
    (
        "tested against 0",
        "That updates only for a misclassified point. Any point with y·f(x) < 1 changes w and b.",
        lambda w, b, k, dw, db, score: updated(w, b, k, dw, db, 1 if score > 0 else 0),
    ),
    (
        "w not shrunk",
        "That leaves out the shrinking of w by 1 − 2ηλ.",
        lambda w, b, k, dw, db, score: updated(w, b, 1, dw, db, score),
    ),
    (
        "2 left out of the shrinking",
        "That shrinks w by 1 − ηλ, as for a penalty of λ‖w‖²/2. The slope of λ‖w‖² is 2λw.",
        lambda w, b, k, dw, db, score: updated(w, b, (1 + k) / 2, dw, db, score),
    ),
    (
        "no shrinking outside the margin",
        "That leaves w alone where y·f(x) ≥ 1. It shrinks at every point.",
        lambda w, b, k, dw, db, score: updated(w, b, k if score < MARGIN else 1, dw, db, score),
    ),
    (
        "class left out of the update",
        "That adds ηx and η for a point of class −1. They are multiplied by y.",
        lambda w, b, k, dw, db, score: updated(w, b, k, dw * np.sign(db), abs(db), score),
    ),
    (
        "sign of b",
        "That moves b against the class, as for w·x − b. With w·x + b it gains ηy.",
        lambda w, b, k, dw, db, score: updated(w, b, k, dw, -db, score),
    ),
    (
        "b shrunk",
        "That shrinks b as well. Only w is regularised.",
        lambda w, b, k, dw, db, score: updated(w, b * k, k, dw, db, score),
    ),
)
SLIPS = [Slip(name, sentence, updated, wrong) for name, sentence, wrong in _WRONG_UPDATES]


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, epochs = _SIZES[level]
    rate, penalty = chance.choice(((0.5, 0.5), (0.5, 0.2), (0.5, 0.1), (0.2, 0.5)))
    penalty = 0 if level == "easy" else penalty
    classes = [(-1) ** n for n in range(count)]
    points = scattered(chance, count, 2, most=4)
    rows = [[y * a, y * (b - 2), y] for (a, b), y in zip(points, classes)]
    return {
        "title": "An SVM by gradient descent",
        "question": f"Start from w = (0, 0) and b = 0. With learning rate η = {rate} and the loss "
        f"λ‖w‖² + mean hinge, where λ = {penalty}, go through the points "
        f"{'once' if epochs == 1 else 'twice'}, in order. Give w, b and the final loss.",
        "rate": rate,
        "regularization": penalty,
        "epochs": epochs,
        "columns": ["x1", "x2", "y"],
        "data": named(rows),
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return all(answer["w"]) and answer["loss"] > 0


METHOD = Method(
    title="SVM by gradient descent",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(*SLIPS, B_LEFT_OUT, *WHEN_TESTED),
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: svm-gradient
rate: 0.1             # η, the size of a step
regularization: 0.1   # λ, in the loss λ‖w‖² + mean hinge
epochs: 1             # passes through the data
positive: (2, 2), (3, 1)
negative: (0, -1), (-1, 0)
# w: (0, 0)           # where to start, with b
""",
)
