"""Choosing the smallest or largest of a quantity: the entry, the reason, the ties and the slip."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np

from .arrays import Bools, Floats, Ints
from .blocks import Cell, Column
from .entries import Axis, Clusters, Entry, Label, Labels
from .expressions import Known
from .formula import Word, joined, math, result
from .mistakes import Mistake, Statement
from .prose import Text, listed, say
from .sheet import Sheet
from .tables import Field
from .ties import earliest, row_minima, tie, unrounded


class Wording(NamedTuple):
    """How a choice is spoken of. These are `say` templates, with the holes named here.

    why     The row, the option chosen, and the comparison, as in min(2, 3) = 2.
    tied    The row, the value that is shared, and the options that share it.
    taken   The option chosen, and the rule that chose it: `first`, or else `preferred`.
    wrong   The name and the sentence of the mistake of choosing the other extreme.
    """

    why: str
    tied: str
    taken: str = "# is taken, #"
    first: str = "the earlier one"
    wrong: tuple[str, str] = ("the wrong extreme", "That chooses from the wrong end.")
    preferred: str = ""


class Choice(NamedTuple):
    """The option `chosen` in each row of the `scores`, and all that are `tied` with it."""

    scores: Known
    chosen: Ints
    tied: Bools
    option: Callable[[int], Word]
    row: Callable[[int], Any]
    wording: Wording
    why: Callable[..., Text]

    def ties(self) -> Iterator[Text]:
        """For `Sheet.announce`, once the table has been shown."""
        table, words = self.scores.array.reshape(self.tied.shape), self.wording
        for row in np.flatnonzero(self.tied.sum(axis=1) > 1).tolist():
            options, chosen = np.flatnonzero(self.tied[row]).tolist(), int(self.chosen[row])
            names = listed([self.option(n) for n in options])
            which = say("both #" if len(options) == 2 else "each of #", names)
            what = say(words.tied, self.row(row), unrounded(table[row, chosen]), which)
            others = [self.option(n) for n in options if n != chosen]
            rule = words.first if chosen == options[0] else words.preferred
            yield tie(what, say(words.taken, self.option(chosen), rule), others)

    def score_fields(self, columns: list[Column] | None = None, **column: Any) -> list[Field]:
        """A column for each option, with the decimals that show why the marked one was chosen."""
        options = range(self.tied.shape[1])
        heads = columns or [Column(self.option(n), **column) for n in options]
        return [Field(head, partial(self.cell, option=n)) for n, head in zip(options, heads)]

    def cell(self, row: int, option: int) -> Cell:
        scores, chosen = self.scores.array.reshape(self.tied.shape)[row], int(self.chosen[row])
        if option != chosen and np.isnan(scores[option]):
            return Cell("")
        cell = score_cell(scores, option, chosen, scores)
        return cell._replace(tint=self.option(option).tint) if option == chosen else cell

    def field(self, head: Any) -> Field:
        return Field(Column(head, reveals=True), lambda row: self.option(int(self.chosen[row])))


def score_cell(scores: Floats, n: int, best: int, shown: Floats) -> Cell:
    """The best is marked, and told apart from all the scores `shown`. Any other, from the best."""
    if n == best:
        return Cell(result(scores[n], shown), "pick")
    return Cell(result(scores[n], [scores[best]]))


def choose(
    sheet: Sheet,
    scores: Known,
    wording: Wording,
    *,
    largest: bool = False,
    row: Callable[[int], Any] | None = None,
    option: Callable[[int], Word] | None = None,
    scale: float = 0.0,
    where: Bools | None = None,
    prefer: Ints | None = None,
    labels: Axis | None = None,
    **entry: Any,
) -> Choice:
    """Along the last dimension of the scores, for each row of the first if there are two.

    The entry is a `Label`, or `Labels`; or `Clusters`, if the options are unordered. `row` and
    `option` say how each is shown, and `scale` is as in `ties`.

    where     The options that each row may take, if not all.
    prefer    For each row, the option that wins a tie that it is in.
    labels    What the answer calls the options. The entry is then `Labels`.
    """
    *rows, among = scores.dims
    row, option = row or _row_name(scores), option or (lambda n: Word(among.axis.label(n)))
    best = -scores if largest else scores
    known = [Mistake(*wording.wrong, -best)]
    stated = Statement(f"choice {entry.get('key')}", best, scores.dims, known, False)
    values = sheet.evaluate(stated).reshape(-1, len(among))
    tied = row_minima(values if where is None else np.where(where, values, np.nan), scale)
    usual, table = earliest(tied), scores.array.reshape(tied.shape)
    if prefer is not None:
        usual = np.where(tied[np.arange(len(tied)), prefer], prefer, usual)

    def why(at: int = 0) -> Text:
        values = table[at][~np.isnan(table[at])]
        figures = joined(", ", [result(value, values) for value in values])
        extreme = math(
            "max(#) = #" if largest else "min(#) = #", figures, result(table[at, usual[at]], values)
        )
        return say(wording.why, row(at), option(int(usual[at])), extreme)

    entry.setdefault("why", why)
    made: Entry[Any]
    if not rows:
        options = np.flatnonzero(tied[0]).tolist()
        made = Label(
            value=options[0],
            among=among.axis,
            options=options.copy if options[1:] else None,
            **entry,
        )
    elif among.axis.unordered and labels is None:
        made = Clusters(value=usual, rows=rows[0].axis, k=len(among), tied=tied, **entry)
    else:
        labels = labels or among.axis
        made = Labels(value=usual, rows=rows[0].axis, among=labels, tied=tied, **entry)
    chosen = sheet.record(cast("Entry[Any]", made))
    return Choice(scores, np.atleast_1d(chosen), tied, option, row, wording, entry["why"])


def _row_name(scores: Known) -> Callable[[int], Any]:
    return scores.dims[0].axis.label if len(scores.dims) > 1 else lambda _: ""
