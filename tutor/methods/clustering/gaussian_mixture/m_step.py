"""The M step: refit each component to all the points, weighted by their memberships."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from tutor.toolkit.memberships import quantities as soft
from tutor.toolkit.memberships.quantities import WeightedSum, weighted_means
from tutor.working.arrays import Floats
from tutor.working.expressions import PRODUCT, At, Dim, Expr, Known, Op, member_of, sqrt, total
from tutor.working.formula import Formula, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import say
from tutor.working.sheet import Sheet

from .components import components_shown
from .mixture import Mixture, covariances, refitted
from .problem import Gaussians

_OVER_N = (
    "divided by n",
    "That divides by the number of points. Divide by N, the sum of the memberships.",
)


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
