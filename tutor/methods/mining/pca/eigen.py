"""The eigenvalues and eigenvectors of a symmetric matrix, worked by hand up to 3 × 3."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Lines, lines
from tutor.working.entries import Numbers
from tutor.working.expressions import Dim, Either, Expr, Known, larger, sqrt
from tutor.working.formula import Formula, chain, joined, math, result
from tutor.working.linear import combination, is_tidy, neat
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, Unless, recorded, taken, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import equal, snap, unrounded
from tutor.working.view import View

BY_HAND = 3
# A part of a unit vector that is smaller than this is only what rounding has left.
NOISE = 1e-9
LAMBDA = math("λ")


class Spectrum(NamedTuple):
    """Eigenvalues, largest first, and a unit eigenvector in each row. Equal ones share a group."""

    values: Floats
    vectors: Floats
    group: Ints

    def sharing(self, n: int) -> Ints:
        return np.flatnonzero(self.group == self.group[n])


def spectrum(matrix: Floats) -> Spectrum:
    values, columns = np.linalg.eigh(matrix)
    scale = len(matrix) * np.abs(values).max()
    values, vectors = snap(values[::-1], scale), columns.T[::-1].copy()
    group = np.cumsum([False, *~equal(values[1:], values[:-1], scale)])
    for repeated in np.flatnonzero(np.bincount(group) > 1):
        vectors[group == repeated] = _along_axes(vectors[group == repeated])
    vectors[np.abs(vectors) < NOISE] = 0
    return Spectrum(values, vectors * np.sign(_leading(vectors)) + 0.0, group)


def _leading(vectors: Floats) -> Floats:
    return np.take_along_axis(vectors, (vectors != 0).argmax(axis=1)[:, None], axis=1)


def _along_axes(basis: Floats) -> Floats:
    """Another basis for the same space, each vector as near as can be to the earliest axis."""
    rest, found = basis.T @ basis, []
    for _ in basis:
        row = rest[(rest.diagonal() > NOISE).argmax()]
        found.append(row / np.linalg.norm(row))
        rest = rest - np.outer(found[-1], found[-1])
    return np.array(found)


def named(letter: str, n: int) -> Formula:
    return math(f"{letter}_#", n + 1)


def eigenvalues(s: Known, true: Spectrum, pc: Dim, sheet: Sheet) -> Known:
    matrix, size, found = s.array, len(pc), true.values
    if size > BY_HAND:
        words = "With more than # features, a computer finds the roots of $det(S − λI) = 0$."
        sheet.show(lambda view: [say(words, BY_HAND)])
    elif size == BY_HAND and not np.triu(matrix, 1).any():
        sheet.show(lambda view: [say("$S$ is diagonal, so its diagonal holds its eigenvalues.")])
    else:
        sums, changed = _coefficients(matrix, sheet)
        factors = [1.0, *((-1) ** n * float(q) for n, q in enumerate(sums, 1))]
        found = np.sort(np.roots(factors).real)[::-1] if changed else found
        sheet.show(_characteristic, matrix, sums, factors, found)
    roots = Known("λ", found, pc)
    found = _unless_mistaken(
        sheet,
        roots,
        Mistake(
            "diagonal for eigenvalues",
            "Those are the features' own variances. The eigenvalues solve det(S − λI) = 0.",
            Known("", np.sort(matrix.diagonal())[::-1], pc),
        ),
        Mistake("signs of the roots", "Those are the roots with their signs changed.", -roots),
        *[Mistake("roots not halved", "The quadratic formula divides by 2.", 2 * roots)]
        * (size == 2),
    )
    expr: Expr = roots
    how: dict[str, Any] = {"rule": say("The eigenvalues are the roots of $det(S − λI) = 0$.")}
    if size == 2:
        t, d = sums
        square, first = t**2 - 4 * d, Known("", [True, False], pc)
        expr = Either(first, (t + sqrt(square)) / 2, (t - sqrt(square)) / 2)
        negative = "Rounding has left a negative number under the root, so # has $λ = T/2 = #$."
        how = {"rule": math("λ = {T ± √{T^2 − 4D}}/2"), "stages": [0, 2, 3]}
        how["unless"] = [Unless(larger(-square, 0), found, negative)] * changed
    values = work(
        sheet,
        "λ",
        expr,
        value=found,
        name=partial(named, "λ"),
        key="eigenvalues",
        answer="variances",
        ask="the eigenvalues",
        predict="What are the eigenvalues?",
        nearest=partial(_in_their_order, found),
        generic=False,
        marks=2,
        few=0,
        **how,
    )
    sheet.show(_roots, values)
    return Known("λ", np.sort(values.array)[::-1], pc)


def _unless_mistaken(sheet: Sheet, right: Known, *mistakes: Mistake) -> Floats:
    """An entry's `nearest` must start from what a mistake gives, so this comes before `work`."""
    return taken(sheet, right, *mistakes).array


