"""Wrong versions of a formula: those that a method knows of, and those that anyone can make."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from .arrays import Floats
from .expressions import Dim, Expr, Fold, Op


class Mistake(NamedTuple):
    """`sentence` is told to the student whose values are those of `wrong`."""

    name: str
    sentence: str
    wrong: Expr
    generic: bool = False


# A formula can go wrong in one way at several places, so those are numbered.
Kind = tuple[str, str, int]
# In a loop, a function saves building what only the marker looks at.
Mistakes = Sequence[Mistake] | Callable[[], Iterable[Mistake]]


class Statement(NamedTuple):
    """A formula as a solver states it, with the mistakes that are `known` for it."""

    name: str
    expr: Expr
    dims: tuple[Dim, ...]
    known: Mistakes = ()
    generic: bool = True
    tuned: Floats | None = None

    def mistakes(self) -> dict[Kind, Mistake]:
        found, seen = {}, Counter[tuple[str, str]]()
        known = list(self.known() if callable(self.known) else self.known)
        own = {mistake.name for mistake in known}
        general = (m for m in _generic(self.expr) if m.name not in own) if self.generic else ()
        for mistake in (*known, *general):
            seen[mistake[:2]] += 1
            found[mistake.name, mistake.sentence, seen[mistake[:2]]] = mistake
        return found

    def value(self, kind: Kind | None = None) -> Floats:
        """As it comes out with this mistake, where that can be made."""
        mistake = self.mistakes().get(kind) if kind else None
        if mistake is None and self.tuned is not None:
            return self.tuned
        return (mistake.wrong if mistake else self.expr).filling(self.dims)


Change = Callable[[Expr], Expr | None]


def _left_out(name: str) -> Change:
    return lambda part: part.args[0] if part.name == name else None


def _reversed(name: str) -> Change:
    return lambda part: part.having(part.args[::-1]) if part.name == name else None


def _other_operator(name: str, other: str) -> Change:
    return lambda part: (
        Op(other, *part.args) if isinstance(part, Op) and part.name == name else None
    )


def _other_fold(name: str, other: str, count: Callable[[Expr], Expr] | None = None) -> Change:
    def change(part: Expr) -> Expr | None:
        if not isinstance(part, Fold) or part.name != name:
            return None
        folded = Fold(other, part.args[0], part.along, part.where)
        return folded / count(part.count) if count else folded

    return change


_COUNT = "divided by the wrong count"
_GENERIC: tuple[tuple[str, str, Change], ...] = (
    ("no square root", "The square root is still to be taken.", _left_out("sqrt")),
    ("not squared", "That is what comes of leaving out a square.", _left_out("square")),
    ("no absolute value", "Take the absolute value first.", _left_out("abs")),
    ("minus sign lost", "That is what comes of leaving out a minus sign.", _left_out("negative")),
    ("subtraction reversed", "That subtracts the wrong way round.", _reversed("-")),
    ("fraction upside down", "That divides the wrong way round.", _reversed("/")),
    ("added, not subtracted", "That adds where the formula subtracts.", _other_operator("-", "+")),
    ("sum not divided", "That is the sum. Divide it by the count.", _other_fold("mean", "sum")),
    (_COUNT, "That divides by one too many.", _other_fold("mean", "sum", lambda n: n + 1)),
    (_COUNT, "That divides by one too few.", _other_fold("mean", "sum", lambda n: n - 1)),
    (
        "largest for smallest",
        "That takes the largest, not the smallest.",
        _other_fold("min", "max"),
    ),
    (
        "smallest for largest",
        "That takes the smallest, not the largest.",
        _other_fold("max", "min"),
    ),
)


def _generic(expr: Expr) -> Iterator[Mistake]:
    for name, sentence, change in _GENERIC:
        yield from (Mistake(name, sentence, wrong, True) for wrong in _changed(expr, change))


def _changed(expr: Expr, change: Change) -> Iterator[Expr]:
    """Each expression that differs from this one by the change, in one place."""
    if (changed := change(expr)) is not None:
        yield changed
    for n, arg in enumerate(expr.args):
        for other in _changed(arg, change):
            yield expr.having((*expr.args[:n], other, *expr.args[n + 1 :]))
