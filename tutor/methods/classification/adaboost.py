"""AdaBoost: each round's weak classifier gets a say, and the rows that it gets wrong gain weight.

h is a round's classifier, ε its weighted error, and α its say. Classes are +1 and −1.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.data import Data, numbered
from tutor.problem.given import Given
from tutor.problem.keys import COUNT, DATA, Key, choice, numbers, raw, whole, wholes
from tutor.problem.nodes import Lazy, Node, Scalar, spelled, unnamed
from tutor.problem.notation import items
from tutor.problem.refusal import Place, Refusal
from tutor.problem.tables.lookup import as_rows
from tutor.toolkit import splits
from tutor.toolkit.attributes import ATTRIBUTE_KEYS, check_size, read_attributes
from tutor.toolkit.evaluation.holdout import (
    HOLDOUT_KEYS,
    Holdout,
    check_classes,
    read_holdout,
    read_positive,
)
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines, verdicts
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.plots import by_class, plot, query_dots, ringed_as
from tutor.toolkit.space import Space, class_name
from tutor.toolkit.splits import Split, Splits, typed
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Axis, Label, Labels, Number, Points
from tutor.working.expressions import Dim, Known, exp, ln, log2, total
from tutor.working.figures import Contour, Plot
from tutor.working.formula import math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import below, equal, smallest, tie, unrounded
from tutor.working.view import View

MOST_ROUNDS = 500
ROUNDS = Key(
    "rounds",
    whole(least=1, most=MOST_ROUNDS),
    "Stop after this many rounds, each of which finds a stump.",
    aliases=("iterations", "n_estimators"),
    says="# round(s)",
)
STUMPS = Key(
    "stumps",
    choice("opposite", "any"),
    "A stump's two sides have opposite classes (the default), or any, even the same.",
    says={"opposite": "stumps whose sides differ in class", "any": "stumps whose sides may agree"},
)
N = Key("n", whole(least=2, most=200_000), "In place of data: how many rows there are.")
MISTAKES = Key(
    "mistakes",
    raw(),
    "In place of data: for each round, the rows that it gets wrong, counted from 1.",
    aliases=("misclassified",),
)
WEIGHTS = Key(
    "weights",
    numbers(above=0),
    "The rows' weights at the start. Default: all equal.",
    says="the starting weights #",
)
_OF_A_TABLE = (*(key for key in ATTRIBUTE_KEYS if key is not COUNT), STUMPS, *HOLDOUT_KEYS)


class AdaBoost(NamedTuple):
    """It has a `space` to find stumps in, or else the rows that each round gets `wrong`."""

    start: Floats
    rounds: int
    wrong: Sequence[Ints] = ()
    space: Space | None = None
    holdout: Holdout | None = None
    positive: int = 0
    any_sides: bool = False
    place: Place = Place()


def read(given: Given) -> AdaBoost:
    if MISTAKES in given or N in given:
        return _read_mistakes(given)
    space = read_attributes(given)
    data, rounds = space.data, given.need(ROUNDS)
    check_classes(given, data)
    if len(data.classes) > 2:
        cause = f"AdaBoost takes two classes, but there are {len(data.classes):,}."
        raise given.refusal(DATA, cause, "Keep two, or check that `target` names their column.")
    splits.check_values(given, data, grouped=True)
    if (holdout := read_holdout(given, data)) and WEIGHTS in given:
        cause = "starting weights are for all the rows, but some are to be held out."
        raise given.refusal(WEIGHTS, cause, "Remove `weights`.")
    runs = len(holdout.turns) if holdout and holdout.in_turn else 1
    # A round of a few rows takes as long as one of a thousand.
    size, what = max(len(data), 1_000) * len(data.features), "rows × columns × rounds"
    check_size(size * rounds * runs, what + " × folds" * (runs > 1), given.place(ROUNDS))
    positive, sides = read_positive(given, data.classes) or 0, given.get(STUMPS) == "any"
    start = _start(given, len(data))
    return AdaBoost(start, rounds, (), space, holdout, positive, sides, given.place(DATA))


def _read_mistakes(given: Given) -> AdaBoost:
    for key in _OF_A_TABLE:
        if key in given:
            cause = f"`{key.name}` belongs to a table, but `n` and `mistakes` stand in for one."
            raise given.unused(key, cause, "Keep one of them.")
    size = len(given.need(WEIGHTS)) if WEIGHTS in given and N not in given else given.need(N)
    node = as_rows(given.need(MISTAKES))
    if isinstance(node, Scalar) and node.text.isdecimal():
        cause = f"{node.text} could be a row, or how many rows are wrong."
        raise given.refusal(MISTAKES, cause, "List the wrong rows, as in `[3]` or `[1, 2, 3]`.")
    parts = items(node)
    # A plain list is one round, unless its items have a line each.
    is_plain = all(isinstance(part, Scalar) and len(items(part)) == 1 for part in parts)
    is_one = is_plain and len({part.place.line for part in parts}) < max(2, len(parts))
    rounds = [node] if is_one else list(map(unnamed, parts))
    wrong = [_rows(part, size) for part in rounds]
    if given.get(ROUNDS, len(wrong)) != len(wrong):
        cause = f"`mistakes` has {counted(len(wrong), 'round')}, and not {given.get(ROUNDS)}."
        raise given.refusal(ROUNDS, cause, "Give a list for each round, as in `[[1, 4], [2]]`.")
    check_size(max(size, 10_000) * len(wrong), "rows × rounds", given.place(MISTAKES))
    return AdaBoost(_start(given, size), len(wrong), wrong)


def _rows(node: Node, size: int) -> Ints:
    # A row may have a letter before its number, as P3 has in the working.
    text = re.sub(r"(?i)\b(?:[a-z]|rows? ?)(?=\d)", "", " ".join(map(spelled, items(node))))
    is_empty = text.lower() in ("", "none")
    rows = [] if is_empty else wholes(1, size).read(Scalar(text, node.place), "mistakes")
    if len(set(rows)) < len(rows):
        raise Refusal("a row is listed twice.", "List the wrong rows once each.", node.place)
    if len(rows) == size:
        cause = "this round gets every row wrong, so α has no value."
        raise Refusal(cause, "List only the rows that it gets wrong.", node.place)
    return np.array(rows, np.intp) - 1


def _start(given: Given, size: int) -> Floats:
    weights = np.array(given.get(WEIGHTS, [1.0] * size))
    if len(weights) != size:
        cause = f"there are {counted(len(weights), 'weight')} for {size:,} rows."
        raise given.refusal(WEIGHTS, cause, "Give one for each row.")
    if WEIGHTS in given and not equal(weights.sum(), 1):
        given.notes.append(f"The weights are divided by their sum, which is {weights.sum():g}.")
    return np.asarray(weights / weights.sum())


def algorithm(problem: AdaBoost) -> list[str]:
    return [
        "Start with weights that add up to 1.",
        "Take the weak classifier with the least weighted error $ε$.",
        "Give it the say $α$, which is larger for a smaller error.",
        "Raise the weights of its mistakes, lower the others, and normalise. Go back to 2.",
        "Classify by the sign of the classifiers' votes, each times its $α$.",
        *scoring_lines(problem.holdout),
    ]


class Stump(NamedTuple):
    """It says +1 in the branch `side`, and −1 elsewhere. With no split, it says `side` to all."""

    split: Split | None
    side: int

    def votes(self, points: Floats) -> Floats:
        if self.split is None:
            return np.full(len(points), float(self.side))
        return np.where(self.split.branches(points[:, self.split.at]) == self.side, 1.0, -1.0)

    def condition(self, data: Data) -> str:
        if self.split is None:
            return "always" if self.side > 0 else "never"
        return self.split.conditions(data)[self.side]


class Search:
    """The stumps of one table."""

    def __init__(self, problem: AdaBoost, space: Space) -> None:
        self.problem, self.space, self.data = problem, space, space.data
        self.y = np.where(self.data.labels == problem.positive, 1.0, -1.0)
        self.orders = [np.argsort(column) for column in space.points.T]
        self.sorted = [column[order] for column, order in zip(space.points.T, self.orders)]
        self.plus, self.minus = (class_name(space, abs(n - problem.positive)) for n in (0, 1))
        if all(values[0] == values[-1] for values in self.sorted):
            cause = "every attribute has one value in all the rows, so there is no stump."
            raise Refusal(cause, "Add an attribute that varies.", problem.place)

    def _splits(self, tallies: Floats) -> Iterator[Splits]:
        for at, (values, order) in enumerate(zip(self.sorted, self.orders)):
            how = splits.in_two_groups if at in self.data.categories else splits.at_thresholds
            if values[0] != values[-1]:
                yield how(at, values, tallies.take(order, axis=1))

    def in_words(self, stump: Stump) -> Text:
        if stump.split is None:
            return say("# for every row", self.plus if stump.side > 0 else self.minus)
        return say("# where #, and # elsewhere", self.plus, stump.condition(self.data), self.minus)

    def best(self, w: Floats, t: int, sheet: Sheet) -> Stump:
        tallies, first = splits.class_tallies(self.data, w), self.problem.positive
        found = list(self._splits(tallies))
        ends = np.cumsum([each.sums.shape[2] for each in found])
        sums = np.concatenate([each.sums for each in found], axis=2)
        # In each pair, the class that is seen first is in the first branch and then in the second.
        errors = np.column_stack([sums[1, 0] + sums[0, 1], sums[0, 0] + sums[1, 1]]).ravel()
        size, constant = len(errors), tallies.sum(axis=1)[::-1]
        errors = np.append(errors, constant) if self.problem.any_sides else errors

        def stump(n: int) -> Stump:
            if n >= size:
                return Stump(None, 1 if n - size == first else -1)
            at = int(np.searchsorted(ends, n // 2, "right"))
            return Stump(found[at].split(n // 2 - (ends[at - 1] if at else 0)), (n + first) % 2)

        names = Lazy(lambda n: stump(n).condition(self.data), range(len(errors)))
        equals = smallest(errors, 10)
        entry = Label(
            value=equals[0],
            among=Axis(
                Lazy(lambda n: typed(names[n]), range(len(names))), labels=names, secret=True
            ),
            options=equals.copy if equals[1:] else None,
            key="stump",
            ask=f"where the best stump says {self.plus.text}, as in A = yes or x <= 1.5",
            rule=say("Try each split both ways round, and take the least weighted error."),
            why=lambda: say("The best stump says #.", self.in_words(stump(equals[0]))),
        )
        best = sheet.record(entry)

        def layout(view: View) -> Iterator[Block]:
            shown = view.sample(size // 2, [best // 2] * (best < size))
            rivals = errors[:size].reshape(-1, 2)[shown].ravel()

            def cell(side: int, row: int) -> Cell:
                n = 2 * row + (side + first) % 2
                value = result(errors[n], rivals if n == best else [errors[best]])
                return Cell(value, "pick" if n == best else "")

            over = f"ε, if it says {self.plus.text}"
            sides = (
                field(h, partial(cell, n), over=over) for n, h in enumerate(("there", "elsewhere"))
            )
            tests = field("Test", lambda row: names[2 * row + first])
            yield table(view, size // 2, tests, *sides, shown=shown, uniform=True)
            if below(constant.min(), errors[:size].min(), 10):
                words = "To give every row one class does better still, with $ε = #$."
                words += "" if best >= size else " That is not a stump here<< (see `stumps`)>>."
                yield say(words, result(constant.min()))
            yield say("$h_#$ says #.", str(t), self.in_words(stump(best)))

        def ties() -> Iterator[Text]:
            if others := [say("# where #", self.plus, names[n]) for n in equals[1:20]]:
                words = "in round #, more than one stump has the least error, #"
                taken = say("The first is taken, # where #", self.plus, names[equals[0]])
                yield tie(say(words, t, unrounded(errors[best])), taken, others)

        sheet.show(layout)
        sheet.announce(ties())
        return stump(best)


def solve(problem: AdaBoost, sheet: Sheet) -> None:
    if problem.space:
        evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line=6)
        return
    with sheet.step("Data"):
        sheet.show(_given, problem)
    boost(problem, numbered("P", len(problem.start)), None, sheet)


def _given(view: View, problem: AdaBoost) -> Iterator[Block]:
    yield say("There are # rows.", len(problem.start))
    rows = [listed([f"P{n + 1}" for n in wrong], most=view.rows) for wrong in problem.wrong]
    for t in view.sample(len(rows)):
        yield say("Round # gets # wrong.", t + 1, rows[t] if rows[t].parts else "no row")


def boost(
    problem: AdaBoost, names: Sequence[str], search: Search | None, sheet: Sheet
) -> tuple[list[Stump], list[float]]:
    """Each round's stump and α. That of a classifier with no mistake is infinite, and the last."""
    row, size = Dim(Axis(names, listed=True)), len(names)
    w = Known("w", problem.start if len(problem.start) == size else np.full(size, 1 / size), row)
    with sheet.step("The starting weights", line=1):
        alike = [say("Each of the # rows has the weight $w = 1/#$.", size, size)]
        own = field("", names), field(math("w"), w.array)
        sheet.show(lambda view: [table(view, size, *own)] if np.ptp(w.array) else alike)
    stumps, errors, alphas = list[Stump](), list[float](), list[float]()
    for t in range(1, problem.rounds + 1):
        with sheet.step(f"Round {t}", f"round {t}", skip=t > 1 and sheet.skips(t, size)):
            with sheet.step("The weak classifier", line=2):
                if search:
                    stumps.append(search.best(w.array, t, sheet))
                    wrong = _misclassified(search, stumps[-1], t, sheet)
                else:
                    wrong = np.isin(np.arange(size), problem.wrong[t - 1])
                errors.append(float(error := _error(w, wrong, sheet)))
            if not wrong.any():
                alphas.append(np.inf)
                sheet.record(Number(value=np.nan, answer="alphas[]", marks=0))
                sheet.report("weights", w.array.tolist())
                sheet.show(lambda _: [say("With no mistake, $α$ is infinite. Boosting stops.")])
                break
            with sheet.step("Its say", line=3):
                alphas.append(float(alpha := _say(error, sheet)))
            with sheet.step("The new weights", line=4):
                w = _reweigh(w, wrong, alpha, t == problem.rounds, sheet).called("w")
        sheet.progress(t, problem.rounds)
    sheet.conclude(_summary, errors, alphas, None if search else w.array)
    return stumps, alphas


