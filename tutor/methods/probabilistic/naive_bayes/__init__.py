"""Naive Bayes: a class's score is its prior times each attribute's likelihood.

c is a class, and x is the query's value of one attribute.
"""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, QUERY, TEXT, Key, choice, number
from tutor.problem.refusal import Place, Refusal, quoted
from tutor.toolkit import attributes
from tutor.toolkit.evaluation.holdout import HOLDOUT_KEYS, TEST, Holdout, read_task
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines
from tutor.toolkit.keys import one_of
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.probability import FEW, Likelihood, as_stated, likeliest, posteriors, scores
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.expressions import (
    PI,
    Dim,
    Either,
    Expr,
    Known,
    TotalBy,
    exp,
    ln,
    product,
    sqrt,
    total,
)
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, given, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.view import View

from ..stated import PRIORS
from .queries import read_rows
from .tables import LIKELIHOODS, Stated, Tables, read_tables, tables_shown

_ADDED = number(least=0, words={"laplace": 1, "true": 1, "yes": 1, "false": 0, "none": 0})
SMOOTHING = Key(
    "smoothing",
    _ADDED,
    "Added to each count. Default: 0.",
    ("laplace", "alpha"),
    says="Laplace smoothing of #",
)
M = Key(
    "m",
    number(least=0),
    "The equivalent sample size of an m-estimate, with a uniform prior.",
    says="the m-estimate with $m$ = #",
)
PRIOR_SMOOTHING = Key(
    "prior_smoothing",
    _ADDED,
    "Added to each class's count, for the priors. Default: 0.",
    says="For the priors, add # to each class's count.",
)
DEVIATION = Key(
    "deviation",
    choice("sample", "population"),
    "Divide σ² by n − 1 (sample), or n.",
    says={"sample": "the sample variance", "population": "the population variance"},
)
_ADVICE = "Try Laplace smoothing<< (`smoothing: 1`)>>."
_COUNTING = (*attributes.ATTRIBUTE_KEYS, TEXT, SMOOTHING, M, PRIOR_SMOOTHING, DEVIATION)
_NOT_SMOOTHED = "not smoothed", "That is the share before smoothing."
_PRIORS: dict[str, Any] = {"name": "P(#)", "key": "priors", "ask": "the prior of each class"}
_LIKELIHOODS: dict[str, Any] = {
    "name": "P(# | #)",
    "key": "likelihoods",
    "ask": "the likelihood of each value in each class",
    "least": 0,
    "few": 2 * FEW,
}


class NaiveBayes(NamedTuple):
    """`values` is how many each column of categories has. `place` is where the rows are chosen."""

    space: Space
    holdout: Holdout | None
    values: dict[int, int]
    place: Place
    smoothing: float = 0.0
    m: float = 0.0
    prior_smoothing: float = 0.0
    sample: bool = False
    tables: Tables | None = None


def read(given: Given) -> NaiveBayes:
    if PRIORS in given or LIKELIHOODS in given:
        for spare in (k for k in (*_COUNTING, *HOLDOUT_KEYS) if k in given and k is not QUERY):
            cause = f"`{spare.name}` is for rows, and `priors` and `likelihoods` take their place."
            raise given.unused(spare, cause, "Keep one or the other.")
        space, tables = read_tables(given)
        return NaiveBayes(space, None, {}, given.place(LIKELIHOODS), tables=tables)
    space = read_rows(given)
    holdout, data = read_task(given, space), space.data
    if (key := one_of(given, (SMOOTHING, M), "smooth")) and given.need(key) and not data.categories:
        cause = "every attribute is a measurement, so there are no counts to smooth."
        raise given.refusal(key, cause, "Remove it, or count the values with `categories: all`.")
    asked = space.own_queries + (len(holdout.rows) if holdout else 0)
    size, place = len(data) + asked * len(data.features), given.place(TEST if holdout else DATA)
    attributes.check_size(size * len(data.classes), "(rows + queries × columns) × classes", place)
    values = {at: len(set(data.points[:, at].tolist())) for at in data.categories}
    smoothing, m, for_priors = (given.get(key, 0.0) for key in (SMOOTHING, M, PRIOR_SMOOTHING))
    sample = given.get(DEVIATION) != "population"
    return NaiveBayes(space, holdout, values, place, smoothing, m, for_priors, sample)


