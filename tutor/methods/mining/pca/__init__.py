"""Principal component analysis: the directions in which the data varies most."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.opening import show_data
from tutor.toolkit.partition import unlisted
from tutor.toolkit.plots import by_class, plot
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell, Table
from tutor.working.entries import Axis, Label, Numbers, Units
from tutor.working.expressions import PRODUCT, Dim, Expr, Known, mean, sqrt, total
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import given, joined, math, result
from tutor.working.mistakes import Mistake
from tutor.working.numbers import rounded
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, recorded, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import at_most, snap
from tutor.working.view import View

from . import eigen
from .eigen import BY_HAND, named
from .problem import IN_PLACE_OF_DATA, KEYS, Problem, draft, read, suits

IN_PERCENT = Units(100.0, remark="That is in per cent.")


def stages(problem: Problem) -> dict[str, str]:
    """The lines of the algorithm that this problem needs."""
    data, matrix, scale = problem.space is not None, problem.has_matrix, problem.standardise
    every = {
        "centre": "Subtract each feature's mean." * data,
        "scale": "Divide by each feature's standard deviation." * scale,
        "covariance": "Find the covariance matrix $S$." * data,
        "values": "Solve $det(S − λI) = 0$ for the eigenvalues $λ$." * matrix
        or "Square each singular value $σ$." * problem.singular,
        "shares": "Put the largest first, and find each one's share of their sum.",
        "vectors": "For each $λ$ that is kept, solve $(S − λI)e = 0$ for a unit vector." * matrix,
        "project": "Project each centred point onto these components." * data,
    }
    return {name: words for name, words in every.items() if words}


def algorithm(problem: Problem) -> list[str]:
    return list(stages(problem).values())


def solve(problem: Problem, sheet: Sheet) -> None:
    line = {name: n for n, name in enumerate(stages(problem), 1)}
    feature = Dim(Axis(problem.features, listed=True))
    pc = _components(len(feature))
    if not problem.has_matrix:
        values = _given_values(problem, pc, sheet)
        with sheet.step("Each component's share of the variance", line=line["shares"]):
            explained, kept, k = shares(problem, values, sheet)
        sheet.conclude(_shares_said, problem, explained, kept, k, None)
        return
    if space := problem.space:
        show_data(space, sheet)
        # NumPy is much quicker down a column that is in one piece.
        x = Known("x", np.asfortranarray(space.points), Dim(space.rows), feature)
        with sheet.step("Centre the data", line=1):
            mu = work(sheet, "μ", mean(x, x.dims[0]), key="means", ask="each feature's mean", few=3)
            d = work(sheet, "d", x - mu, key="centred", ask="the centred points", few=0)
            sheet.show(_beside, d, "Centred")
        divisor = Known("n", len(space.points)) - 1 if problem.sample else Known("n", len(x.array))
        sigma = None
        if problem.standardise:
            with sheet.step("Standardise", line=2):
                sigma, d = standardised(d, divisor, sheet)
        with sheet.step("The covariance matrix", line=line["covariance"]):
            s = covariance(problem, x, d, divisor, sheet)
    else:
        s = _given_matrix(problem, feature, sheet)
    true = eigen.spectrum(s.array)
    with sheet.step("The eigenvalues", line=line["values"]):
        values = eigen.eigenvalues(s, true, pc, sheet)
    with sheet.step("Each component's share of the variance", line=line["shares"]):
        explained, kept, k = shares(problem, values, sheet)
    with sheet.step("The principal components", line=line["vectors"]):
        e = eigen.components(s, true, values, _components(k), sheet)
    sheet.conclude(lambda view: [say("The eigenvalues are #.", listed(values.array.tolist()))])
    sheet.conclude(_shares_said, problem, explained, kept, k, e)
    if space:
        with sheet.step("Project the points", line=line["project"]):
            raw = x / sigma if sigma else x
            y = project(d, raw, e, sheet, key="projected", ask="each point's projection", few=0)
            sheet.show(_beside, y, "Projected")
            sheet.conclude(_projections_said, y)
            if len(space.queries):
                project_queries(space, mu, sigma, e, sheet)
            sheet.show(_picture, space, d, e)


def _components(count: int) -> Dim:
    return Dim(Axis([f"PC{n + 1}" for n in range(count)], listed=True))


def _given_values(problem: Problem, pc: Dim, sheet: Sheet) -> Known:
    what, ordered = (
        "singular values" if problem.singular else "eigenvalues",
        -np.sort(-problem.values),
    )
    with sheet.step("Data"):
        sheet.show(lambda view: [say("The #: #", what, joined(", ", problem.values, "given", 40))])
        entry = Numbers(value=ordered, axes=[pc.axis], key=what, marks=0, exact=True)
        values = recorded(sheet, "σ" if problem.singular else "λ", entry, pc)
    if not problem.singular:
        sheet.report("variances", ordered.tolist())
        return values
    with sheet.step("Square the singular values", line=1):
        words = "The variance goes with the square of a singular value."
        return work(
            sheet,
            "σ^2",
            values**2,
            name=lambda n: math("σ_#^2", n + 1),
            key="squares",
            ask="the square of each singular value",
            rule=say("A component's variance is in proportion to $σ^2$."),
            mistakes=[Mistake("not squared", words, values)],
            few=BY_HAND,
        )


def _given_matrix(problem: Problem, feature: Dim, sheet: Sheet) -> Known:
    other = Dim(feature.axis)
    s = Known("S_{jk}", problem.values, feature, other)
    with sheet.step("Data"):
        sheet.show(_matrix, s, given)
        if not problem.standardise:
            axes = [feature.axis] * 2
            sheet.record(Numbers(value=s.array, axes=axes, key="covariance", marks=0, exact=True))
            sheet.report("covariance", s.array.tolist())
            return s
    with sheet.step("The correlation matrix", line=1):
        own = Known("S_{jj}", s.array.diagonal(), feature)
        expr = s / sqrt(own * own.called("S_{kk}", other))
        r = _symmetric(sheet, "r", expr, expr.value, ask="the correlation matrix")
        sheet.show(lambda view: [view.worked(r.entry, _pairs(view, len(feature), 1), 3)])
        sheet.show(lambda view: [say("These correlations take the place of $S$.")])
        sheet.show(_matrix, r, result)
    return r


def standardised(d: Quantity, divisor: Expr, sheet: Sheet) -> tuple[Quantity, Quantity]:
    variance = total(d**2, d.dims[0]) / divisor
    sigma = work(
        sheet,
        "σ",
        sqrt(variance),
        key="deviations",
        ask="each feature's standard deviation",
        mistakes=[Mistake("no square root", "That is the variance. Take its root.", variance)],
        generic=False,
        stages=[0, -1],
        least=1e-300,
        few=BY_HAND,
    )
    z = work(sheet, "z", d / sigma, key="scaled", ask="the z-scores", generic=False, few=0)
    sheet.show(_beside, z, "Standardised")
    return sigma, z


def covariance(problem: Problem, x: Known, d: Known, divisor: Expr, sheet: Sheet) -> Known:
    row, feature = d.dims
    other, letter = Dim(feature.axis), d.symbol

    def summed(points: Known) -> Expr:
        return total(points.called(f"{letter}_j") * points.called(f"{letter}_k", row, other), row)

    products = d.array.T @ d.array
    products = snap(products, np.sqrt(np.outer(products.diagonal(), products.diagonal())))
    raw = "That multiplies the raw values. Subtract each feature's mean first."
    undivided = "That is the sum of the products. It is still to be divided."
    s = _symmetric(
        sheet,
        "S",
        summed(d) / divisor,
        products / divisor.value,
        ask="the covariance matrix",
        stages=[0, -1],
        mistakes=[
            Mistake("means not subtracted", raw, summed(x) / divisor),
            Mistake("sum not divided", undivided, summed(d)),
        ],
    )
    sheet.show(_covariance_shown, problem, d, products, s)
    return s


def _symmetric(sheet: Sheet, symbol: str, expr: Expr, value: Floats, **entry: Any) -> Quantity:
    """A cell that a student has changed stands for its mirror image too."""
    rule = math(f"{symbol}(j, k) = #", expr.written())
    s = work(
        sheet,
        symbol,
        expr,
        value=value,
        key="covariance",
        answer="covariance",
        rule=rule,
        generic=False,
        marks=2,
        few=0,
        **entry,
    )
    gap = np.abs(s.array - value)
    lower = np.tri(len(gap), dtype=bool)
    s.array = np.where((gap > gap.T) | ((gap == gap.T) & lower), s.array, s.array.T)
    return s


def _pairs(view: View, size: int, apart: int = 0) -> list[tuple[int, int]]:
    pairs = combinations_with_replacement(view.sample(size), 2)
    return [(j, k) for j, k in pairs if k - j >= apart]


def _covariance_shown(
    view: View, problem: Problem, d: Known, products: Floats, s: Quantity
) -> Iterator[Block]:
    names, pairs, rows = problem.features, _pairs(view, len(products)), d.dims[0].axis
    if len(names) <= BY_HAND:
        fields = [
            field(
                math(f"{d.symbol}(#)·{d.symbol}(#)", names[j], names[k]),
                np.append(d.array[:, j] * d.array[:, k], products[j, k]),
            )
            for j, k in pairs
        ]
        size = len(d.array)
        labels = field("", lambda row: rows.label(row) if row < size else "Sum")
        yield table(view, size + 1, labels, *fields, shown=[*view.sample(size), size])
    yield view.worked(s.entry, pairs, len(pairs) if len(names) <= BY_HAND else 2)
    yield from _matrix(view, s, result)
    if problem.standardise:
        yield say("The covariances of z-scores are the correlations.")
    if problem.sample:
        words = "This divides by $n − 1$<<; `deviation: population` divides by $n$>>."
        yield say(words, role="note")


def _matrix(view: View, s: Known, write: Any) -> Iterator[Table]:
    names = s.dims[0].axis.names
    cells = (partial(lambda k, j: write(s.array[j, k]), k) for k in view.sample(len(names)))
    yield table(view, len(names), field(math("S"), names), *map(field, names, cells), uniform=True)


def _beside(view: View, found: Quantity, title: str) -> Iterator[Block]:
    """A few cells worked, and then a row for each point."""
    rows = found.dims[0].axis
    yield from found.lines(view)
    every = found.fields(over=title)
    fields = [every[n] for n in view.sample(len(every))]
    yield table(view, len(rows.names), field("", rows.label), *fields)
    if rest := len(every) - len(fields):
        yield say("# not shown.", counted(rest, "more column"), role="note")


def shares(problem: Problem, values: Known, sheet: Sheet) -> tuple[Floats, Floats, int]:
    """Each component's share, the running total of those, and how many components are kept."""
    pc, k = values.dims[0], problem.k
    plain = Known("", np.sqrt(np.abs(values.array)), pc) if problem.singular else values**2
    slip = ("eigenvalues squared", "An eigenvalue is already a variance. Do not square it.")
    if problem.singular:
        slip = ("singular values not squared", "Square the singular values first.")
    explained = work(
        sheet,
        "p",
        values / total(values, pc),
        name=partial(named, "p"),
        key="explained",
        answer="explained",
        ask="each component's share of the variance",
        predict="What share of the variance does each component have?",
        mistakes=[Mistake(*slip, plain / total(plain, pc))],
        units=IN_PERCENT,
    )
    upto = Dim(pc.axis)
    first = Known("", np.tri(len(pc), dtype=bool), upto, pc)
    running = work(
        sheet,
        "c",
        total(values, pc, first) / total(values, pc),
        name=partial(named, "c"),
        key="cumulative",
        answer="cumulative",
        ask="the cumulative share of the variance",
        rule=say("The cumulative share $c$ is that of all the components up to this one."),
        units=IN_PERCENT,
        rivals=problem.retain,
        marks=float(problem.retain is not None),
        if_asked=1,
        few=0,
    )
    if wanted := problem.retain:
        enough = [*at_most(wanted, running.array[:-1]), True].index(True)
        rule = say("Keep the fewest components whose cumulative share reaches #.", _percent(wanted))
        entry = Label(
            value=enough,
            among=Axis([str(n + 1) for n in range(len(pc))]),
            key="k",
            answer="k",
            ask="the number of components to keep",
            rule=rule,
            why=lambda: say("# That is #.", rule, enough + 1),
        )
        k = sheet.record(entry) + 1
    sheet.show(_shares_shown, values, explained, running, k, wanted)
    if wanted:
        sheet.show(lambda view: [] if entry.idle else [say("# That is #.", rule, k)])
    sheet.show(_scree, explained.array)
    return explained.array, running.array, k


