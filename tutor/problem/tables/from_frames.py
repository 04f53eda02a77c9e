"""The data and the queries, from `X` and `y`. A column has a role only if it is given one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.prose import counted

from .. import cells, keys
from ..checked import CheckedKeys
from ..data import Data
from ..frames import Column, Frame
from ..nodes import Lazy
from ..refusal import Refusal, listed, quoted
from .columns import ALL_NUMBERED, in_range, name_faults
from .grid import Grid
from .roles import Roles
from .wanted import Wanted


class _FrameRoles(Roles):
    def __init__(self, frame: Frame, grid: Grid, given: CheckedKeys, wanted: Wanted) -> None:
        self.frame = frame
        super().__init__(grid, given, wanted)

    def is_text(self, at: int) -> bool:
        return self.frame.columns[at].numbers() is None

    def _headings(self) -> list[str]:
        own, width = self.frame.headings, self.width - bool(self.frame.y)
        names = self.given.get(keys.COLUMNS) or own
        if len(names) not in (width, self.width):
            cause = f"`columns` has {counted(len(names), 'name')}, but `X` has {width:,}."
            raise self.given.refusal(keys.COLUMNS, cause, "Give one name for each column.")
        if twice := [name for name in names if name and names.count(name) > 1]:
            raise Refusal(f"two columns are called {quoted(twice[0])}.", "Rename one of them.")
        return [*names, *own[len(names) :]]


def _roles(frame: Frame, given: CheckedKeys, wanted: Wanted) -> Roles:
    grid = replace(frame_grid(frame), notes=given.notes)
    grid.check_size(wanted.most)
    roles = _FrameRoles(frame, grid, given, wanted)
    roles.set_target(roles.width - 1 if frame.y else roles.named_by(keys.TARGET))
    if roles.target is None and wanted.supervised:
        fix = f"Give each row's {wanted.target}, or name a column of `X` as `target`."
        raise Refusal("`y` is missing.", fix)
    if given.get(keys.ID, "none").lower() != "none":
        roles.names = roles.named_by(keys.ID)
        roles.free = [at for at in roles.free if at != roles.names]
    roles.check(offer_target=False)
    return roles


def frame_grid(frame: Frame) -> Grid:
    rows = Lazy(frame.row, range(len(frame)))
    return Grid(rows, [frame.place] * len(frame), "list", frame.headings)


def frame_data(frame: Frame, given: CheckedKeys, wanted: Wanted) -> Data:
    if given.get(keys.ROWS, "points") != "points":
        fix = "Give `X.T` for a row of each feature, or `matrix` for distances."
        raise given.refusal(keys.ROWS, "each row of `X` is a point.", fix)
    roles = _roles(frame, given, wanted)
    data = roles.empty_data(_names(frame, roles))
    data.features = [roles.headings[at] or f"x{at + 1}" for at in roles.features]
    columns = [frame.columns[at] for at in roles.features]
    if wanted.categories:
        data.categories = {n: [] for n, column in enumerate(columns) if column.labels}
    data.points = _points(frame, columns, data, wanted.missing)
    if roles.count is not None:
        data.counts = _numbers(frame, frame.columns[roles.count], roles.called(roles.count))
        if (data.counts <= 0).any() or (data.counts % 1).any():
            raise given.refusal(keys.COUNT, "a count must be a whole number above 0.")
    if roles.target is not None and data.target:
        _add_target(data, frame, roles, roles.target)
    elif frame.y:
        given.notes.append("`y` is left out: this method has no use for it.")
    return data


def frame_points(frame: Frame, data: Data, notes: list[str]) -> Floats:
    """Columns go by their headings, if both tables have some, and otherwise by their order."""
    columns, fix = frame.columns, f"The features are {listed(data.features)}."
    if data.headed and any(frame.headings):
        if lacking := [name for name in data.features if frame.headings.count(name) != 1]:
            raise Refusal(f"`{frame.key}` has no single column called {quoted(lacking[0])}.", fix)
        columns = [columns[frame.headings.index(name)] for name in data.features]
        if spare := [quoted(name) for name in frame.headings if name not in data.features]:
            notes.append(f"Left out of `{frame.key}`, which needs only features: {listed(spare)}.")
    if len(columns) != len(data.features):
        raise Refusal(f"a point in `{frame.key}` has {counted(len(columns), 'value')}.", fix)
    known = {at: len(labels) for at, labels in data.categories.items()}
    points = _points(frame, columns, data)
    for at, size in known.items():
        notes += data.notes_on_new_labels(at, size)
    return points


def _names(frame: Frame, roles: Roles) -> Sequence[str] | None:
    names = frame.names
    if roles.names is not None:
        names = list(map(frame.columns[roles.names].text, range(len(frame))))
    if names and any(name_faults(names, lambda row: frame.place)):
        roles.given.notes.append(ALL_NUMBERED)
        return None
    return names


def _add_target(data: Data, frame: Frame, roles: Roles, at: int) -> None:
    column, called = frame.columns[at], "`y`" if frame.y else roles.called(at)
    if roles.wanted.target == "value":
        data.values = _numbers(frame, column, called)
        return
    _check_filled(frame, column, called)
    column = column.coded()
    if odd := [x for x in column.labels or () if isinstance(x, float) and not x.is_integer()]:
        cause = f"{called} holds measurements, such as {odd[0]:g}, where classes are needed."
        raise Refusal(cause, "To predict a number, use a method such as `knn-regression`.")
    frame.classes = column
    data.classes, data.labels = column.texts, column.values.astype(np.intp)


def _points(frame: Frame, columns: list[Column], data: Data, gaps: bool = False) -> Floats:
    """`data.categories` gains the labels that are new."""
    points = np.empty((len(frame), len(columns)))
    for at, column in enumerate(columns):
        called = f"column {quoted(data.features[at])} of `{frame.key}`"
        if (labels := data.categories.get(at)) is None:
            points[:, at] = _numbers(frame, column, called, gaps)
            continue
        if not gaps:
            _check_filled(frame, column, called)
        column, codes = column.coded(), {label: code for code, label in enumerate(labels)}
        texts = column.texts
        if codes and codes.keys() <= {"False", "True"}:
            texts = [{"0": "False", "1": "True"}.get(text, text) for text in texts]
        points[:, at] = column.recoded([codes.setdefault(text, len(codes)) for text in texts])
        labels[:] = codes
    return points


def _numbers(frame: Frame, column: Column, called: str, gaps: bool = False) -> Floats:
    if (values := column.numbers()) is None:
        word = next((text for text in column.texts if not cells.is_number(text)), column.texts[0])
        raise Refusal(f"{called} holds {quoted(word)}, where numbers are needed.")
    if not gaps:
        _check_filled(frame, column, called)
    if not in_range(known := values[~np.isnan(values)]):
        odd = next(value for value in known.tolist() if not cells.in_range(value))
        cause, fix, _ = cells.out_of_range(f"{odd:g}", odd)
        raise Refusal(f"in {called}, {cause}", fix)
    return values


def _check_filled(frame: Frame, column: Column, called: str) -> None:
    if len(gaps := np.flatnonzero(np.isnan(column.values))):
        row = f"row {quoted(frame.names[gaps[0]])}" if frame.names else f"position {gaps[0]}"
        more = f", and {len(gaps) - 1:,} more" if len(gaps) > 1 else ""
        fix = "Fill it in, or remove the row."
        if column is not frame.y:
            fix += " `knn-impute` estimates missing values."
        raise Refusal(f"{called} has a missing value at {row}{more}.", fix)
