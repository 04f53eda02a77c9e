"""A confidence interval for a classifier's true error, or for the difference of two errors."""

import re
from collections.abc import Iterator
from math import ceil, floor
from random import Random
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, Kind, choice, number, share, wholes, wrong_kind
from tutor.problem.nodes import Node, Scalar
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.shares import percent
from tutor.working.blocks import Block
from tutor.working.entries import Number
from tutor.working.expressions import Expr, Known, sqrt
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import given, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, say
from tutor.working.quantities import Quantity, recorded, work
from tutor.working.sheet import Sheet
from tutor.working.ties import below, equal
from tutor.working.view import View

NORMAL = NormalDist()
ENDS = ("lower", "upper")
SIDES = {1: "one-sided", 2: "two-sided"}
TABLE_SLACK = 0.05  # lets z = 2 stand for 1.96, but not for another level's z
FEWEST = 5  # the normal approximation needs n·p·(1 − p) of this much


def counts(least: int) -> Kind[list[int]]:
    """One or two. `1,200` could be either."""
    kind = wholes(least)

    def read(node: Node, name: str) -> list[int]:
        if isinstance(node, Scalar) and re.fullmatch(r"\d{1,3},\d{3}", node.text):
            a, b = node.text.split(",")
            fix = f"Write `{a}{b}` for one, or `[{a}, {int(b)}]` for two."
            raise wrong_kind(node, name, "clearly one count or two", fix)
        return kind.read(node, name)

    return Kind(read, kind.schema)


def read_level(node: Node, name: str) -> float:
    level = share().read(node, name)
    if not 0.5 <= level < 1:
        fix = "For a significance level of 0.05, write 0.95 or 95%."
        raise wrong_kind(node, name, "at least 50% and below 100%", fix)
    return level


ERRORS = Key(
    "errors",
    counts(0),
    "How many test examples were wrong. Two give a difference.",
    says="# error(s)",
)
N = Key(
    "n",
    counts(1),
    "How many test examples there were, for each count of errors.",
    says="# test examples",
)
CONFIDENCE = Key(
    "confidence",
    Kind(read_level, {"type": ["number", "string"]}),
    "The level, as 0.95, 95 or 95%. Default: 0.95, or the level of `z`.",
    says="a confidence level of #",
)
BOUND = Key(
    "bound",
    choice("both", "upper", "lower"),
    "Both ends of the interval (the default), or a one-sided upper or lower bound.",
    says={
        "both": "a two-sided interval",
        "upper": "a one-sided upper bound",
        "lower": "a one-sided lower bound",
    },
)
Z = Key("z", number(above=0, most=6), "The z that the question gives. Default: the exact one.")


class Problem(NamedTuple):
    errors: list[int]
    n: list[int]
    bound: str
    confidence: float
    z: float | None

    @property
    def tails(self) -> int:
        return 2 if self.bound == "both" else 1

    @property
    def level(self) -> str:
        return f"{SIDES[self.tails]} {percent(self.confidence)}"

    @property
    def is_difference(self) -> bool:
        return len(self.n) == 2


def exact_z(confidence: float, tails: int) -> float:
    return -NORMAL.inv_cdf((1 - confidence) / tails)


def from_tables(z: float) -> list[float]:
    """What a table gives: either neighbour at two decimals (1.64 or 1.65), or three decimals."""
    return [floor(100 * z) / 100, ceil(100 * z) / 100, round(z, 3)]


def level_of(z: float, tails: int) -> float:
    """With the fewest decimals that give this z: 2.58 is 99%, not 99.012%."""
    level = 1 - tails * NORMAL.cdf(-z)
    rough = (round(level, places) for places in range(2, 12))
    return next((x for x in rough if x < 1 and abs(exact_z(x, tails) - z) < 0.01), level)


def read(keys: Given) -> Problem:
    errors, n = keys.need(ERRORS), keys.need(N)
    if len(errors) > 2:
        fix = "Give one count, or two for the difference of two hypotheses."
        raise keys.refusal(ERRORS, f"`errors` has {len(errors)} counts.", fix)
    if len(n) != len(errors):
        cause = f"`errors` has {counted(len(errors), 'count')}, but `n` has {len(n)}."
        raise keys.refusal(N, cause, "Give one of each, or two of each, as in `n: [100, 100]`.")
    for wrong, size in zip(errors, n):
        if wrong > size:
            cause = f"{wrong} errors cannot come from {counted(size, 'example')}."
            raise keys.refusal(ERRORS, cause, "`n` counts all the test examples, right or wrong.")
    z = keys.get(Z)
    problem = Problem(errors, n, keys.get(BOUND, "both"), keys.get(CONFIDENCE, 0.95), z)
    if z is None:
        return problem
    if CONFIDENCE not in keys:
        return problem._replace(confidence=level_of(z, problem.tails))
    exact = exact_z(problem.confidence, problem.tails)
    if below(TABLE_SLACK, abs(z - exact)):
        cause = f"a {problem.level} level has z = {exact:.2f}, not {z:g}."
        raise keys.refusal(Z, cause, "Check `bound`, or remove `z` or `confidence`.")
    return problem


