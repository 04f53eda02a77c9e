"""Scoring KNN on every row, or for several k. Neighbours are found once, for the largest."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from tutor.problem.data import Data
from tutor.problem.nodes import Lazy
from tutor.toolkit import distances as arithmetic
from tutor.toolkit.evaluation.holdout import Holdout
from tutor.toolkit.evaluation.trial import (
    RoughWork,
    hits,
    predicted_entry,
    retrained,
    score,
    show_folds,
    split,
    turns,
)
from tutor.toolkit.opening import show_data
from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Lines, Table
from tutor.working.entries import Axis, Label, Labels, Numbers
from tutor.working.expressions import Dim, mean
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, Word, given, math, result
from tutor.working.numbers import carried
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import work
from tutor.working.sheet import MOST_MARKED, Sheet
from tutor.working.ties import largest, shortlist, tie
from tutor.working.view import HAND_SIZE, View

from .neighbours import Neighbours, about_words, distances_entry, nearest_rows, to_rows
from .problem import Knn
from .search import SPARE, in_blocks
from .solver import predict
from .voting import decide_block, vote, weigh

# Of the ways to break one tie for the last place, this many are tried.
MOST_BRANCHES = 300


def validate(problem: Knn, holdout: Holdout, sheet: Sheet) -> None:
    space, ks = problem.space, problem.ks
    show_data(space, sheet)
    trained = space if holdout.in_turn else split(holdout, space, sheet)
    if holdout.folds:
        show_folds(holdout, space, sheet)
    predicted = _classify(problem, trained, holdout, sheet)
    is_right = predicted == space.data.labels[holdout.rows]
    best = _best_k(ks, holdout, is_right, sheet) if len(ks) > 1 else 0
    score(holdout, space, predicted[best], sheet, line=3)
    if own := space.own_queries:
        space = retrained(space, sheet) if holdout.in_turn else trained
        space = space._replace(asked=space.asked[:own], queries=space.queries[:own], held_out=())
        predict(problem._replace(space=space, k=ks[best]), sheet)


def _classify(problem: Knn, trained: Space, holdout: Holdout, sheet: Sheet) -> Ints:
    """The test rows' predictions, with a row for each k."""
    knn = problem._replace(space=trained, reported=False)
    test = problem.space.data.take(holdout.rows)
    title, rough = "Measure from each test row to the training rows", RoughWork(sheet)
    if holdout.in_turn and not holdout.folds:
        title = "Leave each row out in turn, and measure to the others"
    blocks = _candidates(knn, holdout, test, sheet)
    # The blocks are measured, and shown, in the step that uses them. A matrix needs no such step.
    if measures := knn.space.metric.table is None:
        with sheet.step(title, line=1):
            found, predicted = _predict(knn, test, blocks, rough)
    with sheet.step("Let each test row's neighbours vote", line=2):
        if not measures:
            found, predicted = _predict(knn, test, blocks, rough)
        has_branches = rough.ties and len(test) <= HAND_SIZE
        for n, k in enumerate(knn.ks):
            valid = _valid_classes(knn._replace(k=k), found, rough) if has_branches else None
            entry = predicted_entry(holdout, problem.space, predicted[n].copy(), valid)
            predicted[n] = sheet.record(_for_k(knn, k, found, entry))
        sheet.show(_predictions, knn, test, found, predicted)
        sheet.announce(rough.ties)
    return predicted


def _candidates(
    knn: Knn, holdout: Holdout, test: Data, sheet: Sheet
) -> Iterator[tuple[int, Neighbours]]:
    """The first test row of each block, and the training rows that may be among their nearest."""
    space = knn.space
    size = len(space.points) if holdout.seen else len(space.points) + len(space.held_out)
    if size <= HAND_SIZE:
        remoteness = space.metric.remoteness(_distances(knn, holdout, test, sheet))
        tests, rows = np.nonzero(~np.isnan(remoteness))
        yield 0, Neighbours.ranked(tests, rows, remoteness[tests, rows])
    elif not holdout.in_turn:
        yield from in_blocks(knn, space.queries[space.own_queries :], sheet)
    elif holdout.folds:
        for out, fold in zip(holdout.turns, turns(holdout, space, sheet)):
            kept = np.delete(holdout.rows, out)
            for start, near in in_blocks(knn.on(fold), fold.queries, RoughWork(sheet)):
                yield out[start], near._replace(rows=kept[near.rows])
    elif space.is_fitted:
        each = enumerate(turns(holdout, space, sheet))
        yield 0, Neighbours.joined((row, _left_out(knn.on(fold), row, sheet)) for row, fold in each)
    else:
        # One search serves every turn: each row finds one more neighbour, and then drops itself.
        for start, near in in_blocks(knn._replace(k=knn.k + 1), space.points, sheet):
            yield start, near.only(near.rows != start + near.queries)


