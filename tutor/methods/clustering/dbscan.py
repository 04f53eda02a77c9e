"""DBSCAN: clusters as crowded regions, with noise left out.

N(p) is the neighbourhood of the point p, and `near[p, q]` says whether q is in it.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, flag, number, whole
from tutor.toolkit import bands
from tutor.toolkit.bands import PairTable
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.pairs import PAIR_KEYS, Pairs, open_pairs, read_pairs, why_pair
from tutor.toolkit.partition import braced, cluster_sentences, left_out, tied_rows
from tutor.toolkit.plots import by_cluster, plot, ringed_as
from tutor.toolkit.random_points import named
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell, Table, lines
from tutor.working.entries import Clusters, Numbers, Points
from tutor.working.formula import Formula, Word, chain, given, math
from tutor.working.numbers import as_surd
from tutor.working.prose import Text, listed, say
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import at_most, below, equal, tie, unrounded
from tutor.working.view import HAND_SIZE, View

EPS = Key(
    "eps",
    number(),
    "The radius of a neighbourhood; with similarities, the least that a neighbour has.",
    aliases=("epsilon", "ε", "radius"),
    says="$ε$ = #",
)
MIN_POINTS = Key(
    "min_points",
    whole(least=1),
    "How many points a core point has in its neighbourhood, at least.",
    aliases=("min_pts", "min_samples"),
    says="MinPts = #",
)
COUNT_SELF = Key(
    "count_self",
    flag(),
    "Whether a point is its own neighbour. Default: true.",
    says={True: "A point counts itself.", False: "A point does not count itself."},
)
INCLUDE_EPS = Key(
    "include_eps",
    flag(),
    "Whether a point at exactly eps is a neighbour. Default: true.",
    says={
        True: "A point at exactly $ε$ is a neighbour.",
        False: "A point at exactly $ε$ is not a neighbour.",
    },
)
# For each kind of point: its rule, the reason, and a lesson's question. {} is MinPts.
_KINDS = {
    "core": (
        "A core point has at least {} points in its neighbourhood.",
        "With $|N(p)| ≥ {}$",
        "With MinPts = {}, which are the core points, if any?",
    ),
    "border": (
        "A border point is not a core point, but is in the neighbourhood of one.",
        "Not core, but near a core point",
        "Which are the border points, if any?",
    ),
    "noise": ("A point that is neither core nor border is noise.", "Neither core nor border", ""),
}
# Points, features, the largest coordinate, and the choices of ε and MinPts.
_LEVELS = {
    "easy": (7, 1, 20, [(2, 3), (3, 4)]),
    "exam": (9, 2, 10, [(2, 3), (2, 4), (3, 4)]),
    "hard": (11, 2, 10, [(2, 4)]),
}


class Dbscan(NamedTuple):
    pairs: Pairs
    eps: float
    min_points: int
    count_self: bool
    include_eps: bool

    @property
    def space(self) -> Space | None:
        return self.pairs.space

    @property
    def eps_as_typed(self) -> Formula:
        """1.5, or √10"""
        return unrounded(self.eps) if as_surd(self.eps) else given(self.eps)


class Visit(NamedTuple):
    """A core point's turn in the growth of a cluster, and the points that it brought in."""

    cluster: int
    point: int
    reached: Ints


def read(given: Given) -> Dbscan:
    eps, min_points = given.need(EPS), given.need(MIN_POINTS)
    pairs = read_pairs(given, target="optional")
    if eps < 0 and not pairs.similarity:
        raise given.refusal(EPS, "`eps` is a radius, so it cannot be negative.", "Use 0 or more.")
    return Dbscan(pairs, eps, min_points, given.get(COUNT_SELF, True), given.get(INCLUDE_EPS, True))


