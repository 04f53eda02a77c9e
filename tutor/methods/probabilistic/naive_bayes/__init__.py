"""Naive Bayes: a class's score is its prior times each attribute's likelihood.

c is a class, and x is the query's value of one attribute.
"""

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
from tutor.toolkit.space import Space
from tutor.working.arrays import Ints
from tutor.working.expressions import Dim, Known
from tutor.working.sheet import Sheet

from ..stated import PRIORS
from . import likelihoods
from .likelihoods import Smoothing
from .posteriors import Likelihood, decide
from .queries import read_rows
from .tables import LIKELIHOODS, Tables, from_tables, read_tables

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
_FIX = "Try Laplace smoothing: add `smoothing: 1`."
_COUNTING = (*attributes.ATTRIBUTE_KEYS, TEXT, SMOOTHING, M, PRIOR_SMOOTHING, DEVIATION)


class NaiveBayes(NamedTuple):
    """`values` is how many each column of categories has. `place` is where the rows are chosen."""

    space: Space
    holdout: Holdout | None
    values: dict[int, int]
    place: Place
    smoothing: Smoothing = Smoothing()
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
    smoothing = Smoothing(given.get(SMOOTHING, 0.0), given.get(M, 0.0))
    for_priors, sample = given.get(PRIOR_SMOOTHING, 0.0), given.get(DEVIATION) != "population"
    return NaiveBayes(space, holdout, values, place, smoothing, for_priors, sample)


def algorithm(problem: NaiveBayes) -> list[str]:
    return [
        "Find each class's prior" + ("." if problem.tables else ": its share of the rows."),
        "For each attribute, find how likely the query's value is within each class.",
        "A class's score is its prior times its likelihoods.",
        "Divide by the sum of the scores for the posteriors. The highest gives the class.",
        *scoring_lines(problem.holdout),
    ]


def solve(problem: NaiveBayes, sheet: Sheet) -> None:
    if problem.tables:
        from_tables(problem.space, problem.tables, sheet)
    else:
        evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line=5)


def classify(problem: NaiveBayes, space: Space, sheet: Sheet) -> Ints:
    space, present = attributes.without_empty_classes(space)
    query, kind = space.query_dim, Dim(space.data.classes)
    n = Known("count(c)", np.bincount(space.data.labels, space.data.counts), kind)
    with sheet.step("The priors", line=1):
        prior = likelihoods.priors(n, problem.prior_smoothing, sheet)

    def likelihood(at: int) -> Likelihood:
        data, x = space.data, Known("x", space.queries[:, at], query)
        if at == data.text:
            words = _words(problem, space, at)
            return likelihoods.of_words(words, query, kind, problem.smoothing, sheet)
        if at in data.categories:
            counts = attributes.value_counts(data, at)
            count = Known("count(x, c)", counts, Dim(data.categories[at]), kind)
            return likelihoods.of_value(count, x, problem.values[at], problem.smoothing, sheet)
        mu, variance = likelihoods.fit(space, at, n, problem.sample, problem.place, sheet)
        return likelihoods.density(data.features[at], x, mu, variance, sheet)

    chosen = decide(space, query, prior, likelihood, _ADVICE, sheet)
    if problem.holdout and chosen.min() < 0:
        cause = f"every score of {space.query_name(int(chosen.argmin()))} is 0, so it has no class."
        raise Refusal(cause, _FIX, problem.place)
    return present[chosen]


def _words(problem: NaiveBayes, space: Space, at: int) -> attributes.Words:
    words = attributes.word_counts(space, at, problem.place)
    totals = words.counts.sum(axis=0)
    if not totals.all() and not any(problem.smoothing):
        name = quoted(space.data.classes[int(totals.argmin())])
        raise Refusal(f"the class {name} has no words to count.", _FIX, problem.place)
    return words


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
    when=lambda problem: problem.smoothing.s == 1 and not problem.prior_smoothing,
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
