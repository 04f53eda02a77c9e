"""A spreadsheet's cells."""

import io
import re
import zipfile
from contextlib import suppress
from pathlib import Path

from ..files import read_bytes, tidied
from ..limits import MOST_BYTES, MOST_CELLS
from ..nodes import Lazy
from ..refusal import Place, Refusal, listed, quoted
from ..scalars import fold
from .grid import Grid, Row, filled

Cell = tuple[int, int]


def workbook_grid(path: Path, sheet: str | None, place: Place) -> Grid:
    """The sheet of that name, or else the first that holds a table."""
    import zlib

    from python_calamine import CalamineError, CalamineWorkbook, MergedCellsNotSupported

    data = read_bytes(path, MOST_BYTES, place)
    try:
        _check_size(data, Place(str(path)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [name for name in book.sheet_names if sheet is None or fold(name) == fold(sheet)]
        if not names:
            cause = f"there is no sheet called {quoted(sheet or '')}."
            raise Refusal(cause, f"The sheets are {listed(book.sheet_names)}.", Place(str(path)))
        for name in names:
            found = book.get_sheet_by_name(name, load_merged_cells=True)
            rows = [list(map(_text, row)) for row in found.to_python()]
            if _is_table(rows) or name == names[-1]:
                break
        with suppress(MergedCellsNotSupported):
            _fill_down(rows, found.merged_cell_ranges, found.start or (0, 0))
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, RuntimeError, EOFError):
        fix = "Open it in a spreadsheet, and save it again as xlsx or CSV, with no password."
        raise Refusal(f"`{path}` cannot be read as a workbook.", fix, place) from None
    first = (found.start or (0, 0))[0] + 1
    kept = [at for at, row in enumerate(rows) if any(row)]
    places = Lazy(
        lambda at: Place(str(path), first + kept[at], 0, 0, "  ".join(rows[kept[at]])),
        range(len(kept)),
    )
    notes = [f"The data is from the sheet {name}. The key `sheet` picks another."]
    return Grid([rows[at] for at in kept], places, "file", notes=notes * (len(names) > 1))


def _fill_down(rows: list[Row], merged: list[tuple[Cell, Cell]], start: Cell) -> None:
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


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # A spreadsheet holds 15 figures, so its 0.1 + 0.2 is 0.3.
        return f"{cell:.15g}"
    return " ".join(tidied(str(cell)).split())


def _is_table(rows: list[Row]) -> bool:
    """As against a cover sheet, which has a few lines of words."""
    return (
        sum(len(filled(r)) > 1 or bool(re.fullmatch(r"[-\d.]+", "".join(r))) for r in rows[:50]) > 1
    )


def _check_size(data: bytes, place: Place) -> None:
    """A small file can unpack to a huge one, or span a huge range with one far-off cell."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
        cause = f"this workbook unpacks to more than the limit of {MOST_BYTES // 10**6} MB."
        raise Refusal(cause, "Save the sheet as CSV.", place)
    for part in archive.namelist():
        xml = archive.read(part) if "worksheets/" in part else b""
        # Cells that are only formatted close at once, with `/>`.
        cells = re.findall(rb""" r=["']([A-Z]{1,3})(\d{1,9})["'][^<>/]*+>""", xml)
        letters = max({column for column, _ in cells}, key=lambda c: (len(c), c), default=b"")
        width = sum((letter - 64) * 26**n for n, letter in enumerate(letters[::-1]))
        if width * max((int(row) for _, row in cells), default=0) > MOST_CELLS:
            cause = f"a sheet spans more than the limit of {MOST_CELLS:,} cells."
            raise Refusal(cause, "Delete any stray cells far from the table.", place)
