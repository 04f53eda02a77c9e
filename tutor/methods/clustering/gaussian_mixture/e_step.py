"""The E step: share each point among the components, in proportion to prior × density."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from tutor.toolkit.distances import dot
from tutor.toolkit.memberships import quantities as soft
from tutor.toolkit.metrics import gaps
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, lines
from tutor.working.expressions import PRODUCT, At, Dim, Expr, Known, exp, member_of, sqrt, total
from tutor.working.formula import Formula, chain, formula, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import say
from tutor.working.quantities import Quantity
from tutor.working.sheet import Sheet
from tutor.working.tables import field
from tutor.working.ties import snap
from tutor.working.view import View

from .components import MOST_SHOWN
from .mixture import Mixture, log_densities, normalised, squared_distances
from .problem import Gaussians

TWO_PI = Known("2π", 2 * np.pi, shown=lambda _: math("2π"))
TWO_PI.binds = PRODUCT  # so that its square is written (2π)²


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
