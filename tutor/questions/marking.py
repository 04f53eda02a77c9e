"""Marking a question part by part. A part follows through from the working that it shares."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tutor.marking.answers.file import NOWHERE, Answers, Found, children, is_blank
from tutor.marking.answers.vocabulary import is_about_the_file
from tutor.marking.engine.marker import Marker
from tutor.marking.engine.marks import Mark, Marking
from tutor.problem.nodes import Mapping, Node, Scalar, as_text
from tutor.problem.scalars import canonical

from .question import Part, Question, letter_of

# A written answer is its text, or these keys: the words, and the numbers of the points made.
WORDS, MADE = "answer", "made"


class Written(NamedTuple):
    """A written answer. `made` has the positions of the points that the student says it makes."""

    part: Part
    words: str
    made: Sequence[int] | None

    @property
    def out_of(self) -> float:
        return self.part.marks or 0.0

    @property
    def score(self) -> float:
        return min(sum(self.part.points[n].marks for n in self.made or ()), self.out_of)

    @property
    def to_read(self) -> bool:
        return bool(self.words) and self.made is None

    def as_dict(self) -> dict[str, Any]:
        unread = [WORDS] * self.to_read
        return {"score": self.score, "out_of": self.out_of, "marks": [], "unread": unread}


class Marked(NamedTuple):
    """A question's marks. `strays` are what was written under no part."""

    question: Question
    parts: Sequence[Marking | Written]
    strays: Sequence[Mark] = ()

    @property
    def score(self) -> float:
        return round(sum(part.score for part in self.parts), 2)

    @property
    def out_of(self) -> float:
        return round(sum(part.out_of for part in self.parts), 2)

    @property
    def wrong(self) -> list[Mark]:
        return [mark for _, mark in self.wrong_by_part]

    @property
    def wrong_by_part(self) -> Iterator[tuple[Part, Mark]]:
        for part, marked in zip(self.question.parts, self.parts):
            yield from ((part, mark) for mark in getattr(marked, "wrong", ()))
        yield from ((Part("", None), mark) for mark in self.strays)

    def as_dict(self) -> dict[str, Any]:
        """Paths start with their part's letter."""
        found: dict[str, Any] = {"score": self.score, "out_of": self.out_of}
        found |= {"marks": [], "left_out": [], "unread": [], "ties_cut_short": False}
        for part, marked in zip(self.question.parts, self.parts):
            data, above = marked.as_dict(), f"{part.letter}/" * bool(part.letter)
            found["marks"] += [mark | {"at": above + mark["at"]} for mark in data["marks"]]
            for key in ("left_out", "unread"):
                found[key] += [above + at for at in data.get(key, ())]
            found["ties_cut_short"] |= data.get("ties_cut_short", False)
            if part.letter:
                found.setdefault("parts", {})[part.letter] = {
                    k: data[k] for k in ("score", "out_of")
                }
        found["marks"] += [mark.as_dict() for mark in self.strays]
        found["unread"] += [mark.at for mark in self.strays]
        return found


class QuestionMarker:
    """With `few`, long tables are sampled. Unless `trusting`, a person marks written answers."""

    def __init__(self, question: Question, few: bool = False, trusting: bool = True) -> None:
        self.question, self.trusting = question, trusting
        self.markers = {p.letter: Marker(exercise, few) for p, exercise in question.worked_parts}

    @property
    def out_of(self) -> float:
        return self.question.marks or self.markers[""].out_of

    def marker(self, part: Part, answers: Answers) -> Marker:
        """One that knows what the student wrote for the steps that earlier parts have worked."""
        marker = self.markers[part.letter]
        weights = marker.exercise.weights
        if not weights or not weights.earlier:
            return marker
        theirs = {
            other.letter: self.markers[other.letter].read(answers_to(other, answers))
            for other in self.question.parts
            if other.letter in weights.earlier.values()
        }
        found = {at: theirs[letter].find(at) for at, letter in weights.earlier.items()}
        return marker.after({at: written.node for at, written in found.items() if written})

    def mark(self, answers: Answers) -> Marked:
        parts: list[Marking | Written] = [
            self.marker(part, answers).mark(answers_to(part, answers))
            if part.exercise
            else self.written(part, answers)
            for part in self.question.parts
        ]
        return Marked(self.question, parts, list(self._strays(answers)))

    def written(self, part: Part, answers: Answers) -> Written:
        node = _under(part, answers) if part.letter else answers.root
        keyed = {canonical(k.text): v for k, v in node.pairs} if isinstance(node, Mapping) else {}
        ticks = keyed.get(MADE) if self.trusting else None
        typed = keyed.get(WORDS) or (None if MADE in keyed else node)
        words = "" if typed is None or is_blank(typed) else as_text(typed)
        if ticks is None or is_blank(ticks):
            return Written(part, words, None)
        numbers = {int(n) - 1 for n in re.findall(r"\b\d{1,3}\b", as_text(ticks))}
        return Written(part, words, sorted(numbers & set(range(len(part.points)))))

    def _strays(self, answers: Answers) -> Iterator[Mark]:
        parts, seen = {part.letter: part for part in self.question.parts}, set()
        for found in () if "" in parts else children(Found("", answers.root)):
            letter = letter_of(found.key)
            if is_blank(found.node) or is_about_the_file(found.key):
                continue
            if letter in seen:
                why = "This part is given twice, and only the first is marked."
            elif letter not in parts:
                why = f"Put it under its part: {', '.join(f'`{n}:`' for n in parts)}."
            else:
                seen.add(letter)
                part = parts[letter]
                if isinstance(found.node, Mapping) or len(part.ask) == 1 or part.points:
                    continue
                why = "Say what each value is, as `tutor worksheet` does."
            yield Mark(found.at, as_text(found.node), "wrong", remark=why, unread=True)


def _under(part: Part, answers: Answers) -> Node | None:
    found = (node for key, node in answers.root.pairs if letter_of(key.text) == part.letter)
    return min(found, key=is_blank, default=None)


def answers_to(part: Part, answers: Answers) -> Answers:
    """Where a part asks for one thing, that may stand alone after its letter."""
    if not part.letter:
        return answers
    node = _under(part, answers)
    if node is not None and not isinstance(node, Mapping):
        if part.points:
            return Answers.from_python({WORDS: node})
        return Answers.from_python(
            {"answer": dict.fromkeys(part.ask, node)} if len(part.ask) == 1 else {}
        )
    return Answers(node, answers.aside if part.letter == "a" else ())


def keep(part: Part, own: Answers, answers: Answers) -> None:
    """Put a part's answers back among the question's."""
    if part.letter:
        others = [pair for pair in answers.root.pairs if letter_of(pair[0].text) != part.letter]
        pairs = [*others, (Scalar(part.letter, NOWHERE), own.root)]
        answers.root = Mapping(sorted(pairs, key=lambda pair: letter_of(pair[0].text)), NOWHERE)
