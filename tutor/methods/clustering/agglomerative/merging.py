"""The clusters so far, and one merge: choose the nearest, U and V, and update the matrix."""

import itertools
from collections.abc import Hashable, Iterator
from functools import partial

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.toolkit import hierarchy
from tutor.toolkit.centres import MEAN_RULE
from tutor.toolkit.hierarchy import MOST_TIED, MOST_WORKED, Join, as_set, least_of, least_pairs
from tutor.toolkit.metrics import measure
from tutor.toolkit.pairs import Pairs, triangle
from tutor.toolkit.partition import left_out
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, lines
from tutor.working.entries import Groups, Number, Numbers
from tutor.working.formula import Formula, chain, given, joined, math, result
from tutor.working.numbers import carried
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet
from tutor.working.ties import equal, largest, tie
from tutor.working.view import View

from .linkages import BY_MEANS, COPYING, LINKAGES, Means, Merge, stages
from .problem import Agglomerative

# An average over more pairs than this is worked from the two old entries.
MOST_PAIRS = 20


class Forest:
    """A cluster goes by its first row, which is its place in `table`, `sizes` and `means`.

    A merge rewrites one row and one column, so n merges take time in proportion to n².
    """

    def __init__(self, pairs: Pairs, linkage: str, table: Floats) -> None:
        self.pairs, self.linkage, self.table = pairs, linkage, table
        self.firsts, self.sizes = np.arange(pairs.size), np.ones(pairs.size)
        self.members = {row: [row] for row in range(pairs.size)}
        self.means = pairs.space.points.copy() if pairs.space and linkage in BY_MEANS else None
        # By hand, each average is worked afresh from the first matrix, so rounding does not add up.
        is_afresh = linkage == "average" and pairs.size <= MOST_WORKED
        self.first_matrix = table.copy() if is_afresh else None
        self._unrounded = table.copy() if is_afresh else table
        self._scale, self._formed = pairs.tie_scale, list[frozenset[int]]()
        # Infinite for a cluster that has merged into another, so that it is never the nearest.
        self._gone = np.zeros(pairs.size)
        self._bounds = np.array([least_of(self._later(u)) for u in range(pairs.size)])

    def __len__(self) -> int:
        return len(self.firsts)

    def rows(self, *clusters: int) -> list[int]:
        """The points in these clusters, in order."""
        return sorted(itertools.chain.from_iterable(self.members[u] for u in clusters))

    def nearest(self, most: int) -> list[tuple[int, int]]:
        """The nearest pair, and any that are tied with it."""
        return least_pairs(self._bounds, self._later, self._scale, most)

    def _later(self, u: int) -> Floats:
        later: Floats = self.pairs.remoteness(self.table[u, u + 1 :]) + self._gone[u + 1 :]
        return later

    def farthest(self, _: int) -> list[tuple[int, int]]:
        u, v = (self.firsts[places] for places in np.triu_indices(len(self), 1))
        first = largest(self.pairs.remoteness(self.table[u, v]))[0]
        return [(int(u[first]), int(v[first]))]

    def state(self) -> Hashable:
        """Only under weighted link does the rest depend on how the clusters came about."""
        return frozenset([*map(frozenset, self.members.values()), *self._formed])

    def others(self, u: int, v: int) -> Ints:
        others: Ints = self.firsts[(self.firsts != u) & (self.firsts != v)]
        return others

    def merging(self, u: int, v: int, others: Ints) -> Merge:
        sizes = self.sizes[u], self.sizes[v], self.sizes[others]
        to_others = self._unrounded[u][others], self._unrounded[v][others]
        return Merge(*sizes, *to_others, self.table[u, v], self.pairs.similarity)

    def merged_mean(self, u: int, v: int) -> Floats:
        assert self.means is not None
        size_u, size_v = self.sizes[u], self.sizes[v]
        mean: Floats = (size_u * self.means[u] + size_v * self.means[v]) / (size_u + size_v)
        return mean

    def merge(self, u: int, v: int, others: Ints, worked: Floats, written: Floats) -> None:
        """Put v into u. The new row is `worked` out, but the sheet may have `written` another."""
        self.table[u][others] = self.table[:, u][others] = written
        if self._unrounded is not self.table:
            self._unrounded[u, others] = self._unrounded[others, u] = _unrounded(worked, written)
        self._gone[v] = self._bounds[v] = np.inf
        remoteness = self.pairs.remoteness(self.table[u]) + self._gone
        np.minimum(self._bounds[:u], remoteness[:u], out=self._bounds[:u])
        self._bounds[u] = least_of(remoteness[u + 1 :])
        self.firsts = self.firsts[self.firsts != v]
        self.sizes[u] += self.sizes[v]
        # A new list, since earlier entries refer to the old one.
        self.members[u] = self.members[u] + self.members.pop(v)
        if self.linkage == "weighted" and self.pairs.size <= MOST_WORKED:
            self._formed.append(frozenset(self.members[u]))


