"""One threshold unit, trained a row at a time by the perceptron, delta or Hebb rule."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.limits import LARGEST
from tutor.problem.refusal import Refusal
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines, verdicts
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.plots import by_class, query_dots
from tutor.toolkit.random_points import named, scattered
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, lines
from tutor.working.entries import YES_NO, Axis, Label, Labels, Number, Numbers
from tutor.working.expressions import Dim, Known
from tutor.working.figures import Contour, Path, Plot
from tutor.working.formula import Formula, given, linear, math
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from . import training
from .problem import KEYS, RULE_NAMES, SHOWN, Perceptron, read
from .training import Vector, weights

# After the first two epochs, no more rows than this are written down.
MOST_WRITTEN = 400


class Run(NamedTuple):
    """`repeats` is the epoch that began with the weights that the last one ended on, or 0."""

    w: Vector
    epochs: int
    converged: bool = False
    repeats: int = 0


def algorithm(problem: Perceptron) -> list[str]:
    each = {
        "delta": "find the net input, and move the weights in proportion to $t − net$.",
        "hebb": "add $ηt{x}$ to the weights.",
    }.get(problem.rule, "find the net input and the output. If that is wrong, change the weights.")
    return [
        "Start from the given weights.",
        f"For each row in turn, {each}",
        "Stop after one epoch."
        if problem.rule == "hebb"
        else "Repeat until a whole epoch makes no update, or the epochs run out.",
        "A new point takes the class of its output.",
        *scoring_lines(problem.holdout),
    ]


def solve(problem: Perceptron, sheet: Sheet) -> None:
    with sheet.step("The perceptron"):
        sheet.show(_start, problem)
        if not len(problem.space.data):
            sheet.show(_rule, problem)
    if not len(problem.space.data):
        sheet.report("w", problem.start[:-1])
        if problem.biased:
            sheet.report("b", problem.start[-1])
        predict(problem, problem.start, sheet)
        return
    evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line=5)


def classify(problem: Perceptron, space: Space, sheet: Sheet) -> Ints:
    # A point in one dimension keeps its name, since its value is in the arithmetic.
    problem = problem._replace(space=space._replace(rows=space.rows._replace(labels=())))
    with sheet.step("The rule", line=1):
        sheet.show(_rule, problem)
    run = train(problem, sheet)
    with sheet.step("The result", line=3):
        run = final(problem, run, sheet)
        sheet.show(_result, problem, run, sheet.carry is None)
    sheet.conclude(_answer, problem, run)
    return predict(problem, run.w, sheet) if len(space.queries) else np.empty(0, np.intp)


def train(problem: Perceptron, sheet: Sheet) -> Run:
    targets = np.where(problem.space.data.labels == problem.positive, 1, problem.low).tolist()
    rows = list(zip(_inputs(problem, problem.space.points), targets))
    w: Vector = problem.start
    began: dict[str, int] = {}
    for n in range(1, problem.epochs + 1):
        began[_state(w)], size = n, n * len(rows)
        skip = n > 2 and (size > MOST_WRITTEN or sheet.skips(n, size // 2))
        with sheet.step(f"Epoch {n}", f"epoch {n}", line=2, skip=skip, open_ended=n):
            w, updates = training.epoch(problem, rows, w, n, sheet)
            sheet.outcome(say, counted(updates, "update") if updates else "no update")
        if not all(abs(weight) <= LARGEST for weight in w):
            cause = f"the weights grow without limit: by epoch {n} they are too large to work with."
            raise Refusal(cause, "Use a smaller `rate`, or `scale` the data.", problem.place)
        if not updates:
            return Run(w, n, converged=True)
        # Where the epochs are counted, stop on the weights that the last of them would leave.
        since = began.get(_state(w)) if problem.corrects else None
        if since and not (problem.counted and (problem.epochs - n) % (n + 1 - since)):
            return Run(w, n, repeats=since)
        sheet.progress(n, problem.epochs)
    return Run(w, problem.epochs)


def _state(w: Vector) -> str:
    return " ".join(f"{weight + 0.0:.11g}" for weight in w)


def _inputs(problem: Perceptron, points: Floats) -> list[Vector]:
    return [[*x, problem.biased] for x in points.tolist()]


def final(problem: Perceptron, run: Run, sheet: Sheet) -> Run:
    last: dict[str, Any] = {"rule": say("It is what the last update left."), "marks": 0.5}
    w, b, axes = np.array(run.w[:-1]), run.w[-1], [problem.space.features]
    w = sheet.record(Numbers(answer="w", value=w, axes=axes, ask="the final weights", **last))
    if problem.biased:
        b = sheet.record(Number(answer="b", value=b, ask="the final bias", **last))
    rule = say("It has converged after an epoch with no update, and that epoch counts.")
    marks = 0.25 * (problem.corrects and not problem.counted)
    both: dict[str, Any] = {"rule": rule, "marks": marks, "if_asked": 0.5, "sums_up": True}
    ask = "the number of epochs"
    sheet.record(Number(answer="epochs", value=run.epochs, ask=ask, exact=True, **both))
    ask, value = "whether it has converged", int(run.converged)
    sheet.record(Label(answer="converged", value=value, among=YES_NO, ask=ask, **both))
    return run._replace(w=[*w.tolist(), b])


def _nets(problem: Perceptron, w: Vector, points: Floats) -> Floats:
    return np.array([training.net_input(w, x, problem.threshold) for x in _inputs(problem, points)])


def _fires(problem: Perceptron, net: Floats) -> Bools:
    return net > problem.threshold if problem.at == "rest" else net >= problem.threshold


def predict(problem: Perceptron, w: Vector, sheet: Sheet) -> Ints:
    space, one = problem.space, len(problem.space.queries) == 1
    x, at = Known("x", space.queries, space.query_dim, Dim(space.features)), problem.threshold
    names = [class_name(space, n) for n in (problem.positive, 1 - problem.positive)]
    words = f"The class is # if $net {'>' if problem.at == 'rest' else '≥'} #$, and # if not."
    rule = say(words, names[0], given(at), names[1])

    def why(row: int) -> Text:
        name = class_name(space, usual[row])
        return say("#, so the class is #.", training.compared(problem, net.array[row]), name)

    asked = "test rows" if space.held_out else "new point" + "s" * (not one)
    with sheet.step(f"Classify the {asked}", line=4):
        value = _nets(problem, w, space.queries)
        net = training.nets(problem, x, w, sheet, [], ask="each query's net input", value=value)
        usual = np.where(_fires(problem, net.array), problem.positive, 1 - problem.positive)
        undecided = (net.array == at) & (problem.at in ("", "mistake"))
        entry = Labels(
            key="prediction" if one else "predictions",
            answer="" if space.held_out else "predictions",
            value=usual,
            rows=space.query_rows,
            among=Axis(space.data.classes),
            tied=(usual[:, None] == [0, 1]) | undecided[:, None],
            ask="the class of the query" if one else "the class of each query",
            predict="Which class does the new point get?" * one,
            rule=rule,
            why=why,
        )
        chosen = sheet.record(entry)
        sheet.show(_queries, space, net, entry)
        sheet.announce(
            training.at_threshold([*map(space.query, np.flatnonzero(undecided).tolist())])
        )
    sheet.conclude(verdicts, space, chosen)
    return chosen


def _start(view: View, problem: Perceptron) -> Iterator[Block]:
    start, rule = weights(problem, problem.start, given), say(RULE_NAMES[problem.rule])
    words = "The unit starts from #, and learns by #<< (`rule`)>>, with $η = #$."
    yield say(words if problem.epochs else "The unit has #.", start, rule, given(problem.rate))
    words = "Its outputs are 1 and #, and its threshold is #."
    yield say(
        words + " It has no bias." * (not problem.biased), problem.low, given(problem.threshold)
    )
    if not len(problem.space.data):
        asked = [problem.space.query(n) for n in view.sample(len(problem.space.queries))]
        yield say("It is to classify #.", listed(asked, most=view.rows))
    if problem.is_coded:
        one, other = (
            class_name(problem.space, n) for n in (problem.positive, 1 - problem.positive)
        )
        words = "Class # is $t = 1$, and class # is $t = #$<< (`positive_class`, `coding`)>>."
        yield say(words, one, other, problem.low)


def _rule(view: View, problem: Perceptron) -> Iterator[Block]:
    learnt = ("w", "b")[: 1 + problem.biased] * bool(problem.epochs)
    net = math("net = Σw{x}" + " + b" * problem.biased)
    yield lines(net, training.firing(problem), *(training.learning(problem, s) for s in learnt))
    if problem.rule == "hebb" and not problem.low:
        words = "A row with $t = 0$ changes nothing, so this rule needs −1 and +1 to learn well."
        yield say(words + "<< Add `coding: bipolar` for that.>>", role="note")


def _result(view: View, problem: Perceptron, run: Run, exact: bool) -> Iterator[Block]:
    space, w = problem.space, np.array(run.w[:-1])
    if run.repeats:
        words = "Epoch # ends on the weights that # began with, so the same mistakes would come "
        since = "it" if run.repeats == run.epochs else f"epoch {run.repeats}"
        yield say(words + "round for ever.", str(run.epochs), since)
        if problem.biased and exact:
            yield say("That happens only when the classes are not linearly separable.")
        elif not problem.biased:
            words = "With no bias it can fail even where a line separates the classes."
            yield say(words + "<< To let it learn one, add `b: 0`.>>")
    elif run.converged:
        yield say("Epoch # made no update, so it has converged.", str(run.epochs))
    elif problem.corrects and not problem.counted:
        yield say("It is stopped here, and may never converge.<< `epochs` sets the limit.>>")
    net = _nets(problem, run.w, space.points)
    missed = _fires(problem, net) != (space.data.labels == problem.positive)
    wrong = np.flatnonzero(missed | ((net == problem.threshold) & (problem.at == "mistake")))
    some = (
        listed([*map(space.label, wrong.tolist())])
        if len(wrong) <= 8
        else counted(len(wrong), "row")
    )
    words = "With #, it gets # wrong." if len(wrong) else "With #, it gets every row right."
    yield say(words, weights(problem, run.w), some)
    if len(w) <= 2 and w.any():
        gap = net - problem.threshold
        row = np.abs(gap).argmin()
        # The nearest point of the line, to keep it in view.
        foot = Path(space.points[[row, row]] - gap[row] * w / (w @ w))
        line = Contour(lambda points: points @ w + run.w[-1], problem.threshold, legend="boundary")
        dots = by_class(space) + query_dots(space.queries[: space.own_queries])
        yield Plot(
            "The boundary", space.data.features, [foot, line, *dots], True, view.fits(len(net))
        )


def _boundary(problem: Perceptron, w: Vector) -> Formula:
    names = problem.space.data.features
    terms = [(a, name if abs(a) == 1 else math("·#", name)) for a, name in zip(w, names)]
    return math("# = #", linear([*terms, (w[-1], None)], "result"), given(problem.threshold))


def _answer(view: View, problem: Perceptron, run: Run) -> Iterator[Text]:
    words = "It converges after #, with #." if run.converged else "After #, #."
    if problem.corrects and run.epochs and not run.converged:
        words += (
            " It repeats itself, and never converges." if run.repeats else " It has not converged."
        )
    yield say(words, counted(run.epochs, "epoch"), weights(problem, run.w))
    if len(run.w) <= 4 and any(run.w[:-1]) and not run.repeats:
        yield say("The boundary is #.", _boundary(problem, run.w))


def _queries(view: View, space: Space, net: Quantity, chosen: Labels) -> Iterator[Block]:
    yield from net.lines(view)
    assert chosen.why and isinstance(chosen.rule, Text)
    if len(chosen.value) == 1:
        yield lines(chosen.why(0))
        return
    classes = field("Class", lambda row: class_name(space, chosen.value[row]), reveals=True)
    yield chosen.rule
    yield table(view, len(chosen.value), field("Point", space.query), *net.fields(), classes)


def _convention(name: str, sentence: str, when: Any, **keys: str) -> Slip:
    return Slip(name, sentence, keys=keys, when=when, convention=True)


SLIPS = (
    _convention(
        "firing at the threshold",
        "That fires where the net input equals the threshold. This problem has another rule.",
        lambda problem: problem.at not in ("", "fire"),
        at_threshold="fire",
    ),
    _convention(
        "not firing at the threshold",
        "That does not fire where the net input equals the threshold.",
        lambda problem: problem.at != "rest",
        at_threshold="rest",
    ),
    _convention(
        "the threshold as a mistake",
        "That counts a net input that equals the threshold as a mistake.",
        lambda problem: problem.corrects and problem.at != "mistake",
        at_threshold="mistake",
    ),
    _convention(
        "ηtx after a mistake",
        "That adds ηtx. This rule adds η(t − o)x, and here t − o is 2 or −2.",
        lambda problem: problem.rule == "perceptron" and problem.low,
        rule="mistake",
    ),
    _convention(
        "outputs of 0 and 1",
        "That takes the outputs to be 0 and 1. Here they are −1 and +1.",
        lambda problem: problem.is_coded and problem.low and problem.rule != "mistake",
        coding="binary",
    ),
)
# Rows, features, epochs, and the rules to draw from.
_LEVELS = {
    "easy": (3, 2, 1, ("perceptron",)),
    "exam": (4, 2, 2, ("perceptron", "mistake")),
    "hard": (4, 3, 2, ("perceptron", "mistake", "delta")),
}


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, features, epochs, rules = _LEVELS[level]
    rule = chance.choice(rules)
    low = 0 if rule == "perceptron" else -1
    *points, query = ([x - 2 for x in p] for p in scattered(chance, count + 1, features, most=5))
    targets = chance.sample([1, low, 1, low], count)
    epochs = 1 if rule == "delta" else epochs
    *w, b = (chance.choice((1, -1)) * n / 10 for n in chance.sample(range(1, 10), features + 1))
    return {
        "title": "Training a perceptron",
        "question": f"Take the rows in order, for {counted(epochs, 'epoch')}. Give the net input "
        "and the weights at each row. Then classify the query.",
        "rule": rule,
        "w": w,
        "b": b,
        "rate": 0.1 if rule == "delta" else chance.choice((0.2, 0.3, 0.4, 0.5)),
        "at_threshold": "fire",
        "epochs": epochs,
        "columns": [*(f"x{n + 1}" for n in range(features)), "t"],
        "data": named([[*point, t] for point, t in zip(points, targets)]),
        "query": query,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    """The first epoch makes an update."""
    return all(answer["w"]) and not (answer["converged"] and answer["epochs"] == 1)


METHOD = Method(
    title="Perceptron",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(*SLIPS, *WHEN_TESTED),
    generator=Generator(draft, suits, can_tie=False),
    decimals=4,
    shown=SHOWN,
    starter="""\
method: perceptron
data: |
  x1  x2  t
  0   0   0
  0   1   1
  1   0   1
  1   1   1
w: [0.2, -0.3]      # the weights to start from
b: -0.1             # or a fixed `threshold` in its place
rate: 0.5
rule: perceptron    # or mistake, delta or hebb
# epochs: 2         # without it, until it converges
""",
)
