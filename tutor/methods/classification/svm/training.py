"""The steps of training, as they are done by hand. Classification and regression share them.

The optimum is found numerically first. It says which points are support vectors, and `search` shows
how to find them on paper. Their multipliers, w and b are then worked out again, in fractions.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.keys import Key, number
from tutor.problem.limits import LARGEST
from tutor.problem.refusal import Refusal
from tutor.toolkit.method import Slip
from tutor.working import expressions, linear
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Lines, Table, lines
from tutor.working.entries import YES_NO, Axis, Label, Number, Numbers, Points, Reason
from tutor.working.expressions import Expr
from tutor.working.formula import MOST_TERMS, Formula, chain, given, math, result, stack, total
from tutor.working.linear import both_ways, combination, in_fractions, neat, neat_result, unabridged
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import below, snap, tie
from tutor.working.view import View

from . import equations
from .dual import Fit
from .equations import Convention, Plan, System, Task, as_written, biases, normal, plane_of
from .kernels import Kernel
from .planes import Plane, labelled, signed, sum_of, symbols

C = Key(
    "c",
    number(above=0),
    "The price of slack in a soft margin. Default: no slack is allowed.",
    says="$C$ = #",
)
MOST_IN_TABLE = 8
OBJECTIVE = "{‖w‖^2}/2 + C·Σξ"
APPEND = "Append the bias input 1 to each support vector"
# By whether there are classes, and whether the margin is hard.
_SUPPORT_VECTORS = {
    (True, True): "on the edges of the widest empty strip between the classes",
    (True, False): "with $y·f(x) ≤ 1$: on the margin, or past it",
    (False, True): "on the edges of the tube",
    (False, False): "on the edges of the tube, or outside it",
}


class Machine(NamedTuple):
    """`values` is f at each point, and `length` is ‖w‖. `multipliers` are the standard ones."""

    task: Task
    best: Fit
    support: list[int]
    system: System | None
    multipliers: dict[str, float]
    plane: Plane
    values: Floats
    length: float


def train(task: Task, best: Fit, support: list[int], sheet: Sheet) -> Machine:
    """Work out f from these support vectors, which may be a student's and not the `best` ones."""
    rows, written = sorted(support), None if task.table is None else task.table.tobytes()
    plan = task.once((written, *rows), lambda: equations.plan_for(task, best, rows))
    system, fit = find_multipliers(task, plan, rows, sheet), plan.fit
    # JSON has the standard multipliers by name, whichever were shown.
    alphas = (plan.standard or fit).weights.astype(float) * task.signs
    named = {task.space.rows.names[r]: float(alphas[r]) for r in np.flatnonzero(alphas).tolist()}
    if task.final:
        sheet.report("alphas" if task.classes else "betas", named)
    plane = find_plane(task, fit, system, sheet)
    if system is None and plane.b == fit.b and np.array_equal(plane.w, fit.w):
        return Machine(task, best, support, system, named, plane, fit.values, fit.length)
    values = plane(task.points)
    if task.kernel.is_linear:
        squared = plane.w @ plane.w
    elif task.is_hard and task.classes:
        squared = np.abs(plane.weights).sum()
    else:
        squared = abs(plane.weights @ (values - plane.b))
    return Machine(task, best, support, system, named, plane, values, float(np.sqrt(squared)))


def with_kernel_table(task: Task, sheet: Sheet) -> Task:
    kernel, points = task.kernel, task.points
    if kernel.is_linear:
        return task
    if kernel.diagonal(np.vstack([points, task.space.queries])).max() > LARGEST**2:
        fix = "Add `scale: zscore`, or lower `degree` or `gamma`."
        raise Refusal("the kernel's values are too large to work with.", fix)

    def why(a: int, b: int) -> Formula:
        return kernel.worked(task.label(a), task.label(b), points[a], points[b])

    with sheet.step("The kernel", line=task.line):
        if len(points) <= MOST_IN_TABLE:
            entry = Numbers(
                key="kernel",
                value=sheet.apply(Kernel.__call__, kernel, points, points),
                axes=(task.space.rows, task.space.rows),
                mirrored=True,
                asked=np.tri(len(points), k=-(kernel.name == "rbf"), dtype=bool),
                ask="the kernel's value for each pair of points",
                rule=kernel.rule,
                why=why,
            )
            task = task._replace(table=sheet.record(entry))
        sheet.show(_kernel_shown, task, why)
    return task


