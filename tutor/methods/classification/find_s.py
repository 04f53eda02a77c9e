"""Find-S: the most specific conjunction of values that covers every positive row."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np

from tutor.toolkit import concepts
from tutor.toolkit.concepts import Concept, Example, covers, generalised, stated
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, predictions, scoring_lines
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Ints
from tutor.working.blocks import Block, lines
from tutor.working.hypotheses import ANY, NONE, Hypothesis, angled
from tutor.working.prose import Text, listed, say
from tutor.working.sheet import Sheet
from tutor.working.view import View

_RULE = "A positive row generalises $h$ just enough to cover it. A negative row is ignored."


def algorithm(problem: Concept) -> list[str]:
    asked = problem.space.own_queries or problem.holdout
    return [
        "Start with the most specific hypothesis $h$, which covers nothing.",
        "For each positive row, generalise $h$ just enough to cover it. Ignore negative rows.",
        *(["A new row is positive if $h$ covers it."] if asked else []),
        *scoring_lines(problem.holdout),
    ]


def solve(problem: Concept, sheet: Sheet) -> None:
    evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line=4)


def updated(h: Hypothesis, row: Example) -> Hypothesis:
    return generalised(h, row.x) if row.positive else h


def classify(problem: Concept, space: Space, sheet: Sheet) -> Ints:
    rows = list(concepts.each_example(problem, space))
    with sheet.step("The start", "row 0", line=1):
        (h,) = concepts.record_start(sheet, problem, "h", NONE)
        sheet.show(concepts.which_is_positive, problem)
        sheet.show(_stated, 0, h)
    for row in rows:
        skip = sheet.skips(row.number, len(rows))
        title = "" if skip else concepts.title(row)
        with sheet.step(title, f"row {row.number}", line=2, skip=skip):
            sheet.show(concepts.row_line, row)
            new, why = sheet.apply(updated, h, row), partial(_why, problem, h, row)
            (h,) = concepts.record_update(sheet, problem, row, "h", [h], [new], _RULE, why)
            sheet.show(_stated, row.number, h)
    (h,) = concepts.record_final(sheet, problem, "hypothesis", "the final hypothesis", [h])
    sheet.conclude(_conclusion, problem, h, rows)
    if not len(space.queries):
        sheet.report("predictions", [])
        return np.empty(0, np.intp)
    with sheet.step("New rows", line=3):
        return predict(problem, space, h, sheet)


def predict(problem: Concept, space: Space, h: Hypothesis, sheet: Sheet) -> Ints:
    queries = concepts.in_words(space.data, space.queries)
    fits = np.array([covers(h, x) for x in queries])
    classes = np.where(fits, problem.positive, 1 - problem.positive)

    def why(n: int) -> Text:
        x, name = queries[n], class_name(space, classes[n])
        if fits[n]:
            return say("# is #: $h$ covers it.", space.query(n), name)
        attribute, wanted, _ = concepts.differences(problem, h, x)[0]
        reason = say("covers nothing") if NONE in h else say("needs # = #", attribute, wanted)
        return say("# is #: $h$ #.", space.query(n), name, reason)

    rule = say("A row is positive if it has every value that $h$ names.")
    entry = predictions(space, classes, key="predictions", predict="", rule=rule, why=why)
    chosen = sheet.record(entry)
    sheet.show(lambda view: [lines(*map(why, view.sample(len(queries))))])
    sheet.conclude(
        each_query, space, lambda n: say("# is #.", space.query(n), class_name(space, chosen[n]))
    )
    return chosen


def _stated(view: View, number: int, h: Hypothesis) -> Iterator[Block]:
    yield lines(stated("h", number, [h]))


def _why(problem: Concept, h: Hypothesis, row: Example, view: View) -> Iterator[Block]:
    if row.positive:
        yield from concepts.how_generalised(problem, "h", h, row.x)
    else:
        yield say("Find-S ignores a negative row, so $h$ stays.")


def _conclusion(view: View, problem: Concept, h: Hypothesis, rows: list[Example]) -> Iterator[Text]:
    yield say("The most specific hypothesis is #.", angled(h))
    if NONE in h:
        yield say("No row is positive, so it covers nothing.")
    elif covered := [row.name for row in rows if not row.positive and covers(h, row.x)]:
        words = "It also covers the negative row# #, so no conjunction of values fits all the rows."
        yield say(words, "s" * (len(covered) > 1), listed(covered))


# Attributes, the signs of the rows, queries.
_SHAPES = {"easy": (4, "+-+", 1), "exam": (5, "++--+", 2), "hard": (6, "+++---+", 3)}


def draft(chance: Random, level: str) -> dict[str, Any]:
    width, signs, queries = _SHAPES[level]
    signs = "".join(chance.sample(signs, len(signs)))
    concept, keys = concepts.draft_rows(chance, width, signs, queries)
    del keys["values"]
    question = f"Use Find-S to learn the concept of {concept}. Give the hypothesis after each row, "
    question += f"and use the last one to classify the new row{'s' * (queries > 1)}."
    return {"title": f"Find-S: {concept}", "question": question, **keys}


def suits(answer: dict[str, Any], level: str) -> bool:
    """Two values are dropped, and the new rows are not all of one class."""
    found = answer["predictions"]
    return answer["hypothesis"].count(ANY) > 1 and len(set(found)) == min(len(found), 2)


def _overwritten(h: Hypothesis, row: Example) -> Hypothesis:
    return row.x if row.positive else h


def _refilled(h: Hypothesis, row: Example) -> Hypothesis:
    emptied = tuple(NONE if value == ANY else value for value in h)
    return generalised(emptied, row.x) if row.positive else h


SLIPS = (
    Slip(
        "negative row used",
        "That generalises h to cover a negative row. Find-S ignores those.",
        updated,
        lambda h, row: generalised(h, row.x),
    ),
    Slip(
        "value replaced",
        "That takes the new row's values, and forgets the earlier rows. Where they differ, put ?.",
        updated,
        _overwritten,
    ),
    Slip(
        "? filled in again",
        "A ? never turns back into a value: the earlier rows must stay covered.",
        updated,
        _refilled,
    ),
)
METHOD = Method(
    title="Find-S",
    keys=concepts.CONCEPT_KEYS,
    read=concepts.read_concept,
    solve=solve,
    algorithm=algorithm,
    slips=(*SLIPS, *WHEN_TESTED),
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: find-s
data: |
  Sky    Air   Wind    Walk
  Sunny  Warm  Strong  Yes
  Rainy  Cold  Strong  No
  Sunny  Warm  Weak    Yes
query: Sunny, Cold, Weak    # a new row to classify, if there is one
""",
)
