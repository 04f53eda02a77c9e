"""The elbow is the k at which the curve of ln SSE lies farthest below its chord."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.arrays import array
from tutor.problem.given import Given
from tutor.problem.keys import DATA, Key, choice, whole
from tutor.problem.scalars import fold
from tutor.toolkit.centres import squared_errors, sse_mistakes
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.keys import SCALE_KEYS, SEED, read_space
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.opening import prepare
from tutor.toolkit.partition import all_placed, braced, first_tied, placed
from tutor.toolkit.random_points import named
from tutor.toolkit.slips import SCALING_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.entries import Axis, Clusters, Label, Numbers, members
from tutor.working.expressions import Dim, Known, difference, ln, total
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, chain, given, joined, math, result
from tutor.working.linear import neat
from tutor.working.prose import Text, counted, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.symbols import centre_name
from tutor.working.ties import at_most, below, largest, unrounded
from tutor.working.view import View

from .kmeans import centroids
from .kmeans.restarts import MANY_POINTS, best_clusters, centroids_of, draw_starts
from .kmeans.state import State

FEWEST_K, USUAL_K, MOST_K = 3, 8, 100
USUAL_STARTS = 20
# Distances in one pass of every start, for every k.
MOST_WORK = 250_000_000
# A fall by this factor just after the elbow casts doubt on it.
STEEP = 4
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
SSE = Key(
    "sse",
    array(),
    "The SSE for k = 1, 2, ..., in place of data.",
    aliases=("wcss", "inertia"),
    says="From $k$ = 1, the SSEs are #.",
)
CHORD = Key(
    "chord",
    choice("log", "plain"),
    "Draw the chord on the logarithm of the SSE (log, the default), or on the SSE itself (plain).",
    says={"log": "the chord of ln SSE", "plain": "the chord of the SSE itself"},
)


class Elbow(NamedTuple):
    """Points in a `space`, or else the `sse` for each k.

    `found` keeps the best clusters for each k, which marking would otherwise repeat many times.
    """

    space: Space | None
    sse: list[float]
    k_max: int
    starts: int
    seed: int
    found: dict[int, list[Ints]]
    log: bool


class Curve(NamedTuple):
    """The `heights` on which the elbow is looked for: the SSEs, or with `log` their logarithms.

    An SSE of 0 has no logarithm, so the heights stop before it. Where few clusters reach it, as
    repeated points allow, that k is a `perfect` fit.
    """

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
    if SSE in given:
        for key in (*SCALE_KEYS, STARTS):
            if key in given:
                cause = f"`{key.name}` is for working the SSE out, but `sse` gives it."
                raise given.refusal(key, cause, "Keep one of them.")
        return _read_sse(given, SSE, given.need(SSE))
    space = read_space(given, target="optional")
    if fold(space.data.features[-1]) in (SSE.name, *SSE.aliases):
        return _read_sse(given, DATA, space.points)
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
    return Elbow(space, [], k_max, starts, given.get(SEED, 0), {}, given.get(CHORD) != "plain")


def _read_sse(given: Given, key: Key[Any], rows: Floats) -> Elbow:
    """From a list, or from a table with k beside it."""
    rows = np.atleast_1d(rows).reshape(len(np.atleast_1d(rows)), -1)
    rows = rows.T if len(rows) < min(FEWEST_K, rows.shape[1]) else rows
    counted_up = rows.shape[1] == 2 and np.array_equal(rows[:, 0], range(1, len(rows) + 1))
    if (rows.shape[1] > 1 and not counted_up) or rows.min() < 0:
        cause = "the SSEs must be 0 or more, and for k = 1, 2, ... in order."
        raise given.refusal(key, cause, "List them as in `sse: [90, 40, 12, 10]`.")
    sse = rows[:, -1].tolist()
    k_max = given.get(K_MAX, len(sse))
    if not FEWEST_K <= k_max <= min(len(sse), MOST_K):
        fix = f"List it for k = 1, 2, ..., up to {min(max(k_max, FEWEST_K), MOST_K)}."
        raise given.refusal(key, f"`sse` has {counted(len(sse), 'value')}.", fix)
    return Elbow(None, sse[:k_max], k_max, 0, 0, {}, given.get(CHORD) != "plain")


def algorithm(problem: Elbow) -> list[str]:
    name = "ln SSE" if problem.log else "the SSE"
    return [
        "For each $k$, find the clusters of lowest SSE, by k-means from several starts.",
        f"Plot {name} against $k$, and draw the chord between its ends.",
        "The elbow is the $k$ that lies farthest below the chord.",
    ]


def solve(problem: Elbow, sheet: Sheet) -> None:
    if space := problem.space and prepare(problem.space, sheet):
        best = enumerate(search(problem, space, sheet), 1)
        clusters, errors = zip(*(fit(problem, space, found, k, sheet) for k, found in best))
        sse = np.array(errors)
    else:
        sse = given_sse(np.array(problem.sse), sheet)
    with sheet.step("The curve and its chord", line=2):
        curve = curve_of(problem, sse, sheet)
        chord, gap = chord_and_gaps(curve, sheet)
    with sheet.step("The elbow", line=3):
        k = choose_k(curve, chord, gap, sheet)
    sheet.conclude(answer, sse, k)
    if space:
        score_if_labelled(space, clusters[k - 1], sheet)


def search(problem: Elbow, space: Space, sheet: Sheet) -> list[Ints]:
    """The best clusters for each k."""
    points = hash(space.points.tobytes())
    if points not in problem.found:
        starts, best = draw_starts(space.points, problem.k_max, problem.starts, problem.seed), []
        for k in range(1, problem.k_max + 1):
            best.append(best_clusters(space, [rows[:k] for rows in starts]))
            sheet.progress(k**2, problem.k_max**2)
        problem.found[points] = best
    return problem.found[points]


def fit(problem: Elbow, space: Space, found: Ints, k: int, sheet: Sheet) -> tuple[Ints, float]:
    """The clusters for this k, and their SSE."""
    with sheet.step(f"k = {k}", f"k {k}", line=1):
        clusters = sheet.record(_best_clusters(space, found, k))
        state = State(space, space.points[[0] * k], clusters)
        ask = f"the centroids for k = {k}"
        m = centroids(state, state.means(), sheet, slips=False, key="centroids", ask=ask, marks=0)
        errors = squared_errors(space, clusters, m.array)
        # With several clusters, the terms that are shown are each one's own sum.
        each = Known(errors.symbol, np.bincount(clusters, errors.array, k), m.dims[0])
        sse = work(
            sheet,
            "SSE",
            total(each, m.dims[0]) if k > 1 else total(errors, errors.dims[0]),
            key="sse",
            answer="sse[]",
            ask=f"the lowest SSE for k = {k}",
            mistakes=partial(sse_mistakes, errors, len(clusters)),
            least=0,
            few=0,
        )
        sheet.show(_fit_shown, problem, state, m, errors.array, sse)
    return clusters, float(sse)


def _best_clusters(space: Space, found: Ints, k: int) -> Clusters:
    def sse(clusters: Ints) -> Any:
        return squared_errors(space, clusters, centroids_of(space.points, clusters, k)).array.sum()

    return placed(
        space.rows,
        found,
        k,
        key="clusters",
        marks=0.5 * (k > 1),
        ask=f"the clusters of lowest SSE for k = {k}",
        rule=say("Run k-means from several starts, and keep the clusters of lowest SSE."),
        why=lambda row: say("# is in cluster # of the best run.", space.label(row), found[row] + 1),
        allows=lambda written: all_placed(k, written) and at_most(sse(written), sse(found)),
    )


def given_sse(sse: Floats, sheet: Sheet) -> Floats:
    ks, ask = _ks(len(sse)), "the SSE for each k"
    with sheet.step("Data"):
        sheet.record(Numbers(answer="sse", value=sse, axes=[ks], exact=True, marks=0, ask=ask))
        rows = [[k, given(value)] for k, value in enumerate(sse, 1)]
        sheet.show(lambda _: [Table([Column("k"), Column("SSE")], rows)])
    return sse


def curve_of(problem: Elbow, sse: Floats, sheet: Sheet) -> Curve:
    zero = int((sse <= 0).argmax()) + 1 if (sse <= 0).any() else 0
    few = 2 * zero <= len(problem.space.points) if problem.space else zero < len(sse)
    perfect = zero if problem.log and few and zero > 1 else 0
    positive = sse[: zero - 1] if zero else sse
    if perfect or not problem.log or len(positive) < FEWEST_K:
        return Curve(sse, Known("SSE(k)", sse, Dim(_ks(len(sse)))), False, perfect)
    logs = work(
        sheet,
        "ln SSE(k)",
        ln(Known("SSE(k)", positive, Dim(_ks(len(positive))))),
        name="ln SSE(#)",
        key="logs",
        ask="the logarithm of each SSE",
        rule=say("Take the natural logarithm of each SSE."),
        marks=0,
        few=0,
    )
    return Curve(sse, logs, True, 0)


def chord_and_gaps(curve: Curve, sheet: Sheet) -> tuple[Quantity, Quantity]:
    heights, (k,) = curve.heights, curve.heights.dims
    first, last = (Known(f"{curve.name}({n})", heights.array[n - 1]) for n in (1, len(k)))
    steps = Known("(k − 1)", np.arange(len(k)), k)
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
        asked=steps.array % (len(k) - 1) > 0,
        few=0,
    )
    sheet.show(_curve_shown, curve, chord, gap)
    return chord, gap


def choose_k(curve: Curve, chord: Quantity, gap: Quantity, sheet: Sheet) -> int:
    tied = sheet.apply(elbows, gap.array, curve)
    entry = Label(
        answer="k",
        value=tied[0],
        among=_ks(len(curve.sse)),
        marks=3,
        ask="the k at the elbow",
        predict="Which k is at the elbow?",
        rule=say("The elbow is the $k$ whose # lies farthest below the chord.", curve.name),
        why=lambda: _reason(curve, gap.array, tied[0]),
        options=tied.copy if tied[1:] else None,
    )
    at = sheet.record(entry)
    sheet.show(_gaps_shown, curve, chord.array, gap.array, at)
    what, taken = f"{len(tied)} values of $k$ have the gap #", "The smallest, #, is taken"
    ks = [n + 1 for n in tied]
    sheet.announce(first_tied(ks, partial(math, "k = #"), taken, what, unrounded(gap.array[at])))
    return at + 1


def elbows(gaps: Floats, curve: Curve) -> list[int]:
    """Positions on the curve. If nothing lies below the chord, no split is called for."""
    if curve.perfect:
        return [curve.perfect - 1]
    return largest(gaps, curve.scale) if gaps.max() > 0 else [0]


def _ks(count: int) -> Axis:
    return Axis([str(k) for k in range(1, count + 1)])


def _reason(curve: Curve, gaps: Floats, at: int) -> Text:
    if curve.perfect:
        return say("At $k = #$ the SSE is already 0, so that is the elbow.", curve.perfect)
    if gaps[at] <= 0:
        return say("No point lies below the chord, so the curve has no elbow.")
    return say("The largest gap is #, at $k = #$.", result(gaps[at], gaps), at + 1)


def _fit_shown(
    view: View, problem: Elbow, state: State, m: Quantity, errors: Floats, sse: Quantity
) -> Iterator[Block]:
    space, clusters, at, k = state.space, state.clusters, m.array, state.k
    groups = [(n, rows) for n, rows in enumerate(members(clusters, k)) if rows]
    if k == 1:
        yield say(
            "The SSE adds each point's squared distance to its cluster's centroid $M$. For each "
            "$k$ the clusters are the best of # of k-means from k-means++ starts<< (`seed: #`)>>.",
            counted(problem.starts, "run"),
            str(problem.seed),
        )
    if k == 1 and len(clusters) > MANY_POINTS:
        words = "With so many points, each run starts on a sample, and only the best is finished."
        yield say(words, role="note")
    if (fits := view.fits(len(clusters))) and (k <= 2 or view.full):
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
    square = "(# − #)^2" if len(centroid) == 1 else "‖# − #‖^2"
    terms = [math(square, point, neat(centroid)) for point in points]
    name = math("Σ‖x − #‖^2", centre_name(n))
    return chain(name, joined(" + ", terms), joined(" + ", errors), result(errors.sum()))


def _curve_shown(view: View, curve: Curve, chord: Quantity, gap: Quantity) -> Iterator[Block]:
    yield _plot("SSE", "The SSE against k", curve.sse, chord=not curve.log)
    if isinstance(curve.heights, Quantity):
        yield say(
            "The first falls are so large that they hide the later ones. The logarithm shows each "
            "fall as a share of what was left.<< `chord: plain` uses the SSE itself.>>"
        )
        yield from curve.heights.lines(view, 1, rule=False)
        yield _plot("ln SSE", "ln SSE against k", curve.heights.array, chord=True)
    if (end := len(gap.array)) < len(curve.sse):
        yield say("An SSE of 0 has no logarithm, so the curve ends at $k = #$.", end, role="note")
    yield say("The chord joins the ends of the curve. The gap is how far the curve lies below it.")
    yield from (view.worked(each.entry, range(1, end - 1), few=1) for each in (chord, gap))


def _plot(name: str, caption: str, heights: Floats, chord: bool) -> Plot:
    points = np.column_stack([np.arange(1, len(heights) + 1), heights])
    chords = [Path(points[[0, -1]], "dashed", legend="chord")] * chord
    layers: list[Dots | Path] = [*chords, Path(points), Dots(points, tint=0)]
    return Plot(caption, ("k", name), layers, to_scale=False, essential=True)


def _gaps_shown(view: View, curve: Curve, chord: Floats, gaps: Floats, at: int) -> Iterator[Block]:
    sse = curve.sse

    def row(n: int) -> list[object]:
        gap = Cell(result(gaps[n], gaps if n == at else [gaps[at]]), "pick" if n == at > 0 else "")
        fall = sse[n - 1] - sse[n] if n else ""
        return [n + 1, sse[n], fall, *[curve.heights.array[n]] * curve.log, chord[n], gap]

    heads = ["k", "SSE", "Fall", *[curve.name] * curve.log, "Chord"]
    columns = [*map(Column, heads), Column("Gap", reveals=True)]
    yield Table(columns, [row(n) for n in range(len(gaps))], posed=True)
    yield _reason(curve, gaps, at)
    if (rises := np.flatnonzero(below(sse[:-1], sse[1:]))).size:
        words = "The SSE rises at $k = #$, so the best clusters for that $k$ were missed."
        yield say(words, rises[0] + 2, role="note")
    yield say("The chord, and so its choice, depends on the largest $k$ tried.", role="note")


def answer(view: View, sse: Floats, k: int) -> Iterator[Text]:
    if k == 1:
        yield say("The curve has no elbow, so it gives no reason to go past $k = 1$.")
        return
    after = say(", and by # at the next $k$", sse[k - 1] - sse[k]) if k < len(sse) else ""
    words = "The elbow is at $k = #$. The SSE falls by # on reaching it#."
    yield say(words, k, sse[k - 2] - sse[k - 1], after)
    if k < len(sse) and below(sse[k] * STEEP, sse[k - 1]):
        words = "One more cluster still cuts the SSE from # to #, so $k = #$ is worth a look too."
        yield say(words, sse[k - 1], sse[k], k + 1)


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
        "That is where the SSE falls most, which is nearly always at k = 2. Look for the k after "
        "which it falls little.",
        elbows,
        lambda gaps, curve: [int(np.diff(curve.sse).argmin()) + 1],
    ),
)
METHOD = Method(
    title="The elbow method",
    keys=(*SCALE_KEYS, K_MAX, STARTS, SEED, SSE, CHORD),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: elbow
data: 1, 2, 3, 11, 12, 14, 21, 23, 24
k_max: 5              # try k = 1 up to this
""",
)
