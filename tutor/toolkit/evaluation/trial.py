"""Train on some rows, predict the others, and score the predictions."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import compress, islice
from typing import Any, ParamSpec, TypeAlias, TypeVar

import numpy as np

from tutor.toolkit.method import Slip
from tutor.toolkit.opening import calibrate, prepare, show_data
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space, class_name, rows_of
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block
from tutor.working.entries import Axis, Entry, Labels, Units
from tutor.working.expressions import Dim, Known, mean, total
from tutor.working.formula import MOST_TERMS, given, joined, result
from tutor.working.mistakes import Mistake, Statement
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import work
from tutor.working.sheet import Filed, Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from .confusion import SLIPS, Results, assess, error_rate, is_percentage_of, results_table
from .holdout import Holdout

P = ParamSpec("P")
T = TypeVar("T")
MOST_TIES = 50
# From a space that is ready to work in, to the class of each of its queries.
Classify: TypeAlias = Callable[[Space, Sheet], Ints]
# The mistakes in scoring, for a classifier whose problem has a `holdout`.
WHEN_TESTED = (
    *(slip._replace(when=lambda p: bool(p.holdout and not p.holdout.folds)) for slip in SLIPS),
    Slip(
        "tested on the training rows",
        "That is what comes of training on every row. Leave a row out before you predict it.",
        keys={"test": "training"},
        when=lambda p: bool(p.holdout and p.holdout.in_turn and not p.holdout.folds),
    ),
)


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


class Fold(RoughWork):
    """One fold's working. It is shown and marked on the sheet, but is no part of the answer."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self.skipping = sheet.skipping

    @contextmanager
    def step(self, *args: Any, **kwargs: Any) -> Iterator[None]:
        with self.sheet.step(*args, **kwargs), super().step(*args, **kwargs):
            yield

    def record(self, entry: Entry[T]) -> T:
        entry.answer = ""
        return self.sheet.record(entry) if entry.key else super().record(entry)

    def show(self, layout: Callable[..., Iterable[Block]], *args: Any, **kwargs: Any) -> None:
        self.sheet.show(layout, *args, **kwargs)

    def outcome(self, layout: Callable[..., Text], *args: Any, **kwargs: Any) -> None:
        self.sheet.outcome(layout, *args, **kwargs)

    def announce(self, ties: Iterable[Text]) -> None:
        self.sheet.announce(ties)

    def skips(self, number: int, size: int) -> bool:
        return self.sheet.skips(number, size)


def scoring_lines(holdout: Holdout | None) -> list[str]:
    if holdout and holdout.folds:
        return ["Do that for each fold, trained on the others. Take the mean of their accuracies."]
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
        in_turn = _each_fold if holdout.folds else _each_row
        score(holdout, space, in_turn(holdout, space, classify, sheet, line), sheet, line)
        if space.own_queries:
            classify(retrained(space, sheet), sheet)
        return
    found = classify(split(holdout, space, sheet), sheet)
    of_queries, predicted = np.split(found, [space.own_queries])
    sheet.report("predictions", plain_classes(space, of_queries))
    with sheet.step("The test rows' predictions", line=line):
        sheet.show(_results, holdout, space, predicted)
    score(holdout, space, predicted, sheet, line)


def split(holdout: Holdout, space: Space, sheet: Sheet) -> Space:
    """The training rows, calibrated, with the test rows after the queries."""
    if holdout.seen:
        space = calibrate(space, sheet)
        asked = np.vstack([space.asked, space.data.points])
        queries = np.vstack([space.queries, space.points])
        return space._replace(asked=asked, queries=queries, held_out=space.data.names)
    with sheet.step("Training rows and test rows"):
        trained = without(space, holdout.rows, space.own_queries)
        sheet.show(_split, holdout, trained)
    return calibrate(trained, sheet)


def without(space: Space, rows: Ints, queries: int = 0) -> Space:
    """With these rows held out. They become queries, after the first `queries` of its own."""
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


def turns(holdout: Holdout, space: Space, sheet: Sheet) -> Iterator[Space]:
    """For each row or fold, the others, calibrated without it."""
    for rows in holdout.turns:
        yield calibrate(without(space, rows), Sheet(sheet.carry))
        sheet.progress(rows[-1] + 1, len(space.data))


def retrained(space: Space, sheet: Sheet) -> Space:
    """Every row, for the queries, once each has had its turn."""
    with sheet.step("The query" if space.own_queries == 1 else "The queries"):
        sheet.show(lambda _: [say("With the test done, the classifier learns from all the rows.")])
    return calibrate(space, sheet)


def show_folds(holdout: Holdout, space: Space, sheet: Sheet) -> None:
    names = [space.data.take(rows).names for rows in holdout.turns]
    words = "The rows are cut, in order, into # folds. Each is predicted by a classifier that is "
    words += "trained on the others."
    fields = (
        field("Fold", lambda n: n + 1),
        field("Size", lambda n: len(names[n])),
        field("Test rows", lambda n: joined(", ", names[n])),
    )
    with sheet.step("The folds"):
        sheet.show(lambda view: [say(words, len(names)), table(view, len(names), *fields)])


def _each_fold(holdout: Holdout, space: Space, classify: Classify, sheet: Sheet, line: int) -> Ints:
    show_folds(holdout, space, sheet)
    found = []
    for n, rows in enumerate(holdout.turns, 1):
        rest = without(space, rows)
        title = say("Fold # · test on #", str(n), listed(rest.held_out, most=4))
        skip = n > 1 and sheet.skips(n, len(space.data))
        with sheet.step(title, f"fold {n}", line=line, skip=skip):
            fold = Fold(sheet)
            found.append(classify(calibrate(rest, fold), fold))
        sheet.progress(n, holdout.folds)
    with sheet.step("The test rows' predictions", line=line):
        entry = predicted_entry(holdout, space, np.concatenate(found))
        # Each fold has asked for its own.
        entry.marks = 0
        predicted = sheet.record(entry)
        sheet.show(_results, holdout, space, predicted)
    return predicted