def algorithm(problem: Dbscan) -> list[str]:
    return [
        f"Find the {problem.pairs.noun} between each pair of points.",
        "List each point's neighbours. One with MinPts or more is a core point.",
        "Any other is a border point if it is a core point's neighbour, and else noise.",
        "From a core point in no cluster, take in its neighbours, and those of each core point "
        "reached. Repeat until every core point is in a cluster.",
    ]


def solve(problem: Dbscan, sheet: Sheet) -> None:
    pairs, distances = open_pairs(problem.pairs, sheet, rivals=[problem.eps])
    problem = problem._replace(pairs=pairs)
    with sheet.step("Find the core points", line=2):
        near = neighbourhoods(problem, distances, sheet)
        counts = sheet.record(_counts(problem, near))
        core = record_kind(problem, "core", sheet.apply(is_core, counts, problem.min_points), sheet)
        sheet.show(_core_shown, problem, distances, near, counts, core)
    with sheet.step("Border points and noise", line=3):
        border = record_kind(problem, "border", sheet.apply(is_border, near, core), sheet)
        record_kind(problem, "noise", ~core & ~border, sheet)
        sheet.show(_rest_shown, pairs, near, core, border)
    with sheet.step("Grow the clusters", line=4):
        clusters, visits = sheet.apply(grow, near, core, border)
        tied = within_reach(near, core, clusters)
        clusters = sheet.record(_clusters(pairs, clusters, visits, tied))
        sheet.show(_growth, pairs, clusters, core, visits)
        sheet.announce(_ties(pairs, clusters, tied))
        sheet.show(_picture, pairs.space, clusters, core)
    sheet.conclude(answer, pairs, clusters, core, border)
    score_if_labelled(pairs.space, clusters, sheet)


def neighbourhoods(problem: Dbscan, distances: PairTable, sheet: Sheet) -> Bools:
    pairs = problem.pairs
    eps, scale = pairs.remoteness(problem.eps), pairs.tie_scale

    def is_near(values: Floats) -> Any:
        return (at_most if problem.include_eps else below)(pairs.remoteness(values), eps, scale)

    near: Bools = bands.whole(distances, sheet, is_near, dtype=bool)
    np.fill_diagonal(near, problem.count_self)
    if len(near) <= HAND_SIZE:
        with sheet.step("Neighbourhoods", "neighbours", line=2):
            for p, key in enumerate(_keys(pairs)):
                written = sheet.record(_neighbours(problem, distances, p, near[p], key))
                near[p] = _chosen(written, len(near))
        np.fill_diagonal(near, problem.count_self)
    return near


def is_core(counts: Floats, min_points: int) -> Bools:
    return counts >= min_points


def is_border(near: Bools, core: Bools) -> Bools:
    return np.logical_and(~core, near[core].any(axis=0))


def grow(near: Bools, core: Bools, border: Bools) -> tuple[Ints, list[Visit]]:
    """Each point's cluster, or −1, and the visits to core points in the order made."""
    clusters = np.full(len(near), -1, dtype=np.intp)
    free, visits, number = core | border, [], 0
    for start in np.flatnonzero(core).tolist():
        if not free[start]:
            continue
        free[start], clusters[start], queue = False, number, [start]
        for p in queue:
            reached = (near[p] & free).nonzero()[0]
            if reached.size:
                free[reached], clusters[reached] = False, number
                queue += reached[core[reached]].tolist()
            visits.append(Visit(number, p, reached))
        number += 1
    return clusters, visits


def within_reach(near: Bools, core: Bools, clusters: Ints) -> Bools:
    """For each point, the clusters that it could be in. A border point may have several."""
    reach: Bools = clusters[:, None] == np.arange(clusters.max() + 1)
    for p in np.flatnonzero(~core & (clusters >= 0)):
        reach[p, clusters[near[p] & core]] = True
    return reach


def _chosen(rows: list[int], size: int) -> Bools:
    chosen = np.zeros(size, dtype=bool)
    chosen[rows] = True
    return chosen


