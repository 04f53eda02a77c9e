"""k-medoids, by partitioning around medoids (PAM), or by alternating as k-means does.

M1 … Mk are the medoids, and the cost is the total distance from the points to their medoids.
"""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, choice, raw, whole
from tutor.problem.nodes import Mapping, Node, Scalar, spelled
from tutor.problem.notation import items
from tutor.problem.refusal import Place, Refusal, quoted
from tutor.problem.refusal import listed as in_words
from tutor.problem.scalars import canonical
from tutor.problem.tables.lookup import Lookup
from tutor.toolkit import centres
from tutor.toolkit.bands import BAND
from tutor.toolkit.centres import centre_dim, centre_names, centre_word, measured
from tutor.toolkit.closing import described, score_if_labelled
from tutor.toolkit.dissimilarity import open_distances, read_distances
from tutor.toolkit.keys import SEED
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.pairs import PAIR_KEYS, Pairs, measure_pairs, prepare_pairs
from tutor.toolkit.partition import K, braced, first_tied, inside, placed, read_k
from tutor.toolkit.plots import by_cluster, centre_dots, plot
from tutor.toolkit.random_points import and_listed, blobs, named
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Lines, Table
from tutor.working.choices import Choice
from tutor.working.entries import YES_NO, Label, Numbers, Points, Reason, members
from tutor.working.expressions import Dim, Known, difference, larger, mean, same, total
from tutor.working.formula import Formula, Word, chain, joined, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, recorded, taken, work
from tutor.working.sheet import Sheet
from tutor.working.symbols import centre_name
from tutor.working.ties import below, equal, smallest, tie, unrounded
from tutor.working.view import View

MOST_ROUNDS = 300
# A round reads every distance, and there are about k rounds.
MOST_WORK = 1_250_000_000
# A sum of this many distances is written out whole.
MOST_ADDED = 20
_END = r"\([^()]*\)|[\w.]+"

MEDOIDS = Key(
    "medoids",
    raw(),
    "Where to start: names, points or random. Default: the first k.",
    says="Start from the medoids #.",
)
SWAPS = Key(
    "swaps",
    raw(),
    "The [out, in] pairs to try, in order. Default: the best swap, until none helps.",
    aliases=("swap",),
    says="Try these swaps (out, in), in order: #.",
)
UPDATE = Key(
    "update",
    choice(
        "swap",
        "alternate",
        aliases={"pam": "swap", "alternating": "alternate", "voronoi": "alternate"},
    ),
    "Try swaps (the default), or alternate: assign, then take each cluster's most central member.",
    says={
        "swap": "swaps",
        "alternate": "Alternate: assign the points, then take each cluster's most central member.",
    },
)
ITERATIONS = Key(
    "iterations",
    whole(least=0, most=10_000),
    "Stop after this many rounds. Default: 300.",
    says="Stop after # round(s).",
)


class Swap(NamedTuple):
    """The row `incoming` is to replace the row `outgoing` as the medoid of this `cluster`."""

    outgoing: int
    incoming: int
    cluster: int
    place: Place = Place()


class KMedoids(NamedTuple):
    """`start` is first, random or given. With no `swaps`, it `alternates` or tries them all.

    `table` has the distance between each pair of points, once the solver has found them.
    """

    pairs: Pairs
    medoids: list[int]
    start: str
    swaps: list[Swap] | None
    iterations: int | None
    seed: int
    alternates: bool
    table: Floats = np.empty((0, 0))

    @property
    def space(self) -> Space | None:
        return self.pairs.space

    def point(self, row: int) -> Formula:
        return self.space.labelled(row) if self.space else self.pairs.label(row)


class Trial(NamedTuple):
    """Some medoids, each point's `nearest`, and the cost. `was` has the clusters before a swap."""

    medoids: list[int]
    nearest: Choice
    cost: float
    was: Ints | None


def read(given: Given) -> KMedoids:
    pairs = read_distances(given)
    lookup = Lookup(pairs.names, pairs.rows.points)
    start, medoids = _start(given, lookup)
    if (alternates := given.get(UPDATE) == "alternate") and SWAPS in given:
        cause = "`update: alternate` tries no swaps."
        raise given.unused(SWAPS, cause, "Remove `swaps` or `update`.")
    if SWAPS in given and ITERATIONS in given:
        cause = "`iterations` counts rounds of every swap, but `swaps` says which to try."
        raise given.refusal(ITERATIONS, cause, "Keep one of them.")
    if len(medoids) * pairs.size**2 > MOST_WORK:
        cause = f"{len(medoids):,} medoids among {pairs.size:,} points is past the limit."
        fix = f"Ask for {MOST_WORK // pairs.size**2:,} at most, or use `method: kmeans`."
        raise given.refusal(K if K in given else MEDOIDS, cause, fix)
    swaps = _swaps(given.need(SWAPS), lookup, medoids) if SWAPS in given else None
    limit, seed = given.get(ITERATIONS), given.get(SEED, 0)
    return KMedoids(pairs, medoids, start, swaps, limit, seed, alternates)


