"""The colours and signs that the formats share."""

# One for each cluster or class: middle tones for a light or a dark terminal, and dark for paper.
TERMINAL_TINTS = (33, 166, 35, 163, 37, 136, 99, 160)
TINTS = ("0B62C4", "C2500A", "12803F", "B0228C", "0A7F86", "8A6A00", "6A45D0", "C01818")
# What stands before a paragraph of each of these roles, and its tint.
SIGNS = {"bullet": "•", "right": "✓", "carried": "↳", "wrong": "✗"}
SIGN_TINTS = {"right": 2, "carried": 5, "wrong": 7}


def tint_number(tint: int | None) -> int | None:
    """Which of the tints a cluster or class takes, if any."""
    return None if tint is None or tint < 0 else tint % len(TINTS)