def _kernel_shown(view: View, task: Task, why: Callable[[int, int], Formula]) -> Iterator[Block]:
    name, shown = task.kernel.name.replace("rbf", "RBF"), view.sample(len(task.points))
    yield say("The # kernel takes the place of every dot product.", name)
    pairs = [(a, b) for a in shown for b in shown if a < b or (a == b and name != "RBF")]
    pairs = pairs if view.full and task.table is not None else pairs[:2]
    yield lines(task.kernel.rule, *(why(*pair) for pair in pairs))
    if task.table is not None:
        labels = [task.label(row) for row in range(len(task.points))]
        rows = [[label, *map(unabridged, row)] for label, row in zip(labels, task.table)]
        yield Table([Column(math("K")), *map(Column, labels)], rows, uniform=True)


def find_support(
    task: Task, best: Fit, sheet: Sheet, shown: Callable[..., Iterator[Block]] | None = None
) -> list[int]:
    """`shown` lays out how they are found, if that need not be `from_solver`."""
    rows = best.support(task.bands)

    def supports(given: list[int]) -> bool:
        past = np.flatnonzero(task.bands.slack(best.values) > best.room).tolist()
        fit = task.optimum_of(sorted(given)) if set(past) <= set(given) <= set(rows) else None
        if fit is None:
            return False
        # Fewer points may leave b a range, and then it is enough that the true b lies in it.
        b = min(max(best.b, fit.biases[0]), fit.biases[1])
        return bool(np.abs(fit.values - fit.b + b - best.values).max() <= 1e3 * best.room)

    def why() -> Reason:
        names = listed([task.label(row) for row in rows]) if rows else "no point"
        test = "$y·f(x) ≤ 1$" if task.classes else "$|y − f(x)| ≥ ε$"
        return say(f"For the optimal $f$, {test} at # and at no other point.", names)

    sheet.show(shown or from_solver, task, best, rows)
    return sheet.record(support_entry(task, rows, why=why, allows=supports))


def support_entry(task: Task, rows: list[int], **fields: Any) -> Points:
    return Points(
        **task.keys("support_vectors"),
        value=rows,
        rows=task.space.rows,
        marks=2,
        ask="the support vectors",
        predict="Which points are the support vectors?" * task.has_shortcut,
        rule=say(f"They are the points {_SUPPORT_VECTORS[bool(task.classes), task.is_hard]}."),
        possible=lambda given: task.optimum_of(sorted(given)) is not None,
        **fields,
    )


def from_solver(
    view: View,
    task: Task,
    best: Fit,
    rows: list[int],
    why: str = "a tube has no short search by hand",
) -> Iterator[Block]:
    if not rows:
        yield say("A level $f$ keeps every point inside the tube, so none is a support vector.")
        return
    where = "on the margin" if task.classes else "on the edges of the tube"
    where += "" if task.is_hard else " or past it" if task.classes else " or outside it"
    words = "The support vectors come from a numerical solver, as #. It finds # #."
    yield say(words, why, counted(len(rows), "point"), where)
    yield from support_table(view, task, best, rows)


def support_table(view: View, task: Task, best: Fit, rows: list[int]) -> Iterator[Block]:
    shown = [rows[n] for n in view.sample(len(rows))]
    columns = [Column(), *map(Column, symbols(task.space.data.features)), Column(math("y"))]
    cells = [[task.label(r), *map(unabridged, task.points[r]), _y(task, r)] for r in shown]
    yield Table(columns, cells, left_out=len(rows) - len(shown))
    basis = equations.basis_of(task, best, rows)
    if basis and (spare := [task.label(row) for row in rows if row not in basis.members]):
        used = listed([task.label(row) for row in sorted(basis.members)] or ["none"])
        yield say("Not all are needed. Use #, and give # a multiplier of 0.", used, listed(spare))


def _y(task: Task, row: int) -> Formula:
    return signed(task.signs[row]) if task.classes else given(task.space.data.values[row])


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
    system, known = systems[0], equations.conventions(task, systems)
    if system.augmented:
        with sheet.step(APPEND, line=task.line + 1):
            sheet.show(_appended, task, system)
    with sheet.step("Solve for the multipliers", line=task.line + 1):
        if system.basis.rows and task.table is None:
            sheet.record(_products(task, system))
        asked = known[0].values != 0
        asked[[row for row in plan.movable if row in support]] = True
        nearest = partial(equations.nearest, task, known, [*plan.movable])
        fields = {"asked": asked, "nearest": nearest, "why": partial(_why_multiplier, task, known)}
        written = sheet.record(multipliers_entry(task, known[0].values, system, **fields))
        sheet.show(system_shown, task, known[0], written)
    return sheet.apply(as_written, known, written)


