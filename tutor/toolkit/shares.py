"""Values from 0 to 1, which may be written as percentages."""

from tutor.problem.keys import number, share, wrong_kind
from tutor.problem.nodes import Node, spelled
from tutor.problem.scalars import to_number


def is_percentage(node: Node) -> bool:
    return spelled(node).endswith("%")


def share_or_zero(node: Node, name: str) -> float:
    return 0.0 if to_number(spelled(node).removesuffix("%")) == 0 else share().read(node, name)


def probability(node: Node, name: str) -> float:
    """0.25, 1/4 or 25%. A bare 25 may be a count or a slip, so it is refused."""
    value = share_or_zero(node, name) if is_percentage(node) else number().read(node, name)
    if not 0 <= value <= 1:
        fix = "Give a percentage its `%`." if 1 < value <= 100 else ""
        raise wrong_kind(node, name, "from 0 to 1", fix)
    return value


def percent(value: float) -> str:
    return f"{100 * value:.10g}%".replace("-", "−")
