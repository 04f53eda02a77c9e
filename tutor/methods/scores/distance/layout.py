"""The mean, the properties of a metric and the answer, as they are shown."""

from collections.abc import Iterator, Sequence

import numpy as np

from tutor.toolkit import distances as arithmetic
from tutor.toolkit.closing import each_query
from tutor.toolkit.metrics import ONE_MINUS_SIMILARITY, is_metric
from tutor.toolkit.pairs import Pairs
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block
from tutor.working.formula import chain, result
from tutor.working.prose import Role, Text, listed, say
from tutor.working.ties import smallest
from tutor.working.view import View

from .entries import Span
from .properties import Finding


def mean(view: View) -> Iterator[Block]:
    yield view.worked("mean", [0], rule=False)


def findings(view: View, pairs: Pairs, found: Sequence[Finding]) -> Iterator[Block]:
    for finding in found:
        verdict = "holds" if finding.holds else "fails"
        role: Role = "right" if finding.holds else "wrong"
        yield say("#, #, #.", finding.title, finding.statement, verdict, role=role)
        yield finding.evidence._replace(indent=1)
    if pairs.space and all(f.holds for f in found) and not is_metric(pairs.space.metric):
        title = arithmetic.TITLES[pairs.space.metric.name]
        yield say(
            "On other points this # can fail: it is not a metric in general.", title, role="note"
        )


def answer(view: View, span: Span, distance: float) -> Iterator[Text]:
    space, name = span.space, span.space.metric.name
    words = [space.spelled(point) for point in space.data.points]
    by_value = not space.data.named and (space.data.spelt or len(span.x) <= 3)
    ends = words if by_value and space.scale == "none" else span.ends
    yield say("The # between # and # is #.", arithmetic.TITLES[name], *ends, distance)
    if name in ONE_MINUS_SIMILARITY:
        yield say("Their # is #.", arithmetic.SIMILARITIES[name], view.latest["similarity"].value)


def from_the_mean(view: View, space: Space, distances: Floats) -> Iterator[Text]:
    title = arithmetic.TITLES[space.metric.name]

    def sentence(n: int) -> Text:
        return say("The # of # from the mean is #.", title, space.query(n), distances[n])

    yield from each_query(view, space, sentence)


def extremes(view: View, pairs: Pairs, table: Floats) -> Iterator[Text]:
    """A matrix is too large for the answer, so that names its nearest and farthest pairs."""
    if pairs.space is None:
        return
    firsts, seconds = np.triu_indices(pairs.size, 1)
    values = table[firsts, seconds]
    for word, sign in (("Nearest", 1), ("Farthest", -1)):
        cells = smallest(sign * pairs.remoteness(values))
        named = [pairs.between_rows(firsts[n], seconds[n]) for n in cells[:3]]
        more = f", and {len(cells) - 3:,} more" if len(cells) > 3 else ""
        yield say("#: ##.", word, chain(*named, result(values[cells[0]])), more)


def verdict(view: View, found: Sequence[Finding], holds: bool) -> Iterator[Text]:
    if holds:
        yield say("All four properties of a metric hold on these points.")
    else:
        failed = [finding.title.lower() for finding in found if not finding.holds]
        yield say("This is not a metric: # #.", listed(failed), "fail" + "s" * (len(failed) == 1))
