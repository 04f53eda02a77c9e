"""Fresh elbow problems."""

from random import Random
from typing import Any

_RULE = "take as the elbow the k that lies farthest below the chord from the first SSE to the last."


def draft(chance: Random, level: str) -> dict[str, Any]:
    if level == "easy":
        return _from_sse(chance)
    groups = 3 if level == "hard" else 2
    # Three points a group, with a whole mean and one best way to split them.
    shapes = chance.sample([(-2, -1, 3), (-3, 1, 2), (-3, -1, 4), (-4, 1, 3)], groups)
    first, step = chance.randint(5, 9), chance.randint(12, 16)
    centres = [first + n * step + (n == 2) * chance.randint(1, 3) for n in range(groups)]
    k_max = 2 * groups
    return {
        "title": "Choosing k by the elbow",
        "question": f"Find the lowest SSE of these points for k = 1 to {k_max}. Then {_RULE}",
        "data": [centre + offset for centre, shape in zip(centres, shapes) for offset in shape],
        "k_max": k_max,
    }


def _from_sse(chance: Random) -> dict[str, Any]:
    steep = sorted(chance.sample(range(60, 200, 10), chance.randint(1, 3)), reverse=True)
    falls = steep + sorted(chance.sample(range(2, 16), 5 - len(steep)), reverse=True)
    last = chance.randint(10, 30)
    return {
        "title": "Reading an elbow curve",
        "question": f"k-means gave these SSEs for k = 1 to 6. Choose k: {_RULE}",
        "sse": [last + sum(falls[n:]) for n in range(6)],
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return bool(answer["k"] > 1)