def algorithm(problem: NaiveBayes) -> list[str]:
    return [
        "Find each class's prior" + ("." if problem.tables else ": its share of the rows."),
        "For each attribute, find how likely the query's value is within each class.",
        "A class's score is its prior times its likelihoods.",
        "Divide by the sum of the scores for the posteriors. The highest gives the class.",
        *scoring_lines(problem.holdout),
    ]


class Training(NamedTuple):
    """The rows to learn from, and the queries. `n` is the number of rows in each class."""

    problem: NaiveBayes
    space: Space
    query: Dim
    n: Known


def solve(problem: NaiveBayes, sheet: Sheet) -> None:
    if problem.tables:
        from_tables(problem.space, problem.tables, sheet)
    else:
        evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line=5)


def classify(problem: NaiveBayes, space: Space, sheet: Sheet) -> Ints:
    space, present = attributes.without_empty_classes(space)
    data = space.data
    n = Known("count(c)", np.bincount(data.labels, data.counts), Dim(data.classes))
    training = Training(problem, space, space.query_dim, n)
    with sheet.step("The priors", line=1):
        prior = priors(n, problem.prior_smoothing, sheet)

    def likelihood(at: int) -> Likelihood:
        how = of_words if at == data.text else of_value if at in data.categories else of_number
        return how(training, at, sheet)

    chosen = decide(space, training.query, prior, likelihood, _ADVICE, sheet)
    if problem.holdout and chosen.min() < 0:
        cause = f"every score of {space.query_name(int(chosen.argmin()))} is 0, so it has no class."
        raise Refusal(cause, _ADVICE, problem.place)
    return present[chosen]


def priors(n: Known, smoothing: float, sheet: Sheet) -> Quantity:
    rows, s, k = Known("n", n.array.sum()), Known("s", smoothing), Known("K", len(n.array))
    share, mistakes = n / rows, []
    if smoothing:
        sheet.show(
            lambda _: [say("Smooth with $s = #$, for $K = #$ classes.", given(smoothing), k.array)]
        )
        share, mistakes = (n + s) / (rows + k * s), [Mistake(*_NOT_SMOOTHED, share)]
    return work(
        sheet, "P(c)", share, mistakes=mistakes, stages=(0, -1), fraction=True, few=FEW, **_PRIORS
    )


def decide(
    space: Space,
    query: Dim,
    prior: Known,
    likelihood: Callable[[int], Likelihood],
    advice: str,
    sheet: Sheet,
) -> Ints:
    """From the likelihoods of each attribute that some query has, to each query's class."""
    likelihoods, gaps = {}, np.isnan(space.queries)
    for at in np.flatnonzero(~gaps.all(axis=0)).tolist():
        feature = space.data.features[at]
        with sheet.step(say("The likelihoods of #", feature), f"attribute {feature}", line=2):
            likelihoods[at] = likelihood(at)
    with sheet.step("Each class's score", line=3):
        if gaps.any():
            sheet.show(lambda _: [say("An attribute that a query leaves out gives it no factor.")])
        score = scores(sheet, space, prior, likelihoods, query)
    with sheet.step("The posteriors", line=4):
        return likeliest(sheet, space, posteriors(sheet, space, score), advice)


def from_tables(space: Space, tables: Tables, sheet: Sheet) -> None:
    query, kind = space.query_dim, Dim(space.data.classes)
    with sheet.step("Data"):
        sheet.show(tables_shown, space, tables)
        stated = Known("P(c)", tables.priors, kind, style="given")
        prior = work(sheet, "P(c)", stated, marks=0, exact=True, few=0, **_PRIORS)

    def likelihood(at: int) -> Likelihood:
        table, x = tables.attributes[at], Known("x", space.queries[:, at], query)
        if not table.power:
            return looked_up(table, Dim(space.data.categories[at]), kind, x, sheet)
        mu, spread = Known("μ", table.rows[0], kind), Known("σ", table.rows[1], kind)
        variance = spread**2 if table.power == 2 else spread.called("σ^2")
        return density(space.data.features[at], x, mu, variance, sheet)

    advice = "Check the likelihoods that are 0."
    decide(space, query, as_stated("P(c)", prior.array, kind), likelihood, advice, sheet)


