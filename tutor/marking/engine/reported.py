"""Keys of the JSON answer that no entry fills. They earn nothing, but can be right or wrong."""

import json
from typing import Any

from tutor.marking.answers.file import Found, is_blank
from tutor.marking.answers.vocabulary import key_form
from tutor.marking.answers.written import written
from tutor.problem.cells import label_key
from tutor.problem.nodes import Mapping, Node, Scalar, as_text
from tutor.problem.notation import items
from tutor.problem.refusal import Refusal

from .marks import Mark


def mark_reported(found: Found, form: str, answer: dict[str, Any]) -> Mark | None:
    values = {f"answer/{key_form(key)}": value for key, value in answer.items()}
    if form not in values:
        return None
    value, mark = values[form], Mark(found.at, as_text(found.node), "wrong")
    try:
        if _agrees(found.node, value):
            return mark._replace(verdict="right")
    except Refusal as refusal:
        return mark._replace(remark=refusal.reason, unread=True)
    rounded = json.loads(json.dumps(value), parse_float=lambda x: float(f"{float(x):.4g}"))
    return mark._replace(remark=f"It should be {json.dumps(rounded, ensure_ascii=False)[:300]}.")


def _agrees(node: Node, value: Any) -> bool:
    """A blank agrees with anything."""
    if is_blank(node):
        return True
    if isinstance(value, dict):
        known = {key_form(str(key)): item for key, item in value.items()}
        return isinstance(node, Mapping) and all(
            key_form(key.text) in known and _agrees(item, known[key_form(key.text)])
            for key, item in node.pairs
        )
    if isinstance(value, list):
        parts = items(node)
        return len(parts) == len(value) and all(map(_agrees, parts, value))
    if not isinstance(node, Scalar):
        return False
    if isinstance(value, bool):
        return key_form(node.text) in (("true", "yes") if value else ("false", "no"))
    if isinstance(value, int | float | None):
        number = written(node.text)
        return number is not None and number.matches(float("nan") if value is None else value)
    return label_key(node.text) == label_key(value)
