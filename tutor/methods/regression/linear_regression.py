"""A line, plane or polynomial with the least squared error: by formula, or by gradient descent."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.methods import registry
from tutor.problem.given import Given
from tutor.problem.keys import DATA, QUERY, Key, Kind, choice, flag, number, whole
from tutor.problem.limits import LARGEST
from tutor.problem.nodes import Node, spelled
from tutor.problem.refusal import Place, Refusal
from tutor.problem.scalars import to_number
from tutor.toolkit.keys import SCALE_KEYS
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.opening import prepare
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, lines
from tutor.working.expressions import Dim, Expr, Known, difference, sqrt, total
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.numbers import ends_within
from tutor.working.prose import counted, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field
from tutor.working.view import View

from .descent import BATCH, ITERATIONS, RATE, Descent, Link, Training, read_descent, starting_point
from .least_squares import PRODUCT_OF_SUMS, LeastSquares, by_deviations, by_equations
from .model import (
    Model,
    Terms,
    at_queries,
    dots,
    predictions,
    show_queries,
    weighted_sum,
    with_sums,
    x_range,
)
from .reading import MOST_WEIGHTS, B, W, X, Y, read_model, read_rows


def _flag_or_value(node: Node, name: str) -> bool | float:
    """`intercept` says whether there is a b, but students also give b's value under it."""
    value = to_number(spelled(node))
    return flag().read(node, name) if value is None else value