def looked_up(table: Stated, value: Dim, kind: Dim, x: Known, sheet: Sheet) -> Likelihood:
    """If the table has fewer rows than there are values, the second is the first's opposite."""
    rows = np.broadcast_to(table.rows, (len(value), len(kind)))
    stated, places = Known("", rows, value, kind, style="given"), np.indices(rows.shape)[0]
    words = "That is the table's entry, and the query has the opposite value. Take it from 1."
    is_opposite = places >= len(table.names)
    p = work(
        sheet,
        "P(x | c)",
        Either(Known("", is_opposite, value, kind), 1 - stated, stated),
        asked=np.isin(places, x.array),
        rule=say("Read the query's value from the table."),
        mistakes=[Mistake("complement not taken", words, stated)] * bool(is_opposite.any()),
        generic=False,
        exact=True,
        marks=0.5,
        **_LIKELIHOODS,
    )
    return _at_queries(as_stated("P(x | c)", p.array, value, kind), x)


def _at_queries(p: Known, x: Known) -> Likelihood:
    found = p.looked_up(p.dims[0], Known("", np.nan_to_num(x.array), *x.dims))
    return Likelihood(found, ln(found))


def of_value(training: Training, at: int, sheet: Sheet) -> Likelihood:
    problem, space, query, n = training
    value, asked = Dim(space.data.categories[at]), Known("", space.queries[:, at], query)
    count = Known("count(x, c)", attributes.value_counts(space.data, at), value, *n.dims)
    needed = np.unique(asked.array[~np.isnan(asked.array)]).astype(np.intp)
    return _at_queries(estimate(problem, count, problem.values[at], needed, sheet), asked)


def of_words(training: Training, at: int, sheet: Sheet) -> Likelihood:
    """Each word of the query is a factor, as often as it occurs."""
    words = attributes.word_counts(training.space, at, training.problem.place)
    needed = np.arange(words.times.shape[1])
    word, used = Dim(words.names), Dim(words.names[: len(needed)])
    sheet.show(_about_words, words.unseen)
    count = Known("count(x, c)", words.counts, word, *training.n.dims)
    p = estimate(training.problem, count, len(word), needed, sheet)
    p_used, times = (
        p.looked_up(word, Known("", needed, used)),
        Known("", words.times, training.query, used),
    )
    return Likelihood(product(p_used**times, used, times), total(times * ln(p_used), used, times))


def estimate(problem: NaiveBayes, count: Known, values: int, needed: Ints, sheet: Sheet) -> Known:
    """Each value's share of its class. Those that are `needed` are worked, and asked for."""
    kind = count.dims[1]
    n, k = Known("count(c)", count.array.sum(axis=0), kind), Known("k", values)
    s, m = Known("s", problem.smoothing), Known("m", problem.m)
    words = "That is P(class | value), the wrong way round. Divide by the class's count."
    share, mistakes = count / n, [Mistake("condition reversed", words, count / total(count, kind))]
    sheet.show(attributes.counts_table, count, needed)
    if problem.smoothing or problem.m:
        size, top, bottom = (m, count + m / k, n + m) if problem.m else (s, count + s, n + k * s)
        words = "The denominator grows too, so that a class's likelihoods still add up to 1."
        mistakes.append(Mistake(*_NOT_SMOOTHED, share))
        mistakes.append(Mistake("denominator not smoothed", words, top / n))
        share, how = (
            top / bottom,
            "Smooth with $# = #$. The data has $k = #$ different values here.",
        )
        sheet.show(lambda _: [say(how, size.written(), given(float(size)), values)])
    return work(
        sheet,
        "P(x | c)",
        share,
        asked=np.isin(np.indices(count.array.shape)[0], needed),
        mistakes=mistakes,
        stages=(0, -1),
        fraction=True,
        **_LIKELIHOODS,
    )


