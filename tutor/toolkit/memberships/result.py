"""How a soft clustering ends: its last values, and a hard cluster for each point."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.choices import Choice, Wording, choose
from tutor.working.entries import YES_NO, Axis, Label, Number, Numbers
from tutor.working.expressions import Dim, Known
from tutor.working.formula import Word, joined
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet
from tutor.working.tables import field
from tutor.working.view import View

from ..centres import cluster_field
from ..partition import all_placed
from ..space import Space
from .iterations import Run
from .quantities import NEARLY_0, all_have_a_share, cluster_axis, is_faint, numbered, point_table

_LARGEST = Wording(
    why="# goes to #, where its membership is largest: #.",
    tied="# has the membership # of #",
    taken="It goes to #, #",
    first="the lower number",
    wrong=("smallest membership", "That takes the smallest membership. Take the largest."),
)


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