DEGREE = Key(
    "degree",
    whole(least=1, most=20),
    "Fit powers of each feature up to this one. Default: 1.",
    says="a polynomial of degree #",
)
INTERCEPT = Key(
    "intercept",
    Kind(_flag_or_value, flag().schema),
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
# For each cost: what SSE is divided by, the factor in its gradient, and whether that is a sum.
_COSTS = {
    "half-mse": ("2n", 1, False),
    "mse": ("n", 2, False),
    "half-sse": ("2", 1, True),
    "sse": ("", 2, True),
}


def _divided(squares: str, cost: str) -> str:
    """The cost, as a `math` template."""
    divisor = _COSTS[cost][0]
    return f"{{{squares}}}/{{{divisor}}}" if divisor else squares


COST = Key(
    "cost",
    choice(*_COSTS),
    "What the descent lowers: SSE/2n (half-mse, the default), SSE/n, SSE/2 or SSE.",
    says={name: f"the cost $J = {_divided('Σ(ŷ − y)^2', name)}$" for name in _COSTS},
)


class Regression(NamedTuple):
    """The `model` is the start of a `descent`, or else the answer if it `is_given`.

    Otherwise it is fitted by formula, with this `working`. A fit that fails is refused at `place`.
    """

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
    for name, example in registry.implied(called := given.source.method.text).items():
        key = next(key for key in METHOD.keys if key.name == name)
        if key not in given:
            cause = f"`method: {called}` needs a value for `{name}`."
            raise given.refusal(key, cause, f"Add a line like `{name}: {example}`.")
    degree, ridge, cost = given.get(DEGREE, 1), given.get(RIDGE, 0.0), given.get(COST, "half-mse")
    space, intercept = read_rows(given, "value", degree), _read_intercept(given)
    terms = Terms(space, degree)
    _check_terms(given, space, terms)
    model = read_model(given, terms, intercept)
    b_is_penalised = given.get(PENALISE_INTERCEPT, False) and intercept and ridge > 0
    if descent := read_descent(given, model, len(space.data)):
        _, factor, summed = _COSTS[cost]
        descent = descent._replace(
            factor=factor, summed=summed, ridge=ridge, b_is_penalised=b_is_penalised
        )
    is_given = not descent and (W in given or given.get(ITERATIONS) == 0)
    working = ""
    if not descent and not is_given:
        working = _read_working(given, terms.count == 1 and intercept and not b_is_penalised)
    elif WORKING in given:
        raise given.unused(WORKING, "`working` is for a fit by formula.", "Remove it.")
    place = given.place(DEGREE if DEGREE in given else DATA)
    return Regression(space, model, is_given, descent, cost, ridge, b_is_penalised, working, place)


def _read_intercept(given: Given) -> bool:
    """A 1 passes for `true`, but not where it could be the b that goes with `w`."""
    typed = given.get(INTERCEPT, True)
    could_be_b = typed == 1 and W in given and B not in given
    if not isinstance(typed, bool) and (could_be_b or typed not in (0, 1)):
        cause = "`intercept` says only whether there is one: `true` or `false`."
        raise given.refusal(INTERCEPT, cause, f"For its value, write `b: {typed:.15g}`.")
    return bool(typed)


def _check_terms(given: Given, space: Space, terms: Terms) -> None:
    if terms.count > MOST_WEIGHTS:
        cause = f"that makes {terms.count:,} terms, and the limit is {MOST_WEIGHTS}."
        raise given.refusal(DEGREE, cause, "Use a lower degree, or fewer `features`.")
    if terms.degree > 1:
        largest = np.abs(np.vstack([space.points, space.queries])).max()
        if largest > LARGEST ** (1 / terms.degree):
            cause = "the powers are too large to work with."
            raise given.refusal(DEGREE, cause, "Use larger units.")


def _read_working(given: Given, is_line: bool) -> str:
    """For a fit by formula."""
    if B in given:
        raise given.unused(B, "`b` is given without `w`.", "Add `w`, or remove `b` to fit both.")
    if COST in given:
        raise given.unused(COST, "`cost` is for gradient descent.", "Remove it, or add `rate`.")
    working = given.get(WORKING, "deviations" if is_line else "normal")
    if working == "deviations" and not is_line:
        cause = "the deviations give only a straight line in one feature, with a free intercept."
        raise given.refusal(WORKING, cause, "Remove `working`.")
    return working


def algorithm(problem: Regression) -> list[str]:
    if problem.is_given:
        fitting = []
    elif problem.descent:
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
    else:
        fitting = [
            "Add up the products that the normal equations need.",
            "Write an equation for each unknown.",
            "Solve them for $w$ and $b$.",
        ]
    return [*fitting, "Put each query into the equation.", "Compare each row's $ŷ$ with its $y$."]


def solve(problem: Regression, sheet: Sheet) -> None:
    space, model, line = problem.space, problem.model, 1 if problem.is_given else 4
    if len(space.data):
        space = prepare(space, sheet)
    else:
        show_queries(space, sheet)
    with sheet.step("The model", line=1):
        sheet.show(_model, problem)
    # An entry takes the place of these, if they are worked out.
    sheet.report("w", model.w.tolist())
    sheet.report("b", model.b or 0.0)
    sheet.report("predictions", [])
    if problem.descent:
        model = Training(problem.descent, LINK, space, space.data.values, sheet).run(model)
    elif not problem.is_given:
        model = by_formula(problem, space, sheet)
    iterations = problem.descent.iterations if problem.descent else 0
    sheet.conclude(lambda _: [model.conclusion("ŷ", space, iterations)])
    sheet.show(_picture, space, model)
    if space.own_queries:
        with sheet.step("Predict", line=line):
            entry = {"key": "predictions", "answer": "predictions", "ask": "the predicted value"}
            entry |= at_queries(space, "ŷ")
            found = weighted_sum(sheet, "ŷ", model, space.queries, Dim(space.query_rows), **entry)
        sheet.conclude(predictions, space, found.array)
    if len(space.data):
        with sheet.step("How well it fits", line=line + 1):
            goodness_of_fit(problem, space, model, sheet)


def by_formula(problem: Regression, space: Space, sheet: Sheet) -> Model:
    terms, row = problem.model.terms, Dim(space.rows)
    x, y = terms.at(space.points, row), Known("y", space.data.values, row)
    has_b = problem.model.b is not None
    fit = LeastSquares(terms, x, y, None, has_b, problem.ridge, problem.b_is_penalised)
    if (best := fit.solution()) is None:
        cause = "a term is constant, or follows (or all but follows) from the others"
        if len(row) < len(fit.unknowns) and not problem.ridge:
            cause = f"{counted(len(row), 'row')} cannot fix {len(fit.unknowns)} unknowns"
        fix = "Add rows, leave out a feature or a power, or raise the penalty `ridge`."
        raise Refusal(f"no single fit is best: {cause}, so XᵀX has no inverse.", fix, problem.place)
    if problem.working == "deviations":
        return by_deviations(fit, sheet, line=1)
    return by_equations(fit, best, sheet, line=1, by_inverse=problem.working == "matrix")


def fitted_values(sheet: Sheet, model: Model, points: Floats, row: Dim) -> list[Quantity]:
    ask = "the row's ŷ" if row.implied else "each row's ŷ"
    return [weighted_sum(sheet, "ŷ", model, points, row, key="fitted", ask=ask, few=0)]


LINK = Link(fitted_values, activation=lambda z: z, loss=lambda z, y: (z - y) ** 2 / 2)


def goodness_of_fit(problem: Regression, space: Space, model: Model, sheet: Sheet) -> None:
    row, values = Dim(space.rows), space.data.values
    y, n = Known("y", values, row), Known("n", len(row))
    (predicted,) = fitted_values(sheet, model, space.points, row)
    residual = difference(y, predicted, 100 * np.abs(values).max())
    r = work(sheet, "r", residual, key="residuals", ask="each row's residual y − ŷ", few=0)
    # Measured from the first value, a constant y has no deviation at all.
    deviations = y - Known("ȳ", values[0] + (values - values[0]).mean())
    sheet.show(_residuals, model, space, predicted, r, deviations.value)

    measures: list[Quantity] = []

    def measure(symbol: str, expr: Expr, key: str, ask: str, **entry: Any) -> Quantity:
        measures.append(work(sheet, symbol, expr, key=key, answer=key, ask=ask, few=0, **entry))
        return measures[-1]

    sse = measure("SSE", total(r**2, row), "sse", "the sum of squared errors", stages=[0], least=0)
    if_asked: dict[str, Any] = {"marks": 0, "if_asked": 1, "least": 0}
    mse = measure("MSE", sse / n, "mse", "the mean squared error", **if_asked)
    measure("RMSE", sqrt(mse), "rmse", "the root of the mean squared error", **if_asked)
    if not problem.working:
        measure("J", _cost(problem, model, sse, n), "cost", "the cost J", **if_asked)
    sst = measure("SST", total(deviations**2, row), "sst", "the total sum of squares", stages=[0])
    if float(sst):
        share = Mistake("unexplained share", "That is the share left. Take it from 1.", sse / sst)
        r2 = measure("R^2", 1 - sse / sst, "r2", "R²", mistakes=[share], rivals=1, stages=[0])
        ending = say("$R^2 = #$", result(float(r2), [1]))
    else:
        sheet.report("r2", None)
        ending = say("$R^2$ is undefined, since $y$ does not vary")
    sheet.show(_measures, measures, [sse, sst])
    sheet.conclude(lambda _: [say("On the data, $SSE = #$ and #.", result(float(sse)), ending)])


def _cost(problem: Regression, model: Model, sse: Expr, n: Known) -> Expr:
    squares = total(Known("w", model.w, model.terms.dim) ** 2, model.terms.dim)
    squares = squares + Known("b", model.b or 0) ** 2 if problem.b_is_penalised else squares
    whole = sse + Known("λ", problem.ridge) * squares if problem.ridge else sse
    costs = {"half-mse": whole / (2 * n), "mse": whole / n, "half-sse": whole / 2, "sse": whole}
    return costs[problem.cost]


def _measures(view: View, measures: list[Quantity], sums: list[Quantity]) -> Iterator[Block]:
    """Each on one line. The terms of the `sums` are in the table."""

    def line(measure: Quantity) -> Formula:
        if measure in sums and not view.full:
            return math("# = #", measure.entry.rule, result(float(measure)))
        return measure.in_full()

    yield lines(*(line(measure) for measure in measures if not measure.entry.idle))


def _model(view: View, problem: Regression) -> Iterator[Block]:
    model, space = problem.model, problem.space
    yield lines(model.rule("ŷ"))
    yield from model.terms.meanings(space.data.target)
    if problem.is_given:
        yield say("It is given that #.", model.stated())
        return
    squares, ridge = "Σ(y − ŷ)^2", say("")
    if problem.ridge:
        squares += " + λ(‖w‖^2 + b^2)" if problem.b_is_penalised else " + λ‖w‖^2"
        ridge = say(", with $λ = #$", given(problem.ridge))
    if problem.descent:
        cost = _divided(squares, problem.cost)
        yield say(f"Lower the cost $J = {cost}$#.<< `cost` chooses another.>>", ridge)
        yield starting_point(problem.descent, model, len(space.data))
    else:
        yield say(f"Make ${squares}$ as small as it can be#.", ridge)


def _residuals(
    view: View, model: Model, space: Space, predicted: Quantity, r: Quantity, deviations: Floats
) -> Iterator[Block]:
    yield from predicted.lines(view, 1)
    lead = [*model.terms.fields(space.points), field(math("y"), space.data.values)]
    lead += [*predicted.fields(), *r.fields(math("r = y − ŷ"))]
    yield with_sums(view, r.dims[0], lead, {"r^2": r.array**2, "(y − ȳ)^2": deviations**2})


def _picture(view: View, space: Space, model: Model) -> Iterator[Plot]:
    """y against the one feature or, if there are more, against ŷ."""
    y, target, features = space.data.values, space.data.target or "y", model.terms.features
    essential = len(features) == 1 and view.fits(len(y))
    if not (len(y) and (view.plots or essential)):
        return
    if len(features) == 1:
        caption, across = "The data and the fit", features[0]
        x, asked = space.points[:, 0], space.queries[:, 0]
        line = np.c_[x_range(space), model(x_range(space))]
    else:
        caption, across = f"Each row's {target} against its prediction", "ŷ"
        x, asked = model(space.points), model(space.queries)
        line = np.array([[x.min(), x.min()], [x.max(), x.max()]])
    layers: list[Dots | Path] = [Path(line, legend="ŷ"), dots(x, y)]
    if len(asked):
        layers.append(dots(asked, model(space.queries), marker="query", legend="prediction"))
    yield Plot(caption, [across, target], layers, to_scale=False, essential=essential)


def draft(chance: Random, level: str) -> dict[str, Any]:
    if level == "hard" and chance.random() < 1 / 2:
        return _descent_draft(chance)
    count, is_plane = 4 if level == "easy" else 5, level == "hard"
    x = np.c_[sorted(chance.sample(range(1, 10), count))]
    if is_plane:
        x = np.transpose([[chance.randint(0, 3) for _ in range(count)] for _ in range(2)])
    w = [chance.choice((-2, -1, 2, 3) if is_plane else (-2, -1, 1, 2, 3)) for _ in x.T]
    y = x @ w + _tidy_noise(chance, x, 10 if level == "exam" else 2)
    y += chance.randint(1, 6) - min(y.min(), 0)
    query = [int(top) + chance.randint(1, 3) for top in x.max(axis=0)]
    shape = "plane" if is_plane else "line"
    where = f"(x1, x2) = {tuple(query)}" if is_plane else f"x = {query[0]}"
    question = f"Fit a {shape} to these points by least squares, and predict y at {where}."
    ask = ["w", "b", "predictions"]
    if level == "exam":
        question += " Find the sum of squared errors and R²."
        ask += ["sse", "r2"]
    return {
        "title": f"A least-squares {shape}",
        "question": question,
        "columns": ["x1", "x2", "y"] if is_plane else ["x", "y"],
        "data": np.c_[x, y].tolist(),
        "query": query,
        "ask": ask,
    }


def _tidy_noise(chance: Random, x: Ints, denominator: int) -> Ints:
    """Whole numbers to add to y, which move w and b only by multiples of 1/denominator."""
    tries = np.array([[chance.randint(-2, 2) for _ in x] for _ in range(200)])
    moves = np.linalg.lstsq(np.c_[np.ones(len(x)), x], tries.T, rcond=None)[0] * denominator
    is_tidy = np.isclose(moves, moves.round()).all(axis=0) & tries.any(axis=1)
    return np.asarray(tries[is_tidy.argmax()])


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
            f"That is for the cost {formula}, as some courses have it.",
            keys={"cost": name},
            when=lambda problem: problem.descent is not None,
            convention=True,
        )
        for name, formula in (("mse", "SSE/n"), ("half-sse", "SSE/2"), ("sse", "SSE"))
    ),
)
METHOD = Method(
    title="Linear regression",
    keys=(
        *(*SCALE_KEYS, X, Y, QUERY, DEGREE, INTERCEPT, RIDGE, PENALISE_INTERCEPT, WORKING),
        *(W, B, RATE, ITERATIONS, BATCH, COST),
    ),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    shown=(X, Y),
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
