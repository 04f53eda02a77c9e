"""Finding a hard margin's support vectors on paper: try some points, check, and add or drop one.

It is an active-set method on the dual, started from the nearest pair. It runs only when somebody
looks, records nothing, and has to end at the optimum that `dual` has found.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tutor.toolkit.distances import squared_gaps
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.formula import Formula, chain, math, result
from tutor.working.linear import Fractions, both_ways, neat, rationals, solution, unabridged
from tutor.working.prose import Text, listed, say
from tutor.working.ties import smallest, snap
from tutor.working.view import View

from . import equations, hyperplane, multipliers
from .dual.bands import Fit
from .equations import Basis, System
from .multipliers import conventions
from .planes import Plane, sum_of
from .task import Task
from .training import MOST_IN_TABLE, from_solver, support_table

# Past these, nobody would search by hand.
MOST_POINTS, MOST_TRIES, LARGEST_PRODUCT, LARGEST_MULTIPLIER = 20, 6, 1e9, 1e6
_DIGITS = "these numbers need too many digits for a search by hand"


class Try(NamedTuple):
    """Some points held on the margin. `scores` is y·f(x) at every point.

    The first that is `joining` is added, and the first that is `leaving` is dropped; the rest tie
    with them. In a swap, the new point is the sum of the try's points, each times its `shares`.
    """

    system: System
    plane: Plane
    scores: Floats
    joining: Sequence[int] = ()
    leaving: Sequence[int] = ()
    shares: Floats | None = None

    @property
    def rows(self) -> list[int]:
        return self.system.basis.rows


class Search(NamedTuple):
    """The last of the `tries` holds. `squares` has the squared distances in the kernel's space."""

    tries: list[Try]
    squares: Floats
    nearest_pairs: list[list[int]]


def search(task: Task, best: Fit) -> Search | str:
    """Or else why there is no search by hand."""
    if reason := _why_not(task):
        return reason
    every = [*range(len(task.points))]
    products = equations.products(task, every, every)
    squares = np.asarray(products.diagonal()[:, None] - 2 * products + products.diagonal(), float)
    pairs = np.argwhere(np.triu(task.signs[:, None] != task.signs))
    nearest_pairs = pairs[smallest(squares[*pairs.T])].tolist()
    rows, tries = nearest_pairs[0], []
    for _ in range(MOST_TRIES):
        if not (found := _tried(task, best, products, rows)):
            return _DIGITS
        tries.append(found)
        if not (found.joining or found.leaving):
            is_optimal = equations.is_optimal(task, best, found.plane(task.points))
            return Search(tries, squares, nearest_pairs) if is_optimal else _DIGITS
        rows = sorted({*rows, *found.joining[:1]} - {*found.leaving[:1]})
    return f"a search by hand takes more than {MOST_TRIES} tries here"


def _why_not(task: Task) -> str:
    if not task.is_hard:
        return "a soft margin has no short search by hand"
    if len(task.points) > (MOST_POINTS if task.kernel.is_linear else MOST_IN_TABLE):
        return "there are too many points for a search by hand"
    if task.points.shape[1] > equations.MOST_FEATURES:
        return "there are too many features for a search by hand"
    return _DIGITS if task.kernel.diagonal(task.points).max() > LARGEST_PRODUCT else ""


def _tried(task: Task, best: Fit, products: Fractions, rows: list[int]) -> Try | None:
    y = task.signs
    system = equations.standard(task, Basis(best, rows, [], rows, y[rows]))
    if not system or np.abs(system.weights).max() > LARGEST_MULTIPLIER:
        return None
    plane = equations.plane_of(task, system)
    # In fractions, so that points far from the origin lose no digits.
    sums = products[:, rows] @ system.weights[rows]
    scores = snap(y * (sums - sums[rows[0]] + int(y[rows[0]])).astype(float), 100)
    scores = np.where(np.abs(scores - 1) <= best.tolerance, 1, scores)
    found, alphas = Try(system, plane, scores), (plane.weights * y)[rows]
    if alphas.min() < 0:
        return found._replace(leaving=[rows[n] for n in smallest(alphas)])
    if scores.min() == 1:
        return found
    found = found._replace(joining=smallest(scores))
    new = found.joining[0]
    if len(equations.independent_rows(task, [*rows, new])) > len(rows):
        return found
    # Simpler rules for which point leaves can go round in circles.
    solved = solution(system.matrix, rationals([*products[new, rows], 1]))
    assert solved is not None
    shares = snap(solved[:-1].astype(float) * y[rows], 1e4)
    if not (ratios := _ratios(task, found, shares)):
        return None
    first = smallest(np.array([alpha / share for _, alpha, share in ratios]))
    return found._replace(leaving=[ratios[n][0] for n in first], shares=shares)


def _ratios(task: Task, swap: Try, shares: Floats) -> list[tuple[int, float, float]]:
    """Each point whose multiplier falls as the new point's grows, with its α and its |share|."""
    rates = shares * task.signs[swap.rows] * task.signs[swap.joining[0]]
    return [(r, abs(swap.plane.weights[r]), rate) for r, rate in zip(swap.rows, rates) if rate > 0]


