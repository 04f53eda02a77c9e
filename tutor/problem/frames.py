"""`X`, `y` and a query as Python gives them. Each column keeps its type, so nothing is guessed."""

from collections import abc
from typing import Any, NamedTuple

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.prose import counted

from .nodes import LONG_LIST, Lazy, Node, Scalar, Sequence, has_headings, is_frame
from .refusal import Place, Refusal, quoted
from .scalars import to_number

_SCIKIT_LEARN = {
    "n_clusters": "k",
    "n_components": "k",
    "min_samples": "min_points",
    "random_state": "seed",
}


class Column(NamedTuple):
    """`values` are numbers; or, where there are `labels`, places among those. A gap is NaN."""

    values: Floats
    labels: list[Any] | None = None

    @property
    def texts(self) -> list[str]:
        return list(map(_text, self.labels or ()))

    def text(self, row: int) -> str:
        if np.isnan(value := self.values[row]):
            return ""
        return _text(value if self.labels is None else self.labels[int(value)])

    def coded(self) -> "Column":
        """With each number as a label."""
        return self if self.labels is not None else _coded(self.values.tolist())

    def numbers(self) -> Floats | None:
        """None if it holds words. False and True are 0 and 1."""
        if self.labels is None:
            return self.values
        found = [float(x) if isinstance(x, int) else to_number(str(x)) for x in self.labels]
        return None if None in found else self.recoded(found)

    def recoded(self, each: abc.Sequence[float | None]) -> Floats:
        """With one of these in the place of each label."""
        return np.array([*each, np.nan])[np.nan_to_num(self.values, nan=-1).astype(np.intp)]


class Frame(Lazy[Node]):
    """The items of a node that is a table. `y`, if there is one, is also the last column.

    `classes` is the column that has been read as such.
    """

    classes: Column | None = None

    def __init__(self, key: str, value: Any, y: Any = None) -> None:
        self.key, self.place = key, Place(key)
        self.columns = list(map(_column, _columns(value, key)))
        self.headings = _headings(value) or [""] * len(self.columns)
        self.names = _index(value)
        size = len(self.columns[0].values)
        self.y = None if y is None else _target(y, size)
        if self.y:
            name = str(getattr(y, "name", None) or "".join(_headings(y)))
            self.columns.append(self.y)
            self.headings.append("" if name in self.headings else name)
        super().__init__(lambda at: Sequence(list(map(Scalar, self.row(at)))), range(size))

    def row(self, at: int) -> list[str]:
        return [column.text(at) for column in self.columns]


def with_frames(keys: abc.Mapping[str, Any]) -> dict[str, Any]:
    """With `X` and `y` as `data`."""
    renamed = {name: key for name, key in _SCIKIT_LEARN.items() if key not in keys}
    rest = {renamed.get(key, key): value for key, value in keys.items() if key not in ("X", "y")}
    for one, other in (("X", "data"), ("y", "target")):
        if keys.get(one) is not None and keys.get(other) is not None:
            raise Refusal(f"`{one}` and `{other}` do the same job.", "Keep one of them.")
    frame = Frame("X", keys["X"], keys.get("y"))
    if rows := _query(keys.get("query"), frame):
        rest["query"] = Sequence(rows, rows.place)
    return {"data": Sequence(frame, frame.place), "id": "none", **rest}


def frame_in(node: Node | None) -> Frame | None:
    return node.items if isinstance(node, Sequence) and isinstance(node.items, Frame) else None


def _query(value: Any, data: Frame) -> Frame | None:
    """A flat list is one point, unless a point has one value. Text is left to be read as typed."""
    if value is None or isinstance(value, str):
        return None
    if is_frame(value):
        return Frame("query", value)
    array = np.atleast_1d(_array(value))
    if array.size and isinstance(first := array.flat[0], abc.Mapping):
        if not first.keys() <= set(data.headings) or any(map(np.ndim, first.values())):
            return None
        frame = Frame("query", [[row.get(name) for name in first] for row in array.flat])
        frame.headings = list(first)
        return frame
    if not _is_flat(array) or len(data.columns) - bool(data.y) == 1:
        return Frame("query", array)
    frame = Frame("query", array[None])
    frame.headings = _index(value) or frame.headings
    return frame


