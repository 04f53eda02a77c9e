"""The ROC curve of a classifier's scores, and the area under it."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.data import Data, numbered
from tutor.problem.given import Given
from tutor.problem.keys import DATA, FEATURES, ROWS, TABLE_KEYS, TARGET, Key, labels, numbers, raw
from tutor.problem.limits import MOST_ROWS
from tutor.problem.nodes import Lazy, Node, spelled
from tutor.problem.refusal import listed as in_words
from tutor.problem.refusal import quoted
from tutor.problem.scalars import fold
from tutor.problem.tables.grid import Grid
from tutor.toolkit.evaluation.holdout import POSITIVE_CLASS, read_positive
from tutor.toolkit.evaluation.labellings import labels_in
from tutor.toolkit.keys import with_keys
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.partition import coded, left_out
from tutor.toolkit.plots import MOST_DOTS
from tutor.toolkit.space import class_word
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.entries import Axis
from tutor.working.expressions import Dim, Known, total
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, given, joined, math, result
from tutor.working.linear import in_fractions
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import below
from tutor.working.view import View

ACTUAL = Key(
    "actual",
    raw(),
    "The true classes: a label for each row, or a column of `data`.",
    aliases=("true", "truth", "y_true", "labels", "label", "class"),
    role="column",
)
SCORES = Key(
    "scores",
    raw(),
    "Higher for the positive class: a number for each row, or a column of `data`.",
    aliases=("score", "probabilities", "probability", "y_score"),
    role="column",
)
_TABLE_KEYS = [key for key in TABLE_KEYS if key not in (TARGET, FEATURES)]
MOST_LISTED = 15


class Problem(NamedTuple):
    names: Sequence[str]
    classes: list[str]
    positive: int
    actual: Ints
    scores: Floats

    def word(self, row: int) -> Formula:
        return class_word(self.classes, self.actual[row])


def read(keys: Given) -> Problem:
    if DATA in keys:
        names, actual, scores = _from_table(keys)
    else:
        actual = labels().read(keys.need(ACTUAL), ACTUAL.name)
        scores = np.array(numbers().read(keys.need(SCORES), SCORES.name))
        names = numbered("P", len(actual))
    if len(actual) != len(scores):
        cause = f"`actual` has {counted(len(actual), 'label')}, but `scores` {len(scores):,}."
        raise keys.refusal(SCORES, cause, "Give both for every row.")
    if len(actual) > MOST_ROWS:
        cause = f"there are {len(actual):,} rows, and the limit is {MOST_ROWS:,}."
        raise keys.refusal(ACTUAL, cause, "Use a sample of them.")
    place = DATA if DATA in keys else ACTUAL
    classes, codes = coded(keys, place, actual)
    if "?" in classes:
        raise keys.refusal(place, "a class is missing.", "Fill it in, or leave that row out.")
    if len(classes) < 2:
        raise keys.refusal(place, "every row has the same class.", "A ROC curve needs both.")
    if (positive := read_positive(keys, classes)) is None:
        cause = f"there are {len(classes):,} classes: {in_words(classes)}."
        raise keys.refusal(place, cause, "Name one as `positive_class`; the rest are negative.")
    return Problem(names, classes, positive, codes, scores)


def _from_table(keys: Given) -> tuple[Sequence[str], list[str], Floats]:
    if ROWS not in keys and _lies_on_its_side(keys.grid(DATA)):
        keys = with_keys(keys, {ROWS.name: "features"})
    data = keys.data(categories=True, by_feature=False)
    columns = range(len(data.features))
    numeric = [n for n in columns if n not in data.categories]
    measured = [n for n in numeric if not np.isin(data.points[:, n], (-1, 0, 1)).all()]
    truth = _column(keys, ACTUAL, data, [n for n in columns if n not in measured])
    score = _column(keys, SCORES, data, [n for n in numeric if n != truth])
    if score not in numeric or score == truth:
        cause = f"column {quoted(data.features[score])} does not hold scores."
        raise keys.refusal(SCORES, cause, "Set `scores` to a column of numbers.")
    for n in columns:
        if n not in (truth, score):
            keys.notes.append(f"Column {quoted(data.features[n])} is left out: it is not needed.")
    return data.names, labels_in(data, truth), data.points[:, score]


def _lies_on_its_side(grid: Grid) -> bool:
    """Books often print a row of classes above a row of scores."""
    firsts = {fold(row[0]) for row in grid.rows if row} if len(grid) < 5 else set()
    return all(firsts & {key.name, *key.aliases} for key in (ACTUAL, SCORES))


def _column(keys: Given, key: Key[Node], data: Data, likely: list[int]) -> int:
    """The one that the key names, or that has the key's name, or the only one that could be it."""
    wanted = [spelled(keys.need(key))] if key in keys else [key.name, *key.aliases]
    found = [n for n, name in enumerate(data.features) if fold(name) in map(fold, wanted)]
    if not found and key not in keys:
        found = likely
    if len(found) != 1:
        cause = f"it is not clear which column is `{key.name}`."
        fix = f"Set `{key.name}` to one of {in_words(data.features, 'or')}."
        if len(data) < 4:
            fix += " If the table lies on its side, add `rows: features`."
        raise keys.refusal(key if key in keys else DATA, cause, fix)
    return found[0]


