"""The shape of a settled formula once typeset: how wide it is, and where a line may break in it.

Widths are estimates, in digits.
"""

from collections.abc import Iterable, Iterator, Sequence
from unicodedata import combining

from tutor.render.spelling import spelled
from tutor.working.formula import (
    Chain,
    Digits,
    Fence,
    Formula,
    Index,
    Over,
    Power,
    Root,
    Row,
    Stack,
    Symbol,
    Word,
)

# What fits across a page, across a phone, and on a phone beside the name of a formula.
PAGE, PHONE, SHORT = 84, 42, 26
SPACE = Symbol(" ")
_RELATIONS = frozenset(map(Symbol, "=<>≤≥≠≈←→↦⇒⇔∈∉⊂⊆"))
_OPERATORS = _RELATIONS | frozenset(map(Symbol, "+−-±·×÷∪∩"))
_PUNCTUATION = frozenset(map(Symbol, " ,;:…+−"))


def _children(node: Formula) -> Sequence[Formula]:
    if isinstance(node, Row | Chain | Stack):
        return node.items
    if isinstance(node, Symbol | Digits | Word):
        return ()
    return [part for part in node if isinstance(part, Formula)]


def within(node: Formula) -> Iterator[Formula]:
    yield node
    for child in _children(node):
        yield from within(child)


def _is_sign(node: Formula | None, signs: frozenset[Symbol] = _OPERATORS) -> bool:
    # As tuples, Symbol("+") and Digits("+") are equal.
    return isinstance(node, Symbol) and node in signs


def is_flat(node: Formula) -> bool:
    """Whether it is only names and numbers, as in {A1, C2} or (2, 10), and so is ordinary text."""
    return all(
        isinstance(part, Word | Digits | Row | Fence) or _is_sign(part, _PUNCTUATION)
        for part in within(node)
    )


def is_tall(node: Formula) -> bool:
    return isinstance(node, Over | Stack) or any(map(is_tall, _children(node)))


def width(node: Formula) -> int:
    if isinstance(node, Over | Stack):
        return max(map(width, _children(node)), default=0) + 2
    if not is_tall(node):
        return sum(len(text) for text, _ in spelled(node))
    inside = sum(map(width, _children(node)))
    if isinstance(node, Chain):
        return inside + len(" = ") * (len(node.items) - 1)
    return inside + 2 if isinstance(node, Fence) else inside


def atoms(node: Formula) -> list[Formula]:
    """What stands side by side in a formula. An accent is made one symbol with its letter."""
    if not isinstance(node, Row | Chain):
        return [node]
    row: list[Formula] = []
    for position, item in enumerate(node.items):
        if position and isinstance(node, Chain):
            row += map(Symbol, " = ")
        for atom in atoms(item):
            if row and (accented := _accented(row[-1], atom)):
                row[-1] = accented
            else:
                row.append(atom)
    return row


def _accented(letter: Formula, accent: Formula) -> Formula | None:
    if isinstance(accent, Power | Index):
        base = _accented(letter, accent.base)
        return accent._replace(base=base) if base else None
    if isinstance(letter, Symbol) and isinstance(accent, Symbol) and combining(accent.text[0]):
        return Symbol(letter.text + accent.text)
    return None


def links(node: Formula) -> list[list[Formula]]:
    """The pieces of a formula, grouped so that each group but the first starts at a relation."""
    groups: list[list[Formula]] = []
    for piece in pieces(node):
        if not groups or any(_is_sign(atom, _RELATIONS) for atom in atoms(piece)[:2]):
            groups.append([])
        groups[-1].append(piece)
    return groups


def is_name(link: Sequence[Formula], most: int = SHORT) -> bool:
    """Whether a first link is so short that the others can hang under its end."""
    return sum(map(width, link)) <= most


def pieces(node: Formula, most: int = SHORT) -> list[Formula]:
    """Parts between which a line may break. Each but the first starts with its space."""
    if width(node) <= most:
        return [node]
    runs: list[list[Formula]] = [[]]
    row = atoms(node)
    breaks = set(_breaks(row))
    for position, atom in enumerate(row):
        if position in breaks:
            runs.append([])
        first, *rest = _opened(atom)
        runs[-1].append(first)
        runs += [[piece] for piece in rest]
    return [Row(tuple(run)) for run in runs]


def _breaks(row: Sequence[Formula]) -> Iterator[int]:
    """The spaces that may end a line.

    Not the one in "a = b, where c = d" before the second =, which would then read as a's.
    """
    new_clause = False
    for position, (before, atom, after) in enumerate(zip(row, row[1:], row[2:]), 1):
        stops = isinstance(before, Symbol | Word) and before.text.startswith((",", ";", ":"))
        new_clause = stops or (new_clause and not _is_sign(before, _RELATIONS))
        binds = _is_sign(before) or (new_clause and _is_sign(after, _RELATIONS))
        if atom == SPACE and before != SPACE and not binds:
            yield position


def _opened(atom: Formula) -> list[Formula]:
    """A long bracket in pieces. A root or fraction too long for a page is first put in brackets."""
    size = width(atom)
    if isinstance(atom, Fence) and size > (SHORT + 12 if is_tall(atom) else SHORT):
        inside = pieces(atom.body)
        if len(inside) > 1:
            first, *middle, last = inside
            return [Fence(atom.left, first, ""), *middle, Fence("", last, atom.right)]
    if size > PAGE - 12:
        match atom:
            case Root(body):
                return pieces(Row((Symbol("√"), _bracketed(body))))
            case Over(top, bottom):
                return pieces(Row((_bracketed(top), SPACE, Symbol("/"), _bracketed(bottom))))
            case Power(Fence() as base, _):
                *start, last = _opened(base)
                return [*start, atom._replace(base=last)]
    return [atom]


def _bracketed(node: Formula) -> Formula:
    return node if isinstance(node, Digits | Symbol) else Fence("(", node, ")")


def spaced(row: Sequence[Formula]) -> Iterable[tuple[Formula, bool]]:
    """Each atom, and whether it is an operator between two things, which brings its own spaces."""
    for before, atom, after in zip([None, *row], row, [*row[1:], None]):
        if atom != SPACE or not (_is_sign(before) or _is_sign(after)):
            yield atom, _is_sign(atom) and after == SPACE