def _start(given: Given, lookup: Lookup) -> tuple[str, list[int]]:
    node, size = given.get(MEDOIDS), len(lookup.names)
    if node is None:
        return "first", list(range(read_k(given, size)))
    if canonical(spelled(node)) == "random":
        return "random", Random(given.get(SEED, 0)).sample(range(size), read_k(given, size))
    medoids = lookup.rows(node)
    if not medoids or len(set(medoids)) < len(medoids):
        cause = "a medoid is listed twice." if medoids else "`medoids` is an empty list."
        raise given.refusal(MEDOIDS, cause, "Give a different point for each cluster.")
    read_k(given, size, MEDOIDS, len(medoids))
    return "given", medoids


def _swaps(node: Node, lookup: Lookup, medoids: list[int]) -> list[Swap]:
    if isinstance(node, Scalar):
        pairs = re.sub(rf"({_END}) (?:with|for|by|to) ({_END})", r"[\1, \2]", node.text)
        node = node if pairs == node.text else Scalar(pairs, node.place)
    found = items(node)
    if len(found) == 2 and all(not _is_keyed(item) and lookup.matches(item) for item in found):
        found = [node]
    cluster_of = {row: cluster for cluster, row in enumerate(medoids)}
    swaps = []
    for item in found:
        outgoing, incoming = map(lookup.row, _ends(item))
        if outgoing not in cluster_of:
            names = in_words((lookup.names[row] for row in cluster_of), "or")
            cause = f"{lookup.names[outgoing]} is not a medoid, so it cannot be swapped out."
            raise Refusal(cause, f"A swap is [out, in], and here out is {names}.", item.place)
        swaps.append(Swap(outgoing, incoming, cluster_of[outgoing], item.place))
        cluster_of[incoming] = cluster_of[outgoing]
    return swaps


def _is_keyed(node: Node) -> bool:
    """Whether it is written `A: B`."""
    return isinstance(node, Mapping) and isinstance(node.pairs[0][1], Scalar)


def _ends(node: Node) -> list[Node]:
    keyed = isinstance(node, Mapping) and len(node.pairs) == 1
    ends = list(node.pairs[0]) if keyed and isinstance(node, Mapping) else items(node)
    if len(ends) != 2:
        fix = "Write each swap as [out, in], like `swaps: [[A, C], [B, D]]`."
        raise Refusal(f"{quoted(spelled(node))} is not a pair of points.", fix, node.place)
    return ends


def algorithm(problem: KMedoids) -> list[str]:
    every = [
        "Find the cost of swapping each medoid for each other point.",
        "If the cheapest swap lowers the cost, make it and go to 2.",
    ]
    given = [
        "Swap a medoid for another point, and find the clusters and cost again.",
        "Keep the swap if the cost fell, and undo it if not. Go to 3.",
    ]
    central = [
        "Add up each point's distances to the rest of its cluster.",
        "The smallest total in each cluster gives its medoid. If any changed, go to 2.",
    ]
    return [
        "Choose $k$ of the points as medoids.",
        "Assign each point to its nearest medoid. The cost is the total distance.",
        *(central if problem.alternates else every if problem.swaps is None else given),
        "The medoids that remain give the clusters.",
    ]


def solve(problem: KMedoids, sheet: Sheet) -> None:
    if problem.swaps is None or problem.space is None:
        pairs, table = open_distances(problem.pairs, sheet)
    else:
        # A few swaps need few distances, so the whole table is no part of the working.
        pairs = prepare_pairs(problem.pairs, sheet)
        table = measure_pairs(pairs, Sheet())
    problem = problem._replace(pairs=pairs, table=table)
    if problem.alternates:
        best, medoids = alternate(problem, sheet)
    else:
        with sheet.step("The first medoids", "start", line=2):
            sheet.show(_start_shown, problem)
            best = assign(problem, problem.medoids, None, sheet)
        best = (best_swaps if problem.swaps is None else given_swaps)(problem, best, sheet)
        medoids = best.medoids
    with sheet.step("The final medoids", "end", line=5):
        clusters = finish(problem, best, medoids, sheet)
    score_if_labelled(problem.space, clusters, sheet)


