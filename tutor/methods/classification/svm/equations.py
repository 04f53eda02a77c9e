"""The working from the support vectors to f(x), as it is shown."""

from collections.abc import Iterator

import numpy as np

from tutor.working import linear
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Lines, Table, lines
from tutor.working.formula import Formula, chain, given, math, stack, total
from tutor.working.linear import both_ways, neat, neat_result
from tutor.working.prose import Text, counted, say
from tutor.working.ties import tie
from tutor.working.view import View

from . import arithmetic, entries, multipliers
from .arithmetic import signed, unknown, vector
from .dual import Fit
from .systems import System
from .task import Plane, Task

SIDE_BY_SIDE = 3


def kernel(view: View, task: Task) -> Iterator[Block]:
    name, count = "RBF" if task.kernel.name == "rbf" else task.kernel.name, len(task.points)
    yield say("The # kernel takes the place of every dot product.", name)
    shown = view.sample(count)
    pairs = [(a, b) for a in shown for b in shown if a < b or (a == b and name != "RBF")]
    worked = [
        arithmetic.product(
            task.kernel, task.label(a), task.label(b), task.points[a], task.points[b]
        )
        for a, b in (pairs if view.full and task.table is not None else pairs[:2])
    ]
    yield lines(math("K(x, z) = #", task.kernel.rule()), *worked)
    if task.table is not None:
        labels = [task.label(row) for row in range(count)]
        rows = [[label, *map(neat, row)] for label, row in zip(labels, task.table)]
        yield Table([Column(math("K")), *map(Column, labels)], rows, uniform=True)


def vectors(view: View, task: Task, solved: System) -> Iterator[Block]:
    rows = solved.basis.rows
    if not task.final:
        yield say("Append the bias input 1 to each support vector.")
    columns = [
        math("# = #", vector(n), stack([neat(x) for x in (*task.points[row], 1)]))
        for n, row in enumerate(rows)
    ]
    notes = [say("#, $y = #$", task.label(row), signed(task.signs[row])) for row in rows]
    for start in range(0, len(rows), SIDE_BY_SIDE + 1):
        part = slice(start, start + SIDE_BY_SIDE + 1)
        yield Lines([columns[part], notes[part]])


def system(view: View, task: Task, solved: System, written: Floats) -> Iterator[Block]:
    basis = solved.basis
    if not basis.rows:
        reach = "Every multiplier that is not 0 has reached its limit" if basis.fixed else ""
        yield say("#, so there is nothing to solve.", reach or "Every multiplier is 0")
        yield _fixed(task, solved)
        return
    yield from (_augmented_opening if solved.augmented else _standard_opening)(view, task, solved)
    unknowns = arithmetic.unknowns(task, solved)
    yield say("With the numbers put in:")
    yield linear.equations(solved.matrix, solved.right, unknowns)
    if view.full:
        yield from linear.elimination(solved.matrix, solved.right, unknowns)
    yield say("Solving these gives:" if view.full else "Solving these (`--full` shows how) gives:")
    yield Lines(
        [
            (
                chain(
                    unknown(task, n), *both_ways(solved.solved[n])[:-1], neat_result(written[row])
                ),
                say("for #", task.label(row)),
            )
            for n, row in enumerate(basis.rows)
        ]
    )


def _augmented_opening(view: View, task: Task, solved: System) -> Iterator[Block]:
    rows = solved.basis.rows
    yield say("Each support vector gives an equation, whose right side is its class.")
    places = range(len(rows))
    sides = [
        total([math("# #·#", unknown(task, j), vector(j), vector(i)) for j in places])
        for i in places
    ]
    yield lines(*(math("# = #", side, signed(task.signs[r])) for side, r in zip(sides, rows)))
    yield _products(view, task, solved)


def _standard_opening(view: View, task: Task, solved: System) -> Iterator[Block]:
    basis = solved.basis
    yield say("The equations are #.", multipliers.equation_rule(task, False))
    yield Lines([_member(task, solved, n) for n in range(len(basis.rows))])
    if basis.fixed:
        yield say("A multiplier at its limit is known, so its terms move to the right side.")
        yield _fixed(task, solved)
    if task.table is None:
        yield _products(view, task, solved)
    if len(basis.members) <= 6:
        yield lines(*(_substituted(task, solved, n) for n in range(len(basis.rows) + 1)))


