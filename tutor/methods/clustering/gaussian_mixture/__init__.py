"""A mixture of Gaussians, fitted by expectation-maximisation (EM).

Component j has a prior π, a mean μ and a variance σ², or else a covariance matrix Σ.
r is a point's membership of a component, and N the sum of a component's memberships.
"""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np

from tutor.problem.data import Data
from tutor.problem.data import numbered as names_from
from tutor.toolkit import memberships as soft
from tutor.toolkit.closing import described, score_if_labelled
from tutor.toolkit.distances import dot
from tutor.toolkit.memberships import ASK, Run, WeightedSum, numbered
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.metrics import gaps
from tutor.toolkit.opening import prepare
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import rows_of
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.choices import Wording, choose
from tutor.working.expressions import PRODUCT, At, Dim, Expr, Known, Op, exp, member_of, sqrt, total
from tutor.working.formula import Formula, Word, chain, formula, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, Unless, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import snap
from tutor.working.view import View

from .mixture import (
    Mixture,
    covariances,
    log_densities,
    normalised,
    picture,
    refitted,
    singular,
    squared_distances,
    weighted_means,
)
from .problem import KEYS, PARTS, Gaussians, read

# A matrix with more features than this is shown only on request.
MOST_SHOWN = 4
TWO_PI = Known("2π", 2 * np.pi, shown=lambda _: math("2π"))
TWO_PI.binds = PRODUCT
_OVER_N = (
    "divided by n",
    "That divides by the number of points. Divide by N, the sum of the memberships.",
)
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
            from ..kmeans.restarts import k_means_centres

            start = start._replace(means=k_means_centres(problem.space, problem.k, problem.seed))
        sheet.show(_start_shown, problem, start)
    steps = partial(expect, problem), partial(maximise, problem)
    run: Run[Any] = Run(stop, start, problem.memberships)
    run = soft.alternate(space, run, *steps, sheet, lambda mixture: mixture.means, collapse)
    with sheet.step("The result", "end", line=4):
        mixture = Mixture(*(_final(problem, run, part, sheet) for part in Mixture._fields))
        sheet.show(_result_shown, problem, run, log_likelihood(problem, mixture, sheet))
        _, clusters = soft.harden(space, run, sheet)
        sheet.show(picture, space, mixture, clusters, "The final components")
    sheet.conclude(answer, problem, run, clusters)
    if len(space.queries):
        place_queries(problem, mixture, sheet, line=5)
    score_if_labelled(space, clusters, sheet)


def place_queries(problem: Gaussians, mixture: Mixture, sheet: Sheet, line: int) -> None:
    if singular(mixture.variances).any():
        sheet.report("posteriors", None)
        sheet.conclude(lambda _: [say("So a query has no posteriors.")])
        return
    asked = problem.space
    names = names_from("Q", len(asked.queries))
    data = Data(names, False, asked.data.features, asked.queries)
    space = asked._replace(data=data, points=data.points, rows=rows_of(data)._replace(listed=True))
    with sheet.step("The posteriors" + " under the final components" * (line > 1), line=line):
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


def expect(
    problem: Gaussians, mixture: Mixture, sheet: Sheet, first: bool, query: bool = False
) -> Floats:
    """The E step. Where the points are each a `query`, their memberships are the posteriors."""
    squared = squared_distances(problem.space.points, mixture)
    # Logarithms, as the density of a far point is too small for a float.
    logs = log_densities(squared, mixture)
    joint = logs + np.log(mixture.priors)
    if sheet.is_passive:
        return normalised(joint)
    point, component = Dim(problem.space.rows), Dim(soft.cluster_axis(problem.k))
    with sheet.step("Share each point among the components", line=0 if query else 2):
        exact = np.exp(logs)
        p = densities(problem, mixture, Known("D^2", squared, point, component), exact, sheet)
        words = "That shares the point by the densities alone. Multiply each by its prior first."
        weighted = soft.per_point(
            sheet,
            "weighted",
            "each density times its component's prior",
            "weighted",
            Known("prior", mixture.priors, component) * p.called("density"),
            cell="π_j p_j",
            dims=p.dims,
            mistakes=[Mistake("priors left out", words, p)],
            marks=float(query),
        )
        # Where the sheet has changed a value, go on from that.
        np.log(weighted.value, out=joint, where=weighted.value != mixture.priors * exact)
        r = memberships(weighted, joint, sheet, query)
        sheet.show(_e_step_shown, problem, mixture, (p, weighted, r), first, query)
    return r.value