def _unrounded(worked: Floats, written: Floats) -> Floats:
    """What was written, unless that is only a rounding of what was worked out."""
    if written is worked:
        return worked
    roundings = carried(worked, np.arange(9)[:, None])  # type: ignore[arg-type]
    return np.where(equal(written, roundings).any(axis=0), worked, written)


def nearest_pair(problem: Agglomerative, forest: Forest, sheet: Sheet) -> Join:
    """The two clusters to merge, and the height at which they do."""
    tied = sheet.apply(Forest.nearest, forest, hierarchy.most_tied(sheet))
    ties = _ties(problem, forest, tied, all_found=not sheet.skipping)
    if sheet.skipping:
        join = Join(*tied[0], float(forest.table[tied[0]]))
        sheet.record(
            Groups(answer="merges[]", value=_groups(forest, tied[0]), rows=forest.pairs.rows)
        )
        sheet.record(Number(answer="heights[]", value=join.height, exact=True))
        sheet.announce(ties)
        return join
    with sheet.step("Merge the two nearest clusters", line=2):
        u, v = sorted(map(min, sheet.record(_join_entry(forest, tied))))
        height = sheet.record(_height_entry(forest, u, v))
        sheet.show(_matrix, problem, forest, u, v)
        sheet.announce(ties)
    sheet.outcome(lambda: say("# and # at #", *_sets(forest, u, v), problem.height(height)))
    return Join(u, v, height)


def _groups(forest: Forest, pair: tuple[int, int]) -> list[list[int]]:
    """As the answer lists a merge."""
    return [[u] if forest.pairs.is_large else forest.rows(u) for u in pair]


def _join_entry(forest: Forest, tied: list[tuple[int, int]]) -> Groups:
    pairs, is_last = forest.pairs, len(forest) == 2
    options, entry = [_groups(forest, pair) for pair in tied], _matrix_entry(forest, *tied[0])
    extreme = pairs.either("smallest", "largest")
    rule = f"Merge the two clusters with the {extreme} {pairs.noun}, leaving out the diagonal."
    return Groups(
        key="join",
        answer="merges[]",
        value=options[0],
        rows=pairs.rows,
        among=[sorted(rows) for rows in forest.members.values()],
        marks=0.5 if is_last else 1.5,
        ask="the two clusters that merge",
        predict="" if is_last else "Which two clusters merge?",
        rule=say(rule),
        why=lambda: say(f"The {extreme} entry is #.", entry()),
        options=options.copy if tied[1:] else None,
        state=forest.state() if tied[1:] else None,
    )


def _height_entry(forest: Forest, u: int, v: int) -> Number:
    return Number(
        key="height",
        answer="heights[]",
        value=float(forest.table[u, v]),
        least=forest.pairs.least,
        # It is copied from the matrix, where any rounding has been done.
        exact=True,
        ask=f"the {forest.pairs.noun} at which they merge",
        rule=say("The height is the matrix's entry for the two clusters that merge."),
        why=_matrix_entry(forest, u, v),
    )


def _matrix_entry(forest: Forest, u: int, v: int) -> partial[Formula]:
    """To write d({b, d}, a) = 7.5 later, as the matrix has it now."""
    return partial(
        _between, forest.pairs, forest.rows(u), forest.rows(v), result(forest.table[u, v])
    )


def update(problem: Agglomerative, forest: Forest, u: int, v: int, sheet: Sheet) -> None:
    """Merge these clusters, and find the new one's distance to each of the others."""
    others, linkage = forest.others(u, v), LINKAGES[problem.linkage].rule
    merge = forest.merging(u, v, others)
    if sheet.is_passive and problem.matrix_is_enough:
        if forest.means is not None:
            forest.means[u] = forest.merged_mean(u, v)
        row = sheet.apply(linkage, merge)
        forest.merge(u, v, others, row, row)
        return
    with sheet.step("Update the matrix", line=3):
        if means := new_mean(forest, u, v, others, sheet):
            apart = measure(means.metric, means.new[None], means.others).ravel()
            merge = merge._replace(apart=apart, square=apart**2)
        row = sheet.apply(linkage, merge)
        entry = _row_entry(problem, forest, forest.rows(u, v), others, merge, means, row)
        forest.merge(u, v, others, row, sheet.record(entry))
        sheet.show(_row_shown, entry)


