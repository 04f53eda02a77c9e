"""The unit's rules: their arithmetic on plain floats, and how they are stated.

The bias is the last weight. Its input is 1, or 0 where there is no bias.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import mul
from typing import Any

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.formula import Formula, given, math, result
from tutor.working.prose import Text, listed, say

from .problem import Perceptron

Vector = Sequence[float]
# What many updates leave of a sum that is 0 on paper, as a share of its terms.
NOISE = 1e-12
# What η and x are multiplied by.
FACTORS = {"perceptron": "(t − o)", "mistake": "t", "delta": "(t − net)", "hebb": "t"}


def with_bias_input(problem: Perceptron, points: Floats) -> list[Vector]:
    inputs: list[Vector] = np.column_stack(
        [points, np.full(len(points), problem.has_bias)]
    ).tolist()
    return inputs


def net_input(w: Vector, x: Vector, threshold: float) -> float:
    """A sum that is 0 on paper, or the threshold, is exactly that."""
    terms: list[float] = list(map(mul, w, x))
    net, noise = sum(terms), NOISE * sum(map(abs, terms))
    if abs(net - threshold) < noise:
        return threshold
    return 0.0 if abs(net) < noise else net


def fires(problem: Perceptron, net: Any) -> Any:
    """For one net input, or an array of them."""
    return net > problem.threshold if problem.at_threshold == "rest" else net >= problem.threshold


def output(problem: Perceptron, net: float, t: float) -> float:
    if net == problem.threshold and problem.at_threshold == "mistake":
        return 0 if problem.low else 1 - t
    return 1 if fires(problem, net) else problem.low


def factor_of(rule: str, t: float, net: float, o: float) -> float:
    """The weights change by η·factor·x."""
    if rule == "perceptron":
        return t - o
    if rule == "delta":
        return t - net if abs(t - net) > NOISE else 0
    return t if rule == "hebb" or o != t else 0


def moved(w: Vector, x: Vector, step: float) -> Vector:
    """w + step·x, in which a weight that is 0 on paper is exactly 0."""
    return [0.0 if abs(new := a + step * b) < NOISE * abs(a) else new for a, b in zip(w, x)]


def firing_test(problem: Perceptron) -> Text:
    return say(
        "$net > #$" if problem.at_threshold == "rest" else "$net ≥ #$", given(problem.threshold)
    )


def firing_rule(problem: Perceptron) -> Text:
    if problem.at_threshold != "mistake":
        return say("$o = 1$ if #, and otherwise $o = #$.", firing_test(problem), problem.low)
    level = given(problem.threshold)
    words = "$o = 1$ if $net > #$, and $o = #$ if $net < #$. At exactly #, "
    words += "$o = 0$, which is always wrong." if problem.low else "$o$ is taken to be wrong."
    return say(words, level, problem.low, level, level)


def learning_rule(problem: Perceptron, symbol: str) -> Text:
    """For "w" or "b"."""
    change = math("w′ = w + η#x" if symbol == "w" else "b′ = b + η#", math(FACTORS[problem.rule]))
    return say("#, if $o ≠ t$" if problem.rule == "mistake" else "#", change)


def compared(problem: Perceptron, net: float) -> Text:
    if net == problem.threshold:
        return say("That is exactly the threshold")
    words = "$# < #$" if net < problem.threshold else "$# > #$"
    return say(words, result(net, [problem.threshold]), given(problem.threshold))


def threshold_tie(names: Sequence[Formula]) -> Iterator[Text]:
    if names:
        words = "Tie: the net input of # is exactly at the threshold. Here that fires; on some "
        yield say(words + "courses it does not<< (`at_threshold`)>>.", listed(names), role="tie")


def w_and_b(problem: Perceptron, w: Vector, style: Callable[[Any], Formula] = result) -> Text:
    words = "$w = #$ and $b = #$" if problem.has_bias else "$w = #$"
    return say(words, style(w[:-1]), style(w[-1]))
