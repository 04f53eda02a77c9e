"""The working of k-medoids, as it is shown."""

from collections.abc import Iterator

import numpy as np

from tutor.toolkit.centres import centre_names, centre_word, distance_cells, nearest_ties
from tutor.toolkit.closing import described
from tutor.toolkit.partition import braced
from tutor.toolkit.plots import by_cluster, centre_dots, plot
from tutor.working.arrays import Bools, Floats
from tutor.working.blocks import Block, Cell, Column, Lines, Table
from tutor.working.entries import members
from tutor.working.formula import Formula, Word, chain, math, result
from tutor.working.prose import Text, counted, listed, say
from tutor.working.ties import equal, tie, unrounded
from tutor.working.view import View

from .costs import Better, Trial, cheapest
from .entries import replacing, verdict
from .problem import MOST_ROUNDS, KMedoids, Swap

_STARTS = {
    "first": "No start is given, so the medoids are the first #.",
    "random": "The medoids are # drawn at random (`seed: #`).",
}


def _point(problem: KMedoids, row: int) -> Formula:
    return problem.space.labelled(row) if problem.space else problem.pairs.label(row)


def _named(problem: KMedoids, medoids: list[int]) -> Text:
    return listed([chain(centre_word(n), _point(problem, m)) for n, m in enumerate(medoids)])


def medoids_are(view: View, problem: KMedoids, medoids: list[int]) -> Iterator[Text]:
    verb = "medoids are" if problem.k > 1 else "medoid is"
    yield say(f"The {verb} #.", _named(problem, medoids))


def start(view: View, problem: KMedoids) -> Iterator[Block]:
    if problem.start in _STARTS:
        yield say(_STARTS[problem.start], counted(problem.k, "point"), str(problem.seed))
    yield say("Start with #.", _named(problem, problem.medoids))


def swap(
    view: View, problem: KMedoids, asked: Swap, old: list[int], new: list[int]
) -> Iterator[Text]:
    if old[asked.cluster] != asked.outgoing:
        words = "The question swaps out #, but M# is # by now, so that goes instead."
        gone, held = (problem.pairs.label(row) for row in (asked.outgoing, old[asked.cluster]))
        yield say(words, gone, str(asked.cluster + 1), held, role="note")
    yield say("Try #.", _named(problem, new))


def assignment(
    view: View, problem: KMedoids, trial: Trial, before: Trial | None
) -> Iterator[Block]:
    medoids, distances, clusters, _ = trial
    moved = np.flatnonzero(before.clusters != clusters) if before else np.empty(0, int)
    shown = view.sample(len(clusters), [*medoids[:4], *moved[:4]])
    if problem.measured:
        new = [n for n, row in enumerate(medoids) if not before or row not in before.medoids]
        cells = [(row, n) for row in shown for n in new if row != medoids[n]]
        yield view.worked("distances", cells, few=1 if before else 2, rule=not before)
    heads = [
        Column(name, problem.pairs.label(row), "Distance to", tint=n)
        for n, (name, row) in enumerate(zip(centre_names(problem.k), medoids))
    ]
    columns = [Column("Point"), *heads, Column("Cluster", reveals=True)]
    columns += [Column(reveals=True)] if moved.size else []
    rows = [
        [
            _point(problem, row),
            *distance_cells(distances[row], clusters[row]),
            Cell(clusters[row] + 1, tint=int(clusters[row])),
            "moved" if row in moved else "",
        ][: len(columns)]
        for row in shown
    ]
    yield Table(columns, rows, left_out=len(clusters) - len(shown), posed=True)


def ties(problem: KMedoids, trial: Trial, tied: Bools) -> Iterator[Text]:
    def point(row: int) -> Formula:
        return _point(problem, row)

    yield from nearest_ties(point, centre_names(problem.k), trial.distances, tied, trial.clusters)


