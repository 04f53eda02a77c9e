"""Any Unicode, in what pdflatex can set with Latin Modern and the AMS symbols."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache


def _commands(characters: str, names: str) -> dict[str, str]:
    return {c: f"\\{name}" for c, name in zip(characters, names.split(), strict=True)}


# Commands, not punctuation: Markdown would take \{, | and * for its own.
SYMBOLS = {
    **_commands(
        "αβγδεζηθικλμ", "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu"
    ),
    **_commands("νξπρςστυφχψω", "nu xi pi rho varsigma sigma tau upsilon phi chi psi omega"),
    **_commands("ΓΔΘΛΞΠΣΥΦΨΩ", "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"),
    **_commands("ϵϕ∆∑∏∫∂∇∞√ℓ", "epsilon phi Delta sum prod int partial nabla infty surd ell"),
    **_commands("·⋅×÷±∓∘∗*•", "cdot cdot times div pm mp circ ast ast bullet"),
    **_commands("≤≥≠≈≡∼~∝≪≫⊥", "le ge ne approx equiv sim sim propto ll gg perp"),
    **_commands("∈∉⊂⊆⊃⊇∪∩∅∖", "in notin subset subseteq supset supseteq cup cap emptyset setminus"),
    **_commands("∀∃¬∧∨⊕∴∠", "forall exists neg wedge vee oplus therefore angle"),
    **_commands("→←↔↦↑↓↳", "to leftarrow leftrightarrow mapsto uparrow downarrow hookrightarrow"),
    **_commands("⇒⇐⇔…⋯⋮", "Rightarrow Leftarrow Leftrightarrow ldots cdots vdots"),
    **_commands("{}[]|‖∥⟨⟩", "lbrace rbrace lbrack rbrack vert Vert Vert langle rangle"),
    **_commands("⌊⌋⌈⌉✓✗★", "lfloor rfloor lceil rceil checkmark times bigstar"),
    **_commands("◂▸▲▼", "blacktriangleleft blacktriangleright blacktriangle blacktriangledown"),
    **_commands("●○■□◆", "bullet circ blacksquare square blacklozenge"),
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο−", "ABEZHIKMNOPTXo-")),
    "′": "{}^{\\prime}",
    "″": "{}^{\\prime\\prime}",
    "ℝ": "\\mathbb{R}",
    "½": "\\tfrac{1}{2}",
}
ACCENTS = _commands("\u0302\u0303\u0304\u0305\u0307\u20d7", "hat tilde bar bar dot vec")
_TEXT_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308", "`'^~=u.\""))
_TEXT_ACCENTS |= dict(zip("\u030a\u030b\u030c\u0323\u0326\u0327\u0328", "rHvdcck"))
_TEXT = {
    **{c: f"\\{c}" for c in "#$%&_{}"},
    # After the end of a table's row, [ and * would be read as its options.
    **{c: f"{{{c}}}" for c in "[]*"},
    **{c: c for c in "ßæÆøØåÅœŒłŁđĐðÐþÞı¡¿«»£€¥§¶©®°–—‘’“”„†‰"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "\xa0": "~",
    "…": r"\ldots{}",
    "·": r"\textperiodcentered{}",
    "−": r"\textminus{}",
    "‐": "-",
    "‑": "-",
    "⁄": "/",
    "₹": "Rs",
}
_LETTER = re.compile(".[\u0300-\u036f\u20d7]*", re.DOTALL)
_LIGATURE = re.compile(r"([-,'])(?=\1)")
MISSING = re.compile(r"\\missing\{([0-9A-F]+)\}")


def text(words: str) -> str:
    """A character that the fonts lack is written as its number, by `\\missing`."""
    return _LIGATURE.sub(r"\1{}", "".join(map(_letter, _LETTER.findall(words))))


def first_few(missing: Iterable[str]) -> str:
    """For a note about characters that have no font."""
    different = list(dict.fromkeys(missing))
    return " ".join(different[:5]) + (" and others" if len(different) > 5 else "")


@cache
def _letter(letter: str) -> str:
    if letter in _TEXT:
        return _TEXT[letter]
    if letter.isascii():
        return letter
    if letter in SYMBOLS:
        return f"\\ensuremath{{{SYMBOLS[letter]}}}"
    if unicodedata.category(letter[0]) == "Cf" or "\ufe00" <= letter <= "\ufe0f":
        return ""
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if marks and all(map(unicodedata.combining, marks)):
        return _with_accents(base, marks)
    simpler = unicodedata.normalize("NFKC", letter)
    if simpler == letter:
        return "".join(f"\\missing{{{ord(character):04X}}}" for character in letter)
    return f"\\text{kind}script{{{text(simpler)}}}" if (kind := script(letter)) else text(simpler)


def script(letter: str) -> str:
    """Gives "super" for ², "sub" for ₂, and otherwise nothing."""
    kind = unicodedata.decomposition(letter[0]).partition(" ")[0].strip("<>")
    return kind if kind in ("super", "sub") else ""


def _with_accents(base: str, marks: list[str]) -> str:
    made = _letter(base)
    for mark in marks:
        if base.isascii() and base.isalpha() and mark in _TEXT_ACCENTS:
            made = f"\\{_TEXT_ACCENTS[mark]}{{{made}}}"
        elif base in SYMBOLS and mark in ACCENTS:
            made = f"\\ensuremath{{{ACCENTS[mark]}{{{made}}}}}"
        else:
            made += f"\\missing{{{ord(mark):04X}}}"
    return made
