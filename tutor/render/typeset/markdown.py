"""Markdown that GitHub and Jupyter both render.

GitHub reads the Markdown first and looks for $…$ in what is left, so a formula holds nothing that
Markdown would act on. One with awkward characters in a name is written as text.
"""

import re
from collections.abc import Sequence

from tutor.render.palette import SIGNS
from tutor.render.spelling import printable
from tutor.working.blocks import Cell
from tutor.working.figures import Picture
from tutor.working.formula import Formula, Word
from tutor.working.prose import Text

from .formulas import PAGE, is_flat, pieces, width
from .tables import SizedColumn, rows
from .tex import Tex
from .typesetter import Typesetter

_ESCAPES = str.maketrans(
    {
        **{c: f"\\{c}" for c in "`*_[]|~#"},
        "&": "&amp;",
        "<": "&lt;",
        ">": "&gt;",
        # MathJax does not pair delimiters that are in different elements.
        "$": "<span>\\$</span>",
        "\\": "<span>&#92;</span>",
    }
)
_AWKWARD = re.compile(r"[\\{}$&#^_%~`*\[\]|<>\"@]")
_LIST_MARKER = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")
# Until a sentence is whole, these stand for the $ at each end of a formula.
_OPEN, _CLOSE = "\x02", "\x03"


class Markdown(Typesetter):
    has_pages = False

    def whole(self) -> str:
        text = "\n\n".join(self.body()) + "\n"
        # GitHub sees a formula only after a space or a bracket, and not before a letter.
        text = re.sub(f"(?<=[^\\s(]){_OPEN}", f" {_OPEN}", text)
        text = re.sub(f"{_CLOSE}(?=\\w)", f"{_CLOSE} ", text)
        return text.replace(_OPEN, "$").replace(_CLOSE, "$")

    def escaped(self, text: str) -> str:
        return text.translate(_ESCAPES)

    def code(self, text: str) -> str:
        return f"<code>{self.escaped(text)}</code>" if re.search("[`|]", text) else f"`{text}`"

    def math(self, node: Formula, display: bool = False) -> str:
        words: list[str] = []

        def upright(word: Word) -> str:
            words.append(printable(word.text))
            return f"\\text{{{words[-1]}}}"

        written = Tex(upright, display).row(node)
        if any(map(_AWKWARD.search, words)) or not written.strip("\\ "):
            return self.as_text(node)
        # Markdown leaves an underscore alone only inside a word, or between spaces.
        written = re.sub(r"(?<![A-Za-z0-9])_", " _ ", written)
        written = written.replace("<", "\\lt ").replace(">", "\\gt ")
        # A formula may not start or end with a space.
        return _OPEN + re.sub(r"^(\\? )+|(\\? )+$", "", written) + _CLOSE

    def flowing(self, node: Formula, display: bool = False) -> str:
        return " ".join(self.math(piece, display).strip() for piece in pieces(node, PAGE))

    def heading(self, words: str, level: int) -> str:
        return f"{'#' * level} {words}"

    def paragraph(self, words: str, text: Text) -> str:
        words = _not_a_list(words)
        if text.role in SIGNS:
            words = f"- {words}" if text.role == "bullet" else f"- {SIGNS[text.role]} {words}"
        elif text.role == "tie":
            words = f"> {words}"
        return f"  {words}" if text.indent else words

    def lines(self, rows: Sequence[Sequence[Formula | Text]]) -> str:
        made = (" &emsp; ".join(filter(None, map(self._displayed, row))) for row in rows)
        return "\n\n".join(map(_not_a_list, made))

    def _displayed(self, part: Formula | Text) -> str:
        if isinstance(part, Text) or is_flat(part):
            return self.inline(part)
        return self.flowing(part, True)

    def table(self, columns: list[SizedColumn]) -> str:
        head = [self._head(column) for column in columns]
        rule = [":--" if column.left else "--:" for column in columns]
        body = ([self._cell(cell) for cell in row] for row in rows(columns))
        return "\n".join(f"| {' | '.join(cells)} |" for cells in [head, rule, *body])

    def _head(self, column: SizedColumn) -> str:
        lines = [self.words(column.over), *map(self.inline, column.heads)]
        return " <br> ".join(filter(None, lines))

    def _cell(self, cell: Cell) -> str:
        words = self.inline(cell.content).strip()
        if cell.mark and is_flat(cell.content) and width(cell.content):
            words = f"**{words}**"
        return {"": words, "pick": f"{words} ◂", "box": f"\\[ {words} \\]"}[cell.mark]

    def figure(self, block: Picture, caption: str) -> str:
        words = self.words(caption)
        picture = f"![{words}]({self.pictures.filed(block, 'svg')})"
        return f"{_not_a_list(words)}\n\n{picture}"

    def preformatted(self, lines: list[str]) -> str:
        text = "\n".join(lines)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        return f"{fence}text\n{text}\n{fence}"

    def box(self, title: str, paragraphs: list[str]) -> str:
        return "\n\n".join([self.heading(title, 2), *paragraphs])


def _not_a_list(words: str) -> str:
    """A paragraph that starts like "1." or "-" needs a backslash."""
    return _LIST_MARKER.sub(r"\1\\", words.strip())
