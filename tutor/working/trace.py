"""The record of a run: a tree of steps made of blocks, and the answer."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from .blocks import Block
from .entries import Entry
from .numbers import Notation
from .prose import Text


class Step(NamedTuple):
    """Blocks, then the steps inside this one.

    `outcome` completes the title once the step is done: "Merge 2 · {b} and {d} at 5". `line` is
    the line of the method's algorithm that the step carries out, from 1.
    """

    title: Text
    blocks: list[Block]
    steps: list["Step"]
    entries: list[Entry[Any]]
    key: str = ""
    line: int = 0
    outcome: Text | None = None

    @property
    def heading(self) -> Text:
        if self.outcome is None:
            return self.title
        return Text((*self.title.parts, " · ", *self.outcome.parts))

    def holding(self, steps: Iterable["Step"]) -> "Step":
        """With these steps inside it. Each gets a key, since only then does it keep its heading."""
        return self._replace(steps=[step._replace(key=step.key or "part") for step in steps])

    @property
    def is_blank(self) -> bool:
        return not any(inner.blocks for inner in self.walk())

    def walk(self) -> Iterator["Step"]:
        yield self
        for step in self.steps:
            yield from step.walk()


def section(title: str, *blocks: Block) -> Step:
    """A step that no solver made: part of a lesson, a paper or a report."""
    return Step(Text((title,)), list(blocks), [], [])


class Document(NamedTuple):
    """All that a renderer is given: worked solutions, lessons, papers and reports alike.

    `opening` stands under the title, `closing` in a box headed `verdict`, and `notes` after it.
    Among the notes, those on the `reading` of the data are never left out. A `compact` one is
    printed small, in two columns, and `slides` have a step on each page.
    """

    title: str
    opening: Sequence[Block] = ()
    steps: Sequence[Step] = ()
    closing: Sequence[Text] = ()
    notes: Sequence[Block] = ()
    notation: Notation = Notation()
    verdict: str = "Answer"
    reading: Sequence[Text] = ()
    compact: bool = False
    slides: bool = False

    def brief(self) -> "Document":
        """The answer alone, with the first ties that it depends on and how the data was read."""
        blocks = (block for step in self.steps for inner in step.walk() for block in inner.blocks)
        ties = [block for block in blocks if isinstance(block, Text) and block.role == "tie"]
        return self._replace(title="", opening=(), steps=(), notes=[*ties[:3], *self.reading])