def _percent(share: float) -> str:
    return f"{100 * share:.10g}%".replace("-", "−")


def _shares_shown(
    view: View, values: Known, explained: Quantity, running: Quantity, k: int, wanted: float | None
) -> Iterator[Block]:
    size = len(values.array)

    def cumulative(n: int) -> Cell:
        is_last_kept = n == k - 1 and (k < size or wanted)
        return Cell(result(running.array[n], [wanted or 1]), "pick" if is_last_kept else "")

    if 1 < k < size and not running.entry.idle:
        yield view.worked(running.entry, [k - 1])
    fields = [field("", values.dims[0].axis.names), field(math(values.symbol), values.array)]
    fields += [*explained.fields("Share"), field("Cumulative", cumulative)]
    yield table(view, size, *fields, decisive=[k - 1])


def _scree(view: View, explained: Floats) -> Iterator[Block]:
    curve = np.c_[1 : len(explained) + 1, explained]
    if len(curve) > 2:
        layers: list[Dots | Path] = [Path(curve), Dots(curve)]
        yield Plot("The scree plot", ("component", "share"), layers, to_scale=False)


def project(d: Expr, uncentred: Expr, e: Quantity, sheet: Sheet, **entry: Any) -> Quantity:
    (row, feature), pc = d.dims, e.dims[0]
    right = total(d * e, feature)

    def mistakes() -> Iterator[Mistake]:
        words = "That projects the raw point. Subtract the means first."
        yield Mistake("projected without centring", words, total(uncentred * e, feature))
        words = "A component may have either sign, but the projections must use the one you chose."
        for n in range(min(len(pc), BY_HAND)):
            signs = Known("", 1 - 2 * (np.arange(len(pc)) == n), pc)
            yield Mistake("sign of the component changed", words, signs * right)

    return work(
        sheet,
        "y",
        right,
        dims=(row, pc),
        value=snap(d.value @ e.array.T, 10 * np.abs(d.value).max()),
        answer=entry["key"],
        rule=math("y = #·e", d.written(needs=PRODUCT)),
        mistakes=mistakes,
        stages=[0],
        marks=2,
        **entry,
    )


