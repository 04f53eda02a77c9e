"""Principal component analysis: the directions in which the data varies most."""

from random import Random
from typing import Any

import numpy as np

from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.opening import show_data
from tutor.toolkit.space import Space
from tutor.working.entries import Axis, Numbers
from tutor.working.expressions import Dim, Known
from tutor.working.formula import joined, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import listed, say
from tutor.working.quantities import Quantity, recorded, work
from tutor.working.sheet import Sheet
from tutor.working.ties import equal

from .covariance import centred, covariance, given_matrix, standardised
from .eigenvalues import eigenvalues, spectrum
from .eigenvectors import components
from .problem import BY_HAND, IN_PLACE_OF_DATA, KEYS, Problem, read
from .projection import project
from .shares import conclusion, shares

# Whole vectors at right angles, which give a matrix whole eigenvalues.
_AXES = (
    ((1, 1, 0), (1, -1, 1)),
    ((1, 1, 1), (1, 0, -1)),
    ((1, 2, 0), (0, 0, 1)),
    ((1, 1, 0), (0, 0, 1)),
    ((1, 2, 1), (1, 0, -1)),
)


def stages(problem: Problem) -> dict[str, str]:
    """The lines of the algorithm that this problem needs."""
    data, matrix = problem.space is not None, problem.has_matrix
    every = (
        ("centre", data, "Subtract each feature's mean."),
        ("scale", problem.standardise, "Divide by each feature's standard deviation."),
        ("covariance", data, "Find the covariance matrix $S$."),
        ("values", matrix, "Solve $det(S − λI) = 0$ for the eigenvalues $λ$."),
        ("squares", problem.singular, "Square each singular value $σ$."),
        ("shares", True, "Put the largest first, and find each one's share of their sum."),
        ("vectors", matrix, "For each $λ$ that is kept, solve $(S − λI)e = 0$ for a unit vector."),
        ("project", data, "Project each centred point onto these components."),
    )
    return {name: words for name, is_needed, words in every if is_needed}


def algorithm(problem: Problem) -> list[str]:
    return list(stages(problem).values())


def solve(problem: Problem, sheet: Sheet) -> None:
    line = {name: n for n, name in enumerate(stages(problem), 1)}
    feature = Dim(Axis(problem.features, listed=True))
    if problem.space is not None:
        from_data(problem, problem.space, feature, sheet, line)
    elif problem.has_matrix:
        from_matrix(problem, given_matrix(problem, feature, sheet), sheet, line)
    else:
        from_values(problem, sheet, line)


def from_data(
    problem: Problem, space: Space, feature: Dim, sheet: Sheet, line: dict[str, int]
) -> None:
    show_data(space, sheet)
    # NumPy is much quicker down a column that is in one piece.
    x, sigma = Known("x", np.asfortranarray(space.points), Dim(space.rows), feature), None
    with sheet.step("Centre the data", line=line["centre"]):
        mu, d = centred(x, sheet)
    if problem.standardise:
        with sheet.step("Standardise", line=line["scale"]):
            sigma, d = standardised(problem, d, sheet)
    with sheet.step("The covariance matrix", line=line["covariance"]):
        s = covariance(problem, x, d, sheet)
    e = from_matrix(problem, s, sheet, line)
    with sheet.step("Project the points", line=line["project"]):
        project(space, d, mu, sigma, e, sheet)


def from_matrix(problem: Problem, s: Known, sheet: Sheet, line: dict[str, int]) -> Quantity:
    """The components that are kept."""
    true = spectrum(s.array)
    with sheet.step("The eigenvalues", line=line["values"]):
        values = eigenvalues(s, true, _first_components(len(s.array)), sheet)
    with sheet.step("Each component's share of the variance", line=line["shares"]):
        found = shares(problem, values, sheet)
    with sheet.step("The principal components", line=line["vectors"]):
        e = components(s, true, values, _first_components(found.k), sheet)
    sheet.conclude(lambda _: [say("The eigenvalues are #.", listed(values.array.tolist()))])
    sheet.conclude(conclusion, problem, found, e)
    return e


def from_values(problem: Problem, sheet: Sheet, line: dict[str, int]) -> None:
    """Eigenvalues or singular values give only the shares."""
    pc, ordered = _first_components(len(problem.values)), np.sort(problem.values)[::-1]
    what, symbol = ("singular values", "σ") if problem.singular else ("eigenvalues", "λ")
    with sheet.step("Data"):
        sheet.show(lambda _: [say("The #: #", what, joined(", ", problem.values, "given", 40))])
        entry = Numbers(value=ordered, axes=[pc.axis], key=what, marks=0, exact=True)
        values = recorded(sheet, symbol, entry, pc)
    if problem.singular:
        with sheet.step("Square the singular values", line=line["squares"]):
            values = _squared(values, sheet)
    else:
        sheet.report("variances", ordered.tolist())
    with sheet.step("Each component's share of the variance", line=line["shares"]):
        found = shares(problem, values, sheet)
    sheet.conclude(conclusion, problem, found, None)


def _first_components(count: int) -> Dim:
    return Dim(Axis([f"PC{n + 1}" for n in range(count)], listed=True))


def _squared(values: Known, sheet: Sheet) -> Quantity:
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


def draft(chance: Random, level: str) -> dict[str, Any]:
    if level == "exam":
        return {
            "title": "From two features to one",
            "question": "Find the sample covariance matrix, its eigenvalues and their shares of "
            "the variance. Then project each point onto the first principal component.",
            "columns": ["x", "y"],
            "data": _points(chance),
            "k": 1,
        }
    axes = chance.choice(_AXES) if level == "hard" else [chance.sample((1, 1, 2, 3), 2)]
    size = len(axes[0])
    turned = np.array(axes)[:, chance.sample(range(size), size)] * chance.choices((1, -1), k=size)
    matrix = chance.randint(1, 6) * np.eye(size, dtype=int)
    for axis in turned:
        matrix += chance.randint(0, 4) * np.outer(axis, axis)
    return {
        "title": f"The principal components of a {size} × {size} matrix",
        "question": "Find the eigenvalues of this covariance matrix, their shares of the "
        "variance, and each principal component as a unit vector.",
        "covariance": matrix.tolist(),
    }


def _points(chance: Random) -> list[list[int]]:
    """With whole means. Now and then they are the corners of a square, which tie."""
    while True:
        a, b = chance.randint(1, 4), chance.randint(1, 4)
        offsets = [[chance.randint(-4, 4), chance.randint(-4, 4)] for _ in range(4)]
        offsets.append([-sum(column) for column in zip(*offsets)])
        if chance.random() < 1 / 20:
            offsets = [[a, b], [-b, a], [0, 0], [-a, -b], [b, -a]]
        if len(set(map(tuple, offsets))) == len(offsets) and np.abs(offsets).max() <= 5:
            return [[a + 5 + x, b + 5 + y] for x, y in offsets]


def suits(answer: dict[str, Any], level: str) -> bool:
    """A tie, or else features that vary together, with no eigenvalue near 0."""
    first, *_, last = answer["variances"]
    together = np.abs(np.triu(answer["covariance"], 1)).max() >= max(1, first / 5)
    is_tie = equal(first, last) and level != "hard"
    return bool(0.5 <= last <= first <= 30 and (together or is_tie))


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