def of_number(training: Training, at: int, sheet: Sheet) -> Likelihood:
    _, space, query, _ = training
    x = Known("x", space.queries[:, at], query)
    return density(space.data.features[at], x, *fit_normal(training, at, sheet), sheet)


def density(feature: str, x: Known, mu: Known, variance: Expr, sheet: Sheet) -> Likelihood:
    """The height of each class's normal curve at the query's value."""
    (kind,), (power, scale) = mu.dims, normal(x, mu, variance)

    def name(*cell: int) -> Formula:
        return math("p(# | #)", given(x.array[cell[0] * len(cell[1:])]), kind.axis.label(cell[-1]))

    wrong = {"That squares σ² again.": variance**2, "That has σ where σ² belongs.": sqrt(variance)}
    curves = {words: normal(x, mu, spread) for words, spread in wrong.items()}
    height = work(
        sheet,
        "p(x | c)",
        exp(power) / scale,
        name=name,
        key="likelihoods",
        ask="the density at the query's value in each class",
        mistakes=[
            Mistake("σ and σ² confused", words, exp(a) / b) for words, (a, b) in curves.items()
        ],
        stages=(0, -1),
        least=0,
        few=FEW,
    )
    sheet.show(_curves, feature, mu, variance, x.array[~np.isnan(x.array)])
    return Likelihood(height, power - ln(scale))


def normal(x: Expr, mu: Expr, variance: Expr) -> tuple[Expr, Expr]:
    """The density is exp of the first, over the second."""
    return -((x - mu) ** 2) / (2 * variance), sqrt(2 * PI * variance)


def fit_normal(training: Training, at: int, sheet: Sheet) -> tuple[Quantity, Quantity]:
    problem, space, _, n = training
    data, row, kind = space.data, Dim(space.rows), n.dims[0]
    x, label = Known("x", space.points[:, at], row), Known("", data.labels, row)

    def in_class(term: Expr) -> Expr:
        term = term if data.counts is None else term * Known("count", data.counts, row)
        return TotalBy(term, label, kind)

    each_class = partial(work, sheet, stages=(0, -1), marks=0.5, few=FEW)
    mu = each_class("μ", in_class(x) / n, key="means", ask="the mean in each class")
    spread = in_class((x - mu.looked_up(kind, label)) ** 2) / (n - 1 if problem.sample else n)
    if not (varies := spread.value > 0).all():
        feature, c = data.features[at], int(varies.argmin())
        has = "one row to learn from" if n.array[c] == 1 else "one value in every row"
        cause = f"{feature} has no spread in class {quoted(data.classes[c])}, which has {has}."
        fix = f"Add rows, or count the values with `categories: {feature}`."
        raise Refusal(cause, fix, problem.place)
    root = Mistake("σ for σ²", "That is the standard deviation. Square it.", sqrt(spread))
    ask = "the variance in each class"
    return mu, each_class("σ^2", spread, key="variances", ask=ask, mistakes=[root], least=0)


def _about_words(view: View, unseen: list[str]) -> Iterator[Text]:
    yield say("Each word is a value $x$, and $count(c)$ is the number of words in a class.")
    if unseen:
        yield say("Passed over, as no row has them: #.", listed(unseen))


def _curves(view: View, feature: str, mu: Known, variance: Expr, asked: Floats) -> Iterator[Plot]:
    if not view.plots:
        return
    around = mu.array + np.outer(np.linspace(-3, 3, 49), np.sqrt(variance.value))
    places = np.concatenate([asked[:FEW], np.sort(around, axis=None)])
    power, scale = normal(Known("x", places, Dim([""] * len(places))), mu, variance)
    layers: list[Path | Dots] = []
    for c in view.sample(len(mu.array)):
        points = np.column_stack([places, (exp(power) / scale).value[:, c]])
        marked, curve = np.split(points, [len(asked[:FEW])])
        layers += [Path(curve, tint=c), Dots(marked, tint=c, legend=mu.dims[0].axis.label(c))]
    caption = "Each class's normal curve, with a mark at the query's likelihood"
    yield Plot(caption, (feature, "density"), layers, to_scale=False)