def cost(view: View, problem: KMedoids, trial: Trial) -> Iterator[Block]:
    groups = members(trial.clusters, problem.k)[: view.rows]
    yield Lines(
        [
            (Word(f"Cluster {n + 1}", n), braced(problem.pairs.rows, inside, n))
            for n, inside in enumerate(groups)
        ]
    )
    yield view.worked("cost", [()], rule=trial.medoids == problem.medoids)
    space = problem.space
    if view.plots and space and not space.data.categories:
        layers = by_cluster(space, trial.clusters)
        layers += centre_dots(space.points[trial.medoids], centre_names(problem.k), "medoid")
        yield plot(space, "The medoids and their clusters", layers)


def decision(
    view: View, problem: KMedoids, best: Trial, step: float, kept: bool
) -> Iterator[Block]:
    yield view.worked("change", [()])
    sign = math("S < 0" if step < 0 else "S > 0" if step > 0 else "S = 0")
    words = "#, so the swap is kept: #." if kept else "#, so the swap is undone: back to #."
    yield say(words, sign, _named(problem, best.medoids))


def level(new: float, old: float) -> Iterator[Text]:
    if equal(new, old):
        what = say("the cost is # with the swap and without it", unrounded(old))
        yield tie(what, say("It is undone, as it gains nothing"), ["keeping it"])


def every_swap(
    view: View, problem: KMedoids, best: Trial, costs: Floats, swaps: list[tuple[int, int]], n: int
) -> Iterator[Block]:
    lowest = cheapest(costs)[0]
    others = [row for row in view.sample(len(costs), [lowest[0]]) if row not in best.medoids]
    if n == 1:
        yield say("Try each other point in place of each medoid, and assign the points afresh.")
    if n == 1 or view.full:
        cells = [(row, m) for m in range(problem.k) for row in others]
        yield view.worked("costs", cells, few=1, rule=False)

    def cell(row: int, m: int) -> Cell:
        value = result(costs[row, m], [costs[lowest], best.cost])
        return Cell(value, "pick" if (row, m) in swaps[:1] else "")

    heads = [
        Column(name, problem.pairs.label(row), "Cost in place of", tint=m)
        for m, (name, row) in enumerate(zip(centre_names(problem.k), best.medoids))
    ]
    rows = [[_point(problem, r), *(cell(r, m) for m in range(problem.k))] for r in others]
    left_out = len(costs) - problem.k - len(others)
    caption = say("The cost to beat is #.", best.cost)
    yield Table(
        [Column("Point"), *heads], rows, caption, left_out=left_out, posed=True, uniform=True
    )
    yield verdict(problem, best, costs, bool(swaps))


def swap_ties(
    problem: KMedoids, best: Trial, costs: Floats, swaps: list[tuple[int, int]]
) -> Iterator[Text]:
    if len(swaps) > 1:
        first, *others = (replacing(problem, best, *at) for at in swaps)
        what = say("# swaps cost #", f"{len(swaps):,}", unrounded(costs[swaps[0]]))
        yield tie(what, say("The first, by medoid and then by row, is #", first), others)


def ending(view: View, problem: KMedoids, best: Trial, better: Better | None) -> Iterator[Text]:
    yield say("The lowest cost found is #, with #.", best.cost, _named(problem, best.medoids))
    if better is None:
        every = problem.k == problem.pairs.size
        yield say("Every point is a medoid." if every else "No single swap would lower it.")
        return
    if problem.swaps is not None:
        words = "The question asks for no more swaps. Leave out `swaps` to try them all."
    elif problem.iterations is not None:
        words = f"The question stops after {counted(problem.iterations, 'round')}."
    else:
        words = f"{MOST_ROUNDS} rounds is the limit; `iterations` raises it."
    yield say("# " + words, _remains(problem, best, better), role="note")


def _remains(problem: KMedoids, best: Trial, better: Better) -> Text:
    exchange = replacing(problem, best, better.row, better.cluster)
    lower = result(better.cost, [best.cost])
    return say("A better swap remains: # would cost #.", exchange, lower)


def answer(view: View, problem: KMedoids, best: Trial, better: Better | None) -> Iterator[Text]:
    def medoid(n: int) -> Text:
        return say("medoid #", _point(problem, best.medoids[n]))

    yield from described(problem.pairs.rows, best.clusters, problem.k, medoid)
    rest = _remains(problem, best, better) if better else "No single swap lowers it."
    yield say("The cost is #. #", best.cost, rest)
