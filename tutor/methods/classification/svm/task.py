"""What training is given, for a classifier or a regression."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from tutor.problem.keys import Key, number
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.formula import Formula, Word, given, math
from tutor.working.linear import neat
from tutor.working.prose import Text

from .dual import FEW, optimum
from .dual.bands import Bands, Fit, Overlap, Progress, sums_by_row
from .kernels import Kernel
from .planes import Plane, label, signed

T = TypeVar("T")
C = Key(
    "c",
    number(above=0),
    "The price of slack in a soft margin. Default: no slack is allowed.",
    says="$C$ = #",
)


class Words(NamedTuple):
    """What the working of a classifier and of a regression say differently.

    key     The multipliers' key in an answer file, where `letter` is their symbol.
    weight  A signed multiplier, with {0} for its index.
    height  What f is at a point on its `edge`. A point with slack is `beyond` that.
    test    What is true of the support vectors alone.
    """

    key: str
    letter: str
    weight: str
    height: str
    edge: str
    beyond: str
    test: str


_MARGIN = Words("alphas", "α", "α_{0} y_{0}", "y", "the margin", "past it", "y·f(x) ≤ 1")
_TUBE = Words(
    "betas", "β", "β_{0}", "y ± ε", "the edge of the tube", "outside it", "|y − f(x)| ≥ ε"
)


def words_for(space: Space) -> Words:
    return _MARGIN if space.data.classes else _TUBE


class Task(NamedTuple):
    """One machine to train: two classes, or a regression.

    signs      y at each point, so that a weight is αy. In regression they are all 1.
    classes    The positive and the negative class; none in regression.
    working    `augmented` or `dual`, if the problem asks for one.
    numerator  The margin is this over ‖w‖: 2, or 1 if it is measured to one edge.
    is_final   Whether its results are the problem's answer, and not one pair's of several.
    table      The kernel matrix, if it has been written down.
    epsilon    How far the tube reaches, in regression.
    line       The line of the algorithm at which training starts.

    If the points were mapped, `in_original_features` writes f in the features that they had before.
    """

    space: Space
    kernel: Kernel
    bands: Bands
    signs: Floats
    classes: tuple[int, ...] = ()
    working: str = ""
    numerator: int = 2
    is_final: bool = True
    table: Floats | None = None
    epsilon: float = 0.0
    line: int = 1
    in_original_features: Callable[[Plane], Text] | None = None

    @property
    def points(self) -> Floats:
        return self.space.points

    @property
    def is_hard(self) -> bool:
        return self.bands.c == np.inf

    @property
    def has_shortcut(self) -> bool:
        """Whether appending a bias input is a way that courses teach for such a problem."""
        return self.is_hard and self.kernel.is_linear and bool(self.classes)

    @property
    def words(self) -> Words:
        return words_for(self.space)

    @property
    def hyperplane_noun(self) -> str:
        return {1: "point", 2: "line", 3: "plane"}.get(self.points.shape[1], "hyperplane")

    def label(self, row: int) -> Word:
        return label(self.space, row)

    def y(self, row: int) -> Formula:
        return signed(self.signs[row]) if self.classes else given(self.space.data.values[row])

    def edge(self, row: int, height: float) -> Formula:
        """The height of f at one of the point's edges: ±1, or y ± ε."""
        if self.classes:
            return neat(height)
        y = self.space.data.values[row]
        return math("# − #" if height < y else "# + #", y, self.epsilon)

    def keys(self, key: str) -> dict[str, Any]:
        """Where an entry is filed: under this key, and in the answer too if the task `is_final`."""
        return {"key": key, "answer": key if self.is_final else ""}

    def plane(self, weights: Floats, w: Floats, b: float) -> Plane:
        return Plane(self.space, self.kernel, weights, w, b, self.bands.unit, self.table)

    def optimum(self, progress: Progress = lambda done, total: None) -> Fit | Overlap:
        return self.cached(
            "optimum", lambda: optimum(self.kernel, self.points, self.bands, progress)
        )

    def optimum_of(self, rows: list[int]) -> Fit | None:
        """The optimum for these points alone, with a weight of 0 for every other."""
        bands, part = self.bands.take(rows), self.space._replace(points=self.points[rows])
        if not (np.isfinite(bands.low).any() and np.isfinite(bands.high).any()):
            return None
        if isinstance(fit := self._replace(space=part, bands=bands).optimum(), Overlap):
            return None
        weights = sums_by_row(rows, fit.weights, len(self.points))
        return fit._replace(weights=weights, values=self.plane(weights, fit.w, fit.b)(self.points))

    def cached(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, kept for this data: marking solves a small problem many times."""
        if len(self.points) > FEW:
            return work()
        content = self.bands.low.tobytes(), self.bands.high.tobytes(), self.points.tobytes()
        kept = _results(self.kernel, self.bands.c, *content)
        if key not in kept:
            kept[key] = work()
        found: T = kept[key]
        return found


@lru_cache(maxsize=64)
def _results(*problem: Hashable) -> dict[Hashable, Any]:
    """The same dictionary each time that it is given the same problem."""
    return {}
