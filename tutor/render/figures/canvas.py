"""Axes of a known size, and what plots and dendrograms draw on them alike. Sizes are in points."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tutor.render.chart import ticks, tidy_steps
from tutor.render.palette import TINTS, printable, tint_number

INK = "#222222"
# The width of a letter, and the height of a line.
LETTER, LINE = 5.6, 10.0
LONGEST_NAME = 40


def canvas(width: float, height: float) -> tuple[Figure, Axes]:
    """The axes fill the figure; its edges move out to take in the labels when it is saved."""
    figure = Figure((width / 72, height / 72), dpi=72)
    return figure, figure.add_axes((0, 0, 1, 1))


def colour(tint: int | None) -> str:
    number = tint_number(tint)
    return INK if number is None else f"#{TINTS[number]}"


def named(text: str) -> str:
    """A very long name keeps both its ends."""
    half = LONGEST_NAME // 2
    return printable(text if len(text) <= LONGEST_NAME else f"{text[:half]}…{text[1 - half :]}")


def scale(
    low: float, high: float, length: float, across: bool, whole: bool = False
) -> tuple[list[float], list[str]]:
    """Tidy ticks, as close as their labels allow, and only at `whole` numbers if so asked."""
    for step in tidy_steps(max((high - low) * 22 / length, whole)):
        marks = ticks(low, high, step)
        widest = max((len(label) for _, label in marks), default=0)
        if not across or (widest + 2) * LETTER <= step / (high - low) * length:
            break
    return [value for value, _ in marks], [label for _, label in marks]
