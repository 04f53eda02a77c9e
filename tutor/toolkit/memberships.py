"""What soft clusterings share: memberships and a model, updated by turns until they settle.

In a symbol, the index j stands for a cluster's number.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import Key, number, whole
from tutor.problem.scalars import fold
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Column, Table
from tutor.working.choices import Choice, Wording, choose
from tutor.working.entries import YES_NO, Axis, Label, Number, Numbers
from tutor.working.expressions import At, Dim, Expr, Fold, Known, total
from tutor.working.formula import Digits, Formula, Word, chain, given, joined, math, result
from tutor.working.prose import Text, counted, say
from tutor.working.quantities import Quantity, Unless, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import at_most, snap
from tutor.working.view import View

from .centres import centre_word, cluster_field
from .keys import SEED
from .named_arrays import NAMED_ARRAY, order_of
from .partition import K, all_placed, read_k
from .space import Space, rows_of

MOST_ITERATIONS, USUAL_TOLERANCE = 300, 1e-6
# Iterations worked in full, when the problem says where to stop and when it does not.
ASKED_IN_FULL, UNASKED_IN_FULL = 10, 2
# Memberships times features: in one iteration, and in all of them.
MOST_AT_ONCE, MOST_WORK = 20_000_000, 6_000_000_000
# Three thirds written as 0.33 fall short of 1.
SUM_TOLERANCE = 0.02
MEMBERSHIPS = Key(
    "memberships",
    NAMED_ARRAY,
    "Where to start: each point's share in each cluster.",
    aliases=("membership", "responsibilities"),
    says="Start from the memberships #.",
)
ITERATIONS = Key(
    "iterations",
    whole(least=1, most=10_000),
    "Stop after this many. Default: until it settles.",
    says="Stop after # iteration(s).",
    role="limit",
)
TOLERANCE = Key(
    "tolerance",
    number(least=0, most=1),
    "Stop when no membership changes by more than this. Default: 0.000001.",
    aliases=("epsilon",),
    says="Stop when no membership changes by more than #.",
)
SOFT_KEYS = (K, MEMBERSHIPS, ITERATIONS, TOLERANCE, SEED)
# A membership below this is 0 to four decimals.
FAINT, NEARLY_0 = 5e-5, Digits("≈ 0")
# Each generic slip is a run of every iteration for the marker, so only the known ones are tried.
soft_work = partial(work, generic=False, least=0, few=0)
M = TypeVar("M")
_LARGEST = Wording(
    why="# goes to #, where its membership is largest: #.",
    tied="# has the membership # of #",
    taken="It goes to #, #",
    first="the lower number",
    wrong=("smallest membership", "That takes the smallest membership. Take the largest."),
)


class Stop(NamedTuple):
    """When to stop, as far as the problem says."""

    iterations: int | None
    tolerance: float | None

    @property
    def limit(self) -> int:
        return self.iterations or MOST_ITERATIONS

    @property
    def in_full(self) -> int:
        """How many iterations are worked in full."""
        return UNASKED_IN_FULL if self == (None, None) else ASKED_IN_FULL

    @property
    def threshold(self) -> float:
        """The change at which it has settled. Iterations that are asked for are all run."""
        if self.tolerance is not None:
            return self.tolerance
        return 0.0 if self.iterations else USUAL_TOLERANCE


def read_stop(given: Given, data: Data, k: int) -> Stop:
    stop, work = Stop(given.get(ITERATIONS), given.get(TOLERANCE)), data.points.size * k
    if work > MOST_AT_ONCE:
        cause = f"{k:,} soft clusters of {data.points.size:,} values is past the limit."
        raise given.refusal(K, cause, f"Keep k × rows × features within {MOST_AT_ONCE:,}.")
    if work * stop.limit > MOST_WORK:
        cause = f"{stop.limit:,} iterations on this much data is past the limit."
        raise given.refusal(ITERATIONS, cause, f"Ask for {MOST_WORK // work:,} at most.")
    return stop


def read_memberships(given: Given, data: Data) -> Floats:
    """A row for each point. Books that print a row for each cluster are read too."""
    table, names, across = given.need(MEMBERSHIPS)
    size = len(data)
    if table.ndim != 2 or size not in table.shape:
        cause = f"`memberships` needs a row for each of the {counted(size, 'point')}."
        raise given.refusal(MEMBERSHIPS, cause, "Write it like `[[0.8, 0.2], [0.3, 0.7], ...]`.")
    only_columns_add_up = add_to_1(table.T).all() and not add_to_1(table).all()
    if table.shape[1] == size and (len(table) != size or only_columns_add_up):
        table, names = table.T, across
    if names:
        table = _in_order(given, table, names, data)
    read_k(given, size, MEMBERSHIPS, table.shape[1])
    if ((table < 0) | (table > 1)).any():
        cause = "a membership is outside 0 to 1."
        raise given.refusal(MEMBERSHIPS, cause, "Write each as a share, like 0.8.")
    if not (whole_rows := add_to_1(table)).all():
        row = int(whole_rows.argmin())
        cause = f"the memberships of {data.names[row]} add up to {table[row].sum():.6g}."
        raise given.refusal(MEMBERSHIPS, cause, "Make each point's add up to 1.")
    if not (used := table.any(axis=0)).all():
        cause = f"no point has a share in cluster {used.argmin() + 1}."
        raise given.refusal(MEMBERSHIPS, cause, "Give it a share, or remove that column.")
    return table


def _in_order(given: Given, table: Floats, names: Sequence[str], data: Data) -> Floats:
    """Rows that are called as the points are, by name or by value, are put in the points' order."""
    if order := order_of(names, data.names, data.points.tolist(), rows_of(data).labels):
        counts_rows = list(names) == [str(n) for n in range(1, len(data) + 1)]
        if counts_rows and order != sorted(order) and not data.named:
            cause = "1, 2, ... in `memberships` may number the rows, or be the points' values."
            raise given.refusal(MEMBERSHIPS, cause, "List them in the data's order, with no names.")
        return table[order]
    rows = {fold(name): row for row, name in enumerate(names)}
    if any(rows.get(fold(point), row) != row for row, point in enumerate(data.names)):
        missing = next(point for point in data.names if fold(point) not in rows)
        cause = f"`memberships` has no row for {missing}."
        raise given.refusal(MEMBERSHIPS, cause, "Give each row the name of its point in the data.")
    return table