def assign(
    problem: KMedoids, medoids: list[int], before: Trial | None, sheet: Sheet, marks: float = 1
) -> Trial:
    """Send each point to its nearest medoid, and add up the distances."""
    d, was = distances(problem, medoids, before, sheet), before and before.nearest.chosen
    allowed = _open_clusters(medoids, was, d.dims, sheet)
    nearest = centres.assigned(
        sheet, d, "medoid", problem.point, not before, where=allowed, marks=marks
    )
    gone = [row for row in (before.medoids if before else ()) if row not in medoids]
    mistakes = partial(_cost_mistakes, paid := _paid(nearest), gone)
    cost = total_cost(paid, sheet, key="cost", ask="the total cost", mistakes=mistakes, marks=marks)
    trial = Trial(medoids, nearest, float(cost), was)
    sheet.show(_assignment_shown, problem, d, trial)
    sheet.announce(nearest.ties())
    sheet.show(_cost_shown, problem, trial, cost)
    return trial


def _open_clusters(
    medoids: list[int], was: Ints | None, dims: tuple[Dim, ...], sheet: Sheet
) -> Bools:
    """Those that each point may join. A medoid is in its own, even if another lies on top of it."""
    allowed = Known("open", np.ones([len(dim) for dim in dims]), *dims)
    allowed.array[medoids] = np.eye(len(medoids))
    words = "That keeps the clusters of the old medoids. Assign every point again."
    stays = Mistake("points not reassigned", words, allowed if was is None else inside(was, *dims))
    return taken(sheet, allowed, stays).array > 0


def distances(problem: KMedoids, at: list[int], before: Trial | None, sheet: Sheet) -> Quantity:
    """To the medoids `at` these rows. Only a new one's are asked for, and none that is copied."""
    pairs, point, cluster = problem.pairs, Dim(problem.pairs.rows), centre_dim(len(at))
    new = np.not_equal(at, before.medoids if before else -1)
    found = np.where(new, problem.table[:, at], before.nearest.scores.array if before else 0)
    ask = "the distance from each point to each medoid"
    if (space := problem.space) and problem.swaps is not None:
        if not new.all():
            name = pairs.rows.label(at[int(new.argmax())])
            ask = f"the distance from each point to {name}, the new medoid"
        x = Known("x", space.points, point, Dim(space.features))
        m = Known("M", space.points[at], cluster, x.dims[1])
        return measured(sheet, space.metric, x, m, np.where(new, np.nan, found), ask=ask)
    entry = Numbers(
        key="distances",
        value=found,
        axes=(point.axis, cluster.axis),
        least=0,
        marks=0,
        exact=True,
        ask=ask,
        rule=say("Read it from the table of distances."),
        why=lambda row, n: chain(pairs.between_rows(row, at[n]), result(found[row, n])),
    )
    return recorded(sheet, "d", entry, point, cluster)


def total_cost(paid: Known, sheet: Sheet, **entry: Any) -> Quantity:
    why = partial(_added, math("cost"), paid.array)
    return work(sheet, "cost", total(paid, paid.dims[0]), why=why, least=0, few=0, **entry)


def _paid(nearest: Choice) -> Known:
    own = nearest.scores.array[np.arange(len(nearest.chosen)), nearest.chosen]
    return Known('d("point", "its medoid")', own, nearest.scores.dims[0])


def _cost_mistakes(paid: Known, gone: list[int]) -> Iterator[Mistake]:
    (point,) = paid.dims
    rest = Known("", ~np.isin(range(len(point)), gone), point)
    words = "That leaves out the old medoid. It is an ordinary point now, with a distance to pay."
    yield Mistake("old medoid left out", words, total(paid, point, where=rest))
    words = "That adds the squares of the distances, as k-means does. Add the distances themselves."
    yield Mistake("squared cost", words, total(paid**2, point))
    words = "That is the mean distance. The cost is the total."
    yield Mistake("cost averaged", words, mean(paid, point))


def given_swaps(problem: KMedoids, best: Trial, sheet: Sheet) -> Trial:
    costs = [best.cost]
    for n, swap in enumerate(problem.swaps or (), 1):
        if swap.incoming in best.medoids:
            cause = f"{problem.pairs.names[swap.incoming]} is already a medoid at swap {n}."
            raise Refusal(cause, "Bring in a point that is not one.", swap.place)
        with sheet.step(f"Swap {n}", f"swap {n}", skip=sheet.skips(n, problem.pairs.size)):
            ends = map(problem.pairs.label, (best.medoids[swap.cluster], swap.incoming))
            sheet.outcome(say, "# out, # in", *ends)
            with sheet.step("Assign the points again", line=3):
                medoids = swapped(best.medoids, swap.incoming, swap.cluster)
                sheet.show(_swap_shown, problem, swap, best.medoids)
                trial = assign(problem, medoids, best, sheet)
            with sheet.step("Keep the swap, or undo it", line=4):
                best = keep_or_undo(problem, trial, best, costs, sheet)
        costs.append(trial.cost)
    return best


