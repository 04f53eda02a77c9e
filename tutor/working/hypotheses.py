"""A hypothesis of concept learning: for each attribute a value, `?` for any, or `∅` for none."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from .formula import Formula, Word, group

Hypothesis: TypeAlias = tuple[str, ...]
ANY, NONE = "?", "∅"


def in_order(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    """Each once, as books list them: a value comes before `?`. Equal sets give equal lists."""
    return sorted(set(hypotheses), key=lambda h: [(value == ANY, value) for value in h])


def angled(hypothesis: Hypothesis, between: str = ", ") -> str:
    """⟨Sunny, ?, Strong⟩"""
    return f"⟨{between.join(hypothesis)}⟩"


def as_set(hypotheses: Sequence[Hypothesis], between: str = ", ") -> Formula:
    return group([angled(h, between) for h in hypotheses]) if hypotheses else Word("{ }")
