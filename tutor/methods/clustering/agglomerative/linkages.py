"""The linkages: when U and V merge, how far the new cluster is from each other cluster W.

Each rule is plain arithmetic on a `Merge`. On arrays it gives a row of the matrix, at NumPy's
speed. On expressions it writes its own formula, or one entry's working.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit import distances
from tutor.toolkit.method import Slip
from tutor.toolkit.metrics import Metric
from tutor.working.arrays import Floats
from tutor.working.expressions import Expr, Known, larger, smaller, sqrt
from tutor.working.formula import Formula, chain, formula, given, math, result


class Means(NamedTuple):
    """The mean of the `new` cluster, and of each W."""

    metric: Metric
    new: Floats
    others: Floats


class Merge(NamedTuple):
    """`u`, `v` and `w` are sizes. `uw`, `vw` and `uv` are distances, or else similarities.

    Where the linkage is worked from the means, they are `apart` by a distance, or its `square`.
    """

    u: Any
    v: Any
    w: Any
    uw: Any
    vw: Any
    uv: Any
    similarity: bool
    apart: Any = None
    square: Any = None


Rule = Callable[[Merge], Any]


def single(m: Merge) -> Any:
    return (_max if m.similarity else _min)(m.uw, m.vw)


def complete(m: Merge) -> Any:
    return (_min if m.similarity else _max)(m.uw, m.vw)


def average(m: Merge) -> Any:
    return (m.u * m.uw + m.v * m.vw) / (m.u + m.v)


def weighted(m: Merge) -> Any:
    return (m.uw + m.vw) / 2


def centroid(m: Merge) -> Any:
    if m.apart is not None:
        return m.apart
    size = m.u + m.v
    return _root((m.u * m.uw**2 + m.v * m.vw**2) / size - m.u * m.v * m.uv**2 / size**2)


def ward(m: Merge) -> Any:
    if m.apart is not None:
        return _root(2 * (m.u + m.v) * m.w * m.square / (m.u + m.v + m.w))
    return _root(ward_sse(m._replace(uw=m.uw**2, vw=m.vw**2, uv=m.uv**2)))


def ward_sse(m: Merge) -> Any:
    if m.apart is not None:
        return (m.u + m.v) * m.w * m.square / (m.u + m.v + m.w)
    return ((m.u + m.w) * m.uw + (m.v + m.w) * m.vw - m.w * m.uv) / (m.u + m.v + m.w)


def _min(a: Any, b: Any) -> Any:
    return smaller(a, b) if isinstance(a, Expr) else np.minimum(a, b)


def _max(a: Any, b: Any) -> Any:
    return larger(a, b) if isinstance(a, Expr) else np.maximum(a, b)


def _root(square: Any) -> Any:
    return sqrt(square) if isinstance(square, Expr) else np.sqrt(np.maximum(square, 0.0))


class Linkage(NamedTuple):
    rule: Rule
    title: str
    meaning: str


LINKAGES = {
    "single": Linkage(
        single, "Single link", "two clusters are as near as their nearest two points, one from each"
    ),
    "complete": Linkage(
        complete,
        "Complete link",
        "two clusters are only as near as their farthest two points, one from each",
    ),
    "average": Linkage(
        average, "Average link", "take the mean over every pair of points, one from each cluster"
    ),
    "weighted": Linkage(
        weighted, "Weighted link", "the two merged clusters count equally, whatever their sizes"
    ),
    "centroid": Linkage(
        centroid, "Centroid link", "the distance between two clusters is that between their means"
    ),
    "ward": Linkage(
        ward,
        "Ward's method",
        "merge the clusters that add least to the sum of squared errors. The matrix holds "
        "$√{2·ΔSSE}$, which for two points is their distance"
        "<< (`linkage: ward-sse` works in $ΔSSE$)>>",
    ),
    "ward-sse": Linkage(
        ward_sse,
        "Ward's method",
        "the distance between two clusters is $ΔSSE$, what their merge would add to the sum of "
        "squared errors",
    ),
}
# Those that only copy an entry of the matrix, and those that rest on the clusters' means.
COPYING, BY_MEANS = ("single", "complete"), ("centroid", "ward", "ward-sse")


class _Size(Known):
    """A sum of sizes is (u + w) in the formula, and one number in the working."""

    def __add__(self, other: Any) -> "_Size":
        return _Size(f"({self.symbol.strip('()')} + {other.symbol})", self.array + other.array)


@cache
def rule(linkage: str, similarity: bool, by_means: bool) -> Formula:
    """The linkage's formula, in symbols."""
    d, nouns = ("sim", "similarities") if similarity else ("d", "distances")
    # In braces, a letter keeps its dot in a product.
    u, v, w = (_Size(letter, 1) for letter in ("{u}", "{v}", "{w}"))
    uw, vw, uv = (Known(f"{d}({pair})", 1) for pair in ("U, W", "V, W", "U, V"))
    apart = Known("d(M(U + V), M(W))", 1) if by_means else None
    m = Merge(u, v, w, uw, vw, uv, similarity, apart, Known("‖M(U + V) − M(W)‖^2", 1))
    written = LINKAGES[linkage].rule(m).written()
    every_pair = math('{#}/{"number of pairs"}', f"sum of the {nouns}")
    return chain(math(f"{d}(U + V, W)"), every_pair if linkage == "average" else written)