def _each_row(holdout: Holdout, space: Space, classify: Classify, sheet: Sheet, line: int) -> Ints:
    with sheet.step("Leave each row out in turn", line=line):
        rough = RoughWork(sheet)
        predicted = np.concatenate([classify(fold, rough) for fold in turns(holdout, space, sheet)])
        tied = None
        if len(rough.rivals) == len(predicted):
            tied = np.array([np.isin(space.data.classes, names) for names in rough.rivals])
        predicted = sheet.record(predicted_entry(holdout, space, predicted, tied))
        sheet.show(_results, holdout, space, predicted)
        sheet.announce(rough.ties)
    return predicted


def predicted_entry(
    holdout: Holdout, space: Space, predicted: Ints, tied: Bools | None = None
) -> Labels:
    source = "the other folds alone" if holdout.folds else "the other rows alone"
    if holdout.seen:
        source = "all the rows, itself among them"
    return Labels(
        key="predicted",
        value=predicted,
        rows=Axis(space.data.take(holdout.rows).names),
        among=Axis(space.data.classes),
        tied=tied,
        marks=3,
        ask="the predicted class of each test row",
        rule=say("Classify the row as if it were a query, from #.", source),
    )


def score(holdout: Holdout, space: Space, predicted: Ints, sheet: Sheet, line: int) -> None:
    results = _compared(holdout, space, predicted)
    sheet.report("test", lambda: list(results.names))
    # With no query, the JSON answer's `predictions` are those of the test rows too.
    for key in ("predicted",) if space.own_queries else ("predicted", "predictions"):
        entry = predicted_entry(holdout, space, predicted)
        entry.key, entry.answer, entry.marks = "", key, 0
        sheet.record(entry)
    if holdout.folds:
        with sheet.step("The mean accuracy over the folds", line=line):
            _mean_accuracy(holdout, results, sheet)
        return
    assess(results, sheet, (line, line))
    if holdout.seen:
        words = "That is on the rows that it was trained on, so new rows may well do worse."
        sheet.conclude(lambda _: [say(words)])


def hits(holdout: Holdout, is_right: Bools, *dims: Dim) -> tuple[Known, Known]:
    """How many predictions are right in each fold, and how many it has. The folds come last."""
    parts = holdout.turns if holdout.folds else [holdout.rows]
    sizes = list(map(len, parts))
    # A list, since in an answer file `fold 1` is the name of a step.
    fold = Dim(Axis([f"fold {n + 1}" for n in range(len(parts))], listed=True))
    right = np.add.reduceat(is_right, np.cumsum([0, *sizes[:-1]]), axis=-1, dtype=np.intp)
    return Known('"right predictions"', right, *dims, fold), Known('"all predictions"', sizes, fold)


def _mean_accuracy(holdout: Holdout, results: Results, sheet: Sheet) -> None:
    right, size = hits(holdout, results.actual == results.predicted)
    (fold,) = size.dims
    each = work(
        sheet,
        '"accuracy"',
        right / size,
        key="fold accuracies",
        answer="fold_accuracies",
        ask="the accuracy on each fold",
        mistakes=[error_rate(right / size)],
        generic=False,
        units=Units(100),
        rivals=1,
        least=0,
        marks=2,
        few=MOST_TERMS,
    )
    words = "That scores all the rows together. Take the plain mean of the folds' accuracies."
    overall = mean(each, fold)
    found = work(
        sheet,
        '"mean accuracy"',
        overall,
        key="accuracy",
        answer="accuracy",
        ask="the mean accuracy over the folds",
        predict="What is the mean accuracy?",
        rule=say("Every fold counts alike in the mean, whatever its size."),
        mistakes=[Mistake("folds pooled", words, total(right, fold) / total(size, fold))],
        allows=lambda percent: is_percentage_of(float(overall.value), percent),
        rivals=1,
        least=0,
    )
    words = "The mean accuracy over the # folds is #."
    sheet.conclude(lambda _: [say(words, len(fold), result(float(found), [1]))])


def _compared(holdout: Holdout, space: Space, predicted: Ints) -> Results:
    test = space.data.take(holdout.rows)
    return Results(test.classes, holdout.positive, test.names, test.labels, predicted)


def class_question(space: Space) -> dict[str, Any]:
    """How a classifier asks for the classes, in an answer file and in a lesson."""
    one = len(space.queries) == 1
    asked = {"answer": "predictions", "ask": "the predicted class"}
    key, question = ("prediction", "Which class is predicted?") if one else ("predictions", "")
    return {**asked, "key": key, "predict": question}


def predictions(space: Space, chosen: Ints, even: Bools | None = None, **fields: Any) -> Labels:
    """The entry for the class of each query. Where two classes are `even`, either is right."""
    if even is not None:
        fields["tied"] = np.equal.outer(chosen, (0, 1)) | even[:, None]
    fields = {"among": Axis(space.data.classes), **class_question(space), **fields}
    return Labels(value=chosen, rows=space.query_rows, **fields)


def plain_classes(space: Space, labels: Ints) -> Any:
    """The classes as JSON has them."""
    return predictions(space, labels).plain()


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
    if holdout.seen:
        yield say("The test rows are the training rows themselves.")
    elif holdout.in_turn and not holdout.folds:
        words = "Each row is predicted by a classifier that is trained on the other #. "
        words += "<<To see that worked for one row, use `--set test=[#]`.>>"
        yield say(words, counted(len(predicted) - 1, "row"), results.names[0])
    yield from results_table(view, results)
