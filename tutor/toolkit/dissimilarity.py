"""For methods that add distances up: given similarities are first turned into distances."""

from collections.abc import Iterator

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import ROWS, SIMILARITY
from tutor.working.arrays import Floats
from tutor.working.blocks import Block
from tutor.working.entries import Numbers
from tutor.working.formula import Formula, chain, math, result
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .pairs import Pairs, open_pairs, pair_table, pairs_entry, prepare_pairs, read_pairs


def read_distances(given: Given, target: str = "optional") -> Pairs:
    similarities = SIMILARITY in given or given.get(ROWS) == "similarities"
    pairs = read_pairs(given, similarities=similarities, target=target)
    if pairs.similarity and pairs.matrix is not None and (pairs.matrix > 1).any():
        cause = "the distance is taken to be 1 − similarity, but a similarity is above 1."
        raise given.refusal(SIMILARITY, cause, "Give the distances as `matrix`.")
    return pairs


def open_distances(pairs: Pairs, sheet: Sheet) -> tuple[Pairs, Floats]:
    """As `open_pairs`, but the table always holds distances."""
    if not pairs.similarity:
        return open_pairs(pairs, sheet)
    turned = prepare_pairs(pairs, sheet)._replace(similarity=False)
    with sheet.step("Turn the similarities into distances", line=1):
        table = sheet.record(_entry(turned))
        turned = turned._replace(matrix=table)
        sheet.show(_working, turned, table)
    return turned, table


def _entry(pairs: Pairs) -> Numbers:
    alike = pairs.matrix
    assert alike is not None
    table = 1 - alike
    np.fill_diagonal(table, 0)

    def why(a: int, b: int) -> Formula:
        name = pairs.between_rows(b, a)
        return chain(name, math("1 − #", 1 if a == b else alike[a, b]), result(table[a, b]))

    return pairs_entry(
        pairs.rows,
        table,
        marks=0.5,
        ask="the distance between each pair of points",
        rule=math("d = 1 − sim"),
        why=why,
    )


def _working(view: View, pairs: Pairs, table: Floats) -> Iterator[Block]:
    shown = view.sample(pairs.size)
    yield view.worked("distances", [(a, b) for a in shown for b in shown if b < a], few=1)
    yield from pair_table(view, pairs, table)
