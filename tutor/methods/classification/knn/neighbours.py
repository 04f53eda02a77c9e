"""Measure from one query to every row, and keep the k nearest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.toolkit import distances as arithmetic
from tutor.toolkit.method import Slip
from tutor.toolkit.metrics import ONE_MINUS_SIMILARITY, Metric, differences, measure
from tutor.toolkit.opening import feature_fields, target_of
from tutor.toolkit.slips import under
from tutor.toolkit.space import Space
from tutor.working import ties
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Numbers, Points
from tutor.working.expressions import Dim
from tutor.working.formula import Formula, formula, result
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, recorded
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.view import View

from .problem import Knn

# With more features than this, a table of distances does not repeat the data.
MOST_FEATURES = 4
MOST_CITED = 50


class Neighbours(NamedTuple):
    """Query by query, nearest first, and equals in the order of their rows.

    They are kept flat, so that each query can have its own number of them: `queries` says whose
    each one is. `remoteness` is the distance, or minus the similarity.
    """

    queries: Ints
    rows: Ints
    remoteness: Floats

    @classmethod
    def ranked(cls, queries: Ints, rows: Ints, remoteness: Floats) -> "Neighbours":
        """Sorted by remoteness, then by query; and then those that are equally near by row."""
        order = np.argsort(remoteness)
        # NumPy has a much quicker sort for narrow integers.
        narrow = queries.astype(np.min_scalar_type(queries.max()))[order]
        near = cls(queries, rows, remoteness).only(order[np.argsort(narrow, kind="stable")])
        return near.only(np.argsort(near.levels() * (rows.max() + 1) + near.rows, kind="stable"))

    @classmethod
    def of_one(cls, rows: list[int], metric: Metric, d: Floats) -> "Neighbours":
        return cls.ranked(np.zeros(len(rows), np.intp), np.array(rows), metric.remoteness(d[rows]))

    @classmethod
    def joined(cls, blocks: Iterable[tuple[int, "Neighbours"]]) -> "Neighbours":
        """From blocks of queries, each with the number of its first."""
        renumbered = (near._replace(queries=near.queries + first) for first, near in blocks)
        return cls(*map(np.concatenate, zip(*renumbered)))

    def query_dim(self) -> Dim:
        return Dim([""] * (self.queries[-1] + 1), implied=self.queries[-1] == 0)

    def only(self, which: Ints | Bools | slice) -> "Neighbours":
        return Neighbours(self.queries[which], self.rows[which], self.remoteness[which])

    def of(self, query: int) -> "Neighbours":
        return self.only(slice(*np.searchsorted(self.queries, [query, query + 1])))

    def starts(self) -> Ints:
        """Where each query's neighbours begin."""
        return np.flatnonzero(np.diff(self.queries, prepend=-1))

    def levels(self) -> Ints:
        """A number for each, which is shared by those equally near the same query."""
        rises = ties.below(self.remoteness[:-1], self.remoteness[1:]) | (np.diff(self.queries) > 0)
        return np.concatenate([[0], np.cumsum(rises)])

    def nearest(self, k: int, keep_all: bool = False) -> "Neighbours":
        """Each query's first k. With `keep_all`, any that tie with the last of those too."""
        starts = self.starts()
        counts = np.diff(starts, append=len(self.rows))
        last = np.repeat(starts + np.minimum(k, counts) - 1, counts)
        places = self.levels() if keep_all else np.arange(len(self.rows))
        return self.only(places <= places[last])

    def contested(self, k: int) -> list[int]:
        """The queries for which more rows are tied for the k-th place than can have it."""
        levels, last = np.append(self.levels(), -1), self.starts() + k - 1
        return np.flatnonzero(levels[last] == levels[last + 1]).tolist()


def measure_rows(knn: Knn, query: int, sheet: Sheet) -> Quantity:
    metric, x, points = knn.space.metric, knn.space.queries[query], knn.space.points
    entry = distances_entry(
        knn,
        lambda row: arithmetic.worked(metric, x, points[row], knn.name(row)),
        key="distances",
        value=to_rows(metric, x, points, sheet),
        axes=(knn.rows,),
        ask=f"the {knn.measure} between the query and each row",
    )
    return recorded(sheet, "d", entry, Dim(knn.rows))


def to_rows(metric: Metric, x: Floats, rows: Floats, sheet: Sheet) -> Floats:
    if metric.words:
        # So that a mistaken formula too is given 0 or 1 for each word.
        x, rows = 0 * x, -sheet.apply(differences, metric, x, rows)
    found: Floats = sheet.apply(measure, metric._replace(words=()), x[None], rows)[0]
    return found


def distances_entry(knn: Knn, why: Callable[..., Formula], **entry: Any) -> Numbers:
    """Those of a matrix earn nothing, but one that is misread is followed through."""
    if knn.space.metric.table is not None:
        return Numbers(rule=say("Read them from the matrix."), exact=True, marks=0, **entry)
    rule = arithmetic.rule(knn.space.metric, len(knn.space.data.features))
    return Numbers(rule=rule, why=why, least=0, marks=2, **entry)


def about_words(space: Space) -> Iterator[Text]:
    if names := [space.data.features[at] for at in space.metric.words]:
        yield say("In #, two words differ by 0 if they are the same, and else by 1.", listed(names))


def nearest_rows(metric: Metric, distances: Floats, k: int) -> ties.Shortlist:
    """A row whose distance is NaN is not a candidate."""
    return ties.shortlist(np.fmin(metric.remoteness(distances), np.inf), k)


