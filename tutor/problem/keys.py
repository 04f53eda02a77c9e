"""The keys of a problem file. The kind of each types its value, and describes it to editors."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from .cells import in_range, out_of_range
from .nodes import Node, Scalar, Sequence, spelled
from .notation import items
from .refusal import Refusal, did_you_mean, listed, quoted
from .scalars import canonical, to_number

T = TypeVar("T")
# What a key gives: the data in another form, a column of it, some of its rows, groups of its rows,
# the points to start from, the number of clusters, the most iterations, or the learning rate.
Role: TypeAlias = Literal["data", "column", "rows", "groups", "start", "count", "limit", "rate"]
_FLAGS = dict.fromkeys(("true", "yes", "on", "y", "1"), True)
_FLAGS |= dict.fromkeys(("false", "no", "off", "n", "0"), False)


class Kind(NamedTuple, Generic[T]):
    """`read` takes a value and its key's name. `schema` is the value's JSON Schema."""

    read: Callable[[Node, str], T]
    schema: dict[str, Any]


class Key(Generic[T]):
    """`help` is a sentence or two, for `tutor schema`.

    `says` is how a question sheet gives it: a `say` template with a hole for the value, or one for
    each choice, with "#" for any other. It is a whole sentence, or else what follows "Use". "(s)"
    marks a plural. Default: name = value.

    Its `role` helps to find its value in a pasted question.
    A course sets it only where the key in `only_with` has the value given there.
    """

    def __init__(
        self,
        name: str,
        kind: Kind[T],
        help: str,
        aliases: tuple[str, ...] = (),
        says: str | Mapping[Any, str] = "",
        role: Role | None = None,
        only_with: "tuple[Key[Any], str] | None" = None,
    ) -> None:
        self.name = name
        self.kind = kind
        self.help = help
        self.aliases = aliases
        self.says = says
        self.role = role
        self.only_with = only_with

    @property
    def spellings(self) -> set[str]:
        """Its name and its aliases, as `canonical` writes them."""
        return {canonical(name) for name in (self.name, *self.aliases)}


def number(
    least: float | None = None,
    above: float | None = None,
    most: float | None = None,
    words: Mapping[str, float] | None = None,
) -> Kind[float]:
    """`words` may stand for numbers, as `laplace` does for 1."""
    bounds = {"minimum": least, "exclusiveMinimum": above, "maximum": most}

    def read(node: Node, name: str) -> float:
        if words and (word := _word(node)) in words:
            return words[word]
        value = _number(node, name, "a number")
        _check_range(value, node, name, least, above, most)
        return value

    # A number may be written as text, such as 1/3.
    return Kind(read, {"type": ["number", "string"], **_stated(bounds)})


def share() -> Kind[float]:
    """0.9, 90 or 90%."""
    wanted = "a share, such as 0.9 or 90%"

    def read(node: Node, name: str) -> float:
        is_percent = spelled(node).endswith("%")
        value = _number(Scalar(spelled(node).removesuffix("%").strip(), node.place), name, wanted)
        if is_percent or value > 1:
            value /= 100
        if not 0 < value <= 1:
            raise wrong_kind(node, name, wanted)
        return value

    return Kind(read, {"type": ["number", "string"]})


def whole(least: int | None = None, most: int | None = None) -> Kind[int]:
    def read(node: Node, name: str) -> int:
        value = _number(node, name, "a whole number")
        if not value.is_integer():
            raise wrong_kind(node, name, "a whole number")
        _check_range(value, node, name, least, None, 2**53 if most is None else most)
        return int(value)

    return Kind(read, {"type": "integer", **_stated({"minimum": least, "maximum": most})})


def numbers(
    least: float | None = None, above: float | None = None, most: float | None = None
) -> Kind[list[float]]:
    """One number, or a list."""
    return one_or_more(number(least, above, most))


def wholes(least: int | None = None, most: int | None = None) -> Kind[list[int]]:
    """One whole number, or a list."""
    return one_or_more(whole(least, most))


def flag() -> Kind[bool]:
    def read(node: Node, name: str) -> bool:
        word = _word(node)
        if word not in _FLAGS:
            raise wrong_kind(node, name, "`true` or `false`")
        return _FLAGS[word]

    return Kind(read, {"type": "boolean"})


def text() -> Kind[str]:
    def read(node: Node, name: str) -> str:
        if not isinstance(node, Scalar):
            raise wrong_kind(node, name, "one piece of text", "If it is, put it in quotes.")
        return node.text

    return Kind(read, {"type": ["string", "number", "boolean"]})


def labels() -> Kind[list[str]]:
    """A list of names or classes, as they were typed."""
    many = one_or_more(text())

    def read(node: Node, name: str) -> list[str]:
        if isinstance(node, Scalar) and not re.search(r"[,;\[{\"'\n]", node.text):
            return re.findall(r"\S+(?: \(.*?\))?", node.text)
        found = [label.strip() for label in many.read(node, name)]
        if not all(found):
            raise Refusal(f"`{name}` has a gap.", "Fill it, or remove the comma.", node.place)
        return found

    return Kind(read, many.schema)


def choice(*names: str, aliases: Mapping[str, str] | None = None) -> Kind[str]:
    """One of `names`, in the spelling given here."""
    known = {name: name for name in names} | dict(aliases or {})

    def read(node: Node, name: str) -> str:
        word = _word(node)
        # "Manhattan distance" and "single link" say what they are a choice of.
        for ending in ("", canonical(name), "distance", "link", "similarity"):
            for spelling, meant in known.items():
                if word == canonical(spelling) + ending:
                    return meant
        check_one_key(node)
        fix = did_you_mean(spelled(node), known) or f"Choose {listed(names, 'or', 20)}."
        raise Refusal(f"`{name}` cannot be {quoted(spelled(node))}.", fix, node.place)

    return Kind(read, {"enum": list(known)})


def raw() -> Kind[Node]:
    """For keys that can only be read beside the data."""
    return Kind(lambda node, _: node, {})


def one_or_more(kind: Kind[T]) -> Kind[list[T]]:
    def read(node: Node, name: str) -> list[T]:
        found = items(node)
        # No number starts with 00, so 10,000 is one.
        if re.fullmatch(r"\d{1,3}(,\d{3})*,0\d\d(,\d{3})*", spelled(node)):
            found = [Scalar(spelled(node).replace(",", ""), node.place)]
        if not found:
            raise Refusal(f"`{name}` is an empty list.", "Fill it, or remove it.", node.place)
        return [kind.read(item, name) for item in found]

    listing = {"type": "array", "items": kind.schema}
    return Kind(read, {"anyOf": [kind.schema, listing, {"type": "string"}]})


def _word(node: Node) -> str:
    """It may end in a full stop, as it did in the question."""
    return canonical(spelled(node)).removesuffix(".")


def _number(node: Node, name: str, wanted: str) -> float:
    if isinstance(node, Sequence) and len(node.items) == 1:
        node = node.items[0]
    word = spelled(node)
    value = to_number(word)
    # To some `2·5` is a product, and to others two and a half.
    if value is None and not re.fullmatch(r"-?\d+·\d+", word):
        from .expressions import evaluate

        value = evaluate(word)
    if value is None:
        comma = to_number(re.sub("[,·]", ".", word)) is not None
        fix = "Write decimals with a point, and thousands with no comma." if comma else ""
        raise wrong_kind(node, name, wanted, fix)
    if not in_range(value):
        raise Refusal.of([out_of_range(word, value)._replace(place=node.place)])
    return value


def _check_range(
    value: float,
    node: Node,
    name: str,
    least: float | None,
    above: float | None,
    most: float | None,
) -> None:
    if least is not None and value < least:
        raise wrong_kind(node, name, f"at least {least:,}")
    if above is not None and value <= above:
        raise wrong_kind(node, name, f"more than {above:,}")
    if most is not None and value > most:
        raise wrong_kind(node, name, f"at most {most:,}")


def check_one_key(node: Node) -> None:
    """For a value that cannot be used: is it `2, eps = 3`?"""
    if isinstance(node, Scalar) and re.search(r"[,; ][^\W\d]\w* ?[:=]", node.text):
        where = "`--set`" if node.place.file == "--set" else "line"
        cause = f"{quoted(node.text)} runs into another key."
        raise Refusal(cause, f"Give each key a {where} of its own.", node.place)


def wrong_kind(node: Node, name: str, wanted: str, fix: str = "") -> Refusal:
    check_one_key(node)
    return Refusal(f"`{name}` must be {wanted}, not {quoted(spelled(node))}.", fix, node.place)


def _stated(bounds: Mapping[str, float | None]) -> dict[str, float]:
    return {name: bound for name, bound in bounds.items() if bound is not None}


METHOD = Key("method", text(), "The method to use.")
TITLE = Key("title", text(), "A heading for the working.")
QUESTION = Key("question", text(), "The question, shown above the working.")
NOTE = Key("note", text(), "A remark, shown below the answer.")
DATA = Key(
    "data",
    raw(),
    "The rows: a list, named rows, a pasted table, or {file: name.csv}.",
    aliases=("points", "dataset", "file"),
)
COLUMNS = Key("columns", labels(), "A name for each column of the data.")
FEATURES = Key(
    "features", labels(), "The columns to use, or all. Default: all but names and target."
)
ID = Key("id", text(), "The column that holds the names of the rows, or none.")
TARGET = Key("target", text(), "The column of the class or value. Default: the last.")
COUNT = Key(
    "count",
    text(),
    "The column that says how many times each row occurs, or none.",
    says="The column # says how many times each row occurs.",
)
TEXT = Key(
    "text",
    text(),
    "The column of sentences, whose words are counted.",
    says="the words of the column #",
)
HEADER = Key("header", flag(), "Whether the first row names the columns. Default: as it looks.")
ROWS = Key(
    "rows",
    choice("points", "features", "distances", "similarities"),
    "Whether each row is a point, a feature, or a row of a matrix. Default: as it looks.",
)
DECIMAL = Key(
    "decimal",
    choice("point", "comma", aliases={".": "point", "dot": "point", ",": "comma"}),
    "The decimal mark in a pasted table or a file. Default: as it looks.",
)
TOTAL = Key(
    "total", flag(), "Whether a last row called Total or Mean is one. Default: by its values."
)
SLASH = Key("slash", choice("fraction", "pair"), "Whether 120/80 is a fraction or two values.")
NA = Key(
    "na", choice("missing", "label"), "Whether NA, among labels, is a missing value or a label."
)
CASE = Key(
    "case", choice("ignore", "keep"), "Whether labels such as a and A are one, or stay apart."
)
SHEET = Key("sheet", text(), "The sheet of a workbook. Default: the first that holds a table.")
QUERY = Key(
    "query",
    raw(),
    "A new point, or a list of them.",
    aliases=("queries", "new_point", "query_point", "test_point"),
)
MATRIX = Key(
    "matrix",
    raw(),
    "Distances between the points, in place of data: full, or either triangle.",
    aliases=("distances", "distance_matrix"),
    role="data",
)
SIMILARITY = Key(
    "similarity",
    raw(),
    "Similarities between the points, in place of data: full, or either triangle.",
    aliases=("similarities", "similarity_matrix"),
    role="data",
)
POSITIVE = Key("positive", raw(), "The points of class +1, in place of data.", role="data")
NEGATIVE = Key("negative", raw(), "The points of class -1, in place of data.", role="data")
TABLE_KEYS: tuple[Key[Any], ...] = (
    DATA,
    COLUMNS,
    FEATURES,
    ID,
    TARGET,
    HEADER,
    ROWS,
    DECIMAL,
    TOTAL,
    SLASH,
    NA,
    CASE,
    SHEET,
)
