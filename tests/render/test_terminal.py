from tests.support import shown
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
