"""The probability of a class as the sigmoid of w·x + b, from given weights or by descent."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, NEGATIVE, POSITIVE, QUERY, Key, choice, number
from tutor.problem.scalars import fold, to_number
from tutor.toolkit.evaluation.holdout import (
    FOLDS,
    HOLDOUT_KEYS,
    POSITIVE_CLASS,
    TEST,
    Holdout,
    read_holdout,
    read_positive,
)
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines
from tutor.toolkit.keys import SCALE_KEYS
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.plots import by_class, query_dots
from tutor.toolkit.queries import each_query
from tutor.toolkit.random_points import scattered
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, lines
from tutor.working.entries import Axis, Labels
from tutor.working.expressions import Dim, Either, Known, exp, ln, log2, mean
from tutor.working.figures import Contour, Path, Plot
from tutor.working.formula import chain, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import at_most, equal, tie
from tutor.working.view import View

from .descent import BATCH, ITERATIONS, RATE, Descent, Link, descend, read_descent, start
from .model import (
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
_PAIRS = [
    ("1", "0"),
    ("+1", "-1"),
    ("+", "-"),
    ("yes", "no"),
    ("true", "false"),
    ("positive", "negative"),
]
_OPPOSITES = dict(_PAIRS) | {b: a for a, b in _PAIRS}


_SETBACKS = ("fail", "failed", "reject", "rejected")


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
    classes = _both(classes, given.get(POSITIVE_CLASS))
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
    if W in given and POSITIVE_CLASS not in given and _plain(classes[positive]) in _SETBACKS:
        # Given weights are for passing, whichever class the table happens to start with.
        positive = 1 - positive
    return Logistic(space, model, descent, positive, given.get(THRESHOLD, 0.5), holdout)


def _both(classes: list[str], positive: str | None) -> list[str]:
    """The two classes, where the rows show only one, or there are no rows."""
    if len(classes) == 2:
        return classes
    first = classes[0] if classes else positive or "1"
    if positive and _plain(positive) != _plain(first):
        return [first, positive]
    other = _OPPOSITES.get(fold(first), f"not {first}")
    return [first, other.capitalize() if first.istitle() and " " not in other else other]


def _plain(name: str) -> float | str:
    return fold(name) if (value := to_number(name)) is None else value


def algorithm(problem: Logistic) -> list[str]:
    training = [
        "Find each row's $p$ with the present $w$ and $b$. The errors $p − y$ give the gradient.",
        "Move $w$ and $b$ against the gradient, by $η$ times it.",
        "Repeat for each iteration.",
    ]
    return [
        *training * bool(problem.descent),
        *["The loss is the mean of the rows' cross-entropies."] * bool(len(problem.space.data)),
        "For a query, find $z = w·x + b$, and its sigmoid $p$.",
        "The query is positive if $p$ reaches the threshold.",
        *scoring_lines(problem.holdout),
    ]


def solve(problem: Logistic, sheet: Sheet) -> None:
    # An entry takes the place of these, if they are worked out.
    if not problem.descent:
        sheet.report("w", problem.model.w.tolist())
        sheet.report("b", problem.model.b)
    if len(problem.space.data):
        line = len(algorithm(problem))
        evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line)
    else:
        classify(problem, show_queries(problem.space, sheet), sheet)


def classify(problem: Logistic, space: Space, sheet: Sheet) -> Ints:
    model, y = problem.model, (space.data.labels == problem.positive) * 1.0
    space = space._replace(rows=Axis(space.data.names))
    line = 1 + 3 * bool(problem.descent)
    with sheet.step("The model", line=1):
        sheet.show(_model, problem, space)
    if problem.descent:
        model = descend(problem.descent, LINK, model, space, y, sheet, line=1)
    iterations = problem.descent.iterations if problem.descent else 0
    sheet.conclude(lambda _: [model.concluded("z", space, iterations)])
    if len(y) and not (space.held_out and problem.holdout and problem.holdout.in_turn):
        with sheet.step("The loss", line=line):
            found = loss(model, space, y, sheet, "final" if problem.descent else "row")
            sheet.show(_picture, problem, space, model)
        sheet.conclude(lambda _: [say("The loss is #.", found)])
        if not problem.descent:
            sheet.conclude(_other_way_round, problem, space, y)
    line += bool(len(y))
    if not len(space.queries):
        sheet.report("probabilities", [])
        sheet.report("predictions", [])
        return np.empty(0, np.intp)
    with sheet.step("The probability", line=line):
        z, p = probabilities(
            sheet, model, space.queries, Dim(space.query_rows), space, problem.threshold
        )
        if space.held_out:
            sheet.report("probabilities", p.array[: space.own_queries].tolist())
    with sheet.step("The class", line=line + 1):
        predicted = decide(problem, space, z, p, sheet)
        if not len(y):
            sheet.show(_picture, problem, space, model)
    words = "# has $p = #$, so it belongs to class #."

    def verdict(n: int) -> Text:
        chance = result(p.array[n], [problem.threshold, 1])
        return say(words, space.query(n), chance, class_name(space, predicted[n]))

    sheet.conclude(each_query, space, verdict)
    return predicted


def sigmoid(z: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-z)))


def probabilities(
    sheet: Sheet,
    model: Model,
    points: Floats,
    row: Dim,
    asked: Space | None = None,
    threshold: float = 1,
    filed: str = "row",
) -> list[Quantity]:
    """z and p for the training rows, or else for the queries that are `asked`."""
    whose = "each query's" if asked else "each row's"
    whose = whose.replace("each", "the") if len(row) == 1 else whose
    z_entry: dict[str, Any] = {"key": f"{filed} z", "few": 0}
    p_entry: dict[str, Any] = {"key": f"{filed} p", "few": 0}
    if asked:
        z_entry = at_queries(asked, "z")
        p_entry = at_queries(asked, "p") | {"key": "probabilities", "answer": "probabilities"}
        p_entry |= {"predict": "What is the probability?" * (len(row) == 1), "rivals": threshold}
    z = weighted_sum(sheet, "z", model, points, row, ask=f"{whose} z", **z_entry)
    output = 1 / (1 + exp(Known("−z", 0 - z.array, row)))
    mistakes = [
        Mistake("no sigmoid", "That is z. Put it through the sigmoid.", z),
        Mistake("minus sign lost", "That is 1 − p. The sigmoid has exp(−z).", 1 - output),
    ]
    ask = f"{whose} probability p"
    p = work(sheet, "p", output, ask=ask, mistakes=mistakes, stages=(0,), least=0, **p_entry)
    return [z, p]


LINK = Link("p", probabilities, sigmoid, lambda z, y: np.logaddexp(0, (1 - 2 * y) * z))


def loss(model: Model, space: Space, targets: Floats, sheet: Sheet, filed: str) -> float:
    row = Dim(space.rows)
    z, p = probabilities(sheet, model, space.points, row, filed=filed)
    y = Known("y", targets, row)
    own, against = Either(y, p, 1 - p), (1 - 2 * targets) * z.array
    # Near 0 or 1, p has too few digits for its logarithm, which comes from z.
    far = Known(
        "",
        LINK.cost(z.array, targets),
        row,
        shown=lambda at: math("ln(1 + exp(#))", against[at[row]]),
    )
    mistakes = [
        Mistake("class ignored", "That is −ln(p). Where y = 0, it is −ln(1 − p).", -ln(p)),
        Mistake("logarithm to base 2", "That is in bits. Use the natural logarithm.", -log2(own)),
        Mistake("logarithm to base 10", "That is log₁₀. Use ln.", -ln(own) / np.log(10)),
    ]
    losses = work(
        sheet,
        "L",
        Either(Known("", np.abs(against) < 5, row), -ln(own), far),
        key="losses",
        ask="each row's cross-entropy",
        rule=math("L = −y·ln(p) − (1 − y)·ln(1 − p)"),
        mistakes=mistakes,
        stages=(0,),
        least=0,
        few=0,
    )
    sheet.show(_losses, model, space, y, z, p, losses)
    entry: dict[str, Any] = {"answer": "loss", "ask": "the mean cross-entropy", "least": 0}
    return float(work(sheet, "loss", mean(losses, row), key="loss", **entry))


def decide(problem: Logistic, space: Space, z: Quantity, p: Quantity, sheet: Sheet) -> Ints:
    positive, threshold = problem.positive, problem.threshold
    yes, no = class_name(space, positive), class_name(space, 1 - positive)
    labels = np.where(at_most(threshold, p.array), positive, 1 - positive)
    level = equal(p.array, threshold)

    def why(n: int) -> Text:
        words = "$p = # ≥ #$, so it is #." if labels[n] == positive else "$p = # < #$, so it is #."
        return say(
            words, result(p.array[n], [threshold]), given(threshold), class_name(space, labels[n])
        )

    rule = say("The class is # if $p ≥ #$, and otherwise #.", yes, given(threshold), no)
    entry = Labels(
        key="predictions",
        answer="predictions",
        value=labels,
        rows=space.query_rows,
        among=Axis(space.data.classes),
        tied=(labels[:, None] == np.arange(2)) | level[:, None],
        ask="the predicted class",
        rule=rule,
        why=why,
    )
    found = sheet.record(entry)
    fields = [field("Point", space.query), *z.fields(), *p.fields(rivals=[threshold])]
    fields.append(field("Class", lambda n: class_name(space, found[n]), reveals=True))
    sheet.show(lambda view: [rule, table(view, len(found), *fields)])
    what, choice = (
        "# has $p = #$, which is the threshold",
        say("It is taken as #, the positive class", yes),
    )
    rows = np.flatnonzero(level).tolist()
    sheet.announce(tie(say(what, space.query(n), given(threshold)), choice, [no]) for n in rows)
    return found


def _model(view: View, problem: Logistic, space: Space) -> Iterator[Block]:
    model, rows = problem.model, len(space.data)
    yes, no = class_name(space, problem.positive), class_name(space, 1 - problem.positive)
    yield lines(chain(math("z"), model.terms.rule(True)), math("p = 1/{1 + exp(−z)}"))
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
    yield from start(view, problem.descent, model, rows)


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
    for quantity, few in ((z, 1), (p, 1), (losses, 2)):
        yield from quantity.lines(view, few, rule=quantity is losses)
    lead = [*model.terms.fields(space.points), field(math("y"), y.array), *z.fields()]
    yield with_sums(view, y.dims[0], [*lead, *p.fields(rivals=[1])], [("L", losses)])


def _picture(view: View, problem: Logistic, space: Space, model: Model) -> Iterator[Plot]:
    """The boundary among two features. Otherwise the sigmoid, over the only feature or over z."""
    if not view.plots:
        return
    names, labels, asked = model.terms.features, space.data.labels, space.queries
    if len(names) == 2 and len(labels):
        edge = Contour(lambda points: sigmoid(model(points)), problem.threshold, legend="boundary")
        yield Plot("The boundary", names, [edge, *by_class(space), *query_dots(asked)])
        return
    by_x = len(names) == 1 and len(labels)
    x, q = (points[:, 0] if by_x else model(points) for points in (space.points, asked))
    along = across(space) if by_x else np.linspace(-1, 1, 81) * np.abs(np.r_[x, q, 4]).max()
    layers: list[Any] = [Path(np.c_[along, sigmoid(model(along) if by_x else along)], legend="p")]
    for n in np.unique(labels).tolist():
        own, name = x[labels == n], class_name(space, n).text
        layers.append(drawn(own, 0 * own + (n == problem.positive), tint=n, legend=name))
    layers += [drawn(q, sigmoid(model(asked)), marker="query", legend="query")] * bool(len(q))
    yield Plot("The sigmoid", [names[0] if by_x else "z", "p"], layers, False)


def draft(chance: Random, level: str) -> dict[str, Any]:
    count = {"easy": 2, "exam": 3, "hard": 4}[level]
    w = [chance.choice((-1, 1)) * n / 10 for n in chance.sample(range(2, 9), 2)]
    b, (*points, query) = chance.choice((-1, -0.5, 0.5, 1)), scattered(chance, count + 1, 2, most=4)
    keys: dict[str, Any] = {"title": "Logistic regression", "w": w, "b": b}
    if level == "easy":
        words = f"A logistic regression has w = {tuple(w)} and b = {b}. Find the probability of "
        words += f"class 1, and the predicted class, at {tuple(points[0])} and at {tuple(query)}."
        return keys | {"question": words, "query": [points[0], query]}
    rate, hard = chance.choice((0.2, 0.5)), level == "hard"
    classes = chance.sample([0, 1, 1, 0][:count], count)
    return keys | {
        "question": f"Start from w = {tuple(w)} and b = {b}. Do one iteration of batch gradient "
        f"descent with the learning rate η = {rate}, using the mean of the rows' gradients. Give "
        f"the new w and b{' and the loss' * hard}. Then find the probability of class 1 at "
        f"{tuple(query)}, and classify it.",
        "columns": ["x1", "x2", "y"],
        "data": [[*point, label] for point, label in zip(points, classes)],
        "rate": rate,
        "gradient": "mean",
        "query": query,
        "ask": ["w", "b", *["loss"] * hard, "probabilities", "predictions"],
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
