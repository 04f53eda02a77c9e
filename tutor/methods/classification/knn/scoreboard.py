"""What a trial of KNN writes on the sheet, and how that is shown."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tutor.problem.data import Data
from tutor.toolkit import distances as arithmetic
from tutor.toolkit.evaluation.holdout import Holdout
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Lines, Table
from tutor.working.entries import Axis, Label, Labels, Numbers
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, chain, math, result
from tutor.working.prose import Text, counted, listed, say
from tutor.working.ties import tie
from tutor.working.view import View

from .poll import Poll
from .problem import WEIGHTS
from .rules import Neighbours


class Trial(NamedTuple):
    poll: Poll
    ks: Sequence[int]
    test: Data

    @property
    def axis(self) -> Axis:
        return Axis([str(k) for k in self.ks])

    def told(self, tie: Text, k: int) -> Text:
        return say("# That is for $k = #$.", tie, k, role="tie") if len(self.ks) > 1 else tie


def title(holdout: Holdout) -> str:
    if holdout.in_turn:
        return "Leave each row out in turn, and measure to the others"
    return "Measure from each test row to the training rows"


def distances_entry(
    trial: Trial, spaces: Sequence[Space], holdout: Holdout, table: Floats
) -> Numbers:
    """`spaces` has one for each row that is left out in turn, or else one for all."""

    def why(test: int, row: int) -> Formula:
        space = spaces[test * holdout.in_turn]
        query = space.queries[0 if holdout.in_turn else test]
        point = space.points[row - (holdout.in_turn and row > test)]
        between = trial.test.names[test], trial.poll.name(row)
        return arithmetic.worked(space.metric, query, point, *between)

    return Numbers(
        key="test distances",
        value=table,
        axes=(Axis(trial.test.names), trial.poll.rows),
        mirrored=holdout.in_turn and not spaces[0].is_fitted,
        least=0,
        marks=2,
        ask=f"the {trial.poll.measure} between each test row and each training row",
        rule=arithmetic.rule(trial.poll.metric, len(trial.test.features)),
        why=why,
    )


def distances(
    view: View, trial: Trial, space: Space, holdout: Holdout, table: Floats
) -> Iterator[Block]:
    if holdout.in_turn and space.is_fitted:
        words = "The # is fitted afresh each time, without the row that is left out. To see that "
        words += "worked for one row, use one `k` and `--set test=[#]`."
        yield say(words, "covariance" if space.scale == "none" else "scaling", trial.test.names[0])
    yield view.worked("test distances", list(map(tuple, np.argwhere(~np.isnan(table)).tolist())))
    over = f"{trial.poll.measure.capitalize()} to"
    columns = [Column(name, over=over) for name in trial.poll.rows.names]
    rows = [
        [name, *("" if np.isnan(value) else result(value, row) for value in row)]
        for name, row in zip(trial.test.names, table)
    ]
    yield Table([Column("Test row"), *columns], rows, uniform=True)


def _voters(poll: Poll, rows: Ints, most: int) -> Text:
    return listed([poll.cited(row) for row in rows], most=most)


def for_k(trial: Trial, entry: Labels, k: int, first: Neighbours) -> Labels:
    """The entry of the test rows' predictions, as it is for one k."""
    poll, choices = trial.poll, entry.value

    def why(test: int) -> Text:
        voters = _voters(poll, first.of(test).rows[:k], 12)
        return say("The vote of # goes to #.", voters, poll.label(choices[test]))

    if len(trial.ks) > 1:
        entry.key, entry.ask = f"predicted with k = {k}", f"{entry.ask}, with k = {k}"
    entry.why, entry.marks = why, entry.marks / len(trial.ks)
    return entry


def predictions(view: View, trial: Trial, first: Neighbours, found: Ints) -> Iterator[Block]:
    poll, test = trial.poll, trial.test
    shown = [row for row in view.sample(len(test)) if row <= first.queries[-1]]
    weighted = f", each with the weight {WEIGHTS[poll.rule.power]}" if poll.rule.power else ""
    yield say(f"The first $k$ of each row's nearest neighbours vote{weighted}.")
    most = view.rows if view.fits(len(test)) else 5
    yield Lines([(say("#:", test.names[r]), _voters(poll, first.of(r).rows, most)) for r in shown])
    marks = [
        [
            test.names[row],
            poll.label(test.labels[row]),
            *(Cell(poll.label(n), "pick" if n == test.labels[row] else "") for n in found[:, row]),
        ]
        for row in shown
    ]
    columns = [Column(math("k = #", k), over="Predicted") for k in trial.ks]
    caption = say("The right predictions are marked.")
    columns = [Column("Test row"), Column("Actual"), *columns]
    yield Table(columns, marks, caption, lead=2, left_out=len(test) - len(shown))


def accuracies_entry(trial: Trial, right: Ints) -> Numbers:
    size = len(trial.test)
    return Numbers(
        key="accuracies",
        answer="accuracies",
        value=right / size,
        axes=(trial.axis,),
        least=0,
        ask="the accuracy for each k",
        rule=math('accuracy = {"right predictions"}/{"all predictions"}'),
        why=lambda n: chain(math("accuracy"), math("#/#", right[n], size), result(right[n] / size)),
    )


def best_entry(trial: Trial, values: Floats, leaders: list[int]) -> Label:
    best = leaders[0]
    return Label(
        key="k",
        answer="k",
        value=best,
        among=trial.axis,
        ask="the best k",
        predict="Which k does best?",
        rule=say("Choose the $k$ with the highest accuracy."),
        why=lambda: say("$k = #$ has the highest accuracy, #.", trial.ks[best], values[best]),
        options=lambda: leaders,
    )


def accuracies(view: View, trial: Trial, right: Ints, values: Floats, best: int) -> Iterator[Block]:
    rows = [
        [k, count, len(trial.test), Cell(result(value, values), "pick" if n == best else "")]
        for n, (k, count, value) in enumerate(zip(trial.ks, right, values))
    ]
    heads = [math("k"), "Right", "Out of", "Accuracy"]
    yield Table([Column(head) for head in heads], rows, posed=True)
    curve = np.column_stack([trial.ks, values])
    yield Plot("Accuracy by k", ["k", "accuracy"], [Path(curve), Dots(curve)], to_scale=False)
    yield say("The rest of the working uses $k = #$.", trial.ks[best])


def best_ties(trial: Trial, values: Floats, leaders: list[int]) -> Iterator[Text]:
    if len(leaders) > 1:
        ks = [math("k = #", trial.ks[n]) for n in leaders]
        what = say("# have the same accuracy, #", listed(ks), result(values[leaders[0]], [1.0]))
        yield tie(what, say("The smallest, #, is chosen", ks[0]), ks[1:])


def answer(view: View, trial: Trial, best: int) -> Iterator[Text]:
    tried = counted(len(trial.ks), "value")
    words = "Of the # tried, $k = #$ does best. Its accuracy is optimistic, since $k$ was chosen "
    yield say(words + "on these same rows. A fair score needs new rows.", tried, trial.ks[best])
