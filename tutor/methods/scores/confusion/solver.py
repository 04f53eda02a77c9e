"""From the two labels of each row to the matrix, and from the matrix to the scores."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from tutor.working.arrays import Floats, Ints
from tutor.working.sheet import Sheet

from . import entries, layout, scores
from .entries import Report
from .scores import Outcomes

if TYPE_CHECKING:
    from .problem import Confusion


def algorithm(problem: "Confusion") -> list[str]:
    if problem.positive is None:
        last = "Take each class in turn as positive for precision, recall and F1, then average."
    else:
        last = "Work out accuracy, precision, recall and F1 from TP, FN, FP and TN."
    return ["Count each pairing of actual class and predicted class.", last]


def solve(problem: "Confusion", sheet: Sheet) -> None:
    with sheet.step("Data"):
        sheet.show(layout.data, problem)
    if problem.labelled:
        _, actual, predicted = problem.labelled
        assess(problem.classes, problem.positive, actual, predicted, sheet, (1, 2))
    else:
        assert problem.counts is not None
        sheet.report("confusion", problem.counts.astype(int).tolist())
        score(Report(problem.classes, problem.positive, problem.counts), sheet, 2)


def assess(
    classes: Sequence[str],
    positive: int | None,
    actual: Ints,
    predicted: Ints,
    sheet: Sheet,
    lines: tuple[int, int],
) -> None:
    """The matrix, then the scores, at these two lines of the algorithm."""
    with sheet.step("The confusion matrix", line=lines[0]):
        report = Report(
            classes, positive, sheet.apply(scores.tabulate, actual, predicted, len(classes))
        )
        report = report._replace(counts=sheet.record(entries.matrix(report)))
        sheet.show(layout.matrix, report)
    score(report, sheet, lines[1])


def score(report: Report, sheet: Sheet, line: int) -> None:
    sheet.report("classes", list(report.classes))
    with sheet.step("Accuracy, precision, recall and F1", line=line):
        found = sheet.apply(scores.outcomes, report.counts)
        if report.positive is None:
            score_every_class(report, found, sheet)
        else:
            score_one_class(report, report.positive, found, sheet)
    sheet.conclude(layout.answer, report)


def score_one_class(report: Report, positive: int, every: Outcomes, sheet: Sheet) -> None:
    counts = (entries.outcome(report, n, count[positive]) for n, count in enumerate(every))
    found = Outcomes(*(np.array([sheet.record(entry)], dtype=float) for entry in counts))
    if len(report.classes) == 2:
        record_accuracy(report, np.hstack([found.tp, found.tn]), float(np.sum(found)), sheet)
    else:
        record_accuracy(report, report.counts.diagonal(), report.counts.sum(), sheet)

    def written(name: str, value: Floats, *parts: Floats) -> Floats:
        return np.array([sheet.record(entries.score(name, value[0], found, parts))])

    precision = written("precision", sheet.apply(scores.precision, found))
    recall = written("recall", sheet.apply(scores.recall, found))
    written("f1", sheet.apply(scores.f1, found, precision, recall), precision, recall)
    written("specificity", scores.specificity(found))
    sheet.show(layout.one_class, report, found)


def score_every_class(report: Report, found: Outcomes, sheet: Sheet) -> None:
    record_accuracy(report, report.counts.diagonal(), report.counts.sum(), sheet)

    def written(name: str, values: Floats, *parts: Floats) -> Floats:
        return sheet.record(entries.by_class(report, name, values, found, parts))

    precisions = written("precision", sheet.apply(scores.precision, found))
    recalls = written("recall", sheet.apply(scores.recall, found))
    f1s = written("f1", sheet.apply(scores.f1, found, precisions, recalls), precisions, recalls)
    for name, values in (("precision", precisions), ("recall", recalls), ("f1", f1s)):
        mean = sheet.apply(scores.macro_average, values, report.counts.sum(axis=1))
        sheet.record(entries.averaged(name, mean, values))
    sheet.show(layout.every_class, report, found, (precisions, recalls, f1s))


def record_accuracy(report: Report, right: Floats, total: float, sheet: Sheet) -> None:
    sheet.record(entries.accuracy(report, sheet.apply(scores.accuracy, right, total), right, total))
