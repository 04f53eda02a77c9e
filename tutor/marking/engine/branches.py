"""Finding the branch of the ties that a student's answers belong to, where they did not say."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Any

import numpy as np

from tutor.working.entries import Clusters, Entry, Labels
from tutor.working.ties import assignments

from .following import Following
from .runs import Runs, Script

MOST_BRANCHES = 300


def other_options(entry: Entry[Any]) -> Iterable[Any]:
    if entry.options is not None:
        return islice(entry.options(), 1, None)
    if isinstance(entry, Clusters | Labels) and entry.tied is not None:
        if entry.tied.sum() <= len(entry.tied) and entry.tied.any(axis=1).all():
            return ()
        kept = np.where(entry.value < 0, -1, 0)
        options = (np.where(kept, -1, option) for option in assignments(entry.tied))
        return (option for option in options if (option != entry.value).any())
    return ()


def best_branch(usual: Following, runs: Runs) -> tuple[Following, bool]:
    """The true run that most of the answers agree with, and whether the search was cut short."""
    settled = {seen.filed.place for seen in usual.seen.values() if seen.held.agrees}
    wanted = sum(len(reading.claims) for reading in usual.submission.readings.values())
    best, tried = (usual.agreements, Script(usual.ties)), count(1)
    waiting = [(-usual.agreements, 0, 0, best[1])]
    explored: set[object] = set()
    cut_short = False
    while waiting and not cut_short and not (best[0] >= wanted and best[1].ties != usual.ties):
        _, _, start, script = heapq.heappop(waiting)
        for position, branch in _forks(runs, script, start, settled, explored):
            if (number := next(tried)) > MOST_BRANCHES or runs.is_large:
                cut_short = True
                break
            agreements = Following(usual.submission).watch(runs.scripted(branch)).agreements
            best = max(best, (agreements, branch), key=lambda pair: pair[0])
            heapq.heappush(waiting, (-agreements, number, position + 1, branch))
    if best[0] == usual.agreements:
        return usual, cut_short
    return Following(usual.submission, ties=best[1].ties).run(runs), cut_short


def _forks(
    runs: Runs, script: Script, start: int, settled: set[Any], explored: set[object]
) -> Iterator[tuple[int, Script]]:
    for position, filed in enumerate(runs.scripted(script).records[start:], start):
        if filed.entry.state is not None:
            if (filed.place, filed.entry.state) in explored:
                return
            explored.add((filed.place, filed.entry.state))
        if filed.place not in settled:
            for option in other_options(filed.entry):
                yield position, Script({**script.ties, filed.place: option})
