"""What a distance problem writes on the sheet."""

from typing import NamedTuple

import numpy as np

from tutor.toolkit import distances as arithmetic
from tutor.toolkit.centres import mean_worked
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.entries import YES_NO, Label, Number, Numbers
from tutor.working.formula import Formula, Word, chain, math, result
from tutor.working.prose import say

from .properties import Finding


class Span(NamedTuple):
    """Two points of a space, x and y, and their names. If `turned`, y was given first."""

    space: Space
    names: tuple[Word, Word]
    x: Floats
    y: Floats
    turned: bool = False

    @classmethod
    def of(cls, space: Space) -> "Span":
        """Its two points. The formulas for the plane take the first from the second."""
        turned = arithmetic.in_the_plane(space.metric, space.points.shape[1])
        x, y = (1, 0) if turned else (0, 1)
        names = Word(space.data.names[x]), Word(space.data.names[y])
        return cls(space, names, space.points[x], space.points[y], turned)

    @property
    def ends(self) -> tuple[Word, Word]:
        """The names in the order given."""
        return self.names[::-1] if self.turned else self.names

    @property
    def answers(self) -> bool:
        """Whether this distance is the whole answer."""
        return self.space.own_queries <= 1

    def named(self, letter: str) -> Formula:
        return math(f"{letter}(#, #)", *self.names)


def differences(span: Span, differences: Floats) -> Numbers:
    def signed_like(theirs: Floats) -> Floats:
        """Subtracting the other way round is as right. So is dropping signs that do not matter."""
        flipped = theirs * differences < 0
        if span.space.metric.name == "mahalanobis":
            return -differences if flipped.sum() > (theirs * differences > 0).sum() else differences
        return np.where(flipped, -differences, differences)

    def why(n: int) -> Formula:
        name = span.space.data.features[n]
        return chain(name, math("# − #", span.x[n], span.y[n]), result(differences[n]))

    return Numbers(
        key="differences",
        value=differences,
        axes=(span.space.features,),
        nearest=signed_like,
        exact=span.space.scale == "none" and not span.space.own_queries,
        ask="the difference in each feature",
        rule=say("Subtract one point's value from the other's."),
        why=why,
    )


def distance(span: Span, value: float) -> Number:
    metric = span.space.metric
    return Number(
        key="distance",
        answer="distance" * span.answers,
        value=value,
        least=0,
        marks=2,
        exact=metric.name == "hamming",
        ask=f"the {arithmetic.TITLES[metric.name]}",
        predict=f"What is the {arithmetic.TITLES[metric.name]}?",
        rule=arithmetic.rule(metric, len(span.x)),
        why=lambda: arithmetic.worked(metric, span.x, span.y, *span.ends),
    )


def similarity(span: Span, value: float) -> Number:
    metric = span.space.metric
    return Number(
        key="similarity",
        answer="similarity" * span.answers,
        value=value,
        marks=2,
        ask=f"the {arithmetic.SIMILARITIES[metric.name]}",
        rule=arithmetic.similarity_rule(metric),
        why=lambda: chain(
            span.named("sim"), *arithmetic.similarity_links(metric, span.x, span.y), result(value)
        ),
    )


def complement(span: Span, similarity: float, value: float) -> Number:
    entry = distance(span, value)
    entry.marks, entry.rule = 1, math("d = 1 − sim")
    entry.why = lambda: chain(span.named("d"), math("1 − #", similarity), result(value))
    return entry


def mean(space: Space, mean: Floats) -> Numbers:
    return Numbers(
        key="mean",
        answer="mean",
        value=mean,
        axes=(space.features,),
        ask="the mean of the data",
        rule=say("Add up each feature, and divide by the number of rows."),
        why=lambda _: mean_worked(math("mean"), space.points, mean),
    )


def finding(finding: Finding) -> Label:
    title = finding.title.lower()
    return Label(
        key=finding.name,
        value=int(finding.holds),
        among=YES_NO,
        marks=0.5 if finding.name == "triangle" else 0.25,
        ask=f"whether {title} holds on these points",
        predict=f"Does {title} hold?" if finding.name == "triangle" else "",
        rule=finding.statement,
        why=lambda: finding.evidence,
    )


def is_metric(holds: bool) -> Label:
    return Label(
        key="metric",
        answer="metric",
        value=int(holds),
        among=YES_NO,
        marks=0.25,
        ask="whether these distances make a metric",
        rule=say("A metric has all four properties."),
        why=lambda: say("All four hold." if holds else "One property that fails is enough."),
    )
