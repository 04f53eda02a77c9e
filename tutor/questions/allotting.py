"""What each part of a question asks for, and its share of the question's marks."""

from tutor.problem.checked import CheckedKeys
from tutor.problem.keys import QUESTION

from .example import example_point
from .keys import ASK, EXAMPLE, MARKS, POINTS
from .points import read_points
from .question import Part, in_marks
from .scheme import Asked, asked_of, in_halves, weighted


def with_marks(parts: list[Part], own: list[CheckedKeys], whole: CheckedKeys) -> list[Part]:
    """`own` has each part's keys, and `whole` the question's."""
    asked: list[Asked] = []
    for part, says in zip(parts, own):
        asker = says if ASK in says else whole
        text = "" if says is whole else says.get(QUESTION, "").strip()
        points = read_points(says) if POINTS in says else []
        if EXAMPLE in says:
            points.append(example_point(says.need(EXAMPLE), says.place(EXAMPLE)))
        part = part._replace(text=text, ask=dict.fromkeys(asker.get(ASK) or [], ""), points=points)
        asked.append(asked_of(part, asker.place(ASK), asked))
    stated = [None if says is whole else says.get(MARKS) for says in own]
    return [
        weighted(each, marks) if each.part.exercise else _written(each.part, marks)
        for each, marks in zip(asked, _shares(asked, stated, whole))
    ]


def _shares(asked: list[Asked], stated: list[float | None], whole: CheckedKeys) -> list[float]:
    """Parts with no marks of their own share what is left of the question's, by their work."""
    rest = [_usual_marks(each) for each, marks in zip(asked, stated) if marks is None]
    if (total := whole.get(MARKS)) is not None:
        left = total - sum(filter(None, stated))
        is_short = len(asked) > 1 and left < len(rest) / 2
        if is_short if rest else abs(left) > 1e-9:
            cause = f"{in_marks(total)} cannot be shared among these {len(asked)} parts"
            cause += f", which have {in_marks(total - left)} of their own." if any(stated) else "."
            raise whole.refusal(MARKS, cause, "Change or remove it.")
        rest = in_halves(left, rest)
    shares = iter(rest)
    return [marks or next(shares) for marks in stated]


def _usual_marks(asked: Asked) -> float:
    for_points = sum(point.marks or 1 for point in asked.part.points)
    return for_points or max(round(2 * asked.weight), 2) / 2


def _written(part: Part, marks: float) -> Part:
    """With more points than the marks can cover, each is worth a half."""
    halves = in_halves(marks, [point.marks or 1 for point in part.points])
    halves = halves if all(halves) else [0.5] * len(halves)
    points = [point._replace(marks=share) for point, share in zip(part.points, halves)]
    return part._replace(marks=marks, points=points)