def right_systems(task: Task, plan: Plan) -> list[System]:
    """Those that give the widest margin, with the one to show first."""
    found = [each for each in (plan.shortcut_works and plan.shortcut, plan.standard) if each]
    return found[::-1] if task.working == "dual" else found


def _stops_at_shortcut(task: Task, plan: Plan, shortcut: System, sheet: Sheet) -> bool:
    """A shortcut that fails gets a note. If it was asked for it is worked, and its values stand."""
    if plan.shortcut_works or task.working == "dual":
        return False
    if not task.working:
        sheet.show(_shortcut_fails, task, plan.fit, shortcut)
        return False
    with sheet.step(APPEND, line=task.line + 1):
        sheet.show(_appended, task, shortcut)
    with sheet.step("The augmented equations", line=task.line + 1):
        usual = equations.conventions(task, [shortcut])[0]
        sheet.show(system_shown, task, usual, usual.values)
    with sheet.step("The shortcut's hyperplane", line=task.line + 2):
        sheet.show(_plane_shown, task, shortcut, plane_of(task, shortcut))
        sheet.show(_shortcut_fails, task, plan.fit, shortcut)
    note = "Those are the augmented method's values, as asked, but they miss the widest margin."
    kept = Label(key="shortcut kept", value=0, among=YES_NO, marks=0)
    return bool(sheet.record(replace(kept, options=lambda: (0, 1), why=lambda: say(note))))


def _shortcut_fails(view: View, task: Task, best: Fit, shortcut: System) -> Iterator[Block]:
    plane = plane_of(task, shortcut)
    scores = task.signs * plane(task.points)
    widths = task.across / np.array([np.linalg.norm(plane.w), best.length])
    flaw = say("has a margin of #, short of #", *(result(width, widths) for width in widths))
    if below(scores.min(), 1.0):
        words = "puts # on the wrong side" if scores.min() < 0 else "leaves # inside the margin"
        flaw = say(words, task.label(int(scores.argmin())))
    words = "It keeps $‖w‖^2 + b^2$ small, not $‖w‖^2$, and # do not fix a # by themselves."
    why = say(words, counted(len(shortcut.basis.rows), "point"), hyperplane_noun(task))
    if task.working:
        words = "This is the augmented method's result, but it is not the SVM, as it #. #"
        yield say(words + " The standard equations follow.", flaw, why)
    else:
        words = "The shortcut of appending a 1 fails here. It gives #, which #. #"
        yield say(words, plane.w_and_b(), flaw, why, role="note")


def hyperplane_noun(task: Task) -> str:
    return {1: "point", 2: "line", 3: "plane"}.get(task.points.shape[1], "hyperplane")


def multipliers_entry(
    task: Task, values: Floats, system: System | None = None, **fields: Any
) -> Numbers:
    either = ", augmented or standard" if task.classes and task.kernel.is_linear else ""
    question = f"What is each point's multiplier α{either}? The support vectors alone will do."
    return Numbers(
        **task.keys("alphas" if task.classes else "betas"),
        value=values,
        axes=(task.space.rows._replace(secret=True),),
        marks=2,
        ask=f"each support vector's multiplier {task.letter}{either}",
        predict=_question(task, system, question),
        rule=equation_rule(task, system),
        **fields,
    )


def _question(task: Task, system: System | None, words: str) -> str:
    """A lesson asks only for what the learner can work out."""
    return words if system and task.is_hard and task.classes else ""


def equation_rule(task: Task, system: System | None = None) -> Text:
    if system and system.augmented:
        return say("$Σα_j S_j·S_i = y_i$ for each support vector $S_i$, with its 1 appended")
    product = task.kernel.between(math("x_j"), math("x_i"))
    if task.classes:
        return say("$Σα_j y_j # + b = y_i$ on the margin, and $Σα_j y_j = 0$", product)
    return say("$Σβ_j # + b = y_i ± ε$ on the tube's edges, and $Σβ_j = 0$", product)


