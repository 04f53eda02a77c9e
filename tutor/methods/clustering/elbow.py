"""The elbow method: choose the k at which the curve of ln SSE lies farthest below its chord."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, Key, Kind, choice, whole
from tutor.problem.limits import MOST_ROWS
from tutor.problem.nodes import Node, Scalar
from tutor.problem.scalars import fold
from tutor.toolkit.centres import sse_mistakes
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.keys import SCALE_KEYS, SEED, read_space
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.named_arrays import NAMED_ARRAY, Named, read_named
from tutor.toolkit.opening import prepare
from tutor.toolkit.partition import all_placed, braced, first_tied, placed
from tutor.toolkit.random_points import named
from tutor.toolkit.slips import SCALING_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.choices import score_cell
from tutor.working.entries import Axis, Clusters, Label, Numbers, members
from tutor.working.expressions import Dim, Known, difference, ln, total
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, chain, given, joined, math, result
from tutor.working.linear import neat
from tutor.working.prose import Text, counted, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.symbols import centre_name
from tutor.working.tables import field, table
from tutor.working.ties import at_most, below, largest, unrounded
from tutor.working.view import View

from .kmeans.iterations import centroids, squared_errors
from .kmeans.state import MANY_POINTS, State, best_clusters, draw_starts

FEWEST_K, USUAL_K, MOST_K = 3, 8, 100
USUAL_STARTS = 20
# Distances in one pass of every start, for every k.
MOST_WORK = 250_000_000
_K_NAMES = ("k", "clusters", "n_clusters")
K_MAX = Key(
    "k_max",
    whole(least=FEWEST_K, most=MOST_K),
    "Try each k from 1 to this. Default: 8, or as many as there are points.",
    aliases=("max_k",),
    says="$k$ = 1 to #",
)
STARTS = Key(
    "starts",
    whole(least=1, most=200),
    "How many k-means runs for each k. Default: 20.",
    says="# start(s) for each $k$",
)
CHORD = Key(
    "chord",
    choice("log", "plain"),
    "Draw the chord on the logarithm of the SSE (log, the default), or on the SSE itself (plain).",
    says={"log": "the chord of ln SSE", "plain": "the chord of the SSE itself"},
)
# A fall by this factor just after the elbow casts doubt on it.
STEEP = 4


def _read_named_sse(node: Node, name: str) -> Named:
    """A value's name may say which k it is for, as in `k = 2: 90` or `SSE(2) = 90`."""
    named = read_named(node, name)
    in_text = re.findall(r"(\d+)\)? *[:=]", node.text) if isinstance(node, Scalar) else []
    return named._replace(rows=in_text or named.rows)


SSE = Key(
    "sse",
    Kind(_read_named_sse, NAMED_ARRAY.schema),
    "The SSE for k = 1, 2, ..., or for each k that it names, in place of data.",
    aliases=("wcss", "inertia"),
    says="The SSEs are #.",
    role="data",
)
KEYS = (*SCALE_KEYS, K_MAX, STARTS, SEED, SSE, CHORD)


class Search(NamedTuple):
    """k-means on these points, from so many `starts` for each k up to `k_max`.

    `found` keeps the best clusters for each k, which marking would otherwise repeat many times.
    Its key is a hash of the points, since a student's scaling may change them.
    """

    space: Space
    k_max: int
    starts: int
    seed: int
    found: dict[int, list[Ints]]


class Elbow(NamedTuple):
    """A `search`, or else the `sse` for each k from the `first`. `log` takes ln SSE."""

    search: Search | None
    first: int
    sse: list[float]
    log: bool

    @property
    def space(self) -> Space | None:
        return self.search.space if self.search else None


class Curve(NamedTuple):
    """For each of the `ks`, the `heights` of the curve: the SSEs, or with `log` their logarithms.

    An SSE of 0 has no logarithm, so the heights stop before it. Where few clusters reach it, as
    repeated points allow, that k is a `perfect` fit.
    """

    ks: range
    sse: Floats
    heights: Known
    log: bool
    perfect: int

    @property
    def name(self) -> str:
        return "ln SSE" if self.log else "SSE"

    @property
    def scale(self) -> float:
        return float(np.abs(self.heights.array).max())