def algorithm(problem: Problem) -> list[str]:
    if problem.is_difference:
        first = "Find each sample error $p = r/n$, and the difference $d = p_1 − p_2$."
        second, centre = "Add the two variances, and take the root: $σ$.", "d"
    else:
        first = "Find the sample error $p = r/n$, from $r$ errors in $n$ examples."
        second, centre = "Find its standard deviation $σ$.", "p"
    sign = {"both": "±", "upper": "+", "lower": "−"}[problem.bound]
    what = "interval" if problem.bound == "both" else f"{problem.bound} bound"
    return [
        first,
        second,
        f"Look up the {SIDES[problem.tails]} $z$ for the confidence level.",
        f"The {what} is ${centre} {sign} z·σ$.",
    ]


def solve(problem: Problem, sheet: Sheet) -> None:
    estimate, sigma = (of_difference if problem.is_difference else of_one)(problem, sheet)
    with sheet.step("The value of z", line=3):
        z = find_z(problem, sheet)
    with sheet.step("The interval" if problem.bound == "both" else "The bound", line=4):
        no_z = Mistake("z left out", "The margin is z standard deviations, not one.", sigma)
        halved = Mistake("margin halved", "Go the whole of z·σ each way.", z * sigma / 2)
        margin = work(
            sheet, "m", z * sigma, key="margin", ask="the margin", mistakes=[no_z, halved]
        )
        ends = [find_end(problem, sheet, end, estimate, margin) for end in ENDS]
        sheet.show(picture, problem, float(estimate), float(sigma), ends)
    sheet.conclude(conclusion, problem, float(estimate), ends)


def sample_error(sheet: Sheet, r: Known, n: Known, symbol: str, **entry: Any) -> Quantity:
    sentence = "That is the accuracy. The error is the share that was wrong."
    mistakes = [Mistake("accuracy for error", sentence, (n - r) / n)]
    entry["possible"] = lambda p: 0 <= p <= 1  # any other share has no standard deviation
    return work(sheet, symbol, r / n, mistakes=mistakes, shared=True, **entry)


def wrong_variances(p: Expr, r: Known, n: Known) -> list[Mistake]:
    return [
        Mistake("n left out", "Divide p·(1 − p) by n, the number of examples.", p * (1 - p)),
        Mistake("1 − p left out", "The variance is p·(1 − p)/n, not p/n.", p / n),
        Mistake("divided by the errors", "Divide by all n examples, not by r.", p * (1 - p) / r),
        Mistake(
            "variance of the count",
            "n·p·(1 − p) is the variance of the number of errors. For their share, divide by n.",
            n * p * (1 - p),
        ),
    ]


def of_one(problem: Problem, sheet: Sheet) -> tuple[Quantity, Quantity]:
    """The sample error, and its standard deviation."""
    r, n = Known("r", problem.errors[0]), Known("n", problem.n[0])
    with sheet.step("The sample error", line=1):
        p = sample_error(sheet, r, n, "p", key="error", answer="error", ask="the sample error")
    with sheet.step("The standard deviation", line=2):
        mistakes = [slip._replace(wrong=sqrt(slip.wrong)) for slip in wrong_variances(p, r, n)]
        mistakes.append(
            Mistake("n outside the root", "n belongs under the root.", sqrt(p * (1 - p)) / n)
        )
        return p, deviation(sheet, p * (1 - p) / n, mistakes)


