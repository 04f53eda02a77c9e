"""The principal components: a unit eigenvector e for each eigenvalue that is kept."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Lines, lines
from tutor.working.entries import Numbers
from tutor.working.expressions import Dim, Known
from tutor.working.formula import Formula, chain, joined, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, listed, say
from tutor.working.quantities import Quantity, recorded, taken
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import equal, snap, unrounded
from tutor.working.view import View

from .eigenvalues import NOISE, Spectrum, leading, linear_in
from .problem import BY_HAND

# An eigenvector that starts with 1, by each set of equations that is enough to fix it.
Solutions = dict[tuple[int, ...], Floats]


def components(s: Known, true: Spectrum, values: Known, pc: Dim, sheet: Sheet) -> Quantity:
    """One for each place on `pc`."""
    k, feature = len(pc), s.dims[0]
    if len(feature) > BY_HAND:
        vectors = Known("e", true.vectors[:k], pc, feature)
        e = _record_components(vectors, true, None, sheet)
        sheet.show(_by_computer, e)
    else:
        solutions = [_solutions(s.array, true, n, values.array[n]) for n in range(k)]
        u = _eigenvectors(true, values.array, solutions, (pc, feature), sheet)
        length = Known("", np.linalg.norm(u.array, axis=1), pc)
        vectors = taken(
            sheet,
            Known("e", unit(u.array), pc, feature),
            Mistake("not of length 1", "Divide the eigenvector by its length.", u),
            Mistake("length not rooted", "That divides by the squared length.", u / length**2),
        )
        e = _record_components(vectors, true, u, sheet)
        sheet.show(_by_hand, s.array, values.array, solutions, u, e)
    sheet.announce(_ties(true, k))
    return e


def _solutions(matrix: Floats, true: Spectrum, n: int, value: float) -> Solutions:
    """They differ from each other only if the eigenvalue `value` is rounded or wrong."""
    size, vector = len(matrix), true.vectors[n] / leading(true.vectors)[n]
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


def _eigenvectors(
    true: Spectrum, values: Floats, solutions: list[Solutions], dims: tuple[Dim, Dim], sheet: Sheet
) -> Quantity:
    ways = [list(each.values()) for each in solutions]
    usual = np.array([first for first, *_ in ways])
    own = taken(
        sheet,
        Known("u", usual, *dims),
        Mistake(
            "smallest eigenvalue first",
            "That starts from the smallest eigenvalue. The first component has the largest.",
            Known("", (true.vectors / leading(true.vectors))[::-1][: len(ways)], *dims),
        ),
        Mistake(
            "sign kept across the equation",
            "A term changes its sign when it moves to the other side of the equation.",
            Known("", np.where(np.cumsum(usual != 0, axis=1) > 1, -usual, usual), *dims),
        ),
    ).array
    entry = Numbers(
        value=own,
        axes=[dim.axis for dim in dims],
        key="eigenvectors",
        ask="an eigenvector for each component, of any length",
        rule=say("Solve $(S − λI)u = 0$, with one part of $u$ set to 1."),
        why=lambda n, _: say("For $λ = #$, $(S − λI)u = 0$ gives $u = #$.", values[n], own[n]),
        possible=lambda value: bool(value.any(axis=1).all()),
        **any_multiple(own, true, ways if np.array_equal(own, usual) else [], any_length=True),
    )
    return recorded(sheet, "u", entry, *dims)


def _record_components(e: Known, true: Spectrum, u: Known | None, sheet: Sheet) -> Quantity:
    """From the eigenvectors `u`, if those were worked by hand."""
    vectors = e.array

    def why(n: int, _: int = 0) -> Formula:
        links = []
        if u is not None:
            row = u.array[n]
            squares = joined(" + ", [math("#^2", x) for x in row])
            links = [math("#/√#", row, squares), math("#/√#", row, row @ row)]
        return chain(math("e_#", n + 1), *links, result(vectors[n]))

    def with_either_sign() -> Iterator[Floats]:
        return (vectors * np.c_[list(signs)] for signs in product((1, -1), repeat=len(vectors)))

    entry = Numbers(
        value=vectors,
        axes=[dim.axis for dim in e.dims],
        key="components",
        answer="components",
        ask="each principal component, as a unit vector",
        rule=math("e = u/{‖u‖}") if u else say("Each solves $(S − λI)e = 0$, and has length 1."),
        why=why,
        options=with_either_sign,
        marks=2,
        **any_multiple(vectors, true),
    )
    return recorded(sheet, "e", entry, *e.dims)


def _by_computer(view: View, e: Quantity) -> Iterator[Block]:
    yield say("Each component solves $(S − λI)e = 0$, and has length 1.")
    pc, feature = e.dims
    fields = (field(pc.axis.label(n), e.array[n]) for n in view.sample(len(pc)))
    yield table(view, len(feature), field("", feature.axis.names), *fields)


def _by_hand(
    view: View, matrix: Floats, values: Floats, solutions: list[Solutions], u: Known, e: Quantity
) -> Iterator[Block]:
    unknowns = [math(letter) for letter in "abc"[: len(matrix)]]
    yield say("For each $λ$, solve $(S − λI)u = 0$ for $u = #$. Then $e = u/{‖u‖}$.", unknowns)
    for n, vector in enumerate(u.array):
        rows = snap(matrix - values[n] * np.eye(len(matrix)), abs(values[n]) * 100)
        yield say("For $λ_# = #$", n + 1, result(values[n]), role="heading")
        sides = (linear_in(row, unknowns) for row in rows)
        yield Lines([(side, math("= 0")) for side in sides], system=True)
        yield _choice(unknowns, vector, next(iter(solutions[n])), is_first=n == 0)
        if not e.entry.idle:
            yield lines(e.why(n, 0))
    yield say("The opposite of a component, $−e$, is as right.", role="note")


def _choice(unknowns: list[Formula], u: Floats, used: tuple[int, ...], is_first: bool) -> Text:
    """How u comes from the equations that are `used`."""
    if len(used) == len(u):
        across = "" if is_first else ", at right angles to those before it"
        return say("That leaves more than one direction. Take $u = #$#.", result(u), across)
    parts = [math("# = #", x, result(value)) for x, value in zip(unknowns, u)]
    free = parts.pop(int(np.flatnonzero(u)[0]))
    which = listed([("first", "second", "third")[row] for row in used])
    give = "equations give" if len(used) > 1 else "equation gives"
    return say("Take #. The # # #.", free, which, give, listed(parts))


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


def any_multiple(
    own: Floats, true: Spectrum, also: Sequence[Sequence[Floats]] = (), any_length: bool = False
) -> dict[str, Any]:
    """The `nearest` and `allows` of an entry whose value is the vectors `own`.

    Either sign is right, and so is any direction in a tie. The sign and the length are chosen by
    votes: by a close comparison, each of the marker's runs could excuse another part of one vector.
    `also` has, for each of them, all the vectors that a student could have worked out for it.
    """

    def nearest(theirs: Floats) -> Floats:
        found = own.copy()
        for n, written in enumerate(np.nan_to_num(theirs)):
            written = written if written.any() else own[n]
            spans = _spans(also[n] if also else [own[n]], true, found[:n])
            best = _closest(spans, written)
            if any_length:
                best = _as_long(best, written)
            else:
                best = _signed(best, written) * np.linalg.norm(own[n])
            found[n] = own[n] if np.allclose(best, own[n], 1e-12, 1e-12) else snap(best, 100)
        return found

    return {"nearest": nearest, "allows": lambda value: np.allclose(nearest(value), value)}


def _spans(vectors: Sequence[Floats], true: Spectrum, earlier: Floats) -> list[Floats]:
    """The lines or the space in which the vector after the `earlier` ones may lie, as rows."""
    spans, sharing = [unit(vector)[None] for vector in vectors], true.sharing(len(earlier))
    if len(sharing) == 1:
        return spans
    space, taken = true.vectors[sharing], unit(earlier[sharing[0] :])
    # A student's own wrong vector is outside that space, and is still followed.
    outside = [span for span in spans if not equal(np.linalg.norm(span @ space.T), 1)]
    return [*outside, space - space @ taken.T @ taken]


def _closest(spans: list[Floats], written: Floats) -> Floats:
    """Its longest projection; or, if it is at right angles to them all, any vector of the last."""
    best = max((span @ written @ span for span in spans), key=lambda x: x @ x)
    if np.abs(best).max() < NOISE * np.abs(written).max():
        best = max(spans[-1], key=lambda x: x @ x)
    return np.asarray(best)


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _signed(vector: Floats, written: Floats) -> Floats:
    """Of length 1, with the sign that most parts were written, or else the first."""
    votes = np.sign(vector * written)
    return unit(vector * np.sign(votes.sum() or votes[np.abs(votes).argmax()] or 1))


def _as_long(vector: Floats, written: Floats) -> Floats:
    """Scaled to fit the most parts; or else the one that looks freely chosen, such as a 1."""
    usable = np.flatnonzero((written != 0) & (np.abs(unit(vector)) > NOISE)).tolist()
    usable.sort(key=lambda n: (abs(written[n]) != 1, written[n] % 1 != 0, -abs(written[n])))
    scaled: list[Floats] = [vector * written[n] / vector[n] for n in usable]
    return max(scaled, key=lambda x: np.isclose(x, written, rtol=0.1).sum(), default=vector)
