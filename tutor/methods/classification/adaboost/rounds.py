"""The rounds of boosting: the weighted error ε, the say α, and the new weights."""

from collections.abc import Iterator

import numpy as np

from tutor.problem.data import numbered
from tutor.problem.refusal import Refusal
from tutor.working.arrays import Bools, Floats
from tutor.working.blocks import Block
from tutor.working.entries import Axis, Number, Points
from tutor.working.expressions import Dim, Known, exp, ln, log2, total
from tutor.working.formula import math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import snap
from tutor.working.view import View

from .problem import AdaBoost
from .stumps import Stump, TrainingSet, best_stump, picture


def boost(
    problem: AdaBoost, rows: TrainingSet | None, sheet: Sheet
) -> tuple[list[Stump], list[float]]:
    """Each round's stump and α. With no `rows`, the problem says what each round gets wrong."""
    names = rows.data.names if rows else numbered("P", len(problem.start))
    row, size = Dim(Axis(names, listed=True)), len(names)
    # Where some rows are held out, the others start with equal weights.
    w = Known("w", np.full(size, 1 / size) if problem.holdout else problem.start, row)
    with sheet.step("The starting weights", line=1):
        sheet.show(_starting_weights, w)
    stumps, errors, alphas = list[Stump](), list[float](), list[float]()
    for t in range(1, problem.rounds + 1):
        with sheet.step(f"Round {t}", f"round {t}", skip=t > 1 and sheet.skips(t, size)):
            with sheet.step("The weak classifier", line=2):
                if rows:
                    stumps.append(best_stump(rows, w.array, t, sheet))
                    missed = _misclassified(rows, stumps[-1], t, sheet)
                else:
                    missed = problem.wrong[t - 1].tolist()
                wrong = np.bincount(missed, minlength=size) > 0
                error = _error(w, wrong, sheet)
            errors.append(float(error))
            if not missed:
                alphas.append(np.inf)
                sheet.record(Number(value=np.nan, answer="alphas[]", marks=0))
                sheet.report("weights", w.array.tolist())
                sheet.show(lambda _: [say("With no mistake, $α$ is infinite. Boosting stops.")])
                break
            with sheet.step("Its say", line=3):
                alpha = _alpha(error, sheet)
            alphas.append(float(alpha))
            with sheet.step("The new weights", line=4):
                w = _reweigh(w, wrong, alpha, t == problem.rounds, sheet).called("w")
        sheet.progress(t, problem.rounds)
    sheet.conclude(_summary, errors, alphas, None if rows else w.array)
    return stumps, alphas


def _starting_weights(view: View, w: Known) -> Iterator[Block]:
    (row,) = w.dims
    if np.ptp(w.array):
        yield table(view, len(row), field("", row.axis.names), field(math("w"), w.array))
    else:
        yield say("Each of the # rows has the weight $w = 1/#$.", len(row), len(row))


def _misclassified(rows: TrainingSet, stump: Stump, t: int, sheet: Sheet) -> list[int]:
    missed = np.flatnonzero(stump.votes(rows.space.points) != rows.y)

    def why() -> Text:
        names = rows.data.take(missed).names
        return say("It gets # wrong.", listed(names, most=20) if names else "no row")

    entry = Points(
        key="misclassified",
        value=missed.tolist(),
        rows=Axis(rows.data.names),
        ask="the rows that the stump gets wrong",
        rule=say("Compare its class with each row's own."),
        why=why,
        marks=0.5,
    )
    wrong = sheet.record(entry)
    sheet.show(lambda _: [why()])
    sheet.show(picture, rows.space, f"The stump of round {t}", [stump], [1], wrong)
    return wrong


def _error(w: Known, wrong: Bools, sheet: Sheet) -> Quantity:
    (row,) = w.dims
    missed, right = Known("", wrong, row), Known("", ~wrong, row)
    words = "That is the share of the rows. Add up the weights of the wrong ones."
    return work(
        sheet,
        "ε",
        total(w, row, missed),
        key="error",
        answer="errors[]",
        ask="the weighted error",
        rule=say("$ε = Σw$, over the rows that it gets wrong"),
        mistakes=[
            Mistake("weights ignored", words, total(missed, row) / len(row)),
            Mistake("right rows added", "Those are the right rows' weights.", total(w, row, right)),
        ],
        possible=lambda error: 0 < error < 1,
        rivals=0.5,
        least=0,
    )


