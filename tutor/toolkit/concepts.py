"""What Find-S and candidate elimination share: the rows as words, and generalising a hypothesis."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.cells import label_key
from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import DATA, QUERY, TABLE_KEYS, Key, labels, raw
from tutor.problem.nodes import Mapping
from tutor.problem.notation import items
from tutor.problem.refusal import Place, Refusal, did_you_mean, listed, quoted
from tutor.problem.scalars import canonical
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, lines
from tutor.working.entries import Hypotheses
from tutor.working.formula import Formula, chain, math
from tutor.working.hypotheses import ANY, NONE, Hypothesis, angled, as_set
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .evaluation.holdout import HOLDOUT_KEYS, Holdout, other_class, read_holdout, read_positive
from .keys import read_space
from .space import Space, class_name

VALUES = Key(
    "values",
    raw(),
    "The values that each attribute can take, by its name. Default: those in the rows.",
    aliases=("domains",),
    says="The possible values are #.",
)
CONCEPT_KEYS = (*TABLE_KEYS, VALUES, QUERY, *HOLDOUT_KEYS)
MOST_ATTRIBUTES = 100
MOST_FOLDS = 300


class Concept(NamedTuple):
    """There are two classes, of which one is `positive`. `values` are each attribute's."""

    space: Space
    holdout: Holdout | None
    positive: int
    values: dict[str, list[str]]
    place: Place

    def everywhere(self, sign: str) -> Hypothesis:
        return (sign,) * len(self.values)


class Example(NamedTuple):
    """A row to learn from. Its `number` is from 1."""

    number: int
    name: str
    x: Hypothesis
    positive: bool

    @property
    def sign(self) -> str:
        return "positive" if self.positive else "negative"


def read_concept(given: Given, **how: Any) -> Concept:
    """`how` goes to `Given.data`."""
    space = read_space(given, queries=True, target="class", categories=True, **how)
    if (width := len(space.data.features)) > MOST_ATTRIBUTES:
        cause = f"there are {width:,} attributes, and the limit is {MOST_ATTRIBUTES}."
        raise given.refusal(DATA, cause, "Choose some with `features`.")
    data, positive = _in_two_classes(given, space.data)
    holdout = read_holdout(given, data, MOST_FOLDS, one_class=True)
    values = _read_values(given, data)
    for key, groups in ((DATA, data.categories.values()), (VALUES, values.values())):
        if any(sign in group for group in groups for sign in (ANY, NONE)):
            cause = f"{ANY} and {NONE} are the signs of a hypothesis, so neither can be a value."
            raise given.refusal(key, cause, "Use a word in its place.")
    return Concept(space._replace(data=data), holdout, positive, values, given.place(DATA))


def _in_two_classes(given: Given, data: Data) -> tuple[Data, int]:
    if len(data.classes) == 1:
        data = replace(data, classes=[*data.classes, other_class(data.classes[0])])
    if (positive := read_positive(given, data.classes)) is None:
        cause = f"a concept has two classes, but here there are {listed(data.classes)}."
        fix = "Name the one to learn as `positive_class`. If one is a heading, add `header: true`."
        raise given.refusal(DATA, cause, fix)
    if len(data.classes) == 2:
        return data, positive
    name, is_other = data.classes[positive], data.labels != positive
    given.notes.append(f"Every class but {name} is read as {quoted(f'not {name}')}.")
    return replace(data, classes=[name, f"not {name}"], labels=is_other.astype(np.intp)), 0


def _read_values(given: Given, data: Data) -> dict[str, list[str]]:
    columns = _columns_in_words(data, data.points)
    values = {name: list(dict.fromkeys(column)) for name, column in zip(data.features, columns)}
    known = {canonical(name): name for name in values}
    for item in items(given.need(VALUES)) if VALUES in given else ():
        if not isinstance(item, Mapping):
            fix = f"Under a plain `values:`, give each a line like `{data.features[0]}: [A, B]`."
            raise given.refusal(VALUES, "`values` must name each attribute.", fix)
        for word, node in item.pairs:
            if (name := known.get(canonical(word.text))) is None:
                fix = did_you_mean(word.text, values) or f"The attributes are {listed(values)}."
                raise Refusal(f"there is no attribute called {quoted(word.text)}.", fix, word.place)
            typed = {label_key(text): text for text in labels().read(node, name)}
            if missing := [value for value in values[name] if label_key(value) not in typed]:
                cause = f"a row has {quoted(missing[0])} for {name}, but `values` does not."
                raise Refusal(cause, "Add it, or check its spelling.", word.place)
            # In the order typed, and as the rows spell them.
            values[name] = list((typed | {label_key(v): v for v in values[name]}).values())
    return values


