import io

import pytest
from rich.cells import cell_len
from rich.console import Console

import tutor
from tests.support import run, shown
from tutor.render.terminal.output import Terminal, in_colour
from tutor.render.terminal.page import document_lines
from tutor.render.terminal.screen import Screen
from tutor.working.blocks import Cell, Column, Table, lines
from tutor.working.formula import chain, math, stack, total
from tutor.working.linear import equations, rationals
from tutor.working.prose import say
from tutor.working.trace import Document


def drawn(*blocks, **screen):
    return shown(Document("", blocks), **screen).rstrip().splitlines()


def test_decimal_points_line_up_and_a_pick_has_a_mark():
    table = Table([Column(), Column("d")], [["A", 13], ["B", Cell(1.414, "pick")]])
    assert drawn(table) == ["          d", "  ───────────", "  A   13.00", "  B    1.41 ◂"]


def test_a_wide_table_continues_below_with_its_row_names():
    numbers = [1000.25 + n for n in range(20)]
    text = drawn(Table([Column(), *(Column(f"c{n}") for n in range(20))], [["row", *numbers]]))
    cells = [cell for line in text if line.startswith("  row") for cell in line.split()[1:]]
    assert cells == [f"{number:.2f}" for number in numbers]
    assert max(map(len, text)) <= 80


def test_a_long_sum_breaks_outside_its_brackets():
    terms = math("2·(10 + 20) + 3·(30 + 40) + 4·(50 + 60)")
    assert drawn(lines(chain(math("d"), terms)), width=40) == [
        "  d = 2·(10 + 20) + 3·(30 + 40)",
        "      + 4·(50 + 60)",
    ]


def test_a_long_chain_breaks_before_an_equals_sign():
    assert drawn(lines(chain(math("d"), total([10, 20, 30, 40]), 100)), width=26) == [
        "  d = 10 + 20 + 30 + 40",
        "    = 100",
    ]


def test_a_column_vector_stands_upright():
    assert drawn(lines(math("S = #", stack([2, -1, 1])))) == [
        "      ⎡ 2⎤",
        "  S = ⎢−1⎥",
        "      ⎣ 1⎦",
    ]


def test_a_system_lines_up_its_signs_and_unknowns():
    matrix, right = rationals([[6, -4], [0, 17], [10, 1]]), rationals([-1, 1, 0])
    assert drawn(equations(matrix, right, [math("x"), math("y")])) == [
        "   6x −  4y = −1",
        "        17y =  1",
        "  10x +   y =  0",
    ]


def test_a_screen_without_unicode_gets_ascii():
    assert drawn(lines(math("√{α_1^2 − 1}")), unicode=False) == ["  sqrt(alpha1^2 - 1)"]


def test_a_users_text_is_neither_markup_nor_a_terminal_command():
    assert drawn(say("#", "[bold]x[/] \x1b[2J")) == ["  [bold]x[/] [2J"]


@pytest.mark.parametrize("character", ["\u202e", "\ud800"])
def test_a_name_cannot_reverse_its_line_or_stop_the_output(character):
    assert drawn(say("#", f"a{character}b")) == ["  a b"]


@pytest.mark.parametrize(("over", "unicode"), [("東京の距離", True), ("α and β", False)])
def test_a_heading_over_columns_has_room_as_the_screen_spells_it(over, unicode):
    table = Table([Column("a", over=over), Column("b", over="next")], [[1, 2]])
    top, _, rule, _ = drawn(table, unicode=unicode)
    assert cell_len(top) == len(rule)


def test_a_power_of_a_power_has_brackets():
    assert drawn(lines(math("{x^3}^2"))) == ["  (x³)²"]


def test_colours_are_written_as_a_console_would_write_them():
    document = tutor.solve("kmeans-a1-c2", plots=True).document
    console = Console(file=io.StringIO(), force_terminal=True, color_system="256", no_color=False)
    Terminal(console).write(document_lines(document, Screen()))
    assert "\x1b[1;38;5;33m" in console.file.getvalue()
    assert in_colour(document_lines(document, Screen())) == console.file.getvalue()


@pytest.mark.parametrize(("kind", "has_256"), [("xterm-256color", True), ("xterm", False)])
def test_a_terminal_gets_only_the_colours_that_it_has(kind, has_256):
    done = run("solve", "kmeans-a1-c2", FORCE_COLOR="1", TERM=kind, COLORTERM="")
    assert "\x1b[" in done.stdout
    assert ("38;5;" in done.stdout) == has_256


@pytest.mark.parametrize(
    ("template", "spelling"),
    [
        ("{1}/{2n}", "1/(2n)"),
        ("3{{1}/{2}}", "3(1/2)"),
        ("{1}/{2}x", "(1/2)x"),
        ("{2}/{‖w‖}", "2/‖w‖"),
    ],
)
def test_a_fraction_on_one_line_has_the_brackets_that_it_needs(template, spelling):
    assert drawn(lines(math(template))) == [f"  {spelling}"]


def test_the_later_parts_of_a_triangle_have_no_blank_rows():
    rows = [[f"R{r}.", *([1000.25] * (r + 1)), *([""] * (11 - r))] for r in range(12)]
    text = "".join(drawn(Table([Column()] * 13, rows)))
    assert (text.count("R0."), text.count("R11."), text.count("1000.25")) == (1, 2, 78)


def test_a_long_product_breaks_before_a_dot():
    assert drawn(lines(math("p = 0.125·0.375·0.625·0.875·0.5")), width=26) == [
        "  p = 0.125·0.375·0.625",
        "      ·0.875·0.5",
    ]
