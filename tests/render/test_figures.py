"""Figures for export, read back from their SVG."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.support import environment
from tutor.render.figures import drawn
from tutor.render.palette import TINTS
from tutor.working.figures import Dendrogram, Dots, Graph, Plot, Vertex
from tutor.working.numbers import Notation

POINTS = np.array([[10.0, 1], [14, 4], [12, 2]])
PLOT = Plot("", ["across", "up"], [Dots(POINTS, ["A", "B", "C"], 0, legend="some")])


def svg(block):
    return ElementTree.fromstring(drawn(block, Notation(), "svg", "1"))


def place(element):
    """y runs down the page."""
    return np.array([float(element.get("x")), float(element.get("y"))])


def labels(figure):
    return {text.text: place(text) for text in figure.findall(".//{*}text")}


def markers(figure):
    return np.array([place(use) for use in figure.findall(".//{*}use")])


def test_points_stand_where_the_axes_say_and_beside_their_names():
    figure = svg(PLOT)
    at, points = labels(figure), markers(figure)[:3]
    for (x, y), point, name in zip(POINTS, points, "ABC"):
        # A label's place is its baseline, a little below its middle.
        assert point == pytest.approx([at[f"{x:g}"][0], at[f"{y:g}"][1] - 3], abs=0.5)
        assert 5 < np.hypot(*(at[name] - point)) < 20
    assert at["up"][0] < at["1"][0] < at["10"][0]
    assert at["1"][1] < at["10"][1] < at["across"][1] < at["some"][1]


@pytest.mark.parametrize("axes", [["x"], ["x", "y"]])
def test_the_legend_is_inside_the_figure(axes):
    figure = svg(Plot("", axes, [Dots(POINTS[:, : len(axes)], legend="W" * 40)]))
    width, height = map(float, figure.get("viewBox").split()[2:])
    assert ((markers(figure) > 5) & (markers(figure) < [width - 5, height - 5])).all()
    assert labels(figure)["W" * 40][0] + 40 * 8 < width


def test_a_centre_covers_a_point_that_comes_after_it():
    layers = [Dots(POINTS[:1], tint=1, marker="centre"), Dots(POINTS, tint=0)]
    *_, last = svg(PLOT._replace(layers=layers)).findall(".//{*}use")
    assert f"fill: #{TINTS[1].lower()}" in last.get("style")


@pytest.mark.parametrize(("similarity", "low", "high"), [(False, 0.25, 0.75), (True, 0.75, 0.25)])
def test_a_dendrogram_grows_from_its_leaves(similarity, low, high):
    at = labels(svg(Dendrogram("abc", [(0, 2, low), (3, 1, high)], 0.5, similarity)))
    assert at["a"][0] < at["c"][0] < at["b"][0]
    assert at["a"][1] > at[str(low)][1] > at["cut at 0.5"][1] > at[str(high)][1]


@pytest.mark.parametrize(("across", "axis"), [(False, 1), (True, 0)])
def test_an_edges_label_stands_between_its_nodes(across, axis):
    graph = Graph([Vertex("from"), Vertex("to", "detail")], [(0, 1, "edge")], across=across)
    at = labels(svg(graph))
    assert at["from"][axis] < at["edge"][axis] < at["to"][axis]
    assert at["to"][1] < at["detail"][1]


def test_a_weight_has_a_frame_so_that_its_edge_is_no_minus_sign():
    network = Graph([Vertex("x"), Vertex("y")], [(0, 1, "0.4")], layers=[0, 1], across=True)
    assert b"stroke: #bbbbbb" in drawn(network, Notation(), "svg", "1")


def test_an_svg_loads_no_axes():
    script = (
        "import sys, tutor; tutor.solve('kmeans-a1-c2', plots=True).export('html');"
        "assert 'matplotlib' in sys.modules and 'matplotlib.axes' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], env=environment(), check=True)


def test_a_name_keeps_clear_of_another_point():
    points = np.array([[5, 5], [5.6, 5.6], [0, 0], [10, 10]])
    figure = svg(PLOT._replace(layers=[Dots(points, ["A"])]))
    assert np.hypot(*(labels(figure)["A"] - markers(figure)[1])) > 15