def _named(pairs: Pairs, chosen: Bools, tint: int | None = None) -> Formula:
    """{A, B}, or none."""
    rows = np.flatnonzero(chosen).tolist()
    return braced(pairs.rows, rows, tint) if rows else Word("none")


def _rule(problem: Dbscan) -> Formula:
    either = problem.pairs.either
    sign = either("≤", "≥") if problem.include_eps else either("<", ">")
    between = problem.pairs.between(math("p"), math("q"))
    other = "" if problem.count_self else " ≠ p"
    return math(f'N(p) = \\{{q{other}":" # {sign} #\\}}', between, problem.eps_as_typed)


def _keys(pairs: Pairs) -> Sequence[str]:
    """Points on a line are filed by value, unless values repeat or a sign could be lost."""
    labels = list(pairs.rows.labels)
    by_value = len(set(labels)) == pairs.size and "−" not in "".join(labels)
    return labels if by_value else pairs.names


def _neighbours(problem: Dbscan, distances: PairTable, p: int, near: Bools, key: str) -> Points:
    pairs, rows = problem.pairs, np.flatnonzero(near).tolist()

    def why() -> Text:
        figures = [why_pair(pairs, distances, p, q, [problem.eps]) for q in rows if q != p]
        reasons = listed(figures or ["no other point is near enough"])
        return say("$N(#) = #$: #.", pairs.label(p), braced(pairs.rows, rows), reasons)

    return Points(
        key=key,
        also=f"neighbours/{pairs.names[p]}" if key != pairs.names[p] else "",
        value=rows,
        rows=pairs.rows,
        marks=2 / pairs.size,
        ask=f"the neighbours of {pairs.rows.label(p)}",
        rule=_rule(problem),
        why=why,
        # Listing the point itself is a matter of taste. Counting it is not.
        allows=lambda given: {p, *given} == {p, *rows},
    )


def _counts(problem: Dbscan, near: Bools) -> Numbers:
    pairs, sizes = problem.pairs, np.count_nonzero(near, axis=1)

    def why(p: int) -> Formula:
        inside = braced(pairs.rows, np.flatnonzero(near[p]).tolist())
        return chain(math("|N(#)|", pairs.label(p)), math("|#|", inside), sizes[p])

    itself = "the point itself too" if problem.count_self else "but not the point itself"
    return Numbers(
        key="counts",
        value=sizes.astype(float),
        axes=(pairs.rows,),
        least=0,
        exact=True,
        ask="how many points each neighbourhood holds",
        rule=say(f"Count the points in $N(p)$, {itself}."),
        why=why,
    )


def record_kind(problem: Dbscan, kind: str, found: Bools, sheet: Sheet) -> Bools:
    """Record the core, border or noise points, and give them back as the sheet has them."""
    rule, reason, predict = (words.format(problem.min_points) for words in _KINDS[kind])
    entry = Points(
        key=kind,
        answer=kind,
        value=np.flatnonzero(found).tolist(),
        rows=problem.pairs.rows,
        marks=2 if kind == "core" else 1,
        ask=f"the {kind} points",
        predict=predict,
        rule=say(rule),
        why=lambda: say(reason + ": #.", _named(problem.pairs, found)),
    )
    return _chosen(sheet.record(entry), len(found))


def _clusters(pairs: Pairs, found: Ints, visits: list[Visit], tied: Bools) -> Clusters:
    def why(row: int) -> Text:
        point, number = pairs.label(row), found[row] + 1
        if found[row] < 0:
            return say("# is noise, and in no cluster.", point)
        for visit in visits:
            if row in visit.reached:
                words = "# is a neighbour of the core point #, so it joins cluster #."
                return say(words, point, pairs.label(visit.point), number)
        return say("# is a core point in no cluster yet: it starts cluster #.", point, number)

    return Clusters(
        key="clusters",
        answer="clusters",
        value=found,
        rows=pairs.rows,
        k=tied.shape[1],
        tied=tied if visits else None,
        marks=3 if visits else 0,
        ask="the points in each cluster, leaving out the noise",
        predict="Which points go in each cluster?" if visits else "",
        rule=say("A cluster is a chain of neighbouring core points, with their border points."),
        why=why,
    )


