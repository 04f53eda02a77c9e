"""`--step` in a real pseudo-terminal."""

import termios
import time

import pytest

from tests.support import Session

RIGHT, LEFT = "\x1b[C", "\x1b[D"
TALL = (80, 70)
SOLVE = ("solve", "kmeans-a1-c2", "--step")
LESSON = ("explain", "kmeans", "--step", "--no-plot")


class Learner(Session):
    def at_footer(self):
        self.wait(" quit")
        # A key that is sent before the terminal is raw is thrown away.
        while self.child.getecho():
            time.sleep(0.002)
        return self

    def key(self, key):
        self.at_footer().press(key)

    def position(self):
        """Waits for the footer, and reads it."""
        self.at_footer()
        return [line for line in self.text.splitlines() if line.startswith("── ")][-1].strip("─ ")

    def after(self, key):
        self.press(key)
        return self.position()

    @property
    def visible(self):
        return "\n".join(self.screen.display)


def at_first_prediction():
    learner = Learner(*LESSON, size=TALL)
    learner.key(" " * 5)
    learner.wait("Your guess: ")
    return learner


def test_each_key_goes_on_or_back():
    learner = Learner(*SOLVE, size=TALL)
    assert learner.position() == "step 1 of 12"
    assert learner.after("\r") == "step 2 of 12"
    assert learner.after(" ") == "iteration 1, step 3 of 12"
    assert "▸ 2. Assign each point" in learner.visible
    assert learner.after(RIGHT) == "iteration 1, step 4 of 12"
    assert "▸ 3. Move each centroid" in learner.visible
    assert "▸ 2." not in learner.text
    assert learner.after(LEFT) == "iteration 1, step 3 of 12"
    assert learner.after("b") == "step 2 of 12"
    assert learner.after("bbb") == "step 1 of 12"
    # An arrow that means nothing ends in A, and pasted words hold keys.
    for nothing in ("\x1b[A", "a quote"):
        learner.press(nothing)
        time.sleep(0.1)
    assert learner.after(RIGHT * 4) == "iteration 2, step 5 of 12"
    learner.press("q")
    assert learner.finish() == 0
    assert "Iteration 3" not in learner.text


def test_on_a_small_screen_nothing_scrolls_by_unread_and_all_of_it_stays():
    stepped, at_once = Learner(*SOLVE), Learner(*SOLVE)
    at_once.key("a")
    seen = set()
    while True:
        stepped.at_footer()
        seen |= {line.rstrip() for line in stepped.screen.display}
        is_last = " finish" in stepped.visible
        stepped.press(" ")
        if is_last:
            break
    assert stepped.finish() == at_once.finish() == 0
    assert stepped.text == at_once.text
    assert set(stepped.text.splitlines()) <= seen
    assert "SSE = 14.33, converging" in stepped.text
    assert " quit" not in stepped.text


def test_why_gives_the_arithmetic_of_an_entry():
    learner = Learner(*SOLVE, size=TALL)
    learner.key("  w")
    learner.answer("Why: ", "b3 m1")
    assert learner.position() == "iteration 1, step 3 of 12"
    assert "d(B3, M1) = √((6 − 2)² + (4 − 10)²) = √(16 + 36) = √52 = 7.21" in learner.text
    learner.press("q")
    assert learner.finish() == 0


def test_a_prediction_is_asked_before_it_is_shown_and_then_judged():
    learner = at_first_prediction()
    assert "A2 (2, 5)" in learner.text
    assert "◂" not in learner.text
    learner.press("A1; Z9\r")
    learner.answer("Your guess: ", "A2 C1; A1; A3 B1 B2 B3 C2")
    learner.key("  ")
    assert "Z9" in learner.text.split("Your guess: ")[1].split("\n", 1)[1]
    assert "✓ Right: A2 C1" in learner.text
    learner.answer("Your guess: ", "B1")
    learner.answer("Your guess: ", "")
    learner.key("  ")
    assert "✗ Not right: B1" in learner.text
    learner.answer("Your guess: ", "")
    # One that has been seen is not asked again.
    learner.key("bb")
    assert learner.position() == "iteration 2, step 8 of 20"
    assert learner.text.count("Your turn") == 3
    learner.press("a")
    assert learner.finish() == 0
    assert learner.text.count("Your turn") == 3
    assert "What to try next" in learner.text


def test_quit_leaves_the_footer_and_a_guess():
    paging, guessing = Learner(*SOLVE), at_first_prediction()
    paging.key("quit\r")
    guessing.press("quit\r")
    assert (paging.finish(), guessing.finish()) == (0, 0)


def test_keys_can_be_typed_in_place_of_a_guess():
    learner = at_first_prediction()
    learner.press("b\r")
    assert learner.position() == "step 5 of 20"
    learner.press(" ")
    learner.answer("Your guess: ", "q")
    assert learner.finish() == 0
    assert "◂" not in learner.text


@pytest.mark.parametrize("key", ["\x03", "\x04"])
@pytest.mark.parametrize("at_prompt", [False, True])
def test_ctrl_c_and_ctrl_d_leave_the_terminal_as_it_was(key, at_prompt):
    learner = at_first_prediction() if at_prompt else Learner(*SOLVE).at_footer()
    time.sleep(0.1)
    learner.press(key)
    learner.child.read()
    modes = termios.tcgetattr(learner.child.child_fd)[3]
    assert all(modes & mode for mode in (termios.ECHO, termios.ICANON, termios.ISIG))
    assert learner.finish() == (130 if key == "\x03" else 0)
    assert "Traceback" not in learner.text
    assert " quit" not in learner.text
    assert (learner.screen.cursor.x, learner.screen.cursor.hidden) == (0, False)


def test_a_narrow_ascii_terminal_keeps_the_keys_and_the_marked_line():
    learner = Learner(*SOLVE, size=(40, 70), PYTHONIOENCODING="ascii")
    learner.key(" ")
    assert "> 1. Choose k" in learner.at_footer().visible
    learner.press("q")
    assert learner.finish() == 0
    assert learner.text.isascii()
    assert "step 1" not in learner.text
