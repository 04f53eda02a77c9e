"""The two steps of EM, and how the components are shown.

The E step shares each point among the components, in proportion to prior × density. The M step
refits each component to all the points, weighted by their memberships.
"""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any

import numpy as np

from tutor.toolkit import memberships as soft
from tutor.toolkit.distances import dot
from tutor.toolkit.memberships import WeightedSum, weighted_means
from tutor.toolkit.metrics import gaps
from tutor.toolkit.plots import by_cluster, centre_dots, plot
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.expressions import PRODUCT, At, Dim, Expr, Known, Op, exp, member_of, sqrt, total
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, chain, formula, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import say
from tutor.working.quantities import Quantity
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import snap
from tutor.working.view import View

from .mixture import (
    Mixture,
    covariances,
    log_densities,
    normalised,
    refitted,
    singular,
    squared_distances,
)
from .problem import Gaussians

TWO_PI = Known("2π", 2 * np.pi, shown=lambda _: math("2π"))
TWO_PI.binds = PRODUCT  # so that its square is written (2π)²
_OVER_N = (
    "divided by n",
    "That divides by the number of points. Divide by N, the sum of the memberships.",
)
# A matrix with more features than this is shown only on request.
MOST_SHOWN = 4
# How many standard deviations a bell curve is drawn out to, and an oval is drawn at.
REACH, OVAL = 3, 2


def expect(
    problem: Gaussians, mixture: Mixture, sheet: Sheet, first: bool, query: bool = False
) -> Floats:
    """The memberships. Where the points are each a `query`, they are its posteriors."""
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
            marks=1 if query else 0,
        )
        # Where the sheet has changed a value, go on from that.
        np.log(weighted.value, out=joint, where=weighted.value != mixture.priors * exact)
        r = memberships(weighted, joint, sheet, query)
        sheet.show(_e_step_shown, problem, mixture, p, weighted, r, first, query)
    return r.value


def densities(
    problem: Gaussians, mixture: Mixture, squared: Known, values: Floats, sheet: Sheet
) -> Quantity:
    (point, component), points, one = squared.dims, problem.space.points, problem.one_feature
    x, mu = Known("x", points[:, 0], point), Known("μ", mixture.means[:, 0], component)
    variance: Expr = Known("σ^2", mixture.variances[:, 0, 0], component)
    if problem.by_deviations and mixture is problem.start:
        variance = Known("σ", variance.value**0.5, component, style="given") ** 2

    def in_one_feature(variance: Expr) -> Expr:
        return exp(-((x - mu) ** 2 / (2 * variance))) / sqrt(TWO_PI * variance)

    def in_many_features() -> Expr:
        size = Known("|Σ|", np.linalg.det(mixture.variances), component)
        return exp(-(squared / 2)) / sqrt(TWO_PI ** points.shape[1] * size)

    def mistakes() -> Iterator[Mistake]:
        if one:
            words = "That squares the variance, as if it were the standard deviation. "
            yield Mistake(
                "variance taken for σ", words + "It is σ² already.", in_one_feature(variance**2)
            )
            words = "That puts the standard deviation where the variance belongs."
            yield Mistake("σ taken for the variance", words, in_one_feature(sqrt(variance)))
        exponential, root = p.args
        words = "That leaves the 2 out of the exponent's denominator."
        yield Mistake("half left out of the exponent", words, exponential**2 / root)
        words = "That is the exponential alone. Divide it by the square root in the denominator."
        yield Mistake("density not normalised", words, exponential)

    p, ask = (
        in_one_feature(variance) if one else in_many_features(),
        "each component's density at each point",
    )
    where = "" if one else '", where "D^2 = (x − μ)^T Σ^{−1} (x − μ)'
    rule = math("p(x) = #" + where, p.written())
    return soft.per_point(
        sheet, "densities", ask, "p_j", p, rule=rule, value=values, mistakes=mistakes, stages=(0, 2)
    )


def memberships(weighted: Quantity, logs: Floats, sheet: Sheet, query: bool) -> Quantity:
    point, other = weighted.dims
    component = Dim(soft.cluster_axis(len(other), unordered=False))

    def shown(dim: Dim, at: At) -> Formula:
        """A product that is too small or too large for a float is written as an exponential."""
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
    ask = "each point's membership of each cluster"
    return soft.per_point(sheet, "memberships", ask, "r_j", r, **how)


def _e_step_shown(
    view: View,
    problem: Gaussians,
    mixture: Mixture,
    p: Quantity,
    weighted: Quantity,
    r: Quantity,
    first: bool,
    query: bool,
) -> Iterator[Block]:
    space, shown, few = problem.space, view.sample(len(r.value)), 3 if first else 1
    # A point that two components both reach shows the arithmetic best.
    best = shown[np.sort(weighted.value[shown])[:, -min(problem.k, 2)].argmax()]
    cells = [(row, j) for row, j in r.cells(view) if view.full or row == best]
    if not query:
        yield say("E step", role="heading")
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
    yield from soft.small_terms_note(view, r.value)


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
        whole = total(member_of(shares.argmax(axis=1), point, component), point)
        by_count = [Mistake("priors by head count", words, whole / n)]
        mixture = Mixture(update("priors", "π", counts / n, 4, mistakes=by_count), means, variances)
        sheet.show(components_shown, problem, mixture)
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


def components_shown(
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
        if shared:
            yield say("Each has this covariance matrix.")
        for j in [0] if shared else view.sample(problem.k):
            head = Column(math("Σ")) if shared else Column(soft.numbered("Σ_j", j), tint=j)
            rows = [[feature, *map(spread, row)] for feature, row in zip(features, matrices[j])]
            yield Table([head, *map(Column, features)], rows, uniform=True)


def picture(
    view: View, space: Space, mixture: Mixture, clusters: Ints | None, caption: str
) -> Iterator[Plot]:
    """Bell curves over one feature, and ovals over more."""
    if not view.plots or singular(mixture.variances).any():
        return
    dots, (priors, means, variances) = by_cluster(space, clusters, "mostly component"), mixture
    shapes, layers = np.linalg.cholesky(variances[:, :2, :2]), list[Dots | Path]()
    if means.shape[1] == 1:
        z = np.linspace(-REACH, REACH, 61)[:, None]
        heights = priors * np.exp(log_densities(z**2, mixture))
        for j, shape in enumerate(shapes):
            layers.append(Path(np.column_stack([means[j] + z * shape, heights[:, j]]), tint=j))
        layers += [d._replace(points=np.pad(d.points, ((0, 0), (0, 1))), labels=()) for d in dots]
        yield Plot(caption, (space.data.features[0], "prior × density"), layers, to_scale=False)
    else:
        angles, legend = np.linspace(0, 2 * np.pi, 73), f"{OVAL} standard deviations"
        circle = OVAL * np.column_stack([np.cos(angles), np.sin(angles)])
        for j, shape in enumerate(shapes):
            layers.append(Path(means[j, :2] + circle @ shape.T, "solid", j, legend))
        centres = centre_dots(means, [f"μ{j + 1}" for j in range(len(means))], "mean")
        yield plot(space, caption, [*layers, *dots, *centres])