def _member(task: Task, solved: System, n: int) -> tuple[Formula | Text, ...]:
    row = solved.basis.members[n]
    named = chain(vector(n), task.label(row), neat(task.points[row]))
    if task.classes:
        return named, math("y_# = #", n + 1, signed(task.signs[row]))
    if n >= len(solved.basis.rows):
        return named, math("y = #", given(task.space.data.values[row]))
    edge = solved.basis.edges[n]
    return named, chain(math("f(#)", vector(n)), arithmetic.tube_edge(task, row, edge), neat(edge))


def _fixed(task: Task, solved: System) -> Lines:
    first, rows = len(solved.basis.rows), []
    for n, row in enumerate(solved.basis.fixed, first):
        value = float(solved.weights[row]) * task.signs[row]
        limit = chain(unknown(task, n), math("C" if value > 0 else "−C"), neat(value))
        rows.append((*_member(task, solved, n), limit))
    return Lines(rows)


def _substituted(task: Task, solved: System, n: int) -> Formula:
    """Equation n with its known terms still on the left; the last is Σαy = 0."""
    basis, last = solved.basis, n == len(solved.basis.rows)
    terms = []
    for j, row in enumerate(basis.members):
        product = arithmetic.product_name(task.kernel, vector(j), vector(n))
        term = unknown(task, j) if last else math("# #", unknown(task, j), product)
        terms.append((task.signs[row], term))
    if last:
        return math("# = 0", linear.combination(terms))
    edge = signed(basis.edges[n]) if task.classes else neat(basis.edges[n])
    return math("# + b = #", linear.combination(terms), edge)


def _products(view: View, task: Task, solved: System) -> Lines:
    """Each product that the equations use: a few worked, and the rest three to a line."""
    points = arithmetic.vectors(task, solved)
    pairs = [(i, j) for i in range(len(solved.basis.rows)) for j in range(i, len(points))]
    count = len(pairs) if view.full or len(pairs) <= 6 else 2
    worked: list[Formula] = [
        arithmetic.product(task.kernel, vector(i), vector(j), points[i], points[j])
        for i, j in pairs[:count]
    ]
    table = task.kernel(points, points)
    rest = [
        chain(arithmetic.product_name(task.kernel, vector(i), vector(j)), neat(table[i, j]))
        for i, j in pairs[count:]
    ]
    packed = [rest[n : n + SIDE_BY_SIDE] for n in range(0, len(rest), SIDE_BY_SIDE)]
    return Lines([*((line,) for line in worked), *packed])


def plane(view: View, task: Task, solved: System | None, found: Plane) -> Iterator[Block]:
    if solved and solved.augmented:
        terms = arithmetic.weighted_sum(task, found.weights, solved.basis.rows, 1)
        yield say("Add the vectors, each times its multiplier. The last part of the sum is $b$.")
        yield lines(chain(math("Σα_i S_i"), terms, *both_ways(np.append(found.w, found.b))))
    else:
        if task.kernel.is_linear:
            yield view.worked("w", [0])
        if solved and solved.basis.anchors:
            anchor = task.label(solved.basis.anchors[0])
            yield say("Take #, such as #.", entries.bias_rule(task, False), anchor)
            yield lines(arithmetic.bias(task, solved, found))
        elif solved:
            edge = "the margin" if task.classes else "an edge"
            yield say("No point lies on #, and each has to stay on its own side of it.", edge)
            yield lines(*arithmetic.bounds(task, solved, found))
        else:
            yield say("The $b$ that meets every point's condition is #.", neat(found.b))
    yield lines(arithmetic.function(task, found))
    if solved and (powers := arithmetic.multiplied_out(task, found)):
        yield say("Multiplied out, #.", powers)


def bias_ties(fit: Fit, found: Plane) -> Iterator[Text]:
    low, high = fit.biases
    if low < high:
        what = say("no point holds $b$ in place, so every $b$ from # to # is optimal", low, high)
        yield tie(what, say("The middle one, #, is taken", found.b), ["any other"])


def numerical(view: View, task: Task, fit: Fit) -> Iterator[Block]:
    yield say("The equations are #.", multipliers.equation_rule(task, False))
    sizes = np.abs(fit.weights)
    rows, limit = np.flatnonzero(sizes), int((sizes >= task.bands.c).sum())
    words = "They are beyond working by hand, so they are solved numerically. # not 0"
    counts = say(words, counted(len(rows), "multiplier is", "multipliers are"))
    yield (
        say("#, and # of those are at the limit $C$.", counts, f"{limit:,}")
        if limit
        else say("#.", counts)
    )
    shown = rows[view.sample(len(rows))]
    table = [[task.label(row), fit.weights[row] * task.signs[row]] for row in shown]
    yield Table([Column(), Column(math(task.letter))], table, left_out=len(rows) - len(shown))
