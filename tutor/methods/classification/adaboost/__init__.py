"""AdaBoost: each round's weak classifier gets a say, and the rows that it gets wrong gain weight.

h is a round's classifier, ε its weighted error, and α its say. Classes are +1 and −1.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np

from tutor.toolkit.evaluation.trial import (
    WHEN_TESTED,
    evaluate,
    predictions,
    scoring_lines,
    verdicts,
)
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block
from tutor.working.expressions import Dim, Known, total
from tutor.working.formula import math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import equal, tie
from tutor.working.view import View

from .problem import KEYS, MISTAKES, AdaBoost, N, read
from .rounds import boost
from .stumps import Stump, TrainingSet, picture, weighted_vote


def algorithm(problem: AdaBoost) -> list[str]:
    return [
        "Start with weights that add up to 1.",
        "Take the weak classifier with the least weighted error $ε$.",
        "Give it the say $α$, which is larger for a smaller error.",
        "Raise the weights of its mistakes, lower the others, and normalise. Go back to 2.",
        "Classify by the sign of the classifiers' votes, each times its $α$.",
        *scoring_lines(problem.holdout),
    ]


def solve(problem: AdaBoost, sheet: Sheet) -> None:
    if problem.space:
        evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line=6)
        return
    with sheet.step("Data"):
        sheet.show(_given, problem)
    boost(problem, None, sheet)


def _given(view: View, problem: AdaBoost) -> Iterator[Block]:
    yield say("There are # rows.", len(problem.start))
    for t in view.sample(problem.rounds):
        names = [f"P{n + 1}" for n in problem.wrong[t]] or ["no row"]
        yield say("Round # gets # wrong.", t + 1, listed(names, most=view.rows))


def classify(problem: AdaBoost, space: Space, sheet: Sheet) -> Ints:
    rows = TrainingSet(problem, space)
    stumps, alphas = boost(problem, rows, sheet)
    names = [f"h{t + 1}" for t in range(len(stumps))]
    with sheet.step("The strong classifier", line=5):
        if np.isinf(alphas[-1]):
            stumps, alphas, names = stumps[-1:], [1], names[-1:]
            words = "# makes no mistake, so it decides alone. Any $α$ above 0 will do, so take 1."
            sheet.show(lambda _: [say(words, names[0])])
        alpha = Known("α", alphas, Dim(names))
        sheet.show(_strong, rows, stumps, alpha)
        sheet.show(picture, space, "The vote of all the stumps", stumps, alphas, [])
    if not len(space.queries):
        return np.empty(0, np.intp)
    with sheet.step("The vote", line=5):
        chosen = _vote(rows, stumps, alpha, sheet)
    sheet.conclude(verdicts, space, chosen)
    return chosen


def _vote(rows: TrainingSet, stumps: list[Stump], alpha: Known, sheet: Sheet) -> Ints:
    space, query, (turn,) = rows.space, rows.space.query_dim, alpha.dims
    h = Known("h(x)", np.column_stack([s.votes(space.queries) for s in stumps]), query, turn)
    score = work(
        sheet,
        "f(x)",
        total(alpha * h, turn),
        name=lambda n=0: math("f(#)", space.query_name(n)),
        key="scores",
        ask="the weighted vote",
        mistakes=[Mistake("votes not weighted", "Multiply each vote by its α.", total(h, turn))],
        stages=(0,),
        rivals=0,
        few=6,
    )
    classes, is_zero = _by_sign(rows, score.array, alpha)
    rule = say("Above 0 the class is #, and below 0 it is #.", rows.plus, rows.minus)

    def why(n: int) -> Text:
        return say("$f = #$. #", result(score.array[n], [0]), rule)

    chosen = sheet.record(predictions(space, classes, is_zero, rule=rule, why=why))
    fields = (
        field("", space.query_name),
        *score.fields(rivals=[0]),
        field("Class", lambda n: class_name(space, chosen[n]), reveals=True),
    )
    sheet.show(lambda view: [rule, table(view, len(chosen), *fields, posed=True)])
    taken = say("It goes to #, the positive class", rows.plus)
    tied = (say("the vote on # is 0", space.query(n)) for n in np.flatnonzero(is_zero).tolist())
    sheet.announce(tie(what, taken, [rows.minus]) for what in tied)
    return chosen


def _by_sign(rows: TrainingSet, scores: Floats, alpha: Known) -> tuple[Ints, Bools]:
    """The class that each score gives, and whether the score is 0."""
    is_zero = equal(scores, 0, 10 * float(np.abs(alpha.array).sum()))
    positive = rows.problem.positive
    return np.where((scores > 0) | is_zero, positive, 1 - positive), is_zero


def _strong(view: View, rows: TrainingSet, stumps: list[Stump], alpha: Known) -> Iterator[Block]:
    (turn,), data = alpha.dims, rows.data
    are_signs = (rows.plus.text.lstrip("+"), rows.minus.text) == ("1", "−1")
    named = "" if are_signs else say(", where +1 is # and −1 is #", rows.plus, rows.minus)
    yield say("Each stump's vote $h(x)$ is +1 or −1#. The sign of $Σα·h(x)$ decides.", named)
    where = field(f"Says {rows.plus.text} where", lambda t: stumps[t].condition(data))
    yield table(view, len(turn), field("", turn.axis.names), where, field(math("α"), alpha.array))
    classes, _ = _by_sign(
        rows, weighted_vote(stumps, alpha.array.tolist(), rows.space.points), alpha
    )
    yield say("It gets # of the # training rows right.", np.sum(classes == data.labels), len(data))


def draft(chance: Random, level: str) -> dict[str, Any]:
    """An easy problem gives the mistakes. The others have one attribute, or two."""
    if level == "easy":
        size = chance.randint(5, 9)
        rounds = [sorted(chance.sample(range(1, size + 1), chance.randint(1, 3))) for _ in "12"]
        question = "Find each round's weighted error and α, and the weights that it leaves."
        keys = {"n": size, "mistakes": rounds}
        return {"title": "Two rounds of boosting", "question": question, **keys}
    size, width = chance.randint(7, 9), 1 if level == "exam" else 2
    columns = [chance.choices(range(1, 16 // width), k=size) for _ in range(width)]
    points = sorted(set(zip(*columns)))
    query = [chance.choice(column) + chance.choice((-0.2, 0.2)) for column in columns]
    place = ", ".join(f"{value:g}" for value in query)
    return {
        "title": "Boosting decision stumps",
        "question": f"Run {width + 1} rounds of AdaBoost, with stumps whose sides differ in class. "
        f"Then classify {place if width < 2 else f'({place})'}.",
        "columns": [*(["x"] if width < 2 else ["x1", "x2"]), "y"],
        "data": [[*point, chance.choice(("+1", "-1"))] for point in points],
        "rounds": width + 1,
        "stumps": "opposite",
        "query": [round(value, 1) for value in query],
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    """Each round is clearly better than chance, and none is perfect."""
    return all(0 < error < 0.42 for error in answer["errors"])


SAME_SIDES = Slip(
    "stumps whose sides agree",
    "That stump gives every row one class. Here its two sides must differ.",
    keys={"stumps": "any"},
    when=lambda problem: problem.space is not None and not problem.any_sides,
    convention=True,
)
METHOD = Method(
    title="AdaBoost",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(SAME_SIDES, *WHEN_TESTED),
    generator=Generator(draft, suits),
    decimals=4,
    shown=(N, MISTAKES),
    starter="""\
method: adaboost
rounds: 2               # how many stumps to find
data: |
  x  y
  1  +1
  2  +1
  3  -1
  4  -1
  5  -1
  6  +1
query: 2.2
""",
)
