"""Try the swaps that the question lists, and keep each one that lowers the cost."""

from collections.abc import Iterator

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.working.entries import YES_NO, Label
from tutor.working.expressions import Known, difference
from tutor.working.formula import result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, say
from tutor.working.quantities import taken, work
from tutor.working.sheet import Sheet
from tutor.working.symbols import centre_name
from tutor.working.ties import equal, tie, unrounded
from tutor.working.view import View

from .assignment import Assignment, assign, improves, medoids_named, medoids_shown, swapped
from .problem import KMedoids, Swap


def given_swaps(problem: KMedoids, best: Assignment, sheet: Sheet) -> Assignment:
    costs = [best.cost]
    for n, swap in enumerate(problem.swaps or (), 1):
        if swap.incoming in best.medoids:
            cause = f"{problem.pairs.names[swap.incoming]} is already a medoid at swap {n}."
            raise Refusal(cause, "Bring in a point that is not one.", swap.place)
        with sheet.step(f"Swap {n}", f"swap {n}", skip=sheet.skips(n, problem.pairs.size)):
            ends = map(problem.pairs.label, (best.medoids[swap.cluster], swap.incoming))
            sheet.outcome(say, "# out, # in", *ends)
            with sheet.step("Assign the points again", line=3):
                medoids = swapped(best.medoids, swap.incoming, swap.cluster)
                sheet.show(_swap_shown, problem, swap, best.medoids)
                trial = assign(problem, medoids, best, sheet)
            with sheet.step("Keep the swap, or undo it", line=4):
                best = keep_or_undo(problem, trial, best, costs, sheet)
        costs.append(trial.cost)
    return best


def keep_or_undo(
    problem: KMedoids, trial: Assignment, best: Assignment, costs: list[float], sheet: Sheet
) -> Assignment:
    """The `trial`, if it is cheaper than the `best` so far. `costs` are all that came before it."""
    words = "That compares with {}. Compare with the cost of the current medoids."
    others = (
        Mistake("compared with the wrong cost", words.format(what), Known("", other))
        for what, other in (("the first cost", costs[0]), ("a swap that was undone", costs[-1]))
    )
    new = Known('"new cost"', trial.cost)
    old = taken(sheet, Known('"old cost"', best.cost), *others)
    words = "That is the old cost less the new. S is the new cost less the old."
    s = work(
        sheet,
        "S",
        difference(new, old),
        key="change",
        ask="S, the change in cost",
        mistakes=[Mistake("sign of S", words, old - new)],
        generic=False,
        marks=0.5,
    )
    keep, is_tie = sheet.apply(improves, trial.cost, float(old)), equal(new.array, old.array)
    words = "# is less than #, so it is kept." if keep else "# is not less than #, so it is undone."
    entry = Label(
        key="keep",
        value=int(keep),
        among=YES_NO,
        ask="whether the swap is kept",
        predict="Is the swap kept?",
        rule=say("A swap is kept only if it lowers the cost."),
        why=lambda: say(words, result(trial.cost, [float(old)]), result(float(old), [trial.cost])),
        options=(lambda: [0, 1]) if is_tie else None,
    )
    best = trial if sheet.record(entry) else best
    sign = {-1: "<", 0: "=", 1: ">"}[int(np.sign(float(s)))]
    fate = "kept: #." if best is trial else "undone: back to #."
    sheet.show(medoids_shown, f"$S {sign} 0$, so the swap is {fate}", problem, best.medoids)
    if is_tie:
        what = say("the cost is # with the swap and without it", unrounded(float(old)))
        sheet.announce([tie(what, say("It is undone, as it gains nothing"), ["keeping it"])])
    return best


def _swap_shown(view: View, problem: KMedoids, swap: Swap, old: list[int]) -> Iterator[Text]:
    if old[swap.cluster] != swap.outgoing:
        words = "The question swaps out #, but # is # by now, so that goes instead."
        gone, held = map(problem.pairs.label, (swap.outgoing, old[swap.cluster]))
        yield say(words, gone, centre_name(swap.cluster), held, role="note")
    yield say("Try #.", medoids_named(problem, swapped(old, swap.incoming, swap.cluster)))