def _names_cell(view: View, pairs: Pairs, rows: Ints, room: int) -> Word:
    """A, B, C. In a large problem, as many as there is `room` for, in characters."""
    names = [pairs.rows.label(row) for row in rows[: view.rows]]
    if view.fits(pairs.size) or len(", ".join(names)) <= room:
        return Word(", ".join(names) or "none")
    ends = np.cumsum([len(name) + 2 for name in names])
    kept = max(int(ends.searchsorted(room - len(" and 1,000 more"))), 1)
    return Word(f"{', '.join(names[:kept])} and {len(rows) - kept:,} more")


def _core_shown(
    view: View, problem: Dbscan, distances: PairTable, near: Bools, counts: Floats, core: Bools
) -> Iterator[Block]:
    pairs, least, decisive = problem.pairs, problem.min_points, np.flatnonzero(core)[:2]
    words = f"With $ε = #$ and $MinPts = {least}$, a point $p$ is core if $|N(p)| ≥ {least}$, where"
    yield say(words, problem.eps_as_typed)
    yield lines(_rule(problem))
    fields = (
        field("Point", pairs.label),
        field(math("N(p)"), lambda p: _names_cell(view, pairs, np.flatnonzero(near[p]), 52)),
        field("Count", lambda p: Cell(counts[p], "pick" if core[p] else "")),
        field("", np.where(core, "core", ""), reveals=True),
    )
    yield table(view, pairs.size, *fields, decisive=decisive, posed=True)
    yield say("Core: #.", _named(pairs, core))
    if problem.count_self:
        yield say("A point counts itself<<; with `count_self: false` it would not>>.", role="note")
    shown = view.sample(pairs.size, decisive)
    at_eps = np.triu(equal(distances[np.ix_(shown, shown)], problem.eps, pairs.tie_scale), 1)
    if at_eps.any() and problem.include_eps:
        words = (
            "# and # are neighbours at exactly $ε$<<; `include_eps: false` would separate them>>."
        )
        yield say(words, *(pairs.label(shown[n]) for n in np.argwhere(at_eps)[0]), role="note")


def _rest_shown(
    view: View, pairs: Pairs, near: Bools, core: Bools, border: Bools
) -> Iterator[Block]:
    rest = np.flatnonzero(~core).tolist()
    if not rest:
        yield say("Every point is core, so there is no border point and no noise.")
        return
    yield say("Any other point is a border point if it has a core point as a neighbour.")

    def core_neighbours(n: int) -> Word:
        return _names_cell(view, pairs, np.flatnonzero(near[rest[n]] & core), room=44)

    fields = (
        field("Point", lambda n: pairs.label(rest[n])),
        field("Core neighbours", core_neighbours),
        field("Kind", np.where(border[rest], "border", "noise"), reveals=True),
    )
    yield table(view, len(rest), *fields, decisive=np.flatnonzero(border[rest])[:2], posed=True)