def add_to_1(table: Floats) -> Any:
    return np.abs(table.sum(axis=-1) - 1) <= SUM_TOLERANCE + 1e-12


def cluster_axis(k: int, unordered: bool = True) -> Axis:
    """A student may renumber `unordered` clusters. In memberships that could hide a mistake."""
    return Axis([f"cluster {n}" for n in range(1, k + 1)], listed=True, unordered=unordered)


def numbered(symbol: str, j: int) -> Formula:
    """u₁ from u_j, or M1 from M."""
    return centre_word(j) if symbol == "M" else math(symbol.replace("j", f"{{{j + 1}}}"))


def per_point(
    sheet: Sheet, key: str, ask: str, symbol: str, expr: Expr, cell: str = "", **how: Any
) -> Quantity:
    """`work`, for each point and cluster. A `cell` such as u_j is called u₁(A)."""
    point, _ = how.get("dims", expr.dims)

    def name(row: int, j: int) -> Formula:
        return math("#(#)", numbered(cell or symbol, j), point.axis.label(row))

    return soft_work(
        sheet, symbol, expr, name=name, key=key, ask=ask, possible=all_have_a_share, **how
    )


def per_cluster(sheet: Sheet, key: str, ask: str, symbol: str, expr: Expr, **how: Any) -> Quantity:
    """`work`, for each cluster and perhaps its features: σ₁², or x of μ₁, or Σ₁(x, y)."""
    features = expr.dims[1:]

    def name(j: int, *at: int) -> Formula:
        own = numbered(symbol if symbol == "M" else f"{symbol[0]}_j{symbol[1:]}", j)
        labels = [features[0].axis.label(n) for n in sorted(at) if len(features[0]) > 1]
        if len(labels) == 1:
            return math('# "of" #', *labels, own)
        return math("#(#, #)", own, *labels) if labels else own

    return soft_work(sheet, symbol, expr, name=name, key=key, ask=ask, **how)


