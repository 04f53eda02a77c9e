"""The multipliers, by the standard equations or by the shortcut of appending a 1 to each vector.

There are four right ways to write them: standard or augmented, and with or without their class's
sign. Where more points lie on the margin than are needed to fix it, weight can pass between those.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.working import linear
from tutor.working.arrays import Bools, Floats
from tutor.working.blocks import Block, Lines, lines
from tutor.working.entries import YES_NO, Axis, Label, Numbers, Reason
from tutor.working.formula import Formula, chain, math, result, stack
from tutor.working.linear import both_ways, combination, neat, neat_result, unabridged
from tutor.working.numbers import places_for
from tutor.working.prose import Text, counted, listed, say
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import below
from tutor.working.view import View

from .dual.bands import Fit
from .equations import MOST_SUPPORT, Plan, System, kept_exact, plane_of, shape_of_rows
from .hyperplane import lesson_question, plane_shown
from .planes import signed, sum_of
from .task import Task

APPEND = "Append the bias input 1 to each support vector"
# A student's rounded multiplier is taken to be the true one if it is this near.
NEAR = 0.02


class Convention(NamedTuple):
    """A system's multipliers as one kind of course writes them: a weight is sign × multiplier."""

    system: System
    signs: Floats
    values: Floats


def find_multipliers(task: Task, plan: Plan, support: list[int], sheet: Sheet) -> System | None:
    """The system with the weights as they were written; None if it is beyond working by hand."""
    if plan.standard is None:
        with sheet.step("Solve for the multipliers", line=task.line + 1):
            alphas = plan.fit.weights * task.signs + 0.0
            sheet.record(multipliers_entry(task, alphas, asked=alphas != 0, exact=True))
            sheet.show(_numerically, task, alphas)
        return None
    if plan.shortcut and _stops_at_shortcut(task, plan, plan.shortcut, sheet):
        systems = [plan.shortcut]
    else:
        systems = sheet.apply(right_systems, task, plan)
    system, known = systems[0], conventions(task, systems)
    if system.augmented:
        with sheet.step(APPEND, line=task.line + 1):
            sheet.show(_appended, task, system)
    with sheet.step("Solve for the multipliers", line=task.line + 1):
        if system.basis.rows and task.table is None:
            sheet.record(_products(task, system))
        asked = known[0].values != 0
        asked[[row for row in plan.movable if row in support]] = True
        most_like = partial(nearest, task, known, [*plan.movable])
        why = partial(_why_multiplier, task, known)
        entry = multipliers_entry(
            task, known[0].values, system, asked=asked, nearest=most_like, why=why
        )
        written = sheet.record(entry)
        sheet.show(system_shown, task, known[0], written)
    return sheet.apply(as_written, known, written)


def right_systems(task: Task, plan: Plan) -> list[System]:
    """Those that give the widest margin, with the one to show first."""
    shortcut = plan.shortcut if plan.shortcut_works else None
    found = [each for each in (shortcut, plan.standard) if each]
    return found[::-1] if task.working == "dual" else found


def _stops_at_shortcut(task: Task, plan: Plan, shortcut: System, sheet: Sheet) -> bool:
    """A shortcut that fails gets a note. If it was asked for, it is worked and marked right."""
    if plan.shortcut_works or task.working == "dual":
        return False
    if not task.working:
        sheet.show(_shortcut_fails, task, plan.fit, shortcut)
        return False
    with sheet.step(APPEND, line=task.line + 1):
        sheet.show(_appended, task, shortcut)
    with sheet.step("The augmented equations", line=task.line + 1):
        usual = conventions(task, [shortcut])[0]
        sheet.show(system_shown, task, usual, usual.values)
    with sheet.step("The shortcut's hyperplane", line=task.line + 2):
        sheet.show(plane_shown, task, shortcut, plane_of(task, shortcut))
        sheet.show(_shortcut_fails, task, plan.fit, shortcut)
    note = "Those are the augmented method's values, as asked, but they miss the widest margin."
    # A student may stop here or go on. To the marker that is a tie, so it follows either branch.
    kept = Label(key="shortcut kept", value=0, among=YES_NO, marks=0)
    return bool(sheet.record(replace(kept, options=lambda: (0, 1), why=lambda: say(note))))


