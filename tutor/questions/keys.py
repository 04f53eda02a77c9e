"""The keys that make a problem into a question."""

from typing import Any

from tutor.problem.keys import Key, labels, number, raw, text

PARTS = Key("parts", raw(), "A list of parts, each with the keys in which it differs.")
ASK = Key("ask", labels(), "The keys of the answer that are wanted. Default: all.")
MARKS = Key("marks", number(above=0, most=1_000), "What it is worth.")
POINTS = Key("points", raw(), "The model answer to a written question, as a list.")
EXAMPLE = Key("example", text(), "A library problem, to show in a written question's answer.")
QUESTION_KEYS: tuple[Key[Any], ...] = (PARTS, ASK, MARKS)
