"""Scoring predictions against classes: the confusion matrix, and the scores that are read from it.

TP, FN, FP and TN are true and false positives and negatives: those of the positive class, or those
of each class in turn.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit.method import Slip
from tutor.toolkit.space import class_word
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Column, Lines, Table, lines
from tutor.working.entries import Axis, Number, Numbers
from tutor.working.expressions import Called, Dim, Expr, Known, Otherwise, larger, mean, total
from tutor.working.formula import Word, math, result
from tutor.working.mistakes import Mistake, Mistakes, Statement
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, recorded, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from .cross_table import cross_count, with_totals

# Each with its name, whether its rows are positive, and whether they were predicted to be.
OUTCOMES = {
    "TP": ("true positive", True, True),
    "FN": ("false negative", True, False),
    "FP": ("false positive", False, True),
    "TN": ("true negative", False, False),
}
_AVERAGED = ("precision", "recall", "F1")
_UNDEFINED = (
    "Nothing was predicted to be #, so its precision is undefined.",
    "No row is actually #, so its recall is undefined.",
)


class Results(NamedTuple):
    """Each row's name, and its two places among the `classes`."""

    classes: Sequence[str]
    positive: int | None
    names: Sequence[str]
    actual: Ints
    predicted: Ints


class Matrix(NamedTuple):
    """A row for each actual class. With no `positive` class, each takes its turn."""

    classes: Sequence[str]
    positive: int | None
    counts: Floats

    def label(self, n: int) -> Word:
        return class_word(self.classes, n)

    def side(self, positive: bool) -> Text:
        """The positive class, or the negative one."""
        assert self.positive is not None
        if positive or len(self.classes) == 2:
            return say("#", self.label(self.positive if positive else 1 - self.positive))
        return say("not #", self.label(self.positive))

    def meaning(self, outcome: str) -> Text:
        return say("actually #, predicted #", *map(self.side, OUTCOMES[outcome][1:]))


def assess(results: Results, sheet: Sheet, lines: tuple[int, int]) -> None:
    """The matrix, then the scores, at these two lines of the algorithm."""
    classes, positive, _, actual, predicted = results
    with sheet.step("The confusion matrix", line=lines[0]):
        counts = sheet.apply(cross_count, actual, predicted, len(classes), len(classes))
        counts = sheet.record(_matrix_entry(Matrix(classes, positive, counts)))
        matrix = Matrix(classes, positive, counts)
        sheet.show(matrix_table, matrix)
    score(matrix, sheet, lines[1])


def score(matrix: Matrix, sheet: Sheet, line: int) -> None:
    sheet.report("classes", list(matrix.classes))
    with sheet.step("Accuracy, precision, recall and F1", line=line):
        counts = sheet.apply(outcomes, matrix.counts)
        if matrix.positive is None:
            scores = each_class(matrix, counts, sheet)
        else:
            scores = one_class(matrix, matrix.positive, counts, sheet)
    sheet.conclude(_answer, matrix, scores)


def outcomes(counts: Floats) -> Floats:
    """Rows of TP, FN, FP and TN, with a column for each class taken as the positive one."""
    tp = counts.diagonal()
    fn, fp = counts.sum(axis=1) - tp, counts.sum(axis=0) - tp
    return np.array([tp, fn, fp, counts.sum() - tp - fn - fp])


def one_class(matrix: Matrix, positive: int, counts: Floats, sheet: Sheet) -> list[Quantity]:
    found = [
        recorded(sheet, key, _outcome_entry(matrix, positive, key, count))
        for key, count in zip(OUTCOMES, counts[:, positive].tolist())
    ]
    tp, fn, fp, tn = found
    if len(matrix.classes) == 2:
        rows = Called("", tp + fn + fp + tn, stage=1)
        scores = [accuracy(tp + tn, rows, tp, sheet)]
    else:
        scores = [diagonal_accuracy(matrix, sheet)]
    scores += precision_recall_f1(found, sheet)
    specificity = _scored(sheet, "specificity", tn / (tn + fp), marks=0)
    sheet.show(_one_class_shown, matrix, positive, found, [*scores, specificity])
    return scores


def each_class(matrix: Matrix, counts: Floats, sheet: Sheet) -> list[Quantity]:
    label = Dim(matrix.classes)
    found = [Known(key, row, label) for key, row in zip(OUTCOMES, counts)]
    overall, by_class = diagonal_accuracy(matrix, sheet), precision_recall_f1(found, sheet)
    sizes = Known("n", matrix.counts.sum(axis=1), label)
    scores = [overall, *(macro_average(*each, sizes, sheet) for each in zip(_AVERAGED, by_class))]
    sheet.show(_each_class_shown, matrix, found, by_class, scores)
    return scores


