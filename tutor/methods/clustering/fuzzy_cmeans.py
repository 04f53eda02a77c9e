"""Fuzzy c-means: k-means in which each point has a share in every cluster.

u is a point's membership of a cluster, m the fuzziness, and uᵐ its weight in the centroid M.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, number, raw
from tutor.toolkit import memberships as soft
from tutor.toolkit.centres import centre_dim, centre_names, centre_word, measured
from tutor.toolkit.closing import described, score_if_labelled
from tutor.toolkit.keys import SEED, SPACE_KEYS, need_means, one_of, read_space
from tutor.toolkit.memberships import (
    MEMBERSHIPS,
    SOFT_KEYS,
    Run,
    Stop,
    WeightedSum,
    alternate,
    final,
    harden,
    weighted_means,
)
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.metrics import measure
from tutor.toolkit.opening import prepare
from tutor.toolkit.partition import read_k
from tutor.toolkit.plots import by_cluster, centre_dots, plot
from tutor.toolkit.random_points import blobs, named
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.expressions import Dim, Expr, Known, member_of, total, worked_out
from tutor.working.formula import chain, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, Unless, work
from tutor.working.sheet import Sheet
from tutor.working.view import View

CENTROIDS = Key(
    "centroids",
    raw(),
    "Where to start: names or points. Default: those that k-means finds.",
    aliases=("centers", "centres"),
    says="Start from the centroids #.",
    role="start",
)
FUZZINESS = Key(
    "fuzziness",
    number(above=1, most=50),
    "The power m. Default: 2.",
    aliases=("m", "fuzzifier"),
    says="$m$ = #",
)
# Points, features and iterations.
_SIZES = {"easy": (4, 1, 1), "exam": (4, 2, 1), "hard": (5, 2, 2)}


class Fuzzy(NamedTuple):
    """It starts from `memberships`, or from `centroids`, or else from those of k-means."""

    space: Space
    k: int
    fuzziness: float
    memberships: Floats | None
    centroids: Floats | None
    stop: Stop
    seed: int

    @property
    def squaring(self) -> int:
        """The power that squares a distance. Squared Euclidean ones have had it."""
        return 1 if self.space.metric.name == "squared-euclidean" else 2


def read(given: Given) -> Fuzzy:
    need_means(given, "fuzzy c-means", "Choose another metric.")
    start = one_of(given, (MEMBERSHIPS, CENTROIDS), "start")
    space = read_space(given, target="optional")
    memberships = soft.read_memberships(given, space.data) if start is MEMBERSHIPS else None
    centroids = given.points(CENTROIDS, space.data) if start is CENTROIDS else None
    if memberships is not None:
        k = memberships.shape[1]
    else:
        k = read_k(given, len(space.data), start, None if centroids is None else len(centroids))
    stop, m = soft.read_stop(given, space.data, k), given.get(FUZZINESS, 2)
    return Fuzzy(space, k, m, memberships, centroids, stop, given.get(SEED, 0))


def algorithm(_: Fuzzy) -> list[str]:
    return [
        "Start from some memberships, or from some centroids.",
        "Make each centroid the mean of all the points, weighted by $u^m$.",
        "Share each point among the centroids, most to the nearest.",
        "Do 2 and 3 by turns, until the memberships settle.",
        "The objective $J$ says how well the centroids and memberships fit.",
    ]


def solve(problem: Fuzzy, sheet: Sheet) -> None:
    space, k = prepare(problem.space, sheet), problem.k
    problem, start = problem._replace(space=space), None
    with sheet.step("The start", "start", line=1):
        if problem.centroids is not None:
            start = space.scaled(problem.centroids)
        elif problem.memberships is None:
            from .kmeans.state import k_means_centres

            start = k_means_centres(space, k, problem.seed)
        sheet.show(_start_shown, problem, start)
    run: Run[Any] = Run(problem.stop, start, problem.memberships)
    last_distances = deque[Floats](maxlen=1)
    run = alternate(
        space, run, partial(share, problem, last_distances), partial(fit, problem), sheet
    )
    with sheet.step("The result", "end", line=4):
        axes = centre_dim(k).axis, space.features
        centroids = final(sheet, "centroids", run.model, axes, units=space.original_units)
        shares, clusters = harden(space, run, sheet)
        sheet.show(_picture, space, clusters, centroids)
    sheet.conclude(answer, space, run, clusters, centroids)
    with sheet.step("The objective", line=5):
        measured_last = start is None and np.array_equal(centroids, run.model)
        objective(problem, shares, centroids, last_distances[0], measured_last, sheet)
    score_if_labelled(space, clusters, sheet)


def fit(problem: Fuzzy, shares: Floats, old: Floats | None, sheet: Sheet, first: bool) -> Floats:
    space, m = problem.space, problem.fuzziness
    if sheet.is_passive and (weights := shares**m).any(axis=0).all():
        return weighted_means(space.points, weights, weights.sum(axis=0))
    point, centre = Dim(space.rows), centre_dim(problem.k)
    u, x = Known("u", shares, point, centre), Known("x", space.points, point, Dim(space.features))
    with sheet.step("Move each centroid to its weighted mean", line=2):
        words = "That weights the points by their memberships. Raise each to the power m first."
        unraised = [Mistake("memberships not raised to m", words, u)]
        ask, cell = "each membership to the power m", f"u_j^{m:g}"
        w = soft.per_point(sheet, "weights", ask, "weight", u**m, cell, mistakes=unraised, marks=0)
        weighted = WeightedSum(w.called("u^m"), x.called("{x}"))
        sums = Known("Σu^m", w.value.sum(axis=0), centre)
        centroids = soft.per_cluster(
            sheet,
            "centroids",
            "the new centroids",
            "M",
            weighted / sums,
            value=weighted_means(space.points, w.value, sums.array),
            unless=soft.unless_empty(sums, space.points[:1] if old is None else old),
            mistakes=partial(_wrong_means, weighted, u),
            stages=(0, -1),
            units=space.original_units,
            least=-np.inf,
            marks=2,
        )
        sheet.show(_centroids_shown, problem, w.value, centroids, first)
    return centroids.value


def _wrong_means(weighted: Expr, u: Known) -> Iterator[Mistake]:
    point = u.dims[0]
    words = "That divides by the number of points. Divide by the sum of the weights."
    yield Mistake("divided by the number of points", words, weighted / len(point))
    words = "That divides by the sum of the memberships. The denominator needs the power m too."
    yield Mistake("divided by the memberships' sum", words, weighted / total(u, point))
    words = "That is the weighted sum. Divide it by the sum of the weights."
    yield Mistake("sum not divided", words, weighted)


def share(
    problem: Fuzzy, last_distances: deque[Floats], centroids: Floats, sheet: Sheet, first: bool
) -> Floats:
    """The new memberships. Their distances are left in `last_distances`, for the objective."""
    space = problem.space
    power = Known(f"{problem.squaring}/{{m − 1}}", problem.squaring / (problem.fuzziness - 1))
    if sheet.is_passive:
        last_distances.append(measure(space.metric, space.points, centroids))
        return memberships(last_distances[0], float(power))
    point, centre, feature = Dim(space.rows), centre_dim(problem.k), Dim(space.features)
    cluster = Dim(soft.cluster_axis(problem.k, unordered=False))
    x, at = Known("x", space.points, point, feature), Known("M", centroids, centre, feature)
    with sheet.step("Share each point among the centroids", line=3):
        ask = "the distance from each point to each centroid"
        d = measured(sheet, space.metric, x, at, ask=ask)
        last_distances.append(d.value)
        ratio = d.called("d_j", point, cluster) / d.called("d_k")
        general = 1 / total(ratio**power, centre)
        here = 1 / total(ratio ** power.called(""), centre)  # with the power as a number
        shares = memberships(d.value, float(power))
        u = soft.per_point(
            sheet,
            "memberships",
            "each point's membership of each cluster",
            "u_j",
            here,
            rule=chain(math("u_j"), general.written(), here.written()),
            value=shares,
            unless=_on_a_centroid(d, shares),
            mistakes=partial(_wrong_memberships, ratio, power, centre),
            stages=(0, -2),
            rivals=1,
            marks=2,
        )
        sheet.show(_memberships_shown, problem, d, u, first)
    return u.value


def memberships(distances: Floats, power: float) -> Floats:
    """The same without a ratio for each pair of centroids: in proportion to 1/dᵖ."""
    nearest = distances.min(axis=1, keepdims=True)
    # Relative to the nearest, so that a high power cannot overflow.
    nearness = (
        np.divide(nearest, distances, out=np.ones_like(distances), where=distances > 0) ** power
    )
    return np.asarray(nearness / nearness.sum(axis=1, keepdims=True))


def _on_a_centroid(d: Quantity, shares: Floats) -> list[Unless]:
    if d.value.all():
        return []
    count, point = (d.value == 0).sum(axis=1), d.dims[0]
    one = "# lies on a centroid, and belongs wholly to it: its share of # is #."
    many = "# lies on several centroids, and is shared among them: its share of # is #."
    return [
        Unless(Known("", count == 1, point), shares, one),
        Unless(Known("", count > 1, point), shares, many),
    ]


def _wrong_memberships(ratio: Expr, power: Known, centre: Dim) -> Iterator[Mistake]:
    words = (
        "That gives most to the farthest centroid. The distance to this cluster's centroid is the "
        "numerator of each ratio."
    )
    yield Mistake("ratio upside down", words, 1 / total(ratio**-power, centre))
    words = "That uses half the power. Ratios of distances take the power 2/(m − 1)."
    yield Mistake("ratio not squared", words, 1 / total(ratio ** (power / 2), centre))
    words = "That is the sum of the ratios. The membership is 1 over it."
    yield Mistake("reciprocal forgotten", words, total(ratio**power, centre))


def objective(
    problem: Fuzzy, shares: Floats, centroids: Floats, last: Floats, current: bool, sheet: Sheet
) -> None:
    """The `last` distances are `current` if the centroids have not moved since."""
    space, m, power = problem.space, problem.fuzziness, problem.squaring
    point, centre, feature = Dim(space.rows), centre_dim(problem.k), Dim(space.features)
    x, at = Known("x", space.points, point, feature), Known("M", centroids, centre, feature)
    u, d = Known("u", shares, point, centre), Known("d", last, point, centre)
    w = worked_out(u**m, "u^m")
    if_asked: dict[str, Any] = {"marks": 0, "if_asked": 1}
    words = "$J$ is the SSE with each point weighted by $u^#$, from the final memberships and "
    sheet.show(lambda _: [say(words + "centroids. Lower is better.", m)])

    def summed(w: Known, d: Known) -> Expr:
        return WeightedSum(w, d**2 if power == 2 else d)

    def mistakes(old: Known = d) -> Iterator[Mistake]:
        words = "That weights by the memberships. Raise each to the power m first."
        yield Mistake("memberships not raised to m", words, summed(u, d))
        words = "That weights the distances themselves. Square each first."
        yield Mistake("distances not squared", words, WeightedSum(w, d ** (power / 2)))
        words = "That is the SSE of the hard clusters. In J every point counts in every cluster."
        hard = member_of(shares.argmax(axis=1), point, centre)
        yield Mistake("hard clusters in the objective", words, summed(hard, d))
        if not current:
            words = "That measures to the old centroids. Measure to the ones that they moved to."
            yield Mistake("old centroids in the objective", words, summed(w, old))

    if not current:
        ask = "the distance from each point to each final centroid"
        d = measured(sheet, space.metric, x, at, key="final distances", ask=ask, **if_asked)
        sheet.show(d.lines, 1, rule=False)
    sheet.show(_terms_shown, problem, shares, w.array, d.array)
    parts = soft.per_cluster(
        sheet,
        "cluster objective",
        "each cluster's part of the objective",
        "J",
        summed(w, d),
        rule=math("J_j = Σu^m·d" + "^2" * (power == 2)),
        mistakes=mistakes,
        stages=[0],
        **if_asked,
    )
    sheet.show(parts.lines, 4)
    whole = total(parts.called("J_j"), centre)
    j = work(sheet, "J", whole, answer="objective", ask="the objective J", least=0, **if_asked)
    sheet.conclude(lambda _: [say("The objective is $J = #$.", result(float(j)))])


def _terms_shown(view: View, problem: Fuzzy, u: Floats, w: Floats, d: Floats) -> Iterator[Block]:
    weights = soft.columns(view, f"u_j^{problem.fuzziness:g}", "Weight", w, u)
    distances = soft.columns(view, "M", "Distance to", d)
    yield soft.point_table(view, problem.space, *weights, *distances)


def _centroids_are(centroids: Floats, as_given: bool = False) -> Text:
    write = given if as_given else partial(result, rivals=centroids)
    return listed([chain(centre_word(n), write(at)) for n, at in enumerate(centroids)])


def _start_shown(view: View, problem: Fuzzy, centroids: Floats | None) -> Iterator[Block]:
    yield say("The fuzziness is $m = #$.", given(problem.fuzziness))
    if problem.memberships is not None:
        yield from soft.first_memberships(view, problem.space, problem.memberships)
    elif centroids is not None:
        if problem.centroids is None:
            yield soft.k_means_note("centroids", problem.seed)
        as_given = problem.centroids is not None and problem.space.scale == "none"
        yield say("Start from #.", _centroids_are(centroids, as_given))
        yield from soft.alike_note(centroids)


def _centroids_shown(
    view: View, problem: Fuzzy, w: Floats, centroids: Quantity, first: bool
) -> Iterator[Block]:
    m, at = problem.fuzziness, centroids.value
    yield say("Each centroid is the mean of all the points, weighted by $u^#$.", m)
    weights = soft.columns(view, f"u_j^{m:g}", "Weight", w, w / w.max(axis=0))
    made = soft.point_table(view, problem.space, *weights)
    yield made._replace(rows=[*made.rows, ["Sum", *w.sum(axis=0)]])
    yield from centroids.lines(view, 4 if first and at.size <= 4 else min(2, at.shape[1]), first)
    yield say("So #.", _centroids_are(at))


def _memberships_shown(
    view: View, problem: Fuzzy, d: Quantity, u: Quantity, first: bool
) -> Iterator[Block]:
    apart = [(row, j) for row, j in u.cells(view) if d.value[row].all()]
    on = {row: (row, j) for row, j in u.cells(view)[::-1] if not d.value[row, j]}
    few = min(problem.k, 3) if first else 1
    yield say("Each point is shared among the centroids by its distances to them.")
    yield view.worked(d.entry, apart, few, rule=first)
    yield view.worked(u.entry, apart, few, rule=first)
    yield view.worked(u.entry, sorted(on.values()), rule=False)
    distances = soft.columns(view, "M", "Distance to", d.value)
    shares = soft.columns(view, "u_j", "Membership", u.value, u.value)
    yield soft.point_table(view, problem.space, *distances, *shares)
    yield from soft.small_terms_note(view, u.value)


def _picture(view: View, space: Space, clusters: Ints, at: Floats) -> Iterator[Block]:
    if view.plots:
        dots = by_cluster(space, clusters, "mostly cluster")
        yield plot(space, "The final centroids", dots + centre_dots(at, centre_names(len(at))))


def answer(view: View, space: Space, run: Run[Any], clusters: Ints, at: Floats) -> Iterator[Text]:
    rows, k = space.rows, len(at)
    yield from described(rows, clusters, k, lambda n: say("centroid #", result(at[n], at)))
    yield run.ending
    if space.scale != "none":
        yield say("The centroids and the objective are in scaled units.")
    if run.memberships.size <= 12:
        each = [math("u(#) = #", space.label(n), result(u)) for n, u in enumerate(run.memberships)]
        yield say("The memberships are #.", listed(each, most=12))


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, features, iterations = _SIZES[level]
    points = blobs(chance, count, features, 2)
    order = sorted(range(count), key=lambda n: n % 2)
    tenths = [chance.randint(1, 4) if n % 2 else chance.randint(6, 9) for n in order]
    return {
        "title": "Fuzzy c-means with 2 clusters",
        "question": f"Run {('one iteration', 'two iterations')[iterations - 1]} of fuzzy c-means "
        f"on these {count} points, with m = 2 and Euclidean distance, starting from the given "
        "memberships. Give the centroids, the new memberships, and the cluster that each point "
        "mostly belongs to.",
        "ask": ["centroids", "memberships", "clusters"],
        "data": named([points[n] for n in order]),
        "memberships": named([[n / 10, (10 - n) / 10] for n in tenths]),
        "fuzziness": 2,
        "iterations": iterations,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return all(answer["clusters"]) and all(min(row) > 0.001 for row in answer["memberships"])


METHOD = Method(
    title="Fuzzy c-means",
    keys=(*SPACE_KEYS, *SOFT_KEYS, CENTROIDS, FUZZINESS),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SPACE_SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: fuzzy-cmeans
data: A(1, 2), B(2, 4), C(5, 6), D(7, 7)
memberships: [[0.9, 0.1], [0.6, 0.4], [0.3, 0.7], [0.2, 0.8]]   # or give `centroids`
fuzziness: 2          # the power m
iterations: 1         # without it, go on until the memberships settle
""",
)
