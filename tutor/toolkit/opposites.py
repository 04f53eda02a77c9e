"""Words that come in pairs, such as yes and no."""

from tutor.problem.scalars import fold

_TRUTHS = {"true": "false", "t": "f", "yes": "no", "y": "n", "1": "0"}
_PAIRS = _TRUTHS | {"+1": "-1", "+": "-", "positive": "negative"}
_OPPOSITES = _PAIRS | {no: yes for yes, no in _PAIRS.items()}


def truth(word: str) -> bool | None:
    """Whether it says yes or no, if it says either."""
    return fold(word) in _TRUTHS if fold(word) in (*_TRUTHS, *_TRUTHS.values()) else None


def opposite(word: str) -> str:
    """No for Yes, and T for F. A word that is in no pair has none."""
    other = _OPPOSITES.get(fold(word), "")
    if word.isupper():
        return other.upper()
    return other.title() if word.istitle() else other
