"""Judging one typed answer on its own, as when a learner predicts a step."""

from typing import Any

from tutor.marking.answers.claims import Claim, Reading, axes_of, has_minus_class
from tutor.marking.answers.file import NOWHERE, Found
from tutor.marking.answers.lookup import Misfit
from tutor.marking.answers.regrouping import dashes_as_minus
from tutor.marking.engine.compare import Numbering, hold
from tutor.problem.nodes import Node, Scalar
from tutor.working.entries import Entry, Label, Labels

from .model import form, heads


def claims_in(entry: Entry[Any], node: Node) -> list[Claim]:
    """What was typed, in the entry's terms. `Misfit` says why if any of it cannot be read."""
    node = dashes_as_minus(node) if has_minus_class(entry) else node
    reading = Reading(entry, Found("typed", node))
    if reading.strays:
        raise Misfit(reading.strays[0].why)
    return reading.claims


def judge(entry: Entry[Any], text: str) -> bool:
    claims = claims_in(entry, Scalar(text, NOWHERE))
    if not claims:
        raise Misfit(f"Type {how_to_type(entry)}.")
    return all(cell.agrees and cell.share == 1 for cell in hold(entry, claims, Numbering()))


def has_second_try(entry: Entry[Any]) -> bool:
    """With only two to choose from, "not that one" is the answer."""
    return not isinstance(entry, Label | Labels) or len(entry.among.names) > 2


def how_to_type(entry: Entry[Any]) -> str:
    """A phrase to follow "Type": names, like U V."""
    axes = axes_of(entry)
    if not axes or (len(axes) == 1 and len(axes[0].names) == 1):
        return form(entry)
    return f"{form(entry)} for each of {heads(axes[0])}"
