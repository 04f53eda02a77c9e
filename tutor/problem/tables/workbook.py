"""A spreadsheet's cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from ..files import read_bytes, tidied
from ..limits import MOST_BYTES
from ..nodes import Lazy
from ..refusal import Place, Refusal, listed, quoted
from ..scalars import fold, to_number
from .grid import Grid, Row, filled
from .xlsx import Address, check_size, percent_cells

# What a damaged or locked file raises, in the library or in its zip and XML.
_UNREADABLE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    RuntimeError,
    EOFError,
    LookupError,
    SyntaxError,
)


def workbook_grid(path: Path, sheet: str | None, place: Place) -> Grid:
    """The sheet of that name, or else the first visible one that holds a table."""
    data = read_bytes(path, MOST_BYTES, place)
    try:
        check_size(data, Place(str(path)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in _sheets_to_try(book, sheet, Place(str(path))):
            found = book.get_sheet_by_name(name, load_merged_cells=True)
            rows = [list(map(_text, row)) for row in found.to_python(preserve_errors=True)]
            if _is_table(rows):
                break
        start = found.start or (0, 0)
        _show_percentages(rows, percent_cells(data, name), start)
        with suppress(MergedCellsNotSupported):
            _fill_down(rows, found.merged_cell_ranges, start)
    except _UNREADABLE:
        fix = "Open it in a spreadsheet, and save it again as xlsx or CSV, with no password."
        raise Refusal(f"`{path}` cannot be read as a workbook.", fix, place) from None

    def place_of(at: int) -> Place:
        return Place(str(path), start[0] + at + 1, source="  ".join(rows[at]))

    grid = Grid(rows, Lazy(place_of, range(len(rows))), "file")
    if not sheet and len(book.sheet_names) > 1:
        grid.notes.append(f"The data is from the sheet {name}. The key `sheet` picks another.")
    return grid.only([at for at, row in enumerate(rows) if any(row)])


def _sheets_to_try(book: CalamineWorkbook, sheet: str | None, place: Place) -> list[str]:
    if sheet:
        names = [name for name in book.sheet_names if fold(name) == fold(sheet)]
    else:
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    if not names:
        cause = f"there is no sheet called {quoted(sheet)}." if sheet else "every sheet is hidden."
        raise Refusal(cause, f"The sheets are {listed(book.sheet_names)}.", place)
    return names


def _fill_down(rows: list[Row], merged: list[tuple[Address, Address]], start: Address) -> None:
    """A cell merged down a column holds for each row beside it that has other cells."""
    end = (-1, -1)  # the last column and row filled, so that areas which overlap are passed over
    for first, last in sorted(merged, key=lambda area: area[0][::-1]):
        top, column = first[0] - start[0], first[1] - start[1]
        if (column, top) <= end or not _has_cell(rows, top, column):
            continue
        end = column, last[0] - start[0]
        for row in rows[top + 1 : end[1] + 1]:
            if any(row):
                row[column] = rows[top][column]


def _show_percentages(rows: list[Row], cells: Iterable[Address], start: Address) -> None:
    """A sheet holds 0.45 where it shows 45%, and saves the second as CSV."""
    for cell in cells:
        row, column = cell[0] - start[0], cell[1] - start[1]
        if _has_cell(rows, row, column) and (value := to_number(rows[row][column])) is not None:
            rows[row][column] = f"{100 * value:.15g}%"


def _has_cell(rows: list[Row], row: int, column: int) -> bool:
    return 0 <= row < len(rows) and 0 <= column < len(rows[row])


def _text(cell: object) -> str:
    cell = getattr(cell, "value", cell)  # an error, such as #DIV/0!
    if isinstance(cell, float):
        # A spreadsheet holds 15 figures, so its 0.1 + 0.2 is 0.3.
        return f"{cell:.15g}"
    return " ".join(tidied(str(cell)).split())


def _is_table(rows: list[Row]) -> bool:
    """As against a cover sheet, which has a few lines of words."""
    found = [r for r in rows[:50] if len(filled(r)) > 1 or re.fullmatch(r"[-\d.]+", "".join(r))]
    return len(found) > 1