def project_queries(
    space: Space, mu: Known, sigma: Known | None, e: Quantity, sheet: Sheet
) -> None:
    x = Known("x", space.queries, Dim(space.query_rows), *mu.dims)
    moved, raw = ((x - mu) / sigma, x / sigma) if sigma else (x - mu, x)
    sheet.show(
        lambda view: [say("A query uses the figures of the data, and does not change them.")]
    )
    y = project(moved, raw, e, sheet, key="queries", ask="each query's projection")
    sheet.conclude(each_query, space, lambda n: say("# projects to #.", space.query(n), y.array[n]))


def _picture(view: View, space: Space, d: Known, e: Quantity) -> Iterator[Block]:
    if not view.plots:
        return
    space, layers = space._replace(points=d.array), list[Dots | Path]()
    for n, vector in enumerate(e.array[:2]):
        along = d.array @ vector
        ends = np.outer([along.min(), along.max()], vector[:2])
        layers.append(Path(ends, "dashed" if n else "solid", legend=f"PC{n + 1}"))
    yield plot(space, "The centred points and their components", [*layers, *by_class(space)])


def _shares_said(
    view: View, problem: Problem, explained: Floats, running: Floats, k: int, e: Quantity | None
) -> Iterator[Text]:
    def percent(share: float) -> str:
        return _percent(float(rounded(share, 3 if 0.001 < share < 0.999 else 6)))

    shown = view.sample(k if e else len(explained))
    for n in shown:
        which = say("PC# = #", str(n + 1), e.array[n]) if e else f"PC{n + 1}"
        yield say("# has # of the variance.", which, percent(explained[n]))
    if k > len(shown):
        yield unlisted(k - len(shown), "more component")
    if problem.retain or 1 < k < len(explained):
        yield say(
            "Keep #, with # of the variance.", counted(k, "component"), percent(running[k - 1])
        )


