"""A written answer: the student gives it, then sees the model points and ticks those they had."""

import re
from collections.abc import Callable

from tutor.marking.answers.file import NOWHERE, Answers
from tutor.problem.nodes import Scalar
from tutor.questions.marking import MADE, WORDS, Written
from tutor.questions.solution import model_points
from tutor.questions.typed_maths import with_maths
from tutor.render.terminal.output import Terminal
from tutor.working.blocks import Lines
from tutor.working.prose import phrase, say

from .prompt import ask, choose
from .working import Manner


def ask_for_words(
    written: Written, answers: Answers, manner: Manner, save: Callable[[Answers], None]
) -> None:
    """Each line is saved as it is typed."""
    lines = written.words.splitlines()
    print("  Type your answer, and then an empty line. If it is on paper, type: done")
    for line in lines:
        print(f"  > {line}")
    while line := ask("  > "):
        if manner.on_line:
            manner.on_line()
        if line.lower() in manner.commands:
            raise manner.commands[line.lower()]
        lines.append("(on paper)" if line.lower() == "done" else line)
        answers.put((WORDS,), Scalar("\n".join(lines), NOWHERE))
        save(answers)
        if line.lower() == "done":
            break
    print()


def ask_for_points(written: Written, asked: str, answers: Answers, terminal: Terminal) -> None:
    points = [text._replace(role="plain") for text in model_points(written.part)]
    numbers = [str(n) for n in range(1, len(points) + 1)]
    terminal.say(say("##", written.part.label, with_maths(asked), role="heading"))
    terminal.say(say("A full answer makes these points:"))
    terminal.say(Lines([(phrase(f"{n}."), text) for n, text in zip(numbers, points)]))
    while True:
        typed = choose("  Which did you make? Their numbers, all or none > ")
        made = {"all": numbers, "none": ["none"]}.get(typed) or re.split(r"(?:[ ,;]|and)+", typed)
        if typed == "none" or set(made) <= set(numbers):
            answers.put((MADE,), Scalar(" ".join(made), NOWHERE))
            print()
            return
