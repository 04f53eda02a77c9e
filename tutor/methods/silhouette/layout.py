"""The working of the silhouette, as it is shown."""

from collections.abc import Iterator

import numpy as np

from tutor.methods.space.partition import braced
from tutor.methods.space.plots import by_group, plot
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell, Column, Lines, Table
from tutor.working.entries import members
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Word, result
from tutor.working.prose import Text, counted, listed, say
from tutor.working.ties import smallest
from tutor.working.view import View

from .problem import Silhouette

MOST_COLUMNS = 8
MOST_BARS = 200
# With no more points than this, every one is worked.
FEW_POINTS = 6


def _few(problem: Silhouette) -> int:
    return FEW_POINTS if problem.pairs.size <= FEW_POINTS else 2


def _lead(problem: Silhouette, row: int) -> list[Cell]:
    cluster = int(problem.clusters[row])
    return [Cell(problem.pairs.label(row)), Cell(problem.names[cluster], tint=cluster)]


def cohesion(view: View, problem: Silhouette) -> Iterator[Block]:
    if problem.by_class:
        yield say("No `clusters` are given, so the classes of the data are scored.")
    groups = enumerate(members(problem.clusters, problem.k)[: view.rows])
    rows = problem.pairs.rows
    yield Lines([(Word(f"Cluster {problem.names[n]}", n), braced(rows, g, n)) for n, g in groups])
    if view.plots and problem.space and not problem.space.data.categories:
        legends = [f"cluster {name}" for name in problem.names]
        yield plot(
            problem.space, "The clusters", by_group(problem.space, problem.clusters, legends)
        )
    yield view.worked("a", view.sample(problem.pairs.size), _few(problem))


def separation(view: View, problem: Silhouette, means: Floats, b: Floats) -> Iterator[Block]:
    shown, clusters = view.sample(len(b)), range(min(problem.k, MOST_COLUMNS))
    if problem.k == 2:
        yield view.worked("b", shown, _few(problem))
        return
    cells = [(row, n) for row in shown for n in clusters if n != problem.clusters[row]]
    yield view.worked("mean distances", cells)
    yield view.worked("b", shown, few=1)

    def cell(row: int, n: int) -> Cell:
        if n == problem.clusters[row]:
            return Cell("")
        is_next = n == smallest(np.nan_to_num(means[row], nan=np.inf))[0]
        return Cell(result(means[row, n], [b[row]]), "pick" if is_next else "")

    heads = [Column(problem.names[n], over="To cluster", tint=n) for n in clusters]
    columns = [Column("Point"), Column("Cluster"), *heads, Column("b", reveals=True)]
    rows = [[*_lead(problem, r), *(cell(r, n) for n in clusters), b[r]] for r in shown]
    yield Table(columns, rows, left_out=len(b) - len(shown))
    if rest := problem.k - len(clusters):
        yield say("# not shown.", counted(rest, "more cluster"), role="note")


def silhouettes(
    view: View, problem: Silhouette, a: Floats, b: Floats, s: Floats
) -> Iterator[Block]:
    shown = view.sample(len(s), [int(s.argmin()), int(s.argmax())])
    by_convention = [row for row in shown if not (np.maximum(a[row], b[row]) > 0)]
    usual = [row for row in shown if row not in by_convention]
    worked = usual[: None if view.full else _few(problem)] + by_convention[:3]
    yield view.worked("s", sorted(worked), len(worked))
    columns = [*map(Column, ("Point", "Cluster", "a", "b")), Column("s", reveals=True)]
    rows = [[*_lead(problem, r), "" if np.isnan(a[r]) else a[r], b[r], s[r]] for r in shown]
    yield Table(columns, rows, left_out=len(s) - len(shown), posed=True)


def overall(view: View, problem: Silhouette, s: Floats) -> Iterator[Block]:
    yield view.worked("cluster means", view.sample(problem.k), view.rows, rule=False)
    yield view.worked("silhouette", [()])
    if view.plots:
        yield _bars(problem, s)


def _bars(problem: Silhouette, s: Floats) -> Plot:
    order = np.lexsort((-s, problem.clusters))[:: -(-len(s) // MOST_BARS)]
    bars: list[Dots | Path] = []
    for place, row in enumerate(order.tolist(), 1):
        cluster, ends = int(problem.clusters[row]), np.array([[place, 0], [place, s[row]]])
        labels = [problem.pairs.rows.label(row)] if len(s) <= 20 else []
        legend = f"cluster {problem.names[cluster]}"
        bars += [Path(ends, tint=cluster), Dots(ends[1:], labels, cluster, legend=legend)]
    return Plot("Each point's silhouette, by cluster", ("point", "s"), bars, to_scale=False)


def answer(view: View, problem: Silhouette, s: Floats, mean: float) -> Iterator[Text]:
    yield say("The mean silhouette is #, on a scale from −1 to 1.", result(mean, [1]))
    misplaced = np.flatnonzero(s < 0).tolist()
    if misplaced:
        names = listed([problem.pairs.label(row) for row in misplaced])
        verb = "has $s < 0$: it is" if len(misplaced) == 1 else "have $s < 0$: they are"
        yield say(f"# {verb} nearer, on average, to another cluster.", names)
