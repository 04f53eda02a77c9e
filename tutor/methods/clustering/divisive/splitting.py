"""What the three ways of splitting share: choosing the cluster, and recording its two parts.

A cluster is an array of its rows, in order. It goes by its first row: `owners` has that for each
row, and `scores` is indexed by it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit.hierarchy import MOST_TIED, as_set, least_pairs, members_axis
from tutor.toolkit.pairs import Pairs
from tutor.toolkit.partition import first_tied
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Axis, Groups, Points, Reason
from tutor.working.formula import Formula, result
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import largest
from tutor.working.view import View


class Split(NamedTuple):
    """Whether each of a cluster's rows `leaves` it, why, and which other splits are as right."""

    leaves: Bools
    why: Text
    options: Callable[[], Iterable[Bools]] | None = None
    allows: Callable[[list[list[int]]], bool] | None = None
    ties: Iterable[Text] = ()


PAIR_SPLIT = Split(np.array([False, True]), say("Two points can be split in only one way."))


class SplitRule(ABC):
    """Making one takes the steps that come before the first split.

    algorithm  Its lines of the pseudocode. Each split starts at the line `loop`.
    noun       What a cluster's score is called. It is also the height of the cluster's split.
    scoring    How a score is found. With none, the scores are neither asked for nor shown.
    choice     Which cluster is split, and `how`.
    """

    algorithm: tuple[str, str, str]
    loop: int
    noun: str
    scoring: Reason | None = None
    choice: Text
    how: Text

    def __init__(self, pairs: Pairs, table: Floats) -> None:
        self.pairs, self.table, self.scale = pairs, table, pairs.tie_scale
        self._bounds = np.full(len(table), -np.inf)

    @abstractmethod
    def score(self, clusters: list[Ints], sheet: Sheet) -> Floats:
        """Of each new cluster."""

    @abstractmethod
    def split(self, rows: Ints, sheet: Sheet) -> Split:
        """Divide the cluster in two."""

    def rebuild(self, rows: Ints) -> None:  # noqa: B027
        """Forget what was kept about a cluster: a student has split in another way."""

    def score_fields(self, clusters: list[Ints]) -> tuple[Axis, dict[str, Any]]:
        """The axis of these clusters, and the fields that every entry of their scores has."""
        axis = members_axis(self.pairs.rows, len(clusters), lambda n: clusters[n].tolist())
        ask = f"the {self.noun} of each new cluster of two points or more"
        return axis, {"ask": ask, "rule": self.scoring, "marks": 0.5, "least": self.pairs.least}

    def farthest(self, rows: Ints, most: int = 1) -> Ints:
        """The first `most` pairs of these rows that are farthest apart."""

        def later(n: int) -> Any:
            return -self.pairs.remoteness(self.table[rows[n]].take(rows[n + 1 :]))

        # No point has a farther one in a part than it had in the whole, so the bounds are kept.
        bounds = self._bounds[rows]
        found = np.array(least_pairs(bounds, later, self.scale, most))
        self._bounds[rows] = bounds
        return rows.take(found)


def choose_cluster(rule: SplitRule, owners: Ints, scores: Floats, sheet: Sheet) -> Ints:
    """The rows of the cluster to split."""
    sizes = np.bincount(owners)
    firsts = np.flatnonzero(sizes > 1)
    tied = firsts[sheet.apply(widest, rule, scores[firsts], sizes[firsts])]
    first, name = int(tied[0]), partial(_name, rule.pairs, owners)
    if not sheet.skipping:
        is_choice = len(firsts) > 1 and rule.scoring is not None
        figure, options = result(scores[first], scores[firsts]), tied[:MOST_TIED]
        entry = Points(
            key="cluster",
            value=_rows(owners, first),
            rows=rule.pairs.rows,
            marks=1.0 if is_choice else 0.0,
            ask="the cluster to split",
            predict="Which cluster is split next?" if is_choice else "",
            rule=rule.choice,
            why=lambda: say("# That is #, at #.", rule.choice, name(tied[0]), figure),
            options=(lambda: (_rows(owners, n) for n in options)) if len(tied) > 1 else None,
            state=owners.tobytes() if len(tied) > 1 else None,
            possible=partial(_can_split, owners),
        )
        first = min(sheet.record(entry))
    if rule.scoring:
        sheet.show(_choice_shown, rule, owners, firsts, scores[firsts], first)
    what = f"{len(tied):,} clusters have the same {rule.noun}, #"
    taken = "The one with the earliest point, #, is split"
    sheet.announce(first_tied(tied, name, taken, what, scores[first]))
    return np.flatnonzero(owners == first)


