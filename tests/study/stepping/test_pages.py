import pytest

from tutor import api
from tutor.problem import library
from tutor.render.spelling import plain
from tutor.render.terminal.output import as_text
from tutor.render.terminal.plot import plot_lines
from tutor.render.terminal.screen import Screen
from tutor.study.stepping.footer import Footer
from tutor.study.stepping.screenfuls import passages, screenfuls
from tutor.working.blocks import lines
from tutor.working.figures import Plot
from tutor.working.formula import math
from tutor.working.pages import pages
from tutor.working.prose import say


def cut(blocks, height):
    screen = Screen(height=height)
    heading = [[("Heading", "")], []]
    return [as_text(part).split() for part in screenfuls(heading, passages(blocks, screen), height)]


def test_an_inner_step_is_a_page_under_the_outer_ones_name():
    found = pages(api.solve("kmeans-a1-c2").document)
    assert [(plain(page.heading), page.place, page.line) for page in found[1:4]] == [
        ("The first centroids", "", 1),
        ("Iteration 1 · Assign each point to its nearest centroid", "iteration 1", 2),
        ("Iteration 1 · Move each centroid to its mean", "iteration 1", 3),
    ]


def test_nothing_is_to_be_predicted_from_rows_that_are_not_shown():
    def asks(count):
        problem = {"method": "kmeans", "k": 2, "data": list(range(count))}
        return any(page.questions for page in pages(api.solve(problem).document))

    assert asks(10)
    assert not asks(100)


def test_a_formula_stays_with_its_sentence_and_its_symbols():
    blocks = [say("one"), say("two"), say("three"), lines(math("f")), lines(math("g"))]
    assert cut(blocks, 10) == [["Heading", "one", "two"], ["three", "f", "g"]]


def test_a_block_taller_than_the_screen_is_cut_and_none_of_it_lost():
    numbers = [str(n) for n in range(12)]
    parts = cut([lines(*map(math, numbers))], 7)
    assert parts == [["Heading", *numbers[:4]], numbers[4:10], numbers[10:]]


def test_the_whole_algorithm_is_shown_only_if_there_is_room():
    def shown(room):
        footer = Footer("step 2 of 3", ["Start.", "Go on.", "Stop."], 2)
        return as_text(footer.lines(Screen(), room)[1:-1])

    assert shown(5) == "  1. Start.\n▸ 2. Go on.\n  3. Stop.\n"
    assert shown(4) == "▸ 2. Go on.\n"


@pytest.mark.parametrize("problem", library.names())
def test_every_plot_fits_above_the_footer_of_a_small_terminal(problem):
    screen = Screen(78, height=21)
    for page in pages(api.solve(problem, plots=True).document):
        for plot in (block for block in page.blocks if isinstance(block, Plot)):
            drawn = as_text(plot_lines(plot, screen)).splitlines()
            assert len(drawn) < screen.height
            assert max(map(len, drawn)) <= screen.width
