"""Lists as exam papers write them: `(1,2) (3,4)`, `{2, 3, 4}`, `A1(2,10), A2(2,5)`, `[1 2; 3 4]`.

YAML's own `[a, b]` and `{a: b}` are read here too, so that the two can be mixed.
"""

import re
from bisect import bisect_right
from collections import abc
from functools import cached_property
from itertools import accumulate, groupby, islice
from typing import Any, NamedTuple

from .limits import MOST_NESTING, MOST_ROWS, MOST_TOKENS
from .nodes import Mapping, Node, Scalar, Sequence, only_pair, too_deep, too_long
from .refusal import Place, Refusal
from .scalars import to_number

_CLOSER = {"(": ")", "[": "]", "{": "}"}
QUOTES = ('"', "'", "“", "„", "‘")
QUOTED = r""""(?:[^"\\]|\\[\s\S])*+"|'(?:[^']|'')*+'|[“„][^“”"\n]*+[”“"]|‘[^‘’'\n]*+[’']"""
# Brackets round two or more plain values, separated by commas.
_FLAT = r"""(?:(?P<square>\[)|\()(?=[^,)\]]++,)(?:[^\[\](){}"'“„‘:;=\#\n>→↔]++|(?<!-)>)++"""
_FLAT += r"(?(square)\]|\))"
_ARROW = r"<?->|[→↔]"
_TOKEN = rf"""(?x)(?P<flat>{_FLAT})
    | (?P<open>[(\[{{]) | (?P<close>[)\]}}]) | (?P<stop>[,;\n])
    | (?P<quoted>(?!(?<=[)\]])')(?:{QUOTED})(?=\s*(?:[,;:)\]}}]|$)|\s))
    | (?P<comment>(?<!\S)\#[^\n]*|(?<=[)\]])(?:(?:\^?T|ᵀ)\b|['′’](?!\w)))  # or a transpose
    | (?P<link>:(?!\d\d\b(?<=\d:\d\d))|=(?![=>])|{_ARROW})
    | (?P<word>(?:[<>!=]=|=>|\d:(?=\d\d\b)|(?!{_ARROW})[^\s,;:=()\[\]{{}}])++)"""
_WITH_DECIMAL_COMMAS = r"\( ?[-−–]?\d++(?:,\d++)?(?: ?; ?[-−–]?\d++(?:,\d++)?)++ ?\)"
_NAME = r"\w[\w.'′-]*"
_FUNCTION = r"(?i)\d*(sqrt|root|abs|exp|log\d*|ln|sin|cos|tanh?|min|max|pow|sign)"


class Atom(NamedTuple):
    """A word, a quoted text, a `:`, `=` or arrow (a link), or a group in brackets."""

    kind: str
    start: int
    end: int
    node: Node | None = None


class Flat(abc.Sequence[Node]):
    """The items of a plain list such as `[1, 2, 3]`, kept as text: a table has very many."""

    def __init__(self, inside: str, place: Place) -> None:
        self.inside = inside
        self.place = place

    @property
    def texts(self) -> list[str]:
        return [text.strip() for text in self.inside.split(",")]

    def __len__(self) -> int:
        return self.inside.count(",") + 1

    def __getitem__(self, at: Any) -> Any:
        return self._items[at]

    @cached_property
    def _items(self) -> list[Node]:
        found: list[Node] = []
        file, line, end, _, source = self.place
        for part in self.inside.split(","):
            end += 1 + len(part)
            text, column = part.strip(), end - len(part.lstrip())
            found.append(Scalar(text, Place(file, line, column, len(text), source)))
        return found


def read_list(scalar: Scalar) -> Sequence | Mapping:
    """The list that a text holds. One pair of brackets round the whole of it is optional."""
    found = _read(scalar.as_typed, scalar.place)
    if len(found) == 1 and not isinstance(found[0], Scalar):
        return found[0]
    return Sequence(found, scalar.place)


def read_bracketed(text: str, place: Place) -> Sequence | Mapping | None:
    """The list, if one pair of brackets holds the whole text."""
    found = _read(text, place)
    return found[0] if len(found) == 1 and not isinstance(found[0], Scalar) else None


def _read(text: str, place: Place) -> list[Node]:
    if text.endswith((")", "]")) and re.fullmatch(_FLAT, text):
        return [_flat(text, place)]
    if len(text) > MOST_TOKENS and any(islice(re.finditer(_TOKEN, text), MOST_TOKENS, None)):
        raise too_long("words and signs in one list", MOST_TOKENS, place)
    return _Reader(text, place).group(None, 0)[0]


def _flat(text: str, place: Place) -> Sequence:
    if len(text) > MOST_ROWS and text.count(",") >= MOST_ROWS:
        raise too_long("values in one list", MOST_ROWS, place)
    return Sequence(Flat(text[1:-1].rstrip().removesuffix(","), place), place)


