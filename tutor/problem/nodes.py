"""What a file holds before any of it is typed: text, lists and mappings, each with its place."""

from collections import abc
from itertools import chain
from typing import Any, NamedTuple, TypeAlias, TypeVar, overload

import numpy as np

from .limits import MOST_NESTING
from .refusal import Place, Refusal

T = TypeVar("T")
# A longer list of numbers is taken as an array, with no node for each.
LONG_LIST = 1_000


class Scalar(NamedTuple):
    """`typed` is the text with its line breaks, where YAML would fold them into spaces."""

    text: str
    place: Place = Place()
    typed: str = ""

    @property
    def as_typed(self) -> str:
        return self.typed or self.text


class Sequence(NamedTuple):
    items: "abc.Sequence[Node]"
    place: Place = Place()


class Mapping(NamedTuple):
    """Repeated keys are kept."""

    pairs: "list[Pair]"
    place: Place = Place()


Node: TypeAlias = Scalar | Sequence | Mapping
Pair: TypeAlias = tuple[Scalar, Node]


class Lazy(abc.Sequence[T]):
    """A long list whose items are made when they are asked for."""

    def __init__(self, make: abc.Callable[[int], T], positions: range) -> None:
        self.make = make
        self.positions = positions

    def __len__(self) -> int:
        return len(self.positions)

    def __iter__(self) -> abc.Iterator[T]:
        return map(self.make, self.positions)

    @overload
    def __getitem__(self, at: int) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> "Lazy[T]": ...
    def __getitem__(self, at: int | slice) -> "T | Lazy[T]":
        if isinstance(at, slice):
            return Lazy(self.make, self.positions[at])
        return self.make(self.positions[at])


class ArrayItems(Lazy[Node]):
    """The items of a NumPy array, which a table can take whole."""

    def __init__(self, array: np.ndarray[Any, Any], place: Place) -> None:
        super().__init__(lambda at: from_python(array[at], place), range(len(array)))
        self.array = array


def from_python(value: Any, place: Place | None = None, depth: int = 0) -> Node:
    """Dicts, lists, tuples, numbers, text, arrays and data frames, as if read from a file."""
    place = place or Place()
    if depth > MOST_NESTING:
        raise too_deep(place)
    if isinstance(value, Scalar | Sequence | Mapping):
        return value
    if isinstance(value, abc.Mapping):
        pairs = [
            (Scalar(str(k), place), from_python(v, place, depth + 1)) for k, v in value.items()
        ]
        return Mapping(pairs, place)
    if is_frame(value):
        named = value.index.dtype.kind not in "iu" or value.index.name is not None
        return Scalar(value.to_csv(sep="\t", index=named, header=has_headings(value)), place)
    if isinstance(value, list) and len(value) > LONG_LIST and _are_numbers(value):
        value = np.array(value)
    if hasattr(value, "__array__") and np.ndim(value):
        return Sequence(ArrayItems(np.asarray(value), place), place)
    if isinstance(value, list | tuple | range):
        return Sequence([from_python(item, place, depth + 1) for item in value], place)
    if isinstance(value, float | np.floating):
        return Scalar(str(value).removesuffix(".0"), place)
    return Scalar("" if value is None else str(value), place)


def is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text.strip()


def only_pair(node: Node) -> Pair | None:
    """The name and the value of `name: value`. Any other node has none."""
    return node.pairs[0] if isinstance(node, Mapping) and len(node.pairs) == 1 else None


def unnamed(node: Node) -> Node:
    """The value of `name: value`; or any other node as it is."""
    return pair[1] if (pair := only_pair(node)) else node


def _are_numbers(rows: list[Any]) -> bool:
    """Whether these are numbers, or rows of them that are all of one length."""
    if set(map(type, rows)) <= {list, tuple} and len(set(map(len, rows))) == 1:
        rows = list(chain.from_iterable(rows))
    return set(map(type, rows)) <= {int, float}


def is_frame(value: Any) -> bool:
    return hasattr(value, "columns") and hasattr(value, "to_csv")


def has_headings(frame: Any) -> bool:
    """pandas numbers the columns that nobody has named."""
    return list(frame.columns) != list(range(len(frame.columns)))


def as_text(node: Node, most: int | None = None) -> str:
    """A node as text again, with at `most` this many items of each list."""
    if isinstance(node, Scalar):
        return node.text
    if isinstance(node, Sequence):
        return "[" + ", ".join(as_text(item, most) for item in node.items[:most]) + "]"
    pairs = (f"{key.text}: {as_text(value, most)}" for key, value in node.pairs[:most])
    return "{" + ", ".join(pairs) + "}"


def spelled(node: Node) -> str:
    """For a message: long lists are cut short."""
    return as_text(node, 12)


def too_long(what: str, most: int, place: Place) -> Refusal:
    cause = f"there are more than the limit of {most:,} {what}."
    return Refusal(cause, "Use fewer rows, or keep them in a CSV file.", place)


def too_deep(place: Place) -> Refusal:
    cause = f"lists are nested more than {MOST_NESTING} deep."
    return Refusal(cause, "Check the brackets: a table needs only two levels.", place)