def _columns_in_words(data: Data, points: Floats) -> list[list[str]]:
    """Every attribute is a category, even if its values are numbers. Adding 0 turns −0 into 0."""
    return [
        np.array(data.categories[at], object)[column.astype(np.intp)].tolist()
        if at in data.categories
        else [f"{value + 0:.15g}" for value in column.tolist()]
        for at, column in enumerate(points.T)
    ]


def in_words(data: Data, points: Floats) -> list[Hypothesis]:
    return list(zip(*_columns_in_words(data, points)))


def covers(h: Hypothesis, x: Hypothesis) -> bool:
    """Whether h says yes to the row x; or, if x is a hypothesis, is at least as general."""
    return NONE in x or all(wanted in (ANY, value) for wanted, value in zip(h, x))


def generalised(h: Hypothesis, x: Hypothesis) -> Hypothesis:
    """The least change to h that makes it cover x."""
    return tuple(value if wanted in (NONE, value) else ANY for wanted, value in zip(h, x))


def differences(problem: Concept, h: Hypothesis, x: Hypothesis) -> list[tuple[str, str, str]]:
    """Each attribute for which h rejects x, with the value of each."""
    return [cell for cell in zip(problem.values, h, x) if cell[1] not in (ANY, cell[2])]


def how_generalised(problem: Concept, symbol: str, h: Hypothesis, x: Hypothesis) -> Iterator[Text]:
    bullet = partial(say, role="bullet")
    if NONE in h:
        yield bullet(f"${symbol}$ covers nothing yet, so each ∅ becomes the row's value.")
    elif covers(h, x):
        yield bullet(f"${symbol}$ covers the row already, so it stays.")
    else:
        for difference in differences(problem, h, x):
            yield bullet(f"Put ? for #: ${symbol}$ has #, but the row has #.", *difference)


def each_example(problem: Concept, space: Space) -> Iterator[Example]:
    data = space.data
    signs = (data.labels == problem.positive).tolist()
    return map(Example, range(1, len(data) + 1), data.names, in_words(data, data.points), signs)


def title(row: Example) -> Text:
    return say("Row # · # is #", str(row.number), row.name, row.sign)


def row_line(view: View, row: Example) -> Iterator[Block]:
    yield lines(chain(row.name, angled(row.x)))


def which_is_positive(view: View, problem: Concept) -> Iterator[Text]:
    words = "A row is positive if its class is #<< (`positive_class` chooses)>>. In a hypothesis, "
    yield say(
        words + "? allows any value and ∅ allows none.", class_name(problem.space, problem.positive)
    )


def stated(symbol: str, number: int | None, hypotheses: Sequence[Hypothesis]) -> Formula:
    """h₂ = ⟨Sunny, ?⟩, or S₂ = {⟨Sunny, ?⟩}."""
    name = math(symbol if number is None else f"{symbol}_{{{number}}}")
    return chain(name, angled(hypotheses[0]) if symbol == "h" else as_set(hypotheses))


def record_start(sheet: Sheet, problem: Concept, symbol: str, sign: str) -> list[Hypothesis]:
    kind = "general" if sign == ANY else "specific"
    rule = say("Start with the most # hypothesis there is.", kind)
    entry = Hypotheses(
        key=symbol,
        value=[problem.everywhere(sign)],
        values=problem.values,
        single=symbol == "h",
        marks=0,
        ask=f"{symbol} before any row",
        rule=rule,
        why=lambda: rule,
        possible=lambda _: False,
    )
    return sheet.record(entry)


