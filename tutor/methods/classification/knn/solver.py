"""Measure from a query to every row, keep the k nearest, and let them vote or be averaged.

`decide` serves one query that is worked in full, and a block of thousands that are not.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.toolkit import distances as arithmetic
from tutor.toolkit.evaluation.holdout import Holdout
from tutor.toolkit.evaluation.trial import RoughWork, plain_classes, verdicts
from tutor.toolkit.method import Slip
from tutor.toolkit.metrics import ONE_MINUS_SIMILARITY, Metric, differences, measure
from tutor.toolkit.opening import feature_fields, target_of
from tutor.toolkit.partition import tied_rows
from tutor.toolkit.plots import by_class, plot, query_dots, ringed_as
from tutor.toolkit.queries import each_query
from tutor.toolkit.slips import under
from tutor.toolkit.space import Space, class_name
from tutor.working import ties
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell
from tutor.working.entries import Axis, Label, Numbers, Points, Units
from tutor.working.expressions import Dim, Expr, Known, TotalBy, mean, sqrt
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import MOST_TERMS, Formula, Word, formula, joined, math, result, total
from tutor.working.mistakes import Mistake
from tutor.working.numbers import ends_within
from tutor.working.prose import Text, counted, listed, phrase, say
from tutor.working.quantities import Quantity, recorded, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.view import View

from .search import Neighbours, Search, check_size

# The most that one block holds.
BLOCK_QUERIES, BLOCK_NEIGHBOURS, BLOCK_CELLS = 16_000, 100_000, 2_000_000
# With more features than this, a table of distances does not repeat the data.
MOST_FEATURES = 4
_UNWEIGHTED = "unweighted vote", "That gives each neighbour one vote. Add up their weights."


class Knn(NamedTuple):
    """The `k` nearest rows decide, each with the weight 1/d^`power`. `keep_all` adds their equals.

    `ks` has the values of k to compare, smallest first. `key` is what the outcome is called in an
    answer file, and `reported` whether it goes into the JSON answer.
    """

    space: Space
    k: int
    power: int = 0
    keep_all: bool = False
    ks: Sequence[int] = ()
    holdout: Holdout | None = None
    key: str = "prediction"
    reported: bool = True

    def on(self, space: Space) -> "Knn":
        return self._replace(space=space)

    @property
    def rows(self) -> Axis:
        """By name even in one dimension: two rows of the same value may differ in class."""
        return Axis(self.space.data.names, self.space.data.points)

    @property
    def measure(self) -> str:
        return "similarity" if self.space.metric.similarity else "distance"

    @property
    def weighting(self) -> str:
        """The end of a sentence, as a `say` template."""
        return ("", ", each with the weight $1/d$", ", each with the weight $1/{d^2}$")[self.power]

    def name(self, row: int) -> Word:
        return Word(self.space.data.names[row])

    def label(self, n: int) -> Word:
        return class_name(self.space, n)

    def cited(self, rows: Ints, most: int = MOST_TERMS) -> Text:
        """P2 (Medium) and P4 (Longer)"""
        each = [math("# (#)", self.name(row), target_of(self.space, row)) for row in rows]
        return listed(each, most=most)


def predict(knn: Knn, sheet: Sheet) -> Any:
    """Each query's class or value. The first are worked in full, and any others all at once."""
    space, count = knn.space, len(knn.space.queries)
    size = max(len(space.points), count)
    shown = next((n for n in range(1, count) if sheet.skips(n + 1, size)), count)
    neighbours, outcomes = [], []
    for query in range(shown):
        asker = _asker(space, query)
        with sheet.step(*_heading(space, query)) if count > 1 else nullcontext():
            with sheet.step(_measuring(knn, asker), line=1):
                d = measure_rows(knn, query, sheet)
                near, tied = keep_nearest(knn, d.value, asker, sheet)
                sheet.show(_distances, knn, d, near, first=query == 0)
                sheet.announce(tied)
                sheet.show(_neighbourhood, space, query, near)
            outcomes.append(decide(knn, near, [asker], sheet, d.value))
        neighbours.append([space.data.names[row] for row in near.rows.tolist()])
    predictions = np.concatenate(outcomes)
    if shown < count:
        with sheet.step("The other points, in the same way", "other points", line=2):
            rest, predicted = _the_others(knn._replace(reported=False), shown, sheet)
        neighbours, predictions = neighbours + rest, np.append(predictions, predicted)
        plain = plain_classes(space, predictions) if space.data.classes else predictions.tolist()
        sheet.report("predictions", plain)
    sheet.report("neighbours", neighbours[: space.own_queries or None])
    sheet.conclude(_answer, space, predictions)
    return predictions


