"""For each query, a line of its own, fitted with more weight on the rows that are near it."""

from collections.abc import Iterator
from contextlib import nullcontext
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import METHOD as NAME
from tutor.problem.keys import QUERY, Key, number
from tutor.problem.refusal import Place, Refusal
from tutor.problem.scalars import canonical
from tutor.toolkit.keys import SCALE_KEYS
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.opening import prepare
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block
from tutor.working.expressions import Dim, Expr, Known, exp, sqrt, total
from tutor.working.figures import Path, Plot
from tutor.working.formula import given, math
from tutor.working.mistakes import Mistake
from tutor.working.numbers import ends_within
from tutor.working.prose import say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field
from tutor.working.view import View

from .least_squares import LeastSquares, by_deviations, by_equations
from .model import Model, Terms, at_queries, dots, predictions, weighted_sum, with_sums, x_range
from .reading import X, Y, read_rows

MOST_QUERIES, MOST_CELLS = 1_000, 50_000_000
BANDWIDTH = Key(
    "bandwidth",
    number(above=0),
    "τ, in a row's weight exp(−d²/(2τ²)).",
    ("tau", "τ", "sigma"),
    says="the weights $exp(−{d^2}/{2τ^2})$ with the bandwidth $τ$ = #",
)


class Local(NamedTuple):
    """`place` is where `bandwidth` is given."""

    space: Space
    terms: Terms
    bandwidth: float
    place: Place


