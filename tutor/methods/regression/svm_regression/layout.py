"""What is shown of support vector regression, beyond the equations that it shares with `svm`."""

from collections.abc import Iterator

import numpy as np

from tutor.methods.classification.svm import arithmetic
from tutor.methods.classification.svm.dual import Fit
from tutor.methods.classification.svm.layout import optimal, rows_to_check, solution, worked_rows
from tutor.methods.classification.svm.pictures import dots
from tutor.methods.classification.svm.task import Task
from tutor.methods.classification.svm.training import Trained
from tutor.toolkit.closing import each_query
from tutor.toolkit.metrics import gaps
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell, Column, Table
from tutor.working.figures import Contour, Dots, Plot
from tutor.working.formula import given, math
from tutor.working.linear import neat_result
from tutor.working.prose import Text, say
from tutor.working.view import View


def aim(view: View, task: Task) -> Iterator[Block]:
    yield say("The tube reaches $ε = #$ above and below $f(x)$.", given(task.epsilon))
    if task.is_hard:
        yield say(
            "No `c` is given, so make $‖w‖$ as small as it can be with every point in the tube."
        )
    else:
        words = "Make ${‖w‖^2}/2 + C·Σξ$ as small as it can be, with $C = #$. A point's slack $ξ$ "
        yield say(words + "is how far it lies outside the tube.", given(task.bands.c))
    yield say(
        "Its multiplier $β = α − α*$ is positive if it lies above $f$, and negative if below."
    )


def errors(
    view: View, task: Task, best: Fit, trained: Trained, slack: Floats | None
) -> Iterator[Block]:
    shown, values, y = rows_to_check(view, task, best), trained.values, task.space.data.values
    yield from worked_rows(view, task, trained, shown, slack)
    heads = ["y", "f(x)", "y − f(x)", "β", *([] if slack is None else ["ξ"])]
    numbers = [
        y,
        values,
        gaps(y, values),
        trained.plane.weights,
        *([] if slack is None else [slack]),
    ]
    edge, outside = best.on_edge(task.bands), task.bands.slack(best.values) > 0
    rows = [
        [task.labelled(r), *(column[r] for column in numbers), _place(edge[r], outside[r])]
        for r in shown
    ]
    columns = [Column("Point"), *(Column(math(head)) for head in heads), Column("Where")]
    yield Table(columns, rows, left_out=len(values) - len(shown))
    limit = "No point is outside it" if task.is_hard else "Outside it $|β| = C$, and none is larger"
    words = (
        f"Inside the tube $β = 0$. {limit}. Each other $β$ has the sign of its point's error, "
        "$Σβ = 0$, and $f$ is built from them."
    )
    yield from optimal(view, trained, slack, say(words))


def _place(on_edge: bool, outside: bool) -> Cell:
    if on_edge or outside:
        return Cell("on the edge" if on_edge else "outside the tube", "pick")
    return Cell("inside the tube")


def plot(view: View, task: Task, trained: Trained) -> Iterator[Plot]:
    """y against the one feature or, if there are more, against f(x)."""
    space, plane, one = task.space, trained.plane, len(task.names) == 1
    essential = view.fits(len(task.points))
    if not (view.plots or essential):
        return

    def placed(points: Floats, y: Floats) -> Floats:
        return np.column_stack([points[:, 0] if one else plane(points), y])

    def error(points: Floats) -> Floats:
        return np.asarray(points[:, 1] - (plane(points[:, :1]) if one else points[:, 0]))

    queries = placed(space.queries, plane(space.queries))
    seen = space._replace(points=placed(space.points, space.data.values), queries=queries)
    edges = [Contour(error, side * task.epsilon, "dashed", legend="tube") for side in (-1, 1)]
    axes = [space.data.features[0] if one else "f(x)", space.data.target or "y"]
    layers: list[Dots | Contour] = [
        *edges,
        Contour(error, legend="f(x)"),
        *dots(seen, trained.support),
    ]
    yield Plot("The fitted function and its tube", axes, layers, False, essential)


def answer(view: View, task: Task, trained: Trained) -> Iterator[Text]:
    yield from solution(view, task, trained)
    if task.kernel.is_linear:
        yield say("#.", arithmetic.function(task, trained.plane))


def predictions(view: View, key: str, values: Floats) -> Iterator[Block]:
    shown = view.sample(len(values))
    yield view.worked(key, shown, few=len(shown), rule=False)


def predicted(view: View, space: Space, values: Floats) -> Iterator[Text]:
    def sentence(row: int) -> Text:
        return say("The prediction at # is #.", space.query(row), neat_result(values[row]))

    yield from each_query(view, space, sentence)
