"""Training and testing, for any classifier."""

from .keys import HOLDOUT_KEYS, POSITIVE_CLASS, TEST, Holdout, read_holdout, read_positive
from .trial import evaluate, scoring_lines

__all__ = [
    "HOLDOUT_KEYS",
    "POSITIVE_CLASS",
    "TEST",
    "Holdout",
    "evaluate",
    "read_holdout",
    "read_positive",
    "scoring_lines",
]
