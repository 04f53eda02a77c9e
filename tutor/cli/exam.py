"""`tutor exam`"""

import json
from typing import Annotated

import typer

from tutor.problem.refusal import Refusal

from .paper_options import LevelOption, Minutes, PaperFile, Seed, Topics


def command(
    file: PaperFile = None,
    topics: Topics = None,
    minutes: Minutes = None,
    level: LevelOption = None,
    seed: Seed = None,
    new: Annotated[bool, typer.Option("--new", help="Give up an unfinished exam.")] = False,
    review: Annotated[bool, typer.Option("--review", help="See the last results again.")] = False,
) -> None:
    """Sit a timed mock exam. An interrupted one resumes.

    \b
    Examples:
      tutor exam
      tutor exam --minutes 30 --topics knn,kmeans
      tutor exam paper.yaml
    """
    from tutor.papers.paper import plan
    from tutor.render.terminal.output import Terminal
    from tutor.study.history.store import Store
    from tutor.study.revising.exam import Sitting
    from tutor.working.prose import say

    from .saving import open_store

    terminal = Terminal()
    chosen = [file and str(file.absolute()), topics, seed, minutes, level]
    choices = json.dumps(chosen) if any(choice is not None for choice in chosen) else ""
    if review:
        if choices or new:
            raise Refusal("`--review` goes with no other option.", "It shows your last exam.")
        store = Store.to_read()
        if not (marked := store.marked_exams()):
            raise Refusal("you have not handed in an exam yet.", "`tutor exam` sets one.")
        return Sitting.resume(store, terminal, marked[-1]).review()
    store = open_store()
    unfinished = [exam for exam in store.exams() if not exam.finished]
    # The same command again resumes, and so does the bare one.
    if not new and (same := [exam for exam in unfinished if choices in ("", exam.choices)]):
        words = "Resuming your unfinished exam (#). `--new` sets another instead."
        terminal.say(say(words, same[-1].title, role="note"))
        return Sitting.resume(store, terminal, same[-1]).sit()
    try:
        sitting = Sitting.begin(store, terminal, plan(file, topics, seed, minutes, level), choices)
    except EOFError:
        return None
    for exam in unfinished if new else ():
        store.give_up(exam)
    return sitting.sit()