def keep_or_undo(
    problem: KMedoids, trial: Trial, best: Trial, costs: list[float], sheet: Sheet
) -> Trial:
    """The `trial`, if it is cheaper than the `best` so far. `costs` are all that came before it."""
    words = "That compares with {}. Compare with the cost of the medoids that stand."
    others = (
        Mistake("compared with the wrong cost", words.format(what), Known("", other))
        for what, other in (("the first cost", costs[0]), ("a swap that was undone", costs[-1]))
    )
    new = Known('"new cost"', trial.cost)
    old = taken(sheet, Known('"old cost"', best.cost), *others)
    words = "That is the old cost less the new. S is the new cost less the old."
    s = work(
        sheet,
        "S",
        difference(new, old),
        key="change",
        ask="S, the change in cost",
        mistakes=[Mistake("sign of S", words, old - new)],
        generic=False,
        marks=0.5,
    )
    keep, level = sheet.apply(improves, trial.cost, float(old)), equal(new.array, old.array)
    words = "# is less than #, so it is kept." if keep else "# is not less than #, so it is undone."
    entry = Label(
        key="keep",
        value=int(keep),
        among=YES_NO,
        ask="whether the swap is kept",
        predict="Is the swap kept?",
        rule=say("A swap is kept only if it lowers the cost."),
        why=lambda: say(words, *_told_apart(trial.cost, float(old))),
        options=(lambda: [0, 1]) if level else None,
    )
    best = trial if sheet.record(entry) else best
    sign = "<" if float(s) < 0 else ">" if float(s) > 0 else "="
    fate = "kept: #." if best is trial else "undone: back to #."
    sheet.show(_medoids_shown, f"$S {sign} 0$, so the swap is {fate}", problem, best.medoids)
    if level:
        what = say("the cost is # with the swap and without it", unrounded(float(old)))
        sheet.announce([tie(what, say("It is undone, as it gains nothing"), ["keeping it"])])
    return best


def improves(new: float, old: float) -> bool:
    return bool(below(new, old))


def best_swaps(problem: KMedoids, best: Trial, sheet: Sheet) -> Trial:
    limit = MOST_ROUNDS if problem.iterations is None else problem.iterations
    size, words = (
        problem.pairs.size,
        "The medoids are #." if best.medoids[1:] else "The medoid is #.",
    )
    for n in range(1, limit + 1 if len(best.medoids) < size else 0):
        with sheet.step(f"Round {n}", f"round {n}", skip=sheet.skips(n, size), open_ended=n):
            with sheet.step("Find the cost of every swap", line=3):
                medoids = cheapest_swap(problem, best, sheet)
            if medoids == best.medoids:
                break
            with sheet.step("Make the swap", line=4):
                sheet.show(_medoids_shown, words, problem, medoids)
                # The clusters and cost only repeat the table that chose the swap.
                best = assign(problem, medoids, best, sheet, marks=0)
        sheet.progress(n, limit)
    return best


def cheapest_swap(problem: KMedoids, best: Trial, sheet: Sheet) -> list[int]:
    """The medoids after the cheapest swap, if that lowers the cost."""
    pairs, old = problem.pairs, best.medoids

    def why(row: int, cluster: int) -> Reason:
        if row in old:
            return say("# is a medoid already.", pairs.label(row))
        medoids = swapped(old, row, cluster)
        name = math("cost(#)", joined(", ", [*map(pairs.label, medoids)]))
        return _added(name, problem.table[:, medoids].min(axis=1))

    entry = Numbers(
        key="costs",
        value=swap_costs(problem.table, old),
        axes=(pairs.rows._replace(secret=best.was is not None), centre_dim(len(old)).axis),
        least=0,
        marks=2,
        ask="the total cost with each other point in place of each medoid",
        rule=math('cost = Σd("point", "nearest medoid")'),
        why=why,
    )
    costs = sheet.record(entry)
    swaps = sheet.apply(improving, costs, best)
    medoids = _medoids(
        problem,
        swapped(old, *swaps[0]) if swaps else old,
        key="medoids",
        ask="the medoids after this round",
        predict="Which points are the medoids after this round?",
        rule=say("Make the cheapest swap, if it lowers the cost."),
        why=partial(_verdict, problem, best, costs, bool(swaps)),
        options=(lambda: (swapped(old, *at) for at in swaps)) if swaps[1:] else None,
    )
    sheet.show(_swaps_shown, problem, best, entry, bool(swaps))
    if swaps:
        what, cost = f"{len(swaps):,} swaps cost #", unrounded(costs[swaps[0]])
        name, first = (
            partial(_replacing, problem, old),
            "The first, by medoid and then by row, is #",
        )
        sheet.announce(first_tied(swaps, name, first, what, cost))
    return in_place_of(old, sheet.record(medoids))