def _why_multiplier(task: Task, known: Sequence[Convention], row: int) -> Reason:
    (system, _, values), name = known[0], math(f"{task.letter}(#)", task.label(row))
    if row not in system.basis.rows:
        where = "is past its edge, so it takes the limit" if values[row] else "bears no weight"
        worked = chain(name, neat(values[row]))
        return say("In this solution, # #: #", task.label(row), where, worked)
    unknowns = _unknowns(task, system)
    sides = zip((combination([*zip(line, unknowns)]) for line in system.matrix), system.right)
    written = listed([math("# = #", left, neat(right)) for left, right in sides], most=9)
    worked = chain(name, unknowns[system.basis.rows.index(row)], *both_ways(values[row]))
    if len(known) < 3:
        return say("#, so #", written, worked)
    # A student may have used the other system.
    how = "In standard form, with $Σαy = 0$" if system.augmented else "With a 1 appended"
    return say(f"#, so #. {how}, it is #.", written, worked, neat(known[2].values[row]))


def _vector(n: int) -> Formula:
    return math("S_#", n + 1)


def _unknown(task: Task, n: int) -> Formula:
    return math(f"{task.letter}_#", n + 1)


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
    if not task.final:
        yield say(APPEND + ".")
    vectors = [stack(map(unabridged, (*task.points[row], 1))) for row in rows]
    named = [math("# = #", _vector(n), vector) for n, vector in enumerate(vectors)]
    notes = [say("#, $y = #$", task.label(row), _y(task, row)) for row in rows]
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
    yield say(
        "Solving these gives:" if view.full else "Solving these<< (`--full` shows how)>> gives:"
    )
    links = [(*both_ways(usual.values[row])[:-1], neat_result(written[row])) for row in rows]
    solved = zip(unknowns, links, rows)
    yield Lines([(chain(alpha, *ends), say("for #", task.label(r))) for alpha, ends, r in solved])


def _member(task: Task, usual: Convention, n: int) -> list[Formula]:
    """S₃ = P4 = (1, 2), then its y or its edge, and its multiplier if that is known."""
    basis = usual.system.basis
    row = basis.members[n]
    named = chain(_vector(n), task.label(row), unabridged(task.points[row]))
    y = math("y_# = #", n + 1, _y(task, row)) if task.classes else math("y = #", _y(task, row))
    if row in basis.fixed:
        limit = usual.values[row]
        return [named, y, chain(_unknown(task, n), math("C" if limit > 0 else "−C"), neat(limit))]
    edge = math("f(#)", _vector(n)), _edge(task, row, basis.edges[n]), unabridged(basis.edges[n])
    return [named, y if task.classes else chain(*edge)]


def _edge(task: Task, row: int, edge: float) -> Formula:
    """±1, or y ± ε."""
    if task.classes:
        return neat(edge)
    y = task.space.data.values[row]
    return math("# − #" if edge < y else "# + #", y, task.epsilon)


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
    return lines(*found, *([] if system.augmented else [math("# = 0", sum_of(zip(signs, alphas)))]))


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
    yield table(view, len(rows), names, field(math(task.letter), alphas[rows]))


def find_plane(task: Task, fit: Fit, system: System | None, sheet: Sheet) -> Plane:
    title = "The hyperplane" if task.kernel.is_linear else "The decision function"
    with sheet.step(title if task.classes else "The fitted function", line=task.line + 2):
        w: Any = sheet.apply(normal, task, system.weights) if system else fit.w
        plane = task.plane((system or fit).weights.astype(float), w.astype(float), 0.0)
        if task.kernel.is_linear:
            plane = replace(plane, w=sheet.record(w_entry(task, system, plane)))
        found = np.array([fit.b])
        if system:
            found = sheet.apply(biases, task, system, equations.kept_exact(w, plane.w))

        def allows(b: float) -> bool:
            if np.ptp(found) > 1e-9:
                return bool(np.isclose(b, found, rtol=0, atol=0.005).any())
            return low < high and low - 1e-9 <= b <= high + 1e-9

        (low, high), plane = fit.biases, replace(plane, b=float(found[0]))
        plane = replace(plane, b=sheet.record(b_entry(task, system, plane, allows=allows)))
        sheet.show(_plane_shown, task, system, replace(plane, rounded=sheet.carry is not None))
        if low < high:
            words = "no point holds $b$ in place, so every $b$ from # to # is optimal"
            what = say(words, result(low, [high]), result(high, [low]))
            sheet.announce([tie(what, say("The middle one, #, is taken", plane.b), ["any other"])])
    return plane


