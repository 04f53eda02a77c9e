"""A graph in characters: drawn from the top down where that fits and is clear, or else listed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tutor.render.layout.graph import Layout, is_tree
from tutor.working.figures import Graph, Vertex
from tutor.working.prose import Text, listed, say

from .joints import DOWN, JOINTS, LEFT, RIGHT, UP
from .screen import THEME, Line, Screen, Span, gap, indented, length, text_of, tint_style
from .text import paragraph

LONG_LABEL = 9


class Words(NamedTuple):
    """What is written for a node, from the top. In a tree, `branch` names the edge above it."""

    branch: Span
    label: Span
    detail: Span


def graph_lines(graph: Graph, screen: Screen) -> list[Line]:
    tree = is_tree(graph)
    branches = {end: label for _, end, label in graph.edges} if tree else {}
    words = [_words(node, branches.get(n, ""), screen) for n, node in enumerate(graph.nodes)]
    layout = Layout(graph, [max(length([span]) for span in own) for own in words])
    caption = [*paragraph(Text((graph.caption,)), screen), []] if graph.caption else []
    if layout.width <= screen.width and (drawn := _drawn(layout, words, screen)):
        return caption + drawn
    if tree:
        return caption + list(_outline(layout, words, screen))
    return caption + [line for text in _listed(graph, layout) for line in paragraph(text, screen)]


def _words(node: Vertex, branch: str, screen: Screen) -> Words:
    label = f"[{node.label}]" if node.picked else node.label
    return Words(
        screen.span(branch, THEME["note"]),
        screen.span(label, tint_style(node.tint, THEME["pick"])),
        screen.span(node.detail),
    )


def _drawn(layout: Layout, words: Sequence[Words], screen: Screen) -> list[Line]:
    """Nothing, if its lines would join nodes that have no edge."""
    has_branches = any(text_of([own.branch]) for own in words)
    stem = screen.span("│" if has_branches else "↓", THEME["frame"])
    lines: list[Line] = []
    for layer, row in enumerate(layout.rows):
        row.sort(key=lambda node: layout.places[node])
        if layer > 0:
            if (joints := _joints(layout, row)) is None:
                return []
            lines.append([screen.span(joints, THEME["frame"])])
        levels = [
            {node: words[node].branch for node in row},
            {node: stem for node in row if layout.parents[node]},
            {node: words[node].label for node in row},
            {node: words[node].detail for node in row},
        ]
        lines += [_placed(layout, spans) for spans in levels if text_of(spans.values())]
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
    for node in row:
        if parents := frozenset(layout.parents[node]):
            groups.setdefault(parents, []).append(node)
    arms = [0] * (int(layout.width) + 1)
    for parents, children in groups.items():
        ends = [(n, UP) for n in parents] + [(n, DOWN) for n in children]
        columns = [int(layout.places[node]) for node, _ in ends]
        # A long label has room for two bars, each of which starts on its own side.
        for n, parent in enumerate(parents):
            if layout.widths[parent] >= LONG_LABEL and sum(parent in g for g in groups) > 1:
                columns[n] += 2 if sum(columns) > columns[n] * len(columns) else -2
        first, last = min(columns), max(columns)
        skips_a_layer = any(layout.layers[p] != layout.layers[row[0]] - 1 for p in parents)
        if skips_a_layer or any(arms[first : last + 1]):
            return None
        for column in range(first, last + 1):
            arms[column] = LEFT * (column > first) + RIGHT * (column < last)
        for column, (_, arm) in zip(columns, ends):
            arms[column] |= arm
    return "".join(JOINTS[arm] for arm in arms).rstrip()


def _outline(layout: Layout, words: Sequence[Words], screen: Screen) -> Iterator[Line]:
    """A line for each node, indented under its parent."""
    # Each with the lines that lead to it, and those that go on past it to the nodes below.
    waiting = [(layout.layers.index(0), "", "")]
    while waiting:
        node, own, below = waiting.pop()
        branch, label, detail = words[node]
        start: Line = [screen.span(own, THEME["frame"])]
        start += [branch, screen.span(" → ")] if branch[0] else []
        rest: Line = [label, gap(2), detail] if detail[0] else [label]
        if length(start + rest) <= screen.width:
            yield start + rest
        else:
            whole = Text((text_of(start[1:] + rest),))
            first, *more = paragraph(whole, screen.narrowed(len(own)))
            yield from ([start[0], *first], *indented(more, len(own)))
        for child in reversed(layout.children[node]):
            fork, past = ("└─ ", "   ") if child == layout.children[node][-1] else ("├─ ", "│  ")
            waiting.append((child, below + fork, below + past))


def _listed(graph: Graph, layout: Layout) -> Iterator[Text]:
    for row in layout.rows:
        for node in row:
            ends = [graph.nodes[child].label for child in layout.children[node]]
            if ends or not layout.parents[node]:
                label = graph.nodes[node].label
                yield say("# → #", label, listed(ends)) if ends else Text((label,))