def diagonal_accuracy(matrix: Matrix, sheet: Sheet) -> Quantity:
    label = Dim(matrix.classes)
    diagonal = Known("", matrix.counts.diagonal(), label)
    right = Called('"right predictions"', total(diagonal, label))
    rows = Known('"all predictions"', matrix.counts.sum())
    return accuracy(right, rows, Known("", matrix.counts[0, 0]), sheet)


def accuracy(right: Expr, rows: Expr, right_in_one_class: Expr, sheet: Sheet) -> Quantity:
    one = "That counts the right predictions of one class only. Add up the whole diagonal."
    mistakes = [
        error_rate(right / rows),
        Mistake("true negatives left out", one, right_in_one_class / rows),
    ]
    return _scored(sheet, "accuracy", right / rows, mistakes, predict="What is the accuracy?")


def error_rate(share_right: Expr) -> Mistake:
    words = "That is the share of wrong predictions. Accuracy is the share of right ones."
    return Mistake("error rate for accuracy", words, 1 - share_right)


def is_percentage_of(share: float, written: float) -> bool:
    return written > 1 and abs(written - 100 * share) < 0.1


def precision_recall_f1(found: Sequence[Known], sheet: Sheet) -> list[Quantity]:
    tp, fn, fp, tn = found

    def mistakes(error: Known, other: Known, exchanged: str) -> Iterator[Mistake]:
        zero = "scikit-learn reports 0 here, with a warning. On paper, 0/0 has no value."
        rows = f"That divides TP by the number of all the rows. Divide it by TP + {error.symbol}."
        yield Mistake("0 for undefined", zero, tp / larger(tp + error, 1))
        yield Mistake("precision and recall exchanged", exchanged, tp / (tp + other))
        yield Mistake("divided by all the rows", rows, tp / (tp + fn + fp + tn))

    words = "That is the recall. Precision divides by the rows predicted positive, TP + FP."
    precision = _scored(sheet, "precision", tp / (tp + fp), partial(mistakes, fp, fn, words))
    words = "That is the precision. Recall divides by the rows that are positive, TP + FN."
    recall = _scored(sheet, "recall", tp / (tp + fn), partial(mistakes, fn, fp, words))

    harmonic = 2 * precision * recall / (precision + recall)
    # Where the harmonic mean is 0/0, the form in counts may still have a value.
    has_mean = Known("", precision.array + recall.array > 0, *tp.dims)
    f1 = Otherwise(has_mean, harmonic, 2 * tp / (2 * tp + fp + fn))
    plain = "That is the plain mean of precision and recall. F1 is their harmonic mean."
    half = "That is half of F1: the 2 in the numerator is missing."
    wrong = [
        Mistake("plain mean for F1", plain, (precision + recall) / 2),
        Mistake("F1 not doubled", half, f1 / 2),
    ]
    return [precision, recall, _scored(sheet, "F1", f1, wrong, stages=[0])]


def macro_average(name: str, scores: Quantity, sizes: Known, sheet: Sheet) -> Quantity:
    """Every class counts alike, whatever its size. An undefined score is left out."""
    (label,) = scores.dims
    defined = Known("", np.isfinite(scores.array), label)
    words = "That weighs each class by its size. The macro average is the plain mean."
    weighted = total(scores * sizes, label, defined) / total(sizes, label)
    return work(
        sheet,
        "macro average",
        mean(scores, label, defined),
        name=scores.symbol,
        key=name.lower(),
        answer=name.lower(),
        ask=f"the macro average of the {name}",
        rule=say("The macro average is the plain mean over the classes."),
        mistakes=[Mistake("weighted for macro average", words, weighted)],
        generic=False,
        shared=True,
        rivals=1,
        least=0,
        marks=0.5,
        few=0,
    )


def _scored(sheet: Sheet, title: str, expr: Expr, wrong: Mistakes = (), **entry: Any) -> Quantity:
    """`work`, for a score. It gets the decimals not to be taken for a perfect one."""
    key = title.lower()
    # Found first, since a mistaken value too may be given as a percentage.
    value = sheet.evaluate(Statement(title, expr, expr.dims, wrong, generic=False))

    def allows(given: float) -> bool:
        """A percentage with no sign; or, as many books have it, no F1 where its mean is 0/0."""
        if np.isnan(given):
            return isinstance(expr, Otherwise) and not expr.where.value
        return is_percentage_of(float(value), given)

    if expr.dims:
        names = expr.dims[0].axis.names
        entry |= {"key": f"{key} by class", "ask": f"the {title} of each class"}
        entry["name"] = lambda n: math("#(#)", title, class_word(names, n))
    else:
        entry |= {"key": key, "answer": key, "ask": f"the {title}", "allows": allows}
    entry |= {"value": value, "generic": False, "least": 0, "rivals": 1, "few": 0}
    return work(sheet, f'"{title}"', expr, **entry)


