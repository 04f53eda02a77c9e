"""Everything that a command can do. `tutor` itself exports these names, each when first used."""

from .marking import Marks, check
from .solving import Solution, load, solve

__all__ = ["Marks", "Solution", "check", "load", "solve"]
