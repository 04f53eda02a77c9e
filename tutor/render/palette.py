"""The colours and characters that may go on a page."""

import re

# The terminal's hues, dark enough to read as text on paper.
TINTS = ("0B62C4", "C2500A", "12803F", "B0228C", "0A7F86", "8A6A00", "6A45D0", "C01818")
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def tint_number(tint: int | None) -> int | None:
    """Which of `TINTS` a cluster or class takes, if any."""
    return None if tint is None or tint < 0 else tint % len(TINTS)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)