def read(given: Given) -> Elbow:
    log = given.get(CHORD) != "plain"
    if SSE in given:
        for key in (*SCALE_KEYS, STARTS):
            if key in given:
                cause = f"`{key.name}` is for working the SSE out, but `sse` gives it."
                raise given.refusal(key, cause, "Keep one of them.")
        return Elbow(None, *_read_sse(given, SSE, given.need(SSE)), log)
    space = read_space(given, target="optional")
    data = space.data
    others = [name for name in data.features if fold(name) not in _K_NAMES]
    if len(others) == 1 and fold(others[0]) in (SSE.name, *SSE.aliases):
        table = Named(space.points, data.names if data.named else [], data.features)
        return Elbow(None, *_read_sse(given, DATA, table), log)
    return Elbow(_read_search(given, space), 1, [], log)


def _read_search(given: Given, space: Space) -> Search:
    size, starts = len(space.data), given.get(STARTS, USUAL_STARTS)
    k_max = given.get(K_MAX, max(min(USUAL_K, size), FEWEST_K))
    if k_max > size:
        cause = f"{k_max} clusters are to be tried, but the data has only {counted(size, 'point')}."
        fix = f"Set `k_max: {size}` at most." if size >= FEWEST_K else "A bend needs three or more."
        raise given.refusal(K_MAX if K_MAX in given else DATA, cause, fix)
    if size * starts * k_max * (k_max + 1) // 2 > MOST_WORK:
        cause = f"{starts} runs for each k up to {k_max} on {size:,} points is past the limit."
        fix = "Lower `k_max` or `starts`."
        raise given.refusal(K_MAX if K_MAX in given else STARTS, cause, fix)
    return Search(space, k_max, starts, given.get(SEED, 0), {})


def _read_sse(given: Given, key: Key[Any], table: Named) -> tuple[int, list[float]]:
    """The first k, and the SSEs from there."""
    ks, sse = _ks_and_sse(table)
    first = int(min(ks, default=0))
    has_no_gap = sorted(ks) == list(range(first, first + len(sse)))
    if not (has_no_gap and 1 <= first <= MOST_ROWS) or sse.min() < 0:
        cause = "the SSEs must be 0 or more, with one for each k from the first to the last."
        fix = "List them as in `sse: [90, 40, 12]`, or `sse: {2: 40, 3: 12, 4: 10}`."
        raise given.refusal(key, cause, fix)
    count = given.get(K_MAX, int(max(ks))) - first + 1
    if K_MAX in given and count < FEWEST_K:
        cause = f"a bend needs three values of k, and the SSEs start at k = {first}."
        raise given.refusal(K_MAX, cause, "Raise `k_max`, or remove it.")
    if not FEWEST_K <= count <= min(len(sse), MOST_K):
        last = first - 1 + min(max(count, FEWEST_K), MOST_K)
        fix = f"List it for k = {first}, {first + 1}, ..., up to {last}."
        raise given.refusal(key, f"`sse` has {counted(len(sse), 'value')}.", fix)
    return first, sse[np.argsort(ks)][:count].tolist()