def _shortcut_fails(view: View, task: Task, best: Fit, shortcut: System) -> Iterator[Block]:
    plane = plane_of(task, shortcut)
    scores = task.signs * plane(task.points)
    widths = task.numerator / np.array([np.linalg.norm(plane.w), best.length])
    flaw = say("has a margin of #, short of #", *(result(width, widths) for width in widths))
    if below(scores.min(), 1.0):
        words = "puts # on the wrong side" if scores.min() < 0 else "leaves # inside the margin"
        flaw = say(words, task.label(int(scores.argmin())))
    words = "It keeps $‖w‖^2 + b^2$ small, not $‖w‖^2$, and # do not fix a # by themselves."
    why = say(words, counted(len(shortcut.basis.rows), "point"), task.hyperplane_noun)
    if task.working:
        words = "This is the augmented method's result, but it is not the SVM, as it #. #"
        yield say(words + " The standard equations follow.", flaw, why)
    else:
        words = "The shortcut of appending a 1 fails here. It gives #, which #. #"
        yield say(words, plane.w_and_b(), flaw, why, role="note")


def multipliers_entry(
    task: Task, values: Floats, system: System | None = None, **fields: Any
) -> Numbers:
    either = ", augmented or standard" if task.classes and task.kernel.is_linear else ""
    question = f"What is each point's multiplier α{either}? The support vectors alone will do."
    return Numbers(
        **task.keys(task.words.key),
        value=values,
        axes=(task.space.rows._replace(secret=True),),
        marks=2,
        ask=f"each support vector's multiplier {task.words.letter}{either}",
        predict=lesson_question(task, system, question),
        rule=equation_rule(task, system),
        **fields,
    )


def equation_rule(task: Task, system: System | None = None) -> Text:
    if system and system.augmented:
        return say("$Σα_j S_j·S_i = y_i$ for each support vector $S_i$, with its 1 appended")
    product = task.kernel.between(math("x_j"), math("x_i"))
    if task.classes:
        return say("$Σα_j y_j # + b = y_i$ on the margin, and $Σα_j y_j = 0$", product)
    return say("$Σβ_j # + b = y_i ± ε$ on the edge of the tube, and $Σβ_j = 0$", product)


def _why_multiplier(task: Task, known: Sequence[Convention], row: int) -> Reason:
    (system, _, values), name = known[0], math(f"{task.words.letter}(#)", task.label(row))
    if row not in system.basis.rows:
        where = "is past its edge, so it takes the limit" if values[row] else "is not needed"
        worked = chain(name, neat(values[row]))
        return say("In this solution, # #: #", task.label(row), where, worked)
    unknowns = _unknowns(task, system)
    sides = zip((combination([*zip(line, unknowns)]) for line in system.matrix), system.right)
    written = listed([math("# = #", left, neat(right)) for left, right in sides], most=9)
    worked = chain(name, unknowns[system.basis.rows.index(row)], *both_ways(values[row]))
    other = next((each for each in known if each.system is not system), None)
    if other is None:
        return say("#, so #", written, worked)
    # A student may have used the other system.
    how = "In standard form, with $Σαy = 0$" if system.augmented else "With a 1 appended"
    return say(f"#, so #. {how}, it is #.", written, worked, neat(other.values[row]))


def _vector(n: int) -> Formula:
    return math("S_#", n + 1)


def _unknown(task: Task, n: int) -> Formula:
    return math(f"{task.words.letter}_#", n + 1)


def _unknowns(task: Task, system: System) -> list[Formula]:
    multipliers = [_unknown(task, n) for n in range(len(system.basis.rows))]
    return multipliers if system.augmented else [*multipliers, math("b")]


def _products(task: Task, system: System) -> Numbers:
    """Of S₁, S₂, …, with any bias input. They are never asked for, but a learner may ask why."""
    points, count = task.points[system.basis.members], len(system.basis.rows)
    if system.augmented:
        points = np.column_stack([points, np.full(count, system.bias_input)])
    names = [f"S{n + 1}" for n in range(len(points))]
    return Numbers(
        key="products",
        value=task.kernel(points, points[:count]),
        axes=(Axis(names, secret=True), Axis(names[:count], secret=True)),
        marks=0,
        exact=True,
        ask="the products of the support vectors",
        why=lambda i, j: task.kernel.worked(_vector(i), _vector(j), points[i], points[j]),
    )


def _appended(view: View, task: Task, system: System) -> Iterator[Block]:
    rows = system.basis.rows
    if not task.is_final:
        yield say(APPEND + ".")
    vectors = [stack(map(unabridged, (*task.points[row], 1))) for row in rows]
    named = [math("# = #", _vector(n), vector) for n, vector in enumerate(vectors)]
    notes = [say("#, $y = #$", task.label(row), task.y(row)) for row in rows]
    yield from (Lines([named[n : n + 4], notes[n : n + 4]]) for n in range(0, len(rows), 4))


