"""Remake screenshot.png from the terminal renderer's own lines: python docs/screenshot.py"""

from pathlib import Path

from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont
from rich.style import Style

import tutor
from tutor.render.terminal.page import step_lines
from tutor.render.terminal.screen import Line, Screen

PROBLEM, STEP = "kmeans-a1-c2", "iteration 1"
SCREEN = Screen(width=80, height=20)
SIZE, CELL, ROW, MARGIN = 20, 12, 24, 24
PAPER, INK = "#16181d", "#e6e6e6"
FONTS = Path(get_data_path(), "fonts", "ttf")
REGULAR, BOLD, WIDE = (
    ImageFont.truetype(FONTS / f"DejaVuSans{name}.ttf", SIZE) for name in ("Mono", "Mono-Bold", "")
)


def lines() -> list[Line]:
    steps = tutor.solve(PROBLEM, plots=True).document.steps
    step = next(step for step in steps if step.key == STEP)
    typed = [("$ ", "color(35)"), (f"tutor solve {PROBLEM} --plot", "bold")]
    return [typed, [("…", "color(244)")], *step_lines(step, SCREEN)][:-1]


def picture(rows: list[Line]) -> Image.Image:
    size = SCREEN.width * CELL + 2 * MARGIN, len(rows) * ROW + 2 * MARGIN
    image = Image.new("RGB", size, PAPER)
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(rows):
        cells = [(c, Style.parse(style or "none")) for text, style in line for c in text]
        for column, (character, style) in enumerate(cells):
            # The fixed-width font has no braille, which the plots' lines are made of.
            font = WIDE if "⠀" <= character <= "⣿" else BOLD if style.bold else REGULAR
            ink = style.color.get_truecolor().hex if style.color else INK
            middle = MARGIN + (column + 0.5) * CELL, MARGIN + (row + 0.5) * ROW
            pen.text(middle, character, ink, font, anchor="mm")
    return image.quantize(128)


if __name__ == "__main__":
    picture(lines()).save(Path(__file__).with_suffix(".png"), optimize=True)