def algorithm(problem: Problem) -> list[str]:
    return [
        "Take each score, from the highest, as a threshold. Count TP and FP at or above it.",
        "Divide by the numbers of positives and negatives, for the rates TPR and FPR.",
        "Join the points (FPR, TPR), from (0, 0) to (1, 1).",
        "Add up the areas of the strips under the curve.",
    ]


def solve(problem: Problem, sheet: Sheet) -> None:
    # The thresholds are the different scores, highest first. `rank` has each row's.
    negated, rank = np.unique(-problem.scores, return_inverse=True)
    scores, is_positive = 0 - negated, problem.actual == problem.positive
    threshold = Dim(Axis(Lazy(lambda n: f"{scores[n]:.15g}", range(len(scores))), from_zero=True))
    positives = np.bincount(rank, is_positive).astype(float)
    negatives = np.bincount(rank, ~is_positive).astype(float)
    p, n = Known("P", positives.sum()), Known("N", negatives.sum())
    with sheet.step("Data"):
        sheet.show(_data, problem)
    with sheet.step("Count at each threshold", line=1):
        tp = count(sheet, "TP", "positive", positives, negatives, threshold)
        fp = count(sheet, "FP", "negative", negatives, positives, threshold)
        sheet.show(_counts, problem, rank, scores, tp, fp)
        sheet.announce(_ties(problem, rank, np.flatnonzero(positives * negatives)))
    with sheet.step("The two rates", line=2):
        words = "Of all the rows, the positives number $P = #$ and the negatives $N = #$."
        sheet.show(lambda view: [say(words, float(p), float(n))])
        tpr = rate(sheet, "true", tp, p, fp, n)
        fpr = rate(sheet, "false", fp, n, tp, p)
        sheet.show(_rates, scores, [tp, fp, tpr, fpr])
    with sheet.step("The curve", line=3):
        points = curve(sheet, fpr, tpr)
        sheet.show(_picture, points)
    with sheet.step("The area under the curve", line=4):
        auc = area(sheet, points, threshold)
        sheet.show(_pairs, positives, negatives)
    sheet.conclude(conclusion, points, float(auc))


def count(
    sheet: Sheet, symbol: str, kind: str, own: Floats, other: Floats, threshold: Dim
) -> Quantity:
    """`own` and `other` have how many rows of each class have each score."""
    found, from_below = own.cumsum(), own[::-1].cumsum()[::-1]
    wrong = (
        ("threshold left out", "A row whose score equals the threshold counts too.", found - own),
        ("counted from below", "Count the scores at or above the threshold.", from_below),
        ("classes exchanged", "That counts the rows of the other class.", other.cumsum()),
        ("not a running total", "Count the rows with higher scores as well.", own),
    )
    return work(
        sheet,
        symbol,
        Known(symbol, found, threshold),
        key=symbol.lower(),
        ask=f"{symbol}, the {kind} rows that score at least each threshold",
        rule=say(f"{symbol} counts the {kind} rows whose score is at least the threshold."),
        why=lambda n: say(
            f"{symbol} = #: that many {kind} rows score # or more.",
            found[n],
            threshold.axis.names[n],
        ),
        mistakes=[
            Mistake(name, words, Known("", values, threshold)) for name, words, values in wrong
        ],
        exact=True,
        least=0,
        few=0,
    )