def for_each_k(knn: Knn, sheet: Sheet) -> None:
    """The one query is measured once, and then decided for each k."""
    space, asker, found = knn.space, _asker(knn.space, 0), {}
    with sheet.step(_measuring(knn, asker), line=1):
        d = measure_rows(knn, 0, sheet)
        rows = nearest_rows(space.metric, d.value, knn.k).chosen
        sheet.show(_distances, knn, d, Neighbours.of_one(rows, space.metric, d.value), first=True)
    for k in knn.ks:
        with sheet.step(f"With k = {k}", f"k = {k}", line=1):
            near, tied = keep_nearest(knn._replace(k=k), d.value, asker, sheet)
            sheet.announce(tied)
            found[k] = decide(knn, near, [asker], sheet, d.value)
    words = "With $k = #$: #"
    sheet.conclude(lambda view: [say(words, k, *_answer(view, space, found[k])) for k in knn.ks])


def _the_others(knn: Knn, first: int, sheet: Sheet) -> tuple[list[list[str]], Any]:
    """The names of the neighbours, and the prediction, for each query from `first` on."""
    space, rough, count = knn.space, RoughWork(sheet), 0
    askers = Lazy(lambda n: _asker(space, n), range(first, len(space.queries)))
    names, neighbours, outcomes = np.array(list(space.data.names), dtype=object), [], []
    for start, found in in_blocks(knn, space.queries[first:], sheet):
        near, decided = decide_block(knn, found, askers[start:], rough)
        check_size(count := count + len(near.rows))
        outcomes.append(decided)
        flat = names[near.rows].tolist()
        neighbours += [flat[a:b] for a, b in pairwise([*near.starts().tolist(), len(flat)])]
    predicted, spelled = np.concatenate(outcomes), knn.label if space.data.classes else float
    fields = (
        field("", askers),
        field("Neighbours", lambda n: joined(", ", neighbours[n], most=5)),
        field("Prediction", lambda n: spelled(predicted[n])),
    )
    sheet.show(lambda view: [table(view, len(predicted), *fields)])
    sheet.announce(rough.ties)
    return neighbours, predicted


