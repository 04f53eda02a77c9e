"""The eigenvalues of a symmetric matrix S, from its characteristic equation det(S − λI) = 0."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Lines, lines
from tutor.working.expressions import Dim, Either, Expr, Known, larger, sqrt
from tutor.working.formula import Formula, chain, math
from tutor.working.linear import combination, is_tidy, neat
from tutor.working.mistakes import Mistake
from tutor.working.prose import say
from tutor.working.quantities import Quantity, Unless, taken, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import equal, snap
from tutor.working.view import View

from .problem import BY_HAND

# A part of a unit vector that is smaller than this is only what rounding has left.
NOISE = 1e-9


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
    return Spectrum(values, vectors * np.sign(leading(vectors)) + 0.0, group)


def leading(vectors: Floats) -> Floats:
    """The first part of each that is not 0."""
    return np.take_along_axis(vectors, (vectors != 0).argmax(axis=1)[:, None], axis=1)


def _along_axes(basis: Floats) -> Floats:
    """Another basis for the same space, each vector as near as can be to the earliest axis."""
    rest, found = basis.T @ basis, []
    for _ in basis:
        row = rest[(rest.diagonal() > NOISE).argmax()]
        found.append(row / np.linalg.norm(row))
        rest = rest - np.outer(found[-1], found[-1])
    return np.array(found)


def eigenvalues(s: Known, true: Spectrum, pc: Dim, sheet: Sheet) -> Known:
    """Largest first."""
    matrix, roots = s.array, true.values
    if len(pc) > BY_HAND:
        words = "With more than # features, a computer finds the roots of $det(S − λI) = 0$."
        sheet.show(lambda _: [say(words, BY_HAND)])
    elif len(pc) == BY_HAND and not np.triu(matrix, 1).any():
        sheet.show(lambda _: [say("$S$ is diagonal, so its diagonal holds its eigenvalues.")])
    else:
        coefficients, is_changed = _coefficients(matrix, sheet)
        factors = [1.0, *((-1) ** n * float(each) for n, each in enumerate(coefficients, 1))]
        roots = np.sort(np.roots(factors).real)[::-1] if is_changed else roots
        sheet.show(_characteristic, matrix, coefficients, factors, roots)
    # The entry's `nearest` must start from what a mistake gives, so this comes before `work`.
    right = Known("λ", roots, pc)
    roots = taken(sheet, right, *_mistakes(right, matrix)).array
    expr: Expr = right
    how: dict[str, Any] = {"rule": say("The eigenvalues are the roots of $det(S − λI) = 0$.")}
    if len(pc) == 2:
        t, d = coefficients
        square, first = t**2 - 4 * d, Known("", [True, False], pc)
        expr = Either(first, (t + sqrt(square)) / 2, (t - sqrt(square)) / 2)
        how = {"rule": math("λ = {T ± √{T^2 − 4D}}/2"), "stages": [0, 2, 3]}
        if is_changed:
            words = "Rounding has left a negative number under the root, so # has $λ = T/2 = #$."
            how["unless"] = [Unless(larger(-square, 0), roots, words)]
    values = work(
        sheet,
        "λ",
        expr,
        value=roots,
        name=lambda n: math("λ_#", n + 1),
        key="eigenvalues",
        answer="variances",
        ask="the eigenvalues",
        predict="What are the eigenvalues?",
        nearest=partial(_in_their_order, roots),
        generic=False,
        marks=2,
        few=0,
        **how,
    )
    sheet.show(_roots, values)
    return Known("λ", np.sort(values.array)[::-1], pc)


def _mistakes(roots: Known, matrix: Floats) -> Iterator[Mistake]:
    words = "Those are the features' own variances. The eigenvalues solve det(S − λI) = 0."
    diagonal = Known("", np.sort(matrix.diagonal())[::-1], *roots.dims)
    yield Mistake("diagonal for eigenvalues", words, diagonal)
    yield Mistake("signs of the roots", "Those are the roots with their signs changed.", -roots)
    if len(matrix) == 2:
        yield Mistake("roots not halved", "The quadratic formula divides by 2.", 2 * roots)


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
    view: View, matrix: Floats, coefficients: list[Quantity], factors: list[float], roots: Floats
) -> Iterator[Block]:
    def cell(j: int, i: int) -> Formula:
        return math("# − λ" if i == j else "#", neat(matrix[i, j]))

    size = len(matrix)
    columns = (field(f"Column {j + 1}", partial(cell, j)) for j in range(size))
    yield table(view, size, field(math("S − λI"), lambda i: f"Row {i + 1}"), *columns)
    if size == 2:
        expanded = math("(#)(#) − #^2", cell(0, 0), cell(1, 1), matrix[0, 1])
        yield lines(chain(math("det(S − λI)"), expanded, 0))
        yield say("That is $λ^2 − Tλ + D = 0$, with the trace $T$ and the determinant $D$ of $S$.")
    else:
        yield say(
            "$det(S − λI) = 0$ is $λ^3 − Tλ^2 + Mλ − D = 0$. $T$ is the trace of $S$, $D$ is its "
            "determinant, and $M$ adds up the three 2 × 2 determinants on its diagonal."
        )
    yield lines(*(part.why() for part in coefficients), math("# = 0", _in_lambda(factors)))
    if size == BY_HAND:
        yield from _factorised(factors, roots)


def _in_lambda(factors: Sequence[float] | Floats) -> Formula:
    powers = [math("λ^3"), math("λ^2"), math("λ"), None]
    return linear_in(factors, powers[-len(factors) :])


def linear_in(factors: Sequence[float] | Floats, terms: list[Any]) -> Formula:
    """2a − b. A factor that is 1 on paper is not written."""
    factors = np.where(equal(np.abs(factors), 1), np.sign(factors), factors)
    return combination(list(zip(factors, terms)), figures=4)


def _factorised(factors: list[float], roots: Floats) -> Iterator[Block]:
    """A cubic with a simple root leaves a quadratic."""
    for n in (2, 1, 0):
        if is_tidy(root := roots[n]) and equal(np.polyval(factors[:-1], root) * root, -factors[-1]):
            _, b, c = rest = np.poly(np.delete(roots, n)).tolist()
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