def rate(sheet: Sheet, kind: str, own: Known, size: Known, other: Known, rest: Known) -> Quantity:
    """`own` counts rows of a class of this `size`, and `other` those of the `rest`."""
    symbol, rows = f"{own.symbol}R", "positive" if kind == "true" else "negative"
    divisors = (
        ("all the rows", "all the rows", size + rest),
        ("the other class", rest.symbol, rest),
        ("the predicted positives", "TP + FP", own + other),
    )
    words = "That divides by {}. Divide by the number of {} rows."
    mistakes = [
        Mistake(f"divided by {name}", words.format(said, rows), own / divisor)
        for name, said, divisor in divisors
    ]
    mistakes.append(Mistake("1 minus the rate", f"That is 1 − {symbol}.", 1 - own / size))
    key, ask = symbol.lower(), f"the {kind} positive rate at each threshold"
    return work(sheet, symbol, own / size, key=key, ask=ask, mistakes=mistakes, generic=False)


def curve(sheet: Sheet, fpr: Quantity, tpr: Quantity) -> Floats:
    points = np.vstack([[0, 0], np.c_[fpr.array, tpr.array]])
    dims = Dim(Axis(numbered("", len(points)), listed=True)), Dim(Axis(("FPR", "TPR"), listed=True))
    words = "The false positive rate goes across, and so comes first."
    return work(
        sheet,
        "points",
        Known("", points, *dims),
        answer="points",
        key="points",
        ask="the points (FPR, TPR) of the curve, from (0, 0)",
        rule=say("Start at (0, 0). Each threshold then gives a point (FPR, TPR)."),
        why=lambda n, _: say("Point # of the curve is #.", n + 1, points[n]),
        mistakes=[Mistake("axes exchanged", words, Known("", points[:, ::-1], *dims))],
        marks=0,
        if_asked=1,
        few=0,
    ).array


def area(sheet: Sheet, points: Floats, threshold: Dim) -> Quantity:
    """A strip for each step to the right."""
    x, y = points.T
    x1, x2 = in_fractions("x_1", x[:-1], threshold), in_fractions("x_2", x[1:], threshold)
    y1, y2 = in_fractions("y_1", y[:-1], threshold), in_fractions("y_2", y[1:], threshold)
    width, moves = x2 - x1, Known("", x2.array != x1.array, threshold)
    wide = np.flatnonzero(moves.array)
    strips = work(
        sheet,
        "A",
        width * ((y1 + y2) / 2),
        name=lambda n: math("A_#", wide.searchsorted(n) + 1),
        key="strips",
        ask="the area that each threshold adds",
        stages=[0, -1],
        generic=False,
        marks=0,
        few=0,
    )
    sheet.show(_strips, strips, wide)
    right = total(strips, threshold, moves)
    sloping = "A sloping step makes a trapezium. Use the mean of its two heights."
    return work(
        sheet,
        "AUC",
        right,
        key="auc",
        answer="auc",
        ask="the area under the curve",
        predict="What is the area under the curve?",
        mistakes=[
            Mistake("rectangle for a sloping step", sloping, total(width * y1, threshold)),
            Mistake("rectangle for a sloping step", sloping, total(width * y2, threshold)),
            Mistake("area above the curve", "That is the area above the curve.", 1 - right),
            Mistake("heights not halved", "Halve the sum of a strip's two heights.", 2 * right),
        ],
        rivals=0.5,
        marks=2,
    )


def _data(view: View, problem: Problem) -> Iterator[Block]:
    score = field("Score", lambda row: given(problem.scores[row]))
    fields = field("", problem.names), field("Class", problem.word), score
    yield table(view, len(problem.scores), *fields)
    yield say("The positive class is #.", class_word(problem.classes, problem.positive))


def _counts(
    view: View, problem: Problem, rank: Ints, scores: Floats, tp: Quantity, fp: Quantity
) -> Iterator[Block]:
    def classes(n: int) -> Formula | str:
        rows = np.flatnonzero(rank == n).tolist()
        return (
            counted(len(rows), "row")
            if len(rows) > 4
            else joined(", ", list(map(problem.word, rows)))
        )

    yield say(
        "Sort by score. At each threshold, the rows that score at least that much are predicted "
        "positive. TP counts those that are positive, and FP those that are not."
    )
    fields = [field("Threshold", lambda n: given(scores[n])), field("Class", classes)]
    yield table(view, len(scores), *fields, *tp.fields(), *fp.fields())