def _misclassified(search: Search, stump: Stump, t: int, sheet: Sheet) -> Bools:
    space = search.space
    missed = np.flatnonzero(stump.votes(space.points) != search.y)
    rows, names = missed.tolist(), space.data.take(missed).names

    def why() -> Text:
        return say("It gets # wrong.", listed(names, most=20) if names else "no row")

    ask, rule = "the rows that the stump gets wrong", say("Compare its class with each row's own.")
    axis, key = Axis(space.data.names), "misclassified"
    rows = sheet.record(
        Points(value=rows, rows=axis, key=key, ask=ask, rule=rule, why=why, marks=0.5)
    )
    sheet.show(lambda _: [why()])
    sheet.show(_picture, space, f"The stump of round {t}", [stump], [1], rows)
    wrong = np.zeros(len(search.y), dtype=bool)
    wrong[rows] = True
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


def _say(error: Known, sheet: Sheet) -> Quantity:
    if sheet.carry is not None and not 0 < float(error) < 1:
        raise Refusal("the rounded error leaves α with no value.", "Use more places in `--carry`.")
    half, odds = Known("", 1) / 2, (1 - error) / error
    words = "Use the natural logarithm, ln."
    alpha = work(
        sheet,
        "α",
        half * ln(odds),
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
            Mistake("fraction upside down", "The error goes underneath.", -half * ln(odds)),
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
        answer="weights" * last,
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


def classify(problem: AdaBoost, space: Space, sheet: Sheet) -> Ints:
    search = Search(problem, space)
    stumps, alphas = boost(problem, space.data.names, search, sheet)
    numbers = list(range(1, len(stumps) + 1))
    if np.isinf(alphas[-1]):
        stumps, alphas, numbers = stumps[-1:], [1], numbers[-1:]
    turn = Dim([f"h{t}" for t in numbers])
    alpha = Known("α", alphas, turn)
    with sheet.step("The strong classifier", line=5):
        sheet.show(_strong, search, stumps, alpha)
        sheet.show(_picture, space, "The vote of all the stumps", stumps, alphas, [])
    if not len(space.queries):
        return np.empty(0, np.intp)
    query = space.query_dim
    h = Known("h(x)", np.column_stack([s.votes(space.queries) for s in stumps]), query, turn)
    with sheet.step("The vote", line=5):
        score = work(
            sheet,
            "f(x)",
            total(alpha * h, turn),
            name=lambda n=0: math("f(#)", space.query_name(n)),
            key="scores",
            ask="the weighted vote",
            mistakes=[
                Mistake("votes not weighted", "Multiply each vote by its α.", total(h, turn))
            ],
            stages=(0,),
            rivals=0,
            few=6,
        )
        level = equal(score.array, 0, 10 * float(np.abs(alpha.array).sum()))
        chosen = np.where((score.array > 0) | level, problem.positive, 1 - problem.positive)
        rule = say("Above 0 the class is #, and below 0 it is #.", search.plus, search.minus)
        entry = Labels(
            value=chosen,
            rows=space.query_rows,
            among=Axis(space.data.classes),
            tied=np.equal.outer(chosen, (0, 1)) | level[:, None],
            key="prediction" if query.implied else "predictions",
            answer="predictions",
            ask="the predicted class",
            predict="Which class is predicted?" * query.implied,
            rule=rule,
            why=lambda n: say("$f = #$. #", result(score.array[n], [0]), rule),
        )
        chosen = sheet.record(entry)
        classes = field("Class", lambda n: class_name(space, chosen[n]), reveals=True)
        fields = field("", space.query_name), *score.fields(rivals=[0]), classes
        sheet.show(lambda view: [rule, table(view, len(chosen), *fields, posed=True)])
        taken = say("It goes to #, the positive class", search.plus)
        tied = (say("the vote on # is 0", space.query(n)) for n in np.flatnonzero(level).tolist())
        sheet.announce(tie(what, taken, [search.minus]) for what in tied)
    sheet.conclude(verdicts, space, chosen)
    return chosen


def _vote(stumps: list[Stump], alphas: Sequence[float], points: Floats) -> Floats:
    return np.asarray(sum(alpha * stump.votes(points) for stump, alpha in zip(stumps, alphas)))


def _strong(view: View, search: Search, stumps: list[Stump], alpha: Known) -> Iterator[Block]:
    (turn,), data = alpha.dims, search.data
    signed = (search.plus.text.lstrip("+"), search.minus.text) == ("1", "−1")
    named = "" if signed else say(", where +1 is # and −1 is #", search.plus, search.minus)
    yield say("Each stump's vote $h(x)$ is +1 or −1#. The sign of $Σα·h(x)$ decides.", named)
    where = field(f"Says {search.plus.text} where", lambda t: stumps[t].condition(data))
    yield table(view, len(turn), field("", turn.axis.names), where, field(math("α"), alpha.array))
    f = _vote(stumps, alpha.array.tolist(), search.space.points)
    says = (f > 0) | equal(f, 0, 10 * float(np.abs(alpha.array).sum()))
    yield say("It gets # of the # training rows right.", np.sum(says == (search.y > 0)), len(f))


def _picture(
    view: View,
    space: Space,
    caption: str,
    stumps: list[Stump],
    alphas: list[float],
    wrong: list[int],
) -> Iterator[Plot]:
    if view.plots and not space.data.categories and space.points.shape[1] <= 2:
        dots = ringed_as("wrong", by_class(space, wrong))
        edge = Contour(partial(_vote, stumps, alphas), legend="boundary")
        yield plot(space, caption, [edge, *dots, *query_dots(space.queries)])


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
    keys=(*_OF_A_TABLE, ROUNDS, N, MISTAKES, WEIGHTS),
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