def densities(
    problem: Gaussians, mixture: Mixture, squared: Known, values: Floats, sheet: Sheet
) -> Quantity:
    (point, component), points, one = squared.dims, problem.space.points, problem.one_feature
    x, mu = Known("x", points[:, 0], point), Known("μ", mixture.means[:, 0], component)
    variance: Expr = Known("σ^2", mixture.variances[:, 0, 0], component)
    if problem.by_deviations and mixture is problem.start:
        variance = Known("σ", variance.value**0.5, component, style="given") ** 2

    def bell(variance: Expr) -> Expr:
        return exp(-((x - mu) ** 2 / (2 * variance))) / sqrt(TWO_PI * variance)

    def oval() -> Expr:
        size = Known("|Σ|", np.linalg.det(mixture.variances), component)
        return exp(-(squared / 2)) / sqrt(TWO_PI ** points.shape[1] * size)

    def mistakes() -> Iterator[Mistake]:
        if one:
            words = "That squares the variance, as if it were the standard deviation. "
            yield Mistake("variance taken for σ", words + "It is σ² already.", bell(variance**2))
            words = "That puts the standard deviation where the variance belongs."
            yield Mistake("σ taken for the variance", words, bell(sqrt(variance)))
        top, bottom = p.args
        words = "That leaves the 2 out of the exponent's denominator."
        yield Mistake("half left out of the exponent", words, top**2 / bottom)
        words = "That is the exponential alone. Divide it by the square root in the denominator."
        yield Mistake("density not normalised", words, top)

    p, ask = bell(variance) if one else oval(), "each component's density at each point"
    where = "" if one else '", where "D^2 = (x − μ)^T Σ^{−1} (x − μ)'
    rule = math("p(x) = #" + where, p.written())
    return soft.per_point(
        sheet, "densities", ask, "p_j", p, rule=rule, value=values, mistakes=mistakes, stages=(0, 2)
    )


def memberships(weighted: Quantity, logs: Floats, sheet: Sheet, query: bool) -> Quantity:
    point, other = weighted.dims
    component = Dim(soft.cluster_axis(len(other), unordered=False))

    def shown(dim: Dim, at: At) -> Formula:
        row, j = at[point], at[dim]
        fits = 0 < weighted.value[row].sum() < np.inf
        return formula(weighted.value[row, j]) if fits else math("exp(#)", logs[row, j])

    def mistakes() -> Iterator[Mistake]:
        words = "That is prior × density. Divide it by the sum over the components."
        yield Mistake("memberships not normalised", words, own)
        words = "That gives each point wholly to one component, as k-means would. EM shares it."
        yield Mistake("hard assignment", words, member_of(logs.argmax(axis=1), point, component))

    own = Known("π_j p_j", weighted.value, point, component, shown=partial(shown, component))
    each = Known("π_k p_k", weighted.value, point, other, shown=partial(shown, other))
    r, values = own / total(each, other), normalised(logs)
    how: dict[str, Any] = {"value": values, "mistakes": mistakes, "stages": [0], "marks": 2}
    if query:
        ask = "each component's posterior"
        return soft.per_point(sheet, "", ask, "r_j", r, answer="posteriors", rivals=1, **how)
    return soft.per_point(sheet, "memberships", ASK, "r_j", r, **how)


