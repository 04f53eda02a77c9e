"""A confusion report, as it is shown."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from tutor.toolkit.space import class_word
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Lines, Table, lines
from tutor.working.formula import Chain, Formula, chain, math
from tutor.working.prose import Text, listed, say
from tutor.working.view import View

from .entries import NAMES, OUTCOMES, Report, share
from .scores import Outcomes

if TYPE_CHECKING:
    from .problem import Confusion

_SCORES = ("precision", "recall", "f1")
_UNDEFINED = {
    "precision": "Nothing was predicted to be #, so its precision is undefined.",
    "recall": "No row is actually #, so its recall is undefined.",
}


def data(view: View, problem: "Confusion") -> Iterator[Block]:
    if problem.labelled:
        rows, actual, predicted = problem.labelled
        yield results(view, rows.names, problem.classes, actual, predicted)
    else:
        assert problem.counts is not None
        yield from matrix(view, Report(problem.classes, problem.positive, problem.counts))


def results(
    view: View, names: Sequence[str], classes: Sequence[str], actual: Ints, predicted: Ints
) -> Table:
    """Each row's two labels."""
    wrong = actual != predicted
    shown = view.sample(len(actual), np.flatnonzero(wrong)[:4])
    rows = [
        [
            names[row],
            *(Cell(class_word(classes, side[row])) for side in (actual, predicted)),
            "wrong" if wrong[row] else "",
        ]
        for row in shown
    ]
    columns = [Column(), Column("Actual"), Column("Predicted"), Column(reveals=True)]
    return Table(columns, rows, left_out=len(actual) - len(shown))


def matrix(view: View, report: Report) -> Iterator[Block]:
    counts, shown = report.counts, view.sample(len(report.classes))
    columns = [Column(report.label(n).text, over="Predicted", tint=n) for n in shown]
    rows = [
        [
            report.label(a),
            *(Cell(counts[a, p], "box" if a == p else "") for p in shown),
            counts[a].sum(),
        ]
        for a in shown
    ]
    rows.append(["Total", *counts.sum(axis=0)[shown], counts.sum()])
    columns = [Column("Actual"), *columns, Column("Total")]
    yield Table(columns, rows, left_out=len(counts) - len(shown))
    yield say("The right predictions lie on the diagonal.")


def one_class(view: View, report: Report, found: Outcomes) -> Iterator[Block]:
    assert report.positive is not None
    positive = report.label(report.positive)
    others = ", and every other class is negative" if len(report.classes) > 2 else ""
    yield say("The positive class is ##; `positive_class` chooses it.", positive, others)
    yield Lines(
        [
            (math("# = #", short, count[0]), say("#:", name), report.meaning(n))
            for n, ((short, name, *_), count) in enumerate(zip(OUTCOMES, found))
        ]
    )
    yield lines(*(_in_full(view, key) for key in ("accuracy", *_SCORES, "specificity")))
    for name, words in _UNDEFINED.items():
        if np.isnan(view.latest[name].value):
            yield say(words, positive, role="note")


def _in_full(view: View, key: str) -> Formula:
    """The name, the rule, the numbers put in, and the value."""
    entry = view.latest[key]
    worked = entry.why() if entry.why else None
    assert isinstance(entry.rule, Chain) and isinstance(worked, Chain)
    return chain(*entry.rule.items, *worked.items[1:])


def every_class(
    view: View, report: Report, found: Outcomes, scores: Sequence[Floats]
) -> Iterator[Block]:
    shown = view.sample(len(report.classes))
    yield lines(_in_full(view, "accuracy"))
    yield say("Take each class in turn as the positive one (`positive_class` keeps to one).")
    for name in _SCORES:
        yield view.worked(f"{name} by class", shown, few=1)
    heads = ["Class", "TP", "FN", "FP", "Precision", "Recall", "F1"]
    rows = [
        [report.label(n), *(c[n] for c in found[:3]), *(share(s[n]) for s in scores)] for n in shown
    ]
    yield Table([Column(head) for head in heads], rows, left_out=len(report.classes) - len(shown))
    for words, values in zip(_UNDEFINED.values(), scores):
        if undefined := [report.label(n) for n in np.flatnonzero(np.isnan(values)).tolist()]:
            words += " It is left out of the average."
            yield say(words, listed(undefined, "or"), role="note")
    yield say("The macro averages are the plain means over the classes:")
    yield Lines([row for name in _SCORES for row in view.worked(name, [()], rule=False).rows])


def answer(view: View, report: Report) -> Iterator[Text]:
    counts = (f"{int(count):,}" for count in (report.counts.trace(), report.counts.sum()))
    yield say("The accuracy is #: # of # right.", share(view.latest["accuracy"].value), *counts)
    scores = listed([say("# #", NAMES[name], share(view.latest[name].value)) for name in _SCORES])
    if report.positive is None:
        yield say("Averaged over the classes: #.", scores)
    else:
        yield say("With # as positive: #.", report.label(report.positive), scores)
