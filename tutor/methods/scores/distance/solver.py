"""One distance term by term; or all of them, and whether they make a metric."""

from contextlib import nullcontext

import numpy as np

from tutor.toolkit import distances as arithmetic
from tutor.toolkit import metrics
from tutor.toolkit.metrics import ONE_MINUS_SIMILARITY, gaps, measure
from tutor.toolkit.pairs import Pairs, pair_table, prepare_pairs, record_pairs, worked_pairs
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.formula import Word
from tutor.working.prose import say
from tutor.working.sheet import Sheet
from tutor.working.ties import snap

from . import entries, layout, properties, terms
from .entries import Span
from .problem import Distance


def algorithm(problem: Distance) -> list[str]:
    if problem.space and problem.space.own_queries:
        return ["Find the mean of the data.", "Measure from the query to the mean."]
    if problem.single:
        return ["Compare the two points, feature by feature.", "Combine the terms by the formula."]
    return ["Measure between each pair of points.", "Check each property of a metric."]


def solve(problem: Distance, sheet: Sheet) -> None:
    pairs = prepare_pairs(problem.pairs, sheet)
    if pairs.space and pairs.space.own_queries:
        from_the_mean(pairs.space, sheet)
    elif pairs.space and problem.single:
        two_points(pairs.space, sheet)
    else:
        every_pair(pairs, sheet)


def two_points(space: Space, sheet: Sheet) -> None:
    span = Span.of(space)
    distance = between(span, sheet, first_line=1)
    sheet.show(terms.picture, span)
    sheet.conclude(layout.answer, span, distance)


def from_the_mean(space: Space, sheet: Sheet) -> None:
    with sheet.step("The mean of the data", line=1):
        mean = sheet.record(entries.mean(space, snap(space.points.mean(axis=0), space.tie_scale)))
        sheet.show(layout.mean)
    distances = measure(space.metric, space.queries, mean[None])[:, 0]
    for n, query in enumerate(space.queries):
        if n and sheet.skips(n + 1, space.own_queries):
            break
        name = space.query_name(n)
        with sheet.step(name, name.lower()) if space.own_queries > 1 else nullcontext():
            span = Span(space, (Word(name), Word("mean")), query, mean)
            distances[n] = between(span, sheet, first_line=2)
    if space.own_queries > 1:
        sheet.report("distance", distances.tolist())
    sheet.conclude(layout.from_the_mean, space, distances)


def between(span: Span, sheet: Sheet, first_line: int) -> float:
    metric, x, y = span.space.metric, span.x[None], span.y[None]
    with sheet.step("Compare the points, feature by feature", line=first_line):
        if metric.name not in (*ONE_MINUS_SIMILARITY, *metrics.TAKE_CATEGORIES):
            # These metrics depend on the differences alone, so a slip in those is carried.
            differences = sheet.record(entries.differences(span, gaps(span.x, span.y)))
            x, y = differences[None], np.zeros_like(y)
        sheet.show(terms.table, span)
    title = arithmetic.TITLES[metric.name]
    with sheet.step(say("The #", title), line=2):
        if metric.name in ONE_MINUS_SIMILARITY:
            alike = float(sheet.apply(metrics.similarity, metric, x, y)[0, 0])
            alike = sheet.record(entries.similarity(span, alike))
            entry = entries.complement(span, alike, sheet.apply(complement, alike))
        else:
            entry = entries.distance(span, float(sheet.apply(measure, metric, x, y)[0, 0]))
        distance = sheet.record(entry)
        sheet.show(terms.worked, span)
    return distance


def complement(similarity: float) -> float:
    return float(snap(1 - similarity, 1.0))


def every_pair(pairs: Pairs, sheet: Sheet) -> None:
    if pairs.matrix is None:
        with sheet.step(f"The {pairs.noun} between each pair of points", line=1):
            table = record_pairs(pairs, sheet, answer="matrix")
            sheet.show(worked_pairs, pairs)
            sheet.show(pair_table, pairs, table)
    else:
        table = pairs.matrix
        sheet.report("matrix", table.tolist())
    sheet.conclude(layout.extremes, pairs, table)
    if not pairs.similarity:
        check_properties(pairs, table, sheet)


def check_properties(pairs: Pairs, table: Floats, sheet: Sheet) -> None:
    with sheet.step("The properties of a metric", line=2):
        findings = [check(pairs, table) for check in properties.CHECKS]
        holds = [sheet.record(entries.finding(finding)) for finding in findings]
        is_metric = sheet.record(entries.is_metric(all(holds)))
        sheet.show(layout.findings, pairs, findings)
    sheet.report("properties", {f.name: f.holds for f in findings})
    sheet.conclude(layout.verdict, findings, bool(is_metric))