def shown(view: View, task: Task, best: Fit, checked: bool) -> Iterator[Block]:
    """The last try is left to later steps if they solve the same points, and all are `checked`."""
    if task.table is not None:
        # A rounded table could lead to other points.
        task = task._replace(table=task.kernel(task.points, task.points))
    if isinstance(found := search(task, best), str):
        yield from from_solver(view, task, best, found)
        return
    tries, support = found.tries, best.support(task.bands)
    last, basis = tries[-1], equations.basis_of(task, best, support)
    worked = tries[:-1] if checked and basis and basis.rows == last.rows else tries
    yield from _start(view, task, found)
    if worked:
        weighted = "$w = Σα_i y_i x_i$, and " if task.kernel.is_linear else ""
        yield say(
            f"A try puts its points on the margin. Then {weighted}#.", hyperplane.b_rule(task)
        )
    for number, each in enumerate(tries, 1):
        yield say("Try #: #", str(number), _names(task, each.rows), role="heading")
        if number > len(worked):
            yield say("The next steps solve this try and check every point. It holds.")
        else:
            yield from _solved(view, task, found, each)
            yield from _checked(view, task, each)
    if more := [row for row in support if row not in last.rows]:
        words = "$y·f(x)$ is also 1 at #. Every such point is a support vector."
        yield say(words, _names(task, more))
    if not np.allclose(last.plane.weights, best.weights, atol=1e-6 * np.abs(best.weights).max()):
        yield say("More than one set of multipliers gives this $f$, and each is right.")
    yield say("So the support vectors are:")
    yield from support_table(view, task, best, support)


def _names(task: Task, rows: Sequence[int]) -> Text:
    return listed([task.label(row) for row in rows])


def _first(task: Task, rows: Sequence[int]) -> Text:
    tied = say(" (tied with #)", _names(task, rows[1:])) if rows[1:] else ""
    return say("##", task.label(rows[0]), tied)


def _start(view: View, task: Task, found: Search) -> Iterator[Block]:
    pair, *tied = found.nearest_pairs
    words = "To find the support vectors, first try the nearest points of opposite classes"
    words += "" if task.kernel.is_linear else ", measured in the kernel's space"
    yield say(words + (". Several pairs tie, and any will do." if tied else "."))
    yield lines(_distance(task, found.squares, *pair))
    if view.full:
        ups, downs = (np.flatnonzero(task.signs == y).tolist() for y in (1, -1))
        rows = [[task.label(up), *map(unabridged, found.squares[up, downs])] for up in ups]
        columns = [Column(math("d^2")), *(Column(task.label(row)) for row in downs)]
        yield Table(columns, rows, uniform=True)


def _distance(task: Task, squares: Floats, a: int, b: int) -> Formula:
    stages = [squared_gaps(map(unabridged, task.points[a]), map(unabridged, task.points[b]))]
    if task.table is not None:
        cells = (a, a), (a, b), (b, b)
        names = [task.kernel.between(task.label(i), task.label(j)) for i, j in cells]
        values = [unabridged(task.table[cell]) for cell in cells]
        stages = [math("# − 2·# + #", *terms) for terms in (names, values)]
    name = math("d(#, #)^2", task.label(a), task.label(b))
    return chain(name, *stages, unabridged(squares[a, b]))


def _solved(view: View, task: Task, found: Search, one: Try) -> Iterator[Block]:
    rows, usual = one.rows, conventions(task, [one.system])[0]
    if len(rows) == 2:
        square = found.squares[*rows]
        if rows != found.nearest_pairs[0]:
            yield lines(_distance(task, found.squares, *rows))
        alpha = chain(math("α = 2/{d^2}"), math("2/#", unabridged(square)), *both_ways(2 / square))
        yield say("With only two points, both multipliers are #.", alpha)
    elif view.full:
        yield from multipliers.system_shown(view, task, usual, usual.values)
    else:
        yield say("The equations are #.", multipliers.equation_rule(task))
        yield from multipliers.system_solved(view, task, usual, usual.values)


def _checked(view: View, task: Task, found: Try) -> Iterator[Block]:
    if found.leaving and not found.joining:
        words = "No multiplier may be negative, so drop the point with the lowest, #."
        yield say(words, _first(task, found.leaving))
        return
    system, plane, every = found.system, found.plane, range(len(task.points))
    w = [hyperplane.w_worked(task, plane)] if task.kernel.is_linear else []
    some = every if view.full else found.joining[:1]
    values = (plane.worked(task.points[row], task.label(row)) for row in some)
    yield lines(*w, hyperplane.b_worked(task, system, plane), plane.function(), *values)
    cells = [
        Cell(result(score, [1]), "pick" if row in found.joining[:1] else "")
        for row, score in enumerate(found.scores)
    ]
    yield Table([Column(), *(Column(task.label(r)) for r in every)], [[math("y·f(x)"), *cells]])
    if not found.joining:
        yield say("No multiplier is negative and every $y·f(x)$ is at least 1, so this try holds.")
        return
    yield say("The lowest $y·f(x)$ is below 1, so add its point, #.", _first(task, found.joining))
    if found.shares is not None:
        yield from _swap(task, found, found.shares)


def _swap(task: Task, found: Try, shares: Floats) -> Iterator[Block]:
    new, there = found.joining[0], "" if task.kernel.is_linear else " in the kernel's space"
    words = "These points cannot all be on the margin, so one must leave. Write # as a sum of the "
    yield say(words + "others#, with shares that add up to 1.", task.label(new), there)
    links = [task.label(new), sum_of(zip(shares, map(task.label, found.rows)), "·")]
    if task.kernel.is_linear:
        links += [sum_of(zip(shares, map(unabridged, task.points[found.rows])), "·")]
        links += [unabridged(task.points[new])]
    yield lines(chain(*links))
    words = "A point can leave if it has the class of # and a positive share, or the other class "
    yield say(words + "and a negative share.", task.label(new))
    ratios, leaver = _ratios(task, found, shares), _first(task, found.leaving)
    if len(ratios) == 1:
        yield say("Only # can, so drop it.", leaver)
        return
    columns = [Column(), *(Column(math(head)) for head in ("α", "|share|", "α ÷ |share|"))]
    yield Table(columns, [[task.label(r), *map(neat, (a, c, a / c))] for r, a, c in ratios])
    yield say("# has the least ratio, so drop it.", leaver)
