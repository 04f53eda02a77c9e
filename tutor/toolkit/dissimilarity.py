"""For methods that add distances up: given similarities are first turned into distances."""

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import ROWS, SIMILARITY
from tutor.working.arrays import Floats
from tutor.working.expressions import Dim, Known
from tutor.working.quantities import work
from tutor.working.sheet import Sheet

from .pairs import Pairs, as_array, open_pairs, pair_table, prepare_pairs, read_pairs


def read_distances(given: Given, target: str = "optional") -> Pairs:
    similarities = SIMILARITY in given or given.get(ROWS) == "similarities"
    pairs = read_pairs(given, similarities=similarities, target=target)
    if pairs.similarity and pairs.matrix is not None and (pairs.matrix > 1).any():
        cause = "the distance is taken to be 1 − similarity, but a similarity is above 1."
        raise given.refusal(SIMILARITY, cause, "Give the distances as `matrix`.")
    return pairs


def open_distances(pairs: Pairs, sheet: Sheet) -> tuple[Pairs, Floats]:
    """As `open_pairs`, but the table is an array, and always holds distances."""
    if pairs.similarity:
        return open_similarities(pairs, sheet)
    pairs, table = open_pairs(pairs, sheet)
    return pairs, as_array(table, sheet)


def open_similarities(pairs: Pairs, sheet: Sheet) -> tuple[Pairs, Floats]:
    """The similarities as given, then the distances that they make."""
    assert pairs.matrix is not None
    point, other = Dim(pairs.rows), Dim(pairs.rows)
    alike = np.where(np.eye(pairs.size, dtype=bool), 1, pairs.matrix)
    pairs = prepare_pairs(pairs, sheet)._replace(similarity=False)
    with sheet.step("Turn the similarities into distances", line=1):
        d = work(
            sheet,
            "d",
            1 - Known("sim", alike, point, other),
            name=lambda a, b: pairs.between_rows(b, a),
            key="distances",
            ask="the distance between each pair of points",
            generic=False,
            mirrored=True,
            least=0,
            marks=0.5,
            few=1,
        )
        sheet.show(pair_table, pairs, d.value)
    return pairs._replace(matrix=d.value), d.value
