"""Expectation-maximisation for a mixture of Gaussians.

Component j has a prior π, a mean μ and a variance σ², or else a covariance matrix Σ.
r is a point's membership of a component, and N the sum of a component's memberships.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from tutor.methods.clustering.memberships import turns
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.opening import prepare
from tutor.working.arrays import Floats, Ints
from tutor.working.entries import Numbers
from tutor.working.sheet import Sheet
from tutor.working.ties import snap

from . import entries, layout
from .mixture import Mixture, log_densities, log_likelihood, scatter, singular, tidied
from .problem import Gaussians


def algorithm(_: Gaussians) -> list[str]:
    return [
        "Start from a guess at each component's mean, variance and prior.",
        "E step: share each point among the components, in proportion to prior × density.",
        "M step: refit each component to all the points, weighted by their memberships.",
        "Do 2 and 3 by turns, until the memberships settle.",
    ]


def solve(problem: Gaussians, sheet: Sheet) -> None:
    space = prepare(problem.space, sheet)
    # Every sum runs down a feature, so each is kept in one piece.
    problem = problem._replace(space=space._replace(points=np.asfortranarray(space.points)))
    with sheet.step("The start", "start", line=1):
        first = first_mixture(problem)
        sheet.show(layout.start, problem, first)
    halves: turns.Halves[Mixture] = turns.Halves(
        partial(expect, problem),
        partial(maximise, problem),
        lambda mixture: mixture.means,
        partial(layout.collapse, problem),
    )
    run = turns.alternate(space, halves, first, problem.memberships, problem.stop, sheet)
    clusters = finish(problem, run, sheet)
    score_if_labelled(space, clusters, sheet)


def finish(problem: Gaussians, run: turns.Run[Mixture], sheet: Sheet) -> Ints:
    space = problem.space
    with sheet.step("The result", "end", line=4):
        final = [sheet.record(entry) for entry in entries.final(problem, run.model, run.in_full)]
        mixture = Mixture(*(new.reshape(old.shape) for new, old in zip(final, run.model)))
        whole = not singular(mixture.covariances).any()
        likelihood = log_likelihood(space.points, mixture) if whole else np.nan
        likelihood = sheet.record(entries.likelihood(problem, mixture, likelihood))
        sheet.show(layout.final, problem, run)
        clusters = turns.harden(space, run, problem.stop, sheet)
        sheet.show(layout.picture, problem, mixture, clusters, "The final components")
    sheet.conclude(layout.answer, problem, run, clusters)
    return clusters


def first_mixture(problem: Gaussians) -> Mixture | None:
    if problem.priors is None or problem.covariances is None:
        return None
    means = problem.means
    if means is None:
        means = turns.k_means_centres(problem.space, problem.k, problem.seed)
    return Mixture(problem.priors, means, problem.covariances)


def expect(problem: Gaussians, mixture: Mixture, n: int, sheet: Sheet) -> Floats:
    with sheet.step("Share each point among the components", line=2):
        logs = sheet.apply(log_densities, problem.space.points, mixture)
        logs = by_logarithm(partial(entries.densities, problem, mixture), logs, sheet)
        joint = sheet.apply(with_priors, logs, mixture.priors)
        joint = by_logarithm(partial(entries.weighted, problem, mixture, logs), joint, sheet)
        shares = sheet.record(entries.memberships(problem, joint, sheet.apply(normalised, joint)))
        sheet.show(layout.expectation, problem, mixture, logs, joint, shares, n)
    return shares


def maximise(
    problem: Gaussians, shares: Floats, old: Mixture | None, n: int, sheet: Sheet
) -> Mixture:
    points = problem.space.points
    with sheet.step("Refit each component", line=3):
        counts = sheet.record(entries.counts(problem, shares, shares.sum(axis=0)))

        def update(part: str, entry: Callable[[Floats], Numbers], new: Floats) -> Floats:
            """A known part is not updated, nor is a component in which no point has a share."""
            if old is not None:
                was: Floats = getattr(old, part.replace("variances", "covariances"))
                if part in problem.fixed:
                    return was
                if part != "priors":
                    new[counts == 0] = was[counts == 0]
            return sheet.record(entry(new)).reshape(new.shape)

        means = snap(
            sheet.apply(weighted_means, points, shares, counts), np.abs(points).max(axis=0)
        )
        means = update("means", partial(entries.means, problem, shares, counts), means)
        spreads = tidied(sheet.apply(covariances, points, shares, counts, means, old), means)
        entry = partial(entries.variances, problem, shares, counts, means)
        spreads = update("variances", entry, spreads)
        priors = sheet.apply(priors_of, counts, shares)
        priors = update("priors", partial(entries.priors, problem, counts), priors)
        mixture = Mixture(priors, means, spreads)
        sheet.show(layout.maximisation, problem, counts, mixture, n)
    return mixture


def by_logarithm(entry: Callable[[Floats], Numbers], logs: Floats, sheet: Sheet) -> Floats:
    """Record the values, and go on with their logarithms: the true ones where nothing changed."""
    values = np.exp(logs)
    handed = sheet.record(entry(values))
    return logs if handed is values else np.where(handed == values, logs, np.log(handed))


def with_priors(logs: Floats, priors: Floats) -> Floats:
    return logs + np.log(priors)


def normalised(logs: Floats) -> Floats:
    relative = np.exp(logs - logs.max(axis=1, keepdims=True))
    shares: Floats = relative / relative.sum(axis=1, keepdims=True)
    return shares


def weighted_means(points: Floats, shares: Floats, counts: Floats) -> Floats:
    return shares.T @ points / counts[:, None]


def covariances(
    points: Floats, shares: Floats, counts: Floats, means: Floats, old: Mixture | None
) -> Floats:
    return scatter(points, shares, means) / counts[:, None, None]


def priors_of(counts: Floats, shares: Floats) -> Floats:
    return counts / len(shares)
