"""Parts of a formula that are written in a way of their own."""

from typing import Any

from tutor.working.expressions import SUM, WHOLE, At, Dim, Either, Expr
from tutor.working.formula import Formula, chain, math


class Part(Expr):
    """A rule shows the `symbol`, or else the body in brackets. Arithmetic shows the body.

    With `stage`, the body is always at that stage of its arithmetic: √25, and never 5.
    """

    def __init__(self, symbol: str | Formula, body: Expr, stage: int | None = None) -> None:
        self.symbol, self.body, self.stage = symbol, body, stage
        self.dims, self.height = body.dims, body.height

    def over(self, dims: tuple[Dim, ...], at: At) -> Any:
        return self.body.over(dims, at)

    def written(self, at: At | None = None, stage: int = 0, needs: int = SUM) -> Formula:
        if at is not None:
            return self.body.written(at, stage if self.stage is None else self.stage, needs)
        if not isinstance(self.symbol, str):
            return self.symbol
        return math(self.symbol) if self.symbol else self.body.written(needs=WHOLE)


class Otherwise(Either):
    """Where the other formula is used, its rule comes before its arithmetic."""

    def written(self, at: At | None = None, stage: int = 0, needs: int = SUM) -> Formula:
        made = super().written(at, stage, needs)
        return made if at is None or self.where.cell(at) else chain(self.args[1].written(), made)
