"""The probability of a class as the sigmoid of w·x + b, from given weights or by descent."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.cells import label_key
from tutor.problem.given import Given
from tutor.problem.keys import DATA, NEGATIVE, POSITIVE, QUERY, Key, choice, number
from tutor.toolkit.evaluation.holdout import (
    FOLDS,
    HOLDOUT_KEYS,
    POSITIVE_CLASS,
    TEST,
    Holdout,
    other_class,
    read_holdout,
    read_positive,
)
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, predictions, scoring_lines
from tutor.toolkit.keys import SCALE_KEYS
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.plots import by_class, query_dots
from tutor.toolkit.queries import each_query
from tutor.toolkit.random_points import scattered
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, lines
from tutor.working.entries import Axis
from tutor.working.expressions import At, Dim, Either, Known, exp, ln, log2, mean
from tutor.working.figures import Contour, Dots, Path, Plot
from tutor.working.formula import Formula, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import at_most, equal, tie
from tutor.working.view import View

from .descent import BATCH, ITERATIONS, RATE, Descent, Link, Training, read_descent, starting_point
from .model import (
    CURVE_POINTS,
    Model,
    Terms,
    at_queries,
    dots,
    show_queries,
    weighted_sum,
    with_sums,
    x_range,
)
from .reading import B, W, read_model, read_rows

MOST_FOLDS = 200
THRESHOLD = Key(
    "threshold",
    number(above=0, most=1),
    "The least probability that counts as positive. Default: 0.5.",
    ("cutoff",),
    says="the threshold #",
)
GRADIENT = Key(
    "gradient",
    choice("mean", "sum"),
    "Whether the rows' gradients are averaged (mean, the default) or added (sum).",
    says={"mean": "the mean of the rows' gradients", "sum": "the sum of the rows' gradients"},
)
_FAILURES = ("fail", "failed", "reject", "rejected")


class Logistic(NamedTuple):
    """The `model` is the start of the `descent`, if there is one."""

    space: Space
    model: Model
    descent: Descent | None
    positive: int
    threshold: float
    holdout: Holdout | None


def read(given: Given) -> Logistic:
    space = read_rows(given, "class")
    if len(classes := space.data.classes) > 2:
        cause = f"there are {len(classes):,} classes, and logistic regression takes two."
        raise given.refusal(DATA, cause, "Check that `target` names the column of classes.")
    classes = _two_classes(classes, given.get(POSITIVE_CLASS))
    space = space._replace(data=replace(space.data, classes=classes))
    model, rows = read_model(given, Terms(space)), len(space.data)
    if not rows and (TEST in given or FOLDS in given):
        raise given.refusal(DATA, "there are no rows to test on.", "Add `data`.")
    holdout = read_holdout(given, space.data, MOST_FOLDS, one_class=True)
    runs = 1 + len(holdout.turns) if holdout and holdout.in_turn else 1
    if descent := read_descent(given, model, rows, runs):
        descent = descent._replace(summed=given.get(GRADIENT) == "sum")
    elif W not in given and given.get(ITERATIONS) != 0:
        fix = "To train, add `rate` and `iterations`. Or give the weights as `w` and `b`."
        raise given.refusal(RATE, "no formula gives logistic regression's weights.", fix)
    positive = read_positive(given, classes) or 0
    if W in given and POSITIVE_CLASS not in given and label_key(classes[positive]) in _FAILURES:
        # Given weights are for passing, whichever class the table happens to start with.
        positive = 1 - positive
    return Logistic(space, model, descent, positive, given.get(THRESHOLD, 0.5), holdout)


def _two_classes(classes: list[str], positive: str | None) -> list[str]:
    """The two classes, where the rows show only one, or there are no rows."""
    if len(classes) == 2:
        return classes
    first = classes[0] if classes else positive or "1"
    if positive and label_key(positive) != label_key(first):
        return [first, positive]
    return [first, other_class(first)]


def algorithm(problem: Logistic) -> list[str]:
    steps = []
    if problem.descent:
        steps += [
            "Find each row's $p$ with the present $w$ and $b$. The errors $p − y$ give the "
            "gradient.",
            "Move $w$ and $b$ against the gradient, by $η$ times it.",
            "Repeat for each iteration.",
        ]
    if len(problem.space.data):
        steps.append("The loss is the mean of the rows' cross-entropies.")
    return [
        *steps,
        "For a query, find $z = w·x + b$, and its sigmoid $p$.",
        "The query is positive if $p$ reaches the threshold.",
        *scoring_lines(problem.holdout),
    ]


def solve(problem: Logistic, sheet: Sheet) -> None:
    if not problem.descent:
        sheet.report("w", problem.model.w.tolist())
        sheet.report("b", problem.model.b)
    if len(problem.space.data):
        line = len(algorithm(problem))
        evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line)
    else:
        show_queries(problem.space, sheet)
        classify(problem, problem.space, sheet)


def classify(problem: Logistic, space: Space, sheet: Sheet) -> Ints:
    model, y = problem.model, (space.data.labels == problem.positive).astype(float)
    space, iterations, line = space._replace(rows=Axis(space.data.names)), 0, 1
    with sheet.step("The model", line=1):
        sheet.show(_model, problem, space)
    if problem.descent:
        model = Training(problem.descent, LINK, space, y, sheet).run(model)
        iterations, line = problem.descent.iterations, 4
    sheet.conclude(lambda _: [model.conclusion("z", space, iterations)])
    is_one_turn = space.held_out and problem.holdout and problem.holdout.in_turn
    if len(y) and not is_one_turn:
        with sheet.step("The loss", line=line):
            found = loss(model, space, y, sheet, "final" if problem.descent else "row")
            sheet.show(_picture, problem, space, model)
        sheet.conclude(lambda _: [say("The loss is #.", found)])
        if not problem.descent:
            sheet.conclude(_other_way_round, problem, space, y)
    if len(space.queries):
        return predict(problem, space, model, sheet, line + 1 if len(y) else line)
    sheet.report("probabilities", [])
    sheet.report("predictions", [])
    return np.empty(0, np.intp)


def predict(problem: Logistic, space: Space, model: Model, sheet: Sheet, line: int) -> Ints:
    row = Dim(space.query_rows)
    whose = "the query's" if len(row) == 1 else "each query's"
    with sheet.step("The probability", line=line):
        named = at_queries(space, "z")
        z = weighted_sum(sheet, "z", model, space.queries, row, ask=f"{whose} z", **named)
        p = probability(
            sheet,
            z,
            key="probabilities",
            answer="probabilities",
            ask=f"{whose} probability p",
            predict="What is the probability?" if len(row) == 1 else "",
            rivals=problem.threshold,
            **at_queries(space, "p"),
        )
        if space.held_out:
            sheet.report("probabilities", p.array[: space.own_queries].tolist())
    with sheet.step("The class", line=line + 1):
        predicted = decide(problem, space, z, p, sheet)
        if not len(space.data):
            sheet.show(_picture, problem, space, model)

    def verdict(n: int) -> Text:
        chance, name = result(p.array[n], [problem.threshold, 1]), class_name(space, predicted[n])
        return say("# has $p = #$, so it belongs to class #.", space.query(n), chance, name)

    sheet.conclude(each_query, space, verdict)
    return predicted


def probability(sheet: Sheet, z: Quantity, **entry: Any) -> Quantity:
    # As one number, so that the arithmetic has exp(2) and not exp(−(−2)).
    minus_z = Known("−z", 0 - z.array, *z.dims)
    p = 1 / (1 + exp(minus_z))
    mistakes = [
        Mistake("no sigmoid", "That is z. Put it through the sigmoid.", z),
        Mistake("minus sign lost", "That is 1 − p. The sigmoid has exp(−z).", 1 - p),
    ]
    return work(sheet, "p", p, mistakes=mistakes, stages=[0], least=0, **entry)


def row_outputs(
    sheet: Sheet, model: Model, points: Floats, row: Dim, prefix: str = "row"
) -> list[Quantity]:
    """z and p for the training rows. Their keys start with the `prefix`."""
    whose = "the row's" if len(row) == 1 else "each row's"
    z = weighted_sum(sheet, "z", model, points, row, key=f"{prefix} z", ask=f"{whose} z", few=0)
    return [z, probability(sheet, z, key=f"{prefix} p", ask=f"{whose} probability p", few=0)]


def sigmoid(z: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-z)))


def cross_entropy(z: Floats, y: Floats) -> Floats:
    return np.asarray(np.logaddexp(0, (1 - 2 * y) * z))


LINK = Link(row_outputs, sigmoid, cross_entropy)


def loss(model: Model, space: Space, targets: Floats, sheet: Sheet, prefix: str) -> float:
    row = Dim(space.rows)
    z, p = row_outputs(sheet, model, space.points, row, prefix)
    y = Known("y", targets, row)
    own = Either(y, p, 1 - p)  # the probability of the row's own class

    def in_z(at: At) -> Formula:
        return math("ln(1 + exp(#))", (1 - 2 * y.cell(at)) * z.cell(at))

    # Near 0 or 1, p has too few digits for its logarithm, which comes from z.
    from_z = Known("", cross_entropy(z.array, targets), row, shown=in_z)
    mistakes = [
        Mistake("class ignored", "That is −ln(p). Where y = 0, it is −ln(1 − p).", -ln(p)),
        Mistake("logarithm to base 2", "That is in bits. Use the natural logarithm.", -log2(own)),
        Mistake("logarithm to base 10", "That is log₁₀. Use ln.", -ln(own) / np.log(10)),
    ]
    losses = work(
        sheet,
        "L",
        Either(Known("", np.abs(z.array) < 5, row), -ln(own), from_z),
        key="losses",
        ask="each row's cross-entropy",
        rule=math("L = −y·ln(p) − (1 − y)·ln(1 − p)"),
        mistakes=mistakes,
        stages=(0,),
        least=0,
        few=0,
    )
    sheet.show(_losses, model, space, y, z, p, losses)
    ask = "the mean cross-entropy"
    return float(
        work(sheet, "loss", mean(losses, row), key="loss", answer="loss", ask=ask, least=0)
    )


def decide(problem: Logistic, space: Space, z: Quantity, p: Quantity, sheet: Sheet) -> Ints:
    positive, threshold = problem.positive, problem.threshold
    yes, no = class_name(space, positive), class_name(space, 1 - positive)
    labels = np.where(at_most(threshold, p.array), positive, 1 - positive)
    is_tied = equal(p.array, threshold)

    def why(n: int) -> Text:
        sign, chance = "≥" if labels[n] == positive else "<", result(p.array[n], [threshold])
        words = f"$p = # {sign} #$, so it is #."
        return say(words, chance, given(threshold), class_name(space, labels[n]))

    rule = say("The class is # if $p ≥ #$, and otherwise #.", yes, given(threshold), no)
    entry = predictions(space, labels, is_tied, key="predictions", predict="", rule=rule, why=why)
    found = sheet.record(entry)
    fields = [field("Point", space.query), *z.fields(), *p.fields(rivals=[threshold])]
    fields.append(field("Class", lambda n: class_name(space, found[n]), reveals=True))
    sheet.show(lambda view: [rule, table(view, len(found), *fields)])
    what = "# has $p = #$, which is the threshold"
    choice = say("It is taken as #, the positive class", yes)
    rows = np.flatnonzero(is_tied).tolist()
    sheet.announce(tie(say(what, space.query(n), given(threshold)), choice, [no]) for n in rows)
    return found


def _model(view: View, problem: Logistic, space: Space) -> Iterator[Block]:
    model, rows = problem.model, len(space.data)
    yes, no = class_name(space, problem.positive), class_name(space, 1 - problem.positive)
    yield lines(model.rule("z"), math("p = 1/{1 + exp(−z)}"))
    coding = say(" That class has $y = 1$, and class # has $y = 0$.", no)
    is_plain = not rows or (yes.text, no.text) == ("1", "0")
    words = "$p$ is the probability of class #<< (`positive_class` chooses)>>.#"
    yield say(words, yes, "" if is_plain else coding)
    yield from model.terms.meanings()
    if not problem.descent:
        yield say("It is given that #.", model.stated())
        return
    how = "sum" if problem.descent.summed else "mean"
    yield say(f"Lower $J$, the {how} of the rows' cross-entropies<< (`gradient` chooses)>>.")
    yield starting_point(problem.descent, model, rows)


def _other_way_round(view: View, problem: Logistic, space: Space, y: Floats) -> Iterator[Text]:
    """Given weights do not say which class they are for, but the rows can."""
    wrong = int((problem.model(space.points) * (2 * y - 1) < 0).sum())
    if 2 * wrong > len(y) > 1:
        yes, no = (class_name(space, n) for n in (problem.positive, 1 - problem.positive))
        words = "Here $p$ is for class #, and # of the # rows are on the wrong side."
        words += "<< If $p$ is for class #, name that as `positive_class`.>>"
        yield say(words, yes, wrong, len(y), no)


def _losses(
    view: View, model: Model, space: Space, y: Known, z: Quantity, p: Quantity, losses: Quantity
) -> Iterator[Block]:
    yield from z.lines(view, few=1, rule=False)
    yield from p.lines(view, few=1, rule=False)
    yield from losses.lines(view)
    lead = [*model.terms.fields(space.points), field(math("y"), y.array), *z.fields()]
    yield with_sums(view, y.dims[0], [*lead, *p.fields(rivals=[1])], {"L": losses.array})


def _picture(view: View, problem: Logistic, space: Space, model: Model) -> Iterator[Plot]:
    """The boundary among two features. Otherwise the sigmoid, over the only feature or over z."""
    if not view.plots:
        return
    names, labels, asked = model.terms.features, space.data.labels, space.queries
    if len(names) == 2 and len(labels):
        edge = Contour(lambda points: sigmoid(model(points)), problem.threshold, legend="boundary")
        yield Plot("The boundary", names, [edge, *by_class(space), *query_dots(asked)])
        return
    if len(names) == 1 and len(labels):
        across, x, queries = names[0], space.points[:, 0], asked[:, 0]
        curve = np.c_[x_range(space), sigmoid(model(x_range(space)))]
    else:
        across, x, queries = "z", model(space.points), model(asked)
        z = np.linspace(-1, 1, CURVE_POINTS) * np.abs(np.r_[x, queries, 4]).max()
        curve = np.c_[z, sigmoid(z)]
    layers: list[Dots | Path] = [Path(curve, legend="p")]
    y = (labels == problem.positive).astype(float)
    for n in np.unique(labels).tolist():
        name = class_name(space, n).text
        layers.append(dots(x[labels == n], y[labels == n], tint=n, legend=name))
    if len(asked):
        layers.append(dots(queries, sigmoid(model(asked)), marker="query", legend="query"))
    yield Plot("The sigmoid", [across, "p"], layers, to_scale=False)


def draft(chance: Random, level: str) -> dict[str, Any]:
    count = {"easy": 2, "exam": 3, "hard": 4}[level]
    w = [chance.choice((-1, 1)) * n / 10 for n in chance.sample(range(2, 9), 2)]
    b, (*points, query) = chance.choice((-1, -0.5, 0.5, 1)), scattered(chance, count + 1, 2, most=4)
    keys: dict[str, Any] = {"title": "Logistic regression", "w": w, "b": b}
    if level == "easy":
        words = f"A logistic regression has w = {tuple(w)} and b = {b}. Find the probability of "
        words += f"class 1, and the predicted class, at {tuple(points[0])} and at {tuple(query)}."
        return keys | {"question": words, "query": [points[0], query]}
    rate = chance.choice((0.2, 0.5))
    wanted, ask = "the new w and b", ["w", "b"]
    if level == "hard":
        wanted, ask = f"{wanted} and the loss", [*ask, "loss"]
    classes = chance.sample([0, 1, 1, 0][:count], count)
    return keys | {
        "question": f"Start from w = {tuple(w)} and b = {b}. Do one iteration of batch gradient "
        f"descent with the learning rate η = {rate}, using the mean of the rows' gradients. Give "
        f"{wanted}. Then find the probability of class 1 at "
        f"{tuple(query)}, and classify it.",
        "columns": ["x1", "x2", "y"],
        "data": [[*point, label] for point, label in zip(points, classes)],
        "rate": rate,
        "gradient": "mean",
        "query": query,
        "ask": [*ask, "probabilities", "predictions"],
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    """No probability is so near 0, ½ or 1 that rounding would hide a mistake."""
    return all(0.05 < abs(p - 0.5) < 0.45 for p in answer["probabilities"])


SUMMED = Slip(
    "gradients added",
    "That adds the rows' gradients where tutor takes their mean, as some courses do.",
    keys={"gradient": "sum"},
    when=lambda problem: problem.descent is not None,
    convention=True,
)
METHOD = Method(
    title="Logistic regression",
    keys=(
        *SCALE_KEYS,
        POSITIVE,
        NEGATIVE,
        W,
        Key(B.name, B.kind, B.help, (*B.aliases, "intercept"), B.says),
        QUERY,
        THRESHOLD,
        RATE,
        ITERATIONS,
        BATCH,
        GRADIENT,
        *HOLDOUT_KEYS,
    ),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(SUMMED, *WHEN_TESTED),
    generator=Generator(draft, suits, can_tie=False),
    decimals=4,
    starter="""\
method: logistic-regression
columns: [x1, x2, y]  # the class comes last
data: (1, 2, 0), (2, 1, 0), (3, 3, 1), (4, 2, 1)
w: [0, 0]             # where to start, with b
rate: 0.5             # leave it out to use w and b as they are
iterations: 1
query: [3, 1]         # optional: the point to classify
""",
)
