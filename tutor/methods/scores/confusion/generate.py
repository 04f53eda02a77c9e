"""Fresh confusion problems."""

from random import Random
from typing import Any

_TWO = (
    ("A filter sorted # messages", "spam", "ham"),
    ("A test was given to # patients", "ill", "well"),
    ("A camera inspected # parts", "faulty", "sound"),
    ("A bank's model judged # payments", "fraud", "honest"),
)
_THREE = (("cat", "dog", "fox"), ("red", "amber", "green"), ("low", "mid", "high"))
_SCORES = "the accuracy, precision, recall and F1"


def draft(chance: Random, level: str) -> dict[str, Any]:
    if level == "hard":
        return _three_classes(chance)
    story, positive, negative = chance.choice(_TWO)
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
        "classes": list(chance.choice(_THREE)),
        "counts": counts,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return bool(answer["precision"] != answer["recall"] and answer["accuracy"] > 0.5)