def all_have_a_share(table: Floats) -> bool:
    return bool(table.any(axis=1).all())


class WeightedSum(Fold):
    """Σw or Σwx over the points. It is written without the terms that are too small to matter."""

    def __init__(self, w: Known, x: Expr | None = None) -> None:
        super().__init__("sum", w if x is None else w * x, w.dims[0])
        self.weights = w

    def spell(self, at: At | None, stage: int) -> Formula:
        if at is None:
            return super().spell(at, stage)
        body, point = self.args[0], self.along
        w, terms = (np.abs(part.over((point,), at)) for part in (self.weights, body))
        # A true 0 is written, as it costs the reader nothing.
        kept = (w == 0) | _matters(w) | (_matters(terms) & (terms != 0))
        return total(body, point, Known("", kept, point)).spell(at, stage)


def _matters(sizes: Floats) -> Any:
    return sizes >= FAINT * min(sizes.max(), 1)


def weighted_means(points: Floats, weights: Floats, totals: Floats) -> Floats:
    """Σwx/Σw for each cluster. `totals` has each Σw."""
    return snap(weights.T @ points, weights.T @ np.abs(points)) / totals[:, None]


def unless_empty(sums: Known, old: Floats) -> list[Unless]:
    empty, words = sums.array == 0, "No point has a share in #, so it stays as it was."
    return [Unless(Known("", empty, *sums.dims), old, words)] if empty.any() else []


def is_faint(view: View, value: float) -> bool:
    return 0 < value < FAINT and not view.full


def columns(
    view: View, symbol: str, over: str, values: Floats, shares: Floats | None = None
) -> list[Field]:
    """One for each cluster. A faint value is written ≈ 0 if its membership is faint too."""

    def cell(j: int, row: int) -> Any:
        faint = shares is not None and is_faint(view, max(values[row, j], shares[row, j]))
        return NEARLY_0 if faint else values[row, j]

    clusters = range(values.shape[1])
    return [field(numbered(symbol, j), partial(cell, j), over=over, tint=j) for j in clusters]


def point_table(view: View, space: Space, *fields: Field, **options: Any) -> Table:
    return table(view, len(space.points), field("Point", space.labelled), *fields, **options)


def small_terms_note(view: View, shares: Floats) -> Iterator[Text]:
    shown = shares[view.sample(len(shares))]
    if ((shown > 0) & (shown < FAINT)).any():
        rest = "" if view.full else " $≈ 0$ is below 0.00005<<; `--full` writes it out>>."
        yield say("Terms too small to matter are left out of sums." + rest, role="note")


def first_memberships(view: View, space: Space, shares: Floats) -> Iterator[Block]:
    made = point_table(view, space, *columns(view, "j", "Membership of", shares))
    yield made._replace(rows=[[name, *map(given, values)] for name, *values in made.rows])
    yield from alike_note(shares.T)


def k_means_note(key: str, seed: int) -> Text:
    return say(f"No {key} are given, so they are those that k-means finds<< (`seed: {seed}`)>>.")


def alike_note(*parts: Floats) -> Iterator[Text]:
    """A note if two clusters are alike in each of these, which have a row for each cluster."""
    for b, a in zip(*np.tril_indices(min(len(parts[0]), 40), -1)):
        if all((part[a] == part[b]).all() for part in parts):
            words = "Clusters # and # start alike, so they will never separate."
            yield say(words, a + 1, b + 1, role="note")
            return


