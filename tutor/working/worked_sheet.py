"""The sheet that keeps the working, for anything that shows it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count, islice
from typing import Any, Concatenate, ParamSpec

from .blocks import Block, Lines
from .figures import Plot
from .prose import Text, counted, phrase, say
from .sheet import Filed, Sheet
from .trace import Step
from .view import View

P = ParamSpec("P")
FIRST_STEPS = 2
MOST_TIES = 20
# An entry with more cells than this is not kept once its step is laid out.
MOST_KEPT_CELLS = 5_000


class WorkedSheet(Sheet):
    def __init__(
        self,
        view: View,
        carry: int | None = None,
        watch: Callable[[float, float], None] | None = None,
    ) -> None:
        super().__init__(carry)
        self.view = view
        self.ties: list[Text] = []
        self.more_ties = False
        self.closing: list[Text] = []
        self._watch = watch
        self._idle = False
        self._open = [Step(phrase(""), [], [], [])]
        self._skipped: list[str] = []
        self._skipped_ties: list[Text] = []

    @property
    def steps(self) -> list[Step]:
        """Those of the algorithm are numbered, unless some have numbers of their own."""
        self._note_skipped()
        steps, numbers = _needed(self._open[0].steps), count(1)
        if any(step.key[-1:].isdecimal() for step in steps):
            return steps
        # Line 0 is the data, which comes before the algorithm.
        return [
            s._replace(title=say("Step # · #", str(next(numbers)), s.title)) if s.line else s
            for s in steps
        ]

    @contextmanager
    def step(
        self,
        title: str | Text = "",
        key: str = "",
        *,
        line: int = 0,
        skip: bool = False,
        open_ended: int = 0,
    ) -> Iterator[None]:
        shown = not (skip or self.skipping)
        if shown:
            self._note_skipped()
            self._open.append(Step(phrase(title), [], [], [], key, line))
        elif not self.skipping:
            self._skipped.append(key or "step")
        with super().step(title, key, skip=skip, open_ended=open_ended):
            yield
        if shown:
            self._note_skipped()
            done = self._open.pop()
            self._open[-1].steps.append(done)

    def _note_skipped(self) -> None:
        if self._skipped:
            first, last, many = self._skipped[0], self._skipped[-1], len(self._skipped)
            span = first if first == last else f"{first} to {last}"
            words = say(
                "#: #.<< `--rows N` shows more.>>", counted(many, "step"), span, role="note"
            )
            blocks: list[Block] = [words, *self._skipped_ties[:1]]
            self._open[-1].steps.append(Step(phrase("Left out"), blocks, [], []))
            self._skipped, self._skipped_ties = [], []

    def hand_back(self, filed: Filed) -> Any:
        entry = filed.entry
        self._idle = entry.idle
        if self.weights and filed.place in self.weights.echoes:
            return entry.value
        if not entry.moot and (self.weights or getattr(entry.value, "size", 1) <= MOST_KEPT_CELLS):
            self._open[-1].entries.append(entry)
        return entry.value

    def show(
        self, layout: Callable[Concatenate[View, P], Iterable[Block]], *a: P.args, **k: P.kwargs
    ) -> None:
        if self.view.working and not self.skipping:
            self._add(block for block in layout(self.view, *a, **k) if self._wants(block))

    def _wants(self, block: Block) -> bool:
        if isinstance(block, Plot):
            return block.essential if self.view.plots is None else self.view.plots
        return not isinstance(block, Lines) or bool(block.rows)

    def _add(self, blocks: Iterable[Block]) -> None:
        step = self._open[-1]
        # What is shown after an inner step goes on from the end of that step.
        while step.steps:
            step = step.steps[-1]
        step.blocks.extend(blocks)

    def conclude(
        self, layout: Callable[Concatenate[View, P], Iterable[Text]], *a: P.args, **k: P.kwargs
    ) -> None:
        self.closing += layout(self.view, *a, **k)

    def outcome(self, layout: Callable[P, Text], *a: P.args, **k: P.kwargs) -> None:
        if not self.skipping:
            self._open[-1] = self._open[-1]._replace(outcome=layout(*a, **k))

    def announce(self, ties: Iterable[Text]) -> None:
        if self._idle and not self.skipping:
            return
        if self.skipping:
            has_enough = len(self._skipped_ties) >= MOST_TIES
            found = [] if has_enough and self.more_ties else list(islice(ties, 2))
            kept = [] if has_enough else found[:1]
            self._skipped_ties += kept
            self.ties += kept
            self.more_ties = self.more_ties or len(found) > len(kept)
            return
        found = list(islice(ties, self.view.first_rows + 1))
        shown = found[: self.view.first_rows]
        self.ties += shown
        self._add(shown)
        if len(found) > len(shown):
            self.more_ties = True
            self._add([say("There are more ties here, broken the same way.", role="note")])

    def skips(self, number: int, size: int) -> bool:
        if self.view.fits(size):
            return number > self.view.rows
        return number > max(FIRST_STEPS, self.view.first_rows // 3)

    def progress(self, done: float, total: float) -> None:
        if self._watch:
            self._watch(done, total)


def _needed(steps: list[Step]) -> list[Step]:
    """Without those whose entries are all idle, or those that only follow on from them."""
    kept, idle = [], False
    for step in steps:
        entries = [entry.idle for inner in step.walk() for entry in inner.entries]
        idle = all(entries) if entries else idle
        kept += [] if idle else [step._replace(steps=_needed(step.steps))]
    return kept