def unquoted(text: str, place: Place) -> str:
    inside = text[1:-1]
    if text[0] == "'" and "\n" not in inside:
        return inside.replace("''", "'")
    if text[0] not in "\"'" or not re.search(r"[\\\n]", inside):
        return inside
    import yaml

    try:
        return str(yaml.load(text, yaml.BaseLoader))
    except (yaml.YAMLError, ValueError, OverflowError):
        cause = "a backslash between double quotes starts a special character."
        raise Refusal(cause, "Use single quotes round this text.", place) from None


class _Reader:
    """Tokens become atoms. Commas separate those into parts, and semicolons into rows."""

    def __init__(self, text: str, place: Place) -> None:
        self.text = text
        self.origin = place
        self.lines = text.split("\n")
        self.starts = list(accumulate((len(line) + 1 for line in self.lines), initial=0))
        self.tokens = re.finditer(_TOKEN, text)

    def place(self, start: int, end: int) -> Place:
        file, line, column, _, source = self.origin
        row = bisect_right(self.starts, start) - 1
        if row or not source.startswith(self.lines[0][:20], column):
            column, source = 0, self.lines[row]
        column += start - self.starts[row]
        return Place(file, line + row if line else 0, column, end - start, source)

    def group(self, opener: re.Match[str] | None, depth: int) -> tuple[list[Node], int]:
        """The items up to the bracket that closes `opener`, and where they end."""
        rows: list[list[list[Atom]]] = [[[]]]
        for token in self.tokens:
            kind = token.lastgroup
            if kind == "close":
                self.check_closes(opener, token)
                return self.arranged(rows, outermost=False), token.end()
            if token[0] == ",":
                rows[-1].append([])
            elif token[0] == ";" or (token[0] == "\n" and not opener):
                rows.append([[]])
            elif kind not in ("stop", "comment"):
                rows[-1][-1].append(self.atom(token, depth))
        if opener:
            cause = f"this `{opener[0]}` is never closed."
            raise Refusal(cause, f"Add a `{_CLOSER[opener[0]]}`.", self.place(*opener.span()))
        return self.arranged(rows, outermost=True), len(self.text)

    def check_closes(self, opener: re.Match[str] | None, token: re.Match[str]) -> None:
        place = self.place(*token.span())
        if not opener:
            raise Refusal(f"this `{token[0]}` closes nothing.", "Check the brackets.", place)
        if _CLOSER[opener[0]] != token[0]:
            cause = f"a `{opener[0]}` is closed by `{token[0]}`."
            raise Refusal(cause, f"Close it with `{_CLOSER[opener[0]]}`.", place)

    def atom(self, token: re.Match[str], depth: int) -> Atom:
        kind, (start, end) = token.lastgroup or "", token.span()
        if kind == "flat":
            return Atom("group", start, end, _flat(token[0], self.place(start, end)))
        if kind == "quoted":
            place = self.place(start, end)
            return Atom(kind, start, end, Scalar(unquoted(token[0], place), place))
        if kind != "open":
            return Atom(kind, start, end)
        if depth >= MOST_NESTING:
            raise too_deep(self.place(start, end))
        found, end = self.group(token, depth + 1)
        place = self.place(start, end)
        typed = self.text[start:end]
        if ";" in typed and re.fullmatch(_WITH_DECIMAL_COMMAS, typed):
            with_points = typed.replace(",", ".").replace(";", ",")
            return Atom("group", start, end, _flat(with_points, place))
        if token[0] == "(" and len(found) == 1 and _is_formula(found[0]):
            return Atom("word", start, end)
        if token[0] == "{" and all(isinstance(item, Mapping) for item in found):
            pairs = [pair for item in found if isinstance(item, Mapping) for pair in item.pairs]
            return Atom("group", start, end, Mapping(pairs, place))
        return Atom("group", start, end, Sequence(found, place))

    def arranged(self, rows: list[list[list[Atom]]], outermost: bool) -> list[Node]:
        """`1 2; 3 4` is two rows, but `1; 2` and `(1,2); (3,4)` are plain lists."""
        lists = [found for parts in rows if (found := self.row(parts, outermost))]
        plain = all(isinstance(item, Scalar) for found in lists for item in found)
        if plain and len(lists) > 1 and max(map(len, lists)) > 1 and ";" in self.text:
            return [Sequence(found, found[0].place) for found in lists]
        return [item for found in lists for item in found]

    def row(self, parts: list[list[Atom]], outermost: bool) -> list[Node]:
        alone = len(parts) == 1
        if not parts[-1]:
            parts = parts[:-1]
        if outermost:
            parts = [piece for part in parts for piece in self.without_and(part)]
        return [item for part in parts for item in self.part(part, alone, outermost)]

    def without_and(self, atoms: list[Atom]) -> list[list[Atom]]:
        """`a, b and c`, and a full stop after the last bracket, as a sentence has them."""
        words = [self.words([atom]) if atom.kind == "word" else "" for atom in atoms]
        words = ["and" if word == "&" else word for word in words]
        if words[-1:] == ["."] and len(atoms) > 1:
            atoms = atoms[:-1]
        if "and" not in words[:-1] or "if" in words:
            return [atoms]
        runs = groupby(zip(words, atoms), lambda pair: pair[0] == "and")
        return [[atom for _, atom in run] for is_and, run in runs if not is_and]

    def part(self, atoms: list[Atom], alone: bool, outermost: bool) -> list[Node]:
        """What lies between two commas: mostly one item, but commas may be left out."""
        if not atoms:
            return [Scalar("", self.origin)]
        if all(atom.node for atom in atoms):
            return [atom.node for atom in atoms if atom.node]
        links = [at for at, atom in enumerate(atoms) if atom.kind == "link"]
        signs = [self.words([atoms[at]]) for at in links]
        if signs[1:] == [":"] and re.fullmatch(_ARROW, signs[0]):
            # In `A -> B: 1` the arrow is part of the name.
            links = links[1:]
        elif named := self.named(atoms):
            return named
        if links and links[0]:
            return [self.pair(atoms[: links[0]], atoms[links[0] + 1 :])]
        if alone and len(atoms) > 1:
            spaced = self.spaced(atoms)
            if outermost or all(_is_value(item) for item in spaced):
                return spaced
        return [self.scalar(atoms)]

    def named(self, atoms: list[Atom]) -> list[Node]:
        """`A(1,2) B = (3,4) C: 5`, if that is all there is."""
        found: list[Node] = []
        rest = iter(atoms)
        for name in rest:
            value = next(rest, None)
            linked = value and value.kind == "link"
            value = next(rest, None) if linked else value
            text = self.words([name]) if name.kind == "word" else ""
            if not value or not re.fullmatch(_NAME, text):
                return []
            if not linked and not (_is_point(value.node) and not re.fullmatch(_FUNCTION, text)):
                return []
            found.append(self.pair([name], [value]))
        return found

    def pair(self, name: list[Atom], value: list[Atom]) -> Node:
        key = self.scalar(name)
        # A second link in the value is part of its text.
        value = [atom._replace(kind="word") if atom.kind == "link" else atom for atom in value]
        found = self.part(value, alone=True, outermost=False)
        node = found[0] if len(found) == 1 else Sequence(found, found[0].place)
        return Mapping([(key, node)], key.place)

    def spaced(self, atoms: list[Atom]) -> list[Node]:
        runs = [[atoms[0]]]
        for atom in atoms[1:]:
            if atom.start == runs[-1][-1].end:
                runs[-1].append(atom)
            else:
                runs.append([atom])
        return [item for run in runs for item in self.part(run, alone=False, outermost=False)]

    def words(self, atoms: list[Atom]) -> str:
        return self.text[atoms[0].start : atoms[-1].end]

    def scalar(self, atoms: list[Atom]) -> Scalar:
        if len(atoms) == 1 and isinstance(atoms[0].node, Scalar):
            return atoms[0].node
        return Scalar(
            " ".join(self.words(atoms).split()), self.place(atoms[0].start, atoms[-1].end)
        )


