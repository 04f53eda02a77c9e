"""What the spreadsheet library does not tell of an xlsx file: its size, and its percentages."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import fromstring

from ..limits import MOST_BYTES, MOST_CELLS
from ..refusal import Place, Refusal

Address = tuple[int, int]
# Cells that are only formatted close at once, with `/>`.
_CELL = rb""" r=["']([A-Z]{1,3})(\d{1,9})["']([^<>/]*+)>"""
# The built-in number formats 0% and 0.00%.
_PERCENT_FORMATS = {"9", "10"}


def check_size(data: bytes, place: Place) -> None:
    """A small file can unpack to a huge one, or span a huge range with one far-off cell."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
        cause = f"this workbook unpacks to more than the limit of {MOST_BYTES // 10**6} MB."
        raise Refusal(cause, "Save the sheet as CSV.", place)
    for part in archive.namelist():
        cells = re.findall(_CELL, archive.read(part) if "worksheets/" in part else b"")
        width = max(map(_column, {letters for letters, _, _ in cells}), default=0)
        if width * max((int(row) for _, row, _ in cells), default=0) > MOST_CELLS:
            cause = f"a sheet spans more than the limit of {MOST_CELLS:,} cells."
            raise Refusal(cause, "Delete any stray cells far from the table.", place)


def percent_cells(data: bytes, sheet: str) -> Iterator[Address]:
    """The row and column, from 0, of each cell that is shown as a percentage."""
    archive = zipfile.ZipFile(io.BytesIO(data)) if zipfile.is_zipfile(io.BytesIO(data)) else None
    if archive is None or "xl/styles.xml" not in archive.namelist():
        return
    styles = fromstring(archive.read("xl/styles.xml"))
    formats = _PERCENT_FORMATS | {
        own.get("numFmtId")
        for own in styles.iterfind("{*}numFmts/*")
        if "%" in re.sub(r'"[^"]*"|\\.', "", own.get("formatCode", ""))
    }
    used = enumerate(styles.iterfind("{*}cellXfs/*"))
    wanted = [b' s="%d"' % n for n, style in used if style.get("numFmtId") in formats]
    for letters, row, rest in re.findall(_CELL, _sheet(archive, sheet)) if wanted else ():
        if any(style in rest for style in wanted):
            yield int(row) - 1, _column(letters) - 1


def _sheet(archive: zipfile.ZipFile, name: str) -> bytes:
    sheets = fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*")
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): link.get("Target", "") for link in links}
    attributes = {sheet.get("name"): sheet.attrib for sheet in sheets}[name]
    part = parts[{key.rpartition("}")[2]: value for key, value in attributes.items()}["id"]]
    return archive.read(part[1:] if part.startswith("/") else f"xl/{part}")


def _column(letters: bytes) -> int:
    return int(sum((letter - 64) * 26**n for n, letter in enumerate(letters[::-1])))