def w_entry(task: Task, system: System | None, plane: Plane, **fields: Any) -> Numbers:
    # The augmented multipliers carry their class's sign already.
    weights = "α_i" if system and system.augmented else "α_i y_i" if task.classes else "β_i"
    return Numbers(
        **task.keys("w"),
        value=plane.w + 0.0,
        axes=(task.space.features,),
        marks=2,
        ask="the weight vector w",
        predict=_question(task, system, "What is the weight vector w?"),
        rule=math(f"w = Σ{weights} x_i"),
        why=lambda _: w_worked(task, plane),
        possible=lambda given: bool(given.any()),
        **fields,
    )


def w_worked(task: Task, plane: Plane) -> Formula:
    return chain(math("w"), _weighted(task, plane, plane.rows), *plane.ends(plane.w))


def _weighted(task: Task, plane: Plane, rows: list[int], *bias_input: int) -> Formula:
    """−3.25·(2, 1, 1) + 3.5·(4, 0, 1)"""
    rows, short = rows[: MOST_TERMS + 1], task.points.shape[1] <= 4 or bias_input
    vectors = [unabridged([*task.points[r], *bias_input]) if short else task.label(r) for r in rows]
    return sum_of(zip(plane.weights[rows], vectors), "·", plane.figures)


def b_entry(task: Task, system: System | None, plane: Plane, **fields: Any) -> Number:
    weights = "α_j y_j" if task.classes else "β_j"
    sums = "w·x" if task.kernel.is_linear else f"Σ{weights} K(x_j, x)"
    y, edge = ("y", "the margin") if task.classes else ("y ± ε", "the tube's edge")
    rule = f"$b = {y} − {sums}$ at a point on {edge}"
    return Number(
        **task.keys("b"),
        inside=("w", str(task.points.shape[1] + 1)),
        value=plane.b + 0.0,
        marks=1.5,
        ask="the bias b",
        predict=_question(task, system, "What is the bias b?"),
        rule=say("$b$ is the last part of $Σα_i S_i$" if system and system.augmented else rule),
        why=partial(b_worked, task, system, plane) if system else None,
        **fields,
    )


def b_worked(task: Task, system: System, plane: Plane) -> Reason:
    """b as the sum of the augmented multipliers, or from the first point on an edge."""
    if system.augmented:
        worked = total([neat(plane.weights[row]) for row in plane.rows])
    elif system.basis.anchors:
        worked = _from_edge(task, plane, system.basis.anchors[0], system.basis.edges[0])
    else:
        return say("#, and #. Any $b$ between is optimal.", *_bounds(task, system, plane))
    return chain(math("b"), worked, *plane.ends(plane.b))


def _bounds(task: Task, system: System, plane: Plane) -> Iterator[Text]:
    """With no point on an edge, the two points that leave b the least room."""
    sums = plane(task.points) - plane.b
    least, most = task.bands.allowed(system.basis.fit.weights)
    for sign, edges, tightest in (("≥", least, np.argmax), ("≤", most, np.argmin)):
        row = int(tightest(edges - sums))
        bound = snap(edges[row] - sums[row], 100 * task.bands.unit)
        worked = chain(_from_edge(task, plane, row, edges[row]), neat_result(bound))
        yield say(f"# needs $b {sign} #$", task.label(row), worked)


def _from_edge(task: Task, plane: Plane, row: int, edge: float) -> Formula:
    """The b that would put this point on this edge."""
    return math("# − (#)", _edge(task, row, edge), plane.products(task.points[row]))


def _plane_shown(view: View, task: Task, system: System | None, plane: Plane) -> Iterator[Block]:
    if system and system.augmented:
        terms, both = _weighted(task, plane, system.basis.rows, 1), np.append(plane.w, plane.b)
        yield say("Add the vectors, each times its multiplier. The last part of the sum is $b$.")
        yield lines(chain(math("Σα_i S_i"), terms, *plane.ends(both)))
    else:
        if task.kernel.is_linear:
            yield view.worked(w_entry(task, system, plane), [0])
        if system is None:
            yield say("The $b$ that meets every point's condition is #.", plane.written(plane.b))
        elif anchors := system.basis.anchors:
            rule = b_entry(task, system, plane).rule
            yield say("Take #, such as #.", rule, task.label(anchors[0]))
            yield lines(b_worked(task, system, plane))
        else:
            edge = "the margin" if task.classes else "an edge"
            yield say("No point lies on #, and each has to stay on its own side of it.", edge)
            yield lines(*_bounds(task, system, plane))
    yield lines(plane.function())
    if system and (powers := plane.multiplied_out()):
        yield say("Multiplied out, #.", powers)
    if task.unmapped:
        yield task.unmapped(plane)