def _matrix_entry(matrix: Matrix) -> Numbers:
    def why(actual: int, predicted: int) -> Text:
        rows = counted(int(matrix.counts[actual, predicted]), "row")
        return say("Actually # and predicted #: #.", *map(matrix.label, (actual, predicted)), rows)

    return Numbers(
        key="matrix",
        answer="confusion",
        value=matrix.counts,
        axes=(Axis(matrix.classes), Axis(matrix.classes, listed=True)),
        least=0,
        exact=True,
        # With two classes it only repeats TP, FN, FP and TN.
        marks=0 if len(matrix.classes) == 2 else 2,
        ask="the confusion matrix, with a row for each actual class",
        rule=say("Count the rows with each pairing of actual class and predicted class."),
        why=why,
    )


def _outcome_entry(matrix: Matrix, positive: int, key: str, count: float) -> Number:
    rows = matrix.meaning(key)
    return Number(
        key=key,
        value=count,
        least=0,
        exact=True,
        marks=0.5,
        ask=f"the number of {OUTCOMES[key][0]}s, taking {matrix.label(positive).text} as positive",
        rule=say("Count the rows that are #.", rows),
        why=lambda: say("The rows that are #: $# = #$.", rows, key, count),
    )


def results_table(view: View, results: Results) -> Iterator[Table]:
    wrong = results.actual != results.predicted
    yield table(
        view,
        len(wrong),
        field("", results.names),
        field("Actual", lambda row: class_word(results.classes, results.actual[row])),
        field("Predicted", lambda row: class_word(results.classes, results.predicted[row])),
        field("", lambda row: "wrong" if wrong[row] else "", reveals=True),
        decisive=np.flatnonzero(wrong)[:4],
    )


def matrix_table(view: View, matrix: Matrix) -> Iterator[Block]:
    shown = view.sample(len(matrix.classes))
    heads = [Column(matrix.label(n).text, over="Predicted", tint=n) for n in shown]
    yield with_totals(view, matrix.counts, "Actual", matrix.label, heads, box_diagonal=True)
    yield say("The right predictions lie on the diagonal.")


def _one_class_shown(
    view: View, matrix: Matrix, positive: int, found: list[Quantity], scores: list[Quantity]
) -> Iterator[Block]:
    others = ", and every other class is negative" if len(matrix.classes) > 2 else ""
    label = matrix.label(positive)
    yield say("The positive class is ##<<; `positive_class` chooses it>>.", label, others)
    yield Lines(
        [
            (math("# = #", key, float(count)), say("#s:", name), matrix.meaning(key))
            for (key, (name, *_)), count in zip(OUTCOMES.items(), found)
        ]
    )
    yield lines(*(score.in_full() for score in scores if not score.entry.idle))
    for words, score in zip(_UNDEFINED, scores[1:]):
        if np.isnan(score.value) and not score.entry.idle:
            yield say(words, label, role="note")


def _each_class_shown(
    view: View, matrix: Matrix, found: list[Known], by_class: list[Quantity], scores: list[Quantity]
) -> Iterator[Block]:
    yield lines(scores[0].in_full())
    yield say("Take each class in turn as the positive one<< (`positive_class` keeps to one)>>.")
    for score in by_class:
        yield view.worked(score.entry, view.sample(len(matrix.classes)), few=1)
    fields = [field("Class", matrix.label), *(field(n.symbol, n.value) for n in found[:3])]
    for name, score in zip(_AVERAGED, by_class):
        fields.append(field(name.title(), [result(value, [1]) for value in score.value]))
    yield table(view, len(matrix.classes), *fields)
    for words, score in zip(_UNDEFINED, by_class):
        if undefined := [matrix.label(n) for n in np.flatnonzero(np.isnan(score.value)).tolist()]:
            words += " It is left out of the average."
            yield say(words, listed(undefined, "or"), role="note")
    yield say("The macro averages are the plain means over the classes:")
    yield lines(*(average.why() for average in scores[1:] if not average.entry.idle))


def _answer(view: View, matrix: Matrix, scores: list[Quantity]) -> Iterator[Text]:
    overall, *others = (result(float(score), [1]) for score in scores)
    counts = (f"{int(count):,}" for count in (matrix.counts.trace(), matrix.counts.sum()))
    yield say("The accuracy is #: # of # right.", overall, *counts)
    named = listed([say("# #", name, value) for name, value in zip(_AVERAGED, others)])
    if matrix.positive is None:
        yield say("Averaged over the classes: #.", named)
    else:
        yield say("With # as positive: #.", matrix.label(matrix.positive), named)


# The mistakes in counting. Those in a score stand beside its formula.
SLIPS = (
    Slip(
        "matrix transposed",
        "That has the predicted classes as rows, as some books do. Here the rows are the actual "
        "classes.",
        cross_count,
        lambda *arguments: cross_count(*arguments).T,
    ),
    Slip(
        "FP and FN exchanged",
        "That exchanges the two errors. A false positive was predicted positive, but is not.",
        outcomes,
        lambda counts: outcomes(counts.T),
    ),
)