def _ties(problem: Problem, rank: Ints, mixed: Ints) -> Iterator[Text]:
    for n in mixed:
        rows = np.flatnonzero(rank == n)
        yield say(
            "Tie: # share the score #, but not a class. They pass the threshold together, so the "
            "curve takes one sloping step.",
            listed([problem.names[row] for row in rows.tolist()]),
            given(problem.scores[rows[0]]),
            role="tie",
        )


def _rates(view: View, scores: Floats, columns: list[Quantity]) -> Iterator[Block]:
    threshold = field("Threshold", lambda n: given(scores[n]))
    yield table(view, len(scores), threshold, *(each.fields()[0] for each in columns))


def _picture(view: View, points: Floats) -> Iterator[Block]:
    yield say("Start at (0, 0), where no row is predicted positive. Join each (FPR, TPR) in turn.")
    drawn = np.vstack([points[: -1 : 1 + len(points) // MOST_DOTS], points[-1]])
    layers: list[Dots | Path] = [Path(np.array([[0, 0], [1, 1]]), "dashed", legend="chance")]
    layers.append(Path(drawn))
    if view.fits(len(points)):
        layers.append(Dots(points))
    yield Plot("The ROC curve", ("FPR", "TPR"), layers, essential=True)


def _strips(view: View, strips: Quantity, wide: Ints) -> Iterator[Block]:
    yield say("Each step to the right, from $(x_1, y_1)$ to $(x_2, y_2)$, has a strip under it.")
    shown = wide[view.sample(len(wide))].tolist()
    yield view.worked(strips.entry, shown, len(shown))
    yield from left_out(len(wide) - len(shown), "strip", words="The same goes for #.")


def _pairs(view: View, positives: Floats, negatives: Floats) -> Iterator[Block]:
    higher, tied = negatives @ (positives.cumsum() - positives), negatives @ positives
    pairs = positives.sum() * negatives.sum()
    top = math("# + {#}/2", higher, tied) if tied else higher
    yield say(
        "Check: of the # of a positive and a negative row, the positive scores higher in ##, and "
        "${#}/{#} = #$.",
        counted(int(pairs), "pair"),
        f"{higher:,.0f}",
        f" and the same in {tied:,.0f}" if tied else "",
        top,
        pairs,
        result((higher + tied / 2) / pairs),
    )


def conclusion(view: View, points: Floats, auc: float) -> Iterator[Text]:
    if len(points) <= MOST_LISTED:
        yield say("The curve joins #.", listed(list(points), most=MOST_LISTED))
    yield say("The area under the curve is #.", result(auc, [0.5]))
    if below(auc, 0.5):
        yield say("That is worse than chance, which has 0.5.")


def draft(chance: Random, level: str) -> dict[str, Any]:
    sizes = {"easy": ((2, 4), (4, 2)), "exam": ((4, 5), (5, 4)), "hard": ((4, 8), (6, 5), (8, 4))}
    positives, negatives = chance.choice(sizes[level])
    actual = ["yes"] * positives + ["no"] * negatives
    actual.sort(key=lambda label: chance.random() + 0.4 * (label == "no"))
    scores = sorted(chance.sample(range(5, 100), len(actual)), reverse=True)
    if level == "hard" or chance.random() < 1 / 4:
        at = chance.randrange(1, len(scores))
        scores[at] = scores[at - 1]
    rows = list(zip(actual, scores))
    if level != "easy":
        chance.shuffle(rows)
    return {
        "title": f"A ROC curve from {len(rows)} scores",
        "question": "A classifier gave these scores to its test rows. Find the true and false "
        "positive rates at each threshold, draw the ROC curve, and find the area under it.",
        "actual": [label for label, _ in rows],
        "scores": [score / 100 for _, score in rows],
    }


METHOD = Method(
    title="The ROC curve",
    keys=(*_TABLE_KEYS, ACTUAL, SCORES, POSITIVE_CLASS),
    read=read,
    solve=solve,
    algorithm=algorithm,
    generator=Generator(draft, lambda answer, level: 0.55 < answer["auc"] < 0.95),
    shown=(ACTUAL, SCORES, POSITIVE_CLASS),
    decimals=3,
    starter="""\
method: roc
actual: [yes, yes, no,  yes, no,  no]
scores: [0.9, 0.8, 0.7, 0.5, 0.4, 0.2]  # higher means more likely positive
positive_class: yes
""",
)
