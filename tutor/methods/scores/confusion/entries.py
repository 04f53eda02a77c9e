"""What a confusion report writes on the sheet."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from tutor.toolkit.space import class_word
from tutor.working.arrays import Floats
from tutor.working.entries import Axis, Number, Numbers, Reason
from tutor.working.formula import Formula, Word, chain, math, mean_of, result, total
from tutor.working.prose import Text, counted, say

from .scores import Outcomes

NAMES = {"precision": "precision", "recall": "recall", "f1": "F1", "specificity": "specificity"}
# With whether its rows are positive, and whether they were predicted to be.
OUTCOMES = (
    ("TP", "true positives", True, True),
    ("FN", "false negatives", True, False),
    ("FP", "false positives", False, True),
    ("TN", "true negatives", False, False),
)
_RULES = {
    "precision": "{TP}/{TP + FP}",
    "recall": "{TP}/{TP + FN}",
    "specificity": "{TN}/{TN + FP}",
    "f1": "{2·precision·recall}/{precision + recall}",
}


class Report(NamedTuple):
    """With no `positive` class, each takes its turn."""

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

    def meaning(self, outcome: int) -> Text:
        return say("actually #, predicted #", *map(self.side, OUTCOMES[outcome][2:]))


def share(value: float) -> Formula:
    """A score, with enough decimals that it is not taken for a perfect one."""
    return result(value, [1.0])


def matrix(report: Report) -> Numbers:
    def why(actual: int, predicted: int) -> Text:
        rows = counted(int(report.counts[actual, predicted]), "row")
        return say("Actually # and predicted #: #.", *map(report.label, (actual, predicted)), rows)

    classes = Axis(report.classes, listed=True)
    return Numbers(
        key="matrix",
        answer="confusion",
        value=report.counts,
        axes=(Axis(report.classes), classes),
        least=0,
        exact=True,
        # With two classes it only repeats TP, FN, FP and TN.
        marks=0 if len(report.classes) == 2 else 2,
        ask="the confusion matrix, with a row for each actual class",
        rule=say("Count the rows with each pairing of actual class and predicted class."),
        why=why,
    )


def outcome(report: Report, which: int, count: float) -> Number:
    assert report.positive is not None
    (short, name, *_), rows = OUTCOMES[which], report.meaning(which)
    return Number(
        key=short,
        value=float(count),
        least=0,
        exact=True,
        marks=0.5,
        ask=f"the number of {name}, taking {report.label(report.positive).text} as positive",
        rule=say("Count the rows that are #.", rows),
        why=lambda: say("The rows that are #: $# = #$.", rows, short, count),
    )


def accuracy(report: Report, value: float, right: Floats, rows: float) -> Number:
    two = len(report.classes) == 2
    rule = "{TP + TN}/{TP + FN + FP + TN}" if two else '{"right predictions"}/{"all predictions"}'
    name = math("accuracy")
    return Number(
        key="accuracy",
        answer="accuracy",
        value=value,
        least=0,
        ask="the accuracy",
        predict="What is the accuracy?",
        allows=partial(_is_percentage, value),
        rule=chain(name, math(rule)),
        why=lambda: chain(
            name, *(math("#/#", top, rows) for top in (total(right), right.sum())), share(value)
        ),
    )


def _is_percentage(value: float, given: float) -> bool:
    """Whether it is the score as a percentage, with the sign left off."""
    return given > 1 and abs(given - 100 * value) < 0.1


def score(name: str, value: float, found: Outcomes, parts: Sequence[Floats]) -> Number:
    def allows(given: float) -> bool:
        """Where the harmonic mean is 0/0, many books leave F1 undefined."""
        if np.isnan(given):
            return name == "f1" and not np.sum(parts) > 0
        return _is_percentage(value, given)

    return Number(
        key=name,
        answer=name,
        value=float(value),
        least=0,
        marks=float(name != "specificity"),
        ask=f"the {NAMES[name]}",
        rule=_rule(name),
        why=lambda: chain(Word(NAMES[name]), *_links(name, found, parts, 0), share(value)),
        allows=allows,
    )


def by_class(
    report: Report, name: str, values: Floats, found: Outcomes, parts: Sequence[Floats]
) -> Numbers:
    def why(n: int) -> Reason:
        title = math("#(#)", NAMES[name], report.label(n))
        return chain(title, *_links(name, found, parts, n), share(values[n]))

    return Numbers(
        key=f"{name} by class",
        value=values,
        axes=(Axis(report.classes),),
        least=0,
        ask=f"the {NAMES[name]} of each class",
        rule=_rule(name),
        why=why,
    )


def averaged(name: str, mean: float, values: Floats) -> Number:
    return Number(
        key=name,
        answer=name,
        value=mean,
        least=0,
        marks=0.5,
        ask=f"the macro average of the {NAMES[name]}",
        rule=say("The macro average is the plain mean over the classes."),
        why=lambda: chain(Word(NAMES[name]), mean_of(values[np.isfinite(values)]), share(mean)),
    )


def _rule(name: str) -> Formula:
    return chain(Word(NAMES[name]), math(_RULES[name]))


def _links(name: str, found: Outcomes, parts: Sequence[Floats], n: int) -> list[Formula]:
    tp, fn, fp, tn = (count[n] for count in found)
    if name != "f1":
        top, rest = {"precision": (tp, fp), "recall": (tp, fn), "specificity": (tn, fp)}[name]
        return [math("#/{# + #}", top, top, rest), math("#/#", top, top + rest)]
    precision, recall = (part[n] for part in parts)
    if precision + recall > 0:
        return [math("{2·#·#}/{# + #}", precision, recall, precision, recall)]
    return [math("{2·TP}/{2·TP + FP + FN}"), math("#/{# + # + #}", 2 * tp, 2 * tp, fp, fn)]