class Run(NamedTuple, Generic[M]):
    """The last model and memberships. `change` is the largest in any membership, NaN at first.

    `fault` says why there can be no memberships under the model, if that is so.
    """

    stop: Stop
    model: M
    memberships: Any
    iterations: int = 0
    change: float = np.nan
    fault: Text | None = None

    @property
    def settled(self) -> bool:
        return not self.fault and bool(at_most(self.change, self.stop.threshold))

    @property
    def in_full(self) -> bool:
        return self.iterations <= self.stop.in_full

    @property
    def ending(self) -> Text:
        words = "It settles after #." if self.settled else "This is after #."
        return say(words, counted(self.iterations, "iteration"))


def alternate(
    space: Space,
    start: Run[Any],
    share: Callable[[M, Sheet, bool], Floats],
    fit: Callable[[Floats, M | None, Sheet, bool], M],
    sheet: Sheet,
    centres: Callable[[M], Floats] = np.asarray,
    fault: Callable[[M], Text | None] = lambda _: None,
) -> Run[M]:
    """`share` the points under the model, and `fit` the model to the shares, by turns.

    The `start` has one of the two, and the other comes first. Both functions are told whether it is
    the first iteration, and `fit` is also given the last model. A model's `centres` go in the
    table of late iterations, and a `fault` in it stops the run.
    """
    run, stop, fit_first, later = start, start.stop, start.model is None, []

    def iteration(n: int, model: M, old: Floats, sheet: Sheet) -> Run[M]:
        if fit_first:
            model = fit(old, model, sheet, n == 1)
            if reason := fault(model):
                return Run(stop, model, old, n, fault=reason)
        new = share(model, sheet, n == 1)
        if not fit_first:
            model = fit(new, model, sheet, n == 1)
        change = np.nan if old is None else largest_change(old, new, stop, n, sheet)
        return Run(stop, model, new, n, change, fault(model))

    scratch = Sheet(sheet.carry)
    while not (run.settled or run.fault or run.iterations >= stop.limit):
        n = run.iterations + 1
        if n <= stop.in_full:
            skip, open_ended = sheet.skips(n, len(space.points)), 0 if stop.tolerance is None else n
            with sheet.step(f"Iteration {n}", f"iteration {n}", skip=skip, open_ended=open_ended):
                run = iteration(n, run.model, run.memberships, sheet)
                sheet.show(_whether_to_stop, run)
        else:
            # Nobody works these by hand, so each is one row of a table.
            with scratch.step(skip=True):
                run = iteration(n, run.model, run.memberships, scratch)
            later.append((n, centres(run.model), run.change))
            sheet.progress(n, stop.limit)
    if later:
        with sheet.step(f"Iterations {later[0][0]} to {n}" if later[1:] else f"Iteration {n}"):
            sheet.show(_later_iterations, later)
            sheet.show(_whether_to_stop, run)
    return run


def largest_change(old: Floats, new: Floats, stop: Stop, n: int, sheet: Sheet) -> float:
    changes = np.abs(new - old)
    largest = snap(changes.max(), 1.0)
    if n > stop.in_full:
        return float(largest)
    at = np.unravel_index(changes.argmax(), changes.shape)
    change = soft_work(
        sheet,
        '"largest change"',
        abs(Known("", new[at]) - Known("", old[at])),
        key="change",
        ask="the largest change in any membership",
        rule=say("Compare each membership with its last value, and take the largest difference."),
        value=largest,
        rivals=stop.threshold,
        marks=0 if stop.tolerance is None else 0.5,
    )
    if stop.threshold or not change.value:
        sheet.show(change.lines, rule=False)
    return float(change)


def _whether_to_stop(view: View, run: Run[Any]) -> Iterator[Text]:
    stop, n, threshold = run.stop, run.iterations, given(run.stop.threshold)
    if run.fault:
        yield run.fault
    elif run.change == 0:
        yield say("No membership changed, so the algorithm stops.")
    elif run.settled:
        hint = "<< (`tolerance` sets this)>>" if stop.tolerance is None else ""
        yield say(f"No membership changed by more than #, so the algorithm stops{hint}.", threshold)
    elif n == stop.iterations:
        yield say("The question stops after #.", counted(n, "iteration"))
    elif n == stop.limit:
        yield say("It has not settled, but # is the limit<<; `iterations` raises it>>.", n)
    elif stop.threshold and not np.isnan(run.change):
        yield say("That is more than the tolerance, #, so another iteration is needed.", threshold)


