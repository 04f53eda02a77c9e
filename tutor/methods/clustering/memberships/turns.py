"""Updating the memberships and the model by turns, until the memberships settle."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.prose import Text
from tutor.working.sheet import Sheet
from tutor.working.ties import at_most, row_minima, snap

from . import entries, layout
from .keys import Stop

M = TypeVar("M")
# Iterations worked in full, when the problem says where to stop and when it does not.
ASKED_IN_FULL, UNASKED_IN_FULL = 10, 2
K_MEANS_STARTS = 5


class Halves(NamedTuple, Generic[M]):
    """The halves of an iteration, each also given its number and the sheet.

    share    The memberships under a model.
    fit      The model for some memberships, given the last model if there is one.
    centres  A model's centres, a row each.
    fault    Why there can be no memberships under this model, if that is so.
    """

    share: Callable[[M, int, Sheet], Floats]
    fit: Callable[[Floats, M | None, int, Sheet], M]
    centres: Callable[[M], Floats]
    fault: Callable[[M], Text | None] = lambda _: None


class Run(NamedTuple, Generic[M]):
    """The last values of each half. `change` is the largest in any membership, NaN at first."""

    model: M
    memberships: Floats
    iterations: int
    change: float
    fault: Text | None
    in_full: bool = True


def alternate(
    space: Space,
    halves: Halves[M],
    model: M | None,
    shares: Floats | None,
    stop: Stop,
    sheet: Sheet,
) -> Run[M]:
    """Start from the `model` or else from the memberships, and update the other half first."""
    size, fit_first = len(space.points), model is None
    asked = stop != Stop(None, None)
    for n in range(1, (ASKED_IN_FULL if asked else UNASKED_IN_FULL) + 1):
        open_ended = 0 if stop.tolerance is None else n
        skip = sheet.skips(n, size)
        with sheet.step(f"Iteration {n}", f"iteration {n}", skip=skip, open_ended=open_ended):
            run = iteration(halves, model, shares, fit_first, n, sheet)
            if shares is not None and run.memberships is not shares:
                entry = entries.change(shares, run.memberships, run.change, stop)
                run = run._replace(change=sheet.record(entry))
            sheet.show(layout.progress, stop, n, run.change, run.fault)
        if is_over(run, stop):
            return run
        model, shares = run.model, run.memberships
    return the_rest(halves, run, fit_first, stop, sheet)


def iteration(
    halves: Halves[M], model: M | None, old: Floats | None, fit_first: bool, n: int, sheet: Sheet
) -> Run[M]:
    if fit_first:
        assert old is not None
        model = halves.fit(old, model, n, sheet)
        if fault := halves.fault(model):
            return Run(model, old, n, np.nan, fault)
    assert model is not None
    new = halves.share(model, n, sheet)
    if not fit_first:
        model = halves.fit(new, model, n, sheet)
    change = np.nan if old is None else float(snap(np.abs(new - old).max(), 1.0))
    return Run(model, new, n, change, halves.fault(model))


def the_rest(halves: Halves[M], run: Run[M], fit_first: bool, stop: Stop, sheet: Sheet) -> Run[M]:
    """Nobody works the later iterations by hand, so each is one row of a table."""
    history = []
    while not is_over(run, stop):
        n, quiet = run.iterations + 1, Sheet(sheet.carry)
        run = iteration(halves, run.model, run.memberships, fit_first, n, quiet)
        history.append((n, halves.centres(run.model), run.change))
        sheet.progress(n, stop.limit)
    with sheet.step(layout.span(history[0][0], run.iterations)):
        sheet.show(layout.history, history)
        sheet.show(layout.ending, stop, run.iterations, run.change, run.fault)
    return run._replace(in_full=False)


def is_over(run: Run[M], stop: Stop) -> bool:
    return bool(run.fault or run.iterations >= stop.limit or at_most(run.change, stop.small))


def k_means_centres(space: Space, k: int, seed: int) -> Floats:
    """Where to start when the problem does not say."""
    from tutor.methods.clustering.kmeans.restarts import best_clusters, centroids_of, draw_starts

    clusters = best_clusters(space, draw_starts(space.points, k, K_MEANS_STARTS, seed))
    return snap(centroids_of(space.points, clusters, k), space.tie_scale)


def harden(space: Space, run: Run[M], stop: Stop, sheet: Sheet) -> Ints:
    """Record the final memberships, and put each point in its likeliest cluster."""
    shares = sheet.record(entries.final_memberships(space, run.memberships, run.in_full))
    tied = row_minima(-shares)
    clusters = sheet.record(entries.clusters(space, shares, tied))
    sheet.record(entries.iterations(run.iterations))
    sheet.record(entries.converged(not run.fault and bool(at_most(run.change, stop.small))))
    sheet.show(layout.hardened, space, shares, clusters)
    sheet.announce(layout.ties(space, shares, tied))
    return clusters
