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
from tutor.working.linear import both_ways, neat, rationals, solution, unabridged
from tutor.working.prose import Text, listed, say
from tutor.working.ties import smallest, snap
from tutor.working.view import View

from . import equations, training
from .dual import Fit
from .equations import Basis, System, Task
from .planes import Plane, sum_of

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


def search(task: Task, best: Fit) -> list[Try] | str:
    """The tries, of which the last holds; or else why there is no search by hand."""
    most = MOST_POINTS if task.kernel.is_linear else training.MOST_IN_TABLE
    if not task.is_hard:
        return "a soft margin has no short search by hand"
    if len(task.points) > most or task.points.shape[1] > equations.MOST_FEATURES:
        many = "points" if len(task.points) > most else "features"
        return f"there are too many {many} for a search by hand"
    if task.kernel.diagonal(task.points).max() > LARGEST_PRODUCT:
        return _DIGITS
    rows, tries = _nearest_pairs(task)[0], []
    for _ in range(MOST_TRIES):
        if not (found := _tried(task, best, rows)):
            break
        tries.append(found)
        if not (found.joining or found.leaving):
            if equations.is_optimal(task, best, found.plane(task.points)):
                return tries
            break
        rows = sorted({*rows, *found.joining[:1]} - {*found.leaving[:1]})
    else:
        return f"a search by hand takes more than {MOST_TRIES} tries here"
    return _DIGITS


def _squared_distances(task: Task) -> Floats:
    """In the kernel's space."""
    every = [*range(len(task.points))]
    products = equations.products(task, every, every)
    return np.asarray(products.diagonal()[:, None] - 2 * products + products.diagonal(), float)


def _nearest_pairs(task: Task) -> list[list[int]]:
    pairs = np.argwhere(np.triu(task.signs[:, None] != task.signs))
    return list(pairs[smallest(_squared_distances(task)[*pairs.T])].tolist())


def _tried(task: Task, best: Fit, rows: list[int]) -> Try | None:
    y = task.signs
    system = equations.standard(task, Basis(best, rows, [], rows, y[rows]))
    if not system or np.abs(system.weights).max() > LARGEST_MULTIPLIER:
        return None
    plane = equations.plane_of(task, system)
    # In fractions, so that points far from the origin lose no digits.
    sums = equations.products(task, [*range(len(y))], rows) @ system.weights[rows]
    scores = snap(y * (sums - sums[rows[0]] + int(y[rows[0]])).astype(float), 100)
    scores = np.where(np.abs(scores - 1) <= best.room, 1, scores)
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
    solved = solution(system.matrix, rationals([*equations.products(task, [new], rows)[0], 1]))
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


def shown(view: View, task: Task, best: Fit, support: list[int], checked: bool) -> Iterator[Block]:
    """The last try is left to later steps if they solve the same points, and all are `checked`."""
    if task.table is not None:
        # A rounded table could lead to other points.
        task = task._replace(table=task.kernel(task.points, task.points))
    if isinstance(tries := search(task, best), str):
        yield from training.from_solver(view, task, best, support, tries)
        return
    last, basis = tries[-1], equations.basis_of(task, best, support)
    worked = tries[:-1] if checked and basis and basis.rows == last.rows else tries
    yield from _start(view, task)
    if worked:
        weighted = "$w = Σα_i y_i x_i$, and " * task.kernel.is_linear
        rule = training.b_entry(task, last.system, last.plane).rule
        yield say(f"A try puts its points on the margin. Then {weighted}#.", rule)
    for number, each in enumerate(tries, 1):
        yield say("Try #: #", str(number), _names(task, each.rows), role="heading")
        if number > len(worked):
            yield say("The next steps solve this try and check every point. It holds.")
        else:
            yield from _solved(view, task, each)
            yield from _checked(view, task, each)
    if more := [row for row in support if row not in last.rows]:
        yield say(
            "$y·f(x)$ is also 1 at #. Every such point is a support vector.", _names(task, more)
        )
    if not np.allclose(last.plane.weights, best.weights, atol=1e-6 * np.abs(best.weights).max()):
        yield say("More than one set of multipliers gives this $f$, and each is right.")
    yield say("So the support vectors are:")
    yield from training.support_table(view, task, best, support)


def _names(task: Task, rows: Sequence[int]) -> Text:
    return listed([task.label(row) for row in rows])


def _first(task: Task, rows: Sequence[int]) -> Text:
    tied = say(" (tied with #)", _names(task, rows[1:])) if rows[1:] else ""
    return say("##", task.label(rows[0]), tied)


def _start(view: View, task: Task) -> Iterator[Block]:
    pair, *tied = _nearest_pairs(task)
    words = "To find the support vectors, first try the nearest points of opposite classes"
    words += "" if task.kernel.is_linear else ", measured in the kernel's space"
    yield say(words + (". Several pairs tie, and any will do." if tied else "."))
    yield lines(_distance(task, *pair))
    if view.full:
        ups, downs = (np.flatnonzero(task.signs == y).tolist() for y in (1, -1))
        squares = _squared_distances(task)
        rows = [[task.label(up), *map(unabridged, squares[up, downs])] for up in ups]
        columns = [Column(math("d^2")), *(Column(task.label(row)) for row in downs)]
        yield Table(columns, rows, uniform=True)


def _distance(task: Task, a: int, b: int) -> Formula:
    stages = [squared_gaps(map(unabridged, task.points[a]), map(unabridged, task.points[b]))]
    if task.table is not None:
        cells = (a, a), (a, b), (b, b)
        names = [task.kernel.between(task.label(i), task.label(j)) for i, j in cells]
        values = [unabridged(task.table[cell]) for cell in cells]
        stages = [math("# − 2·# + #", *terms) for terms in (names, values)]
    name = math("d(#, #)^2", task.label(a), task.label(b))
    return chain(name, *stages, unabridged(_squared_distances(task)[a, b]))


def _solved(view: View, task: Task, found: Try) -> Iterator[Block]:
    rows, usual = found.rows, equations.conventions(task, [found.system])[0]
    if len(rows) == 2:
        square = _squared_distances(task)[*rows]
        if rows != _nearest_pairs(task)[0]:
            yield lines(_distance(task, *rows))
        alpha = chain(math("α = 2/{d^2}"), math("2/#", unabridged(square)), *both_ways(2 / square))
        yield say("With only two points, both multipliers are #.", alpha)
    elif view.full:
        yield from training.system_shown(view, task, usual, usual.values)
    else:
        yield say("The equations are #.", training.equation_rule(task))
        yield from training.system_solved(view, task, usual, usual.values)


def _checked(view: View, task: Task, found: Try) -> Iterator[Block]:
    if found.leaving and not found.joining:
        words = "No multiplier may be negative, so drop the point with the lowest, #."
        yield say(words, _first(task, found.leaving))
        return
    system, plane, every = found.system, found.plane, range(len(task.points))
    w = [training.w_worked(task, plane)] * task.kernel.is_linear
    some = every if view.full else found.joining[:1]
    values = (plane.worked(task.points[row], task.label(row)) for row in some)
    yield lines(*w, training.b_worked(task, system, plane), plane.function(), *values)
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