def of_difference(problem: Problem, sheet: Sheet) -> tuple[Quantity, Quantity]:
    """The first sample error minus the second, and the standard deviation of that."""
    samples = []
    with sheet.step("The sample errors", line=1):
        for i, (errors, size) in enumerate(zip(problem.errors, problem.n), 1):
            r, n = Known(f"r_{i}", errors), Known(f"n_{i}", size)
            ask = f"the sample error of h{i}"
            samples.append((sample_error(sheet, r, n, f"p_{i}", key=f"error {i}", ask=ask), r, n))
        difference = samples[0][0] - samples[1][0]
        ask = "the difference, first minus second"
        d = work(sheet, "d", difference, key="difference", answer="error", ask=ask)
    with sheet.step("The standard deviation", line=2):
        first, second = (
            work(
                sheet,
                f"v_{i}",
                p * (1 - p) / n,
                key=f"variance {i}",
                ask=f"the variance of h{i}'s sample error",
                mistakes=wrong_variances(p, r, n),
                shared=True,
            )
            for i, (p, r, n) in enumerate(samples, 1)
        )
        roots = "Add the variances, and only then take the root."
        subtracted = "The variances add, even for a difference."
        mistakes = [
            Mistake("deviations added", roots, sqrt(first) + sqrt(second)),
            Mistake("variances subtracted", subtracted, sqrt(abs(first - second))),
        ]
        return d, deviation(sheet, first + second, mistakes)


def deviation(sheet: Sheet, variance: Expr, mistakes: list[Mistake]) -> Quantity:
    ask = "the standard deviation σ"
    return work(sheet, "σ", sqrt(variance), key="deviation", ask=ask, mistakes=mistakes, marks=2)


def find_z(problem: Problem, sheet: Sheet) -> Known:
    if problem.z is not None:
        sheet.show(lambda view: [say("The question gives $z = #$.", given(problem.z))])
        return recorded(sheet, "z", Number(value=problem.z, key="z", marks=0, exact=True))
    z = sheet.apply(exact_z, problem.confidence, problem.tails)
    tail = (1 - problem.confidence) / problem.tails
    where = "each tail" if problem.tails == 2 else "one tail"

    def why() -> Text:
        return say(
            "A # level leaves # in #. So the standard normal curve has an area of # below $z$, "
            "and $z = #$.",
            problem.level,
            percent(tail),
            where,
            given(round(1 - tail, 12)),
            result(z),
        )

    entry = Number(
        value=z,
        key="z",
        ask=f"the value of z for a {problem.level} level",
        predict=f"What is z for a {problem.level} level?",
        rule=say("In the normal table, find the $z$ that leaves # in #.", percent(tail), where),
        why=why,
        allows=lambda value: bool(equal(value, from_tables(z)).any()),
        options=lambda: [z, *from_tables(z)],
        least=0,
    )
    found = recorded(sheet, "z", entry)
    sheet.show(lambda view: [why()])
    return found


def find_end(problem: Problem, sheet: Sheet, end: str, estimate: Known, margin: Known) -> float:
    if problem.bound not in ("both", end):  # the open end is as far as the true value can go
        lowest = -1.0 if problem.is_difference else 0.0
        limit = 1.0 if end == "upper" else lowest
        return sheet.record(Number(value=limit, answer="interval[]", marks=0, exact=True))
    low, high = estimate - margin, estimate + margin
    right, other = (low, high) if end == "lower" else (high, low)
    sentence = "An upper bound adds the margin, and a lower bound subtracts it."
    found = work(
        sheet,
        end,
        right,
        key=end,
        answer="interval[]",
        ask=f"the {end} bound",
        predict=f"What is the {end} bound?",
        mistakes=[Mistake("the wrong side", sentence, other)],
        generic=False,
        rivals=0.0,
    )
    return float(found)


def subject(problem: Problem) -> str:
    return "difference" if problem.is_difference else "error"


def picture(
    view: View, problem: Problem, estimate: float, sigma: float, ends: list[float]
) -> Iterator[Block]:
    if not sigma:
        return
    curve = NormalDist(estimate, sigma)
    bounds = [x for end, x in zip(ENDS, ends) if problem.bound in ("both", end)]
    reach = max(3.5 * sigma, *(abs(x - estimate) for x in bounds))
    xs = np.linspace(estimate - reach, estimate + reach, 81)
    top = curve.pdf(estimate)
    layers: list[Dots | Path] = [Path(np.array([[x, curve.pdf(x)] for x in xs]))]
    layers += [Path(np.array([[x, 0], [x, top]]), "dashed", legend="bound") for x in bounds]
    layers.append(Dots(np.array([[estimate, 0]]), legend=f"sample {subject(problem)}"))
    where = {"both": "between the bounds", "upper": "below the bound", "lower": "above the bound"}
    caption = f"{percent(problem.confidence)} of the area lies {where[problem.bound]}"
    yield Plot(caption, (subject(problem), "density"), layers, to_scale=False)


