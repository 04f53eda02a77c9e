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
from tutor.toolkit.evaluation.holdout import POSITIVE_CLASS, read_positive
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.partition import coded
from tutor.toolkit.plots import MOST_DOTS
from tutor.toolkit.space import class_word
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.entries import Axis
from tutor.working.expressions import Dim, Expr, Known, total
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, given, math, result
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
)
SCORES = Key(
    "scores",
    raw(),
    "Higher for the positive class: a number for each row, or a column of `data`.",
    aliases=("score", "probabilities", "probability", "y_score"),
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
    grid, turned = keys.grid(DATA), keys
    # Books often print a row of classes above a row of scores.
    firsts = {fold(row[0]) for row in grid.rows if row} if len(grid) < 5 else set()
    if ROWS not in keys and all(firsts & {k.name, *k.aliases} for k in (ACTUAL, SCORES)):
        turned = Given(keys.source.with_keys({ROWS.name: "features"}), keys.known.values())
    data = turned.data(categories=True, by_feature=False)
    every = range(len(data.features))
    two_valued = [
        n for n in every if n in data.categories or np.isin(data.points[:, n], (-1, 0, 1)).all()
    ]
    truth = _column(keys, ACTUAL, data, two_valued)
    score = _column(
        keys, SCORES, data, [n for n in every if n != truth and n not in data.categories]
    )
    if score in data.categories or score == truth:
        cause = f"column {quoted(data.features[score])} does not hold scores."
        raise keys.refusal(SCORES, cause, "Set `scores` to a column of numbers.")
    for n in set(every) - {truth, score}:
        keys.notes.append(f"Column {quoted(data.features[n])} is left out: it is not needed.")
    values, places = np.unique(data.points[:, truth], return_inverse=True)
    kinds = data.categories.get(truth) or [f"{value:.15g}" for value in values]
    return data.names, [kinds[n] for n in places.tolist()], data.points[:, score]


def _column(keys: Given, key: Key[Node], data: Data, likely: list[int]) -> int:
    """The one that the key names, or that has the key's name, or the only one that could be it."""
    wanted = [spelled(keys.need(key))] if key in keys else [key.name, *key.aliases]
    found = [n for n, name in enumerate(data.features) if fold(name) in map(fold, wanted)]
    if len(found := found if found or key in keys else likely) != 1:
        cause = f"it is not clear which column is `{key.name}`."
        fix = f"Set `{key.name}` to one of {in_words(data.features, 'or')}."
        fix += " If the table lies on its side, add `rows: features`." * (len(data) < 4)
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
    falling, level = np.unique(-problem.scores, return_inverse=True)
    cut = Dim(Axis(Lazy(lambda n: f"{0 - falling[n]:.15g}", range(len(falling))), from_zero=True))
    is_positive = problem.actual == problem.positive
    hits, alarms = (np.bincount(level, rows).astype(float) for rows in (is_positive, ~is_positive))
    p, n = Known("P", hits.sum()), Known("N", alarms.sum())
    with sheet.step("Data"):
        sheet.show(_data, problem)
    with sheet.step("Count at each threshold", line=1):
        tp = count(sheet, "TP", "positive", hits, alarms, cut)
        fp = count(sheet, "FP", "negative", alarms, hits, cut)
        sheet.show(_counts, problem, level, tp, fp)
        sheet.announce(_ties(problem, level, np.flatnonzero(hits * alarms)))
    with sheet.step("The two rates", line=2):
        words = "Of all the rows, the positives number $P = #$ and the negatives $N = #$."
        sheet.show(lambda view: [say(words, float(p), float(n))])
        tpr = rate(sheet, "true", tp, p, fp, n)
        fpr = rate(sheet, "false", fp, n, tp, p)
        sheet.show(_rates, tp, fp, tpr, fpr)
    with sheet.step("The curve", line=3):
        points = curve(sheet, fpr, tpr)
        sheet.show(_picture, points)
    with sheet.step("The area under the curve", line=4):
        auc = area(sheet, points, cut)
        sheet.show(_pairs, hits, alarms)
    sheet.conclude(conclusion, points, float(auc))


def count(sheet: Sheet, symbol: str, kind: str, own: Floats, other: Floats, cut: Dim) -> Quantity:
    """`own` and `other` have how many rows of each class have each score."""
    found = own.cumsum()
    wrong = (
        ("threshold left out", "A row whose score equals the threshold counts too.", found - own),
        (
            "counted from below",
            "Count the scores at or above the threshold.",
            own[::-1].cumsum()[::-1],
        ),
        ("classes exchanged", "That counts the rows of the other class.", other.cumsum()),
        ("not a running total", "Count the rows with higher scores as well.", own),
    )
    return work(
        sheet,
        symbol,
        Known(symbol, found, cut),
        key=symbol.lower(),
        ask=f"{symbol}, the {kind} rows that score at least each threshold",
        rule=say(f"{symbol} counts the {kind} rows whose score is at least the threshold."),
        why=lambda n: say(
            f"{symbol} = #: that many {kind} rows score # or more.", found[n], cut.axis.names[n]
        ),
        mistakes=[Mistake(name, words, Known("", values, cut)) for name, words, values in wrong],
        exact=True,
        least=0,
        few=0,
    )


def rate(sheet: Sheet, kind: str, own: Known, size: Known, other: Known, rest: Known) -> Quantity:
    symbol, rows = f"{own.symbol}R", "positive" if kind == "true" else "negative"
    divide = f"Divide by the number of {rows} rows."
    return work(
        sheet,
        symbol,
        own / size,
        key=symbol.lower(),
        ask=f"the {kind} positive rate at each threshold",
        mistakes=[
            Mistake(
                "divided by all the rows",
                f"That divides by all the rows. {divide}",
                own / (size + rest),
            ),
            Mistake(
                "divided by the other class", f"That divides by {rest.symbol}. {divide}", own / rest
            ),
            Mistake(
                "divided by the predicted positives",
                f"That divides by TP + FP. {divide}",
                own / (own + other),
            ),
            Mistake("1 minus the rate", f"That is 1 − {symbol}.", 1 - own / size),
        ],
        generic=False,
    )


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


def area(sheet: Sheet, points: Floats, cut: Dim) -> Quantity:
    """A strip for each step to the right."""
    x1, y1, x2, y2 = (
        in_fractions(symbol, values, cut)
        for symbol, values in zip(("x_1", "y_1", "x_2", "y_2"), (*points[:-1].T, *points[1:].T))
    )
    width, moves = x2 - x1, Known("", x2.array != x1.array, cut)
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
    right = total(strips, cut, moves)
    sloping = "A sloping step makes a trapezium. Use the mean of its two heights."
    wrong: list[tuple[str, str, Expr]] = [
        ("rectangle for a sloping step", sloping, total(width * y, cut)) for y in (y1, y2)
    ]
    wrong += [
        ("area above the curve", "That is the area above the curve.", 1 - right),
        ("heights not halved", "Halve the sum of a strip's two heights.", 2 * right),
    ]
    return work(
        sheet,
        "AUC",
        right,
        key="auc",
        answer="auc",
        ask="the area under the curve",
        predict="What is the area under the curve?",
        mistakes=[Mistake(*each) for each in wrong],
        rivals=0.5,
        marks=2,
    )


def _data(view: View, problem: Problem) -> Iterator[Block]:
    score = field("Score", lambda row: given(problem.scores[row]))
    fields = field("", problem.names), field("Class", problem.word), score
    yield table(view, len(problem.scores), *fields)
    yield say("The positive class is #.", class_word(problem.classes, problem.positive))


def _counts(
    view: View, problem: Problem, level: Ints, tp: Quantity, fp: Quantity
) -> Iterator[Block]:
    def rows(n: int) -> list[int]:
        return np.flatnonzero(level == n).tolist()

    def classes(n: int) -> Any:
        if len(found := rows(n)) > 4:
            return counted(len(found), "row")
        return math(", ".join("#" * len(found)), *map(problem.word, found))

    yield say(
        "Sort by score. At each threshold, the rows that score at least that much are predicted "
        "positive. TP counts those that are positive, and FP those that are not."
    )
    score = field("Threshold", lambda n: given(problem.scores[rows(n)[0]]))
    counts = (*tp.fields(), *fp.fields())
    yield table(view, len(tp.array), score, field("Class", classes), *counts)


def _ties(problem: Problem, level: Ints, mixed: Ints) -> Iterator[Text]:
    for n in mixed:
        rows = np.flatnonzero(level == n)
        yield say(
            "Tie: # share the score #, but not a class. They pass the threshold together, so the "
            "curve takes one sloping step.",
            listed([problem.names[row] for row in rows.tolist()]),
            given(problem.scores[rows[0]]),
            role="tie",
        )


def _rates(view: View, *columns: Quantity) -> Iterator[Block]:
    names = columns[0].dims[0].axis.names
    threshold = field("Threshold", lambda n: given(float(names[n])))
    yield table(view, len(names), threshold, *(each.fields()[0] for each in columns))


def _picture(view: View, points: Floats) -> Iterator[Block]:
    yield say("Start at (0, 0), where no row is predicted positive. Join each (FPR, TPR) in turn.")
    drawn = np.vstack([points[: -1 : 1 + len(points) // MOST_DOTS], points[-1]])
    layers: list[Dots | Path] = [Path(np.array([[0, 0], [1, 1]]), "dashed", legend="chance")]
    layers += [Path(drawn), *[Dots(points)] * view.fits(len(points))]
    yield Plot("The ROC curve", ("FPR", "TPR"), layers, essential=True)


def _strips(view: View, strips: Quantity, wide: Ints) -> Iterator[Block]:
    yield say("Each step to the right, from $(x_1, y_1)$ to $(x_2, y_2)$, has a strip under it.")
    shown = wide[view.sample(len(wide))].tolist()
    yield view.worked(strips.entry, shown, len(shown))
    if rest := len(wide) - len(shown):
        yield say("The same goes for #.", counted(rest, "more strip"), role="note")


def _pairs(view: View, hits: Floats, alarms: Floats) -> Iterator[Block]:
    higher, level = alarms @ (hits.cumsum() - hits), alarms @ hits
    pairs = hits.sum() * alarms.sum()
    top = math("# + {#}/2", higher, level) if level else higher
    yield say(
        "Check: of the # of a positive and a negative row, the positive scores higher in ##, and "
        "${#}/{#} = #$.",
        counted(int(pairs), "pair"),
        f"{higher:,.0f}",
        f" and the same in {level:,.0f}" * bool(level),
        top,
        pairs,
        result((higher + level / 2) / pairs),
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