def maximise(
    problem: Gaussians, shares: Floats, old: Mixture | None, sheet: Sheet, first: bool
) -> Mixture:
    space, points, one = problem.space, problem.space.points, problem.one_feature
    sums, known = shares.sum(axis=0), {part: getattr(old, part) for part in problem.fixed}
    if sheet.is_passive and sums.all():
        return refitted(points, shares, sums, known)
    point, component = Dim(space.rows), Dim(soft.cluster_axis(problem.k))
    r, n = Known("r", shares, point, component), Known("n", len(point))
    x = Known("x", points, point, Dim(space.features, implied=one))

    def update(part: str, symbol: str, expr: Expr, few: int, ask: str = "", **how: Any) -> Floats:
        """A known part is not updated, nor is a component in which no point has a share."""
        if part in known:
            return np.asarray(known[part])
        if part != "priors":
            kept = soft.unless_empty(counts, getattr(old, part)) if old else []
            how |= {"unless": kept, "stages": (0, -1), "marks": 1.5}
        new = soft.per_cluster(sheet, part, ask or f"the new {part}", symbol, expr, **how)
        few = few if first else 1
        sheet.show(lambda view: [view.worked(new.entry, new.cells(view), few, rule=first)])
        return new.value

    with sheet.step("Refit each component", line=3):
        sheet.show(lambda _: [say("M step", role="heading")])
        ask = "N, the sum of each component's memberships"
        counts = soft.per_cluster(sheet, "counts", ask, "N", WeightedSum(r), value=sums, marks=0.5)
        sheet.show(counts.lines, 4, rule=first)
        means = update(
            "means",
            "μ",
            WeightedSum(r, x) / counts,
            few=2,
            value=weighted_means(points, shares, counts.value),
            mistakes=[Mistake(*_OVER_N, WeightedSum(r, x) / n)],
            units=space.original_units,
            least=-np.inf,
        )
        scatter = partial(_scatter, r, x, Dim(space.features, implied=one))
        variances = update(
            "variances",
            "σ^2" if one else "Σ",
            scatter(means) / counts,
            few=2 if one else 3,
            ask="" if one else "the new covariance matrices",
            value=covariances(points, shares, counts.value, means),
            mistakes=partial(_wrong_variances, scatter, means, old, counts, n),
            asked=problem.triangle,
            least=0 if one else -np.inf,
        )
        words = "That counts whole points. A prior is the sum of the memberships, divided by n."
        heads = total(member_of(shares.argmax(axis=1), point, component), point)
        by_heads = [Mistake("priors by head count", words, heads / n)]
        mixture = Mixture(update("priors", "π", counts / n, 4, mistakes=by_heads), means, variances)
        sheet.show(_components, problem, mixture)
        if not counts.value.all():
            words = "No point has a share in component #, so it keeps its mean and variance."
            sheet.show(lambda _: [say(words, counts.value.argmin() + 1, role="note")])
    return mixture


def _scatter(r: Known, x: Known, across: Dim, means: Floats) -> Expr:
    """Σr(x − μ)(x − μ)ᵀ"""
    (point, down), component = x.dims, r.dims[1]
    gaps = (x.called("x", point, f) - Known("μ", means, component, f) for f in (down, across))
    return WeightedSum(r, _Outer("*", *gaps))


class _Outer(Op):
    """A cell of (x − μ)(x − μ)ᵀ, which on the diagonal is a square."""

    def spell(self, at: At | None, stage: int) -> Formula:
        b, a = (gap.written(at, stage, PRODUCT) for gap in self.args)
        if at is None and not self.dims[-1].implied:
            return math("##^T", a, b)
        return math("#^2", a) if a == b else math("##", a, b)


