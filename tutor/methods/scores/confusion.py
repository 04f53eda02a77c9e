"""The confusion matrix and its scores, from the two labels of each row or from the counts."""

from random import Random
from typing import Any

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, choice, labels, raw, whole
from tutor.problem.scalars import fold
from tutor.toolkit.evaluation import confusion
from tutor.toolkit.evaluation.confusion import Matrix, Results
from tutor.toolkit.evaluation.holdout import MOST_CLASSES, POSITIVE_CLASS, read_positive
from tutor.toolkit.evaluation.labellings import LABELLING_KEYS, PREDICTED, read_labellings
from tutor.toolkit.keys import one_of
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.partition import coded
from tutor.working.arrays import Floats
from tutor.working.sheet import Sheet

COUNTS = Key(
    "counts",
    raw(),
    "The matrix itself. Unless its headings say otherwise, each row is an actual class.",
    aliases=("matrix",),
)
ROWS = Key(
    "rows",
    choice("actual", "predicted"),
    "Which classes the rows of `counts` stand for. Default: as its headings say, or else actual.",
)
CLASSES = Key("classes", labels(), "The classes of `counts`, in order. Default: A, B, ...")
OUTCOMES = tuple(
    Key(key.lower(), whole(least=0), f"The number of {name}s.", aliases=(name, f"{name}s"))
    for key, (name, *_) in confusion.OUTCOMES.items()
)
_STORIES = (
    ("A filter sorted # messages", "spam", "ham"),
    ("A test was given to # patients", "ill", "well"),
    ("A camera inspected # parts", "faulty", "sound"),
    ("A bank's model judged # payments", "fraud", "honest"),
)
_THREE_CLASSES = (("cat", "dog", "fox"), ("red", "amber", "green"), ("low", "mid", "high"))
_SCORES = "the accuracy, precision, recall and F1"


def read(given: Given) -> Results | Matrix:
    ways = (LABELLING_KEYS, (COUNTS, ROWS, CLASSES), OUTCOMES)
    typed = ([key for key in keys if key in given] for keys in ways)
    way = one_of(given, [keys[0] for keys in typed if keys], "give the results")
    if way is None or way in LABELLING_KEYS:
        return _labelled(given)
    classes, counts = _outcomes(given) if way in OUTCOMES else _counts(given)
    if not counts.any():
        raise given.refusal(way, "every count is 0.", "Give at least one result.")
    return Matrix(classes, read_positive(given, classes), counts)


def _labelled(given: Given) -> Results:
    rows = read_labellings(given)
    classes, codes = coded(given, PREDICTED, [*rows.actual, *rows.predicted])
    if len(classes) > MOST_CLASSES:
        cause = f"there are {len(classes):,} different labels, and the limit is {MOST_CLASSES}."
        raise given.refusal(PREDICTED, cause, "Give classes, not scores or measurements.")
    actual, predicted = map(set, codes.reshape(2, -1).tolist())
    # With two classes, every prediction may simply be wrong.
    if not actual & predicted and (len(classes) > 2 or len(codes) == 2):
        fix = "Spell each class one way in both, with a comma after each label."
        raise given.refusal(PREDICTED, "`actual` and `predicted` have no label in common.", fix)
    return Results(classes, read_positive(given, classes), rows.names, *codes.reshape(2, -1))


def _outcomes(given: Given) -> tuple[list[str], Floats]:
    counts = np.array([given.need(key) for key in OUTCOMES], dtype=float).reshape(2, 2)
    positive = given.get(POSITIVE_CLASS)
    classes = [positive, f"not {positive}"] if positive else ["positive", "negative"]
    return classes, counts