def _in_their_order(values: Floats, theirs: Floats) -> Floats:
    """Eigenvalues are right in any order."""
    pairs = zip(np.sort(theirs)[::-1], values)
    if not all(np.isclose(a, b, rtol=0.05, atol=0.05) for a, b in pairs):
        return values
    return values[np.argsort(np.argsort(-theirs, kind="stable"))]


def _coefficients(matrix: Floats, sheet: Sheet) -> tuple[list[Quantity], bool]:
    """Those of the characteristic equation, and whether the sheet has changed any."""
    s = [[Known(f"S_{{{i + 1}{j + 1}}}", x) for j, x in enumerate(r)] for i, r in enumerate(matrix)]

    def minor(i: int, j: int) -> Expr:
        return s[i][i] * s[j][j] - s[i][j] ** 2

    parts = {"T": s[0][0] + s[1][1], "D": minor(0, 1)}
    if len(matrix) == BY_HAND:
        (a, b, c), (_, e, f), (_, _, i) = s
        parts = {
            "T": a + e + i,
            "M": minor(0, 1) + minor(0, 2) + minor(1, 2),
            "D": a * minor(1, 2) - b * (b * i - f * c) + c * (b * f - e * c),
        }
    names = {"T": "trace", "M": "sum of minors", "D": "determinant"}
    # A cubic may be solved by its factors, without ever being multiplied out.
    how: dict[str, Any] = {"marks": 0.5} if len(matrix) == 2 else {"marks": 0, "stages": [0, -1]}
    found = [
        work(sheet, x, part, key=names[x], ask=f"the {names[x]} of S", few=0, **how)
        for x, part in parts.items()
    ]
    return found, any(float(q) != part.value for q, part in zip(found, parts.values()))


def _characteristic(
    view: View, matrix: Floats, sums: list[Quantity], factors: list[float], roots: Floats
) -> Iterator[Block]:
    def cell(j: int, i: int) -> Formula:
        return math("# − λ" if i == j else "#", neat(matrix[i, j]))

    size = len(matrix)
    columns = (field(f"Column {j + 1}", partial(cell, j)) for j in range(size))
    yield table(view, size, field(math("S − λI"), lambda i: f"Row {i + 1}"), *columns)
    if size == 2:
        product = math("(#)(#) − #^2", cell(0, 0), cell(1, 1), matrix[0, 1])
        yield lines(chain(math("det(S − λI)"), product, 0))
        yield say("That is $λ^2 − Tλ + D = 0$, with the trace $T$ and the determinant $D$ of $S$.")
    else:
        yield say(
            "$det(S − λI) = 0$ is $λ^3 − Tλ^2 + Mλ − D = 0$. $T$ is the trace of $S$, $D$ is its "
            "determinant, and $M$ adds up the three 2 × 2 determinants on its diagonal."
        )
    yield lines(*(part.why() for part in sums), math("# = 0", _in_lambda(factors)))
    if size == BY_HAND:
        yield from _factorised(factors, roots)


def _in_lambda(factors: Any) -> Formula:
    powers = [math("λ^3"), math("λ^2"), LAMBDA, None]
    return _combined(factors, powers[-len(factors) :])


def _combined(factors: Any, terms: list[Any]) -> Formula:
    """A factor that is 1 on paper is not written."""
    factors = np.where(equal(np.abs(factors), 1), np.sign(factors), factors)
    return combination(list(zip(factors, terms)), figures=4)


def _factorised(factors: list[float], roots: Floats) -> Iterator[Block]:
    """A cubic with a simple root leaves a quadratic."""
    for n in (2, 1, 0):
        if is_tidy(root := roots[n]) and equal(np.polyval(factors[:-1], root) * root, -factors[-1]):
            _, b, c = rest = np.poly(np.delete(roots, n))
            first = math("(#)" if root else "#", _in_lambda([1, -root]))
            yield say(
                "By trial, $λ = #$ is a root. Dividing it out leaves a quadratic.", neat(root)
            )
            yield lines(
                math("#(#) = 0", first, _in_lambda(rest)),
                math("λ = #  or  λ = {# ± √#}/2", neat(root), -b, snap(b * b - 4 * c, 10 * b * b)),
            )
            return
    yield say("Solve this cubic on a calculator.")


