"""A graph in characters: drawn from the top down where that fits and is clear, or else listed."""

from collections.abc import Iterator, Sequence

from tutor.render.layers import Layout
from tutor.working.figures import Graph, Vertex
from tutor.working.prose import Text, listed, say

from .dendrogram import DOWN, JOINTS, LEFT, RIGHT, UP
from .screen import THEME, Line, Screen, Span, gap, indented, length, tint_style
from .text import paragraph

LONG_LABEL = 9


def graph_lines(graph: Graph, screen: Screen) -> list[Line]:
    labels = [_label(node, screen) for node in graph.nodes]
    details = [screen.span(node.detail) for node in graph.nodes]
    branches = {end: screen.span(label, THEME["note"]) for _, end, label in graph.edges}
    layout = Layout(graph, [0] * len(labels))
    above = [branches.get(n, gap(0)) if layout.is_tree else gap(0) for n in range(len(labels))]
    layout = Layout(graph, [max(length([s]) for s in own) for own in zip(labels, details, above)])
    caption = [*paragraph(Text((graph.caption,)), screen), []] if graph.caption else []
    if layout.width <= screen.width and (drawn := _drawn(layout, (above, labels, details), screen)):
        return caption + drawn
    if layout.is_tree:
        return caption + list(_outline(layout, (above, labels, details), screen))
    return caption + [line for text in _listed(graph, layout) for line in paragraph(text, screen)]


def _label(node: Vertex, screen: Screen) -> Span:
    style = f"{THEME['pick']} {tint_style(node.tint)}".strip()
    return screen.span(f"[{node.label}]" if node.picked else node.label, style)


def _drawn(layout: Layout, words: Sequence[Sequence[Span]], screen: Screen) -> list[Line]:
    """Nothing, if its lines would join nodes that have no edge."""
    lines: list[Line] = []
    for layer in range(max(layout.layers) + 1):
        row = sorted(layout.row(layer), key=layout.places.__getitem__)
        if layer:
            if (joints := _joints(layout, row)) is None:
                return []
            lines.append([screen.span(joints, THEME["frame"])])
        for n, spans in enumerate(words):
            if n == 1 and layer:
                head = screen.span(
                    "│" if any(text for text, _ in words[0]) else "↓", THEME["frame"]
                )
                lines.append(_placed(layout, {at: head for at in row if layout.parents[at]}))
            if any(spans[node][0] for node in row):
                lines.append(_placed(layout, {node: spans[node] for node in row}))
    return lines


def _placed(layout: Layout, spans: dict[int, Span]) -> Line:
    line: Line = []
    for node, span in spans.items():
        start = int(layout.places[node]) - length([span]) // 2
        line += [gap(max(start - length(line), 0)), span]
    return line


def _joints(layout: Layout, row: list[int]) -> str | None:
    """One bar for each set of nodes that have the same parents, if no two bars touch."""
    groups: dict[frozenset[int], list[int]] = {}
    for node in filter(layout.parents.__getitem__, row):
        groups.setdefault(frozenset(layout.parents[node]), []).append(node)
    arms = [0] * (int(layout.width) + 1)
    for parents, children in groups.items():
        ends = [(n, UP) for n in parents] + [(n, DOWN) for n in children]
        columns = [int(layout.places[node]) for node, _ in ends]
        # A long label has room for two bars, each of which starts on its own side.
        for n, parent in enumerate(parents):
            if layout.widths[parent] >= LONG_LABEL and sum(parent in g for g in groups) > 1:
                columns[n] += 2 if sum(columns) > columns[n] * len(columns) else -2
        first, last = min(columns), max(columns)
        if any(arms[first : last + 1]) or any(
            layout.layers[p] != layout.layers[row[0]] - 1 for p in parents
        ):
            return None
        for column in range(first, last + 1):
            arms[column] = LEFT * (column > first) + RIGHT * (column < last)
        for column, (_, arm) in zip(columns, ends):
            arms[column] |= arm
    return "".join(JOINTS[arm] for arm in arms).rstrip()


def _outline(layout: Layout, words: Sequence[Sequence[Span]], screen: Screen) -> Iterator[Line]:
    """A line for each node, indented under its parent."""
    waiting = [(layout.layers.index(0), "", "")]
    while waiting:
        node, own, below = waiting.pop()
        branch, label, detail = (spans[node] for spans in words)
        start: Line = [screen.span(own, THEME["frame"])]
        start += [branch, screen.span(" → ")] if branch[0] else []
        rest: Line = [label, gap(2), detail] if detail[0] else [label]
        if length(start + rest) <= screen.width:
            yield start + rest
        else:
            whole = Text(("".join(text for text, _ in start[1:] + rest),))
            first, *more = paragraph(whole, screen.narrowed(len(own)))
            yield from ([start[0], *first], *indented(more, len(own)))
        for n, child in enumerate(layout.children[node][::-1]):
            waiting.append(
                (child, below + ("├─ " if n else "└─ "), below + ("│  " if n else "   "))
            )


def _listed(graph: Graph, layout: Layout) -> Iterator[Text]:
    for layer in range(max(layout.layers) + 1):
        for node in layout.row(layer):
            ends = [graph.nodes[child].label for child in layout.children[node]]
            if ends or not layout.parents[node]:
                label = graph.nodes[node].label
                yield say("# → #", label, listed(ends)) if ends else Text((label,))
