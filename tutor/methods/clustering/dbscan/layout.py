"""The working of DBSCAN, as it is shown."""

from collections.abc import Iterator
from itertools import groupby, islice

import numpy as np

from tutor.toolkit.partition import braced, cluster_sentences, tied_rows
from tutor.toolkit.plots import by_cluster, plot, ringed_as
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.formula import Formula, Word, math
from tutor.working.prose import Text, counted, listed, say
from tutor.working.ties import equal, tie
from tutor.working.view import View

from . import entries
from .entries import Visit, named
from .problem import Dbscan

# Characters: a table has room for one wide cell of points, or two narrow ones.
WIDE, NARROW = 52, 32


def _cell(view: View, problem: Dbscan, rows: Ints, room: int = WIDE) -> Formula:
    """A, B, C. In a large problem, as many as there is room for."""
    names = [problem.pairs.rows.label(row) for row in rows[: view.rows]]
    if view.fits(problem.pairs.size) or len(", ".join(names)) <= room:
        return Word(", ".join(names) or "none")
    ends = np.cumsum([len(name) + 2 for name in names])
    kept = max(int(ends.searchsorted(room - len(" and 1,000 more"))), 1)
    return Word(f"{', '.join(names[:kept])} and {len(rows) - kept:,} more")


def neighbourhoods(
    view: View, problem: Dbscan, table: Floats, near: Bools, counts: Floats, core: Bools
) -> Iterator[Block]:
    pairs, least = problem.pairs, str(problem.min_points)
    yield say(
        "With $ε = #$ and $MinPts = #$, a point $p$ is core if $|N(p)| ≥ #$, where",
        entries.eps(problem),
        least,
        least,
    )
    yield lines(entries.rule(problem))
    shown = view.sample(pairs.size, np.flatnonzero(core)[:2])
    columns = [Column("Point"), Column(math("N(p)")), Column("Count"), Column(reveals=True)]
    rows = [
        [
            pairs.label(p),
            _cell(view, problem, np.flatnonzero(near[p])),
            Cell(counts[p], "pick" if core[p] else ""),
            "core" if core[p] else "",
        ]
        for p in shown
    ]
    yield Table(columns, rows, left_out=pairs.size - len(shown), posed=True)
    yield say("Core: #.", named(problem, core))
    if problem.count_self:
        yield say("A point counts itself; with `count_self: false` it would not.", role="note")
    at_eps = np.argwhere(
        np.triu(equal(table[np.ix_(shown, shown)], problem.eps, pairs.tie_scale), 1)
    )
    if len(at_eps) and problem.include_eps:
        words = "# and # are neighbours at exactly $ε$; `include_eps: false` would part them."
        yield say(words, *(pairs.label(shown[n]) for n in at_eps[0]), role="note")


def border_and_noise(
    view: View, problem: Dbscan, near: Bools, core: Bools, border: Bools
) -> Iterator[Block]:
    rest = np.flatnonzero(~core)
    if not rest.size:
        yield say("Every point is core, so there is no border point and no noise.")
        return
    yield say("Any other point is a border point if it has a core point as a neighbour.")
    shown = rest[view.sample(len(rest), np.flatnonzero(border[rest])[:2])]
    rows = [
        [
            problem.pairs.label(p),
            _cell(view, problem, np.flatnonzero(near[p] & core), NARROW + 12),
            "border" if border[p] else "noise",
        ]
        for p in shown
    ]
    columns = [Column("Point"), Column("Core neighbours"), Column("Kind", reveals=True)]
    yield Table(columns, rows, left_out=len(rest) - len(shown), posed=True)


def growth(
    view: View, problem: Dbscan, clusters: Ints, core: Bools, visits: list[Visit]
) -> Iterator[Block]:
    pairs, count = problem.pairs, int(clusters.max()) + 1
    if not visits:
        yield say("With no core point there is no cluster. Try another `eps` or `min_points`.")
        return
    yield say("Each core point brings in its neighbours. A border point brings in no one.")
    most = count if view.fits(pairs.size) else max(view.first_rows // 2, 1)
    for number, run in islice(groupby(visits, lambda visit: visit.cluster), most):
        made = list(run)
        words = "Cluster # starts from #, the first core point that is in no cluster."
        yield say(words, str(number + 1), pairs.label(made[0].point, number))
        yield _visits(view, problem, core, made)
        inside = braced(pairs.rows, np.flatnonzero(clusters == number).tolist(), number)
        yield say("No core point is left to visit, so cluster # is #.", str(number + 1), inside)
    if count > most:
        words = "… and #, grown in the same way; `--rows N` shows more."
        yield say(words, counted(count - most, "more cluster"), role="note")


def _visits(view: View, problem: Dbscan, core: Bools, visits: list[Visit]) -> Table:
    """Core points are visited in the order in which they came in."""
    order, queued, rows = np.array([visit.point for visit in visits]), 1, []
    for n in view.sample(len(visits)):
        _, point, reached = visits[n]
        queued += int(core[reached].sum())
        waiting = order[n + 1 : queued]
        cells = [_cell(view, problem, points, NARROW) for points in (reached, waiting)]
        rows.append([problem.pairs.label(point), *cells])
    columns = [Column("Visit"), Column("Brings in"), Column("Still to visit")]
    return Table(columns, rows, left_out=len(visits) - len(rows))


def ties(problem: Dbscan, clusters: Ints, tied: Bools) -> Iterator[Text]:
    for row in tied_rows(tied):
        numbers, own = [str(n + 1) for n in np.flatnonzero(tied[row])], str(clusters[row] + 1)
        what = say(
            "the border point # is within reach of clusters #",
            problem.pairs.label(row),
            listed(numbers),
        )
        others = [f"cluster {number}" for number in numbers if number != own]
        yield tie(what, say("It stays in cluster #, the first to reach it", own), others)


def picture(view: View, problem: Dbscan, clusters: Ints, core: Bools) -> Iterator[Block]:
    space = problem.space
    if space is not None and not space.data.categories and view.plots is not False:
        essential = space.points.shape[1] <= 2
        if essential or view.plots:
            layers = by_cluster(space, clusters, ringed=np.flatnonzero(core).tolist())
            yield plot(space, "The clusters", ringed_as("core point", layers), essential)


def answer(
    view: View, problem: Dbscan, clusters: Ints, core: Bools, border: Bools
) -> Iterator[Text]:
    if clusters.max() < 0:
        yield say("There is no cluster: every point is noise.")
        return
    yield from cluster_sentences(problem.pairs.rows, clusters, int(clusters.max()) + 1)
    for kind, chosen in (("Core", core), ("Border", border), ("Noise", ~core & ~border)):
        yield say(f"{kind}: #", named(problem, chosen))
