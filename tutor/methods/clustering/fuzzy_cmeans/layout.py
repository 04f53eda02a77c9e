"""The working of fuzzy c-means, as it is shown."""

from collections.abc import Iterator

import numpy as np

from tutor.methods.clustering.memberships import layout as soft
from tutor.methods.clustering.memberships.turns import Run
from tutor.toolkit.centres import centre_names, centre_word
from tutor.toolkit.closing import described
from tutor.toolkit.plots import by_cluster, centre_dots, plot
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Column, lines
from tutor.working.formula import chain, given, math, result
from tutor.working.prose import Text, listed, say
from tutor.working.view import View

from .problem import Fuzzy


def _centroids_are(centroids: Floats, as_given: bool = False) -> Text:
    write = given if as_given else result
    return listed([chain(centre_word(n), write(at)) for n, at in enumerate(centroids)])


def start(view: View, problem: Fuzzy, centroids: Floats | None) -> Iterator[Block]:
    space = problem.space
    yield say("The fuzziness is $m = #$.", given(problem.fuzziness))
    if centroids is None:
        shares = problem.memberships
        assert shares is not None
        yield from soft.first_memberships(view, space, shares)
        yield from soft.twins(lambda a, b: (shares[:, a] == shares[:, b]).all(), problem.k)
        return
    if problem.centroids is None:
        yield soft.unstarted("`centroids`", problem.seed)
    as_given = problem.centroids is not None and space.scale == "none"
    yield say("Start from #.", _centroids_are(centroids, as_given))
    yield from soft.twins(lambda a, b: (centroids[a] == centroids[b]).all(), problem.k)


def centroids(view: View, problem: Fuzzy, weights: Floats, at: Floats, n: int) -> Iterator[Block]:
    m, k = problem.fuzziness, problem.k
    yield say("Each centroid is the mean of all the points, weighted by $u^#$.", m)
    columns = [Column(math("u_#^#", j + 1, m), over="Weight", tint=j) for j in range(k)]
    faded = soft.Faded(view, weights, weights / weights.max(axis=0))
    yield soft.point_table(view, problem.space, columns, faded, sums=list(weights.sum(axis=0)))
    cells = list(np.ndindex(min(k, view.rows), min(at.shape[1], view.rows)))
    few = 4 if n == 1 and len(cells) <= 4 else min(2, at.shape[1])
    yield view.worked("centroids", cells, few, rule=n == 1)
    yield say("So #.", _centroids_are(at))


def memberships(
    view: View, problem: Fuzzy, distances: Floats, shares: Floats, n: int
) -> Iterator[Block]:
    shown, k = view.sample(len(shares)), problem.k
    apart = [(row, j) for row in shown if distances[row].all() for j in range(min(k, view.rows))]
    on = [(row, int(distances[row].argmin())) for row in shown if not distances[row].all()]
    few = min(k, 3) if n == 1 else 1
    yield say("Each point is shared among the centroids by its distances to them.")
    yield view.worked("distances", apart, few, rule=n == 1)
    if n == 1 and problem.power != 2:
        squared = problem.space.metric.name == "squared-euclidean"
        rule = math("#/{m − 1}", 1 if squared else 2)
        yield lines(chain(math("power"), rule, problem.power))
    yield view.worked("memberships", apart, few, rule=n == 1)
    yield view.worked("memberships", on, rule=False)
    columns = [
        *soft.cluster_columns(k, "Distance to", "M"),
        *(Column(math("u_#", j + 1), over="Membership", tint=j) for j in range(k)),
    ]
    faded = soft.Faded(view, shares, shares)
    yield soft.point_table(view, problem.space, columns, distances, faded)
    yield from soft.faintness(view, shares)


def picture(view: View, problem: Fuzzy, clusters: Ints, at: Floats) -> Iterator[Block]:
    if view.plots:
        layers = by_cluster(problem.space, clusters, "mostly cluster")
        layers += centre_dots(at, centre_names(problem.k))
        yield plot(problem.space, "The final centroids", layers)


def answer(
    view: View, problem: Fuzzy, run: Run[Floats], clusters: Ints, at: Floats
) -> Iterator[Text]:
    space = problem.space
    yield from described(space.rows, clusters, problem.k, lambda n: say("centroid #", at[n]))
    yield soft.after(problem.stop, run.iterations, run.change)
    yield from soft.shares_in_words(space, run.memberships)