def _left_out(knn: Knn, row: int, sheet: Sheet) -> Neighbours:
    """The candidates of one row, by their places in the whole table. `knn` has all the others."""
    space = knn.space
    d = carried(to_rows(space.metric, space.queries[0], space.points, sheet), sheet.carry)
    sure, tied, _ = nearest_rows(space.metric, d, knn.k)
    near = Neighbours.of_one(
        sure + (tied if knn.keep_all else tied[: knn.k + SPARE]), space.metric, d
    )
    return near._replace(rows=near.rows + (near.rows >= row))


def _distances(knn: Knn, holdout: Holdout, test: Data, sheet: Sheet) -> Floats:
    """From each test row to each training row. It has NaN for those that are left out with it."""
    space = knn.space
    # For each test row: the metric, its own point, and the points that it is measured to.
    if holdout.in_turn:
        trials = [
            (fold.metric, x, np.insert(fold.points, out[0], fold.queries, axis=0))
            for out, fold in zip(holdout.turns, turns(holdout, space, sheet))
            for x in fold.queries
        ]
    else:
        trials = [(space.metric, x, space.points) for x in space.queries[space.own_queries :]]
    values = np.vstack([to_rows(*trial, sheet) for trial in trials])
    if holdout.in_turn:
        for out in holdout.turns:
            values[np.ix_(out, out)] = np.nan

    def why(n: int, row: int) -> Formula:
        metric, x, rows = trials[n]
        return arithmetic.worked(metric, x, rows[row], test.names[n], knn.name(row))

    entry = distances_entry(
        knn,
        why,
        key="test distances",
        value=values,
        axes=(Axis(test.names), knn.rows),
        mirrored=holdout.seen or (holdout.in_turn and not space.is_fitted),
        ask=f"the {knn.measure} between each test row and each training row",
    )
    sheet.record(entry)
    sheet.show(_distance_table, knn, holdout, entry)
    return entry.value


def _distance_table(view: View, knn: Knn, holdout: Holdout, entry: Numbers) -> Iterator[Block]:
    space, names = knn.space, entry.axes[0].names
    if holdout.in_turn and space.is_fitted:
        first = ",".join(names[: holdout.most_out])
        words = "The # is fitted afresh each time, without what is left out.<< To see that worked "
        words += "for the first turn, use one `k` and `--set test=##`.>>"
        fitted = "covariance" if space.scale == "none" else "scaling"
        yield say(words, fitted, f"[{first}]", " --set folds=" if holdout.folds else "")
    yield from about_words(space)
    if entry.why:
        yield view.worked(entry, list(map(tuple, np.argwhere(~np.isnan(entry.value)).tolist())))

    def cell(value: float, row: Floats) -> Formula | str:
        if np.isnan(value):
            return ""
        return given(value) if entry.exact else result(value, row)

    columns = [Column(name, over=f"{knn.measure.capitalize()} to") for name in knn.rows.names]
    rows = [[name, *(cell(value, row) for value in row)] for name, row in zip(names, entry.value)]
    yield Table([Column("Test row"), *columns], rows, uniform=True)
    if holdout.folds:
        yield say("A row's own fold is left blank: it has no neighbours there.")


def _predict(
    knn: Knn, test: Data, blocks: Iterator[tuple[int, Neighbours]], rough: RoughWork
) -> tuple[Neighbours, Ints]:
    """The candidates of the first test rows, and a row of predictions for each k."""
    names = Lazy(lambda n: Word(test.names[n]), range(len(test)))
    first, predicted = [], np.empty((len(knn.ks), len(test)), dtype=np.intp)
    for start, found in blocks:
        for n, k in enumerate(knn.ks):
            told = len(rough.ties)
            _, winners = decide_block(knn._replace(k=k), found, names[start:], rough)
            predicted[n, start : start + len(winners)] = winners
            if len(knn.ks) > 1:
                words = "# That is for $k = #$."
                rough.ties[told:] = [say(words, text, k, role="tie") for text in rough.ties[told:]]
        if start < MOST_MARKED:
            first.append((start, found))
    return Neighbours.joined(first), predicted


def _valid_classes(knn: Knn, found: Neighbours, rough: RoughWork) -> Bools:
    """For each test row, the classes that win on some branch of its ties."""

    def leaders(near: Neighbours) -> Bools:
        return vote(knn, near, weigh(knn, near, rough), rough)[1]

    valid = leaders(found.nearest(knn.k, knn.keep_all))
    if knn.keep_all:
        return valid
    for query in found.contested(knn.k):
        # Each branch is voted on as if it were a query of its own.
        own = found.of(query)
        options = list(islice(shortlist(own.remoteness, knn.k).options(), MOST_BRANCHES))
        branches = np.repeat(np.arange(len(options)), knn.k)
        valid[query] |= leaders(own.only(np.ravel(options))._replace(queries=branches)).any(axis=0)
    return valid


