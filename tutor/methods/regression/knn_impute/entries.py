"""What imputation writes on the sheet."""

import numpy as np

from tutor.methods.classification.knn import entries as knn
from tutor.methods.classification.knn.poll import Poll
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.entries import Axis, Numbers
from tutor.working.formula import Formula, chain, math, result, total
from tutor.working.prose import Text, say

from .gaps import Gap, terms


def distances(gap: Gap, poll: Poll, values: Floats) -> Numbers:
    rule = "d = √{(n/s)·Σ(x_i − y_i)^2}" if gap.squared else "d = (n/s)·Σ|x_i − y_i|"
    entry = knn.distances(poll, gap.space.points[gap.row], gap.space.points, values)
    entry.ask = f"the distance from {gap.name.text} to each row that has {gap.feature}"
    entry.rule, entry.why = math(rule), lambda row: _worked(gap, poll, row, float(values[row]))
    return entry


def _worked(gap: Gap, poll: Poll, row: int, value: float) -> Formula:
    x, y = gap.space.points[[gap.row, row]]
    every = terms(gap, y)
    shared = np.flatnonzero(~np.isnan(every)).tolist()
    term = "(# − #)^2" if gap.squared else "|# − #|"
    kinds = gap.space.data.categories
    parts = [every[n] if n in kinds else math(term, x[n], y[n]) for n in shared]
    whole = math("(#)", total(parts)) if len(parts) > 1 else parts[0]
    links = [math("(#/#)·#", len(x), len(shared), inside) for inside in (whole, np.nansum(every))]
    if gap.squared:
        links = [math("√#", link) for link in (*links, np.nansum(every) * len(x) / len(shared))]
    return chain(math("d(#)", poll.name(row)), *links, result(value))


def filled(space: Space, values: Floats) -> Numbers:
    def why(row: int, column: int) -> Text:
        return say(
            "# of # is #.", space.data.features[column], space.data.names[row], values[row, column]
        )

    return Numbers(
        answer="filled",
        value=values,
        axes=(Axis(space.data.names), space.features),
        asked=np.isnan(space.data.points),
        exact=True,
        marks=1,
        ask="the table with its gaps filled",
        why=why,
    )
