"""The quantities of a soft clustering, for each point or each cluster, and their tables.

In a symbol, the index j stands for a cluster's number.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Table
from tutor.working.entries import Axis
from tutor.working.expressions import At, Expr, Fold, Known, total
from tutor.working.formula import Digits, Formula, given, math
from tutor.working.prose import Text, say
from tutor.working.quantities import Quantity, Unless, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import snap
from tutor.working.view import View

from ..centres import centre_word
from ..space import Space

# A membership below this is 0 to four decimals.
FAINT, NEARLY_0 = 5e-5, Digits("≈ 0")
# Each generic slip is a run of every iteration for the marker, so only the known ones are tried.
soft_work = partial(work, generic=False, least=0, few=0)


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