def _for_k(knn: Knn, k: int, found: Neighbours, entry: Labels) -> Labels:
    """The entry with its reasons, and with its share of the marks among all the values of k."""
    winners = entry.value

    def why(n: int) -> Text:
        voters = found.of(n).nearest(k, knn.keep_all).rows
        return say("The vote of # goes to #.", knn.cited(voters), knn.label(winners[n]))

    if len(knn.ks) > 1:
        entry.key, entry.ask = f"predicted with k = {k}", f"{entry.ask}, with k = {k}"
    entry.why, entry.marks = why, entry.marks / len(knn.ks)
    return entry


def _predictions(
    view: View, knn: Knn, test: Data, found: Neighbours, predicted: Ints
) -> Iterator[Block]:
    near, most = found.nearest(knn.k, knn.keep_all), view.rows if view.fits(len(test)) else 5
    shown = [n for n in view.sample(len(test)) if n <= near.queries[-1]]
    if knn.holdout and knn.holdout.seen:
        yield say("The test rows are the training rows, so each is a neighbour of itself.")
    yield say(f"The first $k$ of each row's nearest neighbours vote{knn.weighting}.")
    yield Lines([(say("#:", test.names[n]), knn.cited(near.of(n).rows, most)) for n in shown])

    def cells(n: int) -> list[Cell]:
        return [Cell(knn.label(p), "pick" if p == test.labels[n] else "") for p in predicted[:, n]]

    columns = [Column(math("k = #", k), over="Predicted") for k in knn.ks]
    yield Table(
        [Column("Test row"), Column("Actual"), *columns],
        [[test.names[n], knn.label(test.labels[n]), *cells(n)] for n in shown],
        say("The right predictions are marked."),
        lead=2,
        left_out=len(test) - len(shown),
    )


def _best_k(ks: Sequence[int], holdout: Holdout, is_right: Bools, sheet: Sheet) -> int:
    k, names = Dim([str(k) for k in ks]), [math("k = #", k) for k in ks]
    right, size = hits(holdout, is_right, k)
    by_fold = ", fold by fold, and take the mean" if holdout.folds else ""
    with sheet.step("Accuracy for each k", line=3):
        accuracy = work(
            sheet,
            "accuracy",
            mean(right / size, size.dims[0]),
            name="accuracy",
            rule=say(f"Divide the right predictions by all of them{by_fold}."),
            stages=[0],
            key="accuracies",
            answer="accuracies",
            ask="the accuracy for each k",
            least=0,
            few=0,
        ).value
        first, *others = leaders = largest(accuracy)
        top = result(accuracy[first], [*accuracy, 1])
        entry = Label(
            key="k",
            answer="k",
            value=first,
            among=k.axis,
            ask="the best k",
            predict="Which k does best?",
            rule=say("Choose the $k$ with the highest accuracy."),
            why=lambda: say("# has the highest accuracy, #.", names[first], top),
            options=leaders.copy,
        )
        best = sheet.record(entry)
        sheet.show(_accuracies, ks, right.array, size.array, accuracy, best)
        if others:
            what = say("# have the same accuracy, #", listed([names[n] for n in leaders]), top)
            chosen = say("The smallest, #, is chosen", names[first])
            sheet.announce([tie(what, chosen, [names[n] for n in others])])
    words = "Of the # tried, # does best. Its accuracy is optimistic, since $k$ was chosen on "
    words += "these same rows. A fair score needs new rows."
    sheet.conclude(lambda _: [say(words, counted(len(ks), "value"), names[best])])
    return best


def _accuracies(
    view: View, ks: Sequence[int], right: Ints, sizes: Ints, accuracy: Floats, best: int
) -> Iterator[Block]:
    heads, counts = ["Right", "Out of", "Accuracy"], [[row[0], sizes[0]] for row in right]
    if len(sizes) > 1:
        shown = view.sample(len(sizes))
        heads = [*(f"Fold {n + 1}" for n in shown), "Mean accuracy"]
        counts = [[math("#/#", row[n], sizes[n]) for n in shown] for row in right]
    rows = [
        [k, *counts[n], Cell(result(accuracy[n], accuracy), "pick" if n == best else "")]
        for n, k in enumerate(ks)
    ]
    yield Table(list(map(Column, [math("k"), *heads])), rows, posed=True)
    curve = np.column_stack([ks, accuracy])
    yield Plot("Accuracy by k", ["k", "accuracy"], [Path(curve), Dots(curve)], to_scale=False)
    yield say("The rest of the working uses $k = #$.", ks[best])
