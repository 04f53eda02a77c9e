"""A settled formula in TeX, for LaTeX and for the MathJax of GitHub and Jupyter."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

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

from .characters import ACCENTS, SYMBOLS, script
from .formulas import SPACE, atoms, is_tall, spaced

_AS_TYPED = re.compile(r"[A-Za-z0-9+\-=<>()/,.;:!?']")
_SIGNS = {**SYMBOLS, " ": "\\ ", ",": "{,}", ":": "{:}", "Σ": "\\sum", "Π": "\\prod", "‖": "\\Vert"}
_COMMAND = re.compile(r"\\[A-Za-z]+$")


class Tex(NamedTuple):
    """`word` writes upright text. `display` makes fractions full size."""

    word: Callable[[Word], str]
    display: bool = False

    def row(self, node: Formula) -> str:
        made: list[str] = []
        row = list(spaced(atoms(node)))
        for (atom, between), (before, _) in zip(row, [(None, False), *row]):
            written = self._atom(atom)
            if between:
                # With nothing before it, TeX would take a minus for a sign.
                written = f"{' ' if made else '{}'}{written} "
            elif atom == SPACE and before == Symbol(","):
                made[-1], written = ",", "\\ "
            elif made and _COMMAND.search(made[-1]) and written[:1].isalnum():
                written = " " + written
            made.append(written)
        return "".join(made)

    def _atom(self, node: Formula) -> str:
        small = self._replace(display=False)
        match node:
            case Symbol(text):
                return self._symbol(text)
            case Digits(text):
                return self._number(text)
            case Word():
                return self.word(node)
            case Fence(left, body, right):
                return self._fenced(left, self.row(body), right, is_tall(body))
            case Root(body):
                return f"\\sqrt{{{self.row(body)}}}"
            case Over(top, bottom):
                command = "\\dfrac" if self.display else "\\frac"
                return f"{command}{{{small.row(top)}}}{{{small.row(bottom)}}}"
            case Power(base, raised):
                return f"{self._base(base, Power)}^{{{small.row(raised)}}}"
            case Index(base, lowered):
                return f"{self._base(base, Index)}_{{{small.row(lowered)}}}"
            case Stack(items):
                rows = " \\cr ".join(map(small.row, items))
                return f"\\left\\lbrack\\begin{{array}}{{r}}{rows}\\end{{array}}\\right\\rbrack"
        raise TypeError(f"{node} is not settled")

    def _base(self, base: Formula, kind: type) -> str:
        """In braces, unless a script can go straight after it."""
        written = self.row(base)
        is_simple = isinstance(base, Fence | Word | Digits) or (
            isinstance(base, Symbol) and "^" not in written and "_" not in written
        )
        has_index = kind is Power and isinstance(base, Index) and isinstance(base.base, Symbol)
        return written if written and (is_simple or has_index) else f"{{{written}}}"

    def _symbol(self, text: str) -> str:
        if text in _SIGNS:
            return _SIGNS[text]
        if _AS_TYPED.fullmatch(text):
            return text
        letter, *marks = list(unicodedata.normalize("NFD", text))
        if len(marks) == 1 and marks[0] in ACCENTS:
            return f"{ACCENTS[marks[0]]}{{{self._symbol(letter)}}}"
        if kind := script(text):
            small = self._symbol(unicodedata.normalize("NFKC", text))
            return f"{{}}{'^' if kind == 'super' else '_'}{{{small}}}"
        return self.word(Word(text))

    def _number(self, text: str) -> str:
        if not re.fullmatch(r"[−+]?(∞|[\d.]+(e−?\d+)?)", text):
            return self.word(Word(text))
        written = re.sub("e(.*)", r"\\mathrm{e}{\1}", text)
        return written.replace("−", "-").replace("∞", "\\infty")

    def _fenced(self, left: str, body: str, right: str, tall: bool) -> str:
        nothing = "." if tall else ""
        before, after = (self._symbol(sign) if sign else nothing for sign in (left, right))
        if len(before) > 1:
            before += " "  # to end the command
        return f"\\left{before}{body}\\right{after}" if tall else before + body + after
