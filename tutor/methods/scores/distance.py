"""Distances: between two points, from a query to the mean or to each row, or between every pair."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import COLUMNS, DATA, MATRIX, QUERY, Key, choice
from tutor.problem.limits import MOST_PAIRED_ROWS, MOST_ROWS
from tutor.problem.refusal import Refusal
from tutor.problem.scalars import canonical
from tutor.toolkit import distances
from tutor.toolkit.centres import measured
from tutor.toolkit.distances import SIMILARITIES, TITLES
from tutor.toolkit.keys import COVARIANCE, SCALINGS, SPACE_KEYS
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.metrics import (
    TAKE_CATEGORIES,
    TAKE_NO_MEANS,
    Metric,
    is_metric,
    measure,
    similarity,
)
from tutor.toolkit.pairs import (
    BandedTable,
    Pairs,
    PairTable,
    measured_entry,
    pair_table,
    prepare_pairs,
    read_pairs,
    record_pairs,
    why_pair,
    worked_pairs,
)
from tutor.toolkit.plots import by_group, plot
from tutor.toolkit.queries import each_query
from tutor.toolkit.random_points import named, scattered
from tutor.toolkit.slips import SCALING_SLIPS, SPACE_SLIPS, instead, scaled_by, under
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Column, Table, lines
from tutor.working.entries import YES_NO, Label, Number, Points
from tutor.working.expressions import Called, Dim, Expr, Known, mean, same, total
from tutor.working.figures import Path, Plot
from tutor.working.formula import Formula, Word, chain, math, mean_of, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Role, Text, listed, say
from tutor.working.quantities import Quantity, recorded, work
from tutor.working.sheet import MOST_MARKED, Sheet
from tutor.working.tables import field, table
from tutor.working.ties import below, equal, ranked, tie, unrounded
from tutor.working.view import HAND_SIZE, View

from .survey import Survey, first_cell

SCALE = Key(
    "scale",
    choice("none", "minmax", "zscore", "unit", aliases={"standard": "zscore"}),
    "Rescale each feature first, or with unit, each vector to length 1. Default: none.",
    says={**SCALINGS, "unit": "Scale each vector to length 1."},
)
MOST_RANKINGS = 20
# To ask for one of these is to ask about each row, and not about their mean.
_RANKING = ("rank", "order", "distances", "similarities")
# A true metric cannot fail, so only this many of its points are tried. Any other starts with them.
MOST_TRIED = 60
# The mean of more rows than this is given without its arithmetic.
MOST_ADDED = 100
# Each metric, with the number of points and of features.
_KINDS = {
    "easy": (("euclidean", 2, 2), ("manhattan", 2, 2), ("hamming", 2, 7)),
    "exam": (
        ("euclidean", 2, 4),
        ("manhattan", 2, 4),
        ("minkowski", 2, 3),
        ("cosine", 2, 3),
        ("jaccard", 2, 8),
    ),
    "hard": (
        ("euclidean", 4, 2),
        ("manhattan", 4, 3),
        ("squared-euclidean", 4, 2),
        ("correlation", 2, 4),
    ),
}


class Distance(NamedTuple):
    """A query is measured from the mean, unless the rows are to be `ranked` by it."""

    pairs: Pairs
    ranked: bool = False

    @property
    def space(self) -> Space | None:
        return self.pairs.space

    @property
    def single(self) -> bool:
        """Whether each distance is worked by itself: between two points, or from the mean."""
        return self.space is not None and (self.pairs.size == 2 or self.space.own_queries > 0)


class Span(NamedTuple):
    """Two points of a space, x and y, and their names. If `turned`, y was given first."""

    space: Space
    names: tuple[Word, Word]
    x: Floats
    y: Floats
    turned: bool = False

    @property
    def ends(self) -> tuple[Word, Word]:
        """The names in the order given."""
        return self.names[::-1] if self.turned else self.names

    def points(self, *symbols: str | Formula) -> list[Expr]:
        feature = Dim(self.space.features)
        return [Called(s, Known("", p, feature)) for s, p in zip(symbols or "xy", (self.x, self.y))]


class Finding(NamedTuple):
    """Of one property of a metric. `evidence` is a counter-example, or else why it holds."""

    title: str
    statement: Formula
    holds: bool
    evidence: Text


def read(given: Given) -> Distance:
    if QUERY in given and MATRIX in given:
        cause = "a query is measured from points, and a matrix has none."
        raise given.refusal(QUERY, cause, "Give the points as `data`, or remove `query`.")
    pairs = read_pairs(given, checked=False, queries=True, by_feature=False, most=MOST_ROWS)
    space, source = pairs.space, MATRIX if MATRIX in given else DATA
    if space is None and COVARIANCE in given:
        raise given.refusal(COVARIANCE, "`covariance` is for points.", "Remove it.")
    if space and space.data.features == ["x1", "x2"] and COLUMNS not in given:
        # The formulas for the plane have x₁ for the first point's x.
        space.data.features = ["x", "y"]
        pairs = pairs._replace(space=space._replace(metric=space.metric._replace(numbered=False)))
    if space and space.scale == "unit":
        for row in np.flatnonzero(~np.vstack([space.points, space.queries]).any(axis=1)).tolist():
            name = space.data.names[row] if row < pairs.size else "a query"
            cause = f"the values of {name} are all 0, so it has no direction."
            raise given.refusal(SCALE, cause, "Leave it out, or remove `scale`.")
    if space and space.own_queries:
        asks = any(canonical(word).startswith(_RANKING) for word in given.source.ask)
        by_row = asks or space.metric.name in TAKE_NO_MEANS
        if by_row and space.own_queries > MOST_RANKINGS:
            cause = f"the rows can be ranked for {MOST_RANKINGS} queries at most."
            raise given.refusal(QUERY, cause, "Give fewer, or use `method: knn`.")
        return Distance(pairs, by_row)
    if pairs.size < 2:
        raise given.refusal(source, "a distance needs two points.", "Add another, or a `query`.")
    if pairs.size > MOST_PAIRED_ROWS:
        cause = (
            f"there are {pairs.size:,} points, and the limit for a matrix is {MOST_PAIRED_ROWS:,}."
        )
        raise given.refusal(source, cause, "Use fewer, or give a `query`.")
    return Distance(pairs)


def algorithm(problem: Distance) -> list[str]:
    if problem.ranked:
        return ["Measure from the query to each row.", "Put the rows in order, nearest first."]
    if problem.space and problem.space.own_queries:
        return ["Find the mean of the data.", "Measure from the query to the mean."]
    if problem.single:
        return ["Compare the two points, feature by feature.", "Combine the terms by the formula."]
    return ["Measure between each pair of points.", "Check each property of a metric."]


def solve(problem: Distance, sheet: Sheet) -> None:
    pairs = prepare_pairs(problem.pairs, sheet)
    if pairs.space and problem.ranked:
        rank_rows(pairs.space, sheet)
    elif pairs.space and pairs.space.own_queries:
        from_the_mean(pairs.space, sheet)
        if pairs.space.own_queries == 1:
            # Scaling may leave a row that has no cosine, though the mean has one.
            with suppress(Refusal):
                sheet.report("ranking", rank_for(pairs.space, 0, Sheet(sheet.carry)).plain())
    elif pairs.space and problem.single:
        two_points(pairs.space, sheet)
    else:
        every_pair(pairs, sheet)


def two_points(space: Space, sheet: Sheet) -> None:
    # The formulas for the plane take the first point from the second.
    turned = distances.in_the_plane(space.metric, space.points.shape[1])
    x, y = (1, 0) if turned else (0, 1)
    names = Word(space.data.names[x]), Word(space.data.names[y])
    span = Span(space, names, space.points[x], space.points[y], turned)
    found = between(span, sheet, first_line=1)
    sheet.show(_picture, span)
    sheet.conclude(_answer, span, *found)


def from_the_mean(space: Space, sheet: Sheet) -> None:
    row, feature = Dim(space.rows), Dim(space.features, vector=True)
    with sheet.step("The mean of the data", line=1):
        centre = work(
            sheet,
            "mean",
            mean(Known("x", space.points, row, feature), row),
            key="mean",
            answer="mean",
            ask="the mean of the data",
            rule=say("Add up each feature, and divide by the number of rows."),
            stages=[0] if 1 < len(row) <= MOST_ADDED else [],
            few=0,
        )
        sheet.show(centre.lines, rule=False)
    found = measure(space.metric, space.queries, centre.value[None])[:, 0]
    for n, query in enumerate(space.queries):
        if n and sheet.skips(n + 1, space.own_queries):
            break
        name = space.query_name(n)
        with sheet.step(name, name.lower()) if space.own_queries > 1 else nullcontext():
            span = Span(space, (Word(name), Word("mean")), query, centre.value)
            found[n] = float(between(span, sheet, first_line=2)[0])
    if space.own_queries > 1:
        sheet.report("distance", found.tolist())
    words, title = "The # of # from the mean is #.", TITLES[space.metric.name]
    sheet.conclude(each_query, space, lambda n: say(words, title, space.query(n), found[n]))


def rank_rows(space: Space, sheet: Sheet) -> None:
    found = []
    for n in range(count := space.own_queries):
        title = say("# · #", name := space.query_name(n), space.query(n))
        with sheet.step(title, name.lower()) if count > 1 else nullcontext():
            found.append(rank_for(space, n, sheet))

    def sentence(n: int) -> Text:
        order = listed([space.label(row) for row in found[n].value], most=HAND_SIZE)
        return say("The rows in order, nearest to # first: #.", space.query(n), order)

    sheet.conclude(each_query, space, sentence)


def rank_for(space: Space, query: int, sheet: Sheet) -> Points:
    metric, row, feature = space.metric, Dim(space.rows), Dim(space.features)
    x = Known(
        "x", space.queries[query, None], Dim([space.query_name(query)], implied=True), feature
    )
    title, alike = TITLES[metric.name], None
    ask = f"the {title} between the query and each row"
    with sheet.step(say("The # to each row", SIMILARITIES.get(metric.name, title)), line=1):
        if metric.name in SIMILARITIES:
            alike = similarities(space, x.array[0], row, sheet)
            d = work(sheet, "d", 1 - alike, key="distances", ask=ask, generic=False, marks=0, few=0)
        else:
            d = measured(sheet, metric, x, Known("y", space.points, row, feature), ask=ask, marks=2)
        sheet.show((alike or d).lines)
    with sheet.step("Rank the rows", line=2):
        far = sheet.apply(Metric.remoteness, metric, d.value.ravel())
        order = ranked(far, scale := float(alike is not None))

        def allows(rows: list[int]) -> bool:
            whole = sorted(rows) == list(range(len(far)))
            return whole and bool(equal(far[rows], far[order], scale).all())

        most = f"largest {title}" if metric.similarity else "smallest distance"
        entry = Points(
            key="ranking",
            answer="ranking" if space.own_queries == 1 else "ranking[]",
            value=order.tolist(),
            rows=space.rows,
            ordered=True,
            allows=allows,
            ask="the rows in order, nearest to the query first",
            predict="In what order do the rows come, nearest first?",
            rule=say("Start with the row that has the #.", most),
        )
        sheet.record(entry)
        sheet.show(_ranks, space, d.value.ravel(), alike, order)
        sheet.announce(_equally_near(space, d.value.ravel(), order, scale))
    return entry


def similarities(space: Space, x: Floats, row: Dim, sheet: Sheet) -> Quantity:
    metric, values = space.metric, similarity(space.metric, x[None], space.points)[0]

    def pair(n: int) -> list[Expr]:
        return Span(space, (Word("x"), Word("y")), x, space.points[n]).points()

    def why(n: int) -> Formula:
        expr, stages, *_ = distances.define_similarity(metric, *pair(n))
        links = (expr.written({}, stage) for stage in stages)
        return chain(math("sim(#)", space.label(n)), *links, result(values[n], values[:HAND_SIZE]))

    def mistakes() -> Iterator[Mistake]:
        by_hand = range(len(row) if len(row) <= HAND_SIZE else 0)
        for each in zip(*(_similarity_mistakes(metric, *pair(n)) for n in by_hand)):
            yield each[0]._replace(wrong=Known("", [one.wrong.value for one in each], row))

    return work(
        sheet,
        "sim",
        Known("", values, row),
        key="similarities",
        ask=f"the {SIMILARITIES[metric.name]} of the query and each row",
        rule=chain(math("sim"), distances.define_similarity(metric, *pair(0)).expr.written()),
        why=why,
        mistakes=mistakes,
        generic=False,
        marks=2,
        few=0,
    )


def _ranks(
    view: View, space: Space, d: Floats, alike: Quantity | None, order: Ints
) -> Iterator[Block]:
    """Nearest first. Equals share a rank."""
    shown, far = order[view.sample(len(d))].tolist(), space.metric.remoteness(d)
    head = "Similarity" if space.metric.similarity else "Distance"
    fields = [
        field("Rank", lambda row: 1 + below(far, far[row], float(alike is not None)).sum()),
        field("Row", space.label),
        *(alike.fields("Similarity", alike.value[shown].tolist()) if alike else ()),
        field("Distance, 1 − sim" if alike else head, lambda row: result(d[row], d[shown])),
    ]
    yield table(view, len(d), *fields, shown=shown)


def _equally_near(space: Space, d: Floats, order: Ints, scale: float) -> Iterator[Text]:
    for rows in np.split(order, 1 + np.flatnonzero(~equal(d[order][1:], d[order][:-1], scale))):
        if len(rows) > 1:
            names = listed([space.label(row) for row in rows])
            what = say("# are equally near, at #", names, unrounded(d[rows[0]]))
            yield tie(what, say("The earlier row comes first"), ["any other order among them"])


def between(span: Span, sheet: Sheet, first_line: int) -> tuple[Quantity, Quantity | None]:
    """The distance, and the similarity that it comes from, if any."""
    metric, x, y = span.space.metric, span.x[None], span.y[None]
    with sheet.step("Compare the points, feature by feature", line=first_line):
        if metric.name not in (*SIMILARITIES, *TAKE_CATEGORIES):
            # These metrics depend on the differences alone, so a slip in those is carried.
            x, y = differences(span, sheet).value[None], np.zeros_like(y)
        sheet.show(_terms_table, span)
    title, alike = TITLES[metric.name], None
    entry: dict[str, Any] = {"key": "distance", "answer": "distance" * (span.space.own_queries < 2)}
    entry |= {"ask": f"the {title}", "predict": f"What is the {title}?", "least": 0}
    with sheet.step(say("The #", title), line=2):
        if metric.name in SIMILARITIES:
            alike = similarity_of(span, sheet)
            words = "That is the similarity. The distance is 1 minus it."
            entry["mistakes"] = [Mistake("similarity for distance", words, alike)]
            d = work(sheet, "d", 1 - alike, name=lambda: math("d(#, #)", *span.names), **entry)
        else:
            made = Number(
                value=float(sheet.apply(measure, metric, x, y)[0, 0]),
                rule=distances.rule(metric, len(span.x)),
                why=lambda: distances.worked(metric, span.x, span.y, *span.ends),
                exact=metric.name == "hamming",
                marks=2,
                **entry,
            )
            d = recorded(sheet, "d", made)
            sheet.show(_distance_worked, span, d)
    return d, alike


def differences(span: Span, sheet: Sheet) -> Quantity:
    space, (x, y) = span.space, span.points()
    gap = x - y

    def signed_like(theirs: Floats) -> Floats:
        """Subtracting the other way round is as right. So is dropping signs that do not matter."""
        flipped = theirs * gap.value < 0
        if space.metric.name == "mahalanobis":
            return -gap.value if flipped.sum() > (theirs * gap.value > 0).sum() else gap.value
        return np.where(flipped, -gap.value, gap.value)

    return work(
        sheet,
        "differences",
        gap,
        name=lambda n: Word(space.data.features[n]),
        ask="the difference in each feature",
        rule=say("Subtract one point's value from the other's."),
        nearest=signed_like,
        exact=space.scale == "none" and not space.own_queries,
        generic=False,
        few=0,
    )


def similarity_of(span: Span, sheet: Sheet) -> Quantity:
    metric, (x, y) = span.space.metric, span.points()
    expr, stages, *_ = distances.define_similarity(metric, x, y)
    alike = work(
        sheet,
        "sim",
        expr,
        value=similarity(metric, span.x[None], span.y[None]).reshape(()),
        key="similarity",
        answer="similarity" * (span.space.own_queries < 2),
        name=lambda: math("sim(#, #)", *span.names),
        ask=f"the {SIMILARITIES[metric.name]}",
        mistakes=lambda: _similarity_mistakes(metric, x, y),
        generic=False,
        stages=stages,
        rivals=1,
        marks=2,
    )
    if not stages:
        sheet.show(lambda _: [say("Both points are all 0, and count as alike.", role="note")])
    return alike


def _similarity_mistakes(metric: Metric, x: Expr, y: Expr) -> Iterator[Mistake]:
    (i,) = x.dims
    if metric.name == "cosine":
        words = "That divides by the squared lengths. Take the root of each first."
        wrong = total(x * y, i) / (total(x**2, i) * total(y**2, i))
        yield Mistake("lengths not rooted", words, wrong)
    elif metric.name == "correlation":
        words = "That is the cosine of the raw values. Subtract each point's own mean first."
        wrong = distances.define_similarity(Metric("cosine"), x, y).expr
        yield Mistake("means not subtracted", words, wrong)
    elif metric.name == "jaccard":
        words = "That counts positions where both are 0 as matches. Jaccard leaves them out."
        yield Mistake("shared zeros counted", words, mean(same(x, y), i))


def every_pair(pairs: Pairs, sheet: Sheet) -> None:
    if pairs.matrix is None:
        with sheet.step(f"The {pairs.noun} between each pair of points", line=1):
            table = record_matrix(pairs, sheet)
            sheet.show(worked_pairs, pairs)
            sheet.show(pair_table, pairs, table)
    else:
        table = pairs.matrix
        sheet.report("matrix", table.tolist())
    survey = Survey(pairs, table, sheet)
    sheet.conclude(_extremes, pairs, survey)
    if not pairs.similarity:
        check_properties(pairs, survey, sheet)


def record_matrix(pairs: Pairs, sheet: Sheet) -> PairTable:
    """Only a corner of a large one is shown, so it is not held whole."""
    if pairs.space is None or pairs.size <= MOST_MARKED:
        return record_pairs(pairs, sheet, answer="matrix")
    table = BandedTable(pairs.space, sheet, sheet.carry)
    if not sheet.skips(1, pairs.size):
        sheet.record(measured_entry(pairs, table, answer="matrix", exact=sheet.carry is not None))
    return table


def check_properties(pairs: Pairs, survey: Survey, sheet: Sheet) -> None:
    with sheet.step("The properties of a metric", line=2):
        found = {key: check(pairs, survey) for key, check in PROPERTIES.items()}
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
        sheet.show(_findings, pairs, list(found.values()))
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


def _is(pairs: Pairs, table: PairTable, a: int, b: int) -> Formula:
    return why_pair(pairs, table, a, b, [table[b, a]])


def non_negativity(pairs: Pairs, survey: Survey) -> Finding:
    table, cell = survey.table, survey.negative
    evidence = say("#.", _is(pairs, table, *cell)) if cell else say("No distance is below 0.")
    return Finding("Non-negativity", math("d(x, y) ≥ 0"), not cell, evidence)


def identity(pairs: Pairs, survey: Survey) -> Finding:
    table, cell = survey.table, survey.against_identity
    if cell is None:
        evidence = say("Each point is 0 from itself, and no two different points are 0 apart.")
    elif table[cell] != 0:
        evidence = say("#, which is not 0.", _is(pairs, table, *cell))
    else:
        evidence = say("#, though they are different points.", _is(pairs, table, *cell))
    statement = math('d(x, y) = 0" exactly when "x = y')
    return Finding("Identity", statement, not cell, evidence)


def symmetry(pairs: Pairs, survey: Survey) -> Finding:
    table = survey.table
    cell = None if isinstance(table, BandedTable) else first_cell(~equal(table, table.T))
    if cell:
        evidence = say("#, but #.", _is(pairs, table, *cell), _is(pairs, table, *cell[::-1]))
    elif pairs.space:
        evidence = say("Exchanging the two points leaves the formula's value as it is.")
    else:
        evidence = say("The matrix is its own mirror image.")
    return Finding("Symmetry", math("d(x, y) = d(y, x)"), not cell, evidence)


def triangle(pairs: Pairs, survey: Survey) -> Finding:
    table, tried = survey.table, range(min(pairs.size, MOST_TRIED))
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
        words = "#, but the way round is shorter: #."
    elif proven and len(table) > MOST_TRIED:
        words = "This metric always keeps it. For example, # and #."
    else:
        words = "Of every three points, the closest call is # against #."
    return Finding(title, statement, holds, say(words, straight, detour))


def _tightest(table: Floats) -> tuple[int, int, int]:
    """The x, y and z for which going by y adds least to going straight, or saves most."""
    straight = table.copy()
    np.fill_diagonal(straight, np.inf)
    shortest, by = np.full_like(table, np.inf), np.empty_like(table)
    for y in range(len(table)):
        np.minimum(shortest, np.add.outer(straight[:, y], straight[y], out=by), out=shortest)
    np.fill_diagonal(shortest, np.inf)
    failing = below(shortest, table)
    slack = np.where(failing | ~failing.any(), shortest - table, np.inf)
    x, z = divmod(int(slack.argmin()), len(table))
    return x, int((straight[x] + straight[:, z]).argmin()), z


PROPERTIES = {
    "non-negativity": non_negativity,
    "identity": identity,
    "symmetry": symmetry,
    "triangle": triangle,
}


def _terms_table(view: View, span: Span) -> Iterator[Block]:
    space, shown = span.space, view.sample(len(span.x))
    if space.metric.name == "correlation":
        means = [
            chain(math("mean(#)", name), mean_of(values), result(values.mean()))
            for name, values in zip(span.names, (span.x, span.y))
        ]
        yield say("$u$ and $v$ are # and #, each less its own mean.", *span.names)
        yield lines(*means)
    _, _, terms, sums = distances.define(space.metric, *span.points(*span.names))
    raw = space.scale == "none" and not space.own_queries
    points = [space.as_given(p) if raw else p for p in (span.x, span.y)][:: 1 - 2 * span.turned]
    labels = [str(n + 1) for n in range(len(span.x))] if space.data.spelt else space.data.features
    columns = [labels, *points, *(term.value for term in (*terms, *sums))]
    rows = [[column[n] for column in columns] for n in shown]
    if sums:
        added = (total(term, term.dims[0]).value for term in sums)
        rows.append(["Sum", *[""] * (2 + len(terms)), *added])
    heads = ["Position" * space.data.spelt, *span.ends, *(t.written() for t in (*terms, *sums))]
    yield Table([Column(head) for head in heads], rows, left_out=len(span.x) - len(shown))


def _distance_worked(view: View, span: Span, d: Quantity) -> Iterator[Block]:
    yield from d.lines(view)
    if span.space.metric.name == "hamming":
        words = "That is a count. Some courses divide it by the length, #, to get #."
        yield say(words, len(span.x), float(d) / len(span.x), role="note")


def _picture(view: View, span: Span) -> Iterator[Plot]:
    """The straight line, the way round by the axes, or the angle at the origin."""
    name, x, y = span.space.metric.name, span.x[:2], span.y[:2]
    if not view.plots or len(span.x) != 2 or name in TAKE_CATEGORIES:
        return
    if name in SIMILARITIES:
        paths = [Path(np.array([x, [0, 0], y]), legend="to the origin")]
    else:
        paths = [Path(np.array([x, [y[0], x[1]], y]), "dashed", legend="the differences")]
        paths += [Path(np.array([x, y]), legend="the straight line")] * (name != "manhattan")
    yield plot(span.space, "The two points", [*paths, *by_group(span.space)])


def _answer(view: View, span: Span, d: Quantity, alike: Quantity | None) -> Iterator[Text]:
    space, name = span.space, span.space.metric.name
    words = [space.spelled(point) for point in space.data.points]
    by_value = not space.data.named and (space.data.spelt or len(span.x) <= 3)
    ends = words if by_value and space.scale == "none" else span.ends
    yield say("The # between # and # is #.", TITLES[name], *ends, float(d))
    if alike:
        yield say("Their # is #.", SIMILARITIES[name], result(float(alike), [1]))


def _extremes(view: View, pairs: Pairs, survey: Survey) -> Iterator[Text]:
    """A matrix is too large for the answer, so that names its nearest and farthest pairs."""
    if pairs.space is None:
        return
    for word, sign in (("Nearest", 1), ("Farthest", -1)):
        cells, count = survey.extreme_pairs(pairs.remoteness(sign), most=3)
        pairs_at = [pairs.between_rows(*cell) for cell in cells]
        more = f", and {count - 3:,} more" if count > 3 else ""
        yield say("#: ##.", word, chain(*pairs_at, result(survey.table[cells[0]])), more)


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
        yield say("This is not a metric: # #.", listed(failed), "fail" + "s" * (len(failed) == 1))
    else:
        yield say("All four properties of a metric hold on these points.")


def draft(chance: Random, level: str) -> dict[str, Any]:
    metric, count, features = chance.choice(_KINDS[level])
    if metric in ("hamming", "jaccard"):
        points = [[x - 1 for x in point] for point in scattered(chance, count, features, 2)]
    else:
        points = scattered(chance, count, features)
    if metric == "correlation":
        # So that each point's mean is whole.
        points = [[*point[:-1], point[-1] + -sum(point) % features] for point in points]
    order = {"p": 3} if metric == "minkowski" else {}
    title = TITLES[metric]
    if count > 2:
        task = f"the {title} between each pair of these points. Then check whether the four "
        task += "properties of a metric hold on them"
    elif metric in ("cosine", "jaccard", "correlation"):
        task = f"the {SIMILARITIES[metric]} of A and B, and from it their {title}"
    else:
        task = f"the {title}{' of order 3' * bool(order)} between A and B"
    return {
        "title": title[0].upper() + title[1:],
        "question": f"Find {task}.",
        "metric": metric,
        **order,
        "data": named(points),
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    if "similarity" in answer:
        return bool(0.1 < abs(answer["similarity"]) < 0.95)
    return bool(answer.get("distance", 3) >= 3)


SLIPS = (
    *SPACE_SLIPS,
    SCALING_SLIPS[0]._replace(
        sentence="That is what the raw values give. Scale each vector to length 1 first.",
        when=scaled_by("unit"),
    ),
    Slip(
        "farthest first",
        "That starts with the farthest row. The smallest distance, or the largest similarity, is "
        "the nearest.",
        Metric.remoteness,
        lambda metric, values: -metric.remoteness(values),
        when=lambda problem: problem.ranked,
    ),
    Slip(
        "Hamming as a share",
        "That is the share of positions that differ, as SciPy gives it. Here it is their number.",
        measure,
        lambda metric, a, b: measure(metric, a, b) / a.shape[1],
        when=under("hamming"),
    ),
    Slip(
        "sum for largest",
        "That adds the differences up. Chebyshev distance is the largest of them.",
        measure,
        instead("manhattan"),
        when=under("chebyshev"),
    ),
    Slip(
        "no square root",
        "That is the squared distance: the square root is still to be taken.",
        measure,
        lambda metric, a, b: measure(metric, a, b) ** 2,
        when=under("mahalanobis"),
    ),
    Slip(
        "covariance not inverted",
        "That multiplies by the covariance matrix. Use its inverse.",
        measure,
        lambda m, a, b: measure(m._replace(covariance=np.linalg.inv(m.covariance)), a, b),
        when=under("mahalanobis"),
    ),
)


METHOD = Method(
    title="Distance",
    keys=(
        *(SCALE if key.name == SCALE.name else key for key in SPACE_KEYS),
        MATRIX,
        QUERY,
        COVARIANCE,
    ),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: distance
metric: euclidean     # or manhattan, chebyshev, hamming, cosine, minkowski (with p), ...
data:                 # three or more points give a matrix, and a check of the metric properties
  A: [1, 2]
  B: [4, 6]
""",
)
