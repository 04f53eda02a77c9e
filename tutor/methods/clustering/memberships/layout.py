"""The working that both soft clusterings show."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from tutor.toolkit.partition import tied_rows
from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Table
from tutor.working.formula import Digits, chain, given, math, result
from tutor.working.prose import Text, counted, listed, say
from tutor.working.ties import at_most, tie
from tutor.working.view import View

from .entries import FAINT
from .keys import Stop


def cluster_columns(k: int, over: str, letter: str = "") -> list[Column]:
    return [Column(f"{letter}{n + 1}", over=over, tint=n) for n in range(k)]


def point_table(
    view: View, space: Space, columns: Sequence[Column], *parts: Any, sums: Sequence[Any] = ()
) -> Table:
    """A row for each point, through these tables side by side; then any `sums`."""
    shown = view.sample(len(space.points))
    rows = [[space.labelled(row), *(v for part in parts for v in part[row])] for row in shown]
    rows += [["Sum", *sums]] if len(sums) else []
    return Table([Column("Point"), *columns], rows, left_out=len(space.points) - len(shown))


class Faded:
    """A table whose faint values are written ≈ 0. One is faint if its membership is too."""

    def __init__(self, view: View, values: Floats, shares: Floats) -> None:
        self.values, self.shares, self.full = values, shares, view.full

    def __getitem__(self, row: int) -> list[Any]:
        cells = zip(self.values[row], self.shares[row])
        return [Digits("≈ 0") if 0 < max(v, u) < FAINT and not self.full else v for v, u in cells]


def faintness(view: View, shares: Floats) -> Iterator[Text]:
    shown = shares[view.sample(len(shares))]
    if ((shown > 0) & (shown < FAINT)).any():
        words = "Terms too small to matter are left out of sums"
        rest = "." if view.full else ". $≈ 0$ is below 0.00005; `--full` writes it out."
        yield say(words + rest, role="note")


def first_memberships(view: View, space: Space, shares: Floats) -> Iterator[Block]:
    table = point_table(view, space, cluster_columns(shares.shape[1], "Membership of"), shares)
    yield table._replace(rows=[[name, *map(given, values)] for name, *values in table.rows])


def unstarted(what: str, seed: int) -> Text:
    return say(f"No {what} are given, so they are those that k-means finds (`seed: #`).", str(seed))


def twins(alike: Callable[[int, int], bool], k: int) -> Iterator[Text]:
    pair = next(((a, b) for b in range(min(k, 40)) for a in range(b) if alike(a, b)), None)
    if pair:
        words = "Clusters # and # start alike, so they will never part."
        yield say(words, pair[0] + 1, pair[1] + 1, role="note")


def progress(view: View, stop: Stop, n: int, change: float, fault: Text | None) -> Iterator[Block]:
    if not np.isnan(change) and (stop.small or at_most(change, stop.small)):
        yield view.worked("change", [()], rule=False)
    yield from ending(view, stop, n, change, fault)


def ending(view: View, stop: Stop, n: int, change: float, fault: Text | None) -> Iterator[Text]:
    small = given(stop.small)
    if fault:
        yield fault
    elif change == 0:
        yield say("No membership changed, so the algorithm stops.")
    elif at_most(change, stop.small):
        words = "No membership changed by more than #, so the algorithm stops"
        yield say(words + (" (`tolerance` sets this)." if stop.tolerance is None else "."), small)
    elif n == stop.iterations:
        yield say("The question stops after #.", counted(n, "iteration"))
    elif n == stop.limit:
        yield say("It has not settled, but # is the limit; `iterations` raises it.", n)
    elif stop.small and not np.isnan(change):
        yield say("That is more than the tolerance, #, so another iteration is needed.", small)


def span(first: int, last: int) -> str:
    return f"Iteration {first}" if first == last else f"Iterations {first} to {last}"


def history(view: View, runs: list[tuple[int, Floats, float]]) -> Iterator[Block]:
    k, features = runs[0][1].shape
    k = k if k * features <= 12 else 0
    shown = runs if len(runs) <= view.first_rows + 3 else [*runs[: view.first_rows], runs[-1]]
    rows: list[list[Any]] = [
        [n, *map(result, centres[:k]), "" if np.isnan(change) else _tiny(change)]
        for n, centres, change in shown
    ]
    if len(shown) < len(runs):
        rows.insert(-1, [Digits("…"), *[""] * (k + 1)])
    columns = [Column("Iteration"), *cluster_columns(k, "Centre"), Column("Largest change")]
    yield say("These go the same way. `iterations: N` works up to ten of them in full.")
    yield Table(columns, rows, left_out=len(runs) - len(shown))


def _tiny(change: float) -> Cell:
    """With its own decimals, as the changes shrink by orders of magnitude."""
    return Cell(chain(result(change)))


def hardened(view: View, space: Space, shares: Floats, clusters: Ints) -> Iterator[Block]:
    def row(at: int) -> list[Any]:
        own = int(clusters[at])
        cells: list[Any] = [result(u, [shares[at, own]]) for u in Faded(view, shares, shares)[at]]
        cells[own] = Cell(result(shares[at, own], shares[at]), "pick", own)
        return [space.labelled(at), *cells, Cell(Digits(str(own + 1)), tint=own)]

    shown = view.sample(len(shares), [int(shares.max(axis=1).argmin())])
    heads = cluster_columns(shares.shape[1], "Membership of")
    yield say("For hard clusters, each point goes where its membership is largest.")
    columns = [Column("Point"), *heads, Column("Cluster", reveals=True)]
    rows, rest = [row(at) for at in shown], len(shares) - len(shown)
    yield Table(columns, rows, left_out=rest, posed=True, uniform=True)


def ties(space: Space, shares: Floats, tied: Bools) -> Iterator[Text]:
    for row in tied_rows(tied):
        first, *others = (np.flatnonzero(tied[row]) + 1).tolist()
        words = "# has the membership # of clusters #"
        what = say(words, space.labelled(row), shares[row].max(), listed([first, *others]))
        choice = say("It goes to cluster #, the lower number", first)
        yield tie(what, choice, [f"cluster {n}" for n in others])


def after(stop: Stop, n: int, change: float) -> Text:
    settled = at_most(change, stop.small)
    return say("It settles after #." if settled else "This is after #.", counted(n, "iteration"))


def shares_in_words(space: Space, shares: Floats) -> Iterator[Text]:
    if shares.size <= 12:
        points = [math("u(#) = #", space.label(row), result(u)) for row, u in enumerate(shares)]
        yield say("The memberships are #.", listed(points, most=12))