def _is_flat(array: np.ndarray[Any, Any]) -> bool:
    return array.ndim == 1 and not any(isinstance(x, abc.Mapping) or np.ndim(x) for x in array[:99])


def _target(y: Any, size: int) -> Column:
    if isinstance(y, str):
        fix = f"To name a column of `X`, write `target={y!r}`."
        raise Refusal("`y` must have a label or a value for each row.", fix)
    column, *more = map(_as_labels, _columns(y, "y"))
    if more:
        raise Refusal(f"`y` has {len(more) + 1} columns.", "Give only the one to predict.")
    if len(column.values) != size:
        cause = f"`X` has {counted(size, 'row')}, but `y` has {len(column.values):,}."
        raise Refusal(cause, "Give one label or value for each row.")
    return column


def _array(value: Any) -> np.ndarray[Any, Any]:
    if isinstance(value, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(value), np.array(None), value.data)
    # As objects, the numbers of a list stay numbers beside its words.
    return np.asarray(value, None if hasattr(value, "__array__") else object)


def _columns(value: Any, key: str) -> list[Any]:
    """The cells of each column, as an array or a Series."""
    if is_frame(value):
        found = [column for _, column in value.items()]
    elif (array := _array(value)).ndim == 2:
        found = list(array.T)
    elif _is_flat(array):
        found = [value if hasattr(value, "isna") else array]
    else:
        fix = "Give an array, a DataFrame, a Series, or a list of rows that are all of one length."
        raise Refusal(f"`{key}` is not a table.", fix)
    if not found or not len(found[0]):
        raise Refusal(f"`{key}` is empty.", "Give at least one row.")
    return found


def _column(cells: Any) -> Column:
    array = np.asarray(cells)
    if array.dtype.kind in "iuf" and cells.dtype.name != "category":
        if array.dtype == np.float32 and len(array) <= LONG_LIST:
            array = array.astype(str)  # Or the working would show 5.1 as 5.099999905.
        return Column(array.astype(float))
    if array.dtype == object and set(map(type, array)) <= {int, float}:
        return Column(array.astype(float))
    column = _as_labels(cells)
    # An array that has any words has made text of its numbers too.
    worded = array.dtype.kind != "U" and any(isinstance(x, str | bool) for x in column.labels or ())
    if worded or cells.dtype.name == "category" or (numbers := column.numbers()) is None:
        return column
    return Column(numbers)


def _as_labels(cells: Any) -> Column:
    """Each value as the Python object that it is."""
    values = cells.astype(object).tolist()
    return _coded([value.item() if isinstance(value, np.generic) else value for value in values])


def _coded(values: list[Any]) -> Column:
    try:
        labels = [value for value in dict.fromkeys(values) if not _is_gap(value)]
    except TypeError:
        raise Refusal("a cell holds several values.", "Give each its own column.") from None
    codes = {label: float(code) for code, label in enumerate(labels)}
    column = Column(np.array([codes.get(value, np.nan) for value in values]), labels)
    if len(set(texts := column.texts)) < len(labels):
        twice = next(text for text in texts if texts.count(text) > 1)
        raise Refusal(f"two different labels are both written {quoted(twice)}.", "Make them one.")
    return column


def _is_gap(value: Any) -> bool:
    if isinstance(value, str):
        return value.strip() in ("", "?")
    return value is None or str(value) in ("nan", "<NA>", "NaT")


def _text(value: Any) -> str:
    return str(value + 0.0).removesuffix(".0") if isinstance(value, float) else str(value)


def _headings(value: Any) -> list[str]:
    if is_frame(value):
        return list(map(str, value.columns)) if has_headings(value) else []
    return [value.name] if isinstance(getattr(value, "name", None), str) else []


def _index(value: Any) -> list[str] | None:
    """pandas numbers the rows that nobody has named."""
    if not hasattr(value, "iloc"):
        return None
    names = value.index.tolist()
    if value.index.name is None and names == list(range(len(names))):
        return None
    return [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in names]
