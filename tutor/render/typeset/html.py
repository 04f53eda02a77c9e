"""One HTML file that needs nothing else: formulas in MathML, and figures in SVG."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from tutor.render.palette import SIGNS, TINTS, tint_number
from tutor.working.blocks import Blanks, Cell
from tutor.working.figures import Picture
from tutor.working.formula import Formula
from tutor.working.prose import Text

from .formulas import PHONE, SHORT, is_name, links, pieces
from .mathml import mathml
from .tables import UNBROKEN_ROWS, SizedColumn, rows, spans
from .typesetter import Typesetter

# A browser would start a line with the comma after a formula.
_PUNCTUATED = re.compile(r"<math>(?:(?!</math>).)*</math>[,.;:)]+")
_PAGE = """\
<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
@page {{ size: A4; margin: 15mm 18mm 17mm;
  @bottom-center {{ font: 9pt system-ui, sans-serif; color: #555;
    content: "Page " counter(page) " of " counter(pages); }} }}
body {{ margin: 0; background: #fff; }}
body > .tutor {{ margin: auto; }}
{style}</style>
</head>
<body>
{article}
</body>
</html>
"""


class Html(Typesetter):
    holds_pictures = True

    def whole(self) -> str:
        title = self.words(self.document.title or self.document.verdict)
        style = _style() + (_sheet("slides.css") if self.document.slides else "")
        return _PAGE.format(title=title, style=style, article=self._article())

    def fragment(self) -> str:
        """To go inside another page, such as a notebook."""
        return f"<style>\n{_style()}</style>\n{self._article()}"

    def _article(self) -> str:
        # The last two classes keep a notebook from reading $ in a label as mathematics.
        kind = "tutor compact" if self.document.compact else "tutor"
        start = f'<article class="{kind} tex2jax_ignore mathjax_ignore">'
        body = (_PUNCTUATED.sub(lambda found: self.unbroken(found[0]), x) for x in self.body())
        return "\n".join([start, *body, "</article>"])

    def escaped(self, text: str) -> str:
        return escape(text, quote=False)

    def code(self, text: str) -> str:
        return _tag("code", self.escaped(text))

    def tinted(self, words: str, tint: int | None) -> str:
        number = tint_number(tint)
        return words if number is None else _tag("span", words, f"t{number}")

    def unbroken(self, words: str) -> str:
        return _tag("span", words, "whole")

    def math(self, node: Formula, display: bool = False) -> str:
        return mathml(node, display)

    def flowing(self, node: Formula) -> str:
        return "<wbr>".join(map(self.math, pieces(node)))

    def heading(self, words: str, level: int) -> str:
        return _tag(f"h{level}", words)

    def paragraph(self, words: str, text: Text) -> str:
        kinds = [] if text.role == "plain" else [str(text.role)]
        if text.indent:
            kinds.append(f"in{min(text.indent, 2)}")
        if text.role in SIGNS:
            return _tag("p", _tag("span", SIGNS[text.role], "sign") + " " + words, "item", *kinds)
        return _tag("p", words, *kinds)

    def marked(self, words: str, marks: str) -> str:
        return f"{words} {_tag('span', marks, 'marks')}"

    def room(self, lines: int) -> str:
        return _tag("div", _tag("div", "") * lines, "room")

    def blanks(self, block: Blanks) -> str:
        labels = (_tag("div", self.words(label)) for label in block.labels)
        return _tag("div", "".join(labels), "blanks")

    def lines(self, rows: Sequence[Sequence[Formula | Text]]) -> str:
        kind = "columns" if self.in_columns(rows) else ""
        if self.in_columns(rows, PHONE):
            kind = "slim"
        made = [_tag("div", "".join(map(self._displayed, row))) for row in rows]
        return _tag("div", "\n".join(made), "lines", kind)

    def _displayed(self, part: Formula | Text) -> str:
        """Lines break before = if they can, and then stand under the first one."""
        if isinstance(part, Text):
            return _tag("div", self.inline(part))
        groups = links(part)
        first, *rest = map(self._link, groups)
        if rest and is_name(groups[0], SHORT // 2):
            return _tag("div", _tag("div", first + _tag("span", "".join(rest)), "named"))
        return _tag("div", _tag("div", first + "".join(rest), "hanging"))

    def _link(self, link: list[Formula]) -> str:
        formulas = "".join(self.math(piece, True) for piece in link)
        return _tag("span", formulas, "link", "several" if len(link) > 1 else "")

    def table(self, columns: list[SizedColumn]) -> str:
        over = [
            f'<th colspan="{count}" class="over">{self.words(title)}</th>'
            if title
            else f'<td colspan="{count}"></td>'
            for title, count in spans(columns)
        ]
        titles = list(map(self._head, columns)) if any(column.heads for column in columns) else []
        head = "".join(_tag("tr", "".join(row)) for row in (over, titles) if row)
        body = [_tag("tr", "".join(map(self._cell, columns, row))) for row in rows(columns)]
        table = (_tag("thead", head) if head else "") + _tag("tbody", "\n".join(body))
        length = "long" if len(body) > UNBROKEN_ROWS else ""
        return _tag("div", _tag("table", table), "table", length)

    def _head(self, column: SizedColumn) -> str:
        first, *rest = [*map(self.inline, column.heads)] or [""]
        words = self.tinted(first, column.tint) + "".join(_tag("div", x) for x in rest)
        return _tag("th", words, *_kinds(column))

    def _cell(self, column: SizedColumn, cell: Cell) -> str:
        words = self.inline(cell.content)
        if cell.mark == "pick":
            words += _tag("span", "◂", "pointer")
        if cell.mark:
            words = _tag("b", words, cell.mark)
        return _tag("td", self.tinted(words, cell.tint), *_kinds(column))

    def figure(self, block: Picture, caption: str) -> str:
        picture = _svg_element(self.pictures.svg(block))
        labelled = picture.replace("<svg", f'<svg role="img" aria-label="{escape(caption)}"', 1)
        return _tag("figure", _tag("figcaption", self.words(caption)) + labelled)

    def beside(self, left: list[str], figure: str, share: float) -> str:
        both = _tag("div", "\n".join(left)) + figure
        return f'<div class="pair" style="--share: {share:.0%}">{both}</div>'

    def slide(self, contents: list[str]) -> str:
        return _tag("section", "\n".join(contents), "slide")

    def preformatted(self, lines: list[str]) -> str:
        return _tag("pre", self.escaped("\n".join(lines)))

    def box(self, title: str, paragraphs: list[str]) -> str:
        return _tag("section", "\n".join([_tag("h2", title), *paragraphs]), "verdict")


def _tag(name: str, content: str, *classes: str) -> str:
    kinds = " ".join(filter(None, classes))
    start = f'{name} class="{kinds}"' if kinds else name
    return f"<{start}>{content}</{name}>"


def _kinds(column: SizedColumn) -> tuple[str, ...]:
    return ("left" if column.left else ""), ("wraps" if column.wraps else "")


def _svg_element(svg: str) -> str:
    """Without the file's header, and without the ids of groups, which every figure repeats."""
    start, rest = svg[svg.index("<svg") :].split(">", 1)
    start = re.sub(r' xmlns\S*="[^"]*"', "", start)
    return start + ">" + re.sub(r'<g id="[^"]*"', "<g", rest)


def _style() -> str:
    tints = [f".tutor .t{n} {{ color: #{colour}; }}\n" for n, colour in enumerate(TINTS)]
    return _sheet("page.css") + "".join(tints)


def _sheet(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
