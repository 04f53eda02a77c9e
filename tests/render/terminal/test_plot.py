import re

import numpy as np
import pytest

from tutor.render.terminal.output import as_text
from tutor.render.terminal.plot import plot_lines
from tutor.render.terminal.screen import Screen
from tutor.working.figures import Contour, Dots, Path, Plot

AXES = ["x", "y"]


def dots(points, labels="", *rest, **keys):
    return Dots(np.array(points, float), labels.split(), *rest, **keys)


def drawn(*layers, axes=AXES, **screen):
    return as_text(plot_lines(Plot("", axes, layers), Screen(**screen)))


def spots(text, signs):
    """The column and row of each of these signs."""
    rows = enumerate(text.splitlines())
    return np.array([(c, r) for r, row in rows for c, sign in enumerate(row) if sign in signs])


def read_off(text, signs):
    """The coordinates that a reader would take from the axes, and the size of a cell."""
    lines = text.replace("−", "-").splitlines()
    up = [(r, float(line.split("┤")[0])) for r, line in enumerate(lines) if "┤" in line]
    bottom = next(r for r, line in enumerate(lines) if "└" in line)
    labels = re.finditer(r"\S+", lines[bottom + 1])
    across = [(label.start() + len(label[0]) // 2, float(label[0])) for label in labels]
    assert all(lines[bottom][column] == "┬" for column, _ in across)
    fits = [np.polyfit(*np.array(ticks).T, 1) for ticks in (across, up)]
    found = spots(text, signs)
    values = np.column_stack([np.polyval(fit, cells) for fit, cells in zip(fits, found.T)])
    return values, np.abs([fit[0] for fit in fits])


def test_a_small_plot():
    text = drawn(
        dots([[0, 0], [1, 2]], "A B", 0, legend="no"),
        dots([[4, 1]], "C", 1, "ringed", "yes"),
        dots([[2, 1]], marker="query", legend="query"),
        width=50,
        height=14,
    )
    assert text.splitlines() == [
        "y",
        "2 ┤           ●B                          ●  no",
        "  │                                      (▲) yes",
        "  │                                       ★  query",
        "1 ┤                 ★          (▲)C",
        "  │",
        "  │",
        "0 ┤     ●A",
        "  └─────┬─────┬─────┬─────┬─────┬───── x",
        "        0     1     2     3     4",
    ]


@pytest.mark.parametrize("seed", range(40))
def test_points_stand_where_the_axes_say_and_in_proportion(seed):
    random = np.random.default_rng(seed)
    points = (random.normal(size=(6, 2)) + random.normal(0, 5, 2)) * 10.0 ** random.integers(-3, 5)
    width, height = int(random.integers(50, 120)), int(random.integers(20, 50))
    text = drawn(dots(points), width=width, height=height)
    values, cell = read_off(text, "●")
    assert (np.abs(points[:, None] - values) <= 0.6 * cell).all(axis=2).any(axis=1).all()
    assert cell[1] == pytest.approx(2 * cell[0], rel=0.05)
    assert max(map(len, text.splitlines())) <= width
    assert len(text.splitlines()) < height


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("unicode", [True, False])
def test_a_label_is_whole_or_else_said_to_be_missing(seed, unicode):
    points = np.random.default_rng(seed).integers(0, 12, (20, 2))
    names = [f"P{n}" for n in range(20)]
    text = drawn(dots(points, " ".join(names)), unicode=unicode, height=20)
    more = re.search(r"(\d+)\s+more", text)
    found = re.findall(r"P\d+", text)
    assert len(found) == len(set(found)) == len(names) - (int(more[1]) if more else 0)
    assert set(found) <= set(names)


@pytest.mark.parametrize("unicode", [True, False])
def test_markers_differ_without_colour(unicode):
    layers = [dots([[n, n % 3]], "", n, legend=f"kind{n}") for n in range(8)]
    for n, marker in enumerate(["centre", "query", "noise"], 8):
        layers.append(dots([[n, 0]], marker=marker, legend=f"kind{n}"))
    text = drawn(*layers, unicode=unicode)
    assert len(set(re.findall(r"(\S) kind\d", text))) == 11
    assert text.isascii() != unicode


def test_a_contour_is_drawn_where_it_holds():
    circle = Contour(lambda points: np.hypot(*points.T), 3)
    braille = "".join(map(chr, range(0x2801, 0x2900)))
    values, cell = read_off(drawn(circle, dots([[-4, -4], [4, 4]])), braille)
    assert np.abs(np.hypot(*values.T) - 3).max() < cell[1]
    assert len({tuple(signs) for signs in np.sign(values) if signs.all()}) == 4


def test_a_dashed_line_is_much_lighter_than_a_solid_one():
    def ink(stroke):
        text = drawn(Path(np.array([[0.0, 0], [5, 5]]), stroke))
        return sum((ord(sign) - 0x2800).bit_count() for sign in re.findall("[⠁-⣿]", text))

    assert 5 < ink("dashed") < ink("solid") / 2


def test_an_arrow_points_the_way_that_it_goes():
    ends = np.array([[0.0, 0], [6, 6]])
    assert "↗" in drawn(Path(ends, "arrow"))
    assert "↙" in drawn(Path(ends[::-1], "arrow"))


def test_a_number_line():
    text = drawn(
        dots([[1], [2], [9]], "1 2 9"), dots([[4]], "M", marker="centre"), axes=["x"], width=50
    )
    assert text.splitlines() == [
        "                  ✚M",
        "      1   2                           9",
        "      ●   ●                           ●",
        "──┬───┬───┬───┬───┬───┬───┬───┬───┬───┬───┬── x",
        "  0   1   2   3   4   5   6   7   8   9  10",
    ]


def test_points_in_one_cell_share_a_label_and_say_if_they_differ():
    text = drawn(dots([[0, 0], [5, 5]], "A C", 0), dots([[0, 0]], "B", 1))
    assert "&A,B" in text
    assert "& different kinds together" in text


def test_axes_that_cannot_keep_their_proportions_say_so():
    plot = Plot("Loans", AXES, [dots([[20, 20_000], [60, 220_000]])])
    assert as_text(plot_lines(plot, Screen())).startswith("Loans. The two axes have different")


@pytest.mark.parametrize("axes", [AXES, ["x"]])
@pytest.mark.parametrize(
    "points",
    [
        [[1, 1]],
        [[0, 0], [0, 5]],
        [[1e-30, 0], [3e-30, 1e-30]],
        [[-1e100, 1], [1e100, 2]],
        [[1e9, 1e9], [1e9 + 1, 1e9 + 1]],
        [[np.nan, 1], [1, 2], [np.inf, 3]],
    ],
)
def test_awkward_points_are_drawn_within_a_narrow_screen(points, axes):
    text = drawn(dots(np.array(points)[:, : len(axes)]), axes=axes, width=30, height=10)
    assert "●" in text
    assert max(map(len, text.splitlines())) <= 30


def test_a_label_is_only_text_and_wide_letters_keep_the_columns():
    text = drawn(dots([[0, 0], [9, 0], [9, 5]], "東京 [b]\x1b x"))
    assert "\x1b" not in text
    assert "[b]" in text
    above, _, below = spots(text, "●")
    assert above[0] == below[0] + 2


def test_a_plot_with_no_caption_says_only_that_its_scales_differ():
    assert drawn(dots([[20, 20_000], [60, 220_000]])).startswith("The two axes")


def test_a_rising_line_rises_within_each_character():
    signs = set(drawn(Path(np.array([[0.0, 0], [5, 5]]))))
    rising, falling = set("⡠⠔⠊"), set("⢄⠢⠑")
    assert signs & rising
    assert not signs & falling