def _alpha(error: Known, sheet: Sheet) -> Quantity:
    if not 0 < float(error) < 1:
        fix = "Use more places in `--carry`."
        if sheet.carry is None:
            fix = "Use fewer rounds, or starting `weights` that are closer in size."
        raise Refusal(f"the error rounds to {float(error):g}, which leaves α with no value.", fix)
    half, odds = Known("", 1) / 2, (1 - error) / error
    words = "Use the natural logarithm, ln."
    alpha = work(
        sheet,
        "α",
        half * ln(odds),
        # An error of 1/2 gives 0, though the weights may add up to it only nearly.
        value=snap((half * ln(odds)).value, 1),
        key="alpha",
        answer="alphas[]",
        ask="the classifier's say α",
        predict="What is α?",
        mistakes=[
            Mistake("half left out", "That leaves out the factor 1/2.", ln(odds)),
            Mistake("wrong logarithm", f"That is to base 2. {words}", half * log2(odds)),
            Mistake(
                "wrong logarithm", f"That is to base 10. {words}", half * ln(odds) / np.log(10)
            ),
            Mistake("fraction upside down", "The error ε is the denominator.", -half * ln(odds)),
        ],
        generic=False,
        stages=(0, -2),
    )
    if float(alpha) < 0:
        sheet.show(lambda _: [say("It does worse than chance, so its vote counts the other way.")])
    elif not float(alpha):
        sheet.show(lambda _: [say("It does no better than chance, so the weights stay the same.")])
    return alpha


def _reweigh(w: Known, wrong: Bools, alpha: Known, last: bool, sheet: Sheet) -> Quantity:
    (row,) = w.dims
    power = Known("±α", np.where(wrong, 1, -1) * float(alpha), row)
    words = "A wrong row gains weight, by exp(α), and a right one loses it, by exp(−α)."
    raw = work(
        sheet,
        "u",
        w * exp(power),
        key="unnormalised",
        ask="each row's weight before normalising",
        rule=say("$u = w·exp(α)$ for a wrong row, and $w·exp(−α)$ for a right one"),
        mistakes=[Mistake("signs swapped", words, w * exp(-power))],
        marks=0,
        stages=(0,),
        few=0,
    )
    # One wrong row and one right row.
    pair = [(n,) for n in sorted({int(wrong.argmax()), int(wrong.argmin())})]

    def worked(view: View, found: Quantity) -> Iterator[Block]:
        yield view.worked(found.entry, found.cells(view) if view.full else pair)

    sheet.show(worked, raw)
    z = work(sheet, "Z", total(raw, row), ask="the sum of those weights", marks=0)
    new = work(
        sheet,
        "w′",
        raw / z,
        key="weights",
        answer="weights" if last else "",
        ask="the new weights",
        mistakes=[Mistake("not normalised", "Divide by Z, so that the weights add up to 1.", raw)],
        generic=False,
        marks=2,
        least=0,
        few=0,
    )
    marks = field("", lambda n: "wrong" if wrong[n] else "right")
    fields = field("", row.axis.names), field(math("w"), w.array), marks, *raw.fields()
    sheet.show(worked, new)
    sheet.show(lambda view: [table(view, len(row), *fields, *new.fields())])
    return new


def _summary(
    view: View, errors: list[float], alphas: list[float], w: Floats | None
) -> Iterator[Text]:
    for t in sorted({*view.sample(len(errors)), len(errors) - 1}):
        if np.isfinite(alphas[t]):
            yield say("Round #: $ε = #$ and $α = #$.", t + 1, result(errors[t]), result(alphas[t]))
        else:
            yield say("Round # makes no mistake, so its classifier decides alone.", t + 1)
    if w is not None:
        yield say("The weights are now #.", listed(w.tolist(), most=view.rows))
