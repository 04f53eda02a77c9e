"""Solve, learn and mark machine-learning exam problems by hand."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

_HOMES = {
    "api.courses": ("course", "follow"),
    "api.grading": ("PaperMarks", "mark"),
    "api.lessons": ("explain", "formulas"),
    "api.marking": ("ClassMarks", "Marks", "check", "check_class", "worksheet"),
    "api.revising": ("exam", "practice", "progress", "quiz", "recall", "today"),
    "api.setting": ("Written", "generate", "paper"),
    "api.solving": ("Solution", "library", "schema", "solve", "starter"),
    "problem.ambiguity": ("Ambiguity",),
    "problem.refusal": ("Refusal",),
}

if TYPE_CHECKING:
    from .api.courses import course as course
    from .api.courses import follow as follow
    from .api.grading import PaperMarks as PaperMarks
    from .api.grading import mark as mark
    from .api.lessons import explain as explain
    from .api.lessons import formulas as formulas
    from .api.marking import *  # noqa: F403
    from .api.revising import *  # noqa: F403
    from .api.setting import *  # noqa: F403
    from .api.solving import *  # noqa: F403
    from .problem.ambiguity import Ambiguity as Ambiguity
    from .problem.refusal import Refusal as Refusal
else:
    __all__ = [name for names in _HOMES.values() for name in names]

    # Every command starts by importing this package, and `tutor --help` has no need of NumPy.
    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"tutor.{module}"), name)
        raise AttributeError(f"module 'tutor' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