def system_shown(view: View, task: Task, usual: Convention, written: Floats) -> Iterator[Block]:
    system, rows, fixed = usual.system, usual.system.basis.rows, usual.system.basis.fixed
    members = [_member(task, usual, n) for n in range(len(rows) + len(fixed))]
    if not rows:
        state = "that is not 0 has reached its limit" if fixed else "is 0"
        yield say("Every multiplier #, so there is nothing to solve.", state)
        yield Lines(members)
        return
    if system.augmented:
        yield say("Each support vector gives an equation, whose right side is its class.")
        yield _in_symbols(task, system)
        yield _products_shown(view, task, system)
    else:
        yield say("The equations are #.", equation_rule(task))
        yield Lines(members[: len(rows)])
        if fixed:
            yield say("A multiplier at its limit is known, so its terms move to the right side.")
            yield Lines(members[len(rows) :])
        if task.table is None:
            yield _products_shown(view, task, system)
        if len(members) <= 6:
            yield _in_symbols(task, system)
    yield from system_solved(view, task, usual, written)


def system_solved(view: View, task: Task, usual: Convention, written: Floats) -> Iterator[Block]:
    system = usual.system
    rows, unknowns = system.basis.rows, _unknowns(task, system)
    yield say("With the numbers put in:")
    yield linear.equations(system.matrix, system.right, unknowns)
    if view.full:
        yield from linear.elimination(system.matrix, system.right, unknowns)
        yield say("Solving these gives:")
    else:
        yield say("Solving these<< (`--full` shows how)>> gives:")
    links = [(*both_ways(usual.values[row])[:-1], neat_result(written[row])) for row in rows]
    solved = zip(unknowns, links, rows)
    yield Lines([(chain(alpha, *ends), say("for #", task.label(r))) for alpha, ends, r in solved])


def _member(task: Task, usual: Convention, n: int) -> list[Formula]:
    """S₃ = P4 = (1, 2), then its y or its edge, and its multiplier if that is known."""
    basis = usual.system.basis
    row = basis.members[n]
    named = chain(_vector(n), task.label(row), unabridged(task.points[row]))
    y = math("y_# = #", n + 1, task.y(row)) if task.classes else math("y = #", task.y(row))
    if row in basis.fixed:
        limit = usual.values[row]
        return [named, y, chain(_unknown(task, n), math("C" if limit > 0 else "−C"), neat(limit))]
    if task.classes:
        return [named, y]
    height = basis.edges[n]
    return [named, chain(math("f(#)", _vector(n)), task.edge(row, height), unabridged(height))]


def _in_symbols(task: Task, system: System) -> Lines:
    """α₁ S₁·S₁ − α₂ S₂·S₁ + b = +1, and so on, with any known terms still on the left."""
    members, found = system.basis.members, []
    signs = np.ones(len(members)) if system.augmented else task.signs[members]
    alphas = [_unknown(task, j) for j in range(len(members))]
    for i, edge in enumerate(system.basis.edges):
        products = [task.kernel.between(_vector(j), _vector(i)) for j in range(len(members))]
        left = sum_of(zip(signs, map(partial(math, "# #"), alphas, products)))
        right = signed(edge) if task.classes else unabridged(edge)
        found.append(math("# = #" if system.augmented else "# + b = #", left, right))
    if not system.augmented:
        found.append(math("# = 0", sum_of(zip(signs, alphas))))
    return lines(*found)


def _products_shown(view: View, task: Task, system: System) -> Lines:
    """Each product that the equations use: a few worked, and the rest three to a line."""
    entry = _products(task, system)
    pairs = [(i, j) for i, j in np.ndindex(entry.value.T.shape) if i <= j]
    count = len(pairs) if view.full or len(pairs) <= 6 else 2
    rest = [
        chain(task.kernel.between(_vector(i), _vector(j)), unabridged(entry.value[j, i]))
        for i, j in pairs[count:]
    ]
    packed = [rest[n : n + 3] for n in range(0, len(rest), 3)]
    return Lines([*view.worked(entry, pairs, count).rows, *packed])


def _numerically(view: View, task: Task, alphas: Floats) -> Iterator[Block]:
    yield say("The equations are #.", equation_rule(task))
    rows, limit = np.flatnonzero(alphas), int((np.abs(alphas) >= task.bands.c).sum())
    words = "They are beyond working by hand, so they are solved numerically. # not 0"
    words += f", and {limit:,} of those are at the limit $C$." if limit else "."
    yield say(words, counted(len(rows), "multiplier is", "multipliers are"))
    names = field("", lambda n: task.label(rows[n]))
    yield table(view, len(rows), names, field(math(task.words.letter), alphas[rows]))