def _growth(
    view: View, pairs: Pairs, clusters: Ints, core: Bools, visits: list[Visit]
) -> Iterator[Block]:
    if not visits:
        yield say("With no core point there is no cluster.<< Try another `eps` or `min_points`.>>")
        return
    yield say("Each core point brings in its neighbours. A border point brings in no one.")
    count = int(clusters.max()) + 1
    most = count if view.fits(pairs.size) else max(view.first_rows // 2, 1)
    for n, (first, *later) in islice(groupby(visits, lambda visit: visit.cluster), most):
        words = "Cluster # starts from #, the first core point that is in no cluster."
        yield say(words, n + 1, pairs.label(first.point, n))
        yield _visits(view, pairs, core, [first, *later])
        inside = _named(pairs, clusters == n, n)
        yield say("No core point is left to visit, so cluster # is #.", n + 1, inside)
    words = "… and #, grown in the same way<<; `--rows N` shows more>>."
    yield from left_out(count - most, "cluster", words=words)


def _visits(view: View, pairs: Pairs, core: Bools, visits: list[Visit]) -> Table:
    """Core points are visited in the order in which they came in."""
    order = np.array([visit.point for visit in visits])
    queued = 1 + np.cumsum([core[visits[n].reached].sum() for n in view.sample(len(visits))])
    fields = (
        field("Visit", lambda n: pairs.label(order[n])),
        field("Brings in", lambda n: _names_cell(view, pairs, visits[n].reached, 32)),
        field("Still to visit", lambda n: _names_cell(view, pairs, order[n + 1 : queued[n]], 32)),
    )
    return table(view, len(visits), *fields)


def _ties(pairs: Pairs, clusters: Ints, tied: Bools) -> Iterator[Text]:
    for row in tied_rows(tied):
        numbers, own = (np.flatnonzero(tied[row]) + 1).tolist(), clusters[row] + 1
        words = "the border point # is within reach of clusters #"
        choice = say("It stays in cluster #, the first to reach it", own)
        others = [f"cluster {n}" for n in numbers if n != own]
        yield tie(say(words, pairs.label(row), listed(numbers)), choice, others)


def _picture(view: View, space: Space | None, clusters: Ints, core: Bools) -> Iterator[Block]:
    if space is None or space.data.categories:
        return
    essential = space.points.shape[1] <= 2 and view.plots is not False
    if essential or view.plots:
        layers = by_cluster(space, clusters, ringed=np.flatnonzero(core).tolist())
        yield plot(space, "The clusters", ringed_as("core point", layers), essential)


def answer(view: View, pairs: Pairs, clusters: Ints, core: Bools, border: Bools) -> Iterator[Text]:
    if clusters.max() < 0:
        yield say("There is no cluster: every point is noise.")
        return
    yield from cluster_sentences(pairs.rows, clusters, int(clusters.max()) + 1)
    for kind, chosen in (("Core", core), ("Border", border), ("Noise", ~core & ~border)):
        yield say(f"{kind}: #", _named(pairs, chosen))


def _grown_from_border_points(near: Bools, core: Bools, _: Bools) -> tuple[Ints, list[Visit]]:
    """The clusters if every point that is reached went on to bring in its own neighbours."""
    reached = core
    while (wider := reached | near[reached].any(axis=0)).sum() > reached.sum():
        reached = wider
    return grow(near, reached, np.zeros_like(core))


def _with_noise(near: Bools, core: Bools, border: Bools) -> tuple[Ints, list[Visit]]:
    clusters, visits = grow(near, core, border)
    return np.where(clusters < 0, clusters.max() + 1, clusters), visits


SLIPS = (
    Slip(
        "point itself not counted",
        "Some courses do not count a point in its own neighbourhood. Here it counts.",
        keys={"count_self": "false"},
        when=lambda problem: problem.count_self,
        convention=True,
    ),
    Slip(
        "point itself counted",
        "That counts each point in its own neighbourhood, which this problem does not.",
        keys={"count_self": "true"},
        when=lambda problem: not problem.count_self,
        convention=True,
    ),
    Slip(
        "point at exactly eps left out",
        "Some courses leave out a point at exactly ε. Here it is a neighbour.",
        keys={"include_eps": "false"},
        when=lambda problem: problem.include_eps,
        convention=True,
    ),
    Slip(
        "more than MinPts required",
        "That is what comes of asking for more than MinPts. Exactly MinPts is enough.",
        is_core,
        lambda counts, min_points: counts > min_points,
    ),
    Slip(
        "border point called noise",
        "That treats every point that is not core as noise. One with a core point as a neighbour "
        "is a border point, and joins its cluster.",
        is_border,
        lambda _, core: np.zeros_like(core),
    ),
    Slip(
        "border point without a core neighbour",
        "That makes a border point of any point with a neighbour. The neighbour must be core.",
        is_border,
        lambda near, core: ~core & (near.sum(axis=1) > near.diagonal()),
    ),
    Slip(
        "cluster grown from a border point",
        "That is what comes of going on from a border point. Only core points bring others in.",
        grow,
        _grown_from_border_points,
    ),
    Slip(
        "border points left out",
        "Those are the core points alone. A cluster has its border points too.",
        grow,
        lambda near, core, border: grow(near, core, np.zeros_like(border)),
    ),
    Slip(
        "noise made a cluster",
        "That makes a cluster of the noise. A noise point is in no cluster.",
        grow,
        _with_noise,
    ),
    *SPACE_SLIPS,
)


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, features, most, settings = _LEVELS[level]
    metric = "manhattan" if level == "exam" else "euclidean"
    # With MinPts = 3 a border point has no one to bring in, so that mistake would not show.
    eps, min_points = chance.choice(settings)
    points = _trails(chance, count, features, most)
    # Only a shared border point makes a tie, and it hardly ever comes about by chance.
    if chance.random() < 0.1:
        points, min_points = _bridged(chance, features, eps), 4
        count = len(points)
    return {
        "title": f"DBSCAN on {count} points",
        "question": f"Run DBSCAN on these points with {metric.title()} distance, ε = {eps} and "
        f"MinPts = {min_points}. A point counts itself, and one at exactly ε is a neighbour. "
        "Give the core, border and noise points, and the clusters.",
        "metric": metric,
        "eps": eps,
        "min_points": min_points,
        "count_self": "true",
        "include_eps": "true",
        "data": named(sorted(points) if features == 1 else chance.sample(points, count)),
    }


def _trails(chance: Random, count: int, features: int, most: int) -> list[list[int]]:
    """Two trails of short steps, and one point that falls anywhere."""
    points: list[list[int]] = []
    while len(points) < count:
        if len(points) in (0, count // 2, count - 1):
            point = [chance.randint(1, most) for _ in range(features)]
        else:
            point = list(points[-1])
            for _ in range(2):
                point[chance.randrange(features)] += chance.choice((-1, 1, 1))
            if features == 1:
                point[0] += chance.randrange(2)
        if point not in points and all(1 <= x <= most for x in point):
            points.append(point)
        elif chance.random() < 0.1:
            points.clear()
    return points


def _bridged(chance: Random, features: int, eps: int) -> list[list[int]]:
    """A point that is ε from each of two core points, and one point far from them all."""
    x, y = chance.randint(eps + 3, eps + 5), chance.randint(2, 4)
    points = [[x, y], [x + 2 * eps + chance.randint(3, 4), y + chance.randint(1, 4)]]
    for side in (-1, 1):
        outer = [(0, 0), (1, chance.choice((-1, 1))), (2, 0)]
        points += [[x + side * (eps + across), y + up] for across, up in outer]
    return [point[:features] for point in points]


def suits(answer: dict[str, Any], level: str) -> bool:
    clusters = (1, 2) if level == "easy" else (2,)
    kinds = bool(answer["border"]) and 0 < len(answer["noise"]) < 4
    return kinds and len(answer["clusters"]) in clusters


METHOD = Method(
    title="DBSCAN",
    keys=(*PAIR_KEYS, EPS, MIN_POINTS, COUNT_SELF, INCLUDE_EPS),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: dbscan
eps: 1.5              # the radius of a neighbourhood
min_points: 3         # how many it must hold, counting the point itself
data: A(1, 1), B(2, 1), C(2, 2), D(3, 3), E(7, 2)   # or a `matrix` of distances
""",
)
