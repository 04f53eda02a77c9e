"""Reading the points of a written question's model answer."""

import re

from tutor.problem.checked import CheckedKeys
from tutor.problem.keys import QUESTION
from tutor.problem.nodes import Mapping, Node, Scalar, as_text
from tutor.problem.notation import items

from .keys import POINTS
from .question import Point


def read_points(says: CheckedKeys) -> list[Point]:
    """A point may end in its own marks, as in [2]."""
    node = says.need(POINTS)
    if not says.get(QUESTION):
        cause = "`points` are the model answer to a written question, but there is no `question`."
        raise says.refusal(POINTS, cause, "Add one. For a problem to be worked, add a `method`.")
    if isinstance(node, Scalar):
        texts = [line.strip(" -•*") for line in (node.typed or node.text).strip().splitlines()]
    else:
        texts = list(map(as_sentence, items(node)))
    ends = [
        re.fullmatch(r"(?s)(.*?)(?:\s+\[(\d{1,2}(?:\.5)?)(?: marks?)?\])?", t) for t in texts if t
    ]
    if not ends:
        raise says.refusal(POINTS, "`points` is empty.", "List what a good answer says.")
    return [Point(end[1], float(end[2] or 0)) for end in ends if end]


def as_sentence(node: Node) -> str:
    """With no quotes round it, one that holds `:` or `=` has been read as a key and a value."""
    if not isinstance(node, Mapping) or not node.pairs:
        return as_text(node)
    _, line, start, length, source = node.pairs[0][0].place
    value = node.pairs[-1][1]
    last = value.place
    # In a file of questions, a place marks only where its value starts.
    if length and last.line == line and not (isinstance(value, Scalar) and last.length == 1):
        return source[start : last.column + last.length]
    sign = " =" if length and source[start + length :].lstrip().startswith("=") else ":"
    return " ".join(f"{key.text}{sign} {as_text(value)}" for key, value in node.pairs)
