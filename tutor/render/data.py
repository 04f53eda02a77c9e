"""A worked solution as plain data, for JSON. Numbers keep their full precision."""

import json
import math
from collections.abc import Sequence
from typing import Any

from tutor.working.blocks import Blanks, Block, Cell, Lines, Room, Table
from tutor.working.formula import Num, formula
from tutor.working.numbers import Notation
from tutor.working.prose import Text, phrase
from tutor.working.trace import Document, Step

from .spelling import plain


def as_json(data: Any) -> str:
    return json.dumps(data, allow_nan=False) + "\n"


def document_data(document: Document) -> dict[str, Any]:
    notation = document.notation
    return {
        "title": document.title,
        "opening": [_block(block, notation) for block in document.opening],
        "steps": steps_data(document.steps, notation),
        "closing": [plain(text, notation) for text in document.closing],
        "notes": [_block(block, notation) for block in document.notes],
    }


def steps_data(steps: Sequence[Step], notation: Notation) -> list[dict[str, Any]]:
    return [
        {
            "title": plain(step.heading, notation),
            "key": step.key or None,
            "values": {
                entry.key or entry.answer.removesuffix("[]"): entry.plain()
                for entry in step.entries
            },
            "blocks": [_block(block, notation) for block in step.blocks],
            "steps": steps_data(step.steps, notation),
        }
        for step in steps
    ]


def _block(block: Block, notation: Notation) -> dict[str, Any]:
    if isinstance(block, Text):
        marks = {"marks": block.marks} if block.marks else {}
        return {"kind": "text", "role": block.role, "text": plain(block, notation), **marks}
    if isinstance(block, Room):
        return {"kind": "room", "lines": block.lines}
    if isinstance(block, Blanks):
        return {"kind": "blanks", "labels": list(block.labels)}
    if isinstance(block, Lines):
        rows = [[plain(part, notation) for part in row] for row in block.rows]
        return {"kind": "formulas", "rows": rows}
    if isinstance(block, Table):
        return _table(block, notation)
    return {"kind": type(block).__name__.lower(), "caption": block.caption}


def _table(table: Table, notation: Notation) -> dict[str, Any]:
    heads = [(column.over, column.head, column.under) for column in table.columns]
    cells = table.cells()
    return {
        "kind": "table",
        "columns": [" ".join(plain(phrase(p), notation) for p in head).strip() for head in heads],
        "rows": [[_cell(cell, notation) for cell in row] for row in cells],
        "marked": [[r, c] for r, row in enumerate(cells) for c, x in enumerate(row) if x.mark],
        "left_out": table.left_out,
    }


def _cell(cell: Cell, notation: Notation) -> Any:
    node = formula(cell.content)
    if isinstance(node, Num):
        return float(node.value) if math.isfinite(node.value) else None
    return plain(node, notation)
