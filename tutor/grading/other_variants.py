"""Finding the variant that some work fits, when it does not fit its own."""

import re
from functools import cache
from itertools import pairwise
from typing import Any

from tutor.marking.answers.file import Answers
from tutor.questions.marking import QuestionMarker

from .paper_folder import PaperFolder

# Marking against every variant would take minutes, so only the most alike are tried.
MOST_TRIED = 2
LEAST_EARNING = 0.75
# Different values that are right only there. A long one, such as 6.71, counts twice.
LEAST_EVIDENCE = 6
_WORD = re.compile(r"(\d+\.\d+)|\w+")


def fitted_variants(
    paper: PaperFolder, own: str, number: int, text: str, marks: list[dict[str, Any]]
) -> tuple[list[str], int] | None:
    """Variants with the same answers, and how many fit them. `marks` are those on its `own`."""
    right = _right(marks)
    # A known mistake, or what follows from one, may well give another variant's answers.
    explained = {m["at"] for m in marks if m["verdict"] != "wrong" or m["slip"]}
    if len(marks) - len(explained) < LEAST_EVIDENCE / 2:
        return None
    written = _pairs(text)
    alike = {v: len(written & _model_pairs(paper, v, number)) for v in paper.variants}
    for variant in sorted(alike, key=lambda v: -alike[v])[:MOST_TRIED]:
        if alike[variant] <= alike[own] + 2:
            break
        marker = QuestionMarker(paper.question(variant, number), trusting=False)
        for part in marker.markers.values():
            # Naming mistakes is most of the cost of marking, and tells nothing here.
            part.slips = []
        there = marker.mark(Answers.from_text(text)).as_dict()["marks"]
        gained = {given for at, given in _right(there).items() if at not in explained}
        if (
            sum(1 + (len(given) > 3) for given in gained) >= LEAST_EVIDENCE
            and sum(m["verdict"] != "wrong" for m in there) >= LEAST_EARNING * len(there)
            and len(right.keys() - _right(there).keys()) * 4 <= len(gained)
        ):
            model = _model_pairs(paper, variant, number)
            same = [v for v in paper.variants if _model_pairs(paper, v, number) == model]
            return same, len(_right(there))
    return None


def _right(marks: list[dict[str, Any]]) -> dict[str, str]:
    return {mark["at"]: mark["given"] for mark in marks if mark["verdict"] == "right"}


def _pairs(text: str) -> set[tuple[str, str]]:
    """Neighbouring words, however they are laid out or rounded."""
    found = _WORD.finditer(re.sub("#.*", "", text).casefold())
    return set(pairwise(f"{float(word[1]):.2g}" if word[1] else word[0] for word in found))


@cache
def _model_pairs(paper: PaperFolder, variant: str, number: int) -> set[tuple[str, str]]:
    return _pairs(paper.model_answers(variant, number))
