"""One threshold unit, trained a row at a time by the perceptron, delta or Hebb rule."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines, verdicts
from tutor.toolkit.linear_classifier import by_name, classes_table, classifying_title, new_classes
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.random_points import named, scattered
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Ints
from tutor.working.blocks import Block, lines
from tutor.working.expressions import Dim, Known
from tutor.working.formula import given, math
from tutor.working.prose import Text, counted, listed, say
from tutor.working.sheet import Sheet
from tutor.working.view import View

from . import rules
from .problem import KEYS, RULE_NAMES, SHOWN, Perceptron, read
from .rules import Vector
from .training import train, work_net


def algorithm(problem: Perceptron) -> list[str]:
    each = {
        "delta": "find the net input, and move the weights in proportion to $t − net$.",
        "hebb": "add $ηt{x}$ to the weights.",
    }.get(problem.rule, "find the net input and the output. If that is wrong, change the weights.")
    repeat = "Repeat until a whole epoch makes no update, or the epochs run out."
    return [
        "Start from the given weights.",
        f"For each row in turn, {each}",
        "Stop after one epoch." if problem.rule == "hebb" else repeat,
        "A new point takes the class of its output.",
        *scoring_lines(problem.holdout),
    ]


def solve(problem: Perceptron, sheet: Sheet) -> None:
    with sheet.step("The perceptron"):
        sheet.show(_start, problem)
    if len(problem.space.data):
        evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line=5)
        return
    sheet.report("w", problem.start[:-1])
    if problem.has_bias:
        sheet.report("b", problem.start[-1])
    predict(problem, problem.start, sheet)


def classify(problem: Perceptron, space: Space, sheet: Sheet) -> Ints:
    problem = problem._replace(space=by_name(space))
    with sheet.step("The rule", line=1):
        sheet.show(_rule, problem)
    w = train(problem, sheet)
    return predict(problem, w, sheet) if len(space.queries) else np.empty(0, np.intp)


def predict(problem: Perceptron, w: Vector, sheet: Sheet) -> Ints:
    space = problem.space
    x = Known("x", space.queries, space.query_dim, Dim(space.features))
    inputs = rules.with_bias_input(problem, space.queries)
    nets = np.array([rules.net_input(w, each, problem.threshold) for each in inputs])
    positive, other = (class_name(space, label) for label in problem.classes)
    rule = say("The class is # if #, and # if not.", positive, rules.firing_test(problem), other)

    def why(row: int) -> Text:
        name = class_name(space, usual[row])
        return say("#, so the class is #.", rules.compared(problem, net.array[row]), name)

    def layout(view: View) -> Iterator[Block]:
        yield from net.lines(view)
        if len(chosen) == 1:
            yield lines(why(0))
        else:
            yield from (rule, classes_table(view, space, chosen, *net.fields()))

    with sheet.step(classifying_title(space), line=4):
        net = work_net(problem, x, w, sheet, ask="each query's net input", value=nets)
        usual = np.where(rules.fires(problem, net.array), *problem.classes)
        is_tie = (net.array == problem.threshold) & (problem.at_threshold in ("", "mistake"))
        chosen = sheet.record(new_classes(space, usual, even=is_tie, rule=rule, why=why))
        sheet.show(layout)
        sheet.announce(rules.threshold_tie([*map(space.query, np.flatnonzero(is_tie).tolist())]))
    sheet.conclude(verdicts, space, chosen)
    return chosen


def _start(view: View, problem: Perceptron) -> Iterator[Block]:
    space, start = problem.space, rules.w_and_b(problem, problem.start, given)
    if problem.epochs:
        words = "The unit starts from #, and learns by #<< (`rule`)>>, with $η = #$."
        yield say(words, start, say(RULE_NAMES[problem.rule]), given(problem.rate))
    else:
        yield say("The unit has #.", start)
    words = "Its outputs are 1 and #, and its threshold is #.#"
    no_bias = "" if problem.has_bias else " It has no bias."
    yield say(words, problem.low, given(problem.threshold), no_bias)
    if problem.is_coded:
        words = "Class # is $t = 1$, and class # is $t = #$<< (`positive_class`, `coding`)>>."
        yield say(words, *(class_name(space, label) for label in problem.classes), problem.low)
    if not len(space.data):
        asked = Lazy(space.query, range(len(space.queries)))
        yield say("It is to classify #.", listed(asked, most=view.rows))
        yield from _rule(view, problem)


def _rule(view: View, problem: Perceptron) -> Iterator[Block]:
    net, learnt = ("net = Σw{x} + b", "wb") if problem.has_bias else ("net = Σw{x}", "w")
    updates = [rules.learning_rule(problem, symbol) for symbol in learnt] if problem.epochs else []
    yield lines(math(net), rules.firing_rule(problem), *updates)
    if problem.rule == "hebb" and not problem.low:
        words = "A row with $t = 0$ changes nothing, so this rule needs −1 and +1 to learn well."
        yield say(words + "<< Add `coding: bipolar` for that.>>", role="note")


def _convention(name: str, sentence: str, when: Any, **keys: str) -> Slip:
    return Slip(name, sentence, keys=keys, when=when, convention=True)


SLIPS = (
    _convention(
        "firing at the threshold",
        "That fires where the net input equals the threshold. This problem has another rule.",
        lambda problem: problem.at_threshold not in ("", "fire"),
        at_threshold="fire",
    ),
    _convention(
        "not firing at the threshold",
        "That does not fire where the net input equals the threshold.",
        lambda problem: problem.at_threshold != "rest",
        at_threshold="rest",
    ),
    _convention(
        "the threshold as a mistake",
        "That counts a net input that equals the threshold as a mistake.",
        lambda problem: problem.corrects and problem.at_threshold != "mistake",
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
