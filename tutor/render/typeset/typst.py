"""A document in typst's language, from which the PDF is made. `style.typ` has what it calls.

Every word is written as a string and every sign by its number, so nothing typed is ever markup.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from unicodedata import bidirectional

from tutor.render.palette import SIGNS, TINTS, tint_number
from tutor.render.spelling import printable
from tutor.working.blocks import Blanks, Cell
from tutor.working.figures import Picture
from tutor.working.formula import (
    Digits,
    Fence,
    Formula,
    Index,
    Over,
    Power,
    Root,
    Stack,
    Symbol,
    Word,
)
from tutor.working.prose import Text
from tutor.working.trace import Document

from .characters import ACCENTS
from .formulas import SHORT, SPACE, atoms, is_name, is_tall, links, spaced, width, within
from .tables import UNBROKEN_ROWS, SizedColumn, rows, spans, table_width, wrapped_width
from .typesetter import Typesetter

_LONG_WORD = re.compile(r"(\S{16})(?=\w\S{7})")
# New Computer Modern has Devanagari letters but joins them wrongly, so any of these goes first.
_DEVANAGARI = ("Noto Serif Devanagari", "Noto Sans Devanagari", "Nirmala UI", "Kohinoor Devanagari")
_LABEL = re.compile(r"'DejaVu Sans'[^;\"<>]*sans-serif(?=[^<>]*>([^<]*)</text>)")


class Typst(Typesetter):
    holds_pictures = True

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.figures: list[Picture] = []

    def whole(self) -> str:
        """It refers to its `figures` by number, and needs `with_figures` before it can be used."""
        document, body = self.document, list(self.body())
        for n, (part, following) in enumerate(pairwise(body)):
            if _introduces(part, following):
                body[n] = _call("block(sticky: true)", part)
        settings = {
            "tints": _array([f'rgb("{rgb}")' for rgb in TINTS]),
            "compact": _flag(document.compact),
            "slides": _flag(document.slides),
            "devanagari": _array([_string(font) for font in _first_fonts("".join(body))]),
        }
        lets = "\n".join(f"#let {name} = {value}" for name, value in settings.items())
        style = Path(__file__).with_name("style.typ").read_text("utf-8")
        title = _string(printable(document.title or document.verdict))
        return "\n\n".join([lets, style, f"#show: pages.with({title})", *body])

    def escaped(self, text: str) -> str:
        if not text.isascii() and any(bidirectional(letter) in ("R", "AL") for letter in text):
            # A name in Arabic or Hebrew would else change places with the numbers beside it.
            text = f"\u2068{text}\u2069"
        breakable = _LONG_WORD.sub("\\1\u200b", text)
        return f"#{_string(breakable)};" if text else ""

    def code(self, text: str) -> str:
        return _call("typed", self.escaped(text))

    def tinted(self, words: str, tint: int | None) -> str:
        number = tint_number(tint)
        return words if number is None or not words else _call(f"tint({number})", words)

    def unbroken(self, words: str) -> str:
        return _call("box", words)

    def math(self, node: Formula, display: bool = False) -> str:
        row = self._row(node)
        written = f"${row}$"
        if any(isinstance(part, Over | Stack | Root) for part in within(node)):
            written = _call("high", f"$display({row})$" if display else written)
        return _call("fit" if width(node) > SHORT else "box", written)

    def _row(self, node: Formula) -> str:
        """The formula brings its own spaces, so typst is left none to add."""
        return "".join(
            f"#gap;{self._atom(atom)}#gap;" if between else self._atom(atom)
            for atom, between in spaced(atoms(node))
        )

    def _atom(self, node: Formula) -> str:
        match node:
            case Symbol(text):
                return "#gap;" if node == SPACE else _symbol(printable(text))
            case Digits(text):
                return _string(text)
            case Word(text, tint):
                # Words are set as text, where any font can supply a letter.
                return self.tinted(_call("word", self.words(text)), tint)
            case Fence(left, body, right):
                if is_tall(body):
                    return f"tall({_numbered(left)}{self._row(body)}{_numbered(right)})"
                return _symbol(left) + self._row(body) + _symbol(right)
            case Root(body):
                return self._applied("sqrt({})", body)
            case Over(top, bottom):
                return self._applied("frac({},{})", top, bottom)
            case Power(Index(base, lowered), raised):
                return self._applied("attach({},br:{},tr:{})", base, lowered, raised)
            case Power(base, raised):
                return self._applied("attach({},tr:{})", base, raised)
            case Index(base, lowered):
                return self._applied("attach({},br:{})", base, lowered)
            case Stack(items):
                return self._applied(f"vec({'{},' * len(items)})", *items)
        raise TypeError(f"{node} is not settled")

    def _applied(self, template: str, *nodes: Formula) -> str:
        return template.format(*(self._row(node) or '""' for node in nodes))

    def heading(self, words: str, level: int) -> str:
        return _call(f"heading(level: {level})", words)

    def paragraph(self, words: str, text: Text) -> str:
        if text.role in SIGNS:
            words = _call("signed", self.sign(text.role), words)
        elif text.role in ("note", "tie"):
            words = _call(text.role, words)
        return _call(f"inset({text.indent})", words) if text.indent else words

    def marked(self, words: str, marks: str) -> str:
        return words + _call("worth", marks)

    def room(self, lines: int) -> str:
        return _call(f"room({lines})")

    def blanks(self, block: Blanks) -> str:
        return _call("blanks", *map(self.words, block.labels))

    def lines(self, rows: Sequence[Sequence[Formula | Text]]) -> str:
        if not self.in_columns(rows):
            return "\n".join(
                _call(f"displayed({2.5 if n else 1}em)", self._displayed(part))
                for row in rows
                for n, part in enumerate(row)
                if self.width(part)
            )
        count = max(map(len, rows))
        cells = [[*map(self._displayed, row), *[""] * (count - len(row))] for row in rows]
        name = "entries" if self.document.compact else "aligned"
        return _call(f"{name}({count})", *(cell for row in cells for cell in row))

    def _displayed(self, part: Formula | Text) -> str:
        """Lines break before = if they can, and then stand under the first one."""
        if isinstance(part, Text):
            return self.inline(part)
        groups = links(part)
        first, *rest = ["".join(self.math(piece, True) for piece in link) for link in groups]
        if not rest:
            return _call("hanging", first) if len(groups[0]) > 1 else first
        longest = SHORT // 2 if self.document.compact else SHORT
        return _call("named" if is_name(groups[0], longest) else "hanging", first, *rest)

    def table(self, columns: list[SizedColumn]) -> str:
        body = [", ".join(f"[{self._cell(cell)}]" for cell in row) for row in rows(columns)]
        wraps = any(column.wraps for column in columns)
        middle = "" if wraps else " + horizon"
        settings = [
            _array([_column(column, columns) for column in columns]),
            _array([("left" if column.left else "right") + middle for column in columns]),
            _array(list(self._heads(columns))),
            f"long: {_flag(wraps or len(body) > UNBROKEN_ROWS or self.document.slides)}",
            f"wide: {_flag(table_width(columns) > 0.75 * self.page)}",
        ]
        return "#ruled(" + ",\n".join([*settings, *body]) + ")"

    def _heads(self, columns: list[SizedColumn]) -> Iterator[str]:
        for title, count in spans(columns):
            yield f"over({count})[{self.words(title)}]"
        if any(column.heads for column in columns):
            for column in columns:
                first, *rest = [*map(self.inline, column.heads)] or [""]
                lines = [self.tinted(first, column.tint), *rest]
                yield "head" + "".join(f"[{line}]" for line in lines)

    def _cell(self, cell: Cell) -> str:
        words = self.inline(cell.content)
        if cell.mark:
            words = _call("pick" if cell.mark == "pick" else "smallest", words)
        return self.tinted(words, cell.tint)

    def figure(self, block: Picture, caption: str) -> str:
        number = len(self.figures)
        self.figures.append(block)
        return _call(f"picture(svgs.at({number}), {_string(printable(caption))})")

    def beside(self, left: list[str], figure: str, share: float) -> str:
        return _call(f"beside({share:.0%})", "\n\n".join(left), figure)

    def slide(self, contents: list[str]) -> str:
        return _call("slide", "\n\n".join(contents))

    def preformatted(self, lines: list[str]) -> str:
        return _call("sketch", "#" + _string("\n".join(map(printable, lines))))

    def box(self, title: str, paragraphs: list[str]) -> str:
        return _call("verdict", title, "\n\n".join(paragraphs))


def with_figures(source: str, svgs: Sequence[str]) -> str:
    in_page_fonts = [_string(_LABEL.sub(_faces, svg)) for svg in svgs]
    return f"#let svgs = {_array(in_page_fonts)}\n{source}"


def _introduces(part: str, following: str) -> bool:
    """Whether it is a sentence that ends in a colon or leads to a table, and stays with that."""
    return part.startswith('#"') and (part.endswith(':";') or following.startswith("#ruled"))


def _faces(label: re.Match[str]) -> str:
    """The page's own fonts, for a label in a figure."""
    return ", ".join(f"'{name}'" for name in (*_first_fonts(label[1]), "New Computer Modern"))


def _first_fonts(text: str) -> Sequence[str]:
    """The fonts to try first. They slow every word, so only text that needs them has them."""
    return _DEVANAGARI if re.search("[\u0900-\u097f]", text) else ()


def _string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _call(function: str, *contents: str) -> str:
    return f"#{function}{''.join(f'[{content}]' for content in contents)};"


def _array(items: Sequence[str]) -> str:
    return "(" + "".join(f"{item}, " for item in items) + ")"


def _flag(value: bool) -> str:
    return str(value).lower()


def _numbered(text: str) -> str:
    """Each character by its Unicode number."""
    return "".join(f"\\u{{{ord(character):x}}}" for character in text)


def _symbol(text: str) -> str:
    if len(text) > 1 and text[-1] in ACCENTS:
        return f"accent({_symbol(text[:-1])},{_string(text[-1])})"
    if text in ("·", "×"):
        return f"times({_numbered(text)})"
    return _numbered(text) if text.isalpha() or not text else f"tight({_numbered(text)})"


def _column(column: SizedColumn, columns: list[SizedColumn]) -> str:
    return f"{wrapped_width(column, columns) / 2 + 1.5:.1f}em" if column.wraps else "auto"