def in_blocks(knn: Knn, queries: Floats, sheet: Sheet) -> Iterator[tuple[int, Neighbours]]:
    """The first query of each block, and the k nearest rows to each in it, with some tied ones."""
    space = knn.space
    search = Search(space.metric, space.points, knn.k, knn.keep_all, sheet.carry)
    width = max(len(space.data.classes), len(space.data.features))
    size = max(1, min(BLOCK_QUERIES, BLOCK_NEIGHBOURS // knn.k, BLOCK_CELLS // width))
    for start in range(0, len(queries), size):
        yield start, search(queries[start : start + size])
        sheet.progress(min(start + size, len(queries)), len(queries))


def decide_block(
    knn: Knn, found: Neighbours, askers: Sequence[Formula], rough: RoughWork
) -> tuple[Neighbours, Any]:
    near = found.nearest(knn.k, knn.keep_all)
    rough.announce(_last_place_ties(knn, found, askers))
    return near, decide(knn, near, askers, rough)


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
    knn: Knn, d: Floats, asker: Formula, sheet: Sheet
) -> tuple[Neighbours, Iterable[Text]]:
    """One query's neighbours, and any tie for the last place, to announce after their table."""
    k, metric = knn.k, knn.space.metric
    best = sheet.apply(nearest_rows, metric, d, k)
    rows = best.sure + best.tied if knn.keep_all else best.chosen
    extreme = "largest similarities" if metric.similarity else "smallest distances"

    def why() -> Text:
        found = [say("# (#)", knn.name(row), result(d[row], d[rows[:50]])) for row in rows[:50]]
        return say("The # are those of #.", extreme, listed(found, most=50))

    entry = Points(
        key="neighbours",
        answer="neighbours[]" * knn.reported,
        value=rows,
        rows=knn.rows,
        ask="the nearest neighbour" if k == 1 else f"the {k} nearest neighbours",
        predict="Which row is the nearest?" if k == 1 else f"Which {k} rows are the nearest?",
        rule=say("Take the # rows with the #.", str(k), extreme),
        why=why,
        allows=None if knn.keep_all else best.allows,
        options=None if knn.keep_all else best.options,
        possible=lambda chosen: bool(chosen) and not np.isnan(d[chosen]).any(),
    )
    near = Neighbours.of_one(sheet.record(entry), metric, d)
    if len(best.tied) == best.places:
        return near, ()
    return near, _last_place_ties(knn, Neighbours.of_one(best.sure + best.tied, metric, d), [asker])


def _last_place_ties(knn: Knn, found: Neighbours, askers: Sequence[Formula]) -> Iterator[Text]:
    metric = knn.space.metric
    words = "# # have the similarity # to #" if metric.similarity else "# are # # from #"
    for query in found.contested(knn.k):
        _, rows, remoteness = found.of(query)
        _, tied, places = ties.shortlist(remoteness, knn.k)
        names, every = list(map(knn.name, rows[tied])), "both" if len(tied) == 2 else "all"
        distance = ties.unrounded(metric.remoteness(remoteness)[tied[0]])
        level = say(words, listed(names), every, distance, askers[query])
        what = say("#, with # left", level, counted(places, "place"))
        if knn.keep_all:
            yield say("Tie: #. They are all kept<< (`ties: keep-all`)>>.", what, role="tie")
            continue
        taken = "The earlier row, #, is taken" if places == 1 else "The earlier rows, #, are taken"
        choice = say(taken + "<< (`ties: keep-all` keeps #)>>", listed(names[:places]), every)
        yield ties.tie(what, choice, names[places:])


def decide(
    knn: Knn, near: Neighbours, askers: Sequence[Formula], sheet: Sheet, d: Floats | None = None
) -> Any:
    """Each query's class or value. A query that is worked in full has `d`, for every row."""
    classes, count = knn.space.data.classes, len(near.rows)
    title = f"{'weighted ' * bool(knn.power)}{'vote among' if classes else 'mean of'} the {count:,}"
    title = title if count > 1 else f"take the {'class' if classes else 'value'} of the"
    with sheet.step(f"{title.capitalize()} nearest", line=2):
        w = weigh(knn, near, sheet, d)
        if not classes:
            return average(knn, near, w, sheet)
        winners, tied = vote(knn, near, w, sheet)
        sheet.announce(_vote_ties(knn, near, askers, tied, winners))
        return winners


def weigh(knn: Knn, near: Neighbours, sheet: Sheet, every: Floats | None = None) -> Known:
    """Only the neighbours' weights are asked for, but a student may work out `every` row's."""
    neighbour = Dim([""] * len(near.rows))
    if not knn.power:
        return Known("w", np.ones(len(neighbour)), neighbour)
    if every is None:
        distances, row, at = near.remoteness, neighbour, np.arange(len(neighbour))
    else:
        distances, row, at = every, Dim(knn.rows._replace(secret=True)), near.rows
    d = Known("d", distances, row, shown=lambda cell: _as_root(distances[cell[row]]))
    divisor, other = (d, d**2) if knn.power == 1 else (d**2, d)
    right, wrong = ("1/d", "1/d²") if knn.power == 1 else ("1/d²", "1/d")
    confused = f"That is what the weights {wrong} give. This problem asks for {right}."
    upturned = "That gives the farther rows more weight. Divide 1 by it, so that the nearer count "
    mistakes = [
        # Where no weights are written, the likeliest mistake is tried first.
        *[Mistake(*_UNWEIGHTED, d**0)] * (every is None),
        Mistake(f"{wrong} for {right}", confused, 1 / other),
        Mistake("weight not inverted", upturned + "more.", divisor),
    ]
    w = work(
        sheet,
        "w",
        inverse := 1 / divisor,
        key="weights",
        ask="the weight of each neighbour",
        mistakes=mistakes,
        generic=False,
        asked=np.bincount(at, minlength=len(row)) > 0,
        units=Units(1 / inverse.value[at].sum()),
        possible=lambda weights: bool(weights[at].any()),
        moot=every is not None and not near.remoteness.all(),
        least=0,
        few=0,
    )
    sheet.show(_weights, knn, near, w)
    # Rows at distance 0, whose weight is infinite, decide alone and count alike.
    infinite = np.isinf(w.value[at])
    alone = np.bincount(near.queries, infinite)[near.queries] > 0
    return Known("w", np.where(alone, infinite, w.value[at]), neighbour)


def _as_root(distance: float) -> Formula:
    """√45 in place of 6.71, so that no rounding creeps in."""
    is_root = ends_within(distance, 4) is None and ends_within(distance**2, 4) is not None
    return math("(√#)", distance**2) if is_root else formula(distance)


def vote(knn: Knn, near: Neighbours, w: Known, sheet: Sheet) -> tuple[Ints, Bools]:
    """Each query's class, and all that have the most votes."""
    data, query = knn.space.data, near.query_dim()
    labels, kind = data.labels[near.rows], Dim(data.classes)
    ballots = Known("", near.queries * len(kind) + labels, *w.dims)
    weighted, one_each = bool(knn.power), TotalBy(Known("", 1), ballots, query, kind)
    votes = work(
        sheet,
        "votes",
        TotalBy(w, ballots, query, kind) if weighted else one_each,
        name=lambda n: math("votes(#)", knn.label(n)),
        ask="the total weight of each class" if weighted else "the votes for each class",
        rule=say("Add up the weights of each class's neighbours.")
        if weighted
        else say("Each neighbour gives one vote to its own class."),
        mistakes=[Mistake(*_UNWEIGHTED, one_each)] * weighted,
        units=Units(1 / w.value.sum()) if weighted else None,
        exact=not weighted,
        least=0,
        marks=1 if weighted else 0.5,
        few=0,
    ).value
    winners, tied = sheet.apply(elect, votes, near, labels)
    if query.implied:
        winners = np.array([sheet.record(_winner(knn, votes[0], tied[0], int(winners[0])))])
        sheet.show(_votes, knn, near, w.value, votes[0], winners[0])
    return winners, tied


def elect(votes: Floats, near: Neighbours, labels: Ints) -> tuple[Ints, Bools]:
    """Of the classes that have the most votes, the nearest row's wins."""
    tied = ties.row_minima(-votes)
    leading = np.flatnonzero(tied[near.queries, labels])
    firsts = leading[np.diff(near.queries[leading], prepend=-1) > 0]
    winners = ties.earliest(tied)
    winners[near.queries[firsts]] = labels[firsts]
    return winners, tied


def _winner(knn: Knn, votes: Floats, tied: Bools, choice: int) -> Label:
    most = "the largest total weight" if knn.power else "the most votes"
    return Label(
        key=knn.key,
        answer="predictions[]" * knn.reported,
        value=choice,
        among=Axis(knn.space.data.classes),
        ask="the class that wins",
        predict="Which class wins?",
        rule=say("The class with # wins.", most),
        why=lambda: say("# has #, #.", knn.label(choice), most, result(votes[choice], votes)),
        options=lambda: dict.fromkeys([choice, *np.flatnonzero(tied).tolist()]),
        marks=2,
    )


def _vote_ties(
    knn: Knn, near: Neighbours, askers: Sequence[Formula], tied: Bools, winners: Ints
) -> Iterator[Text]:
    labels = knn.space.data.labels
    for query in tied_rows(tied):
        own, winner, classes = near.of(query), winners[query], np.flatnonzero(tied[query]).tolist()
        what = say("# share the vote on #", listed(list(map(knn.label, classes))), askers[query])
        _, rows, remoteness = own.only(tied[query, labels[own.rows]])
        alone = (labels[rows[ties.equal(remoteness, remoteness[0])]] == winner).all()
        reason = "nearest of their" if alone else "earliest of their nearest"
        words = f"It goes to #, whose # is the {reason} neighbours"
        others = [knn.label(n) for n in classes if n != winner]
        yield ties.tie(what, say(words, knn.label(winner), knn.name(rows[0])), others)


def average(knn: Knn, near: Neighbours, w: Known, sheet: Sheet) -> Floats:
    (neighbour,), query = w.dims, near.query_dim()
    y = Known("y", knn.space.data.values[near.rows], neighbour)

    def add(terms: Expr) -> Expr:
        return TotalBy(terms, Known("", near.queries, neighbour), query)

    def mistakes() -> Iterator[Mistake]:
        k = add(Known("", 1))
        if knn.power:
            words = "That is the plain mean of the neighbours' values. Multiply each by its weight."
            yield Mistake("unweighted mean", words, add(y) / k)
            words = "That is the weighted sum. Divide it by the sum of the weights."
            yield Mistake("not divided by the weights' sum", words, add(w * y))
            words = "That divides the weighted sum by k. Divide it by the sum of the weights."
            yield Mistake("divided by k", words, add(w * y) / k)
        else:
            words = "That is the sum of the neighbours' values. Divide it by their number."
            yield Mistake("sum not divided", words, add(y))
        if knn.power == 2:
            words = "That is the mean under the weights 1/d. Use 1/d² both above and below"
            yield Mistake("1/d for 1/d²", f"{words} the line.", add(sqrt(w) * y) / add(sqrt(w)))
        words = "That is the value of the single nearest row. Average over all k neighbours."
        yield Mistake("nearest neighbour alone", words, Known("", y.array[near.starts()], query))

    # Each weight is then 1 or 0.
    plain = query.implied and not (knn.power and near.remoteness.all())
    wording: dict[str, Any] = {"rule": say("Take the mean of the values.")} if plain else {}
    estimate = work(
        sheet,
        knn.key,
        mean(y, neighbour, where=w) if plain else add(w * y) / add(w),
        dims=(query,),
        key=knn.key,
        answer="predictions[]" * knn.reported,
        ask=f"the estimate of {knn.space.data.target}",
        predict="What value do the neighbours give?",
        mistakes=mistakes,
        generic=False,
        stages=(0, -1),
        marks=2,
        few=0,
        **wording,
    )
    if not knn.power and len(neighbour) <= MOST_TERMS:
        verb = "is" if len(neighbour) == 1 else "are"
        sheet.show(lambda _: [say("The nearest # #.", verb, knn.cited(near.rows))])
    sheet.show(estimate.lines, rule=not plain)
    return estimate.value


def _asker(space: Space, query: int) -> Formula:
    """The query in a few characters: its coordinates where those are short."""
    is_short = len(space.data.features) <= 3 and not space.data.categories
    if query >= space.own_queries or is_short or space.metric.table is not None:
        return space.query(query)
    return Word("the query" if space.own_queries == 1 else f"query {query + 1}")


def _heading(space: Space, query: int) -> tuple[Text, str]:
    """The title and the key of one query's step among several."""
    name, place = space.query_name(query), _asker(space, query)
    if query >= space.own_queries:
        return say("Test row #", place), f"test {name}"
    is_named = isinstance(place, Word) and space.metric.table is None
    title = phrase(name) if is_named else say("# · #", name, place)
    return title, f"query {query + 1}"


def _measuring(knn: Knn, asker: Formula) -> Text:
    start = "Similarity of" if knn.space.metric.similarity else "Distance from"
    return say(f"{start} # to every row", asker)


def _distances(view: View, knn: Knn, d: Quantity, near: Neighbours, first: bool) -> Iterator[Block]:
    space, about = knn.space, feature_fields(knn.space)
    if space.scale != "none":
        about = [
            typed if at in space.metric.words else field(name, space.points[:, at], over="Scaled")
            for at, (name, typed) in enumerate(zip(space.data.features, about))
        ]
    about = about if len(about) <= MOST_FEATURES and space.metric.table is None else []
    yield from about_words(space) if first else ()
    yield from ranking(view, knn, d, near, about, few=2 * first, rule=first)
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


def _neighbourhood(view: View, space: Space, query: int, near: Neighbours) -> Iterator[Plot]:
    if view.plots and not space.data.categories:
        point = space.queries[query : query + 1]
        layers: list[Dots | Path] = [
            Path(np.vstack([point, space.points[row]])[:, :2], "dashed", None, "to a neighbour")
            for row in near.rows[: view.rows]
        ]
        layers += ringed_as("neighbour", by_class(space, near.rows.tolist())) + query_dots(point)
        yield plot(space, "The query and its neighbours", layers)


def _weights(view: View, knn: Knn, near: Neighbours, w: Quantity) -> Iterator[Block]:
    if alone := [knn.name(row) for row in near.rows[near.remoteness == 0]]:
        counts = "counts" if len(alone) == 1 else "count, with 1 each"
        yield say("At distance 0 the weight would be infinite, so only # #.", listed(alone), counts)
        return
    yield view.worked(w.entry, near.rows[view.sample(len(near.rows))].tolist(), few=5)
    yield table(
        view,
        len(near.rows),
        field("Neighbour", lambda n: knn.name(near.rows[n])),
        field(knn.space.data.target, lambda n: target_of(knn.space, near.rows[n])),
        field("Distance", lambda n: result(near.remoteness[n], near.remoteness[: view.rows])),
        field("Weight", w.value[near.rows]),
    )


def _votes(
    view: View, knn: Knn, near: Neighbours, weights: Floats, votes: Floats, winner: int
) -> Iterator[Block]:
    labels = knn.space.data.labels[near.rows]
    voted = list(dict.fromkeys(labels.tolist()))
    classes = dict.fromkeys([*voted, *range(len(votes))] if len(votes) <= 6 else voted)
    shown = [n for place, n in enumerate(classes) if place < view.rows or n == winner]
    own = {n: (labels == n) & (weights > 0) for n in shown}

    def names(n: int) -> Any:
        return joined(", ", list(map(knn.name, near.rows[own[n]])), most=9) if own[n].any() else ""

    def count(n: int) -> Cell:
        return Cell(result(votes[n], votes[shown]), "pick" if n == winner else "")

    fields = [field(knn.space.data.target, knn.label), field("Neighbours", names)]
    if knn.power and len(voted) < len(labels) and near.remoteness.all():
        fields.append(field("Weights", lambda n: total(weights[own[n]]) if own[n].any() else ""))
    fields.append(field("Total" if knn.power else "Votes", count, reveals=True))
    yield table(view, len(classes), *fields, shown=shown, posed=True)


def _answer(view: View, space: Space, found: Any) -> Iterator[Text]:
    def sentence(n: int) -> Text:
        return say("The predicted # at # is #.", space.data.target, space.query(n), found[n])

    return verdicts(view, space, found) if space.data.classes else each_query(view, space, sentence)


def _nearest_alone(votes: Floats, near: Neighbours, labels: Ints) -> tuple[Ints, Bools]:
    winners = labels[near.starts()]
    return winners, winners[:, None] == np.arange(votes.shape[1])


NEAREST_ALONE = Slip(
    "nearest neighbour alone",
    "That is the class of the single nearest row. All k neighbours vote.",
    elect,
    _nearest_alone,
    when=lambda knn: knn.k > 1,
)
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
