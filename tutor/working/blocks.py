"""The few kinds of block that all working is made of. Renderers know these and never a method."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from .figures import Picture
from .formula import Formula, Word, formula
from .notation import settled_column
from .numbers import Notation
from .prose import Text

Mark: TypeAlias = Literal["", "pick", "box"]


class Lines(NamedTuple):
    """Displayed formulas, one a row. A row of several parts lines up in columns if they fit.

    In a `system` of equations the parts are terms, which stand close and end together.
    """

    rows: Sequence[Sequence[Formula | Text]]
    system: bool = False


def lines(*rows: Formula | Text) -> Lines:
    return Lines([(row,) for row in rows])


class Cell(NamedTuple):
    """A table's entry with a mark: "pick" is the chosen one (◂), "box" the smallest ([5])."""

    content: Any
    mark: Mark = ""
    tint: int | None = None


class Column(NamedTuple):
    """A heading, with a line `under` it, and one `over` it that neighbouring columns can share.

    A column that `reveals` the step's decision is hidden while a learner is guessing.
    """

    head: Any = ""
    under: Any = ""
    over: str = ""
    tint: int | None = None
    reveals: bool = False


class Table(NamedTuple):
    """Rows of numbers, strs, formulas and `Cell`s; "" is a blank.

    The first `lead` columns name the row, and are repeated when a wide table continues below.
    `left_out` counts rows that are not shown. A `posed` table is what a learner may look at,
    without its marks, to guess the step's decision. A `uniform` one has the same decimals in
    every column, as a matrix should.
    """

    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    caption: Text | None = None
    lead: int = 1
    left_out: int = 0
    posed: bool = False
    uniform: bool = False

    def cells(self) -> list[list[Cell]]:
        return [[c if isinstance(c, Cell) else Cell(c) for c in row] for row in self.rows]

    def settled(self, notation: Notation) -> list[list[Cell]]:
        """The columns, each cell's content a settled formula."""
        columns = list(zip(*self.cells()))
        settled = []
        for alike in [columns] if self.uniform else [[column] for column in columns]:
            contents = [formula(cell.content, "result") for column in alike for cell in column]
            written = iter(settled_column(contents, notation))
            settled += [[c._replace(content=next(written)) for c in column] for column in alike]
        return settled

    def unmarked(self) -> "Table":
        kept = [n for n, column in enumerate(self.columns) if not column.reveals]
        rows = [[row[n].content for n in kept] for row in self.cells()]
        return self._replace(columns=[self.columns[n] for n in kept], rows=rows, caption=None)


def is_text(cell: Cell) -> bool:
    """Whether a settled cell is words, to be aligned left, or else a number."""
    content = cell.content
    return isinstance(content, Word) and not content.text.lstrip("+−-").isdecimal()


class Room(NamedTuple):
    """Space for an answer, as so many lines of handwriting."""

    lines: int


class Blanks(NamedTuple):
    """What a candidate fills in, such as a name: each label with a line to write on."""

    labels: Sequence[str]

    def in_text(self) -> list[Text]:
        """For a format that cannot rule a line."""
        return [Text((f"{label}: {'_' * 30}",)) for label in self.labels]


Block: TypeAlias = Text | Lines | Table | Picture | Room | Blanks


def posed_tables(blocks: Sequence[Block]) -> list[Table]:
    """What a learner may look at to make a step's decision."""
    return [block.unmarked() for block in blocks if isinstance(block, Table) and block.posed]