def keep_nearest(
    knn: Knn, d: Floats, query_name: Formula, sheet: Sheet
) -> tuple[Neighbours, Iterable[Text]]:
    """One query's neighbours, and any tie for the last place, to announce after their table."""
    k, metric = knn.k, knn.space.metric
    best = sheet.apply(nearest_rows, metric, d, k)
    rows = best.sure + best.tied if knn.keep_all else best.chosen
    one, many = ("similarity", "similarities") if metric.similarity else ("distance", "distances")
    extreme = f"{'largest' if metric.similarity else 'smallest'} {many if k > 1 else one}"

    def why() -> Text:
        words = "The # are those of #." if k > 1 else "The # is that of #."
        rivals = d[rows[:MOST_CITED]]
        found = Lazy(
            lambda n: say("# (#)", knn.name(rows[n]), result(d[rows[n]], rivals)), range(len(rows))
        )
        return say(words, extreme, listed(found, most=MOST_CITED))

    entry = Points(
        key="neighbours",
        answer=knn.answer("neighbours[]"),
        value=rows,
        rows=knn.rows,
        ask="the nearest neighbour" if k == 1 else f"the {k} nearest neighbours",
        predict="Which row is the nearest?" if k == 1 else f"Which {k} rows are the nearest?",
        rule=say("Take the # with the #.", f"{k} rows" if k > 1 else "row", extreme),
        why=why,
        allows=None if knn.keep_all else best.allows,
        options=None if knn.keep_all else best.options,
        possible=lambda chosen: bool(chosen) and not np.isnan(d[chosen]).any(),
    )
    near = Neighbours.of_one(sheet.record(entry), metric, d)
    if len(best.tied) == best.places:
        return near, ()
    return near, last_place_ties(
        knn, Neighbours.of_one(best.sure + best.tied, metric, d), [query_name]
    )


def last_place_ties(knn: Knn, found: Neighbours, query_names: Sequence[Formula]) -> Iterator[Text]:
    metric = knn.space.metric
    words = "# # have the similarity # to #" if metric.similarity else "# are # # from #"
    for query in found.contested(knn.k):
        _, rows, remoteness = found.of(query)
        _, tied, places = ties.shortlist(remoteness, knn.k)
        names, every = list(map(knn.name, rows[tied])), "both" if len(tied) == 2 else "all"
        # A similarity gets its own sign back.
        value = ties.unrounded(metric.remoteness(remoteness)[tied[0]])
        equally_near = say(words, listed(names), every, value, query_names[query])
        what = say("#, with # left", equally_near, counted(places, "place"))
        if knn.keep_all:
            yield say("Tie: #. They are all kept<< (`ties: keep-all`)>>.", what, role="tie")
            continue
        taken = "The earlier row, #, is taken" if places == 1 else "The earlier rows, #, are taken"
        choice = say(taken + "<< (`ties: keep-all` keeps #)>>", listed(names[:places]), every)
        yield ties.tie(what, choice, names[places:])


def distances_shown(
    view: View, knn: Knn, d: Quantity, near: Neighbours, first: bool
) -> Iterator[Block]:
    space, about = knn.space, feature_fields(knn.space)
    if space.scale != "none":
        about = [
            typed if at in space.metric.words else field(name, space.points[:, at], over="Scaled")
            for at, (name, typed) in enumerate(zip(space.data.features, about))
        ]
    about = about if len(about) <= MOST_FEATURES and space.metric.table is None else []
    if first:
        yield from about_words(space)
    yield from ranking(view, knn, d, near, about, few=2 if first else 0, rule=first)
    if space.metric.similarity and first:
        yield say("These are similarities, so the largest are the nearest.")


def ranking(
    view: View, knn: Knn, d: Quantity, near: Neighbours, about: list[Field], few: int, rule: bool
) -> Iterator[Block]:
    """A `few` distances worked, then each row's distance and rank. Equals share a rank."""
    candidates, metric = np.flatnonzero(~np.isnan(d.value)), knn.space.metric
    shown = candidates[view.sample(len(candidates), candidates.searchsorted(near.rows))].tolist()
    remoteness = metric.remoteness(d.value)

    def rank(row: int) -> Cell:
        nearer = ties.below(remoteness, remoteness[row]).sum()
        return Cell(1 + nearer, "pick" if row in near.rows else "")

    fields = [field("", knn.name), *about]
    fields.append(field(knn.space.data.target, lambda row: target_of(knn.space, row)))
    if metric.name in ONE_MINUS_SIMILARITY:
        fields.append(field("Similarity", lambda row: formula(ties.snap(1 - d.value[row], 1.0))))
    fields += d.fields(knn.measure.capitalize(), d.value[shown].tolist())
    fields.append(field("Rank", rank, reveals=True))
    if d.entry.why:
        yield view.worked(d.entry, shown, few, rule)
    yield table(view, len(candidates), *fields, shown=shown, posed=True)


_FARTHEST = Slip(
    "farthest for nearest",
    "That is what comes of choosing the farthest rows. Choose the nearest.",
    nearest_rows,
    lambda metric, distances, k: nearest_rows(metric, -distances, k),
    when=lambda knn: not knn.space.metric.similarity,
)
NEIGHBOUR_SLIPS = (
    _FARTHEST,
    _FARTHEST._replace(
        name="similarity for distance",
        sentence="That takes the smallest values. These are similarities: the largest are nearest.",
        when=under("matching", "similarity"),
    ),
    Slip(
        "words left out",
        "That uses the numbers alone. Each word that differs counts 1 as well.",
        differences,
        lambda metric, x, rows: np.where(np.isin(range(len(x)), metric.words), 0, x - rows),
        when=lambda knn: bool(knn.space.metric.words),
    ),
    Slip(
        "all tied neighbours kept",
        "Some courses keep every row that ties for the last place. Here exactly k are kept.",
        keys={"ties": "keep-all"},
        when=lambda knn: not knn.keep_all,
        convention=True,
    ),
)
