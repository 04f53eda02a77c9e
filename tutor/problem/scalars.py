"""Keys, names and numbers, however they are typed."""

import math
import re

_NO_DASHES = str.maketrans("", "", "_-‐‑‒–—―−")
_MINUS = str.maketrans(dict.fromkeys("−‐‑‒–—﹣－", "-") | {"⁄": "/"})


def canonical(text: str) -> str:
    """A key or a choice without its letter case, spaces, `-` and `_`."""
    return "".join(text.translate(_NO_DASHES).split()).casefold()


def fold(text: str) -> str:
    """A name or a label without its letter case and outer spaces."""
    if text.isascii():
        return text.strip().lower()
    from unicodedata import normalize

    return normalize("NFKC", text).translate(_MINUS).strip().casefold()


def to_number(text: str) -> float | None:
    """The value of `2`, `.5`, `1e3`, `1/3`, `½` or `−4`. It is never nan or infinite."""
    if "_" in text:
        return None
    try:
        value = float(text)
    except ValueError:
        value = _fraction(text)
    return value if math.isfinite(value) else None


def _fraction(text: str) -> float:
    if not text.isascii():
        from unicodedata import numeric

        text = text.translate(_MINUS)
        if mixed := re.fullmatch(r"\s*([-+]?)(\d{0,15}) ?([¼-¾⅐-⅞])\s*", text):
            return float(f"{mixed[1]}1") * (int(mixed[2] or 0) + numeric(mixed[3]))
    numerator, slash, denominator = re.sub(r"^\s*([+-]) ", r"\1", text).partition("/")
    try:
        return float(numerator) / float(denominator) if slash else float(numerator)
    except (ValueError, ZeroDivisionError):
        return math.nan
