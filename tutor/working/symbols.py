"""A course's own letters for the symbols of the working."""

from collections.abc import Mapping
from contextvars import ContextVar

# Each usual letter that is replaced. "M1" has the first centre's name, to show how it is numbered.
RENAMED: ContextVar[Mapping[str, str]] = ContextVar("renamed", default={})  # noqa: B039
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def letter(usual: str) -> str:
    return RENAMED.get().get(usual, usual)


def centre_name(n: int) -> str:
    """M1 for centre 0, or what the course calls it."""
    first, number = letter("M1"), str(n + 1)
    return first[:-1] + (number if first[-1] == "1" else number.translate(_LOWERED))


def usual_name(typed: str) -> str:
    """M1 for μ₁, μ1 or mu1, where the course writes μ for M. Any other name stays as it is."""
    if not RENAMED.get():
        return typed
    from unicodedata import name, normalize

    word = normalize("NFKC", typed).replace("_", "").strip()
    stem = word.rstrip("0123456789")
    for usual, own in RENAMED.get().items():
        if len(own) == 1 and (stem == own or stem.upper() == name(own).split()[-1]):
            return usual + word[len(stem) :]
    return typed
