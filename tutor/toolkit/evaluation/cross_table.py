"""A table that counts each pairing of two labels: a confusion matrix, or a contingency table."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Cell, Column, Table
from tutor.working.view import View


def cross_count(rows: Ints, columns: Ints, height: int, width: int) -> Floats:
    """How many points have each pairing of one label with the other."""
    counts = np.bincount(rows * width + columns, minlength=height * width)
    return counts.reshape(height, width).astype(float)


def with_totals(
    view: View,
    counts: Floats,
    corner: str,
    name: Callable[[int], Any],
    heads: list[Column],
    box_diagonal: bool = False,
) -> Table:
    """`name` gives a row's. Only the first columns, which have `heads`, are shown."""
    shown, columns = view.sample(len(counts)), range(len(heads))

    def cells(row: int) -> list[Cell]:
        return [Cell(counts[row, n], "box" if box_diagonal and n == row else "") for n in columns]

    rows = [[name(row), *cells(row), counts[row].sum()] for row in shown]
    rows.append(["Total", *counts.sum(axis=0)[columns], counts.sum()])
    return Table([Column(corner), *heads, Column("Total")], rows, left_out=len(counts) - len(shown))