def _projections_said(view: View, y: Quantity) -> Iterator[Text]:
    if view.fits(size := len(y.array)) and y.array.shape[1] <= BY_HAND:
        yield say("The points project to #.", listed(list(y.array), most=size))
    else:
        yield unlisted(size, "projected point")


SLIPS = (
    Slip(
        "covariance over n",
        "That divides by n, where this problem divides by n − 1.",
        keys={"deviation": "population"},
        when=lambda problem: problem.space is not None and problem.sample,
        convention=True,
    ),
    Slip(
        "covariance over n − 1",
        "That divides by n − 1, where this problem divides by n.",
        keys={"deviation": "sample"},
        when=lambda problem: not problem.sample,
    ),
    Slip(
        "standardising skipped",
        "That is what the unscaled features give. Divide by each standard deviation first.",
        keys={"scale": "none"},
        when=lambda problem: problem.standardise,
    ),
)

METHOD = Method(
    title="Principal component analysis",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    generator=Generator(draft, suits),
    slips=SLIPS,
    shown=IN_PLACE_OF_DATA,
    decimals=3,
    starter="""\
method: pca
columns: [x, y]
data: [[2, 1], [3, 5], [4, 3], [7, 7]]  # or covariance: [[2, 1], [1, 2]]
k: 1                     # how many components to keep; or retain: 90%
# deviation: population  # divide by n, and not by n - 1
# scale: zscore          # use the correlation matrix
""",
)