def conventions(task: Task, systems: Sequence[System]) -> list[Convention]:
    """The usual one first: augmented multipliers carry the class's sign, standard ones do not."""
    ways = [task.signs, np.ones(len(task.signs))]
    return [
        Convention(s, signs, s.weights.astype(float) * signs + 0.0)
        for s in systems
        for signs in (ways[::-1] if s.augmented else ways)
    ]


def as_written(known: Sequence[Convention], written: Floats) -> System:
    """The system of the convention that these multipliers are most like, with their weights."""
    given = np.where(written == 0, np.nan, written)
    system, signs, _ = max(known, key=lambda convention: _likeness(convention.values, given))
    return system._replace(weights=kept_exact(system.weights, written * signs))


def nearest(task: Task, known: Sequence[Convention], on_edge: list[int], given: Floats) -> Floats:
    """The right multipliers that are most like those given. A blank is NaN."""
    found = [convention.values for convention in known]
    count = int(np.count_nonzero(~np.isnan(given)))
    if _likeness(found[0], given) == (count, count) and _closeness(found[0], given)[0] == count:
        return found[0]
    if 0 < len(on_edge) <= MOST_SUPPORT:
        moves = task.cached(("moves", *on_edge), lambda: _moves(task, on_edge))
        fitted = [_fitted(task, each, on_edge, moves, given) for each in known if moves.size]
        # The working explains the known sets, so another has to fit better than they do.
        least = min(count, 1 + max(_likeness(values, given)[0] for values in found))
        found += [values for values in fitted if _likeness(values, given)[0] >= least]
    likeness = [_likeness(values, given) for values in found]
    best = [values for values, like in zip(found, likeness) if like == max(likeness)]
    return best[0] if len(best) == 1 else max(best, key=lambda values: _closeness(values, given))


def _likeness(values: Floats, given: Floats) -> tuple[int, int]:
    """How many of the given numbers are near these values, and how many have their sign."""
    tolerance = np.maximum(NEAR * np.abs(values), 0.01 * (np.abs(values) > NEAR))
    near = np.abs(values - given) <= tolerance
    return int(near.sum()), int((np.sign(values) == np.sign(given)).sum())


def _closeness(values: Floats, given: Floats) -> tuple[int, int]:
    """How many of the given numbers are these values rounded, and how many are them exactly."""
    there = ~np.isnan(given)
    units = 10.0 ** -np.array([places_for(number, 9) for number in given[there]])
    over = (np.abs(values) - np.abs(given))[there] / np.minimum(units, 0.01)
    return int(((over >= -0.5) & (over < 1)).sum()), int((np.abs(over) < 1e-6).sum())


def _moves(task: Task, rows: list[int]) -> Floats:
    """Weight may pass between points on the edges in any way that leaves w and Σαy as they are."""
    return _null_space(np.column_stack([shape_of_rows(task, rows), np.ones(len(rows))]).T)


def _fitted(
    task: Task, convention: Convention, rows: list[int], moves: Floats, given: Floats
) -> Floats:
    """The convention's multipliers, moved towards those given and then, where blank, towards 0.

    A weight that passes its limit is pinned there, and the fit is made again.
    """
    values, signs = convention.values.copy(), convention.signs[rows]
    start, wanted = values[rows] * signs, given[rows] * signs
    least, most = task.bands.limits(task.signs[rows] if task.classes else np.sign(start))
    if convention.system.augmented:
        least, most = np.full((2, len(rows)), [[-np.inf], [np.inf]])
    pinned, blank, tolerance = (
        np.full(len(rows), np.nan),
        np.isnan(wanted),
        1e-11 * np.abs(start).max(),
    )
    for _ in rows:
        weights, free = start, moves
        for cells, aim in ((~np.isnan(pinned), pinned), (~blank, wanted), (blank, 0 * start)):
            weights, free = _closer(weights, free, cells, aim)
        excess = np.maximum(least - weights, weights - most)
        if excess.max() <= tolerance:
            values[rows] = np.where(np.abs(weights) > tolerance, weights, 0) * signs
            break
        pinned[excess.argmax()] = np.clip(weights, least, most)[excess.argmax()]
    return values


def _closer(weights: Floats, moves: Floats, cells: Bools, aim: Floats) -> tuple[Floats, Floats]:
    """Bring these cells as near to their aim as the moves allow; the moves left keep them there."""
    if not cells.any() or np.abs(moves[cells]).max(initial=0) < 1e-9:
        return weights, moves
    steps = np.linalg.lstsq(moves[cells], (aim - weights)[cells], rcond=1e-9)[0]
    return weights + moves @ steps, moves @ _null_space(moves[cells])


def _null_space(matrix: Floats) -> Floats:
    _, sizes, axes = np.linalg.svd(matrix)
    return np.asarray(axes[(sizes > 1e-9).sum() :].T)
