"""A spreadsheet's cells."""

import io
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..files import read_bytes, tidied
from ..limits import MOST_BYTES
from ..nodes import Lazy
from ..refusal import Place, Refusal, listed, quoted
from ..scalars import fold, to_number
from .grid import Grid, Row, filled
from .xlsx import Address, check_size, percent_cells


def workbook_grid(path: Path, sheet: str | None, place: Place) -> Grid:
    """The sheet of that name, or else the first visible one that holds a table."""
    import zlib

    from python_calamine import (
        CalamineError,
        CalamineWorkbook,
        MergedCellsNotSupported,
        SheetVisibleEnum,
    )

    data = read_bytes(path, MOST_BYTES, place)
    try:
        check_size(data, Place(str(path)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        names = [n for n in book.sheet_names if fold(n) == fold(sheet)] if sheet else shown
        if not names:
            cause = f"there is no sheet called {quoted(sheet or '')}."
            raise Refusal(cause, f"The sheets are {listed(book.sheet_names)}.", Place(str(path)))
        for name in names:
            found = book.get_sheet_by_name(name, load_merged_cells=True)
            rows = [list(map(_text, row)) for row in found.to_python(preserve_errors=True)]
            if _is_table(rows) or name == names[-1]:
                break
        _show_percentages(rows, percent_cells(data, name), found.start or (0, 0))
        with suppress(MergedCellsNotSupported):
            _fill_down(rows, found.merged_cell_ranges, found.start or (0, 0))
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        RuntimeError,
        EOFError,
        LookupError,
        SyntaxError,
    ):
        fix = "Open it in a spreadsheet, and save it again as xlsx or CSV, with no password."
        raise Refusal(f"`{path}` cannot be read as a workbook.", fix, place) from None
    first = (found.start or (0, 0))[0] + 1
    kept = [at for at, row in enumerate(rows) if any(row)]
    places = Lazy(
        lambda at: Place(str(path), first + kept[at], 0, 0, "  ".join(rows[kept[at]])),
        range(len(kept)),
    )
    notes = [f"The data is from the sheet {name}. The key `sheet` picks another."]
    return Grid(
        [rows[at] for at in kept],
        places,
        "file",
        notes=notes * (not sheet and len(book.sheet_names) > 1),
    )


def _fill_down(rows: list[Row], merged: list[tuple[Address, Address]], start: Address) -> None:
    """A cell merged down a column holds for each row beside it that has other cells."""
    end = (-1, -1)
    for first, last in sorted(merged, key=lambda area: area[0][::-1]):
        top, column = first[0] - start[0], first[1] - start[1]
        if (column, top) <= end or not (0 <= top < len(rows) and 0 <= column < len(rows[top])):
            continue
        end = column, last[0] - start[0]
        for row in rows[top + 1 : end[1] + 1]:
            if any(row):
                row[column] = rows[top][column]


def _show_percentages(rows: list[Row], cells: Iterable[Address], start: Address) -> None:
    """A sheet holds 0.45 where it shows 45%, and saves the second as CSV."""
    for row, column in cells:
        line, at = (
            rows[row - start[0]] if 0 <= row - start[0] < len(rows) else [],
            column - start[1],
        )
        if 0 <= at < len(line) and (value := to_number(line[at])) is not None:
            line[at] = f"{100 * value:.15g}%"


def _text(cell: object) -> str:
    cell = getattr(cell, "value", cell)  # an error, such as #DIV/0!
    if isinstance(cell, float):
        # A spreadsheet holds 15 figures, so its 0.1 + 0.2 is 0.3.
        return f"{cell:.15g}"
    return " ".join(tidied(str(cell)).split())


def _is_table(rows: list[Row]) -> bool:
    """As against a cover sheet, which has a few lines of words."""
    return (
        sum(len(filled(r)) > 1 or bool(re.fullmatch(r"[-\d.]+", "".join(r))) for r in rows[:50]) > 1
    )