def new_mean(forest: Forest, u: int, v: int, others: Ints, sheet: Sheet) -> Means | None:
    """If the linkage is worked from the means."""
    space = forest.pairs.space
    if forest.means is None or space is None:
        return None
    (size_u, size_v), (mean_u, mean_v) = forest.sizes[[u, v]], forest.means[[u, v]]
    mean, rows = sheet.apply(Forest.merged_mean, forest, u, v), forest.rows(u, v)

    def why(_: int) -> Formula:
        """M({A, B, C}) = (2·(1.5, 1) + 1·(4, 3))/3 = (2.33, 1.67)"""
        link = math("{#·# + #·#}/#", size_u, mean_u, size_v, mean_v, len(rows))
        if len(rows) == 2:
            link = math("{# + #}/2", mean_u, mean_v)
        return chain(math("M(#)", as_set(space.rows, rows)), link, result(mean))

    entry = Numbers(
        key="centroid",
        value=mean,
        axes=[space.features],
        marks=0.5,
        ask="the mean of the new cluster",
        rule=MEAN_RULE,
        why=why,
    )
    forest.means[u] = sheet.record(entry)
    sheet.show(lambda _: [lines(why(0))])
    return Means(space.metric, entry.value, forest.means[others])


def _row_entry(
    problem: Agglomerative,
    forest: Forest,
    new: list[int],
    others: Ints,
    merge: Merge,
    means: Means | None,
    row: Floats,
) -> Numbers:
    pairs, members = problem.pairs, forest.members.copy()

    def other(n: int) -> list[int]:
        return sorted(members[others[n]])

    def why(n: int) -> Formula:
        """d({b, d}, a) = (9 + 6)/(2·1) = 7.5"""
        links = _every_pair(forest.first_matrix, new, other(n), row[n])
        links = links or stages(problem.linkage, merge, means, n, problem.keeps_digits, row[n])
        return _between(pairs, new, other(n), *links)

    return Numbers(
        key="distances",
        value=row,
        axes=[hierarchy.members_axis(pairs.rows, len(row), other)],
        least=pairs.least,
        exact=problem.linkage in COPYING,
        ask=f"the {pairs.noun} from the new cluster to each other one",
        rule=problem.rule,
        why=why,
    )


def _every_pair(
    table: Floats | None, new: list[int], other: list[int], value: float
) -> list[Formula]:
    """An average from the first matrix, if it is short enough and no slip has come between."""
    if table is None or len(new) * len(other) > MOST_PAIRS:
        return []
    terms = table[np.ix_(new, other)].ravel()
    mean = math("#/{#·#}", joined(" + ", terms, most=MOST_PAIRS), len(new), len(other))
    return [mean, result(value)] if equal(terms.mean(), value) else []


def _between(pairs: Pairs, first: list[int], second: list[int], *links: Formula) -> Formula:
    """d({b, d}, a) = …"""
    names = (as_set(pairs.rows, c) if c[1:] else pairs.label(c[0]) for c in (first, second))
    return chain(pairs.between(*names), *links)


def _sets(forest: Forest, *clusters: int) -> list[Formula]:
    return [as_set(forest.pairs.rows, forest.rows(u)) for u in clusters]


def _matrix(view: View, problem: Agglomerative, forest: Forest, u: int, v: int) -> Iterator[Block]:
    pairs, height = problem.pairs, forest.table[u, v]
    shown = forest.firsts[view.sample(len(forest), forest.firsts.searchsorted([u, v]))].tolist()
    table = forest.table[np.ix_(shown, shown)]
    np.fill_diagonal(table, np.nan if pairs.similarity else 0)
    names = [hierarchy.cluster_name(pairs.rows, forest.rows(first)) for first in shown]
    boxed = [(shown.index(v), shown.index(u))] if u in shown and v in shown else []
    untouched = len(forest) == pairs.size and problem.linkage != "ward-sse"
    as_given = problem.keeps_digits or (problem.space is None and untouched)
    made = triangle(names, table, boxed, [height], as_given)
    yield made._replace(left_out=len(forest) - len(shown), posed=True)
    figure = given(height) if as_given else result(height, table[np.isfinite(table)])
    if len(forest) == 2:
        yield say("Only two clusters are left. They merge at #, and the tree is whole.", figure)
    else:
        words = f"The {pairs.either('smallest', 'largest')} {pairs.noun} is #, so # and # merge."
        yield say(words, figure, *_sets(forest, u, v))


def _ties(
    problem: Agglomerative, forest: Forest, tied: list[tuple[int, int]], all_found: bool
) -> Iterator[Text]:
    if len(tied) == 1:
        return
    both = Lazy(lambda n: say("# with #", *_sets(forest, *tied[n])), range(len(tied)))
    count = len(tied) if all_found and len(tied) < MOST_TIED else "several"
    what = say(f"{count} pairs are at #", problem.height(forest.table[tied[0]]))
    yield tie(what, say("The first in the order of the points, #, merges", both[0]), both[1:])


def _row_shown(view: View, entry: Numbers) -> Iterator[Block]:
    count = len(entry.value)
    shown = view.sample(count)[: None if view.fits(count) or view.full else 2]
    yield view.worked(entry, shown, len(shown), rule=False)
    yield from left_out(count - len(shown), "entry", "entries", "… and # in the same way.")