def stages(
    linkage: str, merge: Merge, means: Means | None, n: int, as_given: bool, value: float
) -> list[Formula]:
    """The arithmetic for the nth W, and its `value`."""
    if means and linkage == "centroid":
        return [*distances.links(means.metric, means.new, means.others[n]), result(value)]
    # Where one of two entries is copied, they must not look alike.
    copied = given if as_given else partial(result, rivals=(merge.uw[n], merge.vw[n]))
    write = copied if linkage in COPYING else formula
    u, v, w = (_Size("", size) for size in (merge.u, merge.v, merge.w[n]))
    uw, vw, uv = (_shown_as(write(x), x) for x in (merge.uw[n], merge.vw[n], merge.uv))
    m = merge._replace(u=u, v=v, w=w, uw=uw, vw=vw, uv=uv)
    if means:
        gaps = distances.squared_gaps(means.new, means.others[n], bracketed=True)
        m = m._replace(square=_shown_as(gaps, merge.square[n]))
    expr = LINKAGES[linkage].rule(m)
    shown = [0, 1] if means else [0]
    if expr.name == "sqrt":
        shown.append(expr.height - 1)
    last = copied(value) if linkage in COPYING else result(value)
    return [*(expr.written({}, stage) for stage in shown), last]


def _shown_as(first: Formula, value: float) -> Known:
    """A number that is written like this in the first stage."""
    known = Known("", value, shown=lambda _: first)
    known.height = 1
    return known


def _slip(
    right: str, wrong: Rule, name: str, sentence: str, similarity: bool | None = None
) -> Slip:
    """Under the `right` linkage, and perhaps only with similarities or only without."""

    def when(problem: Any) -> bool:
        return problem.linkage == right and similarity in (None, problem.pairs.similarity)

    return Slip(name, sentence, LINKAGES[right].rule, wrong, when=when)


def _sum_over_pairs(m: Merge) -> Any:
    return average(m) * (m.u + m.v) * m.w


_LARGER = "That is what the larger of the two distances gives. Single link takes the smaller."
_SMALLER = "That is what the smaller of the two distances gives. Complete link takes the larger."
_TURNED = "With similarities min and max change places: {} link takes the {}."
_AS_DISTANCES = "similarities linked as distances"
LINKAGE_SLIPS = (
    _slip("single", complete, "max for min linkage", _LARGER, similarity=False),
    _slip("complete", single, "min for max linkage", _SMALLER, similarity=False),
    _slip("single", complete, _AS_DISTANCES, _TURNED.format("single", "larger"), similarity=True),
    _slip(
        "complete", single, _AS_DISTANCES, _TURNED.format("complete", "smaller"), similarity=True
    ),
    _slip(
        "average",
        weighted,
        "average linkage ignoring sizes",
        "That is the plain mean of the two old entries, which is `linkage: weighted`. Average "
        "link takes every pair of points, so the larger cluster counts for more.",
    ),
    _slip(
        "weighted",
        average,
        "sizes counted in weighted linkage",
        "That is the mean over every pair of points, which is `linkage: average`. Weighted link "
        "takes the plain mean of the two old entries.",
    ),
    _slip(
        "average",
        lambda m: _sum_over_pairs(m) / (m.u + m.v + m.w),
        "divided by the number of points",
        "That is the sum divided by the number of points. Divide by the number of pairs: the "
        "product of the two sizes.",
    ),
    _slip(
        "average",
        _sum_over_pairs,
        "sum not divided",
        "That is the sum over the pairs. Divide it by their number.",
    ),
    *(
        _slip(
            right,
            LINKAGES[wrong].rule,
            f"{wrong} link for the linkage asked for",
            f"That is what {wrong} link gives, but this problem uses another linkage.",
        )
        for wrong, rights in (
            ("single", ("average", "weighted", "centroid")),
            ("complete", ("average", "weighted", "centroid")),
            ("average", ("single", "complete", "centroid")),
        )
        for right in rights
    ),
    _slip(
        "ward",
        centroid,
        "Ward without the sizes",
        "That is the distance between the means. Ward's method weights it by the clusters' sizes.",
    ),
)