def record_update(
    sheet: Sheet,
    problem: Concept,
    row: Example,
    symbol: str,
    before: list[Hypothesis],
    after: list[Hypothesis],
    rule: str,
    reasons: Callable[[View], Iterator[Block]],
) -> list[Hypothesis]:
    """A hypothesis or a boundary, which this row has changed from one value to the other."""
    if sheet.skipping:
        return after
    sheet.show(reasons)

    def why() -> Text:
        sentences = [block for block in reasons(View()) if isinstance(block, Text)][:4]
        return say(" ".join("#" * len(sentences)), *sentences)

    guess = f"{row.name} is {angled(row.x)}, and {row.sign}. What does {symbol} become?"
    entry = Hypotheses(
        key=symbol,
        value=after,
        before=before,
        values=problem.values,
        single=symbol == "h",
        marks=1.5 if after != before else 0.25,
        ask=f"{symbol} after {row.name}",
        predict=guess if after != before and NONE not in before[0] else "",
        rule=say(rule),
        why=why,
        # Nothing is left to work out from an empty set, or from an S that covers everything.
        possible=lambda own: bool(own) and (symbol == "G" or problem.everywhere(ANY) not in own),
    )
    return sheet.record(entry)


def record_final(
    sheet: Sheet, problem: Concept, key: str, ask: str, value: list[Hypothesis]
) -> list[Hypothesis]:
    entry = Hypotheses(
        answer=key,
        value=value,
        values=problem.values,
        single=key == "hypothesis",
        marks=0.5,
        ask=ask,
        rule=say("It is as the last row left it."),
        possible=bool,
        sums_up=True,
    )
    return sheet.record(entry)


_THEMES = {
    ("a flat that is rented", "Rented"): {
        "Area": ("Centre", "Suburb", "Village"),
        "Size": ("Large", "Small"),
        "Floor": ("Low", "High"),
        "Rent": ("Cheap", "Dear"),
        "Age": ("New", "Old"),
        "View": ("Park", "Road"),
    },
    ("a plant that flowers", "Flowers"): {
        "Soil": ("Clay", "Sand", "Loam"),
        "Light": ("Sun", "Shade"),
        "Water": ("Daily", "Weekly"),
        "Pot": ("Deep", "Flat"),
        "Room": ("Warm", "Cool"),
        "Feed": ("Rich", "Poor"),
    },
    ("a book that is borrowed", "Borrowed"): {
        "Genre": ("Crime", "Travel", "Poetry"),
        "Length": ("Short", "Long"),
        "Cover": ("Hard", "Soft"),
        "Author": ("Known", "New"),
        "Print": ("Large", "Small"),
        "Shelf": ("Top", "Low"),
    },
}


def draft_rows(chance: Random, width: int, signs: str, queries: int) -> tuple[str, dict[str, Any]]:
    """A concept's name, and the keys of rows that fit it: one for each + or - in `signs`."""
    (concept, target), theme = chance.choice(list(_THEMES.items()))
    values = {name: list(theme[name]) for name in chance.sample(list(theme), width)}
    fixed = chance.sample(range(width), 2 + (width > 4))
    hidden = tuple(chance.choice(v) if n in fixed else ANY for n, v in enumerate(values.values()))

    def drawn(sign: str) -> Hypothesis:
        """Any other row has each of the concept's values half of the time, so it is a near miss."""
        keep = 1 if sign == "+" else 0.5
        return tuple(
            wanted if wanted != ANY and chance.random() < keep else chance.choice(own)
            for wanted, own in zip(hidden, values.values())
        )

    rows: list[Hypothesis] = []
    for sign in signs + "?" * queries:
        tries = (drawn(sign) for _ in range(20))
        fitting = (x for x in tries if x not in rows and not (sign == "-" and covers(hidden, x)))
        if (row := next(fitting, None)) is None:
            return draft_rows(chance, width, signs, queries)
        rows.append(row)
    data = [[*x, "Yes" if sign == "+" else "No"] for x, sign in zip(rows, signs)]
    query = list(map(list, rows[len(signs) :]))
    return concept, {"values": values, "columns": [*values, target], "data": data, "query": query}