def _is_value(node: Node) -> bool:
    return isinstance(node, Scalar) and (node.text == "?" or to_number(node.text) is not None)


def _is_point(node: Node | None) -> bool:
    return isinstance(node, Sequence) and (len(node.items) > 1 or any(map(_is_value, node.items)))


def _is_formula(node: Node) -> bool:
    """The brackets of `(x1 - x2)` group arithmetic, where those of `(P3 P6)` make a list."""
    operator = isinstance(node, Scalar) and re.search(r"[-+*/^√(−×]", node.text)
    return bool(operator) and not _is_value(node)


def items(node: Node) -> list[Node]:
    """A list however it is typed: `[a, b]`, `a b`, `a, b`, `{a, b}`, `(1,2) (3,4)` or one value.

    A named item, as in `A1(2,10)` or a mapping, comes as a Mapping of one pair.
    """
    if isinstance(node, Scalar):
        node = read_list(node)
    if isinstance(node, Sequence):
        return list(node.items)
    return [Mapping([pair], pair[0].place) for pair in node.pairs]


def keyed(node: Node) -> Node:
    """`x = 2, y = 10` as the mapping that it is. Anything else stays as it was."""
    if isinstance(node, Mapping) or (isinstance(node, Scalar) and not re.search("[:=]", node.text)):
        return node
    if isinstance(node, Sequence) and not isinstance(node.items, list):
        return node
    found = [only_pair(compared(item)) for item in items(node)]
    pairs = [pair for pair in found if pair and pair[0].text[:1].isalpha()]
    return Mapping(pairs, node.place) if 1 < len(pairs) == len(found) else node


def compared(node: Node) -> Node:
    """`age<=30` gives the category `<=30` of age."""
    match = isinstance(node, Scalar) and re.fullmatch(r"([^\W\d][\w ]*?) ?([<>≤≥].+)", node.text)
    if not match:
        return node
    name, value = Scalar(match[1], node.place), Scalar(match[2].replace(" ", ""), node.place)
    return Mapping([(name, value)], node.place)