def _wrong_variances(
    scatter: Callable[[Floats], Expr], means: Floats, old: Mixture | None, counts: Known, n: Known
) -> Iterator[Mistake]:
    yield Mistake(*_OVER_N, scatter(means) / n)
    words = "That measures from the old mean. Update the mean first, and measure from the new one."
    yield Mistake("old mean in the variance", words, scatter(old.means if old else means) / counts)
    if means.shape[1] == 1:
        words = "That is the standard deviation. The variance is its square."
        yield Mistake("σ given for the variance", words, sqrt(scatter(means) / counts))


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
    return soft.final(
        sheet,
        part,
        values,
        (soft.cluster_axis(problem.k), *features),
        marks=0 if known else 0.5 if run.in_full else 1,
        exact=known,
        asked=problem.triangle if part == "variances" else None,
        units=problem.space.original_units if part == "means" else None,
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


def _start_shown(view: View, problem: Gaussians, mixture: Mixture | None) -> Iterator[Block]:
    if mixture is None:
        assert problem.memberships is not None
        yield soft.first_memberships(view, problem.space, problem.memberships)
        return
    if "means" in problem.unstated:
        yield soft.unstarted("means", problem.seed)
    if "variances" in problem.unstated:
        yield say("No variances are given, so each component starts with that of all the data.")
    if "priors" in problem.unstated:
        yield say("No priors are given, so they start equal.")
    yield from _components(view, problem, mixture, as_given={*PARTS} - problem.unstated)
    if problem.fixed:
        yield say("The # stay as they are.", listed([p for p in PARTS if p in problem.fixed]))
    yield from soft.twins(mixture.means, mixture.variances)
    yield from picture(view, problem.space, mixture, None, "The first components")


def _given_shown(view: View, problem: Gaussians, mixture: Mixture) -> Iterator[Block]:
    if problem.unstated:
        yield say("No priors are given, so they are equal.")
    yield from _components(view, problem, mixture, as_given={*PARTS} - problem.unstated)
    queries = [problem.space.query(n) for n in view.sample(len(problem.space.queries))]
    rest = len(problem.space.queries) - len(queries)
    queries += [Word(f"{rest:,} more")] * bool(rest)
    yield say("Queries: #" if queries[1:] else "Query: #", listed(queries, most=len(queries)))


def _components(
    view: View, problem: Gaussians, mixture: Mixture, as_given: Collection[str] = ()
) -> Iterator[Block]:
    prior, centre, spread = (given if part in as_given else result for part in Mixture._fields)
    features, matrices = problem.space.data.features, mixture.variances
    fields = [
        field("Component", lambda j: Cell(j + 1, tint=j)),
        field("Prior", lambda j: prior(mixture.priors[j]), under=math("π")),
        field("Mean", lambda j: centre(mixture.means[j]), under=math("μ")),
    ]
    if problem.one_feature and problem.by_deviations and as_given:
        fields += [field("Deviation", lambda j: given(matrices[j, 0, 0] ** 0.5), under=math("σ"))]
    elif problem.one_feature:
        fields += [field("Variance", lambda j: spread(matrices[j, 0, 0]), under=math("σ^2"))]
    yield table(view, problem.k, *fields)
    if len(features) > MOST_SHOWN and not view.full:
        yield say("<<`--full` shows the covariance matrices.>>", role="note")
    elif not problem.one_feature:
        shared = problem.k > 1 and (matrices == matrices[0]).all()
        yield from [say("Each has this covariance matrix.")] if shared else []
        for j in [0] if shared else view.sample(problem.k):
            head = Column(math("Σ")) if shared else Column(numbered("Σ_j", j), tint=j)
            rows = [[feature, *map(spread, row)] for feature, row in zip(features, matrices[j])]
            yield Table([head, *map(Column, features)], rows, uniform=True)


def _e_step_shown(
    view: View,
    problem: Gaussians,
    mixture: Mixture,
    found: tuple[Quantity, ...],
    first: bool,
    query: bool,
) -> Iterator[Block]:
    p, weighted, r = found
    space, shown, few = problem.space, view.sample(len(r.value)), 3 if first else 1
    # A point that two components both reach shows the arithmetic best.
    best = shown[np.sort(weighted.value[shown])[:, -min(problem.k, 2)].argmax()]
    cells = [(row, j) for row, j in r.cells(view) if view.full or row == best]
    yield from [] if query else [say("E step", role="heading")]
    if first:
        yield say("Find each density $p$, and multiply it by the prior $π_j$. A plain $π$ is 3.14.")
    if not problem.one_feature:
        yield view.worked(p.entry, [], rule=first)
        yield lines(*_distances_worked(problem, mixture, cells if view.full else cells[:few]))
    yield view.worked(p.entry, cells, few, rule=first and problem.one_feature)
    yield view.worked(weighted.entry, cells, few=few if query else int(first), rule=False)
    columns = partial(soft.columns, view, shares=r.value)
    products = columns("π_j p_j", "Prior × density", weighted.value)
    yield soft.point_table(view, space, *columns("p_j", "Density", p.value), *products)
    if query:
        yield say("By Bayes' rule, the posterior $r_j$ is each product's share of their sum.")
    yield view.worked(r.entry, cells, few, rule=first)
    sums = field(math("Σπ p"), lambda row: weighted.value[row].sum())
    shares = columns("r_j", "Posterior" if query else "Membership", r.value)
    yield soft.point_table(view, space, sums, *shares, uniform=True)
    yield from soft.faintness(view, r.value)


def _distances_worked(
    problem: Gaussians, mixture: Mixture, cells: list[tuple[int, int]]
) -> Iterator[Formula]:
    """Each determinant, and each D² as (x − μ)·Σ⁻¹(x − μ)."""
    for j in dict.fromkeys(j for _, j in cells):
        matrix = mixture.variances[j]
        cross = [math("#·# − #·#", *matrix.flat[[0, 3, 1, 2]])] if len(matrix) == 2 else []
        yield chain(math("|Σ_#|", j + 1), *cross, np.linalg.det(matrix))
        if len(matrix) <= 3:
            inverse = np.linalg.inv(matrix)
            yield math("Σ_#^{−1} = #", j + 1, snap(inverse, np.abs(inverse).max()))
    for row, j in cells:
        gap = gaps(problem.space.points[row], mixture.means[j])
        solved = np.linalg.solve(mixture.variances[j], gap)
        name = math("D_#^2(#)", j + 1, problem.space.label(row))
        stages = math("#·Σ_#^{−1} #", gap, j + 1, gap), math("#·#", gap, solved), dot(gap, solved)
        yield chain(name, *(stages if len(gap) <= MOST_SHOWN else ()), gap @ solved)


def _result_shown(
    view: View, problem: Gaussians, run: Run[Mixture], likelihood: Quantity
) -> Iterator[Block]:
    if not run.in_full:
        yield from _components(view, problem, run.model)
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
    yield from [run.fault] if run.fault else []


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
