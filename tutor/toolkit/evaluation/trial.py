"""Train on some rows, predict the others, and score the predictions."""

from collections.abc import Callable, Iterable, Iterator
from itertools import compress, islice
from typing import Any, ParamSpec, TypeAlias, TypeVar

import numpy as np

from tutor.toolkit.opening import calibrate, prepare, show_data
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space, class_name, rows_of
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block
from tutor.working.entries import Axis, Labels
from tutor.working.formula import given
from tutor.working.mistakes import Statement
from tutor.working.prose import Text, counted, listed, say
from tutor.working.sheet import Filed, Sheet
from tutor.working.view import View

from .confusion import SLIPS, Results, assess, results_table
from .holdout import Holdout

P = ParamSpec("P")
T = TypeVar("T")
MOST_TIES = 50
# From a space that is ready to work in, to the class of each of its queries.
Classify: TypeAlias = Callable[[Space, Sheet], Ints]
# The mistakes in scoring, for a classifier whose problem has a `holdout`.
WHEN_TESTED = tuple(slip._replace(when=lambda problem: bool(problem.holdout)) for slip in SLIPS)


class RoughWork(Sheet):
    """Rough work beside a sheet: nothing is shown or marked, but ties are kept."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet.carry)
        self.sheet = sheet
        self.ties: list[Text] = []
        # For each run, the classes that are as right as the one predicted.
        self.rivals: list[list[str]] = []

    def hand_back(self, filed: Filed) -> Any:
        entry = filed.entry
        if entry.answer == "predictions" and isinstance(entry, Labels) and entry.tied is not None:
            self.rivals.append(list(compress(entry.among.names, entry.tied[0])))
        return entry.value

    def apply(self, rule: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return self.sheet.apply(rule, *args, **kwargs)

    def evaluate(self, statement: Statement) -> Floats:
        return self.sheet.evaluate(statement)

    def announce(self, ties: Iterable[Text]) -> None:
        self.ties += islice(ties, max(0, MOST_TIES - len(self.ties)))


def scoring_lines(holdout: Holdout | None) -> list[str]:
    return ["Compare the test rows' predictions with their classes."] if holdout else []


def evaluate(
    holdout: Holdout | None,
    space: Space,
    classify: Classify,
    sheet: Sheet,
    line: int,
    essential_plot: bool = False,
) -> None:
    """Show the data and classify the queries and any test rows, which are scored at `line`."""
    if holdout is None:
        classify(prepare(space, sheet, essential_plot), sheet)
        return
    show_data(space, sheet, essential_plot)
    if holdout.in_turn:
        score(holdout, space, _each_in_turn(holdout, space, classify, sheet, line), sheet, line)
        if space.own_queries:
            classify(calibrate(space, sheet), sheet)
        return
    predicted = classify(split(holdout, space, sheet), sheet)
    sheet.report("predictions", plain_classes(space, predicted[: space.own_queries]))
    with sheet.step("The test rows' predictions", line=line):
        sheet.show(_results, holdout, space, predicted[space.own_queries :])
    score(holdout, space, predicted[space.own_queries :], sheet, line)


def split(holdout: Holdout, space: Space, sheet: Sheet) -> Space:
    """The training rows, calibrated, with the test rows after the queries."""
    with sheet.step("Training rows and test rows"):
        trained = without(space, holdout.rows, space.own_queries)
        sheet.show(_split, holdout, trained)
    return calibrate(trained, sheet)


def without(space: Space, rows: Ints, queries: int = 0) -> Space:
    kept = np.ones(len(space.data), dtype=bool)
    kept[rows] = False
    training, test = space.data.take(kept), space.data.take(rows)
    asked = np.vstack([space.asked[:queries], test.points])
    return space._replace(
        data=training,
        points=training.points,
        rows=rows_of(training),
        asked=asked,
        queries=asked,
        held_out=test.names,
    )


def folds(space: Space, sheet: Sheet) -> Iterator[Space]:
    """For each row, the others, calibrated without it."""
    for row in range(len(space.data)):
        yield calibrate(without(space, np.array([row])), Sheet(sheet.carry))
        sheet.progress(row + 1, len(space.data))


def _each_in_turn(
    holdout: Holdout, space: Space, classify: Classify, sheet: Sheet, line: int
) -> Ints:
    with sheet.step("Leave each row out in turn", line=line):
        rough = RoughWork(sheet)
        predicted = np.concatenate([classify(fold, rough) for fold in folds(space, sheet)])
        tied = np.array([np.isin(space.data.classes, names) for names in rough.rivals])
        known = len(tied) == len(predicted)
        predicted = sheet.record(
            predicted_entry(holdout, space, predicted, tied if known else None)
        )
        sheet.show(_results, holdout, space, predicted)
        sheet.announce(rough.ties)
    return predicted


def predicted_entry(
    holdout: Holdout, space: Space, predicted: Ints, tied: Bools | None = None
) -> Labels:
    return Labels(
        key="predicted",
        value=predicted,
        rows=Axis(space.data.take(holdout.rows).names),
        among=Axis(space.data.classes),
        tied=tied,
        marks=3,
        ask="the predicted class of each test row",
        rule=say("Classify the row as if it were a query, from the other rows alone."),
    )


def score(holdout: Holdout, space: Space, predicted: Ints, sheet: Sheet, line: int) -> None:
    results = _compared(holdout, space, predicted)
    sheet.report("test", list(results.names))
    for key in ("predicted",) if space.own_queries else ("predicted", "predictions"):
        entry = predicted_entry(holdout, space, predicted)
        entry.key, entry.answer, entry.marks = "", key, 0
        sheet.record(entry)
    assess(results, sheet, (line, line))


def _compared(holdout: Holdout, space: Space, predicted: Ints) -> Results:
    test = space.data.take(holdout.rows)
    return Results(test.classes, holdout.positive, test.names, test.labels, predicted)


def plain_classes(space: Space, labels: Ints) -> Any:
    """The classes as JSON has them."""
    return Labels(value=labels, rows=space.query_rows, among=Axis(space.data.classes)).plain()


def verdicts(view: View, space: Space, predicted: Ints) -> Iterator[Text]:
    """The answer for the problem's own queries."""

    def sentence(row: int) -> Text:
        name = class_name(space, predicted[row])
        return say("# belongs to class #.", space.query(row), name)

    yield from each_query(view, space, sentence)


def _split(view: View, holdout: Holdout, trained: Space) -> Iterator[Block]:
    count, rest = len(trained.held_out), counted(len(trained.data), "row")
    if holdout.share is not None:
        words = "A share of #, rounded up to #, is drawn at random<< (`seed: #`)>>."
        yield say(words, given(holdout.share), counted(count, "row"), str(holdout.seed))
    yield say("Held out for the test: #.", listed(trained.held_out, most=view.rows))
    yield say("The other # are all that the classifier learns from.", rest)


def _results(view: View, holdout: Holdout, space: Space, predicted: Ints) -> Iterator[Block]:
    results = _compared(holdout, space, predicted)
    if holdout.in_turn:
        words = "Each row is predicted by a classifier that is trained on the other #. "
        words += "<<To see that worked for one row, use `--set test=[#]`.>>"
        yield say(words, counted(len(predicted) - 1, "row"), results.names[0])
    yield from results_table(view, results)