def read(given: Given) -> Local:
    if canonical(given.source.method.text) in ("loess", "lowess"):
        cause = "tutor has no LOESS, which weights a share of the rows by the tricube."
        raise given.refusal(NAME, cause, "For Gaussian weights, write `method: local-regression`.")
    space, bandwidth = read_rows(given, "value"), given.need(BANDWIDTH)
    if not space.own_queries:
        cause = "each line is fitted for a query, and there is none."
        raise given.refusal(QUERY, cause, "Add `query`.")
    rows, features = space.points.shape
    most = min(MOST_QUERIES, max(1, MOST_CELLS // (rows * (features + 2))))
    if space.own_queries > most:
        cause = f"each query needs a fit of its own, and the limit here is {most:,} of them."
        raise given.refusal(QUERY, cause, "Use fewer queries.")
    return Local(space, Terms(space), bandwidth, given.place(BANDWIDTH))


def algorithm(problem: Local) -> list[str]:
    fitting = [
        "Find the weighted means of $x$ and of $y$.",
        "Add up the weighted products of the deviations, and the weighted squares for $x$.",
        "Their ratio is the slope. The line goes through the weighted means.",
    ]
    if problem.terms.count > 1:
        fitting = [
            "Add up the weighted products that the normal equations need.",
            "Write an equation for each unknown.",
            "Solve them for $w$ and $b$.",
        ]
    first = "Give each row a weight $K$, which falls with its distance from the query."
    return [first, *fitting, "Put the query into the equation. Another query needs a new fit."]


def solve(problem: Local, sheet: Sheet) -> None:
    space, found = prepare(problem.space, sheet), []
    with sheet.step("The model", line=1):
        sheet.show(_model, problem)
    for n in range(count := space.own_queries):
        skip = n > 1 and sheet.skips(n + 1, max(count, len(space.data)))
        title = say("Query # · #", str(n + 1), space.query(n))
        with sheet.step(title, f"query {n + 1}", skip=skip) if count > 1 else nullcontext():
            one = space._replace(asked=space.asked[[n]], queries=space.queries[[n]])
            found.append(predict(problem, one, sheet))
        sheet.progress(n + 1, count)
    sheet.conclude(predictions, space, np.array(found))


def predict(problem: Local, space: Space, sheet: Sheet) -> float:
    """At the space's only query."""
    terms, row = problem.terms, Dim(space.rows)
    x, y = terms.at(space.points, row), Known("y", space.data.values, row)
    with sheet.step("The weight of each row", line=1):
        d2 = total((x - Known("q", space.queries[0], terms.dim)) ** 2, terms.dim)
        k = weights(problem, d2, sheet)
        sheet.show(_weights, terms, x, y, d2, k)
    fit = LeastSquares(terms, x, y, k)
    if (best := fit.solution()) is None:
        at = ", ".join(f"{value:g}" for value in space.asked[0])
        cause = f"the rows that have any weight at ({at}) do not fix one fit."
        raise Refusal(cause, "Use a larger `bandwidth`, or more varied rows.", problem.place)
    if terms.count > 1:
        model = by_equations(fit, best, sheet, line=2)
    else:
        model = by_deviations(fit, sheet, line=2)
    with sheet.step("Predict", line=5):
        entry = {"key": "prediction", "answer": "predictions[]", "ask": "the predicted value"}
        entry |= at_queries(space, "ŷ")
        found = weighted_sum(sheet, "ŷ", model, space.queries, space.query_dim, **entry)
        sheet.show(_picture, space, model)
    return float(found.array[0])


def weights(problem: Local, d2: Expr, sheet: Sheet) -> Quantity:
    """From each row's squared distance to the query."""
    tau = Known("τ", problem.bandwidth, style="given")

    def fix_one_fit(k: Floats) -> bool:
        return bool((k >= 0).all() and np.count_nonzero(k) > problem.terms.count)

    wrong = (
        ("2 left out of the weight", "That divides by τ². Divide by 2τ².", d2 / tau**2),
        ("bandwidth not squared", "That divides by 2τ. Square τ first.", d2 / (2 * tau)),
        ("distance not squared", "That uses d. Square it first.", sqrt(d2) / (2 * tau**2)),
    )
    return work(
        sheet,
        "K",
        exp(-(d2 / (2 * tau**2))),
        key="weights",
        ask="each row's weight K",
        predict="What is each row's weight?",
        rule=math("K = exp(−{d^2}/{2τ^2})"),
        mistakes=[Mistake(name, words, exp(-power)) for name, words, power in wrong],
        possible=fix_one_fit,
        stages=(0, -1),
        least=0,
        marks=2,
    )


def _weights(view: View, terms: Terms, x: Known, y: Known, d2: Expr, k: Known) -> Iterator[Block]:
    lead = [*terms.fields(x.array), field(math("y"), y.array)]
    lead.append(field(math("d^2"), lambda n: d2.cell({y.dims[0]: n})))
    summed = {"K": k.array}
    if terms.count == 1:
        # A line's means need these two.
        summed |= {"{K}x": k.array * x.array[:, 0], "{K}y": k.array * y.array}
    yield with_sums(view, y.dims[0], lead, summed)


def _model(view: View, problem: Local) -> Iterator[Block]:
    yield say(
        "For a query, fit $ŷ = #$ so that $ΣK(y − ŷ)^2$ is least. A row's weight $K$ falls with "
        "its distance $d$ from the query. The bandwidth is $τ = #$.",
        problem.terms.rule(),
        given(problem.bandwidth),
    )
    yield from problem.terms.meanings(problem.space.data.target)


def _picture(view: View, space: Space, model: Model) -> Iterator[Plot]:
    if not view.plots or model.terms.count > 1:
        return
    y, xs, predicted = space.data.values, x_range(space), model(space.queries)
    # Far from the query the line means nothing, and would squash the data.
    near = xs[np.abs(model(xs) - predicted) <= np.ptp(y) / 3]
    near = np.sort(np.vstack([space.queries, near]), axis=0)
    layers = (
        Path(np.c_[near, model(near)], legend="local line"),
        dots(space.points[:, 0], y),
        dots(space.queries[:, 0], predicted, marker="query", legend="prediction"),
    )
    axes = [model.terms.features[0], space.data.target or "y"]
    yield Plot("The data, and the line that is fitted near the query", axes, layers, to_scale=False)


def draft(chance: Random, level: str) -> dict[str, Any]:
    """Points on a curve, so that the local line is not the global one."""
    count, bandwidth = {"easy": (3, 1), "exam": (4, 2), "hard": (5, 1.5)}[level]
    xs = sorted(chance.sample(range(1, count + 4), count))
    turn, shift = chance.randint(0, xs[-1]), chance.randint(1, 5)
    query = chance.randint(xs[0] + 1, xs[-1] - 1) + (0.5 if level == "hard" else 0)
    return {
        "title": "Locally weighted regression",
        "question": f"Predict y at x = {query} from a line fitted by weighted least squares. A "
        "row's weight is exp(−d²/(2τ²)), where d is its distance from the query, and the bandwidth "
        f"is τ = {bandwidth}. Keep four decimals.",
        "bandwidth": bandwidth,
        "columns": ["x", "y"],
        "data": [[x, (x - turn) ** 2 // 2 + shift + chance.randint(0, 2)] for x in xs],
        "query": query,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return ends_within(answer["predictions"][0], 2) is None


METHOD = Method(
    title="Locally weighted regression",
    keys=(*SCALE_KEYS, X, Y, BANDWIDTH, QUERY),
    read=read,
    solve=solve,
    algorithm=algorithm,
    generator=Generator(draft, suits, can_tie=False),
    shown=(X, Y),
    decimals=4,
    starter="""\
method: local-regression
bandwidth: 1          # τ, in a row's weight exp(−d²/(2τ²))
columns: [x, y]
data: (1, 1), (2, 2), (3, 5), (4, 10)
query: 2.5            # where to predict
""",
)
