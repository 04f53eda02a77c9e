"""Reading the problem. Where it can be read in two ways, whoever is at the terminal is asked."""

import sys
from collections.abc import Sequence

from tutor import api
from tutor.api.solving import Question
from tutor.problem.ambiguity import Ambiguity, Reading
from tutor.problem.refusal import Fault
from tutor.problem.source import open_source

from .complaint import complain
from .waiting import progress_bar


def load(problem: str, settings: Sequence[str] | None) -> Question:
    source = open_source(problem, settings or ())
    while True:
        try:
            with progress_bar():
                return api.load(source)
        except Ambiguity as ambiguity:
            if not (ambiguity.readings and sys.stdin.isatty() and sys.stderr.isatty()):
                raise
            try:
                reading = ask_reading(ambiguity)
            except EOFError:
                reading = None
            if reading is None:
                raise
            how = reading.options if source.is_table else f"write {reading.lines} in the problem"
            complain(Fault(f"Next time, {how}."), end="\n\n")
            source = source.taking(reading)


def ask_reading(ambiguity: Ambiguity) -> Reading | None:
    """None if the answer is no. EOFError if whoever is asked leaves."""
    readings = {str(n): reading for n, reading in enumerate(ambiguity.readings, 1)}
    complain(ambiguity.faults[0]._replace(fix=""), end="\n\n")
    for number, reading in readings.items():
        print(f"  {number}  {reading.meaning[0].upper()}{reading.meaning[1:]}", file=sys.stderr)
    question = f"Which is right? ({', '.join(readings)} or quit)"
    if len(readings) == 1:
        question = "Is that right? (y/n)"
        readings |= dict.fromkeys(("y", "yes"), readings["1"])
    while True:
        # Standard output may be going to a file.
        print(f"\n{question} > ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if (choice := line.strip().lower()) in readings:
            return readings[choice]
        if not line or choice in ("q", "quit", "exit", "n", "no"):
            print(file=sys.stderr)
            if choice.startswith("n"):
                return None
            raise EOFError
        print("  Type one of the choices in brackets.", file=sys.stderr)