def _roots(view: View, values: Quantity) -> Iterator[Block]:
    if len(values.array) == 2:
        yield from values.lines(view)
    else:
        yield Lines([[values.why(n)] for n in view.sample(len(values.array))])
    if values.array.min() < 0:
        yield say("A variance cannot be negative. That comes of rounding in $S$.", role="note")


def _solved(matrix: Floats, true: Spectrum, n: int, value: float) -> dict[tuple[int, ...], Floats]:
    """An eigenvector that starts with 1, from each set of equations that is enough to fix it.

    They differ only if the eigenvalue is rounded or wrong.
    """
    size, vector = len(matrix), true.vectors[n] / _leading(true.vectors)[n]
    if len(true.sharing(n)) > 1:
        return {tuple(range(size)): vector}
    lead, found = int(np.flatnonzero(vector)[0]), {}
    exact, theirs = (matrix - x * np.eye(size) for x in (true.values[n], value))
    for rows in combinations(range(size), size - 1):
        # In a symmetric matrix, an equation follows from the others unless its own part is 0.
        if np.delete(vector, rows).any():
            left, right = np.delete(theirs[list(rows)], lead, 1), -theirs[list(rows), lead]
            rest = np.insert(np.linalg.lstsq(left, right)[0], lead, 1)
            found[rows] = vector if equal(exact, theirs).all() else snap(rest, np.abs(rest).max())
    return found


def components(s: Known, true: Spectrum, values: Known, pc: Dim, sheet: Sheet) -> Quantity:
    """A unit eigenvector for each place on `pc`."""
    k, feature = len(pc), s.dims[0]
    u, ways, vectors = None, [], true.vectors[:k]
    if len(feature) <= BY_HAND:
        ways = [_solved(s.array, true, n, values.array[n]) for n in range(k)]
        u = _eigenvectors(
            true, values.array, [list(w.values()) for w in ways], (pc, feature), sheet
        )
        unit, length = _unit(u.array), Known("", np.linalg.norm(u.array, axis=1), pc)
        vectors = _unless_mistaken(
            sheet,
            Known("e", unit, pc, feature),
            Mistake("not of length 1", "Divide the eigenvector by its length.", u),
            Mistake("length not rooted", "That divides by the squared length.", u / length**2),
        )

    def why(n: int, _: int = 0) -> Formula:
        if u is None:
            return chain(named("e", n), result(vectors[n]))
        row = u.array[n]
        squares = joined(" + ", [math("#^2", x) for x in row])
        links = (math("#/√#", row, under) for under in (squares, row @ row))
        return chain(named("e", n), *links, result(vectors[n]))

    entry = Numbers(
        value=vectors,
        axes=[pc.axis, feature.axis],
        key="components",
        answer="components",
        ask="each principal component, as a unit vector",
        rule=math("e = u/{‖u‖}") if u else say("Each solves $(S − λI)e = 0$, and has length 1."),
        why=why,
        options=lambda: (vectors * np.c_[list(signs)] for signs in product((1, -1), repeat=k)),
        marks=2,
        **_any_multiple(vectors, true, [], unit=True),
    )
    e = recorded(sheet, "e", entry, pc, feature)
    sheet.show(_vectors, s.array, values.array, ways, u, e)
    sheet.announce(_ties(true, k))
    return e


def _eigenvectors(
    true: Spectrum, values: Floats, ways: list[list[Floats]], dims: tuple[Dim, Dim], sheet: Sheet
) -> Quantity:
    usual = np.array([first for first, *_ in ways])
    own = _unless_mistaken(
        sheet,
        Known("u", usual, *dims),
        Mistake(
            "smallest eigenvalue first",
            "That starts from the smallest eigenvalue. The first component has the largest.",
            Known("", (true.vectors / _leading(true.vectors))[::-1][: len(ways)], *dims),
        ),
        Mistake(
            "sign kept across the equation",
            "A term changes its sign when it moves to the other side of the equation.",
            Known("", np.where(np.cumsum(usual != 0, axis=1) > 1, -usual, usual), *dims),
        ),
    )
    entry = Numbers(
        value=own,
        axes=[dim.axis for dim in dims],
        key="eigenvectors",
        ask="an eigenvector for each component, of any length",
        rule=say("Solve $(S − λI)u = 0$, with one part of $u$ set to 1."),
        why=lambda n, _: say("For $λ = #$, $(S − λI)u = 0$ gives $u = #$.", values[n], own[n]),
        possible=lambda value: bool(value.any(axis=1).all()),
        **_any_multiple(own, true, ways if np.array_equal(own, usual) else [], unit=False),
    )
    return recorded(sheet, "u", entry, *dims)


