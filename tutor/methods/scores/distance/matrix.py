"""The distance between every pair of points, and whether these distances make a metric."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tutor.toolkit.bands import PairTable, bands
from tutor.toolkit.distances import TITLES
from tutor.toolkit.metrics import is_metric
from tutor.toolkit.pairs import Pairs, open_pairs, table_of, why_pair
from tutor.working.arrays import Bools, Floats
from tutor.working.blocks import Block
from tutor.working.entries import YES_NO, Label
from tutor.working.formula import Formula, chain, math, result
from tutor.working.prose import Role, Text, listed, say
from tutor.working.sheet import Sheet
from tutor.working.ties import at_most, below, equal
from tutor.working.view import View

Cell = tuple[int, int]
MOST_LISTED = 3
# A true metric cannot fail, so only this many of its points are tried. Any other starts with them.
MOST_TRIED = 60


class Least:
    """The least value so far, the `count` of the cells that hold it, and the first few of them."""

    def __init__(self) -> None:
        self.value, self.count, self.cells = np.inf, 0, list[Cell]()

    def include(self, start: int, band: Floats, wanted: Bools) -> None:
        least = float(band.min(where=wanted, initial=np.inf))
        if below(least, self.value):
            self.value, self.count, self.cells = least, 0, []
        if at_most(least, self.value):
            tied = start + np.argwhere(at_most(band, self.value) & wanted)
            self.count += len(tied)
            self.cells += map(tuple, tied[: MOST_LISTED - len(self.cells)].tolist())


class Survey:
    """The `nearest` and `farthest` pairs, and the first cell, if any, against each property."""

    def __init__(self, pairs: Pairs, table: PairTable, sheet: Sheet) -> None:
        self.pairs, self.table, self.nearest, self.farthest = pairs, table, Least(), Least()
        self.negative: Cell | None = None
        self.against_identity: Cell | None = None
        self.asymmetric: Cell | None = None
        # Rows with the same values are one point. Adding 0 turns −0 into 0.
        point = np.arange(pairs.size)
        if pairs.space:
            point = np.unique(pairs.space.points + 0.0, axis=0, return_inverse=True)[1].ravel()
        for start, band in bands(table, sheet):
            same = np.equal.outer(point[start : start + len(band)], point[start:])
            square, above = band[:, : len(band)], ~np.tri(*band.shape, dtype=np.bool_)
            self.negative = self.negative or _first(band < 0, start)
            self.against_identity = self.against_identity or _first((band == 0) != same, start)
            self.asymmetric = self.asymmetric or _first(~equal(square, square.T), start)
            remoteness = pairs.remoteness(band)
            self.nearest.include(start, remoteness, above)
            self.farthest.include(start, -remoteness, above)


def _first(cells: Bools, start: int) -> Cell | None:
    """In reading order, in the band at `start`."""
    row, column = divmod(int(cells.argmax()), cells.shape[1])
    return (start + row, start + column) if cells[row, column] else None


class Finding(NamedTuple):
    """Of one property of a metric. `evidence` is a counter-example, or else why it holds."""

    title: str
    statement: Formula
    holds: bool
    evidence: Text


def every_pair(pairs: Pairs, sheet: Sheet) -> None:
    pairs, table = open_pairs(pairs, sheet, answer="matrix")
    if pairs.matrix is not None:
        sheet.report("matrix", pairs.matrix.tolist())
    if sheet.carry is not None:
        # Rounding alone must not break a property: 1.41 + 1.41 is less than 2.83.
        table = table_of(pairs, sheet)
    survey = Survey(pairs, table, sheet)
    if pairs.space:
        sheet.conclude(_extremes, survey)
    if not pairs.similarity:
        check_properties(survey, sheet)


def check_properties(survey: Survey, sheet: Sheet) -> None:
    with sheet.step("The properties of a metric", line=2):
        found = {
            "non-negativity": non_negativity(survey),
            "identity": identity(survey),
            "symmetry": symmetry(survey),
            "triangle": triangle(survey),
        }
        holds = [sheet.record(_finding_entry(*each)) for each in found.items()]
        reason = "All four hold." if all(holds) else "One property that fails is enough."
        entry = Label(
            key="metric",
            answer="metric",
            value=int(all(holds)),
            among=YES_NO,
            marks=0.25,
            ask="whether these distances make a metric",
            rule=say("A metric has all four properties."),
            why=lambda: say(reason),
        )
        sheet.record(entry)
        sheet.show(_findings, survey.pairs, list(found.values()))
    sheet.report("properties", {key: finding.holds for key, finding in found.items()})
    sheet.conclude(_verdict, list(found.values()))


def _finding_entry(key: str, finding: Finding) -> Label:
    title = finding.title.lower()
    return Label(
        key=key,
        value=int(finding.holds),
        among=YES_NO,
        marks=0.5 if key == "triangle" else 0.25,
        ask=f"whether {title} holds on these points",
        predict=f"Does {title} hold?" if key == "triangle" else "",
        rule=finding.statement,
        why=lambda: finding.evidence,
    )


def _cell(survey: Survey, a: int, b: int) -> Formula:
    """d(A, B) = 2, told apart from d(B, A)."""
    return why_pair(survey.pairs, survey.table, a, b, [survey.table[b, a]])


def non_negativity(survey: Survey) -> Finding:
    cell = survey.negative
    evidence = say("#.", _cell(survey, *cell)) if cell else say("No distance is below 0.")
    return Finding("Non-negativity", math("d(x, y) ≥ 0"), not cell, evidence)


def identity(survey: Survey) -> Finding:
    cell = survey.against_identity
    if cell is None:
        evidence = say("Each point is 0 from itself, and no two different points are 0 apart.")
    elif survey.table[cell] != 0:
        evidence = say("#, which is not 0.", _cell(survey, *cell))
    else:
        evidence = say("#, though they are different points.", _cell(survey, *cell))
    return Finding("Identity", math('d(x, y) = 0" exactly when "x = y'), not cell, evidence)


def symmetry(survey: Survey) -> Finding:
    if cell := survey.asymmetric:
        evidence = say("#, but #.", _cell(survey, *cell), _cell(survey, *cell[::-1]))
    elif survey.pairs.space:
        evidence = say("Exchanging the two points leaves the formula's value as it is.")
    else:
        evidence = say("The matrix is its own mirror image.")
    return Finding("Symmetry", math("d(x, y) = d(y, x)"), not cell, evidence)


def triangle(survey: Survey) -> Finding:
    pairs, table, tried = survey.pairs, survey.table, range(min(len(survey.table), MOST_TRIED))
    statement, title = math("d(x, z) ≤ d(x, y) + d(y, z)"), "The triangle inequality"
    proven = pairs.space is not None and is_metric(pairs.space.metric)
    if len(table) < 3:
        return Finding(title, statement, True, say("There are only two points."))
    x, y, z = _tightest(table[np.ix_(tried, tried)])
    # One counter-example settles it, but only every three points can show that there is none.
    if len(table) > MOST_TRIED and not proven and not below(table[x, y] + table[y, z], table[x, z]):
        x, y, z = _tightest(np.asarray(table))
    direct, legs = table[x, z], [table[x, y], table[y, z]]
    holds = not below(sum(legs), direct)
    detour = chain(
        math("# + #", pairs.between_rows(x, y), pairs.between_rows(y, z)),
        math("# + #", *legs),
        result(sum(legs), [direct]),
    )
    straight = why_pair(pairs, table, x, z, [sum(legs)])
    if not holds:
        evidence = say("#, but going through # is shorter: #.", straight, pairs.label(y), detour)
    elif proven and len(table) > MOST_TRIED:
        evidence = say("It always holds for this metric. For example, # and #.", straight, detour)
    else:
        evidence = say("It comes nearest to failing with # and #.", straight, detour)
    return Finding(title, statement, holds, evidence)


def _tightest(table: Floats) -> tuple[int, int, int]:
    """The x, y and z for which going by y adds least to going straight, or saves most."""
    straight = table.copy()
    np.fill_diagonal(straight, np.inf)
    shortest, by = np.full_like(table, np.inf), np.empty_like(table)
    for y in range(len(table)):
        np.minimum(shortest, np.add.outer(straight[:, y], straight[y], out=by), out=shortest)
    np.fill_diagonal(shortest, np.inf)
    slack, failing = shortest - table, below(shortest, table)
    if failing.any():
        slack[~failing] = np.inf
    x, z = divmod(int(slack.argmin()), len(table))
    return x, int((straight[x] + straight[:, z]).argmin()), z


def _extremes(view: View, survey: Survey) -> Iterator[Text]:
    """A matrix is too large for the answer, so that names its nearest and farthest pairs."""
    for word, found in (("Nearest", survey.nearest), ("Farthest", survey.farthest)):
        names = [survey.pairs.between_rows(*cell) for cell in found.cells]
        rest = found.count - len(names)
        more = f", and {rest:,} more" if rest else ""
        yield say("#: ##.", word, chain(*names, result(survey.table[found.cells[0]])), more)


def _findings(view: View, pairs: Pairs, found: Sequence[Finding]) -> Iterator[Block]:
    for finding in found:
        verdict = "holds" if finding.holds else "fails"
        role: Role = "right" if finding.holds else "wrong"
        yield say("#, #, #.", finding.title, finding.statement, verdict, role=role)
        yield finding.evidence._replace(indent=1)
    if pairs.space and all(f.holds for f in found) and not is_metric(pairs.space.metric):
        words = "On other points this # can fail: it is not a metric in general."
        yield say(words, TITLES[pairs.space.metric.name], role="note")


def _verdict(view: View, found: Sequence[Finding]) -> Iterator[Text]:
    if failed := [finding.title.lower() for finding in found if not finding.holds]:
        verb = "fails" if len(failed) == 1 else "fail"
        yield say("This is not a metric: # #.", listed(failed), verb)
    else:
        yield say("All four properties of a metric hold on these points.")
