"""A mixture of Gaussians, fitted by expectation-maximisation (EM), and the posteriors of queries.

Component j has a prior π, a mean μ and a variance σ², or else a covariance matrix Σ.
r is a point's membership of a component, and N the sum of a component's memberships.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np

from tutor.problem.data import Data, numbered
from tutor.toolkit import memberships as soft
from tutor.toolkit.closing import described, score_if_labelled
from tutor.toolkit.memberships import Run, alternate, final, harden
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.opening import prepare
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import rows_of
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.choices import Wording, choose
from tutor.working.expressions import Dim, Known, total
from tutor.working.formula import Word, result
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, Unless, work
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .mixture import Mixture, log_densities, singular, squared_distances
from .problem import KEYS, PARTS, Gaussians, read
from .steps import components_shown, expect, maximise, picture

_LIKELIEST = Wording(
    why="# most likely came from component #: #.",
    tied="at #, the posterior is # for #",
    taken="Component # is taken, #",
    first="the lower number",
    wrong=("least likely component", "That is the smallest posterior. Take the largest."),
)
# Points, and iterations.
_SIZES = {"easy": (3, 1), "exam": (4, 1), "hard": (5, 2)}


def algorithm(problem: Gaussians) -> list[str]:
    query = [
        "Share each query among the components, in proportion to prior × density.",
        "The largest posterior shows the component that it most likely came from.",
    ]
    if problem.stop is None:
        return query
    return [
        "Start from a guess at each component's mean, variance and prior.",
        "E step: share each point among the components, in proportion to prior × density.",
        "M step: refit each component to all the points, weighted by their memberships.",
        "Do 2 and 3 by turns, until the memberships settle.",
        *(query if len(problem.space.queries) else ()),
    ]


def solve(problem: Gaussians, sheet: Sheet) -> None:
    if (stop := problem.stop) is None:
        assert problem.start is not None
        with sheet.step("The components"):
            sheet.show(_given_shown, problem, problem.start)
        place_queries(problem, problem.start, sheet, line=1)
        return
    space = prepare(problem.space, sheet)
    # Every sum runs down a feature, so each is kept in one piece.
    problem = problem._replace(space=space._replace(points=np.asfortranarray(space.points)))
    with sheet.step("The start", "start", line=1):
        start = problem.start
        if start and "means" in problem.unstated:
            from ..kmeans.state import k_means_centres

            start = start._replace(means=k_means_centres(problem.space, problem.k, problem.seed))
        sheet.show(_start_shown, problem, start)
    steps = partial(expect, problem), partial(maximise, problem)
    run: Run[Any] = Run(stop, start, problem.memberships)
    run = alternate(space, run, *steps, sheet, lambda mixture: mixture.means, collapse)
    with sheet.step("The result", "end", line=4):
        mixture = Mixture(*(_final(problem, run, part, sheet) for part in Mixture._fields))
        sheet.show(_result_shown, problem, run, log_likelihood(problem, mixture, sheet))
        _, clusters = harden(space, run, sheet)
        sheet.show(picture, space, mixture, clusters, "The final components")
    sheet.conclude(answer, problem, run, clusters)
    if len(space.queries):
        place_queries(problem, mixture, sheet, line=5)
    score_if_labelled(space, clusters, sheet)


def collapse(mixture: Mixture) -> Text | None:
    if not (flat := singular(mixture.variances)).any():
        return None
    one = mixture.means.shape[1] == 1
    how = "on to one value: its variance is 0" if one else "flat: its matrix is singular"
    words = (
        f"Component # has collapsed {how}. It has no density, so EM can go no further. Try another "
        "start, fewer components, or fixed variances<< (`fixed: variances`)>>."
    )
    return say(words, flat.argmax() + 1)


def _final(problem: Gaussians, run: Run[Mixture], part: str, sheet: Sheet) -> Floats:
    values, known = getattr(run.model, part), part in problem.fixed
    features = [problem.space.features] * (0 if problem.one_feature else values.ndim - 1)
    marks = 0.5 if run.in_full else 1
    return final(
        sheet,
        part,
        values,
        (soft.cluster_axis(problem.k), *features),
        marks=0 if known else marks,
        exact=known,
        asked=problem.triangle if part == "variances" else None,
    )


def log_likelihood(problem: Gaussians, mixture: Mixture, sheet: Sheet) -> Quantity:
    point, collapsed = Dim(problem.space.rows), singular(mixture.variances).any()
    terms = np.zeros(len(point))
    if not collapsed:
        squared = squared_distances(problem.space.points, mixture)
        joint = log_densities(squared, mixture) + np.log(mixture.priors)
        terms = np.logaddexp.reduce(joint, axis=1)
    words = "A component has collapsed, so there is no likelihood."
    return work(
        sheet,
        "ln L",
        total(Known(" ln(Σπ_j p_j(x))", terms, point), point),
        answer="log_likelihood",
        ask="the log-likelihood of the data under the final components",
        unless=[Unless(Known("", collapsed), np.nan, words)],
        marks=0,
        few=0,
    )


def place_queries(problem: Gaussians, mixture: Mixture, sheet: Sheet, line: int) -> None:
    if singular(mixture.variances).any():
        sheet.report("posteriors", None)
        sheet.conclude(lambda _: [say("So a query has no posteriors.")])
        return
    asked = problem.space
    names = numbered("Q", len(asked.queries))
    data = Data(names, False, asked.data.features, asked.queries)
    space = asked._replace(data=data, points=data.points, rows=rows_of(data)._replace(listed=True))
    title = "The posteriors under the final components" if problem.stop else "The posteriors"
    with sheet.step(title, line=line):
        shares = expect(problem._replace(space=space), mixture, sheet, first=True, query=True)
    component = Dim([str(j + 1) for j in range(problem.k)])
    with sheet.step("The likeliest component", line=line + 1):
        best = choose(
            sheet,
            Known("r", shares, Dim(space.rows), component),
            _LIKELIEST,
            largest=True,
            answer="predictions",
            ask="the component that each query most likely came from",
            rule=say("Take the component with the largest posterior."),
            marks=0,
            if_asked=1,
        )
        sheet.show(lambda view: map(best.why, view.sample(len(shares))))
        sheet.announce(best.ties())

    def sentence(row: int) -> Text:
        words = "For #, the posteriors are #. Component # is the likeliest."
        each = listed([result(r, shares[row]) for r in shares[row]])
        return say(words, asked.query(row), each, best.chosen[row] + 1)

    sheet.conclude(each_query, asked, sentence)


def _start_shown(view: View, problem: Gaussians, mixture: Mixture | None) -> Iterator[Block]:
    if mixture is None:
        assert problem.memberships is not None
        yield from soft.first_memberships(view, problem.space, problem.memberships)
        return
    if "means" in problem.unstated:
        yield soft.k_means_note("means", problem.seed)
    if "variances" in problem.unstated:
        yield say("No variances are given, so each component starts with that of all the data.")
    if "priors" in problem.unstated:
        yield say("No priors are given, so they start equal.")
    yield from components_shown(view, problem, mixture, as_given={*PARTS} - problem.unstated)
    if problem.fixed:
        yield say("The # stay as they are.", listed([p for p in PARTS if p in problem.fixed]))
    yield from soft.alike_note(mixture.means, mixture.variances)
    yield from picture(view, problem.space, mixture, None, "The first components")


def _given_shown(view: View, problem: Gaussians, mixture: Mixture) -> Iterator[Block]:
    if problem.unstated:
        yield say("No priors are given, so they are equal.")
    yield from components_shown(view, problem, mixture, as_given={*PARTS} - problem.unstated)
    queries = [problem.space.query(n) for n in view.sample(len(problem.space.queries))]
    rest = len(problem.space.queries) - len(queries)
    if rest:
        queries.append(Word(f"{rest:,} more"))
    yield say("Queries: #" if queries[1:] else "Query: #", listed(queries, most=len(queries)))


def _result_shown(
    view: View, problem: Gaussians, run: Run[Mixture], likelihood: Quantity
) -> Iterator[Block]:
    if not run.in_full:
        yield from components_shown(view, problem, run.model)
    if not run.fault:
        yield say("The log-likelihood says how well these components fit. EM never lowers it.")
        yield from likelihood.lines(view)
    if problem.start and run.change != 0 and run.stop.iterations:
        yield say("The memberships are those of the last E step, before the last M step.")


def answer(view: View, problem: Gaussians, run: Run[Mixture], clusters: Ints) -> Iterator[Text]:
    def component(j: int) -> Text:
        prior, mean, spread = (result(part[j]) for part in run.model)
        if problem.one_feature:
            return say("$μ = #$, $σ^2 = #$, $π = #$", mean, spread, prior)
        few = len(problem.space.data.features) <= 3
        return say("$μ = #$, $π = #$" + ", $Σ = #$" * few, mean, prior, spread)

    yield from described(problem.space.rows, clusters, problem.k, component)
    yield run.ending
    if run.fault:
        yield run.fault


def draft(chance: Random, level: str) -> dict[str, Any]:
    """The components overlap, so that no membership is all but 0."""
    count, iterations = _SIZES[level]
    low = chance.randint(2, 6)
    means = [low, low + chance.randint(3, 4)]
    variances = [4, 4] if level == "easy" else chance.sample([2, 3, 4, 5], 2)
    tenths = 5 if level == "easy" else chance.choice([3, 4, 6, 7])
    priors = [tenths / 10, (10 - tenths) / 10]
    return {
        "title": "EM for a mixture of 2 Gaussians",
        "question": f"Run {('one iteration', 'two iterations')[iterations - 1]} of EM on these "
        f"{count} points, starting from two Gaussians with means {means[0]} and {means[1]}, "
        f"variances {variances[0]} and {variances[1]}, and priors {priors[0]} and {priors[1]}. "
        "Give the memberships, the new means, variances and priors, and the component that each "
        "point most likely came from.",
        "ask": ["memberships", "means", "variances", "priors", "clusters"],
        "data": sorted(chance.sample(range(means[0] - 1, means[1] + 2), count)),
        "means": means,
        "variances": variances,
        "priors": priors,
        "iterations": iterations,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    shared = all(min(row) > 0.005 for row in answer["memberships"])
    return shared and all(answer["clusters"]) and min(answer["variances"]) > 0.3


METHOD = Method(
    title="Gaussian mixture",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: gaussian-mixture
data: 1, 2, 4, 7, 9
means: 2, 7           # where each component starts
variances: 4, 4
priors: 1/2, 1/2
iterations: 1         # without it, go on until the memberships settle
# With a `query` and no data, it finds the posteriors under these components.
""",
)