def _any_multiple(own: Floats, true: Spectrum, ways: Any, unit: bool) -> dict[str, Any]:
    """What makes an entry take either sign, any tied vector, and any length unless `unit`."""

    def nearest(theirs: Floats) -> Floats:
        found = own.copy()
        for n, given in enumerate(np.nan_to_num(theirs)):
            given, sharing = given if given.any() else own[n], true.sharing(n)
            spans = [_unit(line)[None] for line in (ways[n] if ways else own[n : n + 1])]
            if len(sharing) > 1:
                space, earlier = true.vectors[sharing], _unit(found[sharing[0] : n])
                # A student's own wrong vector is outside that space, and is still followed.
                spans = [span for span in spans if not equal(np.linalg.norm(span @ space.T), 1)]
                spans.append(space - space @ earlier.T @ earlier)
            best = max((span @ given @ span for span in spans), key=lambda x: x @ x)
            if np.abs(best).max() < NOISE * np.abs(given).max():
                best = max(spans[-1], key=lambda x: x @ x)
            best = _signed(best, given) * np.linalg.norm(own[n]) if unit else _as_long(best, given)
            found[n] = own[n] if np.allclose(best, own[n], 1e-12, 1e-12) else snap(best, 100)
        return found

    return {"nearest": nearest, "allows": lambda value: np.allclose(nearest(value), value)}


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit


# Marking tries several runs. If these two chose by a near thing, each run could excuse another
# part of one wrong vector.
def _signed(vector: Floats, given: Floats) -> Floats:
    """Of length 1, with the sign that most parts were given, or else the first."""
    votes = np.sign(vector * given)
    return _unit(vector * np.sign(votes.sum() or votes[np.abs(votes).argmax()] or 1))


def _as_long(vector: Floats, given: Floats) -> Floats:
    """Scaled to fit the most parts; or else the one that looks freely chosen, such as a 1."""
    usable = np.flatnonzero((given != 0) & (np.abs(_unit(vector)) > NOISE)).tolist()
    usable.sort(key=lambda n: (abs(given[n]) != 1, given[n] % 1 != 0, -abs(given[n])))
    scaled: list[Floats] = [vector * given[n] / vector[n] for n in usable]
    return max(scaled, key=lambda x: np.isclose(x, given, rtol=0.1).sum(), default=vector)


def _vectors(
    view: View, matrix: Floats, values: Floats, ways: Any, u: Quantity | None, e: Quantity
) -> Iterator[Block]:
    if u is None:
        yield say("Each component solves $(S − λI)e = 0$, and has length 1.")
        pc, feature = e.dims
        shown = view.sample(len(pc))
        fields = (field(pc.axis.label(n), e.array[n]) for n in shown)
        yield table(view, len(feature), field("", feature.axis.names), *fields)
        return
    unknowns = [math(letter) for letter in "abc"[: len(matrix)]]
    yield say("For each $λ$, solve $(S − λI)u = 0$ for $u = #$. Then $e = u/{‖u‖}$.", unknowns)
    for n, vector in enumerate(u.array):
        rows = snap(matrix - values[n] * np.eye(len(matrix)), abs(values[n]) * 100)
        yield say("For $# = #$", named("λ", n), result(values[n]), role="heading")
        sides = (_combined(row, unknowns) for row in rows)
        yield Lines([(side, math("= 0")) for side in sides], system=True)
        parts = [math("# = #", x, result(value)) for x, value in zip(unknowns, vector)]
        used, free = next(iter(ways[n])), parts.pop(int(np.flatnonzero(vector)[0]))
        if len(used) == len(matrix):
            square = ", at right angles to those before it" * (n > 0)
            yield say("That leaves more than one direction. Take $u = #$#.", result(vector), square)
        else:
            which = listed([("first", "second", "third")[row] for row in used])
            words = "equations give" if used[1:] else "equation gives"
            yield say("Take #. The # # #.", free, which, words, listed(parts))
        if not e.entry.idle:
            yield lines(e.why(n, 0))
    yield say("The opposite of a component, $−e$, is as right.", role="note")


def _ties(true: Spectrum, k: int) -> Iterator[Text]:
    for n in range(k):
        if len(sharing := true.sharing(n)) > 1 and sharing[0] == n:
            yield say(
                "Tie: # share the eigenvalue #. The directions nearest to the first features' axes "
                "are taken; any at right angles to each other in the same space are equally valid.",
                listed([f"PC{m + 1}" for m in sharing]),
                unrounded(true.values[n]),
                role="tie",
            )