def conclusion(view: View, problem: Problem, estimate: float, ends: list[float]) -> Iterator[Text]:
    low, high = (result(end, [0]) for end in ends)
    claim = {
        "both": say("between # and #", low, high),
        "upper": say("at most #", high),
        "lower": say("at least #", low),
    }[problem.bound]
    what, level = subject(problem), percent(problem.confidence)
    yield say("The sample # is #.", what, result(estimate))
    yield say("With about # confidence, the true # is #.", level, what, claim)
    if problem.is_difference:
        if below(0, ends[0]) or below(ends[1], 0):
            better = "h2" if ends[0] > 0 else "h1"
            yield say("That leaves out 0, so at this level # has the lower true error.", better)
        else:
            yield say("That includes 0, so it does not show that either hypothesis is better.")
    elif below(ends[0], 0) or below(1, ends[1]):
        yield say("The formula goes past 0 or 1 here, which a true error cannot.")
    if not is_reliable(problem.errors, problem.n):
        yield say(
            "Do not rely on this: the normal approximation needs $n·p·(1 − p)$ to be at least #.",
            FEWEST,
        )


def is_reliable(errors: list[int], sizes: list[int]) -> bool:
    return all(r * (n - r) >= FEWEST * n for r, n in zip(errors, sizes))


SLIPS = (
    Slip(
        "one-sided z",
        "That z is for one tail. An interval with two ends shares what is left between two tails.",
        exact_z,
        lambda confidence, tails: exact_z(confidence, 1),
        when=lambda problem: problem.tails == 2,
    ),
    Slip(
        "two-sided z",
        "That z is for two tails. A one-sided bound puts all that is left in one tail.",
        exact_z,
        lambda confidence, tails: exact_z(confidence, 2),
        when=lambda problem: problem.tails == 1,
    ),
    Slip(
        "1.96 at every level",
        "1.96 is the z of a two-sided 95% level. Look up the z of this level.",
        exact_z,
        lambda confidence, tails: 1.96,
        when=lambda problem: abs(exact_z(problem.confidence, problem.tails) - 1.96) > TABLE_SLACK,
    ),
    Slip(
        "confidence for z",
        "That uses the confidence level itself. Look up its z in the normal table.",
        exact_z,
        lambda confidence, tails: confidence,
    ),
)


def draft(chance: Random, level: str) -> dict[str, Any]:
    sizes = (50, 100, 200, 400) if level == "easy" else (40, 60, 80, 120, 150, 250, 300, 500)
    n = chance.choices(sizes, k=2 if level == "hard" else 1)
    errors = [
        chance.choice([r for r in range(size * 2 // 5) if is_reliable([r], [size])]) for size in n
    ]
    confidence = 0.95 if level == "easy" else chance.choice((0.9, 0.95, 0.98, 0.99))
    bound = "both" if level == "easy" else chance.choice(("both", "both", *ENDS))
    what = "confidence interval" if bound == "both" else f"{bound} bound"
    ask = f"Find a {Problem(errors, n, bound, confidence, None).level} {what} for"
    if level == "hard":
        title = "The difference of two errors"
        question = (
            f"h1 gets {errors[0]} of {n[0]} test examples wrong. On a separate test set, h2 gets "
            f"{errors[1]} of {n[1]} wrong. {ask} the true error of h1 minus that of h2."
        )
        keys: dict[str, Any] = {"errors": errors, "n": n}
    else:
        title = "The true error of a classifier"
        question = (
            f"A classifier gets {errors[0]} of {n[0]} test examples wrong. {ask} its true error."
        )
        keys = {"errors": errors[0], "n": n[0]}
    return {"title": title, "question": question, **keys, "confidence": confidence, "bound": bound}


METHOD = Method(
    title="Confidence interval for an error",
    keys=(ERRORS, N, CONFIDENCE, BOUND, Z),
    read=read,
    solve=solve,
    algorithm=algorithm,
    generator=Generator(draft, lambda answer, level: abs(answer["error"]) > 0.02, can_tie=False),
    slips=SLIPS,
    decimals=3,
    starter="""\
method: error-interval
errors: 12         # test examples that were wrong; [30, 20] compares two
n: 40              # all the test examples; [100, 100] compares two
confidence: 95%
# bound: upper     # or lower, for a one-sided bound
# z: 1.96          # if the question gives it
""",
)