# Each attribute's values, from the best for being on time to the worst.
_JOURNEYS = {
    "Weather": ("Sunny", "Cloudy", "Rainy"),
    "Traffic": ("Light", "Medium", "Heavy"),
    "Start": ("Early", "Late"),
    "Route": ("Bypass", "Town"),
}
_SIZES = {"easy": (8, 2), "exam": (12, 3), "hard": (10, 2)}  # rows, and columns of categories


def draft(chance: Random, level: str) -> dict[str, Any]:
    """A hard problem has a count of 0 to smooth, and a measurement too."""
    (size, width), hard = _SIZES[level], level == "hard"
    names, yes = chance.sample(list(_JOURNEYS), width), size // 2 + chance.choice((-1, 1))
    good, bad = _columns(chance, names, yes, 1, hard), _columns(chance, names, size - yes, -1, hard)
    query = [chance.choice(a + b) for a, b in zip(good, bad)]
    keys: dict[str, Any] = {}
    how = ""
    if hard:
        if not (one_sided := sorted({*good[0]} ^ {*bad[0]})):
            return draft(chance, level)
        names, query[0] = [*names, "Miles"], chance.choice(one_sided)
        keys = {"smoothing": 1, "deviation": "sample"}
        how = " Use Laplace smoothing of 1, and for Miles a normal curve (sample variance)."
    journey = ", ".join(f"{name} = {value}" for name, value in zip(names, query))
    rows = [[*row, "Yes"] for row in zip(*good)] + [[*row, "No"] for row in zip(*bad)]
    return {
        "title": "Will the journey be on time?",
        "question": f"Use naive Bayes to classify a journey with {journey}.{how} Give each class's "
        "posterior.",
        **keys,
        "columns": [*names, "OnTime"],
        "data": chance.sample(rows, size),
        "query": query,
    }


def _columns(chance: Random, names: list[str], rows: int, way: int, miles: bool) -> list[list[Any]]:
    """One class's. It leans to the best values if `way` is 1, and to the worst if it is −1."""
    values = [_JOURNEYS[name][::way] for name in names]
    columns: list[list[Any]] = [chance.choices(v, (4, 2, 1)[: len(v)], k=rows) for v in values]
    lengths = [chance.randint(6, 16) - 2 * way for _ in range(rows)]
    lengths[0] += -sum(lengths) % rows  # so that the mean is whole
    return columns + [lengths] * miles


def suits(answer: dict[str, Any], level: str) -> bool:
    """Neither class is ruled out."""
    return all((share or 0) > 0.1 for share in answer["posteriors"][0].values())


OVER_N = Slip(
    "variance over n",
    "That variance divides by n. Here it is the sample variance, over n − 1.",
    keys={"deviation": "population"},
    when=lambda problem: problem.sample and len(problem.values) < problem.space.points.shape[1],
    convention=True,
)
SMOOTHED_PRIORS = Slip(
    "priors smoothed",
    "That smooths the priors too. Here only the likelihoods are smoothed.",
    keys={"prior_smoothing": "1"},
    when=lambda problem: problem.smoothing == 1 and not problem.prior_smoothing,
    convention=True,
)
METHOD = Method(
    title="Naive Bayes",
    keys=(*_COUNTING, *HOLDOUT_KEYS, PRIORS, LIKELIHOODS),
    shown=(PRIORS, LIKELIHOODS),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(OVER_N, SMOOTHED_PRIORS, *WHEN_TESTED),
    generator=Generator(draft, suits),
    decimals=4,
    starter="""\
method: naive-bayes
data: |
  Weather  Wind    Walk
  Sunny    Weak    Yes
  Sunny    Strong  Yes
  Rainy    Weak    Yes
  Rainy    Strong  No
  Sunny    Strong  No
query: Rainy, Strong    # or by name: {Wind: Strong, Weather: Rainy}
# smoothing: 1          # Laplace's correction
""",
)
