"""A whole LaTeX document, for pdflatex. A second run adds the number of pages."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tutor.render.palette import SIGN_TINTS, SIGNS, TINTS, tint_number
from tutor.working.blocks import Blanks, Cell
from tutor.working.figures import Picture
from tutor.working.formula import Formula, Word
from tutor.working.prose import Text

from . import characters
from .formulas import PAGE, SHORT, is_name, links, pieces, width
from .tables import UNBROKEN_ROWS, SizedColumn, rows, spans, wrapped_width
from .tex import Tex
from .typesetter import Typesetter

_LONG_WORD = re.compile(r"(\S{24})(?=\S{8})")
_LAST_COLUMN = ">{\\raggedright\\arraybackslash\\lineskip=4pt}X@{}"
_BREAK = "\\penalty500{}"


class Latex(Typesetter):
    # The characters that `whole` could not set.
    _missing: Sequence[str] = ()

    def whole(self) -> str:
        preamble = Path(__file__).with_name("preamble.tex").read_text("utf-8")
        tints = [f"\\definecolor{{tint{n}}}{{HTML}}{{{rgb}}}\n" for n, rgb in enumerate(TINTS)]
        slides = "\\slides\n" if self.document.slides else ""
        start = "\\begin{document}" + ("\\compact" if self.document.compact else "")
        body = "\n\n".join([slides + start, *self.body(), "\\end{document}\n"])
        self._missing = [chr(int(number, 16)) for number in characters.MISSING.findall(body)]
        return "".join([preamble, *tints, "\n", body])

    def notes(self) -> list[str]:
        if not self._missing:
            return super().notes()
        note = (
            f"pdflatex has no font for {characters.first_few(self._missing)}, so each is "
            "shown by its Unicode number. HTML and Markdown show them as they are."
        )
        return [*super().notes(), note]

    def escaped(self, text: str) -> str:
        # TeX would let a very long word run off the page.
        runs = _LONG_WORD.sub("\\1\n", text).split("\n")
        return "\\allowbreak{}".join(map(characters.text, runs))

    def code(self, text: str) -> str:
        return _command("texttt", self.escaped(text))

    def tinted(self, words: str, tint: int | None) -> str:
        number = tint_number(tint)
        if number is None or not words:
            return words
        return _command("textcolor", f"tint{number}", words)

    def unbroken(self, words: str) -> str:
        return _command("mbox", words)

    def math(self, node: Formula, display: bool = False) -> str:
        written = f"${Tex(self._word, display).row(node) or '{}'}$"
        return _command("fit", written) if width(node) > SHORT else written

    def _word(self, word: Word) -> str:
        return _command("textnormal", self.tinted(self.words(word.text), word.tint))

    def flowing(self, node: Formula) -> str:
        return _BREAK.join(map(self.math, pieces(node)))

    def heading(self, words: str, level: int) -> str:
        if level == 1:
            return f"{{\\LARGE\\bfseries {words}\\par}}"
        return _command("stepheading" if level == 2 else "partheading", words)

    def paragraph(self, words: str, text: Text) -> str:
        depth = text.indent + (text.role in SIGNS)
        if text.role in SIGNS:
            words = _command("signed", self.sign(text.role)) + words
        elif text.role == "note":
            words = _command("note", words)
        elif text.role == "tie":
            words = self.tinted(words, SIGN_TINTS["carried"])
        return _command("inset", f"{1.4 * depth:.1f}em", words) if depth else words

    def marked(self, words: str, marks: str) -> str:
        return words + _command("worth", marks)

    def room(self, lines: int) -> str:
        return "\\nopagebreak" + "\n".join(["\\ruled"] * lines)

    def blanks(self, block: Blanks) -> str:
        return "\n".join(_command("blank", self.words(label)) for label in block.labels)

    def lines(self, rows: Sequence[Sequence[Formula | Text]]) -> str:
        if not self.in_columns(rows):
            return "\n".join(
                _command("inset", "2.5em" if n else "1em", self._displayed(part, self.page - 12))
                for row in rows
                for n, part in enumerate(row)
                if self.width(part)
            )
        if self.document.compact:
            return "\n".join(
                _command("entry", *(self._displayed(part, PAGE) for part in row)) for row in rows
            )
        most = self._unbroken_rows // 2
        runs = (rows[n : n + most] for n in range(0, len(rows), most))
        return "\n\n".join(map(self._aligned, runs))

    @property
    def _unbroken_rows(self) -> int:
        return UNBROKEN_ROWS - 6 if self.document.slides else UNBROKEN_ROWS

    def _aligned(self, rows: Sequence[Sequence[Formula | Text]]) -> str:
        count = max(map(len, rows))
        spec = "@{\\quad}" + "l" * (count - 1) + _LAST_COLUMN
        widths = [PAGE] * (count - 1) + [SHORT]
        made = [" & ".join(map(self._displayed, row, widths)) for row in rows]
        body = " \\\\ \\addlinespace[3pt]\n".join(made)
        return _command("aligning", spec, f"\n{body}\n")

    def _displayed(self, part: Formula | Text, most: int) -> str:
        """One longer than `most` breaks before = if it can, and goes on under the first one."""
        if isinstance(part, Text):
            return self.inline(part)
        if width(part) <= most:
            return self.math(part, True)
        groups = links(part)
        first, *rest = [_BREAK.join(self.math(piece, True) for piece in link) for link in groups]
        if rest and is_name(groups[0]):
            return _command("named", first, "\\allowbreak".join(rest))
        return "\\hangindent=1.5em " + "\\allowbreak".join([first, *rest])

    def table(self, columns: list[SizedColumn]) -> str:
        spec = "".join(_column(column, columns) for column in columns)
        head = ["\\toprule", *self._heads(columns)]
        body = [_row([self._cell(cell) for cell in row]) for row in rows(columns)]
        is_short = len(body) <= self._unbroken_rows or self.page < PAGE
        if is_short and not any(column.wraps for column in columns):
            table = [f"\\begin{{tabular}}{{{spec}}}", *head, *body, "\\bottomrule\n\\end{tabular}"]
            return _command("shorttable", "\n".join(table))
        # An unprinted row of the widest cells gives the heading its widths on the first run.
        sizer = " & ".join(map(self._widest_cell, columns))
        start = [f"{{\\small\\begin{{longtable}}{{{spec}}}", sizer + " \\kill", *head, "\\endhead"]
        return "\n".join([*start, "\\bottomrule", "\\endfoot", *body, "\\end{longtable}}"])

    def _widest_cell(self, column: SizedColumn) -> str:
        if column.wraps or not column.cells:
            return ""
        return self._cell(max(column.cells, key=lambda cell: width(cell.content)))

    def _heads(self, columns: list[SizedColumn]) -> Iterator[str]:
        cells, rules, first = [], [], 1
        for title, count in spans(columns):
            cells.append(_command("multicolumn", str(count), "c", _bold(self.words(title))))
            if title:
                rules.append(f"\\cmidrule(lr){{{first}-{first + count - 1}}}")
            first += count
        if cells:
            yield _row(cells) + " " + "".join(rules)
        stacks = list(map(self._head, columns))
        depth = max(map(len, stacks))
        yield from map(_row, zip(*([""] * (depth - len(stack)) + stack for stack in stacks)))
        if depth:
            yield "\\midrule"

    def _head(self, column: SizedColumn) -> list[str]:
        lines = list(map(self.inline, column.heads))
        return [self.tinted(_bold(line), column.tint) for line in lines[:1]] + lines[1:]

    def _cell(self, cell: Cell) -> str:
        words = self.inline(cell.content)
        if cell.mark:
            words = _command("pick" if cell.mark == "pick" else "smallest", words)
        return self.tinted(words, cell.tint)

    def figure(self, block: Picture, caption: str) -> str:
        picture = f"\\includegraphics[scale=0.78]{{{self.pictures.filed(block, 'pdf')}}}"
        title = _command("note", self.words(caption))
        return _command("captioned", title, picture)

    def beside(self, left: list[str], figure: str, share: float) -> str:
        return _command("beside", f"{share:.2f}", "\n\n".join(left), figure)

    def slide(self, contents: list[str]) -> str:
        return "\n\n".join(["\\clearpage", *contents])

    def preformatted(self, lines: list[str]) -> str:
        made = ["\\mbox{" + characters.text(line).replace(" ", "~") + "}\\par" for line in lines]
        return "\n".join(["{\\footnotesize\\ttfamily\\parskip=0pt\\lineskiplimit=0pt", *made, "}"])

    def box(self, title: str, paragraphs: list[str]) -> str:
        most = self._unbroken_rows
        if len(paragraphs) > most or sum(map(len, paragraphs)) > 250 * most:
            return "\n\n".join([self.heading(title, 2), *paragraphs])
        return _command("verdict", title, "\n\n".join(paragraphs))


def _command(name: str, *arguments: str) -> str:
    return f"\\{name}" + "".join(f"{{{argument}}}" for argument in arguments)


def _bold(words: str) -> str:
    return _command("textbf", words) if words else ""


def _row(cells: Sequence[str]) -> str:
    return " & ".join(cells) + " \\\\"


def _column(column: SizedColumn, columns: list[SizedColumn]) -> str:
    if not column.wraps:
        return "l" if column.left else "r"
    share = wrapped_width(column, columns) / PAGE
    return f">{{\\raggedright\\arraybackslash}}p{{{share * 0.95:.2f}\\linewidth}}"