def _counts(given: Given) -> tuple[list[str], Floats]:
    from tutor.problem.tables.contingency import read_counts

    named, counts = read_counts(given.grid(COUNTS), given.get(ROWS))
    if len(counts) > MOST_CLASSES:
        cause = f"there are {len(counts):,} classes, and the limit is {MOST_CLASSES}."
        raise given.refusal(COUNTS, cause, "Join some of them.")
    if not ((counts >= 0) & (counts % 1 == 0)).all():
        raise given.refusal(COUNTS, "a count must be a whole number, 0 or more.", "Correct it.")
    letters = [chr(ord("A") + n) if n < 26 else f"C{n + 1}" for n in range(len(counts))]
    classes = given.get(CLASSES, named or letters)
    if named and set(map(fold, classes)) == set(map(fold, named)):
        return named, counts
    if not len(classes) == len(set(classes)) == len(counts):
        cause = f"`counts` has {len(counts)} classes, so `classes` needs as many different names."
        raise given.refusal(CLASSES, cause, "Name each once, in the order of the rows.")
    return classes, counts


def algorithm(problem: Results | Matrix) -> list[str]:
    if problem.positive is None:
        last = "Take each class in turn as positive for precision, recall and F1, then average."
    else:
        last = "Work out accuracy, precision, recall and F1 from TP, FN, FP and TN."
    return ["Count each pairing of actual class and predicted class.", last]


def solve(problem: Results | Matrix, sheet: Sheet) -> None:
    if isinstance(problem, Results):
        with sheet.step("Data"):
            sheet.show(confusion.results_table, problem)
        confusion.assess(problem, sheet, lines=(1, 2))
    else:
        with sheet.step("Data"):
            sheet.show(confusion.matrix_table, problem)
        sheet.report("confusion", problem.counts.astype(int).tolist())
        confusion.score(problem, sheet, line=2)


def draft(chance: Random, level: str) -> dict[str, Any]:
    if level == "hard":
        return _three_classes(chance)
    story, positive, negative = chance.choice(_STORIES)
    (fn, fp), tp = chance.sample(range(1, 6), 2), chance.randint(2, 8)
    counts = (tp, fn, fp, chance.randint(2, 7))
    if level == "easy":
        (fn, fp), tp = chance.sample(range(2, 21), 2), chance.randrange(10, 50, 2)
        counts = (tp, fn, fp, 100 - tp - fn - fp)
        results: dict[str, Any] = dict(zip(("tp", "fn", "fp", "tn"), counts))
        task = "It gave {} true positives, {} false negatives, {} false positives and {} true "
        task = task.format(*counts) + f"negatives. Find {_SCORES}."
    else:
        pairs = [(a, p) for a in (positive, negative) for p in (positive, negative)]
        rows = [pair for pair, count in zip(pairs, counts) for _ in range(count)]
        chance.shuffle(rows)
        results = {"actual": [a for a, _ in rows], "predicted": [p for _, p in rows]}
        task = f"Taking {positive} as positive, count TP, FN, FP and TN, and find {_SCORES}."
    return {
        "title": "Scoring a classifier",
        "question": f"{story.replace('#', str(sum(counts)))}. {task}",
        "ask": ["accuracy", "precision", "recall", "f1"],
        **results,
        "positive_class": positive,
    }


def _three_classes(chance: Random) -> dict[str, Any]:
    counts = [[chance.randint(0, 3) for _ in range(3)] for _ in range(3)]
    for n, row in enumerate(counts):
        row[n] += chance.choice((10, 12, 15, 20)) - sum(row)
    return {
        "title": "Scoring three classes",
        "question": "This confusion matrix has a row for each actual class. Find the accuracy, "
        "then each class's precision, recall and F1, and the macro average of each.",
        "classes": list(chance.choice(_THREE_CLASSES)),
        "counts": counts,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return bool(answer["precision"] != answer["recall"] and answer["accuracy"] > 0.5)


METHOD = Method(
    title="The confusion matrix",
    keys=(*LABELLING_KEYS, POSITIVE_CLASS, COUNTS, ROWS, CLASSES, *OUTCOMES),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=confusion.SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    shown=(COUNTS, ROWS, CLASSES, *OUTCOMES),
    starter="""\
method: confusion
actual:    [spam, spam, spam, ham, ham,  ham,  ham, ham]
predicted: [spam, spam, ham,  ham, spam, spam, ham, ham]
positive_class: spam  # the class that is being looked for
# In place of the two lists, you can give the counts: tp, fn, fp and tn.
""",
)