def _ks_and_sse(table: Named) -> tuple[list[float], Floats]:
    """From a list, or from a table with k beside it or in its names. Any other table has no k."""
    rows = np.atleast_1d(table.values)
    names, heads = ([fold(name) for name in each] for each in (table.rows, table.columns))
    rows = rows.reshape(len(rows), -1)
    if rows.shape[1] == 1 and "k" in names[:2] and names == names[:2] * (len(rows) // 2):
        rows, heads = rows.reshape(-1, 2), names[:2]  # k = 2, SSE = 90, k = 3, ...
    elif len(rows) < min(FEWEST_K, rows.shape[1]):  # written across, with a column for each k
        rows, names, heads = rows.T, heads, names
    if rows.shape[1] > 1:
        at = int(bool(heads) and heads[-1] in _K_NAMES)
        return rows[:, at].tolist() if rows.shape[1] == 2 else [], rows[:, 1 - at]
    ks = [float(k) for name in names for k in re.findall(r"\d{1,9}", name)]
    # No k is 0, so names that count from there only number the rows.
    if ks == list(range(len(ks))):
        ks = list(range(1, len(rows) + 1))
    return ks, rows[:, 0]


def algorithm(problem: Elbow) -> list[str]:
    name = "ln SSE" if problem.log else "the SSE"
    return [
        "For each $k$, find the clusters of lowest SSE, by k-means from several starts.",
        f"Plot {name} against $k$, and draw the chord between its ends.",
        "The elbow is the $k$ that lies farthest below the chord.",
    ]


def solve(problem: Elbow, sheet: Sheet) -> None:
    if search := problem.search:
        search = search._replace(space=prepare(search.space, sheet))
        clusters, sse = searched_sse(search, sheet)
    else:
        sse = given_sse(problem.first, np.array(problem.sse), sheet)
    with sheet.step("The curve and its chord", line=2):
        curve = curve_of(problem, sse, sheet)
        chord, gap = chord_and_gaps(curve, sheet)
    with sheet.step("The elbow", line=3):
        at = choose_k(curve, chord, gap, sheet)
    sheet.conclude(answer, curve, at)
    if search:
        score_if_labelled(search.space, clusters[at], sheet)


def searched_sse(search: Search, sheet: Sheet) -> tuple[list[Ints], Floats]:
    """The clusters and the SSE, for each k."""
    results = []
    for k, found in enumerate(best_for_each_k(search, sheet), 1):
        with sheet.step(f"k = {k}", f"k {k}", line=1):
            results.append(lowest_sse(search, found, k, sheet))
    return [clusters for clusters, _ in results], np.array([sse for _, sse in results])


def given_sse(first: int, sse: Floats, sheet: Sheet) -> Floats:
    ks, ask = k_axis(range(first, first + len(sse))), "the SSE for each k"
    if first > 1:
        sheet.report("first_k", first)
    with sheet.step("Data"):
        sheet.record(Numbers(answer="sse", value=sse, axes=[ks], exact=True, marks=0, ask=ask))
        rows = [[k, given(value)] for k, value in enumerate(sse, first)]
        sheet.show(lambda _: [Table([Column("k"), Column("SSE")], rows)])
    return sse


def answer(view: View, curve: Curve, at: int) -> Iterator[Text]:
    k, sse, is_last = curve.ks[at], curve.sse, at == len(curve.sse) - 1
    if at == 0:
        yield say("The curve has no elbow, so it gives no reason to go past $k = #$.", k)
        return
    after = "" if is_last else say(", and by # at the next $k$", sse[at] - sse[at + 1])
    words = "The elbow is at $k = #$. The SSE falls by # on reaching it#."
    yield say(words, k, sse[at - 1] - sse[at], after)
    if not is_last and below(sse[at + 1] * STEEP, sse[at]):
        words = "One more cluster still cuts the SSE from # to #, so $k = #$ is worth a look too."
        yield say(words, sse[at], sse[at + 1], k + 1)


def best_for_each_k(search: Search, sheet: Sheet) -> list[Ints]:
    space, key = search.space, hash(search.space.points.tobytes())
    if key not in search.found:
        starts, best = draw_starts(space.points, search.k_max, search.starts, search.seed), []
        for k in range(1, search.k_max + 1):
            best.append(best_clusters(space, [rows[:k] for rows in starts]))
            sheet.progress(k**2, search.k_max**2)
        search.found[key] = best
    return search.found[key]


def lowest_sse(search: Search, found: Ints, k: int, sheet: Sheet) -> tuple[Ints, float]:
    """The clusters for this k, and their SSE, as the sheet hands them back."""
    clusters = sheet.record(_clusters_entry(search.space, found, k))
    state, ask = State.of_clusters(search.space, clusters, k), f"the centroids for k = {k}"
    m = centroids(state, state.centroids, sheet, slips=False, key="centroids", ask=ask, marks=0)
    errors = squared_errors(state, m)
    each = Known(errors.symbol, np.bincount(clusters, errors.array, k), m.dims[0])
    terms = each if k > 1 else errors  # the sum that is shown: by cluster, or else by point
    sse = work(
        sheet,
        "SSE",
        total(terms, terms.dims[0]),
        key="sse",
        answer="sse[]",
        ask=f"the lowest SSE for k = {k}",
        mistakes=partial(sse_mistakes, errors, len(clusters)),
        least=0,
        few=0,
    )
    if k == 1:
        sheet.show(_search_shown, search)
    sheet.show(_clusters_shown, state, m, errors.array, sse)
    return clusters, float(sse)


def _clusters_entry(space: Space, found: Ints, k: int) -> Clusters:
    def sse(clusters: Ints) -> float:
        return State.of_clusters(space, clusters, k).sse

    return placed(
        space.rows,
        found,
        k,
        key="clusters",
        marks=0.5 if k > 1 else 0,
        ask=f"the clusters of lowest SSE for k = {k}",
        rule=say("Run k-means from several starts, and keep the clusters of lowest SSE."),
        why=lambda row: say("# is in cluster # of the best run.", space.label(row), found[row] + 1),
        allows=lambda written: all_placed(k, written) and at_most(sse(written), sse(found)),
    )


def _search_shown(view: View, search: Search) -> Iterator[Text]:
    yield say(
        "The SSE adds each point's squared distance to its cluster's centroid $M$. For each "
        "$k$ the clusters are the best of # of k-means from k-means++ starts<< (`seed: #`)>>.",
        counted(search.starts, "run"),
        str(search.seed),
    )
    if len(search.space.points) > MANY_POINTS:
        words = "With so many points, each run starts on a sample, and only the best is finished."
        yield say(words, role="note")


def _clusters_shown(
    view: View, state: State, m: Quantity, errors: Floats, sse: Quantity
) -> Iterator[Block]:
    space, at, k, fits = state.space, m.array, state.k, view.fits(len(errors))
    groups = [(n, rows) for n, rows in enumerate(members(state.clusters, k)) if rows]
    if fits and (k <= 2 or view.full):
        for n, rows in groups if view.full else groups[:1]:
            yield lines(m.why(n, 0), _squares(space.points[rows], at[n], errors[rows], n))
    if k > 1:
        cells = [
            [braced(space.rows, rows, n), result(at[n], at), errors[rows].sum()]
            for n, rows in groups[: view.rows]
        ]
        heads = ["Cluster", "Centroid", "Squared error"]
        if at.shape[1] > 3:
            heads, cells = heads[::2], [row[::2] for row in cells]
        yield Table([*map(Column, heads)], cells, left_out=len(groups) - len(cells))
    yield lines(chain(math("SSE"), result(sse.array)) if k == 1 and fits else sse.why())


def _squares(points: Floats, centroid: Floats, errors: Floats, n: int) -> Formula:
    """Σ‖x − M1‖² = (1 − 2)² + (3 − 2)² = 1 + 1 = 2"""
    square = "(# − #)^2" if len(centroid) == 1 else "‖# − #‖^2"
    terms = [math(square, point, neat(centroid)) for point in points]
    name = math("Σ‖x − #‖^2", centre_name(n))
    return chain(name, joined(" + ", terms), joined(" + ", errors), result(errors.sum()))


def curve_of(problem: Elbow, sse: Floats, sheet: Sheet) -> Curve:
    positive = np.array([*takewhile(lambda value: value > 0, sse)])
    ks = range(problem.first, problem.first + len(sse))
    perfect = _perfect_fit(problem, ks[0] + len(positive), ks[-1]) if problem.log else 0
    if perfect or not problem.log or len(positive) < FEWEST_K:
        return Curve(ks, sse, Known("SSE(k)", sse, Dim(k_axis(ks))), False, perfect)
    logs = work(
        sheet,
        "ln SSE(k)",
        ln(Known("SSE(k)", positive, Dim(k_axis(ks[: len(positive)])))),
        name="ln SSE(#)",
        key="logs",
        ask="the logarithm of each SSE",
        rule=say("Take the natural logarithm of each SSE."),
        marks=0,
        few=0,
    )
    return Curve(ks, sse, logs, True, 0)


def _perfect_fit(problem: Elbow, k: int, k_max: int) -> int:
    """The first `k` whose SSE is 0, unless so many clusters would fit any points. Otherwise 0."""
    most = min(len(problem.space.points) // 2, k_max) if problem.space else k_max - 1
    return k if problem.first < k <= most else 0


def chord_and_gaps(curve: Curve, sheet: Sheet) -> tuple[Quantity, Quantity]:
    heights, (k,) = curve.heights, curve.heights.dims
    first, last = (Known(f"{curve.name}({curve.ks[n]})", heights.array[n]) for n in (0, len(k) - 1))
    steps = Known(f"(k − {curve.ks[0]})", np.arange(len(k)), k)
    chord = work(
        sheet,
        "chord(k)",
        first - (first - last) * steps / (len(k) - 1),
        name="chord(#)",
        key="chord",
        ask="the height of the chord at each k",
        stages=[0],
        generic=False,
        marks=0,
        few=0,
    )
    gap = work(
        sheet,
        "gap(k)",
        difference(chord, heights, curve.scale),
        name="gap(#)",
        key="gaps",
        ask=f"how far each {curve.name} lies below the chord",
        asked=(steps.array > 0) & (steps.array < len(k) - 1),  # at the ends it is 0
        few=0,
    )
    sheet.show(_curve_shown, curve, chord, gap)
    return chord, gap


def choose_k(curve: Curve, chord: Quantity, gap: Quantity, sheet: Sheet) -> int:
    """Its position on the curve."""
    tied = sheet.apply(elbows, gap.array, curve)
    entry = Label(
        answer="k",
        value=tied[0],
        among=k_axis(curve.ks),
        marks=3,
        ask="the k at the elbow",
        predict="Which k is at the elbow?",
        rule=say("The elbow is the $k$ whose # lies farthest below the chord.", curve.name),
        why=lambda: _reason(curve, gap.array, tied[0]),
        options=tied.copy if tied[1:] else None,
    )
    at = sheet.record(entry)
    sheet.show(_gaps_shown, curve, chord.array, gap.array, at)
    if len(tied) > 1:
        what, taken = f"{len(tied)} values of $k$ have the gap #", "The smallest, #, is taken"
        shared = unrounded(gap.array[tied[0]])
        sheet.announce(first_tied(tied, lambda n: math("k = #", curve.ks[n]), taken, what, shared))
    return at


def elbows(gaps: Floats, curve: Curve) -> list[int]:
    """Positions on the curve. If nothing lies below the chord, no split is called for."""
    if curve.perfect:
        return [curve.ks.index(curve.perfect)]
    return largest(gaps, curve.scale) if gaps.max() > 0 else [0]


def k_axis(ks: range) -> Axis:
    return Axis(list(map(str, ks)))


def _reason(curve: Curve, gaps: Floats, at: int) -> Text:
    if curve.perfect:
        return say("At $k = #$ the SSE is already 0, so that is the elbow.", curve.perfect)
    if gaps[at] <= 0:
        return say("No point lies below the chord, so the curve has no elbow.")
    return say("The largest gap is #, at $k = #$.", result(gaps[at], gaps), curve.ks[at])


def _curve_shown(view: View, curve: Curve, chord: Quantity, gap: Quantity) -> Iterator[Block]:
    yield _plot("SSE", "The SSE against k", curve.ks, curve.sse, chord=not curve.log)
    if isinstance(curve.heights, Quantity):
        yield say(
            "The first falls are so large that they hide the later ones. The logarithm shows each "
            "fall as a share of what was left.<< `chord: plain` uses the SSE itself.>>"
        )
        yield from curve.heights.lines(view, 1, rule=False)
        yield _plot("ln SSE", "ln SSE against k", curve.ks, curve.heights.array, chord=True)
    if (end := len(gap.array)) < len(curve.sse):
        words = "An SSE of 0 has no logarithm, so the curve ends at $k = #$."
        yield say(words, curve.ks[end - 1], role="note")
    yield say("The chord joins the ends of the curve. The gap is how far the curve lies below it.")
    yield from (view.worked(each.entry, range(1, end - 1), few=1) for each in (chord, gap))


def _plot(name: str, caption: str, ks: range, heights: Floats, chord: bool) -> Plot:
    points = np.column_stack([ks[: len(heights)], heights])
    chords = [Path(points[[0, -1]], "dashed", legend="chord")] if chord else []
    layers: list[Dots | Path] = [*chords, Path(points), Dots(points, tint=0)]
    return Plot(caption, ("k", name), layers, to_scale=False, essential=True)


def _gaps_shown(view: View, curve: Curve, chord: Floats, gaps: Floats, at: int) -> Iterator[Block]:
    sse = curve.sse

    def gap(n: int) -> Cell:
        cell = score_cell(gaps, n, at, gaps)
        return cell if at else cell._replace(mark="")  # the first k is no elbow

    yield table(
        view,
        len(gaps),
        field("k", curve.ks),
        field("SSE", sse),
        field("Fall", lambda n: sse[n - 1] - sse[n] if n else ""),
        *([field(curve.name, curve.heights.array)] if curve.log else []),
        field("Chord", chord),
        field("Gap", gap, reveals=True),
        shown=range(len(gaps)),
        posed=True,
    )
    yield _reason(curve, gaps, at)
    if (rises := np.flatnonzero(below(sse[:-1], sse[1:]))).size:
        words = "The SSE rises at $k = #$, so the best clusters for that $k$ were missed."
        yield say(words, curve.ks[rises[0] + 1], role="note")
    yield say("The chord, and so its choice, depends on the largest $k$ tried.", role="note")


def draft(chance: Random, level: str) -> dict[str, Any]:
    rule = "take as the elbow the k at which the curve of ln SSE lies farthest below its chord."
    if level == "easy":
        question = f"k-means gave these SSEs for k = 1 to 6. Choose k: {rule}"
        return {"title": "Reading an elbow curve", "question": question, "sse": _falling(chance)}
    on_a_line = level == "exam" and chance.random() < 0.5
    k_max = 4 if level == "exam" else 5
    return {
        "title": "Choosing k by the elbow",
        "question": f"Find the lowest SSE of these points for k = 1 to {k_max}. Then {rule}",
        "data": _two_groups(chance) if on_a_line else named(_corners(chance, level)),
        "k_max": k_max,
    }


def _two_groups(chance: Random) -> list[int]:
    """Three numbers a group, with a whole mean."""
    shapes = chance.sample([(-2, -1, 3), (-3, 1, 2), (-3, -1, 4), (-4, 1, 3)], 2)
    centres = chance.randint(5, 9), chance.randint(21, 26)
    return [centre + offset for centre, shape in zip(centres, shapes) for offset in shape]


def _corners(chance: Random, level: str) -> list[list[int]]:
    """A pair of points at each of three corners, and at the hard level one more point."""
    corners = [(3, 3), (13, 3), (8, 12)]
    extra = [[chance.randint(2, 5), 7]] if level == "hard" else []
    reaches = chance.sample([(1, 0), (1, 1), (0, 2), (2, -1), (1, -1)], len(corners))
    means = [(x + chance.randint(0, 1), y + chance.randint(0, 1)) for x, y in corners]
    pairs = zip(means, reaches)
    return [[x + side * a, y + side * b] for (x, y), (a, b) in pairs for side in (-1, 1)] + extra


def _falling(chance: Random) -> list[int]:
    steep = sorted(chance.sample(range(60, 200, 10), chance.randint(1, 3)), reverse=True)
    falls = steep + sorted(chance.sample(range(2, 16), 5 - len(steep)), reverse=True)
    last = chance.randint(10, 30)
    return [last + sum(falls[n:]) for n in range(6)]


def suits(answer: dict[str, Any], level: str) -> bool:
    return bool(answer["k"] > 1)


SLIPS = (
    *SCALING_SLIPS,
    Slip(
        "chord on the SSE itself",
        "That comes of drawing the chord on the SSE, and not on its logarithm.",
        keys={"chord": "plain"},
        when=lambda problem: problem.log,
        convention=True,
    ),
    Slip(
        "lowest SSE chosen",
        "That is the k of lowest SSE, which is just the largest one tried. Look for the bend.",
        elbows,
        lambda gaps, curve: [int(curve.sse.argmin())],
    ),
    Slip(
        "one before the elbow",
        "That is where the last big fall starts. The elbow is where it lands.",
        elbows,
        lambda gaps, curve: [max(elbows(gaps, curve)[0] - 1, 0)],
    ),
    Slip(
        "largest fall chosen",
        "That is where the SSE falls most, which is nearly always its first fall. Look for the k "
        "after which it falls little.",
        elbows,
        lambda gaps, curve: [int(np.diff(curve.sse).argmin()) + 1],
    ),
)
METHOD = Method(
    title="The elbow method",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    shown=(SSE,),
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: elbow
data: 1, 2, 3, 11, 12, 14, 21, 23, 24
k_max: 5              # try k = 1 up to this
""",
)
