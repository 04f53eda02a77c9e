"""Solve, learn and mark machine-learning exam problems by hand."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"
__all__ = ["Ambiguity", "Marks", "Refusal", "Solution", "check", "solve"]

if TYPE_CHECKING:
    from .api import Marks, Solution, check, solve
    from .problem.ambiguity import Ambiguity
    from .problem.refusal import Refusal
else:
    # Every command starts by importing this package, and `tutor --help` has no need of NumPy.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'tutor' has no attribute {name!r}")
        module = f".problem.{name.lower()}" if name in ("Ambiguity", "Refusal") else ".api"
        return getattr(import_module(module, "tutor"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
