"""A document's pictures: drawn by matplotlib where that can be done, and else in characters."""

from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from tutor.render.layout.graph import printed_layout
from tutor.render.layout.plot import caption
from tutor.working.figures import Dendrogram, Graph, Picture, Plot
from tutor.working.numbers import Notation

# A graph wider than this would have letters too small to read.
MOST_LETTERS = 130
NO_MATPLOTLIB = (
    "The figures are drawn in characters. For real plots, install tutor's `export` extra, "
    "or run `pip install matplotlib` in its environment."
)
NO_FOLDER = "The figures are drawn in characters. For real plots, save it as a file (`-o`)."


class Pictures:
    """They go `inside` the page, or else as files into `folder`, which stands beside it."""

    def __init__(self, notation: Notation, inside: bool, folder: Path | None) -> None:
        self.notation = notation
        self.inside = inside
        self.folder = folder
        self.files: dict[Path, bytes] = {}
        self.notes: list[str] = []
        self._count = 0

    def draws(self, block: Picture) -> bool:
        """Whether a real plot can be had. If none can, `notes` says how to get them."""
        if isinstance(block, Graph) and printed_layout(block).width > MOST_LETTERS:
            return False
        if not find_spec("matplotlib"):
            self.notes = [NO_MATPLOTLIB]
        elif not (self.inside or self.folder):
            self.notes = [NO_FOLDER]
        return not self.notes

    def svg(self, block: Picture) -> str:
        return self._drawn(block, "svg").decode()

    def filed(self, block: Picture, kind: Literal["svg", "pdf"]) -> str:
        """The file's path from the page."""
        assert self.folder
        content, name = self._drawn(block, kind), f"figure-{self._count}.{kind}"
        self.files[self.folder / name] = content
        return f"{self.folder.name}/{name}"

    def _drawn(self, block: Picture, kind: Literal["svg", "pdf"]) -> bytes:
        from tutor.render.figures import drawn

        self._count += 1
        return drawn(block, self.notation, kind, str(self._count))


def caption_of(block: Picture) -> str:
    if isinstance(block, Dendrogram):
        return block.caption or "The dendrogram"
    return caption(block) if isinstance(block, Plot) else block.caption


def in_characters(block: Picture, notation: Notation) -> list[str]:
    """The terminal's drawing, in ASCII: every fixed-width font has that."""
    from tutor.render.terminal.output import as_text
    from tutor.render.terminal.page import block_lines
    from tutor.render.terminal.screen import Screen

    screen = Screen(76, unicode=False, notation=notation, height=28)
    return as_text(block_lines(block, screen)).splitlines()
