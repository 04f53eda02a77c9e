"""The working of EM, as it is shown."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from tutor.methods.clustering.memberships import layout as soft
from tutor.methods.clustering.memberships.turns import Run
from tutor.toolkit.closing import described
from tutor.toolkit.distances import dot
from tutor.toolkit.metrics import gaps
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.formula import Formula, chain, given, math, result
from tutor.working.prose import Text, listed, say
from tutor.working.ties import snap
from tutor.working.view import View

from .mixture import Mixture, singular
from .problem import PARTS, Gaussians

# A matrix with more features than this is shown only on request.
MOST_FEATURES = 4


def start(view: View, problem: Gaussians, mixture: Mixture | None) -> Iterator[Block]:
    if mixture is None:
        shares = problem.memberships
        assert shares is not None
        yield from soft.first_memberships(view, problem.space, shares)
        return
    if "means" in problem.unstated:
        yield soft.unstarted("`means`", problem.seed)
    if "variances" in problem.unstated:
        yield say("No `variances` are given, so each component starts with that of all the data.")
    if "priors" in problem.unstated:
        yield say("No `priors` are given, so they start equal.")
    yield from components(view, problem, mixture, as_given=True)
    if problem.fixed:
        yield say("The # stay as they are.", listed([p for p in PARTS if p in problem.fixed]))
    yield from soft.twins(lambda a, b: all((p[a] == p[b]).all() for p in mixture[1:]), problem.k)
    yield from picture(view, problem, mixture, None, "The first components")


def components(
    view: View, problem: Gaussians, mixture: Mixture, as_given: bool = False
) -> Iterator[Block]:
    def written(part: str, value: Any) -> Formula:
        return given(value) if as_given and part not in problem.unstated else result(value)

    shown = view.sample(problem.k)
    columns = [Column("Component"), Column("Prior", math("π")), Column("Mean", math("μ"))]
    columns += [Column("Variance", math("σ^2"))] if problem.one_feature else []
    rows = [
        [
            Cell(j + 1, tint=j),
            written("priors", mixture.priors[j]),
            written("means", mixture.means[j]),
            written("variances", mixture.covariances[j, 0, 0]),
        ][: len(columns)]
        for j in shown
    ]
    yield Table(columns, rows, left_out=problem.k - len(shown))
    if not problem.one_feature:
        yield from _matrices(view, problem, mixture.covariances, partial(written, "variances"))


def _matrices(
    view: View, problem: Gaussians, matrices: Floats, write: Callable[[float], Formula]
) -> Iterator[Block]:
    features = problem.space.data.features
    if len(features) > MOST_FEATURES and not view.full:
        yield say("`--full` shows the covariance matrices.", role="note")
        return
    shared = problem.k > 1 and (matrices == matrices[0]).all()
    yield from [say("Each has this covariance matrix.")] if shared else []
    for j in [0] if shared else view.sample(problem.k):
        head = Column(math("Σ")) if shared else Column(math("Σ_#", j + 1), tint=j)
        rows = [[feature, *map(write, row)] for feature, row in zip(features, matrices[j])]
        yield Table([head, *map(Column, features)], rows, uniform=True)


def expectation(
    view: View,
    problem: Gaussians,
    mixture: Mixture,
    logs: Floats,
    joint: Floats,
    shares: Floats,
    n: int,
) -> Iterator[Block]:
    space, k = problem.space, problem.k
    shown = view.sample(len(shares))
    # A point that two components both reach shows the arithmetic best.
    runner_up = np.sort(joint[shown])[:, -min(k, 2)]
    rows = shown if view.full else [shown[int(runner_up.argmax())]]
    cells, few = [(row, j) for row in rows for j in view.sample(k)], 3 if n == 1 else 1
    yield say("E step", role="heading")
    if n == 1:
        yield say("Find each density $p$, and multiply it by the prior $π_j$. A plain $π$ is 3.14.")
    worked = view.worked("densities", cells, few, rule=n == 1)
    if not problem.one_feature:
        yield worked._replace(rows=worked.rows[: n == 1])
        yield _distances(view, problem, mixture, cells if view.full else cells[:few])
        worked = worked._replace(rows=worked.rows[n == 1 :])
    yield worked
    yield view.worked("weighted", cells, few=int(n == 1), rule=False)
    weighted, faded = np.exp(joint), partial(soft.Faded, view, shares=shares)
    columns = [*_columns(k, "Density", "p_#"), *_columns(k, "Prior × density", "π_# p_#")]
    yield soft.point_table(view, space, columns, faded(np.exp(logs)), faded(weighted))
    yield view.worked("memberships", cells, few, rule=n == 1)
    columns = [Column(math("Σπ p")), *_columns(k, "Membership", "r_#")]
    table = soft.point_table(view, space, columns, weighted.sum(axis=1)[:, None], faded(shares))
    yield table._replace(uniform=True)
    yield from soft.faintness(view, shares)


def _columns(k: int, over: str, head: str) -> list[Column]:
    return [Column(math(head, j + 1, j + 1), over=over, tint=j) for j in range(k)]


def _distances(
    view: View, problem: Gaussians, mixture: Mixture, cells: list[tuple[int, int]]
) -> Block:
    """Each determinant, and each D² as (x − μ)·Σ⁻¹(x − μ)."""
    worked = []
    for j in dict.fromkeys(j for _, j in cells):
        matrix = mixture.covariances[j]
        cross = [math("#·# − #·#", *matrix.flat[[0, 3, 1, 2]])] if len(matrix) == 2 else []
        worked.append(chain(math("|Σ_#|", j + 1), *cross, np.linalg.det(matrix)))
        if len(matrix) <= 3:
            inverse = np.linalg.inv(matrix)
            worked.append(math("Σ_#^{−1} = #", j + 1, snap(inverse, np.abs(inverse).max())))
    for row, j in cells:
        gap = gaps(problem.space.points[row], mixture.means[j])
        solved = np.linalg.solve(mixture.covariances[j], gap)
        name = math("D_#^2(#)", j + 1, problem.space.label(row))
        stages = math("#·Σ_#^{−1} #", gap, j + 1, gap), math("#·#", gap, solved), dot(gap, solved)
        worked.append(chain(name, *(stages if len(gap) <= 4 else ()), gap @ solved))
    return lines(*worked)


def maximisation(
    view: View, problem: Gaussians, counts: Floats, mixture: Mixture, n: int
) -> Iterator[Block]:
    shown, d = view.sample(problem.k), min(mixture.means.shape[1], MOST_FEATURES)
    cells: dict[str, list[Any]] = {
        "means": [(j, a) for j in shown for a in range(d)],
        "variances": [(j, a, b) for j in shown for a in range(d) for b in range(a, d)],
        "priors": shown,
    }
    yield say("M step", role="heading")
    yield view.worked("counts", shown, few=4, rule=n == 1)
    few = {"means": 2, "variances": 2 if problem.one_feature else 3, "priors": 4}
    for part in PARTS:
        if part not in problem.fixed:
            yield view.worked(part, cells[part], few[part] if n == 1 else 1, rule=n == 1)
    yield from components(view, problem, mixture)
    if not counts.all():
        words = "No point has a share in component #, so it keeps its mean and variance."
        yield say(words, counts.argmin() + 1, role="note")


def collapse(problem: Gaussians, mixture: Mixture) -> Text | None:
    flat = singular(mixture.covariances)
    if not flat.any():
        return None
    how = (
        "on to one value: its variance is 0"
        if problem.one_feature
        else "flat: its matrix is singular"
    )
    words = (
        f"Component # has collapsed {how}. It has no density, so EM can go no further. Try another "
        "start, fewer components, or `fixed: variances`."
    )
    return say(words, flat.argmax() + 1)


def final(view: View, problem: Gaussians, run: Run[Mixture]) -> Iterator[Block]:
    if not run.in_full:
        yield from components(view, problem, run.model)
    if not run.fault:
        yield say("The log-likelihood says how well these components fit. EM never lowers it.")
        yield view.worked("log_likelihood", [()])
    if problem.memberships is None and run.change != 0 and problem.stop.iterations:
        yield say("The memberships are those of the last E step, before the last M step.")


def picture(
    view: View, problem: Gaussians, mixture: Mixture, clusters: Ints | None, caption: str
) -> Iterator[Block]:
    if view.plots and not singular(mixture.covariances).any():
        from .plots import bells, ovals

        yield (bells if problem.one_feature else ovals)(problem.space, mixture, clusters, caption)


def answer(view: View, problem: Gaussians, run: Run[Mixture], clusters: Ints) -> Iterator[Text]:
    priors, means, covariances = run.model

    def component(j: int) -> Text:
        if problem.one_feature:
            values = result(means[j]), result(covariances[j, 0]), result(priors[j])
            return say("$μ = #$, $σ^2 = #$, $π = #$", *values)
        words = say("$μ = #$, $π = #$", result(means[j]), result(priors[j]))
        if len(means[j]) > 3:
            return words
        return say("#, $Σ = #$", words, result(covariances[j]))

    yield from described(problem.space.rows, clusters, problem.k, component)
    yield soft.after(problem.stop, run.iterations, np.nan if run.fault else run.change)
    yield from [run.fault] if run.fault else []
