"""A problem from its text, and the values in its working."""

from pathlib import Path

from tests.support import load
from tutor.marking.engine.runs import Runs
from tutor.methods.exercise import read
from tutor.problem.source import source_from_text


def typed(text):
    return read(source_from_text(text, "p.yaml", Path()))


def recorded(problem):
    """Each entry's value, by its path in an answer file."""
    records = Runs(load(problem)).usual.records
    return {"/".join(filed.place): filed.entry.value for filed in records}
