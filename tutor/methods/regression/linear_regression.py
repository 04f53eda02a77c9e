"""A line, plane or polynomial with the least squared error: by formula, or by gradient descent."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple, cast

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, QUERY, Key, choice, flag, number, whole
from tutor.problem.limits import LARGEST, MOST_CELLS
from tutor.problem.refusal import Place, Refusal
from tutor.problem.scalars import canonical
from tutor.toolkit.keys import SCALE_KEYS
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.opening import prepare
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, lines
from tutor.working.expressions import Dim, Expr, Known, difference, sqrt, total
from tutor.working.figures import Path, Plot
from tutor.working.formula import Chain, chain, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.numbers import ends_within
from tutor.working.prose import counted, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field
from tutor.working.view import View

from .descent import BATCH, ITERATIONS, RATE, Descent, Link, descend, read_descent, start
from .least_squares import PRODUCT_OF_SUMS, Squares, by_deviations, by_equations
from .model import (
    MOST_WEIGHTS,
    B,
    Model,
    Terms,
    W,
    across,
    at_queries,
    drawn,
    read_model,
    read_rows,
    show_queries,
    weighted_sum,
    with_sums,
)

DEGREE = Key(
    "degree",
    whole(least=1, most=20),
    "Fit powers of each feature up to this one. Default: 1.",
    says="a polynomial of degree #",
)
INTERCEPT = Key(
    "intercept",
    flag(),
    "Whether there is a b. Default: true.",
    ("fit_intercept",),
    says={True: "an intercept", False: "Fit no intercept."},
)
RIDGE = Key(
    "ridge",
    number(least=0),
    "λ: add λ‖w‖² to the sum of squared errors. Default: 0.",
    ("lambda", "λ"),
    says="the ridge penalty $λ‖w‖^2$ with $λ$ = #",
)
PENALISE_INTERCEPT = Key(
    "penalise_intercept",
    flag(),
    "Whether the ridge penalty has λb² too. Default: false.",
    ("penalize_intercept",),
    says={True: "Penalise the intercept too.", False: "Leave the intercept unpenalised."},
)
WORKING = Key(
    "working",
    choice("deviations", "normal", "matrix", aliases={"normal-equations": "normal"}),
    "By deviations from the means (the default for a line), the normal equations, or a matrix.",
    says={
        "deviations": "the deviations from the means",
        "normal": "the normal equations",
        "matrix": "the inverse of the matrix $X^T{X}$",
    },
)
# J is SSE over the first of these. Then come its gradient's factor, and whether that is a sum.
_COSTS = {
    "half-mse": ("2n", 1, False),
    "mse": ("n", 2, False),
    "half-sse": ("2", 1, True),
    "sse": ("", 2, True),
}
COST = Key(
    "cost",
    choice(*_COSTS),
    "What the descent lowers: SSE/2n (half-mse, the default), SSE/n, SSE/2 or SSE.",
    says={
        name: "the cost $J = {Σ(ŷ − y)^2}" + f"/{{{over}}}" * bool(over) + "$"
        for name, (over, *_) in _COSTS.items()
    },
)
_IMPLIED: dict[str, Key[Any]] = {"ridge": RIDGE, "polynomialregression": DEGREE}


class Regression(NamedTuple):
    """The `model` is the start of a `descent`, or else the answer if it `is_given`."""

    space: Space
    model: Model
    is_given: bool
    descent: Descent | None
    cost: str
    ridge: float
    b_is_penalised: bool
    working: str
    place: Place


def read(given: Given) -> Regression:
    if implied := _IMPLIED.get(canonical(given.source.method.text)):
        given.need(implied)
    degree, ridge = given.get(DEGREE, 1), given.get(RIDGE, 0.0)
    space, intercept = read_rows(given, "value", degree), given.get(INTERCEPT, True)
    terms, rows = Terms(space, degree), len(space.data)
    if (count := len(terms.parts)) > MOST_WEIGHTS or count * rows > MOST_CELLS:
        cause = f"that makes {count:,} terms, and the limit is {MOST_WEIGHTS}."
        raise given.refusal(DEGREE, cause, "Use a lower degree, or fewer `features`.")
    largest = (
        max(np.abs(p).max(initial=0) for p in (space.points, space.queries)) if degree > 1 else 0
    )
    if largest > LARGEST ** (1 / degree):
        raise given.refusal(DEGREE, "the powers are too large to work with.", "Use larger units.")
    model, cost = read_model(given, terms, intercept), given.get(COST, "half-mse")
    b_is_penalised = given.get(PENALISE_INTERCEPT, False) and intercept and ridge > 0
    if descent := read_descent(given, model, rows):
        descent = Descent(*descent[:4], *_COSTS[cost][1:], ridge, b_is_penalised)
    is_given = not descent and (W in given or given.get(ITERATIONS) == 0)
    if B in given and not (descent or is_given):
        raise given.unused(B, "`b` is given without `w`.", "Add `w`, or remove `b` to fit both.")
    is_line = count == 1 and intercept and not b_is_penalised
    if given.get(WORKING) == "deviations" and not is_line:
        cause = "the deviations give only a straight line in one feature, with a free intercept."
        raise given.refusal(WORKING, cause, "Remove `working`.")
    working = given.get(WORKING, "deviations" if is_line else "normal")
    working = "" if descent or is_given else working
    if (spare := COST if working else WORKING) in given:
        cause = f"`{spare.name}` is for {'gradient descent' if working else 'a fit by formula'}."
        raise given.unused(spare, cause, "Remove it" + ", or add `rate`" * bool(working) + ".")
    place = given.place(DEGREE if DEGREE in given else DATA)
    return Regression(space, model, is_given, descent, cost, ridge, b_is_penalised, working, place)


def algorithm(problem: Regression) -> list[str]:
    fitting = [
        "Add up the products that the normal equations need.",
        "Write an equation for each unknown.",
        "Solve them for $w$ and $b$.",
    ]
    if problem.descent:
        fitting = [
            "Predict each row with the present $w$ and $b$. The errors give the gradient of $J$.",
            "Move $w$ and $b$ against the gradient, by $η$ times it.",
            "Repeat for each iteration.",
        ]
    elif problem.working == "deviations":
        fitting = [
            "Find the means of $x$ and of $y$.",
            "Add up the products of the deviations, and the squares of those of $x$.",
            "Their ratio is the slope. The line goes through the means, which gives the intercept.",
        ]
    using = ["Put each query into the equation.", "Compare each row's $ŷ$ with its $y$."]
    return fitting * (not problem.is_given) + using


def solve(problem: Regression, sheet: Sheet) -> None:
    space, model, line = problem.space, problem.model, 1 if problem.is_given else 4
    space = prepare(space, sheet) if len(space.data) else show_queries(space, sheet)
    with sheet.step("The model", line=1):
        sheet.show(_model, problem)
    # An entry takes the place of these, if they are worked out.
    sheet.report("w", model.w.tolist())
    sheet.report("b", model.b or 0.0)
    sheet.report("predictions", [])
    if problem.descent:
        model = descend(problem.descent, LINK, model, space, space.data.values, sheet, line=1)
    elif not problem.is_given:
        model = fitted(problem, space, sheet)
    iterations = problem.descent.iterations if problem.descent else 0
    sheet.conclude(lambda _: [model.concluded("ŷ", space, iterations)])
    sheet.show(_picture, space, model)
    if space.own_queries:
        with sheet.step("Predict", line=line):
            entry = at_queries(space, "ŷ") | dict.fromkeys(("key", "answer"), "predictions")
            row, ask = Dim(space.query_rows), "the predicted value"
            found = weighted_sum(sheet, "ŷ", model, space.queries, row, ask=ask, **entry).array
        words = "The prediction at # is #."
        sheet.conclude(each_query, space, lambda n: say(words, space.query(n), found[n]))
    if len(space.data):
        with sheet.step("How well it fits", line=line + 1):
            errors(problem, space, model, sheet)


def fitted(problem: Regression, space: Space, sheet: Sheet) -> Model:
    terms, row = problem.model.terms, Dim(space.rows)
    x, y = terms.at(space.points, row), Known("y", space.data.values, row)
    has_b = problem.model.b is not None
    squares = Squares(terms, x, y, None, has_b, problem.ridge, problem.b_is_penalised)
    if (best := squares.best()) is None:
        unknowns = len(squares.unknowns)
        cause = "a term is constant, or follows (or all but follows) from the others"
        if len(row) < unknowns and not problem.ridge:
            cause = f"{counted(len(row), 'row')} cannot fix {unknowns} unknowns"
        fix = "Add rows, leave out a feature or a power, or raise the penalty `ridge`."
        raise Refusal(f"no single fit is best: {cause}, so XᵀX has no inverse.", fix, problem.place)
    if problem.working == "deviations":
        return by_deviations(squares, sheet, line=1)
    return by_equations(squares, best, sheet, line=1, inverse=problem.working == "matrix")


def outputs(sheet: Sheet, model: Model, points: Floats, row: Dim) -> list[Quantity]:
    ask = "the row's ŷ" if row.implied else "each row's ŷ"
    return [weighted_sum(sheet, "ŷ", model, points, row, key="fitted", ask=ask, few=0)]


LINK = Link("ŷ", outputs, np.asarray, lambda z, y: (z - y) ** 2 / 2)


def errors(problem: Regression, space: Space, model: Model, sheet: Sheet) -> None:
    row, values = Dim(space.rows), space.data.values
    y, n = Known("y", values, row), Known("n", len(row))
    (predicted,) = outputs(sheet, model, space.points, row)
    gaps = difference(y, predicted, 100 * np.abs(values).max())
    r = work(sheet, "r", gaps, key="residuals", ask="each row's residual y − ŷ", few=0)
    deviations = y - Known("ȳ", values[0] + (values - values[0]).mean())
    sheet.show(_residuals, model, space, predicted, r, deviations.value)

    measures: list[Quantity] = []

    def measure(symbol: str, expr: Expr, key: str, ask: str, **entry: Any) -> Quantity:
        measures.append(work(sheet, symbol, expr, key=key, answer=key, ask=ask, few=0, **entry))
        return measures[-1]

    sse = measure("SSE", total(r**2, row), "sse", "the sum of squared errors", stages=[0], least=0)
    optional: dict[str, Any] = {"marks": 0, "if_asked": 1, "least": 0}
    mse = measure("MSE", sse / n, "mse", "the mean squared error", **optional)
    measure("RMSE", sqrt(mse), "rmse", "the root of the mean squared error", **optional)
    if not problem.working:
        measure("J", _cost(problem, model, sse, n), "cost", "the cost J", **optional)
    sst = measure("SST", total(deviations**2, row), "sst", "the total sum of squares", stages=[0])
    share = Mistake("unexplained share", "That is the share left. Take it from 1.", sse / sst)
    if float(sst):
        r2 = measure("R^2", 1 - sse / sst, "r2", "R²", mistakes=[share], rivals=1, stages=[0])
        ending = say("$R^2 = #$", result(float(r2), [1]))
    else:
        sheet.report("r2", None)
        ending = say("$R^2$ is undefined, since $y$ does not vary")
    sheet.show(_measures, measures, (sse, sst))
    sheet.conclude(lambda _: [say("On the data, $SSE = #$ and #.", result(float(sse)), ending)])


def _cost(problem: Regression, model: Model, sse: Expr, n: Known) -> Expr:
    squares = total(Known("w", model.w, model.terms.dim) ** 2, model.terms.dim)
    squares = squares + Known("b", model.b or 0) ** 2 if problem.b_is_penalised else squares
    whole = sse + Known("λ", problem.ridge) * squares if problem.ridge else sse
    costs = {"half-mse": whole / (2 * n), "mse": whole / n, "half-sse": whole / 2, "sse": whole}
    return costs[problem.cost]


def _measures(view: View, measures: list[Quantity], sums: Sequence[Quantity]) -> Iterator[Block]:
    """Each on one line. The terms of the `sums` are in the table."""
    rows = [
        math("# = #", q.entry.rule, result(float(q)))
        if q in sums and not view.full
        else chain(q.entry.rule, *cast("Chain", q.why()).items[1:])
        for q in measures
        if not q.entry.idle
    ]
    yield lines(*rows)


def _model(view: View, problem: Regression) -> Iterator[Block]:
    model, space = problem.model, problem.space
    yield lines(chain(math("ŷ"), model.terms.rule(model.b is not None)))
    yield from model.terms.meanings(space.data.target)
    if problem.is_given:
        yield say("It is given that #.", model.stated())
        return
    penalty = " + λ(‖w‖^2 + b^2)" if problem.b_is_penalised else " + λ‖w‖^2" * bool(problem.ridge)
    aim, over = "Σ(y − ŷ)^2" + penalty, _COSTS[problem.cost][0]
    ridge = say(", with $λ = #$", given(problem.ridge)) if penalty else ""
    if problem.descent:
        aim = f"{{{aim}}}/{{{over}}}" if over else aim
        yield say(f"Lower the cost $J = {aim}$#.<< `cost` chooses another.>>", ridge)
        yield from start(view, problem.descent, model, len(space.data))
    else:
        yield say(f"Make ${aim}$ as small as it can be#.", ridge)


def _residuals(
    view: View, model: Model, space: Space, predicted: Quantity, r: Quantity, deviations: Floats
) -> Iterator[Block]:
    yield from predicted.lines(view, 1)
    lead = [*model.terms.fields(space.points), field(math("y"), space.data.values)]
    lead += [*predicted.fields(), *r.fields(math("r = y − ŷ"))]
    yield with_sums(view, r.dims[0], lead, [("r^2", r.array**2), ("(y − ȳ)^2", deviations**2)])


def _picture(view: View, space: Space, model: Model) -> Iterator[Plot]:
    """y against the one feature or, if there are more, against ŷ."""
    y, target, one = space.data.values, space.data.target or "y", space.points.shape[1] == 1
    essential = one and view.fits(len(y))
    if not (len(y) and (view.plots or essential)):
        return
    x, asked = (points[:, 0] if one else model(points) for points in (space.points, space.queries))
    path = np.c_[across(space), model(across(space))] if one else np.c_[np.sort(x), np.sort(x)]
    layers = [drawn(x, y), drawn(asked, model(space.queries), marker="query", legend="prediction")]
    axes = [model.terms.features[0] if one else "ŷ", target]
    caption = "The data and the fit" if one else f"Each row's {target} against its prediction"
    line = Path(path if one else path[[0, -1]], legend="ŷ")
    yield Plot(caption, axes, [line, *layers[: 1 + bool(len(asked))]], False, essential)


def draft(chance: Random, level: str) -> dict[str, Any]:
    """The residuals are chosen to leave the line or plane tidy."""
    if level == "hard" and chance.random() < 1 / 2:
        return _descent_draft(chance)
    count, features = {"easy": (4, 1), "exam": (5, 1), "hard": (5, 2)}[level]
    columns = [chance.sample(range(1, 10), count)]
    if features == 2:
        columns = [[chance.randint(0, 3) for _ in range(count)] for _ in "12"]
    x = np.transpose(columns if features == 2 else np.sort(columns))
    w = [chance.choice((-2, -1, 2, 3) if features == 2 else (-2, -1, 1, 2, 3)) for _ in columns]
    tries = np.array([[chance.randint(-2, 2) for _ in x] for _ in range(200)])
    exact = np.c_[np.ones(count), x]
    shifts = (
        np.linalg.lstsq(exact, tries.T, rcond=None)[0] * {"easy": 2, "exam": 10, "hard": 2}[level]
    )
    tidy = np.isclose(shifts, shifts.round()).all(axis=0) & tries.any(axis=1)
    y = x @ w + tries[tidy.argmax()]
    y += chance.randint(1, 6) - min(y.min(), 0)
    query = [int(top) + chance.randint(1, 3) for top in x.max(axis=0)]
    shape, where = (
        ("plane", f"(x1, x2) = {tuple(query)}") if features == 2 else ("line", f"x = {query[0]}")
    )
    scored = level == "exam"
    return {
        "title": f"A least-squares {shape}",
        "question": f"Fit a {shape} to these points by least squares, and predict y at {where}."
        + " Find the sum of squared errors and R²." * scored,
        "columns": [*(["x1", "x2"] if features == 2 else "x"), "y"],
        "data": np.c_[x, y].tolist(),
        "query": query,
        "ask": ["w", "b", "predictions", *["sse", "r2"] * scored],
    }


def _descent_draft(chance: Random) -> dict[str, Any]:
    w, b = chance.choice((0.5, 1, -1)), chance.randint(1, 2)
    slope, xs = chance.randint(2, 3), sorted(chance.sample(range(6), 4))
    return {
        "title": "A line by gradient descent",
        "question": f"Start from w = {w} and b = {b} in ŷ = wx + b. Find w and b after 2 "
        "iterations of batch gradient descent, with the learning rate η = 0.1.",
        "columns": ["x", "y"],
        "data": [[x, slope * x + chance.randint(0, 4)] for x in xs],
        "w": w,
        "b": b,
        "rate": 0.1,
        "iterations": 2,
        "cost": "half-mse",
        "ask": ["w", "b"],
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    """A fit by formula comes out in tenths, with no weight of 0 or 1."""
    values = [*answer["w"], answer["b"]]
    is_tidy = "cost" in answer or all(ends_within(value, 1) is not None for value in values)
    return is_tidy and answer["sse"] > 0 and not {0, 1} & set(values)


SLIPS = (
    PRODUCT_OF_SUMS._replace(when=lambda p: p.working in ("normal", "matrix")),
    Slip(
        "penalty left out",
        "That is the fit with no penalty. Add λ.",
        keys={"ridge": "0"},
        when=lambda problem: problem.ridge > 0 and not problem.is_given,
    ),
    Slip(
        "intercept fitted",
        "That is the fit with an intercept. This one goes through the origin.",
        keys={"intercept": "true"},
        when=lambda problem: problem.model.b is None and not problem.is_given,
    ),
    Slip(
        "intercept penalised",
        "That adds λ for b too, as some courses do.",
        keys={"penalise_intercept": "true"},
        when=lambda p: (
            p.ridge > 0 and p.model.b is not None and not (p.b_is_penalised or p.is_given)
        ),
        convention=True,
    ),
    *(
        Slip(
            f"cost taken as {name}",
            f"That is for the cost SSE{'/' * bool(over)}{over}, as some courses have it.",
            keys={"cost": name},
            when=lambda problem: problem.descent is not None,
            convention=True,
        )
        for name, (over, *_) in list(_COSTS.items())[1:]
    ),
)
METHOD = Method(
    title="Linear regression",
    keys=(
        *(*SCALE_KEYS, QUERY, DEGREE, INTERCEPT, RIDGE, PENALISE_INTERCEPT, WORKING),
        *(W, B, RATE, ITERATIONS, BATCH, COST),
    ),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    decimals=4,
    starter="""\
method: linear-regression
columns: [x, y]       # what is predicted comes last
data: (1, 2), (2, 4), (3, 5), (4, 8)
query: 6              # optional: where to predict
# degree: 2           # a parabola
# ridge: 1            # λ, in the penalty λ‖w‖²
# rate: 0.1           # gradient descent, with `iterations`
""",
)
