"""A written answer: the student gives it, then sees the model points and ticks those they had."""

import re
from collections.abc import Callable

from tutor.marking.answers.file import Answers
from tutor.problem.nodes import Scalar
from tutor.questions.marking import MADE, WORDS, Written
from tutor.questions.solution import examples
from tutor.questions.typed_maths import with_maths
from tutor.render.terminal.output import Terminal
from tutor.render.terminal.page import heading_lines
from tutor.working.blocks import Lines
from tutor.working.prose import phrase, say

from .prompt import Quit, ask, choose
from .working import Manner

_WHICH = "  Which did you make? Their numbers, all or none > "


def ask_for_words(
    written: Written, answers: Answers, manner: Manner, save: Callable[[Answers], None]
) -> None:
    """Each line is saved as it is typed."""
    lines = written.words.splitlines()
    print("  Type your answer, and then an empty line. If it is on paper, type: done")
    for line in lines:
        print(f"  > {line}")
    while line := ask("  > "):
        manner.on_line()
        if line.lower() in manner.commands:
            raise manner.commands[line.lower()]
        lines.append("(on paper)" if line.lower() == "done" else line)
        answers.put((WORDS,), Scalar("\n".join(lines)))
        save(answers)
        if line.lower() == "done":
            break
    print()


def ask_to_recall(answers: Answers, save: Callable[[Answers], None]) -> None:
    """Nothing need be typed."""
    print("  Enter on an empty line shows the model answer.")
    lines: list[str] = []
    while line := ask("  > "):
        if line.lower() == "q" and not lines:
            raise Quit
        lines.append(line)
        answers.put((WORDS,), Scalar("\n".join(lines)))
        save(answers)


def ask_for_points(written: Written, asked: str, answers: Answers, terminal: Terminal) -> None:
    """An example comes first, so that the points are in view at the prompt."""
    part = written.part
    for example in examples(part):
        terminal.write(heading_lines(phrase("Model example"), terminal.screen()))
        terminal.show(example)
    terminal.write(heading_lines(phrase("Model answer"), terminal.screen()))
    terminal.say(say("##", part.label, with_maths(asked), role="heading"))
    numbers = [str(n) for n in range(1, len(part.points) + 1)]
    points = [say("# [#]", with_maths(point.text), f"{point.marks:g}") for point in part.points]
    terminal.say(Lines([(phrase(f"{n}."), text) for n, text in zip(numbers, points)]))
    while (made := _ticked(choose(_WHICH), numbers)) is None:
        print(f"  Type numbers from 1 to {len(numbers)}, as in 1 3 or 1-3; or all, or none.")
    answers.put((MADE,), Scalar(" ".join(made) or "none"))
    print()


def _ticked(typed: str, numbers: list[str]) -> list[str] | None:
    """Nothing, if it cannot be read."""
    if typed in ("all", "none", "0"):
        return numbers if typed == "all" else []
    made: list[str] = []
    for word in re.split(r"(?:[ ,;]|and)+", re.sub(r" *- *", "-", typed.strip(" ,."))):
        first, last = word.split("-", 1) if "-" in word else (word, word)
        if not {first, last} <= set(numbers) or int(first) > int(last):
            return None
        made += numbers[int(first) - 1 : int(last)]
    return made
