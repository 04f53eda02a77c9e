"""Candidate elimination: every conjunction of values that fits the rows lies between S and G."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np

from tutor.problem.given import Given
from tutor.problem.refusal import Refusal
from tutor.toolkit import concepts
from tutor.toolkit.concepts import Concept, Example, stated
from tutor.toolkit.evaluation.trial import WHEN_TESTED, evaluate, scoring_lines
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.partition import unlisted
from tutor.toolkit.space import Space
from tutor.working.arrays import Ints
from tutor.working.entries import Label
from tutor.working.hypotheses import angled
from tutor.working.prose import Text, phrase, say
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .boundaries import UPDATE_SLIPS, Hs, boundaries
from .version_space import LISTING_SLIPS, list_members, vote

MOST_ROWS = 10_000


def read(given: Given) -> Concept:
    return concepts.read_concept(given, most=MOST_ROWS)


def algorithm(problem: Concept) -> list[str]:
    asked = problem.space.own_queries or problem.holdout
    return [
        "Start with the most specific hypothesis in $S$, and the most general in $G$.",
        "For a positive row, drop the members of $G$ that reject it, and generalise $S$.",
        "For a negative row, drop $S$ if it covers it. Specialise the members of $G$ that do.",
        "The version space is $S$, $G$ and every hypothesis between them.",
        *(["Its hypotheses vote on a new row."] if asked else []),
        *scoring_lines(problem.holdout),
    ]


def solve(problem: Concept, sheet: Sheet) -> None:
    evaluate(problem.holdout, problem.space, partial(classify, problem), sheet, line=6)


def classify(problem: Concept, space: Space, sheet: Sheet) -> Ints:
    s, g, last = boundaries(problem, space, sheet)
    s = concepts.record_final(sheet, problem, "specific", "the final S", s)
    g = concepts.record_final(sheet, problem, "general", "the final G", g)
    with sheet.step("The version space", line=4):
        members = list_members(problem, s, g, sheet)
        if not members:
            emptied_by = Label(
                answer="emptied_by",
                value=last.number - 1,
                among=space.rows,
                ask="which row empties the version space",
                marks=0,
                if_asked=1,
            )
            sheet.record(emptied_by)
    sheet.conclude(_conclusion, s, g, members, last)
    if members and len(space.queries):
        with sheet.step("The votes", line=5):
            return vote(problem, space, members, sheet)
    if problem.holdout:
        cause = f"{last.name} empties the version space, so nothing is left to test."
        raise Refusal(cause, "Remove `test` or `folds` to see why.", problem.place)
    sheet.report("votes", [0] * len(space.queries))
    sheet.report("predictions", [None] * len(space.queries))
    return np.empty(0, np.intp)


def _conclusion(view: View, s: Hs, g: Hs, members: Hs, last: Example) -> Iterator[Text]:
    if not members:
        words = "The version space is empty: no conjunction of values fits the rows up to #. "
        yield say(words + "Either a row is wrong, or the concept is not a conjunction.", last.name)
        return
    yield from (phrase(stated("S", None, s)), phrase(stated("G", None, g)))
    if len(members) == 1:
        yield say("They have met, so that is the only hypothesis in the version space.")
        return
    yield say("The version space has # hypotheses:", len(members))
    shown = view.sample(len(members))
    yield from (say("#", angled(members[n]), role="bullet") for n in shown)
    if rest := len(members) - len(shown):
        yield unlisted(rest, "more", "more")


# Attributes; the signs of the first rows, and of the rest, which are shuffled; queries.
_SHAPES = {"easy": (3, "+", "--", 1), "exam": (5, "+", "+--", 2), "hard": (4, "--+", "+-", 2)}


def draft(chance: Random, level: str) -> dict[str, Any]:
    """A hard problem starts with negative rows, so the attributes' other values count."""
    width, first, rest, queries = _SHAPES[level]
    signs = first + "".join(chance.sample(rest, len(rest)))
    concept, keys = concepts.draft_rows(chance, width, signs, queries)
    if first == "+":
        del keys["values"]
    question = f"Use candidate elimination to learn the concept of {concept}. Give S and G after "
    question += (
        f"each row, list the version space, and let it vote on the new row{'s' * (queries > 1)}."
    )
    return {"title": f"The version space of {concept}", "question": question, **keys}


def suits(answer: dict[str, Any], level: str) -> bool:
    """Something lies between S and G, and the hypotheses disagree about a query."""
    size = len(answer["version_space"])
    return len(answer["general"]) + 1 < size <= 8 and any(0 < n < size for n in answer["votes"])


METHOD = Method(
    title="Candidate elimination",
    keys=concepts.CONCEPT_KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(*UPDATE_SLIPS, *LISTING_SLIPS, *WHEN_TESTED),
    generator=Generator(draft, suits),
    starter="""\
method: candidate-elimination
data: |
  Sky    Air   Wind    Walk
  Sunny  Warm  Strong  Yes
  Rainy  Cold  Strong  No
  Sunny  Warm  Weak    Yes
query: Sunny, Cold, Weak    # a new row for the version space to vote on
# values: {Sky: [Sunny, Rainy, Cloudy]}    # if there are more than the rows show
""",
)
