"""The one path from a grid to the data."""

import re
from collections.abc import Sequence

import numpy as np

from tutor.working.arrays import Floats

from .. import keys
from ..cells import are_numbers, is_gap, is_query, is_word
from ..checked import CheckedKeys
from ..data import Data, numbered
from ..refusal import Fault
from .columns import Columns
from .data_rows import data_rows
from .grid import Grid
from .headings import unit_of
from .misreadings import check_is_points, check_not_distances, check_thousands
from .name_column import take_names
from .roles import Roles
from .unused_columns import leave_out_blanks_and_remarks, leave_out_classes
from .wanted import Wanted


def read_data(given: CheckedKeys, wanted: Wanted) -> Data:
    if keys.POSITIVE in given or keys.NEGATIVE in given:
        from .positive_negative import both_classes

        grid, wanted = both_classes(given), wanted._replace(target="class")
    else:
        grid = data_rows(given, wanted)
        check_is_points(grid, given, wanted)
    grid.notes = given.notes
    grid.check_size(wanted.most)
    data = _data(_roles(grid, given, wanted))
    check_not_distances(data, given)
    if len(data) < 2 and wanted.by_feature and wanted.target == "optional":
        fix = "Put brackets round each point, as in `(1, 2) (3, 4)`, or give it a line of its own."
        raise given.refusal(keys.DATA, "there is only one point, and nothing to cluster.", fix)
    return data


def _roles(grid: Grid, given: CheckedKeys, wanted: Wanted) -> Roles:
    roles = Roles(grid, given, wanted)
    leave_out_blanks_and_remarks(roles)
    if wanted.supervised or keys.TARGET in given:
        from .target_column import find_target

        roles.set_target(find_target(roles))
    take_names(roles)
    leave_out_classes(roles)
    roles.check(offer_target=wanted.target != "none")
    return roles


def _data(roles: Roles) -> Data:
    grid, wanted, features = roles.grid, roles.wanted, roles.features
    spelt = _is_spelt(roles)
    numeric = [] if spelt else _numeric(roles)
    columns = Columns(grid, roles.width, numeric, roles.given.style._replace(bits=wanted.bits))
    names = None if roles.names is None else columns.names(roles.names, keys.ID in roles.given)
    data = roles.empty_data(names)
    data.spelt = spelt
    data.headed |= bool(grid.header) and not grid.listed
    if any(re.search(r"\d[.,]\d", cell) for at in numeric for cell in grid.column(at)):
        data.style = data.style._replace(decimal=columns.mark)
    if spelt:
        _spell(data, grid.spelt_out(features[0]), wanted)
    else:
        data.features = [roles.headings[at] or f"x{n}" for n, at in enumerate(features, 1)]
        data.points = _points(columns, features, data, wanted)
        units = (columns.units.get(at) or unit_of(roles.headings[at]) for at in features)
        data.units = {name: unit for name, unit in zip(data.features, units) if unit}
    if roles.count is not None:
        data.counts = _counts(columns, roles.count, roles.target)
    if roles.target is not None and data.target:
        from .targets import with_classes, with_values

        with_targets = with_values if wanted.target == "value" else with_classes
        data = with_targets(data, columns, roles.target)
    columns.check()
    return data


def _counts(columns: Columns, at: int, target: int | None) -> Floats:
    """A row that asks for its target needs none."""
    counts = columns.numbers(at, gaps=True)
    for row in np.flatnonzero(~(counts > 0) | (counts % 1 != 0)).tolist():
        if not columns.faults and (target is None or not is_query(columns.texts(target)[row])):
            cause, fix = "a count must be a whole number above 0.", "Correct it, or remove the row."
            columns.fault(Fault(cause, fix, columns.grid.place(row, at)))
    return counts


def _is_spelt(roles: Roles) -> bool:
    """Whether each row is one word, with a feature for each character."""
    grid, wanted = roles.grid, roles.wanted
    if not wanted.words or len(roles.features) > 1:
        return False
    words = grid.column(roles.features[0])
    even = len(set(map(len, words))) == 1
    # Beside a class, words of different lengths are one feature's categories.
    return even or not (wanted.supervised and wanted.categories and any(map(is_word, words)))


def _numeric(roles: Roles) -> list[int]:
    """The columns that look as if they hold only numbers."""
    grid, target = roles.grid, roles.target
    found = [at for at in roles.features if are_numbers(grid.column(at))]
    if found and not roles.wanted.categories and grid.form != "file":
        check_thousands(grid)
    if roles.wanted.target == "value" and target is not None:
        first_and_last = grid.column(target) + grid.rows[-1][target : target + 1]
        if not any(map(is_gap, first_and_last)):
            found.append(target)
    return found


def _spell(data: Data, letters: Grid, wanted: Wanted) -> None:
    data.style = data.style._replace(case=data.style.case or "ignore")
    columns = Columns(letters, letters.width, [], data.style)
    data.features = list(numbered("x", letters.width))
    data.points = _points(columns, range(letters.width), data, wanted)
    columns.check()


def _points(columns: Columns, features: Sequence[int], data: Data, wanted: Wanted) -> Floats:
    points = np.empty((len(columns.grid), len(features)))
    for n, at in enumerate(features):
        if wanted.categories and columns.holds_labels(at, wanted.missing):
            points[:, n] = columns.codes(at, data.categories.setdefault(n, []), wanted.missing)
        else:
            points[:, n] = columns.numbers(at, wanted.missing)
    return points