def _later_iterations(view: View, later: list[tuple[int, Floats, float]]) -> Iterator[Block]:
    k = len(later[0][1]) if later[0][1].size <= 12 else 0
    shown = later if len(later) <= view.first_rows + 3 else [*later[: view.first_rows], later[-1]]
    # In a chain each change has its own decimals, as they shrink by orders of magnitude.
    rows: list[list[Any]] = [
        [n, *map(result, centres[:k]), "" if np.isnan(change) else chain(result(change))]
        for n, centres, change in shown
    ]
    if left_out := len(later) - len(shown):
        rows.insert(-1, [Digits("…"), *[""] * (k + 1)])
    centres = (Column(str(j + 1), over="Centre", tint=j) for j in range(k))
    yield say("These go the same way.<< `iterations: N` works up to ten of them in full.>>")
    yield Table([Column("Iteration"), *centres, Column("Largest change")], rows, left_out=left_out)


def harden(space: Space, run: Run[Any], sheet: Sheet) -> tuple[Floats, Ints]:
    """The final memberships, and the cluster in which each point's is largest."""
    k = run.memberships.shape[1]
    point, cluster = Dim(space.rows), Dim(cluster_axis(k))
    axes, marks = (point.axis, cluster.axis), 0 if run.in_full else 1
    shares = final(
        sheet, "memberships", run.memberships, axes, marks=marks, least=0, possible=all_have_a_share
    )
    largest = choose(
        sheet,
        Known("u", shares, point, cluster),
        _LARGEST,
        largest=True,
        option=lambda j: Word(cluster.axis.label(j), j),
        answer="clusters",
        ask="the points in each cluster, by largest membership",
        predict="Which points mostly belong to each cluster?",
        rule=say("Each point goes to the cluster in which its membership is largest."),
        possible=partial(all_placed, k),
    )
    count, settled = run.iterations, int(run.settled)
    ask = "the number of iterations"
    sheet.record(Number(answer="iterations", value=count, exact=True, least=0, marks=0, ask=ask))
    ask = "whether the memberships have settled"
    sheet.record(Label(answer="converged", value=settled, among=YES_NO, marks=0, ask=ask))
    sheet.show(_clusters_shown, space, largest)
    sheet.announce(largest._replace(row=space.labelled).ties())
    return shares, largest.chosen


def final(sheet: Sheet, name: str, values: Floats, axes: Sequence[Axis], **entry: Any) -> Floats:
    """Record a part of the answer. With fewer `axes` than it has, the rest are of length 1."""
    value = values.reshape(values.shape[: len(axes)])

    def why(*cell: int) -> Text:
        place = joined(", ", [axis.label(n) for axis, n in zip(axes, cell)])
        return say(f"Among the {name}, the last iteration gives # for #.", value[cell], place)

    rule = say("They are those of the last iteration.")
    entry |= {"ask": f"the final {name}", "rule": rule, "why": why}
    return sheet.record(Numbers(answer=name, value=value, axes=axes, **entry)).reshape(values.shape)


def _clusters_shown(view: View, space: Space, largest: Choice) -> Iterator[Block]:
    shares = largest.scores.array

    def cell(j: int, row: int) -> Any:
        return NEARLY_0 if is_faint(view, shares[row, j]) else largest.cell(row, j)

    fields = [
        field(numbered("j", j), partial(cell, j), over="Membership of", tint=j)
        for j in range(shares.shape[1])
    ]
    fields.append(cluster_field("Cluster", largest.chosen, reveals=True))
    least_sure = [int(shares.max(axis=1).argmin())]
    yield say("For hard clusters, each point goes where its membership is largest.")
    yield point_table(view, space, *fields, decisive=least_sure, posed=True, uniform=True)