def widest(rule: SplitRule, scores: Floats, sizes: Ints) -> list[int]:
    """The `sizes` are for the slip of going by them."""
    return largest(rule.pairs.remoteness(scores), rule.scale)


def two_parts(rule: SplitRule, owners: Ints, rows: Ints, split: Split, sheet: Sheet) -> list[Ints]:
    """Record the split. The part with the first row comes first."""
    pairs, options, allows = rule.pairs, split.options, split.allows
    listed = 1 if pairs.is_large else None

    def halves(leaves: Bools) -> list[Ints]:
        return [rows[leaves == leaves[0]], rows[leaves != leaves[0]]]

    def groups(leaves: Bools) -> list[list[int]]:
        return [part[:listed].tolist() for part in halves(leaves)]

    def possible(given: list[list[int]]) -> bool:
        return len(given) == 2 and all(given) and _can_split(owners, given[0] + given[1])

    def why() -> Text:
        made = both_parts("The parts are # and #.", pairs, halves(split.leaves))
        return say("# #", split.why, made)

    own = groups(split.leaves)
    entry = Groups(
        key="parts",
        answer="splits[]",
        value=own,
        rows=pairs.rows,
        marks=2 if len(rows) > 2 else 0.5,
        ask="the two parts that it splits into",
        rule=rule.how,
        why=why,
        allows=(lambda given: possible(given) and allows(given)) if allows else None,
        options=(lambda: map(groups, options())) if options else None,
        possible=possible,
    )
    # The answer keeps every split's entry, so that of a skipped one must hold on to nothing else.
    if sheet.skipping:
        entry = Groups(answer="splits[]", value=own, rows=pairs.rows)
    written = sheet.record(entry)
    sheet.show(lambda _: [why()])
    sheet.announce(split.ties)
    if written is own:
        return halves(split.leaves)
    # A student has split in another way, and perhaps another cluster.
    parts = [np.array(part) for part in sorted(map(sorted, written))]
    for changed in (rows, *parts):
        rule.rebuild(changed)
    return parts


def _can_split(owners: Ints, rows: list[int]) -> bool:
    return len(rows) > 1 and sorted(rows) == _rows(owners, min(rows))


def _rows(owners: Ints, first: int) -> list[int]:
    return np.flatnonzero(owners == first).tolist()


def _name(pairs: Pairs, owners: Ints, first: int) -> Formula:
    return as_set(pairs.rows, _rows(owners, first))


def both_parts(words: str, pairs: Pairs, parts: list[Ints]) -> Text:
    return say(words, *(as_set(pairs.rows, part.tolist()) for part in parts))


def _choice_shown(
    view: View, rule: SplitRule, owners: Ints, firsts: Ints, scores: Floats, chosen: int
) -> Iterator[Block]:
    """`firsts` are the clusters that could be split, and `scores` theirs."""
    name, at = partial(_name, rule.pairs, owners), int(firsts.searchsorted(chosen))
    if len(firsts) > 1:
        head = rule.noun[0].upper() + rule.noun[1:]
        clusters = field("Cluster", lambda n: name(firsts[n]))
        figures = field(head, lambda n: Cell(result(scores[n], scores), "pick" if n == at else ""))
        yield table(view, len(firsts), clusters, figures, decisive=[at], posed=True)
        most = rule.pairs.either("largest", "smallest")
        yield say(f"# has the {most} {rule.noun}, so it is split.", name(chosen))
    elif owners.any():
        yield say("Only # has more than one point, so it is split.", name(chosen))