def swap_costs(table: Floats, medoids: list[int]) -> Floats:
    """The total cost with each point (row) in place of each medoid (column); NaN for a medoid.

    A point pays its distance to the newcomer or to its own medoid, whichever is less. If its own
    medoid is the one to go, its second nearest stands in.
    """
    distances = table[:, medoids]
    first, second = np.sort(np.column_stack([distances, np.full(len(table), np.inf)])).T[:2].copy()
    own = np.eye(len(medoids))[distances.argmin(axis=1)]
    costs = np.empty(distances.shape)
    for start in range(0, len(table), BAND):
        band = table[start : start + BAND]
        staying = np.minimum(band, first)
        extra = (np.minimum(band, second) - staying) @ own
        costs[start : start + BAND] = staying.sum(axis=1, keepdims=True) + extra
    costs[medoids] = np.nan
    return costs


def cheapest(costs: Floats) -> list[tuple[int, int]]:
    """Every (row, cluster) of least cost: by medoid first, then by row."""
    by_medoid = np.nan_to_num(costs.T.ravel(), nan=np.inf)
    if np.isnan(costs).all():
        return []
    return [(at % len(costs), at // len(costs)) for at in smallest(by_medoid)]


def improving(costs: Floats, best: Trial) -> list[tuple[int, int]]:
    return [at for at in cheapest(costs) if improves(costs[at], best.cost)]


def swapped(medoids: list[int], row: int, cluster: int) -> list[int]:
    return [*medoids[:cluster], row, *medoids[cluster + 1 :]]


def in_place_of(old: list[int], new: list[int]) -> list[int]:
    """The new medoids, in an order that lets those that stay keep their numbers."""
    arrivals = (row for row in new if row not in old)
    return [row if row in new else next(arrivals) for row in old]


def alternate(problem: KMedoids, sheet: Sheet) -> tuple[Trial | None, list[int]]:
    """The last assignment, and the medoids that came of it."""
    limit = MOST_ROUNDS if problem.iterations is None else problem.iterations
    last, medoids = None, problem.medoids
    with sheet.step("The first medoids", "start", line=1):
        sheet.show(_start_shown, problem)
    for n in range(1, limit + 1):
        skip = sheet.skips(n, problem.pairs.size)
        with sheet.step(f"Iteration {n}", f"iteration {n}", skip=skip, open_ended=n):
            with sheet.step("Assign each point to its nearest medoid", line=2):
                last = assign(problem, medoids, last, sheet)
            with sheet.step("Add up the distances in each cluster", line=3):
                totals = cluster_totals(problem, last, sheet)
            with sheet.step("Take each cluster's most central member", line=4):
                medoids = most_central(problem, last, totals, sheet)
        if sheet.apply(have_settled, last.medoids, medoids):
            break
        sheet.progress(n, limit)
    return last, medoids


def have_settled(old: list[int], new: list[int]) -> bool:
    return old == new


def cluster_totals(problem: KMedoids, trial: Trial, sheet: Sheet) -> Quantity:
    clusters, point, other = trial.nearest.chosen, Dim(problem.pairs.rows), Dim(problem.pairs.rows)
    d = Known('d("point", "each member of its cluster")', problem.table, point, other)
    together = same(Known("", clusters, point), Known("", clusters, other))
    to_each_cluster = problem.table @ np.eye(len(trial.medoids))[clusters]
    whole = "That adds the distances to all the points. Add only those in its own cluster."
    squared = "That adds the squares of the distances. Add the distances themselves."
    averaged = "That is the mean distance. It picks the same medoid, but the total is asked for."
    summed = total(d, other, together)
    totals = work(
        sheet,
        '"total"',
        summed,
        value=to_each_cluster[np.arange(len(point)), clusters],
        key="totals",
        ask="each point's total distance to the rest of its cluster",
        mistakes=lambda: [
            Mistake("total over every point", whole, total(d, other)),
            Mistake("squared totals", squared, total(d**2, other, together)),
            Mistake("totals averaged", averaged, mean(d, other, together)),
            Mistake("totals averaged", averaged, summed / larger(total(together, other) - 1, 1)),
        ],
        least=0,
        marks=2,
        few=0,
    )
    sheet.show(_totals_shown, trial, totals)
    return totals


def most_central(problem: KMedoids, trial: Trial, totals: Quantity, sheet: Sheet) -> list[int]:
    old, clusters, label = trial.medoids, trial.nearest.chosen, problem.pairs.label
    words = "That takes the largest total. The most central member has the smallest."
    scores = taken(sheet, totals, Mistake("least central member", words, -totals)).array
    tied = [
        [rows[n] for n in smallest(scores[rows], problem.pairs.tie_scale)] if rows else [medoid]
        for rows, medoid in zip(members(clusters, len(old)), old)
    ]
    first = [rows[0] for rows in tied]
    why = partial(
        say,
        "The smallest total in each cluster gives #.",
        listed([say("# (#)", label(row), totals.array[row]) for row in first]),
    )
    entry = _medoids(
        problem,
        first,
        key="medoids",
        ask="the new medoids",
        predict="Which points are the new medoids?",
        rule=say("In each cluster, take the member with the smallest total."),
        why=why,
        allows=lambda given: len(given) == len(old) and all({*given} & {*rows} for rows in tied),
        options=(lambda: map(list, product(*tied))) if any(rows[1:] for rows in tied) else None,
    )
    new = sorted(sheet.record(entry), key=lambda row: clusters[row])
    sheet.show(lambda _: [why()])
    for n, rows in enumerate(tied):
        what, least = (
            f"in cluster {n + 1}, {len(rows):,} points have the total #",
            totals.array[rows[0]],
        )
        sheet.announce(
            first_tied(rows, label, "The earlier row, #, is taken", what, unrounded(least))
        )
    words = "No medoid changed, so the algorithm stops: #." if new == old else "So now #."
    sheet.show(_medoids_shown, words, problem, new)
    return new


def finish(problem: KMedoids, best: Trial | None, last: list[int], sheet: Sheet) -> Ints:
    """The `last` medoids are those of `best`, unless the iterations ran out after they changed."""
    found = "The lowest cost found is #, with #."
    source = "iteration" if problem.alternates else "swap that was kept, or else the first ones"
    entry = _medoids(
        problem,
        last,
        answer="medoids",
        marks=2,
        ask="the final medoids",
        rule=say(f"They are those of the last {source}."),
        why=lambda: say("The working ends with #.", listed([*map(problem.pairs.label, last)])),
    )
    # A student's final medoids and clusters may differ from those of their last swap.
    medoids = in_place_of(last, sheet.record(entry))
    if best is None or last != best.medoids:
        with sheet.step("Assign the points to them"):
            sheet.show(
                _medoids_shown, "The points are still to be assigned to #.", problem, medoids
            )
            final = assign(problem, medoids, best, sheet, marks=0)
    else:
        final = best if medoids == last else assign(problem, medoids, None, Sheet())
    settled = problem.alternates and final is best
    nearest, rows, k = final.nearest, problem.pairs.rows, len(medoids)
    rule, ask = centres.nearest_rule("medoid"), "the final clusters"
    about = {"tied": nearest.tied, "why": nearest.why, "rule": rule, "ask": ask, "marks": 2}
    clusters = sheet.record(placed(rows, nearest.chosen, k, answer="clusters", **about))
    unchanged = np.array(final.cost) if (clusters == nearest.chosen).all() else None
    paid = _paid(nearest._replace(chosen=clusters))
    cost = float(total_cost(paid, sheet, value=unchanged, answer="cost", ask="the final cost"))
    better = cache(partial(_better_swap, problem, final))
    sheet.show(
        lambda _: [say(found, cost, _named(problem, medoids)), _ending(problem, better(), settled)]
    )

    def answer(view: View) -> Iterator[Text]:
        yield from described(
            rows, clusters, k, lambda n: say("medoid #", problem.point(medoids[n]))
        )
        yield say("The cost is #. #", cost, better() or "No single swap lowers it.")

    sheet.conclude(answer)
    return clusters


def _medoids(problem: KMedoids, rows: list[int], **entry: Any) -> Points:
    axis = problem.pairs.rows
    return Points(value=rows, rows=axis, possible=lambda given: len(given) == len(rows), **entry)


def _added(name: Formula, terms: Floats) -> Formula:
    return chain(name, joined(" + ", terms, most=MOST_ADDED), result(terms.sum()))


def _told_apart(a: float, b: float) -> tuple[Formula, Formula]:
    return result(a, [b]), result(b, [a])


def _named(problem: KMedoids, medoids: list[int]) -> Text:
    return listed([chain(centre_word(n), problem.point(row)) for n, row in enumerate(medoids)])


def _replacing(problem: KMedoids, medoids: list[int], swap: tuple[int, int]) -> Text:
    row, cluster = swap
    return say("# in place of #", *map(problem.pairs.label, (row, medoids[cluster])))


def _columns(problem: KMedoids, medoids: list[int], over: str) -> list[Column]:
    label = problem.pairs.label
    return [Column(centre_name(n), label(row), over, tint=n) for n, row in enumerate(medoids)]


def _medoids_shown(view: View, words: str, problem: KMedoids, medoids: list[int]) -> Iterator[Text]:
    yield say(words, _named(problem, medoids))


def _start_shown(view: View, problem: KMedoids) -> Iterator[Text]:
    count = counted(len(problem.medoids), "point")
    if problem.start == "first":
        yield say("No start is given, so the medoids are the first #.", count)
    elif problem.start == "random":
        yield say("The medoids are # drawn at random<< (`seed: #`)>>.", count, str(problem.seed))
    yield say("Start with #.", _named(problem, problem.medoids))


def _swap_shown(view: View, problem: KMedoids, swap: Swap, old: list[int]) -> Iterator[Text]:
    if old[swap.cluster] != swap.outgoing:
        words = "The question swaps out #, but M# is # by now, so that goes instead."
        gone, held = map(problem.pairs.label, (swap.outgoing, old[swap.cluster]))
        yield say(words, gone, str(swap.cluster + 1), held, role="note")
    yield say("Try #.", _named(problem, swapped(old, swap.incoming, swap.cluster)))


def _assignment_shown(view: View, problem: KMedoids, d: Quantity, trial: Trial) -> Iterator[Block]:
    medoids, first = trial.medoids, trial.was is None
    if d.entry.marks:
        cells = [(row, n) for row, n in d.cells(view) if row != medoids[n]]
        yield view.worked(d.entry, cells, few=2 if first else 1, rule=first)
    columns = _columns(problem, medoids, "Distance to")
    yield centres.assignment_table(view, trial.nearest, columns, trial.was, decisive=medoids[:4])


def _cost_shown(view: View, problem: KMedoids, trial: Trial, cost: Quantity) -> Iterator[Block]:
    space, clusters, k = problem.space, trial.nearest.chosen, len(trial.medoids)
    groups, rows = enumerate(members(clusters, k)[: view.rows]), problem.pairs.rows
    yield Lines([(Word(f"Cluster {n + 1}", n), braced(rows, group, n)) for n, group in groups])
    yield from cost.lines(view, rule=trial.was is None)
    if view.plots and space and not space.data.categories:
        medoids = centre_dots(space.points[trial.medoids], centre_names(k), "medoid")
        yield plot(space, "The medoids and their clusters", by_cluster(space, clusters) + medoids)


def _totals_shown(view: View, trial: Trial, totals: Quantity) -> Iterator[Block]:
    clusters = trial.nearest.chosen
    shown = view.sample(len(clusters), trial.medoids)
    yield say("Add up each point's distances to the members of its own cluster.")
    for n in sorted({*clusters[shown].tolist()}):
        rows = [row for row in shown if clusters[row] == n]
        name = Word(f"Cluster {n + 1}", n)
        yield Lines([(name if row == rows[0] else Word(""), totals.why(row)) for row in rows])
    if rest := len(clusters) - len(shown):
        yield say("… and # in the same way.", counted(rest, "more point"), role="note")


def _swaps_shown(
    view: View, problem: KMedoids, best: Trial, entry: Numbers, made: bool
) -> Iterator[Block]:
    costs, clusters = entry.value, range(len(best.medoids))
    lowest = cheapest(costs)[0]
    others = [row for row in view.sample(len(costs), [lowest[0]]) if row not in best.medoids]
    if best.was is None:
        yield say("Try each other point in place of each medoid, and assign the points afresh.")
    if best.was is None or view.full:
        yield view.worked(entry, [(row, n) for n in clusters for row in others], few=1, rule=False)

    def cell(*at: int) -> Cell:
        figure = result(costs[at], [costs[lowest], best.cost])
        return Cell(figure, "pick" if made and at == lowest else "")

    yield Table(
        [Column("Point"), *_columns(problem, best.medoids, "Cost in place of")],
        [[problem.point(row), *(cell(row, n) for n in clusters)] for row in others],
        say("The cost to beat is #.", result(best.cost, [costs[lowest]])),
        left_out=len(costs) - len(clusters) - len(others),
        posed=True,
        uniform=True,
    )
    yield _verdict(problem, best, costs, made)


def _verdict(problem: KMedoids, best: Trial, costs: Floats, made: bool) -> Text:
    at, words = cheapest(costs)[0], "The cheapest swap is #, at #. That is "
    words += "less than #, so it is made." if made else "not less than #, so the algorithm stops."
    return say(words, _replacing(problem, best.medoids, at), *_told_apart(costs[at], best.cost))


def _better_swap(problem: KMedoids, best: Trial) -> Text | None:
    costs = swap_costs(problem.table, best.medoids)
    cost = problem.table[:, best.medoids].min(axis=1).sum()  # never rounded, as `costs` are not
    for at in improving(costs, best._replace(cost=cost)):
        swap = _replacing(problem, best.medoids, at)
        return say("A better swap remains: # would cost #.", swap, result(costs[at], [cost]))
    return None


def _ending(problem: KMedoids, better: Text | None, settled: bool) -> Text:
    noun = "iteration" if problem.alternates else "round"
    if better is None:
        every = len(problem.medoids) == problem.pairs.size
        return say("Every point is a medoid." if every else "No single swap would lower it.")
    if settled:
        words = "Alternating does not find it, but trying swaps does<< (`update: swap`)>>."
    elif problem.swaps is not None:
        words = "The question asks for no more swaps.<< Leave out `swaps` to try them all.>>"
    elif problem.iterations is not None:
        words = f"The question stops after {counted(problem.iterations, noun)}."
    else:
        words = f"{MOST_ROUNDS} {noun}s is the limit<<; `iterations` raises it>>."
    return say("# " + words, better, role="note")


def draft(chance: Random, level: str) -> dict[str, Any]:
    """Each swap is within one group, and of a different medoid, so that it can always be tried."""
    count, k, tries = {"easy": (6, 2, 1), "exam": (8, 2, 2), "hard": (9, 3, 3)}[level]
    points = blobs(chance, count, 2, k)
    order = chance.sample(range(count), count)
    data = named([points[n] for n in order])
    groups = [[name for name, n in zip(data, order) if n % k == group] for group in range(k)]
    pairs = sorted(chance.sample(group, 2) for group in groups)
    medoids, swaps = [medoid for medoid, _ in pairs], chance.sample(pairs, tries)
    trials = ", then ".join(f"{incoming} in place of {outgoing}" for outgoing, incoming in swaps)
    return {
        "title": f"k-medoids with {k} clusters",
        "question": f"Use k-medoids with Manhattan distance on these {count} points, starting "
        f"with {and_listed(medoids)} as the medoids. Try {trials}, keeping "
        "a swap only if it lowers the cost. Give the final medoids, clusters and cost.",
        "metric": "manhattan",
        "data": data,
        "medoids": medoids,
        "swaps": swaps,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return all(len(rows) > 1 for rows in answer["clusters"])


SLIPS = (
    Slip(
        "worse swap kept",
        "That is what comes of keeping a swap that raises the cost. Undo it.",
        improves,
        lambda new, old: True,
    ),
    Slip(
        "better swap undone",
        "That is what comes of undoing a swap that lowers the cost. Keep it.",
        improves,
        lambda new, old: False,
    ),
    Slip(
        "stopped early",
        "That is the state after one round. Go on until no swap lowers the cost.",
        improving,
        lambda costs, best: improving(costs, best) if best.was is None else [],
    ),
    Slip(
        "no swap made",
        "That leaves the medoids as they were. A swap lowers the cost, so make it.",
        improving,
        lambda costs, best: [],
    ),
    Slip(
        "stopped early",
        "That is the state after one iteration. Go on until no medoid changes.",
        have_settled,
        lambda old, new: True,
    ),
    *SPACE_SLIPS,
)
METHOD = Method(
    title="k-medoids clustering",
    keys=(*PAIR_KEYS, K, MEDOIDS, SWAPS, UPDATE, ITERATIONS, SEED),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: kmedoids
metric: manhattan
data: A(1, 1), B(2, 1), C(2, 3), D(6, 5), E(7, 7), F(9, 6)
medoids: A, D         # where to start: names or points
swaps: [[D, E]]       # optional: the [out, in] pairs to try; without it, all are tried
# In place of swaps, `update: alternate` takes each cluster's most central member.
""",
)