def soft_aim(task: Task, how_far: str) -> Text:
    words = f"Make ${OBJECTIVE}$ as small as it can be, with $C = #$. A point's slack $ξ$ is how "
    return say(f"{words}far {how_far}.", given(task.bands.c))


def check(
    machine: Machine,
    sheet: Sheet,
    slacks: Callable[[Machine, Sheet], Quantity],
    columns: Callable[[Machine, list[Field]], list[Field]],
    conditions: Callable[[Machine], Text],
) -> None:
    """f at every point, any `slacks` and the objective, and then the KKT `conditions`.

    `columns` gives the table's own columns, with the slack's among them.
    """
    task, plane, values = machine.task, machine.plane, machine.values
    f = Numbers(
        key="values",
        value=values,
        axes=(task.space.rows,),
        marks=0,
        exact=True,
        ask="the value of f(x) at each point",
        why=lambda row: plane.worked(task.points[row], task.label(row)),
    )
    sheet.record(f)
    xi = None if task.is_hard else slacks(machine, sheet)
    sheet.show(_points_shown, machine, f, xi, columns)
    if xi:
        objective(task, machine.length, xi, sheet)
    sheet.show(_optimal, machine, conditions)


def _points_shown(
    view: View, machine: Machine, f: Numbers, xi: Quantity | None, columns: Callable[..., Any]
) -> Iterator[Block]:
    task, size = machine.task, len(f.value)
    on_edge = np.flatnonzero(machine.best.on_edge(task.bands))[:6]
    shown = view.sample(size, on_edge)
    # The one that is worked has some slack, if any has.
    shown = shown if view.full or not xi else sorted(shown, key=lambda row: not xi.value[row])
    yield view.worked(f, shown, 1)
    if xi:
        yield view.worked(xi.entry, shown, 1)
    point = field("Point", partial(labelled, task.space))
    yield table(view, size, point, *columns(machine, xi.fields() if xi else []), decisive=on_edge)


def slack(sheet: Sheet, formula: Expr, mistakes: list[Mistake]) -> Quantity:
    ask = "each point's slack ξ"
    return work(sheet, "ξ", formula, key="slack", ask=ask, mistakes=mistakes, stages=[0], few=0)


def objective(task: Task, length: float, xi: Quantity, sheet: Sheet) -> None:
    squared, c = in_fractions("‖w‖^2", length**2), in_fractions("C", task.bands.c)
    paid = expressions.total(in_fractions("ξ", xi.value, *xi.dims), xi.dims[0], where=xi)
    if not 0 < np.count_nonzero(xi.value) <= MOST_TERMS:
        paid = in_fractions("Σξ", paid.value)
    found = work(
        sheet,
        "objective",
        squared / 2 + c * paid,
        **task.keys("objective"),
        name=OBJECTIVE,
        stages=[0],
        ask="the objective, ‖w‖²/2 + C·Σξ",
        marks=0.5,
        few=0,
    )
    sheet.show(found.lines, rule=False)


def _optimal(view: View, machine: Machine, conditions: Callable[[Machine], Text]) -> Iterator[Text]:
    """`dual.optimum` has checked the conditions."""
    if not equations.is_optimal(machine.task, machine.best, machine.values):
        yield say("Rounding has shifted these figures. What follows is true of the exact ones.")
    yield say("# The KKT conditions hold, so this is the optimum.", conditions(machine))


def solution(view: View, machine: Machine) -> Iterator[Text]:
    task, plane, rows = machine.task, machine.plane, machine.support
    if len(rows) > view.rows:
        yield say("There are #.", counted(len(rows), "support vector"))
    elif rows:
        names = listed([task.label(row) for row in rows], most=view.rows)
        yield say("The support vector# #.", "s are" if len(rows) > 1 else " is", names)
    yield say("#.", plane.w_and_b() if task.kernel.is_linear else plane.function())
    if task.unmapped:
        yield task.unmapped(plane)
    if task.space.scale != "none":
        yield say("This $f$ is for the scaled features, so scale a new point first.")


SIGN_OF_B = Slip(
    "sign of b",
    "That is −b. In w·x + b = 0, the line x₁ = 3 has w = (1, 0) and b = −3.",
    biases,
    lambda *args: -biases(*args),
)
